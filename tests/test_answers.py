"""One question has one set of rows, one order and one count, however it is written."""

import io
import json
import re
import shutil

import networkx
import openpyxl
import pytest
from conftest import EXAMPLE
from questions import read_csv

import jitai as package

FALL = "転落"

# The command's words, and the same through Python.
QUESTIONS = {
    "pairs": lambda k: k.pairs(),
    "pairs --top 3 --where 業種=建設": lambda k: k.pairs(top=3, where={"業種": "建設"}),
    "query 転落 --top 12": lambda k: k.query(FALL, top=12),
    "query 転落 --or 転倒 --before --top 9": lambda k: k.query([FALL, "転倒"], before=True, top=9),
    "query バランスを崩す 転落": lambda k: k.query("バランスを崩す", FALL),
    "query 転落 --by 業種": lambda k: k.query(FALL, by="業種"),
    "query 転落 --context": lambda k: k.context(FALL),
    "query 転落 --documents": lambda k: k.documents(FALL),
    "chains 転落": lambda k: k.chains(FALL),
    "chains --documents": lambda k: k.chains(documents=True),
    "patterns": lambda k: k.patterns(),
    "causes": lambda k: k.causes(),
    "causes 転落": lambda k: k.causes(FALL),
    "causes 転落 --depth 2": lambda k: k.causes(FALL, depth=2),
    "causes 転落 --by year": lambda k: k.causes(FALL, by="year"),
    "causes 転落 --documents": lambda k: k.causes(FALL, documents=True),
    "causes --outcome 事故の型=転倒": lambda k: k.causes(outcome={"事故の型": "転倒"}),
    "effects 足を滑らせる": lambda k: k.effects("足を滑らせる"),
    "requests": lambda k: k.requests(),
}


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    return package.mine(EXAMPLE, tmp_path_factory.mktemp("answers") / "kb.db", id_column="番号")


@pytest.fixture
def run(jitai, knowledge):
    def ask(words, *options):
        command, *arguments = words.split()
        return jitai(command, knowledge.path, *arguments, *options).stdout

    return ask


def plain(value):
    """A value of JSON as a flat cell holds it; an event is its text."""
    return value["text"] if isinstance(value, dict) else value


def read_like(value, cell):
    """A cell of CSV, as the type of `value`."""
    return (cell or None) if value is None or isinstance(value, str) else json.loads(cell)


@pytest.mark.parametrize("words", QUESTIONS)
def test_every_format_has_the_same_rows(words, run, knowledge, tmp_path):
    answer = QUESTIONS[words](knowledge)
    for name in ["table", "tsv", "csv", "jsonl", "json"]:
        assert answer.format(name) == run(words, "--format", name)
    rows = read_csv(answer.format("csv"))
    names = [name for name in rows[0] if name in answer[0] and type(answer[0][name]) is not list]
    expected = [[plain(record[name]) for name in names] for record in answer]
    for row, values in zip(rows, expected, strict=True):
        assert list(map(read_like, values, map(row.get, names))) == values
    header, *lines = [line.split("\t") for line in answer.format("tsv").splitlines()]
    assert [dict(zip(header, line, strict=True)) for line in lines] == rows
    frame = answer.to_pandas()[names].astype(object)
    assert frame.where(frame.notna(), None).to_numpy().tolist() == expected
    run(words, "-o", tmp_path / "a.xlsx")
    header, *lines = openpyxl.load_workbook(tmp_path / "a.xlsx")["answer"].values
    for line, row in zip(lines, expected, strict=True):
        values = [line[header.index(name)] for name in names]
        assert [None if re.match(r"\(no ", str(v)) else v for v in values] == pytest.approx(row)
    whole = json.loads(answer.format("json"))
    objects = [row for table in whole["tables"] if table["exported"] for row in table["rows"]]
    assert objects == list(answer)


def test_info_is_the_same_through_python(run, knowledge):
    assert list(knowledge.info()) == [json.loads(run("info", "--format", "jsonl"))]


