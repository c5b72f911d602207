"""Calendar windows, and what each member did in each: the rows that roles are fitted on."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from socroles_core.common import BoolArray, IntArray
from socroles_core.errors import SettingsError
from socroles_core.features.sums.activity import Activity, row_keys
from socroles_core.notes import Note
from socroles_core.settings import WINDOWS, Window

DEFAULT_WINDOWS = 30
MAX_WINDOWS = 2_000
SEQUENCE_LENGTH = 32
INTENTS = ("asks", "tells", "answers", "discusses")  # in one's own thread or another's, as its opening asks or tells

_FREQUENCY = {"day": "D", "week": "W-SUN", "month": "M", "quarter": "Q", "year": "Y"}
_LABEL = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}

# Replies count for the window of the message that drew them. Sums are of whole numbers, which add up the same
# in any order.
_WRITTEN = """
SELECT author AS member, win, count(*) AS messages,
       count(*) FILTER (WHERE starts) AS threads, count(*) FILTER (WHERE NOT starts) AS replies,
       count(*) FILTER (WHERE follows_up) AS follow_ups, count(*) FILTER (WHERE helps) AS helps,
       count(*) FILTER (WHERE is_comment AND NOT follows_up) AS comments,
       count(*) FILTER (WHERE is_personal) AS personal_posts,
       sum(positive) AS positive, sum(negative) AS negative, sum(likes) AS likes, sum(shares) AS shares
FROM acts JOIN days ON day = CAST(created_at AS DATE)
WHERE author IS NOT NULL GROUP BY ALL
"""
# A reaction from after the last message counts for the last window.
_GIVEN = """
SELECT member, win, count(*) FILTER (WHERE kind = 'like') AS likes_given
FROM votes JOIN days
ON day = least(greatest(CAST(created_at AS DATE), (SELECT min(day) FROM days)), (SELECT max(day) FROM days))
GROUP BY ALL
"""
_RECEIVED = """
SELECT target AS member, win, count(*) AS replies_received
FROM acts JOIN days ON day = CAST(coalesce(answered_at, created_at) AS DATE)
WHERE target IS NOT NULL AND author IS NOT NULL GROUP BY ALL
"""
_PARTNERS = """
SELECT member, win, count(*) AS partners FROM (
    SELECT DISTINCT unnest([author, target]) AS member, unnest([target, author]) AS partner, win
    FROM acts JOIN days ON day = CAST(created_at AS DATE) WHERE target IS NOT NULL AND author IS NOT NULL
) GROUP BY ALL
"""
_ACTIONS = """
SELECT author AS member, win, media
FROM acts JOIN days ON day = CAST(created_at AS DATE) WHERE author IS NOT NULL AND media IS NOT NULL
ORDER BY member, seq
"""


@dataclass(frozen=True)
class Windows:
    unit: Window
    periods: pd.PeriodIndex
    first_is_partial: bool
    last_is_unfinished: bool

    @property
    def finished(self) -> int:
        """How many windows are over. Silence in an unfinished one is not yet silence."""
        return len(self.periods) - self.last_is_unfinished

    @property
    def is_complete(self) -> BoolArray:
        is_complete = np.ones(len(self.periods), bool)
        is_complete[0] &= not self.first_is_partial
        is_complete[-1] &= not self.last_is_unfinished
        return is_complete

    @property
    def labels(self) -> list[str]:
        if self.unit == "quarter":
            return list(self.periods.strftime("%Y-Q%q"))
        return list(self.periods.start_time.strftime(_LABEL[self.unit]))

    def spoken(self, first: int, last: int | None = None) -> str:
        """A window, or those from the first to the last, as a sentence says it: "July to September 2024"."""
        start, end = self.periods[first].start_time, self.periods[first if last is None else last].end_time
        if start.is_year_start and end.is_year_end:
            return f"{start.year}" if start.year == end.year else f"{start.year} to {end.year}"
        by_day = self.unit in ("day", "week")
        one, other = (f"{moment.day} {moment:%B}" if by_day else f"{moment:%B}" for moment in (start, end))
        if start.year != end.year:
            return f"{one} {start.year} to {other} {end.year}"
        return f"{other} {end.year}" if one == other else f"{one.removesuffix(f' {end:%B}')} to {other} {end.year}"

    def positions_of(self, times: pd.Series) -> IntArray:
        return self.periods.start_time.searchsorted(times, side="right").astype(np.int32) - 1

    def days(self) -> pd.DataFrame:
        """Every day with the position of its window, `win`, for queries to join on."""
        days = pd.date_range(self.periods[0].start_time, self.periods[-1].end_time)
        return pd.DataFrame({"day": days.date, "win": self.periods.get_indexer(days.to_period(self.periods.freq))})


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each member and window in which the member wrote or reacted, in that order."""

    windows: Windows
    member_ids: pd.Index
    keys: pd.DataFrame  # member and win, as positions in member_ids and windows
    values: pd.DataFrame  # only the columns that the source gives; NaN where one member's value is unknown
    is_arrival: BoolArray  # whether the row is the member's first ever
    has_threads: bool  # unlike chat, where `threads` counts conversations that are only guessed
    notes: tuple[str, ...]
    content: pd.DataFrame = field(default_factory=pd.DataFrame)  # what their messages do, where the source tells that
    own: tuple[str, ...] = ()  # the columns that a researcher added

    @cached_property
    def reads_content(self) -> bool:
        """Whether there is text, and it tells what most messages do."""
        known = self.content.filter(INTENTS).to_numpy().sum()
        return "usual_words" in self.content and 2 * known > self.values["messages"].sum()

    @property
    def continues(self) -> BoolArray:
        """Whether each row's member is also active in the next window, which is then the next row."""
        return np.r_[(np.diff(self.keys["member"]) == 0) & (np.diff(self.keys["win"]) == 1), False]

    def labelled_keys(self, rows: slice | IntArray = slice(None)) -> pd.DataFrame:
        keys = self.keys.iloc[rows]
        return pd.DataFrame(
            {
                "member_id": pd.Categorical.from_codes(keys["member"], self.member_ids),
                "window": pd.Categorical.from_codes(keys["win"], self.windows.labels, ordered=True),
            }
        )

    def table(self) -> pd.DataFrame:
        return pd.concat([self.labelled_keys(), self.values, self.content], axis=1)


