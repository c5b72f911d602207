"""Telegram Desktop's JSON export, of one chat or of a whole account."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from socroles_core.readers.export import NO_TIME, NOTICE, Export, Opening, Platform
from socroles_core.readers.identities import digest
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import json_outline, json_records
from socroles_core.readers.io.markup import Words, from_plain, media_of
from socroles_core.readers.io.records import Body, Count, Record, Time, within_limit
from socroles_core.readers.io.trees import roots
from socroles_core.readers.platforms.reactions import Reaction, add_reactions

PRIVATE_CHATS = {"personal_chat", "bot_chat", "saved_messages", "replies", "verification_codes"}
_NOT_OWN_WORDS = {"pre", "blockquote", "phone", "email", "bank_card"}
_VIDEOS = {"video_file", "video_message", "animation"}
_BOT_NAME = re.compile(r"(Bot|[ _][Bb][Oo][Tt])$")
_MESSAGE_LISTS = ("messages", "chats.list.item.messages", "left_chats.list.item.messages")


class _Chat(Record):
    id: str = ""
    name: str = ""
    type: str = ""
    messages: list[Count] = Field(default_factory=lambda: [0])


class _Chats(Record):
    chats: list[_Chat] = Field(default_factory=list, alias="list")


class _Outline(_Chat):
    chats: _Chats | None = None
    left_chats: _Chats | None = None


class _Entity(Record):
    type: str = "plain"
    text: Body = ""
    href: str = ""
    user_id: str = ""


def _entities(text: Any) -> Any:
    """A text is one string, or a list of strings and marked-up parts."""
    parts = [text] if isinstance(text, str) else text
    return [{"text": part} if isinstance(part, str) else part for part in parts] if isinstance(parts, list) else text


def _whole_within_limit(parts: list[_Entity]) -> list[_Entity]:
    within_limit("".join(part.text for part in parts))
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


class _Link(Record):
    """As much of a message as places it in a forum's topic."""

    id: str
    action: str = ""
    title: str = ""
    reply_to_message_id: str = ""
    reply_to_peer_id: str = ""


class _Message(_Link, _Sender):
    type: str = "message"
    date: Time | None = None  # none in a message of a kind that the exporting program does not know
    date_unixtime: Time | None = None
    text: Annotated[list[_Entity], BeforeValidator(_entities), AfterValidator(_whole_within_limit)] = Field(
        default_factory=list
    )
    forwarded_from: str | None = None
    photo: str = ""
    file: str = ""
    media_type: str = ""
    mime_type: str = ""
    poll: dict[str, Any] | None = None
    inline_bot_buttons: object = None
    via_bot: str = ""
    reactions: list[_Reaction] = Field(default_factory=list)


def _recognises(opening: Opening) -> bool:
    if not opening.text.startswith("{"):
        return False
    is_account = opening.has("about") and opening.has("personal_information|contacts|frequent_contacts|chats")
    is_chat = opening.has("messages", "type", "date", "from_id|actor_id|date_unixtime")
    is_empty_chat = opening.has("messages") and re.search(
        r'"type":\s*"(private|public)_\w*(group|channel)"', opening.text
    )
    return is_account or is_chat or bool(is_empty_chat)


def _read(export: Export) -> None:
    outlines = [json_outline(file, _Outline, *_MESSAGE_LISTS) for file in export.surveying()]
    topics: dict[str, str] = {}
    parents: dict[str, str] = {}
    for file, outline in zip(export.surveying(), outlines, strict=True):
        for chat, link in _with_chats(file, outline, _Link):
            if link.action == "topic_created":
                topics[_id(chat, link.id)] = link.title
            elif link.reply_to_message_id and not link.reply_to_peer_id:
                parents[_id(chat, link.id)] = _id(chat, link.reply_to_message_id)
    topic_of = roots(parents) if topics else {}
    for file, outline in zip(export.reading(), outlines, strict=True):
        for chat, message in _with_chats(file, outline, _Message):
            if not message.date:
                export.collector.skip(NO_TIME)
            elif message.type != "message":
                export.collector.skip(NOTICE)
            elif not export.leaves_out(chat.type in PRIVATE_CHATS):
                own = _id(chat, message.id)
                parent = parents.get(own)  # in a forum, a message that answers nobody points to its topic
                topic = topics.get(topic_of.get(own, ""))
                _add_message(export, message, chat, None if parent in topics else parent, topic)


