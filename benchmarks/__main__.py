"""Print a table of the chosen benchmarks; by default, of all that the given data allow."""

import argparse
import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import backups, commands, costs, dashboard, moving, opening, real, solvers
from benchmarks.figures import Figure

SIMULATED: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "sliders": dashboard.sliders,
    "graph": moving.largest_graph,
    "start": opening.measure,
    "one-thread": costs.one_thread,
    "analyze": commands.million,
    "backups": backups.measure,
    "solvers": lambda _: solvers.measure(),
    "memory": dashboard.memory,
    "largest": commands.largest,
}
REAL: dict[str, Callable[[Path, Path], Iterator[Figure]]] = {
    "small": costs.small_forum,
    "subjects": costs.subjects,
    "discourse": real.discourse,
    **{name: partial(real.against_release, name) for name in real.EXPORTS},
    "drags": moving.drags,
    "cluster": real.cluster,
    "saved": real.saved,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(SIMULATED | REAL))
    parser.add_argument("--data", type=Path, help="the folder of real exports that benchmarks/replicas.py names")
    parser.add_argument("--keep", type=Path, help="a folder in which the inputs stay for the next run")
    parser.add_argument("--largest", type=int, default=30, metavar="MILLIONS", help="the messages of `largest`")
    given = parser.parse_args()
    SIMULATED["largest"] = partial(commands.largest, messages=given.largest * commands.MILLION)
    names = given.names or [*(REAL if given.data else ()), *SIMULATED]
    if unknown := set(names) - set(SIMULATED | REAL):
        parser.error(f"no benchmark is called {unknown.pop()}")
    if not given.data and (needy := set(names) & set(REAL)):
        parser.error(f"{needy.pop()} needs --data")

    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}\n")
    print("| work | socroles | peer | ratio | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="socroles-bench-") as temporary:
        folder = (given.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            for figure in REAL[name](folder, given.data.resolve()) if name in REAL else SIMULATED[name](folder):
                print(figure, flush=True)


if __name__ == "__main__":  # a cluster's workers load this module too
    main()
