/* Finds the tellings of a corpus, and the concepts of their sides. */
#include "mining/evidence/telling.h"

#include <math.h>

#include "base/hash.h"
#include "concepts/concept.h"
#include "mining/evidence/phrasing.h"
#include "mining/evidence/ties.h"
#include "mining/evidence/totals.h"
#include "mining/seeds.h"
#include "mining/walk.h"

enum {
    UNLINKED_STRENGTH = 30,
    DOCUMENTS_PER_KEY = 64,
};

typedef struct {
    const Task *task;
    const DocumentRecord *document;
    uint32_t document_id;
    uint64_t *fingerprints; /* of its sentences; 0 until one is needed */
    GArray *ties;
    Map linked;
    Map concepts; /* by the hash of a thing and a state */
    Map patterns;
    Map seeds; /* the numbers of those that occur */
} Teller;

static Concept cached_concept(Teller *teller, Text thing, Text state)
{
    bool added;
    Concept *found =
        map_insert(&teller->concepts, hash_join(hash_text(thing), hash_text(state)), &added);
    if (added)
        *found = concept_of(teller->task->ranking->codebook, thing, state);
    return *found;
}

/* Equal for sentences that tell of the same events and things, whatever names, numbers, dates,
 * adverbs and endings they differ in. */
static uint64_t fingerprint(Teller *teller, uint32_t sentence)
{
    uint64_t *hash = &teller->fingerprints[sentence];
    if (*hash)
        return *hash;
    const SentenceRecord *record = &teller->document->sentences[sentence];
    for (uint32_t i = 0; i < record->events.count; i++)
        *hash = hash_join(*hash, hash_text(record->events.events[i].form.key));
    for (uint32_t i = 0; i < record->sentence.bunsetsu_count; i++) {
        const Noun *noun = &record->events.nouns[i];
        if (noun->general.key.size && noun->kind != NOUN_TIME)
            *hash = hash_join(*hash, hash_text(noun->general.key));
    }
    return *hash |= 1;
}

static bool leaves_out_a_case(const Event *event, const Phrase *phrase)
{
    for (const Argument *at = event->arguments; at < event->arguments + event->argument_count;
         at++) {
        bool named =
            at->circumstance || at->attachment == ATTACHMENT_SHARED ||
            !(text_equal(at->particle, TEXT("が")) || text_equal(at->particle, TEXT("を")));
        for (uint32_t i = 0; i < phrase->item_count; i++)
            named |= phrase->items[i].need && text_equal(phrase->items[i].particle, at->particle);
        if (!named)
            return true;
    }
    return false;
}

static bool is_completed(const EventList *events, const Event *event)
{
    const Event *before = event > events->events ? event - 1 : NULL;
    return before && before->governor == event - events->events &&
           (before->connective == CONNECTIVE_MANNER || before->connective == CONNECTIVE_QUOTE ||
            before->connective == CONNECTIVE_COMPLEMENT);
}

static uint32_t needed_items(const Phrase *phrase)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < phrase->item_count; i++)
        count += phrase->items[i].need != NEED_NONE;
    return count;
}

static bool is_reworded(Text span, const Phrase *phrase)
{
    for (const Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        const char *at = item->need ? text_find(span, item->noun) : NULL;
        size_t end = at ? (size_t)(at - span.data) + item->noun.size : span.size;
        if (item->need && !text_starts_with(text_slice(span, end, span.size), item->particle))
            return true;
    }
    return false;
}

static bool has_carried_item(const Phrase *phrase)
{
    for (const Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        if (item->attachment == ATTACHMENT_RELATIVE || item->attachment == ATTACHMENT_SHARED)
            return true;
    }
    return false;
}

