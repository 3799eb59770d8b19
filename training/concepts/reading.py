"""Asks the library, through describe.c, how it reads wordings."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def describe(build: Path, mode: str, texts: Iterable[str], *arguments: Path) -> list[Any]:
    lines = "".join(" ".join(text.split()) + "\n" for text in texts)
    command = [str(part) for part in (build / "describe_concepts", mode, *arguments)]
    output = subprocess.check_output(command, input=lines.encode())
    return [json.loads(line) for line in output.splitlines()]


def read_lines(path: Path) -> Iterator[str]:
    """Without comments and blank lines, and with an indented line joined to the one before."""
    lines = path.read_text(encoding="utf-8").replace("\n  ", " ").splitlines()
    return (line for line in lines if line and not line.startswith("#"))
