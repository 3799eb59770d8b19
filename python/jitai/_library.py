"""Loads libjitai and declares its functions. ctypes releases the GIL around each of them."""

import os
import threading
import weakref
from ctypes import (
    CDLL,
    POINTER,
    byref,
    c_bool,
    c_char_p,
    c_int,
    c_int64,
    c_size_t,
    c_uint,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from . import _structs as structs
from . import errors

NATIVE = Path(__file__).with_name("native")
# The environment may name another build than the package's own.
LIBRARY = Path(os.environ.get("JITAI_LIBRARY") or NATIVE / "libjitai.so")

# By JitaiErrorKind.
EXCEPTIONS = dict(
    enumerate(
        (
            errors.UsageError,
            errors.FileError,
            errors.InputError,
            errors.LimitError,
            errors.ModelError,
            errors.StoreError,
        ),
        start=1,
    )
)


def _load() -> CDLL:
    if not LIBRARY.exists():
        raise ImportError(f"{LIBRARY} is not built: pip install the package, or set JITAI_LIBRARY.")
    try:
        return CDLL(str(LIBRARY))
    except OSError as cause:
        if not NATIVE.exists():
            raise
        rows = map(str.split, (NATIVE / "packages.txt").read_text().splitlines())
        packages = dict.fromkeys(row[1] for row in rows if row[:1] in (["library"], ["run"]))
        raise ImportError(
            f"jitai needs a system package ({cause}). On Debian or Ubuntu, run:\n"
            f"  sudo apt-get install {' '.join(packages)}"
        ) from None


_library = _load()


def declare(name: str, result: Any, *parameters: Any) -> Any:
    """The function jitai_`name`. A struct among the parameters stands for a pointer to it."""
    function = _library[f"jitai_{name}"]
    function.restype = result
    function.argtypes = [POINTER(p) if hasattr(p, "_fields_") else p for p in parameters]
    return function


def declare_fallible(name: str, result: Any, *parameters: Any) -> Any:
    """Like `declare`, but supplies the last parameter, `error`, and raises what it receives."""
    function = declare(name, result, *parameters, POINTER(POINTER(structs.Error)))

    def call(*arguments: Any) -> Any:
        error = POINTER(structs.Error)()
        if outcome := function(*arguments, byref(error)):
            return outcome
        exception = _exception(error.contents)
        error_destroy(error)
        raise exception

    return call


def _exception(error: structs.Error) -> errors.Error:
    exception = EXCEPTIONS.get(error.kind, errors.Error)(error.message.decode(errors="replace"))
    exception.path = os.fsdecode(error.path) if error.path else None
    exception.line = error.line or None
    return exception


class Handle:
    """A C object, freed with the last reference, so never under a call that is still running."""

    def __init__(self, pointer: int, destroy: Any) -> None:
        self._as_parameter_ = c_void_p(pointer)
        self.lock = threading.Lock()
        weakref.finalize(self, destroy, pointer)


_P = c_void_p  # a handle
_MINING = (c_char_p, structs.MineOptions, structs.Observer)

version = declare("version", c_char_p)
error_destroy = declare("error_destroy", None, structs.Error)

corpus_create = declare_fallible("corpus_create", _P, structs.CorpusOptions)
corpus_destroy = declare("corpus_destroy", None, _P)
corpus_add_path = declare_fallible("corpus_add_path", c_bool, _P, c_char_p)
corpus_add_row = declare_fallible(
    "corpus_add_row", c_bool, _P, c_char_p, structs.Part, c_size_t, structs.Field, c_size_t
)

analyzer_create = declare_fallible("analyzer_create", _P, structs.AnalyzerOptions)
analyzer_destroy = declare("analyzer_destroy", None, _P)
analyze = declare_fallible(
    "analyze", c_bool, _P, _P, structs.AnalyzeOptions, structs.Sink, structs.Observer
)
links_create = declare_fallible("links_create", _P, _P, _P, c_uint, structs.Observer)

mine_options_default = declare("mine_options_default", structs.MineOptions)
method_parse = declare_fallible("method_parse", c_bool, c_char_p, POINTER(c_int))
size_parse = declare_fallible("size_parse", c_bool, c_char_p, POINTER(c_uint64))
mine = declare_fallible("mine", c_bool, _P, _P, *_MINING)
add = declare_fallible("add", c_bool, _P, _P, *_MINING)
merge = declare_fallible("merge", c_bool, _P, structs.Strings, *_MINING)
rank = declare_fallible("rank", c_bool, _P, *_MINING)

cluster_parse = declare_fallible("cluster_parse", c_bool, _P, _P, structs.PieceSink)
cluster_mine = declare_fallible("cluster_mine", c_bool, _P, structs.Cluster, *_MINING)
task_create = declare_fallible("task_create", _P, _P, c_char_p, c_size_t)
task_destroy = declare("task_destroy", None, _P)
task_run = declare_fallible("task_run", c_bool, _P, c_int64, c_char_p, c_size_t, structs.PieceSink)

knowledge_open = declare_fallible("knowledge_open_with", _P, c_char_p, _P, structs.Observer)
knowledge_close = declare("knowledge_close", None, _P)
answer_create = declare_fallible("answer_create", _P, _P, _P, structs.Question)
answer_destroy = declare("answer_destroy", None, _P)
answer_write = declare_fallible(
    "answer_write", c_bool, _P, structs.Layout, structs.Sink, structs.Observer
)
answer_write_rows = declare_fallible(
    "answer_write_rows", c_bool, _P, structs.RowSink, structs.Observer
)

report_options_default = declare("report_options_default", structs.ReportOptions)
report = declare_fallible("report", c_bool, _P, c_char_p, structs.ReportOptions, structs.Observer)
translate = declare("translate", c_char_p, c_char_p)
