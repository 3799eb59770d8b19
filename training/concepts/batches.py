"""Turns lessons into arrays, and draws the networks' batches from them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from word_vectors import SCALE, WordVectors

from concepts.lessons import BlameLesson, Material, Table, ToneLesson
from concepts.networks import SIZE, WORDS_READ, Array, Gists, Lineups, Words
from concepts.reading import describe

TABLES_AT_ONCE, TABLE_BATCH, MOST_OF_A_ROW, LOOKALIKES = 3, 192, 8, 1
REPORT_BATCH, TONE_BATCH = 128, 256
WORDS_A_WORDING, FRAGMENTS_A_WORDING = 3.4, 5  # the room in a batch
UNTUNED_SHARE = 0.4  # of words in a batch, which then stand for words that no label holds
MODIFIER_DROPOUT, FRAGMENT_DROPOUT, VECTOR_DROPOUT = 0.1, 0.25, 0.3
LEAST_WORDS, LEAST_FRAGMENTS = 2, 8  # listed wordings that must hold one for it to have a vector


class Ragged:
    """Lists of unequal lengths, end to end."""

    def __init__(self, values: Array, sizes: Sequence[int] | Array) -> None:
        self.values, self.sizes = values, np.array(sizes)
        self.starts = self.sizes.cumsum() - self.sizes

    def take(self, numbers: Array) -> tuple[Array, Array, Array]:
        """For each item of these lists: its list's place among them, its own there, and itself."""
        sizes = self.sizes[numbers]
        owner = np.repeat(np.arange(len(numbers)), sizes)
        place = np.arange(len(owner)) - (sizes.cumsum() - sizes)[owner]
        return owner, place, self.values[self.starts[numbers][owner] + place]


