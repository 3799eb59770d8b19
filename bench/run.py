"""Times every subcommand, format and interface, and prints the tables of docs/benchmarks.md.

It needs a Release build, `scripts/install-packages bench`, and the Python that scripts/test sets
up in .venv. docs/models.md says what the data folder holds.
"""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import samples
from timing import (
    Command,
    Cost,
    duration,
    measure,
    measure_in_turn,
    run_once,
    table,
    write_into_page,
)
from workbench import DOCUMENTS, time_workbench

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "benchmarks.md"
DICTIONARY = "/var/lib/mecab/dic/juman-utf8"
SENTENCE = "作業員が脚立の上でバランスを崩し、墜落した。"
EVENT = "墜落"
SMALL_DOCUMENTS = 200
MEDIUM_DOCUMENTS = 5000
MECAB_STEP = 3  # a third of the large input keeps a round of the first table under a minute
SECTIONS = (
    "machine",
    "mecab",
    "limits",
    "growing",
    "questions",
    "workbench",
    "formats",
    "interfaces",
    "models",
)

QUESTIONS = (
    "info",
    f"causes {EVENT}",
    f"causes {EVENT} --by group",
    f"causes {EVENT} --documents --format csv",
    f"effects {EVENT}",
    "requests",
    "patterns",
    "pairs --top 20",
    "pairs --top 20 --where group=g1",
    *(f"pairs --format {name}" for name in ("table", "tsv", "csv", "jsonl", "dot", "graphml")),
    f"query {EVENT}",
    f"query {EVENT} バランスを崩す",
    f"query {EVENT} --where group=g1",
    f"query {EVENT} --by group",
    f"query {EVENT} --by year --date-column date",
    f"query {EVENT} --context",
    f"query {EVENT} --documents --format csv",
    "query ついらっく",
    f"chains {EVENT}",
    "report -o report.html --by group --date-column date",
)

PYTHON_CALLS = """
import jitai, sys, timeit
knowledge = jitai.KnowledgeBase(sys.argv[1])
for call in lambda: jitai.analyze(sys.argv[3]), lambda: knowledge.query(sys.argv[2]):
    call()
    print(timeit.timeit(call, number=200) / 200)
"""
PYTHON_MINING = """
import jitai, json, sys, time
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
start = time.perf_counter()
jitai.mine(texts if sys.argv[2] == "texts" else sys.argv[1], "python.db", force=True)
print(time.perf_counter() - start)
"""


