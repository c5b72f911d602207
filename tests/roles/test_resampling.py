import numpy as np
import pandas as pd
import pytest

from socroles_core.features.sums.windows import Features, Windows
from socroles_core.roles import resampling
from socroles_core.roles.model import model_of
from socroles_core.roles.scores import scores_of
from socroles_core.roles.space import space_of
from socroles_core.settings.roles import BlockWeights, RoleMethod

WINDOWS = Windows("month", pd.period_range("2024-01", periods=4, freq="M"), False, False)


def scores_at(places, random, noise):
    """Four rows for each member, scattered about the member's place in log messages and log partners."""
    rows = np.repeat(places, 4, axis=0) + random.normal(0, noise, (4 * len(places), 2))
    keys = pd.DataFrame({"member": np.arange(len(rows)) // 4, "win": np.arange(len(rows)) % 4})
    values = pd.DataFrame(np.expm1(rows + 5), columns=["messages", "partners"])
    return scores_of(
        Features(WINDOWS, pd.Index(map(str, range(len(places)))), keys, values, keys["win"] == 0, True, ())
    )


def planted(seed, members=200):
    """Three roles far apart, held by 50%, 30% and 20% of those from whom the members are drawn."""
    random = np.random.default_rng(seed)
    return scores_at(np.array([[0, 0], [2, 0], [4, 2]])[random.choice(3, members, p=[0.5, 0.3, 0.2])], random, 0.15)


def fitted(scores, c):
    space = space_of(scores, None, "balanced", BlockWeights(behavior=1, personality=1).under("balanced"), False)
    return model_of(space, c, RoleMethod(restarts=3), 0)


def test_planted_roles_come_back_and_slices_of_a_ring_do_not():
    assert resampling.stability_of(fitted(planted(0), 3), 0)["recovered"].tolist() == [1, 1, 1]
    angles = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    ring = scores_at(np.c_[np.cos(angles), np.sin(angles)], np.random.default_rng(0), 0.01)
    assert resampling.stability_of(fitted(ring, 3), 0)["recovered"].mean() < 0.7


@pytest.mark.parametrize("most_rows", [4_000, 400])
def test_a_share_varies_as_one_of_members_does_and_not_as_one_of_rows(monkeypatch, most_rows):
    monkeypatch.setattr(resampling, "RESAMPLED_ROWS", most_rows)
    model = fitted(planted(1, 400), 3)
    found, share = resampling.stability_of(model, 0), model.memberships.mean(axis=1)
    binomial = 2 * 1.645 * np.sqrt(share * (1 - share) / 400)
    assert (found["share_high"] - found["share_low"]).to_numpy() == pytest.approx(binomial, rel=0.25)


@pytest.mark.slow
def test_nine_intervals_in_ten_cover_the_share_that_members_were_drawn_with():
    covered = []
    for seed in range(30):
        model = fitted(planted(seed, 150), 3)
        found = resampling.stability_of(model, seed).iloc[model.profiles["messages"].argsort()]
        covered += list((found["share_low"] <= [0.5, 0.3, 0.2]) & (found["share_high"] >= [0.5, 0.3, 0.2]))
    assert 0.85 <= np.mean(covered) <= 0.97


def test_the_same_seed_gives_the_same_stability():
    model = fitted(planted(2, 60), 4)
    assert resampling.stability_of(model, 5).equals(resampling.stability_of(model, 5))


def test_the_default_is_the_planted_number_of_roles(sample):
    assert sample.default_roles.c == len(sample.roles.names) == 5


def test_the_default_is_lower_where_five_roles_do_not_come_back():
    default = resampling.default_roles_of(planted(0), None, "balanced", False)
    assert default.tried[5] < 0.8 <= default.tried[default.c]


def test_the_default_number_holds_while_other_sliders_move(sample):
    default = sample.default_roles
    moved = sample.with_settings({"roles.m": 2, "roles.weights.behavior": 1, "roles.c": 3, "seed": 4})
    assert moved.default_roles is default
