"""The threshold's slider, with what each of its stops keeps, and the histogram that it cuts."""

import numpy as np

from socroles_core.charts.threshold import cut_place, strengths_and_cut
from socroles_core.common import FloatArray
from socroles_core.graph import Graph
from socroles_core.live.scripts import Scene, slider

STOPS = 120
WIDTH, HEIGHT = 100, 60  # of the histogram, in the script's units
_HELP = "Ties at least this strong are kept. For replies, the whole number counts threads."


def cut_scene(graph: Graph, drawn: FloatArray) -> Scene:
    """`drawn` are the strengths of the ties in the picture, falling."""
    values, (strengths, counts) = _stops(graph), graph.ties.distinct
    chart = strengths_and_cut(graph)
    (low, high), axis = chart.layout.xaxis.range, chart.layout.xaxis
    dropped, kept, *curves = chart.data
    heights = dropped.y + kept.y

    def across(places: FloatArray) -> list[float]:
        return (WIDTH * (np.asarray(places) - low) / (high - low)).round(2).tolist()

    def up(densities: FloatArray) -> FloatArray:
        return (HEIGHT * densities / heights.max()).clip(max=HEIGHT).round(2)

    below = np.r_[0, counts.cumsum()][np.searchsorted(strengths, values)]
    stops = zip(
        values,
        len(graph.ties) - below,
        np.searchsorted(-drawn, -values, "right"),
        across(cut_place(graph.ties, values)),
        strict=True,
    )
    bars = zip(across(kept.x - kept.width / 2), across(low + kept.width), up(heights).tolist(), strict=True)
    return slider("threshold", "Threshold", values.tolist(), graph.threshold, _shortest_form(values), _HELP) | {
        "stops": [
            {
                "kept": f"{count:,} of {len(graph.ties):,} ties",
                "note": _decider(graph, value),
                "drawn": int(shown),
                "place": place,
            }
            for value, count, shown, place in stops
        ],
        "bars": list(bars),
        "curves": [
            {
                "points": np.column_stack([across(curve.x), HEIGHT - up(curve.y)]).round(2).ravel().tolist(),
                "colour": curve.line.color,
            }
            for curve in curves
        ],
        "ticks": [tick for tick in zip(across(axis.tickvals), axis.ticktext, strict=True) if 0 <= tick[0] <= WIDTH],
    }


def _stops(graph: Graph) -> FloatArray:
    """Strengths that occur; of many, a spread that is finer among the strong."""
    strengths = graph.ties.distinct[0]
    if (count := len(strengths)) > STOPS:
        places = np.r_[np.linspace(0, count - 1, STOPS - 20), count - np.geomspace(1, count / 100, 20)]
        strengths = strengths[places.astype(int)]
    return np.union1d(strengths, [graph.cut.threshold, graph.threshold])


def _decider(graph: Graph, threshold: float) -> str:
    return {
        "two_kinds": "Set between two kinds of tie",
        "share": f"By convention: about the strongest {100 * graph.cut.share:g}%",
        "paper": "Set by the paper's loop",
        "hand": "Set by hand",
    }[graph.at(threshold).decided_by]


def _shortest_form(stops: FloatArray) -> str:
    """The fewest digits that tell the stops apart."""
    forms = [f"{{:.{digits}g}}" for digits in range(3, 8)]
    return next((form for form in forms if len({form.format(stop) for stop in stops}) == len(stops)), "{}")
