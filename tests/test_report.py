"""What `jitai report` puts into its file, and what it leaves alone."""

import os
import re
import resource
import signal
import sqlite3
from contextlib import closing

import pytest
import small_cluster
from conftest import EXAMPLE
from mining import REPORTS
from serving import Snapshot, json_lines, write_rows

SLIP = "床が濡れていたため、足が滑って転倒した。"
FALL = "脚立の上でバランスを崩し、墜落した。"


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    path = tmp_path_factory.mktemp("private-folder") / "incidents.db"
    jitai("mine", EXAMPLE, "-o", path)
    return path


@pytest.fixture
def report(jitai, tmp_path):
    def write(base, *options):
        jitai("report", base, "-o", tmp_path / "report.html", *options)
        return Snapshot(tmp_path / "report.html")

    return write


@pytest.fixture
def mine(jitai, tmp_path):
    def from_rows(rows, *options):
        write_rows(tmp_path / "rows.csv", rows)
        jitai("mine", "rows.csv", "-o", "rows.db", *options, cwd=tmp_path)
        return tmp_path / "rows.db"

    return from_rows


def picked(rows, *names):
    return [[row[name] for name in names] for row in rows]


@pytest.mark.parametrize(
    "options", [[], ["--top", "7"], ["--relation", "cause", "--min-documents", "3"]]
)
def test_pairs_are_those_that_the_command_lists(options, jitai, base, report):
    def described(pairs):
        return [(p["first"]["text"], p["second"]["text"], p["documents"]) for p in pairs]

    listed = json_lines(jitai("pairs", base, "--format", "jsonl", *options))
    assert (
        described(report(base, *options).table("pairs", topic="pairs")) == described(listed) != []
    )


@pytest.mark.parametrize("options", [[], ["--where", "業種=建設"]])
def test_tables_have_the_numbers_of_the_command(options, jitai, base, report):
    snapshot = report(
        base, "--event", "転落", "--outcome", "事故の型=転倒", "--by", "経験", *options
    )
    for question, words in [
        ({"event": "転落"}, ["転落"]),
        ({"outcome": "事故の型=転倒"}, ["--outcome", "事故の型=転倒"]),
    ]:
        command = ["causes", base, *words, "--format", "jsonl", *options]
        rows = snapshot.table("rows", topic="causes", **question)
        listed = json_lines(jitai(*command, "--top", "30"))
        assert picked(rows, "documents", "of") == picked(listed, "documents", "of")
        assert options or picked(rows, "cause") == picked(listed, "cause")
        cells = snapshot.table("cells", topic="causes", by="経験", **question)
        listed = json_lines(jitai(*command, "--by", "経験", "--top", "7"))
        assert picked(cells, "group", "documents") == picked(listed, "group", "documents") != []


def test_each_main_outcome_has_its_commonest_causes_whatever_the_cut(jitai, base, report):
    snapshot = report(base, "--top", "1")
    for row in snapshot.table("rows", topic="causes")[:6]:
        listed = json_lines(jitai("causes", base, row["outcome"], "--format", "jsonl"))
        rows = snapshot.table("rows", topic="causes", event=row["outcome"])
        assert picked(rows[:3], "cause", "documents") == picked(listed[:3], "cause", "documents")


def test_it_says_what_it_holds(jitai, base, tmp_path):
    count = len(json_lines(jitai("pairs", base, "--format", "jsonl")))
    result = jitai("report", base, "-o", tmp_path / "a.html", "--top", "3")
    assert f"6 tables of causes and 3 of {count} pairs, with source sentences" in result.stderr
    assert "業種" in result.stderr and "masked automatically" in result.stderr
    assert result.stdout == jitai("report", base, "-o", tmp_path / "a.html", "--quiet").stderr == ""


@pytest.mark.parametrize(
    ("dates", "options", "periods"),
    [
        (["2021/11/1", "2022/1/1"], [], ["2021-11", "2022-01"]),
        (["2021/11/1", "2022/1/1"], ["--by", "year"], ["2021", "2022"]),
        (["2020/1/1", "2022/2/1"], [], ["2020", "2022"]),
        (["2021年", "2022/1/1"], [], ["2021", "2022"]),
    ],
)
def test_trends_go_by_month_where_that_fits(dates, options, periods, mine, report):
    base = mine([("text", "日付"), *((FALL, date) for date in dates)])
    snapshot = report(base, "--date-column", "日付", "--event", "墜落", *options)
    groups = snapshot.table(
        "groups", topic="causes", event="墜落", by=snapshot.data["outline"]["period"]
    )
    assert [group["group"] for group in groups] == periods


def test_the_policy_allows_no_request_and_no_other_script(base, report):
    (policy,) = re.findall(
        r'http-equiv="Content-Security-Policy" content="(.*?)"', report(base).html
    )
    assert re.sub("sha256-[^']+", "HASH", policy) == (
        "default-src 'none'; script-src 'HASH'; style-src 'HASH'; base-uri 'none'; "
        "form-action 'none'; require-trusted-types-for 'script'"
    )


