"""Tables as people keep them: CSV, workbooks and JSON."""

import datetime
import io
import json

import openpyxl
import pytest
from inputs import A, B, C, as_csv, as_jsonl, as_xlsx, inline_cell, raw_xlsx, write

TWO_COLUMNS = f"番号,状況,対策\n1,{A},{B}\n2,{C},－\n"
QUESTION = "気になった点を教えてください。"


@pytest.mark.parametrize(
    ("table", "rows", "message"),
    [
        (f"日付,型,状況\n1/2,はさまれ、巻き込まれ,{A}\n1/3,その他の事故,{B}", [2, 3], '"状況"'),
        (
            f"事故の一覧,\n以下に示す。,\n,\n番号,状況\n1,{A}\n\n2,{B}",
            [5, 7],
            "2 rows above the header",
        ),
        (f"部署,安全課\n\n場所,状況\n倉庫,{A}\n工場,{B}", [4, 5], '"状況"'),
        (f"番号,状況\n1,{A}\n番号,状況\n2,{B}", [2, 4], "1 row repeating the header"),
        (
            f"番号,状況\n1,－\n2,{A}\n3,＊\n4,\n5,{B}",
            [3, 6],
            "3 rows with no text (first at row 2)",
        ),
        (f"番号,,場所\n1,{A},倉庫\n2,{B},工場", [2, 3], '"column 2"'),
        (f"番号,場所\n1,倉庫,{A}\n2,工場,{B}", [2, 3], '"column 3"'),
        (f"1,{A}\n2,{B}", [1, 2], '"column 2"'),
        (f"倉庫,転倒,{A}\n工場,転倒,{B}", [1, 2], '"column 3"'),
        (f"状況\n{A}\n{B}", [2, 3], '"状況"'),
        (f"{A}\n{B}", [1, 2], '"column 1"'),
        (f"回答者,{QUESTION}\n甲,{A}\n乙,{B}", [2, 3], QUESTION),
        (f'場所,状況\n"第一\n倉庫",{A}\n工場,{B}', [2, 3], '"状況"'),
        (f"番号,事故,\n,型,状況\n1,転倒,{A}\n2,転倒,{B}", [3, 4], '"事故.状況"'),
        (f"sep=;\n番号;状況\n1,5;{A}\n2,5;{B}", [3, 4], '"状況"'),
        (f"ＴＥＸＴ ,備考\n{A},{C}\n{B},{C}", [2, 3], ""),
    ],
    ids=range(16),
)
def test_the_prose_is_found_and_cited_by_row(read, table, rows, message):
    result = read("a.csv", table)
    assert result.texts == [A, B]
    assert result.names == [f"a.csv:{row}" for row in rows]
    assert message in result.messages


def test_notes_without_a_full_stop_are_prose(read):
    notes = ["市道でクマ1頭を目撃", "子グマ", "山林へ逃げた"]
    table = as_csv([["場所", "備考"], *(["本町一丁目", note] for note in notes)])
    assert read("a.csv", table).texts == notes


def test_choices_on_a_form_are_not_the_prose(read):
    rows = [["評価", "理由"], *(["やや良くなっている", f"{i}人が転んだ。"] for i in range(9))]
    assert '"理由"' in read("a.csv", as_csv(rows)).messages


@pytest.mark.parametrize(
    ("table", "arguments", "words"),
    [
        (TWO_COLUMNS, [], "several columns hold Japanese prose: 状況, 対策. Choose with --column"),
        (TWO_COLUMNS, ["-c", "text"], 'no column "text"; the columns are 番号, 状況, 対策.'),
        (TWO_COLUMNS, ["-c", "4"], 'no column "4"'),
        (TWO_COLUMNS, ["-c", "2", "--id-column", "id"], "Choose one with --id-column"),
        ("番号,型\n1,転倒\n", [], "no column holds Japanese prose; the columns are 番号, 型."),
    ],
    ids=range(5),
)
def test_an_unclear_column_stops_the_run(read, table, arguments, words):
    assert words in read.refusal("a.csv", table, *arguments)