class Bench:
    """Each of SECTIONS is a method that returns Markdown. They work in the current folder."""

    def __init__(self, data: Path, build: Path, step: int, rounds: int) -> None:
        self.data = data
        self.build = build
        self.jitai = build / "jitai"
        self.rounds = rounds
        self.corpora = {name: samples.read_corpus(data, name)[::step] for name in samples.CORPORA}
        self.accidents = samples.without_repeats(self.corpora["workplace-accidents"])
        self.large = samples.without_repeats([d for c in self.corpora.values() for d in c])
        for name, documents in (
            ("small", self.accidents[:SMALL_DOCUMENTS]),
            ("more", self.accidents[-SMALL_DOCUMENTS:][::-1]),
            ("medium", self.accidents),
            ("large", self.large),
            ("clicked", (self.accidents + self.corpora["economy-watchers"])[:DOCUMENTS]),
            ("economy", self.corpora["economy-watchers"]),
        ):
            Path(f"{name}.jsonl").write_text(samples.as_json_lines(documents), encoding="utf-8")
            Path(f"{name}.txt").write_text(samples.as_lines(documents), encoding="utf-8")
        Path("one.txt").write_text(SENTENCE, encoding="utf-8")

    def command(self, line: str, *more: object) -> Command:
        return [self.jitai, *line.split(), *more]

    def mined(self, name: str) -> str:
        if not Path(f"{name}.db").exists():
            run_once(self.command(f"mine {name}.jsonl -o {name}.db"))
        return f"{name}.db"

    @cached_property
    def sentences(self) -> int:
        return sum(map(len, self.large))

    def machine(self) -> str:
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
        return (
            f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores, "
            f"{system}. *Small* is {SMALL_DOCUMENTS} accident reports. *Large* is the "
            f"{self.sentences:,} distinct sentences of the three corpora "
            f"({Path('large.txt').stat().st_size / 1e6:.0f} MB)."
        )

    def mecab(self) -> str:
        sample = self.large[::MECAB_STEP]
        Path("sample.txt").write_text(samples.as_lines(sample), encoding="utf-8")
        Path("sample.jsonl").write_text(samples.as_json_lines(sample), encoding="utf-8")
        dictionaries = {
            "MeCab, stock dictionary": DICTIONARY,
            "MeCab, pruned dictionary": self.build / "jitai-dictionary",
        }
        jobs = {
            "`analyze`": "analyze sample.txt --split lines --format cabocha",
            "`links`": "links sample.jsonl --format jsonl",
            "`mine`": "mine sample.jsonl -o sample.db --force",
        }
        taggers = [
            ["mecab", "-r", os.devnull, "-d", d, "sample.txt"] for d in dictionaries.values()
        ]
        commands = [self.command(line, f"-j{n}") for line in jobs.values() for n in (1, 2)]
        stock, pruned, *costs = measure_in_turn([*taggers, *commands], self.rounds)

        def row(name: str, cost: Cost, speed_up: str = "") -> list[str]:
            ratios = [f"{cost.cpu / tagger.cpu:.2f}" for tagger in (stock, pruned)]
            return [name, duration(cost.cpu), *ratios, speed_up]

        rows = list(map(row, dictionaries, (stock, pruned)))
        for name, one, two in zip(jobs, costs[::2], costs[1::2], strict=True):
            rows.append(row(name, one, f"{one.wall / two.wall:.2f}"))
        header = [f"{sum(map(len, sample)):,} sentences", "CPU time, one thread"]
        return table([*header, "÷ stock", "÷ pruned", "Speed-up on two threads"], rows)

    def limits(self) -> str:
        count = sum(map(len, self.corpora["economy-watchers"]))
        jobs = {
            "`analyze`, one sentence": "analyze one.txt",
            "`mine`, small": "mine small.jsonl -o small.db --force",
            f"`mine`, {count:,} sentences of the survey": "mine economy.jsonl -o e.db --force",
        }
        costs = {name: measure(self.command(line)) for name, line in jobs.items()}
        rows = [[name, duration(c.wall), f"{c.megabytes:.0f} MB"] for name, c in costs.items()]
        return table(["Start to exit", "Time", "Peak memory"], rows)

    def growing(self) -> str:
        more = self.mined("more")
        jobs = {
            f"`add` of {SMALL_DOCUMENTS} reports": "add copy.db more.jsonl",
            "`merge` with as many": f"merge copy.db {more} -o merged.db --force",
        } | {
            f"`rank --method {method}`": f"rank copy.db --method {method}"
            for method in ("evidence", "direct", "pmi", "weighted-pmi")
        }

        def time_on_copy(line: str, size: str) -> str:
            shutil.copy(self.mined(size), "copy.db")
            return duration(run_once(self.command(line)).wall)

        rows = [
            [name, time_on_copy(line, "small"), time_on_copy(line, "large")]
            for name, line in jobs.items()
        ]
        return table(["Command", "Small", "Large"], rows)

    def questions(self) -> str:
        def time_on(question: str, size: str) -> str:
            name, _, rest = question.partition(" ")
            return duration(measure(self.command(f"{name} {self.mined(size)} {rest}"), 0.3).wall)

        rows = [[f"`{q}`", time_on(q, "small"), time_on(q, "large")] for q in QUESTIONS]
        return table(["Question", "Small", "Large"], rows)

    def workbench(self) -> str:
        return time_workbench(self.jitai, Path(self.mined("clicked")).absolute(), rounds=5)

    def formats(self) -> str:
        counts = (SMALL_DOCUMENTS, min(MEDIUM_DOCUMENTS, len(self.accidents)))
        saved = [
            samples.save_in_every_format(self.accidents[:count], Path(f"formats{i}"), self.jitai)
            for i, count in enumerate(counts)
        ]

        def times(label: str, options: str) -> list[str]:
            commands = [self.command(f"analyze -j1 {options}", files[label]) for files in saved]
            return [duration(measure(command, 0.3).cpu) for command in commands]

        sizes = [f"{count:,} reports" for count in counts]
        inputs = [[label, *times(label, "--format cabocha")] for label in saved[0]]
        outputs = [
            [f"`{name}`", *times("text", f"--format {name}")]
            for name in ("cabocha", "conllu", "tree", "jsonl", "jsonl --explain")
        ]
        return table(["Input", *sizes], inputs) + "\n\n" + table(["Output", *sizes], outputs)

    def interfaces(self) -> str:
        link = [f"-L{self.build}", f"-Wl,-rpath,{self.build}", "-ljitai"]
        run_once(["cc", "-O2", f"-I{ROOT}/include", ROOT / "bench/calls.c", "-o", "calls", *link])
        os.environ.update(PYTHONPATH=f"{ROOT}/python", JITAI_LIBRARY=f"{self.build}/libjitai.so")

        def seconds(*command: str) -> list[float]:
            return list(
                map(float, subprocess.check_output(command, stderr=subprocess.DEVNULL).split())
            )

        arguments = (self.mined("large"), EVENT, SENTENCE)
        in_c = seconds("./calls", *arguments)
        in_python = seconds(sys.executable, "-c", PYTHON_CALLS, *arguments)
        names = ("Analyse one sentence", "Query an open knowledge base (large)")
        rows = [
            [name, *map(duration, both)] for name, *both in zip(names, in_c, in_python, strict=True)
        ]
        rounds = [
            [
                run_once(self.command("mine medium.jsonl -o medium.db --force")).wall,
                *seconds(sys.executable, "-c", PYTHON_MINING, "medium.jsonl", "file"),
                *seconds(sys.executable, "-c", PYTHON_MINING, "medium.jsonl", "texts"),
            ]
            for _ in range(self.rounds + 2)
        ]
        command, *python = map(min, zip(*rounds, strict=True))
        for source, time in zip(("a file", "a list of str"), python, strict=True):
            name = f"Mine the accident corpus from {source} (C: the command, on the file)"
            rows.append([name, duration(command), f"{duration(time)}, {time / command:.2f} times"])
        return table(["Call", "C", "Python"], rows)

    def models(self) -> str:
        jobs = (
            (
                "train parser -o parser.model",
                "treebanks/wac-dev.knp.gz",
                "treebanks/wac-train.knp.gz",
            ),
            ("eval parser", "treebanks/wac-dev.knp.gz", "treebanks/wac-train.knp.gz"),
            (
                "train roles -o roles.model",
                "roles/thesaurus-dev.jsonl",
                "roles/thesaurus-train.jsonl",
            ),
            ("eval roles", "roles/thesaurus-dev.jsonl", "roles/thesaurus-train.jsonl"),
        )
        rows = [
            [
                f"`{line.split(' -')[0]}`",
                *(duration(run_once(self.command(line, self.data / name)).wall) for name in names),
            ]
            for line, *names in jobs
        ]
        return table(["Command", "Dev set", "Training set"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora/, treebanks/ and roles/")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="default: build")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument(
        "--rounds", type=int, default=1, help="runs of each long job; the best counts"
    )
    parser.add_argument(
        "--step", type=int, default=1, help="take every STEPth document, for a trial"
    )
    parser.add_argument("--write", action="store_true", help="put the tables into the page too")
    options = parser.parse_args()
    data, build = options.data.resolve(), options.build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        bench = Bench(data, build, options.step, options.rounds)
        for section in options.only:
            markdown = getattr(bench, section)()
            print(markdown, end="\n\n", flush=True)
            if options.write:
                write_into_page(PAGE, section, markdown)


if __name__ == "__main__":
    main()
