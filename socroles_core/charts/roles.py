"""Charts of roles and of how they were fitted."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from socroles_core.audience import Directory
from socroles_core.charts.labels import apart
from socroles_core.charts.overview import labelled_bars
from socroles_core.charts.style import (
    ACCENT,
    GREY,
    SECOND,
    axis,
    clickable,
    faded,
    figure,
    ink_on,
    plain,
    role_colours,
    window_axis,
)
from socroles_core.common import FloatArray, listed
from socroles_core.roles import Roles, inspection
from socroles_core.roles.inspection import RoleMap
from socroles_core.roles.naming import column_labels
from socroles_core.roles.scores import PERCENTAGES

MAP_HEIGHT = 300
_TITLE_LENGTHS = (50, 42)  # of a line across the map and up it
_PIXELS_ACROSS = (210, 900)  # of the map on a phone and on a laptop
SURVEY_MEASURES = {
    "high_share": "Rows with one clear role",
    "partition_coefficient": "Partition coefficient",
    "silhouette": "Fuzzy silhouette",
    "xie_beni": "Xie-Beni (lower is better)",
}


def role_mix(roles: Roles) -> go.Figure:
    shares = pd.Series(roles.shares, roles.names)
    return labelled_bars(
        shares, list(role_colours(roles).values()), [f"{share:.0%}" for share in shares], 252 // max(len(shares), 6) + 8
    )


def role_map(roles: Roles, directory: Directory | None = None, drawn: RoleMap | None = None) -> go.Figure:
    """A dot for each member and window, paler where it is shared among roles. Without a directory, no names."""
    drawn, colours = drawn or inspection.role_map(roles), role_colours(roles)
    traces = []
    for role, (name, colour) in enumerate(colours.items()):
        points = drawn.points[drawn.points["role"] == role]
        hover: dict[str, Any] = {"hoverinfo": "skip"}
        if directory:
            who = zip(directory.labels(points["member_id"]), points["window"], points["membership"], strict=True)
            hover = {
                "hovertext": [
                    f"<b>{plain(label)}</b>, {window}<br>{plain(name)}: {share:.2f}" for label, window, share in who
                ],
                "hoverinfo": "text",
                "customdata": clickable(directory.ids(points["member_id"])),
            }
        marker = {"color": colour, "size": 7, "opacity": (0.8 * points["membership"] ** 2).round(1).clip(0.2)}
        traces.append(
            go.Scatter(x=points["x"].round(3), y=points["y"].round(3), mode="markers", marker=marker, **hover)
        )
        if drawn.trails is not None:
            x, y = drawn.trails[:, role].T
            traces.append(go.Scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 4}, hoverinfo="skip"))
    is_drawn = np.isfinite(drawn.centres[:, 0])
    centres, names = drawn.centres[is_drawn], [name for name, shown in zip(colours, is_drawn, strict=True) if shown]
    outline = {"color": "#FFFFFF", "width": 2}
    marker = {"color": [colours[name] for name in names], "size": 16, "symbol": "diamond", "line": outline}
    traces.append(go.Scatter(x=centres[:, 0], y=centres[:, 1], mode="markers", marker=marker, hoverinfo="skip"))

    extent = np.vstack([drawn.points[["x", "y"]].to_numpy(), centres])
    height = MAP_HEIGHT + 30 * max(len(roles.names) - 5, 0)
    lifts = _label_lifts((centres - extent.min(axis=0)) / np.ptp(extent, axis=0).clip(1e-9), names, height - 90)
    labels = [
        {
            "x": x,
            "y": y,
            "ax": 0,
            "ay": -lift,
            "text": plain(name),
            "bgcolor": colours[name],
            "borderpad": 3,
            "font": {"color": ink_on(colours[name]), "size": 12},
            "arrowcolor": colours[name],
            "arrowhead": 0,
            "standoff": 7,
        }
        for name, (x, y), lift in zip(names, centres, lifts, strict=True)
    ]
    labels.sort(key=lambda label: -abs(label["ay"]))  # a long pointer passes under the nearer labels
    axes = [
        axis(title, showticklabels=False, showgrid=False, showline=True)
        for title in map(plain, map_directions(roles), _TITLE_LENGTHS)
    ]
    return figure(traces, height, showlegend=False, annotations=labels, xaxis=axes[0], yaxis=axes[1])


def _label_lifts(places: FloatArray, names: list[str], pixels_up: int) -> list[float]:
    """For places from 0 to 1. Labels are set apart for a phone if all fit there, and so for any wider screen too."""
    for pixels_across in _PIXELS_ACROSS:
        lifts = apart(places * [pixels_across, pixels_up], [6.3 * len(name) + 12 for name in names], pixels_up)
        if None not in lifts:
            break
    return [lift or 0 for lift in lifts]


def map_directions(roles: Roles) -> list[str]:
    """What the map's two axes stand for."""
    scores, labels = roles.model.space.scores, column_labels(roles.features)
    titles: list[str] = []
    for direction, share in zip(scores.plane.T, scores.explained, strict=True):
        leading = [scores.standard.columns[column] for column in np.argsort(-direction)[:2] if direction[column] > 0.2]
        more = f"More {listed(labels[column].lower() for column in leading)} →" if leading else ""
        explained = "" if roles.features.reads_content else f"({share:.0%}\u00a0of\u00a0the\u00a0variance)"
        titles.append(f"{more} {explained}".strip() if share else "")
    return titles


