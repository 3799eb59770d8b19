/* Reads plain text. A document is a line, with the lines that it wraps onto; in a file that keeps
 * parting its lines with blank ones, it is a paragraph. */
#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/formats.h"
#include "text/wrap.h"

enum {
    /* A title or a stray blank line does not make paragraphs of a list of reports. */
    FEWEST_PARAGRAPHS = 3,
    MOST_LINES_PER_PARAGRAPH = 10,
    WINDOW_LINES = 1024,
    WINDOW_BYTES = 1 << 20,
};

typedef struct {
    CorpusReading *reading;
    bool by_paragraph;
    GString *window; /* adjacent lines that are not yet handed on, each with its LF */
    size_t line_count;
    uint64_t first_line;
} PlainReader;

/* Whether most lines stand in short paragraphs. */
static bool has_paragraphs(Text start)
{
    size_t paragraphs = 0;
    size_t in_short = 0;
    size_t in_long = 0;
    while (start.size) {
        size_t lines = 0;
        while (start.size && !is_blank(text_cut(&start, '\n')))
            lines++;
        paragraphs += lines > 0;
        *(lines <= MOST_LINES_PER_PARAGRAPH ? &in_short : &in_long) += lines;
    }
    return paragraphs >= FEWEST_PARAGRAPHS && in_short > in_long;
}

static bool continues(const PlainReader *plain, size_t begin, size_t newline)
{
    Text window = text_of_buffer(plain->window);
    if (plain->reading->options->split_lines || newline + 1 == window.size ||
        newline - begin > WINDOW_BYTES / 2)
        return false;
    return plain->by_paragraph || line_is_wrapped(window, newline);
}

/* Hands on the window's documents, but for the last `kept_lines` lines. */
static bool hand_on(PlainReader *plain, size_t kept_lines, bool file_ended, JitaiError **error)
{
    Text window = text_of_buffer(plain->window);
    Text rest = window;
    size_t begin = 0;
    for (size_t lines = 1; lines + kept_lines <= plain->line_count; lines++) {
        text_cut(&rest, '\n');
        size_t newline = window.size - rest.size - 1;
        if (continues(plain, begin, newline))
            continue;
        bool whole_file = file_ended && !rest.size && !plain->reading->record_count;
        Document document = {.text = text_slice(window, begin, newline)};
        document.name = reading_cite(plain->reading, whole_file ? 0 : plain->first_line);
        if (!reading_emit(plain->reading, document, error))
            return false;
        begin = newline + 1;
        plain->first_line += lines;
        plain->line_count -= lines;
        lines = 0;
    }
    g_string_erase(plain->window, 0, (gssize)begin);
    return true;
}

static bool add_line(PlainReader *plain, Text line, uint64_t number, JitaiError **error)
{
    bool adjacent = number == plain->first_line + plain->line_count;
    if (!adjacent && !hand_on(plain, 0, false, error))
        return false;
    bool full = plain->window->len > WINDOW_BYTES;
    if ((full || plain->line_count % WINDOW_LINES == WINDOW_LINES - 1) &&
        !hand_on(plain, plain->window->len > LIMIT_RECORD_BYTES ? 0 : WRAP_LOOKAHEAD, false, error))
        return false;
    if (!plain->line_count++)
        plain->first_line = number;
    text_append(plain->window, line);
    g_string_append_c(plain->window, '\n');
    return true;
}

bool plain_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    g_autoptr(GString) window = g_string_new("");
    PlainReader plain = {reading, has_paragraphs(stream_peek(stream)), window};
    Text line;
    ReadStatus status;
    while ((status = read_sound_line(reading, stream, &line, error)) == READ_OK) {
        if (!is_blank(line) && !add_line(&plain, line, stream_line(stream), error))
            return false;
    }
    return status == READ_END && hand_on(&plain, 0, true, error);
}
