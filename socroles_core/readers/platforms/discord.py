"""Discord channels as DiscordChatExporter writes them in JSON, a file for each channel or thread."""

import re
from datetime import datetime

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from socroles_core.readers.export import NOTICE, Export, Opening, Platform
from socroles_core.readers.io.json_stream import json_outline, json_records
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import Reaction, add_reactions

DELETED_USER_ID = "456226577798135808"  # Discord gives the messages of all deleted accounts to this one
DELETED_USER = re.compile(r"Deleted User(#0+)?")
# The exporter writes a number for the types that it has no name for. 20 and 23 are a bot's answers to commands.
SPOKEN = {"Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"}
_STAFF_ROLE = re.compile(r"\b(admin(istrator)?|mod(erator)?|staff|owner)s?\b", re.IGNORECASE)
_FORMER_ROLE = re.compile(r"\b(ex|former|retired|makers?|dev(eloper)?s?|authors?|creators?|updates?|pings?)\b", re.I)


class _Record(Record):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Record):
    id: str = ""
    name: str = ""


class _Channel(_Named):
    type: str = ""
    category: str = ""  # of a thread: the channel that it is in


class _Outline(_Record):
    guild: _Named
    channel: _Channel
    messages: list[Count]


class _User(_Named):
    id: str
    nickname: str = ""
    is_bot: bool = False
    roles: list[_Named] | None = None


class _Attachment(_Record):
    file_name: str = ""
    url: str = ""


class _Reaction(_Record):
    emoji: _Named
    count: Count = 0
    users: list[_User] = Field(default_factory=list)


class _Reference(_Record):
    type: str = ""
    message_id: str | None = None
    channel_id: str = ""


class _Stamp(_Record):
    id: str
    type: str = "Default"
    timestamp: Time


class _Message(_Stamp):
    content: Body = ""
    author: _User
    attachments: list[_Attachment] = Field(default_factory=list)
    reactions: list[_Reaction] = Field(default_factory=list)
    mentions: list[_User] = Field(default_factory=list)
    reference: _Reference | None = None
    poll: object = None


def words_of(content: str) -> Words:
    """Exports made without Markdown processing keep mentions as <@id> and emoji as <:name:id>."""
    content = re.sub(r"<a?(:\w+:)\d+>", r"\1", re.sub(r"<@!?(\d+)>", r"@\1", content))
    words = from_markdown(re.sub(r"<(#|@&|t:)[\w:]+>", "", content), chat=True)
    return words._replace(mentions=[name for name in words.mentions if name not in ("everyone", "here", "Deleted")])


def _recognises(opening: Opening) -> bool:
    return opening.text.startswith("{") and opening.has("guild", "channel", "messages|dateRange")


def _read(export: Export) -> None:
    outlines = [json_outline(file, _Outline, "messages") for file in export.surveying()]
    threads = {each.channel.id: each.channel for each in outlines if "Thread" in each.channel.type}
    starters = _starters(export, outlines, threads) if threads else {}
    for file, outline in zip(export.reading(), outlines, strict=True):
        kind = outline.channel.type
        is_private = outline.guild.id == "0" or "Direct" in kind or "Private" in kind
        for message in json_records(file, _Message, "messages.item"):
            if message.type not in SPOKEN:
                export.collector.skip(NOTICE)
            elif not export.leaves_out(is_private):
                _add_message(export, message, outline, threads.get(outline.channel.id), starters.get(message.id))


def _starters(export: Export, outlines: list[_Outline], threads: dict[str, _Channel]) -> dict[str, _Channel]:
    """Threads by their first message. A thread has the id of the message that it grew from or, where it was opened
    empty, of a notice."""
    opened_empty, firsts = set(), dict[str, tuple[datetime, str]]()
    for file, outline in zip(export.surveying(), outlines, strict=True):
        for message in json_records(file, _Stamp, "messages.item"):
            if message.type not in SPOKEN:
                opened_empty.add(message.id)
            else:
                stamp = (message.timestamp, message.id)
                firsts[outline.channel.id] = min(stamp, firsts.get(outline.channel.id, stamp))
    return {firsts[key][1] if key in opened_empty and key in firsts else key: each for key, each in threads.items()}


def _member(export: Export, user: _User) -> str | None:
    if user.id == DELETED_USER_ID or DELETED_USER.fullmatch(user.name):
        return None
    roles = [role.name for role in user.roles or []]
    is_staff = any(_STAFF_ROLE.search(role) and not _FORMER_ROLE.search(role) for role in roles)
    export.add_member(user.id, user.nickname or user.name, is_bot=user.is_bot, is_staff=is_staff if roles else None)
    return user.id


def _add_message(
    export: Export, message: _Message, outline: _Outline, within: _Channel | None, started: _Channel | None
) -> None:
    channel = outline.channel
    thread = started or within
    reference = message.reference
    is_reply = reference and reference.type != "Forward" and reference.channel_id in ("", channel.id)
    parent = reference.message_id if reference and is_reply else None
    words = words_of(message.content)
    mentioned = [(user, member) for user in message.mentions if (member := _member(export, user))]
    addressees = (
        member
        for user, member in mentioned
        if words.text.startswith(tuple(f"@{name}" for name in (user.nickname, user.name, user.id) if name))
    )
    reactions = [
        Reaction(each.emoji.name, each.count, [(who, None) for user in each.users if (who := _member(export, user))])
        for each in message.reactions
    ]
    is_direct = outline.guild.id == "0"
    section = channel.category if within else channel.name
    export.collector.add_message(
        message_id=message.id,
        author_id=_member(export, message.author),
        created_at=message.timestamp,
        thread_id=thread and thread.id,
        parent_id=parent,
        recipient_id=None if parent else next(addressees, None),
        mentions=[member for _, member in mentioned],
        section=f"Direct messages {channel.id}" if is_direct else section or None,
        kind="thread" if started else "reply" if thread or parent else "poll" if message.poll else None,
        media=richest([words.media, *(media_of(each.file_name or each.url) for each in message.attachments)]),
        title=started and started.name,
        text=words.text,
        url=f"https://discord.com/channels/{'@me' if is_direct else outline.guild.id}/{channel.id}/{message.id}",
        **add_reactions(export.collector, message.id, reactions),
    )


DISCORD_JSON = Platform("Discord JSON", _recognises, _read)
