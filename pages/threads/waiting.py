"""The threads without a reply: those that wait for an answer, with who could give it, and those that ask nothing."""

import pandas as pd
import streamlit as st

from pages.shared import controls, quotations, text, views, workspace
from pages.threads import single
from socroles_core.common import counted, shortened
from socroles_core.review.waiting import MOST_WITH_SUGGESTIONS


def show() -> None:
    _waiting()
    analysis = workspace.current().analysis
    if len(unasking := analysis.waiting.unasking):
        text.heading(
            counted(len(unasking), "more has no reply, but asks nothing", "more have no reply, but ask nothing"),
            "Such as proposals, releases and showcases. Their authors may still be glad of a word.",
        )
        controls.in_tens("unasking", len(unasking), _unasking_cards)


def _unasking_cards(count: int) -> None:
    analysis = workspace.current().analysis
    shown = analysis.waiting.unasking.head(count)
    titles = analysis.directory.titles.labelled(shown)
    for thread in shown.itertuples():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, border=True):
            with st.container(gap=None):
                views.thread_link(titles.loc[thread.Index])
                age = _waited(analysis.span.as_of - thread.started_at)
                single.byline(thread.starter, [f"{age.capitalize()} old"], titles.loc[thread.Index])
            single.correction_button(thread.row, asks=True)


def _waiting() -> None:
    analysis = workspace.current().analysis
    found, words, span = analysis.waiting, analysis.health.words, analysis.span
    when = f"in the {span.days} days up to {span.as_of:%Y-%m-%d}"
    if found.threads.empty:
        text.notice(f"No {words.thread} that a member started {when} is waiting for an answer.")
        return
    off_topic = int(found.threads["is_off_topic"].sum())
    newcomers = int(found.threads["by_newcomer"].sum()) - off_topic
    text.heading(
        f"{counted(len(found.threads), f'{words.thread} is', f'{words.thread}s are')} waiting for an answer",
        f"Members started them {when}, and nobody has replied."
        + (f" Newcomers' first messages ({newcomers:,}) are on top." if newcomers else "")
        + (
            f" First messages on no subject that is usually answered here ({off_topic:,}) come last."
            if off_topic
            else ""
        ),
    )
    if not analysis.activity.totals.has_threads:
        text.quiet("In chat, conversations are guessed. Open one to see what followed it, in case that was the answer.")
    controls.in_tens("waiting", min(len(found.threads), MOST_WITH_SUGGESTIONS), _waiting_cards)
    if found.hit_rate is not None:
        basis = (
            "how their recent help was received, and by help with like questions"
            if found.uses_subject
            else "how their recent help was received, since likeness did no better here"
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
    known = analysis.threads[analysis.threads.index.isin([*shown.index, *shown["like"], *suggestions["alike"]])]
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
                if pd.notna(thread.like):
                    views.thread_link(titles.loc[int(thread.like)], 50, before="Like the answered ")
                single.correction_button(thread.row, asks=False)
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
    if len(suggestions) and analysis.may_quote:
        key = workspace.current().key(f"their-words-{suggestions['thread'].iloc[0]}")
        if (opened := st.expander("How they have helped", key=key, on_change="rerun", type="compact")).open:
            with opened:
                quoted = quotations.of(*suggestions["member_id"])
                for member_id in suggestions["member_id"]:
                    with st.container(gap=None):
                        views.member_link(member_id)
                        quotations.show(quoted, member_id)
