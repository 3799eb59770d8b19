/* Works out a word's arcs on demand.
 *
 * Two rules with the same function words add ds = (mcw + 1) / 3 to the arc between the words in a
 * slot. That is a third for sharing the slot, and a third for each other slot whose word they
 * share. Call each of those three things a context: an arc's total is then a third of the sum, over
 * contexts, of the product of its two words' counts there. Contexts that also name the deep cases
 * give ps in the same way. */
#include "roles/network.h"

#include "base/hash.h"
#include "base/map.h"

typedef struct {
    uint32_t word;
    uint32_t context; /* odd when it names the deep cases */
    uint32_t count;
} Tally;

typedef struct {
    Tally *tallies;
    uint32_t *starts; /* where each word's, or each context's, tallies start */
} TallyIndex;

struct WordNetwork {
    uint32_t word_count;
    TallyIndex by_word;
    TallyIndex by_context;
};

/* In thirds. */
typedef struct {
    int64_t total;
    int64_t agreeing;
} Evidence;

struct ArcFinder {
    const WordNetwork *network;
    Evidence *evidence; /* for each word; all zeros between calls */
    RoleArc *arcs;
};

/* Shibuki eq. 1, sim = (ps + 1) / (ps + ns + 2): 0.5 without evidence, toward 1 as the two words
 * take the same deep cases. */
static double arc_similarity(Evidence thirds)
{
    return (double)(thirds.agreeing + 3) / (double)(thirds.total + 6);
}

typedef struct {
    Map contexts;
    Map tallies;
} Counter;

static void count_word(Counter *counter, uint32_t word, uint64_t context_key, bool names_roles)
{
    bool added;
    uint32_t *context = map_insert(&counter->contexts, context_key, &added);
    if (added)
        *context = 2 * (counter->contexts.count - 1) + names_roles;
    Tally *tally = map_insert(&counter->tallies, hash_join(context_key, word), NULL);
    *tally = (Tally){word, *context, tally->count + 1};
}

/* Shibuki eq. 2: one context for each third of ds. */
static void count_contexts(Counter *counter, const Rule *rule, ForkSlot slot)
{
    uint64_t place = hash_join(1, slot);
    for (ForkSlot each = 0; each < SLOT_COUNT; each++)
        place = hash_join(place, rule->functions[each]);
    for (ForkSlot other = 0; other < SLOT_COUNT; other++) {
        uint64_t key = hash_join(hash_join(place, other), other == slot ? 0 : rule->words[other]);
        count_word(counter, rule->words[slot], key, false);
        key = hash_join(hash_join(key, rule->roles[SLOT_REQUIRED]), rule->roles[SLOT_OPTIONAL]);
        count_word(counter, rule->words[slot], key, true);
    }
}

static TallyIndex index_tallies(const Map *tallies, bool by_word, uint32_t key_count)
{
    TallyIndex index = {g_new(Tally, tallies->count), g_new0(uint32_t, (size_t)key_count + 2)};
    for (uint32_t i = 0; i < tallies->count; i++) {
        const Tally *tally = map_value_at(tallies, i);
        index.starts[(by_word ? tally->word : tally->context) + 2]++;
    }
    for (uint32_t key = 0; key < key_count; key++)
        index.starts[key + 2] += index.starts[key + 1];
    for (uint32_t i = 0; i < tallies->count; i++) {
        const Tally *tally = map_value_at(tallies, i);
        index.tallies[index.starts[(by_word ? tally->word : tally->context) + 1]++] = *tally;
    }
    return index;
}

WordNetwork *network_create(const Rule *rules, uint32_t rule_count, uint32_t word_count)
{
    Counter counter = {MAP_OF(uint32_t), MAP_OF(Tally)};
    for (const Rule *rule = rules; rule < rules + rule_count; rule++)
        for (ForkSlot slot = 0; slot < SLOT_COUNT; slot++)
            count_contexts(&counter, rule, slot);
    WordNetwork *network = g_new(WordNetwork, 1);
    *network = (WordNetwork){word_count, index_tallies(&counter.tallies, true, word_count),
                             index_tallies(&counter.tallies, false, 2 * counter.contexts.count)};
    map_free(&counter.contexts);
    map_free(&counter.tallies);
    return network;
}

void network_destroy(WordNetwork *network)
{
    if (!network)
        return;
    g_free(network->by_word.tallies);
    g_free(network->by_word.starts);
    g_free(network->by_context.tallies);
    g_free(network->by_context.starts);
    g_free(network);
}

uint32_t network_word_count(const WordNetwork *network)
{
    return network->word_count;
}

ArcFinder *arc_finder_create(const WordNetwork *network)
{
    ArcFinder *finder = g_new(ArcFinder, 1);
    *finder = (ArcFinder){network, g_new0(Evidence, network->word_count),
                          g_new(RoleArc, (size_t)network->word_count + 1)};
    return finder;
}

void arc_finder_destroy(ArcFinder *finder)
{
    g_free(finder->evidence);
    g_free(finder->arcs);
    g_free(finder);
}

/* Adds the evidence of one context; words met for the first time join the `count` arcs so far. */
static uint32_t weigh_context(ArcFinder *finder, Tally own, uint32_t count)
{
    const TallyIndex *index = &finder->network->by_context;
    const Tally *other = index->tallies + index->starts[own.context];
    const Tally *end = index->tallies + index->starts[own.context + 1];
    if (own.context % 2) {
        for (; other < end; other++)
            finder->evidence[other->word].agreeing += (int64_t)own.count * other->count;
        return count;
    }
    for (; other < end; other++) {
        finder->arcs[count].word = other->word;
        count += !finder->evidence[other->word].total;
        finder->evidence[other->word].total += (int64_t)own.count * other->count;
    }
    return count;
}

const RoleArc *arcs_of(ArcFinder *finder, uint32_t word, uint32_t *count)
{
    const TallyIndex *index = &finder->network->by_word;
    uint32_t found = 0;
    finder->evidence[word].total = 1; /* as if met already: no word has an arc to itself */
    for (uint32_t i = index->starts[word]; i < index->starts[word + 1]; i++)
        found = weigh_context(finder, index->tallies[i], found);
    finder->evidence[word] = (Evidence){0};
    for (RoleArc *arc = finder->arcs; arc < finder->arcs + found; arc++) {
        arc->similarity = arc_similarity(finder->evidence[arc->word]);
        finder->evidence[arc->word] = (Evidence){0};
    }
    *count = found;
    return finder->arcs;
}
