"""Charts of roles over time."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.audience import Directory
from socroles_core.changes import role_sizes
from socroles_core.changes.transitions import ARRIVED, AWAITED, RETURNED, SILENT
from socroles_core.charts.style import (
    ACCENT,
    GREY,
    SECOND,
    axis,
    clickable,
    faded,
    figure,
    hatching,
    plain,
    role_colours,
    window_axis,
    windows_per_tick,
)
from socroles_core.common import shortened
from socroles_core.roles import Roles

_OUTSIDE = {ARRIVED: "Arrived", RETURNED: "Returned", SILENT: "Fell silent", AWAITED: "Not seen yet"}


def membership_over_time(roles: Roles, as_shares: bool = False) -> go.Figure:
    sizes = role_sizes(roles)
    if as_shares:
        sizes = sizes.div(sizes.sum(axis=1).clip(lower=1), axis=0)
    return _stacked(
        roles, sizes, 400, axis("Share of active members", tickformat=".0%") if as_shares else axis("Members")
    )


def member_roles(roles: Roles, member_id: str) -> go.Figure:
    features = roles.features
    rows = np.flatnonzero(features.keys["member"] == features.member_ids.get_loc(member_id))
    shares = np.zeros((len(features.windows.periods), len(roles.names)))
    shares[features.keys["win"].to_numpy()[rows]] = roles.memberships[rows]
    return _stacked(
        roles,
        pd.DataFrame(shares, features.windows.labels, list(roles.names)),
        280,
        axis("Membership", range=[0, 1.04]),
    )


def _stacked(roles: Roles, sizes: pd.DataFrame, height: int, yaxis: dict[str, object]) -> go.Figure:
    windows = roles.features.windows
    hatch = hatching(window < windows.finished for window in range(len(sizes)))
    bars = [
        go.Bar(x=sizes.index, y=sizes[name].round(3), name=plain(name), marker={"color": colour, "pattern": hatch})
        for name, colour in role_colours(roles).items()
    ]
    title = windows.unit.capitalize()
    if windows.last_is_unfinished:
        title += " (the last, hatched, is unfinished)"
    xaxis = axis(title, **window_axis(len(sizes)))
    return figure(
        bars, height, barmode="stack", bargap=0.12, xaxis=xaxis, yaxis=yaxis, hovermode="x unified", showlegend=True
    )


def next_steps(roles: Roles, steps: pd.DataFrame) -> go.Figure:
    """A bar for each role, parted by where its members are in the next window."""
    bars = []
    for name, colour in (role_colours(roles) | {SILENT: GREY}).items():
        own, label = steps[steps["to_role"] == name], plain(_OUTSIDE.get(name, name))
        bars.append(
            go.Bar(
                x=own["share"],
                y=[plain(role, 18) for role in own["from_role"]],
                orientation="h",
                name=label,
                marker={"color": faded(colour, 0.45) if name == SILENT else colour},
                text=[f"{share:.0%}" if share >= 0.07 else "" for share in own["share"]],
                textposition="inside",
                insidetextanchor="middle",
                textangle=0,
                hovertext=[f"{label}: {_with_interval(row)}" for row in own.itertuples()],
                hoverinfo="text",
            )
        )
    xaxis, yaxis = {"visible": False, "range": [0, 1]}, {"autorange": "reversed", "showgrid": False}
    return figure(bars, 80 + 46 * len(roles.names), barmode="stack", xaxis=xaxis, yaxis=yaxis, showlegend=True)


def newcomer_outcomes(roles: Roles, outcomes: pd.DataFrame) -> go.Figure:
    """The share of newcomers who are active again, by their first role, with intervals."""
    unit, dots = roles.features.windows.unit, []
    kinds = {"next": (f"The next {unit}", ACCENT), "later": (f"Two or three {unit}s on", SECOND)}
    for outcome, own in outcomes.groupby("outcome", sort=False):
        name, colour = kinds[outcome]
        margins = {"array": own["share_high"] - own["share"], "arrayminus": own["share"] - own["share_low"]}
        dots.append(
            go.Scatter(
                x=own["share"],
                y=[plain(role, 18) for role in own["role"]],
                orientation="h",
                mode="markers",
                name=name,
                marker={"color": colour, "size": 10},
                error_x=margins | {"color": colour, "width": 0},
                hovertext=[f"{_with_interval(row)} of {row.newcomers:,.0f}" for row in own.itertuples()],
                hoverinfo="text",
            )
        )
    xaxis, yaxis = {"tickformat": ".0%", "rangemode": "tozero"}, {"autorange": "reversed", "showgrid": False}
    layout = {"scattermode": "group", "scattergap": 0.5, "showlegend": True}
    return figure(dots, 80 + 46 * len(roles.names), xaxis=xaxis, yaxis=yaxis, **layout)


def _with_interval(row: Any) -> str:
    return f"{row.share:.0%} ({row.share_low:.0%} to {row.share_high:.0%})"


def role_flows(roles: Roles, transitions: pd.DataFrame) -> go.Figure:
    """Flows from one window to the next, averaged over the stretch that is given. A sum would count members twice."""
    if transitions.empty:
        return figure([], 460)
    windows = roles.features.windows
    steps = windows.labels.index(transitions["to_window"].max()) - windows.labels.index(
        transitions["from_window"].min()
    )
    flows = transitions.groupby(["from_role", "to_role"], sort=False)["members"].sum() / steps
    flows = flows[flows >= 0.002 * flows.sum()].reset_index()
    colours = role_colours(roles) | dict.fromkeys(_OUTSIDE, GREY)
    sides = [[name for name in colours if name in set(flows[column])] for column in ("from_role", "to_role")]
    heights = []
    for names, column in zip(sides, ("from_role", "to_role"), strict=True):
        shares = (flows.groupby(column)["members"].sum()[names] / flows["members"].sum()).to_numpy()
        heights += list(0.8 * (shares.cumsum() - shares / 2) + 0.2 * (np.arange(len(names)) + 0.5) / len(names))
    nodes = {
        "label": [plain(_OUTSIDE.get(name, name)) for names in sides for name in names],
        "color": [colours[name] for names in sides for name in names],
        "x": [0.001] * len(sides[0]) + [0.999] * len(sides[1]),
        "y": heights,
        "pad": 14,
        "thickness": 16,
        "line": {"width": 0},
    }
    links = {
        "source": [sides[0].index(name) for name in flows["from_role"]],
        "target": [len(sides[0]) + sides[1].index(name) for name in flows["to_role"]],
        "value": flows["members"],
        "color": [faded(colours[name], 0.22 if name in _OUTSIDE else 0.38) for name in flows["from_role"]],
    }
    sankey = go.Sankey(
        node=nodes,
        link=links,
        arrangement="fixed",
        valueformat=",.1f",
        valuesuffix=f" members a {windows.unit}",
        textfont={"shadow": "none"},
    )
    return figure([sankey], 460, margin={"t": 16, "b": 24})


def members_by_windows(roles: Roles, directory: Directory, member_ids: pd.Index) -> go.Figure:
    """Each member's strongest role in each window, thinner where it is shared. Paler, it would pass for another."""
    features, labels = roles.features, roles.features.windows.labels
    place = pd.Index(features.member_ids.get_indexer(member_ids)).get_indexer(features.keys["member"])
    rows = np.flatnonzero(place >= 0)
    names, shown_ids = (
        [plain(shortened(label, 24)) for label in directory.labels(member_ids)],
        directory.ids(member_ids),
    )
    traces = []
    for role, (name, colour) in enumerate(role_colours(roles).items()):
        own = rows[roles.strongest[rows] == role]
        shares, windows = roles.memberships[own, role], features.keys["win"].to_numpy()[own]
        cells = zip(place[own], windows, shares, strict=True)
        # Bars rather than a heat map, since only bars can be clicked.
        traces.append(
            go.Bar(
                x=np.full(len(own), 0.92),
                base=windows - 0.46,
                y=place[own],
                orientation="h",
                width=0.88 * shares.round(1).clip(0.3),
                name=plain(name),
                marker={"color": colour},
                hovertext=[
                    f"<b>{names[member]}</b>, {labels[window]}<br>{plain(name)}: {share:.2f}"
                    for member, window, share in cells
                ],
                hoverinfo="text",
                customdata=clickable(shown_ids[place[own]]),
            )
        )
    ticks = list(range(0, len(labels), windows_per_tick(len(labels))))
    return figure(
        traces,
        100 + 19 * len(member_ids),
        barmode="overlay",
        xaxis={
            "tickvals": ticks,
            "ticktext": [labels[tick] for tick in ticks],
            "tickangle": 0,
            "range": [-0.5, len(labels) - 0.5],
            "showgrid": False,
        },
        yaxis={
            "tickvals": list(range(len(names))),
            "ticktext": names,
            "range": [len(names) - 0.5, -0.5],
            "showgrid": False,
            "tickfont": {"size": 12},
        },
    )
