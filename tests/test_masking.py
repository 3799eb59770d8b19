"""Plants names, phone numbers and mail addresses in reports, and looks for them in the file.

The names are model-written and are nobody's. A quarter of the surnames are rare.
"""

import random
import re

import pytest
from conftest import EXAMPLE
from serving import Snapshot, write_rows

SURNAMES = """
    斉藤 山口 松井 菅野 小島 千田 大塚 久保 岩田 片山 荒木 上田 原田 小山 高野 増田
    平井 松下 野田 西川 中川 大橋 石橋 宮田 黒田 尾崎 熊谷 望月 荒井 川上 星野 松村
    小池 浅野 吉岡 大島 早川 横田 関口 鎌田 成田 須藤 萩原 栗原 篠原 三宅 大石 小西
    内藤 松浦 南 奥村 岡 片岡 上原 白石 大谷 村田 福井 堀内 鷲尾 神林 土方 安達
    榊原 御子柴 波多野 五味 能登谷 宇田川 玉城 喜多村 壬生 行方 東野 鳥越 深谷 甲斐 苅谷 雨宮
"""
GIVEN_NAMES = """
    三郎 京子 勇 秀樹 直美 颯 美月 沙織 雅之 豊 典子 雄太 舞 聡 ひとみ 杏
    大和 由紀子 義男 はるか 貴之 瑞穂 昇 里奈 ウメ 幸雄 香織 樹 薫 幸太郎 紗良 俊介
    まゆみ 武 友美 湊 節子 圭吾 美羽 守
"""
FOREIGN_NAMES = ["マイケル・ジョンソン", "レ・ヴァン・タン", "ガルシア", "エマ・ワトキンス"]
SENTENCES = [
    "{}さんがコードに足を引っかけたため、転倒した。",
    "{}がバルブを閉め忘れたため、水があふれた。",
    "夜勤の{}が巡視を怠ったため、発見が遅れた。",
    "{}班長が不在だったため、判断が遅れた。",
    "お客様の{}様から苦情があったため、返金した。",
    "運転者({})が脇見をしたため、追突した。",
    "{}の入力ミスにより、請求が重複した。",
    "{}医師の指示が曖昧だったため、誤投与が起きた。",
    "新人の{}は手順を知らなかったため、部品を壊した。",
    "{}と二人で運んでいたが、手が滑って荷が落ちた。",
]
CONTACTS = [
    "090-1234-5678",
    "０３－２３４５－６７８９",
    "(06)3456-7890",
    "08045678901",
    "+81 70 5678 9012",
    "0120-678-901",
    "内線7890",
    "taro.yamada+x@example.co.jp",
    "ｈａｎａｋｏ＠ｅｘａｍｐｌｅ．ｃｏｍ",
]


def planted_names():
    """Each as its parts."""
    chance = random.Random(1)
    given = iter(chance.sample(GIVEN_NAMES.split(), len(GIVEN_NAMES.split())))
    surnames = chance.sample(SURNAMES.split(), len(SURNAMES.split()))
    names = [[surname, next(given)] if i % 2 else [surname] for i, surname in enumerate(surnames)]
    return names + [[name] for name in FOREIGN_NAMES]


@pytest.fixture(scope="module")
def report(jitai, tmp_path_factory):
    folder = tmp_path_factory.mktemp("masking")
    texts = [
        SENTENCES[i // 2 % len(SENTENCES)].format((" " if i % 7 == 1 else "").join(name))
        for i, name in enumerate(planted_names())
    ]
    texts += [f"{contact}に連絡がつかなかったため、対応が遅れた。" for contact in CONTACTS]
    rows = [(text, ["山田太郎", "山田花子"][i % 2]) for i, text in enumerate(texts)]
    write_rows(folder / "rows.csv", [("text", "記入者"), *rows, *rows[::-1]])
    jitai("mine", "rows.csv", "-o", "kb.db", "--repeats", "keep", cwd=folder)

    def write(*options):
        everything = ["--top", "0", "--evidence", "99", "--by", "記入者"]
        jitai("report", "kb.db", "-o", "a.html", *everything, *options, cwd=folder)
        return Snapshot(folder / "a.html")

    return write


def shown_names(text):
    return [name for name in planted_names() if any(part in text for part in name if len(part) > 1)]


@pytest.mark.parametrize("options", [[], ["--no-evidence"]])
def test_95_percent_of_planted_names_are_masked(options, report):
    planted = shown_names(report("--keep-names").text)
    assert len(planted) > 70
    leaked = shown_names(report(*options).text)
    assert len(leaked) <= 0.05 * len(planted), leaked


@pytest.mark.parametrize("options", [[], ["--no-evidence"]])
def test_no_phone_number_or_address_is_left(options, report):
    assert all(contact in report("--keep-names").text for contact in CONTACTS[:2])
    strings = " ".join(re.findall(r'"([^"]*)"', report(*options).text))
    assert re.findall(r"(?i)\S*(?:\d{4}|example|ｅｘａ|taro|hanako)\S*", strings) == []


def test_marks_follow_the_mask_and_masked_groups_stay_apart(report):
    snapshot = report("--event", "転倒")
    quotes = [
        q for row in snapshot.table("rows", topic="causes", event="転倒") for q in row["evidence"]
    ]
    assert any("＊＊" in quote["text"] for quote in quotes)
    assert all("転倒" in q["text"][q["spans"][1]["begin"] : q["spans"][1]["end"]] for q in quotes)
    groups = [
        row["group"] for row in snapshot.table("groups", topic="causes", event="転倒", by="記入者")
    ]
    assert len(set(groups)) == 2 and "山田" not in snapshot.text


def test_ordinary_words_are_kept(jitai, tmp_path):
    (tmp_path / "more.txt").write_text(
        "お客様が多かったため、業者さんの対応が遅れた。\n"
        "金沢駅の架台が倒れたため、2023年10月5日の作業が止まった。\n"
        "森の中で木が倒れたため、型番0123の配線が切れた。\n"
    )
    jitai("mine", EXAMPLE, tmp_path / "more.txt", "-o", tmp_path / "kb.db")
    events = ["--event", "遅れる", "--event", "止まる", "--event", "切れる"]
    jitai("report", tmp_path / "kb.db", "-o", tmp_path / "a.html", *events)
    text = Snapshot(tmp_path / "a.html").text
    assert "業者さん" in text and "金沢駅" in text and "型番0123" in text
    assert re.findall(".{9}＊＊.{9}", text) == []


def test_names_that_are_not_in_kanji_are_masked(jitai, tmp_path):
    names = ["タナカさん", "ﾜﾀﾅﾍﾞ様", "John Smithさん", "グエン・ヴァン・ナム", "マリア・サントス"]
    others = ["スタッフさん", "Aさん", "ドラグ・ショベル運転者", "AGV"]
    lines = [f"{who}が段差につまずいて転倒した。\n" for who in names + others]
    (tmp_path / "falls.txt").write_text("".join(lines))
    jitai("mine", "falls.txt", "-o", "kb.db", cwd=tmp_path)
    jitai("report", "kb.db", "-o", "a.html", "--event", "転倒", "--evidence", "99", cwd=tmp_path)
    text = Snapshot(tmp_path / "a.html").text
    assert re.findall("タナカ|ﾜﾀﾅﾍﾞ|ワタナベ|John|Smith|グエン|ナム|マリア|サントス", text) == []
    assert all(f"{who}が段差" in text for who in others)
