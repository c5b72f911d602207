"""How soon the dashboard stands: on the sample, and on a saved million that was opened before."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.browser import DASHBOARD, TINY, chromium, drawn, new_page, serving, settled
from benchmarks.commands import MILLION, run_command, simulated
from benchmarks.figures import Figure

PAGES = ("Threads", "Subjects", "Members", "Roles", "Changes", "Graph", "Classes", "Data")
STARTS = 3


def measure(folder: Path) -> Iterator[Figure]:
    with chromium() as browser, TemporaryDirectory(dir=folder) as temporary:
        home = Path(temporary)
        run_command("import", simulated(folder, MILLION), f"--out={home / 'million.socroles'}")
        peer = median(_sitting(browser, TINY, home, port="--server.port")[0] for _ in range(STARTS))
        for label, command in (("the sample", DASHBOARD), ("a saved million", (*DASHBOARD, home / "million.socroles"))):
            _sitting(browser, command, home, PAGES)
            sittings = [_sitting(browser, command, home, PAGES * 2) for _ in range(STARTS)]
            start, *visits = map(median, zip(*sittings, strict=True))
            yield Figure(f"{label}, opened before, to the finished Overview, against a tiny page", start, peer, 1.5)
            for name, first, second in zip(PAGES, visits, visits[len(PAGES) :], strict=False):
                yield Figure(f"{name} there, the first visit against the second", first, second, 1.5)


def _sitting(
    browser: Browser, command: Sequence[str | Path], home: Path, visits: Sequence[str] = (), port: str = "--port"
) -> list[float]:
    """The seconds from the command to its finished first page, and then those of each visit."""
    page, begun = new_page(browser), time.perf_counter()
    page.set_default_timeout(600_000)
    with serving(command, home, port) as server, page:
        page.goto(server.link())
        drawn(page)
        return [settled(page) - begun, *(_visit(page, name) for name in visits)]


def _visit(page: Page, name: str) -> float:
    begun = time.perf_counter()
    page.get_by_role("link", name=name).first.click()
    page.get_by_role("heading", name=name, exact=True, level=1).wait_for()
    return settled(page) - begun
