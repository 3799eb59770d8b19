"""Chains follow one story, and do not cross into another at an event that both have."""

import pytest
from mining import records
from questions import mine_rows, read_csv

CRASH = "スリップしてはみ出して衝突して死亡した。"
BUMP = "よそ見して衝突し、転倒した。"


@pytest.fixture
def chains(jitai, tmp_path):
    def find(sentences, *arguments):
        rows = [{"状況": text, "話": text[:2]} for text in sentences for _ in range(4)]
        (tmp_path / "reports.db").unlink(missing_ok=True)
        base = mine_rows(jitai, tmp_path, rows, "--method", "direct")
        return records(jitai, "chains", base, *arguments)

    return find


def stories(found):
    return sorted(" ".join(chain["events"]) for chain in found)


@pytest.mark.parametrize("arguments", [["スリップ", "--after"], ["死亡", "--before"], ["はみ出す"]])
def test_a_common_event_does_not_join_two_stories(chains, arguments):
    [chain] = chains([CRASH, BUMP], *arguments)
    assert chain["events"] == ["スリップする", "はみ出す", "衝突する", "死亡する"]
    assert (chain["documents"], chain["evidence"][0]["text"]) == (4, CRASH)
    assert chain["score"] == min(link["score"] for link in chain["links"])


def test_both_stories_pass_through_the_common_event(chains):
    both = ["よそ見する 衝突する 転倒する", "スリップする はみ出す 衝突する 死亡する"]
    assert stories(chains([CRASH, BUMP], "衝突")) == both
    assert stories(chains([CRASH, BUMP])) == both
    assert stories(chains([CRASH, BUMP], "衝突", "--where", "話=よそ")) == both[:1]


def test_pairs_that_no_report_tells_together_make_no_chain(chains):
    steps = ["スリップして衝突した。", "衝突して死亡した。"]
    assert stories(chains(steps, "スリップ")) == ["スリップする 衝突する"]


def test_a_story_that_ends_does_not_take_the_end_of_another(chains):
    assert stories(chains(["スリップして衝突した。", BUMP], "スリップ")) == [
        "スリップする 衝突する"
    ]


def test_a_circle_is_followed_once(chains):
    found = chains(["泣いて眠って起きた。", "起きて泣いて眠った。", "眠って起きて泣いた。"])
    assert sorted(found[0]["events"]) == ["泣く", "眠る", "起きる"]
    assert all(len(set(chain["events"])) == len(chain["events"]) for chain in found)


def test_chains_as_a_table_and_as_rows(jitai, tmp_path):
    base = mine_rows(jitai, tmp_path, [{"状況": BUMP}] * 2, "--method", "direct")
    story = "よそ見する → 衝突する → 転倒する"
    assert jitai("chains", base).stdout.startswith(f"{story}\n    reports with every step: 2")
    [row] = read_csv(jitai("chains", base, "--format", "csv").stdout)
    assert (row["chain"], row["documents"], row["evidence"]) == (story, "2", BUMP)


def test_routine_aftermath_does_not_lead(jitai, tmp_path):
    routine = "同僚に発見され、その後病院に搬送され、翌日に死亡した。"
    story = "雨でスリップしたため、対向車線にはみ出し、トラックと衝突した。"
    rows = [{"状況": routine}] * 40 + [{"状況": story}] * 15
    first = records(jitai, "chains", mine_rows(jitai, tmp_path, rows))[0]
    assert ("スリップする" in first["events"], first["documents"]) == (True, 15)
