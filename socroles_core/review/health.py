"""The community's figures in every period of one length."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.common import IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.windows import MAX_WINDOWS, Windows, window_counts, windows_of
from socroles_core.review.words import Words, words_for
from socroles_core.settings.review import Length

COLUMNS = (
    "is_complete",
    "messages",
    "writers",
    "newcomers",
    "threads",
    "answered",
    "median_hours",
    "solved",
    "bus_factor",
    "set_aside",
)
IN_A_YEAR: dict[Length, int] = {"week": 52, "month": 12, "quarter": 4, "year": 1}
FITTING_MESSAGES = 100  # in a period; with fewer, hardly any change can be told from chance
SETTLING_DAYS = 90  # at an export's start everyone looks new, so newcomers are not compared with that time
NEAR_DAYS = 62
_LATELY = 4  # periods
_OF_A_THREAD = ["starter", "first_responder", "hours_to_reply", "is_answered", "is_young", "solved"]

_BY_DAY = "acts JOIN days ON day = CAST(created_at AS DATE)"
_WRITTEN = f"""
SELECT win, author AS member, CAST(count(*) AS INTEGER) AS messages FROM {_BY_DAY}
WHERE author IS NOT NULL GROUP BY ALL ORDER BY ALL
"""
_HELPED = """
SELECT win, member, count(*) AS helps, count(DISTINCT thread) AS threads
FROM helps JOIN days ON day = CAST(helped_at AS DATE) GROUP BY ALL ORDER BY ALL
"""
# Messages come in threads, so their number varies as the sum of the squares of those threads' sizes does.
_TOTALS = f"""
SELECT win, sum(size) AS messages, sum(size * size) AS clustering, sum(trouble) AS trouble,
       sum(trouble * trouble) AS trouble_clustering FROM (
    SELECT win, count(*) AS size, count(*) FILTER (WHERE attack OR is_flagged) AS trouble
    FROM {_BY_DAY} GROUP BY win, occasion
) GROUP BY 1
"""


@dataclass(frozen=True, eq=False)
class Health:
    length: Length
    windows: Windows
    words: Words
    figures: pd.DataFrame  # by position among the periods: COLUMNS, and what the tests of a change need
    written: pd.DataFrame  # win, member, messages; in that order
    arrivals: pd.DataFrame  # the newcomers' first rows among those
    threads: pd.DataFrame  # how those that count fared, with their `win`
    helped: pd.DataFrame  # win, member, helps, threads

    def table(self) -> pd.DataFrame:
        """health.csv"""
        return self.figures[list(COLUMNS)].set_axis(pd.Index(self.windows.labels, name="period")).reset_index()

    def messages_by_member(self, win: int) -> pd.Series:
        start, end = self.written["win"].searchsorted([win, win + 1])
        return self.written.iloc[start:end].set_index("member")["messages"]

    def threads_by_member(self, win: int) -> pd.Series:
        return self.threads.loc[self.threads["win"] == win, "starter"].value_counts()

    def hours_in(self, win: int) -> pd.Series:
        threads = self.threads
        return threads.loc[(threads["win"] == win) & threads["is_answered"] & ~threads["is_young"], "hours_to_reply"]


def lengths_for(activity: Activity) -> list[Length]:
    counts = window_counts(activity)
    return [length for length in IN_A_YEAR if counts[length] <= MAX_WINDOWS]


def fitting_length(activity: Activity) -> Length:
    """The shortest, from a month up, that has lately held enough messages; weeks only for a short history.

    However thin it is, its last full period must end near the export's end.
    """
    days = activity.messages_by_day()
    chosen = lengths_for(activity)[0]
    for length in lengths_for(activity)[1:]:
        windows = windows_of(activity, length)
        sizes = days.merge(windows.days()).groupby("win")["messages"].sum()
        full = sizes.reindex(range(len(windows.periods)), fill_value=0)[windows.is_complete]
        if len(full) >= 2 and (activity.totals.last - windows.periods[full.index[-1]].end_time).days <= NEAR_DAYS:
            chosen = length
            if full.tail(_LATELY).median() >= FITTING_MESSAGES:
                break
    return chosen


def health_of(activity: Activity, threads: pd.DataFrame, helps: pd.DataFrame, length: Length | None) -> Health:
    """What a source cannot tell is missing, not zero."""
    length = length or fitting_length(activity)
    windows = windows_of(activity, length)
    days, wins = windows.days(), pd.RangeIndex(len(windows.periods))

    def count(rows: pd.DataFrame, among: pd.Series | slice = slice(None)) -> IntArray:
        return np.bincount(rows["win"].to_numpy()[among], minlength=len(wins))

    written = activity.frame(_WRITTEN, days=days)
    arrivals = written.drop_duplicates("member")
    arrivals = arrivals[~activity.is_veteran[arrivals["member"]]]
    counted = threads.loc[threads["is_counted"], _OF_A_THREAD]
    counted["win"] = windows.positions_of(threads.loc[threads["is_counted"], "started_at"])
    is_answered, is_solved = counted["is_answered"], counted["solved"].fillna(False).astype(bool)
    is_grown = ~counted["is_young"]  # among the young, only the quickly answered have an outcome yet
    figures = activity.frame(_TOTALS, days=days).set_index("win").reindex(wins, fill_value=0).astype("int64")
    figures = figures.assign(
        is_complete=windows.is_complete,
        days=count(days),
        writers=count(written),
        newcomers=count(arrivals),
        set_aside=np.bincount(_spammers_by_period(activity, windows), minlength=len(wins)),
        bus_factor=_bus_factors(written).reindex(wins).astype("Int64"),
    )
    of_threads = pd.DataFrame(
        {
            "threads": count(counted),
            "grown": count(counted, is_grown),
            "grown_answered": count(counted, is_grown & is_answered),
            "grown_solved": count(counted, is_grown & is_solved) if "accepted" in activity.signals else None,
            "answered": count(counted, is_answered),
            "solved": count(counted, is_solved) if "accepted" in activity.signals else None,
        },
        dtype="Int64",
    )
    hours = (
        counted["hours_to_reply"].where(is_answered & ("clock" in activity.signals)).groupby(counted["win"]).median()
    )
    of_threads = of_threads if len(counted) else of_threads.mask(of_threads.notna())
    figures = figures.join(of_threads).assign(median_hours=hours)
    helped = activity.frame(_HELPED, days=days, helps=helps[["member", "thread", "helped_at"]])
    return Health(length, windows, words_for(activity), figures, written, arrivals, counted, helped)


def _spammers_by_period(activity: Activity, windows: Windows) -> IntArray:
    """Where each first wrote. Spam from before anyone else's first message counts for the first period."""
    return windows.positions_of(activity.spam.drop_duplicates("member_id")["created_at"]).clip(min=0)


def _bus_factors(written: pd.DataFrame) -> pd.Series:
    """The fewest writers who wrote half of the writers' messages: CHAOSS's contributor absence factor."""
    messages = written.sort_values(["win", "messages"], ascending=[True, False]).set_index("win")["messages"]
    by_period = messages.groupby("win")
    return (2 * (by_period.cumsum() - messages) < by_period.transform("sum")).groupby("win").sum()
