"""What Spark's executors run: calls into the library that turn pieces into pieces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from ctypes import string_at
from functools import cache
from itertools import islice
from typing import Any

from . import _library as library
from . import _structs as structs
from ._corpus import open_corpus
from .analysis import Analyzer

Piece = tuple[int, bytes]
# The keyword arguments of an Analyzer, in a form that can be hashed.
Models = tuple[tuple[str, str], ...]

DOCUMENTS_PER_CORPUS = 200_000
NAME = "jitai.name"  # unlike any column of prose


@cache
def analyzer_for(models: Models) -> Analyzer:
    return Analyzer(**dict(models))


def _pieces_from(function: Any, *arguments: object) -> list[Piece]:
    pieces: list[Piece] = []

    def write(_: None, key: int, data: int, size: int) -> bool:
        pieces.append((key, string_at(data, size)))
        return True

    function(*arguments, structs.PieceSink(structs.PieceFunction(write)))
    return pieces


def parse(
    models: Models, split: str, rows: Iterable[Sequence[str]], roles: Mapping[str, list[str]]
) -> Iterator[Piece]:
    """Pieces of records, each keyed by its number of documents. A row is a name, and a text for
    each column that the options in `roles` name."""
    keys = [NAME, *(column for columns in roles.values() for column in columns)]
    remaining = (dict(zip(keys, row, strict=True)) for row in rows)
    while share := list(islice(remaining, DOCUMENTS_PER_CORPUS)):
        corpus = open_corpus(share, {"id_column": NAME, "split": split, **roles})
        yield from _pieces_from(library.cluster_parse, analyzer_for(models)._handle, corpus)


def work(models: Models, plan: bytes, pieces: Iterable[Piece]) -> Iterator[Piece]:
    pointer = library.task_create(analyzer_for(models)._handle, plan, len(plan))
    task = library.Handle(pointer, library.task_destroy)
    for key, data in pieces:
        yield from _pieces_from(library.task_run, task, key, data, len(data))


def find_links(models: Models, frames: Iterable[Any]) -> Iterator[Any]:
    """A pandas frame of links for each frame of names and texts."""
    for frame in frames:
        rows = [{"name": name, "text": text} for name, text in frame.itertuples(index=False)]
        found = analyzer_for(models).links(
            rows, column="text", id_column="name", threads=1, progress=False
        )
        if found:
            yield found.to_pandas()
