/* Lists the sides that a document ties together. */
#include "mining/evidence/ties.h"

#include "base/hash.h"
#include "mining/evidence/phrasing.h"

enum {
    FAR = 3,              /* the distance of a link whose sides lie further apart than that */
    ACROSS_SENTENCES = 2, /* and the least that lets a tie cross a sentence's end */
    MOST_SIDES_BETWEEN = 16,
};

typedef struct {
    const DocumentRecord *document;
    uint32_t max_distance;
    Map *linked;
    GArray *ties;
} TieList;

/* In the tree of clauses, or where one is a noun in that of bunsetsu. */
static Pattern shape_between(const SentenceRecord *record, const SideTie *tie, int early,
                             uint32_t *distance)
{
    Ancestry lines[2];
    for (int i = 0; i < 2; i++) {
        const Event *event = tie->events[i ^ early];
        lines[i] =
            tie->events[0] && tie->events[1]
                ? clause_ancestry(&record->events, (uint32_t)(event - record->events.events), FAR)
                : bunsetsu_ancestry(&record->sentence, tie->sides[i ^ early]->bunsetsu, FAR);
    }
    uint32_t steps[2];
    bool near = find_shape(lines, FAR, steps);
    *distance = near ? steps[0] + steps[1] : FAR;
    Pattern far = {0};
    pattern_extend(&far, TEXT("far"));
    return near ? pattern_of_shape(steps) : far;
}

static void name_within_sentence(const SentenceRecord *record, SideTie *tie, bool reversed)
{
    const Event *earlier = tie->events[reversed];
    tie->pattern = shape_between(record, tie, reversed, &tie->distance);
    pattern_extend(&tie->pattern,
                   !earlier || earlier->kind == EVENT_NOUN ? TEXT(" 名詞+") : TEXT(" "));
    if (earlier)
        pattern_extend(&tie->pattern, earlier->connective_text);
    else if (tie->link && !reversed)
        pattern_extend(&tie->pattern, tie->link->marker);
    if (reversed && tie->link)
        pattern_extend(&tie->pattern, TEXT("(後述)"));
    else if (tie->kind == TOLD_PURPOSE)
        pattern_extend(&tie->pattern, TEXT("(目的)"));
}

static void name_across_sentences(const SentenceRecord *later, SideTie *tie, bool reversed)
{
    pattern_extend(&tie->pattern, reversed ? TEXT("next-background") : TEXT("next"));
    if (later->events.opener != CONNECTIVE_END) {
        pattern_extend(&tie->pattern, TEXT(" "));
        pattern_extend(&tie->pattern, text_of(connective_name(later->events.opener)));
    }
}

static void add_tie(const TieList *list, SideTie tie)
{
    const DocumentRecord *document = list->document;
    bool reversed = tie.sides[0] > tie.sides[1];
    const SentenceRecord *later = &document->sentences[tie.sides[!reversed]->sentence];
    if (tie.sides[0]->sentence == tie.sides[1]->sentence)
        name_within_sentence(later, &tie, reversed);
    else
        name_across_sentences(later, &tie, reversed);
    tie.pattern.reversed = reversed;
    tie.pattern.key += reversed;
    const Part *part = sentence_part(document, tie.sides[0]->sentence);
    if ((tie.distance ? tie.distance : ACROSS_SENTENCES) <= list->max_distance &&
        part->role != PART_MEASURE &&
        (tie.link || part == sentence_part(document, tie.sides[1]->sentence)))
        g_array_append_val(list->ties, tie);
}

static SideTie tie_between(const DocumentRecord *document, uint32_t first, uint32_t second,
                           ToldKind kind)
{
    const Side *sides = document->story.sides;
    return (SideTie){{&sides[first], &sides[second]},
                     {side_event(document, &sides[first]), side_event(document, &sides[second])},
                     kind};
}

static void add_link(const TieList *list, const Link *link)
{
    SideTie tie = tie_between(list->document, link->cause, link->effect,
                              link->kind == LINK_CAUSE ? TOLD_CAUSE : TOLD_SETTING);
    tie.link = link;
    /* A goal is no setting of the act that serves it. */
    if (tie.kind == TOLD_SETTING && tie.events[0] &&
        tie.events[0]->connective == CONNECTIVE_PURPOSE)
        return;
    map_insert(list->linked,
               hash_join(MIN(link->cause, link->effect), MAX(link->cause, link->effect)), NULL);
    add_tie(list, tie);
}

