"""Behaviour classes, and the membership functions and rules that give them."""

import streamlit as st

from pages.classes import breakpoints, rule_editor, sections
from pages.shared import controls, moving, text, views, workspace
from socroles_core import charts
from socroles_core.classes import ABOUT
from socroles_core.settings.classes import CHARACTERISTICS, ClassSettings


@moving.fragment
def terms_and_sizes() -> None:
    """Both follow a breakpoint while it is dragged."""
    space, move = workspace.current(), moving.held("terms")
    standing = space.analysis.classes
    sizes, editor = st.columns([1, 2.1], border=True)
    with editor:
        variable = st.selectbox(
            "Membership functions of",
            standing.measures.known,
            format_func=lambda name: (
                ABOUT[name].label if name in CHARACTERISTICS else f"Activeness: {ABOUT[name].label.lower()}"
            ),
            key=space.key("variable"),
            persist_state="session",
            help="The rules speak of low, medium and high. These curves say what those words mean.",
        )
        classes = (
            space.analysis.with_settings(breakpoints.changed_by(move, standing, variable)).classes if move else standing
        )
        views.chart(charts.membership_functions(classes, variable, standing.breakpoints[variable][-1]), "terms")
        text.quiet(
            f"{ABOUT[variable].meaning} Drag a corner or a slider. The bars are authors, on a square-root scale."
        )
        breakpoints.sliders(standing, variable)
    with sizes:
        text.heading("Members by class", "A class comes from rules that you can edit.")
        views.chart(charts.class_sizes(classes, space.analysis.presence["is_active"]), "class-sizes")
        if not move:
            sections.last_edit()
        if not move and space.settings.classes != ClassSettings():
            sections.reset()
    # Its buttons run this fragment alone, and the tabs below would then be out of date.
    if space.settings != settings_drawn:
        st.rerun()


settings_drawn = workspace.current().settings
if workspace.current().analysis.classes:  # asked for here, so that what cannot be done is said once
    terms_and_sizes()
controls.tabs(
    {
        "What the classes mean": sections.meanings,
        "Rules": rule_editor.show,
        "Usefulness": sections.usefulness,
        "Kinds of activeness": sections.activeness,
    },
)
