"""Intents that take a whole thread to see: whether it asks, and who was thanked in it."""

import numpy as np

from socroles_core.common import BoolArray, IntArray
from socroles_core.features.conversation.stated import NONE, Stated, at
from socroles_core.features.conversation.threads import Addressed, Conversation


def asks_of(stated: Stated, opening: IntArray, own_asks: IntArray, is_threaded: BoolArray) -> IntArray:
    """For each message, 1 if its thread's `opening` asks, 0 if it tells, and NONE if that is unknown.

    In chat, "Hi all" may come first, so all counts that the starter wrote before anyone else did. A picture or an emoji
    alone asks nothing there.
    """
    asks = np.where(~is_threaded & (stated.words == 0) & stated.words.any(), np.maximum(own_asks, 0), own_asks)
    is_starters = (opening != NONE) & (stated.author == at(stated.author, opening))
    first_reply, others = np.full(len(asks), len(asks)), np.flatnonzero((opening != NONE) & ~is_starters)
    np.minimum.at(first_reply, opening[others], others)
    leads = is_starters & ~is_threaded & (np.arange(len(asks)) < first_reply[opening])
    asks[opening[leads & (asks == 1)]] = 1
    return at(asks, opening).astype(np.int8)


def thanked_in(stated: Stated, conversation: Conversation, opening: IntArray) -> BoolArray:
    """Thanks go to the message that they answer. A starter's that name nobody go to the last one by someone else."""
    is_named = (conversation.addressed != NONE) & (conversation.addressed != Addressed.STARTER)
    is_starters = (opening != NONE) & (stated.author == at(stated.author, opening))
    order = np.argsort(conversation.thread, kind="stable")
    latest = np.maximum.accumulate(np.where(is_starters[order], NONE, np.arange(len(order))))
    last_by_another = np.full(len(order), NONE)
    last_by_another[order] = at(order, latest)
    meant = np.select([is_named, is_starters], [conversation.answers, last_by_another], NONE)
    is_true = (stated.thanks == 1) & (meant != NONE) & (at(stated.author, meant) != stated.author)
    is_thanked = np.zeros(len(order), bool)
    is_thanked[meant[is_true & (at(conversation.thread, meant) == conversation.thread)]] = True
    return is_thanked
