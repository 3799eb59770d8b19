"""The tables of causes, effects and requests, on a survey whose every answer is known."""

import json
import re
import subprocess
from collections import Counter

import pytest
from mining import records
from questions import mine_rows, read_csv

CAUSE = "トイレが汚い"
ANSWERS = [
    *[("不満", "北", "トイレが汚い。", "清掃を増やす。")] * 5,
    *[("不満", "南", "トイレが汚い。", "看板を設置する。")] * 2,
    *[("不満", "南", "バスの本数が少ない。", "")] * 3,
    *[("不満", "北", "", "")] * 2,
    *[("満足", "北", "", "")] * 13,
]
STORIES = [
    *["ベルトが切れたため、ファンが止まった。"] * 4,
    *["ヒューズが飛んだため、ファンが止まった。"] * 2,
    "ファンが止まった。",
    *["ベンチを増やしてほしい。"] * 3,
]
UNHAPPY = ["--outcome", "評価=不満"]


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    rows = [dict(zip(["評価", "地区", "理由", "対策"], row, strict=True)) for row in ANSWERS]
    rows = [row | {"状況": ""} for row in rows]
    rows += [dict.fromkeys(rows[0], "") | {"状況": text} for text in STORIES]
    rows = [{"番号": f"R{i}", "cause": "own"} | row for i, row in enumerate(rows)]
    roles = ["--cause-column", "理由", "--measure-column", "対策", "--id-column", "番号"]
    return mine_rows(jitai, tmp_path_factory.mktemp("causes"), rows, *roles)


def counts(rows, name="cause"):
    return [(row[name], row["documents"]) for row in rows if row["documents"]]


def test_rows_add_up_and_end_with_the_reports_that_tell_no_cause(jitai, base):
    rows = records(jitai, "causes", base, "ファンが止まった")
    assert counts(rows) == [("ベルトが切れる", 4), ("ヒューズが飛ぶ", 2), (None, 1)]
    assert {row["of"] for row in rows} == {7}
    [quote] = rows[0]["evidence"]
    marked = [quote["text"][span["begin"] : span["end"]] for span in quote["spans"]]
    assert ["切れ" in marked[0], "止ま" in marked[1]] == [True, True]
    assert len(records(jitai, "causes", base, "ファンが止まる", "-e", 3)[0]["evidence"]) == 3


def test_effects_and_requests_are_counted_alike(jitai, base):
    assert counts(records(jitai, "effects", base, "ベルトが切れる"), "effect") == [
        ("ファンが止まる", 4)
    ]
    request, count = counts(records(jitai, "requests", base), "request")[0]
    assert ("ベンチ" in request, count) == (True, 3)
    assert records(jitai, "causes", base)[0]["outcome"] == "ファンが止まる"


def test_a_column_is_the_outcome_and_rates_are_of_all_who_answered(jitai, base):
    rows = records(jitai, "causes", base, *UNHAPPY)
    assert counts(rows) == [(CAUSE, 7), ("バスの本数が少ない", 3), (None, 2)]
    cells = records(jitai, "causes", base, *UNHAPPY, "--by", "地区")
    [north] = [cell for cell in cells if (cell["group"], cell["cause"]) == ("北", CAUSE)]
    assert [north[name] for name in ["documents", "of", "all", "rate"]] == [5, 7, 20, 5 / 20]
    assert sum(cell["documents"] for cell in cells) == 12
    south = records(jitai, "causes", base, *UNHAPPY, "--where", "地区=南")
    assert counts(south) == [("バスの本数が少ない", 3), (CAUSE, 2)]


def test_documents_keep_their_cells_apart(jitai, base):
    rows = read_csv(jitai("causes", base, *UNHAPPY, "--documents", "-f", "csv").stdout)
    assert [(row["理由"], row["対策"]) for row in rows] == [row[2:] for row in ANSWERS[:12]]
    assert (rows[0]["cause"], rows[0]["cause_"], rows[0]["source"]) == (
        CAUSE,
        "own",
        "reports.csv:2",
    )
    report = records(jitai, "causes", base, *UNHAPPY, "--documents")[0]
    assert "汚い" in report["text"][report["cause_span"]["begin"] : report["cause_span"]["end"]]
    assert [part["role"] for part in report["parts"]] == ["cause", "measure"]


def test_measures_are_crossed_with_causes(jitai, base):
    cells = records(jitai, "causes", base, *UNHAPPY, "--measures")
    taken = Counter(
        {cell["measure"]: cell["documents"] for cell in cells if cell["cause"] == CAUSE}
    )
    assert +taken == {"清掃を増やす": 5, "看板を設置する": 2}
    assert sum(cell["documents"] for cell in cells) == 12
    opening = ["--documents", "--row", CAUSE, "--measure", "看板を設置する"]
    assert [r["document"] for r in records(jitai, "causes", base, *UNHAPPY, *opening)] == [
        "R5",
        "R6",
    ]


def test_a_tree_points_from_cause_to_effect(jitai, base):
    for command, event in [("causes", "ファンが止まる"), ("effects", "ベルトが切れる")]:
        dot = jitai(command, base, event, "--depth", 2, "--format", "dot").stdout
        subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
        labels = dict(re.findall(r'(e\d+) \[label="(.*)"', dot))
        edges = re.findall(r'(e\d+) -> (e\d+) .*label="(\d+)"', dot)
        assert ("ベルトが切れる", "ファンが止まる", "4") in [
            (labels[a], labels[b], n) for a, b, n in edges
        ]


