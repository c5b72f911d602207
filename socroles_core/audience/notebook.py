"""How an analysis shows in a notebook, and its graph for networkx. Showing it works nothing out."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from markupsafe import Markup

from socroles_core.common import counted, listed

if TYPE_CHECKING:
    import networkx as nx

    from socroles_core.audience.view import View

_FIRST_RESULTS = ("members", "roles.table()", "graph.table()", "review.findings", "shortlists", "to_networkx()")


def short_form(analysis: "View") -> str:
    sizes = listed(counted(size, name.removesuffix("s")) for name, size in analysis.sizes.items())
    return f"{analysis.title}: {sizes}"


def html_form(analysis: "View") -> str:
    results = _FIRST_RESULTS if analysis.has_messages else ("graph.table()", "to_networkx()")
    names = Markup(", ").join(Markup("<code>.{}</code>").format(name) for name in results)
    form = Markup("<div><b>socroles</b> · {}<br><small>Try {}. Each is worked out when first asked for.</small></div>")
    return str(form.format(short_form(analysis), names))


def network_of(analysis: "View", kept_only: bool) -> "nx.Graph":
    import networkx as nx  # slow to load, and needed by no analysis

    graph, directory = analysis.graph, analysis.directory
    member_ids = graph.ties.member_ids
    nodes = pd.DataFrame({"name": directory.names(member_ids), "group": analysis.groups + 1}, member_ids)
    if analysis.has_messages:
        nodes = nodes.join(analysis.members[["role", "class", "usefulness", "messages"]])[graph.ties.degrees() > 0]
    ties = graph.table()[graph.kept if kept_only else np.ones(len(graph.ties), bool)].rename(
        columns={"strength": "weight"}
    )
    network = nx.Graph(threshold=graph.threshold, decided_by=graph.decided_by)
    network.add_nodes_from(
        sorted(zip(directory.ids(nodes.index), _known(nodes), strict=True), key=lambda node: node[0])
    )
    ends = np.sort([directory.ids(ties.pop(end).astype("str")) for end in ("source", "target")], axis=0)
    network.add_edges_from(sorted(zip(*ends, _known(ties), strict=True), key=lambda edge: edge[:2]))
    return network


def _known(table: pd.DataFrame) -> list[dict[str, object]]:
    """Without missing values, which most of networkx's writers refuse."""
    return [{name: value for name, value in row.items() if pd.notna(value)} for row in table.to_dict("records")]
