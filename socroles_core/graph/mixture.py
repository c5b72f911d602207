"""A Gaussian mixture over single numbers, fitted by EM on bins, so that its cost does not grow with their count."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from socroles_core.common import FloatArray, IntArray
from socroles_core.errors import InputError, SettingsError

EXACT_UP_TO = 4_096  # distinct values
BIN_EDGES = 400  # so many of equal width, and as many again of equal count
MAX_ITERATIONS = 5_000
TOLERANCE = 1e-10  # of the mean log likelihood
TRIAL_ITERATIONS = 30


@dataclass(frozen=True)
class Mixture:
    """Components in the order of their means."""

    weights: FloatArray
    means: FloatArray
    variances: FloatArray
    log_likelihood: float = float("nan")  # the mean over the values
    iterations: int = 0

    def log_densities(self, values: FloatArray, spreads: FloatArray | float = 0.0) -> FloatArray:
        """log(weight x density), (components, values). For bins, its mean over a bin with that variance."""
        variances = self.variances[:, None]
        peaks = np.log(self.weights[:, None].clip(1e-300)) - np.log(2 * np.pi * variances) / 2
        return peaks - (np.square(values - self.means[:, None]) + spreads) / (2 * variances)

    def posteriors(self, values: FloatArray) -> FloatArray:
        return _normalised(self.log_densities(values))[0]


@dataclass(frozen=True)
class Bins:
    """Values in rising bins, each with its exact count, mean and variance."""

    counts: FloatArray
    means: FloatArray
    variances: FloatArray

    @classmethod
    def of(cls, rising: FloatArray, counts: IntArray | None = None) -> "Bins":
        starts = np.flatnonzero(np.r_[True, rising[1:] != rising[:-1]])
        if len(starts) > EXACT_UP_TO:
            by_count = rising[np.linspace(0, len(rising) - 1, BIN_EDGES).astype(int)]
            starts = np.unique(np.searchsorted(rising, np.r_[by_count, np.linspace(rising[0], rising[-1], BIN_EDGES)]))
        lengths = np.diff(starts, append=len(rising))
        offsets = rising - np.repeat(rising[starts], lengths)  # small, so their squares lose nothing
        weighted = offsets if counts is None else offsets * counts
        totals = (lengths if counts is None else np.add.reduceat(counts, starts)).astype(float)
        shifts = np.add.reduceat(weighted, starts) / totals
        return cls(
            totals, rising[starts] + shifts, (np.add.reduceat(weighted * offsets, starts) / totals - shifts**2).clip(0)
        )


def fit_mixture(values: ArrayLike, k: int, *, variance_floor: float = 1e-6) -> Mixture:
    """The likeliest mixture of k Gaussians, or of fewer where there are fewer distinct values.

    >>> fit_mixture([1, 1, 1, 9], 2).weights.tolist()
    [0.75, 0.25]
    """
    if k < 1 or variance_floor <= 0:
        raise SettingsError("k must be at least 1, and variance_floor above 0.")
    rising = np.sort(np.asarray(values, float), axis=None)
    if not len(rising):
        return Mixture(rising, rising, rising)
    if not np.isfinite(rising[[0, -1]]).all():
        raise InputError("The values must be finite numbers.")
    return _likeliest(Bins.of(rising), k, variance_floor)


def _likeliest(bins: Bins, k: int, variance_floor: float) -> Mixture:
    """A short run of EM from each of several first guesses, and then a full one from the best."""
    guesses = [labels == np.unique(labels)[:, None] for labels in _first_guesses(bins, min(k, len(bins.means)))]
    starts = [maximised(bins, guess, variance_floor) for guess in guesses]
    trials = [improved(start, bins, variance_floor, TRIAL_ITERATIONS) for start in starts]
    return improved(max(trials, key=lambda trial: (len(trial.means), trial.log_likelihood)), bins, variance_floor)


def improved(mixture: Mixture, bins: Bins, variance_floor: float, max_iterations: int = MAX_ITERATIONS) -> Mixture:
    """Run EM from this mixture until the likelihood stops rising."""
    shares, likelihood, iterations = bins.counts / bins.counts.sum(), -np.inf, 0
    while iterations < max_iterations:
        posteriors, log_totals = _normalised(mixture.log_densities(bins.means, bins.variances))
        mixture, iterations = maximised(bins, posteriors, variance_floor), iterations + 1
        before, likelihood = likelihood, float(shares @ log_totals)
        if likelihood - before < TOLERANCE:
            break
    order = np.argsort(mixture.means, kind="stable")
    ordered = Mixture(mixture.weights[order], mixture.means[order], mixture.variances[order])
    return replace(ordered, log_likelihood=likelihood, iterations=iterations)


def _normalised(log_densities: FloatArray) -> tuple[FloatArray, FloatArray]:
    top = log_densities.max(axis=0)
    densities = np.exp(log_densities - top)
    totals = densities.sum(axis=0)
    return densities / totals, top + np.log(totals)


def maximised(bins: Bins, posteriors: np.ndarray, variance_floor: float) -> Mixture:
    """EM's M step: the Gaussians that these shares of the bins give."""
    mass = posteriors * bins.counts
    totals = mass.sum(axis=1).clip(1e-300)
    means = mass @ bins.means / totals
    variances = (mass * (np.square(bins.means - means[:, None]) + bins.variances)).sum(axis=1) / totals
    return Mixture(totals / totals.sum(), means, np.maximum(variances, variance_floor))


def _first_guesses(bins: Bins, k: int) -> list[IntArray]:
    """Ways to cut the bins in k: evenly by rank, at the widest gaps, and by k-means from even counts and widths."""
    middles = (np.arange(k) + 0.5) / k
    places = np.arange(len(bins.means))
    gaps = np.sort(np.argsort(-np.diff(bins.means), kind="stable")[: k - 1])
    guesses: list[IntArray] = [places * k // len(places), np.searchsorted(gaps, places)]
    by_count = np.interp(middles, np.cumsum(bins.counts) / bins.counts.sum(), bins.means)
    for centres in (by_count, np.interp(middles, [0, 1], bins.means[[0, -1]])):
        for _ in range(20):
            labels = np.searchsorted((centres[1:] + centres[:-1]) / 2, bins.means)
            totals = np.bincount(labels, bins.counts, k)
            centres = np.sort(
                np.where(totals > 0, np.bincount(labels, bins.counts * bins.means, k) / totals.clip(1), centres)
            )
        guesses.append(labels)
    return guesses
