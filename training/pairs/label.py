"""Draws pairs that have no label yet onto a sheet, and files a judge's marks in labels/.

Usage: label.py draw WORK SHEET SIZE    (after train.py has filled WORK)
       label.py file SHEET MARKS
A sheet's line is a number, the domain and two events. MARKS holds words such as 12S: a number and S
for a pair that is right and specific or V for one that is right but vague. All others are wrong.
"""

import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from corpora import CORPORA, LABELS, read_labels, read_pairs

DEEPEST_RANK = 4000


def draw(work: Path, sheet: Path, size: int) -> None:
    """`size` pairs of each corpus. It favours the top, where a mistake costs most."""
    rows: list[tuple[str, ...]] = []
    for corpus in CORPORA:
        pairs, known = read_pairs(corpus, work), read_labels(corpus.domain)
        ranked = [pairs.texts[row] for row in (-pairs.scores).argsort()[:DEEPEST_RANK]]
        weights = [(rank + 2 * size) ** -1.2 for rank in range(len(ranked))]
        drawn = random.Random(len(known)).choices(ranked, weights, k=50 * size)
        fresh = dict.fromkeys((corpus.domain, *texts) for texts in drawn if texts not in known)
        rows += [row for row in fresh if row not in rows][:size]
    sheet.write_text("".join("\t".join([str(i), *row]) + "\n" for i, row in enumerate(rows)))


def file_marks(sheet: Path, marks: Path) -> None:
    labels = dict(re.findall(r"(\d+)([SV])", marks.read_text()))
    added = defaultdict(list)
    for line in sheet.read_text().splitlines():
        number, domain, first, second = line.split("\t")
        added[domain].append(f"{first}\t{second}\t{labels.get(number, '0')}")
    for domain, lines in added.items():
        path = LABELS / f"{domain}.tsv"
        old = path.read_text().splitlines() if path.exists() else []
        path.write_text("".join(line + "\n" for line in sorted(old + lines)))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", work, sheet, size]:
            draw(Path(work), Path(sheet), int(size))
        case ["file", sheet, marks]:
            file_marks(Path(sheet), Path(marks))
        case _:
            sys.exit(__doc__)
