"""Exports are read back by the tools that they are for, with users' text still text."""

import io
import sqlite3
import subprocess
import zipfile
from xml.etree import ElementTree

import networkx
import openpyxl
import pytest
from mining import records
from questions import mine_rows, on_terminal, read_csv, texts

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "＝1+1", '=HYPERLINK("x";"y")']
HARMLESS = ["-5", "a,b", 'say "x"', "two\nlines", "tab\there", "C:\\new", "髙①", "_x0041_"]
LABELS = ['a"b\\N', "<b>&amp;</b>", '"]; x -> y [label="', "]]>\x01\ufffe"]


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    rows = [{"=欄": value, "状況": "=1+1。転んで泣いた。"} for value in FORMULAS + HARMLESS]
    rows += [{"=欄": "", "状況": "\x1b[31m走って笑った。\x07"}] * 2
    return mine_rows(jitai, tmp_path_factory.mktemp("exports"), rows, "--method", "direct")


def test_csv_opens_in_excel_and_runs_nothing(jitai, base):
    text = jitai("query", base, "転ぶ", "--documents", "--format", "csv").stdout
    assert text.startswith("\ufeffdocument,'=欄,状況,pairs\r\n")
    rows = read_csv(text)
    assert [row["'=欄"] for row in rows] == ["'" + value for value in FORMULAS] + HARMLESS
    assert {row["状況"] for row in rows} == {"'=1+1。転んで泣いた。"}


def test_tsv_has_one_line_for_each_row(jitai, base):
    text = jitai("query", base, "転ぶ", "--documents", "--format", "tsv").stdout
    header, *rows = [line.split("\t") for line in text.splitlines()]
    assert {len(row) for row in rows} == {len(header)}
    escaped = [v.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t") for v in HARMLESS]
    assert [row[1] for row in rows] == ["'" + value for value in FORMULAS] + escaped


def test_json_keeps_values_as_written(jitai, base):
    rows = records(jitai, "query", base, "転ぶ", "--documents")
    assert [row["=欄"] for row in rows] == FORMULAS + HARMLESS


def test_scores_are_written_in_full(jitai, base):
    scores = [score for (score,) in sqlite3.connect(base).execute("SELECT score FROM pair_list")]
    assert [pair["score"] for pair in records(jitai, "pairs", base)] == scores == [16 / 2, 16 / 14]
    rows = read_csv(jitai("pairs", base, "--format", "csv").stdout)
    assert [float(row["score"]) for row in rows] == scores


@pytest.mark.parametrize("format", ["table", "tsv", "csv", "jsonl", "json"])
def test_no_format_sends_a_control_character_to_the_terminal(jitai, base, format):
    shown = "".join(on_terminal(jitai, 200, "query", base, "走る", "--documents", "-f", format))
    assert "[31m走って笑った。" in shown
    assert not {"\x1b", "\x07"} & set(shown)


def test_a_workbook_holds_text_as_text(jitai, base, tmp_path):
    jitai("query", base, "転ぶ|走る", "--documents", "-o", tmp_path / "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx")["answer"].iter_rows()
    assert [cell.value for cell in header] == ["document", "=欄", "状況", "pairs"]
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    values = [openpyxl.utils.escape.unescape(row[1].value) for row in rows[:-3]]
    assert values == FORMULAS + HARMLESS[:-1]
    with zipfile.ZipFile(tmp_path / "a.xlsx") as workbook:
        assert b"_x005F_x0041_" in workbook.read("xl/sharedStrings.xml")


def test_a_failed_export_keeps_the_old_file(jitai, base, tmp_path):
    target = tmp_path / "a.csv"
    target.write_text("old")
    assert jitai("query", base, "転ぶ", "--by", "none", "-o", target, check=False).returncode == 2
    assert target.read_text() == "old"
    result = jitai("pairs", base, "-f", "csv", "-o", base, check=False)
    assert (result.returncode, "is a knowledge base" in result.stderr) == (2, True)


def test_a_quote_keeps_only_what_matters_of_an_endless_sentence(jitai, tmp_path):
    filler = " " * 3000
    text = f"朝に{filler}転んで、{filler}泣いて、{filler}眠った。"
    base = mine_rows(jitai, tmp_path, [{"状況": text}], "--method", "direct")
    for command in ["pairs", "chains"]:
        [quote] = records(jitai, command, base)[0]["evidence"]
        assert len(quote["text"]) < 1500
        marked = [quote["text"][span["begin"] : span["end"]] for span in quote["spans"]]
        assert len(marked) == 2
        assert all(
            any(word in mark for word in ["朝", "転んで", "泣いて", "眠った"]) for mark in marked
        )


@pytest.fixture(scope="module")
def odd_events(jitai, tmp_path_factory):
    rows = [{"状況": "転んで泣いた。"}, {"状況": "走って笑った。"}]
    base = mine_rows(jitai, tmp_path_factory.mktemp("graphs"), rows, "--method", "direct")
    with sqlite3.connect(base) as connection:
        events = [event for (event,) in connection.execute("SELECT id FROM events")]
        connection.executemany(
            "UPDATE events SET text = ? WHERE id = ?", zip(LABELS, events, strict=True)
        )
    return base


def drawn(label):
    return label.replace("\x01\ufffe", " \ufffd")


def test_graphviz_draws_dot(jitai, odd_events):
    dot = jitai("pairs", odd_events, "--format", "dot").stdout
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    groups = list(ElementTree.fromstring(svg.stdout).iterfind(".//{*}g"))
    nodes = {group.find("{*}text").text for group in groups if group.get("class") == "node"}
    assert nodes == set(map(drawn, LABELS))
    assert sum(group.get("class") == "edge" for group in groups) == 2


def test_networkx_reads_graphml(jitai, odd_events):
    text = jitai("pairs", odd_events, "--format", "graphml").stdout
    graph = networkx.read_graphml(io.BytesIO(text.encode()))
    labels = networkx.get_node_attributes(graph, "label")
    edges = {(labels[a], labels[b]): score for a, b, score in graph.edges(data="score")}
    pairs = records(jitai, "pairs", odd_events)
    assert graph.is_directed()
    assert edges == {tuple(map(drawn, texts(pair))): pair["score"] for pair in pairs}


def test_an_empty_answer_is_still_a_whole_file(jitai, base):
    text = jitai("query", base, "踊る", "--format", "graphml").stdout
    assert len(networkx.read_graphml(io.BytesIO(text.encode()))) == 0
    assert jitai("query", base, "踊る", "--format", "tsv").stdout.count("\n") == 1


def test_views_agree_with_the_command(jitai, base):
    connection = sqlite3.connect(base)
    quotes = connection.execute("SELECT first, second, name, sentence FROM pair_evidence")
    assert set(quotes) == {
        (*texts(pair), quote["document"], quote["text"])
        for pair in records(jitai, "pairs", base)
        for quote in pair["evidence"]
    }
    values = connection.execute("SELECT value FROM document_fields WHERE field = '=欄'")
    assert [value for (value,) in values] == FORMULAS + HARMLESS
