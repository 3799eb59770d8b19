/* Where a rendered answer goes. */
#include "output/answer/output.h"

enum {
    BUFFER_SIZE = 64 << 10,
};

static void flush(Output *output)
{
    if (output->buffer->len && !output->error)
        sink_write(output->sink, output->buffer->str, output->buffer->len, &output->error);
    output->started |= output->buffer->len > 0;
    g_string_truncate(output->buffer, 0);
}

bool output_flow(Output *output)
{
    if (output->sink && output->buffer->len >= BUFFER_SIZE)
        flush(output);
    arena_reset(&output->arena);
    return !output->error;
}

bool output_finish(Output *output, JitaiError **error)
{
    flush(output);
    g_string_free(output->buffer, TRUE);
    arena_free(&output->arena);
    return !output->error || error_pass(error, output->error);
}
