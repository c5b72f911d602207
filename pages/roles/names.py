"""The user's own names for roles."""

from functools import partial

import streamlit as st

from pages.shared import controls, text, workspace
from socroles_core.audience import Right
from socroles_core.common import counted


def say_if_hidden() -> None:
    space = workspace.current()
    if not space.analysis.may(Right.CURATION):
        return
    if hidden := sum(space.analysis.directory.gives_away(given.name) for given in space.settings.roles.names):
        text.notice(
            f"Pseudonyms hide {counted(hidden, 'role name')} of yours, in which a word is also part of a member's "
            "name. The automatic name stands in until you switch them off."
        )


def rename() -> None:
    space = workspace.current()
    roles = space.analysis.roles
    text.quiet(
        "A name of yours follows its role while you tune. If the role dissolves, you are told. Empty it to go back."
    )

    def give(role: int, name: str) -> None:
        if name.strip() in roles.names[:role] + roles.names[role + 1 :]:
            space.problem = f'Another role is called "{name.strip()}" already.'
            return
        new, replaced = roles.renamed({role: name} if name.strip() else {}), (roles.names[role], name.strip())
        space.update(lambda now: {"roles.names": [*(old for old in now.roles.names if old.name not in replaced), *new]})

    with st.container(horizontal=True):
        for role, name in enumerate(roles.names):
            controls.showing(
                st.text_input,
                f"Role {role + 1}",
                f"role-name-{role}",
                name,
                partial(give, role),
                max_chars=60,
                width=280,
                help=text.escaped(roles.descriptions[role]),
            )
    if space.settings.roles.names:
        st.button(
            "Forget my names",
            on_click=space.update,
            args=({"roles.names": ()},),
            help="Go back to the automatic names.",
        )
