/* Finds phone numbers and mail addresses in either width, and the pieces that wordings keep of
 * them: example.comに連絡する. */
#pragma once

#include "answer/datum.h"

typedef struct {
    GRegex *whole;
    GRegex *piece;
    GString *seen; /* the letters and digits of each one learned, a line each */
} Contacts;

Contacts contacts_create(void);
void contacts_clear(Contacts *contacts);

void contacts_learn(Contacts *contacts, Text text);

/* Appends a ByteRange for each. */
void contacts_find(const Contacts *contacts, Text text, GArray *ranges);
