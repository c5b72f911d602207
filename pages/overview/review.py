"""The period's findings and figures, and how its newcomers fared."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from pages.shared import text, views, workspace
from socroles_core import charts
from socroles_core.review import Figure, Finding

_ICONS = {
    "activity": "monitoring",
    "newcomers": "waving_hand",
    "answers": "hourglass_top",
    "trouble": "local_fire_department",
    "departure": "logout",
    "rise": "trending_up",
    "subject": "topic",
}


def findings() -> None:
    analysis = workspace.current().analysis
    review = analysis.review
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for finding in review.findings:
            if finding.is_public:  # the note has told it
                _evidence(finding)
    for finding in review.findings:
        if not finding.is_public:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                text.html(
                    '<div class="finding">{}</div>', finding.worded(review.health.words, analysis.directory.labels)
                )
                _evidence(finding)


def _evidence(finding: Finding) -> None:
    icon = f":material/{_ICONS[finding.topic]}:"
    if finding.member_ids:
        with st.container(horizontal=True, gap="small", width="content"):
            for member_id in finding.member_ids:
                views.member_link(member_id)
    elif finding.subject:
        views.subject_link(finding.subject)
    elif finding.topic in ("answers", "trouble"):
        label, tab = ("Who is waiting", "Waiting") if finding.topic == "answers" else ("Where it is heated", "Heated")
        st.page_link(text.page("threads"), label=label, icon=icon, query_params={"tab": tab})
    else:
        label, anchor = ("Writers over time", "writers") if finding.topic == "activity" else ("By cohort", "newcomers")
        st.markdown(f"[{icon} **{label}**](#{anchor})", width="content")


def figures() -> None:
    found = workspace.current().analysis.review.figures
    text.html('<div class="figures">{}</div>', Markup().join(map(_figure, found)))


def _figure(figure: Figure) -> Markup:
    values = figure.trend.fillna(0).to_numpy()
    bars = Markup().join(
        Markup('<i style="height: {:.0%}" title="{}: {}"></i>').format(height, period, figure.shown(value))
        for height, (period, value) in zip(values / (values.max(initial=0) or 1), figure.trend.items(), strict=True)
    )
    others = Markup().join(
        Markup('<div class="quiet">{} {} in {}</div>').format(_arrow(figure.value, value), figure.shown(value), period)
        for period, value in figure.comparisons.items()
    )
    return Markup(
        '<div class="figure" title="{}"><div class="quiet">{}</div><b>{}</b><div class="trend">{}</div>{}</div>'
    ).format(figure.meaning, figure.label, figure.shown(figure.value), bars, others)


def _arrow(now: float, before: float) -> str:
    if np.isnan([now, before]).any():
        return ""
    return "as" if now == before else "↑ from" if now > before else "↓ from"


def newcomers() -> None:
    analysis = workspace.current().analysis
    cohorts = analysis.cohorts
    st.header("Newcomers", anchor="newcomers")
    if cohorts.newcomers.empty:
        text.notice("Nobody wrote for the first time in this period or those before it.")
        return
    if sentences := cohorts.sentences():
        text.html("{}", " ".join(sentences))
    picture, numbers = st.columns([1, 1.5], gap="large")
    with picture:
        views.chart(charts.cohort_outcomes(cohorts), "cohorts")
    with numbers:
        table, span = cohorts.table().iloc[::-1], cohorts.span_days
        columns = {
            "cohort": st.column_config.TextColumn("Came in", width=76),
            "newcomers": "Newcomers",
            "answered": views.percent("Answered", "Their first message, within 7 days."),
            "median_hours": views.number("After hours", "%.1f", "The median wait of those who were answered."),
            "came_back": views.percent("Came back", f"Wrote on another day within {span} days."),
            "regular": views.percent("Regulars", f"Wrote 3 messages or more in the {span} days after that."),
            "member_id": "Most often answered by",
        }
        shares = {name: 100 * table[name] for name in ("answered", "came_back", "regular")}
        known = {name: label for name, label in columns.items() if table[name].notna().any()}
        views.table(table.assign(**shares), "cohorts", known, rows=6)
    text.quiet(
        "A share is left out until the cohort has been here long enough to tell. "
        "When an export begins, everyone who is there looks new."
    )
