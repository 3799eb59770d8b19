/* An answer's rows as the edges of a directed graph, in DOT or GraphML. Nodes are named by number,
 * so users' text is only a label. */
#include <math.h>

#include "base/intern.h"
#include "output/answer/formats.h"
#include "output/answer/terminal.h"

static const char dot_start[] = "digraph jitai {\n"
                                "  rankdir=LR;\n"
                                "  node [shape=box, style=rounded, fontname=\"sans-serif\"];\n"
                                "  edge [fontname=\"sans-serif\", fontsize=10];\n";

static const char graphml_start[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
    "  <key id=\"label\" for=\"node\" attr.name=\"label\" attr.type=\"string\"/>\n"
    "  <key id=\"form\" for=\"node\" attr.name=\"form\" attr.type=\"string\"/>\n"
    "  <key id=\"relation\" for=\"edge\" attr.name=\"relation\" attr.type=\"string\"/>\n"
    "  <key id=\"score\" for=\"edge\" attr.name=\"score\" attr.type=\"double\"/>\n"
    "  <key id=\"count\" for=\"edge\" attr.name=\"count\" attr.type=\"long\"/>\n"
    "  <key id=\"documents\" for=\"edge\" attr.name=\"documents\" attr.type=\"long\"/>\n"
    "  <key id=\"document\" for=\"edge\" attr.name=\"document\" attr.type=\"string\"/>\n"
    "  <key id=\"confidence\" for=\"edge\" attr.name=\"confidence\" attr.type=\"double\"/>\n"
    "  <graph edgedefault=\"directed\">\n";

typedef struct {
    Output *output;
    bool is_dot;
    uint32_t node_count;
    Interner events; /* of a graph that is no tree, the labels of its nodes */
} Graph;

/* Graphviz reads entities such as &amp; in a label, as XML does, and escapes such as \N too. */
static void append_label(Graph *graph, Text text)
{
    GString *out = graph->output->buffer;
    for (const char *at = terminal_line(text, &graph->output->arena).data; *at;) {
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (character == '&')
            g_string_append(out, "&amp;");
        else if (graph->is_dot && (character == '"' || character == '\\'))
            g_string_append_printf(out, "\\%c", (char)character);
        else if (!graph->is_dot && (character == '<' || character == '>'))
            g_string_append(out, character == '<' ? "&lt;" : "&gt;");
        else /* XML has no way to write U+FFFE and U+FFFF. */
            g_string_append_unichar(out, (character | 1) == 0xFFFF ? 0xFFFD : character);
    }
}

static void append_data(Graph *graph, const char *key, Datum datum)
{
    GString *out = graph->output->buffer;
    if (datum.type == DATUM_EMPTY)
        return;
    g_string_append_printf(out, "<data key=\"%s\">", key);
    if (datum.type == DATUM_REAL)
        append_real(out, datum.real);
    else if (datum.type == DATUM_INTEGER)
        append_integer(out, datum.integer);
    else
        append_label(graph, datum_as_text(datum));
    g_string_append(out, "</data>");
}

static uint32_t write_node(Graph *graph, Text label, Datum form)
{
    GString *out = graph->output->buffer;
    g_string_append_printf(out, graph->is_dot ? "  e%u [label=\"" : "    <node id=\"e%u\">",
                           graph->node_count);
    if (graph->is_dot) {
        append_label(graph, label);
    } else {
        append_data(graph, "label", datum_text(label));
        append_data(graph, "form", form);
    }
    g_string_append(out, graph->is_dot ? "\"];\n" : "</node>\n");
    return graph->node_count++;
}

/* An event is a record of its text and its form. */
static uint32_t event_node(Graph *graph, Datum event)
{
    Text label = datum_as_text(event.items[0]);
    uint32_t node = intern(&graph->events, label);
    return node < graph->node_count ? node : write_node(graph, label, event.items[1]);
}

static int column_with(const AnswerTable *table, GraphRole role)
{
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].graph == role)
            return (int)i;
    }
    return -1;
}

