"""What a reader makes of one part of its input. community/schema.py and staging.py say what each field means."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack

from socroles_core.community.policy import PRIVATE
from socroles_core.notes import Note, Remedy
from socroles_core.settings import Reading

Moderation = Literal["flagged", "hidden", "removed"]


class Facts(TypedDict, total=False):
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
    changed_at: datetime | None
    is_withdrawn: bool | None
    aliases: list[str] | None
    addressee_id: str | None
    follows_thread: bool | None
    thread_title: str | None
    is_in_offshoot: bool | None
    starts_thread: bool | None
    ancestors: list[str] | None
    subject_key: str | None
    topic: str | None
    section_id: str | None
    host: str | None


class Message(Facts):
    created_at: datetime


class Member(TypedDict, total=False):
    joined_at: datetime | None
    is_bot: bool | None
    is_staff: bool | None
    friends: int | None
    privacy: int | None
    likes_given: int | None
    dislikes_given: int | None
    account: str | None
    other_name: str | None
    is_incidental: bool | None


class Marks(TypedDict, total=False):
    message_id: str | None
    thread_id: str | None
    parent_id: str | None
    section: str | None
    section_id: str | None
    author_id: str | None
    created_at: datetime | None
    changed_at: datetime | None  # no mark, but when it was taken back
    is_superseded: bool  # saved under a wrong id, so a message that this export holds under that id stays


_MESSAGE, _MEMBER, _MARKS = (frozenset(shape.__annotations__) for shape in (Message, Member, Marks))


class Rows:
    """What one part states. A field that does not exist is a TypeError."""

    def __init__(self, settings: Reading) -> None:
        self._reads_private = settings.private_messages
        self.messages: list[Message] = []
        self.members: dict[tuple[Any, ...], None] = {}  # id, name and the pairs of the other fields, each once
        self.reactions: list[dict[str, Any]] = []
        self.retractions: list[dict[str, Any]] = []
        self.skipped: Counter[str] = Counter()
        self.notes: set[Note] = set()
        self.findings: list[Any] = []  # what the platform's link query needs from this part

    def add_message(self, **fields: Unpack[Message]) -> None:
        """Add a message. One that moderators hid or removed keeps no words."""
        _check(fields, _MESSAGE)
        if title := fields.get("title"):
            fields["title"] = _composed(title)
        if title := fields.get("thread_title"):
            fields["thread_title"] = _composed(title)
        if section := fields.get("section"):
            fields["section"] = _composed(section)
        self.messages.append(fields)

    def add_member(self, member_id: str | None, name: str | None = None, **fields: Unpack[Member]) -> None:
        """Add a member, as often as the source repeats them. A deleted account, with no id, is no member."""
        _check(fields, _MEMBER)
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
        _check(marks, _MARKS)
        self.retractions.append({**marks})

    def skip(self, reason: str, **marks: Unpack[Marks]) -> None:
        """Count a record that is dropped, by a short phrase. Whatever has its marks is dropped too."""
        self.skipped[reason] += 1
        if marks:
            self.drop(reason, **marks)

    def drop(self, reason: str, **marks: Unpack[Marks]) -> None:
        """Take out every message with these marks, in this export too, where each is counted under the reason."""
        _check(marks, _MARKS)
        self.retractions.append({**marks, "reason": reason})

    def leaves_out(self, is_private: bool, **marks: Unpack[Marks]) -> bool:
        """Whether a message stays unread for being private, in which case it is counted and retracted."""
        if left_out := is_private and not self._reads_private:
            self.skip(PRIVATE, **marks)
        return left_out

    def note(self, text: str, remedy: Remedy | None = None) -> None:
        """Tell the user something about the reading. A note holds no member's name, id or words."""
        self.notes.add(Note(text, remedy))


def _composed(label: str) -> str:
    """A name that passed through a Mac's file system has its accents apart from their letters."""
    return label if label.isascii() else unicodedata.normalize("NFC", label).replace("\xa0", " ")


def _check(fields: Mapping[str, object], known: frozenset[str]) -> None:
    if not known.issuperset(fields):
        unknown = min(fields.keys() - known)
        raise TypeError(f'There is no field "{unknown}". The fields are {", ".join(sorted(known))}.')
