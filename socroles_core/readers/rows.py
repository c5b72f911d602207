"""What a reader makes of one part of its input. The fields are those of community/schema.py."""

import unicodedata
from collections import Counter
from datetime import datetime
from typing import Any, Literal, Required, TypedDict, Unpack

from socroles_core.notes import Note, Remedy
from socroles_core.settings import Reading

NOTICE = "system notice"
PRIVATE = "private message"
DELETED = "deleted message"
NO_TIME = "no time"
READ_PRIVATE = Remedy("Read private messages too", "private_messages", ("true",))

Moderation = Literal["flagged", "hidden", "removed"]


class Message(TypedDict, total=False):
    created_at: Required[datetime]
    message_id: str | None
    author_id: str | None
    thread_id: str | None
    parent_id: str | None
    recipient_id: str | None
    mentions: list[str] | None
    section: str | None
    kind: Literal["thread", "reply", "poll"] | None
    media: str | None
    is_personal: bool | None
    title: str | None
    text: str | None
    url: str | None
    likes: int | None
    dislikes: int | None
    shares: int | None
    is_accepted: bool | None
    is_comment: bool | None
    moderation: Moderation | None
    tags: list[str] | None


class Member(TypedDict, total=False):
    joined_at: datetime | None
    is_bot: bool | None
    is_staff: bool | None
    friends: int | None
    privacy: int | None
    likes_given: int | None
    dislikes_given: int | None


class Marks(TypedDict, total=False):
    message_id: str | None
    thread_id: str | None
    section: str | None
    author_id: str | None
    created_at: datetime | None
    is_superseded: bool  # saved under a wrong id, so a message that this export holds under that id stays


class Rows:
    """Plain data, so that another process can make it. A field that does not exist is a TypeError."""

    def __init__(self, settings: Reading) -> None:
        self._reads_private = settings.private_messages
        self.messages: list[Message] = []
        self.members: dict[tuple[Any, ...], None] = {}  # id, name and the pairs of the other fields, each once
        self.reactions: list[dict[str, Any]] = []
        self.retractions: list[Marks] = []
        self.skipped: Counter[str] = Counter()
        self.notes: set[Note] = set()

    def add_message(self, **fields: Unpack[Message]) -> None:
        """Add a message. One that moderators hid or removed keeps no words."""
        _check(fields, Message)
        if fields.get("moderation") in ("hidden", "removed"):
            fields["text"] = fields["mentions"] = None
        if title := fields.get("title"):
            fields["title"] = _composed(title)
        if section := fields.get("section"):
            fields["section"] = _composed(section)
        self.messages.append(fields)

    def add_member(self, member_id: str | None, name: str | None = None, **fields: Unpack[Member]) -> None:
        """Add a member, as often as the source repeats them. A deleted account, with no id, is no member."""
        _check(fields, Member)
        if member_id is not None:
            self.members[member_id, name, *fields.items()] = None

    def add_reaction(
        self,
        member_id: str | None,
        message_id: str | None,
        kind: Literal["like", "dislike", "share", "poll_vote"],
        created_at: datetime | None = None,
    ) -> None:
        """Say who reacted to a message."""
        self.reactions.append(
            {"member_id": member_id, "message_id": message_id, "kind": kind, "created_at": created_at}
        )

    def retract(self, **marks: Unpack[Marks]) -> None:
        """Have an update take out the saved messages that have all these values."""
        _check(marks, Marks)
        self.retractions.append(marks)

    def skip(self, reason: str, **marks: Unpack[Marks]) -> None:
        """Count a record that is dropped, by a short phrase. With marks, it is retracted too."""
        self.skipped[reason] += 1
        if marks:
            self.retract(**marks)

    def leaves_out(self, is_private: bool, **marks: Unpack[Marks]) -> bool:
        """Whether a message stays unread for being private, in which case it is counted and retracted."""
        if left_out := is_private and not self._reads_private:
            self.skip(PRIVATE, **marks)
        return left_out

    def extend(self, other: "Rows") -> None:
        """Add all that other rows hold."""
        self.messages += other.messages
        self.members |= other.members
        self.reactions += other.reactions
        self.retractions += other.retractions
        self.skipped += other.skipped
        self.notes |= other.notes

    def note(self, text: str, remedy: Remedy | None = None) -> None:
        """Tell the user something about the reading. A note holds no member's name, id or words."""
        self.notes.add(Note(text, remedy))


def _composed(label: str) -> str:
    """A name that passed through a Mac's file system has its accents apart from their letters."""
    return label if label.isascii() else unicodedata.normalize("NFC", label).replace("\xa0", " ")


def _check(fields: Any, shape: Any) -> None:
    if not fields.keys() <= shape.__annotations__.keys():
        unknown = min(fields.keys() - shape.__annotations__.keys())
        raise TypeError(f'There is no field "{unknown}". The fields are {", ".join(shape.__annotations__)}.')
