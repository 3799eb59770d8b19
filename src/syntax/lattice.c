/* The Viterbi search over the words that start at each character. */
#include "syntax/lattice.h"

#include "base/characters.h"

enum {
    LONGEST_GROUP = 25, /* characters in an unknown word, as in MeCab */
    /* An arrival's number shares an integer with its cost, so that one comparison picks both. */
    ARRIVAL_BITS = 16,
};

#define COMMON_NOUN "名詞,普通名詞,"

/* A word with the cheapest path that leads through it. The first stands for the text's start. */
typedef struct {
    const TrieToken *token;
    int32_t cost;
    uint32_t previous;
    uint32_t rival; /* the next that ends at the same place, or 0 */
    uint16_t begin;
    uint16_t right_id;
} LatticeNode;

/* A node that ends where the search stands. */
typedef struct {
    int64_t rank; /* its cost, then its number among the arrivals */
    uint32_t right_id;
    uint32_t node;
} Arrival;

struct Lattice {
    const WordIndex *index;
    Spotter spotter;
    Text text;
    LatticeNode *nodes;
    uint32_t node_count;
    size_t node_capacity;
    uint32_t ending[SPOTTED_BYTES + 1]; /* by byte, the newest node that ends there, or 0 */
    Arrival arrivals[1 << ARRIVAL_BITS];
    uint32_t arrival_count;
    PathWord path[SPOTTED_BYTES];
};

Lattice *lattice_create(const WordIndex *index)
{
    Lattice *lattice = g_new0(Lattice, 1);
    lattice->index = index;
    lattice->node_capacity = SPOTTED_BYTES;
    lattice->nodes = g_new0(LatticeNode, lattice->node_capacity);
    return lattice;
}

void lattice_destroy(Lattice *lattice)
{
    spotter_free(&lattice->spotter);
    g_free(lattice->nodes);
    g_free(lattice);
}

static void gather_arrivals(Lattice *lattice, size_t at)
{
    uint32_t count = 0;
    uint32_t number = lattice->ending[at];
    do {
        const LatticeNode *node = &lattice->nodes[number];
        lattice->arrivals[count] =
            (Arrival){(int64_t)node->cost * (1 << ARRIVAL_BITS) + count, node->right_id, number};
        number = node->rival;
    } while (++count < G_N_ELEMENTS(lattice->arrivals) && number);
    lattice->arrival_count = count;
}

/* A node with the best way into a word of that left id; of equals, the first arrival wins. */
static inline LatticeNode connect(const Lattice *lattice, uint16_t left_id)
{
    const CostMatrix *matrix = lattice->index->costs;
    const int16_t *costs = matrix->costs + (size_t)left_id * matrix->columns;
    int64_t best = INT64_MAX;
    for (uint32_t i = 0; i < lattice->arrival_count; i++) {
        const Arrival *arrival = &lattice->arrivals[i];
        int64_t rank = arrival->rank + (int64_t)costs[arrival->right_id] * (1 << ARRIVAL_BITS);
        best = MIN(best, rank);
    }
    return (LatticeNode){.cost = (int32_t)(best >> ARRIVAL_BITS),
                         .previous = lattice->arrivals[best & ((1 << ARRIVAL_BITS) - 1)].node};
}

/* The last goes in first, as the newest node wins a tie. */
static void add_words(Lattice *lattice, TokenRange tokens, size_t begin, size_t end)
{
    if (lattice->node_count + tokens.count > lattice->node_capacity) {
        lattice->node_capacity *= 2;
        lattice->nodes = g_renew(LatticeNode, lattice->nodes, lattice->node_capacity);
    }
    for (const TrieToken *token = tokens.first + tokens.count; token-- > tokens.first;) {
        LatticeNode way = connect(lattice, token->left_id);
        lattice->nodes[lattice->node_count] = (LatticeNode){token,           way.cost + token->cost,
                                                            way.previous,    lattice->ending[end],
                                                            (uint16_t)begin, token->right_id};
        lattice->ending[end] = lattice->node_count++;
    }
}

/* Moves `*at` past its character if that is of a kind with `*last`, which it then becomes. */
static bool take_like(const WordIndex *index, Text text, size_t *at, CharacterRule *last)
{
    size_t after = *at;
    CharacterRule rule = word_index_rule(index, char_take(text, &after));
    if (after == *at || !(rule.classes & last->classes))
        return false;
    *at = after;
    *last = rule;
    return true;
}

