"""One thread, and the line that says who wrote."""

from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from socroles_core.audience import Right
from socroles_core.common import counted, shortened
from socroles_core.settings import Settings
from socroles_core.settings.advice import Correction

AT_ONCE = 60
FOLLOWING = 5
EXCERPT = 3_000  # characters


def names_at(positions: pd.Series) -> pd.Series:
    """What to call the members at these positions; missing for bots and for deleted or left-out accounts."""
    analysis, known = workspace.current().analysis, positions.dropna()
    names = analysis.directory.labels(analysis.activity.member_ids[known.to_numpy(int)])
    return pd.Series(names, known.index).reindex(positions.index)


def byline(member: float, facts: list[str], source: pd.Series) -> None:
    """Who, a few facts, and the `url` on the forum if there is one."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        if pd.notna(member):
            views.member_link(workspace.current().analysis.activity.member_ids[int(member)])
        text.html('<div class="quiet">{}{}</div>', " · ".join(facts), text.outward(source["url"], "open the original"))


def correction_button(row: int, asks: bool) -> None:
    """Lets the owner say that the thread which opens at this row asks, or that it does not."""
    space = workspace.current()

    def changes(settings: Settings) -> dict[str, Any]:
        own = Correction(message_id=space.analysis.directory.titles.opening_id(row), asks=asks)
        others = [each for each in settings.advice.corrections if each.message_id != own.message_id]
        return {"advice.corrections": [*others, own]}

    if space.analysis.may(Right.CURATION | Right.TITLES):
        label, icon = (
            ("Mark as a question", ":material/help:") if asks else ("Mark as no question", ":material/campaign:")
        )
        help = "Move it to those that are waiting." if asks else "Take it off those that are waiting."
        st.button(
            label,
            key=space.key(f"asks-{row}"),
            icon=icon,
            type="tertiary",
            help=help,
            on_click=space.update,
            args=(changes,),
        )


def show(thread_id: str) -> None:
    space = workspace.current()
    analysis = space.analysis
    views.back_link("threads", "All threads")
    shown_ids = analysis.directory.titles.of(analysis.threads)["thread_id"]
    thread = analysis.threads[shown_ids == thread_id].head(1)
    if thread.empty:
        text.notice("That link leads to no thread here. It may be from before pseudonyms were switched.")
        return
    titles, messages = (
        analysis.directory.titles.labelled(thread).iloc[0],
        analysis.lookups.messages_in(int(thread.index[0])),
    )
    text.html('<div class="large">{}</div>', titles["label"])
    facts = [f"{counted(len(messages), 'message')} by {counted(messages['author'].nunique(), 'member')}"]
    byline(float("nan"), [*facts, titles["section"]] if pd.notna(titles["section"]) else facts, titles)
    degrees = analysis.subjects.degrees
    with st.container(horizontal=True, gap="small"):
        for own in degrees[degrees.index == thread.index[0]].itertuples():
            views.subject_link(own.subject, f"{own.degree:.0%}" if analysis.subjects.kind == "text" else "")
    if not analysis.may(Right.TEXT):
        text.quiet("Message text is hidden under pseudonyms, and in a public view.")
    if len(messages) > AT_ONCE:
        parts = {
            start: f"{start + 1:,} to {min(start + AT_ONCE, len(messages)):,}"
            for start in range(0, len(messages), AT_ONCE)
        }
        help = "A long thread opens at its latest messages."
        key = space.key(f"part-{thread_id}")
        start = st.selectbox("Messages", list(parts), len(parts) - 1, parts.__getitem__, key=key, help=help, width=200)
        messages = messages.iloc[start : start + AT_ONCE]
    _cards(messages)
    if not analysis.activity.totals.has_threads and len(
        followed := analysis.lookups.what_followed(int(thread.index[0]), FOLLOWING)
    ):
        text.heading("What followed in the channel", "These were taken to be part of other conversations.")
        _cards(followed)


def _cards(messages: pd.DataFrame) -> None:
    analysis = workspace.current().analysis
    words = analysis.directory.messages(messages["row"].tolist()).set_index("row")
    for message in messages.itertuples():
        facts = [f"{message.created_at:{'%B %Y' if analysis.directory.is_masked else '%Y-%m-%d %H:%M'}}"]
        facts += [
            fact
            for fact, holds in (
                ("not an analysed member", pd.isna(message.author)),
                ("accepted answer", message.is_accepted),
                ("flagged", message.is_flagged),
            )
            if holds
        ]
        own = words.loc[message.row] if message.row in words.index else pd.Series({"url": "", "text": ""})
        with st.container(border=True, gap=None):
            byline(message.author, facts, own)
            if analysis.may(Right.TEXT):
                text.html('<div class="words">{}</div>', shortened(own["text"], EXCERPT) or "(no text)")
