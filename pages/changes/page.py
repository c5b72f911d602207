"""How roles change over time."""

import streamlit as st

from pages.changes import outlook, patterns, sections
from pages.roles import names
from pages.shared import controls, text, workspace

lead, side = st.columns([5, 1], gap="large")
with side:
    controls.window()
roles = workspace.current().analysis.roles
with lead:
    has_steps = outlook.headline()
if has_steps:
    outlook.pictures()
for warning in roles.name_warnings:
    text.warning(warning)
names.say_if_hidden()

if len(roles.features.windows.periods) < 2:
    text.notice(
        "The whole history fits into one window, so no change can be seen. Choose a shorter window, or add more "
        "history."
    )
    sections.over_time()
else:
    controls.tabs(
        {
            "Patterns": patterns.section,
            "Over time": sections.over_time,
            "Flows": sections.flows,
            "Member by member": sections.heat_map,
        },
    )
