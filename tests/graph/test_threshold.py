from dataclasses import replace

import numpy as np
import pytest

from socroles_core.export import summary_of
from socroles_core.graph.result import graph_of
from tests.graph.planting import STRENGTHS, f1, planted, ties_of


@pytest.mark.parametrize("shape", STRENGTHS)
@pytest.mark.parametrize("share", [0.05, 0.2, 0.4])
def test_planted_ties_are_found_as_a_second_kind(shape, share):
    ties, strong = planted(shape, share)
    graph = graph_of(ties)
    assert graph.decided_by == "two_kinds"
    assert f1(graph.kept, strong) >= max(f1(ties.strength >= cut, strong) for cut in ties.distinct[0]) - 0.05


@pytest.mark.parametrize(("share", "kept"), [(None, 0.35), (0.02, 0.02), (0.6, 0.6), (1, 1)])
def test_of_one_kind_the_stated_share_is_kept_and_a_note_says_so(share, kept):
    graph = graph_of(planted("far apart", 0)[0], share=share)
    assert graph.decided_by == "share"
    assert graph.kept.mean() == pytest.approx(kept)
    assert f"strongest {kept:.0%}" in graph.notes[0].text
    assert any("says little" in str(note) for note in graph.notes) == (kept == 1)


@pytest.mark.parametrize("count", [300, 40_000])
@pytest.mark.parametrize("tail", [lambda r, n: r.zipf(2.5, n), lambda r, n: r.lognormal(0, 1.2, n).round().clip(1)])
def test_a_long_tail_is_not_taken_for_a_second_kind(tail, count):
    ties, _ = planted("counts far apart", 0, count)
    assert graph_of(replace(ties, strength=tail(np.random.default_rng(1), count).astype(float))).decided_by == "share"


def test_grades_are_not_taken_for_a_second_kind(real):
    ties, strong = planted("counts of one or eight", 0.3)
    assert graph_of(replace(ties, strength=np.where(strong, 1.4, 1))).decided_by == "share"
    assert real("convokit/cornell.zip").graph.decided_by == "share"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["compare", "paper"])
def test_any_few_strengths_give_a_threshold_among_them(method):
    random = np.random.default_rng(0)
    for turn in range(40):
        strengths = random.choice([1, 2, 3, 50, 10**6], random.integers(1, 30))
        edges = [(0, place + 1, strength) for place, strength in enumerate(strengths)]
        assert graph_of(ties_of(edges, ("replies", "affiliation")[turn % 2]), method).threshold in strengths


def test_equal_ties_are_all_kept():
    graph = graph_of(ties_of([(0, 1, 2), (1, 2, 2)]))
    assert graph.kept.all()
    assert "nothing to cut" in graph.notes[0]


@pytest.mark.parametrize(
    ("settings", "decider"),
    [
        ({"graph.strength": "affiliation"}, "share"),
        ({"graph.method": "paper"}, "paper"),
        ({"graph.threshold": 99}, "hand"),
    ],
)
def test_the_summary_says_what_decided(sample, settings, decider):
    assert summary_of(sample.with_settings(settings))["graph"]["decided_by"] == decider
