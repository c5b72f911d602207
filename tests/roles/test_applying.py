import pytest
from sklearn.metrics import adjusted_rand_score

from socroles_core import SocrolesError, View, simulate
from tests.builders import analysis_of, message


@pytest.mark.parametrize("settings", [{}, {"roles.distance": "paper", "roles.restarts": 1}])
def test_roles_applied_to_their_own_rows_give_the_fit(sample, settings):
    roles = sample.with_settings(settings).roles
    assert roles.applied_to(roles.features).memberships == pytest.approx(roles.memberships, abs=1e-5)


def test_a_model_per_window_can_be_applied(sample):
    roles = sample.with_settings({"roles.fitting": "per-window", "roles.restarts": 3}).roles
    assert (roles.applied_to(roles.features).strongest == roles.strongest).mean() >= 0.9


def test_a_period_is_measured_on_the_scale_of_the_whole_history(sample):
    period = sample.with_settings({"scope.start": "2024-10-01", "window": "month"}).features
    applied = sample.roles.applied_to(period)
    rows = applied.membership_table().astype({"member_id": str, "window": str})
    both = rows.merge(sample.roles.membership_table().astype(rows.dtypes), on=["member_id", "window", "role"])
    assert len(both) == len(rows)
    assert ((both["membership_x"] - both["membership_y"]).abs() < 0.01).mean() >= 0.98
    assert (applied.names, applied.descriptions) == (sample.roles.names, sample.roles.descriptions)


def test_another_community_gets_its_planted_roles(sample):
    other = simulate(200, 6_000, seed=3)
    features = View(other.community()).features
    rows = features.labelled_keys().astype(str).assign(found=sample.roles.applied_to(features).strongest)
    rows = rows.merge(other.truth()["roles"])
    assert adjusted_rand_score(rows["role"], rows["found"]) >= 0.8


@pytest.mark.parametrize("distance", ["balanced", "paper"])
def test_rows_that_lack_signals_are_placed_by_the_others_with_a_note(sample, distance):
    bare = analysis_of([message(str(n), "ana" if n else "ben") for n in range(30)], settings={"window": "month"})
    applied = sample.with_settings({"roles.distance": distance, "roles.restarts": 1}).roles.applied_to(bare.features)
    assert applied.memberships.sum(axis=1) == pytest.approx(1)
    assert "lack signals" in applied.notes[-1]


def test_windows_of_another_length_are_refused(sample):
    with pytest.raises(SocrolesError, match="windows of a month"):
        sample.roles.applied_to(sample.with_settings({"window": "year"}).features)
