/* Splitting sentences, and normalising them for the tagger. */
#include "unit.h"

#include "base/characters.h"
#include "text/normalize.h"
#include "text/split.h"

/* | marks where sentences part. */
static const char *const SPLITS[] = {
    "雨が降った。|傘を差した。",
    "雨が降った．|傘を差し，歩いた．",
    "雨が降った.|傘を差した.",
    "危ない！|逃げろ！？|本当か?",
    "高さ２．５ｍから落ちた．|1.5倍になった。",
    "No.3の炉が止まった。|Yahoo!ニュースで見た。",
    "詳細はhttp://example.com/a.cgi?id=1にある。",
    "１．足場を組む。",
    "母は「雨が降った。傘を持って行け」と言った。|外に出た。",
    "「雨だ。」と言った。",
    "「雨だ。|傘を持て。」|母はそう言った。",
    "彼は言った。\n|「雨が降った。\n|　傘を持って行け。\n|　遅れるな」\n|外に出た。",
    "作業員（３５歳。経験２年）が落ちた。|重傷だった。",
    "作業員（３５歳が落ちた。|重傷だった。",
    "危ない。という声が聞こえた。",
    "どうなる？と聞いた。",
    "そうか……。|行こう。",
    "①足場が濡れていた|②手すりがなかった",
    "①と②を外した。",
    "・確認不足 |・照明が暗い|・床・壁が濡れていた",
    /* Lines that were wrapped. */
    "作業員が脚立に乗って天井の照明を交換し\nていたところ、バランスを崩して床に墜落\nした。",
    "脚立の上で、\n墜落した。",
    "作業員が\n脚立から落ちた。",
    "第二工場の製造ラインにおいて、コンベ\nヤーの清掃をしていた作業員が右手を巻\nき込まれた。",
    "足場の上で作業をしていたところ、高さ３．\n５ｍから落ちた。",
    "足場が崩れた（２人死\n亡）。",
    "2011年4月7日午後11時32分頃に\n作業員が乗った足場が強風で倒壊\nした。",
    "現場において、ドラグ\n・ショベルが倒れた。",
    /* Lines that stand alone. */
    ("駅前の交差点から公園の方面に少し進んだ市道上で東側の山林に向かうクマを目撃\n|"
     "林にクマがいた。\n|"
     "駅前の交差点から公園の方面に少し進んだ市道上で東側の山林に向かう２頭の子グマを目撃"),
    "事故の概要\n|作業員が脚立から落ちた。",
    "はじめに\n|作業員が脚立から落ちた。",
    "対策\n|・手すりを付ける\n|・床を拭く\n|以上を行った。",
    "日時：５月１日\n|場所：第二工場\n|脚立から落ちた。",
    "町民グラウンド付近でクマ1頭を目撃\n|県道の交差点の付近でクマ2頭を目撃\n|林へ逃げた",
    "脚立の上で、\n\n|墜落した。",
};

static const struct {
    const char *written;
    const char *read; /* in normal width */
} NORMAL_FORMS[] = {
    {"ＡＢＳが２．５秒作動し，止まった．", "ABSが2.5秒作動し、止まった。"},
    {"1,000円と1,2個", "1,000円と1、2個"},
    {"ﾊﾞﾗﾝｽを崩す｡", "バランスを崩す。"},
    {"カ\u3099スか゛漏れた", "ガスが漏れた"},
    {"⾞が５㎏", "車が5kg"},
    {"作業員（３５歳）が落ちた", "作業員が落ちた"},
    {"（雨だった）", "(雨だった)"},
    {"所々｜丹塗《にぬり》の［＃「の」に傍点］柱", "所々丹塗の柱"},
    {"小説《羅生門》を読む", "小説《羅生門》を読む"},
    {"・足場を組む", "足場を組む"},
    {"１．足場を組む", "足場を組む"},
    {"足場\x01を\uFEFF組\nむ", "足場を組む"},
    {"<b>足場</b>を<br />**組む**\033[0m", "足場を組む"},
    {"A<Bと<重要>と<1>", "A<Bと<重要>と<1>"},
    {"雨が  降る", "雨が 降る"},
    {"⻭⾞と⼾", "歯車と戸"},
    {"骨折（－）、出血：あり", "骨折なし、出血あり"},
    {"端子（＋）側とバッテリー(-)端子", "端子側とバッテリー端子"},
    {"@taro 遅れた(^^;)困った", "遅れた 困った"},
    {"3>2のm(_ _)m", "3>2の"},
    {"𠮷😀〜〜", "𠮷〜〜"},
};

static void assert_splits(const char *marked)
{
    g_auto(GStrv) expected = g_strsplit(marked, "|", -1);
    g_autofree char *text = g_strjoinv("", expected);
    g_auto(Arena) arena = {0};
    SentenceList list = split_sentences(text_of(text), false, &arena);
    for (size_t i = 0; i < list.count && expected[i]; i++) {
        Text sentence = arena_copy(&arena, trim_blanks(text_of(expected[i])));
        assert_text_equal(list.sentences[i], sentence.data);
    }
    assert_int_equal(list.count, g_strv_length(expected));
}

TEST(splits_sentences)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SPLITS); i++)
        assert_splits(SPLITS[i]);
}

TEST(normalizes)
{
    g_auto(Arena) arena = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(NORMAL_FORMS); i++) {
        NormalText normal = normalize_for_tagger(text_of(NORMAL_FORMS[i].written), &arena);
        assert_text_equal(narrow_text(normal.text, &arena), NORMAL_FORMS[i].read);
    }
}

static void assert_origins_ascend(Text sentence, Arena *arena)
{
    NormalText normal = normalize_for_tagger(sentence, arena);
    assert_true(g_utf8_validate_len(normal.text.data, normal.text.size, NULL));
    for (size_t at = 0; at < normal.text.size;) {
        uint32_t origin = normal.origin[at];
        char_take(normal.text, &at);
        assert_int_equal(char_start(sentence, origin), origin);
        assert_in_range(normal.origin[at], origin, sentence.size);
    }
}

TEST(random_text_is_never_lost)
{
    Text alphabet =
        TEXT("雨がとアｶﾞ゙。．.、，!？「」（）()《》｜［＃］・1２a 　\n\n\0㎏𠮷😀^m-：①@⻭\uFEFF");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) buffer = g_string_new("");
        for (int left = g_rand_int_range(random, 0, 30); left; left--) {
            size_t at = (size_t)g_rand_int_range(random, 0, (gint32)alphabet.size);
            g_string_append_unichar(buffer, char_at(alphabet, char_start(alphabet, at)));
        }
        Text text = text_of_buffer(buffer);
        g_auto(Arena) arena = {0};
        SentenceList list = split_sentences(text, false, &arena);
        size_t at = 0;
        for (size_t i = 0; i < list.count; i++) {
            at = skip_blanks(text, at);
            assert_ptr_equal(list.sentences[i].data, text.data + at);
            at += list.sentences[i].size;
            assert_origins_ascend(list.sentences[i], &arena);
        }
        assert_int_equal(skip_blanks(text, at), text.size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_sentences),
        cmocka_unit_test(normalizes),
        cmocka_unit_test(random_text_is_never_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
