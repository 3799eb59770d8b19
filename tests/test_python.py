"""The Python package gives what the command gives, and behaves as Python code should."""

import csv
import ctypes
import gc
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest
from conftest import EXAMPLE, ROOT
from playwright.sync_api import expect, sync_playwright

import jitai as package
from jitai import _structs
from jitai.knowledge import Topic

TEXT = "発生状況"
SENTENCE = "脚立の上でバランスを崩し、墜落した。"


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def scores(answer):
    return [(p["first"]["text"], p["second"]["text"], p["score"], p["count"]) for p in answer]


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    return package.mine(EXAMPLE, tmp_path_factory.mktemp("python") / "incidents.db")


@pytest.fixture(scope="module")
def table():
    return pandas.read_csv(EXAMPLE)


def test_structs_and_enums_match_the_header(tmp_path):
    header = re.sub(
        r"/\*.*?\*/", "", "".join(p.read_text() for p in ROOT.glob("include/*.h")), flags=re.S
    )
    bodies = {name: body for body, name in re.findall(r"struct \{([^}]*)\} Jitai(\w+);", header)}
    checks = [f"JITAI_ASK_{topic.name} == {topic.value}" for topic in Topic]
    for name, struct in vars(_structs).items():
        if not hasattr(struct, "_fields_"):
            continue
        members = [a or b for a, b in re.findall(r"\(\*(\w+)\)|(\w+);", bodies[name])]
        assert members == [member for member, _ in struct._fields_], name
        checks.append(f"sizeof(Jitai{name}) == {ctypes.sizeof(struct)}")
        checks += [f"offsetof(Jitai{name}, {m}) == {getattr(struct, m).offset}" for m in members]
    source = '#include "jitai.h"\n' + "".join(f'_Static_assert({c}, "{c}");\n' for c in checks)
    compiler = ["cc", "-fsyntax-only", "-I", ROOT / "include", "-x", "c", "-"]
    subprocess.run(compiler, input=source, text=True, check=True)


def test_analysis_is_the_commands_and_has_the_declared_keys(jitai):
    (sentence,) = package.analyze(SENTENCE, explain=True)
    (expected,) = printed(jitai("analyze", "--format", "jsonl", "--explain", input=SENTENCE))
    assert sentence | {"document": ""} == expected | {"document": ""}
    event = sentence["events"][0]
    assert sentence.keys() == package.Sentence.__annotations__.keys()
    assert sentence["bunsetsu"][0].keys() == package.Bunsetsu.__annotations__.keys()
    assert event.keys() == package.Event.__annotations__.keys()
    assert event["args"][0].keys() == package.Argument.__annotations__.keys()


def test_a_lone_str_is_analysed_as_text_even_if_it_names_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "雨が降る").write_text(SENTENCE)
    assert [s["text"] for s in package.analyze("雨が降る")] == ["雨が降る"]
    assert [s["text"] for s in package.analyze(tmp_path / "雨が降る")] == [SENTENCE]
    assert package.analyze("") == []


def test_threads_share_an_analyzer_and_a_knowledge_base(table, knowledge):
    analyzer = package.Analyzer()
    texts = list(table[TEXT][:40])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.format, texts)) == list(map(analyzer.format, texts))
        answers = list(pool.map(lambda _: scores(knowledge.query("転落")), range(16)))
    assert answers[0] and answers == [answers[0]] * 16


@pytest.mark.parametrize(
    "shape",
    [
        lambda table: (str(EXAMPLE), {}),
        lambda table: ([EXAMPLE], {"column": TEXT}),
        lambda table: (list(table[TEXT]), {}),
        lambda table: ((text for text in table[TEXT]), {"threads": 1}),
        lambda table: (table[TEXT], {}),
        lambda table: (table[TEXT].to_numpy(), {}),
        lambda table: (dict(zip(table["番号"], table[TEXT], strict=True)), {}),
        lambda table: ([None, *table[TEXT], float("nan"), pandas.NA], {}),
        lambda table: (table, {"column": TEXT}),
        lambda table: (table.to_dict("records"), {"column": TEXT}),
    ],
)
def test_every_kind_of_input_gives_the_same_pairs(shape, table, knowledge):
    documents, options = shape(table)
    assert scores(package.mine(documents, **options).pairs()) == scores(knowledge.pairs()) != []


