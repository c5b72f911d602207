"""Placing every thread among a model's subjects."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from socroles_core.common import FloatArray, IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.subjects.model import Model, weights_of
from socroles_core.subjects.texts import FIRST_MESSAGES, Read, in_parts, summed
from socroles_core.subjects.vectors import squares_of

LEAST_DEGREE = 0.2  # smaller ones are not kept
_AT_ONCE = 100_000  # threads


@dataclass(frozen=True, eq=False)
class Placed:
    model: Model  # with only the words that the analysed messages hold
    # By thread, the main subject first: its `key`, the `degree` of membership, and how `typical` of it the thread is.
    degrees: pd.DataFrame


def placed_by(model: Model, activity: Activity) -> Placed:
    """score = the sum over a thread's terms of its weight times the subject's; degree = score² / the sum of those

    A thread whose best score, over its size, is under that subject's `least_fit` has no subject.
    """
    chosen = "by_person" if model.subjects else "false"
    messages = activity.frame(FIRST_MESSAGES.format(source="acts", chosen=chosen))
    places, threads = pd.factorize(messages["thread"], sort=True)
    terms, weights = weights_of(model.subjects)
    scores, squares = np.zeros((len(threads), len(model.subjects)), np.int32), np.zeros(len(threads))
    held = set[str]()
    for rows, own, own_squares, own_terms in in_parts(
        activity.history.community, messages, partial(_scored, terms, weights)
    ):
        groups, distinct = pd.factorize(places[rows])
        scores[distinct] += summed(own, groups, len(distinct)).toarray().astype(np.int32)
        squares[distinct] += np.bincount(groups, own_squares)
        held.update(own_terms)
    sizes = np.sqrt(squares).clip(min=1)
    parts = [slice(start, start + _AT_ONCE) for start in range(0, max(len(threads), 1), _AT_ONCE)]
    usual = np.median(sizes) if len(sizes) else 1.0
    degrees = pd.concat(_degrees(model, threads[part], scores[part], sizes[part], usual) for part in parts)
    return Placed(model.with_only(held), degrees)


def _scored(
    terms: pd.Index, weights: sparse.csr_array, read: Read, rows: IntArray
) -> tuple[IntArray, sparse.csr_array, IntArray, pd.Index]:
    places = terms.get_indexer(read.terms)
    known = np.flatnonzero(places >= 0)
    return rows, read.weights[:, known] @ weights[places[known]], squares_of(read), read.terms[known]


def _degrees(model: Model, threads: pd.Index, scores: IntArray, sizes: FloatArray, usual_size: float) -> pd.DataFrame:
    best, shares = scores.max(axis=1, initial=0), scores.astype(float) ** 2
    shares /= shares.sum(axis=1, keepdims=True).clip(min=1)
    is_best = scores == best[:, None]
    fits = is_best & (scores > 0) & (scores / sizes[:, None] >= [subject.least_fit for subject in model.subjects])
    rows, columns = np.nonzero((is_best | (shares >= LEAST_DEGREE)) & fits.any(axis=1, keepdims=True))
    order = np.lexsort((-scores[rows, columns], rows))
    rows, columns = rows[order], columns[order]
    # A thread of three words may fit perfectly, and is still no good example.
    typical = shares[rows, columns] * scores[rows, columns] / np.maximum(sizes[rows], usual_size)
    keys = pd.Categorical.from_codes(columns, [subject.key for subject in model.subjects])
    table = {"key": keys, "degree": shares[rows, columns], "typical": typical}
    return pd.DataFrame(table, pd.Index(threads[rows], name="thread"))