@pytest.mark.parametrize("columns", [["対策", "状況"], ["3", "２"], ["C", "B"]])
def test_named_columns_make_one_document_in_their_order(read, columns):
    result = read("a.csv", TWO_COLUMNS, "-c", columns[0], "-c", columns[1], "--id-column", "番号")
    assert list(zip(result.names, result.texts, strict=True)) == [("1", B), ("1", A), ("2", C)]


def test_no_sentence_runs_from_one_cell_into_the_next(read):
    result = read("a.csv", f"a,b\n脚立の上で、,{B}\n", "-c", "a", "-c", "b")
    assert result.texts == ["脚立の上で、", B]


def test_a_named_column_without_prose_gets_a_warning(read):
    messages = read("a.csv", TWO_COLUMNS, "-c", "番号").messages
    assert '"番号" holds no Japanese prose; there is some in 状況, 対策' in messages


def test_a_merged_heading_covers_the_unnamed_column_beside_it(read):
    assert read("a.csv", f"番号,理由,\n1,,{A}\n2,－,\n", "-c", "理由").texts == [A]


def test_a_cell_merged_over_rows_describes_each_but_its_text_counts_once(read):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    rows = [["工場", "状況", "班"], [], ["東", A, 1], [None, B, 2], [None, None, 3], [None, C, 4]]
    for row in rows:
        sheet.append(row)
    for cells in ["A1:A2", "B1:B2", "C1:C2", "A3:A5", "B4:B5"]:
        sheet.merge_cells(cells)
    out = io.BytesIO()
    workbook.save(out)
    fields = read.fields("a.xlsx", out.getvalue())
    assert fields == [{"工場": "東", "班": "1"}, {"工場": "東", "班": "2"}, {"班": "4"}]


@pytest.mark.parametrize(
    "table",
    [
        {"Q1": {"7": "x", "3": "y"}, "状況": {"3": B, "7": A}},
        {"Q1": ["x", "y"], "状況": [A, B]},
        {"columns": ["Q1", "状況"], "data": [["x", A], ["y", B]]},
        {
            "schema": {"fields": [{"name": "Q1"}, {"name": "状況"}]},
            "data": [{"Q1": "x", "状況": A}, {"Q1": "y", "状況": B}],
        },
    ],
    ids=["columns", "lists", "split", "table"],
)
def test_json_as_pandas_saves_it(read, table):
    result = read("a.json", json.dumps(table))
    assert (result.texts, result.names) == ([A, B], ["a.json:1", "a.json:2"])
    assert "skipped" not in result.messages
    assert read.fields("a.json", json.dumps(table)) == [{"Q1": "x"}, {"Q1": "y"}]


def test_json_by_columns_past_the_first_look(read):
    table = {"id": list(range(60000)), "text": [None] * 59999 + [A]}
    assert read("a.json", json.dumps(table)).names == ["a.json:60000"]
    assert "no plain table" in read.refusal("a.json", json.dumps(table | {"more": [1]}))


def test_lists_of_unlike_lengths_are_one_record(read):
    assert read("a.json", json.dumps({"tags": ["x"], "text": [A, B]})).names == ["a.json:1"] * 2


def test_columns_of_one_name_are_all_read(read):
    result = read("a.csv", f"内容,内容\n{A},{B}\n", "-c", "内容")
    assert (result.texts, "2 columns are called" in result.messages) == ([A, B], True)


def test_fields_beyond_the_header_are_joined_to_the_text(read):
    table = f"番号,状況,型\n1,{A},墜落\n2,床が濡れ,足が滑った。,転倒\n"
    table += f"3,雨が降り,傘を差した。,\n4,{C},崩壊,,\n"
    result = read("a.csv", table)
    assert result.texts == [A, "床が濡れ,足が滑った。", "雨が降り,傘を差した。", C]
    assert "in 2 rows wider than the header (first at row 3)" in result.messages
    assert read.fields("a.csv", table)[1] == {"番号": "2", "型": "転倒"}


def test_a_comma_in_every_row_is_no_unnamed_column(read):
    texts = ["床が濡れ,足が滑った。", "雨が降り,傘を差した。"]
    assert read("a.csv", f"id,text\n1,{texts[0]}\n2,{texts[1]}\n").texts == texts


def test_a_value_is_not_taken_for_the_name_of_a_column(read):
    table = f"種類,本文\ntext,{A}\nB,{B}\n"
    assert read("a.csv", table).texts == read("a.csv", table, "-c", "B").texts == [A, B]


