"""Discord channels as DiscordChatExporter writes them in JSON, a file for each channel or thread."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from socroles_core.community.policy import NOTICE
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import Items, outlined
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.parts import Headed
from socroles_core.readers.platforms.reactions import Reaction, add_reactions
from socroles_core.readers.rows import Rows
from socroles_core.readers.staged import table_of

DELETED_USER_ID = "456226577798135808"  # Discord gives the messages of all deleted accounts to this one
DELETED_USER = re.compile(r"Deleted User(#0+)?")
# The exporter writes a number for the types that it has no name for. 20 and 23 are a bot's answers to commands.
SPOKEN = {"Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"}
RELAYED = "A Discord webhook posts under several names, as a bridge to another chat does. Each name counts as a member."
_EMPTY = "no messages"  # stands in for them, since an empty thread still has its name
_STAFF_ROLE = re.compile(r"\b(admin(istrator)?|mod(erator)?|staff|owner)s?\b", re.IGNORECASE)
# Words that take it back, as in "Former admin" and "Mod makers".
_NO_STAFF_ROLE = re.compile(r"\b(ex|former|retired|makers?|dev(eloper)?s?|authors?|creators?|updates?|pings?)\b", re.I)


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
    messages: Items


class _User(_Named):
    id: str
    nickname: str = ""
    is_bot: bool = False
    discriminator: str = ""
    roles: list[_Named] | None = None

    @property
    def is_webhook(self) -> bool:
        """A bot's own account has a discriminator, and may have roles."""
        return self.is_bot and not self.discriminator.strip("0") and not self.roles


class _Attachment(_Record):
    file_name: str = ""
    url: str = ""


class _Reaction(_Record):
    emoji: _Named
    count: Count = 0
    users: tuple[_User, ...] = ()


class _Reference(_Record):
    type: str = ""
    message_id: str | None = None
    channel_id: str = ""


class _Message(_Record):
    id: str
    type: str = "Default"
    timestamp: Time
    content: Body = ""
    author: _User
    attachments: tuple[_Attachment, ...] = ()
    reactions: tuple[_Reaction, ...] = ()
    mentions: tuple[_User, ...] = ()
    reference: _Reference | None = None
    poll: object = None


def words_of(content: str) -> Words:
    """Exports made without Markdown processing keep mentions as <@id> and emoji as <:name:id>."""
    content = re.sub(r"<a?(:\w+:)\d+>", r"\1", re.sub(r"<@!?(\d+)>", r"@\1", content))
    words = from_markdown(re.sub(r"<(#|@&|t:)[\w:]+>", "", content), chat=True)
    return words._replace(mentions=[name for name in words.mentions if name not in ("everyone", "here", "Deleted")])


def relayed_id(name: str) -> str:
    """The id of someone for whom a webhook posts. A bridge has a webhook for each channel, so only the name counts."""
    return f"relayed/{safe_id(name)}"


def _recognises(opening: Opening) -> bool:
    return opening.text.startswith("{") and opening.has("guild", "channel", "messages|dateRange")


def _channels(file: SourceFile) -> Iterator[tuple[tuple[_Outline], Iterable[Any]]]:
    for document in outlined(file, "messages"):
        outline = _Outline.checked(document, file)
        yield (outline.model_copy(update={"messages": ()}),), outline.messages or [_EMPTY]


class _Found(NamedTuple):
    titles: set[tuple[str, str | None]]  # of threads by id, and None for each notice
    by_webhook: list[tuple[str, _User, bool]]  # a message's id, its sender, and whether it has words


def _read_part(part: Part, rows: Rows) -> None:
    rows.findings.append(found := _Found(set(), []))
    for place, (outline, value) in part:
        channel = outline.channel
        is_private = outline.guild.id == "0" or "Direct" in channel.type or "Private" in channel.type
        if "Thread" in channel.type:
            found.titles.add((channel.id, channel.name))
        if value == _EMPTY:
            continue
        message = _Message.checked(value, part.file, place)
        if message.type not in SPOKEN:
            found.titles.add((message.id, None))
            rows.skip(NOTICE)
        elif not rows.leaves_out(is_private, message_id=message.id):
            _add_message(rows, message, outline)
            if message.author.is_webhook:
                found.by_webhook.append((message.id, message.author, bool(rows.messages[-1]["text"])))


