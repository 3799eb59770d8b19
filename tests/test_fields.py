"""The other columns of a row as filters and groups: amounts, dates and several answers."""

import pytest

import jitai as package

MONTHS = [f"2023-{month:02}" for month in range(1, 13)]


def mined(**columns):
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    return package.mine([row | {"text": f"{i}回転んだ。"} for i, row in enumerate(rows)])


def picked(knowledge, *conditions, **options):
    return [int(row["document"]) - 1 for row in knowledge.documents(where=conditions, **options)]


def groups(knowledge, by, **options):
    cells = knowledge.query("転ぶ", by=by, **options)
    return {cell["group"]: cell["documents"] for cell in cells if cell["kind"] == "total"}


@pytest.fixture(scope="module")
def people():
    return mined(
        年齢=["9", "３０歳", "30.5", "100", "不明", ""],
        金額=["1,200円", "-5", "3万", "¥800", "▲20", "2023"],
        日=["2023/4/1", "令和5年4月15日", "2023-05-01T10:00", "2022/12/31", "45292", "不明"],
        **{"規模<人>": ["<10", "<10", "10以上", "", "", ""]},
    )


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        (["年齢>=30"], [1, 2, 3]),
        (["年齢>30"], [2, 3]),
        (["年齢 ＜ ３０"], [0]),
        (["年齢≧10", "年齢<=99"], [1, 2]),
        (["金額>1,000"], [0, 2, 5]),
        (["金額<0"], [1, 4]),
        (["金額>=2023"], [2, 5]),
        (["日>=2023/4/15"], [1, 2, 4]),
        (["日<=2023/4"], [0, 1, 3]),
        (["日>2023"], [4]),
        (["日<令和5年"], [3]),
        (["year>=2023", "month<2023-05"], [0, 1]),
        (["year="], [5]),
        (["規模<人>=<10"], [0, 1]),
    ],
)
def test_amounts_and_dates_are_compared_as_such(people, conditions, rows):
    assert picked(people, *conditions) == rows


def test_what_cannot_be_compared_is_said(people):
    assert "1 report whose 年齢 is no number to compare, such as 不明" in str(
        people.documents(where="年齢>1")
    )
    with pytest.raises(package.UsageError, match="needs a number or a date"):
        people.documents(where="年齢>若い")


@pytest.mark.parametrize("separator", [", ", "、", ";", "\n"])
def test_a_cell_with_several_answers_counts_under_each(separator):
    spa, food, sights = "温泉", "食事（昼、夜）", "名所、旧跡"
    chosen = [[spa, food], [food], [spa, sights], [sights], [food, sights], [spa], []]
    knowledge = mined(目的=[separator.join(answers) for answers in chosen])
    assert groups(knowledge, "目的") == {spa: 3, food: 3, sights: 3, None: 1}
    assert picked(knowledge, f"目的={spa}") == [0, 2, 5]
    assert picked(knowledge, f"目的!={spa}") == [1, 3, 4, 6]
    assert picked(knowledge, f"目的={spa}{separator}{food}") == [0]


@pytest.mark.parametrize(
    "values",
    [
        ["墜落、転落", "飛来、落下", "転倒", "墜落、転落"],
        ["Jan 5, 2017", "Jan 5, 2018", "Feb 1, 2017", "Feb 1, 2018"],
        ["1,000", "2,000", "1", "2"],
        ["東京都, 港区", "東京都, 北区", "大阪府, 北区", "東京都"],
    ],
)
def test_a_comma_alone_makes_no_list_of_answers(values):
    assert groups(mined(欄=values), "欄") == {value: values.count(value) for value in values}


def test_a_year_and_a_month_may_be_two_columns():
    knowledge = mined(年=["2023", "令和5年", "2024"], 月=["4", "１２月", "Jan"])
    expected = {"2023-04": 1, "2023-12": 1, "2024-01": 1}
    assert groups(knowledge, "month", date_column="年,月") == groups(knowledge, "month") == expected
    assert picked(knowledge, "month>=2023-12") == [1, 2]
    assert groups(mined(年度=["2023", "2023"], 月=["4", "3"]), "month") == {
        "2023-04": 1,
        "2024-03": 1,
    }


def test_two_columns_of_dates_need_a_choice():
    with pytest.raises(package.UsageError, match="--date-column: 発生 or 報告"):
        groups(mined(発生=["2023/1/5"], 報告=["2023/2/5"]), "month")


def test_a_stray_date_is_set_aside():
    knowledge = mined(日=[*MONTHS, "1968/5/1", "2032/5/1", "不明 走行距離１９５００", *MONTHS * 3])
    assert groups(knowledge, "month") == dict.fromkeys(MONTHS, 4) | {None: 3}
    assert "Set aside as no date: 2 values" in str(knowledge.query("転ぶ", by="year"))
    assert picked(knowledge, "month=") == [12, 13, 14]
    assert groups(knowledge, "year", where="year=1968") == {"1968": 1}


@pytest.mark.parametrize(
    ("dates", "months"),
    [
        (["5/1/2023", "25/1/2023"], {"2023-01": 2}),
        (["5/1/2023", "1/25/2023"], {"2023-01": 1, "2023-05": 1}),
        (["5/1/2023", "25/1/2023", "1/25/2023"], {"2023-01": 2, None: 1}),
    ],
)
def test_a_column_shows_whether_its_days_come_first(dates, months):
    assert groups(mined(日=dates), "month") == months
