"""The roles found in the community, and the means to tune and inspect them."""

import streamlit as st

from pages.roles import sections
from pages.shared import controls, text, views, workspace
from socroles_core import charts
from socroles_core.charts.style import role_colours
from socroles_core.roles.inspection import MAP_ROWS
from socroles_core.settings.roles import MOST_ROLES

CARDS_IN_A_ROW = 6

space = workspace.current()
count, fuzziness, window, clarity, partition = st.columns([3, 3, 2, 2, 2], gap="medium")
cards = st.container()
with count:
    controls.slider(
        "Number of roles, c",
        "roles.c",
        2,
        MOST_ROLES,
        1,
        "How many patterns to look for. The tab “Choose c and m” helps.",
    )
with fuzziness:
    controls.slider(
        "Fuzziness, m",
        "roles.m",
        1.05,
        3.0,
        0.05,
        "Near 1, each row has one role. Higher, rows are shared among roles until nothing is left to tell.",
    )
with window:
    controls.window()

roles = space.analysis.roles
with st.container():
    views.chart(charts.role_map(roles, space.analysis.directory), "role-map", opens_profiles=True, tools=True)
    rows = len(roles.memberships)
    drawn = f"A sample of {MAP_ROWS:,} of {rows:,} is drawn. " * (rows > MAP_ROWS)
    text.quiet(
        f"Each dot is a member in one {roles.features.windows.unit}, paler where roles are shared. {drawn}Click one "
        "to open the profile."
    )
with clarity:
    st.metric(
        "One clear role",
        f"{roles.high_share:.0%}",
        help="The share of rows, each a member in one window, that belong to one role by 0.75 or more.",
    )
with partition:
    st.metric(
        "Partition coefficient",
        f"{roles.partition_coefficient:.2f}",
        help="1 when no row is shared among roles, and 1/c when all are shared evenly.",
    )
with cards:
    per_row = -(-len(roles.names) // -(-len(roles.names) // CARDS_IN_A_ROW))
    typical = roles.typical_members(2)
    for role, (name, colour) in enumerate(role_colours(roles).items()):
        if role % per_row == 0:
            columns = st.columns(per_row)
        with columns[role % per_row].container(border=True, height="stretch", gap="xsmall"):
            text.html(
                '<div class="lead">{}{} <span class="quiet">{:.0%}</span></div><div class="quiet">{}</div>',
                text.dot(colour),
                name,
                roles.shares[role],
                roles.descriptions[role],
            )
            with st.container(horizontal=True, gap="xsmall"):
                for member_id in typical[role]:
                    views.member_link(member_id)
    for warning in roles.warnings:
        text.warning(warning)

controls.tabs(
    "roles",
    {
        "Profiles": sections.profiles,
        "Choose c and m": sections.tuning,
        "Who moved": sections.comparison,
        "Step through": sections.iterations,
        "One member in numbers": sections.worked_example,
        "Distance and weights": sections.method,
        "Rename": sections.names,
    },
)
text.notes(roles.notes)
