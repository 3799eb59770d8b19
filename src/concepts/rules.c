/* Keeps a codebook's rules, and finds those that apply. */
#include "concepts/rules.h"

#include "base/characters.h"
#include "base/cut.h"
#include "base/hash.h"

typedef enum {
    BY_WORDING,
    BY_CONCEPT,
    BY_REPORT,
    BY_SYNONYM,
    BY_PAIR,
} Handle;

/* People type in either width, and with or without spaces. */
static uint64_t loose_hash(Text text)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < text.size;) {
        gunichar character = char_take(text, &at);
        if (!char_is_blank(character))
            hash = hash_join(hash, char_narrow(character));
    }
    return hash;
}

/* The same in either order. */
static uint64_t pair_hash(Text first, Text second)
{
    return loose_hash(first) + loose_hash(second);
}

static uint64_t place_key(uint64_t scope, Handle handle, uint64_t hash)
{
    return hash_join(hash_join(scope, handle), hash);
}

static void put_place(Codebook *codebook, const CodebookRule *rule, Handle handle, uint64_t hash)
{
    uint64_t key = place_key(loose_hash(rule->edit.scope), handle, hash);
    *(const CodebookRule **)map_insert(&codebook->places, key, NULL) = rule;
}

static void place_wording(Codebook *codebook, const CodebookRule *rule, Text wording, Gist gist)
{
    put_place(codebook, rule, BY_WORDING, loose_hash(wording));
    if (rule->edit.kind != EDIT_SPLIT && codebook_rewrite(codebook, &gist))
        put_place(codebook, rule, BY_CONCEPT, gist_key(&gist));
}

void codebook_add(Codebook *codebook, const Edit *edit)
{
    CodebookRule *rule = ARENA_NEW(&codebook->arena, CodebookRule, 1);
    Gist *items = ARENA_NEW(&codebook->arena, Gist, edit->item_count);
    for (uint32_t i = 0; i < edit->item_count; i++)
        items[i] = gist_of(TEXT(""), edit->items[i]);
    *rule = (CodebookRule){*edit, codebook->rules->len, gist_of(TEXT(""), edit->name), items};
    g_ptr_array_add(codebook->rules, rule);
}

static void place_rule(Codebook *codebook, const CodebookRule *rule)
{
    const Edit *edit = &rule->edit;
    if (edit->kind == EDIT_MERGE)
        place_wording(codebook, rule, edit->name, rule->name);
    for (uint32_t i = 0; i < edit->item_count; i++) {
        if (edit->kind == EDIT_MOVE) {
            put_place(codebook, rule, BY_REPORT, loose_hash(edit->items[i]));
            map_insert(&codebook->moved, loose_hash(edit->items[i]), NULL);
        } else {
            place_wording(codebook, rule, edit->items[i], rule->items[i]);
        }
    }
}

void codebook_finish(Codebook *codebook)
{
    const CodebookRule **rules = (const CodebookRule **)codebook->rules->pdata;
    for (EditKind kind = EDIT_SAME; kind <= EDIT_IGNORE; kind++) {
        for (uint32_t i = 0; i < codebook->rules->len; i++) {
            if (rules[i]->edit.kind == kind)
                g_ptr_array_add(codebook->rewrites, (void *)rules[i]);
        }
    }
    for (uint32_t i = 0; i < codebook->rules->len; i++) {
        if (rules[i]->edit.kind < EDIT_SAME)
            place_rule(codebook, rules[i]);
        else if (rules[i]->edit.kind == EDIT_SAME)
            put_place(codebook, rules[i], BY_SYNONYM, gist_key(&rules[i]->name));
        else if (rules[i]->edit.kind == EDIT_APART)
            put_place(codebook, rules[i], BY_PAIR,
                      pair_hash(rules[i]->edit.items[0], rules[i]->edit.items[1]));
    }
}

bool codebook_moves_reports(const Codebook *codebook)
{
    return codebook->moved.count;
}

void codebook_name_report(Codebook *codebook, uint32_t document, Text name)
{
    uint64_t hash = loose_hash(name);
    if (map_find(&codebook->moved, hash))
        *(uint64_t *)map_insert(&codebook->names, document, NULL) = hash;
}