def test_quotes_that_are_only_text_are_kept(read):
    texts = ['5"の管が落ちた。', '"危ない"と叫んだ。', A]
    assert read("a.tsv", "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)).texts == texts


def test_other_columns_are_kept_under_distinct_names(read):
    table = f'"発生\n時間",業種,,状況,型,型\n,コード,分類名,,,\n10時,3,建設,{A},墜落,転落\n'
    fields = {
        "発生時間": "10時",
        "業種.コード": "3",
        "業種.分類名": "建設",
        "型": "墜落",
        "型 (6)": "転落",
    }
    assert read.fields("a.csv", table) == [fields]


def test_nested_json_is_kept_by_path(read):
    record = {"a": {"b": 1.5, "c": None}, "tags": ["甲", "乙"], "ok": True, "body": {"ja": [A, B]}}
    assert read("a.jsonl", as_jsonl([record] * 2)).names == ["a.jsonl:1"] * 2 + ["a.jsonl:2"] * 2
    fields = read.fields("a.json", json.dumps([record]), "-c", "body.ja")
    assert fields == [{"a.b": "1.5", "tags": "甲, 乙", "ok": "true"}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"text": A + B, "tags": [{"name": "転倒"}]}),
        json.dumps({"text": A}, indent=1) + "\n" + json.dumps({"text": B}, indent=1),
        json.dumps({"result": {"title": "一覧", "items": [{"text": A}, {"text": B}]}}),
        json.dumps({"r1": {"id": 1, "text": A}, "r2": {"id": 2, "text": B}}),
        json.dumps([[1, A], [2, B]]),
        as_jsonl([A, B]),
    ],
    ids=range(6),
)
def test_json_is_read_in_its_usual_layouts(read, content):
    assert read("a.json", content).texts == [A, B]


def test_every_sheet_is_read_unless_one_is_named(read):
    sheets = {"表紙": [["報告書"]], "1月": [["状況"], [A]], "空": [], "2月": [[], ["状況"], [B]]}
    sheets["コード"] = [["番号", "型"], [1, "転倒"]]
    result = read("a.xlsx", as_xlsx(sheets))
    assert result.names == ["a.xlsx:1月:2", "a.xlsx:2月:3"]
    assert "skipped the sheets without prose: コード" in result.messages
    assert read.run("a.xlsx", "-c", "状況").texts == [A, B]
    assert read.run("a.xlsx", "--sheet", "２月").texts == [B]
    assert "the sheets are 表紙, 1月" in read.run("a.xlsx", "--sheet", "x", check=False).messages
    assert 'a.xlsx:1月: no column "x"' in read.run("a.xlsx", "-c", "x", check=False).messages


def test_another_sheet_can_be_added_later(jitai, tmp_path):
    book = write(tmp_path / "a.xlsx", as_xlsx({"a": [["text"], [A]], "b": [["text"], [B]]}))
    jitai("mine", book, "--sheet", "a", "-o", tmp_path / "kb.db")
    messages = jitai("add", tmp_path / "kb.db", book).stderr
    assert "a.xlsx:a: skipped" in messages and "a.xlsx:b: skipped" not in messages


def test_excel_dates_and_numbers_are_written_out(read):
    values = [
        datetime.date(2024, 2, 29),
        datetime.datetime(2024, 1, 5, 13, 30),
        datetime.time(9, 5),
    ]
    book = as_xlsx({"a": [[*"abcde", "text"], [*values, 0.1 + 0.2, True, A]]})
    shown = ["2024-02-29", "2024-01-05T13:30:00", "09:05:00", "0.3", "TRUE"]
    assert read.fields("a.xlsx", book) == [dict(zip("abcde", shown, strict=True))]


