"""A mistyped or missing date must not stretch the windows, or move the day that advice is given as of."""

import numpy as np
import pandas as pd

from socroles_core.common import counted
from socroles_core.notes import Note, Remedy
from socroles_core.settings import Period

MOST_STRAYS = 0.01  # of the messages, at either end
LEAST_GAP_DAYS = 365


def without_strays(days: pd.DataFrame, chosen: Period) -> tuple[Period, Note | None]:
    """The period without the few messages that lie farther from all others than those span, and a note of them.

    `days` has the messages of each day, in order. An end that the user chose is left alone.
    """
    if days.empty:
        return Period(), None
    day, written = np.array(days["day"], "datetime64[D]").astype(int), days["messages"].to_numpy().cumsum()
    first, last = np.searchsorted(
        written, [int(MOST_STRAYS * written[-1]) + 1, written[-1] - int(MOST_STRAYS * written[-1])]
    )
    gaps = np.flatnonzero(np.diff(day) > max(LEAST_GAP_DAYS, day[last] - day[first]))
    first = 0 if chosen.start else gaps[gaps < first].max(initial=-1) + 1
    last = len(day) - 1 if chosen.end else gaps[gaps >= last].min(initial=len(day) - 1)
    period = Period(start=days["day"].iloc[first], end=days["day"].iloc[last])
    if not (strays := written[-1] - days["messages"].iloc[first : last + 1].sum()):
        return Period(), None
    return period, Note(
        f"{counted(strays, 'message')} dated years outside {period.start} to {period.end}, most likely by mistake: "
        "counted, but not analysed.",
        Remedy("Take them in", "scope.start" if first else "scope.end", ("DATE",)),
    )
