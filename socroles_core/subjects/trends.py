"""Subjects over time, and which are rising or fading by more than chance would give."""

import numpy as np
import pandas as pd
from scipy import special

from socroles_core.common import FloatArray, IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.windows import Windows
from socroles_core.subjects.sorting import Sorting
from socroles_core.uncertainty import beyond_chance, ratio

# So many periods up to the one in question, against so many before them. A slow rise shows only in the longer.
STRETCHES = ((1, 4), (3, 9))

_MESSAGES = """
SELECT win, code, count(*) AS messages
FROM acts JOIN coded USING (thread) JOIN days ON day = CAST(created_at AS DATE) GROUP BY ALL
"""


def trends_of(activity: Activity, sorting: Sorting, windows: Windows, started: pd.DataFrame) -> pd.DataFrame:
    """A row for each period and subject: `threads` started, `messages`, their `share` of all, and the `trend`.

    A trend has its `chance`, and the subject's share of new threads `now`, from the period `since` on, and `before`,
    from the period `against` up to that. `started` has the `win` and `starter` of each thread that counts.
    """
    shape, days = (len(windows.periods), len(sorting.names)), windows.days()

    def counts(rows: pd.DataFrame, weights: pd.Series | None = None) -> IntArray:
        cells = rows["win"].to_numpy(int) * shape[1] + rows["code"].to_numpy(int)
        return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(int)

    written = activity.frame(_MESSAGES, coded=sorting.coded, days=days)
    messages, by_day = counts(written, written["messages"]), activity.messages_by_day().merge(days)
    in_all = np.bincount(by_day["win"], by_day["messages"], shape[0])
    coded = started[["win", "starter"]].join(sorting.coded.set_index("thread"))
    once_each = coded.drop_duplicates()
    tallies: list[tuple[IntArray, IntArray]] = [
        (counts(rows.dropna(subset="code")), np.bincount(whole["win"], minlength=shape[0]))
        for rows, whole in ((coded, started), (once_each, once_each))
    ]
    table = pd.DataFrame(
        {
            "subject": sorting.named(pd.Series(np.tile(np.arange(shape[1]), shape[0]))),
            "win": np.repeat(np.arange(shape[0]), shape[1]),
            "threads": tallies[0][0].ravel(),
            "messages": messages.ravel(),
            "share": ratio(messages, in_all[:, None]).ravel(),
        }
    )
    stretches = STRETCHES[:1] if windows.unit == "year" else STRETCHES
    tests = pd.concat(_tested(tallies, windows, *stretch) for stretch in stretches)
    is_real = tests.groupby("win")["chance"].transform(lambda chances: beyond_chance(chances.to_numpy()))
    real = tests[is_real.astype(bool)].sort_values("chance", kind="stable").drop(columns="win")
    return table.join(real[~real.index.duplicated()])


def _tested(tallies: list[tuple[IntArray, IntArray]], windows: Windows, latest: int, earlier: int) -> pd.DataFrame:
    """Of a subject's threads in both stretches, does the later hold more than its share of all threads?

    The same is asked of the members who started them, each counted once a period, and the weaker answer stands. The
    share and the number must move the same way, or one subject's rise would make all others fade.
    """
    wins = np.arange(len(windows.periods))
    since = (wins + 1 - latest).clip(min=0)
    against = np.minimum((since - earlier).clip(min=int(windows.first_is_partial)), since)

    def sums(values: IntArray) -> tuple[IntArray, IntArray]:
        running = np.insert(values.cumsum(axis=0), 0, 0, axis=0)
        return running[wins + 1] - running[since], running[since] - running[against]

    def chances(own: IntArray, in_all: IntArray) -> FloatArray:
        (now, before), (all_now, all_before) = sums(own), sums(in_all[:, None])
        usual = all_now / (all_now + all_before).clip(min=1)
        return 2 * np.array([special.bdtrc(now - 1, now + before, usual), special.bdtr(now, now + before, usual)])

    of_rise, of_fall = np.maximum(*(chances(*tally) for tally in tallies))
    own, in_all = tallies[0]
    (now, before), (all_now, all_before) = sums(own), sums(in_all[:, None])
    gain = np.sign(now / latest - before / (since - against).clip(min=1)[:, None])
    holds_now = np.sign(np.subtract(ratio(own, in_all[:, None]), ratio(before, all_before))) == gain
    chance = np.where(holds_now, np.where(gain > 0, of_rise, of_fall), 1)
    is_testable = windows.is_complete & (since - against >= latest)
    columns = {
        "win": wins[:, None],
        "trend": np.where(gain > 0, "rising", "fading"),
        "chance": np.where(is_testable[:, None] & (now + before > 0), chance, np.nan),
        "now": ratio(now, all_now),
        "before": ratio(before, all_before),
        "since": since[:, None],
        "against": against[:, None],
    }
    return pd.DataFrame({name: np.broadcast_to(values, own.shape).ravel() for name, values in columns.items()})
