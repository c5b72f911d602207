"""The terms low, medium and high: their trapezoids, and breakpoints calibrated from the community."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from skfuzzy.membership import trapmf

from socroles_core.common import FloatArray
from socroles_core.settings.classes import VARIABLES, Term, Terms, Variable

Breakpoints = tuple[float, ...]

# Where "low" ends at the earliest and at the latest. Two dozen messages are not few, however busy the rest are.
LOW_ENDS_BETWEEN = (3.0, 8.0)
_FIXED: dict[Variable, Breakpoints] = {
    "creativeness": (0.2, 0.4, 1.2, 1.8),
    "reactiveness": (0.25, 0.45, 0.65, 0.8),
    "loyalty": (0.5, 0.7, 0.85, 0.95),
}


def all_eight(points: Sequence[float]) -> Breakpoints:
    """l1, m1, l2, m2, m3, h1, m4, h2. Four linked breakpoints stand for two each."""
    return tuple(points) if len(points) == 8 else tuple(point for point in points for _ in range(2))


def term_degrees(values: FloatArray, points: Sequence[float]) -> dict[Term, FloatArray]:
    """Each value's degree in the three terms; NaN stays NaN.

    Equal breakpoints are a step, and a value right on it belongs to the upper term.

    >>> {term: float(degree[0]) for term, degree in term_degrees(np.array([3.0]), (2, 6, 10, 20)).items()}
    {'low': 0.75, 'medium': 0.25, 'high': 0.0}
    """
    l1, m1, l2, m2, m3, h1, m4, h2 = all_eight(points)
    return {
        "low": 1 - _rising(values, l1, l2),
        "medium": np.minimum(_rising(values, m1, m2), 1 - _rising(values, m3, m4)),
        "high": _rising(values, h1, h2),
    }


def _rising(values: FloatArray, start: float, end: float) -> FloatArray:
    """scikit-fuzzy's trapezoid with no falling side. It would give an unknown value the degree 1."""
    return np.where(np.isnan(values), np.nan, trapmf(values, [start, end, np.inf, np.inf]))


def calibrated(values: pd.DataFrame) -> dict[Variable, Breakpoints]:
    """Default breakpoints for every variable, from the values of those who wrote."""
    percentiles = values.quantile([0.7, 0.9, 0.95, 0.97, 0.99]).fillna(0)

    def points(variable: Variable) -> Breakpoints:
        p70, p90, p95, p97, p99 = percentiles[variable]
        if variable == "attractiveness":
            return 0, 2, max(5, p90), max(8, p97)
        start = np.clip(p70, *LOW_ENDS_BETWEEN) if variable in ("activeness", "posts") else max(1, p70)
        return start, 2 * start, max(p95, 3 * start), max(p99, 4 * start)

    return {
        variable: _FIXED.get(variable) or tuple(round(float(point), 1) for point in points(variable))
        for variable in VARIABLES
    }


def with_edits(defaults: dict[Variable, Breakpoints], edits: Terms) -> dict[Variable, Breakpoints]:
    return {variable: getattr(edits, variable) or points for variable, points in defaults.items()}
