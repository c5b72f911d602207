"""What one part of a Discourse export says of its topics and their posts."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import AliasChoices, Field

from socroles_core.readers.export import Part
from socroles_core.readers.io.json_stream import unwrapped
from socroles_core.readers.io.markup import from_html, from_markdown
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import Reaction
from socroles_core.readers.rows import DELETED, NOTICE, PRIVATE, Message, Moderation

REGULAR, STAFF_COLOUR, WHISPER = 1, 2, 4
LIKE = "2"
FLAGS = {"3", "4", "7", "8", "10"}  # off topic, inappropriate, something else, spam, illegal
_BATCHES = ("latest_posts", "private_posts", "posts")


class User(Record):
    id: str | None = None
    username: str = ""


class _Tally(Record):
    id: str = ""
    count: Count = 0


class _Link(Record):
    url: str = ""
    internal: bool = False


class _Poll(Record):
    preloaded_voters: dict[str, list[User]] | list[User] = Field(default_factory=list)


class _Tag(Record):
    name: str = ""


class _Post(Record):
    id: str
    topic_id: str | None = None
    post_number: Count
    post_type: Count = REGULAR
    action_code: str = ""
    created_at: Time
    user_id: str | None = None
    username: str = ""
    reply_to_post_number: Count | None = None
    reply_to_user: User | None = None
    cooked: Body | None = None
    raw: Body = ""
    staff: bool = False
    admin: bool = False
    moderator: bool = False
    accepted_answer: bool | None = None
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str = ""
    deleted_by: User | None = None
    reviewable_score_pending_count: Count = 0
    like_count: Count | None = None
    actions_summary: list[_Tally] | None = None
    reactions: tuple[_Tally, ...] = ()
    polls: tuple[_Poll, ...] = ()
    link_counts: tuple[_Link, ...] = ()
    topic_title: str = ""
    topic_archetype: str = ""
    category_id: str = ""


class _Stream(Record):
    posts: list[_Post]
    stream: tuple[str, ...] = ()


class _Topic(Record):
    id: str | None = None
    title: str = ""
    archetype: str = ""
    category_id: str = ""
    deleted_at: str = ""
    tags: list[str | _Tag] | None = None
    post_stream: _Stream


class _Batch(Record):
    posts: list[_Post] = Field(validation_alias=AliasChoices(*_BATCHES))


class Post(NamedTuple):
    message: Message  # as far as the post tells it; its mentions are still names
    id: str
    position: int
    unread: str  # why it is no public message, if it is none
    author: tuple[str | None, str]  # id and name
    is_staff: bool
    answers: int | None  # a position
    addressee: tuple[str | None, str] | None
    voters: list[tuple[str | None, str]]
    emoji: list[Reaction]
    hosts: list[str]  # of its links to other topics


class Topic(NamedTuple):
    id: str | None
    posts: list[Post]
    title: str = ""
    category: str = ""
    is_private: bool = False
    is_deleted: bool = False
    tags: list[str] | None = None
    announced: tuple[str, ...] = ()  # the ids of all its posts
    is_error: bool = False  # the forum's answer to a request for a deleted or closed topic


def topics_of(part: Part) -> Iterator[Topic]:
    """Each topic of a part. A post that comes alone gives a topic of one post."""
    for place, listed in part:
        for value in unwrapped(listed, "post_stream", "post_number", "error_type", *_BATCHES) or [listed]:
            keys = value.keys() if isinstance(value, dict) else set[str]()
            if "post_stream" in keys:
                yield _whole_topic(_Topic.checked(value, part.file, place))
            elif not keys.isdisjoint(_BATCHES):
                yield from (_lone_post(post, value) for post in _Batch.checked(value, part.file, place).posts)
            elif keys & {"errors", "error_type"} and keys.isdisjoint(_Post.model_fields):
                yield Topic(None, [], is_error=True)
            else:
                yield _lone_post(_Post.checked(value, part.file, place), {})


def _whole_topic(topic: _Topic) -> Topic:
    posts = topic.post_stream.posts
    return Topic(
        next((post.topic_id for post in posts if post.topic_id), topic.id),
        [_drafted(post) for post in posts],
        topic.title,
        topic.category_id,
        is_private=topic.archetype == "private_message",
        is_deleted=bool(topic.deleted_at) or any(map(_ends_topic, posts)),
        tags=None if topic.tags is None else [tag if isinstance(tag, str) else tag.name for tag in topic.tags],
        announced=topic.post_stream.stream,
    )


def _lone_post(post: _Post, batch: dict[str, Any]) -> Topic:
    return Topic(
        post.topic_id or (str(batch["id"]) if "id" in batch else None),
        [_drafted(post)],
        post.topic_title or str(batch.get("title") or ""),
        post.category_id,
        is_private="private_posts" in batch or post.topic_archetype == "private_message",
        is_deleted=_ends_topic(post),
    )


def _ends_topic(post: _Post) -> bool:
    """Deleting the first post deletes its topic."""
    return post.post_number == 1 and bool(post.deleted_at)


def _drafted(post: _Post) -> Post:
    tallies = {action.id: action.count for action in post.actions_summary or () if action.count}
    moderation = _moderation(post, tallies)
    if post.user_deleted or post.hidden:  # the forum's own notice stands in the text's place
        words = from_markdown("")
    else:
        words = from_markdown(post.raw) if post.cooked is None else from_html(post.cooked)
    has_poll = bool(post.polls) or 'class="poll"' in (post.cooked or "")
    message = Message(
        message_id=post.id,
        created_at=post.created_at,
        kind="reply" if post.post_number != 1 else "poll" if has_poll else "thread",
        text=words.text,
        media=words.media,
        mentions=words.mentions,
        likes=post.like_count if post.actions_summary is None else tallies.get(LIKE, 0),
        is_accepted=post.accepted_answer,
        moderation=moderation,
    )
    if post.post_type not in (REGULAR, STAFF_COLOUR, WHISPER) or post.action_code:
        unread = NOTICE
    elif post.deleted_at and moderation != "removed":
        unread = DELETED
    else:
        unread = PRIVATE if post.post_type == WHISPER else ""
    return Post(
        message,
        post.id,
        post.post_number,
        unread,
        (post.user_id, post.username),
        post.staff or post.admin or post.moderator,
        post.reply_to_post_number,
        (post.reply_to_user.id, post.reply_to_user.username) if post.reply_to_user else None,
        [(voter.id, voter.username) for poll in post.polls for voter in _voters(poll)],
        [Reaction(each.id, each.count) for each in post.reactions],
        [_host(link.url) for link in post.link_counts if link.internal and "/t/" in link.url],
    )


def _moderation(post: _Post, tallies: dict[str, int]) -> Moderation | None:
    """Only an export made by staff tells of flags, and of who deleted a post."""
    if post.deleted_at and post.deleted_by and post.deleted_by.username != post.username and not post.user_deleted:
        return "removed"
    if post.hidden:
        return "hidden"
    return "flagged" if post.reviewable_score_pending_count or not FLAGS.isdisjoint(tallies) else None


def _voters(poll: _Poll) -> list[User]:
    voters = poll.preloaded_voters
    return [voter for of_option in voters.values() for voter in of_option] if isinstance(voters, dict) else voters


def _host(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_whole = parts.scheme in ("http", "https") and parts.hostname
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.partition('/t/')[0]}" if is_whole else ""
