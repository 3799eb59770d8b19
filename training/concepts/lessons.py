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
TABLES_AT_ONCE, TABLE_BATCH, MOST_OF_A_ROW = 3, 192, 8
WORDS_A_WORDING = 3.2  # the room in a batch
UNTUNED_SHARE = 0.4  # of words in a batch, which then stand for words that no label holds
DROPOUT = (
    0.3  # of pairs, which then stand for unknown ones, and of the dimensions of words' vectors
)
LEAST_PAIRS = 5  # wordings that must hold a pair for it to have a vector
WRITTEN_SHARE = 0.4  # the tables hold nothing but causes, and must not drown the reports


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

    def __init__(self, build: Path, material: Material) -> None:
        listed = material.listed()
        texts = sorted(listed | {lesson.wording for lesson in material.tone_lessons()})
        self.numbers = {text: number for number, text in enumerate(texts)}
        self.fields = np.zeros((6, len(texts), WORDS_READ), np.int64)
        flags = np.zeros((2, len(texts)))
        for number, (unable, _, wished, *rest) in enumerate(describe(build, "gists", texts)):
            words = np.reshape(rest, (-1, 6))[::-1][:WORDS_READ]
            self.fields[:, number, : len(words)] = words.T
            flags[:, number] = unable, wished
        word, _, _, _, denied, pair = self.fields
        self.terms = np.unique([0, *word.flat])
        word[:] = np.searchsorted(self.terms, word)
        keys, counts = np.unique(pair[[text in listed for text in texts]], return_counts=True)
        self.pairs = keys[counts >= LEAST_PAIRS]
        pair[:] = np.searchsorted(self.pairs, pair) * np.isin(pair, self.pairs)
        marks = [np.ones(len(texts)), denied[:, 0], denied[:, 1:].any(1), *flags, word[:, 1] == 0]
        self.marks = np.array(marks, np.float32).T
        self.words = read_words(self.terms)

    def gists(self, numbers: Array, chance: Any) -> Gists:
        room = int(WORDS_A_WORDING * len(numbers))
        owner, place = (found[:room] for found in np.nonzero(self.fields[0, numbers]))
        columns = np.zeros((8, room), np.int32)
        columns[0] = len(numbers)
        columns[:, : len(owner)] = [owner, place, *self.fields[:, numbers[owner], place]]
        owner, place, word, tie, use, family, denied, pair = columns
        pair *= chance.random(room) > DROPOUT
        tuned = (chance.random(len(self.terms)) > UNTUNED_SHARE)[word].astype(np.float32)
        kept = (chance.random((room, SIZE), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        marks = self.marks[numbers]
        return Gists(owner, place, word, tie, use, family, denied, pair, tuned, kept, marks)

    def rows(self, table: Table) -> list[Array]:
        return [np.array([self.numbers[text] for text in row]) for row in table.rows]


def draw_rows(rows: list[Array], chance: Any) -> Array:
    """Some wordings of some rows, each with the number of its row. A long row comes more often."""
    drawn: list[tuple[int, int]] = []
    sizes = np.array([len(row) for row in rows])
    for row in np.argsort(-(chance.random(len(rows)) ** (sizes**-0.7))):
        if len(drawn) >= TABLE_BATCH:
            break
        drawn += [(number, row) for number in chance.permutation(rows[row])[:MOST_OF_A_ROW]]
    return np.array((drawn + [(0, -1)] * TABLE_BATCH)[:TABLE_BATCH])


def table_batches(
    wordings: Wordings, tables: list[list[Array]], chance: Any
) -> Iterator[tuple[Gists, Array]]:
    """Rows are compared within one table, since only there are two of them known to differ."""
    sizes = np.array([sum(map(len, rows)) for rows in tables])
    while True:
        chosen = chance.choice(len(tables), TABLES_AT_ONCE, p=sizes / sizes.sum())
        batch = np.array([draw_rows(tables[table], chance) for table in chosen])
        yield wordings.gists(batch[..., 0].ravel(), chance), batch[..., 1]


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
