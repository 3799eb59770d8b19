"""Making, growing and questioning a knowledge base."""

from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from ctypes import c_int, c_uint64
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _library as library
from . import _structs as structs
from ._call import Call
from ._conditions import with_conditions
from ._corpus import open_corpus
from ._messages import translate
from .analysis import Analyzer, default_analyzer
from .answer import Answer
from .errors import UsageError
from .options import (
    CauseOptions,
    Documents,
    Filters,
    MergeOptions,
    MineOptions,
    QuestionOptions,
    RankOptions,
    ReportOptions,
    RowOptions,
    StrPath,
)
from .report import Report

if TYPE_CHECKING:
    import networkx
    import pandas
    from typing_extensions import Unpack

# JitaiTopic.
Topic = IntEnum(
    "Topic", "PAIRS GROUPS CONTEXT DOCUMENTS CHAINS PATTERNS INFO CAUSES EFFECTS REQUESTS", start=0
)

# An event as people type it, or several wordings of one: ["墜落", "転落"].
Wording = str | Sequence[str]


class KnowledgeBase:
    """A knowledge base's file. `analyzer` reads typed events and added documents."""

    def __init__(self, path: StrPath, analyzer: Analyzer | None = None) -> None:
        self.path = Path(path).absolute()
        self._analyzer = analyzer
        self._open()

    def __repr__(self) -> str:
        return f"KnowledgeBase({str(self.path)!r})"

    def __fspath__(self) -> str:
        return str(self.path)

    def causes(self, event: Wording | None = None, **options: Unpack[CauseOptions]) -> Answer:
        """The reports of `event` or `outcome` under their main causes; or the main outcomes."""
        return self._ask(Topic.CAUSES, event, options)

    def effects(self, event: Wording, **options: Unpack[RowOptions]) -> Answer:
        """The reports of `event` under what it led to."""
        return self._ask(Topic.EFFECTS, event, options)

    def requests(self, **options: Unpack[RowOptions]) -> Answer:
        """The reports under what they ask for."""
        return self._ask(Topic.REQUESTS, None, options)

    def pairs(self, **filters: Unpack[QuestionOptions]) -> Answer:
        """Every pair, best first."""
        return self._ask(Topic.PAIRS, None, filters)

    def query(
        self,
        event: Wording,
        other_event: Wording | None = None,
        *,
        by: str | None = None,
        **filters: Unpack[QuestionOptions],
    ) -> Answer:
        """What comes before and after `event`, or links it to `other_event`.

        `by` counts those pairs for each value of a field, or for each "year" or "month".
        """
        members = {**filters, "by": by, "other_event": _wordings(other_event)}
        return self._ask(Topic.GROUPS if by else Topic.PAIRS, event, members)

    def chains(
        self,
        event: Wording | None = None,
        *,
        documents: bool = False,
        **filters: Unpack[QuestionOptions],
    ) -> Answer:
        """Scenarios through `event`, or the best of all; or the `documents` of each."""
        return self._ask(Topic.CHAINS, event, {**filters, "documents": documents})

    def context(self, event: Wording | None = None, **filters: Unpack[Filters]) -> Answer:
        """Events and nouns that are over-represented in the documents of `event` or `where`."""
        return self._ask(Topic.CONTEXT, event, filters)

    def documents(
        self,
        event: Wording | None = None,
        other_event: Wording | None = None,
        *,
        explained: bool | None = None,
        **filters: Unpack[QuestionOptions],
    ) -> Answer:
        """The documents of `event`. `explained` keeps those with, or without, one of its pairs."""
        choice = {"explained": explained, "unexplained": explained is False}
        members = {**filters, **choice, "other_event": _wordings(other_event)}
        return self._ask(Topic.DOCUMENTS, event, members)

    def patterns(self, top: int | None = None) -> Answer:
        """The patterns that mining learned, most reliable first."""
        return self._ask(Topic.PATTERNS, None, {"top": top})

    def info(self) -> Answer:
        """Counts, settings, sources, and fields with their commonest values."""
        return self._ask(Topic.INFO, None, {})

    def to_pandas(self) -> pandas.DataFrame:
        """Every pair, as `Answer.to_pandas` gives it."""
        return self.pairs().to_pandas()

    def to_networkx(self) -> networkx.DiGraph:
        """Every pair, as `Answer.to_networkx` gives it."""
        return self.pairs().to_networkx()

    def report(self, path: StrPath | None = None, **options: Unpack[ReportOptions]) -> Report:
        """The report, saved at `path` if there is one. A notebook shows the result."""
        settings = structs.fill(library.report_options_default(), with_conditions(options))
        with tempfile.TemporaryDirectory(prefix="jitai-") as folder:
            target = Path(folder, "report.html") if path is None else Path(path)
            arguments = (self._handle, structs.c_string(target), settings)
            Call().run(library.report, *arguments, holding=self._handle)
            return Report(target.read_bytes().decode(), None if path is None else target)

    def add(self, documents: Documents, **options: Unpack[MineOptions]) -> None:
        """Takes in more documents, without parsing the old ones again."""
        rest = dict(options)
        self._revise(library.add, [open_corpus(documents, rest)], rest)

    def rank(self, **options: Unpack[RankOptions]) -> None:
        """Ranks again with another method, seeds or synonyms, without parsing."""
        self._revise(library.rank, [], dict(options))

    def _open(self) -> None:
        def hold(*arguments: object) -> None:
            pointer = library.knowledge_open(*arguments)
            self._handle = library.Handle(pointer, library.knowledge_close)

        analyzer = self._analyzer._handle if self._analyzer else None
        Call().run(hold, structs.c_string(self.path), analyzer)

    def _revise(self, function: Any, sources: list[object], options: dict[str, Any]) -> None:
        with ExitStack() as afterwards:
            if os.path.exists(f"{self.path.resolve()}-wal"):
                del self._handle  # in that mode of SQLite's, even a reader keeps a writer out
                afterwards.callback(self._open)
            _write(function, self._analyzer, sources, self.path, options)
        self._open()

    def _ask(self, topic: Topic, event: Wording | None, members: Mapping[str, Any]) -> Answer:
        members = {**with_conditions(members), "topic": topic, "event": _wordings(event)}
        analyzer = self._analyzer._handle if self._analyzer else None
        handle, question = self._handle, structs.fill(structs.Question(), members)
        return Answer(
            Call(progress=False),
            lambda _: library.answer_create(handle, analyzer, question),
            handle,
        )


