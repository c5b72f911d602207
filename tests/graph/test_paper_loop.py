import networkx as nx
import numpy as np
import pytest

from socroles_core.graph.accessibility import accessibility, clusters_of, first_threshold
from socroles_core.graph.result import graph_of
from tests.graph.planting import f1, planted, ties_of


def test_the_loop_parts_gaussian_ties_and_ends_when_a_threshold_repeats():
    ties, strong = planted("gaussian", 0.2)
    graph = graph_of(ties, "paper")
    rounds = graph.loop.rounds
    assert graph.decided_by == "paper"
    assert f1(graph.kept, strong) >= 0.95
    assert [round_.start for round_ in rounds[1:]] == [round_.threshold for round_ in rounds[:-1]]
    assert graph.threshold == rounds[-1].threshold in [round_.start for round_ in rounds]


def test_the_loop_starts_where_it_is_told_to():
    ties, _ = planted("counts far apart", 0.2)
    assert graph_of(ties, "paper", first_threshold=7).loop.rounds[0].start == 7


def test_the_first_threshold_is_the_largest_at_which_all_reach_each_other():
    # A path of five, 4 steps long, with shortcuts of strength 5, 3 and 1.
    ties = ties_of([(0, 1, 9), (1, 2, 9), (2, 3, 9), (3, 4, 9), (0, 2, 5), (2, 4, 3), (0, 4, 1)])
    assert [first_threshold(ties, go_betweens) for go_betweens in (3, 2, 1, 0)] == [
        (9, True),
        (5, True),
        (3, True),
        (9, False),
    ]


def test_accessibility_is_the_sum_of_the_matrix_powers():
    adjacency = nx.to_scipy_sparse_array(nx.karate_club_graph(), weight=None)
    dense = sum(np.linalg.matrix_power(adjacency.toarray(), power) for power in (1, 2, 3))
    assert accessibility(adjacency, np.eye(34), 2) == pytest.approx(dense)


def test_clusters_part_the_karate_club_around_its_two_leaders():
    club = nx.karate_club_graph()
    cluster, centres = clusters_of(nx.to_scipy_sparse_array(club, weight=None), 2, 2)
    assert sorted(centres) == [0, 33]
    assert np.mean([(cluster[node] == cluster[0]) == (side == "Mr. Hi") for node, side in club.nodes("club")]) > 0.9
