"""Roles over time: how many hold each in every window, and the flows from one window to the next."""

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray
from socroles_core.roles import Roles

ARRIVED, RETURNED, SILENT = "(arrived)", "(returned)", "(fell silent)"
AWAITED = "(not seen yet)"  # in a window that is unfinished


def role_sizes(roles: Roles) -> pd.DataFrame:
    """The sum of memberships, (windows, roles). A window's row adds up to its active members."""
    windows, window = roles.features.windows, roles.features.keys["win"].to_numpy()
    sizes = np.column_stack([np.bincount(window, role, len(windows.periods)) for role in roles.memberships.T])
    return pd.DataFrame(sizes, windows.labels, list(roles.names))


def transitions_of(roles: Roles) -> pd.DataFrame:
    """from_window, to_window, from_role, to_role and members: sums of mu(t) x mu(t + 1), with comings and goings."""
    features, shares, count = roles.features, roles.memberships, len(roles.names)
    labels = np.array(features.windows.labels)
    window, continues = features.keys["win"].to_numpy(), features.continues
    is_first, was_there = features.is_arrival, np.roll(continues, 1)
    next_is_over = window + 1 < features.windows.finished

    def per_window(weights: FloatArray) -> np.ndarray:
        return np.bincount(window, weights, len(labels))

    flows = np.zeros((len(labels) - 1, count + 2, count + 2))
    following = np.roll(shares, -1, axis=0) * continues[:, None]
    for role, own in enumerate(shares.T):
        for other in range(count):
            flows[:, role, other] = per_window(own * following[:, other])[:-1]
        flows[:, role, count] = per_window(own * (~continues & next_is_over))[:-1]
        flows[:, role, count + 1] = per_window(own * (~continues & ~next_is_over))[:-1]
        flows[:, count, role] = per_window(own * is_first)[1:]
        flows[:, count + 1, role] = per_window(own * (~is_first & ~was_there))[1:]
    step, source, target = np.nonzero(flows >= 5e-7)
    return pd.DataFrame(
        {
            "from_window": labels[step],
            "to_window": labels[step + 1],
            "from_role": np.array([*roles.names, ARRIVED, RETURNED])[source],
            "to_role": np.array([*roles.names, SILENT, AWAITED])[target],
            "members": flows[step, source, target],
        }
    )
