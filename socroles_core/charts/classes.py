"""Charts of behaviour classes and their membership functions."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from socroles_core.charts.overview import labelled_bars
from socroles_core.charts.style import ACCENT, GREY, TERM_COLOURS, axis, class_colours, faded, figure, plain
from socroles_core.classes import ABOUT, Classes, term_degrees
from socroles_core.classes.terms import Breakpoints
from socroles_core.common import FloatArray
from socroles_core.settings.classes import Variable

BARS = 40
SHARES = ("reactiveness", "loyalty")


def class_sizes(classes: Classes, is_active: pd.Series | None = None) -> go.Figure:
    """Given who `is_active`, by member id, those who have fallen silent are drawn paler and counted apart."""
    sizes, colours = classes.sizes, list(class_colours(classes).values())
    if is_active is None or (active := classes.sizes_among(is_active)).equals(sizes):
        return labelled_bars(sizes, colours, [f"{size:,}" for size in sizes])
    texts = [f"{now:,} active of {size:,}" if size else "0" for now, size in zip(active, sizes, strict=True)]
    chart = labelled_bars(sizes, [faded(colour, 0.3) for colour in colours], texts)
    chart.add_bar(
        x=active.to_numpy(),
        y=list(range(len(active))),
        orientation="h",
        marker={"color": colours, "cornerradius": 3},
        hoverinfo="skip",
    )
    return chart.update_layout(barmode="overlay", showlegend=False)


def place_of(variable: Variable, values: ArrayLike) -> FloatArray:
    """Where values lie on the chart of a variable's terms. Counts are drawn on a log(1 + x) scale."""
    return np.asarray(values) if variable in (*SHARES, "creativeness") else np.log1p(values)


def corners_of(points: Breakpoints) -> list[tuple[int, int]]:
    """The corners that can be dragged: for each, its breakpoint's position and its degree."""
    return list(enumerate((1, 1, 1, 1) if len(points) == 4 else (1, 0, 0, 1, 1, 0, 0, 1)))


def membership_functions(classes: Classes, variable: Variable, reach: float | None = None) -> go.Figure:
    """The three terms over the real distribution of those who wrote. `reach` holds the axis still during a drag."""
    points, measures = classes.breakpoints[variable], classes.measures
    values = measures.values[variable].to_numpy()[measures.conduct["messages"].to_numpy() > 0]
    is_share, is_count = variable in SHARES, variable not in (*SHARES, "creativeness")
    top = 1.0 if is_share else max(1.3 * (reach or points[-1]), 1.3 * measures.defaults[variable][-1], 1)
    scale, unscale = (np.log1p, np.expm1) if is_count else (np.asarray, np.asarray)

    edges = unscale(np.linspace(0, scale(top), BARS + 1))
    if is_count:
        edges = np.r_[np.unique(edges[:-1].round()), max(top, edges[-2].round() + 1)]
    found = np.histogram(values.clip(max=top), edges)[0]
    low, high = scale(edges[:-1]), scale(edges[1:])
    bars = go.Bar(
        x=(low + high) / 2,
        y=np.sqrt(found / max(found.max(), 1)) * 0.9,
        width=(high - low) * 0.92,
        name="Authors",
        marker={"color": faded(GREY, 0.4)},
        customdata=np.column_stack([found, edges[:-1]]),
        hovertemplate="%{customdata[0]:,} authors from %{customdata[1]:.3~r}<extra></extra>",
    )
    grid = np.unique(np.r_[unscale(np.linspace(0, scale(top), 80)), points, np.array(points) - 1e-9].clip(0, top))
    lines = [
        go.Scatter(
            x=scale(grid),
            y=degrees.round(3),
            name=term.capitalize(),
            mode="lines",
            fill="tozeroy",
            hoverinfo="skip",
            line={"color": TERM_COLOURS[term], "width": 3},
            fillcolor=faded(TERM_COLOURS[term], 0.1),
        )
        for term, degrees in term_degrees(grid, points).items()
    ]
    handles = go.Scatter(
        x=place_of(variable, points).clip(max=scale(top)),
        y=[degree for _, degree in corners_of(points)],
        mode="markers",
        marker={"size": 14, "color": "#FFFFFF", "line": {"color": ACCENT, "width": 3}},
        hovertemplate="Drag to move<extra></extra>",
        showlegend=False,
        cliponaxis=False,
    )
    xaxis = axis(f"{ABOUT[variable].label}: {ABOUT[variable].unit}", range=[0, float(scale(top))], showgrid=False)
    if is_count:
        ticks = [0, *(step * 10**decade for decade in range(8) for step in (1, 3) if step * 10**decade <= top)]
        xaxis |= {"tickvals": scale(ticks), "ticktext": [f"{tick:,}" for tick in ticks]}
    elif is_share:
        xaxis |= {"tickformat": ".0%"}
    return figure(
        [bars, *lines, handles], 300, dragmode=False, xaxis=xaxis, yaxis=axis("Degree", range=[0, 1.04], dtick=0.25)
    )


def member_degrees(classes: Classes, member_id: str) -> go.Figure:
    degrees, colours = classes.degrees.loc[member_id], class_colours(classes)
    chart = labelled_bars(
        degrees, [colours[name] for name in degrees.index], [f"{degree:.2f}" for degree in degrees], 30
    )
    return chart.update_xaxes(range=[0, 1])


def member_classes(classes: Classes, history: pd.DataFrame) -> go.Figure:
    """A member's class at the end of each trailing span."""
    colours = class_colours(classes)
    order = [name for name in colours if name in set(history["class"])]
    places = [order.index(name) for name in history["class"]]
    trace = go.Scatter(
        x=history["end"],
        y=places,
        mode="lines+markers",
        line={"color": faded(GREY, 0.5), "shape": "hv"},
        marker={"color": [colours[name] for name in history["class"]], "size": 13},
        hovertext=[
            f"{end:%Y-%m-%d}: {plain(name)}<br>{plain(moved, 50)}"
            for end, name, moved in history[["end", "class", "moved"]].to_numpy()
        ],
        hoverinfo="text",
    )
    yaxis = {
        "tickvals": list(range(len(order))),
        "ticktext": [plain(name) for name in order],
        "range": [len(order) - 0.5, -0.5],
    }
    return figure(
        [trace], 280, xaxis={"showgrid": False, "tickformat": "%Y-%m-%d", "nticks": 5, "tickangle": 0}, yaxis=yaxis
    )
