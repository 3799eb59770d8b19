"""Mines tables of reports and reads answers, for the tests of questions."""

import csv
import fcntl
import io
import os
import pty
import struct
import subprocess
import termios
import unicodedata


def mine_rows(jitai, folder, rows, *options):
    """Mines dictionaries whose prose is under 状況, and gives the knowledge base."""
    with open(folder / "reports.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    jitai("mine", "reports.csv", "--column", "状況", "-o", "reports.db", *options, cwd=folder)
    return folder / "reports.db"


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def texts(pair):
    return pair["first"]["text"], pair["second"]["text"]


def forms(pair):
    return pair["first"]["form"], pair["second"]["form"]


def width(line):
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in line)


def on_terminal(jitai, columns, *arguments):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    with subprocess.Popen([jitai.path, *arguments], stdout=theirs) as process:
        os.close(theirs)
        output = b""
        try:
            while piece := os.read(ours, 1 << 16):
                output += piece
        except OSError:  # how Linux ends a closed terminal
            os.close(ours)
    assert process.returncode == 0
    return output.decode().splitlines()
