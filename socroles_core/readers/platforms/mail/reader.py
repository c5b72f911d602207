"""Two passes over the mails: the first learns senders and threads, the second adds the messages."""

import re
from collections.abc import Iterator
from email.errors import MessageError

from socroles_core.errors import InputError
from socroles_core.readers.export import NO_TIME, NOTICE, Export
from socroles_core.readers.identities import EMAIL, digest, without_contacts
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.records import TOO_LONG
from socroles_core.readers.platforms.mail.body import TooLongError, quotes, words_of
from socroles_core.readers.platforms.mail.letter import Letter, text_codec
from socroles_core.readers.platforms.mail.mailbox import mails
from socroles_core.readers.platforms.mail.senders import Senders, sender_of
from socroles_core.readers.platforms.mail.threads import Heading, bare_subject, says_reply, threads_of


def read_mail(export: Export) -> None:
    if export.settings.encoding and not text_codec(export.settings.encoding):
        raise InputError(f'{export.files[0].path}: "{export.settings.encoding}" is not an encoding to read it in.')
    senders, headings = Senders(), []
    for file in export.surveying():
        for letter in _letters(export, file):
            if not _is_notice(letter) and (heading := _heading(letter)):
                senders.learn(letter)
                headings.append(heading)
    senders.add_members(export)
    threads = threads_of(headings)
    for file in export.reading():
        for number, letter in enumerate(_letters(export, file), 1):
            if _is_notice(letter):
                export.collector.skip(NOTICE)
            elif not (heading := _heading(letter)):
                export.collector.skip(NO_TIME)
            else:
                thread = threads.get(heading.id, heading.id)
                _add_letter(export, letter, heading, thread, senders, f"{file.path}, mail {number:,}")


def _letters(export: Export, file: SourceFile) -> Iterator[Letter]:
    return (Letter(raw, export.settings.encoding) for raw in mails(file))


def _is_notice(letter: Letter) -> bool:
    """Reports of delivery, and the mail in which an IMAP server keeps a folder's state."""
    is_report = letter.header("content-type").lower().startswith("multipart/report")
    return is_report or "FOLDER INTERNAL DATA" in letter.header("subject")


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


def _add_letter(export: Export, letter: Letter, heading: Heading, thread: str, senders: Senders, place: str) -> None:
    try:
        words = words_of(letter)
    except TooLongError:
        raise InputError(f"{place}: {TOO_LONG}.") from None
    except (RecursionError, MessageError, ValueError, TypeError):
        raise InputError(f"{place}: its parts are damaged or nested too deeply to be read.") from None
    starts = thread == heading.id and not heading.ancestors
    archived = re.search(r"https?://[^\s<>@]+(?=>|$)", letter.header("archived-at"))
    export.collector.add_message(
        message_id=heading.id,
        author_id=senders.member_id(letter),
        created_at=heading.time,
        thread_id=thread,
        parent_id=heading.ancestors[-1] if heading.ancestors else None,
        section=_list_name(letter),
        kind="thread" if starts and not says_reply(heading.subject) else "reply",
        title=EMAIL.sub("", bare_subject(heading.subject)) or None if starts else None,
        url=archived and archived[0],
        **words._asdict(),
    )


def _list_name(letter: Letter) -> str | None:
    name = letter.header("list-id").rpartition("<")[2].strip(" >")
    return without_contacts(re.split(r"[.@]", name)[0])
