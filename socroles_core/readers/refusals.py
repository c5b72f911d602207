"""Say why a file that no reader took cannot be read."""

from typing import NoReturn

from socroles_core.common import counted
from socroles_core.errors import InputError
from socroles_core.readers.export import Opening
from socroles_core.readers.io.databases import starts_as_database
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import check_json
from socroles_core.readers.io.sources import attachments
from socroles_core.readers.io.xml_stream import refuse_entities
from socroles_core.readers.platforms.mail import MAIL
from socroles_core.readers.recognition import SortedFiles, is_json

READABLE = (
    "socroles reads forums' backups (SQL dumps and SQLite files), exports of Stack Exchange, Discourse, Reddit, "
    "GitHub, mailing lists, Slack, Discord, Telegram, WhatsApp, IRC and ConvoKit, and tables with an author and a time "
    "for each message."
)
_ARCHIVE_SUFFIXES = {".zip", ".7z", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".tar"}
_FOREIGN = {
    b"%PDF": "is a PDF document",
    b"Rar!": "is a RAR archive; unpack it first",
    b"!BDN": "is an Outlook mailbox; export it as mbox first",
    b"\x89PNG": "is a picture",
    b"\xff\xd8\xff": "is a picture",
    b"```": "is wrapped in a code fence; remove the lines of ```",
    b"//": "begins with a comment, which JSON does not allow; remove it",
    b"Salted__": "is encrypted; decrypt it first",
    b"-----BEGIN PGP": "is encrypted; decrypt it first",
    b"version https://git-lfs": "is only a Git LFS pointer to the real file",
}


def refuse_damaged(found: SortedFiles) -> None:
    """A file may have been passed over only because too little of it is left to recognise."""
    if not found.passed_over:
        return
    folders = {file.parts[:-1] for own in found.exports.values() for file in own}
    posted = attachments(found.given)
    for file in found.passed_over:
        if file.path in posted:
            continue
        if file.size < 512 and file.path.suffix.lower() in _ARCHIVE_SUFFIXES:
            raise InputError(f"{file.path} is {'cut off, or no archive' if file.size else 'empty'}. Download it again.")
        if not file.size and len(file.parts) == 1 and MAIL not in found.exports:  # a list has quiet months
            raise InputError(f"{file.path} is empty.")
        if file.parts[:-1] in folders and (is_json(file) or Opening(file).text.startswith('{"')):
            check_json(file)


def refuse_foreign(files: list[SourceFile]) -> NoReturn:
    """None of the files can be read. The largest is most likely the one that the user meant."""
    file = max(files, key=lambda file: file.size)
    others = f" Nor can the {counted(len(files) - 1, 'other file')} be read." if len(files) > 1 else ""
    raise InputError(f"{file.path} {_nature(file)}.{others} {READABLE}")


def _nature(file: SourceFile) -> str:
    opening = Opening(file)
    text = opening.text
    if nature := next((nature for start, nature in _FOREIGN.items() if file.head.startswith(start)), None):
        return nature
    if not text and file.size == len(file.head):
        return "is empty"
    if starts_as_database(file.head):
        return "is SQL without any rows. Make the backup again, with the tables' data"
    if text[:14].lower().startswith(("<!doctype html", "<html")):
        return "is a web page. If it is a chat's export, export it again and choose JSON"
    if text.startswith("<"):
        refuse_entities(file, text.encode())
        return "is XML, but not the Posts.xml of a Stack Exchange dump"
    if opening.is_json:
        check_json(file)
        return "is JSON, but holds no messages in a known format"
    return "is not in a known format"
