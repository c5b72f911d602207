"""The picture of the social graph."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.audience import Directory
from socroles_core.charts.labels import fitting
from socroles_core.charts.style import GREY, PALETTE, clickable, faded, figure, plain
from socroles_core.common import IntArray, counted
from socroles_core.graph import Graph
from socroles_core.graph.layout import ASPECT, Layout

HEIGHT = 560
MOST_TIES = 600
MOST_LABELS = 28
NAME_LENGTH = 20


@dataclass(frozen=True)
class Colouring:
    """A category for each drawn member, and the categories' colours in the legend's order."""

    categories: list[str]
    colours: dict[str, str]

    @classmethod
    def numbered(cls, numbers: IntArray, noun: str) -> "Colouring":
        """Groups or clusters, counted from 0, with -1 for none."""
        rest, none = f"Smaller {noun.lower()}s", f"No {noun.lower()}"
        colours = {f"{noun} {number + 1}": colour for number, colour in enumerate(PALETTE[:10])}
        names = [
            none if number < 0 else rest if number >= len(colours) else f"{noun} {number + 1}" for number in numbers
        ]
        return cls(names, colours | {rest: PALETTE[11], none: GREY})

    @classmethod
    def by(cls, categories: pd.Series, colours: dict[str, str]) -> "Colouring":
        return cls([name if name in colours else "None" for name in categories], colours | {"None": GREY})


def drawn_part(graph: Graph, layout: Layout) -> str:
    """Says which part of the graph the picture shows."""
    among = int(graph.kept[layout.ties].sum())
    whom = "All" if len(layout.members) == layout.of_members else f"The {len(layout.members):,} best connected of"
    which = (
        f"the {counted(among, 'kept tie')}"
        if among <= MOST_TIES
        else f"the strongest {MOST_TIES} of the {among:,} kept ties"
    )
    return f"{whom} {layout.of_members:,} members with a tie, and {which} among them."


def network(
    graph: Graph,
    layout: Layout,
    directory: Directory,
    colouring: Colouring,
    *,
    focus: str | None = None,
    names_all: bool = True,
    height: int = HEIGHT,
) -> go.Figure:
    """Size is the number of kept ties. Unless it `names_all` on hover, only the printed labels hold names."""
    member_ids, places = graph.ties.member_ids[layout.members], layout.places.round(3)
    degrees = graph.ties.degrees(graph.kept)[layout.members]
    sizes = (6 + 20 * np.sqrt(degrees / max(degrees.max(initial=0), 8))).round(1)
    labels, shown_ids = directory.labels(member_ids), directory.ids(member_ids)
    categories = np.array(colouring.categories)
    traces = _tie_traces(graph, layout, categories, colouring.colours)
    for category, colour in colouring.colours.items():
        if not len(own := np.flatnonzero(categories == category)):
            continue
        hover: dict[str, Any] = {"hoverinfo": "skip"}
        if names_all:
            texts = [
                f"<b>{plain(labels[one])}</b><br>{plain(category)}<br>{counted(degrees[one], 'kept tie')}"
                for one in own
            ]
            hover = {"hoverinfo": "text", "hovertext": texts, "customdata": clickable(shown_ids[own])}
        marker = {
            "color": colour,
            "size": sizes[own],
            "opacity": np.where(degrees[own] > 0, 1, 0.25),
            "line": {"color": "rgba(255, 255, 255, 0.75)", "width": np.where(member_ids[own] == focus, 4, 1)},
        }
        traces.append(
            go.Scatter(x=places[own, 0], y=places[own, 1], mode="markers", name=plain(category), marker=marker, **hover)
        )

    order = np.lexsort((-degrees, member_ids != focus))
    order = order[((degrees > 0) | (member_ids == focus))[order] & ~member_ids[order].isin(directory.unnamed)]
    names = [label if len(label) <= NAME_LENGTH else label[: NAME_LENGTH - 1] + "…" for label in labels[order]]
    pixels_per_unit = (height - 90) / 1.1
    above = places[order] + np.outer(sizes[order] / 2 + 7, [0, 1 / pixels_per_unit])
    chosen = fitting(
        above * [780 / (ASPECT + 0.2), pixels_per_unit], [6.5 * len(name) + 8 for name in names], MOST_LABELS
    )
    text = [plain(names[one]) for one in chosen]
    traces.append(
        go.Scatter(
            x=above[chosen, 0],
            y=above[chosen, 1],
            mode="text",
            text=text,
            textfont={"size": 12, "weight": 600},
            hoverinfo="skip",
            showlegend=False,
            cliponaxis=False,
        )
    )
    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else (np.zeros(2), np.ones(2))
    return figure(
        traces,
        height,
        xaxis={"visible": False, "range": [low[0] - 0.12, high[0] + 0.12]},
        yaxis={"visible": False, "range": [low[1] - 0.04, high[1] + 0.07]},
        # Below the picture and in a fixed margin, so that a legend of another length moves nothing.
        legend={"y": 0, "yanchor": "top"},
        margin={"b": 56, "autoexpand": False},
        hovermode="closest",
        dragmode="pan",
        showlegend=True,
        uirevision=f"{focus}{len(places)}",
    )


def _tie_traces(graph: Graph, layout: Layout, categories: np.ndarray, colours: dict[str, str]) -> list[go.Scatter]:
    """Ties within a category take its colour and the others stay faint. The stronger third are thicker."""
    ends = layout.ends[graph.kept[layout.ties]][:MOST_TIES]
    inside = np.where(categories[ends[:, 0]] == categories[ends[:, 1]], categories[ends[:, 0]], "")
    is_strong = np.arange(len(ends)) < len(ends) / 3
    clarity = float(np.interp(len(ends), [50, MOST_TIES], [0.6, 0.3]))
    traces = []
    for category in ["", *colours]:
        for strong in (False, True):
            if len(own := ends[(inside == category) & (is_strong == strong)]):
                path = np.concatenate([layout.places[own], np.full((len(own), 1, 2), np.nan)], axis=1).reshape(-1, 2)
                colour = faded(
                    colours.get(category, GREY),
                    round(clarity * (1.15 if category else 0.8) * (1.3 if strong else 0.8), 2),
                )
                x, y = path.T.astype(np.float32)
                line = {"color": colour, "width": 1.8 if strong else 0.9}
                traces.append(go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False))
    return traces
