/* The events of a report's pairs, and the circumstances of the main outcomes among them. */
#include "output/report_events.h"

#include "output/report_groups.h"
#include "query/context.h"
#include "query/pairs/details.h"
#include "query/pairs/neighbours.h"
#include "query/subject/postings.h"

enum {
    MOST_OUTCOMES = 6, /* each costs a pass over the index, and one more for each field */
    FINDINGS_PER_KIND = 6,
    FINDINGS_PER_GROUP = 5,
    NO_EVENT = -1,
};

/* An outcome is what things cause, more than what merely comes next: 墜落する before 発見される. */
static const double CAUSE_WEIGHT = 4;

/* A case with this much of an event's weight says it better: 死亡が確認される for 確認される. */
static const double MAIN_CASE = 2.0 / 3;

typedef struct {
    uint32_t position; /* in the page's list, which is the order of arrival */
    Text text;
    double weight; /* of the pairs that lead to it */
    int32_t next;  /* another event of its predicate, or NO_EVENT */
} Listed;

struct ReportEvents {
    const Report *report;
    Map listed; /* by id, a Listed */
    Map forms;  /* by a predicate's key, the position of one of its events */
    Phrase *phrases;
    GPtrArray *postings;
    Arena arena;
};

static Listed *listed_at(const ReportEvents *events, uint32_t position)
{
    return map_value_at(&events->listed, position);
}

static Listed *list_event(ReportEvents *events, const PairEvent *event)
{
    bool added;
    Listed *listed = map_insert(&events->listed, event->id, &added);
    if (!added)
        return listed;
    uint32_t position = events->listed.count - 1;
    int32_t *latest = map_insert(&events->forms, event->form_key, &added);
    *listed = (Listed){position, event->text, .next = added ? NO_EVENT : *latest};
    *latest = (int32_t)position;
    events->phrases[position] = pair_event_phrase(events->report->knowledge, event, &events->arena);
    return listed;
}

ReportEvents *report_events_find(const Report *report)
{
    ReportEvents *events = g_new(ReportEvents, 1);
    *events = (ReportEvents){report, MAP_OF(Listed), MAP_OF(int32_t)};
    events->phrases = ARENA_NEW(&events->arena, Phrase, 2 * (size_t)report->pair_count);
    for (uint32_t i = 0; i < report->pair_count; i++) {
        const StoredPair *pair = &report->pairs[i];
        list_event(events, &pair->events[0]);
        double weight = text_equal(pair->relation, TEXT("cause")) ? CAUSE_WEIGHT : 1;
        list_event(events, &pair->events[1])->weight +=
            weight * pair_confidence(pair) * pair->documents;
    }
    events->postings = postings_find(report->knowledge, events->phrases, events->listed.count);
    return events;
}

void report_events_destroy(ReportEvents *events)
{
    map_free(&events->listed);
    map_free(&events->forms);
    g_ptr_array_unref(events->postings);
    arena_free(&events->arena);
    g_free(events);
}

uint32_t report_event_position(const ReportEvents *events, const StoredPair *pair, int side)
{
    return ((const Listed *)map_find(&events->listed, pair->events[side].id))->position;
}

typedef struct {
    const GArray *postings;
    int side;
} Demand;

static bool reports_event(const void *context, Place place)
{
    const Demand *demand = context;
    return postings_have(demand->postings,
                         posting_of(place.document, place.sentences[demand->side]));
}

uint32_t report_event_share(const ReportEvents *events, const StoredPair *pair, int side,
                            Arena *arena)
{
    Demand demand = {events->postings->pdata[report_event_position(events, pair, side)], side};
    StoredPair part = *pair;
    return pair_narrow(events->report->knowledge, &part, reports_event, &demand, arena)
               ? part.documents
               : 0;
}

/* ---- Every event ---- */

/* Writes the events that are a case of this one. Gives the weight of it and them together. */
static double write_cases(const ReportEvents *events, uint32_t position, Data *data)
{
    const Phrase *phrase = &events->phrases[position];
    double weight = 0;
    data_open_list(data, "cases");
    for (int32_t other = *(const int32_t *)map_find(&events->forms, phrase->form_key);
         other != NO_EVENT; other = listed_at(events, (uint32_t)other)->next) {
        if (!phrase_includes(&events->phrases[other], phrase, NULL))
            continue;
        weight += listed_at(events, (uint32_t)other)->weight;
        if ((uint32_t)other != position)
            data_integer(data, NULL, other);
    }
    data_close_list(data);
    return weight;
}

