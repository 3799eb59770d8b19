"""A report is counted once, however many exports hold it, and no report is lost for that."""

import csv
import io
import sqlite3
from pathlib import Path

import openpyxl
import pandas
import pytest
from mining import REPORTS, records

import jitai as package

HEADER = ["id", "状態", "本文"]
ROWS = [[f"R{number + 1}", "受付", text] for number, text in enumerate(REPORTS[:40])]
OLD = ROWS[:20]
BY_ID = ["--id-column", "id"]
STOCK = "特になし"


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_csv(rows, header=HEADER):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def save(name, rows, header=HEADER):
    Path(name).write_text(as_csv(rows, header))
    return name


def count(path="kb.db"):
    return sqlite3.connect(path).execute("SELECT count(*) FROM documents").fetchone()[0]


def contents(jitai, path):
    """All that an answer rests on, in no order of arrival."""
    pairs = [
        (pair["first"], pair["second"], pair["score"], pair["documents"])
        for pair in records(jitai, "pairs", path)
    ]
    assert pairs
    cells = (
        "SELECT group_concat(value) FROM (SELECT * FROM document_fields ORDER BY field) "
        "GROUP BY document ORDER BY 1"
    )
    return pairs, sqlite3.connect(path).execute(cells).fetchall()


@pytest.fixture
def mine(jitai):
    """Mines each list of rows as a file of its own."""

    def run(*files, options=(), output="kb.db", check=True):
        names = [save(f"{output}{i}.csv", rows) for i, rows in enumerate(files)]
        return jitai("mine", *names, "-c", "本文", "-o", output, *options, check=check)

    return run


@pytest.mark.parametrize(
    ("later", "options"),
    [(ROWS, []), (ROWS, BY_ID), (ROWS[::-1], []), (ROWS[12:], []), (ROWS[20:], BY_ID)],
    ids=["appended", "with ids", "newest first", "oldest dropped", "only new"],
)
def test_add_merge_and_a_folder_equal_one_mine_of_all_the_rows(jitai, mine, later, options):
    mine(ROWS, options=options, output="whole.db")
    mine(OLD, later, options=options, output="folder.db")
    mine(OLD, options=options)
    mine(later, options=options, output="later.db")
    jitai("merge", "kb.db", "later.db", "-o", "merged.db")
    notices = jitai("add", "kb.db", save("renamed.csv", later), *options).stderr
    assert f"new: 20; known, and skipped: {len(later) - 20}; changed, and replaced: 0" in notices
    jitai("merge", "later.db", "kb.db", "-o", "again.db")
    expected = contents(jitai, "whole.db")
    for path in ("kb.db", "folder.db", "merged.db", "again.db"):
        assert contents(jitai, path) == expected, path


def test_a_filtered_copy_on_another_sheet_adds_nothing(jitai):
    book = openpyxl.Workbook()
    excerpt = [[row[0], row[2]] for row in ROWS[1::4]]
    for rows in ([HEADER, *ROWS], [HEADER, *ROWS[::3]], [["id", "本文"], *excerpt]):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("in.xlsx")
    assert "changed, and replaced: 0" in jitai("mine", "in.xlsx", "-o", "kb.db").stderr
    assert count() == len(ROWS)


def test_standard_input_and_a_data_frame_are_known_by_their_rows(jitai):
    jitai("mine", "-", "-o", "kb.db", input=as_csv(OLD))
    jitai("add", "kb.db", "-", input=as_csv(ROWS[:30]))
    assert count() == 30
    package.KnowledgeBase("kb.db").add(pandas.DataFrame(ROWS[::-1], columns=HEADER), column="本文")
    assert count() == len(ROWS)


def test_a_file_saved_in_another_encoding_has_nothing_new(jitai, mine):
    mine(ROWS)
    before = Path("kb.db").read_bytes()
    Path("again.csv").write_text(as_csv(ROWS), encoding="cp932")
    assert "nothing new" in jitai("add", "kb.db", "again.csv").stderr
    assert Path("kb.db").read_bytes() == before


def test_a_corrected_row_replaces_the_old_one(jitai, mine):
    rewritten = ["R3", "受付", "ホースが外れて薬液がかかった。"]
    amended = ["R9", "受付", ROWS[8][2] + "すぐに報告した。"]
    later = [["R1", "完了", ROWS[0][2]], ROWS[1], rewritten, *ROWS[3:]]
    mine(OLD, options=BY_ID)
    notices = jitai("add", "kb.db", save("later.csv", later), *BY_ID).stderr
    assert "new: 20; known, and skipped: 18; changed, and replaced: 2" in notices
    assert "replaced: 1" in jitai("add", "kb.db", save("one.csv", [amended]), *BY_ID).stderr
    mine([*later[:8], amended, *later[9:]], options=BY_ID, output="whole.db")
    assert contents(jitai, "kb.db") == contents(jitai, "whole.db")
    found = records(jitai, "query", "kb.db", "ホースが外れる", "--documents")
    assert "R3" in [row["document"] for row in found]


def test_an_older_base_does_not_undo_a_correction(jitai, mine):
    mine(OLD, options=BY_ID, output="old.db")
    mine(OLD, [["R1", "完了", ROWS[0][2]], *ROWS[1:]], options=BY_ID)
    jitai("merge", "kb.db", "old.db", "-o", "all.db")
    assert contents(jitai, "all.db") == contents(jitai, "kb.db")


def numbered(texts):
    return [[number + 1, "受付", text] for number, text in enumerate(texts)]


def bare(*texts):
    return [["", "", text] for text in texts]


