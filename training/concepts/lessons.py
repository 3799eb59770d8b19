"""What the networks learn from: rows of wordings, and reports with their main causes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from labels import Document, Sheet, Span
from word_vectors import SCALE, WordVectors

from concepts.coded import CodedSheet, Report
from concepts.networks import CLUES, SIZE, WORDS_READ, Array, Gists, Words
from concepts.reading import HERE, describe, read_lines

VALENCES = {"+": 1, "0": 0.5, "-": 0}
MOST_SUSPECTS = 20
TABLE_BATCH, MOST_OF_A_ROW = 160, 8
UNTUNED_SHARE = 0.2  # of words in a batch, which then stand for words that no label holds


@dataclass
class Table:
    genre: str
    sign: str  # + or - if its causes are good or bad news; 0 if they are no causes
    rows: list[list[str]]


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
    return Table(sheet.genre, sign, [[code, *row] for code, row in rows.items() if code])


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
            yield ToneLesson(wording, VALENCES[line[0]], 0, 5, 2 * (line[0] == "0"))


def written_tones(table: Table) -> Iterator[ToneLesson]:
    for wording in (wording for row in table.rows for wording in row if table.sign != "0"):
        yield ToneLesson(wording, VALENCES[table.sign], 1, 2 if table.sign == "+" else 0.4, 0.6)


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

    def texts(self) -> set[str]:
        listed = {wording for table in self.tables() for row in table.rows for wording in row}
        return listed | {lesson.wording for lesson in self.tone_lessons()}


def hash_join(first: int, second: int) -> int:
    """As in src/base/hash.h."""
    mixed = ((first ^ first >> 29) * 0x9E3779B97F4A7C15 + second) % 2**64
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 % 2**64
    return mixed ^ mixed >> 32


def read_words(terms: Array) -> Words:
    vocabulary = WordVectors()
    known = terms < 2**31
    ids = np.where(known, terms, 0)
    rarities = np.where(known, vocabulary.rarities[ids], 141).astype(int)
    bands = np.clip((rarities - 40) // 13, 0, 7)
    shapes = [np.eye(7)[vocabulary.kinds[ids]], np.eye(8)[bands], rarities[:, None] >= 121]
    hashes = np.array([[hash_join(int(term), half) for half in (0, 1)] for term in terms], "<u8")
    signs = np.unpackbits(hashes.view("u1"), axis=1, bitorder="little") * 2.0 - 1
    inputs = np.hstack([vocabulary.vectors[ids] / SCALE, *shapes])
    return Words(inputs.astype(np.float32), (signs / SIZE**0.5).astype(np.float32))


class Wordings:
    """The gists of all the wordings that the training sees."""

    def __init__(self, build: Path, texts: set[str]) -> None:
        self.numbers = {text: number for number, text in enumerate(sorted(texts))}
        self.fields = np.zeros((5, len(texts), WORDS_READ), np.int64)
        flags = np.zeros((2, len(texts)))
        for number, (unable, _, wished, *rest) in enumerate(describe(build, "gists", self.numbers)):
            words = np.reshape(rest, (-1, 5))[::-1][:WORDS_READ]
            self.fields[:, number, : len(words)] = words.T
            flags[:, number] = unable, wished
        self.terms = np.unique([0, *self.fields[0].flat])
        word, _, _, _, denied = self.fields
        word[:] = np.searchsorted(self.terms, word)
        marks = [np.ones(len(texts)), denied[:, 0], denied[:, 1:].any(1), *flags, word[:, 1] == 0]
        self.marks = np.array(marks, np.float32).T
        self.words = read_words(self.terms)

    def gists(self, numbers: Array, chance: Any) -> Gists:
        word, tie, use, family, denied = self.fields[:, numbers].astype(np.int32)
        tuned = (chance.random(len(self.terms)) > UNTUNED_SHARE)[word].astype(np.float32)
        return Gists(word, tie, use, family, denied, self.marks[numbers], tuned)

    def distinct(self, texts: list[str]) -> list[int]:
        numbers = [self.numbers[text] for text in texts]
        return list({self.fields[[0, 4], n].tobytes(): n for n in numbers}.values())


def table_batches(
    wordings: Wordings, tables: list[Table], chance: Any
) -> Iterator[tuple[Gists, Array]]:
    """A batch is rows of one table, since only there are two rows known to differ."""
    numbered = [[wordings.distinct(row) for row in table.rows] for table in tables]
    sizes = np.array([sum(map(len, rows)) for rows in numbered])
    while True:
        rows = numbered[chance.choice(len(numbered), p=sizes / sizes.sum())]
        order = np.argsort(
            -(chance.random(len(rows)) ** (np.array([len(row) for row in rows]) ** -0.7))
        )
        batch = [(n, row) for row in order for n in chance.permutation(rows[row])[:MOST_OF_A_ROW]]
        numbers, labels = np.array((batch + [(0, -1)] * TABLE_BATCH)[:TABLE_BATCH]).T
        yield wordings.gists(numbers, chance), labels


def blame_lesson(
    report: Report, suspects: list[list[float]], share: float, in_cause_column: bool
) -> tuple[Array, ...]:
    """Where its main cause is no suspect, another of its causes is the best that can be chosen."""
    clues = np.zeros((MOST_SUSPECTS, CLUES), np.float32)
    clues[: len(suspects)] = [suspect[1:] for suspect in suspects]
    clues[:, 0] = in_cause_column
    codes = [report.sides[int(suspect[0])].code for suspect in suspects]
    codes += [""] * (MOST_SUSPECTS - len(codes))
    told = [code in report.codes for code in codes]
    main = [code in report.codes[:1] for code in codes]
    present = np.arange(MOST_SUSPECTS) < len(suspects)
    choices = [*(main if any(main) else told), not any(told)]
    if report.codes and not any(told):  # a step may be as near as the suspects come
        share *= 0.25
    return clues, present, np.array(choices), np.array(told, np.float32), np.float32(share)


def sample_batches(columns: list[Array], size: int, chance: Any) -> Iterator[list[Array]]:
    while True:
        drawn = chance.integers(len(columns[0]), size=size)
        yield [column[drawn] for column in columns]
