"""How strongly two cases are tied: by their replies, or by the paper's affiliation vector space."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray
from scipy import sparse

from socroles_core.common import BoolArray, FloatArray, IntArray, counted
from socroles_core.community import Documents
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.pairs import guessed_share, meetings, presences, reply_pairs
from socroles_core.graph.chance import beyond_chance, expected_meetings
from socroles_core.settings import Period
from socroles_core.settings.graph import Affiliation, Strength
from socroles_core.subjects.sorting import Sorting

MUTUAL_BONUS = 0.3
REPEAT_BONUS = 0.1
PAIR_BUDGET = 3_000_000  # affiliations are paired in full, the smallest first, until so many pairs are made
ALWAYS_IN_FULL = 30  # cases
NEIGHBOURS_IN_TIME = 5
DIGITS = 6


@dataclass(frozen=True, eq=False)
class Ties:
    """Every tie once, with source < target, in that order. The ends are positions in `member_ids`."""

    member_ids: pd.Index
    source: IntArray
    target: IntArray
    strength: FloatArray
    measure: Strength
    notes: tuple[str, ...] = ()
    expected: FloatArray | None = None  # threads by chance; affiliation weights count nothing, and so have none

    def __len__(self) -> int:
        return len(self.strength)

    @cached_property
    def distinct(self) -> tuple[FloatArray, IntArray]:
        """The strengths that occur, rising, and how many ties have each."""
        return np.unique(self.strength, return_counts=True)

    @cached_property
    def beyond_chance(self) -> BoolArray:
        """Which pairs met more often than their activity explains; none where that is unknown."""
        if self.expected is None:
            return np.zeros(len(self), bool)
        return beyond_chance(self.ungraded().strength, self.expected)

    @cached_property
    def most_surprising(self) -> IntArray:
        """The positions of the ties beyond chance, from the highest multiple of what was expected."""
        marked = np.flatnonzero(self.beyond_chance)
        if self.expected is None:
            return marked
        return marked[np.argsort(self.expected[marked] / self.strength[marked], kind="stable")]

    def against_chance(self, chosen: IntArray | slice = slice(None)) -> dict[str, ExtensionArray]:
        """The columns `expected` and `beyond_chance` of the chosen ties, empty where they are unknown."""
        expected = (np.full(len(self), np.nan) if self.expected is None else self.expected)[chosen]
        return {
            "expected": pd.array(expected, float),
            "beyond_chance": pd.arrays.BooleanArray(self.beyond_chance[chosen], np.isnan(expected)),
        }

    def ungraded(self) -> "Ties":
        """Replies as whole threads, without the grades for mutuality and repetition."""
        return replace(self, strength=np.floor(self.strength)) if self.measure == "replies" else self

    def matrix(self, chosen: BoolArray | slice = slice(None), weighted: bool = True) -> sparse.csr_array:
        """The chosen ties as a symmetric sparse matrix."""
        source, size = self.source[chosen], len(self.member_ids)
        values = self.strength[chosen] if weighted else np.ones(len(source))
        upper = sparse.csr_array((values, (source, self.target[chosen])), shape=(size, size))
        return upper + upper.T

    def among(self, pairs: pd.DataFrame) -> BoolArray:
        """Which ties are between these pairs of `source` and `target`, the lower position first."""
        count = len(self.member_ids)
        wanted = pairs["source"].to_numpy(np.int64) * count + pairs["target"].to_numpy(np.int64)
        return np.isin(
            np.minimum(self.source, self.target).astype(np.int64) * count + np.maximum(self.source, self.target), wanted
        )

    def degrees(self, chosen: BoolArray | slice = slice(None), weighted: bool = False) -> np.ndarray:
        weights, size = self.strength[chosen] if weighted else None, len(self.member_ids)
        return np.bincount(self.source[chosen], weights, size) + np.bincount(self.target[chosen], weights, size)


def community_ties(
    activity: Activity, measure: Strength, by: Affiliation, period: Period, subjects: Sorting | None = None
) -> Ties:
    if measure == "affiliation":
        return affiliation_ties(
            activity.member_ids, presences(activity, by, period, subjects.coded if subjects else None)
        )
    pairs = reply_pairs(activity, period)
    notes = []
    if pairs.empty:
        notes.append(
            "The graph is empty: in these dates no member answers another."
            if activity.totals.knows_targets
            else "The graph is empty: nothing in the source shows who answers whom. Threads, parents, recipients, "
            "names in the text or exact times would."
        )
    elif (guessed := guessed_share(activity)) > 0.2:
        notes.append(
            f"{guessed:.0%} of answers are guessed from timing alone, so trust strong ties more than weak ones."
        )
    # Most pairs share one thread. Mutuality and repetition grade them, but never make up for a second thread.
    repeats = np.minimum(np.log2(pairs["replies"] / pairs["threads"]), 6)
    strength = pairs["threads"] + MUTUAL_BONUS * pairs["mutual_threads"] / pairs["threads"] + REPEAT_BONUS * repeats
    source, target = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    expected = _significant(expected_meetings(meetings(activity, period), source, target, len(activity.members)))
    return Ties(activity.member_ids, source, target, strength.to_numpy(float).round(2), measure, tuple(notes), expected)


def document_ties(documents: Documents) -> Ties:
    member_ids, sizes = pd.Index(documents.actors, dtype="str"), documents.affiliation_sizes
    named = documents.occurrences.sort_values(["affiliation", "document", "case"])
    found = (
        named.groupby(["affiliation", "case"], sort=False, observed=True)["count"].sum().reset_index(name="occurrences")
    )
    found = found.assign(
        documents=sizes.loc[found["affiliation"]].to_numpy(), case=member_ids.get_indexer(found["case"])
    )
    return affiliation_ties(member_ids, found, len(sizes))


def affiliation_ties(member_ids: pd.Index, found: pd.DataFrame, affiliations: int | None = None) -> Ties:
    """B = V'V, where case i weighs w = avecf x avetf x IAF in affiliation k.

    avecf = cf / tf and avetf = tf / |T_k|, so w = cf / |T_k| x log(|A| / af). `found` has a row for each case in
    each affiliation, grouped by affiliation and in order of arrival: case, occurrences (cf), documents (|T_k|).
    """
    affiliation, case, size = pd.factorize(found["affiliation"])[0], found["case"].to_numpy(int), len(member_ids)
    cases = np.bincount(affiliation)
    inverse_frequency = np.log((affiliations or len(cases)) / np.bincount(case)[case])
    weight = (found["occurrences"] / found["documents"]).to_numpy(float) * inverse_frequency

    rising = np.sort(cases)
    too_many = rising[np.cumsum(rising * (rising - 1) // 2) > PAIR_BUDGET]
    is_huge = cases >= max(too_many.min(initial=size + 1), ALWAYS_IN_FULL + 1)
    small = ~is_huge[affiliation]
    vectors = sparse.csr_array((weight[small], (affiliation[small], case[small])), shape=(len(cases), size))
    strengths = sparse.triu(vectors.T @ vectors, 1, format="csr")
    for gap in range(1, NEIGHBOURS_IN_TIME + 1):
        one = np.flatnonzero(~small[gap:] & (affiliation[gap:] == affiliation[:-gap]))
        ends = np.sort([case[one], case[one + gap]], axis=0)
        strengths += sparse.csr_array((weight[one] * weight[one + gap], tuple(ends)), shape=(size, size))
    strengths.eliminate_zeros()
    strengths.sort_indices()
    pairs = strengths.tocoo()

    notes = []
    if is_huge.any():
        notes.append(
            f"In {counted(is_huge.sum(), 'affiliation')} of {cases[is_huge].min():,} or more, each case is paired only "
            f"with the {2 * NEIGHBOURS_IN_TIME} who arrived nearest in time."
        )
    if everywhere := len(np.unique(case[inverse_frequency == 0])):
        notes.append(f"A weight of 0 (IAF), and so no tie, goes to {counted(everywhere, 'case')} in every affiliation.")
    if not pairs.nnz:
        notes.append("The graph is empty: no two cases with any weight share an affiliation.")
    return Ties(member_ids, pairs.row, pairs.col, _significant(pairs.data), "affiliation", tuple(notes))


def _significant(values: FloatArray) -> FloatArray:
    """Rounded, so that ties that differ only by the order of a sum are equal, and print as they are compared."""
    scale = 10.0 ** np.minimum(DIGITS - 1 - np.floor(np.log10(values)), 22)
    return np.maximum(np.round(values * scale), 1) / scale
