"""What a small forum costs beyond its imports, and what single steps add."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import replicas
from benchmarks.commands import MILLION, analyzed, simulated
from benchmarks.figures import Figure, seconds
from socroles_core import analyze

IMPORTS = "import duckdb, pandas, plotly.graph_objects, sklearn"
FRENCH_META = "stackexchange/french.meta.zip"


def small_forum(folder: Path, data: Path) -> Iterator[Figure]:
    own = min(analyzed(data / FRENCH_META, folder).seconds for _ in range(3))
    peer = seconds(lambda: subprocess.run([sys.executable, "-c", IMPORTS], check=True), 3)
    yield Figure("`analyze`, French meta, against importing pandas, DuckDB, scikit-learn and Plotly", own, peer, 2.5)


def subjects(folder: Path, data: Path) -> Iterator[Figure]:
    def added(source: Path) -> float:
        analysis = analyze(source, settings={"review.subjects": "text"})
        _ = analysis.threads, analysis.health
        return seconds(lambda: (analysis.subjects, analysis.trends, analysis.repeats))

    work = "subjects, their trends and repeated questions"
    yield Figure(f"{work} of Urho3D, against the limit", added(data / replicas.DISCOURSE), 3, 1)
    yield Figure("those of a million simulated messages", added(simulated(folder, MILLION)), 15, 1)


def one_thread(folder: Path) -> Iterator[Figure]:
    def crowded(members: int) -> float:
        with (table := folder / f"one-thread-{members}.csv").open("w", newline="") as file:
            rows = [(number, 1, f"m{number}", 1_700_000_000 + 600 * number, "Signed.") for number in range(members)]
            csv.writer(file).writerows([("message_id", "thread_id", "author", "created_at", "text"), *rows])
        return analyzed(table, folder).seconds

    yield Figure("`analyze`, one thread of 20,000 members, against 10,000", crowded(20_000), crowded(10_000), 2.5)