/* The side of the clause that this one attaches to, or that the next sentence opens with after
 * その後. 0 if there is none. */
static uint32_t following_side(const DocumentRecord *document, uint32_t index, const Event *event)
{
    const Story *story = &document->story;
    uint32_t sentence = story->sides[index].sentence;
    for (uint32_t i = index + 1; i < story->side_count && i - index <= MOST_SIDES_BETWEEN; i++) {
        const Side *side = &story->sides[i];
        const EventList *events = &document->sentences[side->sentence].events;
        if (side->sentence > sentence)
            return event->governor < 0 && side->sentence == sentence + 1 &&
                           events->opener == CONNECTIVE_AFTER
                       ? i
                       : 0;
        if (event->governor >= 0 && events->events[event->governor].bunsetsu == side->bunsetsu)
            return i;
    }
    return 0;
}

/* Where no link is told, a connective may still say which of two acts came first. */
static void add_clauses(const TieList *list, uint32_t index, const Event *event)
{
    const DocumentRecord *document = list->document;
    uint32_t next = following_side(document, index, event);
    if (!next || map_find(list->linked, hash_join(index, next)))
        return;
    const Event *other = side_event(document, &document->story.sides[next]);
    if (!other || other->kind != EVENT_VERB)
        return;
    switch (event->connective) {
    case CONNECTIVE_PURPOSE:
        add_tie(list, tie_between(document, next, index, TOLD_PURPOSE));
        break;
    case CONNECTIVE_BEFORE:
        add_tie(list, tie_between(document, next, index, TOLD_SEQUENCE));
        break;
    case CONNECTIVE_WHILE:
        add_tie(list, tie_between(document, index, next, TOLD_SETTING));
        break;
    case CONNECTIVE_END:
    case CONNECTIVE_CONTINUATIVE:
    case CONNECTIVE_TE:
    case CONNECTIVE_THEREUPON:
    case CONNECTIVE_AFTER:
        /* 売上は減っており、客も減っている lists how things stand. */
        if (!event->continuous && !(other->continuous && !other->past))
            add_tie(list, tie_between(document, index, next, TOLD_SEQUENCE));
        break;
    default:
        break;
    }
}

/* 墜落した。安全帯は着用していなかった。 goes back to how things stood, and so do both clauses of
 * 着用していたが、使用していなかった。 But 治療を受けていたが、死亡した。 carries the story on. */
static bool is_background(const EventList *sentence, const Event *event)
{
    for (int steps = 0; steps < FAR && event->continuous && event->governor >= 0 &&
                        event->connective != CONNECTIVE_RELATIVE;
         steps++)
        event = &sentence->events[event->governor];
    return event->past && event->continuous && event->connective == CONNECTIVE_END &&
           sentence->opener != CONNECTIVE_AFTER && sentence->opener != CONNECTIVE_BECAUSE;
}

/* Ties what ends a sentence to the background that the next one gives. */
static void add_background(const TieList *list, uint32_t index, const Event *event)
{
    const DocumentRecord *document = list->document;
    const Story *story = &document->story;
    uint32_t next = story->sides[index].sentence + 1;
    if (event->governor >= 0 || !event->past || event->continuous)
        return;
    for (uint32_t i = index + 1; i < story->side_count && i - index <= MOST_SIDES_BETWEEN &&
                                 story->sides[i].sentence == next;
         i++) {
        const Event *other = side_event(document, &story->sides[i]);
        if (other && is_background(&document->sentences[next].events, other) &&
            !map_find(list->linked, hash_join(index, i)))
            add_tie(list, tie_between(document, i, index, TOLD_SETTING));
    }
}

void list_ties(const DocumentRecord *document, uint32_t max_distance, Map *linked, GArray *ties)
{
    TieList list = {document, max_distance, linked, g_array_set_size(ties, 0)};
    for (uint32_t i = 0; i < document->story.link_count; i++)
        add_link(&list, &document->story.links[i]);
    for (uint32_t i = 0; i < document->story.side_count; i++) {
        const Event *event = side_event(document, &document->story.sides[i]);
        if (event && event->kind == EVENT_VERB) {
            add_clauses(&list, i, event);
            add_background(&list, i, event);
        }
    }
    map_clear(linked);
}
