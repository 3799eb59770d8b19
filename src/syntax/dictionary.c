/* Opens MeCab's dictionary and reads the user's word list. */
#include "syntax/dictionary.h"

#include <dlfcn.h>
#include <errno.h>

#include "base/hash.h"
#include "input/bytes/stream.h"
#include "text/normalize.h"

#define ADVICE N_("Install the package mecab-jumandic-utf8, or name its folder with --dictionary.")

enum {
    LONGEST_WORD = 100, /* characters */
};

/* Other dictionaries open as well as JUMAN's does, but have other tags. */
static bool has_juman_tags(mecab_model_t *model)
{
    mecab_t *tagger = mecab_model_new_tagger(model);
    const char *tags = tagger ? mecab_sparse_tostr(tagger, "。") : NULL;
    bool found = tags && strstr(tags, "特殊,句点");
    mecab_destroy(tagger);
    return found;
}

/* The pruned copy that the build put beside this library, or else the installed dictionary. */
static char *default_folder(void)
{
    Dl_info library;
    if (dladdr(ADVICE, &library) && g_path_is_absolute(library.dli_fname)) {
        g_autofree char *folder = g_path_get_dirname(library.dli_fname);
        g_autofree char *words = g_build_filename(folder, PRUNED_DICTIONARY, "sys.dic", NULL);
        if (g_file_test(words, G_FILE_TEST_EXISTS))
            return g_path_get_dirname(words);
    }
    return g_strdup(INSTALLED_DICTIONARY);
}

static bool open_mecab(Dictionary *dictionary, const char *folder, JitaiError **error)
{
    /* An empty resource file keeps the user's mecabrc out. */
    char *arguments[] = {"mecab", "-r", "/dev/null", "-d", (char *)folder};
    errno = 0;
    dictionary->mecab = mecab_model_new(G_N_ELEMENTS(arguments), arguments);
    if (!dictionary->mecab && errno == ENOMEM)
        return FAIL(error, JITAI_ERROR_LIMIT, OUT_OF_MEMORY);
    if (!dictionary->mecab)
        return FAIL_AT(error, JITAI_ERROR_MODEL, folder, 0,
                       "can't open MeCab's JUMAN dictionary. %s", translate(ADVICE));
    if (!has_juman_tags(dictionary->mecab))
        return FAIL_AT(error, JITAI_ERROR_MODEL, folder, 0,
                       "this is not the JUMAN dictionary in UTF-8. %s", translate(ADVICE));
    dictionary->scout = scout_of(mecab_model_dictionary_info(dictionary->mecab));
    return true;
}

static void add_word(Dictionary *dictionary, Text word)
{
    uint64_t key = 0;
    bool *whole = NULL;
    for (const char *at = word.data; at < word.data + word.size; at = g_utf8_next_char(at)) {
        key = hash_join(key, g_utf8_get_char(at));
        whole = map_insert(&dictionary->words, key, NULL);
    }
    if (whole && !*whole) {
        *whole = true;
        dictionary->words_checksum += key; /* a sum, as the order of the lines is of no account */
    }
}

/* The first cell of a row, without the spaces around it. */
static char *word_of_line(Text line)
{
    g_autofree char *plain = g_utf8_normalize(line.data, (gssize)line.size, G_NORMALIZE_NFKC);
    return plain ? g_strstrip(g_strndup(plain, strcspn(g_strchug(plain), "\t,"))) : g_strdup("");
}

static bool read_words(Dictionary *dictionary, const char *path, JitaiError **error)
{
    g_autoptr(Stream) stream = stream_open(path, NULL, error);
    if (!stream)
        return false;
    g_auto(Arena) arena = {0};
    Text line;
    ReadStatus status;
    while ((status = stream_read_line(stream, &line, error)) == READ_OK) {
        g_autofree char *word = word_of_line(line);
        if (*word == '#')
            continue;
        if (g_utf8_strlen(word, -1) > LONGEST_WORD)
            return FAIL_AT(error, JITAI_ERROR_LIMIT, path, stream_line(stream),
                           "a word may have %d characters at most. Write one word a line.",
                           LONGEST_WORD);
        add_word(dictionary, normalize_for_tagger(text_of(word), &arena).text);
        arena_reset(&arena);
    }
    return status == READ_END;
}

Dictionary *dictionary_open(const char *folder, const char *words, JitaiError **error)
{
    g_autoptr(Dictionary) dictionary = g_new0(Dictionary, 1);
    dictionary->words = MAP_OF(bool);
    word_classes_init(&dictionary->classes);
    respellings_init(&dictionary->respellings);
    g_autofree char *chosen = folder ? g_strdup(folder) : default_folder();
    if (!open_mecab(dictionary, chosen, error) || (words && !read_words(dictionary, words, error)))
        return NULL;
    return g_steal_pointer(&dictionary);
}

void dictionary_close(Dictionary *dictionary)
{
    if (!dictionary)
        return;
    g_clear_pointer(&dictionary->mecab, mecab_model_destroy);
    word_classes_free(&dictionary->classes);
    respellings_free(&dictionary->respellings);
    map_free(&dictionary->words);
    g_free(dictionary);
}

size_t dictionary_match_word(const Dictionary *dictionary, Text text)
{
    uint64_t key = 0;
    size_t longest = 0;
    for (const char *at = text.data; at < text.data + text.size;) {
        key = hash_join(key, g_utf8_get_char(at));
        at = g_utf8_next_char(at);
        const bool *whole = map_find(&dictionary->words, key);
        if (!whole)
            break;
        if (*whole)
            longest = (size_t)(at - text.data);
    }
    return longest;
}
