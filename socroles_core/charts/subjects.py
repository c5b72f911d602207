"""Subjects over time."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.charts.style import ACCENT, axis, clickable, faded, figure, hatching, plain, shading, window_axis
from socroles_core.common import shortened
from socroles_core.review import Review

TRENDS = {"rising": ("#009E73", "triangle-up"), "fading": ("#D55E00", "triangle-down")}
PERIODS = 40
LARGEST_DOT = 24  # pixels across


def subjects_over_time(trends: pd.DataFrame, names: Sequence[str], review: Review) -> go.Figure:
    """A row of dots for each of these subjects, whose areas are its messages. The reviewed period is shaded."""
    labels = np.array(review.health.windows.labels)
    last = min(max(review.win + PERIODS // 4, PERIODS - 1), len(labels) - 1)
    first = max(last + 1 - PERIODS, 0)
    rows = trends[trends["subject"].isin(names) & trends["win"].between(first, last)]
    rows = rows[(rows["messages"] > 0) | rows["trend"].notna()].astype({"subject": "str"})
    sizes = LARGEST_DOT * np.sqrt(rows["messages"] / max(rows["messages"].max(), 1))
    dots = []
    for trend, (colour, symbol) in {"": (faded(ACCENT, 0.6), "circle"), **TRENDS}.items():
        own = rows[rows["trend"].fillna("") == trend]
        hints = [
            f"{plain(row.subject)}<br>{labels[row.win]}: {row.messages:,} messages, {row.share:.0%} of all"
            for row in own.itertuples()
        ]
        marker = {"size": sizes[own.index].clip(lower=12 if trend else 3), "color": colour, "symbol": symbol}
        dots.append(
            go.Scatter(
                x=own["win"],
                y=pd.Index(names).get_indexer(own["subject"]),
                mode="markers",
                name=trend.capitalize(),
                showlegend=bool(trend),
                marker=marker | {"line": {"width": 0}, "opacity": 1},
                hovertext=hints,
                hoverinfo="text",
                customdata=clickable(own["subject"]),
                cliponaxis=False,
            )
        )
    ticks = np.arange(last, first - 1, -max((last - first) // 6, 1))[::-1]
    xaxis = {
        "tickvals": ticks.tolist(),
        "ticktext": labels[ticks].tolist(),
        "range": [first - 0.7, last + 0.7],
        "showgrid": False,
        "tickmode": "array",
    }
    yaxis = {
        "tickvals": list(range(len(names))),
        "ticktext": [plain(shortened(name, 34)) for name in names],
        "range": [len(names) - 0.4, -0.6],
    }
    return figure(dots, 70 + 27 * len(names), xaxis=xaxis, yaxis=yaxis, shapes=[shading(review.win)], showlegend=True)


def one_subject(trends: pd.DataFrame, name: str, review: Review) -> go.Figure:
    """Its messages in every period, coloured where it was rising or fading."""
    own, windows = trends[trends["subject"] == name], review.health.windows
    colours = [TRENDS[trend][0] if trend in TRENDS else ACCENT for trend in own["trend"]]
    hints = [
        f"{label}: {row.messages:,} messages, {row.threads:,} new {review.health.words.thread}s"
        + (f"; {row.trend}" if row.trend in TRENDS else "")
        for label, row in zip(windows.labels, own.itertuples(), strict=True)
    ]
    marker = {"color": colours, "pattern": hatching(windows.is_complete)}
    bars = go.Bar(x=windows.labels, y=own["messages"], marker=marker, hovertext=hints, hoverinfo="text")
    return figure([bars], 220, bargap=0.18, xaxis=window_axis(len(own)), yaxis=axis("Messages"))
