import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from socroles_core import View, analyze, charts, simulate
from socroles_core.roles import inspection, sequences, solver
from tests.builders import analysis_of, message
from tests.conftest import INPUTS

FORUMS = [
    "stackexchange/beer.stackexchange.com.7z",
    "stackexchange/quantumcomputing.zip",
    "stackexchange/french.meta.zip",
    "discourse/urho3d.zip",
    "mbox/r-devel-2004.zip",
]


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
    assert {"Popular photo sharers", "Quiet supporters", "Sociable commenters"} < set(roles.names)
    assert (np.diff(roles.typical["messages"]) < 0.5).all()


@pytest.mark.parametrize("distance", ["balanced", "paper"])
@pytest.mark.parametrize("m", [1.01, 1.3, 2.5])
@pytest.mark.parametrize("seed", range(2))
def test_j_never_rises_under_either_distance(distance, m, seed):
    analysis = View(simulate(40, 500, seed).community())
    roles = analysis.with_settings({"roles.distance": distance, "roles.m": m, "roles.restarts": 2}).roles
    assert roles.memberships.sum(axis=1) == pytest.approx(1)
    for phase in roles.model.pieces[0].fit.phases:
        assert np.diff(phase.objectives).max() <= 1e-12 * phase.objectives[0]
        assert len(phase.objectives) > 1


def test_as_printed_fits_each_window_and_may_let_j_rise(sample):
    pieces = sample.with_settings({"roles.as_printed": True, "roles.m": 2}).roles.model.pieces
    assert len(pieces) == 24
    assert any((np.diff(piece.fit.history) > 0).any() for piece in pieces)


@pytest.mark.parametrize("settings", [{}, {"roles.distance": "paper"}, {"roles.as_printed": True}])
def test_identical_members_get_one_role_and_no_nan(settings):
    roles = analysis_of([message(str(n), f"user{n}", text="Hello") for n in range(12)], settings=settings).roles
    assert roles.memberships.tolist() == [[1]] * 12
    assert "behave alike" in roles.warnings[0].text


def test_collapse_is_noticed_and_a_remedy_offered(sample):
    assert not sample.roles.warnings
    assert sample.with_settings({"roles.m": 4}).roles.warnings[0].remedy.setting == "roles.m"


def test_a_fit_that_is_cut_short_says_which_setting_helps(sample):
    assert sample.with_settings({"roles.max_iterations": 2}).roles.warnings[-1].remedy.setting == "roles.max_iterations"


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
    assert '"Experts"' in merged.warnings[-1].text


def test_a_name_that_was_given_twice_raises_no_false_warning(sample):
    fewer = sample.with_settings({"roles.c": 2})
    twice = [*sample.roles.renamed({0: "Experts"}), *fewer.roles.renamed({0: "Experts"})]
    roles = fewer.with_settings({"roles.names": twice}).roles
    assert (roles.names[0], roles.unused_names) == ("Experts", ())


def test_a_name_from_before_helping_was_counted_follows_farther(sample):
    def first_name(profile):
        return sample.with_settings({"roles.names": [{"name": "Experts", "profile": profile.to_dict()}]}).roles.names[0]

    shifted = sample.roles.profiles.iloc[0] + 0.6
    assert first_name(shifted) != "Experts"
    assert first_name(shifted.drop(["follow_ups", "helps", "help_share", "own_share"], errors="ignore")) == "Experts"


def test_a_name_that_the_first_release_saved_finds_its_role():
    main = analyze(INPUTS / "released" / "format-1" / "allotment.socroles").roles.main
    then = {f"m{n}" for n in (1, 8, 9, 19, 23, 25, 27, 29, 32, 36, 41, 42, 48, 54, 55, 61, 68, 77, 78)}  # under 0.1.0
    now = set(main.index[main == "Old hands"])
    assert len(now & then) >= max(0.8 * len(then), 0.6 * len(now))


@pytest.mark.parametrize(("name", "is_shown"), [("The regulars", True), ("The brewer's friends", False)])
def test_pseudonyms_hide_a_name_only_for_a_word_that_points_to_someone(name, is_shown):
    posts = [message(str(n), "ana" if n else "ben", n / 10) for n in range(9)]
    analysis = analysis_of(posts, [{"member_id": "ana", "name": "The Brewer"}])
    masked = analysis.with_settings({"roles.names": analysis.roles.renamed({0: name}), "sharing.pseudonyms": True})
    assert (name in masked.roles.names) == is_shown


def support_forum():
    """Twenty ask and follow up six times each, and four answer them."""
    posts = []
    for asker in range(20):
        thread = {"thread_id": f"t{asker}"}
        posts.append(message(f"q{asker}", f"asker{asker}", asker, kind="thread", **thread))
        for turn in range(1, 7):
            posts.append(message(f"a{asker}-{turn}", f"helper{turn % 4}", asker + turn / 10, kind="reply", **thread))
            posts.append(message(f"f{asker}-{turn}", f"asker{asker}", asker + turn / 9, kind="reply", **thread))
    return analysis_of(posts, settings={"window": "year", "roles.c": 2})


def test_those_who_reply_only_in_their_own_threads_are_askers():
    analysis = support_forum()
    rows = analysis.features.table().set_index("member_id")
    assert rows.loc["asker3", ["threads", "follow_ups", "helps"]].tolist() == [1, 6, 0]
    assert rows.loc["helper0", ["threads", "follow_ups", "helps"]].tolist() == [0, 0, 20]
    assert analysis.roles.main["asker3"].endswith("askers")
    assert analysis.roles.main["helper0"].endswith("answerers")


def test_chat_is_described_without_threads():
    hours = np.random.default_rng(0).exponential(0.3, 400).cumsum()
    authors = np.random.default_rng(1).zipf(1.5, 400) % 25
    roles = analysis_of([message(str(n), f"user{authors[n]}", hours[n]) for n in range(400)]).roles
    heat = charts.role_profiles(roles).data[0]
    assert "thread" not in " ".join([*roles.names, *roles.descriptions, *heat.y]).lower()


@pytest.mark.parametrize("forum", FORUMS)
def test_on_real_forums_answerers_help_and_askers_have_a_role(real, forum):
    roles, rows = real(forum).roles, real(forum).features.table()
    for role, name in enumerate(roles.names):
        clear = rows[roles.memberships[:, role] >= 0.75]
        assert "answerers" not in name or (2 * clear["answers"] > clear["messages"]).mean() >= 0.9
    assert any(name.endswith("askers") for name in real(forum).roles.names)
    assert real(forum).role_stability["recovered"].mean() >= 0.8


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


@pytest.mark.slow
def test_samples_and_few_medoid_candidates_give_the_exact_roles(monkeypatch):
    community = simulate(5_000, 200_000).community()
    quick = View(community).with_settings({"roles.c": 5}).roles
    assert quick.model.pieces[0].fit.phases[-1].label == "On all rows"
    assert len(quick.model.space.parts[-1].candidates) < quick.features.values["sequence"].nunique() / 10
    monkeypatch.setattr(sequences, "MEDOID_PAIRS", 10**9)
    monkeypatch.setattr(solver, "SAMPLE_ROWS", 10**9)
    exact = View(community).with_settings({"roles.c": 5, "roles.restarts": 5}).roles
    assert (quick.strongest == exact.strongest).mean() >= 0.99
    assert quick.model.pieces[0].fit.objective == pytest.approx(exact.model.pieces[0].fit.objective, rel=1e-3)
