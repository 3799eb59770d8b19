"""Which reports a typed event finds, the row that each goes under, and a codebook's changes."""

import shutil

import pytest
from mining import records
from questions import mine_rows

STALLS = {
    "P1": "燃料ポンプの不良によりエンストした。",
    "P2": "燃料ポンプの不良により、エンジンが停止した。",
    "P3": "フューエルポンプが故障して燃料が届かず、エンジンが止まった。",
    "B1": "タイミングベルトが切れたため、エンストが発生した。",
    "B2": "タイミングベルトが破断したため、エンストした。",
    "N1": "高速道路を走行中にエンストした。",
}
NO_STALLS = {
    "X1": "警告灯は点いたが、エンストしなかった。",
    "X2": "坂道でエンストしそうになった。",
    "X3": "電池が切れたため、時計が止まった。",
}
REVIEWS = {
    "V1": ("1", "料理はおいしかったが、部屋が狭かった。"),
    "V2": ("1", "部屋が狭い。"),
    "V3": ("1", "案内が分かりにくい。"),
    "V4": ("5", "部屋は狭いが、料理がおいしかった。"),
    "V5": ("5", "料理がとてもおいしい。"),
    "V6": ("5", "食事が美味しかった。"),
}
PUMP, BELT = "燃料ポンプの不良", "タイミングベルトが切れる"


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    reports = {name: ("", text) for name, text in (STALLS | NO_STALLS).items()} | REVIEWS
    rows = [
        {"番号": name, "評価": rating, "状況": text} for name, (rating, text) in reports.items()
    ]
    return mine_rows(jitai, tmp_path_factory.mktemp("concepts"), rows, "--id-column", "番号")


def causes(jitai, base, *question):
    rows = records(jitai, "causes", base, *question, "--documents")
    return {row["document"]: row["cause"] for row in rows}


def corrected(jitai, base, folder, codebook):
    (folder / "codebook.txt").write_text(codebook, encoding="utf-8")
    copy = shutil.copy(base, folder)
    jitai("rank", copy, "--codebook", folder / "codebook.txt")
    return copy


@pytest.mark.parametrize("typed", ["エンスト", "エンジンが停止した", "エンジン停止"])
def test_a_typed_event_finds_its_concept_but_no_denial_or_near_miss(jitai, base, typed):
    assert causes(jitai, base, typed).keys() == STALLS.keys()


def test_a_report_goes_under_what_is_at_fault_in_its_commonest_wording(jitai, base):
    wanted = {"P1": PUMP, "P2": PUMP, "P3": PUMP, "B1": BELT, "B2": BELT, "N1": None}
    assert causes(jitai, base, "エンスト") == wanted


def test_a_rating_is_explained_by_what_agrees_with_it(jitai, base):
    low = causes(jitai, base, "--outcome", "評価=1")
    assert low == {"V1": "部屋が狭い", "V2": "部屋が狭い", "V3": "案内が分かりにくい"}
    [high] = set(causes(jitai, base, "--outcome", "評価=5").values())
    assert high in ("料理がおいしい", "料理がとてもおいしい", "食事が美味しい")  # each is told once


@pytest.mark.parametrize(
    ("codebook", "changes"),
    [
        (f"ポンプ = {PUMP}", {"P1": "ポンプ", "P2": "ポンプ", "P3": "ポンプ"}),
        (f"{PUMP} = {BELT}", {"B1": PUMP, "B2": PUMP}),
        ("split 破断 = タイミングベルトが破断する", {"B2": "破断"}),
        (f"drop {BELT}", {"B1": None, "B2": None}),
        (f"[causes エンスト]\nmove {BELT} = N1\nmove - = P3", {"N1": BELT, "P3": None}),
        (f"[causes 発火]\ndrop {BELT}", {}),
    ],
)
def test_a_codebook_changes_what_it_names_and_nothing_else(
    jitai, base, tmp_path, codebook, changes
):
    after = causes(jitai, corrected(jitai, base, tmp_path, codebook), "エンスト")
    assert after == causes(jitai, base, "エンスト") | changes


def test_a_codebook_outlasts_add_and_takes_in_new_wordings(jitai, base, tmp_path):
    copy = corrected(jitai, base, tmp_path, f"ポンプ = {PUMP}")
    later = tmp_path / "later.csv"
    later.write_text("番号,状況\nL1,燃料ポンプの作動不良によりエンストした。\n", encoding="utf-8")
    jitai("add", copy, later, "--column", "状況", "--id-column", "番号")
    assert causes(jitai, copy, "エンスト")["L1"] == "ポンプ"


