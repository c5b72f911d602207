"""The parts that a distance between a row and a centre is summed from.

Each part knows its own distances and where its centres go next, which is all that the solver asks.
Distances and weights have the shape (roles, rows).
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.errors import InputError

ALL = slice(None)


class Part(Protocol):
    def __len__(self) -> int: ...

    def take(self, rows: IntArray) -> Self: ...

    def centres_at(self, rows: IntArray) -> np.ndarray: ...

    def distances(self, centres: np.ndarray, rows: slice = ALL, quick: bool = False) -> FloatArray:
        """With `quick`, single precision will do."""

    def moved(self, centres: np.ndarray, weights: FloatArray) -> np.ndarray: ...


def cosine_distance(a: ArrayLike, b: ArrayLike) -> float:
    """1 - a.b / (|a| |b|). Two zero vectors are at distance 0, and one zero vector at 1 from any other.

    >>> round(cosine_distance((200, 300, 1), (1000, 500, 2)), 3)
    0.132
    """
    if np.shape(a) != np.shape(b):
        raise InputError("The two vectors must be of one length.")
    return float(_cosine_distances(np.atleast_2d(np.asarray(a, float)), np.atleast_2d(np.asarray(b, float)))[0, 0])


def _cosine_distances(centres: FloatArray, points: FloatArray) -> FloatArray:
    centre_norms, norms = np.linalg.norm(centres, axis=1), np.linalg.norm(points, axis=1)
    cosines = (centres / np.where(centre_norms, centre_norms, 1)[:, None]) @ points.T / np.where(norms, norms, 1)
    distances = 1 - (cosines + np.outer(centre_norms == 0, norms == 0))
    return np.where(distances < 1e-14, 0, distances)  # parallel vectors differ by rounding alone


def _weighted_means(sums: FloatArray, totals: FloatArray, centres: FloatArray) -> FloatArray:
    """A centre that no row weighs on stays where it is."""
    return np.divide(sums, totals, out=centres.astype(float), where=totals > 0)


@dataclass(frozen=True, eq=False)
class SquaredEuclidean:
    """Columns about a mean of 0. A NaN is unknown, and adds nothing to a distance or to a centre."""

    points: FloatArray

    def __len__(self) -> int:
        return len(self.points)

    def take(self, rows: IntArray) -> Self:
        return replace(self, points=self.points[rows])

    def centres_at(self, rows: IntArray) -> FloatArray:
        return np.nan_to_num(self.points[rows])

    def distances(self, centres: FloatArray, rows: slice = ALL, quick: bool = False) -> FloatArray:
        gaps = self._gaps
        if quick:
            # |x - c|^2 = -2 x.c + |c|^2 + |x|^2 as one product, with |c|^2 over the known columns only.
            squares, width = np.square(centres), len(gaps)
            factors = np.ones((len(centres), len(self._expanded)), np.float32)
            factors[:, :width], factors[:, width], factors[:, width + 1 : -1] = (
                -2 * centres,
                squares @ ~gaps,
                squares[:, gaps],
            )
            return factors @ self._expanded[:, rows]
        points = self.points[rows]
        if not gaps.any():
            return cdist(centres, points, "sqeuclidean")
        patchy = sum(np.nan_to_num(np.square(centres[:, [gap]] - points[:, gap])) for gap in np.flatnonzero(gaps))
        return cdist(centres[:, ~gaps], points[:, ~gaps], "sqeuclidean") + patchy

    def moved(self, centres: FloatArray, weights: FloatArray) -> FloatArray:
        gaps, width = self._gaps, self.points.shape[1]
        columns = self._expanded if weights.dtype == np.float32 else self._counted
        sums = np.array([columns @ role for role in weights], float)  # twice as quick as one thin product
        totals = np.repeat(sums[:, [width]], width, axis=1)
        totals[:, gaps] = sums[:, width + 1 : width + 1 + gaps.sum()]
        return _weighted_means(sums[:, :width], totals, centres)

    @cached_property
    def _gaps(self) -> BoolArray:
        return np.isnan(np.ones(len(self)) @ self.points)

    @cached_property
    def _counted(self) -> FloatArray:
        return self._stacked(np.float64)

    @cached_property
    def _expanded(self) -> FloatArray:
        return self._stacked(np.float32)

    def _stacked(self, precision: type[np.floating]) -> FloatArray:
        """By row: the columns with 0 for unknown, ones, whether each patchy column is known, and |x|^2."""
        width = self.points.shape[1]
        stacked = np.ones((width + self._gaps.sum() + 2, len(self)), precision)
        stacked[:width] = self.points.T
        for place, gap in enumerate(np.flatnonzero(self._gaps), start=width + 1):
            stacked[place] = ~np.isnan(stacked[gap])
            np.nan_to_num(stacked[gap], copy=False)
        stacked[-1] = np.einsum("ij,ij->j", stacked[:width], stacked[:width])
        return stacked


@dataclass(frozen=True, eq=False)
class Cosine:
    """The paper's distance for a block of raw values: cosine, or cosine times Euclidean."""

    points: FloatArray
    known: BoolArray
    times_euclidean: bool
    guarded: bool  # the mean does not minimise this distance, so take it only where it lowers the cost
    scale: float = 1.0

    @classmethod
    def of(cls, values: FloatArray, times_euclidean: bool, guarded: bool, scale: float = 1.0) -> Self:
        """A row with a NaN is unknown in this block."""
        return cls(np.nan_to_num(values), np.isfinite(values.sum(axis=1)), times_euclidean, guarded, scale)

    def applied_to(self, values: FloatArray) -> Self:
        return self.of(values, self.times_euclidean, self.guarded, self.scale)

    def __len__(self) -> int:
        return len(self.points)

    def take(self, rows: IntArray) -> Self:
        return replace(self, points=self.points[rows], known=self.known[rows])

    def centres_at(self, rows: IntArray) -> FloatArray:
        return self.points[rows]

    def distances(self, centres: FloatArray, rows: slice = ALL, quick: bool = False) -> FloatArray:
        distances = _cosine_distances(centres, self.points[rows]) * (self.scale * self.known[rows])
        return distances * cdist(centres, self.points[rows]) if self.times_euclidean else distances

    def moved(self, centres: FloatArray, weights: FloatArray) -> FloatArray:
        weights = weights * self.known
        means = _weighted_means(weights @ self.points, weights.sum(axis=1, keepdims=True), centres)
        if not self.guarded:
            return means
        gain = ((self.distances(centres) - self.distances(means)) * weights).sum(axis=1, keepdims=True)
        return np.where(gain > 0, means, centres)
