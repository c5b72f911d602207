"""Whom to write to among those who help: the ones to win back, and the ones to thank."""

import numpy as np
import pandas as pd

from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.advice.standing import UNKNOWN, help_by_member, help_in_words, none_valued, what_help_rests_on
from socroles_core.common import BoolArray, counted
from socroles_core.features.sums.activity import Activity
from socroles_core.review.words import words_for

HELP_HALVES_IN = pd.Timedelta(days=548)
LONG_GONE = pd.Timedelta(days=730)
LEAST_THREADS = 3


def win_back_of(
    activity: Activity, helped: pd.DataFrame, by_name: pd.DataFrame, is_fit: BoolArray, span: Span
) -> Shortlist:
    """Those silent for a span, by the value of their help, which halves in a year and a half. The long gone come last.

    `by_name` is their presence under any account with their full name.
    """
    faded = helped.assign(score=helped["value"] * np.exp2((helped["last_at"] - span.as_of) / HELP_HALVES_IN))
    found = _with_presence(help_by_member(activity, faded, is_fit, score="sum"), by_name)
    found = best_of(found[~found["is_active"]], None)
    is_long_gone = found["last_seen"] < span.as_of - LONG_GONE
    # Their scores are brought below everyone else's, so that the scores stay in the list's order.
    if is_long_gone.any() and not is_long_gone.all():
        lowest, highest = found.loc[~is_long_gone, "score"].min(), found.loc[is_long_gone, "score"].max()
        found.loc[is_long_gone, "score"] *= min(1, lowest / (2 * highest or 1))
    if (chosen := best_of(found)).empty:
        helper = f"who helped in {LEAST_THREADS} {words_for(activity).thread}s{none_valued(activity, ',')}"
        why = f"Nobody {helper} has been silent for {counted(span.days, 'day')}."
        return Shortlist.empty("win_back", why if activity.totals.knows_targets else UNKNOWN)
    reasons = [
        f"{help_in_words(activity, row)} Silent for {counted((span.as_of - row.last_seen).days, 'day')}"
        + (", counting a later account with the same name." if row.stayed_longer else ".")
        for row in chosen.itertuples()
    ]
    note = "Ranked by how their help was received, the recent counting more."
    note += " Those silent for over two years come last." if is_long_gone[chosen.index].any() else ""
    return shortlist("win_back", activity, chosen, reasons, note + what_help_rests_on(activity))


def thanks_of(
    activity: Activity,
    helped_in_span: pd.DataFrame,
    presence: pd.DataFrame,
    threads: pd.DataFrame,
    is_fit: BoolArray,
    span: Span,
) -> Shortlist:
    """score = the value of their help in the last span + newcomers' questions that they answered first"""
    recent = helped_in_span.join(threads[["first_responder", "by_newcomer", "started_at"]], on="thread")
    is_first = (recent["first_responder"] == recent["member"]) & (recent["started_at"] >= span.start)
    recent["welcomed"] = recent["by_newcomer"].eq(True) & is_first
    found = _with_presence(help_by_member(activity, recent, is_fit, welcomed="sum"), presence)
    lately = f"in the last {counted(span.days, 'day')}"
    if (chosen := best_of(found.assign(score=found["value"] + found["welcomed"]))).empty:
        why = f"Nobody helped in {LEAST_THREADS} {words_for(activity).thread}s {lately}{none_valued(activity)}."
        return Shortlist.empty("thanks", why if activity.totals.knows_targets else UNKNOWN)
    reasons = [
        help_in_words(activity, row)
        + (f" Was the first to answer {counted(row.welcomed, 'newcomer')}." if row.welcomed else "")
        for row in chosen.itertuples()
    ]
    note = f"Ranked by how their help {lately} was received.{what_help_rests_on(activity)}"
    return shortlist("thanks", activity, chosen, reasons, note)


def _with_presence(helpers: pd.DataFrame, presence: pd.DataFrame) -> pd.DataFrame:
    """Those who helped in several threads."""
    found = helpers[helpers["threads"] >= LEAST_THREADS].reset_index()
    found = pd.concat([found, presence.iloc[found["member"]].reset_index()], axis=1)
    return found.assign(evidence_at=found["last_seen"])
