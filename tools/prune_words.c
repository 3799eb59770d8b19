/* Rewrites MeCab's sys.dic as one that tags in less time.
 *
 * The JUMAN dictionary lists the commonest words many times over, once for each idiom that holds
 * them. Among entries with the same spelling and context ids only the cheapest can be on the best
 * path, so the rest, over a third of every lattice, are left out. A quarter of what remains are
 * fragments of verbs, which win only where the tagger is lost, and they go too. MeCab also waits
 * long on memory as it walks the trie, so the states that text visits most are put side by side. */
#include "prune_words.h"

#include <math.h>
#include <string.h>

#include "syntax/trie_layout.h"

enum {
    LOOK_BACK = 512, /* units that are searched for a hole before the trie grows */
};

/* The first fields of a token's features. */
enum {
    FIELD_KIND = 1,
    FIELD_CONJUGATION,
    FIELD_FORM,
    FIELD_LEMMA,
    FIELD_READING,
    FIELD_COUNT,
};

/* One kana that is no word alone: the bare root of a verb (the の of のる), the form before た (the
 * dictionary has it with the た), the ending of an adjective (い), or a classical form (し). */
static bool is_fragment(const char *features)
{
    g_auto(GStrv) fields = g_strsplit(features, ",", FIELD_COUNT + 1);
    if (g_strv_length(fields) < FIELD_COUNT)
        return false;
    const char *reading = fields[FIELD_READING];
    const char *form = fields[FIELD_FORM];
    if (strlen(reading) != strlen("の") ||
        g_unichar_get_script(g_utf8_get_char(reading)) != G_UNICODE_SCRIPT_HIRAGANA)
        return false;
    if (strstr(fields[FIELD_CONJUGATION], "形容詞"))
        return g_str_has_prefix(form, "文語") ||
               (!strcmp(fields[FIELD_KIND], "形容詞性名詞接尾辞") &&
                !strcmp(fields[FIELD_LEMMA], "い"));
    return !strcmp(form, "タ接連用形") ||
           (strstr(fields[FIELD_CONJUGATION], "動詞") && !strcmp(form, "語幹") &&
            g_str_has_prefix(fields[FIELD_LEMMA], reading));
}

/* Of two that cost the same, MeCab takes the first. */
static bool is_beaten(const TrieToken *token, const TrieToken *rivals, uint32_t count)
{
    for (const TrieToken *rival = rivals; rival < rivals + count; rival++) {
        if (rival->left_id == token->left_id && rival->right_id == token->right_id &&
            (rival->cost < token->cost || (rival->cost == token->cost && rival < token)))
            return true;
    }
    return false;
}

typedef struct {
    uint32_t base;
    int rank; /* the higher, the more often text is likely to reach it */
} State;

typedef struct {
    const TrieUnit *units;
    const TrieToken *tokens;
    const char *features;
    uint32_t *first_child; /* by base, as a place among the units */
    uint32_t *next_child;  /* by unit */
    uint32_t *new_base;    /* by base */
    GArray *states;
    GArray *new_units;
    GArray *new_tokens;
    GArray *base_taken;
    uint32_t first_free;
    uint32_t top;
} Trie;

/* Lists the states from `base` down, and returns the weight of their words. Short words are the
 * common ones, so each byte halves a word's weight. */
static double list_states(Trie *trie, uint32_t base, double word_weight)
{
    guint place = trie->states->len;
    g_array_set_size(trie->states, place + 1);
    double weight = 0;
    for (uint32_t child = trie->first_child[base]; child; child = trie->next_child[child])
        weight += child == base
                      ? word_weight
                      : list_states(trie, (uint32_t)trie->units[child].base, word_weight / 2);
    g_array_index(trie->states, State, place) = (State){base, ilogb(weight)};
    return weight;
}

static int commonest_first(const void *first, const void *second)
{
    const State *a = first;
    const State *b = second;
    return (a->rank < b->rank) - (a->rank > b->rank);
}

static TrieUnit *new_unit(const Trie *trie, uint32_t place)
{
    return &g_array_index(trie->new_units, TrieUnit, place);
}

static bool fits(const Trie *trie, uint32_t base, uint32_t new_base)
{
    for (uint32_t child = trie->first_child[base]; child; child = trie->next_child[child]) {
        if (new_unit(trie, new_base + child - base)->check)
            return false;
    }
    return !g_array_index(trie->base_taken, bool, new_base);
}

