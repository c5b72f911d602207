"""The few types, phrases and checks that every package uses."""

import ipaddress
import time
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

VERSION = "0.3.0"
SECONDS_BETWEEN_REPORTS = 0.1

FloatArray = NDArray[np.floating]
IntArray = NDArray[np.integer]
BoolArray = NDArray[np.bool_]

# Told what is being done and, where that is known, which share of it is finished.
Progress = Callable[[str, float | None], None]


def silent(task: str, share: float | None) -> None:
    """The progress report for callers who want none."""


def throttled(progress: Progress) -> Progress:
    """For work on each of many files: drawing a progress bar costs more than reading a small one."""
    last_task, last_time = "", 0.0

    def report(task: str, share: float | None) -> None:
        nonlocal last_task, last_time
        if task.partition(" ")[0] != last_task or time.monotonic() - last_time > SECONDS_BETWEEN_REPORTS:
            last_task, last_time = task.partition(" ")[0], time.monotonic()
            progress(task, share)

    return report


def counted(number: float, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "reply", "replies"), counted(1200, "tie")
    ('1 reply', '1,200 ties')
    """
    return f"{number:,.0f} {noun if round(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a sentence lists them.

    >>> listed(["likes", "shares", "polls"])
    'likes, shares and polls'
    """
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def shortened(words: str, length: int) -> str:
    """At most `length` characters, of which the last shows that there were more."""
    return words if len(words) <= length else words[: length - 1].rstrip() + "…"


def is_loopback(host: str) -> bool:
    """Whether a name or address stands for this computer alone.

    >>> [is_loopback(host) for host in ("localhost", "[::1]", "0.0.0.0")]
    [True, True, False]
    """
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
