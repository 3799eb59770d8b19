"""Asks the library, through describe.c, how it reads wordings."""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE.parent))


def describe(build: Path, mode: str, texts: Iterable[str]) -> list[list[int]]:
    lines = "".join(" ".join(text.split()) + "\n" for text in texts)
    output = subprocess.check_output([build / "describe_concepts", mode], input=lines.encode())
    return [[int(number) for number in line.split()] for line in output.splitlines()]


def read_lines(path: Path) -> Iterator[str]:
    """Without comments and blank lines, and with an indented line joined to the one before."""
    lines = path.read_text(encoding="utf-8").replace("\n  ", " ").splitlines()
    return (line for line in lines if line and not line.startswith("#"))