def role_profiles(roles: Roles, stability: pd.DataFrame | None = None) -> go.Figure:
    """Each role's typical values, coloured by how far they lie from the mean row, and perhaps their intervals."""
    profiles, labels = roles.profiles.filter(roles.typical.columns), column_labels(roles.features)

    def cell(role: str, column: str) -> str:
        form = "{:.0%}" if column in PERCENTAGES else "{:,.1f}"
        value = form.format(roles.typical.at[role, column])
        if stability is None:
            return value
        low, high = (form.format(stability.at[role, f"{column}_{end}"]) for end in ("low", "high"))
        return f"{value}<br><sub>{low} to {high}</sub>"

    texts = [[cell(role, column) for role in roles.names] for column in profiles.columns]
    heat = go.Heatmap(
        z=profiles.to_numpy().T,
        x=[plain(name, 12) for name in roles.names],
        y=[plain(labels[column]) for column in profiles.columns],
        text=texts,
        texttemplate="%{text}",
        textfont={"color": "#232838"},
        colorscale=[[0, faded("#E68A2E", 0.6)], [0.5, faded(GREY, 0.08)], [1, faded(ACCENT, 0.65)]],
        zmin=-2,
        zmax=2,
        xgap=3,
        ygap=3,
        showscale=False,
        hovertemplate="%{z:+.1f} standard deviations from the mean<extra></extra>",
    )
    xaxis = {"side": "top", "tickangle": 0, "showgrid": False, "tickfont": {"size": 12}}
    return figure(
        [heat],
        70 + (28 if stability is None else 42) * len(profiles.columns),
        xaxis=xaxis,
        yaxis={"autorange": "reversed", "showgrid": False, "type": "category"},
    )


def survey_grid(surveyed: pd.DataFrame, measure: str) -> go.Figure:
    grid = surveyed.pivot(index="m", columns="c", values=measure)
    goodness = -np.log(grid.clip(lower=1e-9)) if measure == "xie_beni" else grid
    heat = go.Heatmap(
        z=goodness.to_numpy(),
        x=grid.columns,
        y=[f"{m:g}" for m in grid.index],
        text=grid.map(lambda value: f"{value:.2f}" if value < 100 else "over 100").to_numpy(),
        texttemplate="%{text}",
        textfont={"color": "#232838"},
        colorscale=[[0, faded(ACCENT, 0.05)], [1, faded(ACCENT, 0.65)]],
        xgap=3,
        ygap=3,
        showscale=False,
        hoverinfo="skip",
    )
    return figure(
        [heat],
        280,
        xaxis=axis("Number of roles, c", dtick=1, showgrid=False),
        yaxis=axis("Fuzziness, m", type="category", showgrid=False),
    )


def objective_curve(steps: pd.DataFrame, step: int) -> go.Figure:
    """J by iteration. Each phase has a J of its own, so each is a line of its own."""
    phases = steps.groupby("phase", sort=False)
    colours = (GREY, ACCENT, SECOND, "#8E6BD0", "#CC79A7") if len(phases) > 1 else (ACCENT,)
    lines = [
        go.Scatter(
            x=own.index,
            y=own["objective"] / own["rows"],
            name=str(phase),
            mode="lines+markers",
            line={"color": colour},
            marker={"size": 4},
        )
        for (phase, own), colour in zip(phases, colours, strict=False)
    ]
    marker = {"size": 15, "color": faded("#E69F00", 0.8)}
    now = go.Scatter(
        x=[step],
        y=[steps.loc[step, "objective"] / steps.loc[step, "rows"]],
        marker=marker,
        showlegend=False,
        hoverinfo="skip",
    )
    return figure([*lines, now], MAP_HEIGHT, xaxis=axis("Iteration"), yaxis=axis("J per row"), showlegend=True)


def role_drift(roles: Roles) -> go.Figure:
    drift = roles.drift()
    lines = [
        go.Scatter(x=drift.index, y=drift[name], name=plain(name), mode="lines+markers", line={"color": colour})
        for name, colour in role_colours(roles).items()
    ]
    return figure(lines, 320, xaxis=window_axis(len(drift)), yaxis=axis("Standard deviations", rangemode="tozero"))
