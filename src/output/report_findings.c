/* Writes what a report shows besides its evidence: the corpus, pairs, chains and patterns. */
#include "output/report_events.h"
#include "output/report_groups.h"
#include "query/pairs/chains.h"
#include "query/pairs/details.h"
#include "query/summary.h"

enum {
    MOST_REMARKS = 8, /* variants, and participants, of a pair */
    MOST_CHAINS = 30,
    MOST_PATTERNS = 300,
};

typedef struct {
    const Report *report;
    JitaiKnowledge *knowledge;
    Data *data;
    const ReportEvents *events;
    Map pairs; /* by rank, its position */
    Arena scratch;
} Findings;

/* ---- Pairs ---- */

static void write_sides(Data *data, const Text texts[2])
{
    data_text(data, "first", texts[0]);
    data_text(data, "second", texts[1]);
}

static void write_variants(Findings *findings, const StoredPair *pair)
{
    Data *data = findings->data;
    uint32_t count;
    const StoredVariant *variants =
        pair_variants(findings->knowledge, pair, &findings->scratch, &count);
    data_open_list(data, "variants");
    for (uint32_t i = 0; i < MIN(count, MOST_REMARKS); i++) {
        data_open_object(data, NULL);
        write_sides(data, variants[i].texts);
        data_close_object(data);
    }
    data_close_list(data);
}

static void write_participants(Findings *findings, const StoredPair *pair)
{
    Data *data = findings->data;
    uint32_t count;
    const StoredParticipant *participants =
        pair_participants(findings->knowledge, pair, &findings->scratch, &count);
    data_open_list(data, "participants");
    for (uint32_t i = 0; i < MIN(count, MOST_REMARKS); i++) {
        data_open_object(data, NULL);
        write_sides(data, participants[i].roles);
        data_text(data, "word", participants[i].word);
        data_close_object(data);
    }
    data_close_list(data);
}

static void write_pair(Findings *findings, const StoredPair *pair)
{
    Data *data = findings->data;
    g_autoptr(DocumentSet) documents = document_set_create(findings->knowledge->document_count);
    pair_add_documents(pair, documents);
    data_open_object(data, NULL);
    data_integer(data, "first", report_event_position(findings->events, pair, 0));
    data_integer(data, "second", report_event_position(findings->events, pair, 1));
    data_text(data, "relation", pair->relation);
    data_real(data, "score", pair->score);
    data_integer(data, "documents", pair->documents);
    data_open_list(data, "worded");
    for (int side = 0; side < 2; side++)
        data_integer(data, NULL,
                     report_event_share(findings->events, pair, side, &findings->scratch));
    data_close_list(data);
    write_variants(findings, pair);
    write_participants(findings, pair);
    report_tallies(findings->report, documents, data, &findings->scratch);
    data_close_object(data);
}

static void write_pairs(Findings *findings)
{
    const Report *report = findings->report;
    data_open_list(findings->data, "pairs");
    for (uint32_t i = 0; i < report->pair_count; i++) {
        arena_reset(&findings->scratch);
        *(uint32_t *)map_insert(&findings->pairs, report->pairs[i].rank, NULL) = i;
        write_pair(findings, &report->pairs[i]);
    }
    data_close_list(findings->data);
}

/* ---- Chains and patterns ---- */

/* Unless the report lacks one of its links. */
static void write_chain(Findings *findings, const Chain *chain)
{
    Data *data = findings->data;
    const uint32_t *positions[MOST_ARROWS];
    for (uint32_t i = 0; i < chain->arrow_count; i++) {
        positions[i] = map_find(&findings->pairs, chain->arrows[i]->rank);
        if (!positions[i])
            return;
    }
    data_open_object(data, NULL);
    data_open_list(data, "pairs");
    for (uint32_t i = 0; i < chain->arrow_count; i++)
        data_integer(data, NULL, *positions[i]);
    data_close_list(data);
    data_integer(data, "documents", chain->documents.count);
    data_close_object(data);
}

static void write_chains(Findings *findings)
{
    PairFilter filter = findings->report->filter;
    filter.top = MOST_CHAINS;
    uint32_t count;
    const Chain *chains =
        chains_find(findings->knowledge, NULL, BEARING_NONE, &filter, &findings->scratch, &count);
    data_open_list(findings->data, "chains");
    for (uint32_t i = 0; i < count; i++) {
        if (chains[i].arrow_count > 1)
            write_chain(findings, &chains[i]);
    }
    data_close_list(findings->data);
}

static void write_patterns(Findings *findings)
{
    Data *data = findings->data;
    uint32_t count;
    const StoredPattern *patterns = patterns_list(findings->knowledge, &findings->scratch, &count);
    data_open_list(data, "patterns");
    for (uint32_t i = 0; i < MIN(count, MOST_PATTERNS); i++) {
        data_open_object(data, NULL);
        data_text(data, "name", patterns[i].name);
        data_real(data, "reliability", patterns[i].reliability);
        data_integer(data, "count", patterns[i].count);
        data_boolean(data, "reversed", patterns[i].reversed);
        data_close_object(data);
    }
    data_close_list(data);
}

/* ---- The whole ---- */

static void write_filter(const Report *report, Data *data)
{
    data_open_object(data, "filter");
    data_open_list(data, "where");
    for (const char *const *where = report->where; where && *where; where++)
        data_text(data, NULL, text_of(*where));
    data_close_list(data);
    data_text(data, "relations", text_of(report->filter.relations));
    data_real(data, "score", report->filter.min_score);
    data_integer(data, "documents", report->filter.min_documents);
    data_close_object(data);
}

static void write_corpus(const Report *report, Data *data)
{
    data_open_object(data, "corpus");
    data_integer(data, "documents", report->knowledge->document_count);
    data_integer(data, "selected", report_documents(report));
    data_integer(data, "sentences", (long long)knowledge_count(report->knowledge, "sentences"));
    data_integer(data, "pairs", (long long)report->pairs_found);
    data_close_object(data);
}

void report_findings(const Report *report, Data *data)
{
    g_autoptr(ReportEvents) events = report_events_find(report);
    Findings findings = {report, report->knowledge, data, events, MAP_OF(uint32_t)};
    data_open_object(data, NULL);
    data_text(data, "title", report->title);
    data_text(data, "version", TEXT(JITAI_VERSION));
    data_boolean(data, "calibrated", report->knowledge->settings.method == JITAI_METHOD_EVIDENCE);
    data_boolean(data, "quotes", report->quotes > 0);
    write_filter(report, data);
    write_corpus(report, data);
    report_axes(report, data);
    report_events_write(events, data);
    write_pairs(&findings);
    write_chains(&findings);
    write_patterns(&findings);
    data_close_object(data);
    map_free(&findings.pairs);
    arena_free(&findings.scratch);
}
