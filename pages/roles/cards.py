"""A card for each role: its name, share, description, a message and two members."""

import math

import pandas as pd
import streamlit as st
from markupsafe import Markup

from pages.shared import text, views
from socroles_core.advice.quotations import excerpt
from socroles_core.charts.style import role_colours
from socroles_core.roles import Roles
from socroles_core.roles.resampling import DEPENDABLE, RESAMPLES

CARDS_IN_A_ROW = 6
EXAMPLE = 90  # characters


def draw(roles: Roles, examples: pd.DataFrame | None) -> None:
    """Without `examples` the fit is a preview, and only what can be drawn at once is."""
    rows = math.ceil(len(roles.names) / CARDS_IN_A_ROW)
    per_row = math.ceil(len(roles.names) / rows)
    typical = [] if examples is None else roles.typical_members(2)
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
            if examples is None:
                continue
            for words in examples["text"][examples.index == role]:
                text.html('<div class="quiet" title="{}"><i>“{}”</i></div>', words, excerpt(words, EXAMPLE))
            with st.container(gap=None):
                for member_id in typical[role]:
                    views.member_link(member_id)


def stability(found: pd.DataFrame) -> None:
    """How surely each role comes back."""
    tag = Markup('<span class="tag" title="A 90% interval of its share: {:.0%} to {:.0%}">{}: <b>{}</b>, {:.0%}</span>')
    tags = Markup().join(
        tag.format(
            role.share_low,
            role.share_high,
            role.Index,
            "firm" if role.recovered >= DEPENDABLE else "shaky",
            role.recovered,
        )
        for role in found.itertuples()
    )
    text.html('<div class="quiet">Back in how many of {} refits on resampled members: {}</div>', RESAMPLES, tags)
