"""The same reports, saved in every format and encoding; folders, archives and bad files."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import tarfile
from html import escape

import pytest
from inputs import A, B, C, as_csv, as_jsonl, as_xlsx, as_zip, write
from mining import REPORTS, records
from office import as_docx, as_pdf, as_xls, paragraph, typeset, word_table

TEXTS = [
    report for report in REPORTS if report.encode("euc-jp", "ignore").decode("euc-jp") == report
][:60]
ROWS = [["番号", "状況"], *enumerate(TEXTS, 1)]
RECORDS = [{"番号": number, "状況": text} for number, text in ROWS[1:]]
COLUMNS = {name: [record[name] for record in RECORDS] for name in ROWS[0]}
LINES = "\n".join(TEXTS) + "\n"
TABLE = as_csv(ROWS)
PAGE = "<!DOCTYPE html>" + "".join(f"<p>{escape(text)}</p>\n" for text in TEXTS)


def as_tar(members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return out.getvalue()


def as_zstd(data):
    """A frame of one stored block."""
    header = b"\x28\xb5\x2f\xfd\xa0" + len(data).to_bytes(4, "little")
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


SAVED = {
    "paragraphs.txt": "\n\n".join(text.replace("。", "。\n").strip() for text in TEXTS),
    "crlf-bom.txt": LINES.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr.txt": LINES.replace("\n", "\r"),
    "cp932.txt": LINES.encode("cp932"),
    "euc.txt": LINES.encode("euc-jp"),
    "jis.txt": LINES.encode("iso-2022-jp"),
    "utf16.txt": LINES.encode("utf-16"),
    "utf16-unmarked.txt": LINES.encode("utf-16-be"),
    "a.csv": TABLE,
    "CP932.CSV": TABLE.encode("cp932"),
    "semicolon.csv": as_csv(ROWS, delimiter=";").encode("utf-8-sig"),
    "a.tsv": as_csv(ROWS, delimiter="\t").encode("euc-jp"),
    "excel-unicode.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "no-extension": TABLE,
    "a.xlsx": as_xlsx({"上期": ROWS[:30], "下期": ROWS[:1] + ROWS[30:]}),
    "a.xls": as_xls({"上期": ROWS[:30], "下期": ROWS[:1] + ROWS[30:]}),
    "web.xls": "<table>" + "".join(f"<tr><td>{a}<td>{escape(b)}" for a, b in ROWS) + "</table>",
    "a.docx": as_docx("".join(map(paragraph, TEXTS))),
    "table.docx": as_docx(word_table(ROWS)),
    "a.pdf": as_pdf(typeset(TEXTS, 32)),
    "batches.txt": "\n\n".join("\n".join(TEXTS[i : i + 8]) for i in range(0, 60, 8)),
    "leftovers.csv": TABLE.replace("。", "。_x000D_"),
    "a.jsonl": as_jsonl(RECORDS),
    "cp932.jsonl": as_jsonl(RECORDS, ensure_ascii=False).encode("cp932"),
    "a.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 60, "data": RECORDS}),
    "columns.json": json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
    "lists.json": json.dumps(COLUMNS, indent=2),
    "split.json": json.dumps({"columns": ROWS[0], "index": COLUMNS["番号"], "data": ROWS[1:]}),
    "values.json": json.dumps({"range": "A2:B61", "values": ROWS[1:]}),
    "strings.json": json.dumps(TEXTS),
    "a.html": PAGE,
    "cp932.htm": PAGE.encode("cp932"),
    "a.txt.gz": gzip.compress(LINES.encode()),
    "a.csv.bz2": bz2.compress(TABLE.encode()),
    "a.jsonl.xz": lzma.compress(as_jsonl(RECORDS).encode()),
    "a.html.zst": as_zstd(PAGE.encode()),
    "a.zip": as_zip({"a.csv": as_csv(ROWS[:30]), "b.xlsx": as_xlsx({"s": ROWS[:1] + ROWS[30:]})}),
    "a.tar.gz": as_tar({"報告/a.txt": LINES}),
}


def mined(jitai, folder, source, **options):
    jitai("mine", source, "-o", folder / "kb.db", **options)
    pairs = records(jitai, "pairs", folder / "kb.db")
    return [{key: value for key, value in pair.items() if key != "evidence"} for pair in pairs]


@pytest.fixture(scope="module")
def expected(jitai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    pairs = mined(jitai, folder, write(folder / "a.txt", LINES))
    assert len(pairs) > 5
    return pairs


@pytest.mark.parametrize("name", SAVED)
def test_every_format_and_encoding_gives_the_same_pairs(jitai, tmp_path, expected, name):
    assert mined(jitai, tmp_path, write(tmp_path / name, SAVED[name])) == expected


@pytest.mark.parametrize(
    "name", ["a.txt.gz", "CP932.CSV", "a.jsonl", "a.xlsx", "a.xls", "a.pdf", "a.html"]
)
def test_standard_input_is_told_by_its_content(jitai, tmp_path, expected, name):
    assert mined(jitai, tmp_path, "-", input=SAVED[name]) == expected


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (f"{A}{B}\n\n", ["a.txt"] * 2),
        (f"{A}\n\n{B}\n{C}", ["a.txt:1", "a.txt:3", "a.txt:4"]),
        (f"{A}\n{B}\n\n{B}\n\n\n{C}\n", ["a.txt:1", "a.txt:1", "a.txt:4", "a.txt:7"]),
        (f"脚立の上で、\n墜落した。\n{B}", ["a.txt:1", "a.txt:3"]),
        ("題\n\n" + f"{A}\n" * 11 + "\n以上", [f"a.txt:{n}" for n in (1, *range(3, 14), 15)]),
        ("", []),
    ],
)
def test_a_document_of_plain_text_is_a_line_or_a_paragraph(read, content, names):
    assert read("a.txt", content).names == names


@pytest.mark.parametrize(
    ("content", "count", "words"),
    [
        (f"{A}\n{B}\n\n" * 3, 3, "took each paragraph"),
        (f"{A}\n{B}\n{C}\n{A}\n\n" * 3, 12, "took each line"),
        ("\n".join(f"{A}\n" * size for size in (7, 2, 9)), 18, "took each line"),
        (f"{A}\nその際、{B}\n{C}\n{A}\n\n" * 3, 3, "took each paragraph"),
        (f"状況：{A}\n原因：{B}\n結果：{C}\n対策：なし\n\n" * 3, 3, "took each paragraph"),
        (f"脚立の上で、\n墜落した。\n{B}", 2, "wrap"),
        (f"{A}{B[:-1]}\n荷が崩れた。{C[:-1]}\n", 2, ""),
    ],
    ids=range(7),
)
def test_plain_text_that_can_be_cut_two_ways_says_which(read, content, count, words):
    result = read("a.txt", content)
    assert len(set(result.names)) == count
    assert words in result.messages if words else not result.messages


@pytest.mark.parametrize(("unit", "count"), [("line", 3), ("paragraph", 2), ("file", 1)])
def test_unit_decides_what_a_document_is(read, unit, count):
    result = read("a.txt", f"{A}{B}\n{B}\n\n{C}\n", "--unit", unit)
    assert (result.texts, len(set(result.names)), result.messages) == ([A, B, B, C], count, "")


@pytest.mark.parametrize("ending", ["。", "した。"])
def test_notes_without_a_stop_are_a_line_each(read, ending):
    notes = [text.removesuffix(ending).removesuffix("。") for text in TEXTS]
    assert len(set(read("a.txt", "\n".join(notes)).names)) == len(notes)


def test_wrapped_lines_are_joined_all_through_a_long_file(read):
    result = read("a.txt", "雨が、\n降った。\n" * 1100)
    assert result.names == [f"a.txt:{line}" for line in range(1, 2200, 2)]


def test_split_lines_gives_a_record_for_each_line_that_is_not_blank(read):
    lines = ["名前,年齢", "太郎,3", f"{A}{B}", "脚立の上で、", "hello", "－"]
    assert read("a.txt", "\n　\n".join(lines), "--split", "lines").texts == lines


def test_html_keeps_only_what_a_reader_sees(read):
    page = """<html><head><style>p{}</style><script>if (a<b) alert("危ない。")</script></head>
