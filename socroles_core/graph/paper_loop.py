"""The adaptive threshold loop of Guo, Xiang, Chen and Wei (2011), with every round kept for display."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.graph.accessibility import NO_CLUSTER, above_weakest, clusters_of, first_threshold
from socroles_core.graph.mixture import Bins, Mixture, improved
from socroles_core.graph.strengths import Ties

MAX_ROUNDS = 20
_CURVE_POINTS = 300


@dataclass(frozen=True)
class Round:
    start: float  # the threshold that the round began with
    clusters: IntArray  # of each case
    centres: IntArray
    first_mixture: Mixture  # as the clusters suggest it
    mixture: Mixture  # after EM
    is_relation: BoolArray  # for each of its components; the others are chance contact
    curve: FloatArray  # rows of threshold, P, R and F
    threshold: float  # where F is highest
    score: float  # that F


@dataclass(frozen=True, eq=False)
class PaperLoop:
    """The loop over some ties, which runs when its rounds are first asked for."""

    ties: Ties  # ungraded
    clusters: int  # K
    go_betweens: int  # L
    start: float | None = None  # a first threshold set by hand

    @property
    def can_run(self) -> bool:
        return len(self.ties.distinct[0]) > 1

    @cached_property
    def beginning(self) -> tuple[float, bool]:
        """The first threshold, and whether the paper's rule gave it."""
        return first_threshold(self.ties, self.go_betweens) if self.start is None else (self.start, False)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """Until a threshold repeats; none if all ties are equally strong."""
        if not self.can_run:
            return ()
        rounds = [self.round_from(self.beginning[0])]
        while len(rounds) < MAX_ROUNDS and rounds[-1].threshold not in [earlier.start for earlier in rounds]:
            rounds.append(self.round_from(rounds[-1].threshold))
        return tuple(rounds)

    def round_from(self, start: float) -> Round:
        """Cluster the cases at this threshold, fit a Gaussian for each cluster, and score the next threshold."""
        ties, start = self.ties, above_weakest(self.ties, start)
        strengths, counts = ties.distinct
        strong = ties.strength >= start
        cluster, centres = clusters_of(ties.matrix(strong, weighted=False), self.clusters, self.go_betweens)
        inner = np.where(strong & (cluster[ties.source] == cluster[ties.target]), cluster[ties.source], NO_CLUSTER)
        seeds = [found for own in range(len(centres)) if len(found := ties.strength[inner == own])]
        # Rounding's variance at the finest step. Without a floor, a Gaussian on equal strengths has no width.
        floor = float(np.diff(strengths).min() ** 2 / 12)
        first = _gaussians([ties.strength[~strong], *(seeds or [ties.strength[strong]])], floor)
        mixture = improved(first, Bins.of(strengths, counts), floor)
        is_relation = mixture.means >= ties.strength.mean()
        curve = scores(strengths, counts, is_relation @ mixture.posteriors(strengths))
        best = int(1 + curve[1:, 3].argmax())  # the weakest strength would cut nothing
        shown = np.union1d(np.linspace(0, len(curve) - 1, _CURVE_POINTS).astype(int), best)
        return Round(start, cluster, centres, first, mixture, is_relation, curve[shown], *curve[best, [0, 3]].tolist())


def scores(strengths: FloatArray, counts: IntArray, relation: FloatArray) -> FloatArray:
    """Rows of threshold, P, R and F, from each rising strength's count and its posterior of being a relation."""
    expected, kept = np.cumsum((relation * counts)[::-1])[::-1], np.cumsum(counts[::-1])[::-1]
    total = max(expected[0], 1e-300)
    return np.column_stack([strengths, expected / kept, expected / total, 2 * expected / (kept + total)])


def _gaussians(seeds: list[FloatArray], variance_floor: float) -> Mixture:
    moments = [(len(seed), seed.mean(), seed.var()) for seed in sorted(seeds, key=np.mean)]
    sizes, means, variances = np.array(moments).T
    return Mixture(sizes / sizes.sum(), means, np.maximum(variances, variance_floor))
