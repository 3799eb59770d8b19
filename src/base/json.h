/* Appends JSON to a buffer. Each function writes a member of an object or, with a NULL name, any
 * other value, and puts a comma before it unless it starts an object, a list or a line. */
#pragma once

#include <stdint.h>

#include "base/text.h"

void json_open_object(GString *out, const char *name);
void json_close_object(GString *out);
void json_open_list(GString *out, const char *name);
void json_close_list(GString *out);

/* Every kind of line break is escaped, so the result is one line to any reader, and bytes that are
 * not UTF-8 become U+FFFD. Inside an HTML script element, "<" still needs escaping. */
void json_text(GString *out, const char *name, Text text);
void json_text_or_null(GString *out, const char *name, Text text); /* an empty text is null */
void json_integer(GString *out, const char *name, int64_t number);
void json_real(GString *out, const char *name, double number); /* in full precision */
void json_rounded(GString *out, const char *name, double number, int decimals);
void json_boolean(GString *out, const char *name, bool value);
void json_null(GString *out, const char *name);

/* For output whose speed counts: only the quotes and escapes, of a text that is known to be UTF-8.
 */
void json_append_string(GString *out, Text text);
