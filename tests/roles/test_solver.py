import numpy as np
import pytest
import skfuzzy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris

from socroles_core import SocrolesError
from socroles_core.roles import cmeans, cosine_distance, solver
from socroles_core.roles.distances import SquaredEuclidean
from socroles_core.roles.weighing import memberships


def blobs(rows, seed=0, apart=2.0):
    random = np.random.default_rng(seed)
    return random.normal(0, apart, (4, 5))[random.integers(4, size=rows)] + random.normal(size=(rows, 5))


def aligned(centres, others):
    return linear_sum_assignment(cdist(centres, others))[1]


def test_iris_gives_the_published_objective_and_partition_coefficient():
    found = cmeans(load_iris().data, 3, 2)
    assert found.objective == pytest.approx(60.5057, abs=1e-4)
    assert np.square(found.memberships).sum() / 150 == pytest.approx(0.7834, abs=1e-4)


@pytest.mark.parametrize("m", [1.3, 2, 3])
def test_it_agrees_with_scikit_fuzzy(m):
    points = blobs(400)
    found = cmeans(points, 4, m, tolerance=1e-13, max_iterations=2_000)
    runs = [skfuzzy.cmeans(points.T, 4, m, 1e-10, 2_000, seed=seed) for seed in range(3)]
    centres, shares, *_ = min(runs, key=lambda run: run[4][-1])
    order = aligned(found.centers, centres)
    assert found.centers == pytest.approx(centres[order], abs=1e-4)
    assert found.memberships == pytest.approx(shares[order].T, abs=1e-4)


@pytest.mark.parametrize(
    ("a", "b", "distance"), [((200, 300, 1), (1000, 500, 2), 0.132), ((0, 0), (0, 0), 0), ((0, 0), (1, 2), 1)]
)
def test_cosine_distance(a, b, distance):
    assert cosine_distance(a, b) == pytest.approx(distance, abs=5e-4)


def test_memberships_match_a_hand_calculation_and_share_a_distance_of_zero():
    assert pytest.approx(np.array([[4, 1, 1], [3, 3, 0]]) / 6) == memberships(np.array([[1.0, 0], [4, 0], [4, 9]]), 2).T


@given(
    arrays(
        float, st.tuples(st.integers(1, 25), st.integers(1, 3)), elements=st.sampled_from([0, 0, 1, 2.5, -7, 1e6, 1e25])
    ),
    st.integers(1, 6),
    st.sampled_from([1.01, 1.3, 2, 4]),
)
def test_memberships_sum_to_one_and_j_never_rises(points, c, m):
    found = cmeans(points, c, m)
    assert np.isfinite(found.centers).all()
    assert found.memberships.sum(axis=1) == pytest.approx(1)
    assert (np.diff(found.history) <= 1e-12 * np.square(points).sum()).all()  # rounding, at the points' own size


@pytest.mark.parametrize("m", [1.1, 2])
def test_j_falls_at_every_step_until_it_settles(m):
    found = cmeans(blobs(300, apart=1), 4, m, restarts=1)
    assert found.converged
    assert found.iterations > 5
    assert (np.diff(found.history) < 0).all()


def test_a_rise_of_j_is_kept_and_is_no_convergence(monkeypatch):
    monkeypatch.setattr(SquaredEuclidean, "moved", lambda part, centres, weights: centres + 1)
    found = cmeans(blobs(100), 4, 2, restarts=1, max_iterations=5)
    assert (np.diff(found.history) > 0).tolist() == [True] * 4
    assert not found.converged


@pytest.mark.parametrize("m", [1, 0.5])
def test_m_up_to_one_is_refused_with_the_reason(m):
    with pytest.raises(SocrolesError, match=r"1 / \(m - 1\)"):
        cmeans([[0], [1]], 2, m)


@pytest.mark.parametrize(("m", "far"), [(1.01, 0), (1.3, 0), (2, 0), (2, 1e5)])
def test_samples_and_single_precision_give_the_exact_result(monkeypatch, m, far):
    points = blobs(30_000)
    points[::2, 0] += far  # so far apart that single precision loses what lies within a cluster
    quick = cmeans(points, 4, m)
    monkeypatch.setattr(solver, "SAMPLE_ROWS", 10**9)
    exact = cmeans(points, 4, m, restarts=4)
    assert quick.objective == pytest.approx(exact.objective, rel=1e-3)
    strongest = aligned(quick.centers, exact.centers)[quick.memberships.argmax(axis=1)]
    assert (strongest == exact.memberships.argmax(axis=1)).mean() >= 0.99
