"""One look for every chart: colours that are safe for colour blindness and read on light and dark alike."""

import html
import math
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from socroles_core.classes import Classes
from socroles_core.roles import Roles
from socroles_core.settings.classes import NO_CLASS

ACCENT = "#5B6EE1"
SECOND = "#2FC1B0"  # beside the accent, where a chart has two things to tell apart
GREY = "#98A0AE"
GRID = "rgba(128, 136, 152, 0.18)"
# The first six are Okabe and Ito's.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
           "#8E6BD0", "#A6A021", "#2FC1B0", "#A0623B", "#E8A0A8", "#5F7A8C")  # fmt: skip
# Roles, classes and groups share no colour. Most of the others are from Paul Tol's schemes.
GROUP_COLOURS = ("#EE6677", "#228833", "#4477AA", "#CCBB44", "#7B68C8",
                 "#66CCEE", "#EE7733", "#AA3377", "#44BB99", "#997700")  # fmt: skip
_OWN_CLASS_COLOURS = ("#117733", "#CC6677", "#999933", "#6699CC", "#882255", "#EE8866")
TERM_COLOURS = {"low": "#56B4E9", "medium": "#E69F00", "high": "#009E73"}
_CLASS_COLOURS = {
    "Activist": "#2A9D8F",
    "Moderator": "#5B6EE1",
    "Flamer": "#D1402F",
    "Author": "#D9B23C",
    "Critic": "#AA4499",
    "Reader": "#8EC5E6",
    NO_CLASS: GREY,
}

_WINDOW_TICKS = 6
_AXIS = {
    "gridcolor": GRID,
    "linecolor": GRID,
    "zeroline": False,
    "automargin": True,
    "ticks": "",
    "tickfont": {"size": 13},
    "title": {"standoff": 8, "font": {"size": 13}},
}
_LAYOUT = {
    "template": {"layout": {"hovermode": "closest"}},  # all but empty, for the dashboard to fill with its theme
    "font": {"size": 13},
    "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
    "paper_bgcolor": "rgba(0, 0, 0, 0)",
    "plot_bgcolor": "rgba(0, 0, 0, 0)",
    "xaxis": _AXIS,
    "yaxis": _AXIS,
    "legend": {
        "orientation": "h",
        "x": 0,
        "y": 1,
        "yref": "container",  # held to the plot, it would stay behind when a turned phone makes it shorter
        "yanchor": "top",
        "font": {"size": 13},
        "traceorder": "normal",
        "itemsizing": "constant",
    },
    "hoverlabel": {"namelength": -1, "bgcolor": "#232838", "bordercolor": "#232838", "font": {"color": "#FFFFFF"}},
    "modebar": {"bgcolor": "rgba(0, 0, 0, 0)", "color": GREY, "activecolor": ACCENT},
}


def figure(traces: Iterable[Any], height: int, **layout: Any) -> go.Figure:
    """Text takes the colour of the page around it, so it is left unset."""
    # The traces were checked when they were made, and a second check would be felt in every slider.
    return go.Figure(list(traces), _merged(_LAYOUT, {"height": height, **layout}), _validate=False)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    nested = {name: _merged(base[name], value) for name, value in changes.items() if isinstance(base.get(name), dict)}
    return {**base, **changes, **nested}


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **more}


def window_axis(count: int) -> dict[str, Any]:
    """Labels of windows, which Plotly would otherwise take for dates or numbers."""
    return {"type": "category", "showgrid": False, "dtick": windows_per_tick(count), "tickangle": 0}


def windows_per_tick(count: int) -> int:
    return math.ceil(count / _WINDOW_TICKS)


def hatching(is_whole: Iterable[bool]) -> dict[str, Any]:
    """Stripes on the bars of unfinished windows, since a paler bar would pass for another colour."""
    shapes = ["" if whole else "/" for whole in is_whole]
    return {"shape": shapes, "fillmode": "overlay", "fgcolor": "#FFFFFF", "fgopacity": 0.9, "size": 8, "solidity": 0.15}


def shading(position: int) -> dict[str, Any]:
    """A band behind the chosen period."""
    place = {"type": "rect", "x0": position - 0.5, "x1": position + 0.5, "y0": 0, "y1": 1, "yref": "paper"}
    return place | {"fillcolor": GREY, "opacity": 0.25, "line": {"width": 0}, "layer": "below"}


def plain(text: str, wrap_at: int | None = None) -> str:
    """Text that Plotly shows as it is, whatever tags or placeholders it holds."""
    lines = textwrap.wrap(text, wrap_at) if wrap_at else [text]
    return "<br>".join(html.escape(line, quote=False).replace("%{", "&#37;{") for line in lines)


def clickable(shown_ids: Iterable[str]) -> np.ndarray:
    """The custom data by which a click on a point leads to a member or a subject."""
    return np.array(list(shown_ids), object).reshape(-1, 1)


def faded(colour: str, opacity: float) -> str:
    return "rgba({}, {}, {}, {})".format(*hex_to_rgb(colour), opacity)


def ink_on(colour: str) -> str:
    red, green, blue = hex_to_rgb(colour)
    return "#14171F" if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else "#FFFFFF"


def role_colours(roles: Roles) -> dict[str, str]:
    return {name: PALETTE[place % len(PALETTE)] for name, place in zip(roles.names, roles.colours, strict=True)}


def class_colours(classes: Classes) -> dict[str, str]:
    names = list(classes.named.cat.categories)
    own = [name for name in names if name not in _CLASS_COLOURS]
    return {
        name: _CLASS_COLOURS.get(name) or _OWN_CLASS_COLOURS[own.index(name) % len(_OWN_CLASS_COLOURS)]
        for name in names
    }
