"""`--families` rolls rows up, and every count still adds up and opens to its reports."""

import pytest
from mining import records
from questions import mine_rows

import jitai as package

ANSWERS = [
    *[("北", "バスの本数が少ない。")] * 4,
    *[("北", "トイレが汚い。")] * 3,
    *[("南", "トイレが遠い。")] * 2,
    ("北", "トイレが汚い。トイレが遠い。"),
    ("南", ""),
]
QUESTION = ["--outcome", "評価=不満", "--families"]


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    rows = [{"評価": "不満", "地区": area, "状況": text} for area, text in ANSWERS]
    return mine_rows(jitai, tmp_path_factory.mktemp("families"), rows)


def counts(rows):
    return [(row["cause"], row["documents"], row["mentions"]) for row in rows]


def test_a_family_is_one_row_whose_parts_are_the_rows_that_it_holds(jitai, base):
    rows = records(jitai, "causes", base, *QUESTION)
    assert counts(rows) == [("トイレ", 6, 6), ("バスの本数が少ない", 4, 4), (None, 1, 1)]
    plain = records(jitai, "causes", base, *QUESTION[:2])
    members = [(row["cause"], row["documents"]) for row in plain if row["family"]]
    assert [(part["text"], part["documents"]) for part in rows[0]["parts"]] == members
    assert sum(wording["documents"] for wording in rows[0]["wordings"]) == 6
    for name, count in members:
        opened = ["--documents", "--row", "トイレ", "--part", name]
        assert len(records(jitai, "causes", base, *QUESTION, *opened)) == count


def test_a_filter_changes_no_family(jitai, base):
    rows = records(jitai, "causes", base, *QUESTION, "--where", "地区=南")
    assert counts(rows) == [("トイレ", 2, 2), (None, 1, 1)]
    groups = records(jitai, "causes", base, *QUESTION, "--by", "地区")
    toilets = {row["group"]: row["documents"] for row in groups if row["cause"] == "トイレ"}
    assert toilets == {"北": 4, "南": 2}


def test_python_rolls_up_alike(jitai, base):
    answer = package.KnowledgeBase(base).causes(outcome={"評価": "不満"}, families=True)
    assert list(answer) == records(jitai, "causes", base, *QUESTION)
