import tracemalloc
from math import log

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

from socroles_core import View
from socroles_core.community import Collector, Documents
from socroles_core.graph.groups import groups_of, numbered_like
from tests.builders import analysis_of, message


def test_affiliation_strengths_match_a_hand_calculation():
    rows = [("a", "1", "x", 3), ("a", "2", "x", 1), ("b", "1", "x", 2), ("a", "3", "y", 1), ("c", "3", "y", 5)]
    occurrences = pd.DataFrame(rows, columns=["case", "document", "affiliation", "count"])
    documents = Documents("test", "", ("a", "b", "c"), occurrences, pd.Series({"x": 2, "y": 1, "z": 4}))
    # w = avecf x avetf x IAF: a in x is 2 x 1 x log(3/2), b in x is 2 x 1/2 x log 3, and so on.
    expected = [2 * log(1.5) * log(3), log(1.5) * 5 * log(3)]
    assert View(documents).graph.ties.strength == pytest.approx(expected, rel=1e-5)


def test_replies_count_threads_and_grades_never_make_up_for_one():
    quarrel = [
        message(f"q{n}", "ab"[n % 2], n, thread_id="q", parent_id=f"q{n - 1}" if n else None) for n in range(500)
    ]
    twice = [message(f"{thread}{n}", "cd"[n], n, thread_id=thread) for thread in "xy" for n in range(2)]
    assert analysis_of(quarrel + twice).graph.ties.strength.tolist() == [1.9, 2]


def test_the_simulated_groups_come_back(sample, simulation):
    planted = simulation.truth()["members"].set_index("member_id")["group"][sample.graph.ties.member_ids]
    grouped = sample.groups >= 0
    assert grouped.sum() > 100
    assert adjusted_rand_score(planted[grouped], sample.groups[grouped]) >= 0.9


@pytest.mark.parametrize(
    "graph", [nx.planted_partition_graph(20, 40, 0.25, 0.01, seed=0), nx.powerlaw_cluster_graph(1500, 3, 0.4, seed=0)]
)
def test_groups_are_as_good_as_those_of_networkx_and_repeatable(graph):
    weights = nx.to_scipy_sparse_array(graph, sorted(graph), dtype=float)
    labels = groups_of(weights, 0)
    assert labels.tolist() == groups_of(weights, 0).tolist()
    own = nx.community.modularity(graph, [set(np.flatnonzero(labels == label).tolist()) for label in set(labels)])
    assert own >= 0.97 * nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0))


def test_groups_keep_their_numbers_at_another_threshold():
    assert numbered_like(np.array([0, 0, 1, 1, 2, -1]), np.array([2, 2, 0, 0, 0, 1])).tolist() == [2, 2, 0, 0, 1, -1]


def test_the_layout_holds_still_under_the_slider(sample):
    fresh = View(sample.community).with_settings({"graph.threshold": 2})
    assert np.array_equal(fresh.layout().places, sample.layout().places)


def test_the_layout_is_the_same_whatever_the_machine_s_cores(sample):
    places = []
    for threads in (1, 4):
        with threadpool_limits(threads):
            places.append(View(sample.community).layout().places)
    assert np.array_equal(*places)


def test_bands_rise_with_strength_and_a_member_can_be_in_several(sample):
    graph = sample.with_settings({"graph.threshold": 1}).graph
    assert graph.table().groupby("band")["strength"].median().is_monotonic_increasing
    assert graph.member_bands().sum(axis=1).max() > 1


def test_bridges_are_those_with_ties_into_other_groups(sample):
    standing, ties = sample.graph.standing(sample.groups), sample.graph.table().query("kept")
    across = standing["group"][ties["source"]].to_numpy() != standing["group"][ties["target"]].to_numpy()
    assert set(standing.index[standing["bridging"] > 0]) == {*ties["source"][across], *ties["target"][across]} != set()


@pytest.mark.parametrize("strength", ["replies", "affiliation"])
def test_a_thread_of_50000_among_100000_members_needs_no_dense_matrix(strength):
    number = np.arange(100_000)
    collector = Collector()
    columns = {"message_id": number, "author_id": number, "thread_id": np.where(number < 50_000, 0, number // 5)}
    collector.add_table("messages", pa.table({**columns, "created_at": pa.array(number + 1, pa.timestamp("s"))}))
    analysis = View(collector.finish("crowd").community()).with_settings({"graph.strength": strength})
    tracemalloc.start()
    ties, drawn = analysis.graph.ties, analysis.layout()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(ties) == {"replies": 49_999 + 40_000, "affiliation": 5 * 50_000 - 15 + 100_000}[strength]
    assert len(drawn.members) == 3_000 and len(drawn.ties) <= 15_000
    assert peak < 500e6  # a byte for each pair of that thread would be 2,500e6