static uint32_t traits_of(const DocumentRecord *document, const Side *side, const Event *event,
                          const Phrase *phrase, bool guessed)
{
    Text span = text_slice(document->text, side->begin, side->end);
    const Noun *noun = &document->sentences[side->sentence].events.nouns[side->bunsetsu];
    const bool traits[TRAIT_COUNT] = {
        [TRAIT_THING] = side->thing.text.size,
        [TRAIT_OBLIQUE] = phrase_has_oblique_thing(phrase),
        [TRAIT_BORROWED] = !text_find(span, side->thing.text),
        [TRAIT_GUESSED] = guessed,
        [TRAIT_NOUN] = !event || event->kind == EVENT_NOUN,
        [TRAIT_CIRCUMSTANCE] = !event && (noun->kind != NOUN_COMMON || !noun->general.text.size),
        [TRAIT_ADJECTIVE] =
            event && (event->kind == EVENT_ADJECTIVE || event->kind == EVENT_COPULA),
        [TRAIT_PASSIVE] = event && event->voice == VOICE_PASSIVE,
        [TRAIT_NEGATED] = event && event->negated,
        [TRAIT_LIGHT] = event && event->light,
        [TRAIT_FRAMING] = event && event->framing,
        [TRAIT_CONTINUOUS] = event && event->continuous,
        [TRAIT_RELATIVE] = event && event->connective == CONNECTIVE_RELATIVE,
        [TRAIT_COMPLETED] =
            event && is_completed(&document->sentences[side->sentence].events, event),
        [TRAIT_UNNAMED] = event && leaves_out_a_case(event, phrase),
        [TRAIT_TRIMMED] = event && event->argument_count > needed_items(phrase),
        [TRAIT_REWORDED] = is_reworded(span, phrase),
        [TRAIT_CARRIED] = has_carried_item(phrase),
        [TRAIT_CHAINED] = event && (event->connective == CONNECTIVE_TE ||
                                    event->connective == CONNECTIVE_CONTINUATIVE),
        [TRAIT_FINAL] = event && event->connective == CONNECTIVE_END,
    };
    unsigned bits = 0;
    for (SideTrait trait = 0; trait < TRAIT_COUNT; trait++)
        bits |= (unsigned)traits[trait] << trait;
    return bits;
}

/* An attempt did take place, and so does the act that serves a purpose; the goal is named by the
 * relation. False for what is only wished, asked for or owed. */
static bool find_standing(const SideTie *tie, bool *reported)
{
    *reported = true;
    for (int i = 0; i < 2; i++) {
        const Event *event = tie->events[i];
        Modality modality = tie->sides[i]->modality;
        if (!event && tie->link)
            modality = tie->link->modality;
        if (event ? event_is_reported(event) : modality <= MODALITY_HEARSAY)
            continue;
        if (modality == MODALITY_GUESS || modality == MODALITY_CONDITION)
            *reported &= !event && tie->events[!i]; /* 不良による is as sure as its effect */
        else if (event &&
                 (modality != MODALITY_INTENTION ||
                  (event->connective != CONNECTIVE_TRYING && !(tie->kind == TOLD_PURPOSE && i))))
            return false;
    }
    return true;
}

/* False if the user leaves the side's event out. */
static bool read_side(Teller *teller, const SideTie *tie, int i, Telling *telling, Text *name)
{
    const Side *side = tie->sides[i];
    TellingHead *head = &telling->head;
    Phrase *phrase = &telling->occurrence.events[i];
    bool guessed = phrase_of_side(teller->document, side, phrase);
    Concept found = cached_concept(teller, side->thing.text, side->state.text);
    *name = found.name;
    head->concepts[i] = found.key;
    bool may_lose_thing = side->thing.text.size && !found.name.size;
    head->states[i] = may_lose_thing ? cached_concept(teller, TEXT(""), side->state.text).key : 0;
    head->traits[i] = traits_of(teller->document, side, tie->events[i], phrase, guessed);
    head->text_sizes[i] = (uint16_t)MIN(side->text.size, UINT16_MAX);
    head->copy_key = hash_join(head->copy_key ^ found.key, fingerprint(teller, side->sentence));
    telling->occurrence.place.sentences[i] = side->sentence;
    telling->occurrence.place.heads[i] = side->bunsetsu;
    return found.key && phrase->form.size &&
           lexicon_rewrite(teller->task->ranking->lexicon, phrase);
}

