"""Chance and copies make no finding, and what is planted is found."""

import json
import random

import pytest
from mining import REPORTS

import jitai as package

SHUFFLES = range(30)
CRASH = "取材用ヘリコプターで飛行中、ローターが折れて山林に墜落し、{}が死亡した。"
BELTS = "{}番ラインでベルトが切れたため、転倒した。"


def date(generator, months=range(24)):
    month = generator.choice(months)
    return f"{2022 + month // 12}/{month % 12 + 1}/{generator.randint(1, 28)}"


@pytest.fixture(scope="module")
def shuffled():
    generator = random.Random(1)
    rows = [
        {"text": text}
        | {f"組{i}": generator.choice("甲乙丙丁戊") for i in SHUFFLES}
        | {f"日{i}": date(generator) for i in SHUFFLES}
        for text in REPORTS
    ]
    return package.mine(rows)


def has_finding(answer):
    totals = json.loads(answer.format("json"))["totals"]
    return bool(totals.get("trend")) or any(row.get("unusual", True) for row in answer)


@pytest.mark.parametrize(
    "ask",
    [
        lambda k, i: k.query("転倒", by=f"組{i}"),
        lambda k, i: k.query("転倒", by="year", date_column=f"日{i}"),
        lambda k, i: k.context(where=f"組{i}=甲"),
        lambda k, i: k.causes("転倒|転落", by=f"組{i}"),
        lambda k, i: k.causes(by="month", date_column=f"日{i}"),
        lambda k, i: k.causes(rising=True, date_column=f"日{i}"),
    ],
)
def test_at_most_one_shuffle_in_ten_shows_a_finding(shuffled, ask):
    assert sum(has_finding(ask(shuffled, i)) for i in SHUFFLES) <= len(SHUFFLES) / 10


@pytest.fixture(scope="module")
def planted():
    generator = random.Random(2)
    rows = [
        {"text": text, "組": generator.choice("甲乙丙"), "日": date(generator)} for text in REPORTS
    ]
    victims = ["操縦士", "記者", "整備士", "撮影者", "助手"]
    rows += [{"text": CRASH.format(who), "組": "航空", "日": "2023/12/5"} for who in victims]
    late = range(20, 24)
    rows += [{"text": BELTS.format(i), "組": "甲", "日": date(generator, late)} for i in range(15)]
    return package.mine(rows)


def test_a_planted_cause_is_new_and_unusual(planted):
    [row] = planted.causes("転倒", rising=True)
    assert ("ベルト" in row["cause"], row["change"], row["documents"]) == (True, "new", 15)
    marked = [cell for cell in planted.causes("転倒", by="組") if cell["unusual"]]
    assert [(cell["group"], cell["cause"]) for cell in marked] == [("甲", row["cause"])]
    assert any("ベルト" in finding["text"] for finding in planted.context(where="組=甲"))


def test_one_crash_with_five_victims_is_one_incident(planted):
    assert len(planted.documents("ヘリコプター")) == 5
    assert not planted.causes("死亡", rising=True)
    assert not has_finding(planted.query("死亡", by="month"))
    assert not has_finding(planted.causes("死亡", by="組"))
    assert not planted.context(where="組=航空")
    assert not any("死亡" in chain["chain"] for chain in planted.chains(top=3))