<body><h1>報告</h1><!-- 下書き。 -->
<p><ruby>脚立<rp>(</rp><rt>きゃたつ</rt><rp>)</rp></ruby>が<b>倒れ</b>
  た。A  &amp;&#x42;が<重要>だ。<br>転んだ。
<ul><li>足場<li>手すり</ul></body></html>追記がある。"""
    result = read("a.html", page)
    assert result.texts == [
        "報告",
        "脚立が倒れた。",
        "A &Bが<重要>だ。",
        "転んだ。",
        "足場",
        "手すり",
        "追記がある。",
    ]
    assert result.names[:2] == ["a.html:2", "a.html:3"]


@pytest.mark.parametrize(
    "body",
    [
        '<div><script>s = "<div>読込中</div>"; alert("失敗した。")</script><p>転倒した。</div>',
        "<p><![if !supportLists]>転<![endif]>倒<o:p></o:p>した。",
        "<p><ruby>転<rt>てん<rb>倒<rp>(<rt>とう<rp>)</ruby>した。",
        '<title>題</title><p>転倒<span hidden>せず</span>した。<p style="display:none">控え',
        " " * (300 << 10) + "".join(f"{' ' * 1021}<![endif]>" for _ in range(70)) + "転倒した。",
    ],
    ids=range(5),
)
def test_html_leaves_out_what_a_browser_does(read, body):
    assert read("a.html", body).texts == ["転倒した。"]


def test_prose_that_a_page_hides_is_mentioned(read):
    result = read("a.html", f"<p>{A}<div hidden><p>{B}</div>")
    assert (result.texts, "prose that the page hides" in result.messages) == ([A], True)


def test_tables_in_html_may_be_nested(read):
    inner = f"<table><tr><td>{B}</table>"
    table = f"<table><tr><th>id<th>状況<tr><td>1<td>{A}{inner}{C}<tr><td>2<td>{B}</table>"
    for page in table, f"<table><tr><td>目次<td>{table}</table>":
        result = read("a.html", page)
        assert result.texts == [A, B, C, B]
        assert result.names == ["a.html:2"] * 3 + ["a.html:3"]


def test_a_column_is_taken_from_an_html_table(read):
    page = f"""<h1>一覧</h1><table><tr><th>部署<th>状況<tr><td rowspan=2>製造<td><p>{A}<p>{B}
    <tr><td>{C}</table>"""
    assert read("a.html", page, "--column", "状況").texts == [A, B, C]


def test_a_folder_is_read_by_name_and_its_other_files_are_named(read, tmp_path):
    others = {
        "logo.png": random.Random(1).randbytes(3000),
        "manual.pdf": b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n",
        "memo.docx": as_zip({"[Content_Types].xml": "<a/>"}),
        "codes.csv": "code,name\n1,転倒\n",
        "run.sh": "echo hello\n",
        "~$a.xlsx": "錠をかけた。",
        ".git/config": "設定を変えた。",
    }
    for name, content in {"b/1.csv": f"text\n{B}\n", "a.txt": A, "c.txt": C, **others}.items():
        write(tmp_path / "in" / name, content)
    (tmp_path / "in/b/circle").symlink_to(tmp_path / "in")
    os.mkfifo(tmp_path / "in/pipe")
    result = read.run("in")
    assert result.names == ["in/a.txt", "in/b/1.csv:2", "in/c.txt"]
    for name in [*others, "pipe"]:
        assert f"in/{name.split('/')[0]}" in result.messages


def test_skip_bad_passes_over_a_bad_file_in_a_folder(read, tmp_path):
    write(tmp_path / "in/a.json", '[{"text": ')
    write(tmp_path / "in/b.txt", A)
    assert read.run("in", check=False).status == 1
    result = read.run("in", "--skip-bad")
    assert (result.texts, "skipped in/a.json:1: broken JSON" in result.messages) == ([A], True)


def test_the_same_content_is_read_once(read, tmp_path):
    write(tmp_path / "copy.gz", gzip.compress(A.encode()))
    result = read("a.txt", A, "copy.gz")
    assert result.names == ["a.txt"]
    assert "same content as an earlier one: copy.gz" in result.messages


def test_a_zip_from_japanese_windows_keeps_its_names(read):
    archive = as_zip({"XXXX.txt": A, "__MACOSX/._a": "x"}).replace(b"XXXX", "報告".encode("cp932"))
    assert read("a.zip", archive).names == ["a.zip/報告.txt"]


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-16", "utf-16-le", "utf-8-sig"])
def test_a_tiny_file_is_decoded(read, encoding):
    assert read("a.txt", "転倒する\r\n".encode(encoding)).texts == ["転倒する"]


@pytest.mark.parametrize("words", [["変電所"], ["社用車"], ["足場", "脚立", "安全帯"] * 12])
def test_a_list_of_kanji_in_cp932_is_decoded(read, words):
    assert read("a.txt", "\r\n".join(words).encode("cp932")).texts == words


def test_a_file_that_fits_two_encodings_is_not_guessed(read):
    assert "--encoding" in read.refusal("a.txt", "ｽﾚｰﾄ".encode("cp932"))


def test_cp932_has_its_own_characters_after_a_long_run_of_ascii(read):
    table = "id,text\n" + "1,-\n" * 80000 + "2,髙橋さんが①の㈱で転んだ。\n"
    assert read("a.csv", table.encode("cp932")).texts == ["髙橋さんが①の㈱で転んだ。"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.bin", random.Random(1).randbytes(3000), ["a.bin: is a binary file"]),
        (
            "a.txt",
            "ok\nПривет, как дела? Всё хорошо.\n".encode("koi8-r") * 9,
            ["a.txt:2: ", "--encoding"],
        ),
        ("a.txt", f"{A}\n".encode() * 500 + A.encode("cp932"), ["a.txt:501: ", "--encoding"]),
        ("a.gz", gzip.compress(LINES.encode())[:-99], ["a.gz: can't be unpacked"]),
        ("a.gz", gzip.compress(LINES.encode())[:-8] + bytes(8), ["a.gz: ", "checksum"]),
        ("a.json", '[\n"a",\n"\\ud83d\\u304c"]', ["a.json:3: ", "surrogate"]),
        ("a.xlsx", SAVED["a.xlsx"][:3000], ["a.xlsx"]),
        ("a.xml", f"<?xml version='1.0'?><a>{A}</a>", ["is XML", "--input-format html"]),
        ("a.json", '[\n{"text": "a"},\n{"text" "b"}]', ["a.json:3: broken JSON"]),
        ("a.json", '[{"text": "a"},', ["a.json:1: broken JSON"]),
        ("a.json", '{"text": {"0": ["a"], "1": "b"}}', ['orient="records"']),
        ("a.conllu", "x1\t雨\t_\t_\n", ["a.conllu:1: "]),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_one_clear_message(read, name, content, words):
    message = read.refusal(name, content)
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("name", "first", "bad", "last"),
    [
        ("a.jsonl", f'{{"text": "{A}"}}', b'{"text": "cut', f'{{"text": "{B}"}}'),
        ("a.jsonl", f'{{"text": "{A}"}}', b'{"text": "x"}}', f'{{"text": "{B}"}}'),
        ("a.jsonl", f'{{"text": "{A}"}}', b'{"text": "x"} tru', f'{{"text": "{B}"}}'),
        ("a.jsonl", f'{{"text": "{A}"}}', b'{"text": "\\udc00"}', f'{{"text": "{B}"}}'),
        ("a.jsonl", f'{{"text": "{A}"}}', b'{"text": "\\ud83dx"}', f'{{"text": "{B}"}}'),
        ("a.csv", f"1,{A}", b'2,"never closed', f"3,{B}"),
        ("a.csv", f"1,{A}", b'2,"never closed', f'3,"{B}"'),
        ("a.csv", f"1,{A}", b"2,\xff", f"3,{B}"),
        ("a.txt", A, b"\xe3\x81", B),
    ],
    ids=range(9),
)
def test_a_bad_record_stops_the_run_or_is_counted(read, name, first, bad, last):
    content = b"\n".join([first.encode(), bad, last.encode(), b""])
    message = read.refusal(name, content)
    assert f"{name}:2: " in message and "--skip-bad" in message
    result = read(name, content, "--skip-bad")
    assert result.texts == [A, B]
    assert "skipped 1 bad record" in result.messages


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
def test_damage_in_any_encoding_costs_only_its_own_line(read, encoding):
    lines = [f"作業員{number}が転落した。".encode(encoding) for number in range(1, 201)]
    lines[150] = lines[150][:4] + b"\xff\xff" + lines[150][4:]
    lines[199] = lines[199][:-1]
    assert "a.txt:151: " in read.refusal("a.txt", b"\n".join(lines))
    kept = [f"作業員{number}が転落した。" for number in range(1, 200) if number != 151]
    assert read.run("a.txt", "--skip-bad").texts == kept


@pytest.mark.parametrize("write_json", [as_jsonl, json.dumps])
def test_nan_as_python_writes_it_is_an_empty_cell(read, write_json):
    values = [float("nan"), float("-inf"), -1.5, 'a"NaN']
    content = write_json([{"n": n, "text": A, "値": value} for n, value in enumerate(values)])
    assert [row.get("値") for row in read.fields("a", content)] == [None, None, "-1.5", 'a"NaN']


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_one_record_with_lists_is_one_document(read, name):
    record = {"text": "😀\\ud83d" + A, "events": [{"text": B}, {"text": C}]}
    assert "".join(read(name, json.dumps(record) + "\n").texts) == record["text"]


@pytest.mark.parametrize("option", ["--encoding", "--input-format", "--unit"])
def test_an_unknown_name_is_wrong_usage(read, option):
    result = read("a.txt", A, option, "nonsense", check=False)
    assert (result.status, '"nonsense"' in result.messages) == (2, True)


def test_options_override_detection(read):
    content = "id,text\n1,ｱｲｳ\n".encode("cp932")
    result = read("a.csv", content, "--input-format", "TEXT", "--encoding", "CP932")
    assert result.texts == ["id,text", "1,ｱｲｳ"]


@pytest.mark.parametrize("content", ["", "番号,状況\n", "番号,状況\n番号,状況\n"])
def test_a_file_with_nothing_in_it_is_named(read, content):
    assert "1 file with no documents: a.csv" in read("a.csv", content).messages


def test_a_missing_file_is_named(read):
    assert "nowhere.csv: can't be opened" in read.run("nowhere.csv", check=False).messages


def test_input_with_no_pair_is_a_success_but_with_no_japanese_an_error(jitai, tmp_path):
    assert "no pair" in jitai("mine", "-", "-o", tmp_path / "a.db", input="晴れ。").stderr.lower()
    failure = jitai("mine", "-", "-o", tmp_path / "b.db", input="Hello.", check=False)
    assert (failure.returncode, "Japanese" in failure.stderr) == (1, True)
