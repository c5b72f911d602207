"""Saving, loading and resetting the settings."""

import streamlit as st

from pages.shared import pickers, text, views, workspace
from socroles_core.export import settings_toml
from socroles_core.settings import Methods, from_toml
from socroles_core.settings.files import recorded_digest


def show() -> None:
    space = workspace.current()
    analysis = space.opened.view
    text.quiet(
        "While pseudonyms are on, the file hides merges, left-out accounts, sections, the mapping and your lexicon. "
        "Switch them off to save a file that gives the same result again."
        if analysis.directory.is_masked
        else "The file holds all of this community's settings. The analyze command gives the same result from it."
    )
    with st.container(horizontal=True):
        views.download(
            "Save settings",
            lambda: settings_toml(analysis),
            "settings.toml",
            "For the analyze command, or to load here later.",
        )
        st.button(
            "Reset all methods",
            icon=":material/restart_alt:",
            on_click=space.update,
            args=(Methods().values(Methods.dotted_names()),),
            help="Roles, the graph and classes. Merges, filters and reviews stay.",
        )
    if not space.is_read_only:
        pickers.small_file(
            "Load settings",
            "settings",
            _load,
            "A file with mistakes is refused with all of them listed, and nothing changes.",
        )


def _load(content: bytes, name: str) -> None:
    space = workspace.current()
    loaded = from_toml(content, name)
    is_foreign = recorded_digest(content) not in (None, space.analysis.digest)
    space.update(lambda now: now.with_file(loaded, methods_only=is_foreign).differences(now))
    if not space.problem:
        kept = " They were saved for other data, so the merges, filters and reviews here stay." if is_foreign else ""
        st.toast(f"The settings are loaded.{kept}")
