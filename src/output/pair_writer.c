/* Writes pairs for other programs. */
#include "output/pair_writer.h"

#include "output/graph.h"
#include "query/pairs/details.h"

enum {
    USUAL_QUOTES = 3,
    NEIGHBOUR_COLUMNS = 3, /* the last ones */
    MOST_KEPT_EVENTS = 1 << 18,
};

static const Column columns[] = {
    {"rank"},      {"first"},    {"second"},   {"relation"}, {"score"},    {"count"},
    {"documents"}, {"document"}, {"evidence"}, {"side"},     {"matching"}, {"of"},
};

struct PairWriter {
    const Inquiry *inquiry;
    JitaiKnowledge *knowledge;
    Output *output;
    GString *out;
    Table *table;
    Graph *graph;
    Arena arena; /* for one pair */
    Map events;  /* by id, the JSON of those that have been written */
    Arena event_arena;
};

static void compose_event(PairWriter *writer, const PairEvent *event)
{
    GString *out = writer->out;
    Arena *arena = &writer->arena;
    old_open_object(out);
    json_member_text(out, "text", event->text, arena);
    json_member_text(out, "form", event->form, arena);
    old_open_list(out, "args");
    Phrase phrase = pair_event_phrase(writer->knowledge, event, arena);
    for (const Item *item = phrase.items; item < phrase.items + phrase.item_count; item++) {
        old_open_object(out);
        json_member_text(out, "word", item->noun, arena);
        json_member_text(out, "case", item->particle, arena);
        json_member_text(out, "role", item->role, arena);
        g_string_append_c(out, '}');
    }
    text_append(out, TEXT("]}"));
}

static void write_event(PairWriter *writer, const char *name, const PairEvent *event)
{
    GString *out = writer->out;
    json_member(out, name);
    const Text *known = map_find(&writer->events, event->id);
    if (known) {
        text_append(out, *known);
        return;
    }
    size_t begin = out->len;
    compose_event(writer, event);
    if (writer->events.count < MOST_KEPT_EVENTS)
        *(Text *)map_insert(&writer->events, event->id, NULL) =
            arena_copy(&writer->event_arena, text_slice(text_of_buffer(out), begin, out->len));
}

static void write_evidence(PairWriter *writer, const StoredPair *pair)
{
    uint32_t asked = writer->inquiry->question->evidence;
    uint32_t most = asked ? asked : USUAL_QUOTES;
    uint32_t least = asked ? most : 1;
    uint32_t count;
    const Quote *quotes =
        pair_evidence(writer->knowledge, pair, least, most, &writer->arena, &count);
    old_open_list(writer->out, "evidence");
    for (uint32_t i = 0; i < count; i++) {
        old_open_object(writer->out);
        json_member_text(writer->out, "document", quotes[i].name, &writer->arena);
        json_member_text(writer->out, "text", quotes[i].text, &writer->arena);
        g_string_append_c(writer->out, '}');
    }
    g_string_append_c(writer->out, ']');
}

static void close_counted(GString *out, uint32_t count)
{
    json_member_integer(out, "count", count);
    g_string_append_c(out, '}');
}

static void write_variants(PairWriter *writer, const StoredPair *pair)
{
    uint32_t count;
    const StoredVariant *variants = pair_variants(writer->knowledge, pair, &writer->arena, &count);
    old_open_list(writer->out, "variants");
    for (uint32_t i = 0; i < count; i++) {
        old_open_object(writer->out);
        json_member_text(writer->out, "first", variants[i].texts[0], &writer->arena);
        json_member_text(writer->out, "second", variants[i].texts[1], &writer->arena);
        close_counted(writer->out, variants[i].count);
    }
    g_string_append_c(writer->out, ']');
}

static void write_participants(PairWriter *writer, const StoredPair *pair)
{
    uint32_t count;
    const StoredParticipant *shared =
        pair_participants(writer->knowledge, pair, &writer->arena, &count);
    old_open_list(writer->out, "shared");
    for (uint32_t i = 0; i < count; i++) {
        old_open_object(writer->out);
        json_member_text(writer->out, "word", shared[i].word, &writer->arena);
        json_member_text(writer->out, "first_role", shared[i].roles[0], &writer->arena);
        json_member_text(writer->out, "second_role", shared[i].roles[1], &writer->arena);
        close_counted(writer->out, shared[i].count);
    }
    g_string_append_c(writer->out, ']');
}

