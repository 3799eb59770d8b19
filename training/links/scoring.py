"""Compares found links with labelled ones, by the measure of docs/links.md."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from labels import Document

Place = tuple[int, int]
Edges = set[tuple[Place, Place]]

SLACK = 8  # characters between the ends of two spans that name one event
NAME_ENDING = 4  # characters of a thing that a side's text must have


def same_event(text: str, found: Place, labelled: list[Place]) -> Place:
    """The labelled span that overlaps the found one and ends nearest to it, or else itself."""
    distances = {}
    for span in labelled:
        between = text[slice(*sorted((found[1], span[1])))].rstrip("、。，．,. \n")
        overlaps = span[0] < found[1] and found[0] < span[1]
        if overlaps and len(between) <= SLACK and not set(between) & set("、。，\n"):
            distances[span] = (len(between), abs(span[0] - found[0]))
    return min(distances, key=distances.__getitem__) if distances else found


def closure(edges: Edges) -> Edges:
    longer = edges | {(a, d) for a, b in edges for c, d in edges if b == c}
    return edges if longer == edges else closure(longer)


def folded(text: str) -> str:
    return re.sub(r"[-ー\s]", "", unicodedata.normalize("NFKC", text).lower())


@dataclass
class Tally:
    right: list[bool] = field(default_factory=list)
    recalled: list[bool] = field(default_factory=list)
    named: list[bool] = field(default_factory=list)
    by_confidence: dict[int, list[bool]] = field(default_factory=lambda: defaultdict(list))

    def add(self, document: Document, links: list[dict[str, Any]]) -> None:
        places = [(span.begin, span.end) for span in document.spans]
        wanted = {(places[cause], places[effect]) for cause, effect in document.causes}
        linked = sorted({place for edge in wanted for place in edge})
        found: dict[tuple[Place, Place], float] = {}
        texts: dict[Place, str] = {}
        for link in (link for link in links if link["relation"] == "cause"):
            sides = link["cause"], link["effect"]
            cause, effect = (
                same_event(document.text, (s["begin"], s["end"]), linked) for s in sides
            )
            found[cause, effect] = link["confidence"]
            texts |= {cause: sides[0]["text"], effect: sides[1]["text"]}
        allowed, reached = closure(wanted), closure(set(found))
        for edge, confidence in found.items():
            self.right.append(edge in allowed)
            self.by_confidence[min(int(confidence * 10), 9)].append(edge in allowed)
        self.recalled += [edge in reached for edge in wanted]
        for span, place in zip(document.spans, places, strict=True):
            if span.thing and place in texts:
                self.named.append(folded(span.thing)[-NAME_ENDING:] in folded(texts[place]))

    def __str__(self) -> str:
        precision, recall = percent(self.right), percent(self.recalled)
        f1 = 2 * precision * recall / (precision + recall or 1)
        return (
            f"F1 {f1:.1f}, precision {precision:.0f}, recall {recall:.0f} of {len(self.recalled)},"
            f" named {percent(self.named):.0f}"
        )


def percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / (len(outcomes) or 1)
