"""The role map and the cards, which follow c and m while those are dragged."""

import numpy as np
import streamlit as st

from pages.roles import cards
from pages.shared import moving, text, workspace
from socroles_core import live
from socroles_core.roles import Roles, inspection
from socroles_core.settings.roles import MOST_ROLES

_FUZZINESS = np.arange(21, 61) / 20


@moving.fragment
def show() -> None:
    space = workspace.current()
    analysis, move = space.analysis, moving.held("role-map")
    options = space.settings.roles
    standing = {"c": options.c or analysis.default_roles.c, "m": options.m}
    if move:
        tried = options.changed(standing | {move.name: move.value})
        roles = analysis.roles_preview(tried.c or 2, tried.m)
    else:
        roles = analysis.roles
    sliders = [
        live.slider("c", "Number of roles, c", range(2, MOST_ROLES + 1), standing["c"], "{}", "How many to look for."),
        live.slider(
            "m",
            "Fuzziness, m",
            sorted({*_FUZZINESS.tolist(), options.m}),
            options.m,
            "{:.2f}",
            "Near 1, each row has one role. Higher, rows are shared among roles until nothing is left to tell.",
        ),
    ]
    scene = live.role_scene(roles, analysis.directory)
    moving.show("role-map", scene | {"sliders": sliders}, lambda move: space.update({f"roles.{move.name}": move.value}))
    _against_pinned(roles)
    cards.draw(roles, None if move else analysis.role_examples())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            _caption(roles, len(scene["dots"]["x"]))
        help = "Keep it, and see while you tune which roles split or merge against it."
        if st.button("Pin this fit", icon=":material/push_pin:", help=help):
            space.opened.memory["pinned"] = analysis.roles
            st.rerun()


def _against_pinned(roles: Roles) -> None:
    pinned = workspace.current().opened.memory.get("pinned")
    with st.container():
        if pinned is not None:
            against = f"Against the pinned fit (c = {len(pinned.names)}, m = {pinned.model.options.m:g}):"
            text.html("<b>{}</b> {}", against, " ".join(inspection.splits_and_merges(pinned, roles)))


def _caption(roles: Roles, drawn: int) -> None:
    rows = len(roles.memberships)
    part = f" Drawn are {drawn:,} of {rows:,}, those of a sample of members." if drawn < rows else ""
    text.quiet(
        f"Each dot is a member in one {roles.features.windows.unit}, paler where roles are shared.{part} Click one to "
        f"open the profile, or find a member to see their trail. {roles.high_share:.0%} have one clear role, by 0.75 "
        f"or more, and the partition coefficient is {roles.partition_coefficient:.2f}."
    )