static void read_tie(const Teller *teller, const SideTie *tie, Telling *telling)
{
    TellingHead *head = &telling->head;
    head->kind = (uint8_t)tie->kind;
    head->gap = (uint8_t)CLAMP(ABS(tie->sides[1] - tie->sides[0]) - 1, 0, UINT8_MAX);
    head->strength =
        tie->link ? (uint16_t)lroundf(tie->link->confidence * CONFIDENCE_STEPS) : UNLINKED_STRENGTH;
    head->distance = (uint8_t)tie->distance;
    head->backward = tie->pattern.reversed;
    head->marked = tie->events[0] ? tie->events[0]->connective == CONNECTIVE_BECAUSE
                                  : tie->link && tie->link->marker.size;
    const SentenceRecord *sentences[2] = {&teller->document->sentences[tie->sides[0]->sentence],
                                          &teller->document->sentences[tie->sides[1]->sentence]};
    for (const SentenceRecord *sentence = MIN(sentences[0], sentences[1]);
         sentence <= MAX(sentences[0], sentences[1]); sentence++)
        head->length += (uint32_t)sentence->sentence.text.size;
    Occurrence *occurrence = &telling->occurrence;
    occurrence->pattern = tie->pattern.key;
    occurrence->participant = tie->events[0] && tie->events[1]
                                  ? find_participant(sentences, tie->events)
                                  : (Participant){0};
    occurrence_locate(occurrence, teller->document);
    occurrence->place.document = teller->document_id;
}

static bool is_of_seed(Teller *teller, const Occurrence *occurrence)
{
    const Ranking *ranking = teller->task->ranking;
    if (!map_find(&ranking->trusted,
                  occurrence_key(&occurrence->events[0], &occurrence->events[1])))
        return false;
    bool any = false;
    for (guint number = 0; number < ranking->lexicon->seeds->len; number++) {
        if (seed_occurs(ranking, number, occurrence)) {
            map_insert(&teller->seeds, number, NULL);
            any = true;
        }
    }
    return any;
}

static void tell(Teller *teller, const SideTie *tie)
{
    Telling telling;
    telling.head = (TellingHead){0};
    Text names[2];
    if (!find_standing(tie, &telling.head.reported) ||
        !read_side(teller, tie, 0, &telling, &names[0]) ||
        !read_side(teller, tie, 1, &telling, &names[1]))
        return;
    read_tie(teller, tie, &telling);
    PatternTotal *pattern = patterns_count(&teller->patterns, &tie->pattern);
    pattern->strength += telling.head.strength;
    pattern->seed_hits += is_of_seed(teller, &telling.occurrence);

    GString *rows = teller->task->rows;
    size_t begin = row_begin(rows, hash_join(1, teller->document_id / DOCUMENTS_PER_KEY) << 1);
    PLAIN_WRITE(rows, telling.head);
    occurrence_write(rows, &telling.occurrence);
    row_end(rows, begin);
    for (int side = 0; side < 2; side++)
        write_concept_rows(rows, &telling, side, names[side]);
}

static void tell_document(void *context, uint32_t id, const DocumentRecord *document)
{
    Teller *teller = context;
    teller->document = document;
    teller->document_id = id;
    teller->fingerprints = ARENA_NEW0(teller->task->arena, uint64_t, document->sentence_count);
    list_ties(document, teller->task->ranking->settings.max_distance, &teller->linked,
              teller->ties);
    for (guint i = 0; i < teller->ties->len; i++)
        tell(teller, &g_array_index(teller->ties, SideTie, i));
}

static bool find_tellings(const Task *task)
{
    g_autoptr(GArray) ties = g_array_new(FALSE, FALSE, sizeof(SideTie));
    Teller teller = {task,        .ties = ties, MAP_OF(bool), MAP_OF(Concept), MAP_OF(PatternTotal),
                     MAP_OF(bool)};
    bool whole = walk_documents(task, tell_document, &teller);
    patterns_write(&teller.patterns, task->result);
    for (uint32_t i = 0; i < teller.seeds.count; i++)
        bytes_put_number(task->result, map_key_at(&teller.seeds, i));
    map_free(&teller.linked);
    map_free(&teller.concepts);
    map_free(&teller.patterns);
    map_free(&teller.seeds);
    return whole;
}

static void absorb_patterns(Ranking *ranking, Text result)
{
    ByteReader in = {result};
    patterns_absorb(&ranking->patterns, &in);
    ranking_collect(ranking, in.rest);
}

const Step step_find_tellings = {N_("finding pairs"), DATASET_BLOCKS,  DATASET_EVENTS,
                                 find_tellings,       absorb_patterns, true};
