"""The forum's list of topics, of which one sync asks for each page only once."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import NamedTuple

from socroles_core.connectors.discourse.forum import Forum, Listing

TOPICS_PER_PAGE = 30  # from Discourse's lib/topic_query.rb


class Page(NamedTuple):
    public: list[Listing]
    until: datetime | None  # when its last topic was bumped
    has_more: bool


class TopicList:
    """It lacks unlisted topics, those muted by default, the categories' descriptions, and all beyond a cut."""

    def __init__(self, forum: Forum) -> None:
        self.topics: dict[int, Listing] = {}  # the public ones on the pages read so far
        self.is_read = self.is_cut = False
        self._forum = forum
        self._pages: dict[int, Page | None] = {}

    def page(self, number: int) -> Page | None:
        """The page with this number, from 0, or None if the forum refuses it."""
        if number not in self._pages:
            self._pages[number] = self._fetched(number)
        return self._pages[number]

    def read_all(self) -> Iterator[None]:
        """Read to the end or the cut, pausing after each page."""
        for number in count():
            page = self.page(number)
            if not (page and page.has_more):
                self.is_read, self.is_cut = True, not page
                return
            yield

    def _fetched(self, number: int) -> Page | None:
        if not (found := self._forum.listed(number)):
            return None
        listings, has_more = found
        public = [each for each in listings if each.visible and self._forum.is_public(each.category_id)]
        self.topics |= {each.id: each for each in public}
        return Page(public, next((each.bumped_at for each in reversed(listings) if not each.pinned), None), has_more)
