"""The shortlists as cards."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from pages.shared import controls, quotations, reviews, text, views, workspace
from socroles_core.advice import TITLES, Shortlist
from socroles_core.audience import Right
from socroles_core.common import counted
from socroles_core.settings.advice import ListName

SHOWN = 3
_ICONS = {
    "moderators": "shield_person",
    "attention": "report",
    "leaving": "logout",
    "rising": "trending_up",
    "win_back": "mail",
    "thanks": "volunteer_activism",
}


def show(names: Sequence[ListName]) -> None:
    """A card for each list that has entries, open or reviewed, and a line for each of the others."""
    lists = [workspace.current().analysis.shortlist(name) for name in names]
    filled = [found.name for found in lists if len(found.entries) or found.set_aside]
    quoted = quotations.of(*(member_id for found in lists for member_id in _to_quote(found)[:SHOWN]))
    for start in range(0, len(filled), 2):
        for name, column in zip(filled[start : start + 2], st.columns(2), strict=False):
            with column, st.container(border=True, height="stretch"):
                _card(name, quoted)
    text.notes(f"{TITLES[found.name]}: {found.note}" for found in lists if found.name not in filled)


def _to_quote(found: Shortlist) -> list[str]:
    return [] if found.name == "attention" else found.entries["member_id"].tolist()


def _card(name: ListName, quoted: pd.DataFrame) -> None:
    space = workspace.current()
    found = space.analysis.shortlist(name)
    entries = found.entries
    st.subheader(f":material/{_ICONS[name]}: {TITLES[name]}", anchor=False)
    text.quiet(found.note)
    for entry in entries.head(SHOWN).itertuples():
        _entry(name, entry.member_id, entry.reason, entry.evidence_at, quoted)
    # The label stays the same from one review to the next, or the box would close.
    if len(entries) > SHOWN and (more := controls.expander("The rest of the list", f"more-{name}")).open:
        with more:
            quoted = quotations.of(*_to_quote(found)[SHOWN:50])
            for entry in entries.iloc[SHOWN:50].itertuples():
                _entry(name, entry.member_id, entry.reason, entry.evidence_at, quoted)
            if len(entries) > 50:
                text.quiet("The rest are in advice.csv, among all results below.")
    if name == "attention" and space.analysis.may(Right.HARSH_NAMES):
        _feuds()
    if name == "leaving" and (forecast := space.analysis.forecast):
        backtest = forecast.backtest
        text.quiet(
            f"On {counted(backtest.cases, 'past case')} the forecast scored {backtest.auc:.2f} "
            f"({'{:.2f} to {:.2f}'.format(*space.analysis.auc_interval)}), against "
            f"{backtest.auc_by_count:.2f} for going by message count and {backtest.auc_by_recency:.2f} for days of "
            "silence. The score (AUC) is 0.5 for guessing and 1 for never being wrong."
        )
    _set_aside(found)


def _entry(name: ListName, member_id: str, reason: str, evidence_at: pd.Timestamp, quoted: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            views.member_link(member_id)
            text.quiet(reason)
            if name != "attention":
                quotations.show(quoted, member_id)
        reviews.mark_button(name, member_id, evidence_at)


def _feuds() -> None:
    analysis = workspace.current().analysis
    for feud in analysis.feuds.head(SHOWN).itertuples():
        one, other = analysis.directory.labels([feud.one, feud.other])
        text.quiet(f"{one} and {other} traded {feud.attacks} attacks, the last on {feud.last:%Y-%m-%d}.")


def _set_aside(found: Shortlist) -> None:
    if not found.set_aside:
        return
    with st.expander(counted(len(found.set_aside), "reviewed entry", "reviewed entries")):
        for member_id in found.set_aside:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container():
                    views.member_link(member_id)
                reviews.undo_button(found.name, member_id)