def _with_chats(file: SourceFile, outline: _Outline, shape: type[Any]) -> Iterator[tuple[_Chat, Any]]:
    """The messages of all chats come as one stream, which the lengths in the outline divide."""
    groups: list[list[_Chat]] = [[outline]]
    groups += [listed.chats if listed else [] for listed in (outline.chats, outline.left_chats)]
    for path, chats in zip(_MESSAGE_LISTS, groups, strict=True):
        messages = json_records(file, shape, f"{path}.item")
        for chat in chats:
            yield from ((chat, message) for message in islice(messages, chat.messages[0]))


def _id(chat: _Chat, number: str) -> str:
    return f"{chat.id or digest(chat.name)}/{number}"


def _member(export: Export, sender: _Sender, *, is_bot: bool = False) -> str | None:
    if not sender.name:  # a deleted account
        return None
    member = sender.from_id.removeprefix("user") or digest(sender.name)  # exports before 2021 lack the prefix
    name = None if sender.name.isdigit() else sender.name  # a contact saved without a name shows as a phone number
    export.add_member(member, name, is_bot=is_bot or bool(_BOT_NAME.search(sender.name)))
    return member


def _add_message(export: Export, message: _Message, chat: _Chat, parent: str | None, topic: str | None) -> None:
    if not message.date_unixtime:
        export.collector.note("The Telegram export gives local times without a zone. They are taken as UTC.")
    own, words = _id(chat, message.id), _words(message)
    # Reactions have only the local time.
    offset = message.date - message.date_unixtime if message.date and message.date_unixtime else timedelta()
    reactions = [
        Reaction(
            each.emoji,
            each.count,
            [(who, by.date and by.date - offset) for by in each.recent if (who := _member(export, by))],
        )
        for each in message.reactions
    ]
    opening = next((part for part in message.text if part.text.strip()), None)
    name = f"Direct messages {chat.id}" if chat.type in PRIVATE_CHATS else chat.name
    has_address = chat.id and ("supergroup" in chat.type or "channel" in chat.type)
    question = message.poll and message.poll.get("question")
    export.collector.add_message(
        message_id=own,
        author_id=_member(export, message, is_bot=bool(message.inline_bot_buttons) and _is_own(message)),
        created_at=message.date_unixtime or message.date,
        parent_id=parent,
        recipient_id=(opening and not parent and _is_own(message) and opening.user_id) or None,
        section=(f"{name} / {topic}" if topic else name) or None,
        kind="reply" if parent else "poll" if message.poll else None,
        title=question if isinstance(question, str) else None,
        url=f"https://t.me/c/{own}" if has_address else None,
        **words._asdict(),
        **add_reactions(export.collector, own, reactions),
    )


def _is_own(message: _Message) -> bool:
    return message.forwarded_from is None and not message.via_bot


def _words(message: _Message) -> Words:
    media = [media_of(part.href or part.text) for part in message.text if part.type in ("link", "text_link")]
    if message.photo:
        media.append("photo")
    elif message.media_type in _VIDEOS:
        media.append("video")
    elif message.file and message.media_type != "sticker":
        media.append(media_of(message.mime_type or message.file))
    parts = [] if message.forwarded_from is not None else message.text
    words = from_plain("".join("\n" if part.type in _NOT_OWN_WORDS else part.text for part in parts), media)
    return words._replace(mentions=[*(part.user_id for part in parts if part.user_id), *words.mentions])


TELEGRAM = Platform("Telegram", _recognises, _read)
