"""Groups: Louvain communities of the kept ties (Blondel, Guillaume, Lambiotte and Lefebvre, 2008)."""

import numpy as np
from scipy import sparse
from sknetwork.clustering import Louvain

from socroles_core.common import IntArray

NO_GROUP = -1


def groups_of(weights: sparse.csr_array, seed: int) -> IntArray:
    """Each case's group, the largest being 0; NO_GROUP for a case without a tie."""
    tied = np.flatnonzero(np.diff(weights.indptr))
    group = np.full(weights.shape[0], NO_GROUP)
    if len(tied):
        louvain = Louvain(shuffle_nodes=True, random_state=seed, return_probs=False, return_aggregate=False)
        labels = louvain.fit_predict(_for_louvain(weights[tied][:, tied]))
        _, first, labels, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
        group[tied] = np.argsort(np.lexsort((first, -sizes)))[labels]
    return group


def _for_louvain(weights: sparse.csr_array) -> sparse.csr_matrix:
    """scikit-network takes only the older matrix type, with 32-bit indices."""
    return sparse.csr_matrix((weights.data, weights.indices.astype(np.int32), weights.indptr.astype(np.int32)))


def numbered_like(groups: IntArray, reference: IntArray) -> IntArray:
    """Renumber groups after those that they overlap most, so that colours hold when the threshold moves."""
    both = (groups != NO_GROUP) & (reference != NO_GROUP)
    pairs, overlaps = np.unique(np.column_stack([groups[both], reference[both]]), axis=0, return_counts=True)
    number, taken = np.full(groups.max(initial=NO_GROUP) + 1, NO_GROUP), set()
    for own, theirs in pairs[np.argsort(-overlaps, kind="stable")]:
        if number[own] == NO_GROUP and theirs not in taken:
            number[own] = theirs
            taken.add(theirs)
    new = number == NO_GROUP
    number[new] = np.setdiff1d(np.arange(len(number) + len(taken)), list(taken))[: new.sum()]
    return np.r_[number, NO_GROUP][groups]
