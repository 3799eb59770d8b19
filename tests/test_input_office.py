"""Workbooks old and new, Word and PDF."""

import io
import struct
import zipfile

import openpyxl
import pytest
import xlwt
from inputs import A, B, C, as_xlsx, as_zip, inline_cell, raw_xlsx, write
from office import (
    as_docx,
    as_pdf,
    as_xls,
    biff,
    paragraph,
    raw_xls,
    run,
    saved,
    typeset,
    word_table,
    xls_book,
)

SHEETS = {"旧版": [["text"], [C]], "一覧": [["text"], [A], [B]], "非公開": [["text"], [A + C]]}


def hidden_xlsx():
    workbook = openpyxl.load_workbook(io.BytesIO(as_xlsx(SHEETS)))
    workbook["旧版"].sheet_state, workbook["非公開"].sheet_state = "hidden", "veryHidden"
    workbook["一覧"].row_dimensions[3].hidden = True
    workbook["一覧"].column_dimensions["B"].hidden = True
    return saved(workbook)


def hidden_xls():
    workbook = xls_book(SHEETS)
    workbook.get_sheet(0).visibility, workbook.get_sheet(2).visibility = 1, 2
    workbook.get_sheet(1).row(2).hidden = True
    workbook.get_sheet(1).col(1).hidden = True
    return saved(workbook)


@pytest.mark.parametrize("make", [hidden_xlsx, hidden_xls])
def test_a_hidden_sheet_is_read_only_by_its_name(read, make):
    result = read("a", make())
    assert result.names == ["a:一覧:2", "a:一覧:3"]
    assert "left out the hidden sheets: 旧版, 非公開." in result.messages
    assert "read 1 row hidden in the sheet (row 3)" in result.messages
    assert "hidden columns" in result.messages
    assert read.run("a", "--sheet", "旧版").texts == [C]
    assert read.run("a", "--sheet", "1").texts == [A, B]


STAMP = 45296.5625
SHOWN = [
    ("h:mm", STAMP, "2024-01-05T13:30:00"),
    ("h:mm", 0.5625, "13:30:00"),
    ("[h]:mm", 400.5, "9612:00:00"),
    ("[mm]", 0.5, "12:00:00"),
    ('[$-411]ggge"年"', 45296, "2024-01-05"),
    ("aaa", 45296, "2024-01-05"),
    ('m"月"d"日"', 45296, "2024-01-05"),
    ("0.00E+00", 45296, "45296"),
    ('General"歳"', 45296, "45296"),
    ("G/標準", -0.1, "-0.1"),
    ("[Magenta]0", 12.34, "12.34"),
    ("General", True, "TRUE"),
]


def formats_xlsx():
    workbook = openpyxl.Workbook()
    workbook.active.append(["text", "値"])
    for row, (code, value, _) in enumerate(SHOWN, 2):
        workbook.active.append([f"{row}人が転んだ。", value])
        workbook.active.cell(row, 2).number_format = code
    return saved(workbook)


def formats_xls():
    workbook = xls_book({"S": [["text", "値"]]})
    for row, (code, value, _) in enumerate(SHOWN, 1):
        workbook.get_sheet(0).write(row, 0, f"{row}人が転んだ。")
        workbook.get_sheet(0).write(row, 1, value, xlwt.easyxf(num_format_str=code))
    return saved(workbook)


@pytest.mark.parametrize("make", [formats_xlsx, formats_xls])
def test_a_number_is_a_date_in_any_format_of_dates(read, make):
    assert read.fields("a", make()) == [{"値": shown} for _, _, shown in SHOWN]


def test_an_escaped_surrogate_pair_is_one_character(read):
    row = f"<row>{inline_cell('_xD842__xDFB7_田が_xD842_転んだ。')}</row>"
    assert read("a.xlsx", raw_xlsx(row)).texts == ["𠮷田が_xD842_転んだ。"]


def renamed(name, text):
    return name.replace("workbook", "book2"), text.replace("xl/workbook.xml", "xl/book2.xml")


def with_macro(name, text):
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return name, text.replace(
        "</sheets>", f'<sheet xmlns:r="{relations}" name="M" r:id=""/></sheets>'
    )


