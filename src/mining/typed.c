/* Reads what people type, with the pipeline that read the corpus. */
#include "mining/typed.h"

#include "base/hash.h"

static void keep_strings(Phrase *phrase, Arena *arena)
{
    phrase->form = arena_copy(arena, phrase->form);
    for (Item *item = phrase->items; item < phrase->items + phrase->item_count; item++) {
        item->noun = arena_copy(arena, item->noun);
        item->particle = arena_copy(arena, item->particle);
        item->role = TEXT("");
    }
}

bool read_typed(Worker *worker, Text text, NounStyle style, Arena *arena, Typed *typed,
                JitaiError **error)
{
    *typed = (Typed){0};
    Sentence sentence;
    EventList events;
    if (!worker_analyze(worker, text, NULL, DEPTH_TREES, &sentence, &events, error))
        return false;
    int32_t event = extract_typed_event(worker->extractor, &sentence, &worker->arena, &events);
    typed->is_event = event >= 0;
    if (typed->is_event) {
        phrase_of(&events, (uint32_t)event, style, &typed->phrase);
        keep_strings(&typed->phrase, arena);
    }
    if (sentence.bunsetsu_count == 1) {
        typed->noun = arena_copy(arena, events.nouns[0].word.text);
        typed->noun_key = hash_text(events.nouns[0].word.key);
    }
    return true;
}

typedef struct {
    Worker *worker;
    Lexicon *lexicon;
    const char *path;
    uint64_t line;
} ListReader;

typedef bool LineReader(ListReader *reader, Typed *cells, char **texts, size_t count,
                        JitaiError **error);

static bool add_synonyms(ListReader *reader, Typed *cells, char **texts, size_t count,
                         JitaiError **error)
{
    if (count < 2)
        return FAIL_AT(
            error, JITAI_ERROR_INPUT, reader->path, reader->line,
            "a line needs two or more wordings, as in エンストする = エンジンが停止する.");
    for (size_t i = 0; i < count; i++) {
        if (!(cells[i].is_event && cells[0].is_event) &&
            !(cells[i].noun.size && cells[0].noun.size))
            return FAIL_AT(error, JITAI_ERROR_INPUT, reader->path, reader->line,
                           "one of \"%s\" and \"%s\" is a noun and the other an event. "
                           "Write both as events, ending in a verb.",
                           texts[0], texts[i]);
        lexicon_add_synonym(reader->lexicon, &cells[i], &cells[0]);
    }
    return true;
}

static bool add_ignored(ListReader *reader, Typed *cells, char **texts G_GNUC_UNUSED, size_t count,
                        JitaiError **error G_GNUC_UNUSED)
{
    for (size_t i = 0; i < count; i++)
        lexicon_ignore(reader->lexicon, &cells[i]);
    return true;
}

static Phrase seed_phrase(const Lexicon *lexicon, const Typed *typed)
{
    Phrase phrase = typed->is_event ? typed->phrase : (Phrase){typed->noun, typed->noun_key};
    lexicon_rewrite(lexicon, &phrase);
    return phrase;
}

static bool add_seed(ListReader *reader, Typed *cells, char **texts, size_t count,
                     JitaiError **error)
{
    if (count != 2)
        return FAIL_AT(
            error, JITAI_ERROR_INPUT, reader->path, reader->line,
            "a line needs two events with a tab between them, as in つまずく<TAB>転倒する.");
    Lexicon *lexicon = reader->lexicon;
    g_autofree char *line = g_strjoin(" → ", texts[0], texts[1], NULL);
    Seed seed = {seed_phrase(lexicon, &cells[0]), seed_phrase(lexicon, &cells[1]),
                 arena_copy(&lexicon->arena, text_of(line))};
    g_array_append_val(lexicon->seeds, seed);
    return true;
}

static bool read_line(ListReader *reader, const char *line, LineReader *add, JitaiError **error)
{
    g_auto(GStrv) texts =
        g_regex_split_simple("[\\s\"]*(?:[\t,;=＝→]|->)[\\s\"]*|^[\\s\"]+|[\\s\"]+$", line, 0, 0);
    size_t count = 0;
    for (char **text = texts; *text; text++) {
        char *cell = g_steal_pointer(text);
        if (*cell)
            texts[count++] = cell;
        else
            g_free(cell);
    }
    if (!count || texts[0][0] == '#')
        return true;
    Lexicon *lexicon = reader->lexicon;
    Typed *cells = ARENA_NEW(&lexicon->arena, Typed, count);
    for (size_t i = 0; i < count; i++) {
        if (!read_typed(reader->worker, text_of(texts[i]), lexicon->style, &lexicon->arena,
                        &cells[i], error))
            return false;
        if (!cells[i].is_event && !cells[i].noun.size)
            return FAIL_AT(error, JITAI_ERROR_INPUT, reader->path, reader->line,
                           "\"%s\" reads as neither an event nor one noun. Write it as in "
                           "バランスを崩す, or start the line with # to skip it.",
                           texts[i]);
    }
    return add(reader, cells, texts, count, error);
}

static bool read_list(ListReader *reader, Text list, LineReader *add, JitaiError **error)
{
    g_autofree char *whole = g_utf8_make_valid(list.size ? list.data : "", (gssize)list.size);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    for (reader->line = 1; lines[reader->line - 1]; reader->line++) {
        /* A base's own list passed when it was given. If a line no longer does, the rest serve. */
        if (!read_line(reader, lines[reader->line - 1], add, reader->path ? error : NULL) &&
            reader->path)
            return false;
    }
    return true;
}

Lexicon *read_lexicon(Worker *worker, const Settings *settings, const char *const *paths,
                      JitaiError **error)
{
    /* Synonyms first, since they apply to the other lists. */
    static const struct {
        UserList list;
        LineReader *add;
    } order[] = {{LIST_SYNONYMS, add_synonyms}, {LIST_SEEDS, add_seed}, {LIST_IGNORE, add_ignored}};

    g_autoptr(Lexicon) lexicon = lexicon_create(settings_style(settings));
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        ListReader reader = {worker, lexicon, paths ? paths[order[i].list] : NULL};
        if (!read_list(&reader, settings->lists[order[i].list], order[i].add, error))
            return NULL;
    }
    return g_steal_pointer(&lexicon);
}
