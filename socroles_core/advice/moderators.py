"""Who could moderate: steady, helpful, friendly members who are active now and not yet staff."""

from datetime import datetime

import numpy as np
import pandas as pd

from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.classes.rules import EVIDENCE
from socroles_core.common import counted
from socroles_core.features.activity import Activity
from socroles_core.features.conduct import helpfulness
from socroles_core.review.words import words_for

LOOK_BACK_SPANS = 4
LEAST_HELPED = 3  # members
LEAST_WEEKS = 2


def moderator_scores(activity: Activity, since: datetime) -> pd.DataFrame:
    """Each author's score from a moment on, with what it is made of; the best has 1.

    score = sqrt(active weeks x members helped) x share of messages that help x (1 - 10 x share that attack)
    """
    found = helpfulness(activity, since)
    calm = (1 - 10 * found["attacks"] / found["messages"]).clip(lower=0)
    score = np.sqrt(found["weeks"] * found["members_helped"]) * found["helpful"] / found["messages"] * calm
    return found.assign(score=score / (score.max() or 1))


def moderators_of(activity: Activity, attention: Shortlist, leaving: Shortlist, span: Span) -> Shortlist:
    if not activity.totals.knows_targets:
        return Shortlist.empty("moderators", "The source does not show who answers whom, so helpfulness is unknown.")
    since = span.start_of_last(LOOK_BACK_SPANS)
    scores = moderator_scores(activity, since)
    is_staff = activity.members["is_staff"].to_numpy(bool)[scores["member"]]
    is_hostile = activity.member_ids[scores["member"]].isin(attention.entries["member_id"]) | (
        scores["attacks"] >= EVIDENCE
    )
    is_proven = (scores["members_helped"] >= LEAST_HELPED) & (scores["weeks"] >= LEAST_WEEKS) & (scores["score"] > 0)
    is_staying = (scores["last"] >= span.start) & ~activity.member_ids[scores["member"]].isin(
        leaving.entries["member_id"]
    )
    chosen = best_of(scores[~is_staff & ~is_hostile & is_proven & is_staying])
    if chosen.empty:
        return Shortlist.empty(
            "moderators",
            f"Nobody outside the staff is active, likely to stay, "
            f"and has answered {LEAST_HELPED} members over {LEAST_WEEKS} weeks "
            "or more. That takes more history.",
        )
    thread = words_for(activity).thread
    weeks = len(pd.period_range(max(since, activity.totals.first), span.as_of, freq="W"))
    reasons = [
        f"Answered {counted(row.members_helped, 'member')} in {counted(row.threads_helped, thread)} of others, and "
        f"wrote in {row.weeks} of the last {weeks} weeks."
        + " Their tone could not be judged, so read some of it."
        * (row.judged < row.messages / 2)
        for row in chosen.itertuples()
    ]
    note = "Ranked by how steadily and how widely they help others."
    note += "" if "staff" in activity.signals else " The source marks no staff, so some may moderate already."
    return shortlist("moderators", activity, chosen.assign(evidence_at=chosen["last"]), reasons, note)
