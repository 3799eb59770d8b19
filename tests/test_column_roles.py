"""Columns of causes and measures, and rows without text."""

import csv
import sqlite3

import pytest
from mining import REPORTS, records, write_documents

import jitai as package

HEADER = ["番号", "部署", "状況", "背景要因", "再発 防止策"]
ROWS = [
    ["1", "倉庫", "足を滑らせて転倒した。", "床が濡れていた。", "手すりを設置して周知した。"],
    ["2", "倉庫", "脚立が倒れた", "そのため腰を打った。", ""],
    ["3", "工場", "", "ホースが破れて水が漏れた。", "－"],
    ["4", "工場", "", "", ""],
]
ROLES = ["-c", "状況", "--cause-column", "背景要因", "--measure-column", "再発 防止策"]


@pytest.fixture
def table(tmp_path):
    with (tmp_path / "in.csv").open("w") as file:
        csv.writer(file).writerows([HEADER, *ROWS])
    return tmp_path / "in.csv"


def pairs(jitai, base):
    return {(p["first"]["form"], p["second"]["form"]) for p in records(jitai, "pairs", base)}


def counts(base):
    settings = dict(sqlite3.connect(base).execute("SELECT * FROM settings"))
    return settings["documents"], settings["rows"]


def test_cells_stay_apart_and_measures_did_not_happen(jitai, table, tmp_path):
    jitai("mine", table, *ROLES, "-o", tmp_path / "kb.db")
    assert pairs(jitai, tmp_path / "kb.db") == {("滑らせる", "転倒する"), ("破れる", "漏れる")}
    assert counts(tmp_path / "kb.db") == (3, 4)
    found = jitai(
        "query", tmp_path / "kb.db", "設置する", "--documents", "-f", "jsonl", check=False
    )
    assert not found.stdout


def test_a_row_without_text_counts_in_its_group(jitai, table, tmp_path):
    jitai("mine", table, *ROLES, "-o", tmp_path / "kb.db")
    info = records(jitai, "info", tmp_path / "kb.db")[0]
    field = next(field for field in info["fields"] if field["name"] == "部署")
    assert [value["documents"] for value in field["values"]] == [2, 2]


def test_the_one_column_of_prose_without_a_role_is_the_text(jitai, table):
    assert jitai("analyze", table, *ROLES[2:]).stdout == jitai("analyze", table, *ROLES).stdout


def test_roles_are_suggested_from_the_header(jitai, table):
    advice = "--column 状況 --cause-column 背景要因 --measure-column '再発 防止策'"
    refused = jitai("analyze", table, check=False)
    assert refused.returncode == 1
    assert advice in refused.stderr
    assert advice in jitai("analyze", table, "-c", "状況").stderr
    assert "--cause-column" not in jitai("analyze", table, *ROLES).stderr


def test_a_column_has_one_role(jitai, table):
    result = jitai("analyze", table, "-c", "状況", "--cause-column", "C", check=False)
    assert 'both --column and --cause-column name "状況"' in result.stderr


def test_a_row_whose_cells_slipped_is_refused(jitai, table):
    with table.open("a") as file:
        file.write("5,工場,台車が傾き,荷が落ちた。,車輪が外れた。,点検する。\n")
    assert "in.csv:6: the row has more" in jitai("analyze", table, *ROLES, check=False).stderr


def test_rows_from_python_take_the_same_roles(jitai, table, tmp_path):
    roles = {"column": "状況", "cause_column": "背景要因", "measure_column": ["再発 防止策"]}
    package.mine([dict(zip(HEADER, row, strict=True)) for row in ROWS], tmp_path / "a.db", **roles)
    package.mine(table, tmp_path / "b.db", **roles)
    assert pairs(jitai, tmp_path / "a.db") == pairs(jitai, tmp_path / "b.db")
    assert counts(tmp_path / "a.db") == counts(tmp_path / "b.db") == (3, 4)


def test_rows_without_text_make_no_word_typical(jitai, tmp_path):
    found = []
    for blanks in (0, 500):
        rows = write_documents(tmp_path / "in.jsonl", REPORTS + [""] * blanks)
        jitai("mine", rows, "-o", tmp_path / "kb.db", "--force")
        found.append(records(jitai, "query", tmp_path / "kb.db", "転落する", "--context"))
    assert counts(tmp_path / "kb.db") == (len(REPORTS), len(REPORTS) + 500)
    assert found[0] and found[0] == found[1]


def test_a_cause_column_is_read_alone_among_several_others(jitai):
    table = "状況,要因,感想\n風が吹いて看板が倒れた。,支柱が腐食して折れた。,雨が降って困った。\n"
    options = ["--input-format", "csv", "--cause-column", "要因", "-f", "tsv"]
    result = jitai("links", *options, input=table)
    assert [line.split("\t")[5] for line in result.stdout.splitlines()[1:]] == ["支柱が腐食する"]
    assert "reading only the columns that you named" in result.stderr
    assert "adds any of them: 状況, 感想." in result.stderr
