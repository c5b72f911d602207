"""The four shortlists as cards."""

from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from socroles_core.advice import TITLES, Shortlist
from socroles_core.audience import Right
from socroles_core.common import counted
from socroles_core.settings import Settings
from socroles_core.settings.advice import ListName, Review

SHOWN = 3
_ICONS = {"moderators": "shield_person", "attention": "report", "leaving": "logout", "rising": "trending_up"}


def card(name: ListName) -> None:
    space = workspace.current()
    found = space.analysis.shortlist(name)
    entries = found.entries
    st.subheader(f":material/{_ICONS[name]}: {TITLES[name]}", anchor=False)
    text.quiet(found.note)
    for entry in entries.head(SHOWN).itertuples():
        _entry(name, entry.member_id, entry.reason, entry.evidence_at)
    if (
        len(entries) > SHOWN
        and (more := st.expander(f"{len(entries) - SHOWN} more", key=f"more-{name}", on_change="rerun")).open
    ):
        with more:
            for entry in entries.iloc[SHOWN:50].itertuples():
                _entry(name, entry.member_id, entry.reason, entry.evidence_at)
            if len(entries) > 50:
                text.quiet("The rest are in advice.csv, among all results below.")
    if name == "attention" and space.analysis.may(Right.HARSH_NAMES):
        _feuds()
    if name == "leaving" and (forecast := space.analysis.forecast):
        backtest = forecast.backtest
        text.quiet(
            f"On {counted(backtest.cases, 'past case')} the forecast scored {backtest.auc:.2f}, against "
            f"{backtest.auc_by_count:.2f} for going by message count and {backtest.auc_by_recency:.2f} for days of "
            "silence. The score (AUC) is 0.5 for guessing and 1 for never being wrong."
        )
    _set_aside(found)


def _entry(name: ListName, member_id: str, reason: str, evidence_at: pd.Timestamp) -> None:
    space = workspace.current()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            views.member_link(member_id)
            text.quiet(reason)
        if space.analysis.may(Right.CURATION):
            review = Review(shortlist=name, member_id=member_id, through=evidence_at.to_pydatetime())
            st.button(
                "Mark reviewed",
                key=space.key(f"review-{name}-{space.analysis.directory.ids([member_id])[0]}"),
                type="tertiary",
                help="Reviewed, not a problem: take this entry off the list until there is new evidence.",
                on_click=_review,
                args=(review,),
            )


def _feuds() -> None:
    analysis = workspace.current().analysis
    for feud in analysis.feuds.head(SHOWN).itertuples():
        one, other = analysis.directory.labels([feud.one, feud.other])
        text.quiet(f"{one} and {other} traded {feud.attacks} attacks, the last on {feud.last:%Y-%m-%d}.")


def _set_aside(found: Shortlist) -> None:
    space = workspace.current()
    directory = space.analysis.directory
    reviews = [old for old in space.settings.advice.reviewed if old.shortlist == found.name]
    if not (reviews := [review for review in reviews if review.member_id in found.set_aside]):
        return
    with st.expander(counted(len(reviews), "reviewed entry", "reviewed entries")):
        for review in reviews:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                with st.container():
                    views.member_link(review.member_id)
                st.button(
                    "Bring back",
                    key=space.key(f"reopen-{found.name}-{directory.ids([review.member_id])[0]}"),
                    type="tertiary",
                    icon=":material/undo:",
                    help="Put this entry on the list again.",
                    on_click=_undo,
                    args=(review,),
                )


def _review(review: Review) -> None:
    def changes(settings: Settings) -> dict[str, Any]:
        entry = review.shortlist, review.member_id
        others = [old for old in settings.advice.reviewed if (old.shortlist, old.member_id) != entry]
        return {"advice.reviewed": [*others, review]}

    workspace.current().update(changes)


def _undo(review: Review) -> None:
    workspace.current().update(lambda now: {"advice.reviewed": [old for old in now.advice.reviewed if old != review]})
