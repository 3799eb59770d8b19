"""The server of the workbench: whom it answers, what it touches, and that no edit is lost."""

import fcntl
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from conftest import EXAMPLE
from serving import Server, json_lines, table_of

FALLS = {"base": "kb.db", "topic": "causes", "event": "転落"}


@pytest.fixture(scope="module")
def mined(jitai, tmp_path_factory):
    path = tmp_path_factory.mktemp("mined") / "kb.db"
    jitai("mine", EXAMPLE, "-o", path, "--id-column", "番号")
    return path


@pytest.fixture(scope="module")
def reader(mined):
    """For the tests that change nothing."""
    with Server(mined.parent, "kb.db") as server:
        yield server


@pytest.fixture
def server(mined, tmp_path):
    (tmp_path / "work").mkdir()
    shutil.copy(mined, tmp_path / "work")
    with Server(tmp_path / "work") as server:
        server.base = tmp_path / "work" / "kb.db"
        yield server


def rows_of(server):
    return {row["cause"]: row["documents"] for row in table_of(server.call("ask", **FALLS), "rows")}


def rename(server, old, new):
    return server.call("edit", base="kb.db", kind="merge", scope="causes 転落", name=new, item=old)


def test_it_listens_on_loopback_only(reader):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [s[1] for s in sockets if s[3] == "0A" and s[1].endswith(f":{reader.port:04X}")]
    assert listening == [f"0100007F:{reader.port:04X}"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Jitai_Key": None}, 403),
        ({"Jitai_Key": "0" * 32}, 403),
        ({"Host": "example.com"}, 403),
        ({"Host": "localhost.example.com"}, 403),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_gets_an_answer(headers, status, reader):
    got, content = reader.request("POST", "/api/outline", "base=kb.db", **headers)
    assert (got, "業種" in content.decode()) == (status, status == 200)


def test_the_page_needs_the_key_and_never_holds_it(reader, server):
    status, page = reader.request("GET", "/")
    assert status == 403 and reader.key.encode() not in page
    assert reader.request("GET", f"/?key={reader.key}") == (200, page)
    assert len(reader.key) == 32 and reader.key != server.key


@pytest.mark.parametrize("path", ["/kb.db", "/../kb.db", "/api/outline?base=kb.db", "/api/"])
def test_there_is_nothing_else_to_get(path, reader):
    assert reader.request("GET", path)[0] == 404


@pytest.mark.parametrize("form", ["base=%ff", "base=%zz", "base=kb.db", "base=kb.db&topic=x"])
def test_a_malformed_question_is_refused(form, reader):
    assert reader.request("POST", "/api/ask", form)[0] in (400, 422)


def test_a_request_can_name_no_path(mined, server, tmp_path):
    shutil.copy(mined, tmp_path / "outside.db")
    for name in "../outside.db", str(tmp_path / "outside.db"), "./kb.db":
        assert "no such" in server.call("outline", base=name)["error"]["message"]
    file = server.upload("../../.next month.csv", EXAMPLE.read_bytes())
    assert "error" in server.call("mine", file=file, base="../outside.db")
    server.call("mine", file=[file])
    assert server.wait_for_mining()["base"] == "reports.db"
    server.call("mine", file=server.upload("kb.csv", EXAMPLE.read_bytes()))
    assert server.wait_for_mining()["base"] == "kb-2.db"
    assert sorted(os.listdir(tmp_path)) == ["outside.db", "work"]
    assert server.call("bases")["bases"] == sorted(os.listdir(tmp_path / "work"))


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(reader):
    limit = reader.call("bases")["upload_megabytes"] << 20
    assert reader.request("POST", "/api/upload", Content_Length=str(limit + 1))[0] == 413


def test_cancelled_mining_changes_nothing(server):
    before = server.base.read_bytes()
    text = "".join(f"{i}号機の配線が切れたため、装置が止まった。\n" for i in range(300_000))
    server.call("mine", file=server.upload("many.txt", text.encode()), base="kb.db")
    assert "being read" in server.call("mine", file=1)["error"]["message"]
    server.call("progress", cancel=1)
    assert server.wait_for_mining()["error"]["cancelled"]
    assert (os.listdir(server.base.parent), server.base.read_bytes()) == (["kb.db"], before)


def test_it_answers_as_the_command_does(jitai, mined, reader):
    printed = jitai("causes", mined, "転落", "--where", "業種=建設", "--format", "json").stdout
    form = "base=kb.db&topic=causes&event=%E8%BB%A2%E8%90%BD&where=業種=建設".encode()
    assert reader.request("POST", "/api/ask", form)[1].decode() == printed


def test_edits_of_two_servers_and_a_command_are_all_kept(jitai, server, tmp_path):
    first, second, *_ = rows_of(server)
    with Server(server.base.parent, "kb.db") as other:
        assert first in rows_of(other)
        undone = rename(server, first, "甲")["edits"][0]
        rename(other, second, "乙")
        assert {"甲", "乙"} <= rows_of(server).keys() == rows_of(other).keys()
        (tmp_path / "more.txt").write_text("手すりが折れたため、作業員が転落した。")
        jitai("add", server.base, tmp_path / "more.txt")
        assert other.call("undo", base="kb.db", **undone) == {}
        assert "already" in server.call("undo", base="kb.db", **undone)["error"]["message"]
    printed = json_lines(jitai("causes", server.base, "転落", "--format", "jsonl"))
    assert rows_of(server) == {row["cause"]: row["documents"] for row in printed}
    assert {first, "乙"} <= rows_of(server).keys() and printed[0]["of"] == 41


def test_an_edit_holds_however_the_event_is_typed(jitai, server):
    rename(server, next(iter(rows_of(server))), "甲")
    for event in "転落する", "転落した":
        assert "甲" in jitai("causes", server.base, event).stdout
    assert "甲" not in jitai("causes", server.base, "転倒").stdout


def test_a_question_beside_a_run_of_edits_never_fails(jitai, server):
    name = next(iter(rows_of(server)))
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(lambda: [jitai("info", server.base) for _ in range(5)])
        while not asking.done():
            assert "edits" in rename(server, name, name)
    assert len(asking.result()) == 5


def test_an_edit_is_refused_while_a_command_rewrites_the_base(server):
    name = next(iter(rows_of(server)))
    with open(f"{server.base}.jitai-lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another run" in rename(server, name, "甲")["error"]["message"]
    assert "edits" in rename(server, name, "甲")


def test_a_kill_in_the_middle_of_an_edit_keeps_the_earlier_ones(jitai, server):
    rename(server, next(iter(rows_of(server))), "甲")
    expected = rows_of(server)
    half_done = """
import os, sqlite3, sys
base = sqlite3.connect(sys.argv[1])
base.execute("PRAGMA cache_size = 1")
base.execute("UPDATE settings SET value = zeroblob(999999) WHERE name = 'codebook'")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", half_done, server.base], check=True)
    assert Path(f"{server.base}-journal").exists()
    assert rows_of(server) == expected
    server.process.kill()
    server.process.wait()
    assert "甲" in jitai("causes", server.base, "転落").stdout
    with closing(sqlite3.connect(server.base)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("after_a_tool", [False, True])
def test_damage_is_still_detected_after_edits(after_a_tool, jitai, server):
    if after_a_tool:
        with closing(sqlite3.connect(server.base)) as database, database:
            database.execute("UPDATE cells SET value = '土木' WHERE value = '建設'")
    for name in "甲" * 9000, "乙":
        rename(server, next(iter(rows_of(server))), name)
    assert "乙" in jitai("causes", server.base, "転落", "--by", "業種").stdout
    server.base.write_bytes(server.base.read_bytes().replace("運送".encode(), "運輸".encode()))
    assert ("damaged" in jitai("info", server.base, check=False).stderr) != after_a_tool


def test_under_wsl_it_opens_the_browser_of_windows(tmp_path):
    os.mkfifo(tmp_path / "opened")
    program = tmp_path / "rundll32.exe"
    program.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n')
    program.chmod(stat.S_IRWXU)
    environment = {k: v for k, v in os.environ.items() if k != "BROWSER"}
    environment |= {"PATH": str(tmp_path), "WSL_DISTRO_NAME": "Debian"}
    with Server(tmp_path, env=environment) as server:
        opened = (tmp_path / "opened").read_text().split()
        assert opened == ["url.dll,FileProtocolHandler", server.address]


def test_it_says_why_it_cannot_start(jitai, reader):
    assert "--port" in jitai("serve", "--port", reader.port, check=False).stderr
    assert "no jitai knowledge base" in jitai("serve", EXAMPLE, "--port", 0, check=False).stderr


def test_other_commands_do_not_load_the_http_library(jitai):
    loaded = jitai("--version", env=os.environ | {"LD_DEBUG": "files"}).stderr
    assert "libsqlite3" in loaded and "microhttpd" not in loaded
