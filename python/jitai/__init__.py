"""Finds what tends to lead to what in Japanese documents.

knowledge = jitai.mine("reports.xlsx")
print(knowledge.query("墜落", before=True))
"""

from . import _library
from .analysis import Analyzer, Argument, Bunsetsu, Event, Sentence, analyze, links
from .answer import Answer
from .errors import Error, FileError, InputError, LimitError, ModelError, StoreError, UsageError
from .knowledge import KnowledgeBase, merge, mine
from .report import Report

__version__: str = _library.version().decode()

__all__ = [
    "Analyzer",
    "Answer",
    "Argument",
    "Bunsetsu",
    "Error",
    "Event",
    "FileError",
    "InputError",
    "KnowledgeBase",
    "LimitError",
    "ModelError",
    "Report",
    "Sentence",
    "StoreError",
    "UsageError",
    "analyze",
    "links",
    "merge",
    "mine",
]
