/* The rules of the two-fork method: making, finding and storing them. */
#include "roles/rules.h"

/* Rules are ordered by these function words, so that those of a lone fork lie together too. */
static const ForkSlot ORDER[SLOT_COUNT] = {SLOT_PREDICATE, SLOT_REQUIRED, SLOT_OPTIONAL};

uint32_t innermost_argument(const Event *event)
{
    uint32_t innermost = 0;
    for (uint32_t i = 1; i < event->argument_count; i++)
        if (event->arguments[i].bunsetsu < event->bunsetsu)
            innermost = i;
    return innermost;
}

static void fill_slot(Fork *fork, ForkSlot slot, const Sentence *sentence, const EventList *events,
                      const Argument *argument)
{
    Text noun = events->nouns[argument->bunsetsu].word.text;
    const Morpheme *first = &sentence->morphemes[sentence->bunsetsu[argument->bunsetsu].first];
    fork->words[slot] = noun.size ? noun : first->lemma;
    /* The particles after a modified noun belong to another predicate. */
    fork->functions[slot] =
        argument->attachment == ATTACHMENT_RELATIVE ? TEXT("(modified)") : argument->marker;
}

Fork fork_of(const Sentence *sentence, const EventList *events, const Event *event,
             uint32_t argument)
{
    uint32_t innermost = innermost_argument(event);
    Fork fork = {.lone = argument == innermost};
    fork.words[SLOT_PREDICATE] = event->predicate.text;
    fork.functions[SLOT_PREDICATE] = text_of(voice_name(event->voice));
    fill_slot(&fork, SLOT_REQUIRED, sentence, events, &event->arguments[innermost]);
    if (!fork.lone)
        fill_slot(&fork, SLOT_OPTIONAL, sentence, events, &event->arguments[argument]);
    return fork;
}

RuleSet *rule_set_create(void)
{
    RuleSet *set = g_new(RuleSet, 1);
    *set =
        (RuleSet){INTERNER_EMPTY, INTERNER_EMPTY, g_array_sized_new(FALSE, FALSE, sizeof(Rule), 1)};
    return set;
}

void rule_set_destroy(RuleSet *set)
{
    if (!set)
        return;
    network_destroy(set->network);
    g_array_unref(set->rules);
    interner_free(&set->functions);
    interner_free(&set->words);
    g_free(set);
}

void rule_set_add(RuleSet *set, const Fork *fork, uint32_t required_role, uint32_t optional_role)
{
    Rule rule = {.roles = {required_role, optional_role}};
    for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
        rule.words[slot] = intern(&set->words, fork->words[slot]);
        rule.functions[slot] = intern(&set->functions, fork->functions[slot]);
    }
    g_array_append_val(set->rules, rule);
}

static int compare_functions(const Rule *a, const Rule *b, size_t slot_count)
{
    for (size_t i = 0; i < slot_count; i++)
        if (a->functions[ORDER[i]] != b->functions[ORDER[i]])
            return a->functions[ORDER[i]] < b->functions[ORDER[i]] ? -1 : 1;
    return 0;
}

static int compare_rules(const void *a, const void *b)
{
    return compare_functions(a, b, SLOT_COUNT);
}

void rule_set_seal(RuleSet *set)
{
    g_array_sort(set->rules, compare_rules);
    set->network = network_create((const Rule *)set->rules->data, set->rules->len,
                                  interner_count(&set->words));
}

/* How many rules compare with `wanted` as less than `order`. */
static uint32_t rules_below(const RuleSet *set, const Rule *wanted, size_t slot_count, int order)
{
    uint32_t low = 0;
    for (uint32_t high = set->rules->len; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_functions(&g_array_index(set->rules, Rule, middle), wanted, slot_count) < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Rule *applicable_rules(const RuleSet *set, const Fork *fork, uint32_t *count)
{
    size_t slot_count = fork->lone ? SLOT_COUNT - 1 : SLOT_COUNT;
    Rule wanted = {0};
    for (size_t i = 0; i < slot_count; i++) {
        const Interned *function = interner_find(&set->functions, fork->functions[ORDER[i]]);
        wanted.functions[ORDER[i]] = function ? function->id : UINT32_MAX;
    }
    uint32_t first = rules_below(set, &wanted, slot_count, 0);
    *count = rules_below(set, &wanted, slot_count, 1) - first;
    return &g_array_index(set->rules, Rule, first);
}

void rule_set_write(const RuleSet *set, GString *out)
{
    bytes_put_number(out, set->rules->len);
    for (uint32_t i = 0; i < set->rules->len; i++) {
        const Rule *rule = &g_array_index(set->rules, Rule, i);
        for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
            bytes_put_text(out, interner_text(&set->words, rule->words[slot]));
            bytes_put_text(out, interner_text(&set->functions, rule->functions[slot]));
        }
        bytes_put_number(out, rule->roles[SLOT_REQUIRED]);
        bytes_put_number(out, rule->roles[SLOT_OPTIONAL]);
    }
}

Text read_word(ByteReader *reader)
{
    Text word = bytes_get_text(reader);
    if (!g_utf8_validate_len(word.data, word.size, NULL))
        bytes_fail(reader);
    return word;
}

RuleSet *rule_set_read(ByteReader *reader, uint32_t role_count)
{
    RuleSet *set = rule_set_create();
    for (uint32_t left = bytes_get_count(reader); left && !reader->failed; left--) {
        Fork fork = {0};
        for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++) {
            fork.words[slot] = read_word(reader);
            fork.functions[slot] = read_word(reader);
        }
        uint32_t required_role = bytes_get_below(reader, role_count);
        rule_set_add(set, &fork, required_role, bytes_get_below(reader, role_count));
    }
    if (!reader->failed)
        rule_set_seal(set);
    return set;
}
