"""The owner's saved communities, and the samples."""

import streamlit as st

from pages.shared import text, workspace
from socroles_core import library
from socroles_core.community import Community

ROWS_WITHOUT_SCROLLING = 4


def show() -> None:
    space = workspace.current()
    if space.is_owner:
        entries = library.entries()
        text.heading(
            "Saved on this computer", "" if entries else "Nothing yet. What you upload is kept, with its settings."
        )
        scrolls = len(entries) > ROWS_WITHOUT_SCROLLING
        with st.container(height=215 if scrolls else "content", border=scrolls, gap="xsmall"):
            for entry in entries:
                _row(entry)
        source = space.opened.source
        if isinstance(source, Community) and not (space.opened.is_saved or space.opened.is_sample):
            help = "Its settings are kept already. This keeps its messages too, so that it opens without the export."
            if st.button("Save the open community", help=help):
                with space.refusing("saved"):
                    space.keep(source, space.settings, space.opened)
                st.rerun()
        space.show_refusal("saved")
    text.heading("Samples")
    with st.container(horizontal=True):
        for name, about in workspace.SAMPLES.items():
            st.button(name, on_click=space.open_sample, args=(name,), help=about)


def _row(entry: library.Entry) -> None:
    space, place = workspace.current(), entry.place
    key, is_open = workspace.code_of(place), place == space.opened.place
    name = space.name_of(place)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            text.html(
                '{} <span class="quiet">{}</span>', name, "open now" if is_open else f"{entry.changed_at:%Y-%m-%d}"
            )
        opens = st.button("Open", key=f"open-{key}", disabled=is_open, help="Open it with its settings.")
        with st.popover("Delete", key=f"ask-{key}", help="Remove it from this computer."):
            deletes = st.button(
                "Delete it and its settings",
                key=f"delete-{key}",
                type="primary",
                help="This cannot be undone. The export that it was read from stays.",
            )
    if opens or deletes:
        with space.refusing("saved"):
            (space.open_saved if opens else space.delete)(place)
        st.rerun()
