"""The roles found in the community, and the means to tune and inspect them."""

import streamlit as st

from pages.roles import cards, comparing, names, sections
from pages.shared import controls, player, text, views, workspace
from socroles_core import charts
from socroles_core.roles.inspection import MAP_ROWS
from socroles_core.settings.roles import MOST_ROLES

space = workspace.current()
count, fuzziness, window, clarity, partition = st.columns([3, 3, 2, 2, 2], gap="medium")
above_map = st.container()
with count:
    controls.slider(
        "Number of roles, c",
        "roles.c",
        2,
        MOST_ROLES,
        1,
        "How many patterns to look for. The tab “Choose c and m” says how the default was found.",
        auto=space.analysis.default_roles.c,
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


def draw_map(window: int | None) -> None:
    directory = space.analysis.directory
    figure = charts.role_map(roles, directory) if window is None else charts.role_map_in(roles, directory, window)
    views.chart(figure, "role-map", opens="member", tools=True)


with st.container():
    player.show("roles", roles.features.windows.labels, draw_map)
    rows = len(roles.memberships)
    drawn = f"A sample of {MAP_ROWS:,} of {rows:,} is drawn. " if rows > MAP_ROWS else ""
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
with above_map:
    footings = cards.draw(roles, space.analysis.role_examples())
    for warning in roles.warnings:
        text.warning(warning)
    names.say_if_hidden()

controls.tabs(
    {
        "Profiles and names": sections.profiles,
        "Choose c and m": sections.tuning,
        "Compare": comparing.show,
        "Inside the fit": sections.inside,
        "Distance and weights": sections.method,
    },
)
text.notes(roles.notes)
# Last, since it takes many fits: a moved slider starts the page anew without waiting for it.
cards.add_stability(footings, space.analysis.role_stability)
