"""Which members are drawn, and where. Neither depends on a threshold set by hand, so the picture holds still."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from socroles_core.common import FloatArray, IntArray
from socroles_core.graph.groups import NO_GROUP
from socroles_core.graph.result import Graph

DRAWN_MEMBERS, DRAWN_TIES = 3_000, 15_000
DRAWN_NEIGHBOURS = 60
LEADING_GROUPS = 10
MARKED_TIES = 20  # where circles are close, most ties are beyond chance, and marking all would hide the rest
ASPECT = 1.7  # of the picture that the layout fills
PIVOTS = 120  # members, to whom everyone keeps their distance
GROUPED_ROOM = 12  # times that of a member with no kept tie
FARTHEST = 6  # steps


@dataclass(frozen=True)
class Layout:
    members: IntArray  # positions in the graph's member_ids
    places: FloatArray  # (members, 2)
    ties: IntArray  # positions of the strongest ties among these members, the strongest first
    ends: IntArray  # (ties, 2): their ends, as positions in `members`
    marked: IntArray  # (marks, 2): the ends of the ties furthest beyond chance; around a member, of their own
    of_members: int  # how many could have been drawn
    of_ties: int  # among those who are


def layout_of(graph: Graph, groups: IntArray, around: str | None = None, most: int = DRAWN_MEMBERS) -> Layout:
    """The best-connected members or, around one member, that member first and then their closest partners."""
    ties = graph.ties
    if around is None:
        members, of_members = _best_connected(graph, groups)[:most], int(np.count_nonzero(ties.degrees()))
    else:
        partners = ties.member_ids.get_indexer(graph.ties_of(around)["member_id"])
        members, of_members = np.r_[ties.member_ids.get_loc(around), partners[:DRAWN_NEIGHBOURS]], len(partners) + 1
    place = np.full(len(ties.member_ids), -1)
    place[members] = np.arange(len(members))
    among = np.flatnonzero((place[ties.source] >= 0) & (place[ties.target] >= 0))
    ends = np.sort(np.column_stack([place[ties.source[among]], place[ties.target[among]]]), axis=1)
    order = np.lexsort((*ends.T, -ties.strength[among]))
    among, ends = among[order], ends[order]
    places = _places(ends, np.where(graph.kept[among], 1.0, 1.6), groups[members])
    marked = place[np.column_stack([ties.source[ties.most_surprising], ties.target[ties.most_surprising]])]
    marked = np.sort(marked[(marked >= 0).all(axis=1) & ((marked == 0).any(axis=1) | (around is None))], axis=1)
    return Layout(members, places, among[:DRAWN_TIES], ends[:DRAWN_TIES], marked[:MARKED_TIES], of_members, len(among))


def _best_connected(graph: Graph, groups: IntArray) -> IntArray:
    """All with a tie: the largest groups' strongest members, then further groups whole, and last those without one.

    The pairs furthest beyond chance come first, since they may be quiet otherwise.
    """
    ties = graph.ties
    is_marked = np.zeros(len(groups), bool)
    marked = ties.most_surprising[:MARKED_TIES]
    is_marked[ties.source[marked]] = is_marked[ties.target[marked]] = True
    turn = np.where(groups == NO_GROUP, len(groups), groups.clip(min=LEADING_GROUPS - 1))
    order = np.lexsort((-ties.degrees(weighted=True), -ties.degrees(graph.kept, weighted=True), turn, ~is_marked))
    return order[ties.degrees()[order] > 0]


def _places(ends: IntArray, lengths: FloatArray, groups: IntArray) -> FloatArray:
    """Sparse stress majorisation (Ortmann, Klimenta and Brandes, 2016), with groups held apart.

    Each member keeps the length of the path to their partners and to a few pivots, and not to everyone.
    """
    count = len(groups)
    if count < 2:
        return np.zeros((count, 2))
    pivots = np.unique(np.geomspace(1, count, PIVOTS).astype(int) - 1) if count > PIVOTS else np.arange(count)
    pivots = np.union1d(pivots, np.unique(groups, return_index=True)[1][:PIVOTS])
    direct = sparse.csr_array((lengths, tuple(ends.T)), (count, count))
    wanted = dijkstra(direct, directed=False, indices=pivots).T
    wanted = np.minimum(wanted, wanted[np.isfinite(wanted)].max() + 1).clip(max=FARTHEST)
    apart = (groups[:, None] != groups[pivots]) & (groups[:, None] != NO_GROUP) & (groups[pivots] != NO_GROUP)
    wanted = np.where(apart, wanted + 0.7, wanted * 0.9)

    squares = wanted**2 - (wanted**2).mean(axis=0)
    places = np.linalg.svd(squares - squares.mean(axis=1, keepdims=True), full_matrices=False).U[:, :2] * np.sqrt(count)
    places += np.random.default_rng(0).normal(0, 0.2, places.shape)
    weights = (wanted > 0) / wanted.clip(min=0.1) ** 1.5
    one, other = np.r_[ends, ends[:, ::-1]].T
    tie_lengths = np.r_[lengths, lengths] * np.where(groups[one] == groups[other], 0.6, 1.2)
    tie_weights = tie_lengths**-1.5 * (count > PIVOTS)
    totals = weights.sum(axis=1) + np.bincount(one, tie_weights, count)
    for _ in range(80):
        pull = weights * wanted / cdist(places, places[pivots]).clip(1e-9)
        sums = (weights - pull) @ places[pivots] + pull.sum(axis=1, keepdims=True) * places
        gaps = places[one] - places[other]
        aims = places[other] + gaps * (tie_lengths / np.hypot(*gaps.T).clip(1e-9))[:, None]
        sums += _sums(one, aims * tie_weights[:, None], count)
        places = 0.2 * places + 0.8 * sums / totals[:, None]  # all move at once, and a whole step would overshoot
    places = _gathered(places, groups)
    places -= places.mean(axis=0)
    places = places @ np.linalg.svd(places, full_matrices=False).Vh.T  # the long side across
    places = _evened(places / places.std(axis=0).clip(0.2), np.where(groups == NO_GROUP, 1, GROUPED_ROOM))
    return _spread(places * [ASPECT / 2, 1 / 2])


def _gathered(places: FloatArray, groups: IntArray) -> FloatArray:
    """Each group within its share of the area. Paths alone would leave dozens of groups on top of each other."""
    codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)[1:]
    middles = (_sums(codes, places, len(sizes)) / sizes[:, None])[codes]
    spreads = np.sqrt(np.bincount(codes, np.square(places - middles).sum(axis=1)) / sizes).clip(1e-9)
    is_grouped = groups != NO_GROUP
    room = np.sqrt(places.var(axis=0).sum() * sizes / max(is_grouped.sum(), 1) / 2)
    return np.where(
        is_grouped[:, None], middles + (places - middles) * (room / spreads).clip(max=1)[codes, None], places
    )


def _evened(places: FloatArray, rooms: IntArray) -> FloatArray:
    """Into a disc, in which each has about their room. Otherwise a few outliers would squeeze everyone else."""
    radii = np.hypot(*places.T).clip(1e-9)
    order, even = np.argsort(radii, kind="stable"), np.empty(len(radii))
    even[order] = np.sqrt(rooms[order].cumsum() / rooms.sum())
    return places * (0.85 * even / radii + 0.15 / radii.max())[:, None]


def _spread(places: FloatArray) -> FloatArray:
    """Push apart members who would cover each other."""
    room = min(0.12, 0.8 / np.sqrt(len(places)))
    places = places + np.random.default_rng(0).normal(0, room / 2, places.shape)  # many leaves of a hub share a spot
    for _ in range(60):
        one, other = KDTree(places).query_pairs(room, output_type="ndarray").T
        gaps = places[one] - places[other]
        push = gaps * (room / np.hypot(*gaps.T).clip(1e-9) - 1)[:, None] / 3
        places = places + (_sums(one, push, len(places)) - _sums(other, push, len(places))).clip(-room, room)
    return places


def _sums(members: IntArray, vectors: FloatArray, count: int) -> FloatArray:
    return np.column_stack([np.bincount(members, column, count) for column in vectors.T])
