"""Questions about generated reports, checked against a direct count of their rows."""

import re
import shutil
import sqlite3
from collections import Counter

import pytest
from falls import CAUSES, COLUMNS, HARNESS, PLACES, ROWS, causes, mine, numbers, rows
from mining import records, write_documents
from questions import forms, mine_rows, on_terminal, read_csv, texts, width


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    return mine(jitai, tmp_path_factory.mktemp("query"))


def matching(jitai, base, *arguments):
    return [row["document"] for row in records(jitai, "query", base, *arguments, "--documents")]


@pytest.mark.parametrize(
    "typed",
    [
        "墜落",
        "墜落する",
        "墜落した",
        "墜落して",
        "墜落しました。",
        " 墜落　",
        "ついらく",
        "ツイラクした",
    ],
)
def test_an_event_is_read_as_typed_and_counts_only_where_it_happened(jitai, base, typed):
    assert matching(jitai, base, typed) == numbers(rows(fall="墜落"))


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("バランスを崩して", "バランスを崩し"),
        ("ﾊﾞﾗﾝｽを崩した", "バランスを崩し"),
        ("墜落しなかった", "墜落しなかった"),
        ("躓く", "つまずい"),
        ("てんとう", "転倒"),
        ("脚立", "脚立"),
        ("足場", "足場"),
        ("ロープ", "でロープ"),
    ],
)
def test_phrases_nouns_and_spellings(jitai, base, typed, written):
    assert matching(jitai, base, typed) == numbers(row for row in ROWS if written in row["状況"])


FAULTS = [
    *["オイルが漏れて、煙が出た。"] * 3,
    *["エンジンオイルが漏れて、煙が出た。"] * 3,  # common enough for the index
    "ミッションオイルが配管から漏れた。",
    "オイルが給油配管から漏れた。",
    "オイルタンクが漏れた。",
    "エンジンオイルを替えたら、水が漏れた。",
    "ミッションオイルが漏れなかった。",
    "ABSが故障し、ブレーキが効かなくなった。",
    "サイドブレーキが効かない。",
    "電動ポンプの不良により、停止した。",
    "足場上から墜落した。",
    "枠組足場の上から墜落した。",
    "足場を見て屋根の上から墜落した。",
]


@pytest.fixture(scope="module")
def faults(jitai, tmp_path_factory):
    table = [{"番号": number, "状況": text} for number, text in enumerate(FAULTS)]
    return mine_rows(jitai, tmp_path_factory.mktemp("faults"), table, "--id-column", "番号")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("オイルが漏れる", range(8)),
        ("エンジンオイルが漏れる", [3, 4, 5]),
        ("オイルが配管から漏れた", [6, 7]),
        ("ブレーキが効かない", [11, 12]),
        ("ブレーキが効かなくなった", [11, 12]),
        ("足場から墜落", [14, 15]),
        ("abs", [11]),
        ("ポンプの不良", [13]),
    ],
)
def test_an_event_takes_in_its_compounds_and_a_state_its_onset(jitai, faults, typed, found):
    assert matching(jitai, faults, typed) == [str(number) for number in found]


def test_the_pairs_of_compounds_are_listed_and_the_wordings_named(jitai, faults):
    pairs = records(jitai, "query", faults, "オイルが漏れる", "--after")
    assert sum(pair["matching"] for pair in pairs if pair["second"]["form"] == "出る") == 6
    heading = jitai("query", faults, "オイルが漏れる").stdout.splitlines()[0]
    assert "オイルが漏れる, エンジンオイルが漏れる or ミッションオイルが漏れる: 8 of" in heading


def test_an_event_with_two_arguments(jitai, base):
    found = matching(jitai, base, "包丁で指を切る", "--where", "業種=建設")
    assert found == numbers(row for row in rows(業種="建設") if "包丁" in row["状況"])


