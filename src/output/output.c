/* Where an answer goes, and in which format. */
#include "output/output.h"

#include <math.h>

#include "base/json.h"
#include "output/analysis/tokens.h"
#include "output/terminal.h"

enum {
    BUFFER_SIZE = 64 << 10,
};

bool format_named(const char *name, bool allow_graphs, Format *format, JitaiError **error)
{
    static const char *const names[] = {"table", "tsv", "csv", "jsonl", "dot", "graphml"};
    for (Format i = 0; i <= (allow_graphs ? FORMAT_GRAPHML : FORMAT_JSONL); i++) {
        if (!name || !g_ascii_strcasecmp(name, names[i])) {
            *format = i;
            return true;
        }
    }
    return FAIL(error, JITAI_ERROR_USAGE,
                "--format can't be \"%s\"; the choices are table, tsv, csv, jsonl%s.", name,
                allow_graphs ? ", dot, graphml" : "");
}

static void flush(Output *output)
{
    if (output->buffer->len && !output->error)
        sink_write(output->sink, output->buffer->str, output->buffer->len, &output->error);
    output->started |= output->buffer->len > 0;
    g_string_truncate(output->buffer, 0);
}

bool output_flow(Output *output)
{
    if (output->buffer->len >= BUFFER_SIZE)
        flush(output);
    return !output->error;
}

bool output_finish(Output *output, JitaiError **error)
{
    flush(output);
    g_string_free(output->buffer, TRUE);
    arena_free(&output->arena);
    return !output->error || error_pass(error, output->error);
}

void output_note(Output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Text line = terminal_line(arena_vprintf(&output->arena, format, arguments), &output->arena);
    va_end(arguments);
    if (output->format == FORMAT_TABLE)
        terminal_wrap(output->buffer, line, 0, output->width);
    else
        observer_notice(output->observer, "%s", line.data);
}

void output_gap(Output *output)
{
    if (output->format == FORMAT_TABLE && (output->started || output->buffer->len))
        g_string_append_c(output->buffer, '\n');
}

void output_heading(Output *output, const char *format, ...)
{
    if (output->format != FORMAT_TABLE)
        return;
    va_list arguments;
    va_start(arguments, format);
    Text title = arena_vprintf(&output->arena, format, arguments);
    va_end(arguments);
    output_gap(output);
    output_note(output, "%s", title.data);
}

void json_member(GString *out, const char *name)
{
    if (out->str[out->len - 1] != '{')
        text_append(out, TEXT(", "));
    json_append_string(out, text_of(name));
    text_append(out, TEXT(": "));
}

void json_member_text(GString *out, const char *name, Text text, Arena *arena)
{
    json_member(out, name);
    json_append_string(out, valid_text(text, arena));
}

void json_member_integer(GString *out, const char *name, int64_t number)
{
    json_member(out, name);
    append_integer(out, number);
}

void old_open_object(GString *out)
{
    text_append(out, out->len && out->str[out->len - 1] == '}' ? TEXT(", {") : TEXT("{"));
}

void json_member_nullable(GString *out, const char *name, Text text, Arena *arena)
{
    json_member(out, name);
    if (text.size)
        json_append_string(out, valid_text(text, arena));
    else
        text_append(out, TEXT("null"));
}

void old_open_list(GString *out, const char *name)
{
    json_member(out, name);
    g_string_append_c(out, '[');
}
