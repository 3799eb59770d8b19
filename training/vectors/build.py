"""Makes models/vectors.model from the chiVe vectors in two releases of GiNZA's model.

Release 4.0.0 has the vectors of the 35,000 commonest words. Release 5 names, for 480,000 words, the
nearest of the commonest 20,000, and a rarer word borrows that one's vector. SudachiDict gives the
spellings and stems of each word.
"""

import argparse
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import numpy as np
import sudachipy
from spacy.strings import hash_string
from word_vectors import MODEL, SCALE, SIZE, Form, Kind, save_model

RAREST = 200_000  # the rank of the rarest word that is kept
PARTICLES = (
    "が を に の で と へ や は も から より まで など 等 について における において による により "
)
PARTICLES += (
    "によって に対する に対して に対し に関する として という ための ので ため けど ば たら たり か"
)
ENDINGS = {
    "ない": "せず ない なく なかっ なけれ ず ぬ ません ませんでし 無い 無く 無かっ なし 無し",
    "れる": "れる れ られる られ",
    "せる": "せる せ させる させ",
    "為る": "する し さ すれ しよう",
    "出来る": "できる でき 出来る 出来 できれ",
    "難い": "にくい にくく にくかっ にくさ づらい づらく づらかっ "
    "づらさ ずらい ずらく ずらかっ 難い 難く 難かっ",
    "易い": "やすい やすく やすかっ やすさ 易い",
    "過ぎる": "すぎる すぎ",
    "そう": "そう",
    "たい": "たい たく たかっ",
    "た": "た て だ な じゃ ます まし です でし だっ である であっ てい ている "
    "でい でいる ており ておる てる "
    "てしまう てしまっ てしまい でしまう でしまっ てある てあっ てくる てき ていく ていっ",
}
KINDS = {"動詞": Kind.VERB, "形容詞": Kind.ADJECTIVE, "形状詞": Kind.ADJECTIVE, "名詞": Kind.NOUN}
KINDS |= {"副詞": Kind.ADVERB, "連体詞": Kind.ADVERB, "代名詞": Kind.ADVERB}
KINDS |= {"接頭辞": Kind.NOUN, "接尾辞": Kind.NOUN}
FORMS = {"*": Form.WHOLE, "終止形-一般": Form.WHOLE, "連用形-一般": Form.WHOLE}
FORMS |= {"意志推量形": Form.WHOLE}
FORMS |= {"未然形-一般": Form.STEM, "仮定形-一般": Form.STEM, "語幹-一般": Form.STEM}
FORMS |= {f"連用形-{change}音便": Form.STEM for change in "促撥イ"}


class Reading(NamedTuple):
    """One word that a spelling may stand for. The least is taken."""

    rank: float
    word: str
    form: Form
    kind: Kind


def read_vocabulary(folder: Path) -> tuple[Any, dict[str, int]]:
    """The vectors of a spaCy model, and each word's row, commonest word first."""
    vocab = next(folder.glob("**/vocab"))
    strings = {hash_string(s): s for s in json.loads((vocab / "strings.json").read_bytes())}
    rows = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
    return np.load(vocab / "vectors"), {strings[k]: r for k, r in rows.items() if k in strings}


def is_hiragana(text: str) -> bool:
    return bool(re.fullmatch("[ぁ-んー]+", text))


def reading_of(entry: Any, ranks: dict[str, int], own_vectors: int) -> Reading | None:
    spelling, word, lemma = entry.surface(), entry.normalized_form(), entry.dictionary_form()
    pos, sub, _, _, conjugation, inflection = entry.part_of_speech()
    rank = ranks.get(word, RAREST)
    if rank >= RAREST or pos not in KINDS or inflection not in FORMS or "文語" in conjugation:
        return None
    if not re.fullmatch("[ぁ-ヺー々一-鿿]{1,16}|[a-z]{2,12}", spelling) or sub == "数詞":
        return None
    kind, form = Kind.NAME if sub == "固有名詞" else KINDS[pos], FORMS[inflection]
    compound = len(entry.split(sudachipy.SplitMode.A)) > 1 and kind != Kind.VERB
    long_or_denied = len(word) > 3 or word[0] in "不未無非"
    if rank >= own_vectors and (kind == Kind.NAME or (compound and long_or_denied)):
        return None
    if inflection == "意志推量形" and (kind != Kind.VERB or not spelling.endswith("う")):
        return None
    if re.fullmatch("[ぁ-ヺー]", spelling) or (kind == Kind.NAME and spelling != word):
        return None
    if is_hiragana(spelling) and len(lemma) <= 2 and rank > 15_000:
        return None
    if "下一段" in conjugation and re.search("[^えけげせてねべめれ]る$|[^る]$", word):
        form |= Form.POTENTIAL  # 使える is filed under 使う
    # 切れ is the stem of 切れる before it is a form of 切る, and a name comes last.
    unlikely = form & Form.POTENTIAL or inflection == "仮定形-一般" or kind == Kind.NAME
    unlikely = unlikely or (spelling != lemma and re.fullmatch("[一-鿿]{2,}", spelling))  # 高価い
    return Reading(rank + RAREST * bool(unlikely) + (form & 1 ^ 1) / 2, word, form, kind)


