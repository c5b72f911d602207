"""graph.gexf against the rules of the GEXF 1.2 schema (gexf.xsd and data.xsd in Gephi's gexf repository)."""

import re

import pytest
from lxml import etree

from socroles_core.export.gexf import gexf_text
from tests.builders import analysis_of, message

# An element's possible children, its required attributes, and its optional ones but for those of dynamic graphs.
ELEMENTS = {
    "gexf": ("meta graph", "version", "variant"),
    "meta": ("creator keywords description", "", "lastmodifieddate"),
    "creator": ("", "", ""),
    "graph": ("attributes nodes edges", "", "defaultedgetype idtype mode"),
    "attributes": ("attribute", "class", "mode"),
    "attribute": ("default options", "id title type", ""),
    "nodes": ("node", "", "count"),
    "node": ("attvalues", "id", "label pid"),
    "edges": ("edge", "", "count"),
    "edge": ("attvalues", "id source target", "type label weight"),
    "attvalues": ("attvalue", "", ""),
    "attvalue": ("", "for value", ""),
}
NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|-?INF|NaN"
VALUES = {
    "version": r"1\.2",
    "defaultedgetype": "directed|undirected|mutual",
    "mode": "static|dynamic",
    "class": "node|edge",
    "weight": NUMBER,
}
TYPES = {"integer": r"[+-]?\d+", "double": NUMBER, "boolean": "true|false|0|1", "string": "(?s:.*)"}


@pytest.fixture(params=["sample", "odd names"])
def document(request):
    if request.param == "sample":
        analysis = request.getfixturevalue("sample")
    else:
        names = ['<a href="x">', "b & \x01c"]
        analysis = analysis_of([message(f"m{n}", names[n % 2], n, thread_id="m0") for n in range(6)])
    return etree.fromstring("".join(gexf_text(analysis)).encode())


def name_of(element):
    return etree.QName(element).localname


def test_elements_and_attributes_are_those_of_the_schema(document):
    assert [name_of(child) for child in document] == ["meta", "graph"]
    for element in document.iter():
        children, required, optional = (set(names.split()) for names in ELEMENTS[name_of(element)])
        assert {name_of(child) for child in element} <= children
        assert required <= set(element.attrib) <= required | optional
        assert all(re.fullmatch(VALUES[name], value) for name, value in element.items() if name in VALUES)


def test_values_have_their_declared_types_and_edges_join_nodes(document):
    for kind in ("node", "edge"):
        declared = {one.get("id"): one.get("type") for one in document.find(f".//{{*}}attributes[@class='{kind}']")}
        values = document.findall(f".//{{*}}{kind}//{{*}}attvalue")
        assert values
        assert all(re.fullmatch(TYPES[declared[value.get("for")]], value.get("value")) for value in values)
    nodes = [node.get("id") for node in document.iter("{*}node")]
    assert len(nodes) == len(set(nodes))
    assert {edge.get(end) for edge in document.iter("{*}edge") for end in ("source", "target")} <= set(nodes)
