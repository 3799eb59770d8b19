"""Draws pairs for blind judging, and turns the judged sample into the table of docs/ranking.md.

Usage: precision.py draw NAME DOMAIN KB PER_BAND    prints rows for bench/judged.tsv
       precision.py write
A row is the name, the band's last rank, the domain and two events. A judge sees the last three,
shuffled, and adds a label: 0 for wrong, V for right but vague, or S for right and specific.
"""

import random
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from paper import ROOT, select
from timing import table, write_into_page

ENDS = (0, 100, 1000)
HEADER = ["Corpus", "Judged", "Top 100: right", "Specific", "Ranks 101–1000: right", "Specific"]


def draw(name: str, domain: str, base: Path, size: int) -> None:
    pairs = select(base, f"SELECT first, second FROM pair_list ORDER BY rank LIMIT {ENDS[-1]}")
    for low, high in pairwise(ENDS):
        band = pairs[low:high]
        for pair in random.sample(band, min(size, len(band))):
            print(name, high, domain, *pair, sep="\t")


def share(labels: list[str], marks: str) -> str:
    return f"{sum(label in marks for label in labels) / len(labels):.0%}" if labels else "–"


def write() -> None:
    judged: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in (ROOT / "bench" / "judged.tsv").read_text().splitlines():
        name, end, *_, label = line.split("\t")
        judged[name][int(end)].append(label)
    rows = [
        [name, str(sum(map(len, bands.values())))]
        + [share(bands[end], marks) for end in ENDS[1:] for marks in ("SV", "S")]
        for name, bands in judged.items()
    ]
    write_into_page(ROOT / "docs" / "ranking.md", "precision", table(HEADER, rows))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", name, domain, base, size]:
            draw(name, domain, Path(base), int(size))
        case ["write"]:
            write()
        case _:
            sys.exit(__doc__)
