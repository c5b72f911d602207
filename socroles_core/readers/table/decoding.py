"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

import chardet

from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.io.files import SourceFile

START_BYTES = 4096
BLOCK_BYTES = 1 << 20
TELLING_BYTES = 8 << 20
# Plain ASCII can pass for these, and nobody saves a table in them.
UNLIKELY_ENCODINGS = ("utf-7", "hz")
_CONTROLS = bytes(set(range(32)) - set(b"\t\r\n"))
OTHER_ENCODING = Remedy("If letters look wrong, name the encoding", "encoding", ("NAME",))


def encoding_of(file: SourceFile, named: str | None = None) -> str:
    """The encoding that the user named, or else the one that chardet finds."""
    if named:
        return named
    data = _telling_bytes(file)
    if _is_plain_utf8(data):  # chardet would say so too, but takes longer than all else that is done to a small file
        return "utf-8"
    encoding = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=UNLIKELY_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(
            f"{file.path} holds binary data, not text.",
            Remedy("If it is text, name its encoding", "encoding", ("NAME",)),
        )
    return encoding


@contextmanager
def open_text(file: SourceFile, encoding: str) -> Iterator[io.TextIOWrapper]:
    """The file as text, with its line ends as they are and no byte-order mark. Undecodable bytes are an error."""
    with file.open() as content:
        try:
            text = io.TextIOWrapper(content, encoding, newline="")
        except LookupError:
            raise InputError(f'There is no encoding "{encoding}". Try utf-8, windows-1252 or utf-16.') from None
        try:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
        except UnicodeError as error:
            place = ""
            if isinstance(error, UnicodeDecodeError):
                place = f", near byte {max(content.tell() - len(error.object) + error.start, 0):,}"
            raise InputError(
                f"{file.path}{place}: this is not {encoding} text, or the file is cut off. Save it as UTF-8.",
                Remedy("Or name its encoding", "encoding", ("windows-1252", "NAME")),
            ) from None


def read_text(file: SourceFile, named_encoding: str | None = None) -> str:
    with open_text(file, encoding_of(file, named_encoding)) as text:
        return text.read()


def share_read(text: io.TextIOWrapper, file: SourceFile) -> float:
    return min(cast(IO[bytes], text.buffer).tell() / max(file.size, 1), 1)


def _is_plain_utf8(data: bytes) -> bool:
    """Control characters may mean UTF-16, ISO-2022 or no text at all."""
    try:
        return not data.decode().startswith("\ufeff") and len(data.translate(None, _CONTROLS)) == len(data)
    except UnicodeError:
        return False


def _telling_bytes(file: SourceFile) -> bytes:
    """The file's start and its lines that are not plain ASCII: the rest says nothing of the encoding."""
    with file.open() as content:
        data = bytearray(content.read(START_BYTES) + content.readline(BLOCK_BYTES))
        while len(data) < TELLING_BYTES and (block := content.read(BLOCK_BYTES) + content.readline(TELLING_BYTES)):
            if not block.isascii():
                data += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    return bytes(data)
