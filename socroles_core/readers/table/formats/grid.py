"""Rows of cells, as text files and workbooks give them: finding the header and filling a sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import counted
from socroles_core.errors import InputError
from socroles_core.readers.table.sheet import BATCH_BYTES, Request, Sheet

HEADER_ROWS = 60  # how far down a header is looked for
LONGEST_NAME = 80
ROWS = pa.list_(pa.string())


def known_names(row: Sequence[str], request: Request) -> int:
    return sum(request.is_known(cell) for cell in set(row) if len(cell) <= LONGEST_NAME)


def header_position(rows: Sequence[Sequence[str]], request: Request) -> int:
    """The first row with the most known column names or, failing that, the first as full as most rows."""
    known = [known_names(row, request) for row in rows]
    if max(known) >= 2:
        return known.index(max(known))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = max(Counter(filter(None, filled)).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    return next(position for position, count in enumerate(filled) if count >= usual)


def column_names(header: Iterable[str]) -> list[str]:
    """Names that are all there and all different."""
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split()) or f"column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


class Grid:
    """Takes the rows below a header, and checks that they fit it."""

    def __init__(self, sheet: Sheet, header: Sequence[str], header_row: int, on_batch: Callable[[], None]) -> None:
        self.sheet = sheet
        self.last_row = header_row
        self._names = column_names(header)
        self._named = max((position for position, cell in enumerate(header, 1) if cell.strip()), default=0)
        self._on_batch = on_batch
        self._chunks: list[pa.Array] = []
        self._bytes = 0
        self._short_rows: Counter[int] = Counter()  # by their number of cells
        self._last_filled = (0, self._named)  # row and cells
        sheet.columns += self._names

    def add(self, rows: Sequence[Sequence[str]]) -> None:
        if set(map(len, rows)) != {len(self._names)}:
            rows = [self._fitted(row, number) for number, row in enumerate(rows, self.last_row + 1)]
        else:
            self._last_filled = (0, self._named)
        self.last_row += len(rows)
        self._chunks.append(pa.array(rows, ROWS))
        self._bytes += self._chunks[-1].nbytes
        if self._bytes > BATCH_BYTES:
            self._flush()

    def add_columns(self, columns: list[pa.Array]) -> None:
        """Add rows that are known to fit, before any others."""
        self.last_row += len(columns[0])
        self._append(columns)

    def finish(self, checks_end: bool = True) -> Sheet:
        self._flush()
        row, cells = self._last_filled
        if checks_end and cells < self._named and self._short_rows[cells] == 1:
            raise InputError(
                f"{self.sheet.name}, row {row:,}: the last row has {counted(cells, 'cell')} where the header has "
                f"{self._named}, so the file seems cut off. Export it again, or remove that row."
            )
        if self._short_rows:
            self.sheet.note(
                f"{self.sheet.name}: {counted(self._short_rows.total(), 'row')} had fewer cells than the header. "
                "The missing ones were taken as empty."
            )
        return self.sheet

    def _fitted(self, row: Sequence[str], number: int) -> list[str]:
        width = len(self._names)
        if any(cell.strip() for cell in row[width:]):
            raise InputError(
                f"{self.sheet.name}, row {number:,}: {len(row)} cells, but the header has {width}. "
                "Put quotes around each cell that holds the separator, or export the table again."
            )
        if any(cell.strip("\0\x1a \t") for cell in row):
            self._last_filled = (number, len(row))
            if len(row) < self._named:
                self._short_rows[len(row)] += 1
        return [*row[:width], *[""] * (width - len(row))]

    def _flush(self) -> None:
        if self._chunks and self._names:
            rows = pa.concat_arrays(self._chunks)
            self._chunks, self._bytes = [], 0
            self._append([pc.list_element(rows, position) for position in range(len(self._names))])

    def _append(self, columns: list[pa.Array]) -> None:
        numbers = np.arange(self.last_row - len(columns[0]), self.last_row) + 1
        self.sheet.append(dict(zip(self._names, columns, strict=True)), pa.array(numbers))
        self._on_batch()
