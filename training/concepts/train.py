"""Trains models/causes.model, or measures its tables on genres left out.

The network that chooses a main cause must not learn from links that are better than they will be
in use. So most sheets are read with a link model that has not seen their genre.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
from labels import Sheet, read_sheets
from links.train import FOLDS as LINK_FOLDS
from links.train import Trainer
from word_vectors import save_model

from concepts import networks
from concepts.batches import REPORT_BATCH, Wordings, chooser_batches, table_batches
from concepts.coded import Genre, table_f1
from concepts.lessons import BlameLesson, Material, blame_lesson, written_tables
from concepts.networks import SIZE, Array, Pace, Weights
from concepts.reading import HERE, ROOT

FOLD_COUNT = 4
STEPS_PER_WORDING = 0.02
CHOOSER_EPOCHS = 10
LEAST_CODED = 0.3  # the share of a sheet's reports that must tell its outcome or a cause


def train_meanings(wordings: Wordings, material: Material) -> Weights:
    chance = np.random.default_rng(1)
    tables = [wordings.rows(table) for table in material.tables() if table.rows]
    listed = np.concatenate([table.wordings.values[:, 0] for table in tables])
    weights = networks.fit(
        networks.meaning_loss,
        networks.meaning_weights(len(wordings.terms), len(wordings.fragments)),
        wordings.words,
        table_batches(wordings, tables, chance),
        Pace(int(STEPS_PER_WORDING * len(listed)), 0.015, 0.3, 0.15, 0.02),
    )
    sample = wordings.gists(chance.choice(listed, 10_000), chance)
    return networks.rescale(weights, wordings.words, sample)


def blame_lessons(genre: Genre, first_sheet: int) -> Iterator[BlameLesson]:
    """A reason is shown in a cause column and as text, and a narrative also without its outcome."""
    as_told = genre.ask("suspects", Path("-"), lambda sheet: sheet.whole)
    as_wholes = genre.ask("suspects", Path("-"), lambda sheet: True)
    for number, ((sheet, told), (_, wholes)) in enumerate(zip(as_told, as_wholes, strict=True)):
        if sheet.whole:
            showings = [(told, True, 0.6), (told, False, 0.4)]
        else:
            showings = [(told, False, 1), ([w for w in wholes if w[0].spots(False)], False, 0.1)]
        for answers, column, share in showings:
            for report, lineup in answers:
                if lineup[0]:
                    yield blame_lesson(
                        report, lineup, first_sheet + number, sheet.good, column, share
                    )


def train_chooser(wordings: Wordings, material: Material, genres: list[Genre]) -> Weights:
    chance, sheet_count = np.random.default_rng(1), 0
    lessons: list[BlameLesson] = []
    for genre in genres:
        lessons += blame_lessons(genre, sheet_count)
        sheet_count += len(genre.sheets)
    steps = int(CHOOSER_EPOCHS * sum(lesson.share for lesson in lessons) / REPORT_BATCH)
    return networks.fit(
        networks.chooser_loss,
        networks.chooser_weights(len(wordings.terms), sheet_count, chance),
        wordings.words,
        chooser_batches(wordings, lessons, material.tone_lessons(), chance),
        Pace(steps, 0.008, 0.1, 0.03, 0.003),
    )


def quantize(vectors: Array) -> tuple[Array, Array]:
    """Each vector's scale, and its codes."""
    scales = np.abs(vectors).max(1) / 127 + 1e-12
    return scales.astype("<f4"), (vectors / scales[:, None]).round().astype("i1")


def records(*members: Array) -> Array:
    """The bytes of an array of structs, from a column for each member."""
    return np.hstack([member.reshape(len(member), -1).view("i1") for member in members])


def save(path: Path, wordings: Wordings, meaning: Weights, chooser: Weights) -> None:
    rows = wordings.is_common
    vectors = meaning["words"][rows]
    scales, codes = zip(quantize(vectors[:, :SIZE]), quantize(chooser["words"][rows]), strict=True)
    words = records(
        wordings.terms[rows].astype("<u4"), vectors[:, SIZE].astype("<f4"), *scales, *codes
    )
    keys = wordings.fragments.astype("<u4")
    shared = [
        values.astype("<f4")
        for weights in (meaning, chooser)
        for name, values in weights.items()
        if name not in (*networks.TABLES, "sheets")
    ]
    counts = np.array([len(words), len(keys)], "<u4")
    save_model(
        path, "causes", [*shared, counts, words, keys, records(*quantize(meaning["fragments"]))]
    )


def is_coded(sheet: Sheet) -> bool:
    marked = [any(span.main or span.outcome for span in d.spans) for d in sheet.documents]
    return bool(sheet.outcome) and mean(marked) >= LEAST_CODED


def read_genres(options: argparse.Namespace, sheets: list[Sheet], work: Path) -> list[Genre]:
    """To train, every other sheet that has no links of its own is read with the shipped model."""
    trainer = Trainer(options.data, options.build / "train_links", options.links or work)
    unlinked = [s.name for s in sheets if not any(d.causes for d in s.documents)]
    familiar = set(unlinked[::2] if options.task == "train" else [])
    genres: list[Genre] = []
    for names in LINK_FOLDS:
        stranger = trainer.work / f"without-{'+'.join(names)}.model"
        if not stranger.exists():
            trainer.train(names, teachers=0)
        for name in names:
            coded = [sheet for sheet in sheets if sheet.genre == name and is_coded(sheet)]
            for links in stranger, ROOT / "models" / "links.model":
                if own := [s for s in coded if (s.name in familiar) != (links == stranger)]:
                    genres.append(Genre(options.build, own, links, work / f"{len(genres)}.jsonl"))
    return genres


def train(path: Path, wordings: Wordings, material: Material, genres: list[Genre]) -> None:
    meaning = train_meanings(wordings, material)
    save(path, wordings, meaning, train_chooser(wordings, material, genres))


def measure(path: Path, wordings: Wordings, material: Material, genres: list[Genre]) -> None:
    scores = []
    for fold in (genres[first::FOLD_COUNT] for first in range(FOLD_COUNT)):
        seen = material.without({genre.name for genre in fold})
        train(path, wordings, seen, [genre for genre in genres if genre not in fold])
        for genre in fold:
            for sheet, answers in genre.ask("table", path, lambda sheet: sheet.whole):
                scores.append(table_f1(sheet, {r.number: row for r, row in answers if row}))
                print(f"{sheet.name:36} {scores[-1]:.0f}", flush=True)
    print(f"mean of {len(scores)} sheets: {mean(scores):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["train", "measure"])
    parser.add_argument("data", type=Path, help="the folder with corpora/")
    parser.add_argument("build", type=Path, help="a build with JITAI_TESTS")
    parser.add_argument("--links", type=Path, help="where the folds' link models are, or are to be")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "models" / "causes.model")
    options = parser.parse_args()
    sheets = read_sheets(options.data) + read_sheets(options.data, HERE / "reports")
    with tempfile.TemporaryDirectory() as folder:
        genres = read_genres(options, sheets, Path(folder))
        material = Material(written_tables(), [s for g in genres for s in g.sheets], sheets)
        wordings = Wordings(options.build, material)
        if options.task == "train":
            train(options.output, wordings, material, genres)
        else:
            measure(Path(folder) / "causes.model", wordings, material, genres)


if __name__ == "__main__":
    main()
