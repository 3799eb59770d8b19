/* Reads the body of a Word document as it stands with its tracked changes accepted. */
#include "base/characters.h"
#include "input/formats.h"
#include "input/pages/flow.h"

/* Ruby, text that was moved or deleted, former formats, and a second copy of each text box. */
static const char *const UNSEEN[] = {
    "rt", "moveFrom", "del", "rPrChange", "tcPrChange", "trPrChange", "pPr", "Fallback", NULL};

typedef struct {
    Flow *flow;
    GString *host; /* the paragraph that a text box interrupts */
    uint64_t host_number;
    int box_depth;
    int unseen_depth;
    uint64_t paragraph_count;
    CellSpan span;
    bool in_text;
    bool run_hidden;
} DocxReader;

static bool mark(Flow *flow, const Element *element, bool opens, JitaiError **error)
{
    static const char *const LEVELS[] = {
        [FLOW_TABLE] = "tbl", [FLOW_ROW] = "tr", [FLOW_CELL] = "tc"};
    for (FlowLevel level = 0; level <= FLOW_CELL; level++) {
        if (element_is(element, LEVELS[level]))
            return flow_mark(flow, level, opens, error);
    }
    return !element_is(element, "p") || flow_end_paragraph(flow, error);
}

/* Swaps the current paragraph for the one that waits. */
static void swap_host(DocxReader *reader)
{
    GString waiting = *reader->host;
    uint64_t number = reader->host_number;
    *reader->host = *reader->flow->text;
    reader->host_number = reader->flow->number;
    *reader->flow->text = waiting;
    reader->flow->number = number;
}

static void take_character(const DocxReader *reader, const Element *element)
{
    const char *character = element_is(element, "br") || element_is(element, "cr") ? "\n"
                            : element_is(element, "tab")                           ? "\t"
                            : element_is(element, "noBreakHyphen")                 ? "-"
                                                                                   : "";
    g_string_append(reader->flow->text, reader->run_hidden ? "" : character);
}

static void take_property(DocxReader *reader, const Element *element)
{
    Text value = element_attribute(element, "val");
    if (element_is(element, "r"))
        reader->run_hidden = false;
    else if (element_is(element, "vanish"))
        reader->run_hidden = !value.size || element_flag(element, "val");
    else if (element_is(element, "tcPr"))
        reader->span = (CellSpan){0};
    else if (element_is(element, "gridSpan"))
        reader->span.columns = (uint32_t)parse_integer(value, 1);
    else if (element_is(element, "vMerge"))
        reader->span.continues = !text_equal(value, TEXT("restart"));
}

static bool on_open(void *pointer, const Element *element, JitaiError **error)
{
    DocxReader *reader = pointer;
    if (!reader->unseen_depth && g_strv_contains(UNSEEN, element->name))
        reader->unseen_depth = element->depth;
    if (reader->unseen_depth)
        return true;
    if (!reader->box_depth && element_is(element, "txbxContent")) {
        reader->box_depth = element->depth;
        swap_host(reader);
    }
    if (element_is(element, "altChunk"))
        return FAIL_AT(
            error, JITAI_ERROR_INPUT, reader->flow->passages->reading->source.name, 0,
            "holds another file for Word to convert. Open it in Word and save it again.");
    reader->in_text = element_is(element, "t");
    take_character(reader, element);
    take_property(reader, element);
    bool taken = mark(reader->flow, element, true, error) && flow_check(reader->flow, error);
    if (element_is(element, "p"))
        reader->flow->number = ++reader->paragraph_count;
    return taken;
}

static bool on_close(void *pointer, const Element *element, JitaiError **error)
{
    DocxReader *reader = pointer;
    reader->in_text = false;
    if (reader->unseen_depth) {
        reader->unseen_depth = element->depth == reader->unseen_depth ? 0 : reader->unseen_depth;
        return true;
    }
    if (element->depth == reader->box_depth) {
        reader->box_depth = 0;
        swap_host(reader);
    }
    if (element_is(element, "tcPr"))
        flow_span(reader->flow, reader->span);
    return mark(reader->flow, element, false, error);
}

static bool on_text(void *pointer, Text text, uint64_t line G_GNUC_UNUSED, JitaiError **error)
{
    DocxReader *reader = pointer;
    if (reader->in_text && !reader->run_hidden)
        text_append(reader->flow->text, text);
    return flow_check(reader->flow, error);
}

static bool walk(Flow *flow, void *part, JitaiError **error)
{
    g_autoptr(GString) host = g_string_new("");
    MarkupHandler handler = {on_open, on_close, on_text, &(DocxReader){flow, host}};
    return file_rewind(part, error) && part_read(part, &handler, error);
}

bool docx_read(CorpusReading *reading, const Package *package, JitaiError **error)
{
    InputFile *file = package_file(package);
    g_autoptr(InputFile) part = package_open_part(package, package_main_part(package), error);
    uint64_t hash;
    if (!part || !file_hash(part, &hash, error))
        return false;
    return !reading_begin_source(reading, file_name(file), hash) ||
           reading_end_source(reading,
                              flow_read(reading, file, (FlowFormat){walk, part, true}, error));
}