def test_folders_stay_out_of_the_file(base, report):
    snapshot = report(base)
    assert '"incidents.csv:' in snapshot.text
    assert str(EXAMPLE.parent) not in snapshot.html and base.parent.name not in snapshot.html


def test_only_named_fields_and_quoted_sentences_go_into_the_file(mine, report):
    rows = [(f"case-{i}", FALL + "これは社外秘の件だ。", "建設", f"employee-{i}") for i in range(3)]
    base = mine(
        [("番号", "text", "業種", "被災者名"), *rows], "--id-column", "番号", "--column", "text"
    )
    text = report(base).text
    assert "case-0" in text and FALL in text
    for secret in "建設", "被災者名", "employee-", "社外秘の件だ。":
        assert secret not in text
    text = report(base, "--by", "業種", "--no-evidence").text
    assert "建設" in text and "墜落する" in text
    for secret in "被災者名", "employee-", "case-", "崩し、", "rows.csv":
        assert secret not in text


@pytest.mark.parametrize("options", [[], ["--no-evidence"]])
def test_nothing_comes_from_an_excluded_row(options, mine, report):
    """The excluded rows are the many, so they have the commonest wording of everything."""
    secret = "ゼファー燃料ポンプが故障したため、試作エンジンが停止した。"
    rows = [(f"hidden-{i}", secret + SLIP, "研究所", "極秘") for i in range(9)]
    rows += [
        (f"R{i}", "燃料ポンプが故障したため、エンジンが停止した。", "工場", "一般")
        for i in range(3)
    ]
    base = mine(
        [("番号", "text", "拠点", "区分"), *rows], "--id-column", "番号", "--column", "text"
    )
    given = ["--by", "区分", "--by", "拠点", "--keep-names", *options]
    assert "ゼファー" in report(base, *given).text
    snapshot = report(base, "--where", "拠点=工場", "--event", "エンジンが停止する", *given)
    for word in "ゼファー", "試作", "hidden", "研究所", "極秘", "転倒", "濡れ":
        assert word not in snapshot.text
    first = snapshot.table("rows", topic="causes", event="エンジンが停止する")[0]
    assert "燃料ポンプ" in first["cause"] and "＊" not in first["cause"] and first["documents"] == 3


def test_a_clusters_base_gives_its_pairs(report, tmp_path):
    small_cluster.mine([(str(i), text) for i, text in enumerate(REPORTS[:60])], tmp_path / "top.db")
    snapshot = report(tmp_path / "top.db")
    assert snapshot.table("pairs", topic="pairs") and not snapshot.data["outline"]["has_records"]


def test_the_same_base_gives_the_same_file(base, report):
    assert report(base, "--by", "業種").html == report(base, "--by", "業種").html


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ([], 2, "-o report.html"),
        (["-o", "a.html", "--by", "部署"], 2, "業種"),
        (["-o", "a.html", "--date-column", "業種"], 2, "dates"),
        (["-o", "a.html", "--where", "建設"], 2, "a field and a value"),
        (["-o", "nowhere/a.html"], 1, "nowhere/a.html"),
        (["-o", ".", "--force"], 1, "folder"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(options, status, message, jitai, base, tmp_path):
    result = jitai("report", base, *options, check=False, cwd=tmp_path)
    assert (result.returncode, os.listdir(tmp_path)) == (status, [])
    assert message in result.stderr


def test_only_a_report_is_replaced_unasked(jitai, base, tmp_path):
    path = tmp_path / "notes.html"
    path.write_text("my notes")
    path.chmod(0o600)
    assert "--force" in jitai("report", base, "-o", path, check=False).stderr
    assert path.read_text() == "my notes"
    jitai("report", base, "-o", path, "--force")
    jitai("report", base, "-o", path, "--title", "second edition")
    assert "second edition" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600
    assert "itself" in jitai("report", base, "-o", base, "--force", check=False).stderr


def test_a_failed_write_keeps_the_old_report(jitai, base, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    path = tmp_path / "report.html"
    jitai("report", base, "-o", path, "--top", "1")
    old = path.read_bytes()
    assert (
        jitai("report", base, "-o", path, check=False, preexec_fn=limit_file_size).returncode == 1
    )
    assert (os.listdir(tmp_path), path.read_bytes()) == (["report.html"], old)


def test_a_damaged_base_gets_an_error_and_no_file(jitai, mine, tmp_path):
    base = mine([("text",), (FALL,)], "--method", "direct")
    with closing(sqlite3.connect(base)) as database, database:
        database.execute("UPDATE blocks SET data = substr(data, 1, 20)")
    result = jitai("report", base, "-o", tmp_path / "a.html", check=False)
    assert result.returncode == 1 and "damaged" in result.stderr
    assert not (tmp_path / "a.html").exists()
