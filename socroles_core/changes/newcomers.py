"""How newcomers fare, by the role in which they start."""

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import row_keys
from socroles_core.roles import Roles
from socroles_core.uncertainty import Resamples, interval, ratio

# Each outcome is to be active in one of these windows after the first.
OUTCOMES = {"next": (1,), "later": (2, 3)}


def newcomer_outcomes(roles: Roles, seed: int) -> pd.DataFrame:
    """role, outcome, the `newcomers` that it can be told of, their `share`, and share_low to share_high for 90%.

    A newcomer counts for each role by their membership. The first window is left out, since all look new in it.
    """
    features = roles.features
    member, win = (features.keys[name].to_numpy(np.int64) for name in ("member", "win"))
    cells = row_keys(features.keys, "win")
    resamples, tables = Resamples(len(features.member_ids), seed), []
    for outcome, steps in OUTCOMES.items():
        rows = np.flatnonzero(features.is_arrival & (win > 0) & (win + max(steps) < features.windows.finished))
        holds = np.any([np.isin(cells[rows] + step, cells) for step in steps], axis=0)
        began = roles.memberships[rows]
        stayed = began * holds[:, None]
        low, high = interval(ratio(resamples.sums(member[rows], stayed), resamples.sums(member[rows], began)))
        table = {"role": roles.names, "outcome": outcome, "newcomers": began.sum(axis=0)}
        table |= {"share": ratio(stayed.sum(axis=0), began.sum(axis=0)), "share_low": low, "share_high": high}
        tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True)