/* `text` ends where the next word must start. */
static void add_unknown_words(Lattice *lattice, Text text, size_t begin, bool alone)
{
    const WordIndex *index = lattice->index;
    size_t first_end = begin;
    CharacterRule rule = word_index_rule(index, char_take(text, &first_end));
    if (!alone && !rule.always_made)
        return;
    TokenRange tokens = index->unknown_tokens[rule.main_class];
    uint32_t before = lattice->node_count;
    size_t group_end = 0;
    if (rule.groups) {
        CharacterRule last = rule;
        int length = 1;
        for (group_end = first_end;
             length <= LONGEST_GROUP && take_like(index, text, &group_end, &last);)
            length++;
        if (length <= LONGEST_GROUP)
            add_words(lattice, tokens, begin, group_end);
    }
    size_t end = first_end;
    for (unsigned length = 1; length <= rule.longest && end != group_end; length++) {
        add_words(lattice, tokens, begin, end);
        CharacterRule first = rule;
        if (!take_like(index, text, &end, &first))
            break;
    }
    if (alone && lattice->node_count == before)
        add_words(lattice, tokens, begin, first_end);
}

static void add_all_words(Lattice *lattice, size_t begin, size_t limit)
{
    const Spotting *found = lattice->spotter.found;
    const TrieToken *tokens = trie_tokens(lattice->index->known);
    uint32_t longest = lattice->spotter.longest[begin];
    while (longest && found[longest].end > limit)
        longest = found[longest].shorter;
    add_unknown_words(lattice, text_slice(lattice->text, 0, limit), begin, !longest);
    for (const Spotting *word = found + longest; word > found; word = found + word->shorter)
        add_words(lattice,
                  (TokenRange){tokens + trie_first_token(word->leaf), trie_token_count(word->leaf)},
                  begin, word->end);
}

static TokenRange find_common_noun(const TrieHeader *trie, TokenRange tokens)
{
    for (uint32_t i = 0; i < tokens.count; i++) {
        if (g_str_has_prefix(trie_features(trie) + tokens.first[i].feature, COMMON_NOUN))
            return (TokenRange){tokens.first + i, 1};
    }
    return (TokenRange){0};
}

/* The dictionary's own noun if it has one, or else an unknown one. */
static void add_noun(Lattice *lattice, size_t begin, size_t end)
{
    const WordIndex *index = lattice->index;
    TokenRange noun = find_common_noun(
        index->known, trie_find(index->known, text_slice(lattice->text, begin, end)));
    for (size_t i = 0; !noun.count && i < MOST_CLASSES; i++)
        noun = find_common_noun(index->unknown, index->unknown_tokens[i]);
    add_words(lattice, noun.count ? noun : index->unknown_tokens[0], begin, end);
}

static BestPath trace_back(Lattice *lattice)
{
    gather_arrivals(lattice, lattice->text.size);
    LatticeNode last = connect(lattice, 0);
    uintptr_t unknown = (uintptr_t)lattice->index->unknown;
    PathWord *const path_end = lattice->path + G_N_ELEMENTS(lattice->path);
    PathWord *word = path_end;
    uint16_t end = (uint16_t)lattice->text.size;
    for (uint32_t number = last.previous; number; number = lattice->nodes[number].previous) {
        const LatticeNode *node = &lattice->nodes[number];
        bool made_up = (uintptr_t)node->token - unknown < trie_file_size(lattice->index->unknown);
        *--word = (PathWord){node->token, node->begin, end, made_up};
        end = node->begin;
    }
    return (BestPath){word, (uint32_t)(path_end - word), last.cost};
}

BestPath lattice_search(Lattice *lattice, Text text, const uint8_t *bounds)
{
    spotter_search(&lattice->spotter, lattice->index->known, text);
    lattice->text = text;
    lattice->node_count = 1;
    memset(lattice->ending, 0, (text.size + 1) * sizeof *lattice->ending);
    size_t limit = bounds ? 0 : text.size;
    for (size_t at = 0; at < text.size; at += char_size(text.data[at])) {
        if (at == limit)
            while (++limit < text.size && bounds[limit] == BOUND_FREE)
                continue;
        if (at && !lattice->ending[at])
            continue;
        gather_arrivals(lattice, at);
        if (bounds && bounds[at] == BOUND_NOUN)
            add_noun(lattice, at, limit);
        else
            add_all_words(lattice, at, limit);
    }
    return trace_back(lattice);
}