def test_a_faulty_codebook_is_refused_and_the_base_is_kept(jitai, base, tmp_path):
    (tmp_path / "codebook.txt").write_text("# 注\nポンプ\n", encoding="utf-8")
    before = base.read_bytes()
    result = jitai("rank", base, "--codebook", tmp_path / "codebook.txt", check=False)
    assert result.returncode == 1 and "codebook.txt:2" in result.stderr
    assert base.read_bytes() == before


def test_a_row_of_many_things_does_not_pass_for_one_of_them(jitai, tmp_path):
    things = ["乗用車", "トラック", "バス", "タクシー", "ダンプカー", "トレーラー", "バイク"]
    rows = [{"状況": f"{thing}と衝突したため、転落した。"} for thing in things]
    [name] = set(causes(jitai, mine_rows(jitai, tmp_path, rows), "転落").values())
    assert name in [f"{thing}などと衝突する" for thing in things]


def test_nor_does_a_row_of_effects(jitai, tmp_path):
    parts = ["手首", "足首", "鎖骨", "肋骨", "腰椎", "骨盤", "大腿骨", "膝"]
    base = mine_rows(jitai, tmp_path, [{"状況": f"転倒して{part}を骨折した。"} for part in parts])
    name = records(jitai, "effects", base, "転倒")[0]["effect"]
    assert name in [f"{part}などを骨折する" for part in parts]


@pytest.mark.parametrize(
    ("cause", "told_as", "times"),
    [("路面が凍結する", "路面が凍結して", 1), ("床が濡れる", "床が濡れて", 5)],
)
def test_a_common_step_takes_neither_the_reports_nor_the_row_of_its_cause(
    jitai, tmp_path, cause, told_as, times
):
    places = ["廊下", "階段", "倉庫", "厨房", "玄関"]
    wanted = {f"{place}で足を滑らせ、転倒した。": "足を滑らせる" for place in places}
    wanted |= {
        f"{day + 1}日、{told_as}いたため足を滑らせ、転倒した。": cause for day in range(times)
    }
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in wanted])
    rows = records(jitai, "causes", base, "転倒", "--documents")
    assert {row["text"]: row["cause"] for row in rows} == wanted


def test_a_typed_name_keeps_its_thing_in_parentheses(jitai, tmp_path):
    texts = ["強風でクレーンが倒れた。", "地震で脚立が倒れた。"]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    rows = records(jitai, "causes", base, "倒れる（クレーン）", "--documents")
    assert [row["text"] for row in rows] == texts[:1]


def low_rating_causes(jitai, folder, low, high=()):
    rows = [{"点": "3", "状況": text} for text in low] + [
        {"点": "9", "状況": text} for text in high
    ]
    found = records(
        jitai, "causes", mine_rows(jitai, folder, rows), "--outcome", "点<=5", "--documents"
    )
    return {row["text"]: row["cause"] for row in found}


def test_a_reason_given_as_a_wish_is_not_named_as_a_fact(jitai, tmp_path):
    wanted = {"自動販売機があると助かります。": "自動販売機がほしい", "部屋が狭い。": "部屋が狭い"}
    assert low_rating_causes(jitai, tmp_path, wanted) == wanted


def test_two_faults_of_one_thing_are_two_rows(jitai, tmp_path):
    texts = ["トイレが汚い。", "トイレが遠い。", "駐車場が狭い。", "駐車場が有料だった。"]
    assert len(set(low_rating_causes(jitai, tmp_path, texts).values())) == len(texts)


def test_praise_is_no_cause_of_a_rating_that_is_politer_than_it_is_high(jitai, tmp_path):
    polite = ["景色がきれいだった。", "料理がおいしかった。", "温泉が良かった。"]
    mixed = "料理はおいしかったが、部屋が狭かった。"
    found = low_rating_causes(jitai, tmp_path, [*polite, mixed], polite * 3)
    assert found[mixed] == "部屋が狭い"