# A thread has the id of the message that it grew from or, where it was opened empty, of a notice. The merge sees
# neither notices nor threads without messages.
_LINK = """
WITH threads AS (
    SELECT id, max(title) AS title, bool_or(title IS NULL) AS is_notice FROM found GROUP BY id HAVING count(title) > 0
), firsts AS (
    SELECT thread_id AS id, arg_min(message_id, (created_at, message_id)) AS first_id FROM messages GROUP BY 1
), starters AS (
    SELECT id, title, coalesce(CASE WHEN is_notice THEN first_id END, id) AS message_id
    FROM threads LEFT JOIN firsts USING (id)
)
SELECT own.* REPLACE (coalesce(id, thread_id) AS thread_id, nullif(id IS NOT NULL, false) AS starts_thread,
                      nfc_normalize(starters.title) AS title, coalesce(sender, author_id) AS author_id)
FROM messages own LEFT JOIN starters USING (message_id) LEFT JOIN senders USING (message_id)
"""


def _read(export: Export) -> None:
    found: list[_Found] = export.add(_read_part, Headed(_channels))
    by_webhook = [each for part in found for each in part.by_webhook]
    names: dict[str, set[str]] = defaultdict(set)
    for _, author, has_words in by_webhook:  # a feed may change its name with each post too, but it sends only embeds
        names[author.id] |= {author.name} if has_words else set()
    relayed = {name for own in names.values() if len(own) > 1 for name in own}
    with export.rows() as rows:
        senders = {
            own: (_relayed_member if author.name in relayed or len(names[author.id]) > 1 else _member)(rows, author)
            for own, author, _ in by_webhook
        }
    export.link(
        _LINK,
        found=table_of((each for part in found for each in part.titles), id=pa.string(), title=pa.string()),
        senders=table_of(senders.items(), message_id=pa.string(), sender=pa.string()),
    )


def _relayed_member(rows: Rows, author: _User) -> str:
    rows.note(RELAYED)
    rows.add_member(member := relayed_id(author.name), author.name, is_bot=False)
    return member


def _member(rows: Rows, user: _User) -> str | None:
    if user.id == DELETED_USER_ID or DELETED_USER.fullmatch(user.name):
        return None
    roles = [role.name for role in user.roles or []]
    is_staff = any(_STAFF_ROLE.search(role) and not _NO_STAFF_ROLE.search(role) for role in roles)
    rows.add_member(
        user.id,
        user.nickname or user.name,
        other_name=user.name,
        is_bot=user.is_bot,
        is_staff=is_staff if roles else None,
    )
    return user.id


def _add_message(rows: Rows, message: _Message, outline: _Outline) -> None:
    channel = outline.channel
    is_thread = "Thread" in channel.type
    reference = message.reference
    is_reply = reference and reference.type != "Forward" and reference.channel_id in ("", channel.id)
    parent = reference.message_id if reference and is_reply else None
    words = words_of(message.content)
    mentioned = [(user, member) for user in message.mentions if (member := _member(rows, user))]
    addressees = (
        member
        for user, member in mentioned
        if words.text.startswith(tuple(f"@{name}" for name in (user.nickname, user.name, user.id) if name))
    )
    reactions = [
        Reaction(each.emoji.name, each.count, [(who, None) for user in each.users if (who := _member(rows, user))])
        for each in message.reactions
    ]
    is_direct = outline.guild.id == "0"
    section = channel.category if is_thread else channel.name
    rows.add_message(
        message_id=message.id,
        author_id=None if message.author.is_webhook else _member(rows, message.author),
        created_at=message.timestamp,
        thread_id=channel.id if is_thread else None,
        follows_thread=is_thread,
        is_in_offshoot=is_thread,
        thread_title=channel.name if is_thread else None,
        parent_id=parent,
        recipient_id=None if parent else next(addressees, None),
        mentions=[member for _, member in mentioned],
        section=f"Direct messages {channel.id}" if is_direct else section or None,
        kind="reply" if is_thread or parent else "poll" if message.poll else None,
        media=richest([words.media, *(media_of(each.file_name or each.url) for each in message.attachments)]),
        text=words.text,
        url=f"https://discord.com/channels/{'@me' if is_direct else outline.guild.id}/{channel.id}/{message.id}",
        **add_reactions(rows, message.id, reactions),
    )


DISCORD_JSON = Platform("Discord JSON", _recognises, _read)
