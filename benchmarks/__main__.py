"""Print a table of the chosen benchmarks, by default all of them."""

import argparse
import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import backups, commands, dashboard, solvers
from benchmarks.figures import Figure

BENCHMARKS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "sliders": dashboard.sliders,
    "start": dashboard.start,
    "analyze": commands.measure,
    "backups": backups.measure,
    "solvers": lambda _: solvers.measure(),
    "memory": dashboard.memory,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"no benchmark is called {unknown.pop()}")

print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}\n")
print("| work | socroles | peer | ratio | target |\n|---|---|---|---|---|")
with tempfile.TemporaryDirectory(prefix="socroles-bench-") as folder:
    for name in names:
        for figure in BENCHMARKS[name](Path(folder)):
            print(figure, flush=True)
