"""The role map as a scene: a dot for each member and window."""

import numpy as np
import pandas as pd

from socroles_core.audience import Directory
from socroles_core.charts.roles import map_directions
from socroles_core.charts.style import ink_on, role_colours
from socroles_core.live.scripts import Scene
from socroles_core.roles import Roles, inspection

HEIGHT = 300


def role_scene(roles: Roles, directory: Directory | None) -> Scene:
    """Without a directory, nobody is named."""
    drawn, colours = inspection.whole_lives(roles), role_colours(roles)
    points = drawn.points
    # In the order of their places, since that of their ids would tell something under pseudonyms.
    points = points.sort_values(["window", "x", "y"], kind="stable", ignore_index=True)
    members, member_ids = pd.factorize(points["member_id"].astype("str"))
    places = points[["x", "y"]].to_numpy()
    middle, wins = (places.min(axis=0) + places.max(axis=0)) / 2, points["window"].cat.codes
    x, y = (places - middle).round(3).T.tolist()
    windows = roles.features.windows
    return {
        "name": "role-map",
        "about": f"A map of {len(member_ids):,} members, coloured by role.",
        "height": HEIGHT,
        "extent": np.ptp(places, axis=0).clip(min=0.1).tolist(),
        "names": directory.labels(member_ids).tolist() if directory else [""] * len(member_ids),
        "ids": directory.ids(member_ids).tolist() if directory else None,
        "dots": {
            "member": members.tolist(),
            "x": x,
            "y": y,
            "kind": points["role"].tolist(),
            "alpha": (0.8 * points["membership"] ** 2).round(1).clip(0.2).tolist(),
            "window": wins.tolist(),
        },
        "kinds": [{"name": name, "colour": colour} for name, colour in colours.items()],
        "flags": [
            {"text": name, "fill": colour, "ink": ink_on(colour), "x": x, "y": y}
            for (name, colour), (x, y) in zip(colours.items(), (drawn.centres - middle).round(3).tolist(), strict=True)
        ],
        "axes": map_directions(roles),
        "windows": [
            {"label": windows.spoken(win), "dots": list(range(*wins.searchsorted([win, win + 1]).tolist()))}
            for win in range(len(windows.periods))
        ],
    }
