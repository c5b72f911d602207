"""A small real collection to try things on."""

from collections import Counter

from socroles_core.community import Documents, Provenance
from socroles_core.notes import Note
from socroles_core.readers.documents.tally import documents_of

CREDIT = (
    "Southern Women: who attended 14 social events in the 1930s, from A. Davis, B. B. Gardner and M. R. Gardner, "
    "Deep South (University of Chicago Press, 1941), as shipped with networkx."
)


def southern_women() -> Documents:
    """Eighteen women at fourteen events. Each event is a document, and its own affiliation."""
    import networkx as nx  # slow to load, and needed by no other reader

    graph = nx.davis_southern_women_graph()
    named = {("", event): Counter(graph.neighbors(event)) for event in graph.graph["bottom"]}
    return documents_of("Southern Women", graph.graph["top"], named, Provenance({"sample": 1}, notes=(Note(CREDIT),)))
