/* Stored weights give what the trained ones do, and the same with every kind of instructions. */
#include "unit.h"

#include "neural/matrix.h"

enum {
    ROWS = 48,
    COLUMNS = 96,
    INPUTS = 7, /* one full batch and a part of one */
};

typedef struct {
    Matrix trained;
    Matrix stored;
    GString *bytes;
    float inputs[INPUTS * ROWS];
} Twins;

static void pair_fill(Twins *pair, MatrixKind kind)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    pair->trained = pair->stored = (Matrix){kind, ROWS, COLUMNS};
    pair->trained.values = g_aligned_alloc(matrix_size(&pair->trained), sizeof(float), 64);
    for (size_t i = 0; i < matrix_size(&pair->trained); i++)
        pair->trained.values[i] = (float)g_rand_double_range(chance, -1, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(pair->inputs); i++) /* the first is all at the limit */
        pair->inputs[i] = i < ROWS ? 1 : (float)g_rand_double_range(chance, -1, 1);
    pair->bytes = g_string_new("");
    matrix_write(&pair->trained, pair->bytes);
    ByteReader reader = {text_of_buffer(pair->bytes)};
    matrix_read(&pair->stored, &reader);
    assert_false(reader.failed || reader.rest.size);
}

static void pair_free(Twins *pair)
{
    matrix_free(&pair->trained);
    matrix_free(&pair->stored);
    g_string_free(pair->bytes, TRUE);
}

TEST(a_stored_table_sums_as_the_trained_one)
{
    Twins pair;
    pair_fill(&pair, MATRIX_TABLE);
    const uint16_t rows[] = {0, 5, 5, ROWS - 1};
    float exact[COLUMNS];
    float rounded[COLUMNS];
    matrix_sum_rows(&pair.trained, rows, G_N_ELEMENTS(rows), exact);
    matrix_sum_rows(&pair.stored, rows, G_N_ELEMENTS(rows), rounded);
    for (size_t c = 0; c < COLUMNS; c++)
        assert_float_equal(rounded[c], exact[c], 0.02F);
    pair_free(&pair);
}

TEST(a_stored_layer_gives_one_result_with_any_instructions)
{
    Twins pair;
    pair_fill(&pair, MATRIX_LAYER);
    float exact[INPUTS * COLUMNS];
    float best[INPUTS * COLUMNS];
    matrix_apply(&pair.trained, pair.inputs, ROWS, INPUTS, exact);
    matrix_apply(&pair.stored, pair.inputs, ROWS, INPUTS, best);
    for (size_t i = 0; i < G_N_ELEMENTS(best); i++)
        assert_float_equal(best[i], exact[i], 0.1F);
    while (pair.stored.instructions != INSTRUCTIONS_PORTABLE) {
        float other[INPUTS * COLUMNS];
        pair.stored.instructions--;
        matrix_apply(&pair.stored, pair.inputs, ROWS, INPUTS, other);
        assert_memory_equal(other, best, sizeof best);
    }
    pair_free(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_table_sums_as_the_trained_one),
        cmocka_unit_test(a_stored_layer_gives_one_result_with_any_instructions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
