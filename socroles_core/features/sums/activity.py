"""The part of the history that is analysed: narrowed by dates and sections, with accounts merged or left out."""

from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.cluster.hierarchy import DisjointSet

from socroles_core.common import BoolArray, IntArray, counted
from socroles_core.errors import SettingsError
from socroles_core.features.history import History
from socroles_core.features.sums.acts import WITH_ACTS
from socroles_core.features.sums.strays import without_strays
from socroles_core.notes import Note, Remedy
from socroles_core.settings import Period, Scope

TELLING_SHARE = 0.15  # of messages; what is known of fewer says nothing of the rest
RECEIVED_SHARE = 0.02  # of help; fewer are a stray English thanks in another language

_TOTALS = f"""
SELECT count(DISTINCT thread) AS threads, count(DISTINCT author) AS active_members,
       min(created_at) AS first, max(created_at) AS last, count(starts) > 0 AS knows_starts,
       count(target) > 0 AND avg(CAST(is_threaded OR to_another OR addressed IS NOT NULL AS INTEGER))
           FILTER (WHERE starts IS NOT TRUE OR target IS NOT NULL) >= {TELLING_SHARE} AS knows_targets,
       count(positive) AS toned, count(attack) AS judged,
       count(*) FILTER (WHERE helps AND (is_accepted OR likes > 0 OR is_thanked))
           > {RECEIVED_SHARE} * count(*) FILTER (WHERE helps) AS knows_reception,
       count(*) FILTER (WHERE likes > 0 OR shares > 0) >= {TELLING_SHARE} * count(*) AS is_often_liked,
       2 * count(*) FILTER (WHERE is_threaded) > count(*) AS has_threads
FROM acts
"""

_DAYS = "SELECT CAST(created_at AS DATE) AS day, count(*) AS messages FROM {} GROUP BY 1 ORDER BY 1"

_VETERANS = """
SELECT member FROM all_messages JOIN people ON account = author
JOIN (SELECT author AS member, min(seq) AS first_analysed FROM acts GROUP BY 1) USING (member)
WHERE seq < first_analysed GROUP BY 1
"""


@dataclass(frozen=True)
class Totals:
    messages: int  # also those of bots and deleted accounts
    threads: int
    active_members: int
    first: datetime
    last: datetime
    knows_starts: bool  # whether a thread's start can be told from a reply
    knows_targets: bool  # whom messages answer; a rare name in the text makes a tie, but does not tell that
    knows_reception: bool  # which help was accepted, liked or thanked
    is_often_liked: bool  # or shared; where few messages are, it says little of a member that theirs were not
    toned: int  # messages whose tone is known
    judged: int  # messages that could be checked for attacks
    has_threads: bool  # unlike chat, whose conversations are only guessed

    @property
    def knows_attacks(self) -> bool:
        """A few English messages in a forum of another language say nothing of how friendly it is."""
        return self.judged >= TELLING_SHARE * self.messages