def mine(
    documents: Documents,
    output: StrPath | None = None,
    *,
    force: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[MineOptions],
) -> KnowledgeBase:
    """Reads documents into a knowledge base: at `output`, or else in a temporary file."""
    rest = {**options, "force": force}
    return _create(library.mine, analyzer, open_corpus(documents, rest), output, rest)


def merge(
    sources: Iterable[StrPath],
    output: StrPath | None = None,
    *,
    force: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[MergeOptions],
) -> KnowledgeBase:
    """Joins knowledge bases, or their files, into a new one."""
    rest = {**options, "force": force}
    return _create(library.merge, analyzer, structs.c_strings(sources), output, rest)


def _create(
    function: Any,
    analyzer: Analyzer | None,
    source: object,
    output: StrPath | None,
    options: dict[str, Any],
) -> KnowledgeBase:
    folder = tempfile.mkdtemp(prefix="jitai-") if output is None else None
    path = Path(folder, "knowledge.db") if folder else Path(output or "")
    try:
        _write(function, analyzer, [source], path, options)
        knowledge = KnowledgeBase(path, analyzer)
    except BaseException:
        if folder:
            shutil.rmtree(folder)
        raise
    if folder:
        weakref.finalize(knowledge, shutil.rmtree, folder, ignore_errors=True)
    return knowledge


def _write(
    function: Any,
    analyzer: Analyzer | None,
    sources: list[object],
    path: Path,
    options: dict[str, Any],
) -> None:
    call = Call(options.pop("progress", None))
    settings = mine_settings(options)
    handle = (analyzer or default_analyzer())._handle
    call.run(function, handle, *sources, structs.c_string(path), settings)


def mine_settings(options: Mapping[str, Any]) -> structs.MineOptions:
    """RankOptions as the library takes them."""
    members = dict(options)
    for name, parse, parsed in (
        ("method", library.method_parse, c_int()),
        ("memory", library.size_parse, c_uint64()),
    ):
        if members.get(name) is not None:
            parse(structs.c_string(members[name]), parsed)
            members[name] = parsed.value
    choices = ["auto", "replace", "keep"]
    repeats = members.get("repeats") or "auto"
    if repeats not in choices:
        raise UsageError(
            translate(
                "{option} can't be {value}; the choices are {choices}.",
                option="repeats",
                value=repr(repeats),
                choices=", ".join(choices),
            )
        )
    members["repeats"] = choices.index(repeats)
    settings: structs.MineOptions = library.mine_options_default()
    return structs.fill(settings, members)


def _wordings(event: Wording | None) -> str | None:
    return event if event is None or isinstance(event, str) else "|".join(event)
