"""Charts of the review: who wrote in each period, how newcomers fared, and a figure's trend."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.charts.style import ACCENT, GREY, axis, figure, window_axis
from socroles_core.review import Review
from socroles_core.review.cohorts import Cohorts

NEW = "#2FC1B0"
OUTCOMES = {
    "answered": ("Got an answer", GREY),
    "came_back": ("Came back", NEW),
    "regular": ("Became regulars", ACCENT),
}


def writers_over_time(review: Review, height: int = 260) -> go.Figure:
    """New and returning writers in every period, with the reviewed one marked and partial ones hatched."""
    table = review.health.table().set_index("period")
    hatching = {"shape": np.where(table["is_complete"], "", "/"), "fillmode": "overlay", "fgcolor": "#FFFFFF"}
    kinds = (table["writers"] - table["newcomers"], "Returning writers", ACCENT), (table["newcomers"], "Newcomers", NEW)
    bars = [
        go.Bar(
            x=table.index,
            y=values,
            name=name,
            marker={"color": colour, "pattern": hatching},
            showlegend=False,
            customdata=table["messages"],
            hovertemplate=f"%{{x}}: %{{y:,}} {name.lower()}<br>%{{customdata:,}} messages in all<extra></extra>",
        )
        for values, name, colour in kinds
    ]
    # The legend would take the first bar's hatching.
    bars += [go.Bar(x=[None], y=[None], name=name, marker={"color": colour}) for _, name, colour in kinds]
    mark = {"type": "rect", "x0": review.win - 0.5, "x1": review.win + 0.5, "y0": 0, "y1": 1, "yref": "paper"}
    mark |= {"fillcolor": GREY, "opacity": 0.25, "line": {"width": 0}, "layer": "below"}
    title = review.health.length.capitalize() + ("" if table["is_complete"].all() else " (hatched: not whole)")
    xaxis = axis(title, **window_axis(len(table)))
    return figure(bars, height, barmode="stack", bargap=0.18, xaxis=xaxis, yaxis=axis("Writers"), shapes=[mark])


def cohort_outcomes(cohorts: Cohorts, height: int = 280) -> go.Figure:
    table: pd.DataFrame = cohorts.table()
    lines = [
        go.Scatter(
            x=table["cohort"],
            y=table[column],
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 3},
            marker={"size": 8},
            customdata=table["newcomers"],
            hovertemplate=f"%{{x}}: %{{y:.0%}} of %{{customdata:,}} {name.lower()}<extra></extra>",
        )
        for column, (name, colour) in OUTCOMES.items()
        if table[column].notna().any()
    ]
    yaxis = axis("Newcomers", tickformat=".0%", range=[0, 1.04], dtick=0.25)
    return figure(
        lines, height, showlegend=True, xaxis=axis("When they first wrote", **window_axis(len(table))), yaxis=yaxis
    )
