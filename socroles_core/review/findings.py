"""What changed in a period by more than chance would give, as data that a page or the report puts into words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from socroles_core.common import counted, listed
from socroles_core.review.chance import DEVIATIONS
from socroles_core.review.health import IN_A_YEAR, SETTLING_DAYS, Health
from socroles_core.review.words import Words
from socroles_core.uncertainty import beyond_chance

Topic = Literal["activity", "newcomers", "answers", "trouble", "departure", "rise", "subject"]

KEY_HELPER = 0.05  # of all help
KEY_SHARE = 0.12  # what those who left, or a newcomer, must account for
LEAST_THREADS = 10  # and in how many threads
MISSED_THREADS = 5  # that someone would have helped in at their usual pace, for their silence to be no chance
HOLIDAY = pd.Timedelta(days=30)  # a shorter silence is no farewell
NEWS_FOR = 4  # periods
_TOPICS: dict[Topic, tuple[str, ...]] = {
    "activity": ("messages", "writers", "threads"),
    "answers": ("answered", "median_hours", "solved"),
    "newcomers": ("newcomers",),
    "trouble": ("trouble",),
}


@dataclass(frozen=True)
class Change:
    figure: str
    before: float
    now: float


@dataclass(frozen=True)
class Finding:
    topic: Topic
    against: str  # the period compared with, or in which the help was given
    changes: tuple[Change, ...] = ()
    member_ids: tuple[str, ...] = ()
    share: float = 0.0  # of the help, that those members gave
    subject: str = ""
    during: str = ""  # the periods in which the subject had its new share

    @property
    def is_public(self) -> bool:
        """Whether it is fit to post. That someone has gone, or that there was trouble, is for those in charge."""
        return self.topic not in ("departure", "trouble")

    def worded(self, words: Words, names: Callable[[Sequence[str]], Sequence[str]]) -> str:
        """A plain sentence. `names` gives what to call members."""
        who, is_one = listed(names(self.member_ids)), len(self.member_ids) == 1
        if self.topic == "departure":
            have = "has" if is_one else "have"
            return f"{who} {have} fallen silent, after giving {self.share:.0%} of all help in {self.against}."
        if self.topic == "rise":
            return f"{who} {'is' if is_one else 'are'} new, and already gave {self.share:.0%} of all help."
        if self.topic == "subject":
            (change,) = self.changes
            trend, way = ("rising", "up") if change.now > change.before else ("fading", "down")
            return (
                f"“{self.subject}” is {trend}: {change.now:.0%} of new {words.thread}s in {self.during}, "
                f"{way} from {change.before:.0%} in {self.against}."
            )
        said = listed(_worded(change, words) for change in self.changes)
        return f"Compared with {self.against}, {said}."


def value_of(figure: str, row: pd.Series) -> float:
    """A figure as it is compared: a count, a share or hours. NaN where it is unknown."""
    part, whole = (row[f"grown_{figure}"], row["grown"]) if figure in ("answered", "solved") else (row[figure], 1)
    return np.nan if pd.isna(part) or pd.isna(whole) or not whole else float(part / whole)


def shown(figure: str, value: float) -> str:
    """
    >>> shown("answered", 0.654), shown("median_hours", 0.5), shown("median_hours", 3.84), shown("writers", 1200)
    ('65%', '30 minutes', '3.8 hours', '1,200')
    """
    if figure in ("answered", "solved"):
        return f"{value:.0%}"
    if figure != "median_hours":
        return f"{value:,.0f}"
    if value < 1:
        return counted(value * 60, "minute")
    amount, unit = (round(value, 1), "hour") if value < 48 else (round(value / 24, 1), "day")
    return f"{amount:g} {unit}{'' if amount == 1 else 's'}"


def findings_of(health: Health, now: int, by_name: pd.DataFrame, trends: pd.DataFrame) -> list[Finding]:
    """The surest first, one a topic. An unfinished period has none, since its counts are not comparable."""
    if not health.figures["is_complete"].iat[now]:
        return []
    tests = _tests(health, now)
    real = tests[beyond_chance(tests["chance"].to_numpy(float))]
    findings = []
    for topic, own in real.groupby("topic", sort=False):
        before = own["before"].iloc[0]
        chosen = own[own["before"] == before].set_index("figure")
        changes = [Change(name, *chosen.loc[name, ["then", "now"]]) for name in _TOPICS[topic] if name in chosen.index]
        findings.append(Finding(topic, health.windows.spoken(before), tuple(changes)))
    people = [found for found in (_departure(health, now, by_name), _rise(health, now, by_name.index)) if found]
    return [*findings[:1], *people[:1], *trends_in(health, now, trends)[:1], *findings[1:], *people[1:]]


def trends_in(health: Health, now: int, trends: pd.DataFrame) -> list[Finding]:
    """The period's rising subjects and then its fading ones, the surest first."""
    real = trends[(trends["win"] == now) & trends["trend"].notna()]
    stretch = health.windows.spoken
    return [
        Finding(
            "subject",
            stretch(int(row.against), int(row.since) - 1),
            (Change("threads", row.before, row.now),),
            subject=row.subject,
            during=stretch(int(row.since), now),
        )
        for row in real.sort_values(["trend", "chance"], ascending=[False, True], kind="stable").itertuples()
    ]


