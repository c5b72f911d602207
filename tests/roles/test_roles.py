import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from socroles_core import View, simulate
from socroles_core.roles import inspection, sequences, solver
from socroles_core.roles.validity import suggested_c
from tests.builders import analysis_of, message


def planted_agreement(analysis, simulation):
    rows = analysis.features.labelled_keys().astype(str).assign(found=analysis.roles.strongest)
    rows = rows.merge(simulation.truth()["roles"])
    return adjusted_rand_score(rows["role"], rows["found"])


@pytest.mark.parametrize("fitting", ["pooled", "per-window"])
def test_the_planted_roles_come_back(sample, simulation, fitting):
    assert planted_agreement(sample.with_settings({"roles.fitting": fitting}), simulation) >= 0.8


def test_roles_are_named_for_what_stands_out_and_ordered_by_activity(sample):
    roles = sample.roles
    assert roles.names[0] == "Frequent answerers"
    assert {"Popular photo sharers", "Quiet supporters", "Sociable answerers"} < set(roles.names)
    assert (np.diff(roles.typical["messages"]) < 0.5).all()


@pytest.mark.parametrize("distance", ["balanced", "paper"])
@pytest.mark.parametrize("m", [1.01, 1.3, 2.5])
@pytest.mark.parametrize("seed", range(2))
def test_j_never_rises_under_either_distance(distance, m, seed):
    analysis = View(simulate(40, 500, seed).community())
    roles = analysis.with_settings({"roles.distance": distance, "roles.m": m, "roles.restarts": 2}).roles
    assert roles.memberships.sum(axis=1) == pytest.approx(1)
    for phase in roles.model.pieces[0].fit.phases:
        assert (np.diff(phase.objectives) <= 0).all()
        assert len(phase.objectives) > 1


def test_as_printed_fits_each_window_and_may_let_j_rise(sample):
    pieces = sample.with_settings({"roles.as_printed": True, "roles.m": 2}).roles.model.pieces
    assert len(pieces) == 24
    assert any((np.diff(piece.fit.history) > 0).any() for piece in pieces)


@pytest.mark.parametrize("settings", [{}, {"roles.distance": "paper"}, {"roles.as_printed": True}])
def test_identical_members_get_one_role_and_no_nan(settings):
    roles = analysis_of([message(str(n), f"user{n}", text="Hello") for n in range(12)], settings=settings).roles
    assert roles.memberships.tolist() == [[1]] * 12
    assert "behave alike" in roles.warnings[0]


def test_collapse_is_noticed_and_a_remedy_offered(sample):
    assert not sample.roles.warnings
    assert "Lower m towards 1.3" in sample.with_settings({"roles.m": 4}).roles.warnings[0]


def test_colours_and_order_hold_when_a_slider_moves_a_little(sample):
    def look(roles):
        return [
            (name, colour)
            for name, colour in zip(roles.names, roles.colours, strict=True)
            if name in sample.roles.names
        ]

    assert look(sample.with_settings({"roles.m": 1.4}).roles) == look(sample.roles)
    more = look(sample.with_settings({"roles.c": 6}).roles)
    assert len(more) >= 4
    assert more == [pair for pair in look(sample.roles) if pair in more]


def test_an_edited_name_follows_its_role_or_is_dropped_with_a_notice(sample):
    named = sample.with_settings({"roles.names": sample.roles.renamed({0: "Experts"})})
    moved = named.with_settings({"roles.m": 1.5, "seed": 7}).roles
    assert moved.typical["replies"].idxmax() == "Experts"
    merged = named.with_settings({"roles.c": 2}).roles
    assert "Experts" not in merged.names
    assert '"Experts"' in merged.warnings[-1]


def test_a_block_of_weight_zero_has_no_say(sample):
    worked = inspection.worked_example(sample.with_settings({"roles.weights.recognition": 0}).roles, 0)
    assert "Recognition" not in worked
    assert "Behaviour" in worked


@pytest.mark.parametrize(
    "settings", [{}, {"roles.distance": "paper", "roles.restarts": 1}, {"roles.fitting": "per-window"}]
)
def test_the_worked_example_gives_the_fitted_memberships(sample, settings):
    roles = sample.with_settings(settings).roles
    worked = inspection.worked_example(roles, 100)
    inverse = worked["D"] ** (-1 / 0.3)
    assert worked.index.tolist() == list(roles.names)
    assert (inverse / inverse.sum()).to_numpy() == pytest.approx(roles.memberships[100])


def test_a_pinned_fit_shows_who_moved(sample):
    assert inspection.moved_rows(sample.roles, sample.with_settings({"seed": 1}).roles).empty
    fewer = inspection.moved_rows(sample.roles, sample.with_settings({"roles.c": 4}).roles)
    assert len(fewer) >= np.bincount(sample.roles.strongest).min()
    assert inspection.moved_rows(sample.roles, sample.with_settings({"window": "year"}).roles) is None


def test_the_suggested_c_is_the_planted_one(sample):
    assert suggested_c(sample.role_survey, 1.3) == 5


def test_samples_and_few_medoid_candidates_give_the_exact_roles(monkeypatch):
    community = simulate(5_000, 200_000).community()
    quick = View(community).roles
    assert quick.model.pieces[0].fit.phases[-1].label == "On all rows"
    assert len(quick.model.space.parts[-1].candidates) < quick.features.values["sequence"].nunique() / 10
    monkeypatch.setattr(sequences, "MEDOID_PAIRS", 10**9)
    monkeypatch.setattr(solver, "SAMPLE_ROWS", 10**9)
    exact = View(community).with_settings({"roles.restarts": 5}).roles
    assert (quick.strongest == exact.strongest).mean() >= 0.99
    assert quick.model.pieces[0].fit.objective == pytest.approx(exact.model.pieces[0].fit.objective, rel=1e-3)
