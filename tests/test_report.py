"""What `jitai report` puts into its file, and what it leaves alone."""

import csv
import json
import os
import re
import resource
import signal
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from conftest import EXAMPLE

SLIP = "床が濡れていたため、足が滑って転倒した。"
FALL = "脚立の上でバランスを崩し、墜落した。"


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    path = tmp_path_factory.mktemp("private-folder") / "incidents.db"
    jitai("mine", EXAMPLE, "-o", path)
    return path


@pytest.fixture
def report(jitai, tmp_path):
    """Writes a report, and returns its findings, its evidence and its whole text."""

    def write(base, *options):
        jitai("report", base, "-o", tmp_path / "report.html", *options)
        text = (tmp_path / "report.html").read_text()
        blocks = re.findall(r'<script type="application/json" id="\w+">(.*?)</script>', text)
        return *map(json.loads, blocks), text

    return write


@pytest.fixture
def mine(jitai, tmp_path):
    def from_rows(rows, *options):
        with open(tmp_path / "rows.csv", "w", newline="") as file:
            csv.writer(file).writerows(rows)
        jitai("mine", "rows.csv", "-o", "rows.db", *options, cwd=tmp_path)
        return tmp_path / "rows.db"

    return from_rows


def names(findings, pair):
    return tuple(findings["events"][pair[side]]["text"] for side in ("first", "second"))


def position(findings, first, second):
    ends = [names(findings, pair) for pair in findings["pairs"]]
    return next(i for i, (a, b) in enumerate(ends) if a.endswith(first) and b.endswith(second))


def tally(findings, subject, axis):
    groups = findings["axes"][axis]["groups"]
    return {groups[group]["name"]: count for group, count, _ in subject["tallies"][axis]["cells"]}


def bunsetsu(source, number):
    return next(each["bunsetsu"] for each in source["sentences"] if each["number"] == number)


def marked(source, mark):
    number, *parts = mark
    return "".join(bunsetsu(source, number)[i] for i in sorted(parts))


@pytest.mark.parametrize(
    "options",
    [[], ["--where", "業種=建設"], ["--top", "7"], ["--relation", "cause", "--min-documents", "3"]],
)
def test_pairs_are_those_that_the_command_lists(options, jitai, base, report):
    findings, _, _ = report(base, *options)
    lines = jitai("pairs", base, "--format", "jsonl", *options).stdout.splitlines()
    listed = [json.loads(line) for line in lines]
    assert listed
    assert [(*names(findings, p), p["relation"], p["documents"]) for p in findings["pairs"]] == [
        (p["first"]["text"], p["second"]["text"], p["relation"], p["documents"]) for p in listed
    ]


def test_it_says_how_many_pairs_it_holds(jitai, base, tmp_path):
    count = len(jitai("pairs", base, "--format", "jsonl").stdout.splitlines())
    result = jitai("report", base, "-o", tmp_path / "a.html", "--top", "3")
    assert f"3 of {count} pairs, with source sentences" in result.stderr
    assert "業種" in result.stderr and result.stdout == ""
    assert jitai("report", base, "-o", tmp_path / "a.html", "--quiet").stderr == ""


def test_groups_and_periods_agree_with_a_count_of_the_rows(mine, report):
    rows = [(FALL, "建設", "2021/1/5")] * 9 + [(FALL, "運送", "令和3年3月"), (FALL, "", "")]
    rows += [(SLIP, "運送", "2021/3/2")] * 12 + [("墜落した。", "運送", "2021/1/9")]
    base = mine([("text", "業種", "日付"), *rows], "--method", "direct")
    findings, _, _ = report(base, "--by", "業種", "--date-column", "日付")
    trades, months = findings["axes"]
    sizes = Counter(row[1] for row in rows)
    assert trades["missing"] == months["missing"] == sizes.pop("")
    assert {group["name"]: group["documents"] for group in trades["groups"]} == sizes
    assert [group["documents"] for group in months["groups"]] == [10, 0, 13]
    pair = findings["pairs"][position(findings, "崩す", "墜落する")]
    assert tally(findings, pair, 0) == {"建設": 9, "運送": 1}
    assert tally(findings, pair, 1) == {"2021-01": 9, "2021-03": 1}
    assert [unusual for _, _, unusual in pair["tallies"][0]["cells"]] == [0, 1]
    fall = findings["events"][pair["second"]]
    assert (fall["documents"], tally(findings, fall, 0)) == (12, {"建設": 9, "運送": 2})

    findings, _, _ = report(base, "--where", "業種=運送")
    pair = findings["pairs"][position(findings, "崩す", "墜落する")]
    assert (pair["documents"], findings["events"][pair["second"]]["documents"]) == (1, 2)
    assert findings["corpus"]["selected"] == sizes["運送"]


