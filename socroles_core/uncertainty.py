"""Intervals from resampling members. One member's rows are not independent, so they are drawn together."""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from scipy import sparse

from socroles_core.common import BoolArray, FloatArray, IntArray

RESAMPLES = 1_000
MOST_LOTS = 2_000  # more members than this are drawn in lots, which leaves the variance of a sum as it is
LEVEL = 0.9
DEVIATIONS = NormalDist().inv_cdf((1 + LEVEL) / 2)  # on either side, that hold as much of a normal distribution


class Resamples:
    """How often each member counts in each resample: a Poisson number with mean 1 (Hanley and MacGibbon, 2006)."""

    def __init__(self, members: int, seed: int | list[int], count: int = RESAMPLES) -> None:
        random, lots = np.random.default_rng(seed), min(max(members, 1), MOST_LOTS)
        self._lot = random.permutation(members) % lots
        self._times = random.poisson(1, (count, lots)).astype(float)

    def weights(self, member: IntArray) -> FloatArray:
        """(resamples, rows), for rows of these members."""
        return self._times[:, self._lot[member]]

    def one_by_one(self, member: IntArray) -> Iterator[FloatArray]:
        """The same for many rows, a resample at a time."""
        lots = self._lot[member]
        return (times[lots] for times in self._times)

    def sums(self, member: IntArray, values: FloatArray) -> FloatArray:
        """Each resample's column sums of (rows, columns), as (resamples, columns)."""
        rows = np.arange(len(member))
        lots = sparse.csr_array((np.ones(len(rows)), (self._lot[member], rows)), (self._times.shape[1], len(rows)))
        return self._times @ (lots @ values)


def ratio(part: np.ndarray, whole: np.ndarray) -> FloatArray:
    """NaN where there is no whole."""
    return part / np.where(whole > 0, whole, np.nan)


def interval(draws: FloatArray) -> FloatArray:
    """The middle 90% of each column of (resamples, columns), as (2, columns). Resamples that give NaN do not count."""
    bounds = np.full((2, draws.shape[1]), np.nan)
    known = ~np.isnan(draws).all(axis=0)
    bounds[:, known] = np.nanquantile(draws[:, known], [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    return bounds


def beyond_chance(chances: FloatArray, rate: float = 0.05) -> BoolArray:
    """Which p-values pass at this false discovery rate (Benjamini and Hochberg, 1995). NaN is no test.

    >>> beyond_chance(np.array([0.03, 0.9, 0.001, 0.02])).tolist()
    [True, False, True, True]
    """
    ordered = np.sort(chances[~np.isnan(chances)])
    passing = ordered[ordered <= rate * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)]
    return chances <= passing.max(initial=-1)
