"""Who needs attention: members who attack others in writing, and pairs who keep attacking each other."""

import numpy as np
import pandas as pd

from socroles_core.advice.reading import what_was_checked
from socroles_core.advice.span import Shortlist, Span, best_of, shortlist
from socroles_core.classes.hostility import attack_rates, rate_in_words
from socroles_core.common import counted
from socroles_core.features.sums.activity import Activity

EARLIER_WEIGHT = 0.2
LEAST_EXCHANGES = 3


def attention_of(activity: Activity, attacks: pd.DataFrame, conduct: pd.DataFrame, span: Span) -> Shortlist:
    """The hostile, ranked by their attacks, of which those before the span count for less."""
    rates = attack_rates(conduct.set_index("member"))
    hostile = rates[rates["is_hostile"]]
    if hostile.empty:
        return Shortlist.empty("attention", f"Nobody is known to attack others often. {what_was_checked(activity)}")
    dated = (
        attacks.assign(recent=attacks["created_at"] >= span.start)
        .groupby("author")
        .agg(total=("recent", "size"), recent=("recent", "sum"), evidence_at=("created_at", "max"))
    )
    found = hostile.join(dated).reset_index(names="member")
    chosen = best_of(found.assign(score=found["recent"] + EARLIER_WEIGHT * (found["total"] - found["recent"])), None)
    feuds = feuds_of(activity, attacks, span)
    quarrels = pd.concat([feuds["one"], feuds["other"]]).value_counts()
    reasons = [
        f"{rate_in_words(row)} The latest was on {row['evidence_at']:%Y-%m-%d}, with {row['recent'] or 'none'} in the "
        f"last {counted(span.days, 'day')}."
        + (f" Trades attacks with {counted(rivals, 'member')}." if (rivals := quarrels.get(member_id, 0)) else "")
        for member_id, (_, row) in zip(activity.member_ids[chosen["member"]], chosen.iterrows(), strict=True)
    ]
    note = f"Read the messages before you act. {what_was_checked(activity)}"
    return shortlist("attention", activity, chosen, reasons, note)


def feuds_of(activity: Activity, attacks: pd.DataFrame, span: Span) -> pd.DataFrame:
    """Pairs who attacked each other in the span, by stated replies and mentions only: one, other, attacks, last."""
    aimed = attacks[attacks["target"].notna() & (attacks["created_at"] >= span.start)]
    one, other = np.sort(aimed[["author", "target"]].to_numpy(int), axis=1).T
    pairs = aimed.assign(one=activity.member_ids[one], other=activity.member_ids[other]).groupby(["one", "other"])
    pairs = pairs.agg(attacks=("row", "size"), voices=("author", "nunique"), last=("created_at", "max")).reset_index()
    pairs = pairs[(pairs["voices"] == 2) & (pairs["attacks"] >= LEAST_EXCHANGES)].drop(columns="voices")
    return pairs.sort_values("attacks", ascending=False, kind="stable", ignore_index=True)
