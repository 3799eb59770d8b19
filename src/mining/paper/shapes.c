/* Finds the pairs of events in a sentence, by their shape in its tree. */
#include "mining/paper/shapes.h"

#include "mining/occurrence.h"
#include "mining/walk.h"

enum {
    PAIR_WINDOW = 64, /* two events pair only if fewer than this many lie between them */
};

typedef struct {
    const Task *task;
    PhrasedSentenceVisitor *visit;
    void *context;
    Arena arena;
} SentenceWalk;

static void walk_document(void *context, uint32_t id, const DocumentRecord *document)
{
    SentenceWalk *walk = context;
    for (uint32_t index = 0; index < document->sentence_count; index++) {
        if (sentence_part(document, index)->role == PART_MEASURE)
            continue;
        const EventList *events = &document->sentences[index].events;
        PhrasedSentence at = {document, id, index, &document->sentences[index],
                              .arena = &walk->arena};
        at.phrases = ARENA_NEW(at.arena, Phrase, events->count);
        at.usable = ARENA_NEW(at.arena, bool, events->count);
        for (uint32_t i = 0; i < events->count; i++)
            at.usable[i] = events->events[i].kind != EVENT_NOUN &&
                           lexicon_phrase(walk->task->ranking->lexicon, events, i, &at.phrases[i]);
        walk->visit(walk->task, &at, walk->context);
        arena_reset(at.arena);
    }
}

bool walk_sentences(const Task *task, PhrasedSentenceVisitor *visit, void *context)
{
    SentenceWalk walk = {task, visit, context};
    bool whole = walk_documents(task, walk_document, &walk);
    arena_free(&walk.arena);
    return whole;
}

void match_shapes(const PhrasedSentence *sentence, uint32_t max_distance,
                  void (*handle)(void *context, const ShapeMatch *match), void *context)
{
    const Sentence *tree = &sentence->record->sentence;
    const EventList *events = &sentence->record->events;
    for (uint32_t i = 0; i < events->count; i++) {
        if (!sentence->usable[i])
            continue;
        Ancestry lines[2] = {bunsetsu_ancestry(tree, events->events[i].bunsetsu, max_distance)};
        for (uint32_t k = i + 1; k < events->count && k - i <= PAIR_WINDOW; k++) {
            uint32_t steps[2];
            lines[1] = bunsetsu_ancestry(tree, events->events[k].bunsetsu, max_distance);
            if (sentence->usable[k] && find_shape(lines, max_distance, steps))
                handle(context, &(ShapeMatch){{i, k}, pattern_of_shape(steps)});
        }
    }
}

typedef struct {
    const Task *task;
    const PhrasedSentence *at;
    Map patterns;
} OccurrenceFinder;

static void write_match(void *context, const ShapeMatch *match)
{
    OccurrenceFinder *finder = context;
    const PhrasedSentence *at = finder->at;
    if (finder->task->ranking->settings.method == JITAI_METHOD_DIRECT &&
        strcmp(match->pattern.name, "1-0") != 0)
        return;
    patterns_count(&finder->patterns, &match->pattern);
    const Event *events[2] = {&at->record->events.events[match->events[0]],
                              &at->record->events.events[match->events[1]]};
    Occurrence occurrence = {
        match->pattern.key,
        .events = {at->phrases[match->events[0]], at->phrases[match->events[1]]},
        find_participant((const SentenceRecord *[]){at->record, at->record}, events),
        .place = {at->document_id,
                  {at->index, at->index},
                  {events[0]->bunsetsu, events[1]->bunsetsu}},
    };
    occurrence_locate(&occurrence, at->document);
    GString *rows = finder->task->rows;
    size_t begin = row_begin(rows, occurrence_key(&occurrence.events[0], &occurrence.events[1]));
    occurrence_write(rows, &occurrence);
    row_end(rows, begin);
}

static void write_matches(const Task *task, const PhrasedSentence *at, void *finder)
{
    ((OccurrenceFinder *)finder)->at = at;
    match_shapes(at, task->ranking->settings.max_distance, write_match, finder);
}

static bool find_occurrences(const Task *task)
{
    OccurrenceFinder finder = {task, .patterns = MAP_OF(PatternTotal)};
    bool whole = walk_sentences(task, write_matches, &finder);
    patterns_write(&finder.patterns, task->result);
    map_free(&finder.patterns);
    return whole;
}

static void absorb_patterns(Ranking *ranking, Text result)
{
    patterns_absorb(&ranking->patterns, &(ByteReader){result});
}

const Step step_find_occurrences = {N_("finding pairs"), DATASET_BLOCKS,  DATASET_OCCURRENCES,
                                    find_occurrences,    absorb_patterns, true};