@dataclass(frozen=True, eq=False)
class Queries:
    history: History
    people: pa.Table  # account -> member
    condition: str
    with_attacks: bool
    spammers: tuple[int, ...] = field(default=(), kw_only=True)  # accounts, whose messages are set aside
    verdicts: dict[int, bool] = field(default_factory=dict, kw_only=True)  # by `seq`: whether it is an attack

    def frame(self, sql: str, /, **inputs: Any) -> pd.DataFrame:
        """Run a query over `acts` and `votes`, whose columns acts.py declares."""
        return self.history.database.frame(self._in_scope(sql), people=self.people, **inputs)

    def row(self, sql: str, /, **inputs: Any) -> dict[str, Any]:
        return self.history.database.row(self._in_scope(sql), people=self.people, **inputs)

    def messages_by_day(self) -> pd.DataFrame:
        return self.frame(_DAYS.format("acts"))

    def combined(self, period: str, rows: list[str], extras: list[str], **inputs: Any) -> pd.DataFrame:
        """Several queries' sums by `member` and a period, side by side in that order; NaN where one has no row.

        The first queries give the rows, and the extras only add columns. As one join they would all be in memory.
        """
        found = [self.frame(query, **inputs) for query in rows]
        keys = np.unique(np.concatenate([row_keys(frame, period) for frame in found]))
        columns = {"member": (keys >> 32).astype(np.int32), period: keys.astype(np.int32)}
        for frame in chain(found, (self.frame(query, **inputs) for query in extras)):
            places = pd.Index(row_keys(frame, period)).get_indexer(keys)
            columns |= {name: np.append(frame[name].to_numpy(float), np.nan)[places] for name in frame.columns[2:]}
        return pd.DataFrame(columns, copy=False)

    def _in_scope(self, sql: str) -> str:
        tables = WITH_ACTS.format(
            messages=self._with_members("all_messages", "author", "target", "starter"),
            votes=self._with_members("all_votes", "account", "target"),
            verdict=self._verdict_on("seq"),
            verdict_on_answered=self._verdict_on("answers"),
            scope=self.condition,
            is_no_spam=f"(author IN ({', '.join(map(str, self.spammers))})) IS NOT TRUE" if self.spammers else "true",
            attacks=self.with_attacks,
        )
        return f"{tables} SELECT * FROM ({sql})"

    def _verdict_on(self, column: str) -> str:
        """SQL for the verdict on the message whose `seq` a column holds. They are few, and a join costs each query."""
        cases = [
            f"WHEN {column} IN ({judged}) THEN {verdict}"
            for verdict in (True, False)
            if (judged := ", ".join(str(seq) for seq, own in self.verdicts.items() if own == verdict))
        ]
        return f"CASE {' '.join(cases)} END" if cases else "CAST(NULL AS BOOLEAN)"

    @cached_property
    def _accounts_are_members(self) -> bool:
        """Whether nobody is merged or left out."""
        return np.array_equal(self.people["account"], self.people["member"])

    def _with_members(self, table: str, *columns: str) -> str:
        """SQL for a table with a column `X_member` for each column of accounts. Joins would double a query's time."""
        if self._accounts_are_members:
            members = (f"CASE WHEN {name} < {len(self.people)} THEN {name} END AS {name}_member" for name in columns)
            return f"SELECT *, {', '.join(members)} FROM {table}"
        joins = (f"LEFT JOIN people {name}s({name}, {name}_member) USING ({name})" for name in columns)
        return f"FROM {table} {' '.join(joins)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Coverage:
    """Who and what is analysed, with no way to the messages themselves."""

    members: pd.DataFrame  # the analysed accounts, merged, in the order of their ids
    totals: Totals
    is_whole: bool  # undated lifetime totals say nothing about a part of the history
    notes: tuple[str | Note, ...]
    covered: tuple[date, date]  # the chosen days that the export spans, with or without messages on them
    signals: frozenset[str]  # that the source gives

    @property
    def member_ids(self) -> pd.Index:
        return pd.Index(self.members["member_id"])


@dataclass(frozen=True, eq=False)
class Activity(Queries, Coverage):
    spam: pd.DataFrame = field(kw_only=True)  # the messages that are set aside: member_id, row and created_at

    @cached_property
    def coverage(self) -> Coverage:
        """All of it but the queries and the history."""
        return Coverage(**{each.name: getattr(self, each.name) for each in fields(Coverage)})

    @property
    def in_any_section(self) -> Queries:
        days = within(Period(start=self.covered[0], end=self.covered[1]))
        return Queries(self.history, self.people, "true" if self.is_whole else days, self.with_attacks)

    @cached_property
    def is_veteran(self) -> BoolArray:
        """Who had written before their first analysed message, so that narrowing makes nobody a newcomer."""
        found = np.zeros(len(self.members), bool)
        if not self.is_whole:
            found[self.frame(_VETERANS)["member"]] = True
        return found


def activity_of(history: History, waves: pd.DataFrame, scope: Scope, with_attacks: bool) -> Activity:
    """The accounts in the `waves` of spam are set aside, but for those that the scope brings back or merges."""
    spam = waves[~waves["member_id"].isin([*scope.not_spam, *chain(*scope.merges)])]
    accounts = history.community.members
    numbers = history.database.table("SELECT account FROM accounts ORDER BY member_id")["account"].to_numpy()
    members, people = _merged(accounts, numbers, scope, spam["member_id"])
    sections = _section_codes(history, scope)
    in_sections = f"section IN ({', '.join(map(str, sections))})" if sections else "true"
    chosen = Queries(history, people, f"{within(scope)} AND {in_sections}", with_attacks)
    days = chosen.messages_by_day()
    period, strays = without_strays(days, scope)
    queries = replace(chosen, condition=f"{chosen.condition} AND {within(period)}")
    spam = (
        spam[spam["row"].isin(queries.frame("SELECT row FROM acts SEMI JOIN spam USING (row)", spam=spam)["row"])]
        if len(spam)
        else spam
    )
    queries = replace(queries, spammers=tuple(spam["account"].astype(int).unique().tolist()))
    totals = Totals(messages=int(days["messages"].sum()), **queries.row(_TOTALS))
    if not totals.messages:
        raise SettingsError("No message lies within the chosen dates and sections. Widen them.")
    if not totals.active_members:
        raise SettingsError(
            "There is nobody to analyse: every message is by a bot, or by an account that is deleted or left out.",
            Remedy("Analyse bots", "scope.include_bots", ("true",)),
        )
    stored = history.database.row("SELECT count(*) AS n FROM all_messages")["n"]
    is_whole = totals.messages == stored
    named = {*scope.left_out, *(member_id for person in scope.merges for member_id in person)}
    notes: list[str | Note] = [strays] if strays else []
    if queries.spammers:
        notes.append(
            f"{counted(len(queries.spammers), 'account')} came in waves of spam. Their "
            f"{counted(len(spam), 'message')} are counted, but set aside from figures, roles and lists."
        )
    if not is_whole:
        notes.append(f"The chosen dates and sections hold {totals.messages:,} of {stored:,} messages.")
    if unknown := len(named) - accounts["member_id"].isin(named).sum():
        notes.append(f"The settings merge or leave out {counted(unknown, 'account')} that this community lacks.")
    if gone := len(set(scope.sections)) - len(sections):
        notes.append(f"The settings choose {counted(gone, 'section')} that this community lacks.")
    if "text" in history.community.signals and totals.toned < totals.messages / 2:
        notes.append(
            f"Tone is unknown for {1 - totals.toned / totals.messages:.0%} of messages: they have no text, or are "
            "not in English. Unknown tone counts neither for nor against anyone."
        )
    return Activity(
        history,
        people,
        queries.condition,
        with_attacks,
        spammers=queries.spammers,
        spam=spam.drop(columns="account").reset_index(drop=True),
        members=members,
        totals=totals,
        is_whole=is_whole,
        notes=tuple(notes),
        covered=_covered(history, scope, totals),
        signals=history.community.signals,
    )


