"""The picture of the graph, with the threshold slider and the strengths beside it."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.shared import controls, pickers, player, text, views, workspace
from socroles_core import charts
from socroles_core.audience import View
from socroles_core.charts.style import class_colours, role_colours
from socroles_core.graph import Graph
from socroles_core.graph.layout import Layout
from socroles_core.settings import Period

STOPS = 120
REGROUP_UP_TO = 3_000  # kept ties; with more, finding groups anew would hold up the slider


def show() -> None:
    analysis = workspace.current().analysis
    graph = analysis.graph
    picture, side = st.columns([2.7, 1], gap="medium")
    with side:
        _threshold(graph)
        views.chart(charts.strengths_and_cut(graph, height=190), "strengths")
        if graph.cut.decided_by != "share":
            text.quiet("The fitted Gaussians are grey for chance contact and green for relations.")
        ways = ["Group", "Role", "Class", "Cluster"] if analysis.has_messages else ["Group", "Cluster"]
        help = "Groups are circles of members who are tied to each other. Clusters are those of the paper's loop."
        way = st.selectbox("Colour by", ways, help=help, key=f"colour-by-{len(ways)}", persist_state="session")
        degrees = pd.Series(-analysis.adaptive_graph.ties.degrees(weighted=True), graph.ties.member_ids)
        focus = pickers.member(
            "Neighbourhood of",
            "focus",
            degrees[degrees < 0],
            "Draw one member and their closest partners.",
            parameter="around",
        )
    with picture:
        layout = analysis.layout(focus)
        colouring, caveat = _colouring(analysis, layout, way)
        windows = analysis.features.windows if analysis.has_messages and focus is None else None

        def draw(window: int | None) -> None:
            alive = None
            if windows and window is not None:
                days = Period(
                    start=windows.periods[window].start_time.date(), end=windows.periods[window].end_time.date()
                )
                alive = graph.ties.among(analysis.lookups.reply_pairs(days))
            figure = charts.network(graph, layout, analysis.directory, colouring, focus=focus, alive=alive)
            views.chart(figure, "network", opens="member" if analysis.has_messages else None, tools=True)

        player.show("graph", windows.labels if windows else [], draw)
        over_time = " In one window, the lines are all who answered each other." if windows else ""
        text.quiet(f"{charts.drawn_part(graph, layout, focus)} Larger dots have more kept ties.{caveat}{over_time}")


def _threshold(graph: Graph) -> None:
    """The slider steps through strengths that occur; of many, through a spread that is finer among the strong."""
    space = workspace.current()
    strengths, adaptive = graph.ties.distinct[0], graph.cut.threshold
    if len(strengths) > STOPS:
        strengths = strengths[
            np.unique(
                np.r_[
                    np.linspace(0, len(strengths) - 1, STOPS - 20),
                    len(strengths) - np.geomspace(1, len(strengths) / 100, 20),
                ].astype(int)
            )
        ]
    stops = np.union1d(strengths, [adaptive, graph.threshold]).tolist()
    if len(stops) > 1:
        controls.showing(
            st.select_slider,
            "Threshold",
            "threshold",
            graph.threshold,
            lambda value: space.update({"graph.threshold": None if value == adaptive else value}),
            options=stops,
            format_func=_shortest_form(stops).format,
            help="Ties at least this strong are kept. For replies, the whole number counts threads; the rest grades "
            "by mutuality and repetition.",
        )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            text.heading(f"{graph.kept.sum():,} of {len(graph.ties):,} ties", _decider(graph))
        if not graph.is_adaptive:
            st.button(
                f"Back to {adaptive:.3g}",
                type="tertiary",
                on_click=space.update,
                args=({"graph.threshold": None},),
                help="Use the threshold that was found again.",
            )


def _decider(graph: Graph) -> str:
    return {
        "two_kinds": "Set between two kinds of tie",
        "share": f"By convention: about the strongest {100 * graph.cut.share:g}%",
        "paper": "Set by the paper's loop",
        "hand": "Set by hand",
    }[graph.decided_by]


def _shortest_form(stops: list[float]) -> str:
    """The fewest digits that tell the stops apart."""
    forms = [f"{{:.{digits}g}}" for digits in range(3, 8)]
    return next((form for form in forms if len({form.format(stop) for stop in stops}) == len(stops)), "{}")


def _colouring(analysis: View, layout: Layout, way: str) -> tuple[charts.Colouring, str]:
    graph = analysis.graph
    member_ids = graph.ties.member_ids[layout.members]
    if way == "Role":
        return charts.Colouring.by(analysis.roles.main.reindex(member_ids), role_colours(analysis.roles)), ""
    if way == "Class":
        return charts.Colouring.by(analysis.classes.named.reindex(member_ids), class_colours(analysis.classes)), ""
    if way == "Cluster":
        return charts.Colouring.numbered(graph.clusters[layout.members], way), ""
    if graph.is_adaptive:
        return charts.Colouring.of_groups(analysis, layout), ""
    if graph.kept.sum() <= REGROUP_UP_TO:
        return charts.Colouring.numbered(analysis.groups[layout.members], way), ""
    return charts.Colouring.of_groups(analysis, layout), " Colours are the groups at the threshold that was found."
