/* Reporting failures, notices and progress to the caller. */
#include "base/error.h"

#include <inttypes.h>

void error_set(JitaiError **error, JitaiErrorKind kind, const char *path, uint64_t line,
               const char *format, ...)
{
    if (!error || *error)
        return;
    g_autoptr(GString) message = g_string_new(path);
    if (path && line)
        g_string_append_printf(message, ":%" PRIu64, line);
    if (path)
        g_string_append(message, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, translate(format), arguments);
    va_end(arguments);
    *error = g_new(JitaiError, 1);
    **error = (JitaiError){kind, g_utf8_make_valid(message->str, -1), g_strdup(path), line};
}

bool error_pass(JitaiError **error, JitaiError *cause)
{
    if (error && !*error)
        *error = cause;
    else
        jitai_error_destroy(cause);
    return false;
}

void jitai_error_destroy(JitaiError *error)
{
    if (!error)
        return;
    g_free(error->message);
    g_free(error->path);
    g_free(error);
}

void observer_notice(const JitaiObserver *observer, const char *format, ...)
{
    if (!observer || !observer->notice)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(translate(format), arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    observer->notice(observer->user_data, valid);
}

bool observer_progress(const JitaiObserver *observer, const char *stage, uint64_t done,
                       uint64_t total, JitaiError **error)
{
    if (observer && observer->progress &&
        !observer->progress(observer->user_data, stage, done, total))
        return FAIL(error, JITAI_ERROR_CANCELLED, "cancelled");
    return true;
}

bool sink_write(const JitaiSink *sink, const char *data, size_t size, JitaiError **error)
{
    if (size && !sink->write(sink->user_data, data, size))
        return FAIL(error, JITAI_ERROR_CANCELLED, "the output could not be written");
    return true;
}

static bool append_to_buffer(void *buffer, const char *data, size_t size)
{
    g_string_append_len(buffer, data, (gssize)size);
    return true;
}

JitaiSink sink_into(GString *buffer)
{
    return (JitaiSink){append_to_buffer, buffer};
}
