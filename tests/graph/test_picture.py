import io
import json

import networkx as nx
import numpy as np
from lxml import etree

from socroles_core import live
from socroles_core.charts.style import role_colours
from socroles_core.export import gexf_text
from tests.builders import analysis_of, message


def scene_of(analysis, focus=None, colouring=None):
    layout = analysis.layout(focus)
    colouring = colouring or live.Colouring.of_groups(analysis, layout)
    return json.loads(
        json.dumps(live.graph_scene(analysis, layout, colouring, focus, plays=not focus), allow_nan=False)
    )


def forum_with_a_quiet_pair():
    random = np.random.default_rng(0)
    pairs = random.permutation([*random.integers(0, 200, (1_500, 2)), *[(900, 901)] * 4])
    return analysis_of(
        message(f"{thread}-{place}", str(member), thread + place / 2, thread_id=str(thread))
        for thread, pair in enumerate(pairs)
        for place, member in enumerate(pair)
    )


def test_a_neighbourhood_holds_a_tie_to_each_partner(sample):
    scene = scene_of(sample, sample.graph.ties.member_ids[sample.graph.ties.degrees() == 4][0])
    assert (scene["ties"]["one"].count(scene["focus"]), len(scene["names"])) == (4, 5)


def test_a_quiet_pair_beyond_chance_is_marked_even_below_the_threshold():
    scene = scene_of(forum_with_a_quiet_pair().with_settings({"graph.threshold": 999}))
    assert [{scene["names"][end] for end in pair} for pair in scene["ties"]["marked"]] == [{"900", "901"}]


def test_of_many_ties_beyond_chance_the_picture_marks_twenty_and_says_so(sample):
    assert len(scene_of(sample)["ties"]["marked"]) == 20
    assert f"20 of {sample.graph.table()['beyond_chance'].sum()}." in live.drawn_part(sample.graph, sample.layout())


def test_each_stop_of_the_threshold_draws_just_the_ties_that_it_keeps(sample):
    scene = scene_of(sample)
    pairs = [
        {scene["ids"][end] for end in ends} for ends in zip(scene["ties"]["one"], scene["ties"]["other"], strict=True)
    ]
    for value, stop in list(zip(scene["cut"]["values"], scene["cut"]["stops"], strict=True))[::25]:
        kept = sample.with_settings({"graph.threshold": value}).graph.table().query("kept")
        assert set(map(frozenset, pairs[: stop["drawn"]])) == set(map(frozenset, kept[["source", "target"]].to_numpy()))


def test_a_window_shows_the_roles_of_that_window_and_none_lies_outside_the_period(sample):
    analysis = sample.with_settings({"graph.period": {"start": "2024-03-01", "end": "2024-05-31"}})
    roles, layout = analysis.roles, analysis.layout()
    scene = scene_of(analysis, colouring=live.Colouring.by(roles.main.iloc[layout.members], role_colours(roles), roles))
    assert [window["label"] for window in scene["windows"]] == ["March 2024", "April 2024", "May 2024"]
    rows = roles.membership_table().query("window == '2024-04'").sort_values("membership")
    held, april = rows.groupby("member_id", observed=True)["role"].last(), scene["windows"][1]
    shown = {
        scene["ids"][dot]: scene["kinds"][kind]["name"] for dot, kind in zip(april["dots"], april["kinds"], strict=True)
    }
    assert len(shown) > 30 and shown == {member_id: held.get(member_id, "None") for member_id in shown}


def test_the_graph_file_declares_its_attributes_and_marks_the_ties_beyond_chance():
    text = "".join(gexf_text(forum_with_a_quiet_pair())).encode()
    graph = nx.read_gexf(io.BytesIO(text))
    assert [{one, other} for one, other, marked in graph.edges(data="beyond_chance") if marked] == [{"900", "901"}]
    assert 0 < graph.edges["900", "901"]["expected"] < 0.1
    root = etree.fromstring(text)
    for kind in ("node", "edge"):
        declared = {one.get("id") for one in root.iterfind(f".//{{*}}attributes[@class='{kind}']/*")}
        assert {one.get("for") for one in root.iterfind(f".//{{*}}{kind}//{{*}}attvalue")} == declared
