"""The shapes of Discourse's topics and posts."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from socroles_core.readers.export import Part
from socroles_core.readers.io.json_stream import unwrapped
from socroles_core.readers.io.records import Body, Count, Record, Time

REGULAR, STAFF_COLOUR, WHISPER = 1, 2, 4
PRIVATE_MESSAGE = "private_message"
LIKE = "2"
FLAGS = {"3", "4", "7", "8", "10"}  # off topic, inappropriate, something else, spam, illegal
_BATCHES = ("latest_posts", "private_posts", "posts")
_Change = Annotated[Time | None, BeforeValidator(lambda time: time or None)]  # a script may write "" for none


class User(Record):
    id: str | None = None
    username: str = ""


class _Tally(Record):
    id: str = ""
    count: Count = 0


class _Link(Record):
    url: str = ""
    internal: bool = False


class Poll(Record):
    preloaded_voters: dict[str, list[User]] | list[User] = Field(default_factory=list)

    @property
    def voters(self) -> list[User]:
        voters = self.preloaded_voters
        return [voter for of_option in voters.values() for voter in of_option] if isinstance(voters, dict) else voters


class _Tag(Record):
    name: str = ""


class Post(Record):
    id: str
    topic_id: str | None = None
    post_number: Count
    post_type: Count = REGULAR
    action_code: str = ""
    created_at: Time
    updated_at: _Change = None
    user_id: str | None = None
    username: str = ""
    name: str = ""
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
    deleted_at: _Change = None
    deleted_by: User | None = None
    reviewable_score_pending_count: Count = 0
    like_count: Count | None = None
    actions_summary: list[_Tally] | None = None
    reactions: tuple[_Tally, ...] = ()
    polls: tuple[Poll, ...] = ()
    link_counts: tuple[_Link, ...] = ()
    topic_title: str = ""
    topic_archetype: str = ""
    category_id: str = ""


class _Stream(Record):
    posts: list[Post]
    stream: tuple[str, ...] = ()


class Topic(Record):
    id: str | None = None
    title: str = ""
    archetype: str = ""
    category_id: str = ""
    deleted_at: _Change = None
    tags: list[str | _Tag] | None = None
    post_stream: _Stream


class _Batch(Record):
    posts: list[Post] = Field(validation_alias=AliasChoices(*_BATCHES))


def topics_of(part: Part) -> Iterator[Topic | None]:
    """Each topic of a part, and None for the forum's answer to a request for a deleted or closed one.

    A post that comes alone gives a topic of one post.
    """
    for place, listed in part:
        for value in unwrapped(listed, "post_stream", "post_number", "error_type", *_BATCHES) or [listed]:
            keys = value.keys() if isinstance(value, dict) else set[str]()
            if "post_stream" in keys:
                topic = Topic.checked(value, part.file, place)
                topic.id = next((post.topic_id for post in topic.post_stream.posts if post.topic_id), topic.id)
                yield topic
            elif not keys.isdisjoint(_BATCHES):
                yield from (_around(post, value) for post in _Batch.checked(value, part.file, place).posts)
            elif keys & {"errors", "error_type"} and keys.isdisjoint(Post.model_fields):
                yield None
            else:
                yield _around(Post.checked(value, part.file, place), {})


def _around(post: Post, batch: dict[str, Any]) -> Topic:
    return Topic(
        id=post.topic_id or (str(batch["id"]) if "id" in batch else None),
        title=post.topic_title or str(batch.get("title") or ""),
        category_id=post.category_id,
        archetype=PRIVATE_MESSAGE if "private_posts" in batch else post.topic_archetype,
        post_stream=_Stream(posts=[post]),
    )
