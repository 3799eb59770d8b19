"""What people read follows the locale, and what programs read does not."""

import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata

import openpyxl
import pytest
from conftest import EXAMPLE, ROOT

NEUTRAL = {key: value for key, value in os.environ.items() if not key.startswith(("LANG", "LC_"))}
JAPANESE = NEUTRAL | {"LANG": "ja_JP.UTF-8"}
QUESTIONS = [
    ["causes"],
    ["causes", "転倒", "--depth", "2"],
    ["causes", "転倒", "--by", "業種"],
    ["causes", "転倒", "--by", "year"],
    ["causes", "--rising"],
    ["causes", "転倒", "--measures"],
    ["causes", "転倒", "--documents", "--where", "業種=製造"],
    ["effects", "転倒"],
    ["pairs", "--top", "5"],
    ["query", "転倒"],
    ["query", "転倒", "--context"],
    ["query", "転倒", "--by", "業種"],
    ["chains"],
]


def width(text):
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def english_words(text):
    """Those outside options, commands and the names of files."""
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"--[a-z-]+( csv)?|`.*?`|\S*incidents.csv", "", text))


@pytest.fixture(scope="module")
def base(jitai, tmp_path_factory):
    path = tmp_path_factory.mktemp("japanese") / "base.db"
    jitai("mine", EXAMPLE.name, "-o", path, cwd=EXAMPLE.parent)
    return path


@pytest.mark.parametrize(
    ("variables", "japanese"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LANG": "ja_JP.eucJP"}, True),
        ({"LANGUAGE": "ja"}, True),
        ({"LANGUAGE": "de:ja:en", "LANG": "C.UTF-8"}, True),
        ({"LC_MESSAGES": "ja_JP.UTF-8", "LANG": "en_US.UTF-8"}, True),
        ({"LANGUAGE": "en:ja", "LANG": "ja_JP.UTF-8"}, False),
        ({"LC_ALL": "C", "LANG": "ja_JP.UTF-8"}, False),
        ({"LANG": "de_DE.UTF-8"}, False),
        ({}, False),
    ],
)
def test_the_environment_chooses_though_no_locale_is_generated(
    jitai, tmp_path, variables, japanese
):
    environment = NEUTRAL | variables | {"LOCPATH": str(tmp_path)}
    message = jitai("info", tmp_path / "none.db", check=False, env=environment).stderr
    assert ("ファイルやフォルダーが見つかりません。" if japanese else "No such file") in message


def test_help_is_japanese_aligned_and_has_every_option(jitai, commands):
    for name in commands:
        english, japanese = (jitai(*name, "--help", env=env).stdout for env in (NEUTRAL, JAPANESE))
        assert japanese.startswith(f"使い方: jitai {' '.join(name)} ")
        options = re.findall(r"^(  -.*?  +)(\S.*)", japanese, re.M)
        assert len(options) == len(re.findall(r"^  -", english, re.M))
        assert len({width(start) for start, _ in options}) == 1
        assert [
            line for line in japanese.split("例:\n")[0].splitlines() if line and line.isascii()
        ] == []


@pytest.mark.parametrize("question", QUESTIONS, ids=" ".join)
def test_tables_are_japanese_and_data_is_the_same(jitai, base, question):
    command = [question[0], base, *question[1:]]
    table = jitai(*command, "--width", 60, env=JAPANESE).stdout
    assert english_words(table) == []
    assert max(map(width, table.splitlines())) <= 60
    for name in ("csv", "jsonl"):
        english, japanese = (jitai(*command, "-f", name, env=env) for env in (NEUTRAL, JAPANESE))
        assert japanese.stdout == english.stdout


def test_json_translates_only_its_notes_and_titles(jitai, base):
    english, japanese = (
        json.loads(jitai("causes", base, "転倒", "-f", "json", "--top", 2, env=env).stdout)
        for env in (NEUTRAL, JAPANESE)
    )
    assert re.fullmatch(r"転倒: 219件中\d+件", japanese["notes"][0])
    for answer in (english, japanese):
        del answer["notes"]
        for table in answer["tables"]:
            del table["title"]
    assert japanese == english


