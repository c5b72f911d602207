"""Change patterns: those beyond chance first, and the members behind the one that the address names."""

import hashlib
from collections.abc import Callable

import pandas as pd
import streamlit as st

from pages.shared import controls, text, views, workspace
from socroles_core.changes import Patterns
from socroles_core.common import counted

FINDINGS = 2
_KINDS = {"change": "Role changes", "departure": "Departures", "return": "Returns", "steady": "No change"}
_SWITCH_HELP = {
    "chance": "Patterns that are about as common when the order of each member's windows is shuffled.",
    "variants": "Patterns that only repeat a step of a commoner one.",
}


def section() -> None:
    space = workspace.current()
    found, options = space.analysis.patterns, space.settings.changes
    table = found.table.assign(key=found.keys, by_chance=found.table["expected"] * len(found.member_ids))
    # A row's number means another pattern under other settings, so the address holds the pattern's own key.
    linked = table[table["key"] == st.query_params.get("pattern")].head(1)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        kind = _kind(linked, [kind for kind in _KINDS if kind != "steady" or not options.changes_only])
        with_chance = _switch(st.toggle, "Also those that chance explains", "chance", not linked["beyond_chance"].all())
        with st.popover(
            "Search settings", icon=":material/tune:", help="How common, how long and how tight a pattern must be."
        ):
            _search_settings()
            with_variants = _switch(st.checkbox, "Show variants", "variants", linked["is_variant"].any())
    table = table[(table["kind"] == kind) & (with_variants | ~table["is_variant"])]
    if table.empty:
        text.notice(
            "No pattern of this kind is common enough. Lower the support in the search settings, or choose a shorter "
            "window."
        )
        return
    _lead(found, kind, table)
    if not with_chance:
        table = table[table["beyond_chance"]]
    if len(table):
        _list(found, table)
    text.notes(note for note in found.notes if note.remedy)


def _kind(linked: pd.DataFrame, kinds: list[str]) -> str:
    key = workspace.current().key("pattern-kind")
    if st.session_state.get(key) not in kinds:
        st.session_state[key] = linked["kind"].iloc[0] if len(linked) else "change"
    st.segmented_control(
        "Show",
        kinds,
        required=True,
        format_func=_KINDS.__getitem__,
        key=key,
        on_change=_forget_pattern,
        help="Departures hold only those who have not come back. Returns are of those who did.",
    )
    return st.session_state[key]


def _switch(widget: Callable[..., bool], label: str, name: str, is_needed: bool) -> bool:
    """Off, unless the pattern in the address would then be hidden."""
    key = workspace.current().key(f"pattern-{name}")
    if is_needed:
        st.session_state[key] = True
    return widget(label, key=key, on_change=_forget_pattern, help=_SWITCH_HELP[name])


def _forget_pattern() -> None:
    st.query_params.pop("pattern", None)


def _lead(found: Patterns, kind: str, table: pd.DataFrame) -> None:
    if findings := found.findings(FINDINGS, kind):
        for finding in findings:
            text.html("<div>{}</div>", finding)
    elif not table["beyond_chance"].any():
        text.notice(
            f"None of these beats chance ({counted(len(table), 'pattern')} found): about as many members would hold "
            "each if the order of their windows were shuffled."
        )


def _list(found: Patterns, table: pd.DataFrame) -> None:
    left, right = st.columns([3, 1], gap="medium")
    space, clicked = workspace.current(), list[int]()
    columns = {
        "sentence": st.column_config.TextColumn("Pattern (click one to see its members)", width=560),
        "members": views.number("Members", "localized", width=76),
        "by_chance": views.number(
            "By chance", "%.1f", "How many hold it, on average, when each member's windows are shuffled.", 82
        ),
    }
    if not table["beyond_chance"].all():
        columns["beyond_chance"] = st.column_config.CheckboxColumn(
            "Beats chance", help="At a false discovery rate of 5%.", width=100
        )
    with left:
        # Named for its rows, so that a selection does not outlive them.
        rows = hashlib.sha256("".join(table["key"]).encode()).hexdigest()[:12]
        views.table(table, f"patterns:{rows}", columns, rows=8, on_click=clicked.append)
    # A selection stays, so only a new one is a click. Otherwise it would undo Back.
    if st.session_state.get("pattern-selection") != (rows, clicked):
        st.session_state["pattern-selection"] = (rows, clicked)
        if clicked:
            st.query_params["pattern"] = table["key"].iloc[clicked[0]]
    with right:
        chosen = table.index[table["key"] == st.query_params.get("pattern", table["key"].iloc[0])]
        if chosen.empty:
            text.quiet("The pattern that you chose is not found under these settings. Click another.")
            return
        row, key = chosen[0], table.loc[chosen[0], "key"]
        members = space.analysis.members.reindex(found.members_behind(row))
        members = members.sort_values("rank").reset_index(names="member_id")
        text.heading(counted(len(members), "member"), table.loc[row, "sentence"])
        listed = {"member_id": "Member", "messages": "Messages"}
        views.table(members, f"pattern-members:{rows}-{key}", listed, rows=6)


def _search_settings() -> None:
    space = workspace.current()
    options = space.settings.changes
    supports = sorted({0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, options.min_support})
    controls.bound(
        st.select_slider,
        "Least support",
        "changes.min_support",
        options=supports,
        format_func="{:.1%}".format,
        help=f"The share of members who must have it, and at least {options.min_members}.",
    )
    controls.slider("Most steps", "changes.max_steps", 2, 8, 1, "How long a pattern may be.")
    gaps = {gap: f"Within {counted(gap, 'window')}" for gap in sorted({1, 2, 3, 6, 12, options.max_gap or 1})}
    controls.choice(
        "The next step comes",
        "changes.max_gap",
        {"auto": "At any later time", **gaps},
        "How far apart two steps may lie.",
        auto="auto",
    )
    controls.bound(
        st.checkbox,
        "Include low levels",
        "changes.include_low",
        help="A level is L (hardly) below 0.25, M (partly) from 0.25 and H from 0.75.",
    )
    controls.bound(
        st.checkbox,
        "Closed patterns only",
        "changes.closed_only",
        help="Drop a pattern when a longer one has the very same members.",
    )
    controls.bound(
        st.checkbox,
        "Only patterns with a change",
        "changes.changes_only",
        help="Otherwise those who stay as they are get listed too.",
    )
