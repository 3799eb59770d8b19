"""The tagger, the chunker and the parser, and their training."""

import json
import re
from pathlib import Path

import pytest
from conftest import EXAMPLE, ROOT

INSTALLED_DICTIONARY = Path("/var/lib/mecab/dic/juman-utf8")

# Written as in training/parser/sentences.txt, which holds none of them.
TREES = [
    "太郎は> 花子が 書いた 手紙を 読んだ。",
    "脚立の 上で>2 バランスを 崩し、 墜落した。",
    "鍵を 忘れたので、> 家に 入れませんでした。",
    "予備が ありません。",
    "先週 提出した 書類が 見つからない。",
    "台風に よって> 電車が 止まった。",
    "この 機械は> 誰でも 使うことができます。",
    "京都には 行ったことがない。",
    "書類を 確認していただけますか。",
    "はしごが 倒れ> 作業員が 負傷した。",
    "柱に 激突、> 乗客が 負傷。",
    "店は> 客が 転んだと している。",
    "パンと 牛乳を 買った。",
    "2019年 6月 3日に> 工場が 完成した。",
    "作業員（45歳）が> 足場（高さ2.5m）から 落ちた。",
    "母は> 「雨が 降る」と 言った。",
    "写真 見ましたが、> とても きれいですね。",
]


def analyze(jitai, text, *options):
    output = jitai("analyze", "--split", "lines", "--format", "jsonl", *options, input=text).stdout
    return [json.loads(line) for line in output.splitlines()]


def tags(jitai, text, *options):
    output = jitai("analyze", "--format", "cabocha", *options, input=text).stdout
    return dict(re.findall(r"^(\S+)\t([^,]*,[^,]*)", output, re.MULTILINE))


def notation(record):
    last = len(record["bunsetsu"]) - 1

    def mark(index, head):
        return "" if head in (-1, index + 1) else ">" if head == last else f">{head - index}"

    return " ".join(b["text"] + mark(i, b["head"]) for i, b in enumerate(record["bunsetsu"]))


def assert_head_final_tree(record):
    heads = [bunsetsu["head"] for bunsetsu in record["bunsetsu"]]
    assert "".join(bunsetsu["text"] for bunsetsu in record["bunsetsu"]) == record["text"]
    assert heads[-1] == -1
    waiting = []
    for index, head in enumerate(heads[:-1]):
        while waiting and waiting[-1] == index:
            waiting.pop()
        assert index < head <= (waiting[-1] if waiting else len(heads) - 1)
        waiting.append(head)


def test_common_constructions_get_their_trees(jitai):
    text = "\n".join(re.sub(r">\d? | ", "", tree) for tree in TREES)
    assert [notation(record) for record in analyze(jitai, text)] == TREES


@pytest.mark.parametrize(
    "text, word, tag",
    [
        ("盗みの疑いで捕まった。", "疑い", "名詞,普通名詞"),
        ("動きが鈍い。", "動き", "名詞,普通名詞"),
        ("動きが鈍い。", "が", "助詞,格助詞"),
        ("漏れに気づいた。", "漏れ", "名詞,普通名詞"),
        ("伸びも鈍い。", "伸び", "名詞,普通名詞"),
        ("本を買いに行く。", "買い", "動詞,*"),
        ("遊びに来た。", "遊び", "動詞,*"),
        ("落ちはしない。", "落ち", "動詞,*"),
        ("歩きながら話す。", "歩き", "動詞,*"),
        ("仕入れにより変わる。", "より", "動詞,*"),
    ],
)
def test_the_taggers_habitual_mistakes_are_mended(jitai, text, word, tag):
    assert tags(jitai, text)[word] == tag


