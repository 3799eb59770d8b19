/* Which wordings are one concept, which are opposites, and how a codebook changes that. */
#include "unit.h"

#include "concepts/cluster.h"
#include "concepts/concept.h"
#include "concepts/rules.h"

static uint64_t key_of(const Codebook *codebook, const char *wording)
{
    return concept_of(codebook, TEXT(""), text_of(wording)).key;
}

static Codebook *read_codebook(const char *text, JitaiError **error)
{
    CodebookFile none = {0};
    return codebook_read((CodebookFile){text_of(text), "codebook.txt"}, none, none, error);
}

TEST(each_line_is_one_concept_and_no_two_lines_are)
{
    static const char *const lines[] = {
        "ギヤ ギア",
        "効かない 利かない 効かなくなる",
        "効く",
        "エンジン始動する エンジンを始動する エンジンがかかる",
        "故障 故障する 不具合 壊れた",
        "折損する 折れる",
        "オイル漏れ オイルが漏れる 油が漏れた",
        "水漏れ 漏水",
        "聞き間違える 聞き間違う",
        "エンスト エンジンが停止する エンジンが止まる エンストが発生する",
        "エンストしない エンジンは止まらなかった",
        "エンストしそうになる エンジンが止まりかける",
        "走行不能 走行できない 走れない 走行不能になる",
        "走らない",
        "燃料ポンプの不良 燃料ポンプが故障する フューエルポンプの不具合",
        "ブレーキの故障",
        "客数が減る 来客数の減少 客足が落ちる",
        "客数が増える",
        "荷物が落ちる",
        "荷物が減る",
        "確認不足 確認が不十分だ 確認が足りない",
        "手すりの未設置 手すりが設置されていない",
        "亀裂が入る 亀裂が生じる ひび割れ",
        "台車に挟まれる 挟まれる（台車） 挟まれる(台車)",
        "案内がない",
        "案内がある",
    };
    g_auto(Map) seen = MAP_OF(bool);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(GStrv) wordings = g_strsplit(lines[i], " ", -1);
        bool is_new;
        map_insert(&seen, key_of(NULL, wordings[0]), &is_new);
        if (!is_new)
            fail_msg("%s is the concept of an earlier line", wordings[0]);
        for (char **other = wordings + 1; *other; other++) {
            if (key_of(NULL, *other) != key_of(NULL, wordings[0]))
                fail_msg("%s is not %s", *other, wordings[0]);
        }
    }
    assert_int_equal(concept_of(NULL, TEXT("オイル"), TEXT("漏れる")).key,
                     key_of(NULL, "オイル漏れ"));
}

TEST(opposites_never_share_a_cluster)
{
    Meaning same = {{1}};
    static const char *const pairs[][2] = {
        {"客が増える", "客が減る"},   {"カードが使える", "カードが使えない"},
        {"点検する", "点検をしない"}, {"少しずつ増える", "少しずつ減る"},
        {"部屋が暑い", "部屋が寒い"}, {"本数が少ない", "本数が少なくない"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        Clustered both[2];
        for (size_t k = 0; k < 2; k++) {
            Gist gist = gist_of(TEXT(""), text_of(pairs[i][k]));
            both[k] = (Clustered){gist, gist_stance(&gist), .meaning = &same, .weight = 1};
        }
        cluster_concepts((Clustered *[]){&both[0], &both[1]}, 2, 0.5F);
        assert_int_not_equal(both[0].cluster, both[1].cluster);
    }
}

TEST(a_codebook_merges_nouns_with_verbs_and_later_lines_overrule)
{
    g_autoptr(Codebook) codebook = read_codebook("# 注\n"
                                                 "足元 ＝ 滑る、段差  # 注\n"
                                                 "転倒要因 = 足元\n"
                                                 "同義 可搬式作業台 = 立ち馬\n"
                                                 "ignore 調査中\n"
                                                 "[causes 転倒]\n"
                                                 "drop 雨\n",
                                                 NULL);
    assert_int_equal(key_of(codebook, "スリップする"), key_of(codebook, "段差"));
    assert_text_equal(concept_of(codebook, TEXT(""), TEXT("滑る")).name, "転倒要因");
    assert_int_equal(key_of(codebook, "立ち馬が倒れる"), key_of(codebook, "可搬式作業台が倒れる"));
    assert_int_equal(key_of(codebook, "原因を調査中"), 0);
    uint64_t rain = key_of(codebook, "雨");
    assert_int_equal(codebook_place(codebook, TEXT("causes 転倒"), TEXT("雨"), rain)->kind,
                     EDIT_DROP);
    assert_null(codebook_place(codebook, TEXT("causes 遅延"), TEXT("雨"), rain));
}

TEST(any_name_comes_back_as_it_was_written)
{
    static const char *const names[] = {"A, B = C", "\"x\"", "# 1", "[a]",
                                        "drop 雨",  "a->b",  "a、b"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GString) text = g_string_new("雪 = 積雪");
        codebook_append(text,
                        &(Edit){EDIT_MERGE, TEXT("requests"), text_of(names[i]), &TEXT("雨"), 1});
        g_autoptr(Codebook) codebook = read_codebook(text->str, NULL);
        assert_text_equal(codebook_place(codebook, TEXT("requests"), TEXT("雨"), 0)->name,
                          names[i]);
    }
}

TEST(a_line_that_lacks_a_part_is_refused_with_its_number)
{
    JitaiError *error = NULL;
    assert_null(read_codebook("雪 = 積雪\n\nmove R12\n", &error));
    assert_non_null(strstr(error->message, "codebook.txt:3"));
    jitai_error_destroy(error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_is_one_concept_and_no_two_lines_are),
        cmocka_unit_test(opposites_never_share_a_cluster),
        cmocka_unit_test(a_codebook_merges_nouns_with_verbs_and_later_lines_overrule),
        cmocka_unit_test(any_name_comes_back_as_it_was_written),
        cmocka_unit_test(a_line_that_lacks_a_part_is_refused_with_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
