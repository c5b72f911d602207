"""Which regulars will be silent in the next span: a logistic regression, tested on the community's own later past."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from socroles_core.advice.regression import auc_of, chances_of
from socroles_core.common import FloatArray, IntArray
from socroles_core.review.cohorts import REGULAR
from socroles_core.uncertainty import DEVIATIONS, Resamples, interval, ratio

TEST_SHARE = 0.3
MOST_CUTOFFS = 60
PLENTY = 200_000  # member-days
ROWS_AT_ONCE = 4_000_000  # member-days; working on them takes five times their memory
LEAST_OF_EACH = 8  # who left and who stayed, to learn from and again to test on
AUC_RESAMPLES = 400
PENALTY = 10  # on the weights

Method = Literal["model", "count", "recency"]


@dataclass(frozen=True)
class Backtest:
    auc: float
    auc_by_count: float
    auc_by_recency: float
    cases: int

    @property
    def best(self) -> Method:
        """Of equals the simpler wins."""
        scores: dict[Method, float] = {"recency": self.auc_by_recency, "count": self.auc_by_count, "model": self.auc}
        return max(scores, key=scores.__getitem__)


@dataclass(frozen=True, eq=False)
class Forecast:
    regulars: pd.DataFrame  # as of the last day, by member, with their `risk`
    backtest: Backtest
    tested: pd.DataFrame  # the test cases by member, with their `risk` and whether they `left`


def regulars_at(daily: pd.DataFrame, cutoff: int, span: int) -> pd.DataFrame:
    """What was known of the regulars at the end of one day. No later row of `daily` is read."""
    past = daily.iloc[: daily["day"].searchsorted(cutoff, side="right")]
    recent = past.iloc[past["day"].searchsorted(cutoff - span, side="right") :]
    counts = np.bincount(recent["member"], recent["messages"], int(past["member"].max()) + 1)
    lots = np.array_split(np.flatnonzero(counts >= REGULAR), len(past) // ROWS_AT_ONCE + 1)
    return pd.concat(_habits(past, counts, members, cutoff, span) for members in lots)


def _habits(past: pd.DataFrame, counts: np.ndarray, members: IntArray, cutoff: int, span: int) -> pd.DataFrame:
    is_chosen = np.zeros(len(counts), bool)
    is_chosen[members] = True
    past = past[is_chosen[past["member"]]]
    own = (np.cumsum(is_chosen) - 1)[past["member"]]
    age, wrote = cutoff - past["day"].to_numpy(), past["messages"].to_numpy() > 0

    def total(values: np.ndarray | pd.Series, within: np.ndarray | bool = True) -> np.ndarray:
        return np.bincount(own, values * within, len(members))

    def distinct(periods: np.ndarray, within: np.ndarray) -> np.ndarray:
        return np.bincount(
            pd.unique(periods[within].astype(np.int64) * len(members) + own[within]) % max(len(members), 1),
            minlength=len(members),
        )

    silence, tenure = np.full(len(members), span, age.dtype), np.zeros(len(members), age.dtype)
    np.minimum.at(silence, own[wrote], age[wrote])
    np.maximum.at(tenure, own[wrote], age[wrote])
    now = age < span
    return pd.DataFrame(
        {
            "messages": counts[members],
            "silence": silence,
            "tenure": tenure,
            "previous": total(past["messages"], ~now & (age < 2 * span)),
            "total": total(past["messages"]),
            "days": total(wrote, now),
            "stretches": distinct(age * 12 // span, wrote & now),
            "spans": distinct(age // span, wrote),
            "replies_received": total(past["replies_received"], now),
            "threads": total(past["threads"], now),
            "warmth": total(wrote * np.exp2(-6 * age / span)),
            "habit": total(wrote * np.exp2(-age / span)),
        },
        members,
    )


def forecast_of(daily: pd.DataFrame, span: int, last: int) -> Forecast | None:
    """As of the `last` day, on which perhaps only bots wrote. None where the history is too short to test on."""
    first = int(daily["day"].iloc[0])
    # Overlapping spans give a small community more cases to learn from; a large one needs fewer.
    step = max(span // (3 if len(daily) < PLENTY else 2), (last - first) // MOST_CUTOFFS, 1)
    cutoffs = np.arange(last - span, first + span // 2, -step)[::-1]
    if len(cutoffs) < 2:
        return None
    cases = pd.concat([_with_outcome(daily, int(cutoff), span) for cutoff in cutoffs])
    test_from = cutoffs[int(len(cutoffs) * (1 - TEST_SHARE))]
    # Only outcomes that were known on the first test day may be learnt from.
    train, test = cases[cases["cutoff"] + span <= test_from], cases[cases["cutoff"] >= test_from]
    if min(count for part in (train, test) for count in (part["left"].sum(), (~part["left"]).sum())) < LEAST_OF_EACH:
        return None

    scores = (_risk(train, test, span), -test["messages"], test["silence"])
    auc, by_count, by_recency = (auc_of(test["left"].to_numpy(), score) for score in scores)
    regulars = regulars_at(daily, last, span)
    risk = _risk(cases, regulars, span) if len(regulars) else np.zeros(0)
    return Forecast(
        regulars.assign(risk=risk),
        Backtest(auc, by_count, by_recency, len(test)),
        test[["left"]].assign(risk=scores[0]),
    )


def auc_interval(forecast: Forecast | None, seed: int) -> tuple[float, float]:
    """A 90% interval of the forecast's AUC, from resampling the test cases' members; NaN without a forecast.

    Resamples of a few cases that were all ranked right agree, so it is never narrower than their number allows.
    """
    if forecast is None:
        return np.nan, np.nan
    cases = forecast.tested.sort_values("risk", kind="stable")
    member, left = cases.index.to_numpy(), cases["left"].to_numpy()
    scores = []
    for weights in Resamples(member.max() + 1, seed, AUC_RESAMPLES).one_by_one(member):
        gone, stayed = weights * left, weights * ~left
        scores.append(ratio(gone @ stayed.cumsum(), gone.sum() * stayed.sum()))
    bounds = [
        *interval(np.array(scores)[:, None])[:, 0],
        *plausible_aucs(forecast.backtest.auc, left.sum(), (~left).sum()),
    ]
    return float(min(bounds)), float(max(bounds))


def plausible_aucs(auc: float, left: int, stayed: int) -> tuple[float, float]:
    """The true AUCs that could give this one from so many independent cases, by Hanley and McNeil's (1982) variance."""
    true, others = np.append(np.linspace(0, 1, 1001), auc), (left + stayed) / 2 - 1
    variance = true * (1 - true) * (1 + others * ((1 - true) / (2 - true) + true / (1 + true))) / (left * stayed)
    near = true[np.abs(true - auc) <= DEVIATIONS * np.sqrt(variance)]
    return near.min(), near.max()


def _with_outcome(daily: pd.DataFrame, cutoff: int, span: int) -> pd.DataFrame:
    regulars = regulars_at(daily, cutoff, span)
    following = daily.iloc[slice(*daily["day"].searchsorted([cutoff, cutoff + span], side="right"))]
    return regulars.assign(cutoff=cutoff, left=~regulars.index.isin(following.loc[following["messages"] > 0, "member"]))


def _risk(known: pd.DataFrame, asked: pd.DataFrame, span: int) -> FloatArray:
    return chances_of(_predictors(known, span), known["left"].to_numpy(), _predictors(asked, span), PENALTY)


def _predictors(regulars: pd.DataFrame, span: int) -> FloatArray:
    counts = regulars[["messages", "previous", "total", "days", "stretches", "spans", "warmth", "habit"]]
    usual_gap = (regulars["tenure"] - regulars["silence"] + 1).clip(upper=span) / regulars["days"]
    return np.column_stack(
        [
            np.log1p(counts),
            np.sqrt(regulars["silence"] / span),
            np.log1p(regulars["silence"] / usual_gap),
            np.log1p(regulars["replies_received"] / regulars["messages"]),
            regulars["threads"] / regulars["messages"],
        ]
    )
