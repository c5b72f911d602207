"""A table of text cells, kept on disk so that its columns can be looked at in turn."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import Progress, silent
from socroles_core.community import ListedFile
from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.notes import Note, Remedy
from socroles_core.scratch import scratch_folder

ROW = "\0row"  # the column of row numbers, as a spreadsheet shows them
HOLDER = "\0holder"  # in nested JSON, the sheet of the message that a row answers by lying inside it
DATABASE_TABLE = "database table"  # as the name of a format
BATCH_BYTES = 16 << 20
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
        self.name = f"{file} ({part})" if part else str(file)
        self.listed = ListedFile.at(file, self.name)
        self.titles = (part, file.stem) if part else (file.stem,)  # which may say what the rows are
        self.format_name = format_name
        self.columns: list[str] = []
        self.rows = 0
        self.repeated_headers = 0
        self.notes: list[Note] = []
        self.is_nested = False  # whether its records lie in those of another sheet, or hold some
        self.holds = ""  # "replies" where its records are messages with others inside, "posts" where they are threads
        self._added: dict[str, pa.ChunkedArray] = {}
        self._folder = scratch_folder()
        self._batches: list[Path] = []

    def append(self, cells: dict[str, pa.Array], row_numbers: pa.Array) -> None:
        """Add rows, with any columns. Those that are empty or repeat the header are left out."""
        self.columns += [name for name in cells if name not in self.columns and name != HOLDER]
        cells = {name: _tidied(column) for name, column in cells.items()}
        is_filled = is_data = pa.repeat(False, len(row_numbers))
        for name, column in cells.items():
            if (pc.max(pc.binary_length(column)).as_py() or 0) > MAX_MESSAGE_BYTES:
                row = row_numbers.filter(pc.greater(pc.binary_length(column), MAX_MESSAGE_BYTES))[0]
                raise too_long(self.place(name, row.as_py()))
            is_filled = pc.or_(is_filled, column.is_valid())
            if is_data.false_count:
                is_data = pc.or_(is_data, pc.not_equal(column, name).fill_null(False))
        self.repeated_headers += is_filled.true_count - is_data.true_count
        self.rows += is_data.true_count
        if is_data.true_count:
            batch = pa.record_batch({**cells, ROW: row_numbers})
            self._batches.append(self._folder.path / str(len(self._batches)))
            with pa.ipc.new_file(str(self._batches[-1]), batch.schema) as writer:
                writer.write(batch.filter(is_data) if is_data.false_count else batch)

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
        start = 0
        for path in self._batches:
            with pa.memory_map(str(path)) as mapped:
                batch = pa.ipc.open_file(mapped).get_batch(0)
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

    def place(self, column: str, row: int | None = None) -> str:
        return f"{self.name}, " + (f"row {row:,}, " if row else "") + f'column "{column}"'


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
