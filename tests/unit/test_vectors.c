/* The built-in vocabulary joins spellings, cuts compounds and puts like words near each other. */
#include "unit.h"

#include "vectors/cut.h"

static int likeness(const char *first, const char *second)
{
    const int8_t *vectors[] = {head_vector(text_of(first)), head_vector(text_of(second))};
    int sum = 0;
    for (size_t i = 0; i < VECTOR_SIZE; i++)
        sum += vectors[0][i] * vectors[1][i];
    return sum;
}

TEST(spellings_and_stems_are_one_word)
{
    static const char *const pairs[][2] = {
        {"つまずく", "躓く"}, {"はしご", "梯子"}, {"漏れ", "もれる"}, {"センサ", "センサー"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        assert_int_not_equal(word_find(text_of(pairs[i][0])), 0);
        assert_int_equal(word_find(text_of(pairs[i][0])), word_find(text_of(pairs[i][1])));
    }
    assert_null(word_vector(TEXT("")));
    assert_null(word_vector(TEXT("ポンプポンプ")));
}

TEST(like_words_have_like_vectors)
{
    assert_true(likeness("故障", "不具合") > likeness("故障", "天気"));
    assert_true(likeness("燃料ポンプ", "バルブ") > likeness("燃料ポンプ", "看護師"));
}

TEST(phrases_are_cut_into_words)
{
    static const char *const cases[] = {
        "燃料|ポンプ|の|不具合", "塗装|が|はがれる", "燃料|が|届か|ない",
        "案内|が|分かり|にくい", "点検|を|し|ない",  "個室|しか|ない",
        "ズビズバー|が|折れる",  "ABS|ユニット",     "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) whole = g_string_new(cases[i]);
        g_string_replace(whole, "|", "", 0);
        Piece pieces[PIECE_LIMIT];
        uint32_t count = cut_words(text_of_buffer(whole), pieces);
        g_autoptr(GString) cut = g_string_new("");
        for (uint32_t at = 0; at < count; at++)
            g_string_append_printf(cut, "%s%.*s", at ? "|" : "", TEXT_ARGS(pieces[at].text));
        assert_string_equal(cut->str, cases[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_and_stems_are_one_word),
        cmocka_unit_test(like_words_have_like_vectors),
        cmocka_unit_test(phrases_are_cut_into_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
