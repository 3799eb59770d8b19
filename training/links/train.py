"""Trains the link model, or measures it on genres that it was not trained on."""

import argparse
import gzip
import json
import random
import subprocess
from collections import defaultdict
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

from labels import Document, Sheet, read_sheets

from links.examples import labelled_line, recall_lines, unlabelled_line
from links.scoring import Tally, percent

MODEL = Path(__file__).parents[2] / "models/links.model"

# Genres that are alike leave together, so that none is measured with its twin in training.
FOLDS = (
    ("accidents", "construction", "school", "nursing", "hospital", "pharmacy", "blogs"),
    ("visitors", "hotel", "restaurants", "shopping", "apps", "comments", "complaints", "staff"),
    ("economy", "business", "news", "encyclopedia", "calls", "delivery"),
    ("vehicles", "products", "plant", "failures", "factory", "transport", "it"),
)
TEACHERS = 4

# How often an epoch shows a document. The recall notices are all alike, and would drown the rest.
RECALL_SHARE = 0.12
GRAMMAR_SHARE = 2.5  # these sheets hold the constructions that reports seldom use
UNLABELLED_SHARE = 0.35
# For each genre, a corpus and how many of its documents the teachers label.
UNLABELLED = {
    "accidents": ("corpora/workplace-accidents.jsonl.gz", 16000),
    "economy": ("corpora/economy-watchers.jsonl.gz", 26000),
    "news": ("corpora/wikinews.jsonl.gz", 3000),
    "encyclopedia": ("bulk/kyoto-wikipedia.jsonl.gz", 2000),
}
LONGEST_UNLABELLED = 400  # characters


def read_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


class Trainer:
    """Runs the program train_links, with its files in the folder `work`."""

    def __init__(self, data: Path, program: Path, work: Path) -> None:
        self.data, self.program, self.work = data, program, work
        work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return read_sheets(self.data)

    def labelled(self, left_out: Collection[str], share: float) -> list[str]:
        lines = [
            labelled_line(document, GRAMMAR_SHARE if sheet.genre == "grammar" else 1)
            for sheet in self.sheets
            if sheet.genre not in left_out
            for document in sheet.documents
        ]
        lines = random.Random(1).sample(lines, round(len(lines) * share))
        return lines + ([] if "vehicles" in left_out else recall_lines(self.data, RECALL_SHARE))

    def unlabelled(self, left_out: Collection[str]) -> Iterator[str]:
        """Documents for the teachers: none that has labels, here or in a dev set."""
        taken = {document.text for sheet in self.sheets for document in sheet.documents}
        for path in sorted(self.data.glob("*/*-dev.jsonl")):
            taken |= {record["text"] for record in read_lines(path)}
        for genre, (source, count) in UNLABELLED.items():
            if genre not in left_out:
                texts = [
                    r["text"] for r in read_lines(self.data / source) if r["text"] not in taken
                ]
                for text in random.Random(1).sample(texts, count):
                    start = text[:LONGEST_UNLABELLED]
                    yield unlabelled_line(start[: start.rfind("。") + 1 or None], UNLABELLED_SHARE)

    def fit(
        self, name: str, lines: list[str], seed: int = 0, teachers: Collection[Path] = ()
    ) -> Path:
        examples, model = self.work / f"{name}.tsv", self.work / f"{name}.model"
        examples.write_text("".join(lines), encoding="utf-8")
        subprocess.run([self.program, "fit", examples, model, str(seed), *teachers], check=True)
        return model

    def train(
        self, left_out: Collection[str] = (), teachers: int = TEACHERS, share: float = 1
    ) -> Path:
        """Without teachers it is five times as quick, and a point less accurate."""
        name = "+".join(["without", *left_out]).replace("+", "-", 1) if left_out else "links"
        lines = self.labelled(left_out, share)
        with ThreadPoolExecutor(2) as pool:
            models = list(
                pool.map(lambda i: self.fit(f"teacher-{i}", lines, i + 1), range(teachers))
            )
        return self.fit(name, lines + list(self.unlabelled(left_out) if models else ()), 0, models)

    def find(self, model: Path, documents: list[Document]) -> list[list[dict[str, Any]]]:
        """The links of each document."""
        path = self.work / "documents.jsonl"
        records = (json.dumps({"id": i, "text": d.text}) + "\n" for i, d in enumerate(documents))
        path.write_text("".join(records))
        links: list[list[dict[str, Any]]] = [[] for _ in documents]
        for line in subprocess.check_output([self.program, "apply", model, path]).splitlines():
            link = json.loads(line)
            links[int(link["document"])].append(link)
        return links

    def cross_validate(self, teachers: int, share: float) -> dict[str, Tally]:
        tallies: dict[str, Tally] = defaultdict(Tally)
        for fold in FOLDS:
            tested = [(s.genre, d) for s in self.sheets if s.genre in fold for d in s.documents]
            found = self.find(self.train(fold, teachers, share), [d for _, d in tested])
            for (genre, document), links in zip(tested, found, strict=True):
                tallies[genre].add(document, links)
                tallies["all"].add(document, links)
        return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["train", "measure"])
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("build", type=Path, help="a build with -DJITAI_TESTS=ON")
    parser.add_argument("--teachers", type=int, default=TEACHERS)
    parser.add_argument(
        "--share", type=float, default=1, help="of the labels, for a learning curve"
    )
    options = parser.parse_args()
    trainer = Trainer(options.data, options.build / "train_links", options.build / "link-training")
    if options.task == "train":
        MODEL.write_bytes(trainer.train((), options.teachers, options.share).read_bytes())
        return
    tallies = trainer.cross_validate(options.teachers, options.share)
    for genre, tally in sorted(tallies.items()):
        print(f"{genre:14}{tally}")
    for tenth, outcomes in sorted(tallies["all"].by_confidence.items()):
        print(
            f"confidence from {tenth / 10}: {percent(outcomes):.0f}% of {len(outcomes)} are right"
        )


if __name__ == "__main__":
    main()
