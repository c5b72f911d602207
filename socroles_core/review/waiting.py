"""Who is waiting for an answer, and who could give it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.subjects.likeness import Likeness

SUGGESTED = 3
MOST_WITH_SUGGESTIONS = 100
HELP_HALVES_IN = timedelta(days=30)
TESTED_THREADS = 200
LATEST_HELPS = 50_000  # rows; older ones are left out of the likeness
POSTSCRIPT_WITHIN = timedelta(days=30)

# In chat, whoever was asked may answer hours later without naming anyone.
_ASKED_HAS_WRITTEN = """
SELECT row FROM (FROM acts SEMI JOIN found USING (row)) question
JOIN (SELECT author, section, max(seq) AS seq FROM acts GROUP BY ALL) latest
    ON latest.author = question.target AND latest.section IS NOT DISTINCT FROM question.section
   AND latest.seq > question.seq
"""
# A letter that repeats its author's own subject, or calls itself a postscript, is part of that exchange.
_POSTSCRIPTS = r"""
WITH titled AS (
    SELECT row, starter, started_at, has_reply, trim(regexp_replace(lower(title), '[^\pL\pN]+', ' ', 'g')) AS words,
           regexp_matches(title || chr(10) || coalesce(left(text, 40), ''), '(?im)^\W*p\.?p?\.? ?s\b') AS is_postscript
    FROM started JOIN messages USING (row) WHERE title <> '' AND starter IN (SELECT starter FROM found)
)
SELECT own.row FROM titled own SEMI JOIN titled other
ON other.starter = own.starter AND other.has_reply
AND other.started_at BETWEEN own.started_at - $within AND own.started_at + $within
AND (own.words = other.words OR (contains(other.words, ' ') AND contains(own.words, other.words))
     OR (own.is_postscript AND other.started_at <= own.started_at))
