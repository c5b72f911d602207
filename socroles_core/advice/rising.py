"""Who is coming up: newcomers who have moved into the most active roles."""

import numpy as np
import pandas as pd

from socroles_core.advice.forecast import Forecast, regulars_at
from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.common import counted
from socroles_core.features.sums.activity import Activity
from socroles_core.review.cohorts import REGULAR
from socroles_core.roles import Roles

NEW_FOR_SPANS = 2
LEAST_DAYS = 2  # on which they wrote; one busy afternoon is not a rise
MOST_RISK = 0.5  # of falling silent; who will likelier go than stay is not coming up


def rising_of(
    activity: Activity,
    daily: pd.DataFrame,
    forecast: Forecast | None,
    roles: Roles,
    by_name: pd.DataFrame,
    attention: Shortlist,
    span: Span,
) -> Shortlist:
    """Someone whose full name was there before, on another account, may only have moved, and is not listed."""
    new_for = NEW_FOR_SPANS * span.days
    if span.history_days < new_for + span.days:
        return Shortlist.empty(
            "rising", f"Newcomers cannot be told from the rest in under {new_for + span.days} days of history."
        )
    if "messages" not in roles.profiles or len(roles.names) < 2:
        return Shortlist.empty("rising", "No role is more active than another, so nobody can rise into one.")
    activeness = roles.profiles["messages"].to_numpy()
    active_roles = np.flatnonzero(activeness >= min(max(np.median(activeness), 0.1), activeness.max()))

    regulars = forecast.regulars if forecast else regulars_at(daily, span.last_day, span.days).assign(risk=0.0)
    regulars = regulars[regulars["risk"] < MOST_RISK]
    found = regulars[
        (regulars["tenure"] < new_for) & (regulars["days"] >= LEAST_DAYS) & (regulars["silence"] <= span.days / 3)
    ]
    is_hostile = activity.member_ids[found.index].isin(attention.entries["member_id"])
    found = found[~is_hostile & ~by_name["came_before"].to_numpy()[found.index]]
    # Of the windows that reach into the span, the one in which they were most of an active role.
    keys, periods = roles.features.keys, roles.features.windows.periods
    rows = keys[keys["member"].isin(found.index) & (periods.end_time >= span.start)[keys["win"]]]
    shares = roles.memberships[rows.index][:, active_roles]
    rows = rows.assign(share=shares.sum(axis=1), role=active_roles[shares.argmax(axis=1)])
    found = rows.sort_values("share", kind="stable").groupby("member").last().join(found).reset_index()
    found = found[found["share"] >= 0.5].assign(
        score=lambda new: new["share"] * new["warmth"],
        evidence_at=span.last_written,
    )
    if found.empty:
        return Shortlist.empty(
            "rising",
            f"Nobody who arrived in the last {new_for} days has {REGULAR} recent messages and one of the most active "
            "roles, and seems likely to stay.",
        )
    chosen = best_of(found)
    reasons = [
        f"First wrote {counted(row.tenure, 'day')} ago and is already among the {roles.names[row.role]}, with "
        f"{counted(row.messages, 'message')} on {counted(row.days, 'day')} of the last {span.days}."
        for row in chosen.itertuples()
    ]
    return shortlist("rising", activity, chosen, reasons, "Ranked by how active they have been of late.")
