"""WhatsApp's "Export chat", from Android or iOS in any language. A whole chat is one part."""

import re
from collections import Counter
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from socroles_core.community.policy import DELETED, NO_TIME, NOTICE, READ_PRIVATE
from socroles_core.readers.export import Opening, Platform
from socroles_core.readers.identities import digest, without_contacts
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import Words, from_markdown, media_of, richest
from socroles_core.readers.io.times import read_time
from socroles_core.readers.platforms.chat_logs.lines import lines_of, times_of
from socroles_core.readers.rows import Rows
from socroles_core.settings import Reading

_APP_MARK = "\u200e"  # on iOS, before whatever the app wrote itself
_INVISIBLE = dict.fromkeys(map(ord, "\u061c\u200e\u200f\u202a\u202b\u202c\ufeff"))
_INVISIBLE |= dict.fromkeys(map(ord, "\xa0\u2009\u202f"), " ")
_ASSISTANT = "Meta AI"
_WORDS = r"(?:[A-Za-z. ]|[^\x00-\x7f\d–،]){0,16}?"  # beside a date or a clock, in any script: "PM", "klo", "г."
_DAY = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}"
_CLOCK = r"\d\d?(?:[:.h]| h )\d\d(?:[:.]\d\d)?"
_WHEN = rf"{_DAY}(?:{_WORDS}[,،]|\.)? {_WORDS}{_CLOCK}{_WORDS}|{_WORDS}{_CLOCK}{_WORDS}[,،]? {_DAY}\.?"
# How a message starts: on iOS, on Android, and on iOS in older exports.
_BRACKETS, _DASH, _COLON = (re.compile(form.format(_WHEN)) for form in (r"\[({})\]:? ", "({}) [-–] ", "({}): "))
_LOG_LEVEL = re.compile("TRACE|DEBUG|INFO|NOTICE|WARN(ING)?|ERROR|CRITICAL|FATAL")
_SENDER = re.compile(r'([^:"“„«]{1,80}):(?: |$)')  # a notice that quotes a name with a colon has no sender
_ATTACHED = re.compile(
    r"<[^<>\n:]{1,30}: ([^<>\n]{1,200})>|^([^\n]{1,200}\.\w{2,5}) \([^()\n]{3,30}\)$"
    r"|^(image|video|audio|sticker|GIF|document) omitted$"
)
_LEFT_OUT = re.compile(r"<[^<>\n]{3,50}>")  # "<Media omitted>" and "<This message was edited>"
_LABEL = re.compile(r"[^\s:]{2,20}(?: [^\s:]{2,20})? ?[:：](?:\s|$)")  # the app's, on a poll, an event or a location
_OPTION = re.compile(
    r"([^\s:：]{1,20}) ?[:：] ?(.*) ?[(（][^()\d]{0,12}\d+[^()\d]{0,12}[)）]"
)  # "OPTION: Monday (2 votes)"
_DELETED = re.compile(
    r"(This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje|Ce message a été supprimé"
    r"|Vous avez supprimé ce message|Mensagem apagada|Essa mensagem foi apagada|Questo messaggio è stato eliminato"
    r"|Du hast diese Nachricht gelöscht|Dit bericht is verwijderd)\.?"
)
_GROUP = re.compile(r"gro?e?u?p|групп|قروب|مجموعة|グループ|그룹|群|ryhmä| added | joined | left$", re.IGNORECASE)
_MENTION = re.compile(r"@\u2068([^\u2069]{1,80})\u2069|@(\d{7,15})\b")
_FILE_NAME = re.compile(r"(?i:.{0,25}whatsapp.{0,15}? (?:with|mit|con|com|avec|met|med|-) )?(.+?)(?: ?\(\d+\))?")


class _Entry(NamedTuple):
    number: int
    stamp: str
    sender: str | None
    is_by_app: bool
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def _recognises(opening: Opening) -> bool:
    lines = opening.text[:8000].translate(_INVISIBLE).strip().splitlines()
    senders = [entry.sender for entry in _entries(lines) if entry.sender] if _layout(lines[:3]) else []
    return any(not sender.startswith("<") and not _LOG_LEVEL.fullmatch(sender) for sender in senders)


def _layout(lines: list[str]) -> re.Pattern[str] | None:
    """That of the first message. An export has only one, so a line in another was pasted into a message."""
    for marked in lines:
        line = marked.translate(_INVISIBLE).lstrip()
        if start := _BRACKETS.match(line) or _DASH.match(line):
            return start.re
        if (start := _COLON.match(line)) and read_time(start[1], "day-first"):  # unlike "1/2/24 10:00 ana: "
            return start.re
    return None


def _entries(lines: list[str]) -> list[_Entry]:
    entries: list[_Entry] = []
    layout = _layout(lines) or _DASH
    for number, marked in enumerate(lines):
        line = marked.translate(_INVISIBLE)
        if start := layout.match(line):
            sender = _SENDER.match(line, start.end())
            name = sender[1].lstrip("~ ").strip() if sender else None
            head, said = line[: (sender or start).end()], line[(sender or start).end() :]
            is_marked = marked.split(":", head.count(":"))[-1].lstrip(" ").startswith(_APP_MARK)
            is_by_app = bool(sender) and is_marked and not said.startswith("@")  # a mention has the mark too
            entries.append(_Entry(number, start[1], name, is_by_app, [said]))
        elif entries:
            entries[-1].lines.append(line)
    return entries


