"""What a platform's reader works with: the files that it recognised, cut into parts, and the place where rows go.

A reader is a pure function of one part, and states what the records say. It may run in another process, so what it
changes outside its rows is lost. Replies, names and threads are linked later, against the whole community. What only
the platform knows, such as which votes count for a post, is for its link query.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from socroles_core.common import Progress
from socroles_core.community import Collector, Database, ListedFile
from socroles_core.community.database import quoted
from socroles_core.community.schema import ROWS_PER_GROUP
from socroles_core.community.staging import NO_FILE, STATED, part_path, parts_source
from socroles_core.executor import over_parts
from socroles_core.readers.io.files import Parts, SourceFile
from socroles_core.readers.io.json_stream import listed_values
from socroles_core.readers.io.opening import Opening as Opening
from socroles_core.readers.parts import Load, RecordsOf, loads_of
from socroles_core.readers.parts import Part as Part
from socroles_core.readers.rows import Rows
from socroles_core.readers.staged import Receipt, Stated, stage
from socroles_core.settings import Reading


@dataclass
class Export:
    format_name: str
    files: list[SourceFile]
    side_files: list[SourceFile]  # those with a name that the platform declares
    collector: Collector
    settings: Reading
    progress: Progress
    _listed: dict[int, tuple[int, SourceFile]] = field(default_factory=dict)  # two files may be equal, so by identity
    _counted: set[int] = field(default_factory=set)
    _unlinked: dict[str, list[int]] = field(default_factory=lambda: {table: [] for table in STATED})  # parts

    def named(self, *names: str) -> list[SourceFile]:
        """The side files with these names, in lower case."""
        return [file for file in self.side_files if file.name.lower() in names]

    def add(
        self,
        read_part: Callable[[Part, Rows], None],
        records_of: RecordsOf = listed_values,
        files: list[SourceFile] | None = None,
    ) -> list[Any]:
        """Add the rows that `read_part` makes of each part of the files; by default, of all, as JSON.

        Returns what it put into `rows.findings`, in the order of the parts.
        """
        return self._add_loads(read_part, records_of, self.files if files is None else files, is_cut=True)

    def add_files(self, read_file: Callable[[SourceFile, Reading, Rows], None]) -> None:
        """Add the rows that `read_file` makes of each whole file, for a format that cannot be cut into blocks."""
        self._add_loads(partial(_read_whole, read_file), listed_values, self.files, is_cut=False)

    def link(self, query: str, table: str = "messages", **inputs: Any) -> None:
        """Put a query's result in the place of `table`: the rows added since its last link, with all their columns.

        Keyword arguments are its other inputs. An Arrow table goes by its name, and any other value by `$name`.
        """
        folder = self.collector.folder
        if parts := [part for number in self._unlinked[table] if (part := part_path(folder, table, number)).exists()]:
            self.progress(f"Linking {self.format_name} messages", None)
            linked = part_path(folder, table, self.collector.next_part())
            database = Database(keeps_order=False)
            database.run(f"CREATE VIEW {table} AS FROM {parts_source(parts)}")
            options = f"FORMAT parquet, COMPRESSION lz4, ROW_GROUP_SIZE {ROWS_PER_GROUP}"
            database.run(f"COPY ({query}) TO {quoted(linked)} ({options})", **inputs)
            for part in parts:
                part.unlink()
        self._unlinked[table].clear()

    @contextmanager
    def rows(self, file: SourceFile | None = None) -> Iterator[Rows]:
        """Rows to fill, which are added when the block ends. Messages need the file that they come from."""
        yield (rows := Rows(self.settings))
        source = (self._number(file), file.label) if file else (NO_FILE, self.format_name)
        self._take(stage(self.collector.folder, self._next_part(), [Stated(*source, rows)]))

    def _add_loads(
        self, read_part: Callable[[Part, Rows], None], records_of: RecordsOf, files: list[SourceFile], is_cut: bool
    ) -> list[Any]:
        shares: deque[float] = deque()

        def loads() -> Iterator[tuple[int, Load]]:
            for load, share in loads_of(files, self.settings, records_of, is_cut):
                shares.append(share)
                yield self._next_part(), [(self._number(files[place]), part) for place, part in load]

        findings = []
        for receipt in over_parts(partial(_staged_load, read_part, self.collector.folder), loads()):
            self._take(receipt)
            findings += receipt.findings
            self.progress(f"Reading {self.format_name} messages", shares.popleft())
        return findings

    def _next_part(self) -> int:
        number = self.collector.next_part()
        for numbers in self._unlinked.values():
            numbers.append(number)
        return number

    def _number(self, file: SourceFile) -> int:
        if id(file) not in self._listed:
            self._listed[id(file)] = self.collector.list_file(ListedFile.at(file.label)), file
        return self._listed[id(file)][0]

    def _take(self, receipt: Receipt) -> None:
        if files := receipt.files - self._counted - {NO_FILE}:
            self.collector.formats[self.format_name] += len(files)
            self._counted |= files
        for reason, count in receipt.skipped.items():
            self.collector.skip(reason, count)
        for note in receipt.notes:
            self.collector.note(note.text, note.remedy)


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[Opening], bool]
    read: Callable[[Export], object]
    side_names: frozenset[str] = frozenset()  # in lower case: the files of an export that hold no messages
    folder_of: Callable[[Parts], Parts] = lambda parts: parts[:-1]  # where a file's export begins


def _staged_load(read_part: Callable[[Part, Rows], None], folder: Path, numbered: tuple[int, Load]) -> Receipt:
    number, load = numbered

    def read() -> Iterator[Stated]:
        for file, part in load:
            read_part(part, rows := Rows(part.settings))
            yield Stated(file, part.file.label, rows)

    return stage(folder, number, read())


def _read_whole(read_file: Callable[[SourceFile, Reading, Rows], None], part: Part, rows: Rows) -> None:
    read_file(part.file, part.settings, rows)
