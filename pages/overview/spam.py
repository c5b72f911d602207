"""The accounts that were set aside as spam, and the way to bring any back."""

from typing import Any

import streamlit as st

from pages.shared import controls, text, workspace
from socroles_core.common import counted, listed, shortened
from socroles_core.settings import Settings

NAMED_PERIODS = 3
EXCERPT = 200  # characters


def show() -> None:
    analysis = workspace.current().analysis
    accounts = int(analysis.review.health.figures["set_aside"].sum())
    if not accounts:
        return
    periods = analysis.review.health.table().query("set_aside > 0")["period"]
    when = listed(periods) if len(periods) <= NAMED_PERIODS else f"{periods.iloc[0]} to {periods.iloc[-1]}"
    text.quiet(f"Set aside as spam, and in no figure or list: {counted(accounts, 'account')} that came in {when}.")
    # The label stays the same from one click to the next, or the box would close.
    if (
        len(analysis.spam)
        and (opened := st.expander("See their messages", key="spam", on_change="rerun", type="compact")).open
    ):
        with opened:
            text.quiet(
                "They came in a wave, and nobody answered. Nothing is deleted, and a reply or a like in a later "
                "export brings an account back."
            )
            controls.in_tens("spam", len(analysis.spam), _messages)


def _messages(count: int) -> None:
    space = workspace.current()
    directory, shown = space.analysis.directory, space.analysis.spam.iloc[::-1].head(count)
    words = directory.messages(shown["row"].tolist()).set_index("row")
    for message, day in zip(shown.itertuples(), directory.times(shown["created_at"]), strict=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, border=True):
            with st.container(gap=None):
                text.quiet(f"{directory.label(message.member_id)} · {day:%Y-%m-%d}")
                if message.row in words.index:
                    title, own = words.loc[message.row, ["title", "text"]]
                    text.html("<b>{}</b> {}", shortened(title, EXCERPT), shortened(" ".join(own.split()), EXCERPT))
            key, help = space.key(f"not-spam-{message.row}"), "Count this account as a member again."
            st.button("Not spam", key=key, type="tertiary", help=help, on_click=_bring_back, args=(message.member_id,))


def _bring_back(member_id: str) -> None:
    def changes(settings: Settings) -> dict[str, Any]:
        return {"scope.not_spam": sorted({*settings.scope.not_spam, member_id})}

    workspace.current().update(changes)
