"""Turns labelled documents into the lines that lesson.c reads."""

import gzip
import json
from pathlib import Path

from labels import Document

THING_NOT_LABELLED = -1
SPAN_UNJUDGED = -2
ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})

Triples = list[tuple[int, int, int]]


def line(share: float, text: str, spans: Triples, links: Triples) -> str:
    def in_bytes(offset: int) -> int:
        return offset if offset < 0 else len(text[:offset].encode())

    lists = [[in_bytes(n) for span in spans for n in span], [n for link in links for n in link]]
    columns = [str(share), text.translate(ESCAPES), *(" ".join(map(str, x)) for x in lists)]
    return "\t".join(columns) + "\n"


def thing_end(text: str, thing: str, span_end: int) -> int:
    """The end of the thing's last mention up to the span's end, or else of its first."""
    place = text.rfind(thing, 0, span_end)
    return (place if place >= 0 else text.find(thing)) + len(thing) if thing else 0


def labelled_line(document: Document, share: float = 1) -> str:
    spans = [(s.begin, s.end, thing_end(document.text, s.thing, s.end)) for s in document.spans]
    links = [(*link, 0) for link in document.causes] + [(*link, 1) for link in document.settings]
    return line(share, document.text, spans, links)


def recall_lines(data: Path, share: float) -> list[str]:
    """The Japanese Car Recall Corpus has no things or settings, and leaves conditions unjudged."""
    lines = []
    with gzip.open(data / "links/recalls-train.jsonl.gz", "rt", encoding="utf-8") as file:
        for notice in map(json.loads, file):
            places: dict[tuple[int, int], int] = {}
            links = []
            for link in notice["links"]:
                ends = ((link[side]["begin"], link[side]["end"]) for side in ("cause", "effect"))
                cause, effect = (places.setdefault(span, len(places)) for span in ends)
                links.append((cause, effect, 0))
            spans = [(*span, THING_NOT_LABELLED) for span in places]
            spans += [(s["begin"], s["end"], SPAN_UNJUDGED) for s in notice.get("unscored", [])]
            lines.append(line(share, notice["text"], spans, links))
    return lines


def unlabelled_line(text: str, share: float) -> str:
    return f"{share}\t{text.translate(ESCAPES)}\n"
