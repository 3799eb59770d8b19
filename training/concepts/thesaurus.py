"""Makes models/thesaurus.model from same.txt, classes.txt and SudachiDict's synonym groups."""

import argparse
import gzip
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from word_vectors import SCALE, Kind, WordVectors, save_model

from concepts.reading import HERE, ROOT, describe, read_lines

# In the order of WordUse, after USE_CONTENT.
USES = ["denial", "ability", "near", "wish", "filler", "measure", "quantity", "fall", "rise"]
USES += ["occasion"]
# The families whose words are parted from a compound that they end.
FAULTS = {"change", "!change", "!amount", "!quality", "!speed"}
FAULTS |= {"failure", "breakage", "leak", "blockage", "mistake"}
LONGEST = 3
LEAST_LIKENESS = 0.65  # of the vectors of two words that SudachiDict calls synonyms
LEAST_KINSHIP = 0.3  # of 不安定 and 安定

Terms = tuple[int, ...]


def read_classes() -> list[tuple[list[str], list[str]]]:
    """The words before each colon of classes.txt, and those after it."""
    lines = (line.split(":") for line in read_lines(HERE / "classes.txt"))
    return [(label.split(), words.split()) for label, words in lines]


def family_numbers() -> dict[str, int]:
    names = [label[1] for label, _ in read_classes() if label[0] == "family"]
    scales = list(dict.fromkeys(name.lstrip("!") for name in names))
    return {name: 2 * scales.index(name.lstrip("!")) + 2 + name.startswith("!") for name in names}


class Thesaurus:
    def __init__(self, build: Path) -> None:
        self.build, self.vocabulary = build, WordVectors()
        self.rewrites: dict[Terms, Terms] = {}
        self.listed: set[int] = set()  # words that nothing automatic may rewrite
        self.endings = {self.vocabulary.ids[ending] for ending in ("する", "た", "れる", "せる")}

    def cut(self, wordings: list[str]) -> list[Terms]:
        cuts = describe(self.build, "words", wordings)
        return [tuple(t for t in terms if t not in self.endings) or tuple(terms) for terms in cuts]

    def settle(self, terms: Terms, depth: int = 8) -> Terms:
        """Rewrites each word until it stays."""
        parts = [self.rewrites.get((term,), (term,)) for term in terms]
        settled = tuple(term for part in parts for term in part)
        return settled if settled == terms or not depth else self.settle(settled, depth - 1)

    def add_listed(self) -> None:
        lines = [line.replace("=", " ").split() for line in read_lines(HERE / "same.txt")]
        wordings = [wording for line in lines for wording in line]
        terms = dict(zip(wordings, self.cut(wordings), strict=True))
        pairs = [(terms[other], terms[main], other) for main, *others in lines for other in others]
        self.listed |= {cut[0] for cut in terms.values() if len(cut) == 1}
        for variant, main, wording in sorted(pairs, key=lambda pair: len(pair[0])):
            variant = variant if len(variant) == 1 else self.settle(variant)
            if len(variant) > 2:
                print(f"{wording} is more than two words", file=sys.stderr)
            elif variant != self.settle(main):
                self.rewrites[variant] = main

    def add_compounds(self, states: set[int]) -> None:
        """水漏れ is 水 and 漏れる, and 不安定 is 安定 and ない, though each is one word."""
        ids, kinds = self.vocabulary.ids, self.vocabulary.kinds
        for spelling, word in ids.items():
            if word in self.listed or (word,) in self.rewrites or kinds[word] == Kind.NAME:
                continue
            denied = re.fullmatch("(?!非常)[不未無非][一-鿿]{2}", spelling) and ids.get(
                spelling[1:], 0
            )
            if denied and self.likeness(word, denied) > LEAST_KINSHIP:
                self.rewrites[word,] = (denied, ids["ない"])
            for at in range(1, len(spelling) - 1):
                thing, state = ids.get(spelling[:at], 0), ids.get(spelling[at:], 0)
                nouns = kinds[word] == kinds[thing] == Kind.NOUN
                if (
                    nouns
                    and re.match("[一-鿿]", spelling[at])
                    and states & {*self.settle((state,))}
                ):
                    self.rewrites.setdefault((word,), (thing, state))

    def likeness(self, first: int, second: int) -> float:
        a, b = self.vocabulary.vectors[[first, second]].astype(float)
        return float(a @ b) / SCALE**2

    def add_synonym_groups(self, path: Path, classes: Any) -> None:
        """Takes only words with one sense, and a true synonym only if the vectors agree."""
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows = [line.split(",") for line in file if line.strip()]
        terms = self.cut([row[8] for row in rows])
        senses = Counter(cut for _, cut in {(r[0], t) for r, t in zip(rows, terms, strict=True)})
        groups = defaultdict(list)
        for row, cut in zip(rows, terms, strict=True):
            known = len(cut) == 1 and row[8] in self.vocabulary.ids
            if known and row[2] == "0" and senses[cut] == 1 and re.search("[ァ-鿿]", row[8]):
                groups[row[0]].append((cut[0] not in self.listed, cut[0], row[3]))
        for members in groups.values():
            _, main, lexeme = min(members)
            if classes["use"][main]:
                continue
            for free, word, own_lexeme in members:
                alike = own_lexeme == lexeme or self.likeness(word, main) >= LEAST_LIKENESS
                if free and alike and word not in self.settle((main,)):
                    self.rewrites.setdefault((word,), (main,))

    def classes(self) -> Any:
        fields = [(name, "u1") for name in ("use", "family", "rewritten", "starts_pair")]
        table = np.zeros(len(self.vocabulary.kinds), fields)
        families = family_numbers()
        for (kind, name, *_), words in read_classes():
            for word, cut in zip(words, self.cut(words), strict=True):
                terms = self.settle(cut)
                if len(terms) > 1 or terms[0] >= len(table):
                    print(f"{word} is not one word", file=sys.stderr)
                    continue
                self.listed.add(terms[0])
                table[kind][terms[0]] = USES.index(name) + 1 if kind == "use" else families[name]
        return table

    def save(self, classes: Any) -> None:
        rows = []
        for variant, main in self.rewrites.items():
            settled = self.settle(main)
            if len(settled) <= LONGEST:
                rows.append((*(variant + (0,))[:2], *(settled + (0,) * LONGEST)[:LONGEST]))
                if variant[0] < len(classes):
                    classes["rewritten" if len(variant) == 1 else "starts_pair"][variant[0]] = 1
        landmarks = [self.vocabulary.ids[word] for word in ("減る", "増える")]
        header = np.array([len(classes), len(rows), *landmarks], "<u4")
        arrays = [header, np.array(sorted(rows), "<u4"), classes]
        save_model(ROOT / "models" / "thesaurus.model", "thesaurus", arrays)
        print(f"{len(rows)} rewrites")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with lexicons/")
    parser.add_argument("build", type=Path, help="a build with JITAI_TESTS")
    options = parser.parse_args()
    thesaurus = Thesaurus(options.build)
    thesaurus.add_listed()
    classes = thesaurus.classes()
    faults = [number for name, number in family_numbers().items() if name in FAULTS]
    thesaurus.add_compounds(set(np.isin(classes["family"], faults).nonzero()[0].tolist()))
    thesaurus.add_synonym_groups(options.data / "lexicons" / "sudachi-synonyms.txt.gz", classes)
    thesaurus.save(classes)


if __name__ == "__main__":
    main()
