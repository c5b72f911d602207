"""What the cells of a column show it to be, whatever it is called."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.readers.io.times import MISSING, Moments
from socroles_core.readers.table.sheet import blanked, name_key
from socroles_core.readers.table.values import ids

NEARLY_ALL = 0.9
SOME = 0.2
LEAST_VARIED = 0.3  # replies answer many different messages, where a forum's id or a count repeats
LEAST_BEYOND_CHANCE = 20  # rows, before small numbers that look like ids are believed
_NOTHING = pa.array([*MISSING, "0", "-1"])
# Columns that name another message or member, but not the one that is answered.
_OTHER_RELATION = re.compile(
    "last|latest|next|prev|first|edit|updat|modif|delet|clos|merg|dupl|orig|retweet|share|forward|accept|best|count|num"
    "|view|index|like|thank|react|vote|moderat|admin|approv|assign|review|owner|creat|start|thread|topic|channel|^op"
)


def may_link(column: str) -> bool:
    return not _OTHER_RELATION.search(name_key(column))


def references(cells: pa.ChunkedArray) -> pa.Array:
    """A column as ids, without the placeholders for none."""
    found = ids(cells.combine_chunks())
    return blanked(found, pc.is_in(found, _NOTHING))


def share_among(cells: pa.Array, known: pa.Array) -> float:
    filled = cells.drop_null()
    return pc.is_in(filled, known).true_count / max(len(filled), 1)


def is_prose(cells: pa.ChunkedArray) -> bool:
    """Whether most cells have several words, as no count, id or address does."""
    return (pc.mean(pc.match_substring_regex(cells[:1000], r"\pL[,.]? \pL")).as_py() or 0) >= 0.5


def are_small_numbers(cells: pa.Array) -> bool:
    """Such a column may as well hold counts or another table's ids."""
    return bool(pc.any(pc.match_substring_regex(cells, r"^\d{1,2}$")).as_py())


def names_parents(cells: pa.Array, own_ids: pa.Array, moments: Moments) -> bool | None:
    """Whether the cells are the ids of earlier rows. None where they are, but might be so by chance."""
    targets = pc.index_in(cells, own_ids, skip_nulls=True).fill_null(-1).to_numpy()
    rows = np.flatnonzero((targets >= 0) & (targets != np.arange(len(targets))))
    targets, different = targets[rows], len(np.unique(targets[rows]))
    is_counter = different >= len(cells) - 1  # as a row number beside the ids is
    if share_among(cells, own_ids) < NEARLY_ALL or is_counter or different <= LEAST_VARIED * len(rows):
        return False
    if np.mean(moments[targets] <= moments[rows]) < NEARLY_ALL:
        return False
    if not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return True
    ranks = np.argsort(np.argsort(moments, kind="stable"))
    if np.median(ranks[rows] - ranks[targets]) > max(LEAST_BEYOND_CHANCE, len(cells) / 10):
        return False  # a reply comes soon after what it answers
    return len(rows) >= LEAST_BEYOND_CHANCE or not are_small_numbers(cells) or None


def names_addressees(cells: pa.Array, authors: pa.Array, threads: pa.Array, least: float) -> bool:
    """Whether the cells are members other than each row's author, and say more than who started the thread.

    `least` is the share of them that must be authors too.
    """
    if share_among(cells, authors) < least or are_small_numbers(cells) or len(cells.drop_null().unique()) < 2:
        return False
    if (pc.mean(pc.equal(cells, authors).cast(pa.int8())).as_py() or 0) > 1 - NEARLY_ALL:
        return False
    if not len(threads) or cells.null_count:
        return True
    return len(pc.binary_join_element_wise(threads, cells, " ").unique()) > len(threads.unique())
