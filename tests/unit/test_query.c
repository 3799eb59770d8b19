/* Dates, compounds, statistics, postings and fitting text to a terminal. */
#include "unit.h"

#include "output/answer/terminal.h"
#include "query/association.h"
#include "query/fields/dates.h"
#include "query/subject/compounds.h"

TEST(dates_are_read_as_offices_write_them)
{
    static const struct {
        const char *text;
        CalendarDate date;
    } cases[] = {
        {"2017/1/5", {2017, 1}},
        {"2017-12-05T10:00:00", {2017, 12}},
        {"2017.1.5", {2017, 1}},
        {"２０１７年１月", {2017, 1}},
        {"2017年 1月 5日（木）", {2017, 1}},
        {"2017（平成29）年3月", {2017, 3}},
        {"2017", {2017, 0}},
        {"平成29年", {2017, 0}},
        {"平成29年度", {2017, 0}},
        {"令和元年5月1日", {2019, 5}},
        {"平成二十九年十一月", {2017, 11}},
        {"㍻29年2月", {2017, 2}},
        {"昭和64年1月", {1989, 1}},
        {"R5.4.1", {2023, 4}},
        {"h29/10/3", {2017, 10}},
        {"H290105", {2017, 1}},
        {"20170105", {2017, 1}},
        {"201701", {2017, 1}},
        {"42736", {2017, 1}},
        {"42735", {2016, 12}},
        {"42740.5", {2017, 1}},
        {"1/25/2017", {2017, 1}},
        {"1/5/2017", {2017, 0}},
        {"Mar 5, 2017", {2017, 3}},
        {"2017/13/5", {0, 0}},
        {"1月5日", {0, 0}},
        {"12", {0, 0}},
        {"不明 走行距離１９５００", {0, 0}},
        {"走行距離 195001", {0, 0}},
        {"2000km", {0, 0}},
        {"購入は2019年頃", {2019, 0}},
        {"不明", {0, 0}},
        {"", {0, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CalendarDate date = date_read(text_of(cases[i].text), &(DateOrder){DATE_ORDER_UNKNOWN});
        if (date.year != cases[i].date.year || date.month != cases[i].date.month)
            fail_msg("%s gives %d-%d", cases[i].text, date.year, date.month);
    }
}

static bool may_hold(const char *compound, const char *word)
{
    return compound_may_hold(text_of(compound), (Text){strstr(compound, word), strlen(word)});
}

TEST(a_loanword_is_cut_only_into_words)
{
    assert_true(may_hold("ワイヤーロープ", "ロープ"));
    assert_true(may_hold("トラック荷台", "荷台"));
    assert_true(may_hold("路線バス", "バス"));
    assert_false(may_hold("スロープ", "ロープ"));
    assert_false(may_hold("バスケット", "バス"));
}

TEST(statistics_match_values_computed_by_hand)
{
    /* 2 (30 ln 2 + 70 ln (70/85) + 30 ln (30/45) + 270 ln (270/255)) */
    assert_float_equal(over_representation((Share){30, 100}, (Share){60, 400}), 20.9446, 1e-3);
    assert_float_equal(lift((Share){30, 100}, (Share){60, 400}), 2, 1e-9);
    /* Fisher's lady tastes all four cups right once in 70 tries. */
    assert_float_equal(chance_of_excess((Share){4, 4}, (Share){4, 8}), 1.0 / 70, 1e-9);
    assert_float_equal(1e6 * chance_of_excess((Share){30, 100}, (Share){60, 400}), 4.4591, 1e-3);
    assert_float_equal(chance_of_excess((Share){5, 100}, (Share){60, 400}), 1, 0);
    /* χ² is 12.5. */
    const uint32_t totals[] = {100, 100, 100};
    int direction;
    assert_float_equal(chance_of_trend((uint32_t[]){30, 20, 10}, totals, 3, &direction), 0.000407,
                       1e-6);
    assert_int_equal(direction, -1);
    assert_float_equal(chance_of_trend((uint32_t[]){15}, totals, 1, &direction), 1, 0);
}

TEST(a_finding_must_be_clearer_the_more_is_tested)
{
    const double chances[] = {0.5, 0.008, 0.0001, 0.007};
    const double limits[] = {0.008, 0.0001, 0};
    for (unsigned i = 0, untold = 0; i < G_N_ELEMENTS(limits); i++, untold = 10 * untold + 20) {
        TestFamily family = {.count = untold};
        for (size_t k = 0; k < G_N_ELEMENTS(chances); k++)
            family_add(&family, chances[k]);
        assert_float_equal(family_limit(&family), limits[i], 0);
    }
}

TEST(what_is_too_rare_to_pass_hides_nothing)
{
    /* All of 3 documents fall in one half once in 8 times, and all of 20 once in a million. */
    for (uint32_t documents = 3; documents <= 20; documents += 17) {
        TestFamily family = {0};
        for (int i = 0; i < 1000; i++)
            family_add_thing(&family, i ? documents : 20);
        family_add_part(&family, (Share){5000, 10000});
        family_note(&family, 0.001);
        assert_float_equal(family_limit(&family), documents == 3 ? 0.001 : 0, 0);
    }
}

TEST(postings_come_back_as_written)
{
    const Posting postings[] = {posting_of(0, 0), posting_of(0, 3), posting_of(0, 900),
                                posting_of(1, 2), posting_of(UINT32_MAX - 1, 70000)};
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(postings); i++)
        posting_write(bytes, i ? postings[i - 1] : 0, postings[i]);
    g_autoptr(GArray) back = g_array_new(FALSE, FALSE, sizeof(Posting));
    term_add_postings(&(StoredTerm){.postings = text_of_buffer(bytes)}, back);
    assert_int_equal(back->len, G_N_ELEMENTS(postings));
    assert_memory_equal(back->data, postings, sizeof postings);
}

TEST(an_excerpt_keeps_its_focus_in_view)
{
    g_auto(Arena) arena = {0};
    const char *text = "あいうえおかきくけこ崩し、墜落したさしすせそたちつてと";
    size_t begin = (size_t)(strstr(text, "崩") - text);
    size_t end = (size_t)(strstr(text, "さ") - text);
    assert_text_equal(terminal_excerpt(text_of(text), begin, end, 0, &arena), text);
    assert_text_equal(terminal_excerpt(text_of(text), begin, end, 24, &arena),
                      "…くけこ崩し、墜落したさ…");
    assert_text_equal(terminal_excerpt(text_of(text), begin, end, 11, &arena), "…崩し…した…");
    assert_text_equal(terminal_line(TEXT(" a\r\n\0b\xff "), &arena), "a �b�");
    assert_text_equal(terminal_cut(TEXT("墜落する"), 6, &arena), "墜落…");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_are_read_as_offices_write_them),
        cmocka_unit_test(a_loanword_is_cut_only_into_words),
        cmocka_unit_test(statistics_match_values_computed_by_hand),
        cmocka_unit_test(a_finding_must_be_clearer_the_more_is_tested),
        cmocka_unit_test(what_is_too_rare_to_pass_hides_nothing),
        cmocka_unit_test(postings_come_back_as_written),
        cmocka_unit_test(an_excerpt_keeps_its_focus_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
