"""Lists of threads: the heated ones, and any that a search finds."""

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from pages.threads import single
from socroles_core.audience import Right
from socroles_core.common import counted, listed

HOTTEST = 10
FOUND = 1_000


def heated() -> None:
    analysis = workspace.current().analysis
    span, thread_word = analysis.span, analysis.health.words.thread
    hottest = analysis.threads.join(analysis.heat.query("heat > 1"), how="inner").nlargest(HOTTEST, "heat")
    if hottest.empty:
        text.notice(f"No {thread_word} has been lively in the {span.days} days up to {span.as_of:%Y-%m-%d}.")
        return
    signs = "bursts, back-and-forth, attacks and flags" if analysis.may(Right.ATTACKS) else "bursts and back-and-forth"
    text.heading(
        f"The most heated in the {span.days} days up to {span.as_of:%Y-%m-%d}",
        f"By {signs}. A lively {thread_word} need not be a quarrel: read it.",
    )
    titles = analysis.directory.titles.labelled(hottest)
    for row in hottest.itertuples():
        facts = [f"{counted(row.recent, 'message')} by {counted(row.voices, 'member')}", f"up to {row.burst} in a day"]
        signs_seen = (
            (row.turns, "turn of back-and-forth", "turns of back-and-forth"),
            (row.attacks, "read as an attack", "read as attacks"),
            (row.flags, "flagged", "flagged"),
        )
        facts += [counted(*sign) for sign in signs_seen if sign[0]]
        with st.container(border=True, gap=None):
            views.thread_link(titles.loc[row.Index])
            text.quiet(f"{listed(facts)}. The last on {row.last_at:%Y-%m-%d}.")


def search() -> None:
    space = workspace.current()
    analysis = space.analysis
    threads, review, thread_word = analysis.threads, analysis.review, analysis.health.words.thread
    query = st.text_input(
        "Search",
        st.query_params.get("words", ""),
        placeholder="Words in a title or a message",
        icon=":material/search:",
        key=space.key("thread-search"),
        disabled=not analysis.may(Right.TITLES),
        help="Finds what holds all of the words, in any letter case.",
    )
    views.keep_in_address("words", query)
    if query.strip():
        found = threads[
            threads.index.isin(analysis.lookups.threads_with(analysis.directory.titles.rows_matching(query)))
        ]
        text.quiet(f"{counted(len(found), thread_word)} in all the history.")
    else:
        found = threads.loc[review.health.threads.index[review.health.threads["win"] == review.win]]
        text.quiet(f"The {counted(len(found), thread_word)} started in {review.period}.")
    if len(found):
        table(found, "threads")


def table(found: pd.DataFrame, name: str) -> None:
    """These rows of `threads`, the newest first."""
    analysis = workspace.current().analysis
    thread_word = analysis.health.words.thread
    if len(found) > FOUND:
        text.quiet(f"These are the newest {FOUND:,}. All are in threads.csv, among the results on the Overview.")
    found = found.iloc[::-1].head(FOUND)
    found = found.join(analysis.directory.titles.labelled(found))
    found["started_at"] = analysis.directory.times(found["started_at"])
    found["starter"] = single.names_at(found["starter"])
    columns = {
        "label": st.column_config.TextColumn(f"{thread_word.capitalize()} (click one to read it)", width=460),
        "starter": "Started by",
        "started_at": views.day("On"),
        "messages": "Messages",
        "hours_to_reply": views.number("Hours to a reply", "%.1f"),
        "solved": "Solved",
    }
    known = {name: label for name, label in columns.items() if found[name].notna().any()}

    def read(row: int) -> None:
        views.follow("threads", f"Read the {thread_word}", "threads", thread=found["thread_id"].iloc[row])

    views.table(found, name, known, rows=12, on_click=read)
