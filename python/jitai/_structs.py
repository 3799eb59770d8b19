"""The structs of jitai.h, member for member. Each class has its C name without the prefix."""

import os
from collections.abc import Mapping
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_uint,
    c_uint32,
    c_uint64,
    c_void_p,
)
from operator import index
from typing import Any, TypeVar

from ._messages import translate
from .errors import UsageError

Strings = POINTER(c_char_p)
StructT = TypeVar("StructT", bound=Structure)


class Error(Structure):
    _fields_ = [("kind", c_int), ("message", c_char_p), ("path", c_char_p), ("line", c_uint64)]


ProgressFunction = CFUNCTYPE(c_bool, c_void_p, c_char_p, c_uint64, c_uint64)
NoticeFunction = CFUNCTYPE(None, c_void_p, c_char_p)
WriteFunction = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)


class Observer(Structure):
    _fields_ = [("progress", ProgressFunction), ("notice", NoticeFunction), ("user_data", c_void_p)]


class Sink(Structure):
    _fields_ = [("write", WriteFunction), ("user_data", c_void_p)]


class CorpusOptions(Structure):
    _fields_ = [
        ("format", c_char_p),
        ("encoding", c_char_p),
        ("columns", Strings),
        ("id_column", c_char_p),
        ("sheet", c_char_p),
        ("split_lines", c_bool),
        ("skip_bad", c_bool),
        ("cause_columns", Strings),
        ("measure_columns", Strings),
        ("unit", c_char_p),
    ]


class Part(Structure):
    _fields_ = [("role", c_int), ("column", c_char_p), ("text", c_char_p), ("size", c_size_t)]


class Field(Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class AnalyzerOptions(Structure):
    _fields_ = [
        ("dictionary", c_char_p),
        ("parser", c_char_p),
        ("roles", c_char_p),
        ("words", c_char_p),
    ]


class AnalyzeOptions(Structure):
    _fields_ = [("format", c_char_p), ("explain", c_bool), ("threads", c_uint)]


class MineOptions(Structure):
    _fields_ = [
        ("method", c_int),
        ("seeds", c_char_p),
        ("synonyms", c_char_p),
        ("ignore", c_char_p),
        ("iterations", c_int),
        ("pairs_per_iteration", c_int),
        ("max_distance", c_int),
        ("memory", c_uint64),
        ("threads", c_uint),
        ("force", c_bool),
        ("repeats", c_int),
        ("codebook", c_char_p),
    ]


PieceFunction = CFUNCTYPE(c_bool, c_void_p, c_int64, c_void_p, c_size_t)


class PieceSink(Structure):
    _fields_ = [("write", PieceFunction), ("user_data", c_void_p)]


class Step(Structure):
    _fields_ = [
        ("stage", c_char_p),
        ("input", c_uint),
        ("output", c_uint),
        ("keeps_input", c_bool),
        ("plan", c_void_p),
        ("plan_size", c_size_t),
    ]


RunFunction = CFUNCTYPE(c_bool, c_void_p, POINTER(Step), POINTER(Sink))
FinishFunction = CFUNCTYPE(c_bool, c_void_p, c_uint, c_uint64, POINTER(Sink))


class Cluster(Structure):
    _fields_ = [
        ("run", RunFunction),
        ("finish", FinishFunction),
        ("piece_count", c_uint32),
        ("user_data", c_void_p),
    ]


class Question(Structure):
    _fields_ = [
        ("topic", c_int),
        ("event", c_char_p),
        ("other_event", c_char_p),
        ("before", c_bool),
        ("after", c_bool),
        ("explained", c_bool),
        ("unexplained", c_bool),
        ("where", Strings),
        ("by", c_char_p),
        ("date_column", c_char_p),
        ("relation", c_char_p),
        ("min_score", c_double),
        ("min_documents", c_uint32),
        ("sort", c_char_p),
        ("evidence", c_uint32),
        ("top", c_uint64),
        ("skip", c_uint64),
        ("documents", c_bool),
        ("row", Strings),
        ("outcome", Strings),
        ("depth", c_uint32),
        ("settings", c_bool),
        ("measures", c_bool),
        ("rising", c_bool),
        ("families", c_bool),
        ("mentions", c_bool),
        ("wording", c_char_p),
        ("part", c_char_p),
        ("measure", c_char_p),
    ]


class Layout(Structure):
    _fields_ = [("format", c_char_p), ("width", c_uint), ("rows", c_uint)]


class Cell(Structure):
    _fields_ = [
        ("column", c_char_p),
        ("type", c_int),
        ("text", c_void_p),
        ("size", c_size_t),
        ("number", c_double),
    ]


RowFunction = CFUNCTYPE(c_bool, c_void_p, POINTER(Cell), c_size_t)


class RowSink(Structure):
    _fields_ = [("row", RowFunction), ("user_data", c_void_p)]


class ReportOptions(Structure):
    _fields_ = [
        ("title", c_char_p),
        ("where", Strings),
        ("by", Strings),
        ("date_column", c_char_p),
        ("relation", c_char_p),
        ("min_score", c_double),
        ("min_documents", c_uint32),
        ("top", c_uint32),
        ("evidence", c_uint32),
        ("force", c_bool),
        ("keep_names", c_bool),
        ("events", Strings),
        ("outcome", Strings),
    ]


def c_string(value: object) -> bytes:
    """A name or a path. C would silently cut it at a NUL."""
    encoded = os.fsencode(value) if isinstance(value, os.PathLike | bytes) else to_utf8(value)
    if b"\0" in encoded:
        raise UsageError(translate("{value} holds a NUL character.", value=repr(value)))
    return encoded


def to_utf8(value: object) -> bytes:
    return str(value).encode(errors="surrogateescape")


def c_strings(values: Any) -> Any:
    """One value or several, as a list ended by NULL."""
    several = [values] if isinstance(values, str | int | os.PathLike) else list(values)
    return (c_char_p * (len(several) + 1))(*map(c_string, several))


def _fits(count: int, kind: Any) -> bool:
    """ctypes would silently wrap a number that is too large."""
    return count >= 0 and bool(kind(count).value == count)


def fill(struct: StructT, options: Mapping[str, Any]) -> StructT:
    """Sets the members that `options` names, except where the value is None."""
    kinds: dict[str, Any] = {member[0]: member[1] for member in struct._fields_}
    for name, value in options.items():
        if name not in kinds:
            raise TypeError(translate("unexpected keyword argument {name}", name=repr(name)))
        if value is None:
            continue
        if kinds[name] is c_char_p:
            value = c_string(value)
        elif kinds[name] is Strings:
            value = c_strings(value)
        elif kinds[name] not in (c_bool, c_double) and not _fits(index(value), kinds[name]):
            raise UsageError(translate("{name} can't be {value}.", name=name, value=value))
        setattr(struct, name, value)
    return struct
