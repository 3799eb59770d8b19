/* Finds every occurrence of two events in a pattern, and reads them back by their predicates. */
#include "mining/occurrence.h"

#include <stdlib.h>

#include "base/hash.h"
#include "mining/totals.h"
#include "mining/walk.h"

enum {
    SMALL_CORPUS =
        30000, /* below this many mentions, too few pairs recur to leave the others out */
    WIDEST_GAP = 63,
    TELLING_ITEMS = 3, /* two events that agree in this many arguments are retold, not seen again */
};

uint64_t occurrence_key(const Ranking *ranking, uint64_t first_form, uint64_t second_form)
{
    if (ranking_by_evidence(ranking))
        return hash_join(MIN(first_form, second_form), MAX(first_form, second_form));
    return hash_join(first_form, second_form);
}

uint32_t least_support(const Ranking *ranking)
{
    return ranking->total < SMALL_CORPUS ? 1 : 2;
}

typedef struct {
    const Task *task;
    const SentenceVisit *at;
    Map patterns; /* to PatternTotal */
    /* Each mention is packed once: the current sentence's, and the previous one's. */
    GString *packed[2];
    size_t *offsets[2];
    uint32_t story;
    uint32_t name; /* orders exact copies, so that the order of the files does not */
} Finder;

static const Event *event_at(const Match *match, int side)
{
    return &match->sentences[side]->record->events.events[match->events[side]];
}

/* An attempt did take place, and so does the act that serves a purpose; the goal is named by the
 * relation. False for what is only wished, asked for or owed. */
static bool find_standing(const Match *match, Standing *standing)
{
    *standing = STANDING_HAPPENED;
    for (int side = 0; side < 2; side++) {
        const Event *event = event_at(match, side);
        if (event->modality == MODALITY_GUESS || event->modality == MODALITY_CONDITION)
            *standing = STANDING_HYPOTHETICAL;
        else if (event->modality == MODALITY_INTENTION && !side &&
                 match->pattern.reach != REACH_NEXT_SENTENCE &&
                 (event->connective == CONNECTIVE_PURPOSE ||
                  event->connective == CONNECTIVE_TRYING))
            continue;
        else if (event->modality != MODALITY_FACT && event->modality != MODALITY_HEARSAY)
            return false;
    }
    /* 暑い日が続く is one event. */
    bool attributive =
        match->pattern.connective == CONNECTIVE_RELATIVE && event_at(match, 0)->kind != EVENT_VERB;
    if (attributive || tie_of(match->pattern.connective) == TIE_EMBEDDING)
        *standing = STANDING_EMBEDDED;
    return true;
}

/* The same bunsetsu, or else the same noun, among the arguments of both. */
static Participant find_participant(const Match *match)
{
    Participant found = {0};
    const Event *events[2] = {event_at(match, 0), event_at(match, 1)};
    for (uint32_t i = 0; i < MIN(events[0]->argument_count, PAIR_WINDOW); i++) {
        const Argument *first = &events[0]->arguments[i];
        const Noun *noun = &match->sentences[0]->record->events.nouns[first->bunsetsu];
        if (first->circumstance || !noun->word.text.size || noun->kind == NOUN_EMPTY)
            continue;
        for (uint32_t k = 0; k < MIN(events[1]->argument_count, PAIR_WINDOW); k++) {
            const Argument *second = &events[1]->arguments[k];
            const Noun *other = &match->sentences[1]->record->events.nouns[second->bunsetsu];
            if (noun != other && (found.word.size || !text_equal(noun->word.key, other->word.key)))
                continue;
            found = (Participant){{first->role, second->role},
                                  noun->general.text.size ? noun->general.text : noun->word.text};
            if (noun == other)
                return found;
        }
    }
    return found;
}

static Text packed_mention(const Finder *finder, const Match *match, int side)
{
    uint32_t parity = (finder->at->index + (match->sentences[side] != finder->at->sentence)) % 2;
    const size_t *offsets = finder->offsets[parity] + match->events[side];
    return text_slice(text_of_buffer(finder->packed[parity]), offsets[0], offsets[1]);
}

static void write_occurrence(const Finder *finder, const Match *match, OccurrenceHead head,
                             uint64_t key, bool swapped)
{
    GString *out = finder->task->rows;
    size_t begin = row_begin(out, key);
    PLAIN_WRITE(out, head);
    Participant participant = find_participant(match);
    bytes_put_text(out, participant.word);
    Place place = {finder->at->document_id};
    for (int i = 0; i < 2; i++) {
        int side = i != swapped;
        text_append(out, packed_mention(finder, match, side));
        if (participant.word.size)
            bytes_put_text(out, participant.roles[side]);
        place.sentences[i] = finder->at->index - (match->sentences[side] != finder->at->sentence);
        place.events[i] = match->events[side];
    }
    PLAIN_WRITE(out, finder->name);
    place_write(out, place);
    row_end(out, begin);
}

