"""The command's frame: help, exit statuses, streams, the progress bar, the summary and Ctrl-C."""

import json
import os
import pty
import shlex
import signal
import subprocess

import pytest
from conftest import EXAMPLE, ROOT

SENTENCE = "脚立の上でバランスを崩し、墜落した。\n"


def test_every_command_has_help_with_examples(jitai, commands):
    assert ["mine"] in commands and ["train", "parser"] in commands
    for command in commands:
        name = " ".join(command)
        text = jitai(*command, "--help").stdout
        assert text.startswith(f"Usage: jitai {name} ")
        assert f"jitai {name}" in text.split("Examples:\n")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Commands:"),
        (["dig"], '"dig" is no command'),
        (["train"], "train parser"),
        (["mine"], "missing"),
        (["mine", EXAMPLE], "-o"),
        (["mine", EXAMPLE, "-o", "x.db", "--fast"], "--fast"),
        (["mine", EXAMPLE, "-o", "x.db", "--method", "best"], "weighted-pmi"),
        (["mine", EXAMPLE, "-o", "x.db", "--memory", "lots"], "500M"),
        (["mine", EXAMPLE, "-o", "x.db", "--threads", "-2"], "negative"),
        (["mine", EXAMPLE, "-o", "x.db", "--iterations", "-1"], "negative"),
        (["mine", EXAMPLE, "-o", "x.db", "--split", "words"], "auto, lines"),
        (["add", "x.db"], "missing"),
        (["rank", "x.db", "y.db"], "too many"),
        (["analyze", "--format", "xml"], "conllu"),
        (["analyze", "--format", "cabocha", "--explain"], "no roles"),
    ],
)
def test_wrong_usage_exits_with_2_and_writes_nothing(arguments, message, jitai, tmp_path):
    result = jitai(*arguments, check=False, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "missing.csv", "-o", "x.db"], "missing.csv"),
        (["mine", EXAMPLE, "-o", "nowhere/x.db"], "nowhere/x.db"),
        (["mine", EXAMPLE, "-o", "x.db", "--dictionary", "nowhere"], "mecab-jumandic-utf8"),
        (["mine", EXAMPLE, "-o", "x.db", "--seeds", "missing.tsv"], "missing.tsv"),
        (["mine", ROOT / "LICENSE", "-o", "x.db"], "Japanese"),
        (["add", "missing.db", EXAMPLE], "missing.db"),
        (["rank", EXAMPLE], "knowledge base"),
    ],
)
def test_a_failure_exits_with_1_and_writes_nothing(arguments, message, jitai, tmp_path):
    result = jitai(*arguments, check=False, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert os.listdir(tmp_path) == []


def test_the_summary_suggests_commands_that_work(jitai, tmp_path):
    result = jitai(
        "mine", EXAMPLE, "-o", "it's 報告.db", cwd=tmp_path, env=os.environ | {"LC_ALL": "C"}
    )
    assert result.stdout == ""
    best = json.loads(
        jitai("pairs", "it's 報告.db", "--top=1", "--format=jsonl", cwd=tmp_path).stdout
    )
    assert best["first"]["text"] in result.stderr
    causes, report = map(shlex.split, result.stderr.split("Next, try:\n")[1].splitlines())
    assert causes[0] == report[0] == str(jitai.path)
    assert "転倒" in jitai(*causes[1:], cwd=tmp_path).stdout
    jitai(*report[1:], cwd=tmp_path)
    assert (tmp_path / report[-1]).exists()


def test_a_short_option_takes_an_attached_value(jitai, tmp_path):
    (tmp_path / "-j2.csv").write_text("-c,本文\n雨が降った。,雪が降った。\n")
    arguments = ["-j1", "-fjsonl", "-c", "-c", "--", "-j2.csv"]
    assert json.loads(jitai("analyze", *arguments, cwd=tmp_path).stdout)["text"] == "雨が降った。"


def test_quiet_leaves_out_the_summary(jitai, tmp_path):
    assert "Next" not in jitai("mine", EXAMPLE, "-o", tmp_path / "x.db", "--quiet").stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_shows_progress_and_a_signal_leaves_the_old_file(number, jitai, tmp_path):
    corpus, output = tmp_path / "long.txt", tmp_path / "old.db"
    corpus.write_text((SENTENCE * 5 + "\n") * 60000)
    output.write_text("old")
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [jitai.path, "mine", corpus, "-o", output, "--force"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(number)
    os.close(screen)
    assert b"reading [" in shown
    assert process.returncode == -number
    assert sorted(tmp_path.iterdir()) == [corpus, output]
    assert output.read_text() == "old"


def test_a_reader_that_stops_early_is_no_failure(jitai):
    command = [jitai.path, "analyze", EXAMPLE, "--format", "jsonl", "--column", "発生状況"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_a_full_disk_is_a_failure(jitai):
    with open("/dev/full", "wb") as full:
        command = [jitai.path, "analyze", EXAMPLE]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert "can't write the output" in result.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("m", ["mine", "merge"]),
        ("train ", ["parser", "roles"]),
        ("mine --me", ["--memory", "--method", "--measure-column"]),
        ("analyze --format c", ["cabocha", "conllu"]),
    ],
)
def test_completion(line, offered, jitai):
    words = [str(jitai.path), *line.split(" ")]
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _jitai "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    command = ["bash", "-c", script, ROOT / "cli" / "completion.bash", *words]
    assert subprocess.check_output(command, text=True).split() == offered
