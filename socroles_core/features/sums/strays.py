"""A mistyped or missing date must not stretch the windows, or move the day that advice is given as of."""

import numpy as np
import pandas as pd

from socroles_core.common import counted
from socroles_core.community.strays import true_span
from socroles_core.notes import Note, Remedy
from socroles_core.settings import Period


def without_strays(days: pd.DataFrame, chosen: Period) -> tuple[Period, Note | None]:
    """The period without its stray dates, and a note of them.

    `days` has the messages of each day, in order. An end that the user chose is left alone.
    """
    if days.empty:
        return Period(), None
    messages = days["messages"].to_numpy().astype(np.int64)
    first, last = true_span(np.array(days["day"], "datetime64[D]").astype(np.int64), messages)
    first, last = 0 if chosen.start else first, len(days) - 1 if chosen.end else last
    period = Period(start=days["day"].iloc[first], end=days["day"].iloc[last])
    if not (strays := messages.sum() - messages[first : last + 1].sum()):
        return Period(), None
    return period, Note(
        f"{counted(strays, 'message')} dated far outside {period.start} to {period.end}, most likely by mistake: "
        "counted, but not analysed.",
        Remedy("Take them in", "scope.start" if first else "scope.end", ("DATE",)),
    )
