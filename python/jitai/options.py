"""The keyword arguments that several functions share. Each is named after the command's option."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._call import Progress

StrPath = str | os.PathLike[str]

# One path, a pandas DataFrame or Series, a mapping of names to texts, or any iterable of texts
# (str), paths (os.PathLike) and rows (mappings).
Documents = StrPath | Iterable[Any]

# {"業種": "建設"}, {"業種": ["建設", "製造"]}, or the command's conditions: "年齢>=60".
Where = Mapping[str, object] | str | Sequence[str]


class InputOptions(TypedDict, total=False):
    column: str | int | Sequence[str | int]
    cause_column: str | int | Sequence[str | int]
    measure_column: str | int | Sequence[str | int]
    id_column: str
    sheet: str
    input_format: str
    encoding: str
    split: Literal["auto", "lines"]
    unit: Literal["line", "paragraph", "file"]
    skip_bad: bool


class RunOptions(TypedDict, total=False):
    threads: int
    progress: Progress


class LinksOptions(InputOptions, RunOptions, total=False):
    pass


class AnalyzeOptions(InputOptions, RunOptions, total=False):
    explain: bool


class RankOptions(RunOptions, total=False):
    method: Literal["evidence", "direct", "pmi", "weighted-pmi"]
    seeds: StrPath
    synonyms: StrPath
    ignore: StrPath
    codebook: StrPath
    iterations: int
    pairs_per_iteration: int
    max_distance: int
    memory: str | int


class MergeOptions(RankOptions, total=False):
    repeats: Literal["auto", "replace", "keep"]


class MineOptions(InputOptions, MergeOptions, total=False):
    pass


class Filters(TypedDict, total=False):
    where: Where
    relation: str
    min_score: float
    min_documents: int
    top: int


class QuestionOptions(Filters, total=False):
    before: bool
    after: bool
    date_column: str
    evidence: int
    row: str | int
    sort: Literal["score", "documents"]


class RowOptions(TypedDict, total=False):
    where: Where
    by: str
    rising: bool
    families: bool
    date_column: str
    depth: int
    top: int
    evidence: int
    documents: bool
    row: str | Sequence[str]
    mentions: bool
    wording: str
    part: str


class CauseOptions(RowOptions, total=False):
    outcome: Where
    settings: bool
    measures: bool
    measure: str


class ReportOptions(Filters, total=False):
    title: str
    by: str | Sequence[str]
    date_column: str
    evidence: int
    force: bool
    keep_names: bool
    events: str | Sequence[str]
    outcome: str | Sequence[str]
