"""Recommended members' own words, with links to the threads that they are from."""

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace


def of(*member_ids: str) -> pd.DataFrame:
    """No rows, where the audience may see no quotation. Looking up many members' takes as long as one's."""
    analysis = workspace.current().analysis
    if not analysis.may_quote:
        return pd.DataFrame(columns=["member_id"])
    quoted = analysis.quotations(*member_ids)
    if quoted.empty:
        return quoted
    return quoted.join(views.titles_of(quoted["thread"])[["label", "thread_id"]], on="thread")


def show(quoted: pd.DataFrame, member_id: str) -> None:
    """One member's, among what `of` gave."""
    for _, row in quoted[quoted["member_id"] == member_id].iterrows():
        with st.container(gap=None):
            text.html('<div class="quotation">“{}”</div>', row["text"])
            if pd.notna(row["thread_id"]):
                views.thread_link(row, 60, f"{row['helped_at']:%b %Y}, in ")
