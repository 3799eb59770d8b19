/* What the user knows: seed pairs, wordings that mean the same, and events to leave out. */
#include "mining/lexicon.h"

typedef struct {
    Phrase from;
    Text to; /* empty to ignore the event */
    uint64_t to_key;
    uint32_t next; /* the rewrite before it with the same form, plus one */
} PhraseRewrite;

typedef struct {
    Text noun;
    uint64_t key;
} MainNoun;

Lexicon *lexicon_create(NounStyle style)
{
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->style = style;
    lexicon->seeds = g_array_new(FALSE, FALSE, sizeof(Seed));
    lexicon->rewrites = g_array_new(FALSE, FALSE, sizeof(PhraseRewrite));
    lexicon->rewrites_by_form = MAP_OF(uint32_t);
    lexicon->nouns = MAP_OF(MainNoun);
    return lexicon;
}

void lexicon_destroy(Lexicon *lexicon)
{
    if (!lexicon)
        return;
    g_array_unref(lexicon->seeds);
    g_array_unref(lexicon->rewrites);
    map_free(&lexicon->rewrites_by_form);
    map_free(&lexicon->nouns);
    arena_free(&lexicon->arena);
    g_free(lexicon);
}

static void add_rewrite(Lexicon *lexicon, const Phrase *from, Text to, uint64_t to_key)
{
    uint32_t *latest = map_insert(&lexicon->rewrites_by_form, from->form_key, NULL);
    PhraseRewrite rewrite = {*from, arena_copy(&lexicon->arena, to), to_key, *latest};
    g_array_append_val(lexicon->rewrites, rewrite);
    *latest = lexicon->rewrites->len;
}

void lexicon_add_synonym(Lexicon *lexicon, const Typed *variant, const Typed *main)
{
    if (variant->noun.size && main->noun.size) {
        *(MainNoun *)map_insert(&lexicon->nouns, variant->noun_key, NULL) =
            (MainNoun){main->noun, main->noun_key};
        /* A cause written as this noun has it for its form. */
        add_rewrite(lexicon, &(Phrase){.form_key = variant->noun_key}, main->noun, main->noun_key);
    }
    if (variant->is_event && main->is_event) {
        /* The main wording becomes one predicate, so that no choice of arguments cuts it up. */
        g_autoptr(GString) text = g_string_new(NULL);
        Subset all = phrase_all_items(&main->phrase);
        phrase_print(&main->phrase, all, text);
        add_rewrite(lexicon, &variant->phrase, text_of_buffer(text),
                    phrase_key(&main->phrase, all));
    }
}

void lexicon_ignore(Lexicon *lexicon, const Typed *typed)
{
    Phrase phrase = typed->phrase;
    if (typed->is_event && lexicon_rewrite(lexicon, &phrase))
        add_rewrite(lexicon, &phrase, TEXT(""), 0);
    phrase = (Phrase){.form_key = typed->noun_key};
    if (typed->noun.size && lexicon_rewrite(lexicon, &phrase))
        add_rewrite(lexicon, &phrase, TEXT(""), 0);
}

void lexicon_rewrite_noun(const Lexicon *lexicon, Text *noun, uint64_t *noun_key)
{
    const MainNoun *main = map_find(&lexicon->nouns, *noun_key);
    if (main) {
        *noun = main->noun;
        *noun_key = main->key;
    }
}

/* Of the synonyms, or else the ignored events, that the phrase includes, the most specific. */
static const PhraseRewrite *find_rewrite(const Lexicon *lexicon, const Phrase *phrase, bool synonym)
{
    const uint32_t *latest = map_find(&lexicon->rewrites_by_form, phrase->form_key);
    const PhraseRewrite *best = NULL;
    for (uint32_t at = latest ? *latest : 0; at;) {
        const PhraseRewrite *rewrite = &g_array_index(lexicon->rewrites, PhraseRewrite, at - 1);
        if ((rewrite->to.size > 0) == synonym && phrase_includes(phrase, &rewrite->from, NULL) &&
            (!best || rewrite->from.item_count > best->from.item_count))
            best = rewrite;
        at = rewrite->next;
    }
    return best;
}

bool lexicon_rewrite(const Lexicon *lexicon, Phrase *phrase)
{
    if (!lexicon->rewrites->len)
        return true;
    const PhraseRewrite *synonym = find_rewrite(lexicon, phrase, true);
    Subset absorbed;
    if (synonym && phrase_includes(phrase, &synonym->from, &absorbed)) {
        *phrase = phrase_select(phrase, ~absorbed);
        phrase->form = synonym->to;
        phrase->form_key = synonym->to_key;
    }
    for (Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        lexicon_rewrite_noun(lexicon, &item->noun, &item->noun_key);
        item_set_noun(item, item->noun, item->noun_key);
    }
    return !find_rewrite(lexicon, phrase, false);
}

bool lexicon_phrase(const Lexicon *lexicon, const EventList *events, uint32_t event, Phrase *phrase)
{
    phrase_of(events, event, lexicon->style, phrase);
    return lexicon_rewrite(lexicon, phrase);
}
