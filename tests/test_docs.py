"""Runs the examples of the READMEs and docs/, and checks their links.

A page's `console` blocks run in order in one scratch folder, and then its `python` blocks, as
doctests if they have prompts. `...` in an output stands for anything. With JITAI_UPDATE_DOCS=1,
a console output that no longer matches is rewritten; read the diff afterwards.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
RUN_PYTHON = """
import doctest, sys
names = {}
runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
for block in sys.argv[1:]:
    if ">>>" in block:
        test = doctest.DocTestParser().get_doctest(block, names, "block", None, 0)
        runner.run(test, clear_globs=False)
        names = test.globs
    else:
        exec(block, names)
sys.exit(runner.failures)
"""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def matches(expected, actual):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(expected, actual, flags)


def refreshed(expected, actual):
    """`actual`, cut where `expected` is cut."""
    lines = expected.splitlines(keepends=True)
    if lines and lines[-1].strip() == "...":
        return "".join(actual.splitlines(keepends=True)[: len(lines) - 1] + lines[-1:])
    return actual.rstrip("\n") + "\n"


def run_console(page, block, run):
    def check(example):
        command, expected = example.groups()
        actual = run("bash", "-c", command, check=not expected.startswith("jitai:"))
        if not expected.strip() or matches(expected, actual):
            return example[0]
        assert os.environ.get("JITAI_UPDATE_DOCS"), f"$ {command}\n{actual}\nis not\n{expected}"
        return f"$ {command}\n{refreshed(expected, actual)}"

    if (updated := COMMAND.sub(check, block)) != block:
        page.write_text(page.read_text().replace(block, updated))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "(?:console|python)")],
    ids=lambda page: page.name,
)
def test_examples_give_what_the_page_shows(page, jitai, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "jitai").symlink_to(jitai.path)
    folders = [tmp_path / "build", os.path.dirname(sys.executable), os.environ["PATH"]]
    language = "ja" if page.name.endswith(".ja.md") else "en"
    environment = os.environ | {"PATH": ":".join(map(str, folders)), "LANGUAGE": language}

    def run(*command, check=True):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, stderr=subprocess.STDOUT, **streams
        )
        output = result.stdout.decode("utf-8-sig").replace("\r\n", "\n")
        assert not check or result.returncode == 0, f"{command[-1]}\n{output}"
        return output

    for block in blocks(page, "console"):
        run_console(page, block, run)
    if python := blocks(page, "python"):
        run(sys.executable, "-c", RUN_PYTHON, *python)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_command_page_names_every_command_and_option(jitai, commands):
    page = (ROOT / "docs" / "commands.md").read_text()
    missing = []
    for command in commands:
        options = re.findall(r"^  (?:-., )?(--[a-z-]+)", jitai(*command, "--help").stdout, re.M)
        names = ["jitai " + " ".join(command), *options]
        missing += [(command, name) for name in names if not re.search(rf"{name}(?![a-z-])", page)]
    assert missing == []
