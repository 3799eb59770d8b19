/* Reads the text and the tables that a browser would show of HTML. */
#include "base/characters.h"
#include "input/formats.h"
#include "input/pages/flow.h"
#include "input/table/prose.h"

enum {
    HEAD_DEPTH = 3, /* of what stands in <html><head> */
};

static const char *const UNSEEN[] = {"script", "style", "template", "noscript", "select", NULL};

/* Any other element parts the text before it from the text after. */
static const char *const INLINE[] = {
    "a",    "span", "b",   "i",   "em",    "strong", "font", "ruby", "rb",  "rt",     "rp",
    "u",    "s",    "sub", "sup", "small", "big",    "mark", "code", "tt",  "q",      "cite",
    "abbr", "time", "ins", "del", "img",   "wbr",    "nobr", "bdi",  "bdo", "strike", "kbd",
    "samp", "var",  "dfn", "br",  "label", "script", "data", NULL};

typedef struct {
    Flow *flow;
    char space; /* the blank that the text so far ends in, not yet appended; or NUL */
    int unseen_depth;
    bool in_hidden; /* that is why it is unseen */
    bool hides_prose;
    int reading_depth; /* of a ruby's */
    int preformatted_depth;
} HtmlReader;

/* A tab or a fold that a script may open. */
static bool is_hidden(const Element *element)
{
    Text style = element_attribute(element, "style");
    return element_flag(element, "hidden") || text_find(style, TEXT("display:none")) ||
           text_find(style, TEXT("display: none"));
}

static bool is_unseen(const Element *element)
{
    return g_strv_contains(UNSEEN, element->name) || is_hidden(element) ||
           (element_is(element, "title") && element->depth == HEAD_DEPTH);
}

/* Word puts its own, <o:p> and <st1:place>, within sentences. */
static bool is_inline(const Element *element)
{
    return g_strv_contains(INLINE, element->name) || g_str_has_prefix(element->name, "o:") ||
           g_str_has_prefix(element->name, "st1:");
}

static bool is_cell(const Element *element)
{
    return element_is(element, "td") || element_is(element, "th");
}

static bool part_text(HtmlReader *page, const Element *element, bool opens, JitaiError **error)
{
    if (page->unseen_depth || is_inline(element))
        return true;
    if (is_cell(element))
        return flow_mark(page->flow, FLOW_CELL, opens, error);
    if (element_is(element, "tr"))
        return flow_mark(page->flow, FLOW_ROW, opens, error);
    if (element_is(element, "table"))
        return flow_mark(page->flow, FLOW_TABLE, opens, error);
    return flow_end_paragraph(page->flow, error);
}

static uint32_t span_of(const Element *cell, const char *name)
{
    return (uint32_t)parse_integer(element_attribute(cell, name), 1);
}

static bool on_open(void *pointer, const Element *element, JitaiError **error)
{
    HtmlReader *page = pointer;
    /* A hidden cell keeps its place in the row. */
    bool parted =
        (is_unseen(element) && !is_cell(element)) || part_text(page, element, true, error);
    if (!page->unseen_depth && is_cell(element))
        flow_span(page->flow, (CellSpan){span_of(element, "colspan"), span_of(element, "rowspan")});
    /* The end tag of a reading may be left out, and libxml2 then puts the next word inside it. */
    if (element_is(element, "rt") || element_is(element, "rp"))
        page->reading_depth = element->depth;
    else if (element_is(element, "rb"))
        page->reading_depth = 0;
    else if (!page->unseen_depth && is_unseen(element))
        page->unseen_depth = element->depth;
    if (page->unseen_depth == element->depth)
        page->in_hidden = is_hidden(element);
    if (!page->preformatted_depth && element_is(element, "pre"))
        page->preformatted_depth = element->depth;
    if (!page->unseen_depth && element_is(element, "br") && page->flow->text->len) {
        g_string_append_c(page->flow->text, '\n');
        page->space = '\0';
    }
    return parted;
}

static bool on_close(void *pointer, const Element *element, JitaiError **error)
{
    HtmlReader *page = pointer;
    bool parted = part_text(page, element, false, error);
    if (element->depth == page->unseen_depth)
        page->unseen_depth = 0;
    if (element->depth == page->reading_depth)
        page->reading_depth = 0;
    if (element->depth == page->preformatted_depth)
        page->preformatted_depth = 0;
    return parted;
}

/* Blanks show as one space, and a line break beside Japanese as none. */
static void append_word(HtmlReader *page, Text word)
{
    gunichar previous = char_before(text_of_buffer(page->flow->text), page->flow->text->len);
    bool wide = previous >= U'　' || char_at(word, 0) >= U'　';
    if (previous > ' ' && (page->space == ' ' || (page->space && !wide)))
        g_string_append_c(page->flow->text, ' ');
    page->space = '\0';
    text_append(page->flow->text, word);
}

static void append_collapsed(HtmlReader *page, Text text)
{
    for (size_t at = 0; at < text.size;) {
        size_t begin = at;
        while (at < text.size && !g_ascii_isspace(text.data[at]))
            at++;
        if (at > begin)
            append_word(page, text_slice(text, begin, at));
        else if (text.data[at++] == '\n' || page->space == '\n')
            page->space = '\n';
        else
            page->space = ' ';
    }
}

static bool on_text(void *pointer, Text text, uint64_t line, JitaiError **error)
{
    HtmlReader *page = pointer;
    Flow *flow = page->flow;
    page->hides_prose |= page->unseen_depth && page->in_hidden && is_prose(text);
    if (page->unseen_depth || page->reading_depth)
        return true;
    if (!flow->text->len)
        flow->number =
            line - MIN(line - 1, count_lines(text_slice(text, skip_blanks(text, 0), text.size)));
    if (page->preformatted_depth)
        text_append(flow->text, text);
    else
        append_collapsed(page, text);
    return flow_check(flow, error);
}

static bool starts_with_tag(Text text, const char *tag)
{
    return text.size > strlen(tag) && !g_ascii_strncasecmp(text.data, tag, strlen(tag));
}

static bool has_tag(Text text, const char *tag)
{
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == '<' && starts_with_tag(text_slice(text, at, text.size), tag))
            return true;
    }
    return false;
}

bool looks_like_html(Text start)
{
    /* What a web application exports as .xls may be a bare table. */
    static const char *const OPENINGS[] = {"<!doctype html", "<html", "<head", "<meta ",
                                           "<style",         "<body", "<table"};
    start = trim_blanks(start);
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++) {
        if (starts_with_tag(start, OPENINGS[i]))
            return true;
    }
    return (starts_with_tag(start, "<?xml") || starts_with_tag(start, "<!--")) &&
           has_tag(start, "<html");
}

static bool walk(Flow *flow, void *file, JitaiError **error)
{
    const CorpusReading *reading = flow->passages->reading;
    const char *encoding = reading->options->encoding;
    g_autoptr(Stream) stream =
        file_rewind(file, error) ? stream_open_file(file, encoding, error) : NULL;
    HtmlReader page = {flow};
    if (!stream ||
        !markup_read_html(stream, &(MarkupHandler){on_open, on_close, on_text, &page}, error))
        return false;
    if (page.hides_prose && flow->survey)
        observer_notice(reading->observer, "%s: left out prose that the page hides.",
                        reading->source.name);
    return true;
}

bool html_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    return flow_read(reading, stream_file(stream), (FlowFormat){walk, stream_file(stream)}, error);
}
