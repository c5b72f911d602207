"""A recommended member's own words, with links to the threads that they are from."""

import streamlit as st

from pages.shared import text, views, workspace


def show(member_id: str) -> None:
    """Nothing, where the audience may see no quotation."""
    analysis = workspace.current().analysis
    if not analysis.may_quote:
        return
    quoted = analysis.quotations(member_id)
    titles = views.titles_of(quoted["thread"])
    for row in quoted.itertuples():
        with st.container(gap=None):
            text.html('<div class="quotation">“{}”</div>', row.text)
            if row.thread in titles.index:
                views.thread_link(titles.loc[row.thread], 60, f"{row.helped_at:%b %Y}, in ")
