"""Times clicks and edits in the workbench, from the press until Chromium has painted the result."""

import shutil
import statistics
import subprocess
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from timing import duration, table

DOCUMENTS = 100_000

# What is pressed, in turn. Each visit starts with a new page, so that no answer is remembered.
STEPS = {
    "Open an outcome's table": ".sidebar .list a:nth-child(7)",
    "Open a row": "table .name",
    "Its own causes": ".detail [href*='detail=deeper']",
    "Its trend": ".detail [href*='detail=trend']",
    "Its reports": "table a.count",
    "Edit: move a report": "article footer button:not(:last-child)",
    "Close them": ".close",
    "The tree of causes": "[href*='tab=tree']",
    "The breakdown": "[href*='tab=by']",
    "The trend": "[href*='tab=trend']",
    "Back to the table": "[href*='tab=table']",
    "Edit: merge two rows": ".suggestions button",
    "Edit: undo": ".toast button",
    "The commonest outcome's table": ".sidebar .list a",
    "The front page, whose tables then appear in turn": ".views [href*=causes]",
    "Every outcome, which codes all the documents anew": ".sidebar > .onward",
    "The requests": ".views [href*=requests]",
    "The pairs": ".views [href*=pairs]",
    "The chains": ".views [href*=chains]",
}

PRESS = """(target) => new Promise((painted) => {
  const [page, start] = [document.getElementById("page"), performance.now()];
  const finish = () => setTimeout(() => painted((performance.now() - start) / 1000));
  new MutationObserver(() => requestAnimationFrame(finish)).observe(page, { childList: true });
  target.click();
})"""


def visit(page: Page, address: str, server: int) -> list[tuple[float, ...]]:
    """For each step: its seconds, and those of the CPU in the server and in the page."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def clocks() -> tuple[float, float]:
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        nanoseconds = int(Path(f"/proc/{server}/schedstat").read_text().split()[0])
        return nanoseconds / 1e9, metrics["ThreadTime"]

    page.goto(address)
    times = []
    for selector in STEPS.values():
        page.locator("#page[aria-busy=false]:not(:has([aria-busy=true]))").wait_for(timeout=0)
        target = page.locator(selector).first.element_handle()
        before = clocks()
        seconds = target.evaluate(PRESS)
        times.append((seconds, *(now - then for now, then in zip(clocks(), before, strict=True))))
    page.close()
    return times


def time_workbench(jitai: Path, base: Path, rounds: int) -> str:
    command = [str(jitai), "serve", str(base), "--port", "0", "--no-browser", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            address = server.stdout.readline().strip()
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                visits = [visit(browser.new_page(), address, server.pid) for _ in range(rounds)]
        finally:
            server.terminate()
    rows = []
    for step, name in enumerate(STEPS):
        kinds = zip(*(times[step] for times in visits), strict=True)
        rows.append([name, *(duration(statistics.median(times)) for times in kinds)])
    return table([f"On {DOCUMENTS:,} documents", "Time", "CPU: server", "CPU: page"], rows)