@pytest.mark.parametrize("industry", [None, *PLACES])
def test_pairs_are_counted_among_the_reports_that_match(jitai, base, industry):
    scope = rows(業種=industry) if industry else ROWS
    falls = [row for row in scope if row["fall"] == "墜落"]
    where = ["--where", f"業種={industry}"] if industry else []
    pairs = records(jitai, "query", base, "墜落", "--before", *where)
    counts = Counter(cause for row in falls for cause in causes(row))
    assert {pair["first"]["form"]: pair["matching"] for pair in pairs} == counts
    for pair in pairs:
        assert (pair["side"], pair["of"]) == ("before", len(falls))
        holders = numbers(row for row in falls if pair["first"]["form"] in causes(row))
        assert pair["evidence"]
        assert {quote["document"] for quote in pair["evidence"]} <= set(holders)
    shown = jitai("query", base, "墜落", "--before", *where).stdout
    assert f"墜落する: {len(falls)} of {len(scope)} reports" in shown
    assert f"Unexplained: {sum(not causes(row) for row in falls)} of {len(falls)} reports" in shown


def test_a_pair_of_one_report_explains_little(jitai, tmp_path):
    stories = ["つまずいて転んだ。"] * 2 + ["滑って転んだ。", "転んだ。"]
    base = mine_rows(jitai, tmp_path, [{"状況": text} for text in stories], "--method", "direct")
    shown = jitai("query", base, "転ぶ").stdout
    assert "Unexplained: 1 of 4" in shown
    assert "no other report has: 1." in shown
    assert "Unexplained: 2 of 4" in jitai("query", base, "転ぶ", "--min-documents", 2).stdout


def test_a_pair_is_the_same_in_query_as_in_pairs(jitai, base):
    for pair in records(jitai, "pairs", base):
        found = records(jitai, "query", base, pair["first"]["text"], "--after")
        [same] = [other for other in found if other["rank"] == pair["rank"]]
        assert pair | {"evidence": None} == {name: same[name] for name in pair} | {"evidence": None}


def test_or_takes_either_wording(jitai, base):
    falls = [row for row in ROWS if row["fall"]]
    assert matching(jitai, base, "墜落", "--or", "転落") == numbers(falls)
    for typed in ["墜落・転落", "墜落、転落", "墜落する/転落する"]:
        assert matching(jitai, base, typed) == numbers(falls)
    shown = jitai("query", base, "墜落", "--or", "転落").stdout
    for cause in CAUSES:
        count = len(rows(cause=cause, fall="転落"))
        assert re.search(rf"{cause} +→ +転落する.* {count} of {len(falls)}\n", shown)


def test_two_events_show_what_links_them(jitai, base):
    expected = rows(cause="崩す", fall="墜落")
    for events in [("バランスを崩す", "墜落"), ("墜落", "バランスを崩す")]:
        [pair] = records(jitai, "query", base, *events)
        assert (pair["side"], pair["matching"]) == ("between", len(expected))
        assert matching(jitai, base, *events) == numbers(expected)
    assert "patterns: " in jitai("query", base, "バランスを崩す", "墜落").stdout
    assert records(jitai, "query", base, "墜落", "バランスを崩す", "--after") == []


def test_a_noun_finds_the_pairs_of_its_sentences(jitai, base):
    pairs = [pair for pair in records(jitai, "query", base, "荷台") if forms(pair)[0] == "滑らせる"]
    assert sum(pair["matching"] for pair in pairs) == len(rows(place="荷台", cause="滑らせる"))
    assert all("荷台" in quote["text"] for pair in pairs for quote in pair["evidence"])


def test_near_events_are_suggested(jitai, base):
    assert re.match(
        "Nothing matches 堕落. Did you mean .*墜落", jitai("query", base, "堕落").stdout
    )
    result = jitai("query", base, "堕落", "--format", "jsonl")
    assert (result.stdout, "墜落" in result.stderr) == ("", True)


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        (["業種=建設", "業種=運送"], lambda row: row["業種"] != "小売"),
        (["業種=建設", "規模=大"], lambda row: (row["業種"], row["規模"]) == ("建設", "大")),
        (["業種!=建設"], lambda row: row["業種"] != "建設"),
        (["規模="], lambda row: not row["規模"]),
        (["業種 ＝ 建設"], lambda row: row["業種"] == "建設"),
        (["year=平成29年"], lambda row: row["year"] == "2017"),
        (["month=2017/3"], lambda row: row["month"] == "2017-03"),
        (["業種=漁業"], lambda row: False),
    ],
)
def test_where(jitai, base, conditions, holds):
    options = ["--date-column", "日付", *(f"--where={condition}" for condition in conditions)]
    scope = [row for row in ROWS if holds(row)]
    assert matching(jitai, base, *options) == numbers(scope)
    falls = [("崩す", "墜落する"), ("崩す", "転落する")]
    pairs = [pair for pair in records(jitai, "pairs", base, *options) if forms(pair) in falls]
    assert sum(pair["documents"] for pair in pairs) == sum(row["cause"] == "崩す" for row in scope)


