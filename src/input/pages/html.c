/* Reads HTML: each paragraph, item or cell as a document or, given --column, its tables' rows. */
#include "base/characters.h"
#include "input/bounds.h"
#include "input/bytes/markup.h"
#include "input/formats.h"
#include "input/table/column_roles.h"
#include "input/table/table.h"

enum {
    WIDEST_SPAN = 1000, /* as in the HTML standard */
};

static const char *const UNSEEN[] = {"script", "style", "template", "rt", "rp", NULL};

/* Any other element parts the text before it from the text after. */
static const char *const INLINE[] = {
    "a",    "span", "b",   "i",   "em",    "strong", "font", "ruby", "rb",  "rt",     "rp",
    "u",    "s",    "sub", "sup", "small", "big",    "mark", "code", "tt",  "q",      "cite",
    "abbr", "time", "ins", "del", "img",   "wbr",    "nobr", "bdi",  "bdo", "strike", "kbd",
    "samp", "var",  "dfn", "br",  "label", "script", "data", NULL};

typedef struct {
    CorpusReading *reading;
    GString *text;
    uint64_t first_line;
    char space; /* the blank that the text so far ends in, not yet appended; or NUL */
    int unseen_depth;
    int preformatted_depth;
    TableReader *table; /* NULL unless rows are wanted */
    RowBuilder row;
    uint64_t row_count;
    uint32_t span;           /* the columns of the current cell */
    uint64_t *covered_until; /* for each column, the first row below its last cell */
} HtmlReader;

static bool is_cell(const Element *element)
{
    return element_is(element, "td") || element_is(element, "th");
}

static void clear_text(HtmlReader *page)
{
    g_string_truncate(page->text, 0);
    page->space = '\0';
}

static uint64_t span_of(const Element *cell, const char *name)
{
    return CLAMP(parse_integer(element_attribute(cell, name), 1), 1, WIDEST_SPAN);
}

static void open_cell(HtmlReader *page, const Element *cell)
{
    uint32_t *column = &page->row.width;
    while (*column < LIMIT_COLUMNS && page->covered_until[*column] > page->row_count)
        ++*column;
    page->span = (uint32_t)span_of(cell, "colspan");
    uint64_t until = page->row_count + span_of(cell, "rowspan");
    for (uint32_t i = *column; i < MIN(*column + page->span, LIMIT_COLUMNS); i++)
        page->covered_until[i] = until;
}

static void close_cell(HtmlReader *page)
{
    row_builder_add(&page->row, trim_blanks(text_of_buffer(page->text)));
    page->row.width = MIN(page->row.width + page->span - 1, LIMIT_COLUMNS + 1);
}

static bool end_row(HtmlReader *page, JitaiError **error)
{
    JitaiError *cause = NULL;
    TableRow row = row_builder_row(&page->row, ++page->row_count);
    bool taken = row_builder_check(&page->row, page->reading->source.name, row.number, &cause)
                     ? table_add_row(page->table, &row, error)
                     : reading_bad_record(page->reading, cause, error);
    row_builder_clear(&page->row);
    return taken;
}

static bool part_table(HtmlReader *page, const Element *element, bool opens, JitaiError **error)
{
    if (is_cell(element)) {
        if (opens)
            open_cell(page, element);
        else
            close_cell(page);
        clear_text(page);
    } else if (page->text->len && !text_ends_with(text_of_buffer(page->text), TEXT("\n\n"))) {
        g_string_append(page->text, "\n\n");
    }
    return opens || !element_is(element, "tr") || end_row(page, error);
}

static bool end_block(HtmlReader *page, JitaiError **error)
{
    Document document = {.text = trim_blanks(text_of_buffer(page->text))};
    document.name = reading_cite(page->reading, page->first_line);
    bool taken = !document.text.size || reading_emit(page->reading, document, error);
    clear_text(page);
    return taken;
}

static bool part_text(HtmlReader *page, const Element *element, bool opens, JitaiError **error)
{
    if (g_strv_contains(INLINE, element->name))
        return true;
    return page->table ? part_table(page, element, opens, error) : end_block(page, error);
}

static bool on_open(void *pointer, const Element *element, JitaiError **error)
{
    HtmlReader *page = pointer;
    if (!page->unseen_depth && g_strv_contains(UNSEEN, element->name))
        page->unseen_depth = element->depth;
    if (!page->preformatted_depth && element_is(element, "pre"))
        page->preformatted_depth = element->depth;
    if (element_is(element, "br") && page->text->len) {
        g_string_append_c(page->text, '\n');
        page->space = '\0';
    }
    return part_text(page, element, true, error);
}

static bool on_close(void *pointer, const Element *element, JitaiError **error)
{
    HtmlReader *page = pointer;
    if (element->depth == page->unseen_depth)
        page->unseen_depth = 0;
    if (element->depth == page->preformatted_depth)
        page->preformatted_depth = 0;
    return part_text(page, element, false, error);
}

/* Blanks show as one space, and a line break beside Japanese as none. */
static void append_word(HtmlReader *page, Text word)
{
    gunichar previous = char_before(text_of_buffer(page->text), page->text->len);
    bool wide = previous >= U'　' || char_at(word, 0) >= U'　';
    if (previous > ' ' && (page->space == ' ' || (page->space && !wide)))
        g_string_append_c(page->text, ' ');
    page->space = '\0';
    text_append(page->text, word);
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
    if (page->unseen_depth)
        return true;
    if (!page->text->len)
        page->first_line =
            line - MIN(line - 1, count_lines(text_slice(text, skip_blanks(text, 0), text.size)));
    if (page->preformatted_depth)
        text_append(page->text, text);
    else
        append_collapsed(page, text);
    return page->text->len <= LIMIT_RECORD_BYTES ||
           FAIL_AT(error, JITAI_ERROR_LIMIT, page->reading->source.name, page->first_line,
                   "the paragraph is over %d MB, which is the limit. Break it up.",
                   LIMIT_RECORD_MEGABYTES);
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
    start = trim_blanks(start);
    if (starts_with_tag(start, "<?xml") || starts_with_tag(start, "<!--"))
        return has_tag(start, "<html");
    return starts_with_tag(start, "<!doctype html") || starts_with_tag(start, "<html");
}

bool html_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    bool by_row = first_named_column(reading->options) && has_tag(stream_peek(stream), "<table");
    g_autoptr(TableReader) table = by_row ? table_create(reading, '\0') : NULL;
    g_autoptr(GString) text = g_string_new("");
    g_autofree uint64_t *covered_until = by_row ? g_new0(uint64_t, LIMIT_COLUMNS) : NULL;
    HtmlReader page = {reading,        text,
                       .table = table, .row = row_builder_create(),
                       .span = 1,      .covered_until = covered_until};
    bool read =
        markup_read_html(stream, &(MarkupHandler){on_open, on_close, on_text, &page}, error) &&
        (table ? table_finish(table, error) : end_block(&page, error));
    row_builder_free(&page.row);
    return read;
}
