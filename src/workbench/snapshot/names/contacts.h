/* Finds phone numbers and mail addresses, in either width. */
#pragma once

#include "answer/datum.h"

GRegex *contacts_pattern(void);

/* Appends a ByteRange for each. */
void contacts_find(const GRegex *pattern, Text text, GArray *ranges);
