"""Which members are drawn, and where. Neither depends on a threshold set by hand, so the picture holds still."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from socroles_core.common import FloatArray, IntArray
from socroles_core.graph.groups import NO_GROUP
from socroles_core.graph.result import Graph

DRAWN_MEMBERS = 150
DRAWN_NEIGHBOURS = 60
DRAWN_GROUPS = 10
MARKED_TIES = 20  # where circles are close, most ties are beyond chance, and marking all would hide the rest
ASPECT = 1.45  # of the picture that the layout fills


@dataclass(frozen=True)
class Layout:
    members: IntArray  # positions in the graph's member_ids
    places: FloatArray  # (members, 2)
    ties: IntArray  # positions of all ties among these members, the strongest first
    ends: IntArray  # (ties, 2): their ends, as positions in `members`
    marked: IntArray  # (marks, 2): the ends of the ties furthest beyond chance; around a member, of their own
    of_members: int  # how many could have been drawn


def layout_of(graph: Graph, groups: IntArray, around: str | None = None, most: int = DRAWN_MEMBERS) -> Layout:
    """The best-connected members or, around one member, that member first and then their closest partners."""
    ties = graph.ties
    if around is None:
        members, of_members = _best_connected(graph, groups, most), int(np.count_nonzero(ties.degrees()))
    else:
        partners = ties.member_ids.get_indexer(graph.ties_of(around)["member_id"])
        members, of_members = np.r_[ties.member_ids.get_loc(around), partners[:DRAWN_NEIGHBOURS]], len(partners) + 1
    place = np.full(len(ties.member_ids), -1)
    place[members] = np.arange(len(members))
    among = np.flatnonzero((place[ties.source] >= 0) & (place[ties.target] >= 0))
    among = among[np.argsort(-ties.strength[among], kind="stable")]
    ends = np.column_stack([place[ties.source[among]], place[ties.target[among]]])
    lengths = np.where(graph.kept[among], 1.0, 2.0)
    marked = place[np.column_stack([ties.source[ties.most_surprising], ties.target[ties.most_surprising]])]
    marked = marked[(marked >= 0).all(axis=1) & ((marked == 0).any(axis=1) | (around is None))][:MARKED_TIES]
    return Layout(members, _places(ends, lengths, groups[members]), among, ends, marked, of_members)


def _best_connected(graph: Graph, groups: IntArray, most: int) -> IntArray:
    """The strongest members of the largest groups, whose ties to each other show those groups' shape.

    The pairs furthest beyond chance come first, since they may be quiet otherwise.
    """
    ties = graph.ties
    is_marked = np.zeros(len(groups), bool)
    marked = ties.most_surprising[:MARKED_TIES]
    is_marked[ties.source[marked]] = is_marked[ties.target[marked]] = True
    is_minor = (groups == NO_GROUP) | (groups >= DRAWN_GROUPS)
    order = np.lexsort((-ties.degrees(weighted=True), -ties.degrees(graph.kept, weighted=True), is_minor, ~is_marked))
    order = order[ties.degrees()[order] > 0]
    # Members without a kept tie are drawn only in a small graph, where a lower threshold can bring them in.
    return order[: min(most, max(np.count_nonzero((groups != NO_GROUP) | is_marked), most // 2))]


def _places(ends: IntArray, lengths: FloatArray, groups: IntArray) -> FloatArray:
    """Stress majorisation (Gansner, Koren and North, 2004) of path lengths, with groups held apart."""
    count = len(groups)
    if count < 2:
        return np.zeros((count, 2))
    direct = np.zeros((count, count))
    direct[ends[:, 0], ends[:, 1]] = lengths
    wanted = shortest_path(direct, directed=False)
    wanted = np.minimum(wanted, wanted[np.isfinite(wanted)].max() + 1).clip(max=5)
    apart = (groups[:, None] != groups) & (groups[:, None] != NO_GROUP) & (groups != NO_GROUP)
    wanted = np.where(apart, wanted + 0.7, wanted * 0.9)

    centring = np.eye(count) - 1 / count
    places = np.linalg.eigh(-centring @ wanted**2 @ centring / 2)[1][:, :-3:-1] * np.sqrt(count)
    places += np.random.default_rng(0).normal(0, 0.05, places.shape)
    weights = 1 / (wanted + np.eye(count)) ** 1.5 - np.eye(count)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(150):
        pull = weights * wanted / cdist(places, places).clip(1e-9)
        places = solver @ (pull.sum(axis=1, keepdims=True) * places - pull @ places)
    places = places @ np.linalg.svd(places, full_matrices=False).Vh.T  # the long side across
    return _spread((places - places.min(axis=0)) / np.ptp(places, axis=0).clip(0.5) * [ASPECT, 1])


def _spread(places: FloatArray) -> FloatArray:
    """Push apart members who would cover each other."""
    room = min(0.12, 0.72 / np.sqrt(len(places)))
    for _ in range(60):
        gaps = cdist(places, places).clip(1e-9)
        push = (room - gaps).clip(0) / gaps * (1 - np.eye(len(places))) / 3
        places = places + push.sum(axis=1, keepdims=True) * places - push @ places
    return places
