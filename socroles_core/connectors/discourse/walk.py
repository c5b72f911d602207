"""Which requests bring a forum's topics, newest first.

The feed of posts gives 50 a request, but leaves out hidden posts and those in the staff's colour. The list of topics
says how many posts each has. A topic whose posts in the feed add up to that is whole; any other that has changed is
fetched by itself. Either source may miss a topic that the other has.

A deletion bumps nothing, so every walk ends by comparing the whole list with what is saved. A post counts as gone only
when its topic has been fetched without it, or Discourse has said that the topic is gone.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import orjson

from socroles_core.common import counted
from socroles_core.connectors.client import SyncError, Unanswered
from socroles_core.connectors.discourse.doubts import changed_in_list, missed_in_feed
from socroles_core.connectors.discourse.forum import IDS_COVERED, Forum, Post, Topic
from socroles_core.connectors.discourse.held import Held
from socroles_core.connectors.discourse.state import Span, State
from socroles_core.connectors.discourse.topic_list import TopicList
from socroles_core.readers.platforms.discourse.records import WHISPER

MOST_EMPTY_PAGES = 10  # in a row; after them, the next topic in the list tells where the feed goes on
MOST_FAULTY_TOPICS = 5  # in a row
_WATCHED_FIELDS = (
    *("topic_id", "post_number", "topic_title", "category_id", "username", "cooked", "hidden", "user_deleted"),
    *("reply_to_post_number", "actions_summary", "reactions", "accepted_answer", "polls"),
)


class Walk:
    """Fills `ready` and `gone`, which are to be saved together with the state. All three agree at every request."""

    def __init__(self, forum: Forum, topic_list: TopicList, state: State, held: Held, retracts: bool) -> None:
        self.forum, self.topic_list, self.state, self.held = forum, topic_list, state, held
        self.retracts = retracts
        self.ready: dict[int, bytes] = {}  # whole topics, as JSON
        self.gone: list[tuple[int, int]] = []  # topic and post
        self.posts = self.ids_passed = 0  # so far
        self.fetched: set[int] = set()  # topics asked for by themselves
        self.has_feed = True
        self._open: dict[int, dict[int, Post]] = defaultdict(dict)  # from the feed, by topic and id
        self._done: set[int] = set()
        self._faults: dict[int, Unanswered] = {}
        self._faults_in_a_row = 0
        self._listed_until: datetime | None = None

    def steps(self) -> Iterator[None]:
        """Pauses after every few requests, so that the caller can report and save."""
        while self.state.spans:
            yield from self._walk(self.state.spans[0])
            self.state.spans.pop(0)
        if self._faults:
            raise self._failure()

    def unfinished(self) -> Iterator[bytes]:
        """The new posts of topics whose start is yet to come, so that a first look has all the newest."""
        for number, posts in self._open.items():
            saved = self.held.posts_of.get(number, ())
            # An addressee stands in for a parent that is gone, and would stay when the parent comes.
            if new := [post.record for each, post in posts.items() if each not in saved]:
                yield _topic_json(number, _heading(new[0]), new)

    def _walk(self, span: Span) -> Iterator[None]:
        self._listed_until = None
        self._done |= span.fetched
        yield from self._feed(span)
        while number := self._next_changed(span):
            was_in_feed = number in self._open
            topic = self._fetch(span, number, is_listed=True)
            yield
            below = [each for each in (topic.posts if topic else ()) if span.top is None or each <= span.top]
            if self.has_feed and not was_in_feed and max(below, default=0) > span.floor:
                self._move_down(span, max(below), set())
                yield from self._feed(span)
        yield from self.topic_list.read_all()
        while self.topic_list.is_cut and self.has_feed and (span.top or 0) > span.floor:
            yield from self._feed(span)  # no topic can tell where it goes on
        self._move_down(span, span.floor, set())
        if span is self.state.spans[-1]:
            yield from self._owe_doubtful()
        for number in sorted(self.state.owed - self._done, key=lambda each: (each in self.state.failed, -each)):
            self._fetch(span, number, is_listed=number in self._open or number in self.topic_list.topics)
            yield
        self._open.clear()

    def _owe_doubtful(self) -> Iterator[None]:
        """Owe each topic whose mark has changed, and each saved one that neither the list nor the feed vouches for."""
        state = self.state
        doubtful = changed_in_list(self.topic_list, state.marks)
        if self.retracts:
            absent = self.held.posts_of.keys() - self.topic_list.topics.keys() - self._done - state.owed - doubtful
            doubtful |= yield from missed_in_feed(self.forum, {each: self.held.posts_of[each] for each in absent})
        state.owed |= doubtful
        self._done -= doubtful - self._faults.keys()

    def _feed(self, span: Span) -> Iterator[None]:
        empty_pages = 0
        while self.has_feed and empty_pages < MOST_EMPTY_PAGES and (span.top is None or span.top > span.floor):
            page = self.forum.latest_posts(span.top and span.top + 1)
            self.has_feed = page is not None
            posts = [post for post in page or () if span.top is None or post.facts.id <= span.top]
            tops = [post.facts.id - 1 for post in posts]
            if span.top is not None and self.has_feed:
                tops.append(span.top - IDS_COVERED)
            if not tops:
                return
            empty_pages = 0 if posts else empty_pages + 1
            public = [
                post
                for post in posts
                if post.facts.id > span.floor
                and post.facts.post_type != WHISPER
                and self.forum.is_public(post.facts.category_id)
            ]
            for post in public:
                self._take(post)
            for post in public:
                if post.facts.post_number == 1 and post.facts.topic_id not in self._done:
                    yield from self._complete_topic(span, post)
            self._move_down(span, max(min(tops), span.floor), {post.facts.id for post in public})
            yield

    def _take(self, post: Post) -> None:
        state, number = self.state, post.facts.topic_id
        digest = zlib.crc32(orjson.dumps([post.record.get(name) for name in _WATCHED_FIELDS]))
        if number not in self._done:
            self.posts += 1
            self._open[number][post.facts.id] = post
            if state.digests.get(post.facts.id) != digest:
                state.owed.add(number)
        state.newest = max(state.newest, post.facts.id)
        state.digests[post.facts.id] = digest

    def _move_down(self, span: Span, top: int, seen: set[int]) -> None:
        """Move down to `top`. A saved post that was not seen on the way may be deleted, which its topic will tell."""
        passed = self.held.between(top, span.top)
        self.state.owed |= {topic for post, topic in passed.items() if post not in seen and topic not in self._done}
        self.ids_passed += max((self.state.newest if span.top is None else span.top) - top, 0)
        span.top = top

    def _complete_topic(self, span: Span, first: Post) -> Iterator[None]:
        """The feed has reached a topic's first post. If it has not given all the others, the topic is fetched."""
        number = first.facts.topic_id
        while number not in span.listed and self._list_more(span, first.facts.created_at):
            yield
        listing, posts = span.listed.get(number), self._open[number]
        if listing and listing.posts_count == len(posts) and posts.keys() >= self.held.posts_of.get(number, set()):
            self._finish(span, number, Topic(_heading(first.record) | {"tags": listing.tags}, posts))
        elif number in self.state.owed:
            self._fetch(span, number, is_listed=True)
            yield

    def _next_changed(self, span: Span) -> int | None:
        while True:
            changed = [
                (listing.bumped_at, number)
                for number, listing in span.listed.items()
                if number not in self._done and (span.since is None or listing.bumped_at > span.since)
            ]
            if changed:
                return max(changed)[1]
            if not self._list_more(span, span.since):
                return None

    def _list_more(self, span: Span, until: datetime | None) -> bool:
        """Read a page more of the list, unless it has ended or gone back beyond `until`."""
        if span.page is None or (until and self._listed_until and self._listed_until < until):
            return False
        if not (page := self.topic_list.page(span.page)):
            return False
        span.listed |= {each.id: each for each in page.public if each.id not in self._done}
        span.page = span.page + 1 if page.has_more else None
        self._listed_until = page.until
        times = filter(None, (self.state.bumped_at, *(each.bumped_at for each in page.public)))
        self.state.bumped_at = max(times, default=None)
        return True

    def _fetch(self, span: Span, number: int, is_listed: bool) -> Topic | None:
        """A topic that gets no clear answer stays owed and as it was saved, and does not hold up the others."""
        self.state.owed.add(number)
        try:
            topic = self.forum.topic(number, is_listed)
        except Unanswered as fault:
            self._faults[number] = fault
            self.state.failed.add(number)
            self._faults_in_a_row += 1
            self._done.add(number)
            if self._faults_in_a_row >= MOST_FAULTY_TOPICS:
                raise self._failure() from None
            return None
        self._faults_in_a_row = 0
        self.fetched.add(number)
        self.posts += len(topic.posts.keys() - self._open.get(number, {}).keys()) if topic else 0
        self._finish(span, number, topic)
        for each in self.state.spans:
            each.fetched.add(number)
        return topic

    def _failure(self) -> SyncError:
        *_, last = self._faults.values()
        unread = counted(len(self._faults), "topic")
        return SyncError(f"{last} {unread} could not be read, and nothing was taken out for that.")

    def _finish(self, span: Span, number: int, topic: Topic | None) -> None:
        posts = topic.posts if topic else {}
        self.state.owed.discard(number)
        self.state.failed.discard(number)
        if topic:
            self.ready[number] = _topic_json(number, topic.record, [post.record for post in topic.posts.values()])
        known = self.held.posts_of.get(number, set()) | self._open.get(number, {}).keys()
        self.gone += [(number, post) for post in known - posts.keys()]
        if not self.has_feed:
            self.state.newest = max(self.state.newest, *posts, 0)
        self._done.add(number)
        self._open.pop(number, None)
        self.state.marks.pop(number, None)
        listing = span.listed.pop(number, None) or self.topic_list.topics.get(number)
        # Either may come from the forum's cache. If they disagree, the topic gets no mark and is fetched again.
        if topic and listing and topic.record.get("posts_count") in (None, listing.posts_count):
            self.state.marks[number] = listing.mark


def _heading(post: dict[str, Any]) -> dict[str, Any]:
    return {"title": post.get("topic_title"), "category_id": post.get("category_id")}


def _topic_json(number: int, heading: dict[str, Any], posts: list[dict[str, Any]]) -> bytes:
    kept = {name: heading.get(name) for name in ("title", "category_id", "archetype", "tags")}
    return orjson.dumps({"post_stream": {"posts": posts}, "id": number, **kept})
