/* Pairs: all of them, or those before and after an event, or between two. */
#include "query/pairs/details.h"
#include "query/topics/topics.h"

enum {
    USUAL_QUOTES = 3,
};

static const AnswerColumn argument_members[] = {{"word"}, {"case"}, {"role"}};
static const AnswerColumn event_members[] = {
    {"text"}, {"form"}, {"args", .members = argument_members}};
static const AnswerColumn variant_members[] = {{"first"}, {"second"}, {"count"}};
static const AnswerColumn shared_members[] = {{"word"}, {"first_role"}, {"second_role"}, {"count"}};
static const AnswerColumn pattern_members[] = {{"pattern"}, {"count"}};

enum {
    PAIR_RANK,
    PAIR_DOCUMENTS = 7,
    PAIR_VARIANTS,
    PAIR_SHARED,
    PAIR_PATTERNS,
    PAIR_EVIDENCE,
    PAIR_BEARING, /* this and the rest are for a question about an event */
};

static const AnswerColumn columns[] = {
    [PAIR_RANK] = {"rank", N_("rank")},
    {"first", N_("first"), .graph = GRAPH_SOURCE, .members = event_members},
    {NULL, ""},
    {"second", N_("second"), .graph = GRAPH_TARGET, .members = event_members},
    {"relation", N_("relation"), .graph = GRAPH_LABEL},
    {"score", N_("score"), .graph = GRAPH_DATA},
    {"count", .graph = GRAPH_DATA},
    [PAIR_DOCUMENTS] = {"documents", N_("reports"), .graph = GRAPH_WEIGHT},
    {"variants", NULL, STYLE_DETAIL, .only = FOR_JSON, .members = variant_members,
     "{0} → {1} ({2})"},
    {"shared", NULL, STYLE_DETAIL, .only = FOR_JSON, .members = shared_members,
     N_("{0} as {1} then {2} ({3})")},
    {"patterns", NULL, STYLE_DETAIL, .only = FOR_JSON, .members = pattern_members, "{0} ({1})"},
    [PAIR_EVIDENCE] = {"evidence", "", STYLE_DETAIL, .quotes = QUOTES_LIST},
    [PAIR_BEARING] = {"side"},
    {"matching", N_("reports"), STYLE_OUT_OF},
    {"of"},
};

typedef struct {
    Inquiry *inquiry;
    AnswerTable *table;
    Map events; /* by id, a Datum */
    Datum of;
} PairListing;

static Datum event_datum(PairListing *listing, const PairEvent *event)
{
    bool added;
    Datum *known = map_insert(&listing->events, event->id, &added);
    if (!added)
        return *known;
    JitaiAnswer *answer = listing->inquiry->answer;
    Phrase phrase = listing->inquiry->audience & FOR_JSON
                        ? pair_event_phrase(listing->inquiry->knowledge, event, &answer->arena)
                        : (Phrase){0};
    Datum *items = ARENA_NEW(&answer->arena, Datum, phrase.item_count);
    for (uint32_t i = 0; i < phrase.item_count; i++)
        items[i] = ANSWER_RECORD(answer, datum_exact_text(phrase.items[i].noun),
                                 datum_exact_text(phrase.items[i].particle),
                                 datum_exact_text(phrase.items[i].role));
    return *known = ANSWER_RECORD(answer, answer_text(answer, event->text),
                                  answer_text(answer, event->form),
                                  datum_list(items, phrase.item_count));
}

/* Its other wordings, shared participants and patterns. */
static void add_details(const Inquiry *inquiry, const StoredPair *pair, Datum *row)
{
    JitaiAnswer *answer = inquiry->answer;
    Arena *arena = &answer->arena;
    uint32_t count;
    const StoredVariant *variants = pair_variants(inquiry->knowledge, pair, arena, &count);
    Datum *items = answer_list(answer, count, &row[PAIR_VARIANTS]);
    for (uint32_t i = 0; i < count; i++)
        items[i] =
            ANSWER_RECORD(answer, datum_text(variants[i].texts[0]),
                          datum_text(variants[i].texts[1]), datum_integer(variants[i].count));
    const StoredParticipant *shared = pair_participants(inquiry->knowledge, pair, arena, &count);
    items = answer_list(answer, count, &row[PAIR_SHARED]);
    for (uint32_t i = 0; i < count; i++)
        items[i] = ANSWER_RECORD(
            answer, datum_exact_text(shared[i].word), datum_exact_text(shared[i].roles[0]),
            datum_exact_text(shared[i].roles[1]), datum_integer(shared[i].count));
    const PatternUse *uses = pair_patterns(inquiry->knowledge, pair, arena, &count);
    items = answer_list(answer, count, &row[PAIR_PATTERNS]);
    for (uint32_t i = 0; i < count; i++)
        items[i] =
            ANSWER_RECORD(answer, datum_exact_text(uses[i].name), datum_integer(uses[i].count));
}

static uint32_t quotes_needed(const Inquiry *inquiry, const AnswerTable *table)
{
    if (inquiry->audience & FOR_JSON)
        return inquiry->question->evidence ? inquiry->question->evidence : USUAL_QUOTES;
    if (inquiry->audience & FOR_ROWS)
        return 1;
    return inquiry->audience & FOR_PEOPLE ? table->shown_quotes : 0;
}

