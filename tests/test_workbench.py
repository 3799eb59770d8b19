"""The workbench and its snapshot as people use them, in headless Chromium."""

import csv
import io
import os
import shutil
import subprocess
from urllib.parse import urlencode
from xml.etree import ElementTree

import openpyxl
import pytest
from conftest import EXAMPLE
from playwright.sync_api import expect, sync_playwright
from serving import Server, Snapshot, json_lines, write_rows

HOSTILE = "</script><img src=x onerror=alert(1)><!--{script}"
FORMULA = '=HYPERLINK("x"), [a] #b'
LONG_NAME = "高所での作業中に足場板の固定を確かめないまま身を乗り出してバランスを崩す"
HEADER = ["番号", "発生日", "業種", "事故の型", "経験", "発生状況", "再発防止策"]
MEASURES = ["手すりを設置した。", "安全教育を実施した。", "滑り止めを付けてほしい。"]
ROLES = ["--id-column", "番号", "--column", "発生状況", "--measure-column", "再発防止策"]
TABS = ("table", "tree", "measures", "by", "trend", "settings", "effects")
VIEWS = ("causes", "causes?all=1", "requests", "pairs", "chains")
VIEWS += tuple(f"causes?event=転落&tab={tab}" for tab in TABS)

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    assert program, "These tests need Chromium: run scripts/install-packages check."
    with sync_playwright() as playwright:
        # In a locale that is not installed, it would not open a file with a Japanese name.
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        yield playwright.chromium.launch(executable_path=program, env=environment)


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails on any error, alert, or request to another place."""
    contexts, faults = [], []

    def open_page(address, **options):
        usual = {"locale": "en-US", "permissions": ["clipboard-read", "clipboard-write"]}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        home = address.split("?")[0].split("#")[0]
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.on("console", lambda said: "status of 4" in said.text or faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        return drawn(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def rows():
    with open(EXAMPLE, newline="") as file:
        rows = [[*row, MEASURES[i % 3]] for i, row in enumerate(list(csv.reader(file))[1:])]
    fall = f"𠮷{HOSTILE}を運んでいたところ、バランスを崩し、転落した。"
    return [*rows, [HOSTILE, "2024/12/1", HOSTILE, "墜落・転落", FORMULA, fall, ""]]


@pytest.fixture(scope="module")
def mined(jitai, rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    write_rows(folder / "事故.csv", [HEADER, *rows])
    jitai("mine", "事故.csv", "-o", "kb.db", *ROLES, cwd=folder)
    return folder / "kb.db"


@pytest.fixture
def server(mined, tmp_path):
    shutil.copy(mined, tmp_path)
    with Server(tmp_path, "kb.db") as server:
        yield server


@pytest.fixture
def command_table(jitai, tmp_path):
    def table(*options):
        listed = json_lines(jitai("causes", tmp_path / "kb.db", "転落", "-f", "jsonl", *options))
        return [
            (row["cause"], row["documents"]) for row in listed if row["cause"] and row["documents"]
        ]

    return table


def drawn(page):
    page.locator("#page[aria-busy=false]:not(:has([aria-busy=true]))").wait_for()
    return page


def show(page, view):
    page.evaluate(
        """(hash) => new Promise((changed) => {
             addEventListener("hashchange", changed, { once: true });
             const before = location.href;
             location.hash = hash;
             if (location.href === before) changed();
           })""",
        f"#/{view}{'&' if '?' in view else '?'}",
    )
    return drawn(page)


def click(page, name, within="body"):
    page.locator(within).get_by_text(name, exact=True).first.click()
    return drawn(page)


def shown_table(page):
    lines = drawn(page).locator("table.rows > tbody > tr:has(> th > .name)")
    names, counts = (lines.locator(kind).all_text_contents() for kind in (".name", ".count"))
    return list(zip(names, map(int, counts), strict=True))


def correct(page, label, name=None, within=".actions"):
    """Presses an edit's button, gives the name that it asks for, and waits until it is saved."""
    page.evaluate("document.querySelector('.toast')?.remove()")
    page.locator(within).get_by_role("button", name=label).first.click()
    if name:
        page.get_by_label("Name of the row").fill(name)
        page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_be_visible()
    expect(page.locator(".toast .failure")).to_have_count(0)
    return shown_table(page)


def saved(page, label, within):
    with page.expect_download() as download:
        page.locator(within).get_by_role("button", name=label, exact=True).first.click()
    return download.value.path().read_bytes()


def workbook_of(path, rows):
    book = openpyxl.Workbook()
    book.active.title = "一覧"
    for row in [HEADER, *rows]:
        book.active.append(row)
    book.save(path)
    return path


