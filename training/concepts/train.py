"""Trains models/causes.model, and prints how its tables score on genres left out.

The network that chooses a main cause must not learn from clues that are better than they will be
in use. So the genres are dealt into folds, and a fold's clues come from models made without it.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import mean

import jax
import numpy as np
from labels import Sheet, read_sheets
from links.train import FOLDS as LINK_FOLDS
from links.train import Trainer
from word_vectors import save_model

from concepts import networks
from concepts.coded import Genre, table_f1
from concepts.lessons import (
    Material,
    Wordings,
    blame_lesson,
    sample_batches,
    table_batches,
    written_tables,
)
from concepts.networks import Array, Weights
from concepts.reading import HERE, ROOT

FOLD_COUNT = 4
STEPS_PER_WORDING = 0.026
LEAST_CODED = 0.3  # the share of a sheet's reports that must tell its outcome or a cause

Judge = tuple[Weights, Weights]


def train_judge(wordings: Wordings, material: Material) -> Judge:
    chance, words = np.random.default_rng(1), jax.device_put(wordings.words)
    tables = [wordings.rows(table) for table in material.tables()]
    steps = int(STEPS_PER_WORDING * sum(len(row) for rows in tables for row in rows))
    batches = ((words, *batch) for batch in table_batches(wordings, tables, chance))
    untrained = networks.meaning_weights(len(wordings.terms), len(wordings.pairs))
    meaning = networks.fit(networks.meaning_loss, untrained, batches, steps, 0.015)
    sample = chance.choice(np.concatenate([row for rows in tables for row in rows]), 10_000)
    meaning = networks.rescale(meaning, words, wordings.gists(sample, chance))

    texts, *values = zip(*material.tone_lessons(), strict=True)
    columns = [np.array([wordings.numbers[text] for text in texts]), np.array(values, np.float32).T]
    drawn = sample_batches(columns, 1024, chance)
    lessons = ((words, wordings.gists(numbers, chance), v[:, :2], v[:, 2:]) for numbers, v in drawn)
    tone = networks.fit(
        networks.tone_loss, networks.tone_weights(len(wordings.terms), chance), lessons, 1000, 0.02
    )
    return meaning, tone


def blame_lessons(genre: Genre, model: Path) -> list[tuple[Array, ...]]:
    """A reason is shown in a cause column and as text, and a narrative also without its outcome."""
    lessons = []
    for sheet, answers in genre.ask("suspects", model, lambda sheet: True):
        shares = {True: 0.7, False: 0.5} if sheet.whole else {False: 0.15}
        for column, share in shares.items():
            told = [(r, s) for r, s in answers if s and (sheet.whole or r.spots(False))]
            lessons += [blame_lesson(report, suspects, share, column) for report, suspects in told]
    for sheet, answers in genre.ask("suspects", model, lambda sheet: sheet.whole):
        if not sheet.whole:
            lessons += [
                blame_lesson(report, suspects, 1, False) for report, suspects in answers if suspects
            ]
    return lessons


def train_blame(lessons: list[tuple[Array, ...]]) -> Weights:
    chance = np.random.default_rng(1)
    batches = sample_batches(
        [np.array(column) for column in zip(*lessons, strict=True)], 384, chance
    )
    return networks.fit(networks.blame_loss, networks.blame_weights(chance), batches, 1500, 0.01)


def quantize(vectors: Array) -> tuple[Array, Array]:
    """Each vector's scale, and its codes."""
    scales = np.abs(vectors).max(1) / 127 + 1e-12
    return scales.astype("<f4"), (vectors / scales[:, None]).round().astype("i1")


def records(*members: Array) -> Array:
    """The bytes of an array of structs, from a column for each member."""
    return np.hstack([member.reshape(len(member), -1).view("i1") for member in members])


def save(path: Path, wordings: Wordings, judge: Judge, blame: Weights) -> None:
    meaning, tone = judge
    rows = meaning["words"].any(1) | (np.abs(tone["words"]).max(1) > 0.02)
    scales, codes = zip(*(quantize(w["words"][rows]) for w in judge), strict=True)
    terms = wordings.terms[rows].astype("<u4")
    words = records(terms, meaning["word_weights"][rows].astype("<f4"), *scales, *codes)
    pairs = records(wordings.pairs[1:].astype("<u4"), *quantize(meaning["word_pairs"][1:]))
    shared = [
        a.astype("<f4")
        for w in (*judge, blame)
        for name, a in w.items()
        if not name.startswith("word")
    ]
    save_model(path, "causes", [*shared, np.array([len(words), len(pairs)], "<u4"), words, pairs])


def is_coded(sheet: Sheet) -> bool:
    marked = [any(span.main or span.outcome for span in d.spans) for d in sheet.documents]
    return bool(sheet.outcome) and mean(marked) >= LEAST_CODED


def read_genres(options: argparse.Namespace, sheets: list[Sheet], work: Path) -> list[Genre]:
    trainer = Trainer(options.data, options.build / "train_links", options.links or work)
    genres = []
    for names in LINK_FOLDS:
        links = trainer.work / f"without-{'+'.join(names)}.model"
        if not links.exists():
            trainer.train(names, teachers=0)
        for name in names:
            if own := [sheet for sheet in sheets if sheet.genre == name and is_coded(sheet)]:
                genres.append(Genre(options.build, own, links, work / f"{name}.jsonl"))
    return genres


def print_scores(genre: Genre, model: Path) -> list[float]:
    scores = []
    for sheet, answers in genre.ask("table", model, lambda sheet: sheet.whole):
        scores.append(table_f1(sheet, {report.number: row for report, row in answers if row}))
        print(f"{sheet.name:28} {scores[-1]:.0f}")
    return scores


def train(options: argparse.Namespace, work: Path) -> None:
    sheets = read_sheets(options.data) + read_sheets(options.data, HERE / "reports")
    genres = read_genres(options, sheets, work)
    material = Material(written_tables(), [s for genre in genres for s in genre.sheets], sheets)
    wordings = Wordings(options.build, material)
    untrained = networks.blame_weights(np.random.default_rng(1))
    folds = [genres[first::FOLD_COUNT] for first in range(FOLD_COUNT)]
    paths = [work / f"fold-{number}.model" for number in range(FOLD_COUNT)]
    judges, lessons = [], []
    for fold, path in zip(folds, paths, strict=True):
        seen = material.without({genre.name for genre in fold})
        judges.append(train_judge(wordings, seen))
        save(path, wordings, judges[-1], untrained)
        lessons.append([lesson for genre in fold for lesson in blame_lessons(genre, path)])
    scores = []
    for fold, path, judge, own in zip(folds, paths, judges, lessons, strict=True):
        others = [lesson for other in lessons if other is not own for lesson in other]
        save(path, wordings, judge, train_blame(others))
        scores += [score for genre in fold for score in print_scores(genre, path)]
    print(f"{'mean':28} {mean(scores):.1f}")
    blame = train_blame([lesson for some in lessons for lesson in some])
    save(options.output, wordings, train_judge(wordings, material), blame)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpora/")
    parser.add_argument("build", type=Path, help="a build with JITAI_TESTS")
    parser.add_argument("--links", type=Path, help="where the folds' link models are, or are to be")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "models" / "causes.model")
    parser.add_argument("--work", type=Path, help="where to keep the folds' models")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        train(options, options.work or Path(folder))


if __name__ == "__main__":
    main()
