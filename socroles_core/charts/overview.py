"""Charts of the community as a whole."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.advice import Backtest
from socroles_core.charts.style import ACCENT, GREY, axis, faded, figure, plain


def labelled_bars(values: pd.Series, colours: list[str], texts: list[str], row_height: int = 36) -> go.Figure:
    """A bar for each value, from the top down, with its text at the end."""
    bar = go.Bar(
        x=values.to_numpy(),
        y=list(range(len(values))),
        orientation="h",
        marker={"color": colours, "cornerradius": 3},
        text=texts,
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    names = {"tickvals": list(range(len(values))), "ticktext": [plain(str(name), 24) for name in values.index]}
    return figure(
        [bar],
        24 + row_height * len(values),
        bargap=0.3,
        margin={"r": 16 + 7 * max(map(len, texts), default=0)},
        xaxis={"visible": False, "range": [0, values.max() or 1], "fixedrange": True},
        yaxis={"autorange": "reversed", "showgrid": False, "fixedrange": True, "ticklabelstandoff": 6, **names},
    )


def core_curve(ranking: pd.DataFrame, messages: pd.Series) -> go.Figure:
    """How much of all writing the top of the ranking accounts for."""
    written = np.r_[0, messages.to_numpy()[np.argsort(ranking["rank"].to_numpy(), kind="stable")].cumsum()] / max(
        messages.sum(), 1
    )
    core = int(ranking["in_core"].sum())
    shown = np.union1d(np.r_[0, np.geomspace(1, max(len(ranking), 1), 150).astype(int)], core).clip(max=len(ranking))
    hover = "The top %{x:,} wrote %{y:.0%}<extra></extra>"
    traces = [
        go.Scatter(
            x=part,
            y=written[part],
            mode="lines",
            fill="tozeroy",
            line={"color": colour},
            fillcolor=faded(colour, 0.2),
            hovertemplate=hover,
        )
        for part, colour in ((shown[shown >= core], GREY), (shown[shown <= core], ACCENT))
    ]
    yaxis = axis("Messages", tickformat=".0%", range=[0, 1.03], dtick=0.5)
    return figure(traces, 168, showlegend=False, xaxis=axis("Members by usefulness", showgrid=False), yaxis=yaxis)


def forecast_scores(backtest: Backtest) -> go.Figure:
    scores = {"model": backtest.auc, "count": backtest.auc_by_count, "recency": backtest.auc_by_recency}
    values = pd.Series(list(scores.values()), ["Forecast", "Message count", "Days of silence"])
    colours = [ACCENT if method == backtest.best else GREY for method in scores]
    return labelled_bars(values, colours, [f"AUC {score:.2f}" for score in values], 28)