def test_from_a_dropped_workbook_to_next_months_file(visit, rows, tmp_path):
    (tmp_path / "work").mkdir()
    with Server(tmp_path / "work") as server:
        page = visit(server.address)
        page.set_input_files("[type=file]", workbook_of(tmp_path / "1月.xlsx", rows[:150]))
        for column, use in ("番号", "id"), ("発生日", "date"), ("発生状況", "text"):
            expect(page.get_by_label(column, exact=True)).to_have_value(use)
        expect(page.locator("table")).to_contain_text(rows[0][5])
        page.get_by_label("発生状況").select_option("")
        click(page, "Start")
        expect(page.get_by_role("alert")).to_contain_text("“Text”")
        page.get_by_label("発生状況").select_option("text")
        drawn(page).get_by_label("事故の型").select_option("outcome")
        click(page, "Start")
        expect(page.locator(".base")).to_have_text("1月 150 reports")
        click(page, "墜落・転落", ".sidebar").locator("table .count").first.click()
        expect(page.locator("article header").first).to_contain_text("1月.xlsx:一覧:")
        page.keyboard.press("Escape")
        old_name, _ = shown_table(drawn(page))[0]
        page.locator("table .name").first.click()
        before = correct(drawn(page), "Rename", "名付けた行", ".detail")
        bookmark = page.url.split("#")[1]

    with Server(tmp_path / "work") as server:
        page = click(click(visit(server.address), "1月.db"), "Data and corrections")
        content = workbook_of(tmp_path / "2月.xlsx", rows[:-1]).read_bytes()
        transfer = page.evaluate_handle(
            """(bytes) => {
                 const transfer = new DataTransfer();
                 transfer.items.add(new File([new Uint8Array(bytes)], "2月.xlsx"));
                 return transfer;
               }""",
            list(content),
        )
        page.dispatch_event("main", "drop", {"dataTransfer": transfer})
        expect(page.get_by_label("事故の型")).to_have_value("outcome")
        click(page, "Add")
        expect(page.locator(".base")).to_have_text("1月 219 reports")
        page.goto(f"{server.address.split('?')[0]}?key=of-an-earlier-run#{bookmark}")
        expect(page.locator("tr.open .name")).to_have_text("名付けた行")
        table = dict(shown_table(page))
        assert table["名付けた行"] > 1 and old_name not in table
        assert table["名付けた行"] >= dict(before)["名付けた行"]


def test_a_failure_names_the_control_that_mends_it(visit, tmp_path):
    lines = ['{"text": "床が濡れていたため、足が滑って転倒した。"}'] * 400
    (tmp_path / "bad.jsonl").write_text("\n".join([*lines, "{broken", *lines[:1]]))
    with Server(tmp_path, "new.db") as server:
        page = visit(server.address)
        page.set_input_files("[type=file]", tmp_path / "bad.jsonl")
        expect(page.get_by_text("Reading options")).to_be_visible()
        if not page.get_by_role("alert").count():
            click(page, "Start")
        expect(page.get_by_role("alert")).to_contain_text("“Skip unreadable rows”")
        assert "--" not in page.get_by_role("alert").inner_text()
        page.get_by_label("Skip unreadable rows").click()
        expect(page.get_by_role("alert")).to_have_count(0)
        click(page, "Start")
        expect(page.locator(".base")).to_contain_text("new")


def test_plain_text_is_cut_as_the_reader_chooses(visit, tmp_path):
    (tmp_path / "notes.txt").write_text(
        "床が濡れていた。\n足が滑った。\n\n台が傾いた。\n転落した。\n"
    )
    with Server(tmp_path) as server:
        page = visit(server.address)
        page.set_input_files("[type=file]", tmp_path / "notes.txt")
        click(page, "Reading options").get_by_label("One report is").select_option("line")
        expect(page.locator(".sample").first).to_have_text("床が濡れていた。")
        click(page, "Start")
        expect(page.locator(".base")).to_have_text("notes 4 reports")


