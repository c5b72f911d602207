"""The roles found in the community, and the means to tune and inspect them."""

import streamlit as st

from pages.roles import cards, comparing, names, sections, tuning
from pages.shared import controls, text, workspace

roles = workspace.current().analysis.roles
tuning.show()
for warning in roles.warnings:
    text.warning(warning)
names.say_if_hidden()
footing = st.container()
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
with footing:
    cards.stability(workspace.current().analysis.role_stability)
