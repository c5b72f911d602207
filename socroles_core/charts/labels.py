"""Placing labels so that none covers another. Positions are in pixels, with y upwards."""

from collections.abc import Sequence
from importlib.resources import files

from socroles_core.common import FloatArray

Box = tuple[float, float, float, float]  # the middle's x and y, width, height


def crowding_script() -> str:
    """JavaScript for a page with charts, which hides the labels that a narrow screen has no room for."""
    return files(__package__).joinpath("crowding.js").read_text(encoding="utf-8")


def apart(anchors: FloatArray, widths: Sequence[float], top: float, height: float = 26) -> list[float | None]:
    """For each anchor, how far above it (or below, if negative) its label goes, or None if there is no room.

    The picture runs from 0 to `top`. A label may lie two of its heights beyond, since the axis stretches to hold it.
    """
    taken: list[Box] = [(x, y, 16, 16) for x, y in anchors]
    lifts = []
    for (x, y), width in zip(anchors, widths, strict=True):
        options = [sign * height * step for step in range(1, 6) for sign in (1, -1)]
        options = [lift for lift in options if -2 * height <= y + lift <= top + 2 * height]
        lift = next((lift for lift in options if _is_free((x, y + lift, width, height), taken)), None)
        taken.append((x, y + (lift or 0), width, height))
        lifts.append(lift)
    return lifts


def _is_free(box: Box, taken: list[Box]) -> bool:
    x, y, width, height = box
    return all(
        abs(x - other[0]) >= (width + other[2]) / 2 or abs(y - other[1]) >= (height + other[3]) / 2 for other in taken
    )
