"""Who could moderate: steady, helpful, friendly members who are active now and not yet staff."""

from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd

from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.advice.standing import help_by_member, help_in_words, none_valued, what_help_rests_on
from socroles_core.classes.hostility import HOSTILE_RATE, attack_rates
from socroles_core.common import BoolArray, counted
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.conduct import helpfulness
from socroles_core.review.subjects import LATELY_SPANS

LEAST_HELPED = 3  # members
LEAST_WEEKS = 2


def moderator_scores(activity: Activity, since: datetime, helped: pd.DataFrame) -> pd.DataFrame:
    """Each author's score from a moment on, with what it is made of; the best has 1. `helped` is from then on too.

    score = sqrt(active weeks x value of their help) x share of messages that help
    """
    found = helpfulness(activity, since)
    value = helped.groupby("member")["value"].sum()
    score = np.sqrt(found["weeks"] * found["member"].map(value).fillna(0)) * found["helpful"] / found["messages"]
    return found.assign(score=score / (score.max() or 1))


def moderators_of(
    activity: Activity, conduct: pd.DataFrame, helped: pd.DataFrame, is_fit: BoolArray, leaving: Shortlist, span: Span
) -> Shortlist:
    """`helped` is the help by thread of the last LATELY_SPANS."""
    if not activity.totals.knows_targets:
        why = "The source seldom or never shows who answers whom, so helpfulness is unknown."
        return Shortlist.empty("moderators", why)
    since = span.start_of_last(LATELY_SPANS)
    rates = attack_rates(conduct.set_index("member"))
    scores = moderator_scores(activity, since, helped).join(rates[["attacks", "rated", "low"]], on="member")
    scores["score"] *= (1 - scores["low"] / HOSTILE_RATE).clip(lower=0)
    scores = scores.join(help_by_member(activity, helped, is_fit), on="member", how="inner")
    is_staff = activity.members["is_staff"].to_numpy(bool)[scores["member"]]
    is_proven = (scores["members_helped"] >= LEAST_HELPED) & (scores["weeks"] >= LEAST_WEEKS) & (scores["score"] > 0)
    may_leave = activity.member_ids[scores["member"]].isin(leaving.entries["member_id"])
    is_staying = (scores["last"] >= span.start) & ~may_leave
    chosen = best_of(scores[~is_staff & is_proven & is_staying])
    if chosen.empty:
        return Shortlist.empty(
            "moderators",
            f"Nobody outside the staff is active, likely to stay, and has answered {LEAST_HELPED} members over "
            f"{LEAST_WEEKS} weeks or more{none_valued(activity)}. That takes more history.",
        )
    weeks = len(pd.period_range(max(since, activity.totals.first), span.as_of, freq="W"))
    reasons = [
        f"{help_in_words(activity, row)} Answered {counted(row.members_helped, 'member')}, and "
        f"wrote in {row.weeks} of the last {weeks} weeks." + _cautions(row)
        for row in chosen.itertuples()
    ]
    note = f"Ranked by how steadily they help others, and how that is received.{what_help_rests_on(activity)}"
    note += "" if "staff" in activity.signals else " The source marks no staff, so some may moderate already."
    return shortlist("moderators", activity, chosen.assign(evidence_at=chosen["last"]), reasons, note)


def _cautions(candidate: Any) -> str:
    said = ""
    if candidate.flagged:
        said += f" Had {counted(candidate.flagged, 'message')} flagged or taken down in that time."
    if candidate.attacks:
        said += f" Of their latest {counted(candidate.rated, 'message')}, {candidate.attacks} read as an attack."
    if candidate.judged < candidate.messages / 2:
        said += " Their tone could not be judged, so read some of it."
    return said