def _read_chat(file: SourceFile, settings: Reading, rows: Rows) -> None:
    entries = _entries(lines_of(file, settings.encoding))
    times = times_of([(entry.number, entry.stamp) for entry in entries], file, settings.dates)
    writers = {entry.sender for entry in entries if entry.sender and _is_members(entry)}
    is_private = not _shows_group(entries, writers)
    section = "Direct messages" if is_private else _chat_name(file.path)
    seen: Counter[datetime] = Counter()
    rows.note("WhatsApp gives the exporting phone's local times. They are taken as UTC.")
    for entry, time in zip(entries, times, strict=True):
        text = entry.text
        if not entry.sender or _is_notice(entry, writers):
            rows.skip(NOTICE)
        elif not time:
            rows.skip(NO_TIME)
        else:
            author, name = _member(entry.sender)
            seen[time] += 1
            poll = _poll(text)
            words = _words(poll, False) if poll else _words(text, entry.is_by_app)
            # Ids keep the order within a minute, and outlast a new name for the chat or the sender.
            own = f"{time:%Y%m%dT%H%M%S}-{seen[time]:03}-{digest(words.text)[:8]}"
            if _DELETED.fullmatch(text):
                rows.skip(DELETED, author_id=author, created_at=time, section=section)
            elif rows.leaves_out(is_private, message_id=own):
                rows.note("A WhatsApp chat of two people with no sign of a group counts as private.", READ_PRIVATE)
            else:
                rows.add_member(author, name, is_bot=name == _ASSISTANT)
                rows.add_message(
                    message_id=own,
                    author_id=author,
                    created_at=time,
                    section=section,
                    kind="poll" if poll else None,
                    text=words.text,
                    media=words.media or None,
                    mentions=words.mentions,
                )


def _is_members(entry: _Entry) -> bool:
    """Whether its sender surely posted it: their own words, or an attachment, a poll and the like."""
    return not entry.is_by_app or bool(_ATTACHED.search(entry.text) or _LABEL.match(entry.text))


def _shows_group(entries: list[_Entry], writers: set[str]) -> bool:
    """Three people write, or a notice speaks of a group. Two people can call in the assistant too."""
    people = writers - {_ASSISTANT}
    if len(people) > 2:
        return True
    notices = "\n".join(entry.lines[0] for entry in entries if not (entry.sender and _is_members(entry)))
    for name in people:  # a contact may be called "Ana from the group"
        notices = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "_", notices)
    return any(_GROUP.search(notice) for notice in notices.splitlines() if _ASSISTANT not in notice)


def _poll(text: str) -> str:
    """A poll's question and options, in any language; empty for any other text.

    The votes are left out, since they change between exports, and the message's id would change with them.
    """
    heading, *lines = text.split("\n")
    label = _LABEL.match(heading)
    if not label or label[0] != label[0].upper():
        return ""
    options = [_OPTION.fullmatch(line.strip()) for line in lines]
    labels = [option[1] for option in options if option]
    if len(labels) < 2 or len(set(labels)) > 1:
        return ""
    said = [option[2] if option else line for option, line in zip(options, lines, strict=True)]
    return "\n".join([heading[label.end() :], *said]).strip()


def _is_notice(entry: _Entry, writers: set[str]) -> bool:
    """On iOS a notice has a sender: the group, or the member whom it is about."""
    text = entry.text
    if "WhatsApp" in text and re.search(r"end-to-end encrypted\. (No one outside|Only people in)", text):
        return True
    if _is_members(entry) or _DELETED.fullmatch(text):
        return False
    is_left_out = len(text.split()) <= 3 and entry.sender in writers and str(entry.sender) not in text
    return not is_left_out  # "Bild weggelassen" is a message


def _member(sender: str) -> tuple[str, str]:
    """An id and a name. Someone who is not among the phone's contacts goes by a digest of their number."""
    digits = re.sub(r"\D", "", sender) if re.fullmatch(r"\+?[\d\s().\u2010-\u2013-]{7,25}", sender) else None
    name = None if digits else without_contacts(sender)
    member = sender if name == sender else digest(digits or sender)
    return member, name or f"Member {member[:6]}"


def _words(text: str, is_by_app: bool) -> Words:
    media = [_medium(next(filter(None, found))) for found in _ATTACHED.findall(text)]
    if not media and (is_by_app or _LEFT_OUT.fullmatch(text)):  # an attachment of unknown kind
        return Words("", "", [])
    mentioned = {found[0]: _member((found[1] or found[2]).lstrip("~ ")) for found in _MENTION.finditer(text)}
    text = _MENTION.sub(lambda found: f"@{mentioned[found[0]][1]}", text)
    words = from_markdown(re.sub(f"{_LEFT_OUT.pattern}$", "", _ATTACHED.sub("", text)), chat=True)
    members = [member for member, _ in mentioned.values()]
    return Words(words.text, richest([words.media, *media]), list(dict.fromkeys(members)) or words.mentions)


def _medium(name: str) -> str:
    """From a file's name, or the word for one that was left out."""
    return {"image": "photo", "GIF": "video", "sticker": "status"}.get(name) or media_of(name)


def _chat_name(path: PurePosixPath) -> str | None:
    """Android names the file after the chat, and iOS the archive."""
    stem = path.parent.name.removesuffix(".zip") if path.stem == "_chat" else path.stem
    named = _FILE_NAME.fullmatch(stem)
    return without_contacts(named[1]) if named else None


WHATSAPP = Platform("WhatsApp", _recognises, lambda export: export.add_files(_read_chat))
