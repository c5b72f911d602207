"""The tabs of the Changes page on sizes, flows and single members."""

import streamlit as st

from pages.shared import text, views, workspace
from socroles_core import charts
from socroles_core.common import counted
from socroles_core.export import csv_bytes

MAPPED_MEMBERS = 30


def over_time() -> None:
    help = "Show each role's part of the active members, not their number."
    as_shares = st.toggle("As shares", help=help, key="as-shares", persist_state="session")
    views.chart(charts.membership_over_time(workspace.current().analysis.roles, as_shares), "over-time", tools=True)
    text.quiet("A member who holds two roles counts partly for each.")


def flows() -> None:
    analysis = workspace.current().analysis
    windows, transitions = analysis.features.windows, analysis.transitions
    labels = windows.labels
    first, last = st.select_slider(
        "Between windows",
        labels,
        (labels[0], labels[max(windows.finished - 1, 1)]),
        help="Flows from each window to the next, averaged over this stretch. An unfinished one starts left out.",
    )
    chosen = transitions[transitions["from_window"].between(first, last, inclusive="left")]
    if chosen.empty:
        text.notice("Nobody was active in this stretch, or it is a single window. Choose a longer one.")
        return
    text.quiet(f"Members in an average step from one {windows.unit} (left) to the next (right).")
    views.chart(charts.role_flows(analysis.roles, chosen), "flows")
    views.download(
        "CSV", lambda: csv_bytes(chosen), "transitions.csv", "These flows, window by window.", kind="tertiary"
    )
    if st.toggle("As shares, with intervals", help="Over the whole history. 90% intervals from resampling members."):
        columns = {
            "from_role": "Of those who are",
            "to_role": f"The next {windows.unit}",
            "share": views.share_bar("Share"),
        }
        columns |= {"share_low": views.number("From"), "share_high": views.number("To")}
        views.table(analysis.next_steps, "next-steps", columns)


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
    never_wrote = (analysis.members["messages"].reindex(ranked) == 0).sum()
    of_whom = f" ({never_wrote:,} of whom only voted or reacted)" if never_wrote else ""
    text.quiet(
        f"The {min(len(ranked), MAPPED_MEMBERS)} most useful of {counted(len(ranked), 'member')}{of_whom}, with their "
        "strongest role in each window, thinner where it is shared with others. Click one to open the profile."
    )
    views.chart(
        charts.members_by_windows(analysis.roles, analysis.directory, ranked[:MAPPED_MEMBERS]),
        "heat-map",
        opens="member",
    )
