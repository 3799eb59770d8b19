"""Trees, events, deep cases and links."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _library as library
from . import _structs as structs
from ._call import Call
from ._corpus import open_corpus
from ._messages import translate
from .answer import Answer
from .options import AnalyzeOptions, Documents, LinksOptions, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Bunsetsu(TypedDict):
    text: str
    begin: int
    end: int
    head: int  # -1 for the root


class Explanation(TypedDict, total=False):
    confidence: float
    reasons: list[str]


class Argument(Explanation):
    bunsetsu: int
    word: str
    case: str
    role: str


class Event(TypedDict):
    bunsetsu: int
    text: str
    form: str
    predicate: str
    voice: str
    negated: bool
    tense: str
    modality: str
    connective: str
    args: list[Argument]


class Sentence(TypedDict):
    """A line of `jitai analyze --format jsonl`."""

    document: str
    text: str
    bunsetsu: list[Bunsetsu]
    events: list[Event]
    noun_events: list[Event]


class Analyzer:
    """The dictionary and the models, by default the built-in ones. Threads may share one."""

    def __init__(
        self,
        *,
        words: StrPath | None = None,
        parser: StrPath | None = None,
        roles: StrPath | None = None,
        dictionary: StrPath | None = None,
    ) -> None:
        paths = {"words": words, "parser": parser, "roles": roles, "dictionary": dictionary}
        pointer = library.analyzer_create(structs.fill(structs.AnalyzerOptions(), paths))
        self._handle = library.Handle(pointer, library.analyzer_destroy)

    def analyze(self, text: Documents, **options: Unpack[AnalyzeOptions]) -> list[Sentence]:
        """Each sentence of `text`. Here a lone str is the text itself, never a path."""
        return self._write(text, "jsonl", dict(options)).records()

    def format(
        self,
        text: Documents,
        format: Literal["tree", "jsonl", "cabocha", "conllu"] = "tree",
        **options: Unpack[AnalyzeOptions],
    ) -> str:
        """What `jitai analyze` prints for `text`."""
        return self._write(text, format, dict(options)).text()

    def links(self, text: Documents, **options: Unpack[LinksOptions]) -> Answer:
        """What each document says caused what. Here too a lone str is the text itself."""
        rest: dict[str, Any] = dict(options)
        call, threads = Call(rest.pop("progress", None)), rest.pop("threads", None) or 0
        corpus = _corpus_of(text, rest)
        if rest:
            raise TypeError(translate("links() has no option {name}", name=repr(next(iter(rest)))))
        return Answer(call, partial(library.links_create, self._handle, corpus, threads))

    def _write(self, text: Documents, format: str, options: dict[str, Any]) -> Call:
        call = Call(options.pop("progress", None))
        corpus = _corpus_of(text, options)
        settings = structs.fill(structs.AnalyzeOptions(), {**options, "format": format})
        call.run(library.analyze, self._handle, corpus, settings, call.sink())
        return call


def _corpus_of(text: Documents, options: dict[str, Any]) -> library.Handle:
    return open_corpus(iter([text]) if isinstance(text, str) else text, options)


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def analyze(text: Documents, **options: Unpack[AnalyzeOptions]) -> list[Sentence]:
    """Each sentence of `text` with its tree, events and deep cases, by the built-in models."""
    return default_analyzer().analyze(text, **options)


def links(text: Documents, **options: Unpack[LinksOptions]) -> Answer:
    """What each document of `text` says caused what, by the built-in models."""
    return default_analyzer().links(text, **options)
