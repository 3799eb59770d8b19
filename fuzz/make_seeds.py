"""Writes small valid inputs for each fuzz target to start from: make_seeds.py JITAI FOLDER."""

import csv
import gzip
import io
import json
import sqlite3
import struct
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

Seeds = dict[str, Sequence[str | bytes]]

with (Path(__file__).parent.parent / "examples" / "incidents.csv").open(encoding="utf-8-sig") as f:
    REPORTS = [row["発生状況"] for row in csv.DictReader(f)]
FROZEN = Path(__file__).parent.parent / "tests/frozen/format-1/files.tar.xz"
TEXT = "".join(report + "\n" for report in REPORTS[:3])
TYPED = "１．概要\n\n母は「雨だ。傘を持て」と\n言った（2.5ｍ）。\n\n・下人《げにん》がｺｹた！\n"
TABLE = """報告,,,

id,text,型,
,,番号,名
1,"足が滑り、
転んだ。",2,転倒
2,－,3,
3,雨で,滑った。,4,転倒
"""
RECORD = {"id": 1, "text": REPORTS[0], "type": {"code": 2.5, "tags": ["転倒", None, True]}}
PAGE = """<!doctype html><title>報告</title><script>a<b</script><p><ruby>脚立<rt>きゃたつ</ruby>が
倒れた。<br>&amp;<pre> 転んだ。</pre>
<table><tr><th>id<th>text<tr><td rowspan=2>1<td>足が滑った。</table>"""
WORKBOOK = [
    """<workbook xmlns:r="r"><workbookPr date1904="1"/><sheets><sheet name="一" r:id="a"/>
    <sheet name="二" r:id="b"/></sheets></workbook>""",
    """<R><R Id="a" Target="worksheets/sheet1.xml"/><R Id="b" Target="/xl/worksheets/sheet2.xml"/>
    <R Type="/styles" Target="styles.xml"/>
    <R Type="/sharedStrings" Target="sharedStrings.xml"/></R>""",
    """<s><numFmts><numFmt numFmtId="164" formatCode="[h]:mm\\y&quot;d&quot;"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></s>""",
    "<sst><si><t>text</t></si><si><r><t>足が_x000D_滑った。</t></r><rPh><t>ア</t></rPh></si></sst>",
    """<w><row r="1"><c r="B1" t="s"><v>0</v></c></row><row><c s="1"><v>45000.5</v></c>
    <c t="s"><v>1</v></c><c s="2"><v>0.25</v></c><c><v>0.30000000000000004</v></c></row></w>""",
    '<w><row><c t="inlineStr"><is><t>転んだ。</t></is></c><c t="b"><v>1</v></c></row></w>',
]
WORD = """<T/>\f<R><R Type="/officeDocument" Target="word/document.xml"/></R>\f<document>
<p><pPr/><r><vanish val="0"/><t>原因</t><br/>
<txbxContent><p><t>転んだ。</t></p></txbxContent></r></p>
<tbl><tr><tc><tcPr><gridSpan val="2"/><vMerge val="restart"/></tcPr><p><t>型</t></p></tc>
<tc><p><t>text</t></p></tc></tr><tr><tc><tcPr><vMerge/></tcPr></tc><tc><p><t>1</t></p></tc>
<tc><p><t>足が滑った。</t><del/></p></tc></tr></tbl></document>"""
KNP = """# S-ID:a-1
* 1D
+ 1D
足 あし 足 名詞 6 普通名詞 1 * 0 * 0 NIL
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D
滑った すべった 滑る 動詞 2 * 0 子音動詞ラ行 10 タ形 10 NIL
EOS
"""
ROLES = "[agent 作業員が][place 倉庫で][object 荷物を]載せた\n[agent 父が][goal 駅に]着く\n"
LABELLED = {"text": "父が走る", "args": [{"begin": 0, "end": 2, "role": "agent"}]}


def archives() -> list[bytes]:
    packed = gzip.compress(TABLE.encode())
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("a.csv.gz", packed)
        archive.writestr("報告/b.txt", TEXT)
    with tarfile.open(fileobj=tarred, mode="w:gz") as tar:
        member = tarfile.TarInfo("a.zip")
        member.size = len(zipped.getvalue())
        tar.addfile(member, io.BytesIO(zipped.getvalue()))
    return [packed, zipped.getvalue(), tarred.getvalue()]


