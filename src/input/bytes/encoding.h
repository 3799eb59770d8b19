/* Detects and decodes encodings, with ICU. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* Fails unless ICU knows the name. */
bool encoding_check(const char *encoding, JitaiError **error);

typedef struct {
    const char *name;  /* NULL if no Japanese or Unicode encoding fits */
    const char *guess; /* then, what else it may be; NULL if it is no text at all */
} Detected;

/* Tells the encoding from the first bytes of a file, which may end in mid-character. */
Detected encoding_detect(Text sample);

bool is_plain_ascii(Text bytes);

/* Unlike GLib's check, this takes NUL. */
bool is_valid_utf8(Text bytes);

/* A file's name in UTF-8. Zip files from Japanese Windows spell theirs in CP932. */
char *encoding_decode_name(const char *name);

typedef struct Decoder Decoder;

/* `encoding` has passed encoding_check or comes from encoding_detect. */
Decoder *decoder_create(const char *encoding);
void decoder_destroy(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_destroy)

/* Appends `bytes` to `out` in UTF-8, with the byte 0xFF for whatever does not decode; false if
 * there was any. A character may be split over two calls, unless this is the `last`. */
bool decoder_append(Decoder *decoder, Text bytes, bool last, GString *out);
