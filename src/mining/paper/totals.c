/* Totals each event over the corpus, and finds its commonest spelling. */
#include "mining/paper/totals.h"

#include <math.h>

#include "base/hash.h"
#include "mining/paper/shapes.h"
#include "mining/walk.h"

uint64_t pattern_weight(const Ranking *ranking, uint64_t pattern_key)
{
    const PatternTotal *total = map_find(&ranking->patterns, pattern_key);
    if (!total || total->reliability <= 0)
        return 0;
    bool weighted = ranking->settings.method == JITAI_METHOD_WEIGHTED_PMI;
    return (uint64_t)ceil((weighted ? total->reliability : 1) * WEIGHT_UNIT);
}

/* Higashiyama eq. 6: θ(e) sums θ over the pairs that hold e on either side. */
uint64_t event_weight(const Ranking *ranking, uint64_t key)
{
    return *(const uint64_t *)map_find(&ranking->weights, key);
}

/* Higashiyama eq. 7: N sums θ over all pairs. The events' total holds each pair twice. */
double total_weight(const Ranking *ranking)
{
    return (double)ranking->total / 2;
}

typedef struct {
    const Ranking *ranking;
    uint64_t *weights; /* of the sentence's events */
} SentenceWeights;

static void weigh_match(void *context, const ShapeMatch *match)
{
    SentenceWeights *sentence = context;
    uint64_t weight = pattern_weight(sentence->ranking, match->pattern.key);
    sentence->weights[match->events[0]] += weight;
    sentence->weights[match->events[1]] += weight;
}

static void write_sentence(const Task *task, const PhrasedSentence *at, void *context G_GNUC_UNUSED)
{
    uint32_t count = at->record->events.count;
    SentenceWeights sentence = {task->ranking, ARENA_NEW0(at->arena, uint64_t, count)};
    match_shapes(at, task->ranking->settings.max_distance, weigh_match, &sentence);
    for (uint32_t i = 0; i < count; i++) {
        if (!at->usable[i])
            continue;
        size_t begin = row_begin(task->rows, at->phrases[i].form_key);
        bytes_put_number(task->rows, sentence.weights[i]);
        phrase_write(task->rows, &at->phrases[i]);
        row_end(task->rows, begin);
    }
}

static bool find_events(const Task *task)
{
    return walk_sentences(task, write_sentence, NULL);
}

/* One way of writing one event. */
typedef struct {
    uint64_t event_key;
    uint64_t weight;
    uint32_t count;
    uint32_t row; /* one that is written so */
    Subset subset;
} EventSpelling;

typedef struct {
    uint64_t weight;
    const EventSpelling *commonest;
    bool varies;
} EventTotal;

typedef struct {
    const Task *task;
    Map spellings;
    Map events;
    GString *texts[2];
} Totaller;

/* Returns its weight. */
static uint64_t read_event(Text payload, Phrase *phrase)
{
    ByteReader in = {payload};
    uint64_t weight = bytes_get_number(&in);
    phrase_read(&in, phrase);
    return weight;
}

static Phrase spelled_phrase(const Group *group, const EventSpelling *spelling)
{
    Phrase phrase;
    read_event(group->payloads[spelling->row], &phrase);
    return phrase_select(&phrase, spelling->subset);
}

static void add_spellings(Totaller *totaller, const Phrase *phrase, uint32_t row, uint64_t weight)
{
    uint64_t hashes[1 << MOST_ITEMS] = {hash_text(phrase->form)};
    for (uint32_t i = 0; i < phrase->item_count; i++) {
        uint64_t item = hash_text(phrase->items[i].noun) ^ phrase->items[i].key;
        for (Subset earlier = 0; earlier < 1U << i; earlier++)
            hashes[earlier | 1U << i] = hash_join(hashes[earlier], item);
    }
    for (Subset subset = 0; subset <= phrase_all_items(phrase); subset++) {
        EventSpelling *spelling = map_insert(&totaller->spellings, hashes[subset], NULL);
        if (!spelling->count++)
            *spelling = (EventSpelling){phrase_key(phrase, subset), 0, 1, row, subset};
        spelling->weight += weight;
    }
}

static bool is_commoner(Totaller *totaller, const Group *group, const EventSpelling *a,
                        const EventSpelling *b)
{
    if (a->count != b->count)
        return a->count > b->count;
    for (int i = 0; i < 2; i++) {
        Phrase phrase = spelled_phrase(group, i ? b : a);
        g_string_truncate(totaller->texts[i], 0);
        phrase_print(&phrase, phrase_all_items(&phrase), totaller->texts[i]);
    }
    return strcmp(totaller->texts[0]->str, totaller->texts[1]->str) < 0;
}

static void gather_events(Totaller *totaller, const Group *group)
{
    for (uint32_t i = 0; i < totaller->spellings.count; i++) {
        const EventSpelling *spelling = map_value_at(&totaller->spellings, i);
        EventTotal *event = map_insert(&totaller->events, spelling->event_key, NULL);
        event->weight += spelling->weight;
        event->varies = event->commonest != NULL;
        if (!event->commonest || is_commoner(totaller, group, spelling, event->commonest))
            event->commonest = spelling;
    }
}

static void write_events(Totaller *totaller, const Group *group)
{
    GString *out = totaller->task->result;
    for (uint32_t i = 0; i < totaller->events.count; i++) {
        const EventTotal *event = map_value_at(&totaller->events, i);
        if (!event->weight)
            continue;
        bytes_put_hash(out, map_key_at(&totaller->events, i));
        bytes_put_number(out, event->weight);
        bytes_put_number(out, !event->commonest->subset);
        bytes_put_number(out, event->varies);
        if (event->varies) {
            Phrase phrase = spelled_phrase(group, event->commonest);
            phrase_write(out, &phrase);
        }
    }
}

static void total_predicate(void *context, const Group *group, Arena *arena G_GNUC_UNUSED)
{
    Totaller *totaller = context;
    for (uint32_t i = 0; i < group->count; i++) {
        Phrase phrase;
        uint64_t weight = read_event(group->payloads[i], &phrase);
        add_spellings(totaller, &phrase, i, weight);
    }
    gather_events(totaller, group);
    write_events(totaller, group);
    map_clear(&totaller->spellings);
    map_clear(&totaller->events);
}

static bool total_events(const Task *task)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    Totaller totaller = {task, MAP_OF(EventSpelling), MAP_OF(EventTotal), {first, second}};
    walk_groups(task, total_predicate, &totaller);
    map_free(&totaller.spellings);
    map_free(&totaller.events);
    return true;
}

static void absorb_totals(Ranking *ranking, Text result)
{
    for (ByteReader in = {result}; in.rest.size;) {
        uint64_t key = bytes_get_hash(&in);
        uint64_t weight = bytes_get_number(&in);
        *(uint64_t *)map_insert(&ranking->weights, key, NULL) = weight;
        bool is_bare_predicate = bytes_get_number(&in);
        ranking->total += is_bare_predicate ? weight : 0;
        if (bytes_get_number(&in)) {
            Phrase name;
            phrase_read(&in, &name);
            ranking_set_name(ranking, key, &name);
        }
    }
}

const Step step_find_events = {N_("counting events"), DATASET_BLOCKS, DATASET_EVENTS,
                               find_events,           NULL,           true};
const Step step_total_events = {N_("totalling events"), DATASET_EVENTS, DATASET_NONE, total_events,
                                absorb_totals};
