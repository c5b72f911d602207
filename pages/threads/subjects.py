"""Subjects and their experts, and what would go uncovered without some of them."""

import pandas as pd
import streamlit as st

from pages.shared import controls, quotations, text, views, workspace
from socroles_core.common import counted
from socroles_core.review.subjects import LATELY_SPANS

_KINDS = {"tag": "Tags", "section": "Sections", "title": "Words in titles"}
HELPERS = 200


def show() -> None:
    space = workspace.current()
    analysis = space.analysis
    subjects = analysis.subjects
    if subjects.experts.empty:
        text.notice("The source has no sections, tags or titles that tell subjects apart, or shows no help in them.")
        return
    table = subjects.table()
    lead, choice = st.columns([4, 1], vertical_alignment="bottom")
    with lead:
        text.heading(
            f"Resting on one person: {table['rests_on_one'].sum()} of {counted(len(table), 'subject')}",
            f"That is, one member gave over half of the help in the last {LATELY_SPANS * analysis.span.days} days.",
        )
    with choice:
        kinds = {kind: _KINDS[kind] for kind in subjects.kinds}
        controls.choice("Subjects are", "review.subjects", kinds, "What tells them apart.", auto=subjects.kind)
    table = table.sort_values(["rests_on_one", "lately"], ascending=False, kind="stable")
    columns = {
        "subject": "Subject",
        "threads": f"{analysis.health.words.thread.capitalize()}s",
        "lately": views.number("Help of late", "localized", "Replies in others' threads."),
        "active_helpers": "Active helpers",
        "member_id": "Most help by",
        "share": views.share_bar("Their share"),
    }
    views.table(_named(table), "subjects", columns, rows=7)
    left, right = st.columns(2, gap="large")
    with left:
        help = "Everyone who has helped with it, over the whole history, by how that was received."
        chosen = st.selectbox("Experts in", range(len(table)), 0, lambda row: table["subject"].iloc[row], help=help)
        columns = {"member_id": "Member", "helps": "Help", "share": views.share_bar("Share")}
        experts = subjects.experts[subjects.experts["subject"] == table["subject"].iloc[chosen]]
        views.table(experts, "experts", columns, rows=6)
        if analysis.may_quote and len(experts):
            with st.container(gap=None):
                views.member_link(first := experts["member_id"].iloc[0])
                quotations.show(first)
    with right:
        _without()


def _without() -> None:
    space = workspace.current()
    analysis = space.analysis
    helpers = (
        analysis.subjects.experts.groupby("member_id")["lately"].sum().loc[lambda helps: helps > 0].nlargest(HELPERS)
    )
    labels = dict(zip(helpers.index, analysis.directory.labels(helpers.index), strict=True))
    gone = st.multiselect(
        "Without these members",
        list(labels),
        list(labels)[:1],
        labels.__getitem__,
        key=space.key("without"),
        help="What would go uncovered if they stopped helping.",
    )
    if len(lost := analysis.subjects.without(gone)):
        columns = {
            "subject": "Subject",
            "share": views.share_bar("Help lost"),
            "left": views.number("Active helpers left", "%d"),
        }
        views.table(_named(lost), "without", columns, rows=6)


def _named(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(subject=table["subject"].astype("str"))
