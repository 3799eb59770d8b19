/* Tells the user's own page from any other that can reach the port. */
#include "workbench/server/guard.h"

#include <errno.h>
#include <unistd.h>

#include "base/text.h"

bool key_create(char key[KEY_DIGITS + 1], JitaiError **error)
{
    guchar bytes[KEY_DIGITS / 2];
    if (getentropy(bytes, sizeof bytes))
        return FAIL(error, JITAI_ERROR_FILE, "can't make a random key: %s.",
                    translate_errno(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        g_snprintf(key + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

/* It takes as long wherever the first wrong digit is. */
bool key_matches(const char *key, const char *given)
{
    if (text_of(given).size != KEY_DIGITS)
        return false;
    int difference = 0;
    for (size_t i = 0; i < KEY_DIGITS; i++)
        difference |= key[i] ^ given[i];
    return !difference;
}

/* Any other name could be one that a stranger has pointed at this machine. The port is free, since
 * WSL and ssh may forward from another. */
static bool is_loopback(const char *host)
{
    return g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:[0-9]+)?\\z", host,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool is_own_origin(const char *host, const char *origin)
{
    g_autofree char *own = host && is_loopback(host) ? g_strconcat("http://", host, NULL) : NULL;
    return own && (!origin || !g_ascii_strcasecmp(origin, own));
}
