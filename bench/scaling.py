"""Measures how time, memory and disk grow with the corpus, and writes it into docs/scaling.md.

Usage: scaling.py DATA_FOLDER
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from paper import PROGRAM, ROOT, select
from timing import run_once, table, write_into_page

HEADER = [
    "Input",
    "`--memory`",
    "Sentences",
    "Text, MB",
    "CPU s per MB",
    "Peak memory, MB",
    "Base ÷ text",
    "Pairs",
]


def text_megabytes(path: Path) -> float:
    with gzip.open(path) as lines:
        return sum(len(json.loads(line)["text"].encode()) for line in lines) / 1e6


def main(data: Path, base: Path) -> None:
    corpora = sorted(data.glob("corpora/*.jsonl.gz"))
    everything = corpora + sorted(data.glob("bulk/*.jsonl.gz"))
    sizes = {path: text_megabytes(path) for path in everything}
    runs = [(path.name.split(".")[0], [path], "2G") for path in corpora]
    runs.append(("All, with bulk/", everything, "500M"))
    rows = []
    for name, paths, memory in runs:
        cost = run_once([PROGRAM, "mine", *paths, "-o", base, "--force", "--memory", memory])
        settings = dict(select(base, "SELECT name, value FROM settings"))
        size = sum(sizes[path] for path in paths)
        figures = [
            f"{settings['sentences']:,}",
            f"{size:.0f}",
            f"{cost.cpu / size:.3f}",
            f"{cost.megabytes:,.0f}",
        ]
        rows.append(
            [
                name,
                memory,
                *figures,
                f"{base.stat().st_size / 1e6 / size:.2f}",
                f"{settings['pairs']:,}",
            ]
        )
        print(*rows[-1], sep="\t", flush=True)
    write_into_page(ROOT / "docs" / "scaling.md", "growth", table(HEADER, rows))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "scaling.db"))