"""


@dataclass(frozen=True, eq=False)
class Waiting:
    # Their rows, with any answered thread that each is `like`. Newcomers' come first, then the newest, and last those
    # that are `is_off_topic`.
    threads: pd.DataFrame
    unasking: pd.DataFrame  # those with no reply that ask nothing, such as announcements; the newest first
    suggestions: pd.DataFrame  # thread, member_id, recent (threads helped), alike (a thread, or -1); the best first
    uses_subject: bool
    hit_rate: float | None  # how often a real answerer was among the suggested, in this community's past
    tested: int


class _Best(NamedTuple):
    member: IntArray
    recent: IntArray


class _Helpers:
    """score = sqrt(value of help, fading over 30 days) x sqrt(summed squared likeness of the threads helped)"""

    def __init__(self, likeness: Likeness, helps: pd.DataFrame, asked: pd.Index, span: timedelta) -> None:
        self.helps, self.span = helps.tail(LATEST_HELPS), span
        self.members, self.who = np.unique(self.helps["member"], return_inverse=True)
        self.times, self.threads = self.helps["helped_at"].to_numpy(), self.helps["thread"].to_numpy()
        # As of any other moment, all would differ by one factor.
        self.faded = self.helps["value"].to_numpy() * np.exp2(
            (self.times - self.times[-1]) / np.timedelta64(HELP_HALVES_IN)
        )
        self.places = asked.append(pd.Index(self.threads)).unique()
        self.vectors = likeness.rows_of(likeness.directions, self.places)
        self.helped = self.vectors[self.places.get_indexer(self.threads)].tocsc()

    def best(self, thread: int, starter: float, at: datetime, uses_subject: bool, barred: IntArray) -> _Best:
        """Those who helped within a span before `at`, the likeliest to answer first."""
        since, known = np.searchsorted(self.times, np.array([at - self.span, at], self.times.dtype))
        who, everyone = self.who[:known], len(self.members)
        recent = np.bincount(self.who[since:known], minlength=everyone)
        is_candidate = (recent > 0) & (self.members != starter) & ~np.isin(self.members, barred)
        score = np.bincount(who, self.faded[:known], everyone) * is_candidate.astype(float)
        likeness = np.zeros(known)
        if uses_subject:
            own = self.vectors[[self.places.get_loc(thread)]]
            likeness = (self.helped[:, own.indices] @ own.data)[:known]
        order = _highest(score * np.bincount(who, likeness**2, everyone), score)
        order = order[score[order] > 0]
        return _Best(self.members[order], recent[order])


def _highest(values: FloatArray, tiebreak: FloatArray) -> IntArray:
    """The places of the SUGGESTED highest. Sorting every member for each thread would take seconds."""
    places: list[int] = []
    for _ in range(min(SUGGESTED, len(values))):
        places.append(int(np.argmax(np.where(values == values.max(), tiebreak, -1))))
        values[places[-1]] = -1
    return np.array(places, int)


def waiting_of(
    activity: Activity,
    threads: pd.DataFrame,
    likeness: Likeness,
    helps: pd.DataFrame,
    lately: pd.DataFrame,
    by_name: pd.DataFrame,
    span_days: int,
    is_fit: BoolArray,
) -> Waiting:
    """The last span's threads that nobody has replied to. Staff's notices and what only tells wait for nothing.

    `helps` is all help by thread, and `lately` that of the last span. Only who `is_fit` is suggested.
    """
    span, now = timedelta(days=span_days), activity.totals.last
    is_open = threads["hours_to_reply"].isna() & ~threads["solved"].fillna(False) & ~threads["is_flagged"]
    found = threads[threads["is_counted"] & is_open & threads["starter"].notna() & (threads["started_at"] > now - span)]
    found = found[~activity.members["is_staff"].to_numpy(bool)[found["starter"].to_numpy(int)]]
    found = found[~found["row"].isin(_answered_elsewhere(activity, threads, found))]
    tells = ~found["asks"].fillna(True).to_numpy(bool)
    found, unasking = found[~tells], found[tells].iloc[::-1]
    is_new = found["by_newcomer"] & ~by_name["came_before"].to_numpy()[found["starter"].to_numpy(int)]
    is_off_topic = is_new & _has_strange_title(threads, likeness)[threads.index.get_indexer(found.index)]
    like = likeness.likest(among=threads.index[threads["best_helper"].notna()]).reindex(found.index)
    found = found.assign(by_newcomer=is_new, is_off_topic=is_off_topic, like=like).sort_values(
        ["is_off_topic", "by_newcomer", "started_at"], ascending=[True, False, False], kind="stable"
    )
    if found.empty or helps.empty:
        return Waiting(
            found, unasking, pd.DataFrame(columns=["thread", "member_id", "recent", "alike"]), False, None, 0
        )

    was_helped = threads["is_counted"] & threads.index.isin(helps["thread"].unique())
    past = threads.iloc[np.flatnonzero(was_helped)[-TESTED_THREADS:]]
    asking = found["starter"].head(MOST_WITH_SUGGESTIONS)
    helpers = _Helpers(likeness, helps, past.index.append(asking.index), span)
    plain, by_subject = (_hit_rate(helpers, past, uses_subject) for uses_subject in (False, True))
    uses_subject = by_subject > plain
    barred = np.flatnonzero(~is_fit)
    later = now + timedelta(microseconds=1)
    suggestions = pd.concat(
        pd.DataFrame(helpers.best(thread, starter, later, uses_subject, barred)._asdict()).assign(thread=thread)
        for thread, starter in asking.items()
    )
    suggestions["recent"] = (
        suggestions["member"].map(lately["member"].value_counts()).fillna(suggestions["recent"]).astype(int)
    )
    suggestions["alike"] = _alike_helped(suggestions, likeness, helps)
    suggestions["member_id"] = activity.member_ids[suggestions.pop("member")]
    return Waiting(found, unasking, suggestions, uses_subject, max(plain, by_subject) if len(past) else None, len(past))


def _alike_helped(suggestions: pd.DataFrame, likeness: Likeness, helps: pd.DataFrame) -> IntArray:
    """For each suggestion, the thread most like the waiting one that the member helped in; -1 if none really is."""
    pairs = likeness.pairs[likeness.pairs["thread"].isin(suggestions["thread"])]
    helped = pairs.merge(helps[["thread", "member"]].rename(columns={"thread": "earlier"}))
    likest = suggestions.merge(helped.drop_duplicates(["thread", "member"]), "left", ["thread", "member"])
    return likest["earlier"].fillna(-1).to_numpy(int)


def _answered_elsewhere(activity: Activity, threads: pd.DataFrame, found: pd.DataFrame) -> pd.Series:
    """The rows of those openings among the `found` whose answer is not in their own thread."""
    if not activity.totals.has_threads:
        return activity.frame(_ASKED_HAS_WRITTEN, found=found[["row"]])["row"]
    started = threads[["row", "starter", "started_at"]].assign(has_reply=threads["hours_to_reply"].notna())
    return activity.frame(_POSTSCRIPTS, started=started, found=found[["starter"]], within=POSTSCRIPT_WITHIN)["row"]


def _has_strange_title(threads: pd.DataFrame, likeness: Likeness) -> BoolArray:
    """For each thread, whether its title lacks a term under which most other threads got a reply.

    Spam and bounces have such titles. Where most threads with a reply have them too, no title counts as strange.
    """
    has_reply, terms = threads["hours_to_reply"].notna().to_numpy(), likeness.rows_of(likeness.in_titles, threads.index)
    has_title = threads.index.isin(likeness.titled)
    lead = np.where(has_reply, 1, -1).astype(np.int32) @ terms  # of those with a reply, the thread's own vote included
    if_replied, if_not = (terms @ (lead > own).astype(np.int32) for own in (1, -1))
    is_strange = has_title & (np.where(has_reply, if_replied, if_not) == 0)
    is_telling = 2 * (is_strange & has_reply).sum() < (has_title & has_reply).sum()
    return is_strange & is_telling


def _hit_rate(helpers: _Helpers, past: pd.DataFrame, uses_subject: bool) -> float:
    """Each thread is judged only by the help that was given before it began."""
    answerers = helpers.helps[helpers.helps["thread"].isin(past.index)].groupby("thread")["member"].agg(set)
    hits = [
        not answerers.get(thread, set()).isdisjoint(
            helpers.best(thread, starter, at, uses_subject, np.zeros(0, int)).member
        )
        for thread, starter, at in past[["starter", "started_at"]].itertuples()
    ]
    return float(np.mean(hits)) if hits else 0.0
