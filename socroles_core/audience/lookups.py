"""What pages ask about single members and threads. The answers hold positions and counts, and no words."""

from collections.abc import Callable
from datetime import datetime

import pandas as pd

from socroles_core.advice.reading import what_was_checked
from socroles_core.features.history import History, account_messages, extent_of
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.conduct import latest_messages, surroundings
from socroles_core.features.sums.pairs import reply_pairs
from socroles_core.review.threads import messages_in, threads_with, what_followed
from socroles_core.settings import Period


class Lookups:
    """Fixed questions, in place of the activity's own queries, which can read every table."""

    def __init__(self, history: History, activity: Callable[[], Activity]) -> None:
        """The activity is worked out only when needed, so that the history answers even if the scope leaves nothing."""
        self._history, self._activity = history, activity

    def extent(self) -> tuple[datetime, datetime]:
        """The times of the first and the last message, before any narrowing."""
        return extent_of(self._history)

    def account_messages(self) -> pd.Series:
        """How many messages each account wrote, by member id, before any narrowing or merging."""
        return account_messages(self._history)

    def latest_messages(self, member_id: str, most: int) -> list[int]:
        """The rows of a member's latest messages."""
        return latest_messages(self._activity(), member_id, most)

    def messages_in(self, thread: int) -> pd.DataFrame:
        """One thread's messages in order: row, author, created_at, is_accepted and is_flagged."""
        return messages_in(self._activity(), thread)

    def what_followed(self, thread: int, most: int) -> pd.DataFrame:
        """The same for the next messages in a conversation's channel."""
        return what_followed(self._activity(), thread, most)

    def threads_with(self, rows: pd.DataFrame) -> pd.Index:
        """The threads that hold any of the messages at these `row`s."""
        return threads_with(self._activity(), rows)

    def surroundings(self, rows: list[int]) -> pd.DataFrame:
        """For the messages at these rows: the thread, and the row and author of the message that each answered."""
        return surroundings(self._activity(), rows)

    def reply_pairs(self, period: Period) -> pd.DataFrame:
        """The pairs of members of whom one answered the other in this period, with counts."""
        return reply_pairs(self._activity(), period)

    def what_was_checked(self) -> str:
        """A few sentences on how far the messages were checked for attacks."""
        return what_was_checked(self._activity())
