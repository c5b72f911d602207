"""Lists of threads: those that wait for an answer, the heated ones, and any that a search finds."""

import pandas as pd
import streamlit as st

from pages.shared import controls, text, views, workspace
from pages.threads import single
from socroles_core.audience import Right
from socroles_core.common import counted, listed, shortened
from socroles_core.review.waiting import MOST_WITH_SUGGESTIONS

HOTTEST = 10
FOUND = 1_000


def waiting() -> None:
    analysis = workspace.current().analysis
    found, words, span = analysis.waiting, analysis.health.words, analysis.span
    when = f"in the {span.days} days up to {span.as_of:%Y-%m-%d}"
    if found.threads.empty:
        text.notice(f"No {words.thread} that a member started {when} is waiting for an answer.")
        return
    off_topic = int(found.threads["is_off_topic"].sum())
    newcomers = int(found.threads["by_newcomer"].sum()) - off_topic
    text.heading(
        f"{counted(len(found.threads), f'{words.thread} has', f'{words.thread}s have')} no reply",
        f"Of those that members started {when}."
        + (f" Newcomers' first messages ({newcomers:,}) are on top." if newcomers else "")
        + (
            f" First messages on no subject that is usually answered here ({off_topic:,}) come last."
            if off_topic
            else ""
        ),
    )
    if not analysis.activity.totals.has_threads:
        text.quiet("In chat, a reply that comes after a pause and names nobody is not recognised, so read on first.")
    controls.in_tens("waiting", min(len(found.threads), MOST_WITH_SUGGESTIONS), _waiting_cards)
    if found.hit_rate is not None:
        basis = (
            "recent help and by like subjects"
            if found.uses_subject
            else "recent help, since subjects did no better here"
        )
        text.quiet(
            f"Members are suggested by {basis}. "
            f"In this community's last {counted(found.tested, f'answered {words.thread}')}, "
            f"one of the three did answer in {found.hit_rate:.0%}."
        )


def _waiting_cards(count: int) -> None:
    analysis = workspace.current().analysis
    found, span = analysis.waiting, analysis.span
    shown = found.threads.head(count)
    suggestions = found.suggestions[found.suggestions["thread"].isin(shown.index)]
    known = analysis.threads.loc[shown.index.union(suggestions.loc[suggestions["alike"] >= 0, "alike"].unique())]
    titles = analysis.directory.titles.labelled(known)
    for thread in shown.itertuples():
        with st.container(border=True, gap="xsmall"):
            asking, answering = st.columns([1, 1.15], gap="medium")
            with asking, st.container(gap=None):
                views.thread_link(titles.loc[thread.Index])
                facts = [f"Waiting for {_waited(span.as_of - thread.started_at)}"]
                single.byline(
                    thread.starter, [*facts, "a newcomer"] if thread.by_newcomer else facts, titles.loc[thread.Index]
                )
            with answering, st.container(gap=None):
                _suggested(suggestions[suggestions["thread"] == thread.Index], titles)


def _waited(time: pd.Timedelta) -> str:
    return counted(time.days, "day") if time.days else "under a day"


def _suggested(suggestions: pd.DataFrame, titles: pd.DataFrame) -> None:
    analysis = workspace.current().analysis
    if suggestions.empty:
        text.quiet(f"Nobody else has helped in the last {analysis.span.days} days.")
    else:
        text.quiet("Could answer:")
    for row in suggestions.itertuples():
        why = f"helped in {counted(row.recent, analysis.health.words.thread)} of late"
        if row.alike >= 0 and titles.at[row.alike, "title"]:
            why += f", and with “{shortened(titles.at[row.alike, 'title'], 60)}”"
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            views.member_link(row.member_id)
            text.quiet(why)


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
    if found.empty:
        return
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

    views.table(found, "threads", known, rows=12, on_click=read)