static void add_pair(PairListing *listing, const StoredPair *pair, const StoredPair *quoted,
                     Bearing bearing)
{
    Inquiry *inquiry = listing->inquiry;
    Datum row[] = {
        datum_integer(pair->rank),
        event_datum(listing, &pair->events[0]),
        datum_text(TEXT("→")),
        event_datum(listing, &pair->events[1]),
        datum_term(answer_text(inquiry->answer, pair->relation)),
        datum_real(pair->score),
        datum_integer(pair->count),
        datum_integer(pair->documents),
        [PAIR_EVIDENCE] =
            quote_pair(&inquiry->quoter, quoted, quotes_needed(inquiry, listing->table)),
        datum_string(bearing_name(bearing)),
        datum_integer(pair->documents),
        listing->of,
    };
    if (inquiry->audience & FOR_JSON || bearing == BEARING_BETWEEN)
        add_details(inquiry, pair, row);
    answer_add_row(listing->table, row);
}

static bool list_pair(void *listing, const StoredPair *pair)
{
    add_pair(listing, pair, pair, BEARING_NONE);
    return true;
}

static void list_all(PairListing *listing)
{
    Inquiry *inquiry = listing->inquiry;
    listing->table = answer_add_table(inquiry->answer, "pairs", FOR_ALL, columns, PAIR_BEARING);
    listing->table->shown_quotes = inquiry->question->evidence;
    pairs_each(inquiry->knowledge, &inquiry->filter, list_pair, listing);
    if (!answer_row_count(listing->table))
        answer_note(inquiry->answer, pairs_count(inquiry->knowledge)
                                         ? N_("No pair passes these filters.")
                                         : N_("The knowledge base holds no pair."));
}

static void list_bearing(PairListing *listing, const Neighbours *neighbours, Bearing bearing)
{
    static const char *const titles[BEARING_COUNT] = {
        "",
        N_("Before"),
        N_("After"),
        N_("Directly"),
        N_("In the same sentences"),
        N_("Through a third event"),
    };
    Inquiry *inquiry = listing->inquiry;
    AnswerTable *table = ANSWER_TABLE(inquiry->answer, bearing_name(bearing), FOR_ALL, columns);
    table->title = titles[bearing];
    table->found = neighbours->found[bearing];
    table->columns[PAIR_RANK].heading = table->columns[PAIR_DOCUMENTS].heading = NULL;
    table->shown_quotes = 1;
    if (bearing == BEARING_BETWEEN) {
        table->columns[PAIR_VARIANTS].heading = N_("also");
        table->columns[PAIR_SHARED].heading = N_("shared");
        table->columns[PAIR_PATTERNS].heading = N_("patterns");
        table->shown_quotes = USUAL_QUOTES;
    }
    if (inquiry->question->evidence)
        table->shown_quotes = inquiry->question->evidence;
    listing->table = table;
    for (guint i = 0; i < neighbours->list->len; i++) {
        const Neighbour *neighbour = &g_array_index(neighbours->list, Neighbour, i);
        if (neighbour->bearing == bearing)
            add_pair(listing, &neighbour->matching, neighbour_evidence(neighbour), bearing);
    }
}

static void note_unexplained(const Inquiry *inquiry, const Neighbours *neighbours)
{
    static const char *const lacks[BEARING_COUNT] = {
        [BEARING_NONE] = N_("with no pair"),
        [BEARING_BEFORE] = N_("with no pair that leads to it"),
        [BEARING_AFTER] = N_("with no pair that follows it"),
        [BEARING_BETWEEN] = N_("with no pair that joins the two"),
    };
    uint32_t total = neighbours->documents->count;
    uint32_t left = total - neighbours->explained->count;
    if (!total) {
        if (!neighbours->list->len && subject_is_known(inquiry->subject))
            answer_note(inquiry->answer, "No pair matches.");
        return;
    }
    answer_total(inquiry->answer, "unexplained", datum_integer(left));
    answer_note(inquiry->answer,
                translate_plural("Unexplained: %u of %u report, %s.%s",
                                 "Unexplained: %u of %u reports, %s.%s", total),
                left, total, translate(lacks[neighbours->explaining]),
                left ? translate(" See --documents --unexplained.") : "");
    if (neighbours->explained_once && total > 1)
        answer_note(inquiry->answer, "Explained only by a pair that no other report has: %u.",
                    neighbours->explained_once);
}

static void list_neighbours(PairListing *listing)
{
    Inquiry *inquiry = listing->inquiry;
    g_autoptr(Neighbours) neighbours =
        neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &inquiry->filter);
    note_subject(inquiry, neighbours->documents);
    listing->of = answer_find_total(inquiry->answer, "documents");
    for (Bearing bearing = BEARING_BEFORE; bearing < BEARING_COUNT; bearing++)
        list_bearing(listing, neighbours, bearing);
    note_unexplained(inquiry, neighbours);
}

void answer_pairs(Inquiry *inquiry)
{
    PairListing listing = {inquiry, .events = MAP_OF(Datum)};
    (inquiry->subject ? list_neighbours : list_all)(&listing);
    map_free(&listing.events);
}
