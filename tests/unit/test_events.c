/* What mining takes from an event and `analyze` does not show. tests/cases/events.tsv has the rest.
 */
#include "unit.h"

#include "analysis/analyzer.h"

typedef struct {
    const char *sentence;
    const char *expected;
} Case;

typedef void Describer(const EventList *events, GString *out);

static JitaiAnalyzer *analyzer;
static Worker *worker;

static int open_analyzer(void **state G_GNUC_UNUSED)
{
    analyzer = jitai_analyzer_create(&(JitaiAnalyzerOptions){0}, NULL);
    worker = analyzer ? worker_acquire(analyzer) : NULL;
    return !worker;
}

static int close_analyzer(void **state G_GNUC_UNUSED)
{
    worker_release(worker);
    jitai_analyzer_destroy(analyzer);
    return 0;
}

static EventList events_of(const char *text)
{
    Sentence sentence;
    EventList events;
    assert_true(
        worker_analyze(worker, text_of(text), NULL, DEPTH_EVENTS, &sentence, &events, NULL));
    return events;
}

TEST(a_worker_starts_afresh_only_past_its_share_of_memory)
{
    events_of("雨が降って、試合が中止になった。");
    worker = worker_within(worker, 1 << 30);
    assert_true(parser_entry_count(worker->parser) > 0);
    worker = worker_within(worker, 1 << 10);
    assert_int_equal(parser_entry_count(worker->parser), 0);
    assert_int_equal(events_of("雨が降って、試合が中止になった。").count, 2);
}

