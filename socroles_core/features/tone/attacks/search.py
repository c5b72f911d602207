"""Run each rule where its words occur, and keep the matches that no context excuses."""

from functools import cache
from typing import NamedTuple

import numpy as np

from socroles_core.common import IntArray
from socroles_core.features.tone.attacks.context import Context
from socroles_core.features.tone.attacks.grammar import BOUNDARY, FIRST_WORD, OTHER, STOP, Grammar, Pattern
from socroles_core.features.tone.attacks.passages import Passages, as_string
from socroles_core.features.tone.attacks.rules import RULES, Target
from socroles_core.features.tone.attacks.spelling import symbols_of
from socroles_core.features.tone.attacks.words import LISTS
from socroles_core.features.words.tokens import Tokens

READ_AT_EACH_END = 20_000  # tokens


class Attack(NamedTuple):
    text: int  # its place in the batch
    start: int  # of its tokens
    stop: int


class _Rulebook(NamedTuple):
    patterns: dict[Pattern, Target]
    context: Context
    vocabulary: dict[str, int]


@cache
def _rulebook() -> _Rulebook:
    grammar = Grammar(LISTS)
    patterns = {grammar.compile(rule): target for target, rules in RULES.items() for rule in rules.values()}
    return _Rulebook(patterns, Context(grammar), grammar.symbols)


def find_attacks(tokens: Tokens) -> list[Attack]:
    """The attacks in a batch, in order, with overlapping ones joined."""
    patterns, context, vocabulary = _rulebook()
    symbols = tokens.each(symbols_of(tokens, vocabulary))
    _blank_middles(symbols, tokens.bounds)
    symbols = np.insert(symbols, tokens.bounds, BOUNDARY)
    passages = Passages(symbols, FIRST_WORD + len(vocabulary))
    written = as_string(symbols)
    spans = sorted(
        (start, stop)
        for pattern, target in patterns.items()
        for start, stop in passages.matches(pattern)
        if not context.excuses(written, start, stop, target)
    )
    joined = np.array(_joined(spans), int).reshape(-1, 2)
    boundaries_before = np.flatnonzero(symbols == BOUNDARY).searchsorted(joined[:, 0])
    rows = np.column_stack([boundaries_before - 1, joined - boundaries_before[:, None]])
    return [Attack(*row) for row in rows.tolist()]


def _blank_middles(symbols: IntArray, bounds: IntArray) -> None:
    """Bound the time that one huge text can take, such as a pasted log with no full stop."""
    for text in np.flatnonzero(np.diff(bounds) > 2 * READ_AT_EACH_END):
        middle = symbols[bounds[text] + READ_AT_EACH_END : bounds[text + 1] - READ_AT_EACH_END]
        middle[:] = STOP
        middle[[0, -1]] = OTHER  # the cut ends no clause


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, stop in spans:
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    return joined