def test_a_second_field_to_count_by_is_refused(jitai, base):
    result = jitai("query", base, "墜落", "--by", "業種", "--by", "規模", check=False)
    assert (result.returncode, "--by takes one field" in result.stderr) == (2, True)


def test_filters_and_order(jitai, base):
    pairs = records(jitai, "pairs", base)
    assert [pair["score"] for pair in pairs] == sorted((p["score"] for p in pairs), reverse=True)
    middle = pairs[len(pairs) // 2]
    for option, name in [("--min-score", "score"), ("--min-documents", "documents")]:
        kept = [pair for pair in pairs if pair[name] >= middle[name]]
        assert records(jitai, "pairs", base, option, middle[name]) == kept
    kept = [pair for pair in pairs if pair["relation"] == middle["relation"]]
    assert records(jitai, "pairs", base, "--relation", middle["relation"]) == kept
    assert records(jitai, "pairs", base, "--top", 2) == pairs[:2]
    by_documents = sorted(pairs, key=lambda pair: -pair["documents"])
    assert records(jitai, "pairs", base, "--sort", "documents") == by_documents
    assert len(records(jitai, "pairs", base, "--top", 1, "--evidence", 7)[0]["evidence"]) == 7


@pytest.mark.parametrize("field", ["業種", "規模", "year", "month"])
def test_by_counts_each_group(jitai, base, field):
    answer = records(
        jitai, "query", base, "墜落", "--by", field, "--date-column", "日付", "--before"
    )

    def count(some):
        return Counter(row[field] or None for row in some)

    totals = [line for line in answer if line["kind"] == "total"]
    assert {line["group"]: line["of"] for line in totals} == count(ROWS)
    falls = count(rows(fall="墜落"))
    assert all(line["documents"] == falls[line["group"]] for line in totals)
    assert all(line["share"] == line["documents"] / line["of"] for line in totals)
    slips = [line for line in answer if line["kind"] == "pair" and "滑らせる" in line["first"]]
    assert {line["group"]: line["documents"] for line in slips} == count(
        rows(fall="墜落", cause="滑らせる")
    )


def test_by_marks_what_is_unusual(jitai, base):
    answer = records(jitai, "query", base, "墜落", "--by", "業種")
    marked = {
        (line["group"], line["first"]): line["documents"] for line in answer if line["unusual"]
    }
    assert {group for group, first in marked if "滑らせる" in first} == {"運送"}
    scaffolds = rows(fall="墜落", place="足場") + rows(fall="墜落", place="枠組足場")
    assert marked["建設", "足場"] == len(scaffolds)


def test_a_trend_names_its_direction_and_the_undated(jitai, base):
    by_year = ["--by", "year", "--date-column", "日付"]
    shown = jitai("query", base, "墜落", *by_year).stdout
    assert "The share is rising." in shown
    assert f"No date: {len(rows(fall='墜落', year=None))} of these" in shown
    assert "The share is falling." in jitai("query", base, "転倒|落下|切る", *by_year).stdout
    assert "no clear trend" in jitai("query", base, "荷台", *by_year).stdout


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [(["墜落"], {"fall": "墜落"}), (["--where", "業種=建設"], {"業種": "建設"})],
)
def test_context_finds_the_missing_precaution(jitai, base, arguments, wanted):
    findings = {
        line["text"]: line for line in records(jitai, "query", base, *arguments, "--context")
    }
    found = findings["安全帯を着用しない"]
    assert (found["kind"], found["evidence"]) == ("negated", HARNESS)
    assert found["documents"] == sum(HARNESS in row["状況"] for row in rows(**wanted))
    assert found["of"] == len(rows(**wanted))
    assert not {"墜落する", "着用しない", "転倒する"} & set(findings)


