"""From bytes of JSON to values, within the limits. All JSON that a reader sees is parsed here."""

import gc
import json
import re
from collections.abc import Callable
from typing import Any

from socroles_core.errors import InputError
from socroles_core.readers.io.json_scan import Piece

MAX_DEPTH = 100
# One record is built in memory. A Discourse topic of 50,000 posts stays below both limits.
MAX_RECORD_VALUES = 8_000_000
MAX_RECORD_BYTES = 150_000_000

_SPACE = re.compile(r"[ \t\r\n]*")
# The sound escapes are matched too, so that no match begins in the middle of one.
_ESCAPE = re.compile(
    r"\\(?:\\|u[dD](?:[89abAB]..\\u[dD][c-fC-F]..|(?P<half>[89a-fA-F][\da-fA-F]{2}))|(?P<byte>x)(?=[01][\da-fA-F]))"
)


def line_after(before: str, first: int = 1) -> int:
    """The line that some text leads up to, if it begins in line `first`."""
    return first + before.count("\n")


def parsed(data: bytes, path: str, line_of: Callable[[str], int] = line_after) -> list[Any]:
    r"""The values that follow each other in some UTF-8. `line_of` places a fault by the text before it.

    It takes what real exports hold though JSON forbids it: a bare tab, NaN, half an emoji, and Telegram's \x0C.

    >>> parsed(b'{"id": 12.0, "ts": 1512085950.000200} [NaN, 0.5]', "a.json")
    [{'id': 12, 'ts': '1512085950.000200'}, [None, 0.5]]
    """
    if len(data) > MAX_RECORD_VALUES and len(Piece(data, 0, False).places) > MAX_RECORD_VALUES:
        raise too_large(path, line_of(""))
    values, position, text = [], 0, ""
    try:
        text = _ESCAPE.sub(_mended, data.decode())
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = _DECODER.raw_decode(text, position)
            values.append(value)
    except UnicodeDecodeError as error:
        line = line_of(data[: error.start].decode())
        cause = "is cut off" if error.reason == "unexpected end of data" else "is not UTF-8 text"
        raise InputError(f"{path}, line {line:,}: the file {cause}. Export it again.") from None
    except ValueError as error:  # also of a number with thousands of digits, which comes without a place
        position = getattr(error, "pos", position)
        cause = "cut off" if position >= len(text) or "Unterminated" in str(error) else "damaged or cut off"
        line = line_of(text[:position])
        raise InputError(f"{path}, line {line:,}: the JSON is {cause}. Export the file again.") from None
    except RecursionError:
        raise _too_deep(path) from None
    if _is_too_deep(values):
        raise _too_deep(path)
    return values


def too_large(path: str, line: int) -> InputError:
    """The refusal of a record that begins at this line or soon after it, and does not end within the limits."""
    return InputError(f"{path}, line {line:,}: one JSON record is too large and past the limit, or it is damaged.")


def _too_deep(path: str) -> InputError:
    return InputError(f"{path}: the JSON is nested more than {MAX_DEPTH} deep, past the limit.")


def _is_too_deep(level: list[Any]) -> bool:
    """`get_referents` gives all that some lists and objects hold, many times faster than a loop over them."""
    for _ in range(MAX_DEPTH):
        if not (level := gc.get_referents(*level)):
            return False
    return any(isinstance(value, list | dict) for value in level)


def _mended(escape: re.Match[str]) -> str:
    """Half an emoji is left where a platform shortened a text in the middle of one."""
    return r"\ufffd" if escape["half"] else r"\u00" if escape["byte"] else escape[0]


def _fraction(text: str) -> int | float | str:
    """A data frame writes the id 12 as 12.0. A number with more digits than a float keeps stays as it is written."""
    whole, _, decimals = text.partition(".")
    if decimals and not decimals.strip("0"):
        return int(whole)
    return text if len(text) > 16 and decimals.isdigit() else float(text)


_DECODER = json.JSONDecoder(strict=False, parse_float=_fraction, parse_constant=lambda _: None)
