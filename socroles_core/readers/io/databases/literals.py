"""The text that a value in a dump stands for. Nothing is evaluated but the few ways in which dumps spell a string."""

import re

from socroles_core.readers.io.databases.dialects import Dialect
from socroles_core.readers.io.databases.outline import Cell

_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "\0", "b": "\b", "f": "\f", "v": "\v", "Z": "\x1a"}
_ESCAPES = {quote: re.compile(rf"\\(.)|{quote}({quote})", re.DOTALL) for quote in "'\"\t"}  # by what ends a cell
_NUMBER = re.compile(r"[-+]?[\d.]++(?:[eE][-+]?\d++)?|(?i:true|false|[-+]?inf)")
_HEX = re.compile(r"(?:_\w++ ?)?(?:0x|[xX]')((?:[0-9a-fA-F]{2})*+)'?")
_BITS = re.compile(r"[bB]'([01]{1,64})'")
_PREFIX = re.compile(r"(?:_\w++ ?|[NnEe])?")
_CAST = re.compile(r'(?:::[\w ."()\[\]]++)?')
_CALL = re.compile(r"(replace|char|unistr)\((.*)\)", re.DOTALL)
_CODE_POINT = re.compile(r"\\(?:u([0-9a-fA-F]{4})|\\)")


class NoLiteral(ValueError):
    """A value that only a database could work out."""


def copied(cell: str) -> Cell:
    r"""A cell of PostgreSQL's COPY.

    >>> copied(r"C:\\new\tline"), copied(r"\N")
    ('C:\\new\tline', None)
    """
    if "\\" not in cell:
        return cell
    return None if cell == r"\N" else _unescaped(cell, "\t")


def literal(value: str, dialect: Dialect) -> Cell:
    """A value of an INSERT. Bytes that are no UTF-8 come as lone surrogates."""
    value = value.strip()
    if value.isdigit() or _NUMBER.fullmatch(value):
        return value
    if value in ("NULL", "null", "DEFAULT"):
        return None
    if hexadecimal := _HEX.fullmatch(value):
        return bytes.fromhex(hexadecimal[1]).decode(errors="surrogateescape")
    if bits := _BITS.fullmatch(value):
        return str(int(bits[1], 2))
    if call := _CALL.fullmatch(value):
        return _called(call[1], [literal(each, dialect) or "" for each in dialect.value.findall(call[2])])
    return _joined_strings(value, dialect)


def _joined_strings(value: str, dialect: Dialect) -> str:
    """One string or, as phpBB writes them for SQLite, several with || between."""
    prefix = _PREFIX.match(value)
    pieces, at = [], prefix.end() if prefix else 0
    has_escapes = dialect.backslash_escapes or value.startswith(("E", "e"))
    while value.startswith(("'", '"'), at) and (string := dialect.token.match(value, at)):
        quote, inside = value[at], string[0][1:-1]
        pieces.append(_unescaped(inside, quote) if has_escapes else inside.replace(2 * quote, quote))
        at = string.end() + (2 if value.startswith("||", string.end()) else 0)
    if not pieces or not _CAST.fullmatch(value, at):
        raise NoLiteral
    return "".join(pieces)


def _unescaped(text: str, quote: str) -> str:
    if "\\" not in text:
        return text.replace(2 * quote, quote)
    return _ESCAPES[quote].sub(lambda found: found[2] or _ESCAPED.get(found[1], found[1]), text)


def _called(function: str, arguments: list[str]) -> str:
    """SQLite's spellings of line breaks and other control characters."""
    match function, arguments:
        case "char", [code] if code in ("10", "13"):
            return chr(int(code))
        case "replace", [text, mark, character] if mark and len(character) == 1:
            return text.replace(mark, character)
        case "unistr", [text]:
            return _CODE_POINT.sub(lambda found: chr(int(found[1], 16)) if found[1] else "\\", text)
    raise NoLiteral