bool codebook_rewrite(const Codebook *codebook, Gist *gist)
{
    for (uint32_t i = 0; codebook && i < codebook->rewrites->len; i++) {
        const CodebookRule *rule = codebook->rewrites->pdata[i];
        for (const Gist *item = rule->items; item < rule->items + rule->edit.item_count; item++) {
            int at = gist_find(gist, item);
            if (at >= 0 && rule->edit.kind == EDIT_IGNORE)
                return false;
            if (at >= 0 && gist_find(gist, &rule->name) < 0)
                gist_replace(gist, (uint32_t)at, item, &rule->name);
        }
    }
    return true;
}

static const CodebookRule *later(const CodebookRule *first, const CodebookRule *second)
{
    return !first || (second && second->order > first->order) ? second : first;
}

static const CodebookRule *find_rule(const Codebook *codebook, Text scope, Handle handle,
                                     uint64_t hash)
{
    const CodebookRule **here =
        map_find(&codebook->places, place_key(loose_hash(scope), handle, hash));
    const CodebookRule **anywhere = map_find(&codebook->places, place_key(0, handle, hash));
    return later(here ? *here : NULL, anywhere ? *anywhere : NULL);
}

/* A row that a rule has named may be merged, renamed or dropped by a later one. */
static const Edit *last_word(const Codebook *codebook, Text scope, const CodebookRule *rule)
{
    while (rule && rule->edit.name.size) {
        const CodebookRule *next =
            find_rule(codebook, scope, BY_WORDING, loose_hash(rule->edit.name));
        if (later(rule, next) == rule || next->edit.kind == EDIT_SPLIT)
            break;
        rule = next;
    }
    return rule ? &rule->edit : NULL;
}

Text codebook_synonym(const Codebook *codebook, uint64_t key)
{
    const CodebookRule *rule = codebook ? find_rule(codebook, TEXT(""), BY_SYNONYM, key) : NULL;
    return rule ? rule->edit.name : TEXT("");
}

const Edit *codebook_place(const Codebook *codebook, Text scope, Text wording, uint64_t key)
{
    if (!codebook || !codebook->places.count)
        return NULL;
    const CodebookRule *rule = find_rule(codebook, scope, BY_WORDING, loose_hash(wording));
    return last_word(codebook, scope, rule ? rule : find_rule(codebook, scope, BY_CONCEPT, key));
}

const Edit *codebook_move(const Codebook *codebook, Text scope, uint32_t document)
{
    const uint64_t *name = codebook ? map_find(&codebook->names, document) : NULL;
    return name ? last_word(codebook, scope, find_rule(codebook, scope, BY_REPORT, *name)) : NULL;
}

bool codebook_keeps_apart(const Codebook *codebook, Text scope, Text first, Text second)
{
    return codebook && find_rule(codebook, scope, BY_PAIR, pair_hash(first, second));
}

/* Equal for the tables of one kind about the same events, however they are worded and ordered. */
static uint64_t table_key(Text scope)
{
    uint64_t key = hash_text(text_cut(&scope, ' '));
    while (scope.size) {
        Text subject = text_cut(&scope, '|');
        Gist gist = gist_of(TEXT(""), subject);
        bool is_condition = false;
        for (size_t at = 0; at < subject.size;)
            is_condition |= char_in(char_narrow(char_take(subject, &at)), U"=<>≠≦≧");
        key += is_condition ? loose_hash(subject) : gist_key(&gist);
    }
    return key;
}

Text codebook_scope(const Codebook *codebook, Text scope)
{
    Text alike = scope, last = TEXT("");
    for (uint32_t i = 0; codebook && i < codebook->rules->len; i++) {
        Text heading = ((const CodebookRule *)codebook->rules->pdata[i])->edit.scope;
        if (text_equal(heading, last))
            continue;
        if (loose_hash(heading) == loose_hash(scope))
            return scope;
        alike = heading.size && table_key(heading) == table_key(scope) ? heading : alike;
        last = heading;
    }
    return alike;
}