@pytest.mark.parametrize(
    ("dates", "options", "periods"),
    [
        (["2021/11/1", "2022/1/1"], [], ["2021-11", "2021-12", "2022-01"]),
        (["2021/11/1", "2022/1/1"], ["--by", "year"], ["2021", "2022"]),
        (["2020/1/1", "2022/2/1"], [], ["2020", "2021", "2022"]),
        (["2021年", "2022/1/1"], [], ["2021", "2022"]),
    ],
)
def test_trends_go_by_month_where_that_fits(dates, options, periods, mine, report):
    base = mine([("text", "日付"), *((FALL, date) for date in dates)])
    findings, _, _ = report(base, "--date-column", "日付", *options)
    (axis,) = findings["axes"]
    assert [group["name"] for group in axis["groups"]] == periods


def test_marks_cover_each_event_with_its_own_arguments(base, report):
    findings, evidence, _ = report(base)
    pair = position(findings, "バランスを崩す", "転落する")
    quotes = [(s, quote) for s in evidence for quote in s["quotes"] if quote["pair"] == pair]
    assert len(quotes) > 1
    for source, quote in quotes:
        first, second = (marked(source, mark) for mark in quote["marks"])
        assert first.startswith("バランスを崩") and "転落" in second


def test_every_quote_comes_from_its_source_and_obeys_where(mine, report):
    with open(EXAMPLE, newline="") as file:
        rows = list(csv.reader(file))
    _, evidence, _ = report(mine(rows, "--id-column", "番号"), "--where", "業種=運送", "-e", "2")
    allowed = {row[0]: row[-1] for row in rows if row[2] == "運送"}
    quotes = Counter(quote["pair"] for source in evidence for quote in source["quotes"])
    assert max(quotes.values()) == 2
    for source in evidence:
        for sentence in source["sentences"]:
            assert "".join(sentence["bunsetsu"]) in allowed[source["name"]]


def test_each_group_of_a_pair_has_a_quote(base, report):
    findings, evidence, _ = report(base, "--by", "業種", "--evidence", "1")
    quoted = [(q["pair"], *source["groups"]) for source in evidence for q in source["quotes"]]
    assert sorted(quoted) == [
        (position, group)
        for position, pair in enumerate(findings["pairs"])
        for group, _, _ in pair["tallies"][0]["cells"]
    ]


def test_events_have_the_documents_that_query_finds(jitai, base, report):
    findings, _, _ = report(base, "--top", "6")
    for event in findings["events"]:
        rows = jitai("query", base, event["text"], "--documents", "--format", "jsonl").stdout
        assert event["documents"] == len(rows.splitlines()), event["text"]


def test_a_rising_pair_and_a_missing_precaution_are_found(mine, report):
    rows = [(SLIP, "2021")] * 30 + [(FALL + "安全帯は着用していなかった。", "2023")] * 20
    base = mine([("text", "年"), *rows], "--method", "direct")
    findings, _, _ = report(base, "--date-column", "年")
    fall = findings["pairs"][position(findings, "崩す", "墜落する")]
    slip = findings["pairs"][position(findings, "滑る", "転倒する")]
    assert (fall["tallies"][0]["trend"], slip["tallies"][0]["trend"]) == (1, -1)
    (outcome,) = (each for each in findings["outcomes"] if each["event"] == fall["second"])
    (missing,) = (each for each in outcome["context"] if each["kind"] == "negated")
    assert (missing["text"], missing["documents"]) == ("安全帯を着用しない", 20)
    assert missing["example"] == "安全帯は着用していなかった。"
    assert "着用していなかった" not in report(base, "--no-evidence")[2]


def test_folders_stay_out_of_the_file(base, report):
    _, evidence, text = report(base)
    assert evidence[0]["name"].startswith("incidents.csv:")
    assert str(EXAMPLE.parent) not in text and base.parent.name not in text


def test_only_named_fields_go_into_the_file(mine, report):
    rows = [(f"case-{i}", FALL + "社外秘だ。", "建設", f"employee-{i}") for i in range(3)]
    options = ["--method", "direct", "--id-column", "番号", "--column", "text"]
    base = mine([("番号", "text", "業種", "被災者名"), *rows], *options)
    _, _, text = report(base)
    assert "case-1" in text and "崩し、" in text
    for secret in "建設", "被災者名", "employee-", "社外秘":
        assert secret not in text
    _, _, text = report(base, "--by", "業種", "--no-evidence")
    assert "建設" in text and "墜落する" in text
    for secret in "被災者名", "employee-", "case-1", "崩し、", "rows.csv":
        assert secret not in text


def test_the_same_base_gives_the_same_file(base, report):
    assert report(base, "--by", "業種")[2] == report(base, "--by", "業種")[2]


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
