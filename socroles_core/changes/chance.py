"""Whether more members hold a pattern than would if the order of their windows meant nothing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from socroles_core.changes.histories import Histories
from socroles_core.changes.prefixspan import Steps, times_after
from socroles_core.common import BoolArray
from socroles_core.uncertainty import beyond_chance

# Fewer shuffles do for many members, since a support is then a sum of many draws.
SHUFFLED_HISTORIES = 100_000
LEAST_SHUFFLES, MOST_SHUFFLES = 5, 200


def against_chance(histories: Histories, patterns: Sequence[Steps], max_gap: int | None, seed: int) -> pd.DataFrame:
    """For each pattern: `expected`, its mean number of members over the shuffles, and `beyond_chance`."""
    random = np.random.default_rng(seed)
    shuffles = int(np.clip(SHUFFLED_HISTORIES // len(histories.member_ids), LEAST_SHUFFLES, MOST_SHUFFLES))
    orders = [histories.sequences(), *(histories.sequences(random) for _ in range(shuffles))]
    bits = np.stack([order.bits for order in orders], axis=-1)  # (items, words, members, orders)
    expected, tails = np.zeros((2, len(patterns)))
    # In sorted order a pattern follows those that begin as it does, and takes over the work on those steps.
    done: Steps = ()
    prefixes = [(np.arange(bits.shape[2]), ~np.zeros(bits.shape[1:], np.uint64))]
    for place in sorted(range(len(patterns)), key=patterns.__getitem__):
        steps = patterns[place]
        shared = next((at for at, (one, other) in enumerate(zip(done, steps, strict=False)) if one != other), len(done))
        del prefixes[shared + 1 :]
        for itemset in steps[shared:]:
            members, ends = prefixes[-1]
            if len(prefixes) > 1:
                ends = times_after(ends, max_gap)
            for item in itemset:
                ends = ends & bits[item].take(members, axis=1)
            can_hold = ends.any(axis=(0, 2))
            prefixes.append((members[can_hold], ends[:, can_hold]))
        holds, done = np.logical_or.reduce(prefixes[-1][1]), steps
        expected[place], tails[place] = holds[:, 1:].sum() / shuffles, _tail(holds)
    return pd.DataFrame({"expected": expected, "beyond_chance": beyond_chance(tails)})


def _tail(holds: BoolArray) -> float:
    """The chance of so many holders or more; NaN if no order matters. `holds` is (members, orders), the true one first.

    Each member holds it with a chance of their own. The sum is taken as a binomial of equal mean and variance.
    """
    times = holds.sum(axis=1)
    varies = times < holds.shape[1]
    if not varies.any():
        return np.nan
    chances, observed = times[varies] / holds.shape[1], int(holds[varies, 0].sum())
    draws = max(int(np.ceil(chances.sum() ** 2 / np.square(chances).sum() - 1e-9)), observed)
    return float(bdtrc(observed - 1, draws, chances.sum() / draws)) if observed else 1.0
