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
INTENT_SHARES = {"asks": "ask_share", "tells": "tell_share", "answers": "answer_share", "discusses": "discuss_share"}
PERCENTAGES = ("negative_share", "thanks_share", *INTENT_SHARES.values())
_SHARES = (*PERCENTAGES, *DIRECTIONS)

_CONTENT_PLANE = {
    "across": {"messages": 1, "help_share": 1.5, "usual_words": 0.2},
    "up": {"ask_share": 1.3, "answer_share": 1, "tell_share": -1, "discuss_share": -1, "usual_words": 0.2},
}
IMAGINARY = 0.5  # messages, spread evenly over the intents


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
        """Back from standard scores to counts, and shares."""
        values = standard.reindex(columns=self.means.index, fill_value=0) * self.spreads + self.means
        is_own = values.columns.isin(self.features.own)
        counts = ~values.columns.isin(_SHARES) & ~is_own
        values.loc[:, counts] = np.expm1(values.loc[:, counts])
        values.loc[:, ~is_own] = values.loc[:, ~is_own].clip(lower=0)
        return values.drop(columns=list(DIRECTIONS), errors="ignore")

    @property
    def _sample(self) -> FloatArray:
        return np.nan_to_num(self.standard.iloc[sample_rows(len(self.standard), 20_000)].to_numpy())

    @cached_property
    def plane(self) -> FloatArray:
        """The map's two directions, (columns, 2): the principal ones, with the more active members to the right.

        Those would lay asking over telling, so where content is read, the directions are fixed.
        """
        if self.features.reads_content:
            fixed = pd.DataFrame(_CONTENT_PLANE).reindex(self.standard.columns).fillna(0).to_numpy()
            return fixed / np.linalg.norm(fixed, axis=0).clip(1e-9)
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
    return pd.concat([unscaled, _content(features)], axis=1) if features.reads_content else unscaled


def _content(features: Features) -> pd.DataFrame:
    """The shares are of the messages whose intent is known, and even in a row that has none."""
    content, messages = features.content, features.values["messages"]
    intents = content[list(INTENT_SHARES)]
    known = intents.sum(axis=1)
    shares = (intents.loc[:, intents.any()] + IMAGINARY / len(INTENT_SHARES)).div(known + IMAGINARY, axis=0)
    unscaled = shares.rename(columns=INTENT_SHARES)
    if "thanking" in content:
        unscaled["thanks_share"] = content["thanking"] / (messages + 1)
    return unscaled.join(np.log1p(content.filter(["usual_words", "subjects_spanned"])))
