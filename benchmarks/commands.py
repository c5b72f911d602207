"""`socroles analyze` on one and on ten million messages, against pandas reading the same file."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.browser import SOCROLES
from benchmarks.figures import Figure, seconds

MEMBERS = 100_000
MILLION = 1_000_000


def simulated(folder: Path, messages: int, members: int = MEMBERS) -> Path:
    out = folder / f"simulated-{members}-{messages}"
    if not out.exists():
        run_command("simulate", f"--members={members}", f"--messages={messages}", f"--out={out}")
    return out / "messages.csv"


def measure(folder: Path) -> Iterator[Figure]:
    table = simulated(folder, MILLION)
    reading = median(seconds(lambda: pd.read_csv(table)) for _ in range(3))
    took, memory = sorted(run_command("analyze", table, f"--out={folder / 'results'}") for _ in range(3))[1]
    yield Figure("`analyze`, 1 million messages, against `read_csv`", took, reading, 30)
    yield Figure("its peak memory, against the limit", memory, 2, 1, "GB")
    longer, memory = run_command(
        "analyze", simulated(folder, 10 * MILLION, 10 * MEMBERS), f"--out={folder / 'results'}"
    )
    yield Figure("`analyze`, 10 million messages, against 1 million", longer, took, 15)
    yield Figure("its peak memory, against the limit", memory, 4, 1, "GB")


def run_command(*arguments: str | Path) -> tuple[float, float]:
    """Seconds, and peak resident memory in GB."""
    start = time.perf_counter()
    process = subprocess.Popen([*SOCROLES, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"socroles {arguments[0]} failed.")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
