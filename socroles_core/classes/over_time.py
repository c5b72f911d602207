"""A member's class over time, on trailing spans that share one set of breakpoints."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.classes import rules as inference
from socroles_core.classes.characteristics import ABOUT
from socroles_core.classes.reasons import strongest_term
from socroles_core.classes.result import Measures, classes_of, measures_of
from socroles_core.common import listed
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.conduct import conduct_of
from socroles_core.settings.classes import CHARACTERISTICS, ActivenessWeights, Rule, Terms

POINTS = 16
STEPS_IN_A_SPAN = 2
NOTABLE_SHIFT = 0.4  # of a term's degree, from which a characteristic is named beside the one that moved most
# An edited breakpoint of a count is meant for the whole history; only these mean the same over a shorter span.
_RATES = ("creativeness", "reactiveness", "loyalty")


@dataclass(frozen=True, eq=False)
class Spans:
    ends: pd.DatetimeIndex  # each span's last day
    days: int
    measures: Measures


def spans_of(activity: Activity, weights: ActivenessWeights) -> Spans:
    first, last = pd.Timestamp(activity.totals.first).normalize(), pd.Timestamp(activity.totals.last).normalize()
    step = (last - first).days // POINTS + 1
    ends = pd.date_range(end=last, periods=(last - first).days // step + 1, freq=f"{step}D")
    length = step * STEPS_IN_A_SPAN
    days = pd.DataFrame(
        {
            "span": np.repeat(np.arange(len(ends)), length),
            "day": (ends.repeat(length) - pd.to_timedelta(np.tile(np.arange(length), len(ends)), "D")).date,
        }
    )
    return Spans(ends, length, measures_of(activity, conduct_of(activity, days), weights, dated=True))


def class_history(spans: Spans, member_id: str, terms: Terms, rules: tuple[Rule, ...]) -> pd.DataFrame:
    """For each span in which the member was active: its end, the class, its degree, and what moved if it changed."""
    everyone = spans.measures
    is_own = everyone.conduct.index == member_id
    measures = everyone.applied_to(everyone.conduct[is_own])
    breakpoints = {
        name: (name in _RATES and getattr(terms, name)) or points for name, points in everyone.defaults.items()
    }
    classes = classes_of(measures, breakpoints, rules)
    degrees = inference.fuzzified(
        measures.values, {name: breakpoints[name] for name in CHARACTERISTICS if name in measures.known}
    )
    names = classes.named.tolist()

    def what_moved(row: int) -> str:
        if row == 0 or names[row] == names[row - 1]:
            return ""
        shifts = {
            name: max(abs(degree[row] - degree[row - 1]) for degree in own.values()) for name, own in degrees.items()
        }
        moved = [
            name for name in shifts if shifts[name] >= min(NOTABLE_SHIFT, max(shifts.values())) and shifts[name] > 0
        ]
        changes = []
        for name in moved:
            before, after = measures.values[name].iloc[row - 1 : row + 1]
            form, term = ABOUT[name].form, strongest_term(degrees[name], row)
            verb = "rose" if after > before else "fell"
            changes.append(
                f"{ABOUT[name].label} {verb} from {form.split()[0].format(before)} to {form.format(after)} ({term})"
            )
        return listed(changes) or "The attack rate, or one kind of activeness, changed"

    return pd.DataFrame(
        {
            "end": spans.ends[measures.conduct["span"]],
            "class": names,
            "degree": classes.degree.to_numpy(),
            "moved": [what_moved(row) for row in range(len(names))],
        }
    )
