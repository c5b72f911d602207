"""Whom to write to among those who help: the ones to win back, and the ones to thank."""

import numpy as np
import pandas as pd

from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.common import counted, listed
from socroles_core.features.sums.activity import Activity
from socroles_core.review.words import words_for

HELP_HALVES_IN = pd.Timedelta(days=548)
LEAST_THREADS = 3
_UNKNOWN = "The source seldom or never shows who answers whom, so most help is unknown."


def win_back_of(
    activity: Activity, helps: pd.DataFrame, by_name: pd.DataFrame, attention: Shortlist, span: Span
) -> Shortlist:
    """Those silent for a span, by the threads in which they helped, each halving in weight in a year and a half.

    `by_name` is their presence under any account with their full name.
    """
    weighted = helps[["member", "accepted"]].assign(score=np.exp2((helps["helped_at"] - span.as_of) / HELP_HALVES_IN))
    found = _by_member(weighted, by_name, attention, score="sum", accepted="sum")
    chosen, thread = best_of(found[~found["is_active"]]), words_for(activity).thread
    if chosen.empty:
        why = f"Nobody who helped in {LEAST_THREADS} {thread}s has been silent for {counted(span.days, 'day')}."
        return Shortlist.empty("win_back", why if activity.totals.knows_targets else _UNKNOWN)
    reasons = [
        f"Helped in {counted(row.threads, thread)} of others"
        + (f", with {counted(row.accepted, 'accepted answer')}" if row.accepted else "")
        + f". Silent for {counted((span.as_of - row.last_seen).days, 'day')}"
        + (", counting a later account with the same name." if row.stayed_longer else ".")
        for row in chosen.itertuples()
    ]
    note = _qualified(activity, "Ranked by the help that they gave, the recent counting more.")
    return shortlist("win_back", activity, chosen, reasons, note)


def thanks_of(
    activity: Activity,
    helps: pd.DataFrame,
    presence: pd.DataFrame,
    threads: pd.DataFrame,
    attention: Shortlist,
    span: Span,
) -> Shortlist:
    """score = threads helped in the last span + accepted answers + newcomers answered first"""
    recent = helps[helps["helped_at"] >= span.start].join(threads[["first_responder", "by_newcomer"]], on="thread")
    recent["welcomed"] = recent["by_newcomer"].eq(True) & (recent["first_responder"] == recent["member"])
    found = _by_member(recent, presence, attention, accepted="sum", welcomed="sum")
    chosen = best_of(found.assign(score=found[["threads", "accepted", "welcomed"]].sum(axis=1)))
    thread = words_for(activity).thread
    if chosen.empty:
        why = f"Nobody helped in {LEAST_THREADS} {thread}s in the last {counted(span.days, 'day')}."
        return Shortlist.empty("thanks", why if activity.totals.knows_targets else _UNKNOWN)
    reasons = []
    for row in chosen.itertuples():
        deeds = [f"Helped in {counted(row.threads, thread)} of others"]
        if row.accepted:
            deeds.append(f"had {counted(row.accepted, 'answer')} accepted")
        if row.welcomed:
            deeds.append(f"was the first to answer {counted(row.welcomed, 'newcomer')}")
        reasons.append(f"{listed(deeds)}.")
    note = _qualified(activity, f"Ranked by their help in the last {counted(span.days, 'day')}.")
    return shortlist("thanks", activity, chosen, reasons, note)


def _qualified(activity: Activity, note: str) -> str:
    return note if activity.totals.knows_targets else f"{note} {_UNKNOWN}"


def _by_member(helps: pd.DataFrame, presence: pd.DataFrame, attention: Shortlist, **sums: str) -> pd.DataFrame:
    """Those who helped in several threads and are not hostile, with their presence."""
    by_member = helps.groupby("member")
    found = by_member.agg(sums).assign(threads=by_member.size()).reset_index()
    found = pd.concat([found, presence.iloc[found["member"]].reset_index()], axis=1)
    is_fit = (found["threads"] >= LEAST_THREADS) & ~found["member_id"].isin(attention.entries["member_id"])
    return found[is_fit].assign(evidence_at=lambda fit: fit["last_seen"])
