"""Find where a large JSON file can be cut, from its brackets and commas alone. Nothing is parsed or judged here."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from socroles_core.common import IntArray
from socroles_core.readers.io.unicode_stream import line_ends

OPENERS, CLOSERS = b"[{", b"]}"

_IS_MARK = bytes(byte in b'"[]{},' for byte in range(256))
_STEPS = np.array([(byte in OPENERS) - (byte in CLOSERS) for byte in range(256)], np.int8)
_PARTS, _CLOSES = 0, -1  # the steps in depth that a comma and a closing bracket take


class Span(NamedTuple):
    """Some bytes of the file."""

    start: int
    end: int
    line: int  # of its start
    values: int  # how many items of a list, or documents of the file, end in it


class Outline(NamedTuple):
    """Whole documents in a row, of which some lists were cut out: one between every two spans."""

    spans: list[Span]
    lists: list[list[Span]]  # each span of a list begins with the bracket or comma before an item


def outlines(pieces: Iterable[bytes], opening: re.Pattern[bytes] | None, longest: int) -> Iterator[Outline]:
    r"""Cut out each outermost list or object whose bracket ends a match of `opening`.

    A span ends about once in every piece. The scan stops at one that grows past `longest` bytes.

    >>> outline = next(outlines([b'{"a": [1, 2,', b' 3], "b": "["}'], re.compile(rb"\["), 100))
    >>> [(span.start, span.end, span.values) for span in outline.lists[0]]
    [(6, 11, 2), (11, 15, 1)]
    """
    outline, cutter = Outline([], []), _Cutter()
    depth = 0  # inside the list that is being cut out; 0 outside
    for piece in scanned(pieces):
        cutter.go_on(piece.data)
        position = 0
        while position < len(piece.data):
            if depth:
                stop = piece.first(_CLOSES, depth - 1, position)
                commas = piece.between(_PARTS, depth, position, stop)
                if stop < len(piece.data):
                    has_item = piece.data[position:stop].rstrip()[-1:] not in OPENERS
                    outline.lists[-1].append(cutter.cut(stop + 1, len(commas) + has_item))
                    depth = 0
                elif commas:
                    outline.lists[-1].append(cutter.cut(commas[-1], len(commas)))
            else:
                stop, depth = piece.opener(opening, position)
                if ends := piece.between(_CLOSES, 0, position, stop):
                    outline.spans.append(cutter.cut(ends[-1] + 1, len(ends)))
                    yield outline
                    outline = Outline([], [])
                if depth:
                    outline.spans.append(cutter.cut(stop, 0))
                    outline.lists.append([])
            position = stop
        if cutter.waiting > longest:
            break
    if depth:
        outline.lists[-1].append(cutter.rest())
    outline.spans.append(cutter.rest())
    yield outline


def scanned(pieces: Iterable[bytes]) -> Iterator["Piece"]:
    """The marks in each piece of a file. No piece may end within an escape."""
    depth, in_text = 0, False
    for data in pieces:
        piece = Piece(data, depth, in_text)
        depth, in_text = piece.last_depth, piece.ends_in_text
        yield piece


class Piece:
    """The brackets and commas of some bytes that are not inside a text."""

    def __init__(self, data: bytes, depth: int, in_text: bool) -> None:
        self.data = data
        content = np.frombuffer(data, np.uint8)
        is_mark = np.frombuffer(bytearray(data.translate(_IS_MARK)), bool)
        is_mark[_escaped_quotes(content)] = False  # every quote that is left starts or ends a text
        places = np.flatnonzero(is_mark)
        marks = content[places]
        is_quote = marks == ord('"')
        is_text = np.logical_xor.accumulate(is_quote) ^ in_text
        structure = np.flatnonzero(~(is_text | is_quote))
        self.places = places[structure]
        self._steps = _STEPS[marks[structure]]
        self._depths = depth + np.cumsum(self._steps, dtype=np.int32)  # after each mark
        self.last_depth = int(self._depths[-1]) if len(structure) else depth
        self.ends_in_text = bool(is_text[-1]) if len(places) else in_text
        self._found: dict[tuple[int, int], list[int]] = {}

    def between(self, step: int, depth: int, start: int, stop: int) -> list[int]:
        """The places of the marks that take this step to this depth."""
        places = self._where(step, depth)
        return places[bisect_left(places, start) : bisect_left(places, stop)]

    def first(self, step: int, depth: int, start: int) -> int:
        """The place of the next such mark, or else the piece's end."""
        places = self._where(step, depth)
        return places[bisect_left(places, start)]

    def opener(self, opening: re.Pattern[bytes] | None, start: int) -> tuple[int, int]:
        """The place of the next bracket that ends a match, and the depth inside it; or else the piece's end and 0."""
        for match in opening.finditer(self.data, start) if opening else ():
            mark = self.places.searchsorted(place := match.end() - 1)
            if mark < len(self.places) and self.places[mark] == place and self._depths[mark] > 0:
                return place, int(self._depths[mark])
        return len(self.data), 0

    def _where(self, step: int, depth: int) -> list[int]:
        if (step, depth) not in self._found:
            places = self.places[(self._steps == step) & (self._depths == depth)]
            self._found[step, depth] = [*places.tolist(), len(self.data)]
        return self._found[step, depth]


def _escaped_quotes(content: NDArray[np.uint8]) -> IntArray:
    """The places of the quotes that follow an odd number of backslashes."""
    slashes = np.flatnonzero(content[:-1] == ord("\\"))
    is_first = np.diff(slashes, prepend=-2) > 1
    firsts = np.maximum.accumulate(slashes * is_first)  # of each one's run
    escaped = slashes[(slashes - firsts) % 2 == 0] + 1
    return escaped[content[escaped] == ord('"')]


class _Cutter:
    """Turns places in the latest piece into spans of the file, each beginning where the last one ended."""

    def __init__(self) -> None:
        self._data = b""
        self._offset = 0  # of the piece in the file
        self._start, self._start_line = 0, 1  # of the next span
        self._counted, self._line = 0, 1  # how far the piece's lines are counted

    @property
    def waiting(self) -> int:
        return self._offset + len(self._data) - self._start

    def go_on(self, data: bytes) -> None:
        self._line += line_ends(self._data, self._counted)
        self._offset += len(self._data)
        self._data, self._counted = data, 0

    def cut(self, place: int, values: int) -> Span:
        span = Span(self._start, self._offset + place, self._start_line, values)
        self._line += line_ends(self._data, self._counted, place)
        self._start, self._start_line, self._counted = span.end, self._line, place
        return span

    def rest(self) -> Span:
        return self.cut(len(self._data), 0)