EDITED = [[name, "完了", text] for name, _, text in OLD]
AFRESH = numbered([*REPORTS[:3], STOCK]), numbered([*REPORTS[3:6], STOCK])
SURVEY = [text for report in REPORTS[:8] for text in (STOCK, report, STOCK)]

COUNTS = {
    "numbering starts afresh": (AFRESH, BY_ID, 8),
    "and no option says so": (AFRESH, [], 8),
    "one of two branches grows": ([*AFRESH, [*AFRESH[0], [5, "受付", REPORTS[9]]]], BY_ID, 9),
    "both in one file": ([AFRESH[0] + AFRESH[1]], BY_ID, 8),
    "a stock answer in each file": ([bare(STOCK, *REPORTS[:3]), bare(STOCK, REPORTS[4])], [], 6),
    "stock answers in a growing file": (
        [bare(STOCK, *REPORTS[:3]), bare(STOCK, *REPORTS[:3], STOCK, STOCK)],
        [],
        6,
    ),
    "stock answers in a window that moves": (
        [bare(*SURVEY[:12]), bare(*SURVEY[6:18]), bare(*SURVEY[12:])],
        [],
        len(SURVEY),
    ),
    "only stock answers, numbered": ([numbered([STOCK] * 3), numbered([STOCK] * 5)], [], 5),
    "a stock answer under another id": (
        [[["A", "", STOCK], *OLD], [*ROWS, ["B", "", STOCK]]],
        [],
        42,
    ),
    "equal rows of one file": ([OLD, [*OLD, OLD[0]], [*OLD, OLD[0], OLD[0]]], [], 22),
    "equal texts under other ids": ([OLD, [[f"X{name}", *rest] for name, *rest in OLD]], BY_ID, 40),
    "an edit in a cumulative export": ([OLD, [EDITED[0], *ROWS[1:]]], [], 40),
    "a correction further down": ([[*OLD, EDITED[0]]], BY_ID, 20),
    "rows without text": ([[*OLD, ["E", "受付", ""]], [["E", "受付", ""], *ROWS]], [], 41),
}


@pytest.mark.parametrize(("files", "options", "expected"), COUNTS.values(), ids=COUNTS)
def test_rows_are_neither_doubled_nor_lost(mine, files, options, expected):
    mine(*files, options=options)
    assert count() == expected


DOUBTS = {
    "edits or new rows": ([OLD, EDITED], [], 20),
    "a rewritten row or a new numbering": ([OLD, [["R7", "受付", REPORTS[50]]]], BY_ID, 20),
    "ids that slid": ([numbered(REPORTS[:20]), numbered(REPORTS[20::-1])], BY_ID, 21),
    "nothing but stock answers": ([bare(*[STOCK] * 5), bare(*[STOCK] * 7)], [], 7),
}


@pytest.mark.parametrize(("files", "options", "replaced"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt_is_refused_and_an_option_decides(jitai, mine, files, options, replaced):
    mine(files[0], options=options)
    before = Path("kb.db").read_bytes()
    add = ["add", "kb.db", save("later.csv", files[1]), "-c", "本文", *options]
    refusal = jitai(*add, check=False)
    assert refusal.returncode == 1 and "--repeats replace" in refusal.stderr
    assert Path("kb.db").read_bytes() == before
    jitai(*add, "--repeats", "replace")
    assert count() == replaced
    mine(*files, options=[*options, "--repeats", "keep", "--force"])
    assert count() == len(files[0]) + len(files[1])


def test_hundreds_of_files_may_each_start_their_numbering_afresh(mine):
    texts = [f"{chr(0x4E00 + n) * 3}が{chr(0x6000 + n) * 3}した。" for n in range(900)]
    files = [numbered(texts[i : i + 3]) for i in range(0, 900, 3)]
    mine(*files, [*files[0], [4, "受付", texts[4]]], options=BY_ID)
    assert count() == 901


def test_ids_named_later_serve_for_the_old_rows_too(jitai, mine):
    mine(OLD)
    assert "replaced: 20" in jitai("add", "kb.db", save("later.csv", EDITED), *BY_ID).stderr


def test_a_new_column_replaces_the_rows_that_lacked_it(jitai, mine):
    mine(OLD)
    wider = save("later.csv", [[*row, "床が濡れていた。"] for row in ROWS], [*HEADER, "原因"])
    jitai("add", "kb.db", wider, "--cause-column", "原因")
    assert count() == len(ROWS)


SUBTABLE = [
    ["*", "1", "脚立が倒れた。", "総務"],
    ["", "1", "脚立が倒れた。", "保全"],
    ["", "1", "腰を打った。", "保全"],
    ["*", "2", "足を滑らせた。", "総務"],
]


@pytest.mark.parametrize(("mark", "options"), [("レコードの開始行", []), ("印", BY_ID)])
def test_the_rows_of_a_subtable_are_one_report(jitai, mark, options):
    jitai("mine", save("in.csv", SUBTABLE, [mark, "id", "本文", "担当"]), "-o", "kb.db", *options)
    assert count() == 2
    [report] = records(jitai, "query", "kb.db", "打つ", "--documents")
    assert report["本文"] == "脚立が倒れた。\n\n腰を打った。"
    assert report["担当"] == "総務, 保全"


def test_a_subtable_from_python_is_one_report_too():
    frame = pandas.DataFrame(SUBTABLE, columns=["印", "id", "本文", "担当"])
    package.mine(frame, "kb.db", column="本文", id_column="id")
    names = sqlite3.connect("kb.db").execute("SELECT name FROM document_names")
    assert list(names) == [("1",), ("2",)]
