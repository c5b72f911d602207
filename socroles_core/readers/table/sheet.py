"""A table of text cells, kept on disk unless it is small, so that its columns can be looked at in turn."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import IntArray, Progress, counted, silent
from socroles_core.community import ListedFile
from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.notes import Note, Remedy
from socroles_core.scratch import Scratch, scratch_folder

ROW = "\0row"  # the column of row numbers, as a spreadsheet shows them
HOLDER = "\0holder"  # in nested JSON, the sheet of the message that a row answers by lying inside it
DATABASE_TABLE = "database table"  # as the name of a format
BATCH_BYTES = 16 << 20
SMALL_BYTES = 2 << 20  # fewer rows than fill this stay in memory
_ROWS_A_FILE = 1 << 40  # the row numbers of a sheet's second file start here, and so on
_PADDING = " \t\r\n\v\f\0\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"


@dataclass(frozen=True)
class Request:
    """What a format's reader is told."""

    is_known: Callable[[str], bool]  # whether a cell is a column name, by which the header is found
    encoding: str | None = None
    rows: int | None = None  # when given, reading may stop after so many
    progress: Progress = silent
    short_rows: bool = False  # whether rows may end early, as in a list typed by hand
    is_only_file: bool = True  # whether the file is the import's only table


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """A name without its letter case, accents, spaces and punctuation.

    >>> name_key("Créé le"), name_key("author.userName")
    ('creele', 'authorusername')
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def too_long(place: str) -> InputError:
    return InputError(f"{place}: one message is longer than the limit of 10 MB. Shorten or remove it.")


class Sheet:
    """Cells are text without padding, and empty ones are null."""

    def __init__(self, file: PurePosixPath, format_name: str, part: str = "") -> None:
        self.file, self.part = file, part
        self.files = [file]  # and those whose sheets it has absorbed
        self.is_stored = self.is_whole = False  # a database's table; known to hold all of that table's rows
        self.titles = (part, file.stem) if part else (file.stem,)  # which may say what the rows are
        self.format_name = format_name
        self.columns: list[str] = []
        self.notes: list[Note] = []
        self.is_nested = False  # whether its records lie in those of another sheet, or hold some
        self.holds = ""  # "replies" where its records are messages with others inside, "posts" where they are threads
        self._added: dict[str, pa.ChunkedArray] = {}
        self._waiting: list[pa.Table] = []  # as they were appended; many small ones are tidied at once
        self._waiting_bytes = self._rows = self._repeated_headers = 0
        self._batches: list[Path | pa.RecordBatch] = []

    @property
    def name(self) -> str:
        others = len(self.files) - 1
        return self.name_of(0) + (f" (with {counted(others, 'file')} like it)" if others else "")

    @property
    def rows(self) -> int:
        self._store()
        return self._rows

    @property
    def repeated_headers(self) -> int:
        self._store()
        return self._repeated_headers

    @property
    def is_small(self) -> bool:
        """Whether another sheet can absorb this one."""
        return not self._batches

    def append(self, cells: dict[str, pa.Array], row_numbers: pa.Array) -> None:
        """Add rows, with any columns. Those that are empty or repeat the header are left out."""
        self.columns += [name for name in cells if name not in self.columns and name != HOLDER]
        self._wait(pa.table({**cells, ROW: row_numbers}))

    def absorb(self, other: "Sheet") -> None:
        """Add the rows and notes of another file's small sheet with the same columns."""
        start = len(self.files) * _ROWS_A_FILE
        self.files.append(other.file)
        self.notes += other.notes
        for rows in other._waiting:
            numbers = pa.array(rows[ROW].to_numpy() + start)
            self._wait(rows.set_column(rows.schema.get_field_index(ROW), ROW, numbers))

    def discard(self) -> None:
        """Remove the cells from disk now, without waiting for the last reference to go."""
        self._folder.remove()

    def add_column(self, name: str, cells: pa.ChunkedArray) -> None:
        """Add a column that was worked out from the others."""
        self.columns.append(name)
        self._added[name] = cells

    def note(self, text: str, remedy: Remedy | None = None) -> None:
        self.notes.append(Note(text, remedy))

    def batches(self, columns: Collection[str]) -> Iterator[dict[str, pa.Array]]:
        self._store()
        start = 0
        for batch in map(_loaded, self._batches):
            present = set(batch.schema.names)
            cells = {name: batch[name] if name in present else pa.nulls(len(batch), pa.string()) for name in columns}
            for name in self._added.keys() & cells.keys():
                cells[name] = self._added[name].slice(start, len(batch)).combine_chunks()
            start += len(batch)
            yield cells

    def column(self, name: str) -> pa.ChunkedArray:
        # Copies, since a view would keep the whole batch mapped.
        chunks = [pa.concat_arrays([batch[name]]) for batch in self.batches([name])]
        return pa.chunked_array(chunks, pa.int64() if name == ROW else pa.string())

    def distinct(self, name: str) -> pa.Array:
        return distinct(batch[name] for batch in self.batches([name]))

    def row_of(self, column: str, cell: str) -> int:
        return self.column(ROW)[pc.index(self.column(column), cell).as_py()].as_py()

    def file_numbers(self) -> IntArray:
        """For each row, its place in `files`."""
        return np.asarray(self.column(ROW).to_numpy() // _ROWS_A_FILE)

    def variety(self, column: str) -> int:
        """The number of different cells in each file, added up: files may be overlapping exports."""
        cells = pa.table({"file": self.file_numbers(), "cell": self.column(column)}).drop_null()
        return len(cells.group_by(cells.column_names, use_threads=False).aggregate([]))

    def name_of(self, file_number: int) -> str:
        return f"{self.files[file_number]} ({self.part})" if self.part else str(self.files[file_number])

    def listed(self, file_number: int) -> ListedFile:
        """One of its files, for the merge. Each backup is an export of its own."""
        if self.is_stored:
            return ListedFile(self.name, str(self.file), self.part, self.is_whole)
        return ListedFile.at(self.files[file_number], self.name_of(file_number))

    def place(self, column: str, row: int | None = None) -> str:
        if not row:
            return f'{self.name}, column "{column}"'
        file_number, row = divmod(row, _ROWS_A_FILE)
        return f'{self.name_of(file_number)}, row {row:,}, column "{column}"'

    @cached_property
    def _folder(self) -> Scratch:
        return scratch_folder()

    def _wait(self, rows: pa.Table) -> None:
        self._waiting.append(rows)
        self._waiting_bytes += rows.get_total_buffer_size()
        if self._waiting_bytes > SMALL_BYTES:
            self._store()

    def _store(self) -> None:
        """Make one batch of the rows that wait."""
        if not self._waiting:
            return
        rows, is_small = pa.concat_tables(self._waiting, promote_options="default"), self._waiting_bytes <= SMALL_BYTES
        self._waiting, self._waiting_bytes = [], 0
        for batch in map(self._data_in, rows.combine_chunks().to_batches()):
            self._rows += len(batch)
            if len(batch) and is_small:
                self._batches.append(batch)
            elif len(batch):
                self._batches.append(path := self._folder.path / str(len(self._batches)))
                with pa.ipc.new_file(str(path), batch.schema) as writer:
                    writer.write(batch)

    def _data_in(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        cells = {name: _tidied(rows[name]) for name in rows.schema.names if name != ROW}
        is_filled = is_data = pa.repeat(False, len(rows))
        for name, column in cells.items():
            if (pc.max(pc.binary_length(column)).as_py() or 0) > MAX_MESSAGE_BYTES:
                row = rows[ROW].filter(pc.greater(pc.binary_length(column), MAX_MESSAGE_BYTES))[0]
                raise too_long(self.place(name, row.as_py()))
            is_filled = pc.or_(is_filled, column.is_valid())
            if is_data.false_count:
                is_data = pc.or_(is_data, pc.not_equal(column, name).fill_null(False))
        self._repeated_headers += is_filled.true_count - is_data.true_count
        batch = pa.record_batch({**cells, ROW: rows[ROW]})
        return batch.filter(is_data) if is_data.false_count else batch


def _loaded(batch: Path | pa.RecordBatch) -> pa.RecordBatch:
    if not isinstance(batch, Path):
        return batch
    with pa.memory_map(str(batch)) as mapped:
        return pa.ipc.open_file(mapped).get_batch(0)


def distinct(arrays: Iterable[pa.Array]) -> pa.Array:
    return pa.chunked_array([array.unique() for array in arrays], pa.string()).unique().drop_null()


def blanked(cells: pa.Array, where: pa.Array) -> pa.Array:
    """The cells, with nulls where the condition is true."""
    return pc.if_else(where.fill_null(False), pa.scalar(None, cells.type), cells) if pc.any(where).as_py() else cells


def _tidied(cells: pa.Array) -> pa.Array:
    cells = pc.utf8_trim(cells, _PADDING)
    if (pc.min(pc.binary_length(cells)).as_py() or 0) > 2:
        return cells
    return blanked(cells, pc.or_(pc.equal(cells, ""), pc.equal(cells, r"\N")))  # \N is a database's null
