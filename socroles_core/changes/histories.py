"""Members' histories as sequences of items, as they happened or with their windows shuffled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.changes.prefixspan import Sequences
from socroles_core.common import BoolArray, IntArray
from socroles_core.roles.result import LEVELS, Roles, levels


@dataclass(frozen=True, eq=False)
class Histories:
    """An item for each role and level, and two for the first window of a silence: a pause ends, and gone does not."""

    member_ids: pd.Index
    member: IntArray  # of each row, in order
    window: IntArray
    items: IntArray  # (rows, roles); -1 where the level is too low to count
    falls_silent: BoolArray  # after each row

    @property
    def pause(self) -> int:
        return self.items.shape[1] * len(LEVELS)

    @property
    def gone(self) -> int:
        return self.pause + 1

    def sequences(self, random: np.random.Generator | None = None) -> Sequences:
        """With `random`, each member's rows change places among that member's windows. Silences stay where they are."""
        items = self.items
        if random is not None:
            items = items[np.argsort(self.member + random.random(len(items)), kind="stable")]
        row, role = np.nonzero(items >= 0)
        silent, is_last = np.flatnonzero(self.falls_silent), np.r_[np.diff(self.member) > 0, True]
        return Sequences.of(
            np.r_[self.member[row], self.member[silent]],
            np.r_[self.window[row], self.window[silent] + 1],
            np.r_[items[row, role], np.where(is_last[silent], self.gone, self.pause)],
            len(self.member_ids),
            self.gone + 1,
        )


def histories_of(roles: Roles, include_low: bool) -> Histories:
    features, level = roles.features, levels(roles.memberships)
    members, member = np.unique(features.keys["member"], return_inverse=True)
    window = features.keys["win"].to_numpy()
    items = np.where((level > 0) | include_low, np.arange(len(roles.names), dtype=np.int8) * len(LEVELS) + level, -1)
    falls_silent = ~features.continues & (window + 1 < features.windows.finished)
    return Histories(features.member_ids[members], member, window, items, falls_silent)
