"""Finding subjects: fuzzy c-means on the leading singular vectors of the threads' terms (latent semantic analysis).

A subject's words are those that weigh most in its threads. They alone place a thread, so a model is small, and means
the same whatever is added to the community.
"""

import hashlib
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import svds

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.roles.solver import cmeans
from socroles_core.subjects.model import Subject
from socroles_core.subjects.naming import PARTS, phrases_among
from socroles_core.subjects.texts import TITLE_WEIGHT, holders
from socroles_core.subjects.vectors import Vectors

MOST_SUBJECTS = 30
LEAST_THREADS = 3  # of a subject, and that hold a term
FUZZINESS = 1.1  # in so many dimensions, more would draw the centres together
SEED = 0  # not the setting, or trying another seed for the roles would rename every subject
RESTARTS = 8
TWINS = 0.5  # the likeness of two centres that are one subject
WORDS = 100  # of a subject
HEAVIEST = 1_000  # the weight of a word that is a subject's all
LEAST_FIT = 0.3  # of that of a subject's median thread
COMMON = 0.25  # of all threads
PHRASES_FROM = 100  # threads
NAMING_SHARE = 0.2  # of how telling its first word is


class Found(NamedTuple):
    subject: Subject
    threads: IntArray  # positions among the vectors


def subjects_in(vectors: Vectors, count: int | None, among: BoolArray | bool = True) -> list[Found]:
    """The largest first. By default there are about √(0.7 × threads), and fewer where some come out empty or alike.

    They are looked for `among` some of the threads, or all.
    """
    directions = vectors.directions
    rows = np.flatnonzero((np.diff(directions.indptr) > 0) & among)
    count = count or min(round(np.sqrt(0.7 * len(rows))), MOST_SUBJECTS)
    count = min(count, len(rows) // LEAST_THREADS, directions.shape[1] - 1)
    if count < 2:
        return []
    points = _reduced(directions[rows], count)
    memberships = cmeans(points, count, FUZZINESS, seed=SEED, restarts=RESTARTS, tolerance=1e-4).memberships
    centres = _leading(_without_twins(memberships.T @ directions[rows]))
    weights = np.rint(HEAVIEST * vectors.importance * centres).astype(np.int64)
    scores = vectors.weights @ weights.T
    main = np.where(scores.any(axis=1), scores.argmax(axis=1), -1)
    found = []
    for number, own in enumerate(weights):
        threads = np.flatnonzero(main == number)
        fits = scores[threads, number] / vectors.sizes[threads]
        least_fit = LEAST_FIT * np.median(fits) if len(threads) else 0.0
        if len(threads := threads[fits >= least_fit]) >= LEAST_THREADS:
            found.append(Found(_subject(vectors, own, threads, least_fit), threads))
    return sorted(found, key=lambda each: (-len(each.threads), each.subject.key))


def _reduced(directions: sparse.csr_array, dimensions: int) -> FloatArray:
    left, values, _ = svds(directions, dimensions, rng=np.random.default_rng(SEED))
    return _of_length_one(left * values)


def _without_twins(centres: FloatArray) -> FloatArray:
    """Where a community has fewer subjects than were looked for, some are found several times. Those are summed."""
    directions = _leading(centres)
    count, twins = connected_components(directions @ directions.T >= TWINS)
    return np.eye(count)[twins].T @ centres


def _leading(centres: FloatArray) -> FloatArray:
    """Each centre with only its heaviest terms, and a length of 1."""
    ranks = np.argsort(np.argsort(-centres, axis=1, kind="stable"), axis=1)
    return _of_length_one(np.where(ranks < WORDS, centres, 0))


def _of_length_one(rows: FloatArray) -> FloatArray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def _subject(vectors: Vectors, weights: IntArray, threads: IntArray, least_fit: float) -> Subject:
    """A word is telling if many of the subject's threads hold it, above all in the title, and few others do.

    One that is common everywhere, as the community's own name is, helps to place a thread but tells nothing.
    """
    terms = np.flatnonzero(weights)
    uses = vectors.weights[:, terms].sign() + TITLE_WEIGHT * vectors.in_titles[:, terms]
    own, in_all = uses[threads].sum(axis=0), uses.sum(axis=0)
    is_everywhere = (holders(uses) > COMMON * uses.shape[0]) & (2 * own < in_all)
    telling = np.where(is_everywhere, 0, own * own / in_all)
    table = pd.DataFrame({"weight": weights[terms], "telling": telling}, vectors.words[terms])
    table = table.sort_values("telling", ascending=False, kind="stable")
    naming = min(int((table["telling"] >= NAMING_SHARE * table["telling"].iloc[0]).sum()), 2 * PARTS)
    return Subject(
        key=hashlib.sha256(" ".join(table.index).encode()).hexdigest()[:12],
        words=table["weight"].to_dict(),
        least_fit=round(least_fit, 3),
        naming=naming,
        phrases=phrases_among(list(table.index[:naming]), vectors.openings.iloc[threads[:PHRASES_FROM]]),
    )
