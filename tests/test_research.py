"""What a researcher brings in and takes away."""

from statistics import NormalDist

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from skfuzzy.control import ControlSystemSimulation
from sklearn.metrics import roc_auc_score

import socroles_core as socroles
from socroles_core import charts
from socroles_core.advice.forecast import plausible_aucs
from socroles_core.export import TABLES, methods_text

QUICK = {"roles.c": 4, "roles.restarts": 4}


@pytest.fixture(scope="module")
def community():
    return socroles.simulate(80, 1_500, seed=1).community()


def with_file(community, tmp_path, content, **settings):
    (tmp_path / "own.csv").write_text(content)
    return socroles.analyze(community, features=tmp_path / "own.csv", settings=QUICK | settings)


def test_frames_give_the_community_that_they_came_from(community):
    again = socroles.analyze(community.messages, community.members.set_index("member_id"), community.reactions)
    assert again.members.drop(columns="role").equals(socroles.analyze(community).members.drop(columns="role"))


def test_ids_that_pandas_made_floats_and_zoned_times_are_read_right():
    times = pd.date_range("2024-01-01 01:00", periods=3, freq="h", tz="Europe/Berlin")
    frame = pd.DataFrame({"id": [1, 2, 3], "parent_id": [None, 1, 2], "user_id": [7, 8, None], "created_at": times})
    messages = socroles.analyze(frame).community.messages
    assert messages[["author_id", "parent_id"]].fillna("").to_numpy().tolist() == [["7", ""], ["8", "1"], ["", "2"]]
    assert messages["created_at"].dt.hour.tolist() == [0, 1, 2]


@pytest.mark.parametrize("distance", ["balanced", "paper"])
def test_a_column_of_ones_own_shapes_the_roles_and_shows_in_names_cards_and_charts(community, distance):
    karma = pd.DataFrame({"name": community.members["name"], "karma": np.where(np.arange(80) % 2, -50.0, 50.0)})
    settings = {"roles.c": 2, "roles.restarts": 4, "roles.weights.own": 30, "roles.distance": distance}
    analysis = socroles.analyze(community, features=karma, settings=settings)
    roles = analysis.roles
    assert sorted(roles.typical["karma"]) == pytest.approx([-50, 50], abs=1)
    assert all("karma" in said for said in (*roles.names, *roles.descriptions))
    assert "karma" in charts.role_profiles(roles).data[0].y
    assert set(TABLES["features"].make(analysis)["karma"]) == {-50, 50}
    assert "Your own features, 30: karma" in methods_text(analysis)


def test_columns_by_window_set_the_window_and_may_be_typed_with_decimal_commas(community, tmp_path):
    row = socroles.analyze(community, settings={"window": "quarter"}).features.table().iloc[5]
    analysis = with_file(
        community, tmp_path, f"Our survey\n\nMember ID;Window;Mood\n{row['member_id']};{row['window'].lower()};1,5\n"
    )
    table = analysis.features.table()
    assert (table["Mood"].count(), table["Mood"].iloc[5]) == (1, 1.5)


@pytest.mark.parametrize(
    ("content", "settings", "cause"),
    [
        ("member_id,x\nm1,1\nnobody,2\n", {}, r'row 3.*such as "nobody"'),
        ("member_id,x\nm1,1\nm2,high\n", {}, r'row 3, column "x": "high" is not a number'),
        ("member_id,x\nm1,1\nm2,inf\n", {}, "not a number"),
        ("member_id,x\nm1,1\nm1,2\n", {}, "other values in an earlier row"),
        ('member_id,x\nm1,"1,200"\n', {}, "decimals or thousands"),
        ("member_id,likes\nm1,1\n", {}, "another name"),
        ("member_id,window,x\nm1,2023,1\n", {"window": "month"}, "by year, and the windows by month"),
    ],
)
def test_faults_in_ones_own_features_are_named(community, tmp_path, content, settings, cause):
    with pytest.raises(socroles.SocrolesError, match=cause):
        with_file(community, tmp_path, content, **settings).check()


def test_scikit_fuzzy_gives_the_same_degrees_from_the_edited_terms_and_rules(community):
    rules = [
        {"name": "Middling", "when": {"activeness": ["low", "medium"], "reactiveness": ["medium", "high"]}},
        {"name": "Busy", "when": {"activeness": ["high"]}},
    ]
    classes = socroles.analyze(
        community, settings={"classes.rules": rules, "classes.terms.activeness": [3, 9, 20, 20]}
    ).classes
    system = classes.to_skfuzzy()
    simulation, (outcome,) = ControlSystemSimulation(system), system.consequents
    for member_id, values in classes.measures.values.iloc[::3].iterrows():
        simulation.inputs(values[["activeness", "reactiveness"]].to_dict())
        simulation.compute()
        degrees = {name: float(term.membership_value[simulation]) for name, term in outcome.terms.items()}
        assert degrees == pytest.approx(classes.degrees.loc[member_id].to_dict(), abs=1e-9)


def test_the_graph_goes_to_networkx_with_names_or_pseudonyms(sample, tmp_path):
    network, ties = sample.to_networkx(), sample.graph.table().query("kept")
    assert network.size("weight") == pytest.approx(ties["strength"].sum())
    assert network.nodes["m1"]["name"] == sample.members.at["m1", "name"]
    nx.write_graphml(sample.with_settings({"sharing.pseudonyms": True}).to_networkx(), tmp_path / "graph.xml")
    assert '"m1"' not in (tmp_path / "graph.xml").read_text()


def test_the_interval_of_the_auc_is_that_of_a_plain_bootstrap_of_members(sample):
    cases, random = sample.forecast.tested, np.random.default_rng(0)
    members = cases.index.unique()
    drawn = (cases.loc[random.choice(members, len(members))] for _ in range(200))
    expected = np.quantile([roc_auc_score(some["left"], some["risk"]) for some in drawn], [0.05, 0.95])
    assert sample.auc_interval == pytest.approx(expected, abs=0.015)


def test_the_interval_of_a_high_auc_from_few_cases_holds_the_truth_nine_times_in_ten():
    random, gap = np.random.default_rng(0), 2.5
    truth = NormalDist().cdf(gap / 2**0.5)  # of two normal distributions that far apart
    aucs = (random.normal(gap, size=(500, 9, 1)) > random.normal(size=(500, 1, 18))).mean(axis=(1, 2))
    assert (aucs == 1).mean() > 0.1  # of which resamples alone would be sure
    assert np.mean([low <= truth <= high for low, high in (plausible_aucs(auc, 9, 18) for auc in aucs)]) >= 0.9


def test_showing_an_analysis_is_short_escaped_and_works_nothing_out(community):
    tasks = []
    analysis = socroles.analyze(
        community, settings={"sharing.title": "<i>Club"}, progress=lambda *task: tasks.append(task)
    )
    assert repr(analysis) == "<Analysis of <i>Club (simulated): 1,500 messages and 80 members>"
    assert "<i>" not in analysis._repr_html_()
    assert tasks == []
    assert {"roles", "to_networkx"} <= set(dir(analysis))
    assert {"analyze", "compare", "charts"} <= set(dir(socroles))
