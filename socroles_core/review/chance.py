"""How far a change between two periods lies from what chance would give, in standard deviations."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from socroles_core.review.health import Health

Deviation = Callable[[Health, int, int], float]


def _standard(difference: float, variance: float, step: float = 1) -> float:
    """In standard deviations, less half a step, since counts are whole."""
    return float(np.sign(difference) * max(abs(difference) - step / 2, 0) / np.sqrt(variance)) if variance > 0 else 0.0


def _rate(count: str, least_variance: str, by_member: Callable[[Health, int], pd.Series] | None = None) -> Deviation:
    """Per day, as periods differ in length. People write in bursts, so one member's swing is one piece of evidence."""

    def deviation(health: Health, before: int, now: int) -> float:
        figures = health.figures.iloc[[before, now]]
        (earlier, later), share = figures[count], figures["days"].iloc[1] / figures["days"].sum()
        variance = figures[least_variance].sum() * share * (1 - share)
        if by_member:
            swings = (by_member(health, now) * (1 - share)).sub(by_member(health, before) * share, fill_value=0)
            variance = max(variance, (swings**2).sum())
        return _standard(later - share * (earlier + later), variance)

    return deviation


def _share(part: str, whole: str) -> Deviation:
    def deviation(health: Health, before: int, now: int) -> float:
        parts, wholes = (health.figures[name].iloc[[before, now]].to_numpy(float) for name in (part, whole))
        if not wholes.all():
            return 0.0
        usual, weight = parts.sum() / wholes.sum(), wholes[1] / wholes.sum()
        return _standard(parts[1] - usual * wholes[1], usual * (1 - usual) * wholes[0] * weight)

    return deviation


def _trouble(health: Health, before: int, now: int) -> float:
    """One quarrel brings many flags, so the thread is the piece of evidence, and not the message."""
    figures = health.figures.iloc[[before, now]]
    in_a_thread = figures["trouble_clustering"].sum() / max(figures["trouble"].sum(), 1)
    return _share("trouble", "messages")(health, before, now) / np.sqrt(max(in_a_thread, 1))


def _writers(health: Health, before: int, now: int) -> float:
    """McNemar's test: only those who wrote in just one of the two periods tell of a change."""
    earlier, later = (health.messages_by_member(win).index for win in (before, now))
    both = len(np.intersect1d(earlier, later, assume_unique=True))
    days = health.figures["days"].iloc[[before, now]]
    by_length = (days.iloc[1] / days.iloc[0] - 1) * (len(earlier) - both)  # a longer period catches more passers-by
    return _standard(len(later) - len(earlier) - by_length, len(earlier) + len(later) - 2 * both, step=2)


def _hours(health: Health, before: int, now: int) -> float:
    """Mann and Whitney's test of ranks."""
    earlier, later = np.sort(health.hours_in(before)), health.hours_in(now)
    slower = (np.searchsorted(earlier, later, "left").sum() + np.searchsorted(earlier, later, "right").sum()) / 2
    pairs = len(earlier) * len(later)
    return _standard(slower - pairs / 2, pairs * (len(earlier) + len(later) + 1) / 12)


DEVIATIONS: dict[str, Deviation] = {
    "messages": _rate("messages", "clustering", Health.messages_by_member),
    "writers": _writers,
    "threads": _rate("threads", "threads", Health.threads_by_member),
    "newcomers": _rate("newcomers", "newcomers"),
    "answered": _share("grown_answered", "grown"),
    "median_hours": _hours,
    "solved": _share("grown_solved", "grown"),
    "trouble": _trouble,
}