/* Gives the state the first base near the trie's end at which its children find room. */
static void place_state(Trie *trie, uint32_t base)
{
    if (trie->new_units->len < trie->top + 3 * TRIE_LABELS) {
        g_array_set_size(trie->new_units, 2 * trie->top + 3 * TRIE_LABELS);
        g_array_set_size(trie->base_taken, trie->new_units->len);
    }
    trie->first_free = MAX(trie->first_free, trie->top - LOOK_BACK);
    while (new_unit(trie, trie->first_free)->check)
        trie->first_free++;
    uint32_t new_base = trie->first_free - (trie->first_child[base] - base);
    while (!fits(trie, base, new_base))
        new_base++;
    trie->new_base[base] = new_base;
    g_array_index(trie->base_taken, bool, new_base) = true;
    for (uint32_t child = trie->first_child[base]; child; child = trie->next_child[child]) {
        new_unit(trie, new_base + child - base)->check = new_base;
        trie->top = MAX(trie->top, new_base + child - base + 1);
    }
}

/* Copies a leaf's tokens that can win, and returns its new base. */
static int32_t copy_winners(Trie *trie, int32_t leaf)
{
    const TrieToken *tokens = trie->tokens + trie_first_token(leaf);
    uint32_t count = ~(uint32_t)leaf % (1 << TRIE_COUNT_BITS);
    uint32_t first = trie->new_tokens->len;
    for (const TrieToken *token = tokens; token < tokens + count; token++) {
        if (!is_beaten(token, tokens, count) && !is_fragment(trie->features + token->feature))
            g_array_append_vals(trie->new_tokens, token, 1);
    }
    if (trie->new_tokens->len == first) /* MeCab must find a token for each spelling */
        g_array_append_vals(trie->new_tokens, tokens, count);
    return (int32_t) ~(first << TRIE_COUNT_BITS | (trie->new_tokens->len - first));
}

static void link_children(Trie *trie, uint32_t base)
{
    for (uint32_t child = trie->first_child[base]; child; child = trie->next_child[child]) {
        int32_t target = trie->units[child].base;
        new_unit(trie, trie->new_base[base] + child - base)->base =
            child == base ? copy_winners(trie, target) : (int32_t)trie->new_base[target];
    }
}

static void rebuild(Trie *trie, uint32_t unit_count)
{
    for (uint32_t child = unit_count - 1; child > 0; child--) {
        uint32_t parent = trie->units[child].check;
        trie->next_child[child] = trie->first_child[parent];
        trie->first_child[parent] = child;
    }
    uint32_t root = (uint32_t)trie->units[0].base;
    list_states(trie, root, 1);
    g_array_sort(trie->states, commonest_first); /* stable, so a word's states stay together */
    for (guint i = 0; i < trie->states->len; i++)
        place_state(trie, g_array_index(trie->states, State, i).base);
    for (guint i = 0; i < trie->states->len; i++)
        link_children(trie, g_array_index(trie->states, State, i).base);
    new_unit(trie, 0)->base = (int32_t)trie->new_base[root];
    g_array_set_size(trie->new_units, trie->top + TRIE_LABELS);
}

static void append_pruned(GString *out, const TrieHeader *original)
{
    TrieHeader header = *original;
    const TrieUnit *units = trie_units(original);
    uint32_t unit_count = header.trie_bytes / sizeof *units;
    g_autofree uint32_t *lists = g_new0(uint32_t, 3 * (size_t)unit_count);
    g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(State));
    g_autoptr(GArray) new_units = g_array_new(FALSE, TRUE, sizeof(TrieUnit));
    g_autoptr(GArray) new_tokens = g_array_new(FALSE, FALSE, sizeof(TrieToken));
    g_autoptr(GArray) base_taken = g_array_new(FALSE, TRUE, sizeof(bool));
    const TrieToken *tokens = trie_tokens(original);
    const char *features = (const char *)tokens + header.token_bytes;
    Trie trie = {units,
                 tokens,
                 features,
                 lists,
                 lists + unit_count,
                 lists + 2 * (size_t)unit_count,
                 states,
                 new_units,
                 new_tokens,
                 base_taken,
                 .first_free = TRIE_LABELS,
                 .top = LOOK_BACK};
    rebuild(&trie, unit_count);
    header.magic ^= trie_file_size(&header); /* the magic number is mixed with the size */
    header.word_count = new_tokens->len;
    header.trie_bytes = new_units->len * sizeof(TrieUnit);
    header.token_bytes = new_tokens->len * sizeof(TrieToken);
    header.magic ^= trie_file_size(&header);
    g_string_append_len(out, (const char *)&header, sizeof header);
    g_string_append_len(out, new_units->data, header.trie_bytes);
    g_string_append_len(out, new_tokens->data, header.token_bytes);
    g_string_append_len(out, features, header.feature_bytes);
}

void prune_words(GString *words)
{
    if (!trie_is_known((const TrieHeader *)words->str, words->len))
        return;
    g_autofree TrieHeader *original = g_memdup2(words->str, words->len);
    append_pruned(g_string_truncate(words, 0), original);
}
