"""Saying on every page which settings are not in force or will not be kept, and what to do about it."""

import streamlit as st

from pages.shared import text, workspace
from socroles_core.library.settings import LOST, are_lost
from socroles_core.settings import Settings


def show() -> None:
    """Set aside the settings that no longer apply, and warn of them and of a settings file that was emptied."""
    space = workspace.current()
    if space.opened.set_aside_lapsed(space.progress):
        st.rerun()  # the heading was drawn under them
    if space.is_read_only:
        return
    for name, note in space.analysis.lapsed.items():
        text.warning(note)
        st.button(
            "Remove this setting",
            key=f"lapsed-{name}",
            on_click=space.update,
            args=(Settings().values([name]),),
            help="Until then it is kept, in case it fits again.",
        )
    if not space.opened.place and space.has_edits:
        text.quiet(
            f"Your verdicts and edits here last only until {'socroles is closed' if space.is_owner else 'you leave'}. "
            "To keep them, download the settings on the Data page."
        )
    if space.opened.place and are_lost(space.opened.place):
        text.warning(f"This community's {LOST}")
        st.button("Keep the defaults", on_click=space.update, args=({},), help="Write them to the file.")