@pytest.mark.parametrize(
    "change",
    [
        renamed,
        with_macro,
        lambda name, text: (name, text.encode("utf-16")),
        lambda name, text: (name, text.encode("utf-16-be")),
        lambda name, text: (name.upper(), text),
    ],
    ids=range(5),
)
def test_a_workbook_is_read_however_its_parts_are_stored(read, change):
    archive = zipfile.ZipFile(io.BytesIO(as_xlsx({"S": [["text"], [A]]})))
    parts = dict(change(name, archive.read(name).decode()) for name in archive.namelist()[::-1])
    assert read("a.xlsx", as_zip(parts)).names == ["a.xlsx:S:2"]


def test_xls_keeps_long_strings_and_merged_cells(read):
    long = "a" * 9000 + "𠮷田が転んだ。"
    workbook = xls_book({"S": [["text", "部署"], [A * 900], [long], [B, "物流"]]})
    workbook.get_sheet(0).write_merge(1, 2, 1, 1, "製造")
    texts = read("a.xls", saved(workbook)).texts
    assert ("".join(texts), texts[-1]) == (A * 900 + long + B, B)
    assert [row["部署"] for row in read.fields("a.xls", saved(workbook))] == [
        "製造",
        "製造",
        "物流",
    ]


def test_xls_gives_the_results_of_formulas_and_no_furigana(read):
    def wide(text):
        return text.encode("utf-16-le")

    def cell(kind, row, *fields):
        return biff(kind, struct.pack("<HHH", row, 0, 0), *fields)

    strings = biff(0xFC, struct.pack("<IIHBI", 2, 2, len(A), 5, 8), wide(A), wide("キャ"))
    strings += biff(0x3C, wide("タツ"), struct.pack("<HB", len(B), 1), wide(B))
    formula = cell(0x06, 2, b"\0\0\0\0\0\0\xff\xff", bytes(8))
    formula += biff(0x207, struct.pack("<HB", len(C), 1), wide(C))
    cells = formula + cell(0xFD, 0, bytes(4)) + cell(0xFD, 1, b"\1\0\0\0")
    assert read("a.xls", raw_xls(cells, strings)).texts == [A, B, C]


