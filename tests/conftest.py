"""Fixtures for tests that go through the command. JITAI in the environment names the program."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("JITAI", ROOT / "build" / "jitai")).resolve()
EXAMPLE = ROOT / "examples" / "incidents.csv"

# The tests read English messages, whatever the locale of whoever runs them.
os.environ["LANGUAGE"] = "en"

# Unless the Python package is installed, take its source with the library beside the program.
if importlib.util.find_spec("jitai") is None:
    sys.path.insert(0, str(ROOT / "python"))
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    os.environ.setdefault("JITAI_LIBRARY", str(PROGRAM.with_name("libjitai.so")))


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no core waits for them at the end."""
    items.sort(key=lambda item: item.path.stem not in ("test_spark", "test_workbench"))


class Program:
    """Runs jitai with text on its streams; `check` demands exit status 0."""

    def __init__(self, path):
        self.path = path

    def __call__(self, *arguments, input="", check=True, **options):
        result = subprocess.run(
            [self.path, *map(str, arguments)],
            input=input.encode() if isinstance(input, str) else input,
            capture_output=True,
            **options,
        )
        # Decoded here, since subprocess's text mode would rewrite line ends.
        result.stdout = result.stdout.decode()
        result.stderr = result.stderr.decode(errors="replace")
        # A sanitizer exits with 1, which a test of bad input would take for a refusal.
        assert "Sanitizer" not in result.stderr, result.stderr
        assert "runtime error:" not in result.stderr, result.stderr
        assert not check or result.returncode == 0, result.stderr
        return result


@pytest.fixture(scope="session")
def jitai():
    return Program(PROGRAM)


@pytest.fixture(scope="session")
def commands(jitai):
    """The words of each subcommand's name, from --help."""
    listing = jitai("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.strip().split("  ")[0].split() for line in listing.splitlines()]


@pytest.fixture
def read(jitai, tmp_path):
    from inputs import Reader

    return Reader(jitai, tmp_path)