def test_a_data_frame_keeps_its_columns_and_ids(table, knowledge):
    mined = package.mine(
        table.assign(年=[2022.0, None] + [2023.0] * (len(table) - 2)), column=TEXT, id_column="番号"
    )
    where = {"業種": ["建設", "製造"]}
    assert scores(mined.pairs(where=where)) == scores(knowledge.pairs(where=where)) != []
    assert len(mined.documents(where={"年": 2022})) == 1
    quote = mined.pairs()[0]["evidence"][0]
    assert quote["text"] in table.set_index("番号")[TEXT][quote["document"]]


def test_where_takes_the_values_that_pandas_gives(table):
    years = table["発生日"].str[:4].astype(float).where(table.index > 4)
    knowledge = package.mine(table.assign(年=years), column=TEXT)
    for wanted, expected in [
        (2022.0, years == 2022),
        (years.astype("float32").max(), years == 2024),
        (years.dropna().unique()[:2], years.isin([2022, 2023])),
        (years[years > 2022], years > 2022),
        (range(2023, 2025), years > 2022),
        (None, years.isna()),
    ]:
        assert len(knowledge.documents(where={"年": wanted})) == expected.sum() > 0
    with pytest.raises(package.UsageError, match="no value"):
        knowledge.documents(where={"年": []})


def test_conversions_hold_every_pair(knowledge):
    pairs = knowledge.pairs()
    frame = knowledge.to_pandas()
    rows = list(csv.DictReader(io.StringIO(pairs.format("csv").lstrip("\ufeff"))))
    assert list(frame.columns) == list(rows[0])
    assert list(frame["first"]) == [pair["first"]["text"] for pair in pairs]
    assert frame["count"].sum() == sum(pair["count"] for pair in pairs)
    graph = knowledge.to_networkx()
    assert graph.number_of_edges() == len(pairs)
    assert all(graph[first][second]["score"] == score for first, second, score, _ in scores(pairs))
    assert pairs[0]["first"]["text"] in repr(pairs)
    assert list(knowledge.pairs(min_documents=10**6).to_pandas().columns) == list(frame.columns)


def test_add_merge_and_rank_equal_one_mining(table, knowledge):
    first, second = package.mine(table[TEXT][:100]), package.mine(table[TEXT][100:])
    assert scores(package.merge([first, second]).pairs()) == scores(knowledge.pairs())
    first.add(table[TEXT][100:])
    assert scores(first.pairs()) == scores(knowledge.pairs())
    first.rank(method="direct", memory="100M")
    assert scores(first.pairs()) == scores(package.mine(EXAMPLE, method="direct").pairs())


def test_the_report_is_the_commands(knowledge, jitai, tmp_path):
    jitai("report", knowledge.path, "-o", tmp_path / "command.html", "--by", "業種")
    report = knowledge.report(tmp_path / "python.html", by="業種")
    assert report.html == report.path.read_text() == (tmp_path / "command.html").read_text()


def test_a_notebook_shows_a_report_whose_links_work(knowledge, tmp_path):
    best, faults = knowledge.pairs()[0], []
    notebook = tmp_path / "notebook.html"
    frame = knowledge.report(title="</script>転落")._repr_html_()
    notebook.write_text(f'<meta charset="utf-8">{frame}')
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(notebook.as_uri())
        report = page.frame_locator("iframe")
        report.locator('nav a[href^="#/pairs"]').click()
        report.locator("tbody [aria-expanded]").first.click()
        expect(report.locator("main")).to_contain_text(best["evidence"][0]["text"])
        expect(report.locator("body")).to_contain_text("</script>転落")
    assert faults == []


