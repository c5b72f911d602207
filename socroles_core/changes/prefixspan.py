"""PrefixSpan over sequences of itemsets (Pei et al., Mining sequential patterns by pattern-growth, 2004).

A pattern is a sequence of itemsets. A sequence supports it when each of them is a subset of one of its own
itemsets, in that order. The projected database of a prefix is kept as bits: for each sequence, the times at which
the prefix can end (as in Ayres et al., 2002). That makes a limit on gaps exact, and support one array operation.
"""

import heapq
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from socroles_core.common import IntArray
from socroles_core.errors import SettingsError

WORD = 64

Steps = tuple[tuple[int, ...], ...]


class Pattern(NamedTuple):
    itemsets: tuple[frozenset, ...]
    support: int  # the number of sequences that hold it


@dataclass(frozen=True, eq=False)
class Sequences:
    """Bit t of bits[item, :, sequence] says whether the sequence has the item at time t."""

    bits: np.ndarray  # (items, words, sequences)

    @classmethod
    def of(cls, sequence: IntArray, time: IntArray, item: IntArray, sequences: int, items: int) -> "Sequences":
        bits = np.zeros((items, int(time.max(initial=0)) // WORD + 1, sequences), np.uint64)
        np.bitwise_or.at(bits, (item, time // WORD, sequence), np.uint64(1) << (time % WORD).astype(np.uint64))
        return cls(bits)

    def holders(self, steps: Steps, max_gap: int | None = None) -> IntArray:
        """The sequences that support a pattern."""
        ends = None
        for itemset in steps:
            here = np.bitwise_and.reduce(self.bits[list(itemset)])
            ends = here if ends is None else here & times_after(ends, max_gap)
        return np.flatnonzero(ends.any(axis=0)) if ends is not None else np.arange(self.bits.shape[2])


def frequent_patterns(sequences: Iterable[Sequence[Iterable[Hashable]]], min_count: int) -> list[Pattern]:
    """Every pattern that at least `min_count` sequences support, the most frequent first.

    >>> for itemsets, support in frequent_patterns([[{"a"}, {"b"}], [{"a", "c"}, {"b"}]], 2):
    ...     print([sorted(itemset) for itemset in itemsets], support)
    [['a']] 2
    [['b']] 2
    [['a'], ['b']] 2
    """
    if min_count < 1:
        raise SettingsError(f"min_count must be at least 1, not {min_count}")
    listed = list(sequences)
    events = [(own, time, item) for own, sets in enumerate(listed) for time, items in enumerate(sets) for item in items]
    items = sorted({item for _, _, item in events}, key=repr)
    code = {item: place for place, item in enumerate(items)}
    table = np.array([(own, time, code[item]) for own, time, item in events], int).reshape(-1, 3)
    database = Sequences.of(table[:, 0], table[:, 1], table[:, 2], len(listed), len(items))
    return [
        Pattern(tuple(frozenset(items[item] for item in itemset) for itemset in steps), support)
        for steps, support in grow(database, min_count)
    ]


def grow(
    database: Sequences, min_count: int, max_steps: int | None = None, max_gap: int | None = None
) -> Iterator[tuple[Steps, int]]:
    """Frequent patterns with their support, never a rarer one before a commoner, so that a caller may stop early."""
    bits = database.bits
    # Each entry holds its parent's projection, which siblings share, and the reach for its own last item.
    queue: list[tuple[int, int, Steps, IntArray, np.ndarray]] = []

    def offer(steps: Steps, extends: bool, holders: IntArray, reach: np.ndarray, own: np.ndarray) -> None:
        first = steps[-1][-1] + 1 if extends else 0
        supports = np.count_nonzero((own[first:] & reach).any(axis=1), axis=1)
        for item in (np.flatnonzero(supports >= min_count) + first).tolist():
            grown = (*steps[:-1], (*steps[-1], item)) if extends else (*steps, (item,))
            heapq.heappush(queue, (-int(supports[item - first]), sum(map(len, grown)), grown, holders, reach))

    offer((), False, np.arange(bits.shape[2]), ~np.zeros(bits.shape[1:], np.uint64), bits)
    while queue:
        support, _, steps, holders, reach = heapq.heappop(queue)
        yield steps, -support
        ends = bits[steps[-1][-1]].take(holders, axis=1) & reach
        holds = ends.any(axis=0)
        holders, ends = holders[holds], ends[:, holds]
        own = bits.take(holders, axis=2)
        offer(steps, True, holders, ends, own)
        if max_steps is None or len(steps) < max_steps:
            offer(steps, False, holders, times_after(ends, max_gap), own)


def times_after(ends: np.ndarray, max_gap: int | None) -> np.ndarray:
    """The times that lie 1 to `max_gap` after one of these; words are the first axis."""
    if max_gap is None:
        reach = ~(ends ^ (ends - np.uint64(1)))  # all bits above the lowest one
        reach[1:][np.logical_or.accumulate(ends[:-1] != 0)] = ~np.uint64(0)
        return reach
    reach, covered, max_gap = _shifted(ends, 1), 1, min(max_gap, WORD * len(ends))
    while covered < max_gap:
        step = min(covered, max_gap - covered, WORD - 1)
        reach |= _shifted(reach, step)
        covered += step
    return reach


def _shifted(bits: np.ndarray, by: int) -> np.ndarray:
    moved = bits << np.uint64(by)
    moved[1:] |= bits[:-1] >> np.uint64(WORD - by)
    return moved
