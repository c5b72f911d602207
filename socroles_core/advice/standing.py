"""Who may be recommended, on any list and in any suggestion, and how their help is put into words."""

from typing import Any

import pandas as pd

from socroles_core.classes.hostility import attack_rates
from socroles_core.common import BoolArray, counted, listed
from socroles_core.features.sums.activity import Activity, Coverage
from socroles_core.review.words import words_for

LEAST_VALUE = 1.25  # as of one like, or of five full replies that drew nothing
UNKNOWN = "The source seldom or never shows who answers whom, so most help is unknown."


def recommendable(activity: Activity, conduct: pd.DataFrame) -> BoolArray:
    """For each member: neither hostile nor a bot. Accounts that were set aside as spam are no members at all."""
    accounts = activity.history.community.members
    is_fit = ~activity.member_ids.isin(accounts.loc[accounts["is_bot"].eq(True), "member_id"])
    is_fit[conduct.loc[attack_rates(conduct)["is_hostile"], "member"]] = False
    return is_fit


def help_by_member(activity: Activity, helped: pd.DataFrame, is_fit: BoolArray, **more: str) -> pd.DataFrame:
    """By member, from rows of `by_thread`: threads, words, value, accepted, liked, thanked, and any `more` sums.

    Only of those who may be recommended, whose help has words and, where the source shows that, some value.
    """
    rows = helped.assign(threads=True, liked=helped["likes"] > 0)
    found = rows.groupby("member").agg(
        dict.fromkeys(["threads", "words", "value", "accepted", "liked", "thanked"], "sum") | more
    )
    found = found[is_fit[found.index]]
    return found[(found["words"] > 0) & (found["value"] >= (LEAST_VALUE if activity.totals.knows_reception else 0))]


def help_in_words(activity: Coverage, row: Any) -> str:
    """A row of `help_by_member` as a sentence: "Helped in 9 threads of others, with likes in 5 and thanks in 2"."""
    counts = {"an accepted answer": row.accepted, "likes": row.liked, "thanks": row.thanked}
    ways = [f"{way} in {count:,.0f}" for way, count in counts.items() if count]
    helped = f"Helped in {counted(row.threads, words_for(activity).thread)} of others"
    return f"{helped}, with {listed(ways)}." if ways else f"{helped}."


def what_help_rests_on(activity: Activity) -> str:
    """A sentence to follow a list's note, with its space; empty where help and its reception are both known."""
    if not activity.totals.knows_targets:
        return f" {UNKNOWN}"
    return (
        ""
        if activity.totals.knows_reception
        else " The source shows hardly any likes, or thanks in English, so replies are all there is."
    )


def none_valued(activity: Activity, ending: str = "") -> str:
    """A clause for the sentence on why a list is empty."""
    return f", with help that was received well{ending}" if activity.totals.knows_reception else ""
