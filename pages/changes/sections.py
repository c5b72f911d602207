"""The tabs of the Changes page."""

import streamlit as st

from pages.shared import controls, text, views, workspace
from socroles_core import charts
from socroles_core.common import counted
from socroles_core.export import csv_bytes

MAPPED_MEMBERS = 30
_KINDS = {"change": "Role changes", "departure": "Departures", "return": "Returns", "steady": "No change"}


def patterns() -> None:
    space = workspace.current()
    found, options = space.analysis.patterns, space.settings.changes
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        kinds = [kind for kind in _KINDS if kind != "steady" or not options.changes_only]
        kind = st.segmented_control(
            "Show",
            kinds,
            default="change",
            required=True,
            format_func=_KINDS.__getitem__,
            help="Departures are listed apart, or they would fill the list.",
        )
        with st.popover(
            "Search settings", icon=":material/tune:", help="How common, how long and how tight a pattern must be."
        ):
            variants = _search_settings()
    table = found.table[(found.table["kind"] == kind) & (variants | ~found.table["is_variant"])]
    text.notes(found.notes)
    if table.empty:
        text.notice(
            "No pattern of this kind is common enough. Lower the support in the search settings, or choose a shorter "
            "window."
        )
        return
    left, right = st.columns([3, 1], gap="medium")
    chosen = [0]
    with left:
        columns = {
            "sentence": st.column_config.TextColumn("Pattern (click one to see its members)", width=600),
            "members": views.number("Members", "localized", width=72),
            "support": views.number(
                "Support", "percent", "The share of all members whose history holds the pattern.", 68
            ),
            "lift": views.number(
                "Lift", help="Its support over what it would be if its different steps were independent.", width=52
            ),
        }
        views.table(table, f"patterns:{kind}", columns, rows=8, on_click=chosen.append)
    with right:
        row = table.index[min(chosen[-1], len(table) - 1)]
        members = (
            space.analysis.members.reindex(found.members_behind(row)).sort_values("rank").reset_index(names="member_id")
        )
        text.heading(counted(len(members), "member"), table.loc[row, "sentence"])
        views.table(members, f"pattern-members:{row}", {"member_id": "Member", "messages": "Messages"}, rows=6)


def _search_settings() -> bool:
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
    return st.checkbox("Show variants", help="Patterns that only repeat a step of a commoner one.")


def flows() -> None:
    analysis = workspace.current().analysis
    labels, transitions = analysis.features.windows.labels, analysis.transitions
    first, last = st.select_slider(
        "Between windows",
        labels,
        (labels[0], labels[-1]),
        help="Flows from each window to the next, summed over this stretch.",
    )
    chosen = transitions[transitions["from_window"].between(first, last, inclusive="left")]
    if chosen.empty:
        text.notice("Nobody was active in this stretch, or it is a single window. Choose a longer one.")
        return
    text.quiet(f"From one {analysis.features.windows.unit} (left) to the next (right).")
    views.chart(charts.role_flows(analysis.roles, chosen), "flows")
    views.download(
        "CSV", lambda: csv_bytes(chosen), "transitions.csv", "These flows, window by window.", kind="tertiary"
    )


def heat_map() -> None:
    space = workspace.current()
    analysis = space.analysis
    ranked = analysis.ranking["rank"][analysis.roles.main.notna()].sort_values().index
    query = st.text_input(
        "Search",
        placeholder="Part of a name",
        icon=":material/search:",
        key=space.key("heat-search"),
        help="Show other members.",
        width=320,
    )
    ranked = analysis.directory.matching(query, ranked) if query else ranked
    if ranked.empty:
        text.notice("Nobody matches. Try a shorter name.")
        return
    text.quiet(
        f"The {min(len(ranked), MAPPED_MEMBERS)} most useful of {len(ranked):,} members, with their strongest role in "
        "each window, thinner where it is shared with others. Click one to open the profile."
    )
    views.chart(
        charts.members_by_windows(analysis.roles, analysis.directory, ranked[:MAPPED_MEMBERS]),
        "heat-map",
        opens_profiles=True,
    )
