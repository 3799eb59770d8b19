"""Writes the files of Office and PDF that the tests of input read."""

import io
import struct
from xml.sax.saxutils import escape

import xlwt
from inputs import as_zip


def saved(workbook):
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def xls_book(sheets):
    workbook = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value)
    return workbook


def as_xls(sheets):
    return saved(xls_book(sheets))


def biff(kind, *fields):
    data = b"".join(fields)
    return struct.pack("<HH", kind, len(data)) + data


def raw_xls(cells, book=b""):
    """A workbook of one sheet, from the records inside it."""
    begin, end = biff(0x809, b"\0\6", bytes(14)), biff(0x0A)
    offset = len(begin + book + end) + 13
    entry = biff(0x85, struct.pack("<IHBB", offset, 0, 1, 0), b"S")
    out = io.BytesIO()
    xlwt.CompoundDoc.XlsDoc().save(out, begin + book + entry + end + begin + cells + end)
    return out.getvalue()


def run(text, properties=""):
    return f"<w:r>{properties}<w:t>{escape(text)}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def word_table(rows):
    def cell(value):
        return value if str(value).startswith("<w:") else paragraph(str(value))

    lines = ("".join(f"<w:tc>{cell(value)}</w:tc>" for value in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{line}</w:tr>" for line in lines) + "</w:tbl>"


def as_docx(body):
    return as_zip(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": '<R><R Type="x/officeDocument" Target="word/document.xml"/></R>',
            "word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>',
        }
    )


def as_pdf(pages, trailer=""):
    """Each page is a list of (left, top, text), set in 10 points, every character as wide."""
    ranges = "".join(f"<{high:02x}00><{high:02x}ff><{high:02x}00>" for high in range(256))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        f"/Kids[{' '.join(f'{5 + 2 * i} 0 R' for i in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/Type0/BaseFont/F/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts"
        "[<</Subtype/CIDFontType2/BaseFont/F/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>>>]>>",
        _stream(f"256 beginbfrange {ranges} endbfrange"),
    ]
    for lines in pages:
        shown = (
            f"BT/F 10 Tf {left} {842 - top} Td<{text.encode('utf-16-be').hex()}>Tj ET\n"
            for left, top, text in lines
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>",
            _stream("".join(shown)),
        ]
    content, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{body}\nendobj\n"
    ending = f"<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(content)}\n%%EOF\n"
    return f"{content}{table}trailer\n{ending}".encode()


def _stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def typeset(texts, width=20, page_lines=25):
    """Pages of paragraphs with a space between them, under a running head and over a number."""
    pages, top = [], 0
    for text in texts:
        for begin in range(0, len(text), width):
            if not pages or len(pages[-1]) >= page_lines:
                pages.append([(50, 30, "災害事例集"), (140, 800, f"-{len(pages) + 1}-")])
                top = 70
            pages[-1].append((50, top, text[begin : begin + width]))
            top += 15
        top += 8
    return pages
