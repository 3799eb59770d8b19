"""What the networks learn from: rows of wordings, and reports with their main causes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from labels import Document, Sheet, Span

from concepts.coded import CodedSheet, Report
from concepts.networks import CLUES, GOOD_CLUE, REASONS_CLUE, Array
from concepts.reading import HERE, read_lines

VALENCES = {"+": 1, "0": 0.5, "-": 0}
REAL_SHARE = 2.5  # real text is scarce, and is what the judge will meet
WRITTEN_SHARE = 0.4  # the tables hold nothing but causes, and must not drown the reports


@dataclass
class Table:
    genre: str
    sign: str  # + or - if its causes are good or bad news; 0 if they are no causes
    rows: list[list[str]]
    share: float = 1  # how often each of its wordings is shown


def written_tables() -> list[Table]:
    tables = []
    for path in sorted((HERE / "wordings").glob("*.txt")):
        for line in read_lines(path):
            if line.startswith("["):
                tables.append(Table(path.stem, line[-1], []))
            else:
                tables[-1].rows.append(line.split())
    return tables


def span_wording(document: Document, span: Span) -> str:
    text = document.text[span.begin : span.end]
    return text if span.thing in text else f"{span.thing}の{text}"


def sheet_table(sheet: CodedSheet) -> Table:
    """A row has its code's own name, its sides as the library words them, and its spans."""
    rows = defaultdict(list)
    for report in sheet.reports:
        for side in report.sides:
            rows[side.code].append(side.text)
        for span in report.document.spans:
            rows[span.code].append(span_wording(report.document, span))
    sign = "+" if sheet.good else "-"
    listed = [[code, *row] for code, row in rows.items() if code]
    return Table(sheet.genre, sign, listed, REAL_SHARE if sheet.real else 1)


class ToneLesson(NamedTuple):
    """Valence and blame go from 0 to 1, and each counts for its share."""

    wording: str
    valence: float
    blame: float
    valence_share: float
    blame_share: float


def listed_tones() -> Iterator[ToneLesson]:
    for line in read_lines(HERE / "valence.txt"):
        for wording in line[2:].split():
            yield ToneLesson(wording, VALENCES[line[0]], 0, 20, 8 * (line[0] == "0"))


def written_tones(table: Table) -> Iterator[ToneLesson]:
    for wording in (wording for row in table.rows for wording in row if table.sign != "0"):
        share = 2 if table.sign == "+" else 0.4
        yield ToneLesson(wording, VALENCES[table.sign], 1, share, 0.6 * WRITTEN_SHARE)


def coded_tones(sheet: CodedSheet) -> Iterator[ToneLesson]:
    for side in (side for report in sheet.reports for side in report.sides):
        if side.code:
            blame, share = 1 if side.main else 0.7, 2 if sheet.good else 0.7
            yield ToneLesson(side.text, sheet.good, blame, share, 1.5)
        else:
            yield ToneLesson(side.text, 0.5, 0, 0.1 * (not side.outcome), 1 if sheet.whole else 0.5)


def linked_tones(sheet: Sheet) -> Iterator[ToneLesson]:
    """Without codes, the start of a chain is likely to blame, and its end or setting is not."""
    for document in sheet.documents:
        causes, effects = ({link[end] for link in document.causes} for end in (0, 1))
        for number, span in enumerate(document.spans):
            blame = 0 if number not in causes else 0.4 if number in effects else 0.8
            is_setting = number not in causes | effects
            yield ToneLesson(span_wording(document, span), 0.5, blame, 0.3 * is_setting, 0.4)


@dataclass
class Material:
    written: list[Table]
    coded: list[CodedSheet]
    sheets: list[Sheet]

    def without(self, genres: set[str]) -> "Material":
        return Material(
            [table for table in self.written if table.genre not in genres],
            [sheet for sheet in self.coded if sheet.genre not in genres],
            [sheet for sheet in self.sheets if sheet.genre not in genres],
        )

    def tables(self) -> list[Table]:
        return self.written + [sheet_table(sheet) for sheet in self.coded]

    def tone_lessons(self) -> list[ToneLesson]:
        uncoded = [sheet for sheet in self.sheets if not sheet.outcome]
        sources = [*map(written_tones, self.written), *map(coded_tones, self.coded)]
        return list(chain(listed_tones(), *sources, *map(linked_tones, uncoded)))

    def listed(self) -> set[str]:
        return {wording for table in self.tables() for row in table.rows for wording in row}


class BlameLesson(NamedTuple):
    """One report's line-up. `share` says how often it is shown."""

    wordings: list[str]
    clues: Array
    main: list[bool]
    told: list[bool]
    leads: list[float]
    sheet: int
    share: float


def blame_lesson(
    report: Report, lineup: Any, sheet: int, good: bool, in_cause_column: bool, share: float
) -> BlameLesson:
    """Where its main cause is no suspect, another of its causes is the best that can be chosen."""
    suspects = np.array(lineup[0], np.float32).reshape(-1, 1 + CLUES)
    sides, clues = [report.sides[int(side)] for side in suspects[:, 0]], suspects[:, 1:]
    clues[:, REASONS_CLUE], clues[:, GOOD_CLUE] = in_cause_column, good
    codes = report.codes
    told = [side.code in codes for side in sides]
    main = [side.code in codes[:1] for side in sides]
    if codes and not any(told):  # a step may be as near as the suspects come
        share *= 0.25
    texts = [side.text for side in sides]
    return BlameLesson(texts, clues, main if any(main) else told, told, lineup[1], sheet, share)
