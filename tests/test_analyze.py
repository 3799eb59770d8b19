"""What jitai analyze prints as a tree and as JSON Lines."""

import json

from conftest import EXAMPLE


def analyze(jitai, *arguments, input=""):
    output = jitai("analyze", "--format", "jsonl", *arguments, input=input).stdout
    return [json.loads(line) for line in output.split("\n")[:-1]]


def test_a_line_of_json_holds_the_tree_and_the_events(jitai):
    (sentence,) = analyze(jitai, input="男は逮捕されなかった。")
    assert sentence["bunsetsu"] == [
        {"text": "男は", "begin": 0, "end": 2, "head": 1},
        {"text": "逮捕されなかった。", "begin": 2, "end": 11, "head": -1},
    ]
    assert sentence["events"] == [
        {
            "bunsetsu": 1,
            "text": "男が逮捕されない",
            "form": "逮捕されない",
            "predicate": "逮捕する",
            "voice": "passive",
            "negated": True,
            "tense": "past",
            "modality": "fact",
            "connective": "end",
            "args": [{"bunsetsu": 0, "word": "男", "case": "が", "role": "object"}],
        }
    ]


def test_each_line_is_one_sentence_whose_offsets_count_code_points(jitai):
    lines = ["𠮷田さんがｶｯﾌﾟを割った。皿も割れた。", '"A<B"\\を\t2.5m 動かした😀', "雨"]
    sentences = analyze(jitai, "--split", "lines", input="\n\n".join(lines))
    assert [sentence["text"] for sentence in sentences] == lines
    for sentence in sentences:
        pieces = [sentence["text"][b["begin"] : b["end"]] for b in sentence["bunsetsu"]]
        assert pieces == [b["text"] for b in sentence["bunsetsu"]]
        assert "".join(pieces) == sentence["text"]


def test_an_event_reads_as_a_phrase(jitai):
    (sentence,) = analyze(jitai, input="昨日、作業員は脚立の上でバランスを崩した。")
    assert sentence["events"][0]["text"] == "作業員が脚立の上でバランスを崩す"


def test_the_tree_hangs_each_bunsetsu_on_its_head(jitai):
    lines = jitai("analyze", input="作業員が重い荷物を運んだ。").stdout.splitlines()
    assert lines[1:8] == [
        "┌─作業員が",
        "│ ┌─重い",
        "├─荷物を",
        "運んだ。",
        "* 荷物が重い #relative",
        "    object: 荷物が",
        "* 作業員が荷物を運ぶ #past",
    ]


def test_the_tree_sends_no_control_sequence_to_the_terminal(jitai):
    output = jitai("analyze", input="画面が\x1b[2J消えた。").stdout
    assert "消えた" in output and "\x1b" not in output


def test_output_is_the_same_at_any_thread_count(jitai, tmp_path):
    header, *rows = EXAMPLE.read_text().splitlines(keepends=True)
    (tmp_path / "long.csv").write_text(header + "".join(rows) * 6)
    one, four = (analyze(jitai, tmp_path / "long.csv", "--threads", n) for n in (1, 4))
    assert one == four and len(one) >= 6 * len(rows)


def test_a_sentence_id_has_no_slash(jitai, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/b/c.txt").write_text("雨が降った。", encoding="utf-8")

    output = jitai("analyze", "--format", "conllu", tmp_path / "a/b/c.txt").stdout

    (line,) = (line for line in output.splitlines() if line.startswith("# sent_id"))
    assert "/" not in line
    assert line.endswith("a_b_c.txt-1")
