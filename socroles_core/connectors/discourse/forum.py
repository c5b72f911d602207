"""Discourse's endpoints."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from typing import Annotated, Any, NamedTuple, TypeVar

import httpx
from pydantic import AfterValidator, ValidationError

from socroles_core.common import is_loopback
from socroles_core.connectors.client import MOST_REDIRECTS, Answer, Client, Clock, Key, Limit, SyncError, Unanswered
from socroles_core.connectors.discourse.refusals import denial, explained, wants_key
from socroles_core.readers.io.records import Record, utc
from socroles_core.readers.platforms.discourse.records import REGULAR, WHISPER

Shape = TypeVar("Shape", bound=Record)
Time = Annotated[datetime, AfterValidator(utc)]
Mark = tuple[int, int, int | None]  # of a topic: its number of posts, its last post's position, its category

# From Discourse's config/discourse_defaults.conf.
LIMITS = (Limit(50, 10), Limit(200, 60))
LIMIT_WITH_KEY = Limit(60, 60)
POSTS_ASKED_AT_ONCE = 100
# In the feed, `before=N` gives the ids from N - 49 to N in earlier versions, and the 50 posts below N in later ones. So
# in each, asking for top + 1 covers this many ids at least, and an empty page need not be the last.
IDS_COVERED = 49
_OWN_PAGE = re.compile(r"/((t|c|u|tag|admin)/.*|(latest|top|categories|about|login|admin|site|posts)(\.json)?)$")


class Category(Record):
    id: int
    name: str
    read_restricted: bool = False
    parent_category_id: int | None = None
    subcategory_list: tuple["Category", ...] = ()


class Listing(Record):
    """A topic in the list of the latest."""

    id: int
    posts_count: int
    highest_post_number: int = 0
    bumped_at: Time
    category_id: int | None = None
    tags: list[Any] | None = None
    visible: bool = True
    pinned: bool = False

    @property
    def mark(self) -> Mark:
        """What a deletion or a move changes, though neither bumps the topic.

        The count alone stays the same where a moderator deletes a post and closes the topic, which adds a notice.
        """
        return self.posts_count, self.highest_post_number, self.category_id


class _TopicList(Record):
    topics: list[Listing]
    more_topics_url: str = ""


class _PostFacts(Record):
    id: int
    topic_id: int = 0
    post_number: int
    post_type: int = REGULAR
    created_at: Time
    category_id: int | None = None


class Post(NamedTuple):
    facts: _PostFacts
    record: dict[str, Any]  # as the forum sent it, for the reader


class Topic(NamedTuple):
    record: dict[str, Any]  # without its posts
    posts: dict[int, Post]


def forum_address(typed: str) -> str:
    """A forum's own address, from that of any of its pages.

    >>> forum_address("Example.org/forum/t/hello/12?page=2"), forum_address("http://localhost:3000/latest")
    ('https://example.org/forum', 'http://localhost:3000')
    """
    typed = typed.strip(" \t\n\"'<>")
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(typed if "://" in typed else f"https://{typed}")
        if url.userinfo:
            raise SyncError("Give the forum's address without a name or password in it.")
        if url.scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", url.host) and url.host.encode("idna"):
            path = url.raw_path.decode().partition("?")[0].rstrip("/")
            return f"{url.scheme}://{url.netloc.decode()}{_OWN_PAGE.sub('', path)}"
    raise SyncError("That is no web address. Give the forum's, such as https://forum.example.org.")


@contextmanager
def entered(address: str, key: Key | None, clock: Clock) -> Iterator["Forum"]:
    """The forum at an address, once it is known to be a Discourse that lets us in."""
    url = httpx.URL(address)
    with Client(url, LIMITS, clock) as client:
        forum = Forum(address, client)
        forum.enter(key)
        yield forum


class Forum:
    """Gives only what is public, whatever a key could see."""

    def __init__(self, address: str, client: Client) -> None:
        self.address, self.client = address, client
        self.categories: dict[int, Category | None] = {}  # None for one that the forum does not show
        self._first_page: dict[str, Any] = {}
        self._has_shown_feed = False

    @property
    def uses_key(self) -> bool:
        """Whether requests carry the key, and so may be shown what is not public."""
        return bool(self.client.headers)

    def enter(self, key: Key | None) -> None:
        """A key is checked, but used only where it is needed: without one, a forum allows more and reveals less."""
        answer = self._find(may_change_host=not key)
        is_shut_out = answer.status == 403 or wants_key(answer)
        if "topic_list" not in answer.fields and not is_shut_out:
            raise SyncError(
                f"{self.address} does not answer as a Discourse forum does (HTTP {answer.status}, and no list of "
                "topics). Check the address; for a forum in a subfolder, it includes the subfolder."
            )
        if key and ("topic_list" in answer.fields or wants_key(answer)):
            self._use(key)
            signed = self._get("latest.json")
            self._required(signed, "topic_list")
            if wants_key(answer):
                answer = signed
            else:
                self.client.headers, self.client.limits = {}, LIMITS
        self._first_page = self._required(answer, "topic_list")
        listed = self._get("site.json").fields.get("categories")
        if not listed:
            answer = self._get("categories.json", include_subcategories="true")
            if self.uses_key:  # without the list, all that a key sees would count as restricted
                self._required(answer, "category_list")
            listed = answer.fields.get("category_list", {}).get("categories", [])
        for category in (self._checked(Category, each) for each in listed):
            self.categories |= {each.id: each for each in (category, *category.subcategory_list)}

    def category(self, number: int) -> Category | None:
        """A forum with many categories lists only some, so the others are asked for singly. Raises Unanswered."""
        if number in self.categories:
            return self.categories[number]
        if self._is_gone(answer := self._get(f"c/{number}/show.json")):
            return None
        self.categories[number] = self._checked(Category, self._required(answer, "category"))
        return self.categories[number]

    def is_public(self, number: int | None) -> bool:
        """Of the category of something that the forum has just shown. A private message has none."""
        if number is None:
            return False
        try:
            category = self.category(number)
        except Unanswered:
            if self.uses_key:
                raise
            category = None
        if not category:
            self.categories[number] = None
            return not self.uses_key
        parent = self.categories.get(category.parent_category_id or 0)
        return not (category.read_restricted or (parent and parent.read_restricted))

    def listed(self, page: int) -> tuple[list[Listing], bool] | None:
        """A page of the topics, the one last written in first, and whether more follow. Some may not be public.

        None if the forum answers, but not with this page: Discourse refuses very deep ones with a 400.
        """
        fields = self._later_page(page) if page else self._first_page
        if fields is None:
            return None
        found = self._checked(_TopicList, fields)
        return found.topics, bool(found.topics and found.more_topics_url)

    def latest_posts(self, before: int | None) -> list[Post] | None:
        """A page of the feed of all posts, or None if the forum offers no feed. Some may not be public."""
        answer = self._get("posts.json", before=before) if before else self._get("posts.json")
        if "latest_posts" in answer.fields:
            self._has_shown_feed = True
            return self._posts(answer.fields["latest_posts"])
        if self._has_shown_feed:  # going on without it would lose the topics that the list lacks
            raise explained(answer, self.address, self.uses_key)
        self._check_still_open()
        return None

    def opening(self, number: int, is_listed: bool = False) -> Topic | None:
        """A topic with its first page of posts, public or not; None if it is deleted or closed to us.

        Raises Unanswered if Discourse has not said which.
        """
        answer = self._get(f"t/{number}.json")
        # A deleted topic answers with a redirect if it has a permalink, and with a web page in old versions. A proxy
        # may send either too. The address of the topic's posts always answers with Discourse's own error.
        if "post_stream" not in answer.fields and (
            self._is_gone(answer, is_listed) or self._is_gone(self._get(f"t/{number}/posts.json"), is_listed)
        ):
            return None
        posts = self._posts(self._required(answer, "post_stream").get("posts"))
        return Topic(answer.fields, {post.facts.id: post for post in posts})

    def topic(self, number: int, is_listed: bool) -> Topic | None:
        """A topic with all of its public posts, or None if it is deleted or not public. Never a part of one."""
        topic = self.opening(number, is_listed)
        if not topic or topic.record.get("deleted_at") or not self.is_public(topic.record.get("category_id")):
            return None
        posts, stream = dict(topic.posts), topic.record.pop("post_stream").get("stream")
        while wanted := [each for each in stream or () if each not in posts][:POSTS_ASKED_AT_ONCE]:
            answer = self._get(f"t/{number}/posts.json", **{"post_ids[]": wanted})
            if "post_stream" not in answer.fields or not self._add_new(posts, answer):
                break
        if wanted or stream is None:  # a topic of 10,000 posts comes without the list of their ids
            paged = dict(topic.posts)
            for page in count(2):
                answer = self._get(f"t/{number}.json", page=page)
                if self._is_gone(answer) or not self._add_new(paged, answer):
                    break
            posts |= paged
        return Topic(topic.record, {each: post for each, post in posts.items() if post.facts.post_type != WHISPER})

    def _later_page(self, page: int) -> dict[str, Any] | None:
        for _ in range(2):  # a passing fault should not cost the rest of the list
            try:
                return self._required(self._get("latest.json", page=page), "topic_list")
            except Unanswered:
                self._check_still_open()
        return None

    def _add_new(self, posts: dict[int, Post], answer: Answer) -> bool:
        known = len(posts)
        posts |= {post.facts.id: post for post in self._posts(self._required(answer, "post_stream").get("posts"))}
        return len(posts) > known

    def _find(self, may_change_host: bool) -> Answer:
        """Follow a forum that has moved, as from http to https. No key is sent yet."""
        for _ in range(MOST_REDIRECTS):
            answer = self._get("latest.json")
            if not (answer.moved_to and answer.moved_to.path.endswith("/latest.json")):
                break
            old, new = httpx.URL(self.address), httpx.URL(forum_address(str(answer.moved_to)))
            if not may_change_host and (old.host, old.port) != (new.host, new.port):
                raise SyncError(
                    f"{self.address} redirects to {new}, and a key is never passed on to another host. "
                    "If that is the forum, give that address."
                )
            self.address = str(new)
        return answer

    def _use(self, key: Key) -> None:
        url = httpx.URL(self.address)
        if url.scheme != "https" and not is_loopback(url.host):
            raise SyncError("A key is not sent over plain http, where others can read it. Give the https address.")
        if not re.fullmatch(r"[!-~]+", key.secret) or not key.username.isprintable():
            raise SyncError("The API key or its user name holds characters that none has. Copy it again.")
        given = {b"Api-Key": key.secret, b"Api-Username": key.username}
        self.client.headers = {name: value.encode() for name, value in given.items() if value}
        self.client.limits = (*LIMITS, LIMIT_WITH_KEY)

    def _get(self, path: str, **query: Any) -> Answer:
        return self.client.get(f"{self.address}/{path}", query or None)

    def _is_gone(self, answer: Answer, is_listed: bool = False) -> bool:
        """Whether Discourse itself says that something is deleted, closed to us, or was never there."""
        kind = denial(answer)
        if kind in (None, "not_found"):
            return kind is not None
        # A forum under load ignores keys, and a key's scope may let it list a topic but not read it.
        if self.uses_key and (kind == "not_logged_in" or is_listed):
            return False
        self._check_still_open()
        return True

    def _check_still_open(self) -> None:
        """A revoked key, a new login wall or a broken proxy must not pass for a deletion."""
        self._required(self._get("latest.json"), "topic_list")

    def _required(self, answer: Answer, name: str) -> dict[str, Any]:
        if isinstance(found := answer.fields.get(name), dict):
            return found
        raise explained(answer, self.address, self.uses_key)

    def _posts(self, records: Any) -> list[Post]:
        if not isinstance(records, list):
            raise self._malformed()
        return [Post(self._checked(_PostFacts, each), each) for each in records]

    def _checked(self, shape: type[Shape], fields: Any) -> Shape:
        try:
            return shape.model_validate(fields)
        except ValidationError:
            raise self._malformed() from None

    def _malformed(self) -> SyncError:
        return SyncError(f"{self.address} sent a record that is not in Discourse's form.")
