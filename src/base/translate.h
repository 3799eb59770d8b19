/* Messages in the user's language, from the gettext catalogue po/ja.po. What a program reads, such
 * as a JSON member, a CSV header or a relation's name, never passes through here. */
#pragma once

#include <glib.h>
#include <inttypes.h>

/* Marks a message for scripts/update-messages where it is translated later, as in a table. */
#define N_(message) message

/* The message itself if the user reads English or it has no translation. It may be NULL.
 * error_set, observer_notice and answer_note translate their format themselves. */
const char *translate(const char *message) G_GNUC_FORMAT(1);
const char *translate_plural(const char *one, const char *many, uint64_t count) G_GNUC_FORMAT(1)
    G_GNUC_FORMAT(2);

/* Like strerror. */
const char *translate_errno(int number);

typedef enum {
    LANGUAGE_OF_LOCALE, /* by LANGUAGE, LC_ALL, LC_MESSAGES or LANG */
    LANGUAGE_ENGLISH,
    LANGUAGE_JAPANESE,
} Language;

/* The language belongs to the calling thread, so that a server can answer each page in its own.
 * A pipeline's threads take that of their maker. */
void language_choose(Language language);
Language language_in_use(void); /* never LANGUAGE_OF_LOCALE */

/* For a tag such as "ja"; LANGUAGE_OF_LOCALE for NULL and for one that has no catalogue. */
Language language_named(const char *tag);
