"""The stretch of time that advice is about, and what a shortlist is."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import pandas as pd

from socroles_core.features.sums.activity import Activity, end_of_day
from socroles_core.settings.advice import ListName, Review

SPAN_DAYS = 90
SPANS_WANTED = 6  # a younger community's span is shortened until its history holds so many
SHORTEST_SPAN_DAYS = 7
LONGEST_LIST = 25
ENTRY_COLUMNS = ["member_id", "score", "reason", "evidence_at"]


@dataclass(frozen=True)
class Span:
    as_of: datetime  # the last message
    days: int
    history_days: int

    @property
    def last_day(self) -> int:
        """As `daily_conduct` counts days."""
        return (self.as_of - datetime(1970, 1, 1)).days

    @property
    def start(self) -> datetime:
        return self.start_of_last(1)

    def start_of_last(self, spans: int) -> datetime:
        return end_of_day(self.as_of) - timedelta(days=spans * self.days)

    def last_written(self, regulars: pd.DataFrame) -> pd.Series:
        """The day of each regular's latest message."""
        return pd.Timestamp(self.as_of.date()) - pd.to_timedelta(regulars["silence"], "D")


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Reasons hold numbers and dates, never a name. `evidence_at` is the latest thing that an entry rests on."""

    name: ListName
    entries: pd.DataFrame  # ENTRY_COLUMNS, the highest score first
    note: str = ""  # how it is ranked or, if it is empty, why
    set_aside: tuple[str, ...] = ()  # the members whose entries were reviewed
    unnamed: int = 0  # entries that this audience may only count

    @classmethod
    def empty(cls, name: ListName, why: str) -> "Shortlist":
        return cls(name, pd.DataFrame(columns=ENTRY_COLUMNS), why)

    def after(self, reviews: tuple[Review, ...]) -> "Shortlist":
        """Without the entries that were reviewed and have no newer evidence."""
        through = {review.member_id: review.through for review in reviews if review.shortlist == self.name}
        entries = self.entries
        is_open = [
            member not in through or at > through[member]
            for member, at in zip(entries["member_id"], entries["evidence_at"], strict=True)
        ]
        set_aside = tuple(member for member, stays in zip(entries["member_id"], is_open, strict=True) if not stays)
        return replace(self, entries=entries.loc[is_open].reset_index(drop=True), set_aside=set_aside)


def span_of(activity: Activity, days: int | None) -> Span:
    history = (activity.totals.last.date() - activity.totals.first.date()).days + 1
    return Span(activity.totals.last, days or max(SHORTEST_SPAN_DAYS, min(SPAN_DAYS, history // SPANS_WANTED)), history)


def best_of(candidates: pd.DataFrame, most: int | None = LONGEST_LIST) -> pd.DataFrame:
    return candidates.sort_values("score", ascending=False, kind="stable").iloc[:most]


def shortlist(name: ListName, activity: Activity, chosen: pd.DataFrame, reasons: list[str], note: str) -> Shortlist:
    """From rows with `member`, `score` and `evidence_at`."""
    entries = chosen.assign(member_id=activity.member_ids[chosen["member"].to_numpy(int)], reason=reasons)
    return Shortlist(name, entries[ENTRY_COLUMNS].reset_index(drop=True), note)