def test_each_correction_gives_the_commands_numbers_and_can_be_undone(visit, server, command_table):
    page = visit(f"{server.address}#/causes?event=転落&top=99")
    steps = [shown_table(page)]
    assert steps[0] == command_table()
    (first, one), (second, two), *_ = steps[0]

    def step(*arguments, **options):
        steps.append(correct(page, *arguments, **options))
        assert steps[-1] == command_table()
        return dict(steps[-1])

    page.get_by_label(first, exact=True).check()
    page.get_by_label(second, exact=True).check()
    assert step("Merge", FORMULA)[FORMULA] >= one + two
    click(page, FORMULA, "table").locator(".wordings input").first.check()
    assert HOSTILE in step("Split off", HOSTILE)
    assert FORMULA not in step("Drop", within=".detail")
    page.locator("table .count").first.click()
    assert step("Move", "移した先", within="article")["移した先"] == 1
    page.keyboard.press("Escape")

    drawn(page)
    while steps.pop() and steps:
        assert correct(page, "Undo", within=".top") == steps[-1]
    assert command_table() == shown_table(page)


def test_a_suggestion_is_refused_for_good_or_accepted(visit, server):
    page = visit(f"{server.address}#/causes?all=1&top=999")
    table, suggestions = shown_table(page), page.locator(".suggestions li")
    first, (row, into) = (
        suggestions.first.inner_text(),
        suggestions.first.locator("b").all_inner_texts(),
    )
    assert correct(page, "Keep apart", within=".suggestions") == table
    assert first not in suggestions.all_inner_texts()
    correct(page, "Undo", within=".top")
    merged = dict(correct(page, "Merge", within=".suggestions"))
    assert row not in merged and merged[into] > dict(table)[into]


def test_reports_ticked_on_several_pages_move_together(visit, server, command_table):
    page = visit(f"{server.address}#/causes?event=転落&top=99")
    page.locator(".sum a").click()
    page.locator("article input").first.check()
    click(page, "Next ›").locator("article input").first.check()
    assert dict(correct(page, "Move", "二件"))["二件"] == dict(command_table())["二件"] == 2


