import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, poisson

from socroles_core.graph.chance import beyond_chance
from tests.builders import analysis_of, message
from tests.graph.planting import f1


def ties_from(meetings):
    """Each meeting is a thread, in which the second answers the first."""
    rows = [
        message(f"{thread}-{place}", f"m{member:03}", thread + place / 2, thread_id=str(thread))
        for thread, pair in enumerate(meetings)
        for place, member in enumerate(pair)
    ]
    return analysis_of(rows).graph.table()


def random_meetings(random, members=300, count=6_000):
    """The members with the lowest numbers are the quietest."""
    activity = np.sort(random.lognormal(0, 1, members))
    return random.choice(members, (count, 2), p=activity / activity.sum())


@pytest.mark.parametrize("threads", [3, 5])
def test_quiet_pairs_are_found_among_busy_random_ones(threads):
    random = np.random.default_rng(threads)
    pairs = np.sort(random.permutation(150)[:40].reshape(20, 2))
    ties = ties_from(random.permutation(np.r_[random_meetings(random), pairs.repeat(threads, axis=0)]))
    is_planted = pd.MultiIndex.from_frame(ties[["source", "target"]]).isin([(f"m{a:03}", f"m{b:03}") for a, b in pairs])
    assert f1(ties["beyond_chance"], is_planted) >= 0.8
    assert f1(ties["kept"], is_planted) < 0.5


def test_those_who_were_only_there_at_the_same_time_are_not_marked():
    random = np.random.default_rng(0)
    eras = [random_meetings(random, 30, 500) + 30 * era for era in range(6)]
    ties = ties_from(np.concatenate(eras))
    assert not ties["beyond_chance"].any()
    assert ties["strength"].max() > 10


def test_one_who_is_in_every_thread_is_expected_to_meet_everyone_as_often_as_they_do():
    random = np.random.default_rng(0)
    ties = ties_from(random.permuted(np.column_stack([np.zeros(1_200, int), random.integers(1, 20, 1_200)]), axis=1))
    assert ties["expected"].to_numpy() == pytest.approx(np.floor(ties["strength"]), rel=0.05)
    assert not ties["beyond_chance"].any()


def test_the_marks_are_those_of_scipy():
    random = np.random.default_rng(0)
    expected = random.uniform(0.1, 8, 500)
    met = 3 + random.poisson(expected)
    marks = beyond_chance(met, expected)
    assert marks.tolist() == (false_discovery_control(poisson.sf(met - 1, expected)) <= 0.05).tolist()
    assert 0 < marks.sum() < 500


def test_affiliation_leaves_chance_unknown(sample):
    table = sample.with_settings({"graph.strength": "affiliation"}).graph.table()
    assert table[["expected", "beyond_chance"]].isna().all(axis=None)
