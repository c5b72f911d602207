"""Whether the ties are of two kinds rather than of one with a long tail, also where the two overlap.

A valley in the density cannot tell: a few relations make only a shoulder, and spare components make valleys of noise.
So one Gaussian and two are fitted to a histogram of the strengths, and compared by their likelihood.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from socroles_core.common import FloatArray, IntArray
from socroles_core.graph.mixture import Bins, Mixture, maximised
from socroles_core.graph.strengths import Ties

LEAST_SEPARATION = 2.5  # Ashman's D; from 2 on, two equal Gaussians have a valley between them
RELATIONS_SHARE = (0.02, 0.5)  # fewer are outliers, and more are the rule
LUMPED = 0.25  # the weakest ties share a cell, since their shape has no bearing on the cut
SCALES = (np.log, np.sqrt)  # strengths that multiply are Gaussian on the first, and those that add up on the second
_CELLS = 40
_FIRST_SPLITS = (0.6, 0.95)
_MAX_ITERATIONS = 300
_FAR = 1e9


@dataclass(frozen=True)
class TwoKinds:
    mixture: Mixture  # chance contact, then relations
    scale: np.ufunc  # of the strengths that the mixture describes
    relation: FloatArray  # for each distinct strength, the posterior of being a relation

    @property
    def separation(self) -> float:
        return float(np.diff(self.mixture.means)[0] / np.sqrt(self.mixture.variances.mean()))


def two_kinds_of(ties: Ties) -> TwoKinds | None:
    """The likeliest pair of Gaussians that beats one by BIC, lies well apart, and has a minority of relations.

    The ties are ungraded. None means that they are of one kind.
    """
    strengths, counts = ties.distinct
    if len(strengths) < 2:
        return None
    edges = np.geomspace(np.quantile(ties.strength, LUMPED), strengths[-1], _CELLS)
    if ties.measure == "replies":
        edges = np.unique(np.floor(edges)) + 0.5  # a count stands for all strengths that round to it
    cell = np.searchsorted(edges, strengths)
    shares = np.bincount(cell, counts, len(edges) + 1) / len(ties)
    ranks = (np.cumsum(counts) - counts / 2) / len(ties)
    splits = np.unique(np.searchsorted(ranks, _FIRST_SPLITS).clip(1, len(ranks) - 1))

    singles, pairs = [], []
    for scale in SCALES:
        values, bounds = scale(strengths), np.r_[-_FAR, scale(edges), _FAR]
        singles.append(_fitted(_first_guess(values, counts, []), bounds, shares)[0].log_likelihood)
        for split in splits:
            pair, posteriors = _fitted(_first_guess(values, counts, [split]), bounds, shares)
            pairs.append(TwoKinds(pair, scale, posteriors[1, cell]))

    to_beat = max(singles) + 1.5 * np.log(len(ties)) / len(ties)  # BIC, for three more parameters
    fewest, most = RELATIONS_SHARE
    for kinds in sorted(pairs, key=lambda kinds: -kinds.mixture.log_likelihood):
        is_minority = fewest <= kinds.mixture.weights[1] <= most
        if kinds.mixture.log_likelihood > to_beat and kinds.separation >= LEAST_SEPARATION and is_minority:
            return kinds
    return None


def _first_guess(values: FloatArray, counts: IntArray, splits: list[int]) -> Mixture:
    side = np.searchsorted(splits, np.arange(len(values)), side="right")
    bins = Bins(counts.astype(float), values, np.zeros(len(values)))
    return maximised(bins, side == np.unique(side)[:, None], float(np.cov(values, fweights=counts)) / 10)


def _fitted(start: Mixture, bounds: FloatArray, shares: FloatArray) -> tuple[Mixture, FloatArray]:
    """EM for values of which only the cell is known (McLachlan and Jones, 1988), with each cell's posteriors."""
    weights, means, variances, likelihood = start.weights, start.means, start.variances, -np.inf
    for _ in range(_MAX_ITERATIONS):
        z = (bounds - means[:, None]) / np.sqrt(variances)[:, None]
        density = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
        in_cell = np.where(z[:, :-1] > 0, -np.diff(ndtr(-z)), np.diff(ndtr(z))).clip(1e-200)  # exact in both tails
        joint = weights[:, None] * in_cell
        totals = joint.sum(axis=0)
        before, likelihood = likelihood, float(shares @ np.log(totals))
        if likelihood - before < 1e-6:
            break
        pull = weights[:, None] * shares / totals
        weights = (pull * in_cell).sum(axis=1).clip(1e-12)
        shift = -(pull * np.diff(density)).sum(axis=1) / weights
        stretch = 1 - (pull * np.diff(z * density)).sum(axis=1) / weights - shift**2
        means = means + np.sqrt(variances) * shift
        variances = np.maximum(variances * stretch, start.variances / 100)
    order = np.argsort(means)
    return Mixture(weights[order], means[order], variances[order], likelihood), (joint / totals)[order]