static void check(const Case *cases, size_t count, Describer *describe)
{
    size_t wrong = 0;
    for (const Case *row = cases; row < cases + count; row++) {
        EventList events = events_of(row->sentence);
        g_autoptr(GString) found = g_string_new("");
        describe(&events, found);
        if (!g_str_equal(found->str, row->expected)) {
            print_error("%s gives \"%s\", not \"%s\"\n", row->sentence, found->str, row->expected);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
#define CHECK(cases, describe) check(cases, G_N_ELEMENTS(cases), describe)

static void put_event(const EventList *events, const Event *event, bool keys, GString *out)
{
    for (uint32_t i = 0; i < event->argument_count; i++) {
        const Argument *argument = &event->arguments[i];
        Word noun = events->nouns[argument->bunsetsu].general;
        if (!argument->circumstance && argument->particle.size && noun.text.size) {
            text_append(out, keys ? noun.key : noun.text);
            text_append(out, argument->particle);
        }
    }
    text_append(out, keys ? event->form.key : event->form.text);
}

static void describe_first(const EventList *events, GString *out)
{
    if (events->count)
        put_event(events, events->events, false, out);
}

static void describe_last(const EventList *events, GString *out)
{
    if (events->count)
        put_event(events, &events->events[events->count - 1], false, out);
}

static void describe_tie(const EventList *events, GString *out)
{
    g_string_printf(out, "%s %s", connective_name(events->events->connective),
                    modality_name(events->events->modality));
}

static void describe_weight(const EventList *events, GString *out)
{
    const Event *event = events->events;
    g_string_assign(out, event->framing ? "framing" : event->light ? "light" : "full");
}

static void describe_opener(const EventList *events, GString *out)
{
    g_string_assign(out, connective_name(events->opener));
}

TEST(nouns_lose_names_and_numbers_and_keep_what_they_need)
{
    static const Case cases[] = {
        {"東京地裁が請求を退けた。", "地裁が請求を退ける"},
        {"田中さんが転倒した。", "転倒する"},
        {"A様が転倒した。", "転倒する"},
        {"Bさんが就任した。", "就任する"},
        {"お客様が転倒した。", "お客が転倒する"},
        {"利用者様が転倒した。", "利用者が転倒する"},
        {"4tトラックが横転した。", "トラックが横転する"},
        {"作業員Aが転倒した。", "作業員が転倒する"},
        {"トラック2台が衝突した。", "トラックが衝突する"},
        {"3月10日に店が閉店した。", "店が閉店する"},
        {"右足首を捻挫した。", "足首を捻挫する"},
        {"一酸化炭素が発生した。", "一酸化炭素が発生する"},
        {"これを落とした。", "落とす"},
        {"脚立の上から落ちた。", "脚立の上から落ちる"},
        {"上から落ちた。", "落ちる"},
        {"財布のひもが固い。", "財布のひもが固い"},
        {"暑い日が続いた。", "暑い日が続く"},
        {"必要な物しか買わない。", "必要な物を買わない"},
        {"車の下敷きになった。", "車の下敷きになる"},
    };
    CHECK(cases, describe_last);
}

TEST(a_cause_written_as_a_noun_is_an_event)
{
    static const Case cases[] = {
        {"ポンプの不良により停止した。", "ポンプの不良"},
        {"大雨のため運休した。", "大雨"},
        {"台風で屋根が飛んだ。", "台風"},
        {"工事の影響で渋滞した。", "工事"},
        {"需要の増加に伴い、工場を建てた。", "需要の増加"},
        {"バッテリー上がりで止まった。", "バッテリー上がり"},
        {"クレーンにより荷を運んだ。", "クレーンによって荷を運ぶ"},
        {"報道によると、橋が落ちた。", "橋が落ちる"},
    };
    CHECK(cases, describe_first);
}

TEST(a_clause_has_a_connective_and_a_modality)
{
    static const Case cases[] = {
        {"転んだ。", "end fact"},
        {"転び、泣いた。", "continuative fact"},
        {"転んで泣いた。", "te fact"},
        {"泣きながら走った。", "while fact"},
        {"走行中、止まった。", "during fact"},
        {"降りる際に転んだ。", "when fact"},
        {"押したところ、動いた。", "thereupon fact"},
        {"押したら動いた。", "thereupon fact"},
        {"押したら動く。", "if condition"},
        {"手を洗ってから食べる。", "after fact"},
        {"寝る前に歯を磨く。", "before fact"},
        {"雨が降ったため、中止した。", "because fact"},
        {"雨が降るため、中止した。", "because fact"},
        {"荷を取るため、棚に登った。", "purpose intention"},
        {"点検のため、機械を止めた。", "purpose intention"},
        {"水漏れのため、機械を止めた。", "because fact"},
        {"パンを買いに行った。", "purpose intention"},
        {"降りようとして転んだ。", "trying intention"},
        {"スイッチを押すと、音が鳴る。", "whenever fact"},
        {"客が来ると思う。", "quote guess"},
        {"押したが動かない。", "although fact"},
        {"雨も降るし、風も吹く。", "list fact"},
        {"落ちた板を拾った。", "relative fact"},
        {"板を外す作業中、転落した。", "during fact"},
        {"板が落ちるのを見た。", "complement fact"},
        {"家を買いたい。", "end wish"},
        {"書類を出さなければならない。", "end obligation"},
        {"書類を出してください。", "end request"},
        {"雨が降るそうだ。", "end hearsay"},
        {"火災に至るおそれがある。", "end guess"},
        {"雨が降りますか。", "end question"},
    };
    CHECK(cases, describe_tie);
}

TEST(light_and_framing_predicates_are_flagged)
{
    static const Case cases[] = {
        {"屋根から墜落した。", "full"},
        {"火災が発生した。", "light"},
        {"影響を受けた。", "light"},
        {"競争の激化により、撤退した。", "light"},
        {"社長が発表した。", "framing"},
        {"彼は会長だ。", "framing"},
        {"倍率が2倍になった。", "framing"},
        {"赤字が3億円に達した。", "framing"},
        {"内訳をみると、赤字が多い。", "framing"},
    };
    CHECK(cases, describe_weight);
}

TEST(a_sentence_opens_with_its_tie_to_the_last)
{
    static const Case cases[] = {
        {"そのため、電車が遅れた。", "because"},
        {"その後、死亡した。", "after"},
        {"しかし、動かなかった。", "although"},
        {"電車が遅れた。", "end"},
    };
    CHECK(cases, describe_opener);
}

static bool same_key(const char *first, const char *second)
{
    g_autoptr(GString) a = g_string_new("");
    g_autoptr(GString) b = g_string_new("");
    EventList events = events_of(first);
    put_event(&events, events.events, true, a);
    events = events_of(second);
    put_event(&events, events.events, true, b);
    return g_string_equal(a, b);
}

TEST(keys_join_spellings_and_not_homophones)
{
    assert_true(same_key("段差につまずいた。", "段差に躓いた。"));
    assert_true(same_key("指をはさまれた。", "指を挟まれた。"));
    assert_true(same_key("機械に巻込まれた。", "機械に巻き込まれた。"));
    assert_true(same_key("売り上げが伸びた。", "売上が伸びた。"));
    assert_true(same_key("コンピューターが止まった。", "コンピュータが止まった。"));
    assert_true(same_key("下敷きとなった。", "下敷きになった。"));
    assert_true(same_key("車にひかれた。", "車に轢かれた。"));
    assert_false(same_key("音をたてた。", "音を建てた。"));
    assert_false(same_key("人がいる。", "人が射る。"));
    assert_false(same_key("ビールが売れた。", "ビルが売れた。"));
}

static void assert_typed(const char *text, const char *expected)
{
    Sentence sentence;
    EventList events;
    assert_true(worker_analyze(worker, text_of(text), NULL, DEPTH_TREES, &sentence, &events, NULL));
    int32_t index = extract_typed_event(worker->extractor, &sentence, &worker->arena, &events);
    g_autoptr(GString) found = g_string_new("");
    if (index >= 0)
        put_event(&events, &events.events[index], false, found);
    assert_string_equal(found->str, expected);
}

TEST(a_typed_phrase_means_its_last_event)
{
    assert_typed("墜落", "墜落する");
    assert_typed("バランスを崩して", "バランスを崩す");
    assert_typed("逮捕された", "逮捕される");
    assert_typed("ポンプの不良", "ポンプの不良");
    assert_typed("脚立", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_starts_afresh_only_past_its_share_of_memory),
        cmocka_unit_test(nouns_lose_names_and_numbers_and_keep_what_they_need),
        cmocka_unit_test(a_cause_written_as_a_noun_is_an_event),
        cmocka_unit_test(a_clause_has_a_connective_and_a_modality),
        cmocka_unit_test(light_and_framing_predicates_are_flagged),
        cmocka_unit_test(a_sentence_opens_with_its_tie_to_the_last),
        cmocka_unit_test(keys_join_spellings_and_not_homophones),
        cmocka_unit_test(a_typed_phrase_means_its_last_event),
    };
    return cmocka_run_group_tests(tests, open_analyzer, close_analyzer);
}
