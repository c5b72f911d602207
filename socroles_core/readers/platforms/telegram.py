"""Telegram Desktop's JSON export, of one chat or of a whole account."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Annotated, Any

import pyarrow as pa
from pydantic import AfterValidator, BeforeValidator, Field

from socroles_core.community.policy import NO_TIME, NOTICE
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.identities import digest
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import Items, outlined
from socroles_core.readers.io.markup import Words, from_plain, media_of
from socroles_core.readers.io.records import Count, Record, Time, within_limit
from socroles_core.readers.parts import Headed
from socroles_core.readers.platforms.reactions import Reaction, add_reactions
from socroles_core.readers.rows import Rows
from socroles_core.readers.staged import table_of

_NOT_OWN_WORDS = {"pre", "code", "blockquote", "phone", "email", "bank_card"}
_VIDEOS = {"video_file", "video_message", "animation"}
_BOT_NAME = re.compile(r"(Bot|[ _][Bb][Oo][Tt])$")


class _Chat(Record):
    id: str = ""
    name: str = ""
    type: str = ""
    messages: Items = ()

    @property
    def is_private(self) -> bool:
        """A group or a channel is the community, whether or not anyone may join it."""
        return bool(self.type) and not self.type.endswith(("group", "channel"))


class _Chats(Record):
    chats: list[_Chat] = Field(default_factory=list, alias="list")


class _Outline(_Chat):
    chats: _Chats | None = None
    left_chats: _Chats | None = None


class _Entity(Record):
    type: str = "plain"
    text: str = ""
    href: str = ""
    user_id: str = ""


def _entities(text: Any) -> Any:
    """A text is one string, or a list of strings and marked-up parts."""
    if isinstance(text, list):
        return [{"text": part} if isinstance(part, str) else part for part in text]
    return [{"text": text}] if isinstance(text, str) else text


def _whole_within_limit(parts: list[_Entity]) -> list[_Entity]:
    within_limit("".join([part.text for part in parts]))
    return parts


class _Sender(Record):
    name: str = Field("", alias="from")
    from_id: str = ""


class _Reactor(_Sender):
    date: Time | None = None


class _Reaction(Record):
    emoji: str = ""
    count: Count = 0
    recent: list[_Reactor] = Field(default_factory=list)


class _Message(_Sender):
    id: str
    action: str = ""
    title: str = ""
    reply_to_message_id: str = ""
    reply_to_peer_id: str = ""
    type: str = "message"
    date: Time | None = None  # none in a message of a kind that the exporting program does not know
    date_unixtime: Time | None = None
    edited_unixtime: Time | None = None
    text: Annotated[list[_Entity], BeforeValidator(_entities), AfterValidator(_whole_within_limit)] = Field(
        default_factory=list
    )
    is_forwarded: bool = False
    photo: str = ""
    file: str = ""
    media_type: str = ""
    mime_type: str = ""
    poll: dict[str, Any] | None = None
    inline_bot_buttons: object = None
    via_bot: str = ""
    reactions: tuple[_Reaction, ...] = ()


def _recognises(opening: Opening) -> bool:
    if not opening.text.startswith("{"):
        return False
    is_account = opening.has("about") and opening.has("personal_information|contacts|frequent_contacts|chats")
    is_chat = opening.has("messages", "type", "date", "from_id|actor_id|date_unixtime")
    is_empty_chat = opening.has("messages") and re.search(
        r'"type":\s*"(private|public)_\w*(group|channel)"', opening.text
    )
    return is_account or is_chat or bool(is_empty_chat)


def _chats(file: SourceFile) -> Iterator[tuple[tuple[_Chat, bool], Iterable[Any]]]:
    """Each chat, and whether the export is of a whole account, with the chat's messages."""
    for document in outlined(file, "messages"):
        outline = _Outline.checked(document, file)
        listed = [chat for group in (outline.chats, outline.left_chats) if group for chat in group.chats]
        for chat in (outline, *listed):
            yield (_Chat(id=chat.id, name=chat.name, type=chat.type), chat is not outline), chat.messages


_records = Headed(_chats)


