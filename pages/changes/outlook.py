"""Where each role's members are a window later, and how newcomers fare."""

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from socroles_core import charts
from socroles_core.changes.transitions import SILENT

LEAST_NEWCOMERS = 5


def headline() -> bool:
    """Says whether there is anything to draw."""
    analysis = workspace.current().analysis
    found, unit = analysis.next_steps.dropna(subset="share"), analysis.features.windows.unit
    if found.empty:
        text.notice(f"It takes two whole {unit}s to see where members go. Choose a shorter window.")
        return False
    silent = found[found["to_role"] == SILENT].sort_values("share")
    steadiest, briefest = silent.iloc[0], silent.iloc[-1]
    said = f"A {unit} later, {_staying(steadiest)} of “{steadiest['from_role']}” are still active"
    also = f", against {_staying(briefest)} of “{briefest['from_role']}”." if len(silent) > 1 else "."
    text.html('<div class="finding">{}</div>', said + also)
    return True


def pictures() -> None:
    analysis = workspace.current().analysis
    found, unit = analysis.next_steps.dropna(subset="share"), analysis.features.windows.unit
    left, right = st.columns([1.3, 1], gap="large")
    with left:
        text.heading(f"Where each role's members are a {unit} later", "Point at a part for its 90% interval.")
        views.chart(charts.next_steps(analysis.roles, found), "next-steps")
    with right:
        _newcomers(unit)


def _staying(silent: pd.Series) -> str:
    return f"{1 - silent['share']:.0%} ({1 - silent['share_high']:.0%} to {1 - silent['share_low']:.0%})"


def _newcomers(unit: str) -> None:
    analysis = workspace.current().analysis
    found = analysis.newcomer_outcomes.query(f"newcomers >= {LEAST_NEWCOMERS}")
    text.heading("Newcomers, by the role that they start in", "How many are still active, with 90% intervals.")
    if found.empty:
        text.quiet(f"Too few came after the first {unit}, and early enough to tell.")
    else:
        views.chart(charts.newcomer_outcomes(analysis.roles, found), "newcomer-outcomes")