static void write_documents(const ReportEvents *events, uint32_t position, Data *data, Arena *arena)
{
    const Report *report = events->report;
    const GArray *postings = events->postings->pdata[position];
    g_autoptr(DocumentSet) documents = document_set_create(report->knowledge->document_count);
    for (guint i = 0; i < postings->len; i++) {
        uint32_t document = posting_document(g_array_index(postings, Posting, i));
        if (document_set_has(report->filter.scope, document))
            document_set_add(documents, document);
    }
    data_integer(data, "documents", documents->count);
    report_tallies(report, documents, data, arena);
}

/* ---- The main outcomes ---- */

/* Only a missing precaution is quoted, since 講じられない alone would say too little. */
static void write_finding(const Report *report, const Finding *finding, Data *data, Arena *arena)
{
    data_open_object(data, NULL);
    data_text(data, "kind", text_of(finding_kind_name(finding->kind)));
    data_text(data, "text", finding->text);
    data_integer(data, "group", finding->group - 1);
    data_integer(data, "documents", finding->part.count);
    data_real(data, "elsewhere", share_elsewhere(finding));
    if (report->quotes && finding->kind == FINDING_NEGATED) {
        uint32_t document = posting_document(finding->example);
        const SentenceRecord *record =
            knowledge_sentence(report->knowledge, document, posting_sentence(finding->example));
        data_text(data, "example", record ? record->sentence.text : TEXT(""));
        data_text(data, "source",
                  report_source_name(report, knowledge_name(report->knowledge, document, arena)));
    }
    data_close_object(data);
}

/* Frees `findings`, which may be NULL. */
static void write_findings(const Report *report, const char *key, GArray *findings, uint32_t groups,
                           Data *data, Arena *arena)
{
    data_open_list(data, key);
    for (guint i = 0; findings && i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->group < groups)
            write_finding(report, finding, data, arena);
    }
    data_close_list(data);
    g_clear_pointer(&findings, g_array_unref);
}

static void write_outcome(const ReportEvents *events, uint32_t position, Data *data)
{
    const Report *report = events->report;
    JitaiKnowledge *knowledge = report->knowledge;
    g_auto(Arena) arena = {0};
    g_autoptr(Subject) subject = subject_create(knowledge, listed_at(events, position)->text);
    subject_add_event(subject, &events->phrases[position]);
    g_autoptr(DocumentSet) documents = subject_documents(subject, NULL, report->filter.scope);
    data_open_object(data, NULL);
    data_integer(data, "event", position);
    GArray *context = context_find(knowledge, subject, documents, report->filter.scope,
                                   FINDINGS_PER_KIND, &arena);
    write_findings(report, "context", context, UINT32_MAX, data, &arena);
    data_open_list(data, "typical");
    for (const Grouping *axis = report->axes; axis < report->axes + report->axis_count; axis++) {
        GArray *typical = axis->dated ? NULL
                                      : context_of_groups(knowledge, subject, axis, documents,
                                                          FINDINGS_PER_GROUP, &arena);
        write_findings(report, NULL, typical, axis_shown_end(axis), data, &arena);
    }
    data_close_list(data);
    data_close_object(data);
}

static uint32_t main_case(const ReportEvents *events, const double *weights, uint32_t position)
{
    for (uint32_t i = 0; i < events->listed.count; i++) {
        if (i != position && weights[i] >= MAIN_CASE * weights[position] &&
            phrase_includes(&events->phrases[i], &events->phrases[position], NULL))
            return i;
    }
    return position;
}

/* The weightiest first. One that is chosen stands for all its cases. */
static void write_outcomes(const ReportEvents *events, double *weights, Data *data)
{
    uint32_t count = events->listed.count;
    data_open_list(data, "outcomes");
    for (int chosen = 0; count && chosen < MOST_OUTCOMES; chosen++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < count; i++)
            best = weights[i] > weights[best] ? i : best;
        if (weights[best] <= 0)
            break;
        write_outcome(events, main_case(events, weights, best), data);
        for (uint32_t i = 0; i < count; i++) {
            if (phrase_includes(&events->phrases[i], &events->phrases[best], NULL))
                weights[i] = 0;
        }
    }
    data_close_list(data);
}

void report_events_write(const ReportEvents *events, Data *data)
{
    g_auto(Arena) arena = {0};
    g_auto(Arena) lasting = {0};
    double *weights = ARENA_NEW(&lasting, double, events->listed.count);
    data_open_list(data, "events");
    for (uint32_t i = 0; i < events->listed.count; i++, arena_reset(&arena)) {
        data_open_object(data, NULL);
        data_text(data, "text", listed_at(events, i)->text);
        weights[i] = write_cases(events, i, data);
        write_documents(events, i, data, &arena);
        data_close_object(data);
    }
    data_close_list(data);
    write_outcomes(events, weights, data);
}
