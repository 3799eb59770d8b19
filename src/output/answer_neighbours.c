/* What comes before and after an event, or between two. */
#include "output/answer.h"

#include "output/citation.h"
#include "output/pair_writer.h"
#include "query/pairs/details.h"

enum {
    QUOTES_BETWEEN = 3,
};

static void add_list(Table *table, GString *list)
{
    if (list->len)
        table_add_detail(table, text_of_buffer(list));
    g_string_truncate(list, 0);
}

/* The other wordings, shared participants and patterns of a pair. */
static void show_details(JitaiKnowledge *knowledge, const StoredPair *pair, Table *table,
                         Arena *arena)
{
    g_autoptr(GString) list = g_string_new(NULL);
    uint32_t count;
    const StoredVariant *variants = pair_variants(knowledge, pair, arena, &count);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.*s → %.*s (%u)",
                               i ? ", " : "also: ", TEXT_ARGS(variants[i].texts[0]),
                               TEXT_ARGS(variants[i].texts[1]), variants[i].count);
    add_list(table, list);
    const StoredParticipant *shared = pair_participants(knowledge, pair, arena, &count);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.*s as %.*s, then %.*s (%u)",
                               i ? "; " : "shared: ", TEXT_ARGS(shared[i].word),
                               TEXT_ARGS(shared[i].roles[0]), TEXT_ARGS(shared[i].roles[1]),
                               shared[i].count);
    add_list(table, list);
    const PatternUse *uses = pair_patterns(knowledge, pair, arena, &count);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%.*s (%u)",
                               i ? ", " : "patterns: ", TEXT_ARGS(uses[i].name), uses[i].count);
    add_list(table, list);
}

static void show_neighbour(const Inquiry *inquiry, const Neighbour *neighbour, uint32_t of,
                           Table *table, Output *output)
{
    const StoredPair *pair = &neighbour->matching;
    uint32_t documents = pair->documents;
    Text reports = inquiry->knowledge->has_records
                       ? arena_printf(&output->arena, "%u of %u", documents, of)
                       : arena_printf(&output->arena, "%u", documents);
    TABLE_ADD(table, cell_text(pair->events[0].text), cell_text(TEXT("→")),
              cell_text(pair->events[1].text), cell_text(pair->relation), cell_real(pair->score),
              cell_text(reports));
    bool between = neighbour->bearing == BEARING_BETWEEN;
    if (between)
        show_details(inquiry->knowledge, pair, table, &output->arena);
    uint32_t asked = inquiry->question->evidence;
    cite_pair(inquiry->knowledge, neighbour_evidence(neighbour),
              asked     ? asked
              : between ? QUOTES_BETWEEN
                        : 1,
              table, output);
}

static void show_side(const Inquiry *inquiry, const Neighbours *neighbours, Bearing bearing,
                      Output *output)
{
    static const char *const titles[BEARING_COUNT] = {
        "", "Before", "After", "Directly", "In the same sentences", "Through a third event",
    };
    static const Column columns[] = {
        {"first"}, {""}, {"second"}, {"relation"}, {"score"}, {"reports", STYLE_RIGHT},
    };
    uint32_t shown = 0;
    for (guint i = 0; i < neighbours->list->len; i++)
        shown += g_array_index(neighbours->list, Neighbour, i).bearing == bearing;
    if (!shown)
        return;
    if (shown < neighbours->found[bearing])
        output_heading(output, "%s (%u of %u pairs; --top N shows more)", titles[bearing], shown,
                       neighbours->found[bearing]);
    else
        output_heading(output, "%s", titles[bearing]);
    g_autoptr(Table) table = TABLE_OPEN(output, columns);
    for (guint i = 0; i < neighbours->list->len; i++) {
        const Neighbour *neighbour = &g_array_index(neighbours->list, Neighbour, i);
        if (neighbour->bearing == bearing)
            show_neighbour(inquiry, neighbour, neighbours->documents->count, table, output);
    }
}

static void note_unexplained(const Inquiry *inquiry, const Neighbours *neighbours, Output *output)
{
    static const char *const lacks[BEARING_COUNT] = {
        [BEARING_NONE] = "",
        [BEARING_BEFORE] = " that leads to it",
        [BEARING_AFTER] = " that follows it",
        [BEARING_BETWEEN] = " that joins the two",
    };
    uint32_t total = neighbours->documents->count;
    uint32_t left = total - neighbours->explained->count;
    if (!total) {
        if (!neighbours->list->len && subject_is_known(inquiry->subject))
            output_note(output, "No pair matches.");
        return;
    }
    output_gap(output);
    output_note(output, "Unexplained: %u of %u report%s, with no pair%s.%s", left, total,
                plural(total), lacks[neighbours->explaining],
                left ? " See --documents --unexplained." : "");
    if (neighbours->explained_once && total > 1)
        output_note(output, "Explained only by a pair that no other report has: %u.",
                    neighbours->explained_once);
}

void answer_neighbours(const Inquiry *inquiry, Output *output)
{
    PairFilter filter = inquiry->filter;
    filter.joined = output->format == FORMAT_TABLE;
    if (output->format == FORMAT_TABLE && !inquiry->question->sort)
        filter.order = ORDER_WEIGHT;
    g_autoptr(Neighbours) neighbours =
        neighbours_find(inquiry->subject, inquiry->other, inquiry->bearing, &filter);
    note_subject(inquiry, neighbours->documents, output);
    if (output->format == FORMAT_TABLE) {
        for (Bearing bearing = BEARING_BEFORE; bearing < BEARING_COUNT; bearing++)
            show_side(inquiry, neighbours, bearing, output);
    } else {
        g_autoptr(PairWriter) writer = pair_writer_open(inquiry, output);
        for (guint i = 0; i < neighbours->list->len && !output->error; i++)
            pair_writer_add_neighbour(writer, &g_array_index(neighbours->list, Neighbour, i),
                                      neighbours->documents->count);
    }
    note_unexplained(inquiry, neighbours, output);
}
