/* Tells the user's own page from any other that can reach the port. */
#pragma once

#include "base/error.h"

enum {
    KEY_DIGITS = 32,
};

bool key_create(char key[KEY_DIGITS + 1], JitaiError **error);

/* `given` may be NULL. */
bool key_matches(const char *key, const char *given);

/* Takes the two headers, either of which may be NULL. */
bool is_own_origin(const char *host, const char *origin);
