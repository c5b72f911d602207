"""Rows on a common scale: what the `balanced` distance clusters, and what every role is described by."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray
from socroles_core.features.sums.windows import Features
from socroles_core.roles.solver import sample_rows

DIRECTIONS = ("help_share", "own_share")  # where a row's messages go, whatever their number
_SHARES = ("negative_share", *DIRECTIONS)


@dataclass(frozen=True, eq=False)
class Scores:
    features: Features
    standard: pd.DataFrame  # standardised log1p counts and shares; columns that never vary are left out
    means: pd.Series
    spreads: pd.Series

    def applied_to(self, features: Features) -> Self:
        """Other rows on this scale. A column that they lack is unknown."""
        standard = (_unscaled(features) - self.means) / self.spreads
        return replace(self, features=features, standard=standard[self.standard.columns])

    def natural(self, standard: pd.DataFrame) -> pd.DataFrame:
        """Back from standard scores to counts, and the share of negative words."""
        values = standard.reindex(columns=self.means.index, fill_value=0) * self.spreads + self.means
        is_own = values.columns.isin(self.features.own)
        counts = ~values.columns.isin(_SHARES) & ~is_own
        values.loc[:, counts] = np.expm1(values.loc[:, counts])
        values.loc[:, ~is_own] = values.loc[:, ~is_own].clip(lower=0)
        return values.drop(columns=list(DIRECTIONS), errors="ignore")

    @property
    def _sample(self) -> FloatArray:
        return np.nan_to_num(self.standard.to_numpy()[sample_rows(len(self.standard), 20_000)])

    @cached_property
    def plane(self) -> FloatArray:
        """The two principal directions, (columns, 2), with the more active members to the right."""
        sample = self._sample
        directions = np.zeros((2, sample.shape[1]))
        found = np.linalg.svd(sample, full_matrices=False).Vh[:2]
        directions[: len(found)] = found * np.where(found.sum(axis=1, keepdims=True) < 0, -1, 1)
        return directions.T

    @cached_property
    def explained(self) -> FloatArray:
        """The share of the standard scores' variance that lies along each of those two."""
        sample = self._sample
        return np.square(sample @ self.plane).sum(axis=0) / (np.square(sample).sum() or 1)


def scores_of(features: Features) -> Scores:
    """Fit the scale to these rows."""
    unscaled = _unscaled(features)
    means, spreads = unscaled.mean().fillna(0), unscaled.std(ddof=0).fillna(0)
    return Scores(features, ((unscaled - means) / spreads).loc[:, spreads > 1e-9], means, spreads)


def _unscaled(features: Features) -> pd.DataFrame:
    """Counts as logarithms, and shares drawn towards the middle so that one message decides little."""
    values = features.values
    counts = values.drop(columns=["sequence", "positive", "negative"], errors="ignore")
    unscaled = np.log1p(counts.astype(float).clip(lower=0))
    unscaled[list(features.own)] = values[list(features.own)]  # as they were given
    if "positive" in values:
        unscaled["negative_share"] = (values["negative"] + 1) / (values["positive"] + values["negative"] + 5)
    if "helps" in values:
        unscaled["help_share"] = (values["helps"] + 0.5) / (values["messages"] + 1)
    if "follow_ups" in values:
        unscaled["own_share"] = (values["threads"] + values["follow_ups"] + 0.5) / (values["messages"] + 1)
    return unscaled