static void write_edge(Graph *graph, uint32_t from, uint32_t to, const AnswerTable *table,
                       const Datum *row)
{
    GString *out = graph->output->buffer;
    if (!graph->is_dot) {
        g_string_append_printf(out, "    <edge source=\"e%u\" target=\"e%u\">", from, to);
        for (uint32_t i = 0; i < table->column_count; i++) {
            if (table->columns[i].graph >= GRAPH_LABEL)
                append_data(graph, table->columns[i].name, row[i]);
        }
        g_string_append(out, "</edge>\n");
        return;
    }
    int labelled = column_with(table, GRAPH_LABEL);
    Text label = labelled < 0 ? TEXT("") : datum_as_text(row[labelled]);
    uint32_t weight = (uint32_t)row[column_with(table, GRAPH_WEIGHT)].integer;
    g_string_append_printf(out, "  e%u -> e%u [penwidth=%d, label=\"", from, to,
                           1 + (int)log10(MAX(weight, 1)));
    append_label(graph, label);
    g_string_append_printf(out, "%s%u\"];\n", label.size ? " " : "", weight);
}

static void write_network(Graph *graph, const AnswerTable *table)
{
    for (uint32_t i = 0; i < answer_row_count(table) && output_flow(graph->output); i++) {
        const Datum *row = answer_row(table, i);
        uint32_t from = event_node(graph, row[column_with(table, GRAPH_SOURCE)]);
        uint32_t to = event_node(graph, row[column_with(table, GRAPH_TARGET)]);
        write_edge(graph, from, to, table, row);
    }
}

static uint32_t depth_of(const AnswerTable *table, const Datum *row)
{
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].style == STYLE_DEPTH)
            return (uint32_t)row[i].integer;
    }
    return 1;
}

/* Each row is a node of its own, as one cause has another count under each of its effects. */
static void write_tree(Graph *graph, const AnswerTable *table)
{
    bool inward = column_with(table, GRAPH_SOURCE) >= 0;
    int named = column_with(table, inward ? GRAPH_SOURCE : GRAPH_TARGET);
    g_autofree uint32_t *path = g_new(uint32_t, answer_row_count(table) + 1);
    path[0] = write_node(graph, table->root, NO_DATUM);
    for (uint32_t i = 0; i < answer_row_count(table) && output_flow(graph->output); i++) {
        const Datum *row = answer_row(table, i);
        Text label = datum_as_text(row[named]);
        uint32_t depth = depth_of(table, row);
        path[depth] = write_node(
            graph, label.size ? label : text_of(translate(table->columns[named].blank)), NO_DATUM);
        write_edge(graph, path[depth - !inward], path[depth - inward], table, row);
    }
}

static bool has_edges(const AnswerTable *table)
{
    return column_with(table, GRAPH_WEIGHT) >= 0;
}

bool answer_is_graph(const JitaiAnswer *answer)
{
    bool any = false;
    for (guint i = 0; i < answer->tables->len; i++)
        any |= has_edges(answer->tables->pdata[i]);
    return any;
}

static void write_graph(const JitaiAnswer *answer, Output *output, bool is_dot)
{
    Graph graph = {output, is_dot, .events = INTERNER_EMPTY};
    g_string_append(output->buffer, is_dot ? dot_start : graphml_start);
    for (guint i = 0; i < answer->tables->len; i++) {
        const AnswerTable *table = answer->tables->pdata[i];
        if (has_edges(table))
            (table->root.size ? write_tree : write_network)(&graph, table);
    }
    g_string_append(output->buffer, is_dot ? "}\n" : "  </graph>\n</graphml>\n");
    interner_free(&graph.events);
}

void render_dot(const JitaiAnswer *answer, Output *output)
{
    write_graph(answer, output, true);
}

void render_graphml(const JitaiAnswer *answer, Output *output)
{
    write_graph(answer, output, false);
}
