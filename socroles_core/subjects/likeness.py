"""How alike the latest threads are in their titles and openings, and the questions that keep coming back."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from socroles_core.common import BoolArray
from socroles_core.executor import in_threads
from socroles_core.features.sums.activity import Activity
from socroles_core.subjects.texts import FIRST_MESSAGES
from socroles_core.subjects.vectors import vectors_of

LATEST_THREADS = 20_000
TERMS = 20  # of a thread, the heaviest; the others would make every pair a little alike, and comparing them slow
ALIKE, SAME_QUESTION = 0.35, 0.5  # likenesses
ONE_WORD = 0.7  # of a likeness; if one term gives more, the threads merely share a word
TWO_WORDS = 0.85  # and if two give more, they share a subject, as "raspberry pi", and no question
LEAST_ASKERS = 3  # of a repeated question
NEAREST = 30  # earlier threads that are kept for each
_AT_ONCE = 500  # threads

# In chat a question often takes several messages, so all of its starter's before anyone else wrote are read.
_OPENINGS = """(
    FROM acts SEMI JOIN latest USING (thread)
    QUALIFY seq = min(seq) OVER (PARTITION BY thread)
         OR NOT is_threaded AND bool_and(author = starter) OVER (PARTITION BY thread ORDER BY seq)
)"""


@dataclass(frozen=True, eq=False)
class Likeness:
    threads: pd.Index
    directions: sparse.csr_array  # (threads, terms); the product of two rows is the likeness of their threads
    in_titles: sparse.csr_array  # 1 where the title holds the term
    titled: pd.Index  # those that have one
    pairs: pd.DataFrame  # thread, `earlier` and their `likeness`, for those that are ALIKE; the likest first

    def rows_of(self, matrix: sparse.csr_array, threads: pd.Index) -> sparse.csr_array:
        """One of the matrices for these threads, with zeros for those that were not read."""
        padded = sparse.vstack([matrix, sparse.csr_array((1, matrix.shape[1]))], format="csr")
        return padded[self.threads.get_indexer(threads)]

    def likest(self, among: pd.Index | None = None) -> pd.Series:
        """By thread, the earlier one that is most like it, of those `among` these."""
        pairs = self.pairs if among is None else self.pairs[self.pairs["earlier"].isin(among)]
        return pairs.drop_duplicates("thread").set_index("thread")["earlier"]


def likeness_of(activity: Activity) -> Likeness:
    """The cosine of the threads' heaviest terms. Only an opening is read, since that is all that a waiting one has."""
    query = f"SELECT thread FROM acts WHERE thread IS NOT NULL GROUP BY 1 ORDER BY min(seq) DESC LIMIT {LATEST_THREADS}"
    latest = activity.frame(query).iloc[::-1]
    messages = activity.frame(FIRST_MESSAGES.format(source=_OPENINGS, chosen="by_person"), latest=latest)
    vectors = vectors_of(activity.history.community, messages, least_threads=1)
    order = vectors.threads.get_indexer(latest["thread"])
    order = order[order >= 0]
    threads, directions = vectors.threads[order], _heaviest(vectors.directions[order], TERMS)
    titled = vectors.threads[~vectors.openings.str.startswith("\n")]
    return Likeness(threads, directions, vectors.in_titles[order], titled, _pairs(threads, directions))


def groups_of(likeness: Likeness, threads: pd.DataFrame) -> pd.Series:
    """By thread, for those in a group: the thread at its centre. The largest group comes first.

    A group is a question with all others that are nearly the same as it, so no chain leads from one matter to another.
    One of them must have had a reply, or every kind of bounce on a mailing list would be a repeated question.
    """
    own = threads.reindex(likeness.threads)
    is_free = (own["is_counted"] & own["asks"].fillna(True) & ~own["is_flagged"]).to_numpy(bool, copy=True)
    starters, has_reply = own["starter"].fillna(-1).to_numpy(), own["hours_to_reply"].notna().to_numpy()
    pairs = likeness.pairs.query(f"likeness >= {SAME_QUESTION}").melt("likeness", value_name="end")
    closeness = pairs.groupby("end")["likeness"].agg(["sum", "size"]).round(6).query(f"size >= {LEAST_ASKERS - 1}")
    rows, by_term, centres = likeness.directions, likeness.directions.tocsc(), dict[int, int]()
    for centre in likeness.threads.get_indexer(closeness.sort_values("sum", ascending=False, kind="stable").index):
        if not is_free[centre]:
            continue
        terms, weights = (each[slice(*rows.indptr[centre : centre + 2])] for each in (rows.indices, rows.data))
        sums = (by_term[:, terms] @ weights).round(6)
        group = np.flatnonzero(is_free & (sums >= SAME_QUESTION))
        by_two_words = np.sort(rows[group][:, terms].toarray() * weights, axis=1)[:, -2:].sum(axis=1)
        group = np.union1d(group[by_two_words <= TWO_WORDS * sums[group]], [centre])
        if len(np.unique(starters[group])) >= LEAST_ASKERS and has_reply[group].any():
            is_free[group] = False
            centres |= dict.fromkeys(likeness.threads[group].tolist(), likeness.threads[centre])
    found = pd.Series(centres, dtype="int64", name="centre").rename_axis("thread")
    return found.iloc[np.argsort(-found.map(found.value_counts()).to_numpy(), kind="stable")]


def _heaviest(rows: sparse.csr_array, most: int) -> sparse.csr_array:
    """Each row with only its largest values."""
    entries = rows.tocoo()
    kept = _is_among_largest(entries.row, entries.data, most)
    return sparse.csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), rows.shape)


def _is_among_largest(groups: np.ndarray, values: np.ndarray, most: int) -> BoolArray:
    return pd.Series(values).groupby(groups).rank(method="first", ascending=False).to_numpy() <= most


def _pairs(threads: pd.Index, directions: sparse.csr_array) -> pd.DataFrame:
    found = in_threads(partial(_nearest, directions), range(0, max(len(threads), 1), _AT_ONCE))
    pairs = pd.concat(found).sort_values(["likeness", "later", "earlier"], ascending=False)
    later, earlier = pairs["later"].to_numpy(), pairs["earlier"].to_numpy()
    by_one_word = directions[later].multiply(directions[earlier]).max(axis=1).toarray() if len(pairs) else np.zeros(0)
    pairs = pd.DataFrame({"thread": threads[later], "earlier": threads[earlier], "likeness": pairs["likeness"].array})
    return pairs[by_one_word <= ONE_WORD * pairs["likeness"]].reset_index(drop=True)


def _nearest(directions: sparse.csr_array, start: int) -> pd.DataFrame:
    """For some threads from `start` on, the NEAREST of the earlier ones that are ALIKE. Of equals, the latest."""
    products = directions[start : start + _AT_ONCE] @ directions[: start + _AT_ONCE].T
    alike = np.flatnonzero(products.data >= ALIKE)
    later = start + np.repeat(np.arange(products.shape[0]), np.diff(alike.searchsorted(products.indptr)))
    found = later, np.rint(products.data[alike] * 1e6).astype(int), products.indices[alike]
    shape = (directions.shape[0] + 1, 1_000_001, directions.shape[0] + 1)  # as one number, the three sort quickly
    keys = np.ravel_multi_index(found, shape)[found[2] < later]
    later, millionths, earlier = np.unravel_index(np.sort(keys), shape)
    is_near = later.searchsorted(later, side="right") - np.arange(len(later)) <= NEAREST
    return pd.DataFrame({"later": later, "earlier": earlier, "likeness": millionths / 1e6})[is_near]
