"""A card for each role: its name, share, description, a message and two members, and then how surely it comes back."""

import math

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import text, views
from socroles_core.charts.style import role_colours
from socroles_core.common import shortened
from socroles_core.roles import Roles
from socroles_core.roles.resampling import DEPENDABLE, RESAMPLES

CARDS_IN_A_ROW = 6
EXAMPLE = 90  # characters


def draw(roles: Roles, examples: pd.DataFrame) -> list[DeltaGenerator]:
    """Gives the place on each card that waits for its stability."""
    rows = math.ceil(len(roles.names) / CARDS_IN_A_ROW)
    per_row = math.ceil(len(roles.names) / rows)
    typical, footings = roles.typical_members(2), []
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
            if role in examples.index:
                text.html(
                    '<div class="quiet" title="{0}"><i>“{1}”</i></div>',
                    own := examples.at[role, "text"],
                    shortened(own, EXAMPLE),
                )
            footings.append(st.empty())
            with footings[-1]:
                text.quiet("Checking…")
            with st.container(gap=None):
                for member_id in typical[role]:
                    views.member_link(member_id)
    return footings


def add_stability(footings: list[DeltaGenerator], stability: pd.DataFrame) -> None:
    for footing, (_, role) in zip(footings, stability.iterrows(), strict=True):
        with footing:
            text.html(
                '<div class="quiet" title="Members were drawn anew {} times, and the roles fitted again. This role\'s '
                'share lies between {:.0%} and {:.0%} (a 90% interval)."><b>{}:</b> back in {:.0%} of refits</div>',
                RESAMPLES,
                role["share_low"],
                role["share_high"],
                "Firm" if role["recovered"] >= DEPENDABLE else "Shaky",
                role["recovered"],
            )
