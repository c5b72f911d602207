"""How roles change over time."""

from pages.changes import outlook, patterns, sections
from pages.roles import names
from pages.shared import controls, text, workspace

roles = workspace.current().analysis.roles
if outlook.headline():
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
