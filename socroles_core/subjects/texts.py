"""What is read of a thread: its title and its first messages, a part of the file at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from socroles_core.common import FloatArray, IntArray
from socroles_core.community import Community
from socroles_core.executor import over_parts
from socroles_core.features.words.terms import Counted, stacked, terms_in

Result = TypeVar("Result")

TITLE_WEIGHT = 3  # as if it had been written so often
WORDS_OF_A_THREAD = 1_000  # no message after these is read, since long threads drift
CHARACTERS = 4_000  # of a message
PART_ROWS = 8_192
STEPS = 4  # of weight for a single use, so that weights are whole and add up the same in any order

# `source` is a relation of messages, and `chosen` a condition on them.
FIRST_MESSAGES = f"""
SELECT row, thread, author, seq = min(seq) OVER (PARTITION BY thread) AS is_first FROM {{source}}
WHERE thread IS NOT NULL AND {{chosen}}
QUALIFY sum(words) OVER (PARTITION BY thread ORDER BY is_comment, seq) - words < {WORDS_OF_A_THREAD}
ORDER BY row
"""


class Read(NamedTuple):
    """Messages by term. `weights` grow with the logarithm of a term's uses, and take in the title's."""

    terms: pd.Index
    weights: sparse.csr_array
    in_titles: sparse.csr_array
    plurals: FloatArray


def in_parts(
    community: Community, messages: pd.DataFrame, work: Callable[[Read, IntArray], Result]
) -> Iterator[Result]:
    """What `work` makes of each part of these messages, which it gets with their positions in the frame.

    They have `row`, rising, and `is_first`, which says whose title counts.
    """
    return over_parts(partial(_worked_on, work), _parts(community, messages), suits_threads=True)


def read_whole(community: Community, messages: pd.DataFrame) -> Read:
    """The same for messages that fit in memory together."""
    parts = list(in_parts(community, messages, lambda read, _: read)) or [_read(_NO_TEXTS)]
    weights = stacked([Counted(part.terms, part.weights, part.plurals) for part in parts])
    in_titles = stacked([Counted(part.terms, part.in_titles, part.plurals) for part in parts]).counts
    return Read(weights.terms, weights.counts, in_titles, weights.plurals)


def summed(rows: sparse.csr_array, groups: IntArray, count: int) -> sparse.csr_array:
    """The sum of each group's rows."""
    belongs = sparse.csr_array((np.ones(len(groups), np.int64), (groups, np.arange(len(groups)))), (count, len(groups)))
    return belongs @ rows


def holders(rows: sparse.csr_array) -> IntArray:
    """For each column, how many rows have a value in it."""
    return np.bincount(rows.indices, minlength=rows.shape[1])


def of_length_one(rows: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to a length of 1, unless it is all zeros."""
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ rows).tocsr()


_NO_TEXTS = pa.table({"title": pa.array([], pa.string()), "text": pa.array([], pa.string())})


def _parts(community: Community, messages: pd.DataFrame) -> Iterator[tuple[pa.Table, IntArray]]:
    rows, is_first, start = messages["row"].to_numpy(), messages["is_first"].to_numpy(bool), 0
    with pq.ParquetFile(community.path("messages"), pre_buffer=False) as file:
        for group in range(file.num_row_groups):
            end = start + file.metadata.row_group(group).num_rows
            first, last = np.searchsorted(rows, [start, end])
            table = file.read_row_group(group, ["title", "text"]) if first < last else _NO_TEXTS
            for begin in range(first, last, PART_ROWS):
                places = np.arange(begin, min(begin + PART_ROWS, last))
                own = table.take(rows[places] - start)
                yield own.set_column(0, "title", pc.if_else(is_first[places], own["title"], None)), places
            start = end


def _worked_on(work: Callable[[Read, IntArray], Result], part: tuple[pa.Table, IntArray]) -> Result:
    return work(_read(part[0]), part[1])


def _read(texts: pa.Table) -> Read:
    both = pa.chunked_array([*texts["title"].chunks, *texts["text"].chunks], texts["text"].type).combine_chunks()
    terms, counts, plurals = terms_in(pc.utf8_slice_codeunits(both.cast(pa.string()).fill_null(""), 0, CHARACTERS))
    in_titles, in_texts = counts[: len(texts)], counts[len(texts) :]
    in_texts.data = np.rint(STEPS * (1 + np.log(in_texts.data))).astype(np.int32)
    return Read(terms, in_texts + TITLE_WEIGHT * STEPS * in_titles.sign(), in_titles, plurals)
