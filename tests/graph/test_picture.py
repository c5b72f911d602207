import io

import networkx as nx
import numpy as np
from lxml import etree

from socroles_core import analyze, charts
from socroles_core.export import gexf_text
from tests.builders import analysis_of, message


def traces_of(analysis, focus=None):
    layout = analysis.layout(focus)
    colouring = charts.Colouring.numbered(analysis.groups[layout.members], "Group")
    return charts.network(analysis.graph, layout, analysis.directory, colouring, focus=focus).data


def lines_named(traces, name):
    """Each line has two ends and a gap."""
    return sum(len(trace.x) // 3 for trace in traces if trace.name == name)


def forum_with_a_quiet_pair():
    random = np.random.default_rng(0)
    pairs = random.permutation([*random.integers(0, 200, (1_500, 2)), *[(900, 901)] * 4])
    return analysis_of(
        message(f"{thread}-{place}", str(member), thread + place / 2, thread_id=str(thread))
        for thread, pair in enumerate(pairs)
        for place, member in enumerate(pair)
    )


def test_a_neighbourhood_has_a_line_to_each_partner_whatever_the_threshold(sample):
    member_id = sample.graph.ties.member_ids[sample.graph.ties.degrees() == 4][0]
    for threshold, name in ((0, "Kept tie"), (999, "Weaker tie")):
        traces = traces_of(sample.with_settings({"graph.threshold": threshold}), member_id)
        assert lines_named(traces, name) == 4
        assert len(traces[-1].text) == 5


def test_a_quiet_pair_beyond_chance_is_drawn_even_below_the_threshold():
    traces = traces_of(forum_with_a_quiet_pair().with_settings({"graph.threshold": 999}))
    assert lines_named(traces, "Beyond chance") == 1
    assert set(traces[-1].text) == {"900", "901"}


def test_of_many_ties_beyond_chance_the_picture_marks_twenty_and_says_so(sample):
    assert lines_named(traces_of(sample), "Beyond chance") == 20
    assert f"20 of {sample.graph.table()['beyond_chance'].sum()}." in charts.drawn_part(sample.graph, sample.layout())


def test_nearly_all_of_les_miserables_are_labelled(shared):
    folder = shared / "data" / "documents"
    analysis = analyze(folder / "les-miserables.csv", actors=folder / "characters.csv")
    assert len(traces_of(analysis)[-1].text) >= 0.9 * np.count_nonzero(analysis.graph.ties.degrees(analysis.graph.kept))


def test_the_graph_file_declares_its_attributes_and_marks_the_ties_beyond_chance():
    text = "".join(gexf_text(forum_with_a_quiet_pair())).encode()
    graph = nx.read_gexf(io.BytesIO(text))
    assert [{one, other} for one, other, marked in graph.edges(data="beyond_chance") if marked] == [{"900", "901"}]
    assert 0 < graph.edges["900", "901"]["expected"] < 0.1
    root = etree.fromstring(text)
    for kind in ("node", "edge"):
        declared = {one.get("id") for one in root.iterfind(f".//{{*}}attributes[@class='{kind}']/*")}
        assert {one.get("for") for one in root.iterfind(f".//{{*}}{kind}//{{*}}attvalue")} == declared
