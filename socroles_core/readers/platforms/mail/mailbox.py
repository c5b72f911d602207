"""Split a file into its mails. The standard library's mbox splits at every line that starts with "From "."""

import json
import re
from collections.abc import Iterator

from socroles_core.readers.export import Opening
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.unicode_stream import PIECE_BYTES, utf8_pieces

# Enough for the longest text that is allowed, in base64. What lies beyond is attachments, which are not read.
KEPT_BYTES = 15_000_000
_LONGEST_SEPARATOR = 1000
_HEADER = r"[A-Za-z][\w.-]{0,70}:"
# A true separator is followed by a header, and either tells a time or is followed by one that only a mail has.
_SEPARATOR = re.compile(
    rf"\nFrom (?=[^\n]{{0,300}}\d:\d\d[^\n]{{0,60}}\n>?(?:From |{_HEADER})"
    r"|\S{0,300} *\n(?i:From|Date|Return-Path|Received|Message-ID|Delivered-To|X-[\w-]{1,60}):)".encode()
)


def is_mail(opening: Opening) -> bool:
    headers = re.split(r"\r?\n\r?\n", opening.text, maxsplit=1)[0].replace("\r", "\n")
    if not re.search(r"^From:", headers, re.IGNORECASE | re.MULTILINE):
        return headers.startswith("From ") and bool(_SEPARATOR.match(b"\n" + headers.replace("\n\n", "\n").encode()))
    has_date = re.search(r"^(Date|Message-ID):", headers, re.IGNORECASE | re.MULTILINE)
    return headers.startswith("From ") or bool(has_date and re.match(_HEADER, headers))


def mails(file: SourceFile) -> Iterator[tuple[str, bytes]]:
    """Each mail with its place. It has Unix line ends, and starts with its "From " line where it has one."""
    return ((f"mail {number:,}", raw) for number, raw in enumerate(_split(file), 1))


def _split(file: SourceFile) -> Iterator[bytes]:
    kept, pending = bytearray(), b""
    is_mbox = Opening(file).text.startswith("From ")
    for chunk in _chunks(file):
        pending += chunk
        end = max(len(pending) - _LONGEST_SEPARATOR, 0) if chunk else len(pending)
        start = 0
        for separator in _SEPARATOR.finditer(pending) if is_mbox else ():
            if separator.start() < end:
                if mail := bytes(kept + pending[start : separator.start()]).lstrip():
                    yield mail
                kept, start = bytearray(), separator.start()
        kept += pending[start:end][: max(KEPT_BYTES - len(kept), 0)]
        pending = pending[end:]
    yield bytes(kept).lstrip()


def _chunks(file: SourceFile) -> Iterator[bytes]:
    """The content, and then an empty chunk."""
    with file.open() as content:
        has_mark = json.detect_encoding(content.read(4)) != "utf-8"  # an editor saved it, all in one encoding
        content.seek(0)
        lines = iter(lambda: content.read(PIECE_BYTES) + content.readline(PIECE_BYTES), b"")
        for chunk in utf8_pieces(file, b"\n") if has_mark else lines:
            yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk
    yield b""
