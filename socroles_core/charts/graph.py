"""The picture of the social graph."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.audience import Directory, View
from socroles_core.charts.labels import beside_dots
from socroles_core.charts.style import ACCENT, GREY, GROUP_COLOURS, clickable, faded, figure, plain
from socroles_core.common import BoolArray, FloatArray, IntArray, counted, shortened
from socroles_core.graph import Graph
from socroles_core.graph.layout import Layout

HEIGHT = 510
MOST_TIES = 600
FEW_NAMES = 28
NAME_LENGTH = 20
_PIXELS_ACROSS = 780  # of the picture on a page 1280 wide
_SIDES = {(0, 1): "top center", (0, -1): "bottom center", (1, 0): "middle right", (-1, 0): "middle left"}
_RING = 38
_LEGEND = 68  # pixels, for three rows; a longer one scrolls
_BEYOND_CHANCE = "#E0218A"


@dataclass(frozen=True)
class Colouring:
    """A category for each drawn member, and the categories' colours in the legend's order."""

    categories: list[str]
    colours: dict[str, str]

    @classmethod
    def numbered(cls, numbers: IntArray, noun: str, themes: Mapping[int, str] | None = None) -> "Colouring":
        """Groups or clusters, counted from 0, with -1 for none. One with a theme goes by its number and that."""
        rest, none, themes = f"Smaller {noun.lower()}s", f"No {noun.lower()}", themes or {}
        own = [f"{n + 1}: {themes[n]}" if n in themes else f"{noun} {n + 1}" for n in range(len(GROUP_COLOURS))]
        names = [none if number < 0 else rest if number >= len(own) else own[number] for number in numbers]
        return cls(names, dict(zip(own, GROUP_COLOURS, strict=True)) | {rest: "#6B7385", none: GREY})

    @classmethod
    def of_groups(cls, analysis: View, layout: Layout) -> "Colouring":
        """The groups at the threshold that was found, named by their subjects and years where the source has them."""
        return cls.numbered(analysis.adaptive_groups[layout.members], "Group", group_names(analysis))

    @classmethod
    def by(cls, categories: pd.Series, colours: dict[str, str]) -> "Colouring":
        return cls([name if name in colours else "None" for name in categories], colours | {"None": GREY})


def group_names(analysis: View) -> dict[int, str]:
    """By group, from 0, such as "android, 2016–2019"."""
    if not analysis.has_messages:
        return {}
    names = {}
    for group, first, last, subject in analysis.group_themes.itertuples():
        years = f"{first}" if first == last else f"{first}–{last}"
        names[group] = f"{shortened(subject, 24)}, {years}" if isinstance(subject, str) else years
    return names


def drawn_part(graph: Graph, layout: Layout, focus: str | None = None) -> str:
    """Says which part of the graph the picture shows."""
    marks = ""
    if len(layout.marked):
        beyond = graph.ties.beyond_chance if focus is None else graph.ties_of(focus)["beyond_chance"]
        marks = f" Marked beyond chance: {len(layout.marked)} of {beyond.sum():,}."
    if focus is not None:
        drawn, partners = len(layout.members) - 1, layout.of_members - 1
        which = "Their" if drawn == partners else f"The closest {drawn:,} of their"
        return f"{which} {counted(partners, 'partner')}.{marks}"
    among = int(graph.kept[layout.ties].sum())
    whom = "All" if len(layout.members) == layout.of_members else f"{len(layout.members):,} of the"
    which = (
        f"the {counted(among, 'kept tie')}"
        if among <= MOST_TIES
        else f"the strongest {MOST_TIES} of the {among:,} kept ties"
    )
    return f"{whom} {layout.of_members:,} members with a tie, and {which} among them.{marks}"


def network(
    graph: Graph,
    layout: Layout,
    directory: Directory,
    colouring: Colouring,
    *,
    focus: str | None = None,
    names_all: bool = True,
    alive: BoolArray | None = None,
) -> go.Figure:
    """Size is the number of kept ties, and the member in `focus` has a ring and a line to each partner.

    It `names_all` on hover and prints every label that fits, or else holds only the names of the best connected.
    Given the ties that are `alive` in one window, it draws those in place of the kept ones.
    """
    kept = graph.kept if alive is None else alive
    layout = layout if alive is None else replace(layout, marked=layout.marked[:0])
    member_ids, places = graph.ties.member_ids[layout.members], layout.places.round(3)
    degrees = graph.ties.degrees(kept)[layout.members]
    sizes = (6 + 20 * np.sqrt(degrees / max(degrees.max(initial=0), 8))).round(1)
    is_focus = np.asarray(member_ids == focus)
    sizes[is_focus] = 26
    labels, shown_ids = directory.labels(member_ids), directory.ids(member_ids)
    categories = np.array(colouring.categories)
    traces = _tie_traces(kept, layout, categories, colouring.colours)
    if focus is not None:
        traces += _partner_traces(graph, layout)
    is_tied = (degrees > 0) | (focus is not None)
    is_tied[layout.marked] = True
    if len(layout.marked):
        traces.append(_lines(layout, layout.marked, {"color": _BEYOND_CHANCE, "width": 2.2}, "Beyond chance", rank=1))
    if focus is not None:
        traces.append(_ring(places[0]))
    noun = "kept tie" if alive is None else "partner"
    for category, colour in colouring.colours.items():
        if not len(own := np.flatnonzero(categories == category)):
            continue
        hover: dict[str, Any] = {"hoverinfo": "skip"}
        if names_all:
            texts = [
                f"<b>{plain(labels[one])}</b><br>{plain(category)}<br>{counted(degrees[one], noun)}" for one in own
            ]
            hover = {"hoverinfo": "text", "hovertext": texts, "customdata": clickable(shown_ids[own])}
        marker = {
            "color": colour,
            "size": sizes[own],
            "opacity": np.where(is_tied[own], 1, 0.4),
            "line": {"color": "rgba(255, 255, 255, 0.75)", "width": 1},
        }
        traces.append(
            go.Scatter(x=places[own, 0], y=places[own, 1], mode="markers", name=plain(category), marker=marker, **hover)
        )

    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else (np.zeros(2), np.ones(2))
    low, high = low - [0.14, 0.06], high + np.array([0.14, 0.07])
    is_named = is_tied & ~member_ids.isin(directory.unnamed)
    order = np.lexsort((-degrees, ~is_focus, ~is_named))
    pixels_per_unit = np.array([_PIXELS_ACROSS, HEIGHT - 64]) / (high - low)
    names = list(labels[order][: is_named.sum()][: None if names_all else FEW_NAMES])
    traces.append(_label_trace(names, places[order], np.where(is_focus, _RING, sizes)[order], pixels_per_unit))
    return figure(
        traces,
        HEIGHT,
        xaxis={"visible": False, "range": [low[0], high[0]]},
        yaxis={"visible": False, "range": [low[1], high[1]]},
        # Below the picture and in a fixed margin, so that a legend of another length moves nothing.
        legend={"y": 0, "yref": "paper", "font": {"size": 12}, "itemwidth": 30, "maxheight": _LEGEND},
        margin={"b": _LEGEND, "autoexpand": False},
        dragmode="pan",
        showlegend=True,
        uirevision=f"{focus}{len(places)}",
    )


def _label_trace(labels: list[str], places: FloatArray, sizes: FloatArray, pixels_per_unit: FloatArray) -> go.Scatter:
    """The labels of the first dots. Plotly sets text off by its marker's size, so each has an unseen marker."""
    names = [shortened(label, NAME_LENGTH) for label in labels]
    sides = beside_dots(places * pixels_per_unit, sizes, [6.8 * len(name) + 6 for name in names])
    chosen = list(sides)
    return go.Scatter(
        x=places[chosen, 0],
        y=places[chosen, 1],
        mode="markers+text",
        marker={"size": sizes[chosen], "opacity": 0},
        text=[plain(names[one]) for one in chosen],
        textposition=[_SIDES[side] for side in sides.values()],
        textfont={"size": 12, "weight": 600},
        hoverinfo="skip",
        showlegend=False,
        cliponaxis=False,
    )


