"""`jitai links`: what one document says caused what."""

import csv
import io
import json

import pytest
from conftest import EXAMPLE, ROOT
from mining import records
from questions import mine_rows

import jitai as package


def read_cases(name):
    lines = (ROOT / "tests/cases" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


CASES = read_cases("links.tsv")
SIDES = read_cases("sides.tsv")
CHAIN = "ベルトが劣化して切れたため、ファンが止まった。"


def links_of(jitai, texts, *options):
    lines = "".join(json.dumps({"id": str(i), "text": text}) + "\n" for i, text in enumerate(texts))
    arguments = ["--input-format", "jsonl", "--column", "text", "--id-column", "id", *options]
    found = [[] for _ in texts]
    for line in jitai("links", "-f", "jsonl", *arguments, input=lines).stdout.splitlines():
        link = json.loads(line)
        found[int(link["document"])].append(link)
    return found


def notation(link):
    arrow = ">" if link["relation"] == "cause" else "~"
    return f"{link['cause']['text']} {arrow} {link['effect']['text']}"


@pytest.fixture(scope="module")
def found(jitai):
    return dict(
        zip((text for text, _ in CASES), links_of(jitai, [t for t, _ in CASES]), strict=True)
    )


@pytest.mark.parametrize(("text", "wanted"), CASES)
def test_kinds_of_link(found, text, wanted):
    assert "; ".join(map(notation, found[text])) == wanted


@pytest.fixture(scope="module")
def answers(jitai, tmp_path_factory):
    rows = [{"番号": f"第{i}", "状況": text} for i, (text, _) in enumerate(SIDES)]
    return mine_rows(jitai, tmp_path_factory.mktemp("sides"), rows)


@pytest.mark.parametrize("number", range(len(SIDES)))
def test_wordings_of_a_cause_that_is_in_no_link(jitai, answers, number):
    [row] = records(jitai, "causes", answers, "--outcome", f"番号=第{number}", "--documents")
    assert [row["text"], row["cause"]] == SIDES[number]


def test_an_aside_neither_stops_the_mining_nor_outdoes_a_linked_cause(jitai, tmp_path):
    """Its first sentence has a listed argument that is no noun, and sounds like a fault."""
    rows = [{"状況": "社員の中には足の速い方も遅い方もいる。雨で電車が遅れた。"}]
    [row] = records(
        jitai, "causes", mine_rows(jitai, tmp_path, rows), "電車が遅れる", "--documents"
    )
    assert row["cause"] == "雨"


@pytest.mark.parametrize("gap", ["・", " ", ""])
def test_a_list_of_faults_is_cut_into_its_items(jitai, tmp_path, gap):
    rows = [{"番号": "甲", "状況": f"照明の不足{gap}手順書の不備"}]
    [row] = records(
        jitai, "causes", mine_rows(jitai, tmp_path, rows), "--outcome", "番号=甲", "--documents"
    )
    assert row["cause"] in {"照明の不足", "手順書の不備"}


def test_a_link_has_spans_in_code_points_a_thing_and_a_marker(jitai):
    text = "𠮷田工場の報告。\n制御盤の不調により、コンベアが停止した。"
    [[link]] = links_of(jitai, [text])
    cause, effect = link["cause"], link["effect"]
    assert text[cause["begin"] : cause["end"]] == "制御盤の不調"
    assert text[effect["begin"] : effect["end"]] == "コンベアが停止した"
    assert (cause["thing"], cause["state"]) == ("制御盤", "不調")
    assert (effect["thing"], effect["state"]) == ("コンベア", "停止する")
    assert link["marker"] == "により"
    assert 0.8 < link["confidence"] <= 1


def test_a_link_keeps_its_modality(jitai):
    texts = ["雨が降ったので客が減った。", "値上げで客は減るだろう。", "案内があれば助かる。"]
    modalities = [link["modality"] for [link] in links_of(jitai, texts)]
    assert modalities == ["fact", "guess", "condition"]


def test_the_table_shows_each_chain_once(jitai):
    rows = jitai("links", input=CHAIN).stdout.splitlines()[1:]
    assert [row.split(maxsplit=1)[1] for row in rows] == [
        "ベルトが劣化する → ベルトが切れる → ファンが止まる"
    ]


def test_every_format_has_the_same_links(jitai):
    lines = [
        json.loads(line) for line in jitai("links", EXAMPLE, "-f", "jsonl").stdout.splitlines()
    ]
    wanted = [(x["document"], x["cause"]["text"], x["effect"]["text"]) for x in lines]
    assert len(wanted) > 200
    for name, separator in (("csv", ","), ("tsv", "\t")):
        text = jitai("links", EXAMPLE, "-f", name).stdout.lstrip("\ufeff")
        rows = csv.DictReader(io.StringIO(text, newline=""), delimiter=separator)
        assert [(row["document"], row["cause"], row["effect"]) for row in rows] == wanted
    assert json.loads(jitai("links", EXAMPLE, "-f", "json").stdout)["tables"][0]["rows"] == lines
    assert jitai("links", EXAMPLE, "-f", "dot").stdout.count(" -> ") == len(wanted)
    answer = package.links(EXAMPLE, progress=False)
    assert list(answer) == lines
    assert list(answer.to_pandas()["cause"]) == [cause for _, cause, _ in wanted]


def test_links_depend_on_the_document_alone(jitai):
    with EXAMPLE.open(encoding="utf-8-sig") as file:
        texts = [row["発生状況"] for row in csv.DictReader(file)]
    alone = [list(map(notation, links)) for links in links_of(jitai, texts, "--threads", 1)]
    among_others = links_of(jitai, texts[::-1] * 8, "--threads", 2)[: -len(texts) - 1 : -1]
    assert [list(map(notation, links)) for links in among_others] == alone


def test_a_long_document_is_read_to_its_end(jitai):
    sentence = "パッキンが硬化したため、油が漏れた。"
    [links] = links_of(jitai, [sentence * 2500])
    starts = {
        link["cause"]["begin"] for link in links if link["effect"]["begin"] > link["cause"]["begin"]
    }
    assert starts >= set(range(0, len(sentence) * 2500, len(sentence)))


def test_no_link_crosses_cells_or_comes_from_a_measure(jitai):
    table = "状況,要因,対策\n電車が止まった。,架線が切れたためである。,錆で折れたので交換した。\n"
    options = ["--input-format", "csv", "--column", "状況", "--cause-column", "要因"]
    assert not jitai(
        "links", "-f", "jsonl", *options, "--measure-column", "対策", input=table
    ).stdout
