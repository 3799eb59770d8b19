"""Mining on a local cluster of two executor processes gives what one machine gives."""

import csv
import os
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE
from pyspark import TaskContext
from pyspark.sql import SparkSession

import jitai
import jitai.spark

with EXAMPLE.open(encoding="utf-8-sig") as file:
    TEXTS = {f"r{i}": max(row, key=len) for i, row in enumerate(list(csv.reader(file))[1:])}


@pytest.fixture(scope="module")
def spark():
    import pyspark

    os.environ["SPARK_HOME"] = str(Path(pyspark.__file__).parent)
    os.environ["SPARK_SCALA_VERSION"] = "2.13"
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["PYSPARK_PYTHON"] = sys.executable
    builder = SparkSession.builder.master("local-cluster[2,1,1024]")
    builder = builder.config("spark.ui.enabled", "false").config("spark.sql.shuffle.partitions", 2)
    for name in ("PYTHONPATH", "JITAI_LIBRARY"):
        if name in os.environ:
            builder = builder.config(f"spark.executorEnv.{name}", os.environ[name])
    session = builder.getOrCreate()
    yield session
    session.stop()


def summary(pairs):
    keys = ("relation", "score", "count", "documents")
    return [(p["first"]["text"], p["second"]["text"], *(p[key] for key in keys)) for p in pairs]


def test_the_cluster_equals_one_machine_though_a_task_fails(spark, tmp_path):
    marker = tmp_path / "failed"

    def fail_once(rows):
        context = TaskContext.get()
        for number, row in enumerate(rows):
            if number == 20 and context.partitionId() == 1 and context.attemptNumber() == 0:
                marker.touch()
                raise RuntimeError("a task fails once")
            yield row

    rows = spark.sparkContext.parallelize(list(TEXTS.items()), 2).mapPartitions(fail_once)
    frame = spark.createDataFrame(rows, "id string, text string")
    parquet = tmp_path / "pairs.parquet"
    top = jitai.spark.mine(frame, tmp_path / "top.db", parquet, id_column="id", top=30)
    alone = list(jitai.mine(TEXTS).pairs())

    assert marker.exists()
    assert len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) == 3
    assert len(alone) > 100
    assert summary(spark.read.parquet(str(parquet)).orderBy("rank").collect()) == summary(alone)
    for quote in (quote for pair in alone for quote in pair["evidence"]):
        quote["spans"] = []  # they come from the records, which a cluster's base lacks
    assert list(top.pairs()) == alone[:30]
    with pytest.raises(jitai.StoreError, match="top pairs"):
        top.rank()
    with pytest.raises(jitai.FileError, match="exists"):
        jitai.spark.mine(frame, tmp_path / "other.db", parquet)


def test_a_path_and_a_method_of_the_paper(spark, tmp_path):
    text = tmp_path / "reports.txt"
    text.write_text("\n".join(line for text in TEXTS.values() for line in text.splitlines()))
    top = jitai.spark.mine(text, tmp_path / "top.db", tmp_path / "pairs", method="weighted-pmi")
    alone = jitai.mine(text.read_text().splitlines(), method="weighted-pmi")
    assert summary(top.pairs()) == summary(alone.pairs()) != []


def test_columns_keep_their_roles(spark, tmp_path):
    texts = list(TEXTS.values())
    rows = [dict(zip("abc", texts[i : i + 3], strict=True)) for i in range(0, 60, 3)]
    roles = {"column": "a", "cause_column": "b", "measure_column": ["c"]}
    top = jitai.spark.mine(
        spark.createDataFrame(rows), tmp_path / "top.db", tmp_path / "p", **roles
    )
    assert summary(top.pairs()) == summary(jitai.mine(rows, **roles).pairs()) != []


def test_links_of_a_frame_equal_those_of_one_machine(spark):
    frame = spark.createDataFrame([*TEXTS.items(), ("blank", None)], "id string, text string")
    found = jitai.spark.links(frame, id_column="id").toPandas()
    assert len(found) > 100
    assert found.to_csv() == jitai.links(TEXTS).to_pandas().to_csv()
