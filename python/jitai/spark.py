"""Mining on Apache Spark. The library parses, counts and ranks; Spark moves the pieces.

knowledge = jitai.spark.mine(frame, "top.db", "pairs.parquet", column="description")
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from ctypes import c_char
from itertools import accumulate
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal

from . import _executor as executor
from . import _library as library
from . import _structs as structs
from ._corpus import missing_column
from ._executor import Models, Piece
from ._messages import translate
from .errors import FileError, InputError, UsageError
from .knowledge import KnowledgeBase, _create
from .options import RankOptions, StrPath

try:
    from pyspark import StorageLevel
    from pyspark.sql import SparkSession, functions
except ImportError as cause:
    raise ImportError(translate("jitai.spark needs PySpark: pip install 'jitai[spark]'")) from cause

if TYPE_CHECKING:
    from pyspark.sql import DataFrame
    from typing_extensions import Unpack

RECORDS = 1  # the dataset that parsing makes
RESULT = -1  # the key of a piece that is for the driver
RECORD_BYTES_PER_PIECE = 4 << 20  # the rows made from these take about 20 MB
FORMATS = {"json": "json", "jsonl": "json", "csv": "csv", "parquet": "parquet", "txt": "text"}
COLUMNS = (
    "first struct<text: string, form: string>, second struct<text: string, form: string>, "
    "relation string, score double, count long, documents long"
)
LINK_COLUMNS = (
    "document string, relation string, confidence double, modality string, marker string"
    + "".join(
        f", {side} string, {side}_state string, {side}_thing string"
        f", {side}_begin long, {side}_end long"
        for side in ("cause", "effect")
    )
)


def mine(
    documents: DataFrame | StrPath,
    output: StrPath,
    parquet: StrPath,
    *,
    column: str | None = None,
    cause_column: str | Sequence[str] = (),
    measure_column: str | Sequence[str] = (),
    id_column: str | None = None,
    input_format: str | None = None,
    split: Literal["auto", "lines"] = "auto",
    top: int = 100_000,
    pieces: int | None = None,
    models: Mapping[str, StrPath] | None = None,
    force: bool = False,
    **options: Unpack[RankOptions],
) -> KnowledgeBase:
    """Writes every pair to `parquet`, and the `top` ones with their evidence to `output`.

    `models` holds an Analyzer's arguments; each of its files must be on every executor.
    `pieces` is the number of parts that the counts are cut into; by default it follows their size.
    """
    frame: Any = documents if hasattr(documents, "rdd") else _load(str(documents), input_format)
    paths = _model_paths(models)
    roles = {"cause_column": _listed(cause_column), "measure_column": _listed(measure_column)}
    has_text = column or "text" in frame.columns or not any(roles.values())
    roles = {"column": [_text_column(frame, column)] if has_text else [], **roles}
    rows = _name_and_texts(frame, [name for names in roles.values() for name in names], id_column)
    parsed = rows.rdd.mapPartitions(lambda part: executor.parse(paths, split, part, roles))
    run = _Run(rows.sparkSession, parsed, paths, str(parquet), top, force)

    def drive(analyzer: object, _: object, *arguments: object) -> None:
        try:
            library.cluster_mine(analyzer, run.cluster(pieces), *arguments)
        finally:
            run.release()
            if run.failure:
                raise run.failure

    return _create(drive, executor.analyzer_for(paths), None, output, {**options, "force": force})


def links(
    documents: DataFrame,
    *,
    column: str | None = None,
    id_column: str | None = None,
    models: Mapping[str, StrPath] | None = None,
) -> DataFrame:
    """A row for each link, with the columns of `jitai links --format csv`. It also runs through
    Spark Connect; the executors need pandas and PyArrow."""
    paths = _model_paths(models)
    rows = _name_and_texts(documents, [_text_column(documents, column)], id_column)
    return rows.mapInPandas(lambda frames: executor.find_links(paths, frames), LINK_COLUMNS)


def _model_paths(models: Mapping[str, StrPath] | None) -> Models:
    return tuple(sorted((name, str(path)) for name, path in (models or {}).items()))


def _load(path: str, input_format: str | None) -> DataFrame:
    suffixes = [suffix[1:].lower() for suffix in PurePath(path).suffixes]
    input_format = input_format or next((FORMATS[s] for s in suffixes if s in FORMATS), None)
    if not input_format:
        raise UsageError(
            translate(
                "{path}: name its format with input_format=, such as 'text' or 'json'.", path=path
            )
        )
    reader = SparkSession.builder.getOrCreate().read.option("mode", "FAILFAST")
    if input_format == "csv":
        reader = reader.options(header=True, multiLine=True, escape='"')
    return reader.load(path, FORMATS.get(input_format, input_format))


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _text_column(frame: Any, column: str | None) -> str:
    return column or (frame.columns[0] if len(frame.columns) == 1 else "text")


def _name_and_texts(frame: Any, columns: list[str], id_column: str | None) -> DataFrame:
    for wanted in filter(None, (*columns, id_column)):
        if wanted not in frame.columns:
            raise missing_column(wanted, frame.columns)
    name = frame[f"`{id_column}`"] if id_column else functions.monotonically_increasing_id()
    return frame.select(name.cast("string"), *(frame[f"`{c}`"].cast("string") for c in columns))


class _Run:
    """Spark as a JitaiCluster: each dataset is an RDD of pieces."""

    def __init__(
        self, session: Any, parsed: Any, models: Models, parquet: str, top: int, force: bool
    ) -> None:
        self.session = session
        self.models, self.parquet, self.top, self.force = models, parquet, top, force
        self.datasets: dict[int, Any] = {}
        self.kept: list[Any] = []
        self.failure: BaseException | None = None
        self.piece_count = 0
        self.parsed = self._keep(parsed)
        target = self.session._jvm.org.apache.hadoop.fs.Path(parquet)
        if not force and target.getFileSystem(self.session._jsc.hadoopConfiguration()).exists(
            target
        ):
            raise FileError(
                translate("{path}: it exists. Replace it with force=True.", path=parquet)
            )

    def cluster(self, piece_count: int | None) -> structs.Cluster:
        sizes = self.parsed.mapPartitions(_measure).collect()
        starts = [0, *accumulate(documents for documents, _ in sizes)]
        if not starts[-1]:
            raise InputError(translate("found no documents."))
        self.datasets[RECORDS] = self.parsed.mapPartitionsWithIndex(
            lambda index, pieces: _number(starts[index], pieces)
        )
        by_size = sum(size for _, size in sizes) // RECORD_BYTES_PER_PIECE
        self.piece_count = piece_count or max(by_size, self.session.sparkContext.defaultParallelism)
        return structs.Cluster(
            structs.RunFunction(self._guarded(self._run)),
            structs.FinishFunction(self._guarded(self._finish)),
            self.piece_count,
        )

    def release(self) -> None:
        for data in self.kept:
            data.unpersist()

    def _keep(self, pieces: Any) -> Any:
        self.kept.append(pieces)
        return pieces.persist(StorageLevel.DISK_ONLY)

    def _guarded(self, method: Callable[..., None]) -> Callable[..., bool]:
        """ctypes would drop an exception that reached it."""

        def call(_: None, *arguments: object) -> bool:
            try:
                method(*arguments)
            except BaseException as failure:
                self.failure = failure
            return self.failure is None

        return call

    def _run(self, pointer: Any, results: Any) -> None:
        step, models = pointer.contents, self.models
        # string_at stops at 2 GB, which the totals of a very large corpus can pass.
        view = (c_char * step.plan_size).from_address(step.plan)
        plan = self.session.sparkContext.broadcast(view.raw)
        self.kept.append(plan)
        source = self.datasets[step.input]
        made = source.mapPartitions(lambda pieces: executor.work(models, plan.value, pieces))
        made = self._keep(made)
        found = self._keep(made.filter(lambda piece: piece[0] == RESULT).values())
        # Counted first, since a local iterator alone would work on one partition at a time.
        if found.count():
            _write_all(found.toLocalIterator(prefetchPartitions=True), results.contents)
        if step.output:
            rows = made.filter(lambda piece: piece[0] != RESULT)
            grouped = rows.groupByKey(self.piece_count, int)
            self.datasets[step.output] = grouped.mapValues(lambda parts: b"".join(parts))

    def _finish(self, dataset: int, most: int, rows: Any) -> None:
        lines = self.datasets[dataset].flatMap(lambda piece: piece[1].decode().splitlines())
        table = self.session.read.json(lines, f"{COLUMNS}, row string, order string")
        numbered = table.orderBy("order").drop("order").rdd.zipWithIndex()
        ranked = numbered.filter(lambda item: item[1] < most).map(
            lambda item: (item[1] + 1, *item[0])
        )
        pairs = self._keep(
            self.session.createDataFrame(ranked, f"rank long, {COLUMNS}, row string")
        )
        best = pairs.where(pairs["rank"] <= self.top).select("row").toLocalIterator()
        _write_all((base64.b64decode(pair[0]) for pair in best), rows.contents)
        pairs.drop("row").write.parquet(self.parquet, "overwrite" if self.force else "error")


def _measure(pieces: Iterable[Piece]) -> list[tuple[int, int]]:
    sizes = [(documents, len(data)) for documents, data in pieces]
    return [(sum(documents for documents, _ in sizes), sum(size for _, size in sizes))]


def _number(start: int, pieces: Iterable[Piece]) -> Iterator[Piece]:
    for documents, data in pieces:
        yield start, data
        start += documents


def _write_all(pieces: Iterable[bytes], sink: structs.Sink) -> None:
    for data in pieces:
        sink.write(sink.user_data, data, len(data))
