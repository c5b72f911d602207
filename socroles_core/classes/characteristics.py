"""The ten linguistic variables' raw values. The paper never defines them, so these formulas are ours."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from socroles_core.common import counted
from socroles_core.features.sums.activity import Activity
from socroles_core.settings.classes import CHARACTERISTICS, KINDS, VARIABLES, ActivenessWeights, Variable

IMAGINARY_MESSAGES = 2  # in Creativeness
IMAGINARY_POSTS = 5  # in Reactiveness
IMAGINARY_REACTIONS = 5  # in Loyalty
ACCEPTED, THANKED = 4, 2  # likes that such help is worth
GENEROSITY = 0.4  # the part of the scaled Loyalty that comes with giving thanks and likes
HALF_GENEROUS = 0.2  # thanks and likes for each message, counting IMAGINARY_POSTS too


class About(NamedTuple):
    label: str
    unit: str
    form: str  # how a value is said in a sentence
    meaning: str


ABOUT: dict[Variable, About] = {
    "activeness": About(
        "Activeness",
        "weighted actions",
        "{:,.1f} actions",
        "How much they do: messages, and a tenth for each vote or like.",
    ),
    "creativeness": About(
        "Creativeness",
        "times the usual response",
        "{:.2f} times the usual response",
        "How much response a message of theirs draws, valued help most of all, against the community's rate.",
    ),
    "attractiveness": About(
        "Attractiveness",
        "members who responded",
        "{:,.0f} responded",
        "How many different members replied or reacted to them.",
    ),
    "reactiveness": About(
        "Reactiveness",
        "share of replies",
        "{:.2f}",
        "How much of their writing answers other people.",
    ),
    "loyalty": About(
        "Loyalty",
        "friendly share",
        "{:.2f}",
        "How many of their votes and replies are friendly. For usefulness, giving thanks and likes raises it.",
    ),
    "threads": About("Threads started", "threads", "{:,.0f} started", "Activeness in starting threads."),
    "polls": About("Polls started", "polls", "{:,.0f} started", "Activeness in starting polls."),
    "posts": About("Posts", "posts", "{:,.0f} written", "Activeness in writing within threads."),
    "votes": About("Poll votes", "votes", "{:,.0f} cast", "Activeness in voting in polls."),
    "feedback": About(
        "Feedback", "likes, dislikes and shares", "{:,.0f} given", "Activeness in rating what others wrote."
    ),
}


def known_variables(activity: Activity, lifetime: bool) -> frozenset[Variable]:
    """What the source gives for anyone at all. `lifetime` says whether undated totals may be used."""
    signals, totals = activity.signals, activity.totals
    votes_given = "reactions" in signals or (lifetime and "votes_given" in signals)
    responses = totals.knows_targets or "reactions" in signals
    known: dict[Variable, bool] = {
        "creativeness": responses or totals.is_often_liked,
        "attractiveness": responses,
        "reactiveness": totals.knows_targets,
        "loyalty": votes_given or (totals.knows_attacks and totals.knows_targets),
        "threads": totals.knows_starts,
        "polls": "polls" in signals,
        "votes": "poll_votes" in signals,
        "feedback": votes_given,
    }
    return frozenset(variable for variable in VARIABLES if known.get(variable, True))


@dataclass(frozen=True)
class Norms:
    """What members are measured against. Fitted on one set of rows, it applies to any other."""

    known: frozenset[Variable]
    weights: ActivenessWeights
    response: float  # to a message
    friendliness: float  # of a vote or reply


def norms_of(conduct: pd.DataFrame, known: frozenset[Variable], weights: ActivenessWeights) -> Norms:
    return Norms(known, weights, _rate(_response(conduct), conduct["messages"]), _rate(*_friendly_of_all(conduct)))


def values_of(conduct: pd.DataFrame, norms: Norms) -> pd.DataFrame:
    """The ten variables for each row of conduct, with NaN for those that the source lacks."""
    messages = conduct["messages"]
    values = conduct[["threads", "polls", "votes"]].assign(
        posts=messages - conduct["threads"] - conduct["polls"],
        feedback=conduct["likes_given"] + conduct["dislikes_given"] + conduct["shares_given"],
    )
    friendly, reactions = _friendly_of_all(conduct)
    values = values.assign(
        activeness=sum(values[kind] * getattr(norms.weights, kind) for kind in KINDS),
        creativeness=_response(conduct) / (messages + IMAGINARY_MESSAGES) / (norms.response or np.nan),
        attractiveness=conduct["audience"],
        reactiveness=conduct["replies_to_others"] / (messages + IMAGINARY_POSTS),
        loyalty=(friendly + IMAGINARY_REACTIONS * norms.friendliness) / (reactions + IMAGINARY_REACTIONS),
    )
    known = [variable for variable in VARIABLES if variable in norms.known]
    return values[known].reindex(columns=VARIABLES).astype(float)


def _response(conduct: pd.DataFrame) -> pd.Series:
    drawn = conduct["likes"] - conduct["dislikes"] + conduct["shares"] + conduct["replies_received"]
    response = (drawn + ACCEPTED * conduct["accepted"] + THANKED * conduct["thanked"]).clip(lower=0)
    # Baiting draws replies too, and the rules miss most of it.
    return (response * (1 - conduct["attacks"] / conduct["messages"])).where(conduct["messages"] > 0, 0)


def scaled(values: pd.DataFrame, conduct: pd.DataFrame) -> pd.DataFrame:
    """The five characteristics on [0, 1].

    Thanks and likes raise Loyalty here. The rules read the raw values, so that no class depends on saying thanks.
    """
    result = values[list(CHARACTERISTICS)].copy()
    for count in ("activeness", "attractiveness"):
        result[count] = np.log1p(values[count]) / (np.log1p(values[count].max()) or 1)
    result["creativeness"] = values["creativeness"] / (1 + values["creativeness"])
    if (given := conduct["thanks_given"] + conduct["likes_given"]).any():
        generosity = given / (given + HALF_GENEROUS * (conduct["messages"] + IMAGINARY_POSTS))
        result["loyalty"] *= 1 - GENEROSITY * (1 - generosity)
    return result


def in_words(variable: Variable, value: float, conduct: pd.Series) -> str:
    """One member's value. The two shares are smoothed, so they come with the counts behind them."""
    said = ABOUT[variable].form.format(value)
    if variable == "reactiveness":
        return f"{said}: {conduct['replies_to_others']:,} of {conduct['messages']:,} answer others"
    if variable == "loyalty":
        friendly, reactions = _friendly_of_all(conduct)
        if not reactions:
            return f"{said}: assumed, nothing to judge by"
        given = conduct["thanks_given"] + conduct["likes_given"]
        gave = f"; gave thanks or a like {counted(given, 'time')}" if given else ""
        flags = f", with {counted(conduct['flagged'], 'message')} flagged" if conduct["flagged"] else ""
        return (
            f"{said}: {reactions - friendly:,} of {reactions:,} votes and replies known to be unfriendly{flags}{gave}"
        )
    return said


def _friendly_of_all(conduct: pd.DataFrame | pd.Series) -> tuple[pd.Series, pd.Series]:
    friendly = conduct["likes_given"] + conduct["friendly_replies"]
    return friendly, friendly + conduct["dislikes_given"] + conduct["attacks"]


def _rate(part: pd.Series, whole: pd.Series) -> float:
    return part.sum() / whole.sum() if whole.any() else np.nan
