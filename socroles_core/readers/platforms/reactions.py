"""Likes and dislikes, from the platforms' scores and emoji."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from socroles_core.community import Collector

_THUMBS_DOWN = ("👎", "-1", "thumbsdown", "thumbs_down")


class Reaction(NamedTuple):
    emoji: str  # the character or its name, with or without a skin tone
    times: int
    members: Iterable[tuple[str, datetime | None]] = ()  # those whom the source names, often fewer than `times`


def from_score(score: int | None) -> dict[str, int]:
    """Where only the balance of votes is known, it counts for the side that won."""
    return {} if score is None else {"likes": max(score, 0), "dislikes": max(-score, 0)}


def add_reactions(collector: Collector, message_id: str | None, reactions: Iterable[Reaction]) -> dict[str, int]:
    """Record who reacted to a message, and return its likes and dislikes. Any emoji but a thumbs-down is a like."""
    received = {"likes": 0, "dislikes": 0}
    seen = set()
    for reaction in reactions:
        is_down = reaction.emoji.split("::")[0].split("_tone")[0].rstrip("🏻🏼🏽🏾🏿\ufe0f") in _THUMBS_DOWN
        kind = "dislike" if is_down else "like"
        members = list(reaction.members)
        received[f"{kind}s"] += max(reaction.times, len(members))
        for member, time in members:
            if (member, kind) in seen:  # a member who adds three emoji likes the message once
                received[f"{kind}s"] -= 1
            else:
                seen.add((member, kind))
                collector.add_reaction(member_id=member, message_id=message_id, created_at=time, kind=kind)
    return received