def with_stream(name):
    """A compound file whose one stream has that name."""
    content = bytearray(as_xls({"S": [[A]]}))
    entry = content.index("Workbook".encode("utf-16-le"))
    content[entry : entry + 66] = struct.pack("<64sH", name.encode("utf-16-le"), 2 * len(name) + 2)
    return bytes(content)


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'0' * 64}>/U<{'0' * 64}>>>/ID[<00><00>]"
UNREADABLE = {
    "locked.xlsx": (with_stream("EncryptedPackage"), "has a password"),
    "locked.xls": (raw_xls(b"", biff(0x2F, bytes(6))), "has a password"),
    "locked.pdf": (as_pdf(typeset([A]), LOCK), "has a password"),
    "old.doc": (with_stream("WordDocument"), "Save it as xlsx, docx"),
    "scan.pdf": (as_pdf([[], [(50, 800, "2")]]), "scanned"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "damaged"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_says_why(read, tmp_path, name):
    content, words = UNREADABLE[name]
    assert words in read.refusal(f"in/{name}", content)
    write(tmp_path / "in/z.txt", A)
    result = read.run("in")
    assert (result.texts, words in result.messages) == ([A], True)


@pytest.mark.parametrize(
    "content", [as_xls({"S": [[A]]})[:3000], raw_xls(b"\xfd\0\xff\xff")], ids=range(2)
)
def test_a_damaged_xls_gets_one_message(read, content):
    (message,) = read("a.xls", content, check=False).messages.splitlines()
    assert "damaged or cut short" in message


def test_word_gives_what_its_page_shows(read):
    box = f"<w:txbxContent>{paragraph(C)}</w:txbxContent>"
    body = f"""<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>
    <w:r><w:ruby><w:rt>{run("きゃたつ")}</w:rt><w:rubyBase>{run("脚立")}</w:rubyBase></w:ruby></w:r>
    <w:del><w:r><w:delText>は</w:delText></w:r></w:del><w:ins>{run("が")}</w:ins>
    <w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>
    {run("内密に", "<w:rPr><w:vanish/></w:rPr>")}<w:r><w:instrText>PAGE</w:instrText></w:r>
    {run("倒れた。")}</w:p><w:p/>{paragraph(B)}"""
    result = read("a.docx", as_docx(body))
    assert result.texts == [C, "脚立が倒れた。", B]
    assert result.names == ["a.docx:2", "a.docx:1", "a.docx:4"]
    assert "took each paragraph as a document" in result.messages


def test_a_table_in_word_is_read_by_rows(read):
    first = '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>' + paragraph("製造")
    rows = [["部署", "状況"], [first, A], ["<w:tcPr><w:vMerge/></w:tcPr><w:p/>", B], ["", C]]
    content = as_docx(paragraph("次のとおり報告する。") + word_table(rows))
    result = read("a.docx", content)
    assert result.names == ["a.docx:2", "a.docx:3", "a.docx:4"]
    assert "left out 1 paragraph outside it" in result.messages
    assert read.fields("a.docx", content) == [{"部署": "製造"}] * 2


@pytest.mark.parametrize(
    "content",
    [
        as_docx(word_table([["発生状況", A], ["原因", B], ["対策", C]])),
        as_pdf(typeset(["１．発生状況", A, "２．原因", B, "３．対策", C])),
    ],
    ids=["docx", "pdf"],
)
def test_the_form_of_one_report_is_one_document(read, content):
    result = read("a", content)
    assert (set(result.names), "one document" in result.messages) == ({"a"}, True)
    assert {A, B, C} < set(result.texts)
    assert len(set(read.run("a", "--unit", "paragraph").names)) >= 6


def test_a_paragraph_of_a_pdf_runs_over_lines_and_pages(read):
    result = read("a.pdf", as_pdf([*typeset([A + B, C + A + B, B, A + C], 16, 6), []]))
    assert result.texts == [A, B, C, A, B, B, A, C]
    assert sorted(set(result.names)) == ["a.pdf:1:1", "a.pdf:1:2", "a.pdf:2:1", "a.pdf:3:1"]
    assert "no Japanese text on page 4" in result.messages


def test_notes_in_a_pdf_stay_apart_and_radicals_are_kanji(read):
    notes = ["床が濡れていたため足を滑らせた", "⼈が⻑い脚立から落ちた", "荷が崩れた"]
    page = [(50, 70 + 15 * number, note) for number, note in enumerate(notes)]
    assert read("a.pdf", as_pdf([page])).texts == [notes[0], "人が長い脚立から落ちた", notes[2]]


def wrapped(text, width):
    return [text[begin : begin + width] for begin in range(0, len(text), width)]


def test_the_columns_of_a_pdf_are_read_in_turn(read):
    lines = wrapped(A + B, 12) + wrapped(C + A + B, 12) + wrapped(B + C, 12)
    page = [(50 + 135 * (n // 6), 70 + 15 * (n % 6), line) for n, line in enumerate(lines)]
    assert read("a.pdf", as_pdf([page])).texts == [A, B, C, A, B, B, C]


def test_the_labels_of_a_table_in_a_pdf_stay_out_of_its_prose(read):
    page = []
    for row, text in enumerate([A, B, C]):
        top = 70 + 40 * row
        page += [
            (50, top, f"製造{row}課"),
            *((98, top + 14 * n, line) for n, line in enumerate(wrapped(text, 12))),
        ]
    result = read("a.pdf", as_pdf([page]))
    assert (result.texts, "left out 3 labels" in result.messages) == ([A, B, C], True)


def test_a_pdf_may_be_written_vertically(read):
    lines = wrapped(A + B, 14) + wrapped(C, 14)
    page = [
        (500 - 16 * n, 70 + 10 * k, letter)
        for n, line in enumerate(lines)
        for k, letter in enumerate(line)
    ]
    assert read("a.pdf", as_pdf([page])).texts == [A, B, C]


@pytest.mark.parametrize("leading", [15, 36])
def test_a_sentence_that_ends_at_the_margin_does_not_end_a_report(read, leading):
    reports = [text + "転んだ。" for text in (A, B + C, C)]
    pages = [
        [(50, 70 + leading * n, line) for n, line in enumerate(wrapped(text, len(A)))]
        for text in reports
    ]
    assert sorted(set(read("a.pdf", as_pdf(pages)).names)) == [
        "a.pdf:1:1",
        "a.pdf:2:1",
        "a.pdf:3:1",
    ]
