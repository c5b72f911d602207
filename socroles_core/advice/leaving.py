"""Who may be leaving, and would be missed: regulars by their chance of falling silent times their recent help."""

import pandas as pd

from socroles_core.advice.forecast import LEAST_OF_EACH, Forecast
from socroles_core.advice.helpers import LEAST_THREADS
from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.advice.standing import help_by_member, help_in_words
from socroles_core.common import BoolArray, counted
from socroles_core.features.sums.activity import Activity
from socroles_core.review.cohorts import REGULAR
from socroles_core.review.helps import by_thread

LEAST_RISK = 0.1
MOST_KEPT_UP = 0.75  # of their messages in the span before; a smaller fall is no sign
_RANKED_BY = {
    "model": "Leaving is ranked by recent {} times the forecast, which beat both baselines on this community's past.",
    "count": "The forecast did not beat the baselines here, so leaving goes by recent {} and fewest messages.",
    "recency": "The forecast did not beat the baselines here, so leaving goes by recent {} and days of silence.",
}


def leaving_of(
    activity: Activity,
    forecast: Forecast | None,
    helps: pd.DataFrame,
    by_name: pd.DataFrame,
    is_fit: BoolArray,
    span: Span,
) -> Shortlist:
    """Only those who write less than they did.

    Someone whose full name was seen later, on another account, may only have moved, and is not listed.
    """
    if forecast is None:
        return Shortlist.empty(
            "leaving",
            f"Too little history to forecast leaving. It takes about four spans of {counted(span.days, 'day')}, with "
            f"{LEAST_OF_EACH} cases of a regular leaving and {LEAST_OF_EACH} of one staying, early and late alike.",
        )
    regulars, method = forecast.regulars.reset_index(names="member"), forecast.backtest.best
    if regulars.empty:
        return Shortlist.empty("leaving", f"Nobody wrote {REGULAR} messages in the last {counted(span.days, 'day')}.")
    score = {
        "model": regulars["risk"],
        "count": REGULAR / regulars["messages"],
        "recency": regulars["silence"] / span.days,
    }[method]
    helpers = help_by_member(activity, by_thread(helps, span.start_of_last(2)), is_fit)
    regulars = regulars.drop(columns="threads").join(
        helpers.astype(float).reindex(regulars["member"], fill_value=0), on="member"
    )
    written = regulars["messages"] + regulars["previous"]
    at_stake, occasions = (
        (regulars["value"], regulars["threads"]) if activity.totals.knows_targets else (written, written)
    )
    regulars = regulars.assign(score=score * at_stake / (at_stake.max() or 1), evidence_at=span.last_written)
    has_fallen = regulars["messages"] <= MOST_KEPT_UP * regulars["previous"]
    is_at_risk = score >= (LEAST_RISK if method == "model" else score.median())
    has_moved = by_name["stayed_longer"].to_numpy()[regulars["member"]]
    chosen = best_of(
        regulars[is_at_risk & has_fallen & ~has_moved & is_fit[regulars["member"]] & (occasions >= LEAST_THREADS)]
    )
    if chosen.empty:
        who = "regular who has helped of late" if activity.totals.knows_targets else "regular"
        return Shortlist.empty("leaving", f"No {who} writes less than before and seems likely to fall silent.")
    reasons = [
        (f"Silent for {counted(row.silence, 'day')}. " if row.silence > 1 else "")
        + f"Wrote {counted(row.messages, 'message')} on {counted(row.days, 'day')} of the last {span.days}, "
        + f"after {row.previous:,.0f} in the {span.days} before."
        + (f" {help_in_words(activity, row)}" if row.threads else "")
        + (f" Chance of falling silent: {row.risk:.0%}." if method == "model" else "")
        for row in chosen.itertuples()
    ]
    note = _RANKED_BY[method].format("help" if activity.totals.knows_targets else "activity")
    return shortlist("leaving", activity, chosen, reasons, note)
