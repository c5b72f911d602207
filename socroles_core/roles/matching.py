"""Which role of one fit is which of another, by their profiles and the Hungarian method."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment


def profile_gaps(one: pd.DataFrame, other: pd.DataFrame) -> np.ndarray:
    """Root mean square gap between every two profiles, in standard deviations, over the columns that they share."""
    shared = one.columns.intersection(other.columns)
    gaps = one[shared].to_numpy(float)[:, None] - other[shared].to_numpy(float)[None]
    return np.sqrt(np.nansum(np.square(gaps), axis=2) / np.isfinite(gaps).sum(axis=2).clip(1))


def matched(one: pd.DataFrame, other: pd.DataFrame, within: ArrayLike = np.inf) -> dict[int, int]:
    """Positions in `one` to positions in `other`, each used once, for the pairs no farther apart than `within`.

    That is one distance, or one for each profile of `one`.
    """
    gaps, reach = profile_gaps(one, other), np.broadcast_to(np.asarray(within, float), len(one))
    pairs = zip(*linear_sum_assignment(np.square(np.minimum(gaps, 2 * reach[:, None]))), strict=True)
    return {int(own): int(partner) for own, partner in pairs if gaps[own, partner] <= reach[own]}