def test_documents_come_back_with_their_columns(jitai, base):
    def export(*options):
        return read_csv(jitai("query", base, "墜落", "--documents", "-f", "csv", *options).stdout)

    falls = rows(fall="墜落")
    exported = export()
    for name in COLUMNS:
        assert [row[name] for row in exported] == [row[name] for row in falls]
    assert numbers(export("--unexplained")) == numbers(row for row in falls if not causes(row))
    assert numbers(export("--explained")) == numbers(filter(causes, falls))
    assert all(
        (fall["cause"] or "") in row["pairs"] for fall, row in zip(falls, exported, strict=True)
    )


def test_info_counts_the_values_of_each_field(jitai, base):
    [info] = records(jitai, "info", base)
    assert (info["documents"], info["method"]) == (len(ROWS), "evidence")
    [field] = [field for field in info["fields"] if field["name"] == "業種"]
    counts = Counter(row["業種"] for row in ROWS)
    assert {value["value"]: value["documents"] for value in field["values"]} == counts
    assert f"建設 ({counts['建設']})" in jitai("info", base).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["墜落", "--by", "業界"], "the fields are 番号, 業種, 規模, 日付."),
        (["墜落", "--where", "業=建設"], "Did you mean 業種?"),
        (["墜落", "--where", "建設"], "needs a field and a value"),
        (["墜落", "--by", "year", "--date-column", "業種"], "gives a year"),
        (["墜落", "--relation", "reason"], "the choices are cause"),
        (["墜落", "--context", "--documents"], "choose one"),
        (["墜落", "--context", "--format", "dot"], "the choices are table"),
        (["墜落", "--unexplained"], "go with --documents"),
        (["--context"], "needs an event or --where"),
        ([""], "the event is empty"),
        (["墜落|"], "the event is empty"),
        (["あ" * 1000], "too long"),
        ([], "name an event"),
    ],
)
def test_wrong_usage_says_what_to_do(jitai, base, arguments, message):
    result = jitai("query", base, *arguments, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("columns", [30, 80])
def test_tables_fit_the_terminal(jitai, base, columns):
    for command, *arguments in [
        ["pairs", "--evidence", "1"],
        ["info"],
        ["chains"],
        ["causes", "墜落", "--depth", "2"],
        ["causes", "墜落", "--by", "業種"],
        ["query", "墜落"],
        ["query", "墜落", "--context"],
        ["query", "墜落", "--documents"],
        ["query", "墜落", "--by", "month", "--date-column", "日付"],
    ]:
        lines = on_terminal(jitai, columns, command, base, *arguments)
        assert 0 < max(map(width, lines)) <= columns


def test_columns_line_up_for_wide_characters(jitai, base):
    header, *lines = jitai("pairs", base).stdout.splitlines()
    assert len(lines) == len(records(jitai, "pairs", base))
    assert {width(line) for line in lines} == {width(header)}
    assert len({width(line.split("→")[0]) for line in lines}) == 1


def test_a_query_honours_synonyms(jitai, tmp_path):
    (tmp_path / "synonyms.txt").write_text("墜落する = 転落する\n")
    base = mine(jitai, tmp_path, "--synonyms", "synonyms.txt", "--method", "direct")
    for typed in ["墜落", "転落した"]:
        assert matching(jitai, base, typed) == numbers(row for row in ROWS if row["fall"])
        assert {pair["relation"] for pair in records(jitai, "query", base, typed)} == {None}
    assert "names no relations" in jitai("pairs", base, "--relation=cause", check=False).stderr


def edited(base, folder, script):
    connection = sqlite3.connect(shutil.copy(base, folder))
    connection.executescript(script)
    connection.close()
    return folder / base.name


def test_a_pair_is_found_through_its_variants(jitai, base, tmp_path):
    pairs = {forms(pair): pair for pair in records(jitai, "pairs", base)}
    kept, folded = pairs["崩す", "墜落する"], pairs["つまずく", "転倒する"]
    base = edited(
        base,
        tmp_path,
        f"""INSERT INTO variants SELECT {kept["rank"]}, first, second, count FROM pairs
                WHERE id = {folded["rank"]};
            UPDATE pairs SET places = CAST(places || (SELECT places FROM pairs
                WHERE id = {folded["rank"]}) AS BLOB) WHERE id = {kept["rank"]};
            DELETE FROM pairs WHERE id = {folded["rank"]};""",
    )
    [pair] = [p for p in records(jitai, "query", base, "転倒") if p["rank"] == kept["rank"]]
    assert (texts(pair), pair["matching"]) == (texts(kept), folded["documents"])
    assert all("転倒" in quote["text"] for quote in pair["evidence"])


def test_a_base_without_records_answers_what_it_can(jitai, base, tmp_path):
    expected = [texts(pair) for pair in records(jitai, "query", base, "バランスを崩す")]
    base = edited(
        base,
        tmp_path,
        """UPDATE settings SET value = 0 WHERE name = 'records';
           DELETE FROM blocks; DELETE FROM cells; DELETE FROM fields; DELETE FROM terms;""",
    )
    pairs = records(jitai, "query", base, "バランスを崩す")
    assert [texts(pair) for pair in pairs] == expected
    assert all(pair["evidence"] and pair["of"] is None for pair in pairs)
    assert "バランスを崩して" in jitai("query", base, "バランス").stdout
    assert "墜落する" in jitai("chains", base, "バランスを崩す").stdout
    for option in ["--context", "--documents", "--by=業種", "--where=業種=建設"]:
        result = jitai("query", base, "墜落", option, check=False)
        assert (result.returncode, "needs the documents" in result.stderr) == (1, True)


QUESTIONS = [
    ["pairs", "--format", "jsonl", "--where", "業種=建設"],
    ["query", "墜落"],
    ["query", "足場", "--by", "業種"],
    ["query", "ついらく", "--context"],
    ["query", "包丁で指を切る", "--documents"],
    ["chains"],
    ["causes", "墜落", "--by", "業種"],
    ["causes", "墜落", "--documents"],
    ["info"],
]


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE pairs SET places = x'ffffffff0f00000000'",
        "UPDATE pairs SET places = x'00ff0100ff0100', documents = -1",
        "UPDATE terms SET entries = texts",
        "UPDATE terms SET texts = substr(texts, 1, 20)",
        "UPDATE blocks SET data = substr(data, 1, 200)",
        "UPDATE events SET text = x'e3ff00', form = ''; UPDATE cells SET value = x'e381'",
        "UPDATE documents SET id = 1 << 40 WHERE id = 0",
        "DELETE FROM documents WHERE id > 10",
        "UPDATE story_sheets SET data = substr(data, 1, 200)",
        "INSERT OR REPLACE INTO copies VALUES (1 << 40, -1), (3, 1 << 33), (4, 1 << 33)",
        "DROP TABLE quotes; DROP TABLE cells",
    ],
)
def test_a_damaged_base_never_crashes(jitai, base, tmp_path, script):
    base = edited(base, tmp_path, script)
    for command, *arguments in QUESTIONS:
        result = jitai(command, base, *arguments, check=False)
        assert result.returncode == 0 or (result.returncode == 1 and str(base) in result.stderr)


@pytest.mark.parametrize("size", [0, 50, 5000, 60000])
def test_a_file_that_is_cut_short_is_refused(jitai, base, tmp_path, size):
    (tmp_path / "cut.db").write_bytes(base.read_bytes()[:size])
    result = jitai("query", "cut.db", "墜落", cwd=tmp_path, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.match("jitai: cut.db: .*knowledge base", result.stderr)


def test_a_noun_is_named_by_its_commonest_spelling_whichever_comes_first(jitai, tmp_path):
    spellings = ["ベルトコンベヤ", "ベルトコンベヤー", "ベルトコンベヤー"]
    reports = [f"{day}日に{noun}が止まった。" for day, noun in enumerate(spellings, 1)]
    jitai("mine", write_documents(tmp_path / "in.jsonl", reports), "-o", tmp_path / "kb.db")
    assert "ベルトコンベヤー: 3 of 3" in jitai("query", tmp_path / "kb.db", "ベルトコンベヤ").stdout
