"""Steps 1 and 2 of the paper's loop: the first threshold, and clusters of cases that reach each other easily."""

from bisect import bisect_left

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from socroles_core.common import FloatArray, IntArray
from socroles_core.graph.strengths import Ties

NO_CLUSTER = -1
MAX_CENTRE_MOVES = 20
PROBED_CASES = 1_024  # in a larger component, reach is checked from the least connected cases only
PROBES_AT_ONCE = 32


def first_threshold(ties: Ties, go_betweens: int) -> tuple[float, bool]:
    """The largest threshold at which the main component's cases reach each other, and whether there is one.

    Without one, the start of the upper fifth. Either lies above the weakest strength, if another occurs.
    """
    strengths, _ = ties.distinct
    component = connected_components(ties.matrix(weighted=False), directed=False)[1]
    main = np.flatnonzero(component == np.bincount(component).argmax())
    best = np.zeros(len(component))
    for ends in (ties.source, ties.target):
        np.maximum.at(best, ends, ties.strength)
    options = strengths[1:][strengths[1:] <= best[main].min()]  # any higher would leave a case without a tie

    def falls_apart(threshold: float) -> bool:
        return not _all_reach(ties.matrix(ties.strength >= threshold, weighted=False)[main][:, main], go_betweens + 1)

    if len(options) and not falls_apart(options[0]):
        return float(options[bisect_left(options, True, key=falls_apart) - 1]), True
    return above_weakest(ties, float(np.quantile(ties.strength, 0.8, method="higher"))), False


def above_weakest(ties: Ties, threshold: float) -> float:
    """The least strength from this threshold on that is not the weakest of all."""
    strengths, _ = ties.distinct
    return float(strengths[min(max(int(np.searchsorted(strengths, threshold)), 1), len(strengths) - 1)])


def accessibility(adjacency: sparse.csr_array, columns: FloatArray, go_betweens: int) -> FloatArray:
    """(M + M^2 + ... + M^(L+1)) @ columns, without ever building that matrix."""
    total = np.zeros(columns.shape)
    for _ in range(go_betweens + 1):
        columns = adjacency @ columns
        total += columns
    return total


def clusters_of(adjacency: sparse.csr_array, count: int, go_betweens: int) -> tuple[IntArray, IntArray]:
    """Each case's cluster (NO_CLUSTER where it reaches no centre), and the centres."""
    degrees = adjacency.sum(axis=1)
    centres = np.argsort(-degrees, kind="stable")[: min(count, np.count_nonzero(degrees))]
    own, seen = np.arange(len(centres)), set()
    while True:
        seen.add(tuple(centres))
        reach = accessibility(adjacency, np.equal.outer(np.arange(len(degrees)), centres) * 1.0, go_betweens)
        cluster = np.where(reach.any(axis=1), reach.argmax(axis=1), NO_CLUSTER)
        cluster[centres] = own
        inside = np.equal.outer(cluster, own)
        moved = np.where(inside, accessibility(adjacency, inside * 1.0, go_betweens), -1).argmax(axis=0)
        if tuple(moved) in seen or len(seen) >= MAX_CENTRE_MOVES:
            return cluster, centres
        centres = moved


def _all_reach(adjacency: sparse.csr_array, steps: int) -> bool:
    probes = np.argsort(adjacency.sum(axis=1), kind="stable")[:PROBED_CASES]
    for start in range(0, len(probes), PROBES_AT_ONCE):
        reached = np.equal.outer(np.arange(adjacency.shape[0]), probes[start : start + PROBES_AT_ONCE])
        for _ in range(steps):
            reached |= adjacency @ reached > 0
        if not reached.all():
            return False
    return True
