/* Tries the standard forms of each informal one, and lets the tagger's costs choose. */
#include "syntax/respell.h"

#include "base/characters.h"
#include "text/language.h"

enum {
    CONTEXT_BYTES = 24, /* that the tagger sees on each side of a form */
    LONGEST_FORM = 36,  /* bytes */
    GROWTH = 3,         /* no standard form is more than this many times as long */
    /* What a change must take off the cost of the best path. */
    LEAST_GAIN = 1000,
    /* And what it must gain over one that is listed before it: common words are cheap. */
    LEAST_LEAD = 4000,
};

typedef struct {
    Text informal;
    Text standard;
    int head_start;
} Respelling;

typedef struct {
    const Respellings *respellings;
    mecab_t *mecab;
    mecab_lattice_t *lattice;
    Text text;
} Respeller;

/* The third byte tells kana apart best. The text's NUL stands for it in a last short character. */
static unsigned character_hash(const char *character)
{
    return (guchar)character[2] * 4U % RESPELLING_BUCKETS + (guchar)character[1] % 4U;
}

static uint64_t follower_bit(const char *character)
{
    return (uint64_t)1 << (guchar)character[2] % 64;
}

static void add_form(Respellings *respellings, Respelling form)
{
    g_assert(form.standard.size <= MIN(LONGEST_FORM, GROWTH * form.informal.size) &&
             form.informal.size <= LONGEST_FORM);
    g_array_append_val(respellings->forms, form);
    bool lone = form.informal.size < 2 * (sizeof "ん" - 1);
    respellings->followers[character_hash(form.informal.data)] |=
        lone ? UINT64_MAX : follower_bit(form.informal.data + 3);
}

void respellings_init(Respellings *respellings)
{
    *respellings = (Respellings){g_array_new(FALSE, FALSE, sizeof(Respelling))};
    Text line;
    for (Text file = builtin_informal_forms(); language_take_line(&file, &line);) {
        Text forms = text_cut(&line, '\t');
        Text standards = text_cut(&line, '\t');
        int head_start = (int)parse_integer(line, 0);
        while (forms.size) {
            Text informal = text_cut(&forms, ' ');
            Text rest = standards;
            do
                add_form(respellings, (Respelling){informal, text_cut(&rest, ' '), head_start});
            while (rest.size);
        }
    }
}

void respellings_free(Respellings *respellings)
{
    g_clear_pointer(&respellings->forms, g_array_unref);
}

/* Where a form may start, from `at` on; the text's size if nowhere. */
static size_t find_suspect(const Respellings *respellings, Text text, size_t at)
{
    for (; at + 3 <= text.size; at += char_size(text.data[at])) {
        uint64_t followers = respellings->followers[character_hash(text.data + at)];
        if (followers && (at + 6 > text.size || followers & follower_bit(text.data + at + 3)))
            return at;
    }
    return text.size;
}

/* The cost of the best path through the stretch around `at`, with `form` applied there. */
static long cost_with(const Respeller *respeller, size_t at, Respelling form)
{
    Text text = respeller->text;
    size_t begin = char_start(text, at - MIN(at, CONTEXT_BYTES));
    size_t after = at + form.informal.size;
    size_t end = char_start(text, MIN(text.size, at + LONGEST_FORM + CONTEXT_BYTES / 2));
    char stretch[2 * (CONTEXT_BYTES + LONGEST_FORM)] = {0};
    char *next = mempcpy(stretch, text.data + begin, at - begin);
    next = mempcpy(next, form.standard.data, form.standard.size);
    next = mempcpy(next, text.data + after, end - after);
    mecab_lattice_set_sentence2(respeller->lattice, stretch, (size_t)(next - stretch));
    return mecab_parse_lattice(respeller->mecab, respeller->lattice)
               ? mecab_lattice_get_eos_node(respeller->lattice)->cost
               : INT_MAX;
}

/* The change at `at` that gains most, a word that is to be kept, or NULL. */
static const Respelling *choose(const Respeller *respeller, size_t at)
{
    const GArray *forms = respeller->respellings->forms;
    Text rest = text_slice(respeller->text, at, respeller->text.size);
    const Respelling *best = NULL;
    long bound = LONG_MIN;
    for (guint i = 0; i < forms->len; i++) {
        const Respelling *form = &g_array_index(forms, Respelling, i);
        if (form->informal.data[2] != rest.data[2] || !text_starts_with(rest, form->informal))
            continue;
        if (!form->standard.size)
            return form;
        if (bound == LONG_MIN)
            bound = cost_with(respeller, at, (Respelling){TEXT(""), TEXT(""), 0}) - LEAST_GAIN;
        long cost = cost_with(respeller, at, *form) - form->head_start;
        if (cost < bound) {
            bound = cost - LEAST_LEAD;
            best = form;
        }
    }
    return best;
}

typedef struct {
    char *text;
    uint32_t *origin;
    size_t size;
} Respelled;

/* Appends `words`, each character from the place of that of `source` which stands level with it. */
static void append(Respelled *out, Text words, Text source, const uint32_t *origin)
{
    memcpy(out->text + out->size, words.data, words.size);
    for (size_t at = 0, from = 0; at < words.size; char_take(words, &at)) {
        out->origin[out->size + at] = origin[char_start(source, MIN(from, source.size - 1))];
        char_take(source, &from);
    }
    out->size += words.size;
}

NormalText respell(const Respellings *respellings, mecab_t *mecab, mecab_lattice_t *lattice,
                   NormalText normal, Arena *arena)
{
    Text text = normal.text;
    Respeller respeller = {respellings, mecab, lattice, text};
    Respelled out = {0};
    size_t copied = 0;
    for (size_t at = 0; (at = find_suspect(respellings, text, at)) < text.size;) {
        const Respelling *form = choose(&respeller, at);
        if (!form || !form->standard.size) {
            at += form ? form->informal.size : char_size(text.data[at]);
            continue;
        }
        if (!out.text)
            out = (Respelled){ARENA_NEW0(arena, char, GROWTH *text.size + 1),
                              ARENA_NEW0(arena, uint32_t, GROWTH * text.size + 1)};
        Text kept = text_slice(text, copied, at);
        append(&out, kept, kept, normal.origin + copied);
        append(&out, form->standard, form->informal, normal.origin + at);
        at = copied = at + form->informal.size;
    }
    if (!out.text)
        return normal;
    Text kept = text_slice(text, copied, text.size);
    append(&out, kept, kept, normal.origin + copied);
    out.origin[out.size] = normal.origin[text.size];
    return (NormalText){{out.text, out.size}, out.origin};
}
