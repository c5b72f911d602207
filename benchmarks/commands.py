"""`socroles analyze` on simulated messages: a million against version 0.2.0, and the memory of 30 million."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.browser import SOCROLES
from benchmarks.figures import Figure

ROOT = Path(__file__).parents[1]
RELEASE = "f1dfaf8"
MEMBERS = 100_000
MILLION = 1_000_000


class Run(NamedTuple):
    seconds: float
    memory: float  # the peak in GB, with that of its workers
    processor: float  # seconds, likewise


def simulated(folder: Path, messages: int, members: int = MEMBERS) -> Path:
    out = folder / f"simulated-{members}-{messages}"
    if not out.exists():
        run_command("simulate", f"--members={members}", f"--messages={messages}", f"--out={out}")
    return out / "messages.csv"


def million(folder: Path) -> Iterator[Figure]:
    table = simulated(folder, MILLION)
    own, peer = analyzed(table, folder), analyzed(table, folder, released(folder))
    yield side_by_side("`analyze`, a million simulated messages", own, peer, 1)
    yield Figure("its peak memory, against the limit", own.memory, 2, 1, "GB")


def largest(folder: Path, messages: int = 30 * MILLION) -> Iterator[Figure]:
    own = analyzed(simulated(folder, messages, messages // 100), folder)
    work = f"peak memory of {messages / MILLION:g} million simulated messages ({own.seconds:.0f} s), against the limit"
    yield Figure(work, own.memory, 4, 1, "GB")


def side_by_side(work: str, own: Run, peer: Run, at_most: float) -> Figure:
    used = f"processor: {own.processor:.0f} s and {peer.processor:.0f} s"
    return Figure(f"{work}, against 0.2.0 ({used})", own.seconds, peer.seconds, at_most)


def released(folder: Path) -> Path:
    """The code of version 0.2.0, out of the repository's history."""
    if not (code := folder / RELEASE).exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "socroles_core"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as packed:
            packed.extractall(code, filter="data")
        run_command("--version", code=code)
    return code


def analyzed(source: Path, folder: Path, code: Path = ROOT) -> Run:
    return run_command("analyze", source, f"--out={folder / f'results-{code.name}'}", code=code)


def imported(source: Path, folder: Path, *options: str, code: Path = ROOT) -> Run:
    with tempfile.TemporaryDirectory(dir=folder) as out:
        return run_command("import", source, f"--out={out}/new.socroles", *options, code=code)


def run_command(*arguments: str | Path, code: Path = ROOT) -> Run:
    """One command, by the package that lies in `code`."""
    start, peak, ended = time.perf_counter(), 0, threading.Event()
    process = psutil.Popen([*SOCROLES, *arguments], stdout=subprocess.DEVNULL, cwd=code)

    def watch() -> None:
        nonlocal peak
        while not ended.wait(0.25):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))

    threading.Thread(target=watch, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    ended.set()
    if status:
        raise RuntimeError(f"socroles {arguments[0]} failed.")
    alone = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, max(peak, alone) / 1e9, usage.ru_utime + usage.ru_stime)