def _ring(place: FloatArray) -> go.Scatter:
    marker = {"symbol": "circle-open", "size": _RING, "color": ACCENT, "line": {"width": 4}}
    return go.Scatter(x=place[:1], y=place[1:], mode="markers", marker=marker, hoverinfo="skip", showlegend=False)


def _partner_traces(graph: Graph, layout: Layout) -> list[go.Scatter]:
    """A line from the first drawn member to each partner, whether the tie is kept or not."""
    is_own, is_kept = (layout.ends == 0).any(axis=1), graph.kept[layout.ties]
    return [
        _lines(layout, layout.ends[is_own & is_kept], {"color": ACCENT, "width": 2}, "Kept tie"),
        _lines(layout, layout.ends[is_own & ~is_kept], {"color": ACCENT, "width": 1.2, "dash": "dot"}, "Weaker tie"),
    ]


def _lines(layout: Layout, ends: IntArray, line: dict[str, Any], name: str = "", rank: int = 2) -> go.Scatter:
    """One trace for many ties. With a name it is in the legend, by its rank."""
    path = np.concatenate([layout.places[ends], np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    x, y = path.T.astype(np.float32)
    legend = {"name": name, "showlegend": bool(name and len(ends)), "legendrank": rank}
    return go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", **legend)


def _tie_traces(kept: BoolArray, layout: Layout, categories: np.ndarray, colours: dict[str, str]) -> list[go.Scatter]:
    """Ties within a category take its colour and the others stay faint. The stronger third are thicker."""
    ends = layout.ends[kept[layout.ties]][:MOST_TIES]
    inside = np.where(categories[ends[:, 0]] == categories[ends[:, 1]], categories[ends[:, 0]], "")
    is_strong = np.arange(len(ends)) < len(ends) / 3
    clarity = float(np.interp(len(ends), [50, MOST_TIES], [0.6, 0.3]))
    width = float(np.interp(len(ends), [10, 150], [1.6, 0.9]))
    traces = []
    for category in ["", *colours]:
        for strong in (False, True):
            if len(own := ends[(inside == category) & (is_strong == strong)]):
                colour = faded(
                    colours.get(category, GREY),
                    round(clarity * (1.15 if category else 0.8) * (1.3 if strong else 0.8), 2),
                )
                traces.append(_lines(layout, own, {"color": colour, "width": 2 * width if strong else width}))
    return traces