static OccurrenceHead head_of(const Finder *finder, const Match *match, Standing standing)
{
    OccurrenceHead head = {0, match->pattern.key, 0, finder->story, .standing = standing};
    size_t length = 0;
    uint64_t wording = 0;
    uint32_t item_count = 0;
    for (int side = 0; side < 2; side++) {
        const SentenceMentions *sentence = match->sentences[side];
        const Phrase *phrase = &sentence->mentions[match->events[side]].phrase;
        wording = hash_join(wording, phrase_key(phrase, phrase_all_items(phrase)));
        for (uint32_t i = 0; i < phrase->item_count; i++)
            item_count += phrase->items[i].attachment != ATTACHMENT_SHARED &&
                          !item_is_people(&phrase->items[i]);
        head.nouns |= sentence->nouns;
        head.copy_key = hash_join(head.copy_key ^ sentence->fingerprint, match->events[side]);
        if (!side || sentence != match->sentences[0])
            length += sentence->record->sentence.text.size;
    }
    if (item_count >= TELLING_ITEMS)
        head.copy_key = wording;
    uint32_t gap = event_at(match, 1)->bunsetsu;
    if (match->sentences[0] == match->sentences[1])
        gap -= event_at(match, 0)->bunsetsu + 1;
    head.gap = MIN(gap, WIDEST_GAP);
    head.length = (uint16_t)MIN(length, UINT16_MAX);
    return head;
}

static void take_match(void *context, const Match *match)
{
    Finder *finder = context;
    const Ranking *ranking = finder->task->ranking;
    uint64_t forms[2];
    for (int side = 0; side < 2; side++)
        forms[side] = match->sentences[side]->mentions[match->events[side]].phrase.form_key;
    Standing standing = STANDING_HAPPENED;
    bool by_evidence = ranking_by_evidence(ranking);
    if (by_evidence &&
        (forms[0] == forms[1] || !find_standing(match, &standing) ||
         text_equal(event_at(match, 0)->predicate.key, event_at(match, 1)->predicate.key)))
        return;
    if (ranking->settings.method == JITAI_METHOD_DIRECT && strcmp(match->pattern.name, "1-0") != 0)
        return;
    PatternTotal *total = map_insert(&finder->patterns, match->pattern.key, NULL);
    if (!total->count++)
        total->pattern = match->pattern;

    OccurrenceHead head = head_of(finder, match, standing);
    bool swapped = by_evidence && forms[0] > forms[1];
    head.backward = swapped != match->pattern.reversed;
    write_occurrence(finder, match, head, occurrence_key(ranking, forms[0], forms[1]), swapped);
}

static void pack_mentions(Finder *finder, const SentenceVisit *at)
{
    uint32_t count = at->sentence->record->events.count;
    GString *packed = g_string_truncate(finder->packed[at->index % 2], 0);
    size_t *offsets = ARENA_NEW(at->arena, size_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        offsets[i] = packed->len;
        mention_write(packed, &at->sentence->mentions[i]);
    }
    offsets[count] = packed->len;
    finder->offsets[at->index % 2] = offsets;
}

static void visit_sentence(void *context, const SentenceVisit *at)
{
    Finder *finder = context;
    uint32_t distance = finder->task->ranking->settings.max_distance;
    finder->at = at;
    if (!at->index) {
        finder->story = (uint32_t)hash_text(at->document->text);
        finder->name = (uint32_t)hash_text(at->document->name);
    }
    pack_mentions(finder, at);
    if (!ranking_by_evidence(finder->task->ranking)) {
        match_shapes(at->sentence, distance, take_match, finder);
        return;
    }
    match_clauses(at->sentence, distance, take_match, finder);
    if (at->previous && distance > 1)
        match_neighbours(at->previous, at->sentence, take_match, finder);
}

static bool find_occurrences(const Task *task)
{
    g_autoptr(GString) even = g_string_new(NULL);
    g_autoptr(GString) odd = g_string_new(NULL);
    Finder finder = {task, .patterns = MAP_OF(PatternTotal), .packed = {even, odd}};
    bool whole = walk_sentences(task, visit_sentence, &finder);
    for (uint32_t i = 0; i < finder.patterns.count; i++)
        PLAIN_WRITE(task->result, *(PatternTotal *)map_value_at(&finder.patterns, i));
    map_free(&finder.patterns);
    return whole;
}

static void absorb_patterns(Ranking *ranking, Text result)
{
    for (ByteReader in = {result}; in.rest.size;) {
        PatternTotal found;
        PLAIN_READ(&in, found);
        PatternTotal *total = map_insert(&ranking->patterns, found.pattern.key, NULL);
        total->pattern = found.pattern;
        total->count += found.count;
    }
}

const Step step_find_occurrences = {"finding pairs",  DATASET_BLOCKS,  DATASET_OCCURRENCES,
                                    find_occurrences, absorb_patterns, true};

void occurrence_read(const Ranking *ranking, Text payload, Occurrence *occurrence)
{
    ByteReader in = {payload};
    PLAIN_READ(&in, occurrence->head);
    Participant *participant = &occurrence->participant;
    participant->word = bytes_get_text(&in);
    for (int side = 0; side < 2; side++) {
        mention_read(&in, &occurrence->sides[side]);
        participant->roles[side] = participant->word.size ? bytes_get_text(&in) : TEXT("");
    }
    bytes_take(&in, sizeof(uint32_t));
    place_read(&in, &occurrence->place);
    occurrence->pattern = map_find(&ranking->patterns, occurrence->head.pattern);
}

static int compare_payloads(const void *a, const void *b)
{
    return text_compare(*(const Text *)a, *(const Text *)b);
}

Occurrence *read_occurrences(const Ranking *ranking, const Group *group, Arena *arena)
{
    qsort(group->payloads, group->count, sizeof(Text), compare_payloads);
    Occurrence *occurrences = ARENA_NEW(arena, Occurrence, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        occurrence_read(ranking, group->payloads[i], &occurrences[i]);
        occurrences[i].original = !ranking_by_evidence(ranking) || !i ||
                                  occurrences[i].head.copy_key != occurrences[i - 1].head.copy_key;
    }
    return occurrences;
}
