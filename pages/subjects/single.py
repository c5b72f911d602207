"""One subject: its words, its course, its threads and its experts."""

import pandas as pd
import streamlit as st

from pages.shared import quotations, text, views, workspace
from pages.subjects import editing
from pages.threads import lists
from socroles_core import charts
from socroles_core.common import counted

TYPICAL = 10


def show(name: str) -> None:
    analysis = workspace.current().analysis
    subjects, thread_word = analysis.subjects, analysis.health.words.thread
    views.back_link("subjects", "All subjects")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.html('<div class="large">{}</div>', name)
        editing.of_one(name)
    if words := subjects.about.at[name, "words"]:
        text.html('<span class="tag">{}</span>' * len(words), *words)
    text.html("{}", _facts(subjects.table().set_index("subject").loc[name]))
    views.chart(charts.one_subject(analysis.trends, name, analysis.review), "subject")

    own = analysis.threads[analysis.threads.index.isin(subjects.of_thread.index[subjects.of_thread == name])]
    left, right = st.columns(2, border=True)
    with left:
        text.heading(f"Typical {thread_word}s" if subjects.kind == "text" else f"Its longest {thread_word}s")
        ranked = own.join(subjects.degrees.loc[subjects.degrees["subject"] == name, "typical"])
        typical = analysis.directory.titles.labelled(ranked.nlargest(TYPICAL, ["typical", "messages"]))
        with st.container(gap="xsmall"):
            for _, titles in typical.iterrows():
                views.thread_link(titles, 70)
    with right:
        _experts(name)
    text.heading(f"All its {thread_word}s")
    lists.table(own, f"threads:{subjects.names.index(name)}")


def _facts(row: pd.Series) -> str:
    analysis = workspace.current().analysis
    words = analysis.health.words
    facts = [f"{counted(row['threads'], words.thread)}."]
    if row["asked"]:
        share = row["answered"] / row["asked"]
        facts.append(f"Of its {counted(row['asked'], 'question')}, {share:.0%} were {words.answered} within 7 days.")
    if row["rests_on_one"]:
        who = analysis.directory.label(row["member_id"])
        facts.append(f"It rests on one person: {who} gave {row['share']:.0%} of the help of late.")
    elif row["active_helpers"]:
        facts.append(f"{counted(row['active_helpers'], 'active member has', 'active members have')} helped of late.")
    return " ".join(facts)


def _experts(name: str) -> None:
    analysis = workspace.current().analysis
    experts = analysis.subjects.experts[analysis.subjects.experts["subject"] == name]
    text.heading("Its experts", "By how their help was received, over the whole history.")
    if experts.empty:
        text.quiet("Nobody has helped with it.")
        return
    views.table(experts, "experts", {"member_id": "Member", "helps": "Help", "share": views.share_bar("Share")}, rows=5)
    if len(quoted := quotations.of(first := experts["member_id"].iloc[0])):
        with st.expander("How the first has helped", type="compact"), st.container(gap=None):
            quotations.show(quoted, first)
