/* Reporting failures, notices and progress to the caller. */
#pragma once

#include <glib.h>

#include "base/translate.h"
#include "jitai.h"

#define OUT_OF_MEMORY                                                                              \
    N_("out of memory. Close other programs, or give a lower --threads or --memory.")

/* Sets `*error` unless it is NULL or set already. The message gets "path:line: " in front. */
void error_set(JitaiError **error, JitaiErrorKind kind, const char *path, uint64_t line,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

/* For `return FAIL(error, JITAI_ERROR_INPUT, "…")`. */
#define FAIL(error, kind, ...) (error_set(error, kind, NULL, 0, __VA_ARGS__), false)
#define FAIL_AT(error, kind, path, line, ...)                                                      \
    (error_set(error, kind, path, line, __VA_ARGS__), false)

/* Hands `cause` on to the caller, or frees it if that can't take it. Returns false. */
bool error_pass(JitaiError **error, JitaiError *cause);

void observer_notice(const JitaiObserver *observer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A sink that appends to `buffer`. */
JitaiSink sink_into(GString *buffer);

/* These two fail when the callback cancels. */
bool observer_progress(const JitaiObserver *observer, const char *stage, uint64_t done,
                       uint64_t total, JitaiError **error);
bool sink_write(const JitaiSink *sink, const char *data, size_t size, JitaiError **error);