def test_a_restatement_of_the_outcome_is_no_cause_of_it(jitai, tmp_path):
    texts = {
        "来客数が少なく、客数が減っている。": None,
        "来客数が伸びないため、客数が前年を下回った。": None,
        "長雨で客足が鈍く、来客数が減少した。": "長雨",
        "観光客が少ないため、来客数が減少した。": "観光客が少ない",
    }
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    rows = records(jitai, "causes", base, "客数が減る", "--documents")
    assert {row["text"]: row["cause"] for row in rows} == texts
    assert not any(row["other_causes"] for row in rows)


@pytest.mark.parametrize(
    "typed", ["ドラグ・ショベル", "ドラグショベル", "ドラグ・ショベルが転倒する"]
)
def test_a_loanword_is_one_thing_with_or_without_its_dot(jitai, tmp_path, typed):
    things = ["ドラグ・ショベル", "ドラグショベル", "トラクター・ショベル"]
    rows = [{"番号": thing, "状況": f"路肩が崩れ、{thing}が転倒した。"} for thing in things]
    base = mine_rows(jitai, tmp_path, rows, "--id-column", "番号")
    assert list(causes(jitai, base, typed)) == things[:2]


@pytest.mark.parametrize(
    "texts",
    [
        ["コインロッカーがない。", "コインロッカーがほしい。", "コインロッカー"],
        ["自動販売機がなかった。", "自動販売機があると助かる。", "自動販売機が少ない。"],
    ],
)
def test_a_wish_or_a_bare_name_joins_the_lack_that_it_hints_at(jitai, tmp_path, texts):
    [name] = set(low_rating_causes(jitai, tmp_path, texts).values())
    assert name not in (None, "コインロッカー")


def test_a_cause_may_be_told_of_a_noun_with_no_link(jitai, tmp_path):
    text = "バイクで市道を走行中、センターラインを越えてきた軽トラックと正面衝突した。"
    [row] = records(
        jitai, "causes", mine_rows(jitai, tmp_path, [{"状況": text}]), "衝突", "--documents"
    )
    assert "センターラインを越え" in row["cause"]


@pytest.mark.parametrize("manner", ["少しずつ", "大幅に", "極端に", "徐々に", "98%に"])
def test_how_much_a_thing_changes_hides_no_event(jitai, tmp_path, manner):
    texts = [f"値上げで来客数が{manner}減っている。", "来客数は減っていない。"]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    rows = records(jitai, "causes", base, "客数が減る", "--documents")
    assert [row["text"] for row in rows] == texts[:1]


@pytest.mark.parametrize(
    "causes_told",
    [
        ("清掃実施", "清掃未実施"),
        ("カード対応", "カード非対応"),
        ("ペット同伴可", "ペット同伴不可"),
    ],
)
def test_a_prefix_of_denial_parts_two_rows(jitai, tmp_path, causes_told):
    rows = [{"状況": f"{cause}のため、苦情が出た。"} for cause in causes_told]
    found = records(jitai, "causes", mine_rows(jitai, tmp_path, rows), "苦情", "--documents")
    assert len({row["cause"] for row in found} - {None}) == 2


def test_a_wish_and_a_complaint_in_the_same_words_are_two_rows(jitai, tmp_path):
    wanted = {"喫煙所があるとよい。": "喫煙所がほしい", "喫煙所があるのが嫌だ。": "喫煙所がある"}
    assert low_rating_causes(jitai, tmp_path, wanted) == wanted


def test_a_hyphen_in_a_latin_name_cuts_no_wording(jitai, tmp_path):
    base = mine_rows(jitai, tmp_path, [{"状況": "Wi-Fi故障のため、会議が遅れた。"}])
    [row] = records(jitai, "causes", base, "遅れる", "--documents")
    assert row["cause"] == "Wi-Fi故障"


def test_good_and_bad_effects_of_one_event_share_no_row(jitai, tmp_path):
    texts = ["猛暑で夏物の動きが好調だ。", "猛暑で夏物がよく売れる。", "猛暑で秋物の動きが鈍い。"]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    *good, bad = (row["effect"] for row in records(jitai, "effects", base, "猛暑", "--documents"))
    assert bad and bad not in good


def test_a_main_outcome_takes_in_the_wordings_that_only_say_where(jitai, tmp_path):
    falls = ["墜落した", "墜落した", "屋根から墜落した", "地面に墜落した"]
    texts = [f"足を滑らせて{fall}。" for fall in falls]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    first = records(jitai, "causes", base)[0]
    assert (first["outcome"], first["documents"]) == ("墜落する", 4)
