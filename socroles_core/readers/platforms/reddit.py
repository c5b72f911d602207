"""Reddit's comments and submissions: dumps with one a line, and lists or listings from its API."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from socroles_core.community import Collector
from socroles_core.readers.export import Export, Opening, Platform
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import listed_values, unwrapped
from socroles_core.readers.io.markup import from_markdown, media_of, richest, unescaped
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import from_score

COMMENT, SUBMISSION = "t1_", "t3_"
GONE = {"", "[deleted]", "[removed]"}
BOTS = {"AutoModerator"}

# Some months of the dumps give ids as numbers.
_Id = Annotated[str, BeforeValidator(lambda value: np.base_repr(value, 36).lower() if type(value) is int else value)]


class _Thing(Record):
    id: str
    created_utc: Time
    author: str = ""
    subreddit: str | None = None
    score: Count | None = None
    distinguished: str = ""
    link_id: _Id = ""
    parent_id: _Id = ""
    body: Body | None = None
    title: str | None = None
    selftext: Body = ""
    url: str = ""
    is_self: bool | None = None
    is_video: bool = False
    is_gallery: bool = False
    post_hint: str = ""
    poll_data: dict[str, Any] = Field(default_factory=dict)
    num_crossposts: Count | None = None

    @property
    def is_comment(self) -> bool:
        return self.title is None or self.body is not None

    @property
    def full_id(self) -> str:
        prefix = COMMENT if self.is_comment else SUBMISSION
        return prefix + self.id.removeprefix(prefix)


def _recognises(opening: Opening) -> bool:
    return opening.has("created_utc", "author", "id") and (
        opening.has("body", "link_id") or opening.has("title", "subreddit", "selftext|is_self|num_comments")
    )


def _read(export: Export) -> None:
    for file in export.reading():
        for place, value in listed_values(file):
            for thing in _things(value, file, place):
                author = None if thing.author in GONE else thing.author
                is_staff = thing.distinguished in ("moderator", "admin")
                export.add_member(author, author, is_bot=author in BOTS, is_staff=is_staff)
                (_add_comment if thing.is_comment else _add_submission)(export.collector, thing, author)


def _things(value: Any, file: SourceFile, place: str, above: _Thing | None = None) -> Iterator[_Thing]:
    """A dump's line is one thing. The API and scripts wrap things in listings, and replies in their parents."""
    found = unwrapped(value, "created_utc", "body", "selftext")
    is_listing = isinstance(value, dict) and not value.keys().isdisjoint(("data", "children"))
    for values in found if found or above or is_listing else [value]:
        thing = _Thing.checked(values, file, place)
        if above:
            thing.parent_id = thing.parent_id or above.full_id
            thing.link_id = thing.link_id or (above.link_id if above.is_comment else above.full_id)
            thing.subreddit = thing.subreddit or above.subreddit
        yield thing
        for key in ("replies", "comments"):
            if inner := values.get(key):
                yield from _things(inner, file, place, thing)


def _add_comment(collector: Collector, comment: _Thing, author: str | None) -> None:
    own, thread = comment.id.removeprefix(COMMENT), comment.link_id.removeprefix(SUBMISSION)
    parent = comment.parent_id or thread
    if parent and "_" not in parent:
        parent = (SUBMISSION if parent == thread else COMMENT) + parent
    words = None if (comment.body or "") in GONE else from_markdown(comment.body or "")
    collector.add_message(
        message_id=comment.full_id,
        author_id=author,
        created_at=comment.created_utc,
        thread_id=SUBMISSION + thread if thread else None,
        parent_id=parent or None,
        section=comment.subreddit,
        kind="reply",
        url=f"https://www.reddit.com/comments/{thread}/_/{own}" if thread else None,
        **(words._asdict() if words else {}),
        **from_score(comment.score),
    )


def _add_submission(collector: Collector, post: _Thing, author: str | None) -> None:
    own = post.id.removeprefix(SUBMISSION)
    words = from_markdown("" if post.selftext in GONE else post.selftext)
    media = [words.media]
    if post.is_video or "video" in post.post_hint:
        media.append("video")
    elif post.is_gallery or post.post_hint == "image":
        media.append("photo")
    elif post.url and not post.is_self and f"/comments/{own}/" not in post.url:
        media.append(media_of(post.url))
    collector.add_message(
        message_id=post.full_id,
        author_id=author,
        created_at=post.created_utc,
        thread_id=post.full_id,
        mentions=words.mentions,
        section=post.subreddit,
        kind="poll" if post.poll_data else "thread",
        media=richest(media),
        title=unescaped(post.title or ""),
        text=words.text,
        url=f"https://www.reddit.com/comments/{own}",
        shares=post.num_crossposts,
        **from_score(post.score),
    )


REDDIT = Platform("Reddit", _recognises, _read)