def ragged(lists: Sequence[Sequence[Any]], width: int, kind: type) -> Ragged:
    """Each list holds its items' `width` numbers one after another."""
    values: Array = np.fromiter(chain.from_iterable(lists), kind).reshape(-1, width)
    return Ragged(values, [len(each) // width for each in lists])


def padded(values: Array, room: int, padding: int = 0) -> Array:
    """The compiled networks need every batch to have one shape."""
    filled = np.full((room, *values.shape[1:]), padding, values.dtype)
    filled[: len(values)] = values[:room]
    return filled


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


class Rows(NamedTuple):
    """Those of one table."""

    wordings: Ragged
    alike: Array  # for each row, itself and then those that share most words with it
    share: float


class Wordings:
    """The gists and fragments of all the wordings that the training sees."""

    def __init__(self, build: Path, material: Material) -> None:
        listed = material.listed()
        texts = sorted(listed | {lesson.wording for lesson in material.tone_lessons()})
        self.numbers = {text: number for number, text in enumerate(texts)}
        unable, _, wished, gists, keys = zip(*describe(build, "gists", texts), strict=True)
        self.word_lists = ragged([gist[-5 * WORDS_READ :] for gist in gists], 5, np.int64)
        self.terms, self.word_lists.values[:, 0] = np.unique(
            self.word_lists.values[:, 0], return_inverse=True
        )
        self.words = read_words(self.terms)
        self.marks = self.find_marks(unable, wished)

        lists = ragged(keys, 1, np.int64)
        is_listed = np.array([text in listed for text in texts])
        found, counts = np.unique(lists.values[is_listed.repeat(lists.sizes)], return_counts=True)
        self.fragments = found[counts >= LEAST_FRAGMENTS]
        known = np.isin(lists.values[:, 0], self.fragments)
        sizes = np.bincount(np.arange(len(texts)).repeat(lists.sizes)[known], None, len(texts))
        self.fragment_lists = Ragged(self.fragments.searchsorted(lists.values[known, 0]), sizes)
        words = self.word_lists.values[is_listed.repeat(self.word_lists.sizes), 0]
        self.is_common = np.bincount(words, minlength=len(self.terms)) >= LEAST_WORDS
        self.masks = np.random.default_rng(1).random((50_000, SIZE)) > VECTOR_DROPOUT

    def find_marks(self, unable: Sequence[int], wished: Sequence[int]) -> Array:
        count, sizes = len(unable), self.word_lists.sizes
        owner, place, words = self.word_lists.take(np.arange(count))
        is_head, denied = place == sizes[owner] - 1, words[:, 4]
        denials = [np.bincount(owner, denied * part, count) > 0 for part in (is_head, ~is_head)]
        return np.array([np.ones(count), *denials, unable, wished, sizes <= 1], np.float32).T

    def gists(self, numbers: Array, chance: Any) -> Gists:
        count = len(numbers)
        owner, place, words = self.word_lists.take(numbers)
        place = self.word_lists.sizes[numbers][owner] - 1 - place
        stays = (place == 0) | (chance.random(len(place)) > MODIFIER_DROPOUT)
        room = int(WORDS_A_WORDING * count)
        place, word, tie, use, family, denied = padded(np.c_[place, words][stays], room).T
        tuned = (self.is_common & (chance.random(len(self.terms)) > UNTUNED_SHARE))[word]
        kept = self.masks[chance.integers(len(self.masks) - room) :][:room]
        holder, _, fragments = self.fragment_lists.take(numbers)
        shown, fragment_room = (
            chance.random(len(holder)) > FRAGMENT_DROPOUT,
            int(FRAGMENTS_A_WORDING * count),
        )
        return Gists(
            padded(owner[stays], room, count),
            place,
            word,
            tie,
            use,
            family,
            denied,
            tuned,
            kept / np.float32(1 - VECTOR_DROPOUT),
            padded(holder[shown], fragment_room, count),
            padded(fragments[shown], fragment_room),
            self.marks[numbers],
        )

    def rows(self, table: Table) -> Rows:
        numbers = [[self.numbers[text] for text in dict.fromkeys(row)] for row in table.rows]
        wordings = ragged(numbers, 1, np.int64)
        owner, _, words = self.word_lists.take(wordings.values[:, 0])
        found, columns = np.unique(words[:, 0], return_inverse=True)
        bags = np.zeros((len(numbers), len(found)))
        np.add.at(bags, (np.arange(len(numbers)).repeat(wordings.sizes)[owner], columns), 1)
        bags *= np.log(1 + len(bags) / (bags > 0).sum(0))
        bags /= np.linalg.norm(bags, axis=1, keepdims=True) + 1e-9
        alike = np.argsort(-(bags @ bags.T + np.eye(len(bags))))[:, : 1 + LOOKALIKES]
        return Rows(wordings, alike, table.share)


def draw_rows(rows: Rows, chance: Any) -> tuple[Array, Array]:
    """Some wordings of some rows, and the row of each. A long row comes more often. It brings its
    look-alikes, or トイレが遠い would seldom be set against トイレが少ない."""
    sizes = rows.wordings.sizes
    order = rows.alike[np.argsort(-(chance.random(len(sizes)) ** (sizes**-0.7)))].ravel()
    row, place, wordings = rows.wordings.take(np.array(list(dict.fromkeys(order))))
    shuffled = wordings[np.argsort(row + chance.random(len(row))), 0]
    drawn = place < MOST_OF_A_ROW
    return padded(shuffled[drawn], TABLE_BATCH), padded(row[drawn], TABLE_BATCH, -1)


def table_batches(
    wordings: Wordings, tables: list[Rows], chance: Any
) -> Iterator[tuple[Gists, Array]]:
    """Rows are compared within one table, since only there are two of them known to differ."""
    sizes = np.array([len(table.wordings.values) * table.share for table in tables])
    while True:
        chosen = chance.choice(len(tables), TABLES_AT_ONCE, p=sizes / sizes.sum())
        numbers, rows = zip(*(draw_rows(tables[table], chance) for table in chosen), strict=True)
        yield wordings.gists(np.concatenate(numbers), chance), np.array(rows)


def lineup_batches(
    wordings: Wordings, lessons: list[BlameLesson], chance: Any
) -> Iterator[tuple[Array, Lineups]]:
    """The numbers of some reports' suspects' wordings, and the reports."""
    sizes = [len(lesson.wordings) for lesson in lessons]
    numbers = [wordings.numbers[text] for lesson in lessons for text in lesson.wordings]
    suspects = Ragged(np.arange(len(numbers)), sizes)
    columns = [np.array(numbers)] + [
        np.concatenate([getattr(lesson, name) for lesson in lessons])
        for name in ("clues", "main", "told")
    ]
    leads = ragged([lesson.leads for lesson in lessons], 3, np.float32)
    no_cause = np.array([not any(lesson.told) for lesson in lessons], np.float32)
    sheets = np.array([lesson.sheet for lesson in lessons])
    odds = np.cumsum([lesson.share for lesson in lessons])
    room = int(REPORT_BATCH * np.average(sizes, weights=np.diff(odds, prepend=0)))
    while True:
        drawn = odds.searchsorted(chance.random(REPORT_BATCH) * odds[-1])
        drawn = drawn[suspects.sizes[drawn].cumsum() <= room]
        owner, _, rows = suspects.take(drawn)
        texts, clues, main, told = (padded(column[rows], room) for column in columns)
        holder, _, links = leads.take(drawn)
        ends = links[:, :2].astype(int) + owner.searchsorted(holder)[:, None]
        cause, effect = padded(ends, room).T
        lineups = Lineups(
            padded(owner, room, REPORT_BATCH),
            clues,
            main,
            told,
            cause,
            effect,
            padded(links[:, 2], room),
            padded(no_cause[drawn], REPORT_BATCH, 1),
            padded(sheets[drawn], REPORT_BATCH),
        )
        yield texts, lineups


def chooser_batches(
    wordings: Wordings, blames: list[BlameLesson], tones: list[ToneLesson], chance: Any
) -> Iterator[tuple[Gists, Lineups, Array, Array]]:
    numbers = np.array([wordings.numbers[lesson.wording] for lesson in tones])
    values = np.array([lesson[1:] for lesson in tones], np.float32)
    for suspects, lineups in lineup_batches(wordings, blames, chance):
        drawn = chance.integers(len(tones), size=TONE_BATCH)
        gists = wordings.gists(np.r_[suspects, numbers[drawn]], chance)
        yield gists, lineups, values[drawn, :2], values[drawn, 2:]
