"""Reads models/vectors.model as src/vectors/ does, and saves the models that training/ makes."""

import struct
from collections.abc import Iterable
from enum import IntEnum, IntFlag
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

MODEL = Path(__file__).resolve().parents[1] / "models" / "vectors.model"
SIZE = 128
SCALE = 250  # the length of a stored vector
HEADER_SIZE = 64


class Kind(IntEnum):
    UNKNOWN = 0
    NOUN = 1
    NAME = 2
    VERB = 3
    ADJECTIVE = 4
    ADVERB = 5
    GRAMMAR = 6


class Form(IntFlag):
    STEM = 0
    WHOLE = 1
    PARTICLE = 2
    ENDING = 3
    POTENTIAL = 4


def save_model(path: Path, kind: str, arrays: Iterable[Any]) -> None:
    """Writes the arrays end to end, in the envelope of src/base/model_file.h."""
    payload = b"".join(array.tobytes() for array in arrays)
    name = f"jitai {kind} model\n".encode()
    path.write_bytes(struct.pack("<48sQQ", name, 1, xxhash.xxh3_64_intdigest(payload)) + payload)


class WordVectors:
    """`ids` numbers the spellings; word 0 is no word, and its vector is all zeros."""

    def __init__(self, path: Path = MODEL) -> None:
        with path.open("rb") as file:
            file.seek(HEADER_SIZE)
            rows, words, nodes = (int(size) for size in np.fromfile(file, "<u4", 16)[:3])
            vectors = np.fromfile(file, "i1", rows * SIZE).reshape(rows, SIZE)
            table = np.fromfile(file, [("row", "<u2"), ("kind", "u1"), ("rarity", "u1")], words)
            children = np.fromfile(file, "<u4", nodes + 1).tolist()
            entries = np.fromfile(file, "<u4", nodes).tolist()
            characters = np.fromfile(file, "<u2", nodes).tolist()
        self.vectors = vectors[table["row"]]
        self.vectors[0] = 0
        self.kinds, self.rarities = table["kind"], table["rarity"]
        spellings = [""]
        for node in range(nodes):
            below = characters[children[node] : children[node + 1]]
            spellings += [spellings[node] + chr(character) for character in below]
        self.ids = {s: entry >> 4 for s, entry in zip(spellings, entries, strict=True) if entry}

    def of_word(self, spelling: str) -> Any:
        """What word_vector gives, as int8; zeros where that gives NULL."""
        return self.vectors[self.ids.get(spelling, 0)]

    def of_head(self, compound: str) -> Any:
        """What head_vector gives."""
        ends = (compound[begin:] for begin in range(len(compound)))
        return self.of_word(next((end for end in ends if end in self.ids), ""))
