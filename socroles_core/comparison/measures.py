"""What is measured on one side, each with its value in every resample of the members."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from socroles_core.audience import View
from socroles_core.changes.next_steps import step_shares
from socroles_core.common import FloatArray, IntArray
from socroles_core.features.sums.windows import windows_of
from socroles_core.review.health import Health, lengths_for
from socroles_core.roles import Roles
from socroles_core.settings import WINDOWS
from socroles_core.settings.review import Length
from socroles_core.uncertainty import RESAMPLES, Resamples, ratio

Kind = Literal["role", "flow", "figure", "subject"]
MOST_THREADS = 5_000  # from which an interval is taken; with more it is somewhat too wide


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    analysis: View
    roles: Roles
    resamples: Resamples
    subjects: pd.Series  # by thread
    whole: View  # from which the review's figures are taken, since narrowing would cut off late replies

    @property
    def started(self) -> pd.DataFrame:
        """The threads that its members started: `starter`, and a row for each `subject` or one without."""
        threads = self.analysis.threads
        return threads.loc[threads["is_counted"] & threads["starter"].notna(), ["starter"]].join(self.subjects)


class Measure(NamedTuple):
    kind: Kind
    name: str
    value: float
    draws: FloatArray
    cases: float = np.nan  # that a share is a share of


def common_length(sides: Sequence[Side]) -> Length:
    """The longest period, up to the roles' window, of which each side holds a whole one; or else the shortest."""
    longest = WINDOWS.index(sides[0].roles.features.windows.unit)
    activities = [side.analysis.activity for side in sides]
    possible = min(map(lengths_for, activities), key=len)  # a longer history only lacks the shortest
    whole = [
        length
        for length in possible
        if WINDOWS.index(length) <= longest
        and all(windows_of(activity, length).is_complete.any() for activity in activities)
    ]
    return whole[-1] if whole else possible[0]


def measures_of(side: Side, length: Length, is_one_period: bool) -> Iterator[Measure]:
    roles, member = side.roles, side.roles.features.keys["member"].to_numpy()
    sums = side.resamples.sums(member, roles.memberships)
    draws = ratio(sums, sums.sum(axis=1, keepdims=True))
    for name, share, own in zip(roles.names, roles.shares, draws.T, strict=True):
        yield Measure("role", name, share, own, len(member))
    steps, draws = step_shares(roles, side.resamples, member)
    for step, own in zip(steps.itertuples(), draws.T, strict=True):
        yield Measure("flow", f"{step.from_role} → {step.to_role}", step.share, own, step.rows)
    health, (first, last) = side.whole.health_by(length), side.analysis.activity.covered
    wins = np.flatnonzero(
        (health.windows.periods.start_time <= pd.Timestamp(last))
        & (health.windows.periods.end_time >= pd.Timestamp(first))
    )
    yield from _figures(health, wins, "" if is_one_period else f" a {length}", side.resamples)


def subject_measures(side: Side) -> Iterator[Measure]:
    """Each subject's share of the threads that members started."""
    started = side.started
    threads = started.loc[~started.index.duplicated(), "starter"].to_numpy(int)
    in_all = side.resamples.sums(threads, np.ones((len(threads), 1)))[:, 0]
    for name, own in started.groupby("subject", observed=False)["starter"] if len(threads) else ():
        draws = ratio(side.resamples.sums(own.to_numpy(int), np.ones((len(own), 1)))[:, 0], in_all)
        yield Measure("subject", name, len(own) / len(threads), draws, len(threads))


def _figures(health: Health, wins: IntArray, each: str, resamples: Resamples) -> Iterator[Measure]:
    """The review's figures in these periods. Counts are means over the full ones."""
    table, (thread, answered) = health.figures.iloc[wins], health.words
    full = table.index[table["is_complete"]]
    threads = health.threads[health.threads["win"].isin(wins)].rename(columns={"starter": "member"})

    def total(rows: pd.DataFrame, values: pd.Series | int) -> FloatArray:
        """The sum, and then that of each resample."""
        column = np.broadcast_to(values, len(rows)).astype(float)[:, None]
        return np.r_[column.sum(), resamples.sums(rows["member"].to_numpy(int), column)[:, 0]]

    counts = {"messages": health.written, "writers": health.written, "newcomers": health.arrivals}
    if table["threads"].notna().any():
        counts["threads"] = threads.dropna(subset="member")
    for column, rows in counts.items() if len(full) else ():
        rows, value = rows[rows["win"].isin(full)], float(table.loc[full, column].mean())
        means = total(rows, rows["messages"] if column == "messages" else 1) / len(full)
        name = f"New {thread}s" if column == "threads" else column.capitalize()
        yield Measure("figure", name + each, value, means[1:] + value - means[0])  # what no member wrote is held fixed
    rows = threads[~threads["is_young"]]
    for name, column in ((answered, "is_answered"), ("solved", "solved")):
        if rows[column].notna().any():
            some, share = _thinned(rows), rows[column].mean()
            weights, holds = _thread_weights(some, resamples), some[column].to_numpy(float)
            draws = ratio(weights @ holds, weights.sum(axis=1))
            yield Measure("figure", f"Share {name}", share, (draws - holds.mean() + share).clip(0, 1), len(rows))
    waits = threads[threads["is_answered"]].sort_values("hours_to_reply")
    if table["median_hours"].notna().any() and len(waits):
        below = _thread_weights(some := _thinned(waits), resamples).cumsum(axis=1)
        medians = some["hours_to_reply"].to_numpy()[(2 * below >= below[:, -1:]).argmax(axis=1)]
        yield Measure("figure", "Median hours to a first reply", waits["hours_to_reply"].median(), medians)
    if (factors := table.loc[full, "bus_factor"]).notna().any():  # a resample's doubled members would distort it
        yield Measure(
            "figure", f"Bus factor in{each}" if each else "Bus factor", factors.mean(), np.full(RESAMPLES, np.nan)
        )


def _thinned(threads: pd.DataFrame) -> pd.DataFrame:
    """At most MOST_THREADS, evenly spread."""
    return threads.iloc[:: math.ceil(len(threads) / MOST_THREADS)]


def _thread_weights(threads: pd.DataFrame, resamples: Resamples) -> FloatArray:
    """A thread counts as often as its starter and its first responder both do, since one helper may answer most."""
    responder = threads["first_responder"]
    by_responder = np.where(responder.isna(), 1, resamples.weights(responder.fillna(0).to_numpy(int)))
    return resamples.weights(threads["member"].fillna(0).to_numpy(int)) * by_responder
