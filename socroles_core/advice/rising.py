"""Who is coming up: newcomers who have moved into the most active roles."""

import numpy as np
import pandas as pd

from socroles_core.advice.forecast import Forecast, regulars_at
from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.advice.standing import help_by_member, help_in_words, none_valued, what_help_rests_on
from socroles_core.common import BoolArray, counted
from socroles_core.features.sums.activity import Activity
from socroles_core.review.cohorts import REGULAR
from socroles_core.review.helps import by_thread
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
    helps: pd.DataFrame,
    is_fit: BoolArray,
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
    found = found[is_fit[found.index] & ~by_name["came_before"].to_numpy()[found.index]].drop(columns="threads")
    if knows_help := activity.totals.knows_targets:
        found = found.join(
            help_by_member(activity, by_thread(helps, span.start_of_last(NEW_FOR_SPANS)), is_fit), how="inner"
        )
    # Of the windows that reach into the span, the one in which they were most of an active role.
    keys, periods = roles.features.keys, roles.features.windows.periods
    rows = keys[keys["member"].isin(found.index) & (periods.end_time >= span.start)[keys["win"]]]
    shares = roles.memberships[rows.index][:, active_roles]
    rows = rows.assign(share=shares.sum(axis=1), role=active_roles[shares.argmax(axis=1)])
    found = rows.sort_values("share", kind="stable").groupby("member").last().join(found).reset_index()
    found = found[found["share"] >= 0.5].assign(
        score=lambda new: new["value"] if knows_help else new["share"] * new["warmth"],
        evidence_at=span.last_written,
    )
    if found.empty:
        return Shortlist.empty(
            "rising",
            f"Nobody who arrived in the last {new_for} days has {REGULAR} recent messages and one of the most active "
            f"roles{none_valued(activity) if knows_help else ''}, and seems likely to stay.",
        )
    chosen = best_of(found)
    reasons = [
        f"First wrote {counted(row.tenure, 'day')} ago and is already among the {roles.names[row.role]}, with "
        f"{counted(row.messages, 'message')} on {counted(row.days, 'day')} of the last {span.days}."
        + (f" {help_in_words(activity, row)}" if knows_help else "")
        for row in chosen.itertuples()
    ]
    note = f"Ranked by how their help was received.{what_help_rests_on(activity)}"
    return shortlist(
        "rising", activity, chosen, reasons, note if knows_help else "Ranked by how active they are of late."
    )
