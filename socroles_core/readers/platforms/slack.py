"""Slack's workspace export: a folder for each channel, a JSON file for each day, and lists of users and channels."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from pydantic import AliasChoices, Field

from socroles_core.readers.export import DELETED, NOTICE, Export, Opening, Platform
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import json_outline, json_records
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import Reaction, add_reactions

SLACKBOT = "USLACKBOT"
# Every other subtype is a notice: someone joined, a topic changed, a message was pinned or edited.
SPOKEN = {"", "bot_message", "me_message", "thread_broadcast", "reply_broadcast", "file_share", "file_comment"}
SPOKEN |= {"file_mention", "slackbot_response", "document_comment_root"}
_PRIVATE_LISTS = ("groups.json", "dms.json", "mpims.json")
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_DIRECT_FOLDER = re.compile(r"D[A-Z0-9]{8,12}|mpdm-.*")
_CONTROL = re.compile(r"<([@#!]?)([^<>|\s]{1,2000})(?:\|([^<>]{0,2000}))?>")
_UPLOAD = re.compile(r"<@[^<>]{1,100}> (?:uploaded|shared) (?:a file|an image): <[^<>]*>(?: and commented: )?")


class _Profile(Record):
    display_name: str = ""
    real_name: str = ""
    name: str = ""


class _User(_Profile):
    id: str
    profile: _Profile | None = None
    is_bot: bool = False
    is_workflow_bot: bool = False
    is_admin: bool = False
    is_owner: bool = False


class _Channel(Record):
    id: str = Field("", validation_alias=AliasChoices("id", "channel_id"))
    name: str = ""
    is_private: bool = False


class _History(_Channel):
    """One channel in one file, as the API and slackdump give it."""

    messages: list[Count]


class _File(Record):
    mimetype: str = ""
    name: str = ""


class _Attachment(Record):
    is_share: bool = False
    channel_id: str = ""
    ts: object = None


class _Reaction(Record):
    name: str = ""
    count: Count = 0
    users: list[str] = Field(default_factory=list)


class _Comment(Record):
    user: str = ""
    comment: Body = ""


class _Message(Record):
    ts: str
    time: Time = Field(validation_alias="ts")
    subtype: str = ""
    user: str = ""
    user_profile: _Profile | None = None
    bot_id: str = ""
    bot_profile: _Profile | None = None
    username: str = ""
    thread_ts: str = ""
    parent_user_id: str = ""
    text: Body = ""
    comment: _Comment | None = None
    file: _File | None = None
    files: list[_File] = Field(default_factory=list)
    attachments: list[_Attachment] = Field(default_factory=list)
    reactions: list[_Reaction] = Field(default_factory=list)


class _Place(NamedTuple):
    id: str
    name: str
    is_private: bool


def is_day(path: PurePosixPath) -> bool:
    return bool(_DAY.fullmatch(path.name))


def _recognises(opening: Opening) -> bool:
    if opening.path.name.lower() in _SIDE_NAMES:
        return False
    if is_day(opening.path) and "".join(opening.text.split()) == "[]":
        return True
    has_stamp = is_day(opening.path) or re.search(r'"ts"\s*:\s*"\d{9,10}\.\d{6}"', opening.text)
    is_list = opening.text.startswith("[") or opening.has("messages")
    return bool(is_list and has_stamp) and opening.has("ts", "type|subtype|text")


def _read(export: Export) -> None:
    users = {user.id: user for file in export.named("users.json", "org_users.json") for user in _listed_users(file)}
    for user in users.values():
        is_bot = user.is_bot or user.is_workflow_bot or user.id == SLACKBOT
        export.add_member(user.id, _name(user.profile, user), is_bot=is_bot, is_staff=user.is_admin or user.is_owner)
    if not users:
        export.collector.note("The Slack export has no users.json, so some names and marks of bots are missing.")
    places = _places(export)
    for file in export.reading():
        folder, path = file.path.parent.name, "item"
        if not Opening(file).text.startswith("["):
            history = json_outline(file, _History, "messages")
            folder, path = history.name or history.id or file.path.stem, "messages.item"
        elif not is_day(file.path) and file.path.stem in places:
            folder = file.path.stem
        place = places.get(folder) or _Place(folder, folder, bool(_DIRECT_FOLDER.fullmatch(folder)))
        for message in json_records(file, _Message, path):
            if message.subtype not in SPOKEN:
                export.collector.skip(DELETED if message.subtype in ("tombstone", "message_deleted") else NOTICE)
            elif not export.leaves_out(place.is_private):
                _add_message(export, message, place, users)


def _listed_users(file: SourceFile) -> list[_User]:
    return list(json_records(file, _User, "item" if Opening(file).text.startswith("[") else "members.item"))


def _places(export: Export) -> dict[str, _Place]:
    """Channels by the name of their folder, which is a channel's name or a direct conversation's id."""
    places: dict[str, _Place] = {}
    for file in export.named("channels.json", *_PRIVATE_LISTS):
        listing = file.path.name.lower()
        for channel in json_records(file, _Channel, "item"):
            is_direct = listing in ("dms.json", "mpims.json") or channel.name.startswith("mpdm-")
            name = "Direct messages" if is_direct else channel.name  # a direct conversation is named for its members
            place = _Place(channel.id or channel.name, name, channel.is_private or listing in _PRIVATE_LISTS)
            places |= dict.fromkeys(filter(None, (channel.id, channel.name)), place)
    return places


def _name(*profiles: _Profile | None) -> str | None:
    known = [profile for profile in profiles if profile]
    names = [getattr(profile, field) for field in ("display_name", "real_name", "name") for profile in known]
    return next(filter(None, map(without_contacts, names)), None)


def _add_message(export: Export, message: _Message, place: _Place, users: dict[str, _User]) -> None:
    author = (message.comment.user if message.comment else "") or message.user or message.bot_id or None
    if message.subtype == "bot_message":  # its user, if any, only set the bot going
        author = message.bot_id or author or f"bot/{message.username}"
    if author not in users:
        is_bot = author in (SLACKBOT, message.bot_id) or message.subtype == "bot_message" or bool(message.bot_profile)
        name = _name(message.user_profile, message.bot_profile) or message.username
        export.add_member(author, name or ("Slackbot" if author == SLACKBOT else None), is_bot=is_bot)
    own, root = f"{place.id}/{message.ts}", f"{place.id}/{message.thread_ts}" if message.thread_ts else None
    is_reply = root not in (None, own)
    text = message.comment.comment if message.comment else _UPLOAD.sub("", message.text)
    words = _words(text)
    files = [message.file] if message.file and not message.comment else message.files
    addressed = re.match(r"\s*<@(\w+)", text)
    for shared in message.attachments:
        if shared.is_share and shared.channel_id:
            original = f"{shared.channel_id}/{shared.ts}"
            export.collector.add_reaction(member_id=author, message_id=original, created_at=message.time, kind="share")
    reactions = (Reaction(each.name, each.count, [(user, None) for user in each.users]) for each in message.reactions)
    export.collector.add_message(
        message_id=own,
        author_id=author,
        created_at=message.time,
        thread_id=root,
        parent_id=root if is_reply else None,
        recipient_id=addressed[1] if addressed else (is_reply and message.parent_user_id) or None,
        mentions=words.mentions,
        section=place.name or None,
        kind="reply" if is_reply else "thread" if root else None,
        media=richest([words.media, *(media_of(file.mimetype or file.name) for file in files)]),
        text=re.sub(r"@(\w+)", lambda found: f"@{_known_name(found[1], users)}", words.text),
        url=f"https://slack.com/archives/{place.id}/p{message.ts.replace('.', '')}" if place.id != place.name else None,
        **add_reactions(export.collector, own, reactions),
    )


def _known_name(user_id: str, users: dict[str, _User]) -> str:
    user = users.get(user_id)
    return (user and _name(user.profile, user)) or user_id


def _words(text: str) -> Words:
    """Slack writes mentions, channels and links between angle brackets, and the rest much like Markdown."""
    mentioned = set()

    def plain(control: re.Match[str]) -> str:
        mark, target, label = control.groups()
        if mark == "@":
            mentioned.add(target)
            return f"@{target}"
        if mark:
            return f"#{label or target}" if mark == "#" else label or f"@{target}"
        return f"{label or ''} {target}".lstrip() if "://" in target else label or ""

    words = from_markdown(_CONTROL.sub(plain, text), chat=True)
    return words._replace(
        mentions=[user for user in dict.fromkeys(re.findall(r"@(\w+)", words.text)) if user in mentioned]
    )


def _folder_of(path: PurePosixPath) -> PurePosixPath:
    return path.parent.parent if len(path.parts) > 2 and is_day(path) else path.parent


_SIDE_NAMES = frozenset(
    {"users.json", "org_users.json", "channels.json", *_PRIVATE_LISTS, "integration_logs.json", "canvases.json"}
    | {"content_flags.json", "file_conversations.json", "huddle_transcripts.json", "lists.json"}
)
SLACK = Platform("Slack", _recognises, _read, _SIDE_NAMES, _folder_of)
