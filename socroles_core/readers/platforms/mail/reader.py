"""Each mail is read alone. Its member is settled once all senders are known, and its thread by the merge."""

import re
from email.errors import MessageError

import pyarrow as pa

from socroles_core.community.policy import NO_TIME, NOTICE
from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Part
from socroles_core.readers.identities import digest, without_contacts
from socroles_core.readers.io.records import TOO_LONG
from socroles_core.readers.platforms.mail.body import quotes, words_of
from socroles_core.readers.platforms.mail.letter import Letter, TooLongError, text_codec
from socroles_core.readers.platforms.mail.mailbox import mails
from socroles_core.readers.platforms.mail.senders import Sender, Senders, sender_of
from socroles_core.readers.platforms.mail.subjects import bare_subject, says_reply
from socroles_core.readers.rows import Facts, Rows
from socroles_core.readers.staged import table_of

_LINK = "SELECT own.* REPLACE (member AS author_id) FROM messages own JOIN senders ON sender = author_id"


def read_mail(export: Export) -> None:
    if export.settings.encoding and not text_codec(export.settings.encoding):
        raise InputError(f'{export.files[0].path}: "{export.settings.encoding}" is not an encoding to read it in.')
    found: list[Sender] = export.add(_read_part, mails)
    senders = Senders()
    for sender in found:
        senders.learn(sender)
    with export.rows() as rows:
        senders.add_members(rows)
    members = {_key(sender): senders.member_id(sender) for sender in set(found)}
    export.link(_LINK, senders=table_of(members.items(), sender=pa.string(), member=pa.string()))


def _read_part(part: Part, rows: Rows) -> None:
    """State each mail as if its sender were a member of their own."""
    for place, raw in part:
        letter = Letter(raw, part.settings.encoding)
        if _is_notice(letter):
            rows.skip(NOTICE)
        elif letter.time:
            rows.findings.append(sender := sender_of(letter))
            facts = _heading(letter) | _content(letter, f"{part.file.path}, {place}")
            facts["author_id"] = _key(sender)
            rows.add_message(created_at=letter.time, **facts)
        else:
            rows.skip(NO_TIME)


def _key(sender: Sender) -> str:
    return digest(f"{sender.identity} {sender.name}")


def _is_notice(letter: Letter) -> bool:
    """Reports of delivery, automatic replies (RFC 3834), and the mail that keeps an IMAP folder's state."""
    is_report = letter.header("content-type").lower().startswith("multipart/report")
    is_auto_reply = letter.header("auto-submitted").lower().startswith("auto-replied")
    return is_report or is_auto_reply or "FOLDER INTERNAL DATA" in letter.header("subject")


def _heading(letter: Letter) -> Facts:
    """Its kind and title are those that it has if it turns out to start its thread."""
    subject = letter.header("subject")
    bare, is_reply = bare_subject(subject), says_reply(subject)
    own = next(iter(letter.ids("message-id")), None) or _content_id(letter)
    ancestors = [each for each in (*letter.ids("references"), *letter.ids("in-reply-to")[:1]) if each != own]
    is_answer = ancestors or is_reply or quotes(letter)
    return {
        "message_id": own,
        "thread_id": None if is_answer else own,
        "parent_id": ancestors[-1] if ancestors else None,
        "ancestors": ancestors if is_answer else None,
        "subject_key": digest(bare.casefold()) if bare else None,
        "kind": "reply" if is_reply else "thread",
        "title": None if ancestors else letter.without_addresses(bare) or None,
    }


def _content_id(letter: Letter) -> str:
    body = letter.raw.partition(b"\n\n")[2].strip()
    return digest(repr((sender_of(letter).identity, letter.time, letter.header("subject"), body)))


def _content(letter: Letter, place: str) -> Facts:
    try:
        words = words_of(letter)
    except TooLongError:
        raise InputError(f"{place}: {TOO_LONG}.") from None
    except (RecursionError, MessageError, ValueError, TypeError):
        raise InputError(f"{place}: its parts are damaged or nested too deeply to be read.") from None
    archived = re.search(r"https?://[^\s<>@]++(?=>|$)", letter.header("archived-at")[:1000])
    return {
        "section": _list_name(letter),
        "url": archived[0] if archived else None,
        "text": words.text,
        "media": words.media,
        "mentions": words.mentions,
    }


def _list_name(letter: Letter) -> str | None:
    name = letter.header("list-id").rpartition("<")[2].strip(" >")
    return without_contacts(re.split(r"[.@]", name)[0])
