"""Hand a JSON or XML file to its parser as UTF-8, whole or in pieces."""

import codecs
import json
from collections.abc import Iterator

import numpy as np

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.records import TOO_LONG
from socroles_core.scratch import scratch_folder

PIECE_BYTES = 1 << 17  # so few that the records made of them stay in the processor's cache
MAX_ESCAPED_BYTES = 3 * MAX_MESSAGE_BYTES  # written with escapes, a text is up to three times its size


def line_ends(data: bytes | bytearray, start: int = 0, stop: int | None = None) -> int:
    """How many lines end in these bytes. On a large piece, `bytes.count` takes several times as long."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8)[start:stop] == ord("\n")))


def utf8_content(file: SourceFile, encoding: str | None = None) -> bytes:
    """All of a small file. One that claims to be UTF-8 already is not checked."""
    content = file.content()
    return content if _is_utf8(content, encoding) else b"".join(utf8_pieces(file, b",", encoding))


def as_utf8(file: SourceFile, encoding: str | None = None) -> SourceFile:
    """The file itself, or a copy in UTF-8 with no byte-order mark, which lasts as long as it is in use."""
    if _is_utf8(file.head, encoding):
        return file
    scratch = scratch_folder()
    with (scratch.path / "copy").open("wb") as copy:
        copy.writelines(utf8_pieces(file, b",", encoding))
        return SourceFile(file.parts, copy.tell(), lambda: (scratch.path / "copy").open("rb"))


def _is_utf8(start: bytes, encoding: str | None) -> bool:
    name = codecs.lookup(encoding).name if encoding else json.detect_encoding(start)
    return name == "utf-8" and not start.startswith(codecs.BOM_UTF8)


def utf8_pieces(file: SourceFile, endings: bytes, encoding: str | None = None) -> Iterator[bytes]:
    """Each piece but the last stops after one of the bytes in `endings`, so that no escape is split between two.

    Without an `encoding`, the first bytes tell which form of Unicode it is, as both formats prescribe.
    """
    with file.open() as content:
        chunk = content.read(PIECE_BYTES)
        encoding = encoding or json.detect_encoding(chunk)
        encoding = "utf-8-sig" if chunk.startswith(codecs.BOM_UTF8) and "8" in encoding else encoding
        decoder = codecs.getincrementaldecoder(encoding)()
        rest, line = bytearray(), 1
        while True:
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as error:
                line += line_ends(rest) + line_ends(chunk, 0, error.start)
                cause = f"is not {encoding.upper().removesuffix('-SIG')} text" if chunk else "is cut off"
                raise InputError(f"{file.path}, line {line:,}: the file {cause}. Export it again.") from None
            searched = len(rest)
            rest += chunk if encoding == "utf-8" else text.encode()
            if not (chunk or rest):
                return
            following = content.read(PIECE_BYTES)
            end = max(rest.rfind(ending, searched) for ending in endings) + 1 if following else len(rest)
            if len(rest) - end > MAX_ESCAPED_BYTES:
                raise InputError(f"{file.path}, line {line:,}: {TOO_LONG}.")
            if end:
                line += line_ends(rest, 0, end)
                yield bytes(rest[:end])
            del rest[:end]
            chunk = following