def test_a_table_comes_back_corrected_as_a_codebook(jitai, base, tmp_path):
    text = jitai("causes", base, *UNHAPPY, "--format", "codebook").stdout
    (tmp_path / "codebook.txt").write_text(text.replace(CAUSE, "衛生", 1))
    copy = tmp_path / "copy.db"
    copy.write_bytes(base.read_bytes())
    jitai("rank", copy, "--codebook", tmp_path / "codebook.txt")
    assert counts(records(jitai, "causes", copy, *UNHAPPY))[0] == ("衛生", 7)
    assert "衛生" in jitai("requests", copy, "--format", "codebook").stdout


def test_what_is_not_there_is_said(jitai, base):
    assert "Nothing matches 爆発" in jitai("causes", base, "爆発").stdout
    assert records(jitai, "causes", base, "爆発") == []
    assert (
        "No cause is called 雨" in jitai("causes", base, *UNHAPPY, "--documents", "--row=雨").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["止まる", *UNHAPPY], "choose an event or --outcome"),
        (["--outcome", "不満"], '--outcome "不満" needs a field and a value'),
        (["止まる", "--by", "地区", "--documents"], "choose one"),
        (["止まる", "--mentions"], "go with --documents"),
        (["止まる", "--rising"], "--date-column"),
        (["止まる", "--documents", "--format", "dot"], "the choices are"),
        (["止まる", "--depth", "9"], "5 at most"),
        ([""], "the event is empty"),
    ],
)
def test_wrong_usage_says_what_to_do(jitai, base, arguments, message):
    result = jitai("causes", base, *arguments, check=False)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


def test_the_table_of_measures_adds_up_and_prefers_those_that_say_what_is_done(jitai, tmp_path):
    rows = [
        {"評価": "不満", "状況": "", "理由": reason, "対策": measure}
        for reason, measure in [
            *[("トイレが汚い。", "清掃を増やす。徹底する。対策をする。")] * 3,
            *[("バスの本数が少ない。", "点検する。")] * 2,
            ("", ""),
        ]
    ]
    base = mine_rows(jitai, tmp_path, rows, "--cause-column", "理由", "--measure-column", "対策")
    cells = records(jitai, "causes", base, *UNHAPPY, "--measures")
    assert {cell["measure"] for cell in cells} == {"清掃を増やす", "点検する", None}
    shown = jitai("causes", base, *UNHAPPY, "--measures", "--top", 1).stdout
    assert re.findall(r"^(\S.*?) +(\d+)$", shown.split("Whatever")[0], re.MULTILINE) == [
        (CAUSE, "3"),
        ("(all others)", "2"),
        ("(no cause told)", "1"),
    ]


def test_a_stray_setting_gets_no_table(jitai, tmp_path):
    texts = ["ベルトが切れてエンストした。"] * 400 + ["高速道路を走行中にエンストした。"]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in texts])
    assert "走行" not in jitai("causes", base, "エンスト").stdout
    assert "走行" in jitai("causes", base, "エンスト", "--settings").stdout


def test_a_value_that_names_an_event_is_not_its_own_cause(jitai, tmp_path):
    texts = [
        "足を滑らせて墜落し、死亡した。",
        "屋根から転落し、死亡した。",
        "足場から墜落して死亡した。",
    ]
    source, base = tmp_path / "rows.csv", tmp_path / "rows.db"
    rows = [f"{i},墜落、転落,{i}日、{text}" for i, text in enumerate(texts * 4, 1)]
    source.write_text("\n".join(["id,型,text", *rows]), encoding="utf-8")
    jitai("mine", source, "-o", base, "--id-column", "id")
    lines = jitai("causes", base, "--outcome", "型=墜落、転落", "-f", "jsonl").stdout.splitlines()
    table = [(row["cause"], row["documents"]) for row in map(json.loads, lines)]
    assert table == [("足を滑らせる", 4), (None, 8)]


@pytest.mark.parametrize("value", ["墜落", "ついらく"])
def test_a_value_is_read_as_a_typed_event_is(jitai, tmp_path, value):
    texts = ["足を滑らせて墜落し、死亡した。", "足場から墜落して死亡した。"]
    base = mine_rows(jitai, tmp_path, [{"型": value, "状況": text} for text in texts])
    by_value, typed = (
        [row["cause"] for row in records(jitai, "causes", base, *question, "--documents")]
        for question in (["--outcome", f"型={value}"], [value])
    )
    assert by_value == typed == ["足を滑らせる", None]


@pytest.mark.parametrize(("narrowed", "untold"), [([], 3), (["--row", CAUSE], 0)])
def test_measures_are_counted_by_group(jitai, base, narrowed, untold):
    rows = records(jitai, "causes", base, *UNHAPPY, "--measures", "--by", "地区", *narrowed)
    cells = {(row["group"], row["measure"]): row["documents"] for row in rows}
    assert cells["北", "清掃を増やす"] == 5
    assert (cells["南", "看板を設置する"], cells["南", None]) == (2, untold)
