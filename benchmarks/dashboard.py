"""The dashboard in Chromium: its sliders at 100,000 members and its memory over a long sitting."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

from benchmarks.browser import DASHBOARD, TINY, Server, chromium, new_page, nudge, serving, settled
from benchmarks.commands import MILLION, simulated
from benchmarks.figures import Figure

MOVES = 5  # each to a value not seen before, after a pause of about half a second

# page, tab, slider, the chart that it redraws, and the most times the tiny page's redraw that it may take
SLIDERS = (
    ("graph", None, "Threshold", "network", 4),
    ("classes", None, "Medium from", "terms", 4),
    ("classes", "Usefulness", "Weight of Creativeness", "core", 4),
    ("roles", None, "Fuzziness, m", "role-map", 8),
    ("roles", "Distance and weights", "Weight of Recognition", "role-map", 8),
    ("roles", None, "Number of roles, c", "role-map", 8),
)


def sliders(folder: Path) -> Iterator[Figure]:
    with chromium() as browser:
        with serving(TINY, folder, "--server.port") as server, new_page(browser) as page:
            page.goto(server.link())
            peer = median(_moves(page, "Height", "tiny", ["ArrowRight"] * 2 * MOVES))
        for name, tab, slider, chart, at_most in SLIDERS:
            with _on_a_million(folder) as server, new_page(browser) as page:
                _visit(page, server, name, tab)
                own = median(_moves(page, slider, chart, ["ArrowRight"] * MOVES))
            yield Figure(f"slider “{slider}” to the redrawn chart", own, peer, at_most)
        with _on_a_million(folder) as server, new_page(browser) as page:
            _visit(page, server, "", None)
            own = median(_choose_period(page, f"2024-{month:02}") for month in range(11, 11 - MOVES, -1))
        yield Figure("another period to the redrawn Overview", own, peer, 4)


def memory(folder: Path) -> Iterator[Figure]:
    """The second half of a long sitting against the first, by which time every cache is full."""
    with (
        chromium() as browser,
        _on_a_million(folder) as server,
        new_page(browser) as page,
    ):
        sizes = []
        for key in ("ArrowRight", "ArrowLeft"):
            for (name, tab, slider, *_), count in zip(SLIDERS, (40, 30, 5, 15, 5, 5), strict=True):
                _visit(page, server, name, tab)
                for _ in range(count):
                    page.get_by_role("slider", name=slider).press(key)
                    settled(page)
            sizes.append(_resident(server))
        yield Figure("memory after 200 slider moves, against 100", sizes[1], sizes[0], 1.25, "GB")

        sizes = []
        _visit(page, server, "data", None)
        for number in range(10):
            table = simulated(folder, 100_000 + number, 10_000)
            page.locator("input[type=file]").first.set_input_files(table)
            page.get_by_text(f"{100_000 + number:,} messages").wait_for()
            settled(page)
            sizes.append(_resident(server))
        yield Figure("memory after ten uploads, against five", sizes[9], sizes[4], 1.25, "GB")


@contextmanager
def _on_a_million(folder: Path) -> Iterator[Server]:
    """With a data folder of its own, since a moved slider is kept for the next start."""
    with (
        TemporaryDirectory(dir=folder) as home,
        serving((*DASHBOARD, simulated(folder, MILLION)), Path(home)) as server,
    ):
        yield server


def _visit(page: Page, server: Server, name: str, tab: str | None) -> None:
    page.goto(server.link(name))
    settled(page)
    if tab:
        page.get_by_role("tab", name=tab).click()


def _moves(page: Page, slider: str, chart: str, keys: list[str]) -> list[float]:
    times = []
    for key in keys:
        settled(page)
        times.append(nudge(page, page.get_by_role("slider", name=slider), chart, key))
    return times


def _choose_period(page: Page, period: str) -> float:
    settled(page)
    page.get_by_role("combobox", name="Period", exact=True).click()
    page.keyboard.type(period)
    page.get_by_role("option", name=period).wait_for()
    return nudge(page, page.get_by_role("combobox", name="Period", exact=True), "writers", "Enter")


def _resident(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e9
