"""The corpora that the pair ranker learns from: their pairs, features and labels."""

import gzip
import json
import subprocess
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

LABELS = Path(__file__).with_name("labels")
WRITTEN = [Path(__file__).parents[1] / folder for folder in ("labels", "concepts/reports")]
# Wrong or reversed, right but vague, and right and specific.
WORTH = {"0": 0.0, "V": 0.5, "S": 1.0}


@dataclass(frozen=True)
class Corpus:
    name: str
    domain: str  # corpora of one domain share their labels, and are left out together
    path: str = ""  # within the data folder
    step: int = 1  # takes every step-th document, to show the ranker small corpora too
    genres: tuple[str, ...] = ()  # of model-written reports, in place of a path


CORPORA = (
    Corpus("accidents", "accidents", "corpora/workplace-accidents.jsonl.gz"),
    Corpus("accidents-tenth", "accidents", "corpora/workplace-accidents.jsonl.gz", 10),
    Corpus("accidents-hundredth", "accidents", "corpora/workplace-accidents.jsonl.gz", 100),
    Corpus("economy", "economy", "corpora/economy-watchers.jsonl.gz"),
    Corpus("economy-tenth", "economy", "corpora/economy-watchers.jsonl.gz", 10),
    Corpus("economy-hundredth", "economy", "corpora/economy-watchers.jsonl.gz", 100),
    Corpus("news", "news", "corpora/wikinews.jsonl.gz"),
    Corpus("faults", "faults", genres=("products", "factory", "plant", "failures", "it")),
    Corpus("transport", "faults", genres=("vehicles", "transport")),
    Corpus("care", "care", genres=("hospital", "nursing", "pharmacy")),
    Corpus("stays", "reviews", genres=("hotel", "restaurants")),
    Corpus("goods", "reviews", genres=("shopping", "apps", "calls")),
    Corpus("opinions", "opinions", genres=("comments", "staff", "school")),
)


@dataclass
class Pairs:
    texts: list[tuple[str, str]]
    features: NDArray[np.float32]
    scores: NDArray[np.float64]  # by the ranker that is built in


def documents_of(corpus: Corpus, data: Path) -> bytes:
    if corpus.path:
        with gzip.open(data / corpus.path) as lines:
            return b"".join(islice(lines, 0, None, corpus.step))
    files = sorted(
        path
        for folder in WRITTEN
        for genre in corpus.genres
        for path in folder.glob(f"{genre}-*.jsonl")
    )
    rows = (json.loads(line) for path in files for line in path.read_text().splitlines())
    return "".join(
        json.dumps({"text": row["text"]}) + "\n" for row in rows if "text" in row
    ).encode()


def describe(corpus: Corpus, data: Path, build: Path, work: Path) -> None:
    """Mines the corpus unless `work` has its knowledge base, and lists its pairs there."""
    base = work / f"{corpus.name}.db"
    if not base.exists():
        source = base.with_suffix(".jsonl")
        source.write_bytes(documents_of(corpus, data))
        mine = [str(build / "jitai"), "mine", str(source), "-o", str(base), "--skip-bad"]
        subprocess.run(mine, check=True, capture_output=True)
    with base.with_suffix(".tsv").open("w") as listing:
        command = [build / "describe_pairs", base, base.with_suffix(".features")]
        subprocess.run(command, check=True, stdout=listing)


def read_pairs(corpus: Corpus, work: Path) -> Pairs:
    with (work / f"{corpus.name}.tsv").open() as listing:
        rows = [line.rstrip("\n").split("\t") for line in listing]
    return Pairs(
        [(row[0], row[1]) for row in rows],
        np.fromfile(work / f"{corpus.name}.features", np.float32).reshape(len(rows), -1),
        np.array([float(row[3]) for row in rows]),
    )


def read_labels(domain: str) -> dict[tuple[str, str], float]:
    path = LABELS / f"{domain}.tsv"
    rows = [line.split("\t") for line in path.read_text().splitlines()] if path.exists() else []
    return {(first, second): WORTH[mark] for first, second, mark in rows}
