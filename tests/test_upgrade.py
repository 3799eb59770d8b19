"""Bases and models of other versions open whole. frozen/format-1/make says what they hold."""

import fcntl
import os
import re
import sqlite3
import tarfile
from hashlib import sha256
from pathlib import Path

import pytest
import small_cluster
from conftest import PROGRAM, ROOT
from mining import REPORTS, records

import jitai as package

OWN_MODELS = ["--words", "words.txt", "--parser", "parser.model", "--roles", "roles.model"]
LISTS = ["--seeds", "seeds.tsv", "--synonyms", "synonyms.txt", "--ignore", "ignore.txt"]
SETTINGS = ["--split", "lines", "--max-distance", 2, "--iterations", 1]
MADE_BY = {
    "plain.db": ["reports.csv", "--id-column", "番号"],
    "lists.db": ["reports.csv", "notes.txt", *LISTS, *SETTINGS],
    "cells.db": ["cells.csv", "--column", "状況", "--column", "原因"],
    "trees.db": ["trees.cabocha", "notes.txt"],
    "own.db": ["reports.csv", "--id-column", "番号", *OWN_MODELS],
}


@pytest.fixture(autouse=True)
def frozen(tmp_path, monkeypatch):
    with tarfile.open(ROOT / "tests/frozen/format-1/files.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    monkeypatch.chdir(tmp_path)


def select(path, query):
    database = sqlite3.connect(path)
    with database:
        rows = database.execute(query).fetchall()
    database.close()
    return rows


def age(path):
    """As if a version with other rules or models had made it."""
    select(path, "UPDATE settings SET value = 'other' WHERE name = 'analysis'")


def contents(path):
    tables = ["document_names", "document_fields", "blocks", "kept_trees", "pair_list", "settings"]
    found = {table: select(path, f"SELECT * FROM {table}") for table in tables}
    return found | {"sources": select(path, "SELECT name, text_column, id_column FROM sources")}


def roles(path):
    return set(select(path, "SELECT DISTINCT role FROM event_arguments WHERE role != ''"))


@pytest.mark.parametrize("base", MADE_BY)
def test_an_upgraded_base_equals_a_new_one_and_stays_so(jitai, base):
    jitai("mine", *MADE_BY[base], "-o", "new.db")
    models = OWN_MODELS if base == "own.db" else []
    for _ in ("from format 1", "from another analysis"):
        notices = jitai("query", base, "転倒する", "--format", "jsonl", *models).stderr
        assert notices.count("bringing it up") == 1
        assert contents(base) == contents("new.db")
        assert not jitai("info", base).stderr
        age(base)


def test_an_old_base_can_grow_and_knows_its_rows(jitai):
    Path("all.csv").write_text(
        Path("reports.csv").read_text() + Path("later.csv").read_text().split("\n", 1)[1]
    )
    assert "new: 30; known, and skipped: 60" in jitai("add", "plain.db", "all.csv").stderr
    jitai("mine", "all.csv", "-o", "new.db")
    assert select("plain.db", "SELECT * FROM pair_list") == select(
        "new.db", "SELECT * FROM pair_list"
    )


def test_merge_leaves_its_old_sources_as_they_are(jitai):
    before = Path("plain.db").read_bytes()
    assert (
        " 69 documents" in jitai("merge", "plain.db", "trees.db", "cells.db", "-o", "all.db").stderr
    )
    assert Path("plain.db").read_bytes() == before


def test_the_users_tables_and_views_come_along(jitai):
    notes = select("lists.db", "SELECT * FROM 確認")
    select("lists.db", "CREATE VIEW 型 AS SELECT count(*) > 0 FROM links")
    select("lists.db", "CREATE TABLE kept_trees AS SELECT 1")
    assert '"kept_trees" is now "my_kept_trees"' in jitai("info", "lists.db").stderr
    jitai("add", "lists.db", "later.csv")
    assert select("lists.db", "SELECT * FROM 確認") == notes
    assert select("lists.db", "SELECT * FROM 型, my_kept_trees") == [(1, 1)]
    assert len(select("lists.db", "SELECT * FROM 上位")) == 3
    select("lists.db", "INSERT INTO 確認 (報告) VALUES ('R009')")
    assert select("lists.db", "SELECT id, メモ FROM 確認 WHERE 報告 = 'R009'") == [(8, "未")]
    owned = select("lists.db", "SELECT name FROM sqlite_master WHERE name LIKE '%concepts'")
    assert any(select("lists.db", f"SELECT * FROM {n}") == [("転倒", "安全課")] for (n,) in owned)


def test_without_the_users_models_what_they_found_is_kept(jitai):
    jitai("mine", *MADE_BY["own.db"], "-o", "new.db")
    best = "SELECT first, second FROM pair_list WHERE rank <= 5"
    for _ in ("from format 1", "from another analysis"):
        notices = jitai("info", "own.db").stderr
        assert "`jitai rank own.db --parser FILE --roles FILE --words" in notices
        assert ("道具",) in roles("own.db")
        assert select("own.db", best) == select("new.db", best)
        age("own.db")
    jitai("info", "own.db")
    assert "--parser" in jitai("add", "own.db", "later.csv", check=False).stderr
    jitai("rank", "own.db", *OWN_MODELS)
    assert contents("own.db") == contents("new.db")
    assert " 90 documents" in jitai("add", "own.db", "later.csv", *OWN_MODELS).stderr


def test_a_clusters_base_keeps_its_pairs_and_their_evidence(jitai):
    small_cluster.mine([(str(i), text) for i, text in enumerate(REPORTS[:60])], "new.db")
    age("new.db")
    for base in ("cluster.db", "new.db"):
        queries = [
            "SELECT rank, first, second, score FROM pair_list",
            "SELECT * FROM pair_evidence",
        ]
        before = [select(base, query) for query in queries]
        assert "mine the text again" in jitai("info", base).stderr
        assert [select(base, query) for query in queries] == before
        _, first, second, _ = before[0][0]
        found = records(jitai, "query", base, second, "--before")
        assert first in [pair["first"]["text"] for pair in found]
        assert len(records(jitai, "pairs", base)) == len(before[0])


def test_a_base_that_cannot_be_replaced_answers_from_a_copy(jitai, tmp_path):
    before = Path("plain.db").read_bytes()
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    # The administrator may write in any folder, but not while another run holds the lock.
    with open("plain.db.jitai-lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        found = jitai("pairs", "plain.db", env=os.environ | {"TMPDIR": str(scratch)}).stdout
    assert Path("plain.db").read_bytes() == before and not list(scratch.iterdir())
    assert found == jitai("pairs", "plain.db").stdout


def test_python_upgrades_too(caplog):
    assert len(package.KnowledgeBase("plain.db").pairs())
    assert "bringing it up" in caplog.text


def test_a_later_format_is_refused(jitai):
    select("plain.db", "PRAGMA user_version = 99")
    assert "Upgrade jitai" in jitai("info", "plain.db", check=False).stderr


@pytest.mark.parametrize("model", ["roles.model", "two-fork.model"])
def test_old_roles_models_load(jitai, model):
    assert "道具: ワイヤーが" in jitai("analyze", "--roles", model, input="ワイヤーが切れる").stdout


def test_an_old_parser_model_parses_as_it_was_taught(jitai):
    arguments = ["analyze", "--parser", "parser.model", "--format", "cabocha"]
    lines = jitai(*arguments, input="姉の赤い箱をすぐ捨てて転んだ。").stdout.splitlines()
    heads = [line.split()[2] for line in lines if line.startswith("* ")]
    assert heads == ["1D", "2D", "3D", "4D", "-1D"]


def test_the_analysis_version_is_a_hash_of_all_that_the_analysis_builds_in(jitai):
    made = (PROGRAM.parent / "analysis_version.c").read_text()
    files = re.search(r"From (.*) \*/", made)[1].split(";")
    sources = [name for name in files if name.endswith(".c")]
    text = "".join((ROOT / name).read_text() for name in sources)
    embedded = set(re.findall(r'EMBED\(\w+, "(.*?)"', text))
    assert {"models/parser.model", "src/store/schema.sql"} <= embedded <= set(files)
    assert "src/events/extract.c" in sources
    hashes = "".join(sha256((ROOT / name).read_bytes()).hexdigest() for name in files)
    jitai("rank", "cells.db")
    [(version,)] = select("cells.db", "SELECT value FROM settings WHERE name = 'analysis'")
    assert version == sha256(hashes.encode()).hexdigest()[:16]


def test_a_stored_list_that_no_longer_reads_stops_nothing(jitai):
    select("lists.db", "UPDATE settings SET value = value || '！？' WHERE name = 'synonyms'")
    assert records(jitai, "pairs", "lists.db")