def leading_subjects(trends: pd.DataFrame, now: int, most: int) -> list[tuple[str, int]]:
    """The subjects of the most new threads, with their numbers. By messages, one drifting thread would lead."""
    leading = trends[(trends["win"] == now) & (trends["threads"] > 1)].nlargest(most, ["threads", "messages"])
    return list(zip(leading["subject"], leading["threads"], strict=True))


def baselines(health: Health, now: int) -> tuple[int | None, int | None]:
    """The period before and the one a year ago, where the history holds all of them."""
    before, year_ago = (
        win if win >= 0 and health.figures["is_complete"].iat[win] else None
        for win in (now - 1, now - IN_A_YEAR[health.length])
    )
    return before, None if health.length == "year" else year_ago


def _tests(health: Health, now: int) -> pd.DataFrame:
    rows, figures = [], health.figures
    for before in (win for win in baselines(health, now) if win is not None):
        for topic, names in _TOPICS.items():
            if topic == "newcomers" and not is_settled(health, before):
                continue
            for name in names:
                then, value = (value_of(name, figures.iloc[win]) for win in (before, now))
                if np.isfinite([then, value]).all():
                    deviation = DEVIATIONS[name](health, before, now)
                    # A count that merely follows its period's length, or the number of messages, has not changed.
                    chance = 2 * special.ndtr(-abs(deviation)) if (value - then) * deviation > 0 else 1.0
                    rows.append((topic, name, before, then, value, chance))
    table = pd.DataFrame(rows, columns=["topic", "figure", "before", "then", "now", "chance"])
    return table.sort_values("chance", kind="stable", ignore_index=True)


def is_settled(health: Health, win: int) -> bool:
    """Whether the export reaches back far enough to tell a newcomer in this period."""
    return health.figures["days"].iloc[:win].sum() >= SETTLING_DAYS


def _key_helpers(health: Health, first: int, last: int) -> pd.DataFrame:
    """By member: the `share` of all help in these periods, and in how many `threads`."""
    rows = health.helped.iloc[slice(*health.helped["win"].searchsorted([first, last + 1]))]
    shares = np.bincount(rows["member"], rows["helps"]) / max(rows["helps"].sum(), 1)
    helpers = pd.DataFrame({"share": shares, "threads": np.bincount(rows["member"], rows["threads"])})
    return helpers[(helpers["share"] >= KEY_HELPER) & (helpers["threads"] >= LEAST_THREADS)]


def _departure(health: Health, now: int, by_name: pd.DataFrame) -> Finding | None:
    """Key helpers who were last seen in the last few periods and have not come back."""
    periods = health.windows.periods
    last_seen = by_name["last_seen"].reset_index(drop=True)
    silence = last_seen.max() - last_seen
    for win in range(max(now + 1 - NEWS_FOR, 0), now + 1):  # the last in which all of them were there
        first = max(win + 1 - IN_A_YEAR[health.length], 0)
        key = _key_helpers(health, first, win)
        seen, silent = last_seen[key.index], silence[key.index]
        missed = key["threads"] * (silent / (seen - periods[first].start_time))
        is_gone = seen.between(periods[win].start_time, periods[now].end_time) & (silent >= HOLIDAY)
        gone = key.loc[is_gone & (missed >= MISSED_THREADS), "share"].sort_values(ascending=False, kind="stable")
        if gone.sum() >= KEY_SHARE:
            year = health.windows.spoken(first, win)
            return Finding("departure", year, (), tuple(by_name.index[gone.index]), gone.sum())
    return None


def _rise(health: Health, now: int, member_ids: pd.Index) -> Finding | None:
    shares, arrivals = _key_helpers(health, now, now)["share"], health.arrivals
    new = shares[(shares >= KEY_SHARE) & shares.index.isin(arrivals.loc[arrivals["win"] >= now - 1, "member"])]
    if new.empty or not is_settled(health, max(now - 1, 0)):
        return None
    return Finding("rise", "", (), tuple(member_ids[new.index]), new.sum())


def _worded(change: Change, words: Words) -> str:
    subject = {
        "threads": f"new {words.thread}s",
        "answered": f"the share of {words.thread}s {words.answered}",
        "median_hours": "the usual wait for a first reply",
        "solved": "the share solved",
        "trouble": "messages that were flagged or read as attacks",
    }.get(change.figure, change.figure)
    before, now = (shown(change.figure, value) for value in (change.before, change.now))
    return f"{subject} {'rose' if change.now > change.before else 'fell'} from {before} to {now}"