static void write_patterns(PairWriter *writer, const StoredPair *pair)
{
    uint32_t count;
    const PatternUse *uses = pair_patterns(writer->knowledge, pair, &writer->arena, &count);
    old_open_list(writer->out, "patterns");
    for (uint32_t i = 0; i < count; i++) {
        old_open_object(writer->out);
        json_member_text(writer->out, "pattern", uses[i].name, &writer->arena);
        close_counted(writer->out, uses[i].count);
    }
    g_string_append_c(writer->out, ']');
}

static void write_object(PairWriter *writer, const Neighbour *neighbour, uint32_t of)
{
    GString *out = writer->out;
    const StoredPair *pair = &neighbour->pair;
    old_open_object(out);
    json_member_integer(out, "rank", pair->rank);
    write_event(writer, "first", &pair->events[0]);
    write_event(writer, "second", &pair->events[1]);
    json_member_nullable(out, "relation", pair->relation, &writer->arena);
    json_member(out, "score");
    append_real(out, pair->score);
    json_member_integer(out, "count", pair->count);
    json_member_integer(out, "documents", pair->documents);
    if (neighbour->bearing != BEARING_NONE) {
        json_member_text(out, "side", text_of(bearing_name(neighbour->bearing)), &writer->arena);
        json_member_integer(out, "matching", neighbour->matching.documents);
        if (writer->knowledge->has_records)
            json_member_integer(out, "of", of);
        else
            json_member_nullable(out, "of", TEXT(""), &writer->arena);
    }
    write_evidence(writer, neighbour_evidence(neighbour));
    write_variants(writer, pair);
    write_participants(writer, pair);
    write_patterns(writer, pair);
    text_append(out, TEXT("}\n"));
}

static void write_row(PairWriter *writer, const Neighbour *neighbour, uint32_t of)
{
    const StoredPair *pair = &neighbour->pair;
    uint32_t count;
    const Quote *quotes = pair_evidence(writer->knowledge, neighbour_evidence(neighbour), 1, 1,
                                        &writer->arena, &count);
    Quote quote = count ? quotes[0] : (Quote){0};
    TABLE_ADD(writer->table, cell_integer(pair->rank), cell_text(pair->events[0].text),
              cell_text(pair->events[1].text), cell_text(pair->relation), cell_real(pair->score),
              cell_integer(pair->count), cell_integer(pair->documents), cell_text(quote.name),
              cell_text(quote.text), cell_text(text_of(bearing_name(neighbour->bearing))),
              cell_integer(neighbour->matching.documents),
              writer->knowledge->has_records ? cell_integer(of) : cell_empty());
}

PairWriter *pair_writer_open(const Inquiry *inquiry, Output *output)
{
    PairWriter *writer = g_new(PairWriter, 1);
    *writer =
        (PairWriter){inquiry, inquiry->knowledge, output, output->buffer, .events = MAP_OF(Text)};
    if (output->format == FORMAT_DOT || output->format == FORMAT_GRAPHML)
        writer->graph = graph_open(output);
    else if (output->format != FORMAT_JSONL)
        writer->table = table_open(
            output, columns, G_N_ELEMENTS(columns) - (inquiry->subject ? 0 : NEIGHBOUR_COLUMNS));
    return writer;
}

bool pair_writer_add_neighbour(PairWriter *writer, const Neighbour *neighbour, uint32_t of)
{
    arena_reset(&writer->arena);
    if (writer->graph)
        graph_add(writer->graph, &neighbour->pair);
    else if (writer->table)
        write_row(writer, neighbour, of);
    else
        write_object(writer, neighbour, of);
    return output_flow(writer->output);
}

bool pair_writer_add(PairWriter *writer, const StoredPair *pair)
{
    return pair_writer_add_neighbour(writer, &(Neighbour){BEARING_NONE, *pair}, 0);
}

void pair_writer_close(PairWriter *writer)
{
    if (writer->graph)
        graph_close(writer->graph);
    if (writer->table)
        table_close(writer->table);
    arena_free(&writer->arena);
    map_free(&writer->events);
    arena_free(&writer->event_arena);
    g_free(writer);
}
