"""Conversations in chat: which earlier message each one carries on from, and whom it answers if it names nobody."""

from typing import NamedTuple

import numpy as np

from socroles_core.common import BoolArray, IntArray
from socroles_core.features.conversation.starts import Flow, Weights, starts_in
from socroles_core.features.conversation.stated import NONE, Stated, at

OWN_TURN_SECONDS = 10 * 60
DIALOGUE_SECONDS = 5 * 60
PROMPT_SECONDS = 30 * 60
LEAST_WORDS = 3  # of a late answer


class Guessed(NamedTuple):
    """For each message. Stated replies and threads outrank all of it."""

    opens: BoolArray
    above: IntArray  # the message in whose conversation it is
    answers: IntArray


def guessed_in(stated: Stated, is_chat: BoolArray, weights: Weights | None = None) -> Guessed:
    """A message that starts nothing joins whom it names, else its author's last ten minutes, else the one before."""
    guessed = Guessed(np.zeros(len(is_chat), bool), *np.full((2, len(is_chat)), NONE, np.int32))
    if not is_chat.any():
        return guessed
    flow = Flow(stated)
    opens = starts_in(flow, weights) & is_chat[flow.positions]
    carries_on = flow.since(flow.own) <= OWN_TURN_SECONDS
    above = np.select([opens, flow.is_recent(flow.named), carries_on], [NONE, flow.named, flow.own], flow.before)
    is_answer = ~opens & _in_dialogue(flow) & ((flow.since(flow.before) <= PROMPT_SECONDS) | _is_awaited(flow))
    guessed.opens[flow.positions] = opens
    guessed.above[flow.positions] = at(flow.positions, above)
    guessed.answers[flow.positions] = np.where(is_answer, at(flow.positions, flow.before), NONE)
    return guessed


def _is_awaited(flow: Flow) -> BoolArray:
    """The messages that may answer the turn before them however late they come.

    Either that turn asks something which no stated reply has taken up, or it followed their author's own.
    """
    stated, positions = flow.stated, flow.positions
    turn = np.cumsum(np.r_[True, np.diff(flow.author) != 0] | (flow.before == NONE))
    asks = (stated.questions[positions] > 0) | (stated.seeks_help[positions] == 1)
    is_open = np.bincount(turn, asks & ~np.isin(positions, stated.parent)) > 0
    is_return = (flow.own != NONE) & (turn[flow.own] == turn - 2)
    return is_return | (is_open[turn - 1] & (stated.words[positions] >= LEAST_WORDS))


def _in_dialogue(flow: Flow) -> BoolArray:
    """The messages that follow another's, with no third voice in the five minutes before them.

    Among more voices, the message before is usually part of another conversation. Messages with one time stamp form
    a moment, within which their order is uncertain.
    """
    author = flow.author
    new_turn = np.r_[True, np.diff(author) != 0] | (flow.before == NONE)
    turns = np.flatnonzero(new_turn)
    # A turn whose author did not have the last but one brings in a new voice, and makes that one a third.
    is_new_voice = author[turns[2:]] != author[turns[:-2]]
    last_by_third = np.maximum.accumulate(np.r_[NONE, NONE, np.where(is_new_voice, turns[1:-1] - 1, NONE)])
    new_moment = np.r_[True, np.diff(flow.seconds) != 0] | (flow.before == NONE)
    end_of_moment = np.r_[np.flatnonzero(new_moment)[1:], len(author)][np.cumsum(new_moment) - 1] - 1
    third = last_by_third[np.cumsum(new_turn)[end_of_moment] - 1]
    has_third = (at(flow.section, third) == flow.section) & (flow.since(third) <= DIALOGUE_SECONDS)
    return new_turn & (flow.before != NONE) & ~has_third
