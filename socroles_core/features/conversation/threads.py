"""Which thread each message belongs to, and whom it answers, where the source leaves that open.

Messages are in order of time and refer to each other by position. NONE stands for an unknown or absent value.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from socroles_core.common import BoolArray, IntArray

NONE = -1
CHAT_PAUSE_MICROSECONDS = 30 * 60 * 10**6
DIALOGUE_MICROSECONDS = 5 * 60 * 10**6


class Addressed(IntEnum):
    """How a message's addressee is known. Up to MENTION the author said so; the rest is a guess."""

    RECIPIENT = 1
    PARENT = 2
    MENTION = 3
    STARTER = 4
    PREVIOUS = 5


@dataclass(frozen=True)
class Stated:
    """What the source says of each message, as codes."""

    time: IntArray
    author: IntArray
    section: IntArray
    thread: IntArray
    parent: IntArray
    absent_parent: IntArray  # a code for a parent that is named but not in the export
    recipient: IntArray
    mention: IntArray  # the first other member mentioned
    starts: IntArray  # 1 for a thread or poll, 0 for a reply
    is_numbered: BoolArray  # a numeric id orders messages whose times are equal


@dataclass(frozen=True)
class Conversation:
    thread: IntArray  # of n messages: its first one's position, n + a stated thread, or 2 n + an absent parent
    starts: IntArray
    target: IntArray  # the member addressed; it may be the author
    addressed: IntArray
    answers: IntArray  # the target's message that is answered


def conversation_of(stated: Stated, has_clock: bool) -> Conversation:
    names_parent = (stated.parent != NONE) | (stated.absent_parent != NONE)
    is_chat = (stated.thread == NONE) & (stated.starts == NONE) & ~names_parent & has_clock
    session, opens_session, previous = _chat_flow(stated, is_chat)
    thread = _threads(stated, np.where(is_chat, session, NONE))
    opens_thread, starter = _starters(stated, names_parent)
    starts = np.select(
        [stated.starts != NONE, names_parent, stated.thread != NONE, is_chat],
        [stated.starts, 0, opens_thread, opens_session],
        NONE,
    ).astype(np.int8)

    # A reply to one's own message, or to one that is absent, says nothing more unless it mentions someone.
    to_other = (stated.parent != NONE) & (_at(stated.author, stated.parent) != stated.author)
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
        _at(stated.author, answers),
    )
    answers = np.where((answers == NONE) & (_at(stated.author, stated.parent) == target), stated.parent, answers)
    named = np.flatnonzero((answers == NONE) & (target != NONE))
    answers[named] = _latest_in_thread(stated.author, thread, named, target[named])
    return Conversation(thread, starts, target, addressed, answers)


def _at(values: IntArray, positions: IntArray) -> IntArray:
    return np.where(positions == NONE, NONE, values[positions])


def _chat_flow(stated: Stated, is_chat: BoolArray) -> tuple[IntArray, BoolArray, IntArray]:
    """Each message's session (by its first message), whether it opens it, and the message before if it answers that.

    Messages with one time stamp form a moment, within which their order is uncertain.
    """
    session = np.full(len(is_chat), NONE, np.int32)
    previous = session.copy()
    opens = np.zeros(len(is_chat), bool)
    if not is_chat.any():
        return session, opens, previous
    flow = np.flatnonzero(stated.thread == NONE)
    flow = flow[np.argsort(stated.section[flow], kind="stable")]
    time, author = stated.time[flow], stated.author[flow]
    new_session = np.r_[True, (np.diff(stated.section[flow]) != 0) | (np.diff(time) >= CHAT_PAUSE_MICROSECONDS)]
    new_moment = new_session | np.r_[True, np.diff(time) != 0]
    first, moment = np.flatnonzero(new_moment), np.cumsum(new_moment) - 1
    session[flow] = flow[new_session][np.cumsum(new_session) - 1]
    opens[flow] = new_session[first][moment]
    follows = _in_dialogue(time, author, session[flow], np.r_[first[1:], len(flow)][moment] - 1)
    previous[flow[follows]] = flow[follows - 1]
    return session, opens, previous


def _in_dialogue(time: IntArray, author: IntArray, session: IntArray, end_of_moment: IntArray) -> IntArray:
    """The messages that follow another's within five minutes in which nobody but these two spoke.

    Among more voices, the message before is usually part of another conversation.
    """
    new_turn = np.r_[True, np.diff(author) != 0]
    turns = np.flatnonzero(new_turn)
    # A turn whose author did not have the last but one brings in a new voice, and makes that one a third.
    is_new_voice = author[turns[2:]] != author[turns[:-2]]
    last_by_third = np.maximum.accumulate(np.r_[NONE, NONE, np.where(is_new_voice, turns[1:-1] - 1, NONE)])
    own = turns[1:]
    third = last_by_third[np.cumsum(new_turn)[end_of_moment[own]] - 1]

    def is_recent(other: IntArray) -> BoolArray:
        return (other != NONE) & (session[other] == session[own]) & (time[own] - time[other] <= DIALOGUE_MICROSECONDS)

    return own[is_recent(own - 1) & ~is_recent(third)]


def _threads(stated: Stated, session: IntArray) -> IntArray:
    """The stated thread or else that of the message at the top of the chain of parents."""
    count = len(session)
    position = np.arange(count, dtype=np.int32)
    follows = (stated.thread == NONE) & (stated.parent != NONE)
    own = np.select(
        [stated.thread != NONE, stated.absent_parent != NONE, session != NONE, follows | (stated.starts == 1)],
        [stated.thread + count, stated.absent_parent + 2 * count, session, position],
        NONE,
    )
    # Doubling the stride reaches the top of any chain; a cycle has no top, and its earliest message stands in.
    above, earliest = np.where(follows, stated.parent, position), position.copy()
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
    return opens, _at(starter, stated.thread)


def _latest_in_thread(author: IntArray, thread: IntArray, asking: IntArray, wanted: IntArray) -> IntArray:
    """For each asking message, the wanted member's latest earlier message in the same thread."""
    if not len(asking):
        return asking
    members = int(max(author.max(), wanted.max())) + 2
    voice = thread.astype(np.int64) * members + author
    asked = thread[asking].astype(np.int64) * members + wanted
    voices, voice = np.unique(voice, return_inverse=True)
    place = np.searchsorted(voices, asked).clip(max=len(voices) - 1)
    keys = np.sort(voice * len(author) + np.arange(len(author)))
    before = np.searchsorted(keys, place * len(author) + asking) - 1
    found_voice, found = np.divmod(keys[before], len(author))
    return np.where((before >= 0) & (voices[found_voice] == asked), found, NONE)
