"""A dashboard in a real browser, for the benchmarks and the journey tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

SOCROLES = (sys.executable, "-m", "socroles_core")
DASHBOARD = (*SOCROLES, "--no-browser")
TINY = (
    *(sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("tiny_page.py")),
    *("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"),
)
PATIENCE_MS = 120_000
THUMB = 16  # pixels, of a slider

# A skeleton stands in for an element whose code the browser is still loading.
_AT_REST = '[data-test-script-state="notRunning"]:not(:has([data-testid="stSkeleton"]))'
# What a live picture shows now, as its pixels, or else the first chart, from Plotly's own record of it.
_DRAWN = """selector => {
    const canvas = document.querySelector(selector.replace('chart-', 'live-') + ' canvas[data-frames]');
    if (canvas) return canvas.toDataURL();
    const chart = document.querySelector(selector + ' .js-plotly-plot');
    return chart?._fullData && chart.querySelector('.main-svg')
        ? JSON.stringify([chart.data, chart.layout.shapes]) : '';
}"""


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    token: str = ""  # the owner's, where the server printed one

    def link(self, path: str = "") -> str:
        """As the owner first opens it."""
        joiner = "&" if "?" in path else "?"
        return f"{self.url}/{path}" + (f"{joiner}token={self.token}" if self.token else "")


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=quiet) as browser,
    ):
        yield browser


@contextmanager
def serving(command: Sequence[str | Path], home: Path, port_option: str = "--port") -> Iterator[Server]:
    """Run a server on a free loopback port. Its saved communities, cache and temporary files go under `home`."""
    port = free_port()
    (home / "tmp").mkdir(parents=True, exist_ok=True)
    folders = {"SOCROLES_HOME": "saved", "TMPDIR": "tmp", "XDG_CACHE_HOME": "cache"}
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    with subprocess.Popen(
        [*command, f"{port_option}={port}"], env=environment, cwd=home, stdout=subprocess.PIPE
    ) as process:
        try:
            wait_for_port(port, process)
            # Streamlit's own command, as which a peer runs, announces nothing.
            token = _printed_token(process) if port_option == "--port" else ""
            yield Server(f"http://127.0.0.1:{port}", process, token)
        finally:
            process.terminate()
            process.wait()  # with its output still open: Streamlit never stops if it cannot say so


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _printed_token(process: subprocess.Popen[bytes]) -> str:
    line = next(line for line in process.stdout or () if line.startswith(b"socroles is at"))
    return "".join(re.findall(r"token=(\S+)", line.decode()))


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


def new_page(browser: Browser) -> Page:
    """In a context of its own, as another person's browser would be."""
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(PATIENCE_MS)
    return page


def settled(page: Page) -> float:
    """Wait until the page has been drawn, and no run has begun for a moment. It gives the time of coming to rest."""
    page.wait_for_selector("h1")
    quiet_checks, since = 0, 0.0
    while quiet_checks < 4:
        page.wait_for_function("selector => document.querySelector(selector)", arg=_AT_REST, polling=20)
        since = since if quiet_checks else time.perf_counter()
        page.wait_for_timeout(100)
        quiet_checks = quiet_checks + 1 if page.locator(_AT_REST).count() else 0
    return since


def container(chart: str) -> str:
    """A chart's selector. Until a run ends, Streamlit may retain the chart that it replaced."""
    return f'[class*="st-key-chart-{chart}"]:not([data-retained])'


def drawn(page: Page, chart: str = "") -> str:
    """What a chart shows, once it is there."""
    return page.wait_for_function(_DRAWN, arg=container(chart), polling=20).json_value()


def nudge(page: Page, slider: Locator, chart: str, key: str = "ArrowRight") -> float:
    """Press a key on a slider, and return the seconds until the chart has been redrawn with other content."""
    page.evaluate("before => { window.before = before }", drawn(page, chart))
    slider.focus()
    start = time.perf_counter()
    page.keyboard.press(key)
    page.wait_for_function(
        f"selector => !['', window.before].includes(({_DRAWN})(selector))", arg=container(chart), polling=20
    )
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return time.perf_counter() - start


def drag_to(page: Page, slider: Locator, share: float) -> None:
    """Take hold of a slider and move it to this share of its way. The hand stays down."""
    box = slider.bounding_box() or {"x": 0, "y": 0, "width": 0, "height": 0}
    now = slider.evaluate("input => input.value / input.max")
    start, end = (box["x"] + THUMB / 2 + (box["width"] - THUMB) * part for part in (now, share))
    page.mouse.move(start, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(end, middle, steps=5)
