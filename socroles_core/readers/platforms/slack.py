"""Slack's workspace export: a folder for each channel, a JSON file for each day, and lists of users and channels."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from pydantic import AliasChoices, AliasPath, Field

from socroles_core.community.policy import DELETED, NO_TIME, NOTICE, READ_PRIVATE
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.io.files import Parts, SourceFile
from socroles_core.readers.io.json_stream import Items, LongList, json_records, outlined
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.parts import Headed
from socroles_core.readers.platforms.reactions import Reaction, add_reactions
from socroles_core.readers.rows import Rows

SLACKBOT = "USLACKBOT"
# Every other subtype is a notice: someone joined, a topic changed, a message was pinned or edited.
SPOKEN = {"", "bot_message", "me_message", "thread_broadcast", "reply_broadcast", "file_share", "file_comment"}
SPOKEN |= {"file_mention", "slackbot_response", "document_comment_root"}
_PRIVATE_LISTS = ("groups.json", "dms.json", "mpims.json")
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_NO_MESSAGES = re.compile(r"\[\s*\]\s*")
_STAMP = re.compile(r'"ts"\s*:\s*"\d{9,10}\.\d{6}"')
_DIRECT_FOLDER = re.compile(r"D[A-Z0-9]{8,12}|mpdm-.*")
_CONTROL = re.compile(r"<([@#!]?)([^<>|\s]{1,2000})(?:\|([^<>]{0,2000}))?>")
_AT = re.compile(r"@(\w+)")
_ADDRESSED = re.compile(r"\s*<@(\w+)")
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
    is_im: bool = False
    is_mpim: bool = False


class _History(_Channel):
    """One channel in one file, as the API and slackdump give it."""

    messages: Items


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
    ts: str = ""
    time: Time | None = Field(None, validation_alias="ts")
    deleted_ts: str = Field("", validation_alias=AliasChoices("deleted_ts", AliasPath("original", "ts")))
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
    files: tuple[_File, ...] = ()
    attachments: tuple[_Attachment, ...] = ()
    reactions: tuple[_Reaction, ...] = ()


class _Place(NamedTuple):
    id: str
    name: str
    is_private: bool
    is_known: bool = True  # or else only taken to be private
    mistaken_ids: tuple[str, ...] = ()  # under which a saved community may hold its messages


class _Workspaces(NamedTuple):
    names: dict[str, str | None]  # of the listed users, by id
    places: dict[Parts, dict[str, _Place]]  # by the folder of their lists, then by name and by id


def is_day(file_name: str) -> bool:
    return bool(_DAY.fullmatch(file_name))


def _recognises(opening: Opening) -> bool:
    if not opening.is_json or opening.name.lower() in _SIDE_NAMES:
        return False
    has_date = is_day(opening.name)
    if has_date and _NO_MESSAGES.fullmatch(opening.text):
        return True
    is_list = opening.text.startswith("[") or opening.has("messages")
    return is_list and bool(has_date or _STAMP.search(opening.text)) and opening.has("ts", "type|subtype|text")


def _read(export: Export) -> None:
    names = {}
    for file in export.named("users.json", "org_users.json"):
        with export.rows(file) as rows:
            for user in _listed_users(file):
                names[user.id] = _name(user.profile, user)
                is_bot = user.is_bot or user.is_workflow_bot or user.id == SLACKBOT
                rows.add_member(
                    user.id,
                    names[user.id],
                    other_name=(user.profile or user).real_name,
                    is_bot=is_bot,
                    is_staff=user.is_admin or user.is_owner,
                )
    if not names:
        export.collector.note("The Slack export has no users.json, so some names and marks of bots are missing.")
    known = _Workspaces(names, _places(export))
    for file in () if export.settings.private_messages else export.named("channels.json", *_PRIVATE_LISTS):
        same_export = [places for folder, places in known.places.items() if folder[:1] == file.parts[:-1][:1]]
        public = {place.name for places in same_export for place in places.values() if not place.is_private}
        with export.rows(file) as rows:
            for name in {place.name for place in known.places[file.parts[:-1]].values()} - public:
                rows.retract(section=name)
    export.add(partial(_read_part, known), Headed(_lists))


def _lists(file: SourceFile) -> Iterator[tuple[tuple[_History | None], Iterable[Any]]]:
    """A day's messages, or a channel's with what the file says of that channel."""
    for document in outlined(file, "messages"):
        if isinstance(document, list | LongList):
            yield (None,), document
        else:
            history = _History.checked(document, file)
            yield (history.model_copy(update={"messages": ()}),), history.messages


def _read_part(known: _Workspaces, part: Part, rows: Rows) -> None:
    place, placed = None, None
    for position, (history, value) in part:
        if not place or history is not placed:
            place, placed = _place_of(part.file, history, known, rows), history
        message = _Message.checked(value, part.file, position)
        for other in place.mistaken_ids:
            rows.retract(message_id=f"{other}/{message.ts}", is_superseded=True)
        if message.subtype in ("tombstone", "message_deleted"):
            rows.skip(DELETED, message_id=f"{place.id}/{message.deleted_ts or message.ts}")
        elif message.subtype not in SPOKEN:
            rows.skip(NOTICE)
        elif not message.time:
            rows.skip(NO_TIME)
        elif not rows.leaves_out(place.is_private, message_id=f"{place.id}/{message.ts}"):
            _add_message(rows, message, message.time, place, known.names)
        elif not place.is_known:
            rows.note("Slack folders that no list of channels names count as private.", READ_PRIVATE)


def _place_of(file: SourceFile, history: _History | None, known: _Workspaces, rows: Rows) -> _Place:
    """A file's channel, by the nearest lists above it: an organisation has lists for each of its workspaces."""
    own, holder = [] if is_day(file.name) else [file.path.stem], "".join(file.parts[-2:-1])
    names = [history.name, history.id, *own] if history else [*own, holder]
    keys = {name: _key(name) for name in names}
    folders = [file.parts[:depth] for depth in reversed(range(len(file.parts)))]
    above = [known.places[folder] for folder in folders if folder in known.places] or [*known.places.values()]
    if found := [(places[key], name) for places in above for name, key in keys.items() if key in places]:
        place, name = found[0]
        namesakes = {places[keys[name]].id for places in known.places.values() if keys[name] in places}
        if name not in (place.name, place.id) and not _DIRECT_FOLDER.fullmatch(name):
            namesakes.add(name)
        mistaken = namesakes - {place.id}
        return place._replace(mistaken_ids=tuple(sorted(mistaken))) if mistaken else place
    name = (history.name or history.id or file.path.stem) if history else holder
    is_private = bool(_DIRECT_FOLDER.fullmatch(name))
    if history:
        is_private |= (
            history.is_private or history.is_im or history.is_mpim or bool(_DIRECT_FOLDER.fullmatch(history.id))
        )
    if not above:
        rows.note("The Slack export has no channels.json, so only direct messages can be told to be private.")
    return _Place(name, name, is_private or bool(above), is_known=is_private)


