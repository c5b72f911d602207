"""The chosen tables of SQL dumps and SQLite files, as sheets."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
import pyarrow as pa

from socroles_core.common import Progress, counted, listed, silent
from socroles_core.community.policy import READ_PRIVATE
from socroles_core.errors import InputError
from socroles_core.notes import Note
from socroles_core.readers.io.databases import outline_of, rows_of
from socroles_core.readers.io.databases.dump import NAME_ENCODING
from socroles_core.readers.io.databases.outline import Cell, Outline, StoredTable
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.database_tables import Choice, choose, full_name, offered
from socroles_core.readers.table.formats.grid import column_names
from socroles_core.readers.table.profiles import PASSWORD_COLUMNS
from socroles_core.readers.table.sheet import BATCH_BYTES, DATABASE_TABLE, Sheet
from socroles_core.settings import Reading

BATCH_ROWS = 50_000


class Databases:
    """The databases of one import. They are judged together, since a backup may have a file for each table."""

    def __init__(self, files: Sequence[SourceFile], settings: Reading, progress: Progress = silent) -> None:
        self._settings, self._progress = settings, progress
        self._outlines: dict[SourceFile, Outline] = {
            file: outline_of(file, settings.encoding, progress) for file in files
        }
        self._tables = [table for outline in self._outlines.values() for table in outline.tables]
        self._place = str(files[0].path) + (f" (with {counted(len(files) - 1, 'other file')})" if files[1:] else "")

    @property
    def offered(self) -> list[str]:
        """The tables that the setting `tables` may usefully name."""
        return offered(self._tables)

    def choice(self) -> Choice:
        choice = choose(self._place, self._tables, self._settings)
        may_be_cut = any(outline.may_be_cut for outline in self._outlines.values())
        for entry in choice.absent:
            # Such programs write their tables in alphabetical order, in which that of the members is about the last.
            if may_be_cut and entry.kind == "members":
                raise InputError(
                    f'{self._place} lacks the rows of {choice.software}\'s table "{entry.name}", so it is cut off or '
                    "partial. Make the backup again, with all tables."
                )
            if entry.kind == "threads" and entry.tells_private and not self._settings.private_messages:
                raise InputError(
                    f'{self._place} lacks the rows of {choice.software}\'s table "{entry.name}", which tells private '
                    "messages from public ones. Make the backup again, with all tables.",
                    READ_PRIVATE,
                )
        read = sorted({full_name(table) for table in choice.columns if table.rows})
        if choice.software or len(read) < len({full_name(table) for table in self._tables if table.rows}):
            whose = f"{choice.software}'s" if choice.software else "the"
            choice.notes.append(Note(f"Of {whose} backup, nothing was read but {listed(read)}."))
        return choice

    @contextmanager
    def sheets(self, choice: Choice) -> Iterator[list[Sheet]]:
        """The chosen tables. Their files go when the block ends, however it does."""
        with ExitStack() as stack:
            sheets = []
            for file, outline in self._outlines.items():
                wanted = {table: choice.columns[table] for table in outline.tables if table in choice.columns}
                fillers = {table: _Filler(file, table, wanted[table], choice.only.get(table, {})) for table in wanted}
                for filler in fillers.values():
                    filler.sheet.is_stored, filler.sheet.is_whole = True, outline.is_whole
                    stack.callback(filler.sheet.discard)
                    sheets.append(filler.sheet)
                for table, cells in rows_of(file, wanted, self._settings.encoding, self._progress) if wanted else ():
                    fillers[table].add(cells)
                for filler in fillers.values():
                    filler.flush()
            yield sheets


class _Filler:
    def __init__(self, file: SourceFile, table: StoredTable, columns: list[str], only: dict[str, list[str]]) -> None:
        self.sheet = Sheet(file.path, DATABASE_TABLE, full_name(table))
        self.sheet.titles = (table.name,)  # the file's name says nothing of one table
        self.sheet.columns = column_names(columns)
        self._binary = [column in table.binary for column in columns]
        self._passwords = [place for place, column in enumerate(columns) if column.lower() in PASSWORD_COLUMNS]
        self._only = [(place, only[column]) for place, column in enumerate(columns) if column in only]
        self._rows: list[list[Cell]] = []
        self._characters = self._done = 0

    def add(self, cells: list[Cell]) -> None:
        if self._only and not all(cells[place] in allowed for place, allowed in self._only):
            return
        for place in self._passwords:
            cells[place] = "1" if cells[place] else None
        self._rows.append(cells)
        self._characters += sum(map(len, filter(None, cells)))
        if self._characters > BATCH_BYTES or len(self._rows) == BATCH_ROWS:
            self.flush()

    def flush(self) -> None:
        if self._rows:
            columns = zip(self.sheet.columns, zip(*self._rows, strict=True), self._binary, strict=True)
            numbers = pa.array(np.arange(len(self._rows)) + self._done + 1)
            self.sheet.append({name: self._text(name, cells, binary) for name, cells, binary in columns}, numbers)
            self._rows, self._characters, self._done = [], 0, self._done + len(numbers)

    def _text(self, column: str, cells: Sequence[Cell], is_binary: bool) -> pa.Array:
        """A binary cell that is no text, such as a picture, is empty. Any other is refused."""
        try:
            return pa.array(cells, pa.string())
        except UnicodeError:
            is_text = [not cell or cell.encode(errors="replace").decode() == cell for cell in cells]
        if is_binary:
            return pa.array([cell if fits else None for cell, fits in zip(cells, is_text, strict=True)], pa.string())
        place = self.sheet.place(column, self._done + is_text.index(False) + 1)
        raise InputError(f"{place}: this is not text in the encoding that the database declares.", NAME_ENCODING)
