"""Which thread each message belongs to, and whom it answers, where the source leaves that open."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from socroles_core.common import BoolArray, IntArray
from socroles_core.features.conversation.chat import guessed_in
from socroles_core.features.conversation.starts import Weights
from socroles_core.features.conversation.stated import NONE, Stated, at, latest_by


class Addressed(IntEnum):
    """How a message's addressee is known. Up to MENTION the author said so; the rest is a guess."""

    RECIPIENT = 1
    PARENT = 2
    MENTION = 3
    STARTER = 4
    PREVIOUS = 5


@dataclass(frozen=True)
class Conversation:
    thread: IntArray  # of n messages: its first one's position, n + a stated thread, or 2 n + an absent parent
    starts: IntArray
    target: IntArray  # the member addressed; it may be the author
    addressed: IntArray
    answers: IntArray  # the target's message that is answered


def conversation_of(stated: Stated, has_clock: bool, weights: Weights | None = None) -> Conversation:
    """`weights` stand in for the fitted ones by which chat is cut into conversations."""
    names_parent = (stated.parent != NONE) | (stated.absent_parent != NONE)
    is_chat = (stated.thread == NONE) & (stated.starts == NONE) & ~names_parent & has_clock
    guessed = guessed_in(stated, is_chat, weights)
    thread, previous = _threads(stated, np.where(is_chat, guessed.above, stated.parent), guessed.opens), guessed.answers
    opens_thread, starter = _starters(stated, names_parent)
    starts = np.select(
        [stated.starts != NONE, names_parent, stated.thread != NONE, is_chat],
        [stated.starts, 0, opens_thread, guessed.opens],
        NONE,
    ).astype(np.int8)

    # A reply to one's own message, or to one that is absent, says nothing more unless it mentions someone.
    to_other = (stated.parent != NONE) & (at(stated.author, stated.parent) != stated.author)
    addressed = np.select(
        [
            stated.recipient != NONE,
            to_other,
            (stated.mention != NONE) & (stated.absent_parent == NONE),
            names_parent | (starts == 1),
            starter != NONE,
            is_chat & (previous != NONE),
        ],
        [Addressed.RECIPIENT, Addressed.PARENT, Addressed.MENTION, NONE, Addressed.STARTER, Addressed.PREVIOUS],
        NONE,
    ).astype(np.int8)
    ways = [addressed == way for way in (Addressed.PARENT, Addressed.STARTER, Addressed.PREVIOUS)]
    answers = np.select(ways, [stated.parent, starter, previous], NONE)
    target = np.select(
        [addressed == Addressed.RECIPIENT, addressed == Addressed.MENTION],
        [stated.recipient, stated.mention],
        at(stated.author, answers),
    )
    answers = np.where((answers == NONE) & (at(stated.author, stated.parent) == target), stated.parent, answers)
    named = np.flatnonzero((answers == NONE) & (target != NONE))
    answers[named] = latest_by(stated.author, thread, named, target[named])
    return Conversation(thread, starts, target, addressed, answers)


def _threads(stated: Stated, parent: IntArray, opens: BoolArray) -> IntArray:
    """The stated thread or else that of the message at the top of the chain of parents."""
    count = len(parent)
    position = np.arange(count, dtype=np.int32)
    follows = (stated.thread == NONE) & (parent != NONE)
    own = np.select(
        [stated.thread != NONE, stated.absent_parent != NONE, follows | opens | (stated.starts == 1)],
        [stated.thread + count, stated.absent_parent + 2 * count, position],
        NONE,
    )
    # Doubling the stride reaches the top of any chain; a cycle has no top, and its earliest message stands in.
    above, earliest = np.where(follows, parent, position), position.copy()
    climbing = np.flatnonzero(follows)
    for _ in range(count.bit_length()):
        earliest[climbing] = np.minimum(earliest[climbing], earliest[above[climbing]])
        above[climbing] = above[above[climbing]]
        climbing = climbing[follows[above[climbing]]]
    top = earliest[above]
    return np.where(follows & (own[top] == NONE), top, own[top])


def _starters(stated: Stated, names_parent: BoolArray) -> tuple[BoolArray, IntArray]:
    """Whether each message opens its stated thread, and the message that does."""
    count = len(names_parent)
    threaded = np.flatnonzero(stated.thread != NONE)
    first = np.full(max(stated.thread.max(), 0) + 1, count, np.int32)
    np.minimum.at(first, stated.thread[threaded], threaded)
    head = first[stated.thread[threaded]]

    to_nobody = (stated.recipient == NONE) | (stated.recipient == stated.author)
    could_start = (stated.starts == NONE) & ~names_parent & to_nobody
    opens = np.zeros(count, bool)
    opens[head] = could_start[head]
    rivals = (stated.time[threaded] == stated.time[head]) & (stated.author[threaded] != stated.author[head])
    opens[head[rivals & ~stated.is_numbered[head]]] = False

    candidates = threaded[(opens | (stated.starts == 1))[threaded]][::-1]
    starter = np.full(len(first), NONE, np.int32)
    starter[stated.thread[candidates]] = candidates  # the earliest is written last
    return opens, at(starter, stated.thread)
