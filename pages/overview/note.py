"""The period's note, and what the owner could do next."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import streamlit as st
from markupsafe import Markup

from pages.shared import text, views, workspace
from socroles_core.audience import Right
from socroles_core.common import counted, shortened
from socroles_core.export import note_html, note_text
from socroles_core.review.subjects import LATELY_SPANS
from socroles_core.settings.advice import ListName

TO_DO = 3
_WRITE_TO: dict[ListName, str] = {
    "leaving": "Write to a helper who may be leaving",
    "win_back": "Write to a helper who has fallen silent",
    "thanks": "Thank a helper",
}

Step = tuple[str, Callable[[], object], str]  # what to do, a link to it, and why


def show() -> None:
    analysis = workspace.current().analysis
    steps = list(islice(_steps(), TO_DO)) if analysis.may(Right.CURATION) else []
    left, *right = st.columns([2.1, 1] if steps else 1, border=True)
    with left:
        _note(note_text(analysis))
    for column in right:
        with column:
            text.heading("To do next", "For you alone. It is no part of the note.")
            for action, draw_link, why in steps:
                with st.container(gap=None):
                    text.html('<div class="lead">{}</div>', action)
                    draw_link()
                    text.quiet(why)


def _note(note: str) -> None:
    button = '<button class="copy" data-copy="{}" title="As Markdown, to paste into a forum or a mail">Copy</button>'
    st.html(Markup(f'<div class="note">{button}{{}}</div>').format(note, note_html(note)))


def _steps() -> Iterator[Step]:
    """One of each kind, the most pressing first, and then further lists."""
    helpers = _helpers()
    yield from _answering()
    yield from islice(helpers, 1)
    yield from _faq()
    yield from helpers


def _answering() -> Iterator[Step]:
    analysis = workspace.current().analysis
    waiting = analysis.waiting
    first = waiting.threads[~waiting.threads["is_off_topic"]].head(1)
    for thread, titles in analysis.directory.titles.labelled(first).iterrows():
        why = f"No reply since {first.at[thread, 'started_at']:{'%B' if analysis.directory.is_masked else '%d %B'}}."
        for member_id in waiting.suggestions.loc[waiting.suggestions["thread"] == thread, "member_id"].head(1):
            why += f" {analysis.directory.label(member_id)} could answer."
        action = "Answer a newcomer" if first.at[thread, "by_newcomer"] else "Answer a question"
        yield action, partial(views.thread_link, titles, 80), why.replace("since 0", "since ")


def _helpers() -> Iterator[Step]:
    for name, action in _WRITE_TO.items():
        for entry in workspace.current().analysis.shortlist(name).entries.head(1).itertuples():
            yield action, partial(views.member_link, entry.member_id), entry.reason


def _faq() -> Iterator[Step]:
    """The question that was asked most within the last year."""
    analysis = workspace.current().analysis
    repeats = analysis.repeats.join(analysis.threads["started_at"])
    lately = repeats[repeats["started_at"] >= analysis.span.start_of_last(LATELY_SPANS)]
    for centre in lately["centre"].value_counts().index[:1]:
        label = text.escaped(
            shortened(analysis.directory.titles.labelled(analysis.threads.loc[[centre]])["label"].iloc[0], 80)
        )
        draw_link = partial(st.page_link, text.page("threads"), label=label, query_params={"tab": "Repeated"})
        asked = counted((repeats["centre"] == centre).sum(), "time")
        yield "Turn a repeated question into an FAQ", draw_link, f"Asked {asked}. A draft is ready."