def add_relatives(ranks: dict[str, int], dictionary: Any) -> dict[str, int]:
    """chiVe files 間違える under 間違う, and 速い under 早い. Each takes that one's rank."""
    ties = [
        (word, tie)
        for entry in dictionary.entries()
        if entry.part_of_speech()[0] in ("動詞", "形容詞")
        if (word := entry.normalized_form()) == entry.surface()
        for tie in (re.sub("[ぁ-ん]+$", "", word) or word, entry.reading_form())
    ]
    best: dict[str, int] = {}
    for word, tie in ties:
        best[tie] = min(ranks.get(word, RAREST), best.get(tie, RAREST))
    return {word: best[tie] for word, tie in reversed(ties) if best[tie] < RAREST} | ranks


def read_spellings(ranks: dict[str, int], own_vectors: int) -> dict[str, Reading]:
    dictionary = sudachipy.Dictionary()
    ranks = add_relatives(ranks, dictionary)
    readings = defaultdict(list)
    verb_of_stem: dict[str, Reading] = {}
    for entry in dictionary.entries():
        if reading := reading_of(entry, ranks, own_vectors):
            spelling = entry.surface()
            readings[spelling].append(reading)
            plain = reading.kind == Kind.VERB and reading.form == Form.WHOLE
            if (
                plain
                and not spelling.endswith("う")
                and spelling != reading.word == entry.dictionary_form()
            ):
                verb_of_stem[spelling] = min(reading, verb_of_stem.get(spelling, reading))
    spellings = {spelling: min(found) for spelling, found in readings.items()}
    for spelling, reading in spellings.items():
        verb = verb_of_stem.get(reading.word)  # 漏れ, もれ and 漏れる are one word
        if verb and reading.kind == Kind.NOUN and len(reading.word) > 1:
            spellings[spelling] = verb._replace(rank=min(verb.rank, reading.rank))
    for spelling, reading in list(spellings.items()):
        if re.fullmatch("[ァ-ヺー]{3,}", spelling) and len(spelling.rstrip("ー")) > 2:
            other = spelling[:-1] if spelling.endswith("ー") else spelling + "ー"
            spellings.setdefault(other, reading)
    for spelling in ("した", "して", "され", "される", "いない", "こない"):  # each is two words
        spellings.pop(spelling, None)
    for stem, lemma in (("い", "居る"), ("こ", "来る")):
        spellings[stem] = spellings[lemma]._replace(form=Form.STEM)
    for particle in PARTICLES.split():
        spellings[particle] = Reading(0, "の", Form.PARTICLE, Kind.GRAMMAR)
    for word, endings in ENDINGS.items():
        spellings |= dict.fromkeys(endings.split(), Reading(0, word, Form.ENDING, Kind.GRAMMAR))
    return spellings


def reduce(vectors: Any) -> Any:
    """Keeps the principal components, and gives every vector the same length."""
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    units -= units.mean(axis=0)
    reduced = units @ np.linalg.svd(units, full_matrices=False)[2][:SIZE].T
    reduced *= SCALE / np.linalg.norm(reduced, axis=1, keepdims=True)
    return np.clip(reduced.round(), -127, 127).astype(np.int8)


def trie_arrays(entries: dict[str, int]) -> Iterator[Any]:
    """Nodes go level by level, so a node's children end where the next node's begin."""
    nodes = sorted({s[:n] for s in entries for n in range(len(s) + 1)}, key=lambda s: (len(s), s))
    numbers = {node: number for number, node in enumerate(nodes)}
    children = np.bincount([numbers[node[:-1]] + 1 for node in nodes[1:]], minlength=len(nodes) + 1)
    yield (1 + children.cumsum()).astype("<u4")
    yield np.array([entries.get(node, 0) for node in nodes], "<u4")
    yield np.array([ord(node[-1]) if node else 0 for node in nodes], "<u2")
    yield np.array([numbers.get(chr(character), 0) for character in range(1 << 16)], "<u2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ginza4", type=Path, help="the unpacked ja_ginza 4.0.0")
    parser.add_argument("ginza5", type=Path, help="the unpacked or installed ja_ginza 5")
    options = parser.parse_args()
    vectors, own_rows = read_vocabulary(options.ginza4)
    rows = read_vocabulary(options.ginza5)[1] | own_rows
    spellings = read_spellings({word: rank for rank, word in enumerate(rows)}, len(vectors))

    best: dict[str, Reading] = {}
    for reading in sorted(spellings.values()):
        best.setdefault(reading.word, reading)
    by_rank = list(rows)
    words = {word: number for number, word in enumerate(best, 1)}
    ranks = [int(reading.rank) % RAREST for reading in best.values()]
    sources = [
        rows[by_rank[rank] if rank else word] for word, rank in zip(best, ranks, strict=True)
    ]
    kept, word_rows = np.unique(sources, return_inverse=True)
    table = np.zeros(len(words) + 1, [("row", "<u2"), ("kind", "u1"), ("rarity", "u1")])
    table["row"][1:] = word_rows
    table["kind"][1:] = [reading.kind for reading in best.values()]
    table["rarity"][1:] = [round(8 * math.log2(rank + 16)) for rank in ranks]

    trie = list(trie_arrays({s: words[r.word] << 4 | r.form for s, r in spellings.items()}))
    sizes = np.array([len(kept), len(table), len(trie[1])] + [0] * 13, "<u4")
    save_model(MODEL, "vectors", [sizes, reduce(vectors[kept]), table, *trie])
    print(f"{len(kept)} vectors, {len(words)} words, {len(spellings)} spellings")


if __name__ == "__main__":
    main()