def test_every_number_opens_that_many_reports(visit, server):
    page = visit(server.address)
    name = shown_table(show(page, "causes?event=転落"))[0][0]
    places = [f"causes?event=転落&tab={tab}" for tab in ("measures", "by", "trend", "effects")]
    places += [
        f"causes?event=転落&open={name}&where=業種=建設",
        "requests",
        "requests?tab=by",
        "chains",
    ]
    for place in [*places, "pairs", "pairs?event=転落"]:
        links = show(page, place).locator("a.count[href*=reports]")
        counts = links.evaluate_all("(all) => all.map((a) => [a.hash, a.textContent])")
        assert counts, place
        for address, count in counts[:: len(counts) // 3 + 1]:
            pager = show(page, address[2:]).locator(".pager span").first
            assert pager.inner_text().endswith(f" of {count}"), address


def test_a_report_shows_its_marks_columns_and_source_as_text(visit, server, rows):
    page = visit(
        f"{server.address}#/causes?{urlencode({'event': '転落', 'where': f'業種={HOSTILE}'})}"
    )
    page.locator("table .count").first.click()
    report = page.locator("article")
    expect(report.locator("p")).to_have_text(rows[-1][5])
    expect(report.locator("mark.cause")).to_contain_text("バランスを崩")
    expect(report.locator("mark.effect")).to_contain_text("転落")
    expect(report.locator("header")).to_have_text(f"{HOSTILE}事故.csv:{len(rows) + 1}")
    expect(report.locator("dl")).to_contain_text(f"経験{FORMULA}")
    assert page.locator("img").count() == 0


def test_exports_hold_the_table_and_no_formula(visit, server, command_table):
    page = visit(f"{server.address}#/causes?event=転落&top=99")
    page.locator("table [type=checkbox]").first.check()
    table = correct(page, "Rename", FORMULA)
    (_, count), second = table[:2]
    card = ".card:has(table)"

    sheet = openpyxl.load_workbook(io.BytesIO(saved(page, "Excel", card))).worksheets[0]
    assert [tuple(row[:2]) for row in list(sheet.values)[1 : len(table) + 1]] == table
    assert sheet["A2"].data_type == "s"
    lines = list(csv.reader(io.StringIO(saved(page, "CSV", card).decode("utf-8-sig"))))
    assert [line[:2] for line in lines[1:3]] == [
        [f"'{FORMULA}", str(count)],
        list(map(str, second)),
    ]

    click(page, "Copy", card)
    expect(page.locator(".toast")).to_contain_text("Copied")
    pasted = list(
        csv.reader(io.StringIO(page.evaluate("navigator.clipboard.readText()")), "excel-tab")
    )
    assert pasted[0] == ["Cause", "Reports", "Share", "Cumulative"]
    assert pasted[1][:2] == [f"'{FORMULA}", str(count)]
    assert sum(int(line[1]) for line in pasted[1:-1]) == int(pasted[-1][1])

    drawing = "".join(ElementTree.fromstring(saved(page, "SVG", "main")).itertext())
    assert "Causes of 転落" in drawing and FORMULA in drawing and second[0] in drawing
    picture = saved(page, "PNG", "main")
    assert picture.startswith(b"\x89PNG") and int.from_bytes(picture[16:20]) > 1500
    assert len(picture) > 20_000


def test_an_a4_print_has_every_name_and_number(visit, server, tmp_path):
    def printed():
        page.pdf(path=tmp_path / "page.pdf", prefer_css_page_size=True)
        tool = ["pdftotext", "-raw", tmp_path / "page.pdf", "-"]
        return "".join(subprocess.check_output(tool, text=True).split())

    page = visit(f"{server.address}#/causes?event=転落", color_scheme="dark")
    page.locator("table [type=checkbox]").first.check()
    table = correct(page, "Rename", LONG_NAME)
    text = printed()
    assert "(A4)" in subprocess.check_output(["pdfinfo", tmp_path / "page.pdf"], text=True)
    assert all(name in text for name, _ in table) and text.count(LONG_NAME) == 2
    assert "Undo" not in text and "Excel" not in text

    cells = show(page, "causes?event=転落&tab=trend&step=month").locator(".cross tr")
    lines = ["".join(line.split()) for line in cells.all_text_contents()]
    text = printed()
    assert len(lines) > 30 and [line for line in lines[1:] if line not in text] == []
    assert LONG_NAME in text and "Nocausetold" in text


def test_back_reload_and_language_keep_the_place(visit, server):
    page = visit(f"{server.address}#/causes?event=転落", viewport={"width": 1100, "height": 500})
    name = shown_table(page)[3][0]
    page.locator("table .name").nth(3).focus()
    page.keyboard.press("Enter")
    expect(page.locator("tr.open .name")).to_be_focused()
    scrolled = page.evaluate("scrollY")
    assert scrolled > 0
    for leave in (
        lambda: (page.locator(".views a").nth(2).dispatch_event("click"), drawn(page).go_back()),
        page.reload,
        lambda: page.get_by_text("日本語").dispatch_event("click"),
    ):
        leave()
        expect(page.locator("tr.open .name")).to_have_text(name)
        assert drawn(page).evaluate("scrollY") == scrolled
    expect(page.locator("h1")).to_have_text("「転落」の原因")
    expect(show(page, "causes?event=転落&open=昔の行").locator(".empty")).to_contain_text("昔の行")


def test_search_waits_for_the_input_method_and_filters_follow(visit, server, command_table):
    page = visit(server.address)
    page.keyboard.press("/")
    keys = page.context.new_cdp_session(page)
    keys.send(
        "Input.imeSetComposition", {"text": "てんらく", "selectionStart": 4, "selectionEnd": 4}
    )
    keys.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229},
    )
    keys.send("Input.insertText", {"text": "転落した"})
    assert "event" not in page.url
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Causes of 転落した")
    assert shown_table(page) == command_table()[:20]

    click(page, "＋ Filter").get_by_label("Column").select_option("業種")
    page.locator("dialog").get_by_label("建設").check()
    click(page, "Apply")
    expect(page.locator(".filters .chip")).to_contain_text("業種=建設")
    assert shown_table(page) == command_table("--where", "業種=建設")
    expect(click(page, "Pairs").locator(".filters .chip")).to_contain_text("業種=建設")


def test_the_snapshot_has_the_same_views_offline_and_fits_a_phone(visit, server, tmp_path):
    live = visit(f"{server.address}#/causes?event=転落")
    table = shown_table(live)
    click(live, "Save a report").locator("dialog").get_by_label("業種").check()
    live.get_by_label("Title").fill(HOSTILE)
    (tmp_path / "report.html").write_bytes(saved(live, "Save", "dialog"))
    assert Snapshot(tmp_path / "report.html").data["masked"]

    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    page = visit((tmp_path / "report.html").as_uri(), offline=True, **phone)
    expect(page.locator(".base")).to_contain_text(HOSTILE)
    expect(page.locator(".cards h2").first).to_contain_text("転落")
    expect(page.locator(".colophon")).to_contain_text("masked automatically")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"
    for view in VIEWS:
        assert show(page, view).locator("main :is(table, svg)").count(), view
        assert page.locator(".failure, main input, [href*=reports]").count() == 0, view
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view
    assert shown_table(show(page, "causes?event=転落")) == table
    expect(click(page, table[0][0], "table").locator(".quotes mark").first).to_be_visible()
    assert table[0][0] in saved(page, "CSV", ".card:has(table)").decode()
