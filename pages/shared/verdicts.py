"""A raised message as a card: what it answers, why it was raised, and the buttons that give a verdict."""

from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from socroles_core.audience import Right
from socroles_core.common import listed, shortened
from socroles_core.features.tone import attack_phrases

CONTEXT = 280  # characters of the message before
FITS = 900  # characters that need no scrolling
LONGEST = 20_000


def cards(entries: pd.DataFrame, with_authors: bool = True) -> None:
    """For rows of the reading list."""
    space = workspace.current()
    analysis = space.analysis
    if not analysis.may(Right.TEXT):
        text.quiet("Message text is hidden under pseudonyms. Switch them off to read and to give verdicts.")
    around = analysis.lookups.surroundings(entries["row"].tolist())
    words = analysis.directory.messages([*entries["row"], *around["answered"].dropna()]).set_index("row")
    titles = views.titles_of(around["thread"])
    for entry in entries.itertuples():
        thread, answered, answered_author = around.loc[entry.row]
        own = words.loc[entry.row] if entry.row in words.index else pd.Series({"url": "", "text": ""})
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="small"):
                with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                    _byline(entry, with_authors, titles.loc[thread] if thread in titles.index else None)
                if analysis.may(Right.TEXT) and not space.is_read_only:
                    with st.container(horizontal=True, vertical_alignment="center", width="content"):
                        _buttons(entry)
            if answered in words.index:
                _answered(answered_author, words.at[answered, "text"])
            if analysis.may(Right.TEXT):
                with st.container(height=200 if len(own["text"]) > FITS else "content", border=False):
                    text.html(
                        '<div class="words">{}</div>', shortened(own["text"], LONGEST) or "(The source has no text.)"
                    )
            link = text.outward(own["url"], "Open the original", before=" ")
            text.html('<div class="quiet">{}{}</div>', _why(entry, own["text"]), link)


def give(message_id: str, text_digest: str, is_attack: bool | None) -> None:
    """None takes the verdict back."""
    workspace.current().update(lambda now: {"tone.verdicts": now.tone.with_verdict(message_id, text_digest, is_attack)})


def _byline(entry: Any, with_author: bool, titles: pd.Series | None) -> None:
    if with_author and pd.notna(entry.member_id):
        views.member_link(entry.member_id)
    with st.container(width="content"):
        text.quiet(f"{entry.created_at:%Y-%m-%d %H:%M}" + ("" if titles is None else " in"))
    if titles is not None:
        views.thread_link(titles, 60)


def _buttons(entry: Any) -> None:
    def button(label: str, is_attack: bool | None, icon: str, help: str) -> None:
        key = workspace.current().key(f"verdict-{entry.row}-{is_attack}")
        arguments = entry.message_id, entry.text_digest, is_attack
        st.button(label, key=key, on_click=give, args=arguments, icon=f":material/{icon}:", help=help)

    if pd.isna(entry.verdict):
        button("Attack", True, "report", "It attacks a person, or people for what they are.")
        button("Not an attack", False, "check", "It counts against nobody, whatever raised it.")
    else:
        st.badge("Judged an attack" if entry.verdict else "Judged no attack", color="red" if entry.verdict else "green")
        button("Undo", None, "undo", "Take this verdict back.")


def _answered(author: float, words: str) -> None:
    analysis = workspace.current().analysis
    whom = "a message" if pd.isna(author) else analysis.directory.label(analysis.activity.member_ids[int(author)])
    text.html(
        '<div class="quiet answered">In answer to {}: {}</div>', whom, shortened(" ".join(words.split()), CONTEXT)
    )


def _why(entry: Any, words: str) -> str:
    reasons = []
    if entry.by_rules:
        phrases = ", ".join(f"“{phrase}”" for phrase in attack_phrases(words)[:3])
        reasons.append(f"the rules ({phrases})" if phrases else "the rules")
    if entry.by_flags:
        reasons.append(f"the platform, where it was {entry.moderation}")
    if entry.by_model:
        reasons.append(f"the model, with a score of {entry.model_score:.2g}")
    return f"Raised by {listed(reasons)}." if reasons else "No judge raises it now."