@pytest.mark.parametrize("piece", ["猫が走り、", "猫の", "ア", "あ", "「犬が", "1", "漏れに"])
def test_a_huge_sentence_is_still_one_tree(jitai, piece):
    text = "雨で" + piece * (6000 // len(piece)) + "寝た"
    records = analyze(jitai, text)
    assert "".join(record["text"] for record in records) == text
    for record in records:
        assert_head_final_tree(record)


def test_no_arc_crosses_another(jitai):
    for line in jitai("analyze", EXAMPLE, "--format", "jsonl").stdout.splitlines():
        assert_head_final_tree(json.loads(line))


@pytest.mark.parametrize(
    "content, encoding",
    [
        ("はさまれ防止柵\nABSくん\n", "utf-8"),
        ("# 用語\r\nはさまれ防止柵,名詞\r\n\r\nＡＢＳくん \r\n", "cp932"),
    ],
)
def test_the_users_words_stay_whole(jitai, tmp_path, content, encoding):
    words = tmp_path / "words.txt"
    words.write_bytes(content.encode(encoding))
    text = "ABSくんがはさまれ防止柵を外した。"
    assert "はさまれ防止柵" not in tags(jitai, text)
    found = tags(jitai, text, "--words", words)
    assert found["はさまれ防止柵"] == found["ABSくん"] == "名詞,普通名詞"
    [record] = analyze(jitai, text, "--words", words)
    assert [event["text"] for event in record["events"]] == ["ABSくんがはさまれ防止柵を外す"]


def test_a_users_word_does_not_break_a_longer_word(jitai, tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("ンジ\n")
    assert "エンジン" in tags(jitai, "エンジンが止まった。", "--words", words)


def test_the_pruned_dictionary_tags_as_the_installed_one_does(jitai):
    command = ("analyze", EXAMPLE, "--format", "cabocha")
    assert jitai(*command).stdout == jitai(*command, "--dictionary", INSTALLED_DICTIONARY).stdout


def refusal(jitai, *arguments):
    result = jitai(*arguments, input="雨が降った。", check=False)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def test_a_missing_dictionary_gets_one_message(jitai, tmp_path):
    message = refusal(jitai, "analyze", "--dictionary", tmp_path)
    assert str(tmp_path) in message and "mecab-jumandic-utf8" in message


@pytest.mark.parametrize(
    "damage, words",
    [
        (lambda model: b"", "no jitai parser model"),
        (lambda model: (ROOT / "models/roles.model").read_bytes(), "no jitai parser model"),
        (lambda model: model[:-1], "damaged"),
        (lambda model: model[:5000] + bytes([model[5000] ^ 1]) + model[5001:], "damaged"),
        (lambda model: model[:48] + b"\x63" + model[49:], "format 99"),
    ],
)
def test_a_corrupt_model_is_refused(jitai, tmp_path, damage, words):
    path = tmp_path / "parser.model"
    path.write_bytes(damage((ROOT / "models/parser.model").read_bytes()))
    message = refusal(jitai, "analyze", "--parser", path)
    assert str(path) in message and words in message


def treebank(*trees):
    return "".join(
        "".join(f"* {index} {head}D\n{text}\t*\n" for index, (text, head) in enumerate(tree))
        + "EOS\n"
        for tree in trees
    )


def scores(jitai, *arguments):
    rows = jitai("eval", "parser", *arguments).stdout.splitlines()[1:-1]
    return {row[:24].strip(): [float(cell) for cell in row[24:].split()] for row in rows}


def test_eval_counts_an_arc_only_when_both_bunsetsu_are_right(jitai, tmp_path):
    path = tmp_path / "trees"
    path.write_text(
        treebank(
            [("雨が", 1), ("降って、", 3), ("道が", 3), ("濡れた。", -1)],
            [("猫が魚を", 1), ("食べた。", -1)],
        )
    )
    assert scores(jitai, path) == {
        "bunsetsu": [71.43, 83.33, 76.92, 6],
        "arcs": [60, 75, 66.67, 4],
        "arcs between predicates": [100, 100, 100, 1],
        "arcs, bunsetsu given": [100, 100, 100, 4],
    }


def test_training_learns_another_convention_and_repeats_itself(jitai, tmp_path):
    def trees(nouns):
        return treebank(
            *([(f"{noun}の赤い", 1), ("箱を", 2), ("すぐ", 3), ("捨てた。", -1)] for noun in nouns)
        )

    train, test = tmp_path / "train", tmp_path / "test"
    train.write_text(trees(["兄", "店", "工場", "先生", "会社", "母"]))
    test.write_text(trees(["姉", "学校"]))
    for name in "ab":
        jitai("train", "parser", train, "-o", tmp_path / name, "--epochs", 150)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert scores(jitai, test)["arcs"][2] < 50
    assert scores(jitai, test, "--parser", tmp_path / "a")["arcs"][2] == 100


def test_training_names_what_it_cannot_use(jitai, tmp_path):
    path, model = tmp_path / "trees", tmp_path / "model"
    path.write_text("雨が降った。\n")
    assert "no treebank" in refusal(jitai, "train", "parser", path, "-o", model)
    assert not model.exists()
    path.write_text(treebank([("雨が", 1), ("降った。", -1)], [("雨が", 0), ("降った。", -1)]))
    assert "can't save" in refusal(jitai, "train", "parser", path, "-o", tmp_path / "no/model")
    assert "left out 1 of 2 trees" in jitai("eval", "parser", path).stderr
