"""Threads as vectors over the terms that tell them apart."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.community import Community
from socroles_core.features.words.terms import terms_of
from socroles_core.subjects.texts import Read, holders, of_length_one, read_whole, summed

COMMONEST = 0.6  # of the threads; a term in more tells none apart
ONE_AUTHORS = 0.7  # of a term's uses; more make it a signature or a habit
LEAST_TITLES = 3  # for a member's name to count as a word

_OPENINGS = """
SELECT thread, concat(title, chr(10), left(text, 300)) AS words FROM firsts JOIN messages USING (row)
"""


@dataclass(frozen=True, eq=False)
class Vectors:
    """The matrices are (threads, terms)."""

    threads: pd.Index
    words: pd.Index  # each term as it is mostly written
    weights: sparse.csr_array  # the sums of its messages'
    in_titles: sparse.csr_array
    importance: FloatArray  # of each term
    sizes: FloatArray  # of each thread, by which its scores are divided
    openings: pd.Series  # each thread's title and, on the next line, the start of its text

    @property
    def directions(self) -> sparse.csr_array:
        """Rows of length 1, so that the product of two is their likeness."""
        return of_length_one(self.weights.sqrt() @ sparse.diags_array(self.importance))


def vectors_of(community: Community, messages: pd.DataFrame, least_threads: int) -> Vectors:
    """Of the threads that these messages are in, which have the columns of FIRST_MESSAGES.

    A term's importance is its inverse frequency among the threads, and a little higher if titles tend to hold it.
    """
    read = read_whole(community, messages)
    places, threads = pd.factorize(messages["thread"], sort=True)
    weights, in_titles = (summed(rows, places, len(threads)) for rows in (read.weights, read.in_titles))
    held, titled = holders(weights), holders(in_titles)
    is_telling = (held >= least_threads) & (held <= COMMONEST * len(threads))
    is_name = _are_names(read.terms, community) & (titled < LEAST_TITLES)
    kept = np.flatnonzero(is_telling & ~is_name & ~_is_one_authors(read, messages["author"], titled))
    importance = np.log(len(threads) / held[kept]) * ((titled[kept] + 0.1) / (held[kept] + 2)) ** 0.25
    words = read.terms[kept].where(read.plurals[kept] <= 0, read.terms[kept] + "s")
    sizes = np.sqrt(np.bincount(places, squares_of(read), len(threads)))
    firsts = messages.loc[messages["is_first"], ["row", "thread"]]
    openings = community.database().frame(_OPENINGS, firsts=firsts).set_index("thread")["words"].reindex(threads)
    return Vectors(
        threads, words, weights[:, kept].astype(float), in_titles[:, kept].sign(), importance, sizes, openings
    )


def squares_of(read: Read) -> IntArray:
    """For each message. The root of their sum is a thread's size, by which its score for a subject is divided."""
    return read.weights.astype(np.int64).power(2).sum(axis=1)


def _is_one_authors(read: Read, authors: pd.Series, titled: IntArray) -> BoolArray:
    """Whether nearly all uses of a term are by one person, who does not put it into titles."""
    known = np.flatnonzero(authors.notna())
    if not len(known):
        return np.zeros(len(read.terms), bool)
    places, people = pd.factorize(authors.iloc[known])
    most = summed(read.weights[known].sign(), places, len(people)).max(axis=0).toarray()
    return (most > ONE_AUTHORS * holders(read.weights)) & (titled < LEAST_TITLES)


def _are_names(terms: pd.Index, community: Community) -> BoolArray:
    names = " ".join(community.members["name"].dropna().tolist()).lower()
    own = set(terms_of({*re.findall(r"[^\W_]+", names), *names.split()}))
    return np.fromiter(map(own.__contains__, terms.tolist()), bool, len(terms))