def test_the_table_and_the_graph_show_the_rows_in_their_order(knowledge):
    pairs = knowledge.query(FALL)
    expected = [(p["first"]["text"], p["second"]["text"], p["documents"]) for p in pairs]
    shown = re.findall(r"^(\S+) +→ +(\S+) .* (\d+) of \d+$", str(pairs), re.MULTILINE)
    assert [(first, second, int(count)) for first, second, count in shown] == expected
    graph = networkx.read_graphml(io.BytesIO(pairs.format("graphml").encode()))
    labels = networkx.get_node_attributes(graph, "label")
    edges = {(labels[a], labels[b], count) for a, b, count in graph.edges(data="documents")}
    assert edges == set(expected)
    causes = knowledge.causes(FALL, top=5)
    table = str(causes).split("\n\n")[1]
    shown = [(name, int(n)) for name, n in re.findall(r"^(\S.*?)  +(\d+) ", table, re.MULTILINE)]
    assert shown[:5] == [(row["cause"], row["documents"]) for row in causes[:5]]
    assert sum(count for _, count in shown) == causes[0]["of"]


def test_a_pair_counts_the_documents_that_it_opens_to(knowledge):
    for pair in knowledge.pairs(top=10):
        assert len(knowledge.documents(row=pair["rank"])) == pair["documents"]
    for pair in knowledge.query(FALL, top=10):
        reports = knowledge.documents(FALL, row=pair["rank"])
        assert len(reports) == pair["documents"] == pair["matching"] <= pair["of"]
        assert pair["of"] == len(knowledge.documents(FALL))
        assert all(report["cause_span"] and report["effect_span"] for report in reports)
    for chain in knowledge.chains():
        assert len(knowledge.chains(documents=True, row=chain["chain"])) == chain["documents"] > 0
    for cell in knowledge.query(FALL, by="業種"):
        if cell["kind"] == "total":
            assert (
                len(knowledge.documents(FALL, where={"業種": cell["group"]})) == cell["documents"]
            )


def test_a_cause_counts_the_documents_that_it_opens_to(knowledge):
    def count(**options):
        return len(knowledge.causes(FALL, documents=True, **options))

    for row in knowledge.causes(FALL, depth=2):
        path = [row["under"]] * (row["depth"] - 1) + [row["cause"] or ""]
        assert count(row=path) == row["documents"]
        assert count(row=path, mentions=True) == row["mentions"]
        for kind in ["wording", "part"]:
            for each in row[f"{kind}s"]:
                assert count(row=path, **{kind: each["text"]}) == each["documents"]
    for cell in knowledge.causes(FALL, by="業種"):
        assert count(row=cell["cause"] or "", where={"業種": cell["group"]}) == cell["documents"]
    tables = json.loads(knowledge.causes(FALL).format("json"))["tables"]
    for wording in next(table["rows"] for table in tables if table["name"] == "counted"):
        assert count(wording=wording["text"]) == wording["documents"]


@pytest.mark.parametrize("event", [FALL, "てんらく", "荷台から転落", "足が滑る", "転落・転倒"])
def test_every_command_counts_the_same_reports_of_an_event(knowledge, event):
    names = [report["document"] for report in knowledge.documents(event)]
    assert [report["document"] for report in knowledge.causes(event, documents=True)] == names
    assert knowledge.query(event)[0]["of"] == knowledge.effects(event)[0]["of"] == len(names) > 0


def test_a_pair_has_one_count_whichever_of_its_events_are_typed(knowledge):
    for pair in knowledge.pairs(top=15, sort="documents"):
        first, second = pair["first"]["text"], pair["second"]["text"]
        for events in [[first], [second], [first, second]]:
            counts = {each["rank"]: each["documents"] for each in knowledge.query(*events)}
            assert counts[pair["rank"]] == pair["documents"]


def test_a_pair_is_found_by_another_wording_of_its_event(knowledge):
    def pairs(event):
        return [(pair["rank"], pair["documents"]) for pair in knowledge.query(event, top=3)]

    assert pairs("足が滑る") == pairs("足を滑らせる") != []


def test_an_answer_is_written_again_without_its_base(knowledge, tmp_path):
    copy = shutil.copy(knowledge.path, tmp_path)
    answer = package.KnowledgeBase(copy).causes(FALL)
    (tmp_path / "kb.db").write_bytes(b"")
    assert answer.format("csv") == knowledge.causes(FALL).format("csv")
    answer.to_excel(tmp_path / "a.xlsx")
    assert {"answer", "summary", "notes"} <= set(
        openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames
    )