def test_headings_stand_over_their_columns(jitai, base):
    lines = jitai("pairs", base, "--top", 5, env=JAPANESE).stdout.splitlines()
    assert lines[0].split() == ["順位", "前の事象", "後の事象", "関係", "確信度", "件数"]
    assert len({width(line) for line in lines}) == 1


def test_no_line_starts_with_a_stop_or_ends_with_an_opening_bracket(jitai, base):
    whole = jitai("causes", base, "--top", 1, env=JAPANESE).stdout.split("\n\n")[-1]
    for columns in range(30, 38):
        note = jitai("causes", base, "--top", 1, "--width", columns, env=JAPANESE).stdout.split(
            "\n\n"
        )[-1]
        assert note.count("\n") > 3 and "".join(note.split()) == "".join(whole.split())
        assert not re.search(r"^[、。」）っー]|[「（]$", note, re.M)


def test_a_workbook_has_japanese_headings_and_the_same_numbers(jitai, base, tmp_path):
    def sheets(environment):
        jitai("causes", base, "転倒", "-o", tmp_path / "out.xlsx", env=environment)
        return {
            sheet.title: list(sheet.values)
            for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")
        }

    english, japanese = sheets(NEUTRAL), sheets(JAPANESE)
    assert japanese["集計結果"][0][:3] == ("原因", "件数", "構成比")
    assert [row[1:] for row in japanese["集計結果"][1:]] == [
        row[1:] for row in english["answer"][1:]
    ]
    assert english_words(str([(name, rows[0]) for name, rows in japanese.items()])) == []


def test_the_users_own_names_are_not_translated(jitai, tmp_path):
    rows = "share,本文\nnew,床が濡れていて転倒した。\nrate,段差につまずいて転倒した。\n"
    jitai("mine", "-", "--input-format", "csv", "-o", tmp_path / "own.db", input=rows)
    table = jitai("causes", tmp_path / "own.db", "転倒", "--by", "share", env=JAPANESE).stdout
    assert re.search(r"^share +件数", table, re.M) and re.search(r"^原因 +new +rate", table, re.M)
    listing = jitai("causes", tmp_path / "own.db", "転倒", "--documents", env=JAPANESE).stdout
    assert "share=new" in listing


def test_a_file_of_another_kind_is_still_passed_over(jitai, tmp_path):
    (tmp_path / "a.txt").write_text("床が濡れていて転倒した。\n")
    (tmp_path / "b.bin").write_bytes(bytes(range(256)))
    notices = jitai("links", tmp_path, env=JAPANESE).stderr
    assert "文書の入っていないファイル1個を飛ばしました" in notices


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            "jitai.mine([{'本文': '雨'}], column='状況')",
            "'状況' という列はありません。列は 本文 です。",
        ),
        ("jitai.links(['雨'], split='{x}')", "split に '{x}' は指定できません。"),
    ],
)
def test_python_raises_its_own_errors_in_japanese(call, message):
    command = [sys.executable, "-c", f"import jitai; {call}"]
    assert message in subprocess.run(command, env=JAPANESE, capture_output=True, text=True).stderr


def update_messages(root, result):
    command = [root / "scripts" / "update-messages", result]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_message_has_a_translation_with_the_same_arguments(tmp_path):
    result = update_messages(ROOT, tmp_path / "ja.po")
    assert result.returncode == 0, f"Run scripts/update-messages.\n{result.stdout}{result.stderr}"


@pytest.mark.parametrize(
    ("translation", "complaint"),
    [("", 'msgid "%u of %s"'), ("%s のうち %u", "not the same"), ("%2$s のうち %1$u", None)],
)
def test_a_missing_or_unfit_translation_is_found(tmp_path, translation, complaint):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for folder in ("cli", "python", "src", "po"):
        (tmp_path / folder).mkdir()
    (tmp_path / "src" / "a.c").write_text('answer_note(answer, "%u of %s", count, name);')
    header = (ROOT / "po" / "ja.po").read_text().split("\n\n")[0]
    (tmp_path / "po" / "ja.po").write_text(
        f'{header}\n\nmsgid "%u of %s"\nmsgstr "{translation}"\n'
    )
    result = update_messages(tmp_path, tmp_path / "out.po")
    assert (result.returncode != 0) == bool(complaint)
    assert (complaint or "") in result.stdout + result.stderr
