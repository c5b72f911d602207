"""Who may be leaving, and would be missed: regulars by their chance of falling silent times their recent help."""

import pandas as pd

from socroles_core.advice.forecast import LEAST_OF_EACH, Forecast
from socroles_core.advice.helpers import LEAST_THREADS
from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.common import counted
from socroles_core.features.sums.activity import Activity
from socroles_core.review.cohorts import REGULAR
from socroles_core.review.words import words_for

LEAST_RISK = 0.1
_RANKED_BY = {
    "model": "Leaving is ranked by recent {} times the forecast, which beat both baselines on this community's past.",
    "count": "The forecast did not beat the baselines here, so leaving goes by recent {} and fewest messages.",
    "recency": "The forecast did not beat the baselines here, so leaving goes by recent {} and days of silence.",
}


def leaving_of(
    activity: Activity, forecast: Forecast | None, helps: pd.DataFrame, by_name: pd.DataFrame, span: Span
) -> Shortlist:
    """Someone whose full name was seen later, on another account, may only have moved, and is not listed."""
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
    recent = helps.loc[helps["helped_at"] >= span.start_of_last(2), "member"]
    helped = regulars["member"].map(recent.value_counts()).fillna(0)
    at_stake = helped if activity.totals.knows_targets else regulars["messages"] + regulars["previous"]
    regulars = regulars.assign(
        score=score * at_stake / (at_stake.max() or 1),
        helped=helped,
        evidence_at=span.last_written,
        is_new=(regulars["total"] == regulars["messages"]) & ~by_name["came_before"].to_numpy()[regulars["member"]],
    )
    is_at_risk = score >= (LEAST_RISK if method == "model" else score.median())
    has_moved = by_name["stayed_longer"].to_numpy()[regulars["member"]]
    chosen = best_of(regulars[is_at_risk & ~has_moved & (at_stake >= LEAST_THREADS)])
    if chosen.empty:
        who = "regular who has helped of late" if activity.totals.knows_targets else "regular"
        return Shortlist.empty("leaving", f"No {who} seems likely to fall silent.")
    reasons = [
        (f"Silent for {counted(row.silence, 'day')}. " if row.silence > 1 else "")
        + f"Wrote {counted(row.messages, 'message')} on {counted(row.days, 'day')} of the last {span.days}, "
        + ("and none before." if row.is_new else f"after {row.previous:,.0f} in the {span.days} before.")
        + (f" Helped in {counted(row.helped, words_for(activity).thread)} in that time." if row.helped else "")
        + (f" Chance of falling silent: {row.risk:.0%}." if method == "model" else "")
        for row in chosen.itertuples()
    ]
    note = _RANKED_BY[method].format("help" if activity.totals.knows_targets else "activity")
    return shortlist("leaving", activity, chosen, reasons, note)
