"""The quick way through a CSV file: Arrow's parser, for as long as the text is proved regular.

Arrow alone would accept stray and unclosed quotes, and misread what follows them.
"""

import io
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.executor import in_threads

BLOCK_CHARACTERS = 8 << 20
PIECE_CHARACTERS = 1 << 14
_QUOTE = ord('"')


def is_worth_blocks(size: int) -> bool:
    """Whether a file of so many bytes makes up for the time that Arrow's parser takes to start."""
    return size > BLOCK_CHARACTERS // 64


class RegularBlocks:
    """Blocks of whole rows. Afterwards, `rest` is the text that was read but is not regular."""

    def __init__(self, text: io.TextIOWrapper, separator: str, width: int) -> None:
        self._text, self._separator = text, separator
        self._names = list(map(str, range(width)))
        self.rest = ""

    def __iter__(self) -> Iterator[list[pa.Array]]:
        unparsed: deque[bytes] = deque()  # blocks are read ahead, so that several are parsed at once

        def blocks() -> Iterator[bytes]:
            while self._separator.isascii() and (data := self._next_block()):
                ending = self._to_end_of_row(is_in_quotes=data.count(b'"') % 2 == 1)
                unparsed.append(data + ending.encode())
                if len(ending) >= MAX_MESSAGE_BYTES:
                    return
                yield unparsed[-1]

        for columns in in_threads(self._parsed, blocks()):
            if columns is None:
                break
            unparsed.popleft()
            yield columns
        self.rest = b"".join(unparsed).decode()

    def _next_block(self) -> bytes:
        """In small pieces, which is three times as quick: one emoji makes every character of a piece four bytes."""
        piece = min(PIECE_CHARACTERS, BLOCK_CHARACTERS)
        pieces = iter(partial(self._text.read, piece), "")
        return b"".join(map(str.encode, islice(pieces, BLOCK_CHARACTERS // piece)))

    def _to_end_of_row(self, is_in_quotes: bool) -> str:
        ending = io.StringIO(newline="")
        while ending.tell() < MAX_MESSAGE_BYTES and (line := self._text.readline(4 * MAX_MESSAGE_BYTES)):
            ending.write(line)
            is_in_quotes ^= line.count('"') % 2 == 1
            if not is_in_quotes:
                break
        return ending.getvalue()

    def _is_regular(self, data: bytes) -> bool:
        """Whether the quotes pair up, each opening at a cell's start and closing at its end, or doubled."""
        codes = np.frombuffer(data, np.uint8)
        quotes = np.flatnonzero(codes == _QUOTE)
        if len(quotes) % 2:
            return False
        is_edge = np.zeros(256, bool)
        is_edge[list(f'"\r\n{self._separator}'.encode())] = True
        # Clipped at either end of the block, a quote is its own neighbour.
        before, after = codes.take(quotes[0::2] - 1, mode="clip"), codes.take(quotes[1::2] + 1, mode="clip")
        return bool(is_edge[before].all() and is_edge[after].all())

    def _parsed(self, data: bytes) -> list[pa.Array] | None:
        if not self._is_regular(data):
            return None
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(column_names=self._names, block_size=len(data) + 1, use_threads=False),
                pyarrow.csv.ParseOptions(delimiter=self._separator, newlines_in_values=True, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(self._names, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        return [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]