def _covered(history: History, scope: Scope, totals: Totals) -> tuple[date, date]:
    days = history.database.frame(_DAYS.format("all_messages"))
    export = without_strays(days, Period())[0]
    first, last = export.start or days["day"].iloc[0], export.end or days["day"].iloc[-1]
    first, last = max(first, scope.start or first), min(last, scope.end or last)
    return min(first, totals.first.date()), max(last, totals.last.date())


def row_keys(frame: pd.DataFrame, period: str) -> IntArray:
    """One number for a member and a period or thread, which sorts as the two do."""
    return (frame["member"].to_numpy(np.int64) << 32) + frame[period].to_numpy(np.int64)


def within(period: Period) -> str:
    """SQL that holds for a `created_at` in the period."""
    start = f"created_at >= TIMESTAMP '{period.start}'" if period.start else "true"
    end = f"created_at < TIMESTAMP '{period.end}' + INTERVAL 1 DAY" if period.end else "true"
    return f"{start} AND {end}"


def end_of_day(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), time()) + timedelta(days=1)


def _section_codes(history: History, scope: Scope) -> list[int]:
    """Those of the chosen sections that the community has; none if the scope chooses none."""
    if not scope.sections:
        return []
    sections = history.database.frame("SELECT section, code FROM sections")
    codes = sections.loc[sections["section"].isin(scope.sections), "code"]
    if codes.empty:
        raise SettingsError(
            Note(
                "this community has none of these sections. They may have been renamed, or come from a file saved "
                "with pseudonyms, which hides their names.",
                about="scope.sections",
            )
        )
    return codes.tolist()


def _merged(
    accounts: pd.DataFrame, numbers: IntArray, scope: Scope, spammers: pd.Series
) -> tuple[pd.DataFrame, pa.Table]:
    """A row for each analysed person, and the table that leads from the accounts' `numbers` to those rows."""
    ids = pd.Index(accounts["member_id"])
    stands_for = np.arange(len(ids))
    # Merges that share an account are one person, under the account named first.
    merges = [[place for place in ids.get_indexer(list(merge)) if place >= 0] for merge in scope.merges]
    named = [place for merge in merges for place in merge]
    persons = DisjointSet(named)
    for merge in merges:
        for place in merge:
            persons.merge(merge[0], place)
    for person in persons.subsets():
        stands_for[list(person)] = min(person, key=named.index)
    excluded = ids.isin([*scope.left_out, *spammers]) | (
        accounts["is_bot"].eq(True).to_numpy() & (not scope.include_bots)
    )
    kept = np.flatnonzero(~excluded & ~excluded[stands_for])
    heads, member = np.unique(stands_for[kept], return_inverse=True)

    grouped = accounts.iloc[kept].assign(is_staff=lambda rows: rows["is_staff"].eq(True)).groupby(member)
    members = grouped[["is_staff", "friends", "privacy"]].max()
    members[["likes_given", "dislikes_given"]] = grouped[["likes_given", "dislikes_given"]].sum(min_count=1)
    members.insert(0, "member_id", ids[heads])
    people = pa.table({"account": numbers[kept], "member": member.astype(np.int32)})
    return members.reset_index(drop=True), people
