/* Looks messages up in the catalogue, which is built into the library. The C library's gettext
 * would not do: it stays English unless the program has called setlocale with a locale that the
 * system has generated, and it has one language for the whole process. */
#include "base/translate.h"

#include "jitai.h"

typedef struct {
    const char *english;
    const char *english_plural;
    const char *japanese;
} Message;

static const Message catalogue[] = {
#include "ja.inc"
};

static _Thread_local Language chosen;

Language language_named(const char *tag)
{
    if (!g_strcmp0(tag, "ja"))
        return LANGUAGE_JAPANESE;
    return g_strcmp0(tag, "en") ? LANGUAGE_OF_LOCALE : LANGUAGE_ENGLISH;
}

void language_choose(Language language)
{
    chosen = language;
}

Language language_in_use(void)
{
    if (chosen)
        return chosen;
    for (const char *const *name = g_get_language_names(); *name; name++) {
        if (language_named(*name))
            return language_named(*name);
    }
    return LANGUAGE_ENGLISH;
}

static const char *look_up(const char *message, const char *otherwise)
{
    if (!message || !*message || language_in_use() == LANGUAGE_ENGLISH)
        return otherwise;
    for (const Message *entry = catalogue; entry < catalogue + G_N_ELEMENTS(catalogue); entry++) {
        if (*entry->english == *message && *entry->japanese && g_str_equal(entry->english, message))
            return entry->japanese;
    }
    return otherwise;
}

const char *translate(const char *message)
{
    return look_up(message, message);
}

const char *translate_plural(const char *one, const char *many, uint64_t count)
{
    return look_up(one, count == 1 ? one : many);
}

const char *translate_errno(int number)
{
    /* The C library's words for the failures that a user can mend. */
    G_GNUC_UNUSED static const char *const translated[] = {
        N_("No such file or directory"),
        N_("Permission denied"),
        N_("Operation not permitted"),
        N_("Is a directory"),
        N_("Not a directory"),
        N_("No space left on device"),
        N_("Disk quota exceeded"),
        N_("Read-only file system"),
        N_("File too large"),
        N_("File name too long"),
        N_("Input/output error"),
        N_("Too many open files"),
        N_("Address already in use"),
        N_("Cannot allocate memory"),
    };
    return translate(g_strerror(number));
}

const char *jitai_translate(const char *message)
{
    return translate(message);
}
