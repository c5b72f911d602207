"""Likes and dislikes, from the platforms' scores and emoji."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple, TypedDict

from socroles_core.readers.rows import Rows

_THUMBS_DOWN = ("👎", "-1", "thumbsdown", "thumbs_down")


class Received(TypedDict):
    likes: int | None
    dislikes: int | None


class Reaction(NamedTuple):
    emoji: str  # the character or its name, with or without a skin tone
    times: int
    members: Iterable[tuple[str, datetime | None]] = ()  # those whom the source names, often fewer than `times`


def from_score(score: int | None) -> Received:
    """Where only the balance of votes is known, it counts for the side that won."""
    return {"likes": score and max(score, 0), "dislikes": score and max(-score, 0)}


def add_reactions(rows: Rows, message_id: str | None, reactions: Iterable[Reaction]) -> Received:
    """Record who reacted to a message, and return its likes and dislikes. Any emoji but a thumbs-down is a like."""
    received = {"like": 0, "dislike": 0}
    seen = set()
    for reaction in reactions:
        is_down = reaction.emoji.split("::")[0].split("_tone")[0].rstrip("🏻🏼🏽🏾🏿\ufe0f") in _THUMBS_DOWN
        kind: Literal["like", "dislike"] = "dislike" if is_down else "like"
        members = list(reaction.members)
        received[kind] += max(reaction.times, len(members))
        for member, time in members:
            if (member, kind) in seen:  # a member who adds three emoji likes the message once
                received[kind] -= 1
            else:
                seen.add((member, kind))
                rows.add_reaction(member, message_id, kind, time)
    return {"likes": received["like"], "dislikes": received["dislike"]}
