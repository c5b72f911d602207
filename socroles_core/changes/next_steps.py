"""Where those who hold a role are in the next window, as shares with intervals."""

import numpy as np
import pandas as pd

from socroles_core.changes.transitions import SILENT
from socroles_core.common import FloatArray, IntArray
from socroles_core.roles import Roles
from socroles_core.uncertainty import Resamples, interval, ratio


def step_shares(roles: Roles, resamples: Resamples, member: IntArray) -> tuple[pd.DataFrame, FloatArray]:
    """from_role, to_role, share and the `rows` that it is a share of; and the shares in each resample.

    `member` is each row's place in the resamples. Steps into an unfinished window do not count.
    """
    features, shares = roles.features, roles.memberships
    counts = features.keys["win"].to_numpy() + 1 < features.windows.finished
    goes_on = features.continues[:, None]
    following = np.column_stack([np.roll(shares, -1, axis=0) * goes_on, ~goes_on])[counts]
    tables, draws = [], []
    for name, own in zip(roles.names, shares[counts].T, strict=True):
        steps = own[:, None] * following
        table = {"from_role": name, "to_role": [*roles.names, SILENT], "rows": own.sum()}
        tables.append(pd.DataFrame(table).assign(share=ratio(steps.sum(axis=0), own.sum(keepdims=True))))
        sums = resamples.sums(member[counts], steps)
        draws.append(ratio(sums, sums.sum(axis=1, keepdims=True)))
    return pd.concat(tables, ignore_index=True), np.hstack(draws)


def next_steps_of(roles: Roles, seed: int) -> pd.DataFrame:
    """from_role, to_role, share, share_low and share_high: a 90% interval, with the roles held as they were fitted."""
    features = roles.features
    table, draws = step_shares(roles, Resamples(len(features.member_ids), seed), features.keys["member"].to_numpy())
    table[["share_low", "share_high"]] = interval(draws).T
    return table.drop(columns="rows")
