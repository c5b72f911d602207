"""The rows of an XML file, read strictly and without building a tree."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO

from lxml import etree

from socroles_core.errors import InputError
from socroles_core.readers.io.files import Parts, SourceFile
from socroles_core.readers.io.opening import Opening
from socroles_core.readers.io.records import TOO_LONG
from socroles_core.readers.io.unicode_stream import MAX_ESCAPED_BYTES, line_ends, utf8_pieces

MOST_OTHER_ELEMENTS = 100

# Real dumps hold control characters and halves of surrogate pairs, which XML forbids.
_ILLEGAL_REFERENCE = re.compile(
    rb"&#(?:[xX]0{0,8}(?:[0-8BCEFbcef]|1[0-9A-Fa-f]|[Dd][89A-Fa-f][0-9A-Fa-f]{2}|[Ff]{3}[EFef])"
    rb"|0{0,8}(?:[0-8]|1[124-9]|2\d|3[01]));"
)
_ILLEGAL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))
_SINGLE_BYTE_ENCODING = re.compile(r"<\?xml[^>]{0,40}encoding=.((?:iso-8859-|windows-125)\d{1,2})", re.IGNORECASE)
_ROOT = re.compile(r"(?:<\?xml[^<>]*>\s*)?<(\w+)>\s*<row ")


def xml_rows(file: SourceFile) -> Iterator[tuple[str, dict[str, str]]]:
    """The place and the attributes of every `<row>`."""
    if not file.size:
        raise InputError(f"{file.path} is empty.")
    return _rows(file, utf8_pieces(file, b">", _declared_encoding(file)))


@dataclass(frozen=True)
class Block:
    """Some of a file's rows as a document of their own, not yet parsed."""

    parts: Parts  # of its file's path
    data: bytes
    lines_before: int
    rows_before: int

    def __iter__(self) -> Iterator[tuple[str, dict[str, str]]]:
        file = SourceFile(self.parts, len(self.data), lambda: BytesIO(self.data))
        return _rows(file, [self.data], self.lines_before, self.rows_before)


def has_root(file: SourceFile) -> bool:
    """Whether the file begins with a plain element and a row in it."""
    return bool(_ROOT.match(Opening(file).text))


def xml_blocks(file: SourceFile) -> Iterator[tuple[Block, int]]:
    """Such a file in blocks, each with the bytes up to its end. No value can hold a "<", so rows are easily found."""
    root = _ROOT.findall(Opening(file).text)[0].encode()
    held, start, lines, rows, done = bytearray(), b"", 0, 0, 0
    for piece in utf8_pieces(file, b">", _declared_encoding(file)):
        held += piece
        end = max(held.rfind(b"<row ", len(held) - len(piece)), 0)  # pieces part only after a ">"
        if (comment := held.rfind(b"<!--", 0, end)) >= 0 and comment > held.rfind(b"-->", 0, end):
            end = comment
        if end:
            data, held = bytes(held[:end]), held[end:]
            yield Block(file.parts, b"%s%s</%s>" % (start, data, root), lines, rows), min(done := done + end, file.size)
            start, lines, rows = b"<%s>" % root, lines + line_ends(data), rows + data.count(b"<row ")
        elif len(held) > MAX_ESCAPED_BYTES:
            raise InputError(f"{file.path}, row {rows + 1}: {TOO_LONG}.")
    yield Block(file.parts, start + held, lines, rows), file.size


def _rows(
    file: SourceFile, pieces: Iterable[bytes], lines_before: int = 0, number: int = 0
) -> Iterator[tuple[str, dict[str, str]]]:
    found = _Rows()
    parser = etree.XMLParser(target=found, encoding="utf-8", huge_tree=True, no_network=True)
    bytes_since_row = 0
    try:
        for piece in pieces:
            piece = _ILLEGAL_REFERENCE.sub(b"", piece.translate(None, _ILLEGAL_BYTES))
            refuse_entities(file, piece)
            parser.feed(piece if number else piece.lstrip())
            bytes_since_row = 0 if found.rows else bytes_since_row + len(piece)
            if bytes_since_row > MAX_ESCAPED_BYTES:
                raise InputError(f"{file.path}, row {number + 1}: {TOO_LONG}.")
            if found.others > MOST_OTHER_ELEMENTS:
                raise InputError(f"{file.path}, after row {number}: the XML holds other things than rows of a dump.")
            for attributes in found.rows:
                number += 1
                yield f"row {number}", attributes
            found.rows.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = TOO_LONG if "too long" in error.msg else "the XML is cut off or damaged. Download the file again"
        raise InputError(f"{file.path}, line {lines_before + max(error.lineno or 1, 1):,}: {cause}.") from None


def refuse_entities(file: SourceFile, xml: bytes) -> None:
    if b"<!DOCTYPE" in xml:
        raise InputError(
            f"{file.path}: the XML has a DOCTYPE, which can declare entities. XML entities are refused, as they can "
            "expand without bound."
        )


def _declared_encoding(file: SourceFile) -> str | None:
    declared = _SINGLE_BYTE_ENCODING.match(Opening(file).text)
    try:
        return codecs.lookup(declared[1]).name if declared else None
    except LookupError:
        raise InputError(f"{file.path}, line 1: the XML names an encoding that does not exist.") from None


class _Rows:
    def __init__(self) -> None:
        self.rows: list[dict[str, str]] = []
        self.others = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            self.rows.append(attributes or {})  # where there are none, lxml gives no dict
        else:
            self.others += 1

    def close(self) -> None:
        """lxml asks every target for a result."""
