"""One measured figure, beside its peer and its target."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    own: float
    peer: float
    at_most: float  # times the peer
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.own / self.peer
        said = (
            f"{ratio:.2f} (at most {self.at_most:g})"
            if self.at_most >= 1
            else f"1/{1 / ratio:.3g} (at most 1/{1 / self.at_most:g})"
        )
        verdict = "met" if ratio <= self.at_most else "missed"
        return f"| {self.work} | {self.own:.3g} {self.unit} | {self.peer:.3g} {self.unit} | {said} | {verdict} |"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The quickest of so many runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
