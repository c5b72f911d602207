"""Sliders for one variable's breakpoints. Moving one pushes its neighbours along, so no order is ever invalid."""

import numpy as np
import streamlit as st

from pages.shared import controls, moving, workspace
from socroles_core import live
from socroles_core.charts.classes import SHARES, corners_of, place_of
from socroles_core.classes import ABOUT, Classes
from socroles_core.classes.terms import Breakpoints, all_eight
from socroles_core.settings.classes import Variable

_LINKED = ("Low until", "Medium from", "Medium until", "High from")
_APART = (
    "Low starts to fall",
    "Medium starts to rise",
    "Low ends",
    "Medium is full",
    "Medium starts to fall",
    "High starts to rise",
    "Medium ends",
    "High is full",
)


def pushed(points: Breakpoints, moved: int, value: float) -> Breakpoints:
    return (
        *(min(point, value) for point in points[:moved]),
        value,
        *(max(point, value) for point in points[moved + 1 :]),
    )


def changed_by(move: moving.Move, classes: Classes, variable: Variable) -> dict[str, Breakpoints]:
    """The setting after a move of one breakpoint."""
    return {f"classes.terms.{variable}": pushed(classes.breakpoints[variable], int(move.name), move.value)}


def sliders(classes: Classes, variable: Variable) -> None:
    space = workspace.current()
    setting, points = f"classes.terms.{variable}", tuple(map(float, classes.breakpoints[variable]))
    stops = sorted({*_stops(classes, variable), *map(float, classes.measures.defaults[variable]), *points})
    form = "{:.0%}" if variable in SHARES else "{:,g}"
    stops = [stop for stop in stops if stop in points or form.format(stop) not in map(form.format, points)]

    labels, help = (
        _LINKED if len(points) == len(_LINKED) else _APART,
        f"In {ABOUT[variable].unit}. It pushes the others along.",
    )
    scene = {
        "sliders": [
            live.slider(str(place), label, stops, points[place], form, help) for place, label in enumerate(labels)
        ],
        "chart": '[class*="st-key-chart-terms"]',
        "places": place_of(variable, stops).tolist(),
        "corners": [{"slider": place, "height": degree} for place, degree in corners_of(points)],
    }
    moving.show("terms", scene, lambda move: space.update(changed_by(move, classes, variable)), "corners")
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        controls.showing(
            st.toggle,
            "Set all eight apart",
            f"{setting}-apart",
            labels is _APART,
            lambda apart: space.update({setting: all_eight(points) if apart else points[::2]}),
            help="Linked, one term rises as the other falls, and the three sum to 1.",
        )
        if getattr(space.settings.classes.terms, variable):
            st.button(
                "Back to calibrated",
                type="tertiary",
                icon=":material/undo:",
                on_click=space.update,
                args=({setting: None},),
                help="Use this community's own breakpoints again.",
            )


def _stops(classes: Classes, variable: Variable) -> list[float]:
    if variable in SHARES:
        return (np.arange(101) / 100).tolist()
    if variable == "creativeness":
        return (np.arange(81) / 20).tolist()
    top = max(classes.measures.values[variable].max(), 1.5 * classes.measures.defaults[variable][-1], 30)
    return [*map(float, range(20)), *(float(f"{stop:.2g}") for stop in np.geomspace(20, top, 40))]