def xls_records() -> bytes:
    def record(kind: int, layout: str, *values: float, text: str = "") -> bytes:
        data = struct.pack(f"<{layout}", *values) + text.encode("utf-16-le")
        return struct.pack("<HH", kind, len(data)) + data

    begin, end = record(0x809, "H", 0x600), record(0x0A, "")
    book = record(0x41E, "HHB", 164, 4, 1, text="h:mm") + record(0xE0, "HH", 0, 164)
    book += record(0xFC, "IIHB", 1, 1, 4, 1, text="転ん") + record(0x3C, "B", 1, text="だ。") + end
    cells = [
        record(0x208, "H10xB", 0, 0x20),
        record(0xFD, "HHHI", 0, 0, 0, 0),
        record(0xBD, "HHHIHIH", 0, 1, 0, 6, 0, 7, 2),
        record(0x203, "HHHd", 1, 1, 0, 45000.5),
        record(0x06, "HHHQ", 1, 0, 0, 0xFFFF << 48),
        record(0x207, "HB", 4, 1, text="滑った。"),
        record(0xE5, "5H", 1, 0, 1, 2, 2),
    ]
    entry = record(0x85, "IHBB", len(begin + book) + 14, 0, 1, 1, text="表")
    return begin + entry + book + begin + b"".join(cells) + end


def glyphs() -> bytes:
    rows = (
        [4 + x % 12, 10 * x, 15 * y, 10, 10] if x < 16 else [1] * 5
        for y in range(6)
        for x in range(17)
    )
    return b"".join(map(bytes, rows)) + bytes(5)


def written_seeds() -> Seeds:
    line = json.dumps(RECORD, ensure_ascii=False)
    encodings = ["utf-8-sig", "cp932", "euc-jp", "utf-16", "iso-2022-jp"]
    texts = ["\n".join(REPORTS[i : i + 2]) for i in range(0, len(REPORTS), 6)]
    return {
        "any": [TYPED, TABLE, PAGE, line, KNP, *map(TEXT.encode, encodings), *archives()],
        "csv": [TABLE, TABLE.replace(",", "\t"), TEXT],
        "json": [f"{line}\n{line}\n", json.dumps({"data": [RECORD] * 2}, indent=1), f"[{line}]"],
        "html": [PAGE, PAGE + "\x0c"],
        "xlsx": ["\f".join(WORKBOOK)],
        "xls": [xls_records()],
        "docx": [WORD],
        "printed": [glyphs() * 2],
        "analyzer": [TYPED, *texts],
        "lists": [ROLES, json.dumps(LABELLED), "# 用語\nスレート\nｴﾝｽﾄ\n踏み抜き\n"],
        "cells": ["令和5年4月1日\t25/1/2017\tJan 5, 2017\t１,２００円", "温泉, 食事\t食事\t温泉"],
        "mine": [TEXT * 2, "足が滑る\t転倒する\n足が滑って転倒した。\t\n", *texts[:10]],
    }


def first_block(base: Path) -> bytes:
    packed: bytes = sqlite3.connect(base).execute("SELECT data FROM blocks").fetchone()[0]
    return subprocess.run(["zstd", "-d"], input=packed, capture_output=True, check=True).stdout


def made_seeds(program: str, scratch: Path) -> Seeds:
    """The formats that only jitai itself writes."""

    def run(*arguments: str | Path, text: str) -> bytes:
        command = [program, *map(str, arguments)]
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout

    def make(*arguments: str, text: str) -> Path:
        path = scratch / str(len(list(scratch.iterdir())))
        run(*arguments, "-", "-o", path, text=text)
        return path

    trees = [run("analyze", "--format", name, text=TEXT) for name in ("cabocha", "conllu")]
    block = first_block(make("mine", text=TEXT))
    with tarfile.open(FROZEN) as archive:
        archive.extract("trees.db", scratch)
    methods = [["--method", "linear"], ["--method", "two-fork"]]
    return {
        "trees": [*trees, KNP],
        "block": [block],
        "old_block": [block, first_block(scratch / "trees.db")],
        "parser_model": [make("train", "parser", text=KNP).read_bytes()],
        "roles_model": [make("train", "roles", *m, text=ROLES).read_bytes() for m in methods],
    }


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        targets = written_seeds() | made_seeds(program, Path(scratch))
    for target, seeds in targets.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            content = seed.encode() if isinstance(seed, str) else seed
            (folder / target / f"seed{number}").write_bytes(content)


if __name__ == "__main__":
    main()
