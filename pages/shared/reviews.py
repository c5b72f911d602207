"""Marking an entry of a shortlist as reviewed, and bringing it back."""

from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import workspace
from socroles_core.audience import Right
from socroles_core.settings import Settings
from socroles_core.settings.advice import ListName, Review


def mark_button(name: ListName, member_id: str, evidence_at: pd.Timestamp) -> None:
    review = Review(shortlist=name, member_id=member_id, through=evidence_at.to_pydatetime())
    _button("Mark reviewed", name, member_id, [review], "Take this entry off the list until there is new evidence.")


def undo_button(name: ListName, member_id: str) -> None:
    _button("Bring back", name, member_id, [], "Put this entry on the list again.")


def _button(label: str, name: ListName, member_id: str, reviews: list[Review], help: str) -> None:
    def changes(settings: Settings) -> dict[str, Any]:
        others = [old for old in settings.advice.reviewed if (old.shortlist, old.member_id) != (name, member_id)]
        return {"advice.reviewed": [*others, *reviews]}

    space = workspace.current()
    if space.analysis.may(Right.CURATION):
        key = space.key(f"{label}-{name}-{space.analysis.directory.ids([member_id])[0]}")
        st.button(label, key=key, type="tertiary", help=help, on_click=space.update, args=(changes,))
