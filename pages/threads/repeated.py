"""Questions that keep coming back."""

import pandas as pd
import streamlit as st

from pages.shared import controls, text, views, workspace
from socroles_core.advice.quotations import excerpt
from socroles_core.common import counted
from socroles_core.export import faq_text

ALSO = 3


def show() -> None:
    space = workspace.current()
    groups = space.analysis.repeats["centre"].nunique()
    if not groups:
        text.notice("No question has been asked in nearly the same words by three members.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.heading(
                counted(groups, "question keeps coming back", "questions keep coming back"),
                "Three members or more asked each in nearly the same words. The most asked come first.",
            )
        shown = space.opened.view
        views.download("Draft of an FAQ", lambda: faq_text(shown), "faq.md", "Each with its best answer, as Markdown.")
    controls.in_tens("repeated", groups, _cards)


def _cards(count: int) -> None:
    analysis = workspace.current().analysis
    found = analysis.repeats[analysis.repeats["centre"].isin(analysis.repeats["centre"].unique()[:count])]
    found = found.join(analysis.threads)
    found = found.join(analysis.directory.titles.labelled(found))
    for centre, group in found.groupby("centre", sort=False):
        with st.container(border=True):
            asked, answered = st.columns(2, gap="medium")
            with asked, st.container(gap=None):
                views.thread_link(group.loc[centre], 75)
                text.quiet(f"Asked {counted(len(group), 'time')}, last in {group['started_at'].max():%B %Y}. Also as:")
                for _, other in group.drop(centre).nlargest(ALSO, "started_at").iterrows():
                    views.thread_link(other, 75, before=" ")
            with answered, st.container(gap=None):
                _best_answer(group[group["is_best"]])


def _best_answer(best: pd.DataFrame) -> None:
    analysis = workspace.current().analysis
    if best.empty:
        text.quiet("Nobody has answered it yet.")
    for _, thread in best.iterrows():
        views.member_link(analysis.activity.member_ids[int(thread["helper"])])
        for words in analysis.directory.messages([thread["answer"]] if analysis.may_quote else [])["text"]:
            text.html('<div class="words">“{}”</div>', excerpt(words))
        views.thread_link(thread, 60, before="The best answer, in ")
