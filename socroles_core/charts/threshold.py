"""Charts of tie strengths, the mixture fitted to them, and the cut."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from scipy.special import ndtr

from socroles_core.charts.style import ACCENT, GREY, axis, faded, figure
from socroles_core.common import FloatArray
from socroles_core.graph import Graph, Mixture, Ties
from socroles_core.graph.paper_loop import Round

BARS = 30
CURVE_POINTS = 160
_ROUND_HEIGHT = 380
_CUT = "#D55E00"
_RELATIONS = "#009E73"
_OTHERS = ("#E69F00", "#CC79A7", "#8E6BD0", "#56B4E9", "#A0623B")


def strengths_and_cut(graph: Graph, height: int = 260) -> go.Figure:
    """The strengths, cut at the graph's threshold, under the Gaussians that found one, if any did."""
    curves = []
    if kinds := graph.cut.two_kinds:
        curves = _components(graph.ties, kinds.mixture, [False, True], kinds.scale)
    elif graph.cut.decided_by == "paper":
        last = graph.loop.rounds[-1]
        curves = _components(graph.ties, last.mixture, last.is_relation.tolist())
    return _strengths(graph.ties, graph.threshold, curves, height)


def round_mixture(ties: Ties, round_: Round, *, fitted: bool) -> go.Figure:
    """The strengths under a round's Gaussians, before EM or after it."""
    if fitted:
        curves = _components(ties, round_.mixture, round_.is_relation.tolist())
    else:
        curves = _components(ties, round_.first_mixture, [False] * len(round_.first_mixture.means))
    return _strengths(ties, round_.start, curves, _ROUND_HEIGHT)


def cut_place(ties: Ties, thresholds: FloatArray) -> FloatArray:
    """Where thresholds lie on the charts' axis. A bar of replies is centred on its whole number."""
    drawn_edges = _bar_edges(ties)[1]
    return np.log10(np.clip(thresholds - (0.5 if ties.measure == "replies" else 0), drawn_edges[0], drawn_edges[-1]))


def _bar_edges(ties: Ties) -> tuple[FloatArray, FloatArray]:
    """Where the bars part the strengths, and where those edges are drawn."""
    values = ties.distinct[0]
    if ties.measure == "replies":  # a bar for each whole number of threads, while those can be told apart
        edges = np.unique(np.geomspace(1, np.floor(values[-1]) + 1, BARS).round())
        return edges, edges - 0.5
    edges = np.geomspace(values[0] / 1.01, values[-1] * 1.01, BARS + 1)
    return edges, edges


def _components(
    ties: Ties, mixture: Mixture, is_relation: Sequence[bool], scale: np.ufunc = np.positive
) -> list[go.Scatter]:
    """Each Gaussian over `scale(strength)`, as a smooth density on the bars' scale. Relations are green."""
    low, high = np.log10(_bar_edges(ties)[1][[0, -1]])
    places = np.linspace(low, high, CURVE_POINTS + 1)
    below = ndtr((scale(10**places) - mixture.means[:, None]) / np.sqrt(mixture.variances)[:, None])
    heights = mixture.weights[:, None] * np.diff(below) / np.diff(places)
    colours = [_RELATIONS if is_own else _OTHERS[place % len(_OTHERS)] for place, is_own in enumerate(is_relation)]
    return [
        go.Scatter(
            x=(places[1:] + places[:-1]) / 2,
            y=heights[place].round(4),
            mode="lines",
            line={"color": colour, "width": 2.5},
            showlegend=False,
            hoverinfo="name",
            name=f"Component {place + 1}",
        )
        for place, colour in enumerate(colours)
    ]


def _strengths(ties: Ties, threshold: float, curves: list[go.Scatter], height: int) -> go.Figure:
    """How dense the ties are along log strength."""
    values, counts = ties.distinct
    edges, drawn_edges = _bar_edges(ties)
    low, high = np.log10(drawn_edges[:-1]), np.log10(drawn_edges[1:])
    traces = []
    for name, colour, chosen in (
        ("Dropped", faded(GREY, 0.5), values < threshold),
        ("Kept", faded(ACCENT, 0.6), values >= threshold),
    ):
        found = np.histogram(values[chosen], edges, weights=counts[chosen])[0]
        traces.append(
            go.Bar(
                x=(low + high) / 2,
                y=found / len(ties) / (high - low),
                width=(high - low) * 0.94,
                name=name,
                marker={"color": colour},
                customdata=found,
                hovertemplate="%{customdata:,} ties<extra></extra>",
            )
        )
    return figure(
        traces + curves,
        height,
        barmode="stack",
        shapes=[_marker(float(cut_place(ties, np.array(threshold))))],
        xaxis=_strength_axis(low[0], high[-1]),
        # A Gaussian on one whole number is a spike, which would flatten all else.
        yaxis=axis(
            "Density of ties", showticklabels=False, showgrid=False, range=[0, 1.5 * (traces[0].y + traces[1].y).max()]
        ),
    )


def threshold_scores(round_: Round) -> go.Figure:
    places = np.log10(round_.curve[:, 0])
    lines = [
        go.Scatter(
            x=places,
            y=round_.curve[:, column].round(3),
            name=name,
            mode="lines",
            line={"color": colour, "width": width},
            customdata=round_.curve[:, 0],
            hovertemplate=f"{name} %{{y:.2f}} at %{{customdata:.3g}}<extra></extra>",
        )
        for column, name, colour, width in (
            (1, "Precision", "#56B4E9", 1.5),
            (2, "Recall", "#E69F00", 1.5),
            (3, "F", ACCENT, 3.5),
        )
    ]
    xaxis = _strength_axis(places[0] - 0.05, places[-1] + 0.05, "Threshold")
    return figure(
        lines, _ROUND_HEIGHT, shapes=[_marker(np.log10(round_.threshold))], xaxis=xaxis, yaxis={"range": [0, 1.03]}
    )


def _marker(place: float) -> dict[str, Any]:
    return {
        "type": "line",
        "x0": place,
        "x1": place,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": _CUT, "width": 2, "dash": "dash"},
    }


def _strength_axis(low: float, high: float, title: str = "Strength") -> dict[str, Any]:
    """Log10 values on a plain axis, where bars keep their widths."""
    steps = (1, 2, 3, 5) if high - low < 1.7 else (1, 3) if high - low < 3 else (1,)
    decades = range(int(np.floor(low)), int(np.ceil(high)) + 1, max(1, int(high - low) // 3))
    ticks = [step * 10.0**decade for decade in decades for step in steps]
    return axis(
        title,
        tickvals=np.log10(ticks),
        ticktext=[f"{tick:g}" for tick in ticks],
        range=[low, high],
        showgrid=False,
        tickangle=0,
    )
