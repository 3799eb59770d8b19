"""Reads the model-labelled links and causes in labels/, which labels/README.md describes."""

import csv
import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Span:
    """One side of a link, or a cause on its own. Offsets count code points."""

    begin: int
    end: int
    thing: str = ""
    code: str = ""
    main: bool = False
    outcome: bool = False


@dataclass(frozen=True)
class Document:
    text: str
    spans: list[Span]
    causes: list[tuple[int, int]]
    settings: list[tuple[int, int]]


@dataclass(frozen=True)
class Sheet:
    """Documents that were labelled together. Only a sheet with an outcome has codes."""

    name: str
    genre: str
    outcome: str
    good: bool  # whether the outcome is good news
    real: bool  # its text is a corpus's, and not model-written
    documents: list[Document]


@cache
def rows_by_id(path: Path) -> dict[str, dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file) if ".csv" in path.suffixes else map(json.loads, file)
        return {row["id"]: row for row in rows}


def read_document(record: dict[str, Any], source: Path) -> Document:
    text = record.get("text") or rows_by_id(source)[record["id"]][record.get("column", "text")]
    spans = []
    for begin, end, *rest in record.get("spans", []):
        marks = dict(*rest)
        thing = text[slice(*marks.pop("thing", (0, 0)))]
        spans.append(Span(begin, end, thing, **marks))
    causes, settings = ([(a, b) for a, b in record.get(k, [])] for k in ("causes", "settings"))
    return Document(text, spans, causes, settings)


def read_sheets(data: Path, folder: Path = FOLDER) -> list[Sheet]:
    """Every sheet in `folder`, with the text of its documents from the corpora in `data`."""
    sheets = []
    for path in sorted(folder.glob("*.jsonl")):
        header, *records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        documents = [read_document(record, data / header.get("source", "")) for record in records]
        genre = path.stem.split("-")[0]
        sheets.append(
            Sheet(
                path.stem, genre, header["outcome"], "good" in header, "source" in header, documents
            )
        )
    return sheets