def _key(name: str) -> str:
    """File systems decompose accents and change letter case."""
    return unicodedata.normalize("NFC", name).casefold()


def _listed_users(file: SourceFile) -> list[_User]:
    return list(json_records(file, _User, "item" if Opening(file).text.startswith("[") else "members.item"))


def _places(export: Export) -> dict[Parts, dict[str, _Place]]:
    """A channel's folder has its name, and a direct conversation's its id. Of two namesakes, the private one counts."""
    places: dict[Parts, dict[str, _Place]] = {}
    for file in [*export.named("channels.json"), *export.named(*_PRIVATE_LISTS)]:
        listing, beside = file.name.lower(), places.setdefault(file.parts[:-1], {})
        for channel in json_records(file, _Channel, "item"):
            is_direct = listing in ("dms.json", "mpims.json") or channel.is_im or channel.name.startswith("mpdm-")
            name = "Direct messages" if is_direct else channel.name  # a direct conversation is named for its members
            place = _Place(
                channel.id or channel.name, name, is_direct or channel.is_private or listing == "groups.json"
            )
            beside |= {_key(key): place for key in (channel.id, channel.name) if key}
    return places


def _name(*profiles: _Profile | None) -> str | None:
    known = [profile for profile in profiles if profile]
    names = [getattr(profile, field) for field in ("display_name", "real_name", "name") for profile in known]
    return next(filter(None, map(without_contacts, names)), None)


def _add_message(rows: Rows, message: _Message, time: datetime, place: _Place, names: dict[str, str | None]) -> None:
    author = (message.comment.user if message.comment else "") or message.user or message.bot_id or None
    if message.subtype == "bot_message":  # its user, if any, only set the bot going
        author = message.bot_id or author or f"bot/{message.username}"
    if author not in names:
        is_bot = author in (SLACKBOT, message.bot_id) or message.subtype == "bot_message" or bool(message.bot_profile)
        name = _name(message.user_profile, message.bot_profile) or message.username
        rows.add_member(author, name or ("Slackbot" if author == SLACKBOT else None), is_bot=is_bot)
    own, root = f"{place.id}/{message.ts}", f"{place.id}/{message.thread_ts}" if message.thread_ts else None
    is_reply = root not in (None, own)
    text = message.comment.comment if message.comment else _UPLOAD.sub("", message.text)
    words = _words(text, names)
    files = [message.file] if message.file and not message.comment else message.files
    addressed = _ADDRESSED.match(text)
    for shared in message.attachments:
        if shared.is_share and shared.channel_id:
            rows.add_reaction(author, f"{shared.channel_id}/{shared.ts}", "share", time)
    reactions = [Reaction(each.name, each.count, [(user, None) for user in each.users]) for each in message.reactions]
    media = richest([words.media, *(media_of(file.mimetype or file.name) for file in files)]) if files else words.media
    rows.add_message(
        message_id=own,
        author_id=author,
        created_at=time,
        thread_id=root,
        parent_id=root if is_reply else None,
        recipient_id=addressed[1] if addressed else (is_reply and message.parent_user_id) or None,
        mentions=words.mentions,
        section=place.name or None,
        kind="reply" if is_reply else "thread" if root else None,
        media=media,
        text=words.text,
        url=f"https://slack.com/archives/{place.id}/p{message.ts.replace('.', '')}" if place.id != place.name else None,
        **add_reactions(rows, own, reactions),
    )


def _words(text: str, names: dict[str, str | None]) -> Words:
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
    if "@" not in words.text:
        return Words(words.text, words.media, [])
    named = _AT.sub(lambda found: f"@{names.get(found[1]) or found[1]}", words.text)
    return Words(named, words.media, [user for user in dict.fromkeys(_AT.findall(words.text)) if user in mentioned])


def _folder_of(parts: Parts) -> Parts:
    return parts[:-2] if len(parts) > 2 and is_day(parts[-1]) else parts[:-1]


_SIDE_NAMES = frozenset(
    {"users.json", "org_users.json", "channels.json", *_PRIVATE_LISTS, "integration_logs.json", "canvases.json"}
    | {"content_flags.json", "file_conversations.json", "huddle_transcripts.json", "lists.json"}
)
SLACK = Platform("Slack", _recognises, _read, _SIDE_NAMES, _folder_of)