def test_a_temporary_knowledge_base_goes_with_its_object():
    knowledge = package.mine([SENTENCE])
    folder = knowledge.path.parent
    assert folder.exists()
    del knowledge
    gc.collect()
    assert not folder.exists()


@pytest.mark.parametrize(
    ("fail", "exception", "message"),
    [
        (lambda k: package.mine("missing.csv"), package.FileError, "missing.csv"),
        (lambda k: package.mine([str(EXAMPLE)]), package.UsageError, "pathlib.Path"),
        (lambda k: package.mine([{"本文": SENTENCE}]), package.UsageError, "columns are 本文"),
        (lambda k: package.mine([1, 2]), TypeError, "not int"),
        (lambda k: package.mine([SENTENCE, "\ud800"]), package.InputError, "UTF-8"),
        (lambda k: package.mine(EXAMPLE, k.path), package.Error, "force"),
        (lambda k: package.mine(EXAMPLE, method="best"), package.UsageError, "weighted-pmi"),
        (lambda k: package.mine(EXAMPLE, threads=-1), package.UsageError, "threads"),
        (lambda k: package.mine(EXAMPLE, colum=TEXT), TypeError, "colum"),
        (lambda k: package.KnowledgeBase(EXAMPLE), package.StoreError, "knowledge base"),
        (lambda k: package.Analyzer(dictionary="nowhere"), package.ModelError, "jumandic"),
        (lambda k: k.pairs(where={"業界": "建設"}), package.Error, "業種"),
        (lambda k: k.pairs(min_documents=2**32), package.UsageError, "min_documents"),
        (lambda k: k.query("転落\0"), package.UsageError, "NUL"),
        (lambda k: k.patterns().to_networkx(), package.UsageError, "pairs"),
    ],
)
def test_failures_are_exceptions_that_name_the_cause(fail, exception, message, knowledge):
    with pytest.raises(exception, match=message):
        fail(knowledge)


def test_an_exception_has_the_path_and_line(tmp_path):
    path = tmp_path / "broken.jsonl"
    path.write_text(json.dumps({"text": SENTENCE}) + '\n{"text": \n')
    with pytest.raises(package.InputError) as raised:
        package.mine(path)
    assert (raised.value.path, raised.value.line) == (str(path), 2)


def test_notices_are_logged(caplog):
    package.mine(EXAMPLE)
    assert TEXT in caplog.text


def test_progress_runs_on_the_callers_thread_while_the_library_works(table, tmp_path):
    """The callback's exception can only cancel the mining if the GIL was free meanwhile."""

    def stop(stage, done, total):
        raise LookupError(stage, threading.current_thread())

    with pytest.raises(LookupError) as raised:
        package.mine(["".join(table[TEXT])] * 1000, tmp_path / "out.db", progress=stop)
    assert raised.value.args == ("reading", threading.current_thread())
    assert os.listdir(tmp_path) == []


def test_ctrl_c_raises_keyboard_interrupt_and_leaves_no_file(tmp_path):
    script = (
        "import jitai, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"jitai.mine([{SENTENCE * 200!r}] * 5000, 'out.db', progress=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.PIPE
    ) as run:
        assert run.stderr.read(8) == b"\rreading"
        run.send_signal(signal.SIGINT)
        assert run.stderr.read().endswith(b"KeyboardInterrupt\n")
    assert os.listdir(tmp_path) == []


def test_the_package_gives_the_command():
    command = [sys.executable, "-m", "jitai", "--version"]
    assert subprocess.check_output(command, text=True) == f"jitai {package.__version__}\n"


def test_a_forked_child_can_mine_after_its_parent():
    program = """
import os, signal, jitai
mine = lambda: jitai.mine(["足を滑らせて転倒した。"], threads=2).pairs()
mine()
if not os.fork():
    signal.alarm(60)
    os._exit(len(mine()) != 1)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", program], check=True)
