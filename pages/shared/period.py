"""The period under review. It is chosen for this sitting only, so that next month opens on next month."""

import streamlit as st

from pages.shared import controls, workspace
from socroles_core.features.sums.windows import windows_of
from socroles_core.review.health import lengths_for
from socroles_core.settings.review import Length

SETTING = "review.period"


def show() -> None:
    space = workspace.current()
    analysis = space.analysis
    review = analysis.review
    labels, is_complete = review.health.windows.labels, review.health.figures["is_complete"].tolist()

    def choose(period: str) -> None:
        space.opened.use_for_this_run({SETTING: period})

    def choose_length(length: Length) -> None:
        windows = windows_of(analysis.activity, length)
        choose(windows.labels[max(windows.finished - 1, 0)])

    names = {label: label if whole else f"{label} (part)" for label, whole in zip(labels, is_complete, strict=True)}
    controls.showing(
        st.selectbox,
        "Length of the period",
        "period-length",
        review.health.length,
        choose_length,
        options=lengths_for(analysis.activity),
        format_func=str.capitalize,
        label_visibility="collapsed",
        width=112,
    )
    controls.showing(
        st.selectbox,
        "Period",
        f"period-{review.health.length}",
        review.period,
        choose,
        options=labels[::-1],
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=160,
    )
