"""The labelled reports as the library reads them, and the measure of a table."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean as mean
from typing import Any

from labels import Document, Sheet, Span

from concepts.reading import describe

LONGEST_GAP = 8  # characters between the ends of a span and of the side that stands for it


@dataclass
class Side:
    text: str
    code: str = ""
    main: bool = False
    outcome: bool = False


@dataclass
class Report:
    number: int
    document: Document
    sides: list[Side]

    @property
    def codes(self) -> list[str]:
        """The main one first; none if it tells no cause."""
        spans = sorted((s for s in self.document.spans if s.code), key=lambda s: not s.main)
        return [span.code for span in spans] if spans and spans[0].main else []

    def spots(self, whole: bool) -> list[int]:
        return [-1] if whole else [i for i, side in enumerate(self.sides) if side.outcome]


@dataclass
class CodedSheet:
    name: str
    genre: str
    good: bool
    real: bool
    reports: list[Report]

    @cached_property
    def whole(self) -> bool:
        """Whether the outcome is in another column."""
        return sum(bool(report.spots(False)) for report in self.reports) < len(self.reports) / 4


def side_for(span: Span, text: str, places: list[tuple[int, int]]) -> int | None:
    def gap(end: int) -> str:
        return text[min(span.end, end) : max(span.end, end)].rstrip("、。，．,. \n")

    overlapping = [
        (i, end) for i, (begin, end) in enumerate(places) if begin < span.end and span.begin < end
    ]
    near = [(len(gap(end)), i) for i, end in overlapping if not re.search("[、。，\n]", gap(end))]
    if near and min(near)[0] <= LONGEST_GAP:
        return min(near)[1]
    return max((i for i, end in overlapping if end <= span.end), default=None)


def align(number: int, document: Document, found: list[Any]) -> Report:
    encoded = document.text.encode()
    places = [
        (len(encoded[:begin].decode()), len(encoded[:end].decode())) for begin, end, _ in found
    ]
    sides = [Side(text) for _, _, text in found]
    for span in sorted(document.spans, key=lambda span: span.main):
        if (index := side_for(span, document.text, places)) is not None:
            side = sides[index]
            side.code = span.code or side.code
            side.main |= span.main
            side.outcome |= span.outcome
    return Report(number, document, sides)


class Genre:
    """The coded sheets of one genre, read with a link model that has not seen it."""

    def __init__(self, build: Path, sheets: list[Sheet], links: Path, path: Path) -> None:
        self.build, self.links, self.path = build, links, path
        documents = [document for sheet in sheets for document in sheet.documents]
        path.write_text("".join(json.dumps({"text": d.text}) + "\n" for d in documents))
        found = describe(build, "sides", map(str, range(len(documents))), path, Path("-"), links)
        reports = map(align, range(len(documents)), documents, found)
        self.name = sheets[0].genre
        self.sheets = [
            CodedSheet(s.name, s.genre, s.good, s.real, [next(reports) for _ in s.documents])
            for s in sheets
        ]

    def ask(
        self, mode: str, model: Path, whole: Callable[[CodedSheet], bool]
    ) -> list[tuple[CodedSheet, list[tuple[Report, Any]]]]:
        """What describe.c says of each report that has its sheet's outcome."""
        asked = [[r for r in sheet.reports if r.spots(whole(sheet))] for sheet in self.sheets]
        lines = [
            " ".join(
                f"{report.number} {side}"
                for report in reports
                for side in report.spots(whole(sheet))
            )
            for sheet, reports in zip(self.sheets, asked, strict=True)
        ]
        answers = describe(self.build, mode, lines, self.path, model, self.links)
        return [
            (sheet, list(zip(reports, answer, strict=True)))
            for sheet, reports, answer in zip(self.sheets, asked, answers, strict=True)
        ]


def table_f1(sheet: CodedSheet, rows: dict[int, str]) -> float:
    """Precision: of the others in a report's row, the share that tell one of its causes. Recall: of
    the others with its main cause, the share in its row. `rows` is by the reports' numbers."""
    codes = {report.number: report.codes for report in sheet.reports}
    by_row, by_code = defaultdict(list), defaultdict(list)
    for number, row in rows.items():
        by_row[row].append(number)
    for number, own in codes.items():
        if own:
            by_code[own[0]].append(number)
    precision = mean(
        mean(bool({*codes[a]} & {*codes[b]}) for b in [b for b in by_row[row] if b != a] or [a])
        for a, row in rows.items()
    )
    recall = mean(
        mean(a in rows and rows.get(b) == rows[a] for b in mates if b != a)
        for mates in by_code.values()
        if len(mates) > 1
        for a in mates
    )
    return 200 * precision * recall / (precision + recall)
