"""Hand a JSON or XML file to its parser in pieces of UTF-8."""

import codecs
import json
from collections.abc import Iterator

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.records import TOO_LONG

PIECE_BYTES = 1 << 20
MAX_ESCAPED_BYTES = 3 * MAX_MESSAGE_BYTES  # written with escapes, a text is up to three times its size


def utf8_pieces(file: SourceFile, endings: bytes, encoding: str | None = None) -> Iterator[bytes]:
    """Each piece but the last stops after one of the bytes in `endings`, so that no escape is split between two.

    Without an `encoding`, the first bytes tell which form of Unicode it is, as both formats prescribe.
    """
    with file.open() as content:
        chunk = content.read(PIECE_BYTES)
        encoding = encoding or json.detect_encoding(chunk)
        encoding = "utf-8-sig" if chunk.startswith(codecs.BOM_UTF8) and "8" in encoding else encoding
        decoder = codecs.getincrementaldecoder(encoding)()
        rest, line = b"", 1
        while True:
            try:
                rest += decoder.decode(chunk, final=not chunk).encode()
            except UnicodeDecodeError as error:
                line += rest.count(b"\n") + chunk.count(b"\n", 0, error.start)
                cause = f"is not {encoding.upper().removesuffix('-SIG')} text" if chunk else "is cut off"
                raise InputError(f"{file.path}, line {line:,}: the file {cause}. Export it again.") from None
            if not (chunk or rest):
                return
            following = content.read(PIECE_BYTES)
            end = max(map(rest.rfind, endings)) + 1 if following else len(rest)
            if len(rest) - end > MAX_ESCAPED_BYTES:
                raise InputError(f"{file.path}, line {line:,}: {TOO_LONG}.")
            if end:
                line += rest.count(b"\n", 0, end)
                yield rest[:end]
            chunk, rest = following, rest[end:]
