"""Charts of the review: who wrote in each period, and how newcomers fared."""

import plotly.graph_objects as go

from socroles_core.charts.style import ACCENT, GREY, SECOND, axis, figure, hatching, shading, window_axis
from socroles_core.review import Review
from socroles_core.review.cohorts import Cohorts

OUTCOMES = {
    "answered": ("Got an answer", GREY),
    "came_back": ("Came back", SECOND),
    "regular": ("Became regulars", ACCENT),
}


def writers_over_time(review: Review) -> go.Figure:
    """New and returning writers in every period, with the reviewed one marked and partial ones hatched."""
    table = review.health.table().set_index("period")
    kinds = (
        (table["writers"] - table["newcomers"], "Returning writers", ACCENT),
        (table["newcomers"], "Newcomers", SECOND),
    )
    bars = [
        go.Bar(
            x=table.index,
            y=values,
            name=name,
            marker={"color": colour, "pattern": hatching(table["is_complete"])},
            showlegend=False,
            customdata=table["messages"],
            hovertemplate=f"%{{x}}: %{{y:,}} {name.lower()}<br>%{{customdata:,}} messages in all<extra></extra>",
        )
        for values, name, colour in kinds
    ]
    # The legend would take the first bar's hatching.
    bars += [go.Bar(x=[None], y=[None], name=name, marker={"color": colour}) for _, name, colour in kinds]
    title = review.health.length.capitalize() + ("" if table["is_complete"].all() else " (hatched: not whole)")
    xaxis = axis(title, **window_axis(len(table)))
    return figure(
        bars, 260, barmode="stack", bargap=0.18, xaxis=xaxis, yaxis=axis("Writers"), shapes=[shading(review.win)]
    )


def cohort_outcomes(cohorts: Cohorts) -> go.Figure:
    table = cohorts.table()
    lines = [
        go.Scatter(
            x=table["cohort"],
            y=table[column],
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 3},
            marker={"size": 8},
            cliponaxis=False,
            customdata=table["newcomers"],
            hovertemplate=f"%{{x}}: %{{y:.0%}} of %{{customdata:,}} {name.lower()}<extra></extra>",
        )
        for column, (name, colour) in OUTCOMES.items()
        if table[column].notna().any()
    ]
    yaxis = axis("Newcomers", tickformat=".0%", range=[0, 1.04], dtick=0.25)
    return figure(
        lines, 280, showlegend=True, xaxis=axis("When they first wrote", **window_axis(len(table))), yaxis=yaxis
    )
