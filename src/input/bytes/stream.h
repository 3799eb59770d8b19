/* One file as UTF-8 text, whatever its compression and encoding. */
#pragma once

#include "input/bytes/file.h"

typedef struct Stream Stream;

enum {
    STREAM_PEEK_BYTES = 256 << 10,
};

/* How the message ends when a file is refused for being no text. */
#define STREAM_BINARY N_("is a binary file, not text. Save it as text, CSV or xlsx.")

/* `path` may be "-". A NULL `encoding` detects it. */
Stream *stream_open(const char *path, const char *encoding, JitaiError **error);
/* Reads an open file from its start. The caller closes `file`, after the stream. */
Stream *stream_open_file(InputFile *file, const char *encoding, JitaiError **error);
void stream_close(Stream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_close)

/* The start of the text, to tell its format by. All of it, if that is under
 * STREAM_PEEK_BYTES. Call it before any read. */
Text stream_peek(Stream *stream);

/* The next line without its ending, valid until the next read. */
ReadStatus stream_read_line(Stream *stream, Text *line, JitaiError **error);

/* The next run of text, of any size above 0, valid until the next read. Lines end in LF. */
ReadStatus stream_read(Stream *stream, Text *text, JitaiError **error);

/* From now on bytes that don't decode are no failure, and come through as STREAM_DAMAGE, so that
 * the reader can refuse just the record that holds them. */
void stream_keep_damage(Stream *stream);
#define STREAM_DAMAGE '\xff'

/* Fails, naming `line`, if `text` holds STREAM_DAMAGE. */
bool stream_check(const Stream *stream, Text text, uint64_t line, JitaiError **error);

InputFile *stream_file(const Stream *stream);
const char *stream_name(const Stream *stream);

/* The number of the line last read, from 1. */
uint64_t stream_line(const Stream *stream);
