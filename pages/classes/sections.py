"""The parts of the Classes page around the membership functions."""

import streamlit as st

from pages.shared import controls, text, views, workspace
from socroles_core import charts
from socroles_core.charts.style import class_colours
from socroles_core.classes import ABOUT, changed_members
from socroles_core.classes.hostility import DEFINITION
from socroles_core.common import counted, listed
from socroles_core.settings.classes import (
    CHARACTERISTICS,
    KINDS,
    PAPER_RULES,
    USEFULNESS_PRESETS,
    ClassSettings,
    Variable,
)

NAMED_CHANGES = 5


def last_edit() -> None:
    """Who changed class by the latest change to the class settings."""
    space = workspace.current()
    now, memory = space.settings.classes, space.opened.memory
    before, seen = memory.get("class-edit", (None, now))
    before = seen if seen != now else before
    memory["class-edit"] = before, now
    if before is None:
        text.quiet("Move a slider or edit a rule, and see here who changes class.")
        return
    changed = changed_members(space.analysis.with_settings({"classes": before}).classes, space.analysis.classes)
    text.heading(f"{counted(len(changed), 'member')} changed class by the last edit")
    help = "Go back to the terms, rules and weights as they were."
    st.button("Undo", None, help, space.update, ({"classes": before},), type="tertiary", icon=":material/undo:")
    with st.container(gap=None):
        for member in changed.head(NAMED_CHANGES).itertuples():
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                views.member_link(member.member_id)
                text.quiet(f"{member.before} → {member.after}")
    if (
        len(changed) > NAMED_CHANGES
        and (
            everyone := st.popover(
                f"All {len(changed):,}", key="all-changed", on_change="rerun", help="Everyone whom the last edit moved."
            )
        ).open
    ):
        with everyone, st.container(width=520):
            views.table(
                changed,
                "changed",
                {"member_id": "Member", "before": "Before", "after": "After", "messages": "Messages"},
            )


def meanings() -> None:
    classes = workspace.current().analysis.classes
    with st.container(horizontal=True):
        for name, colour in class_colours(classes).items():
            with st.container(width=280):
                text.heading(text.dot(colour) + name, classes.gloss(name).capitalize() + ".")
    text.notes(
        [
            f"{DEFINITION} Only the hostile get a harsh class, and they get none that asks for Loyalty.",
            *classes.notes,
        ]
    )


def usefulness() -> None:
    space = workspace.current()
    weights = space.settings.classes.usefulness
    left, right = st.columns([1, 2], gap="large")
    with left:
        preset = next((name for name, preset in USEFULNESS_PRESETS.items() if preset == weights), None)
        controls.showing(
            st.segmented_control,
            "Preset",
            "preset",
            preset,
            lambda name: space.update({"classes.usefulness": USEFULNESS_PRESETS[name or "equal"]}),
            options=list(USEFULNESS_PRESETS),
            format_func=str.capitalize,
            help="Growth doubles Activeness and Attractiveness, quality Creativeness, and calm Loyalty.",
        )
        for name in CHARACTERISTICS:
            _weight(f"Weight of {ABOUT[name].label}", "usefulness", name, 3.0, 0.25)
    with right:
        ranking, messages = space.analysis.ranking, space.analysis.classes.measures.conduct["messages"]
        text.heading(
            f"The core is {counted(ranking['in_core'].sum(), 'member')}",
            "The smallest top of the ranking that wrote half of the messages.",
        )
        views.chart(charts.core_curve(ranking, messages), "core")
        top = ranking.assign(messages=messages).sort_values("rank").reset_index()
        columns = {
            "rank": "Rank",
            "member_id": "Member",
            "usefulness": views.share_bar("Usefulness"),
            "messages": "Messages",
            "in_core": "In the core",
        }
        views.table(top, "usefulness", columns, rows=6)


def activeness() -> None:
    text.quiet("Activeness is the weighted sum of five kinds of action.")
    for kind, column in zip(KINDS, st.columns(len(KINDS), gap="medium"), strict=True):
        with column:
            _weight(ABOUT[kind].label, "activeness", kind, 2.0, 0.05)


def _weight(label: str, total: str, variable: Variable, most: float, step: float) -> None:
    """A slider for how much the variable counts in that total."""
    is_known = variable in workspace.current().analysis.classes.measures.known
    help = ABOUT[variable].meaning + ("" if is_known else " The source cannot give it.")
    controls.slider(label, f"classes.{total}.{variable}", 0.0, most, step, help, disabled=not is_known)


def reset() -> None:
    space = workspace.current()
    help = "Back to the paper's rules and this community's calibration."
    with st.popover("Reset terms, rules and weights", icon=":material/restart_alt:", help=help):
        own = [rule.name for rule in space.analysis.classes.rules if rule not in PAPER_RULES]
        text.html("{}", f"This removes your rules for {listed(own)}." if own else "This undoes all your changes here.")
        st.button("Reset", None, help, space.update, ({"classes": ClassSettings()},), type="primary")
