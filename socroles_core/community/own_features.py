"""Columns of a researcher's own, by member or by member and window."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from socroles_core.settings import Window


@dataclass(frozen=True, eq=False)
class OwnFeatures:
    values: pd.DataFrame  # numbers, by member_id, or by member_id and the window's label
    window: Window | None  # the length of those windows

    @cached_property
    def digest(self) -> str:
        rows = pd.util.hash_pandas_object(self.values.sort_index()).to_numpy().tobytes()
        return hashlib.sha256(repr(list(self.values)).encode() + rows).hexdigest()[:32]
