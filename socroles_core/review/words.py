"""A forum, a mailing list and a chat are each spoken of in their own words."""

from typing import NamedTuple

from socroles_core.features.sums.activity import Coverage


class Words(NamedTuple):
    thread: str
    answered: str


def words_for(activity: Coverage) -> Words:
    return Words("thread", "answered") if activity.totals.has_threads else Words("conversation", "taken up")
