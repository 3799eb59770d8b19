/* The preview of an input, and its guesses at what the columns are for. */
#include "unit.h"

#include <glib/gstdio.h>

#include "answer/answer.h"

enum {
    COLUMNS = 3,
    ROWS,
};

static JitaiAnswer *preview(const char *content, unsigned rows)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    assert_true(g_file_set_contents(path, content, -1, NULL));
    JitaiCorpus *corpus = jitai_corpus_create(NULL, NULL);
    assert_true(jitai_corpus_add_path(corpus, path, NULL));
    JitaiAnswer *answer = jitai_corpus_preview(corpus, rows, NULL);
    assert_non_null(answer);
    jitai_corpus_destroy(corpus);
    g_unlink(path);
    return answer;
}

static void columns_get_their_uses(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"一覧\n管理番号,報告日,発生日,部署,事故の型,状況,原因,再発防止策\n"
         "A-1,2024/2/1,R6.1.5,製造,転倒,床で滑った。,油がこぼれていた。,床を拭く。\n"
         "A-2,2024/2/2,R6.1.9,物流,墜落,脚立から落ちた。,脚立が傾いた。,足場を使う。\n",
         "id,,date,,outcome,text,cause,measure,"},
        {"金額,解約の理由\n42000,料金が上がった。\n45000,電波が悪かった。\n", ",text,"},
        {"車両番号,text,メモ\n7,止まった。,後で見る。\n8,揺れた。,後で聞く。\n7,漏れた。,"
         "済んだ。\n",
         ",text,,"},
        {"床で滑った。\n脚立から落ちた。\n", "text,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(JitaiAnswer) answer = preview(CASES[i][0], 1);
        const Datum *source = answer_row(answer->tables->pdata[0], 0);
        g_autoptr(GString) uses = g_string_new("");
        for (uint32_t k = 0; k < source[COLUMNS].count; k++)
            g_string_append_printf(uses, "%.*s,",
                                   TEXT_ARGS(datum_as_text(source[COLUMNS].items[k].items[1])));
        assert_string_equal(uses->str, CASES[i][1]);
        assert_int_equal(source[ROWS].count, 1);
    }
}

static void ticked_answers_are_no_text(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) table = g_string_new("目的,感想\n");
    for (int ticks = 1; ticks < 64; ticks++) {
        g_string_append_c(table, '"');
        for (int i = 0; i < 6; i++) {
            if (ticks >> i & 1)
                g_string_append_printf(table, "%d番の名物を食べる, ", i);
        }
        g_string_append_printf(table, "\",バスを%d分待った。\n", ticks);
    }
    g_autoptr(JitaiAnswer) answer = preview(table->str, 1);
    const Datum *columns = answer_row(answer->tables->pdata[0], 0)[COLUMNS].items;
    assert_int_equal(columns[0].items[1].type, DATUM_EMPTY);
    assert_text_equal(datum_as_text(columns[1].items[1]), "text");
}

static void rows_have_a_cell_for_each_column(void **state G_GNUC_UNUSED)
{
    g_autoptr(JitaiAnswer) answer = preview("id,場所,状況\n1,,床で滑った。\n2,倉庫,落ちた。\n", 9);
    Datum rows = answer_row(answer->tables->pdata[0], 0)[ROWS];
    assert_int_equal(rows.count, 2);
    assert_true(text_ends_with(datum_as_text(rows.items[0].items[0]), TEXT(":2")));
    const Datum *cells = rows.items[0].items[1].items;
    assert_int_equal(cells[1].type, DATUM_EMPTY);
    assert_text_equal(datum_as_text(cells[2]), "床で滑った。");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_get_their_uses),
        cmocka_unit_test(ticked_answers_are_no_text),
        cmocka_unit_test(rows_have_a_cell_for_each_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
