"""Hands Python's texts, rows and paths to a JitaiCorpus."""

import os
import sys
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from . import _library as library
from . import _structs as structs
from ._messages import translate
from .errors import UsageError
from .options import Documents, InputOptions

# The options that name columns of prose, in the order of JitaiPartRole.
ROLES = ("column", "cause_column", "measure_column")


def open_corpus(documents: Documents, options: dict[str, Any]) -> library.Handle:
    """Takes the InputOptions out of `options`, and leaves the others."""
    taken = {name: options.pop(name, None) for name in InputOptions.__annotations__}
    corpus = _create(**taken)
    for name, item in _named_items(documents):
        if isinstance(item, os.PathLike):
            library.corpus_add_path(corpus, structs.c_string(item))
        elif isinstance(item, str) or is_missing(item):
            _add(corpus, name, [_part(0, None, item)] if isinstance(item, str) else [], [])
        elif isinstance(item, Mapping):
            _add_row(corpus, name, item, taken)
        else:
            raise TypeError(
                translate(
                    "a document is a str, a path or a row, not {kind}", kind=type(item).__name__
                )
            )
    return corpus


def _create(input_format: Any, split: Any, **others: Any) -> library.Handle:
    if split not in (None, "auto", "lines"):
        raise UsageError(
            translate(
                "{option} can't be {value}; the choices are {choices}.",
                option="split",
                value=repr(split),
                choices="auto, lines",
            )
        )
    columns = {f"{role}s": others.pop(role) for role in ROLES}
    members = others | columns | {"format": input_format, "split_lines": split == "lines"}
    pointer = library.corpus_create(structs.fill(structs.CorpusOptions(), members))
    return library.Handle(pointer, library.corpus_destroy)


def _named_items(documents: Any) -> Iterable[tuple[object, Any]]:
    """Each document with what evidence is to call it, or None for its number."""
    if isinstance(documents, str | os.PathLike):
        return [(None, Path(documents))]
    if hasattr(documents, "columns"):
        rows = documents.itertuples(name=None)
        names = list(documents.columns)
        return ((row[0], dict(zip(names, row[1:], strict=True))) for row in rows)
    if hasattr(documents, "items"):
        return ((name, item) for name, item in documents.items())
    if isinstance(documents, list | tuple) and documents and all(map(_names_file, documents)):
        # Reading them unasked would let a user's text open any file.
        raise UsageError(
            translate(
                "{name} is a file's name, but a str in a list is taken as text. "
                "Pass map(pathlib.Path, names) to read files, or iter(texts) if they are texts.",
                name=repr(documents[0]),
            )
        )
    return ((None, item) for item in documents)


def _names_file(item: object) -> bool:
    return isinstance(item, str) and os.path.exists(item)


def is_missing(value: object) -> bool:
    """None, NaN, and pandas' NA and NaT."""
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, Real) and value != value


def cell_text(value: Any) -> str:
    """One empty cell makes pandas turn a column of whole numbers into floats."""
    is_whole = isinstance(value, Real) and not isinstance(value, Integral) and value % 1 == 0
    return str(int(value) if is_whole else value)


def _prose_columns(row: Mapping[Any, Any], options: Mapping[str, Any]) -> dict[Any, int]:
    """The role of each column that the options name, and of "text" if they name none for it."""
    roles: dict[Any, int] = {}
    for role, option in enumerate(ROLES):
        named = options[option]
        for column in [named] if isinstance(named, str | int) else named or []:
            if roles.setdefault(column, role) != role:
                raise UsageError(
                    translate(
                        "both {first}= and {second}= name {column}.",
                        first=ROLES[roles[column]],
                        second=option,
                        column=repr(column),
                    )
                )
    if options["column"] is None and ("text" in row or not roles):
        roles.setdefault("text", 0)
    return roles


def missing_column(wanted: object, columns: Iterable[object]) -> UsageError:
    return UsageError(
        translate(
            "no column {wanted}; the columns are {columns}. Choose the text's with column=.",
            wanted=repr(wanted),
            columns=", ".join(map(str, columns)),
        )
    )


def _add_row(
    corpus: library.Handle, name: object, row: Mapping[Any, Any], options: Mapping[str, Any]
) -> None:
    roles, id_column = _prose_columns(row, options), options["id_column"]
    for wanted in roles if id_column is None else [*roles, id_column]:
        if wanted not in row:
            raise missing_column(wanted, row)
    cells = {key: cell_text(value) for key, value in row.items() if not is_missing(value)}
    name = cells.get(id_column, name)
    parts = [_part(role, key, cells.pop(key)) for key, role in roles.items() if key in cells]
    _add(corpus, name, parts, [structs.Field(*map(structs.c_string, c)) for c in cells.items()])


def _part(role: int, column: object, text: str) -> structs.Part:
    data = text.encode(errors="surrogatepass")  # the library then names the document at fault
    return structs.Part(role, None if column is None else structs.c_string(column), data, len(data))


def _add(
    corpus: library.Handle, name: object, parts: list[structs.Part], fields: list[structs.Field]
) -> None:
    library.corpus_add_row(
        corpus,
        None if name is None else structs.c_string(name),
        (structs.Part * len(parts))(*parts),
        len(parts),
        (structs.Field * len(fields))(*fields),
        len(fields),
    )
