"""Reddit's comments and submissions: dumps with one a line, and lists or listings from its API."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from socroles_core.readers.export import Opening, Part, Platform
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import unwrapped
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest, unescaped
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import from_score
from socroles_core.readers.rows import Moderation, Rows

COMMENT, SUBMISSION = "t1_", "t3_"
GONE = {"", "[deleted]", "[removed]"}
BOTS = {"AutoModerator"}
_STAFF = ("moderator", "admin")
_REMOVED = ("[removed]", "[ Removed by Reddit", "[ Removed by moderator")
_BY_AUTHOR = ("", "deleted", "author")  # every other category of removal is by moderators or by Reddit
_ESCAPED_AGAIN = re.compile(r"&(?:amp;)+(?=#?\w{1,10};)")
_EMPTY_PARAGRAPH = re.compile("&#x200b;|&#8203;|\u200b", re.IGNORECASE)  # the editor fills one with a space of no width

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
    poll_data: object = None
    link_flair_text: str = ""
    subreddit_type: str = ""
    removed_by_category: str = ""
    banned_by: object = None  # this and the reports show only to moderators
    num_reports: Count = 0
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


def _read_part(part: Part, rows: Rows) -> None:
    for place, value in part:
        for thing in _things(value, part.file, place):
            if not rows.leaves_out(thing.subreddit_type in ("private", "employees_only"), message_id=thing.full_id):
                author = None if thing.author in GONE else thing.author
                rows.add_member(author, author, is_bot=author in BOTS, is_staff=thing.distinguished in _STAFF)
                (_add_comment if thing.is_comment else _add_submission)(rows, thing, author)


def _moderation(thing: _Thing, text: str) -> Moderation | None:
    if text.startswith(_REMOVED) or thing.removed_by_category not in _BY_AUTHOR or thing.banned_by:
        return "removed"
    return "flagged" if thing.num_reports > 0 else None


def _words(text: str) -> Words:
    """What its author deleted is empty, not unknown, so that an update does not keep the older words."""
    return from_markdown("" if text in GONE else _as_typed(text))


def _as_typed(text: str) -> str:
    """Reddit escapes every "&" that it hands out, also the one that begins an entity in the author's text."""
    return _EMPTY_PARAGRAPH.sub("", _ESCAPED_AGAIN.sub("&", text)) if "&" in text or "\u200b" in text else text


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


def _add_comment(rows: Rows, comment: _Thing, author: str | None) -> None:
    own, thread = comment.id.removeprefix(COMMENT), comment.link_id.removeprefix(SUBMISSION)
    parent = comment.parent_id or thread
    if parent and "_" not in parent:
        parent = (SUBMISSION if parent == thread else COMMENT) + parent
    words = _words(comment.body or "")
    rows.add_message(
        message_id=comment.full_id,
        author_id=author,
        created_at=comment.created_utc,
        thread_id=SUBMISSION + thread if thread else None,
        parent_id=parent or None,
        section=comment.subreddit,
        kind="reply",
        url=f"https://www.reddit.com/comments/{thread}/_/{own}" if thread else None,
        text=None if comment.body is None else words.text,
        media=None if (comment.body or "") in GONE else words.media,
        mentions=words.mentions,
        moderation=_moderation(comment, comment.body or ""),
        **from_score(comment.score),
    )


def _add_submission(rows: Rows, post: _Thing, author: str | None) -> None:
    own = post.id.removeprefix(SUBMISSION)
    words = _words(post.selftext)
    media = [words.media]
    if post.is_video or "video" in post.post_hint:
        media.append("video")
    elif post.is_gallery or post.post_hint == "image":
        media.append("photo")
    elif post.url and not post.is_self and f"/comments/{own}/" not in post.url:
        media.append(media_of(post.url))
    rows.add_message(
        message_id=post.full_id,
        author_id=author,
        created_at=post.created_utc,
        thread_id=post.full_id,
        mentions=words.mentions,
        section=post.subreddit,
        kind="poll" if post.poll_data else "thread",
        media=richest(media),
        title=unescaped(_as_typed(post.title or "")),
        text=words.text,
        url=f"https://www.reddit.com/comments/{own}",
        moderation=_moderation(post, post.selftext),
        tags=[unescaped(_as_typed(post.link_flair_text))] if post.link_flair_text else None,
        shares=post.num_crossposts,
        **from_score(post.score),
    )


REDDIT = Platform("Reddit", _recognises, lambda export: export.add(_read_part))
