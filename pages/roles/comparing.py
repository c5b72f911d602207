"""Two periods, or this community and another, under one set of roles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from pages.shared import text, views, workspace
from pages.shared.opened import Opened
from socroles_core import charts, library
from socroles_core.comparison import Comparison, compare_communities, compare_periods
from socroles_core.comparison.result import shown
from socroles_core.export import csv_bytes
from socroles_core.features.sums.windows import windows_of
from socroles_core.review.health import lengths_for

_KINDS = {"role": "Roles", "flow": "Flows between roles", "figure": "Figures", "subject": "Subjects"}
SENTENCES = 8


def show() -> None:
    space = workspace.current()
    others = [entry.place for entry in library.entries()] if space.is_owner else []
    others = [place for place in others if place != space.opened.place and library.is_saved_community(place)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ways = ["Two periods", "Another community"] if others else ["Two periods"]
        way = st.selectbox(
            "Compare",
            ways,
            help="Communities that you have saved can be compared with this one.",
            width=190,
            **_kept(f"way-{len(ways)}"),
        )
        chosen, work = _periods() if way == ways[0] else _community(others)
        # It takes a fit of its own, so it waits to be asked, and is dropped when a setting changes.
        key = chosen, space.settings
        if st.button("Compare", type="primary", help="One window, one scaling and one set of roles for both."):
            with space.refusing("compare"):
                st.session_state[space.key("comparison")] = key, work()
    space.show_refusal("compare")
    made_for, comparison = st.session_state.get(space.key("comparison"), (None, None))
    if made_for == key:
        _result(comparison)


def _kept(name: str) -> dict[str, Any]:
    """Options by which a widget keeps its choice while another page or tab is open."""
    return {"key": workspace.current().key(f"compare-{name}"), "persist_state": "session"}


def _periods() -> tuple[object, Callable[[], Comparison]]:
    analysis = workspace.current().analysis
    by_length = [windows_of(analysis.activity, length).labels for length in lengths_for(analysis.activity)[::-1]]
    # A period that is the whole history would only be compared with a part of itself.
    divided = [periods for periods in by_length if len(periods) > 1] or by_length
    labels = [label for periods in divided[:3] for label in periods[::-1]]
    help = "Roles are fitted to the whole history, and applied to each."
    review = analysis.review
    usual = review.health.windows.labels[max(review.win - 1, 0) :][:2]
    labels += [label for label in usual if label not in labels]
    one = st.selectbox("This period", labels, labels.index(usual[0]), help=help, width=140, **_kept("one"))
    other = st.selectbox("With this one", labels, labels.index(usual[-1]), help=help, width=140, **_kept("other"))
    return (one, other), partial(compare_periods, analysis, one, other)


def _community(places: list[Path]) -> tuple[object, Callable[[], Comparison]]:
    analysis = workspace.current().analysis
    names = {place: workspace.current().name_of(place) for place in places}
    number = st.selectbox(
        "With",
        range(len(places)),
        0,
        lambda number: names[places[number]],
        help="Roles are fitted to both together.",
        width=240,
        **_kept(f"with-{len(places)}"),
    )

    def work() -> Comparison:
        other = Opened.saved_at(places[number]).view.with_progress(analysis.progress)
        return compare_communities(
            analysis, other.with_settings({"sharing.pseudonyms": True}) if analysis.directory.is_masked else other
        )

    return places[number], work


def _result(comparison: Comparison) -> None:
    sentences = comparison.sentences()
    picture, words = st.columns([1.3, 1], gap="large")
    with picture:
        views.chart(charts.compared_shares(comparison), "compared")
    with words:
        text.heading("★ More than chance", text.lines([*sentences[:SENTENCES], *comparison.notes]))
        roles = comparison.roles
        text.heading(
            "The roles of both",
            f"Fitted for this comparison, by {roles.features.windows.unit}, so they may differ from the cards.",
        )
        text.notes(Markup("<b>{}.</b> {}").format(*role) for role in zip(roles.names, roles.descriptions, strict=True))
    known = {*comparison.differences["kind"], *(["subject"] if len(comparison.subjects) else [])}
    kinds = [kind for kind in _KINDS if kind in known]
    kind = st.segmented_control(
        "Show",
        kinds,
        default="figure" if "figure" in kinds else "role",
        required=True,
        format_func=_KINDS.__getitem__,
        help="With 90% intervals from resampling members.",
        **_kept("-".join(kinds)),
    )
    rows = comparison.differences[comparison.differences["kind"] == kind]
    if kind == "subject" and rows.empty:
        _own_subjects(comparison)
        return
    table = rows.assign(a=_with_interval(rows, "a"), b=_with_interval(rows, "b"))
    columns = {"name": "", "a": comparison.names[0], "b": comparison.names[1], "beyond_chance": "More than chance"}
    views.table(table, "compared", columns, rows=8)
    views.download(
        "All differences",
        lambda: csv_bytes(comparison.differences),
        "differences.csv",
        "With their intervals, as numbers.",
    )


def _own_subjects(comparison: Comparison) -> None:
    for name, column in zip(comparison.names, st.columns(2, gap="large"), strict=True):
        with column:
            text.heading(name)
            own = comparison.subjects[comparison.subjects["community"] == name]
            columns = {"subject": "Subject", "share": views.share_bar("Share of threads")}
            views.table(own, f"subjects:{comparison.names.index(name)}", columns, rows=8)


def _with_interval(rows: pd.DataFrame, side: str) -> list[str]:
    return [
        shown(value, is_share) + ("" if pd.isna(low) else f"  ({shown(low, is_share)} to {shown(high, is_share)})")
        for value, low, high, is_share in rows[[side, f"{side}_low", f"{side}_high", "is_share"]].to_numpy()
    ]
