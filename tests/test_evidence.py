"""What the default method promises, on made-up corpora whose right answers are plain."""

import sqlite3
from collections import Counter

import pytest
from mining import REPORTS, mine, records

PLACES = ["倉庫", "工場", "屋上", "階段", "現場", "通路", "駐車場", "厨房", "玄関", "事務所"]


def everywhere(sentence):
    """Ten reports that are no near-copies of each other."""
    return [
        f"{place}を点検していた。" * (i % 2) + sentence.format(place)
        for i, place in enumerate(PLACES)
    ]


@pytest.fixture(scope="module")
def example(jitai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    return mine(jitai, folder, REPORTS), folder / "kb.db"


def test_a_small_corpus_gives_pairs_with_scores_between_0_and_1(example):
    pairs, _ = example
    assert len(pairs) > 100
    assert all(0 < pair["score"] < 1 and pair["evidence"] for pair in pairs.values())
    once = [pair["score"] for pair in pairs.values() if pair["count"] == 1]
    assert sum(once) / len(once) < 0.5 and max(once) < 0.75


def test_patterns_have_words_and_reach_the_next_sentence(jitai, example):
    reliability = {p["pattern"]: p["reliability"] for p in records(jitai, "patterns", example[1])}
    assert reliability["1-0 ため"] > reliability["next-background"] > 0


def test_copies_count_as_cases_but_not_as_evidence(jitai, tmp_path):
    complaint = "{}月に冷却水が漏れたため、エンジンが焼き付いた。"
    pairs = [
        mine(jitai, tmp_path, REPORTS + [complaint.format(i % 12 + 1) for i in range(n)])
        for n in (1, 147)
    ]
    once, often = (
        [p for (_, second), p in found.items() if "焼き付く" in second][0] for found in pairs
    )
    assert (often["count"], often["documents"]) == (147, 147)
    assert often["score"] == pytest.approx(once["score"], abs=0.01)


def test_only_what_happened_is_counted(jitai, tmp_path):
    texts = everywhere("{}で油が漏れて引火した。")
    texts += [
        "油が漏れて引火するかもしれない。",
        "油が漏れれば引火する。",
        "油が漏れたが引火しなかった。",
    ]
    pairs = mine(jitai, tmp_path, texts)
    assert [
        pair["count"] for (a, b), pair in pairs.items() if "漏れる" in a and b.endswith("引火する")
    ] == [10]


@pytest.mark.parametrize(
    ("sentence", "first", "second", "relation"),
    [
        ("{}で配管が腐食したため、蒸気が噴出した。", "腐食する", "噴出する", "cause"),
        ("{}で塗装する前に洗浄した。", "洗浄する", "塗装する", None),
        ("{}で電球を交換するために脚立に登った。", "登る", "交換する", "purpose"),
        ("{}で感電した。手袋は着用していなかった。", "着用しない", "感電する", None),
        ("{}でポンプの不良により浸水した。", "不良", "浸水する", "cause"),
    ],
)
def test_the_connective_gives_the_order_and_the_relation(
    jitai, tmp_path, sentence, first, second, relation
):
    pairs = mine(jitai, tmp_path, REPORTS + everywhere(sentence)).values()
    (pair,) = (
        p
        for p in pairs
        if (p["first"]["form"], p["second"]["form"]) == (first, second) and p["count"] >= 10
    )
    assert relation in (None, pair["relation"])


@pytest.mark.parametrize(
    ("sentence", "form", "is_earlier"),
    [
        ("保護帽を着用していた。", "着用する", True),
        ("安全帯を着用していたが、使用していなかった。", "着用する", True),
        ("保護帽を着用しており、親綱も設置していた。", "着用する", True),
        ("その後、入院していた。", "入院する", False),
    ],
)
def test_how_things_stood_comes_before_the_last_sentence(
    jitai, tmp_path, sentence, form, is_earlier
):
    pairs = mine(jitai, tmp_path, ["足場から墜落した。" + sentence]).values()
    forms = {(pair["first"]["form"], pair["second"]["form"]) for pair in pairs}
    assert ((form, "墜落する") in forms, ("墜落する", form) in forms) == (
        is_earlier,
        not is_earlier,
    )


def test_an_event_keeps_the_argument_that_it_needs_and_no_other(jitai, tmp_path):
    pairs = mine(jitai, tmp_path, REPORTS + everywhere("作業員が{}でバランスを崩し、墜落した。"))
    assert [first for first, second in pairs if "崩す" in first and "墜落" in second] == [
        "バランスを崩す"
    ]


def test_near_duplicates_are_one_pair_with_variants(jitai, tmp_path):
    verbs = ["起き", "生じ", "発生し"]
    texts = [text for verb in verbs for text in everywhere("{}で亀裂が" + verb + "、漏水した。")]
    pairs = mine(jitai, tmp_path, REPORTS + texts)
    (pair,) = (
        pair for (first, second), pair in pairs.items() if "亀裂" in first and second == "漏水する"
    )
    assert (pair["count"], pair["documents"], len(pair["variants"])) == (30, 30, 2)


def test_spellings_are_one_event_in_the_commonest(jitai, tmp_path):
    texts = everywhere("{}でつまずいて転倒した。") + everywhere("{}で躓いて転倒した。")[:3]
    assert mine(jitai, tmp_path, texts)["つまずく", "転倒する"]["count"] == 13


def test_who_is_shared_has_a_role_on_both_sides(jitai, tmp_path):
    mine(jitai, tmp_path, everywhere("男が{}で事件を起こし、検挙された。"))
    database = sqlite3.connect(tmp_path / "kb.db")
    query = "SELECT word, first_role, second_role FROM pair_participants WHERE first LIKE '%起こす'"
    assert database.execute(query).fetchall() == [("男", "agent", "object")]
    assert database.execute("SELECT role FROM arguments WHERE word = '事件'").fetchone() == (
        "object",
    )


def test_synonyms_join_events_and_ignored_ones_vanish(jitai, tmp_path):
    texts = everywhere("{}で立ち往生して追突された。") + everywhere("{}で足が止まって追突された。")
    texts += everywhere("{}で点検したところ、異音がした。")
    (tmp_path / "synonyms.txt").write_bytes("立ち往生する = 足が止まる\r\n".encode("cp932"))
    (tmp_path / "ignore.txt").write_text("# not of interest\n点検した\n")
    lists = ["--synonyms", tmp_path / "synonyms.txt", "--ignore", tmp_path / "ignore.txt"]
    assert any("点検" in first for first, _ in mine(jitai, tmp_path, texts))
    pairs = mine(jitai, tmp_path, texts, *lists)
    assert {texts: pair["count"] for texts, pair in pairs.items()} == {
        ("立ち往生する", "追突される"): 20
    }


def test_seeds_raise_their_patterns(jitai, tmp_path):
    texts = REPORTS + everywhere("{}で居眠りしながら運転した。")

    def reliability(*options):
        mine(jitai, tmp_path, texts, *options)
        return {
            p["pattern"]: p["reliability"] for p in records(jitai, "patterns", tmp_path / "kb.db")
        }

    (tmp_path / "seeds.tsv").write_text("居眠り\t運転した\n")
    seeded = reliability("--seeds", tmp_path / "seeds.tsv")
    assert seeded["1-0 ながら"] > reliability()["1-0 ながら"]


@pytest.mark.parametrize(
    ("report", "cause", "effect"),
    [
        ("雨が降って道が濡れた。雨が降って道が濡れた。", "降る", "濡れる"),
        ("転倒した。床が濡れていたためだ。", "濡れる", "転倒する"),
        ("転倒したのは、床が濡れていたからだ。", "濡れる", "転倒する"),
    ],
)
def test_no_pair_is_reversed_by_the_order_of_telling(jitai, tmp_path, report, cause, effect):
    pairs = mine(jitai, tmp_path, everywhere("{}で" + report)).values()
    told = {(p["first"]["form"], p["second"]["form"]): p["relation"] for p in pairs}
    assert told[cause, effect] == "cause" and (effect, cause) not in told


def test_what_only_follows_is_no_cause(jitai, tmp_path):
    pairs = mine(jitai, tmp_path, everywhere("{}で書類を受け取った後、署名した。")).values()
    assert [pair["relation"] for pair in pairs if pair["count"] == 10] in (
        ["precedence"],
        ["presupposition"],
    )


def test_wordings_of_one_concept_are_counted_together_under_the_commonest(jitai, tmp_path):
    texts = everywhere("{}でオイルが漏れたため、転倒した。")
    texts += everywhere("{}でオイル漏れにより転倒した。")[:4]
    pair = mine(jitai, tmp_path, texts)["オイルが漏れる", "転倒する"]
    assert (pair["documents"], [variant["count"] for variant in pair["variants"]]) == (14, [4])


def test_concepts_that_take_one_name_make_one_pair_with_both_counts(jitai, tmp_path):
    texts = everywhere("{}でトラックが後進したため、トラックに轢かれた。")
    texts += everywhere("{}でトラックが後進したため、トラックにひかれた。")[:4]
    pairs = mine(jitai, tmp_path, texts)
    assert pairs["トラックが後進する", "トラックに轢かれる"]["documents"] == 14
    assert ("トラックが後進する", "トラックにひかれる") not in pairs


def test_a_noun_is_one_event_with_or_without_its_etcetera(jitai, tmp_path):
    texts = ["台風の影響で来客数が減少した。", "天候不順や台風等の影響で来客数が減少している。"]
    assert mine(jitai, tmp_path, texts)["台風", "来客数が減少する"]["documents"] == 2


def test_an_event_names_the_thing_that_its_report_gave_earlier(jitai, tmp_path):
    pairs = mine(jitai, tmp_path, everywhere("{}でベルトが劣化し、切れた。"))
    assert ("ベルトが劣化する", "ベルトが切れる") in pairs


def test_the_codebook_names_and_joins_events(jitai, tmp_path):
    texts = everywhere("{}で床が濡れていたため転倒した。") + everywhere(
        "{}で段差があったため転倒した。"
    )
    (tmp_path / "codebook.txt").write_text("merge 足元の不良 = 床が濡れる, 段差がある\n")
    pairs = mine(jitai, tmp_path, texts, "--codebook", tmp_path / "codebook.txt")
    assert pairs["足元の不良", "転倒する"]["documents"] == 20


def test_the_view_of_links_equals_the_command(jitai, example):
    told = records(jitai, "links", example[1].with_name("in.jsonl"))
    members = ["document", "relation", "confidence", "modality", "marker"]
    expected = [
        tuple(link[member] for member in members)
        + tuple(link[s][m] for s in ("cause", "effect") for m in ("text", "thing", "begin", "end"))
        for link in told
    ]
    rows = sqlite3.connect(example[1]).execute("SELECT * FROM links").fetchall()
    assert len(rows) > 100 and Counter(row[1:] for row in rows) == Counter(expected)


def test_praise_follows_better_from_what_is_good(jitai, tmp_path):
    reasons = {"部屋": ("清潔だ", "汚い"), "店員": ("親切だ", "横柄だ"), "駅": ("近い", "遠い")}
    told = [
        f"{thing}が{state.replace('だ', 'な')}ので満足した。"
        for thing, states in reasons.items()
        for state in states
    ]
    pairs = mine(jitai, tmp_path, REPORTS + told)
    for thing, states in reasons.items():
        good, bad = (pairs[f"{thing}が{state}", "満足する"]["score"] for state in states)
        assert good > bad