def windows_of(activity: Activity, unit: Window | None) -> Windows:
    """The windows from the first message to the last; by default the finest of which there are at most 30."""
    first, last = activity.totals.first, activity.totals.last
    counts = window_counts(activity)
    unit = unit or next((unit for unit in WINDOWS if counts[unit] <= DEFAULT_WINDOWS), "year")
    if counts[unit] > MAX_WINDOWS:
        raise SettingsError(
            Note(
                f"{first:%Y-%m-%d} to {last:%Y-%m-%d} makes {counts[unit]:,} windows of a {unit}, and the limit is "
                f"{MAX_WINDOWS:,}. Choose a longer window or fewer dates.",
                about="window",
            )
        )
    periods = pd.period_range(first, last, freq=_FREQUENCY[unit])
    start, end = activity.covered
    return Windows(unit, periods, start > periods[0].start_time.date(), end < periods[-1].end_time.date())


def window_counts(activity: Activity) -> dict[Window, int]:
    first, last = activity.totals.first, activity.totals.last
    return {unit: (pd.Period(last, _FREQUENCY[unit]) - pd.Period(first, _FREQUENCY[unit])).n + 1 for unit in WINDOWS}


def features_of(activity: Activity, windows: Windows) -> Features:
    days = windows.days()
    sums = activity.combined("win", [_WRITTEN, _GIVEN], [_RECEIVED, _PARTNERS], days=days)
    signals, totals = activity.signals, activity.totals

    def count(column: str) -> pd.Series:
        return sums[column].fillna(0).astype("int32")

    def per_message(column: str) -> pd.Series:
        return (sums[column] / sums["messages"]).fillna(0)

    def profile(column: str) -> pd.Series:
        return pd.Series(activity.members[column].to_numpy(float)[sums["member"]])

    candidates = {
        "messages": (True, count),
        "friends": ("friends" in signals, profile),
        "partners": ("friends" not in signals and totals.knows_targets, count),
        "personal_posts": ("personal" in signals, count),
        "privacy": ("privacy" in signals, profile),
        "threads": (totals.knows_starts, count),
        "replies": (totals.knows_starts, count),
        "likes_given": ("reactions" in signals, count),
        "sequence": ("media" in signals, lambda _: _sequences(activity.frame(_ACTIONS, days=days), sums)),
        "positive": (totals.toned > 0, lambda column: sums[column] / 10),
        "negative": (totals.toned > 0, lambda column: sums[column] / 10),
        "replies_received": (totals.knows_targets, per_message),
        "shares": ("shares" in signals, per_message),
        "likes": ("likes" in signals, per_message),
        "follow_ups": (totals.knows_starts and totals.has_threads, count),
        "helps": (totals.knows_targets or (totals.knows_starts and totals.has_threads), count),
        "comments": (sums["comments"].any(), count),
    }
    values = pd.DataFrame({column: value(column) for column, (is_known, value) in candidates.items() if is_known})
    notes = []
    if windows.last_is_unfinished and len(windows.periods) > 1:
        notes.append(f"The last window, {windows.labels[-1]}, is unfinished: members seem less active in it.")
    if "partners" in values:
        notes.append("The source has no friend counts, so the number of members talked with stands in.")
    keys = sums[["member", "win"]].astype("int32")
    is_arrival = ~keys["member"].duplicated().to_numpy() & ~activity.is_veteran[keys["member"]]
    return Features(windows, activity.member_ids, keys, values, is_arrival, totals.has_threads, tuple(notes))


def _sequences(actions: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """For each row, the first letters of its latest messages' media: s, l, p or v."""
    keys, wanted = row_keys(actions, "win"), row_keys(rows, "win")
    ends = np.searchsorted(keys, wanted, side="right")
    lengths = np.minimum(ends - np.searchsorted(keys, wanted), SEQUENCE_LENGTH)
    offsets = np.r_[0, lengths.cumsum()]
    letters = actions["media"].to_numpy(np.uint8)[np.arange(offsets[-1]) + np.repeat(ends - offsets[1:], lengths)]
    return pa.LargeStringArray.from_buffers(len(rows), pa.py_buffer(offsets), pa.py_buffer(letters)).to_pandas()
