"""What surrounds every page: its heading, progress, and refusals."""

import threading

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import Page

from pages.shared import controls, period, stale, text, workspace
from socroles_core.cli.launch import LAUNCH
from socroles_core.common import silent
from socroles_core.errors import SocrolesError


def run(page: Page) -> None:
    st.set_page_config(page_title=f"{page.title} · socroles")
    try:
        space = workspace.current()
    except SocrolesError as error:
        text.problem(str(error))
        return
    space.progress = silent
    space.refresh()
    period_place = _header(page.title)
    bar, refusal = st.container(key="progress").empty(), st.container()
    page_thread = threading.current_thread()

    def report(task: str, share: float | None) -> None:
        if threading.current_thread() is page_thread:  # no other may draw
            bar.progress(min(share or 0.0, 1.0), text.escaped(task) + "…")

    space.progress = report
    try:
        stale.show()
        if space.analysis.has_messages or page.title in ("Graph", "Data"):
            if page.title in ("Overview", "Subjects") or (page.title, st.query_params.get("tab")) == (
                "Threads",
                "Search",
            ):
                with period_place:
                    period.show()
            elif page.title in ("Roles", "Changes"):
                with period_place:
                    controls.window()
            page.run()
        else:
            st.info("Documents have no authors or times, so they give a graph but no roles, classes or shortlists.")
            st.page_link(text.page("graph"), label="Go to the graph", icon=":material/hub:")
    except (SocrolesError, OSError, MemoryError) as error:
        text.problem(space.cause_of(error))
    finally:
        space.progress = silent  # callbacks run before the next page has a bar
    bar.empty()
    with refusal:
        space.show_refusal()


def _header(title: str) -> DeltaGenerator:
    """Returns the place for the period's controls."""
    space = workspace.current()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.title(title, anchor=False, width="content")
        with st.container():
            scope, tags = space.settings.scope, [space.title]
            if scope.start or scope.end or scope.sections:
                tags.append("Narrowed on the Data page")
            text.html('<span class="tag">{}</span>' * len(tags), *tags)
        period_place = st.container(horizontal=True, width="content", gap="xsmall")
        controls.showing(
            st.toggle,
            "Pseudonyms",
            "pseudonyms",
            space.analysis.directory.is_masked,
            _switch_pseudonyms,
            help="Replace names and ids, and hide titles and message text, in every page and download.",
        )
    if not (space.is_owner or LAUNCH.is_shared):
        text.notice(
            "You are here as a visitor, with the samples and your own uploads. If this is your computer, open the link "
            "with the token that socroles printed when it started."
        )
    return period_place


def _switch_pseudonyms(on: bool) -> None:
    """An open profile stays open, under the member's other id."""
    space = workspace.current()
    member_id = space.analysis.member_of(st.query_params.get("member", ""))
    space.update({"sharing.pseudonyms": on})
    if member_id is not None:
        st.query_params["member"] = space.analysis.directory.ids([member_id])[0]
