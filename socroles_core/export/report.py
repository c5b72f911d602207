"""report.html: one file that opens offline, made to be passed on."""

from itertools import count
from typing import Any

import jinja2
import numpy as np
import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from socroles_core import charts, live
from socroles_core.advice import TITLES
from socroles_core.audience import View
from socroles_core.charts.labels import crowding_script
from socroles_core.charts.style import class_colours, role_colours
from socroles_core.common import VERSION, counted
from socroles_core.export.markup import dates_unbroken
from socroles_core.export.methods import methods_text
from socroles_core.export.note import note_html, note_text
from socroles_core.export.review import for_report
from socroles_core.export.summary import settings_toml, summary_of

ENTRIES = 5  # of each shortlist
RANKED = 10
NAMED = 28  # in the graph


def report_html(analysis: View) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("socroles_core.export", "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["unbroken"] = dates_unbroken
    numbers = count(1)

    def chart(figure: go.Figure) -> Markup:
        config = {"displayModeBar": False, "responsive": True}
        figure.update_layout(font={"color": "#2A2F3D", "family": "system-ui, sans-serif"}, dragmode=False)
        return Markup(figure.to_html(config, include_plotlyjs=False, full_html=False, div_id=f"chart-{next(numbers)}"))

    analysis = analysis.for_report()
    return environment.get_template("report.html.jinja").render(
        title=analysis.title,
        summary=summary_of(analysis),
        community=_community(analysis) if analysis.has_messages else None,
        review=for_report(analysis) if analysis.has_messages else None,
        note=note_html(note_text(analysis)) if analysis.has_messages else None,
        methods=methods_text(analysis),
        graph=_graph(analysis),
        caveats=_caveats(analysis),
        settings=settings_toml(analysis),
        has_pseudonyms=analysis.directory.is_masked,
        version=VERSION,
        plotly=Markup(get_plotlyjs()),
        crowding=Markup(crowding_script()),
        live_script=Markup(live.script()),
        live_style=Markup(live.style()),
        chart=chart,
        counted=counted,
    )


def _caveats(analysis: View) -> list[str]:
    """The notes that no section gives already, without their remedies, since a reader can change no setting."""
    said = [analysis.graph.reason] if len(analysis.graph.ties) else []
    if analysis.has_messages:
        said += [found.note for found in analysis.shortlists.values()]
    notes = (note if isinstance(note, str) else note.text for note in analysis.notes)
    return [note for note in notes if note not in said]


def _community(analysis: View) -> dict[str, Any]:
    directory, roles, classes, members = analysis.directory, analysis.roles, analysis.classes, analysis.members
    recovered = analysis.role_stability["recovered"]
    shortlists = []
    for name, found in analysis.shortlists.items():
        shown = found.entries.head(ENTRIES)
        entries = list(zip(directory.labels(shown["member_id"]), shown["reason"], strict=True))
        shortlists.append(
            {
                "title": TITLES[name],
                "note": found.note,
                "entries": entries,
                "others": len(found.entries) - len(shown) + found.unnamed,
            }
        )
    members = members[~members.index.isin(directory.unnamed)]
    top = members.nsmallest(RANKED, "rank")
    harsh = members[members["class"].isin(classes.harsh)]
    return {
        "as_of": analysis.span.as_of,
        "shortlists": shortlists,
        "forecast": analysis.forecast and charts.forecast_scores(analysis.forecast.backtest),
        "roles": list(zip(role_colours(roles).items(), roles.shares, roles.descriptions, recovered, strict=True)),
        "role_map": live.role_scene(roles, None),
        "roles_over_time": charts.membership_over_time(roles),
        "patterns": analysis.patterns.findings(ENTRIES),
        "class_sizes": charts.class_sizes(classes, analysis.presence["is_active"]),
        "glosses": [(name, colour, classes.gloss(name)) for name, colour in class_colours(classes).items()],
        "harsh": list(zip(directory.labels(harsh.index), harsh["class"], strict=True)),
        "ranking": top.assign(
            name=directory.labels(top.index),
            seen=top["last_seen"].dt.strftime("%Y-%m-%d").fillna(""),
            named=classes.named,
            role=top["role"].astype("str").fillna(""),
        ).to_dict("records"),
    }


def _graph(analysis: View) -> dict[str, Any] | None:
    graph = analysis.graph
    if not len(graph.ties):
        return None
    layout = analysis.layout()
    scene = live.graph_scene(analysis, layout, live.Colouring.of_groups(analysis, layout), plays=True)
    # Were all others named, the few who may not be would stand out.
    may_be_named = np.flatnonzero(~graph.ties.member_ids[layout.members].isin(analysis.directory.unnamed))
    named = set(
        may_be_named[np.argsort(-graph.ties.degrees(graph.kept)[layout.members][may_be_named], kind="stable")][:NAMED]
    )
    names = [name if place in named else "" for place, name in enumerate(scene["names"])]
    return {
        "picture": scene | {"names": names, "ids": None},
        "drawn": live.drawn_part(graph, layout),
        "reason": graph.reason,
        "beyond_chance": None if graph.ties.expected is None else int(graph.ties.beyond_chance.sum()),
    }
