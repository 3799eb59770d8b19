/* Reads plain text. A document is a line, with the lines that it wraps onto; in a file that keeps
 * parting its lines with blank ones, it is a paragraph. */
#include "base/characters.h"
#include "base/cut.h"
#include "input/bounds.h"
#include "input/bytes/escapes.h"
#include "input/formats.h"
#include "input/pages/layout.h"
#include "input/pages/passages.h"
#include "text/wrap.h"

enum {
    WINDOW_LINES = 1024,
    WINDOW_BYTES = 1 << 20,
};

typedef struct {
    CorpusReading *reading;
    Passages *passages;
    TextLayout layout;
    GString *window; /* adjacent lines that are not yet handed on, each with its LF */
    GString *text;
    size_t line_count;
    uint64_t first_line;
    bool joined; /* some line was taken for wrapped */
} PlainReader;

static bool continues(PlainReader *plain, size_t begin, size_t newline)
{
    Text window = text_of_buffer(plain->window);
    if (plain->reading->options->split_lines || plain->passages->unit == UNIT_LINE ||
        newline + 1 == window.size || newline - begin > WINDOW_BYTES / 2)
        return false;
    if (plain->passages->unit != UNIT_UNTOLD || plain->layout.by_paragraph)
        return true;
    Text rest = text_slice(window, newline + 1, window.size);
    bool wrapped =
        line_is_wrapped(window, newline) &&
        (!plain->layout.of_notes ||
         line_must_go_on(trim_end(text_slice(window, begin, newline)), text_cut(&rest, '\n')));
    plain->joined |= wrapped;
    return wrapped;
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
        g_string_truncate(plain->text, 0);
        append_without_leftovers(plain->text, text_slice(window, begin, newline));
        if (!passages_add(plain->passages, text_of_buffer(plain->text), 0,
                          whole_file ? 0 : plain->first_line, error))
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

static void tell_choice(const PlainReader *plain)
{
    if (plain->layout.by_paragraph && plain->layout.has_groups)
        passages_tell(plain->passages,
                      "took each paragraph as a document. --unit line takes each line.");
    else if (plain->joined)
        passages_tell(plain->passages,
                      "took each line as a document, with the lines that it seems to wrap onto. "
                      "--unit line or --unit paragraph decides otherwise.");
    else if (plain->layout.has_groups)
        passages_tell(plain->passages,
                      "took each line as a document. --unit paragraph goes by the blank lines.");
}

bool plain_read(CorpusReading *reading, Stream *stream, JitaiError **error)
{
    g_autoptr(GString) window = g_string_new("");
    g_autoptr(GString) text = g_string_new("");
    g_auto(Passages) passages = passages_create(reading);
    PlainReader plain = {reading, &passages, layout_detect(stream_peek(stream)), window, text};
    Text line;
    ReadStatus status;
    while ((status = read_sound_line(reading, stream, &line, error)) == READ_OK) {
        if (!is_blank(line) && !add_line(&plain, line, stream_line(stream), error))
            return false;
    }
    if (status != READ_END || !hand_on(&plain, 0, true, error))
        return false;
    if (reading->record_count > 1 && !reading->options->split_lines)
        tell_choice(&plain);
    return passages_finish(&passages, error);
}
