"""What a source says of each message, as codes.

Messages are in order of time and refer to each other by position. NONE stands for an unknown or absent value.
"""

from dataclasses import dataclass

import numpy as np

from socroles_core.common import BoolArray, IntArray

NONE = -1


@dataclass(frozen=True)
class Stated:
    time: IntArray  # in microseconds
    author: IntArray
    section: IntArray
    thread: IntArray
    parent: IntArray
    absent_parent: IntArray  # a code for a parent that is named but not in the export
    recipient: IntArray
    mention: IntArray  # the first other member mentioned
    starts: IntArray  # 1 for a thread or poll, 0 for a reply
    is_numbered: BoolArray  # a numeric id orders messages whose times are equal
    # The signs in its text, as in intents/signs.py.
    words: IntArray
    questions: IntArray
    seeks_help: IntArray
    thanks: IntArray
    greets: IntArray


def at(values: IntArray, positions: IntArray) -> IntArray:
    """The values at these positions, and NONE where there is no position."""
    return np.where(positions == NONE, NONE, values[positions])


def latest_by(author: IntArray, group: IntArray, asking: IntArray, wanted: IntArray) -> IntArray:
    """For each asking message, the wanted member's latest earlier message in the same group, such as a thread."""
    if not len(asking):
        return asking
    members = int(max(author.max(), wanted.max())) + 2
    voice = group.astype(np.int64) * members + author
    asked = group[asking].astype(np.int64) * members + wanted
    voices, voice = np.unique(voice, return_inverse=True)
    place = np.searchsorted(voices, asked).clip(max=len(voices) - 1)
    keys = np.sort(voice * len(author) + np.arange(len(author)))
    before = np.searchsorted(keys, place * len(author) + asking) - 1
    found_voice, found = np.divmod(keys[before], len(author))
    return np.where((before >= 0) & (voices[found_voice] == asked) & (wanted != NONE), found, NONE)
