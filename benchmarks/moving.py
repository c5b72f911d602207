"""The live pictures in Chromium: how often they are drawn anew while a hand is down, or while they play."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.browser import DASHBOARD, chromium, drag_to, new_page, serving, settled
from benchmarks.commands import simulated
from benchmarks.figures import Figure

SECONDS = 3
_FRAMES = "() => Number(document.querySelector('.live canvas').dataset.frames)"
# Counts the different curves that the chart of the terms has shown.
_WATCH_TERMS = """() => {
    let last = '';
    window.updates = 0;
    setInterval(() => {
        const now = document.querySelector('[class*="chart-terms"] .js-line')?.getAttribute('d') ?? last;
        window.updates += now != last;
        last = now;
    }, 10);
}"""
# A hand that moves on every frame, and never to a stop twice.
# Playwright's own mouse waits for each event, and would be what is measured.
_SWEEP = """([input, low, high, seconds]) => new Promise(done => {
    const began = performance.now();
    const step = () => {
        const gone = (performance.now() - began) / 1000;
        input.value = Math.round(input.max * (low + (high - low) * Math.max(1 - gone / seconds, 0)));
        input.dispatchEvent(new Event('input'));
        gone < seconds ? requestAnimationFrame(step) : done();
    };
    step();
})"""


def largest_graph(folder: Path) -> Iterator[Figure]:
    """3,000 members and 15,000 ties. Seconds a frame, against a thirtieth."""
    with (
        chromium() as browser,
        TemporaryDirectory(dir=folder) as home,
        serving((*DASHBOARD, simulated(folder, 200_000, 5_000)), Path(home)) as server,
        new_page(browser) as page,
    ):
        page.goto(server.link("graph"))
        page.get_by_text("the strongest 15,000").wait_for()
        yield Figure("a frame while the threshold is dragged", _dragged(page, "Threshold", 0, 0.3, _FRAMES), 1 / 30, 1)
        for name in ("graph", "roles"):
            page.goto(server.link(name))
            settled(page)
            page.get_by_role("button", name="Play").click()
            before, begun = page.evaluate(_FRAMES), time.perf_counter()
            page.wait_for_timeout(1000 * SECONDS)
            each = (time.perf_counter() - begun) / (page.evaluate(_FRAMES) - before)
            yield Figure(f"a frame of Play, on {name.capitalize()}", each, 1 / 30, 1)


def drags(folder: Path, data: Path) -> Iterator[Figure]:
    """Urho3D's breakpoints and m, which Python works out anew for each update."""
    with (
        chromium() as browser,
        TemporaryDirectory(dir=folder) as home,
        serving((*DASHBOARD, data / "discourse" / "urho3d.zip"), Path(home)) as server,
        new_page(browser) as page,
    ):
        page.goto(server.link("classes"))
        settled(page)
        page.evaluate(_WATCH_TERMS)
        each = _dragged(page, "Low until", 0, 0.7, "() => window.updates")
        yield Figure("an update while a breakpoint is dragged, Urho3D", each, 1 / 5, 1)
        page.goto(server.link("roles"))
        yield Figure("an update while m is dragged, Urho3D", _dragged(page, "Fuzziness", 0, 0.8, _FRAMES), 1 / 3, 1)


def _dragged(page: Page, name: str, low: float, high: float, counter: str) -> float:
    settled(page)
    drag_to(page, slider := page.get_by_role("slider", name=name), high)
    before, begun = page.evaluate(counter), time.perf_counter()
    page.evaluate(_SWEEP, [slider.element_handle(), low, high, SECONDS])
    each = (time.perf_counter() - begun) / (page.evaluate(counter) - before)
    page.mouse.up()
    return each
