"""A JitaiCluster that runs in this process, for tests that need a cluster's base and no Spark."""

import base64
import json
from collections import defaultdict
from ctypes import string_at

from jitai import _executor as executor
from jitai import _library as library
from jitai import _structs as structs
from jitai.knowledge import _create


def mine(rows, output):
    """`rows` are pairs of a name and a text, few enough for one piece."""
    datasets = {
        1: [(0, data) for _, data in executor.parse((), "auto", rows, {"column": ["text"]})]
    }

    def write(sink, data):
        sink.contents.write(sink.contents.user_data, data, len(data))

    def run(_, pointer, results):
        step, made = pointer.contents, defaultdict(bytes)
        plan = string_at(step.plan, step.plan_size)
        for key, data in executor.work((), plan, datasets[step.input]):
            if key < 0:
                write(results, data)
            else:
                made[key] += data
        datasets[step.output] = list(made.items())
        return True

    def finish(_, dataset, most, sink):
        pairs = [json.loads(line) for _, data in datasets[dataset] for line in data.splitlines()]
        for pair in sorted(pairs, key=lambda pair: pair["order"])[:most]:
            write(sink, base64.b64decode(pair["row"]))
        return True

    def drive(analyzer, _, *arguments):
        cluster = structs.Cluster(structs.RunFunction(run), structs.FinishFunction(finish), 2)
        library.cluster_mine(analyzer, cluster, *arguments)

    return _create(drive, executor.analyzer_for(()), None, output, {})
