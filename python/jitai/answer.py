"""A knowledge base's answer to one question, as records, text, a DataFrame or a graph."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator, Sequence
from ctypes import string_at
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _library as library
from . import _structs as structs
from ._call import Call
from ._messages import translate
from .errors import UsageError
from .options import StrPath

if TYPE_CHECKING:
    import networkx
    import pandas

Record = dict[str, Any]
TextFormat = Literal["table", "tsv", "csv", "jsonl", "json", "dot", "graphml", "codebook"]

# By JitaiCellType.
CELL_VALUES: tuple[Callable[[structs.Cell], object], ...] = (
    lambda cell: None,
    lambda cell: string_at(cell.text, cell.size).decode(errors="replace"),
    lambda cell: int(cell.number),
    lambda cell: cell.number,
    lambda cell: bool(cell.number),
)
SHOWN_ROWS = 20
SHOWN_WIDTH = 120


def optional_module(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as cause:
        raise ImportError(translate("This needs {name}: pip install {name}", name=name)) from cause


class Answer(Sequence[Record]):
    """A sequence of dicts, each a line of the command's `--format jsonl`. It prints as a table."""

    def __init__(
        self,
        call: Call,
        create: Callable[[structs.Observer], int],
        holding: library.Handle | None = None,
    ) -> None:
        def keep(observer: structs.Observer) -> None:
            self._handle = library.Handle(create(observer), library.answer_destroy)

        call.run(keep, holding=holding)
        self._records: list[Record] = self._write("jsonl", notices=True).records()

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        return self._records[index]

    def __str__(self) -> str:
        return self.format().rstrip("\n")

    def __repr__(self) -> str:
        rows = SHOWN_ROWS if len(self) > SHOWN_ROWS else 0
        return self._write("table", width=SHOWN_WIDTH, rows=rows).text().rstrip("\n")

    def format(self, format: TextFormat = "table", width: int = 0) -> str:
        """What the command prints. A table is cut to `width` columns, unless that is 0."""
        return self._write(format, width=width).text()

    def to_excel(self, path: StrPath) -> None:
        """Saves the workbook of the format "xlsx"."""
        Path(path).write_bytes(self._write("xlsx").output)

    def to_pandas(self) -> pandas.DataFrame:
        """The rows and columns of the format "csv", with numbers as numbers."""
        frame = optional_module("pandas").DataFrame
        call = Call(progress=False, notices=False)
        rows = []

        def take(_: None, cells: Any, count: int) -> bool:
            rows.append({c.column.decode(): CELL_VALUES[c.type](c) for c in cells[:count]})
            return not call.cancelled

        call.run(
            library.answer_write_rows, self._handle, structs.RowSink(structs.RowFunction(take))
        )
        return frame(rows) if rows else frame(columns=self.format("tsv").rstrip("\n").split("\t"))

    def to_networkx(self) -> networkx.DiGraph:
        """Events as nodes named by their text, and an edge for each pair, with its other values."""
        graph = optional_module("networkx").DiGraph()
        for record in self:
            if "first" not in record:
                raise UsageError(translate("only pairs make a graph."))
            values = dict(record)
            graph.add_edge(values.pop("first")["text"], values.pop("second")["text"], **values)
        return graph

    def _write(self, format: str, notices: bool = False, **layout: int) -> Call:
        call = Call(progress=False, notices=notices)
        settings = structs.fill(structs.Layout(), {"format": format, **layout})
        call.run(library.answer_write, self._handle, settings, call.sink())
        return call
