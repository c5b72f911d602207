"""Each mail is read alone. Its member and its thread are settled once all senders and headings are known."""

import re
from email.errors import MessageError

import pyarrow as pa

from socroles_core.community.policy import NO_TIME, NOTICE
from socroles_core.community.staging import referring_to
from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Part
from socroles_core.readers.identities import digest, without_contacts
from socroles_core.readers.io.records import TOO_LONG
from socroles_core.readers.platforms.mail.body import quotes, words_of
from socroles_core.readers.platforms.mail.letter import Letter, TooLongError, text_codec
from socroles_core.readers.platforms.mail.mailbox import mails
from socroles_core.readers.platforms.mail.senders import Sender, Senders, sender_of
from socroles_core.readers.platforms.mail.threads import Heading, bare_subject, says_reply, threads_of
from socroles_core.readers.rows import Message, Rows
from socroles_core.readers.staged import table_of

_LINK = """
SELECT own.* REPLACE (
    member AS author_id, thread AS thread_id,
    CASE WHEN starts THEN kind ELSE 'reply' END AS kind, CASE WHEN starts THEN title END AS title
)
FROM messages own JOIN threads USING (message_id) JOIN senders ON sender = author_id
"""


def read_mail(export: Export) -> None:
    if export.settings.encoding and not text_codec(export.settings.encoding):
        raise InputError(f'{export.files[0].path}: "{export.settings.encoding}" is not an encoding to read it in.')
    found: list[tuple[Heading, Sender]] = export.add(_read_part, mails)
    senders, headings = Senders(), [heading for heading, _ in found]
    for _, sender in found:
        senders.learn(sender)
    with export.rows() as rows:
        senders.add_members(rows)
    members = {_key(sender): senders.member_id(sender) for sender in {sender for _, sender in found}}
    tops, present = threads_of(headings), {heading.id for heading in headings}
    threads = {}
    for heading in headings:  # an earlier or a later export may hold the mail that this one lacks
        top = tops.get(heading.id, heading.id)
        threads[heading.id] = (
            heading.id,
            top if top in present else referring_to(top),
            top == heading.id and not heading.ancestors,
        )
    export.link(
        _LINK,
        senders=table_of(members.items(), sender=pa.string(), member=pa.string()),
        threads=table_of(threads.values(), message_id=pa.string(), thread=pa.string(), starts=pa.bool_()),
    )


def _read_part(part: Part, rows: Rows) -> None:
    """State each mail as if it started a thread, and its sender were a member of their own."""
    for place, raw in part:
        letter = Letter(raw, part.settings.encoding)
        if _is_notice(letter):
            rows.skip(NOTICE)
        elif heading := _heading(letter):
            rows.findings.append((heading, sender := sender_of(letter)))
            message = _message(letter, heading, f"{part.file.path}, {place}")
            message["author_id"] = _key(sender)
            rows.add_message(**message)
        else:
            rows.skip(NO_TIME)


def _key(sender: Sender) -> str:
    return digest(f"{sender.identity} {sender.name}")


def _is_notice(letter: Letter) -> bool:
    """Reports of delivery, automatic replies (RFC 3834), and the mail that keeps an IMAP folder's state."""
    is_report = letter.header("content-type").lower().startswith("multipart/report")
    is_auto_reply = letter.header("auto-submitted").lower().startswith("auto-replied")
    return is_report or is_auto_reply or "FOLDER INTERNAL DATA" in letter.header("subject")


def _heading(letter: Letter) -> Heading | None:
    if letter.time is None:
        return None
    subject = letter.header("subject")
    own = next(iter(letter.ids("message-id")), None) or _content_id(letter)
    ancestors = (*letter.ids("references"), *letter.ids("in-reply-to")[:1])
    return Heading(letter.time, own, tuple(each for each in ancestors if each != own), subject, quotes(letter))


def _content_id(letter: Letter) -> str:
    body = letter.raw.partition(b"\n\n")[2].strip()
    return digest(repr((sender_of(letter).identity, letter.time, letter.header("subject"), body)))


def _message(letter: Letter, heading: Heading, place: str) -> Message:
    try:
        words = words_of(letter)
    except TooLongError:
        raise InputError(f"{place}: {TOO_LONG}.") from None
    except (RecursionError, MessageError, ValueError, TypeError):
        raise InputError(f"{place}: its parts are damaged or nested too deeply to be read.") from None
    archived = re.search(r"https?://[^\s<>@]++(?=>|$)", letter.header("archived-at")[:1000])
    return Message(
        message_id=heading.id,
        created_at=heading.time,
        parent_id=heading.ancestors[-1] if heading.ancestors else None,
        section=_list_name(letter),
        kind="reply" if says_reply(heading.subject) else "thread",
        title=letter.without_addresses(bare_subject(heading.subject)) or None,
        url=archived[0] if archived else None,
        text=words.text,
        media=words.media,
        mentions=words.mentions,
    )


def _list_name(letter: Letter) -> str | None:
    name = letter.header("list-id").rpartition("<")[2].strip(" >")
    return without_contacts(re.split(r"[.@]", name)[0])
