"""A knowledge base's file beside other tools, other users and failing disks."""

import random
import resource
import shutil
import sqlite3
import subprocess
import sys

import pytest
from mining import REPORTS, records, write_documents

import jitai as package


@pytest.fixture(scope="module")
def mined(jitai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mined")
    jitai("mine", write_documents(folder / "a.jsonl", REPORTS[:40]), "-o", folder / "kb.db")
    return folder / "kb.db"


@pytest.fixture
def base(mined, tmp_path):
    return shutil.copy(mined, tmp_path / "kb.db")


@pytest.fixture
def more(tmp_path):
    return write_documents(tmp_path / "b.jsonl", REPORTS[40:60])


def crash_after(base, script):
    """An SQL tool that ends without closing the base."""
    program = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.executescript(sys.argv[2])"
    )
    subprocess.run([sys.executable, "-c", program + "; os._exit(0)", base, script], check=True)


def check(base, query):
    database = sqlite3.connect(base)
    assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return database.execute(query).fetchall()


IN_WAL = "PRAGMA journal_mode = WAL; CREATE TABLE notes AS SELECT 'kept';"
UNFINISHED = (
    "CREATE TABLE notes AS SELECT 'kept'; PRAGMA cache_size = 1; BEGIN; DELETE FROM blocks;"
    "INSERT INTO notes VALUES (zeroblob(500000));"
)


@pytest.mark.parametrize(("script", "suffix"), [(IN_WAL, "-wal"), (UNFINISHED, "-journal")])
def test_add_takes_in_a_journal_that_a_tool_left(jitai, base, more, script, suffix):
    crash_after(base, script)
    assert base.with_name(base.name + suffix).stat().st_size
    assert " 60 documents" in jitai("add", base, more).stderr
    assert sorted(path.name for path in base.parent.iterdir()) == ["b.jsonl", "kb.db"]
    assert check(base, "SELECT * FROM notes") == [("kept",)]


def test_a_question_is_answered_after_a_tool_has_crashed(jitai, base, mined):
    crash_after(base, UNFINISHED)
    assert records(jitai, "pairs", base) == records(jitai, "pairs", mined)


def test_a_left_journal_does_not_reach_a_new_base(jitai, base, more):
    crash_after(base, IN_WAL)
    jitai("mine", more, "-o", base, "--force")
    assert check(base, "SELECT count(*) FROM documents") == [(20,)]


def test_python_adds_to_a_base_in_wal_mode(base, more):
    crash_after(base, IN_WAL)
    package.KnowledgeBase(base).add(more)
    assert check(base, "SELECT count(*), (SELECT * FROM notes) FROM documents") == [(60, "kept")]


def test_add_waits_for_a_tool_that_is_still_at_work(jitai, base, more):
    tool = sqlite3.connect(base)
    tool.executescript(IN_WAL)
    assert "another program" in jitai("add", base, more, check=False).stderr
    tool.close()
    assert check(base, "SELECT count(*), (SELECT * FROM notes) FROM documents") == [(40, "kept")]


def test_every_kind_of_the_users_objects_survives(jitai, base, more):
    crash_after(
        base,
        "CREATE VIRTUAL TABLE search USING fts5(note); INSERT INTO search VALUES ('wet floor');"
        "CREATE INDEX by_value ON cells (value); CREATE VIEW broken AS SELECT * FROM gone;"
        "CREATE UNIQUE INDEX too_strict ON sources (cut);",
    )
    assert "too_strict" in jitai("add", base, more).stderr
    jitai("rank", base)
    jitai("merge", base, base, "-o", base, "--force")
    assert check(base, "SELECT * FROM search('wet')") == [("wet floor",)]
    names = {name for (name,) in check(base, "SELECT name FROM sqlite_master")}
    assert {"by_value", "broken"} <= names
    assert base.read_bytes()[24:28] == b"SEAL"


def test_a_merged_base_is_no_more_readable_than_a_source(jitai, base, mined, tmp_path):
    for mode, expected in [(0o400, 0o600), (0o640, 0o640)]:
        base.chmod(mode)
        jitai("merge", mined, base, "-o", tmp_path / f"{mode}.db", umask=0o022)
        assert (tmp_path / f"{mode}.db").stat().st_mode & 0o777 == expected


def answers(path):
    knowledge = package.KnowledgeBase(path)
    return str(knowledge.pairs(evidence=2)), str(knowledge.query("転倒", where="id!=a1"))


def test_a_flipped_bit_never_changes_an_answer(base):
    whole, expected = base.read_bytes(), answers(base)
    chance = random.Random(1)
    used = [at for at, byte in enumerate(whole) if byte]
    noticed = 0
    for at in [*range(16, 100, 2), *chance.sample(used, 60)]:
        base.write_bytes(
            whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        )
        try:
            assert answers(base) == expected, at
        except package.Error:
            noticed += 1
    assert noticed > 60


def test_damage_is_not_carried_into_a_grown_base(jitai, base, more):
    whole = base.read_bytes()
    base.write_bytes(whole.replace(b"a17", b"a71"))
    assert "damaged" in jitai("add", base, more, check=False).stderr


def test_a_tool_may_write_and_copy_while_the_base_is_open(jitai, base, tmp_path):
    knowledge, expected = package.KnowledgeBase(base), records(jitai, "pairs", base)
    tool = sqlite3.connect(base)
    tool.backup(sqlite3.connect(tmp_path / "copy.db"))
    tool.executescript("CREATE TABLE notes (note); VACUUM")
    assert len(knowledge.pairs()) == len(expected)
    assert records(jitai, "pairs", tmp_path / "copy.db") == expected


@pytest.mark.parametrize("megabytes", [120, 260])
def test_a_lack_of_memory_is_called_so(jitai, base, tmp_path, megabytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    if b"libasan" in jitai.path.read_bytes():
        pytest.skip("ASan can't start in so little address space")
    before = base.read_bytes()
    huge = write_documents(tmp_path / "huge.jsonl", ["".join(REPORTS) * 200])
    result = jitai("add", base, huge, check=False, preexec_fn=limit)
    assert result.returncode == 1 and "out of memory" in result.stderr
    assert base.read_bytes() == before
