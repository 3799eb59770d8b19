/* Numbers a dictionary's context ids in the order of their first use. */
#include "renumber_contexts.h"

#include "syntax/trie_layout.h"

/* A row for each left id of a word, and a column for each right id of the word before it. */
typedef struct {
    uint16_t columns, rows;
    int16_t costs[];
} CostMatrix;

typedef struct {
    uint16_t ranks[UINT16_MAX + 1]; /* by old id, the new one plus 1; 0 while there is none */
    uint16_t count;
} Numbering;

static uint16_t new_id(Numbering *numbering, uint16_t id)
{
    if (!numbering->ranks[id])
        numbering->ranks[id] = ++numbering->count;
    return numbering->ranks[id] - 1;
}

static void renumber_tokens(TrieHeader *header, Numbering *left, Numbering *right)
{
    TrieToken *tokens = (TrieToken *)trie_tokens(header);
    for (size_t i = 0; i < header->token_bytes / sizeof *tokens; i++) {
        tokens[i].left_id = new_id(left, tokens[i].left_id);
        tokens[i].right_id = new_id(right, tokens[i].right_id);
    }
}

static size_t cost_bytes(const CostMatrix *matrix)
{
    return sizeof *matrix->costs * matrix->rows * matrix->columns;
}

static void renumber_costs(CostMatrix *matrix, Numbering *left, Numbering *right)
{
    size_t width = matrix->columns;
    g_autofree int16_t *old = g_memdup2(matrix->costs, cost_bytes(matrix));
    for (uint16_t row = 0; row < matrix->rows; row++) {
        int16_t *costs = matrix->costs + new_id(left, row) * width;
        for (uint16_t column = 0; column < matrix->columns; column++)
            costs[new_id(right, column)] = old[row * width + column];
    }
}

void renumber_contexts(GString *unknown_words, GString *words, GString *matrix)
{
    TrieHeader *headers[] = {(TrieHeader *)unknown_words->str, (TrieHeader *)words->str};
    CostMatrix *costs = (CostMatrix *)matrix->str;
    if (!trie_is_known(headers[0], unknown_words->len) || !trie_is_known(headers[1], words->len) ||
        matrix->len < sizeof *costs || matrix->len != sizeof *costs + cost_bytes(costs))
        return;
    g_autofree Numbering *left = g_new0(Numbering, 1);
    g_autofree Numbering *right = g_new0(Numbering, 1);
    new_id(left, 0); /* 0 stands for the two ends of a sentence, and must stay 0 */
    new_id(right, 0);
    renumber_tokens(headers[0], left, right);
    renumber_tokens(headers[1], left, right);
    renumber_costs(costs, left, right);
}
