"""The picture of the graph, with its threshold."""

import pandas as pd
import streamlit as st

from pages.shared import moving, pickers, text, workspace
from socroles_core import live
from socroles_core.audience import View
from socroles_core.charts.style import class_colours, role_colours
from socroles_core.graph.layout import Layout


def show() -> None:
    moving.held("network")
    space = workspace.current()
    analysis, graph = space.analysis, space.analysis.graph
    picture, below = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
    with below:
        words = st.container()
        if not graph.is_adaptive:
            label, changes = f"Back to {graph.cut.threshold:.3g}", {"graph.threshold": None}
            st.button(label, None, "Use the threshold that was found again.", space.update, (changes,))
        with st.container(width=250):
            degrees = pd.Series(-graph.ties.degrees(weighted=True), graph.ties.member_ids)
            help = "Draw one member and their closest partners."
            focus = pickers.member("Neighbourhood of", "focus", degrees[degrees < 0], help, parameter="around")

    ways = ["Group", "Role", "Class", "Cluster"] if analysis.has_messages else ["Group", "Cluster"]
    way = chosen if (chosen := st.session_state.get("colour-by")) in ways else ways[0]
    layout = analysis.layout(focus)
    scene = live.graph_scene(analysis, layout, _colouring(analysis, layout, way), focus, plays=focus is None)
    with picture:
        moving.show("network", scene | {"colourings": ways, "colouring": way}, _take)
    with words:
        over_time = " In one window, the lines are all who answered each other then." if scene["windows"] else ""
        text.quiet(f"{live.drawn_part(graph, layout, focus)} Larger dots have more kept ties.{over_time}")


def _take(move: moving.Move) -> None:
    space = workspace.current()
    if move.name == "colour":
        st.session_state["colour-by"] = move.value
    else:
        space.update({"graph.threshold": None if move.value == space.analysis.graph.cut.threshold else move.value})


def _colouring(analysis: View, layout: Layout, way: str) -> live.Colouring:
    member_ids = analysis.graph.ties.member_ids[layout.members]
    if way == "Role":
        roles = analysis.roles
        return live.Colouring.by(roles.main.reindex(member_ids), role_colours(roles), roles)
    if way == "Class":
        return live.Colouring.by(analysis.classes.named.reindex(member_ids), class_colours(analysis.classes))
    if way == "Cluster":
        return live.Colouring.numbered(analysis.graph.clusters[layout.members], way)
    return live.Colouring.of_groups(analysis, layout)