def _read_part(part: Part, rows: Rows) -> None:
    for place, (chat, is_account, value) in part:
        message = _Message.checked(value, part.file, place)
        message.is_forwarded = "forwarded_from" in value  # null where the first author's account is gone
        own = _id(chat, message.id)
        if message.action == "topic_created":
            rows.findings.append((own, message.title))
        if not message.date:
            rows.skip(NO_TIME)
        elif message.type == "service":
            rows.skip(NOTICE)
        elif not rows.leaves_out(chat.is_private, message_id=own):
            _add_message(rows, message, message.date, chat)
            if is_account and not chat.is_private:
                rows.note(
                    "A whole Telegram account's export holds only its owner's messages in public groups, and in "
                    'private ones unless "Only my messages" was turned off. Export each group by itself.'
                )


# In a forum, a message that answers nobody points to its topic.
_IN_TOPICS = """
SELECT own.* REPLACE (nfc_normalize(name) AS topic) FROM messages own LEFT JOIN topics ON id = parent_id
"""


def _read(export: Export) -> None:
    if topics := dict(export.add(_read_part, _records)):
        export.link(_IN_TOPICS, topics=table_of(topics.items(), id=pa.string(), name=pa.string()))


def _id(chat: _Chat, number: str) -> str:
    return f"{chat.id or digest(chat.name)}/{number}"


def _member(rows: Rows, sender: _Sender, *, is_bot: bool = False) -> str | None:
    if not sender.name:  # a deleted account
        return None
    member = sender.from_id.removeprefix("user") or digest(sender.name)  # exports before 2021 lack the prefix
    name = None if sender.name.isdigit() else sender.name  # a contact saved without a name shows as a phone number
    rows.add_member(member, name, is_bot=is_bot or bool(_BOT_NAME.search(sender.name)))
    return member


def _add_message(rows: Rows, message: _Message, date: datetime, chat: _Chat) -> None:
    if not message.date_unixtime:
        rows.note("The Telegram export gives local times without a zone. They are taken as UTC.")
    own, words = _id(chat, message.id), _words(message)
    # Reactions have only the local time.
    offset = date - message.date_unixtime if message.date_unixtime else timedelta()
    reactions = [
        Reaction(
            each.emoji,
            each.count,
            [(who, by.date and by.date - offset) for by in each.recent if (who := _member(rows, by))],
        )
        for each in message.reactions
    ]
    is_reply = message.reply_to_message_id and not message.reply_to_peer_id
    parent = _id(chat, message.reply_to_message_id) if is_reply else None
    opening = next((part for part in message.text if part.text.strip()), None)
    addressee = (opening and _is_own(message) and opening.user_id) or None
    name = f"Direct messages {chat.id}" if chat.is_private else chat.name
    has_address = chat.id and ("supergroup" in chat.type or "channel" in chat.type)
    question = message.poll and message.poll.get("question")
    rows.add_message(
        message_id=own,
        author_id=_member(rows, message, is_bot=bool(message.inline_bot_buttons) and _is_own(message)),
        created_at=message.date_unixtime or date,
        changed_at=message.edited_unixtime,
        parent_id=parent,
        recipient_id=None if parent else addressee,  # a true reply is meant for its parent's author
        addressee_id=addressee,
        section=name or None,
        kind="reply" if parent else "poll" if message.poll else None,
        title=question if isinstance(question, str) else None,
        url=f"https://t.me/c/{own}" if has_address else None,
        text=words.text,
        media=words.media,
        mentions=words.mentions,
        **add_reactions(rows, own, reactions),
    )


def _is_own(message: _Message) -> bool:
    return not message.is_forwarded and not message.via_bot


def _words(message: _Message) -> Words:
    media = [media_of(part.href or part.text) for part in message.text if part.type in ("link", "text_link")]
    if message.photo:
        media.append("photo")
    elif message.media_type in _VIDEOS:
        media.append("video")
    elif message.file and message.media_type != "sticker":
        media.append(media_of(message.mime_type or message.file))
    parts = [] if message.is_forwarded else message.text
    words = from_plain("".join(["\n" if part.type in _NOT_OWN_WORDS else part.text for part in parts]), media)
    words.mentions[:0] = [part.user_id for part in parts if part.user_id]
    return words


TELEGRAM = Platform("Telegram", _recognises, _read)
