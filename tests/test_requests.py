"""Requests read as requests, and a main outcome is found again by its name."""

import pytest
from mining import records
from questions import mine_rows

REQUESTS = {
    "コンビニがあるとよい。": "コンビニがほしい",
    "ロッカーがもう少しあるとよい。": "ロッカーがほしい",
    "屋根があると助かります。": "屋根がほしい",
    "バスを増やしてほしい。": "バスを増やしてほしい",
    "歩道を作ってください。": "歩道を作ってほしい",
    "喫煙席を分けてほしい。": "喫煙席を分けてほしい",
    "値段を書いていただきたい。": "値段を書いてほしい",
    "宿泊税を廃止すべきだ。": "宿泊税を廃止してほしい",
    "地酒が試せるとよい。": "地酒が試せるとよい",
    "部屋が広いとよい。": "部屋が広いとよい",
    "売店があって助かった。": None,
    "カニを食べたい。": None,
    "着物を着て写真をとりたい。": None,
    "また来たくなる。": None,
    "料金は高くても構わない。": None,
}
CAFES = ["カフェがほしい。", "カフェを増やしてほしい。", "カフェを充実させてほしい。"]
SALES = [
    *["猛暑のため、売上が好調に推移した。"] * 2,
    "値上げのため、売上が横ばいで推移した。",
    *["長雨のため、売上が減少した。"] * 3,
    "長雨のため、売上が前年より減った。",
    "大雪のため、売上が伸びなかった。",
    "売上が減少した。",
]


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    texts = [*REQUESTS, *CAFES, *SALES]
    rows = [{"地区": "北南"[i % 2], "状況": text} for i, text in enumerate(texts)]
    return mine_rows(jitai, tmp_path_factory.mktemp("requests"), rows)


def test_a_request_is_named_as_one_and_grouped_by_what_it_asks_for(jitai, base):
    rows = records(jitai, "requests", base, "--documents")
    expected = REQUESTS | dict.fromkeys(CAFES, "カフェがほしい") | dict.fromkeys(SALES)
    assert {row["text"]: row["request"] for row in rows} == expected


@pytest.mark.parametrize("where", [[], ["--where", "地区=北"]])
def test_a_main_outcome_opens_to_reports_that_its_name_finds(jitai, base, where):
    rows = [row for row in records(jitai, "causes", base, *where) if row["outcome"]]
    assert len(rows) > 1
    listed = records(jitai, "causes", base, "--documents", *where)
    for row in rows:
        typed = records(jitai, "causes", base, row["outcome"], "--documents", *where)
        opened = ["--documents", "--row", row["outcome"], "--mentions", *where]
        assert row["mentions"] == len(records(jitai, "causes", base, *opened)) <= len(typed)
        own = {each["document"] for each in listed if each["outcome"] == row["outcome"]}
        assert own <= {each["document"] for each in typed}
