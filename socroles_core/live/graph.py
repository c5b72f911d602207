"""The social graph as a scene."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.audience import View
from socroles_core.charts.style import GREY, GROUP_COLOURS
from socroles_core.common import IntArray, counted, shortened
from socroles_core.features.sums.activity import row_keys
from socroles_core.graph import Graph
from socroles_core.graph.layout import Layout
from socroles_core.live.cut import cut_scene
from socroles_core.live.scripts import Scene
from socroles_core.roles import Roles

HEIGHT = 500
NAME_LENGTH = 30


@dataclass(frozen=True)
class Colouring:
    """A category for each drawn member, and the categories' colours in the legend's order."""

    categories: list[str]
    colours: dict[str, str]
    roles: Roles | None = None  # where the categories are these, a window shows the roles that were held in it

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
    def by(cls, categories: pd.Series, colours: dict[str, str], roles: Roles | None = None) -> "Colouring":
        return cls([name if name in colours else "None" for name in categories], colours | {"None": GREY}, roles)


def group_names(analysis: View) -> dict[int, str]:
    """By group, from 0, such as "android, 2016–2019"."""
    if not analysis.has_messages:
        return {}
    names = {}
    for group, first, last, subject in analysis.group_themes.itertuples():
        years = f"{first}" if first == last else f"{first}–{last}"
        names[group] = f"{_in_short(subject)}, {years}" if isinstance(subject, str) else years
    return names


def drawn_part(graph: Graph, layout: Layout, focus: str | None = None) -> str:
    """Says which part of the graph the picture shows."""
    marks = ""
    if len(layout.marked):
        beyond = graph.ties.beyond_chance if focus is None else graph.ties_of(focus)["beyond_chance"]
        marks = f" Pink, as beyond chance: {len(layout.marked)} of {beyond.sum():,}."
    if focus is not None:
        drawn, partners = len(layout.members) - 1, layout.of_members - 1
        which = "Their" if drawn == partners else f"The closest {drawn:,} of their"
        return f"{which} {counted(partners, 'partner')}.{marks}"
    members, ties = len(layout.members), len(layout.ties)
    whom = "All" if members == layout.of_members else f"The {members:,} of the largest groups, out of"
    which = "all" if ties == layout.of_ties else f"the strongest {ties:,} of the"
    among = counted(layout.of_ties, "tie")
    return f"{whom} {layout.of_members:,} members with a tie, and {which} {among} among them.{marks}"


def graph_scene(
    analysis: View, layout: Layout, colouring: Colouring, focus: str | None = None, plays: bool = False
) -> Scene:
    """With the ties strongest first, so that any threshold draws the first so many. Only the whole layout `plays`."""
    graph, directory = analysis.graph, analysis.directory
    member_ids, places = graph.ties.member_ids[layout.members], layout.places
    x, y = (places - (places.min(axis=0) + places.max(axis=0)) / 2).round(4).T.tolist()
    kinds = pd.Index(colouring.colours).get_indexer(colouring.categories)
    used = set(colouring.categories) | set(colouring.roles.names if colouring.roles else ())
    return {
        "name": "graph",
        "about": f"The graph. {drawn_part(graph, layout, focus)}",
        "height": HEIGHT,
        "extent": np.ptp(places, axis=0).clip(min=0.5).tolist(),
        "names": [shortened(label, NAME_LENGTH) for label in directory.labels(member_ids)],
        "ids": directory.ids(member_ids).tolist() if analysis.has_messages else None,
        "focus": None if focus is None else 0,
        "dots": {"member": list(range(len(x))), "x": x, "y": y, "kind": kinds.tolist()},
        "kinds": [
            {"name": name, "colour": colour, "isUnused": name not in used} for name, colour in colouring.colours.items()
        ],
        "ties": {
            "one": layout.ends[:, 0].tolist(),
            "other": layout.ends[:, 1].tolist(),
            "marked": layout.marked.tolist(),
        },
        "cut": cut_scene(graph, graph.ties.strength[layout.ties]),
        "windows": _windows(analysis, layout, colouring.roles) if plays and analysis.has_messages else [],
    }


def _windows(analysis: View, layout: Layout, roles: Roles | None) -> list[Scene]:
    """From the first to the last window in which a drawn tie was alive. The dots are the members of those ties."""
    played, windows = analysis.played_ties, analysis.windows
    ties, wins = played["tie"].to_numpy(), played["win"].to_numpy()
    cells = pd.Index(row_keys(roles.features.keys, "win")) if roles else None
    found = []
    for win in range(wins[0], wins[-1] + 1) if len(wins) else ():
        own = ties[slice(*wins.searchsorted([win, win + 1]))]
        dots = np.unique(layout.ends[own])
        found.append({"label": windows.spoken(win), "dots": dots.tolist(), "ties": own.tolist()})
        if roles and cells is not None:
            rows = cells.get_indexer(row_keys(pd.DataFrame({"member": layout.members[dots], "win": win}), "win"))
            found[-1]["kinds"] = np.where(rows < 0, len(roles.names), roles.strongest[rows]).tolist()
    return found


def _in_short(subject: str) -> str:
    """The first of a subject's terms, which is all that a legend has room for."""
    return shortened(subject.partition(", ")[0], 24)