@pytest.mark.parametrize(
    ("properties", "day"), [("", "2023-03-15"), ('<workbookPr date1904="1"/>', "2027-03-16")]
)
def test_japanese_date_formats_are_dates(read, properties, day):
    styles = """<numFmts><numFmt numFmtId="176" formatCode='[$-411]ggge"年"m"月"d"日"'/>
    <numFmt numFmtId="177" formatCode='0"days";[Red]0'/></numFmts>
    <cellXfs><xf numFmtId="57"/><xf numFmtId="176"/><xf numFmtId="177"/></cellXfs>"""
    header = "".join(map(inline_cell, ["a", "b", "c", "text"]))
    cells = "".join(f'<c s="{style}"><v>45000</v></c>' for style in range(3)) + inline_cell(A)
    book = raw_xlsx(f"<row>{header}</row><row>{cells}</row>", "", styles, properties)
    assert read.fields("a.xlsx", book) == [{"a": day, "b": day, "c": "45000"}]


def test_furigana_and_formulas_are_not_text(read):
    strings = "<si><r><t>脚立が</t></r><r><t>倒れた。_x000D_\n転んだ。</t></r>"
    strings += "<rPh><t>キャタツ</t></rPh></si>"
    rows = f"""<row r="7"><c r="C7" t="s"><v>0</v></c></row>
    <row><c r="C8" t="str"><f>A1&amp;"が式だ。"</f><v>{A}</v></c></row>"""
    result = read("a.xlsx", raw_xlsx(rows, strings))
    assert result.texts == ["脚立が倒れた。", "転んだ。", A]
    assert result.names[-1] == "a.xlsx:A&B:8"


@pytest.mark.parametrize(
    ("book", "words"),
    [
        (
            raw_xlsx('<row r="4"><c t="s"><v>9</v></c></row>'),
            "a.xlsx:A&B:4: a cell's text is missing",
        ),
        (raw_xlsx("<row><c></row>"), "a.xlsx/xl/s.xml:1: broken XML"),
        (raw_xlsx("<row>&a;</row>", prologue='<!DOCTYPE a [<!ENTITY a "a">]>'), "has a DOCTYPE"),
    ],
    ids=range(3),
)
def test_a_damaged_workbook_is_refused(read, book, words):
    assert words in read.refusal("a.xlsx", book)


@pytest.mark.parametrize("names", [["2023年"], ["1月", "30代", "Q100"], ["2023"], ["1", "2"]])
def test_a_column_may_be_named_like_a_number(read, names):
    rows = [[f"R{n:03}", text, *[n] * len(names)] for n, text in enumerate([A, B, C])]
    fields = read.fields("a.csv", as_csv([["番号", "状況", *names], *rows]))
    assert [list(row) for row in fields] == [["番号", *names]] * 3


@pytest.mark.parametrize(
    "remarks",
    [
        [["開始日", "解約の理由をどうぞ。"], ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}']],
        [["開始日", "理由をお書きください。"]],
    ],
)
def test_rows_that_describe_the_columns_are_no_documents(read, remarks):
    rows = [[f"2024-04-0{n}", text] for n, text in enumerate([A, B, C], 1)]
    result = read("a.csv", as_csv([["StartDate", "Q1"], *remarks, *rows]), "--column", "Q1")
    assert (result.texts, "describing the columns" in result.messages) == ([A, B, C], True)


@pytest.mark.parametrize(
    "marks",
    [('",x', "y,x", '",x'), ('",x', "y,x", "y,x"), ('","', "y,x", '","'), ('"5,x', "y,x", 'y,5"')],
)
@pytest.mark.parametrize("text_first", [False, True])
def test_bare_quotes_swallow_no_rows(read, marks, text_first):
    rows = [("a,b", "text"), ("y,x", A), *zip(marks, [B, C, A], strict=True), ("y,x", B)]
    lines = [",".join(row[::-1] if text_first else row) for row in rows]
    assert read("a.csv", "\n".join(lines)).texts == [A, B, C, A, B]


def test_a_cell_may_start_with_a_line_break(read):
    assert read("a.csv", f'id,text\n1,"\n{A}\n{B}"\n2,{C}').names == ["a.csv:2"] * 2 + ["a.csv:3"]


def test_a_leftover_escape_is_a_line_break(read):
    table = as_csv([["番号", "状_x000D_\n況"], [1, f"{A}_x000D_\n{B}_x000D__x000A_{C}"]])
    assert read("a.csv", table, "--column", "状況").texts == [A, B, C]


def test_nul_that_pads_a_cell_is_no_text(read):
    assert read("a.csv", f"id,text\0\n1,{A}\0\0\n2,\0\n").texts == [A]
