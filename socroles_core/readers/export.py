"""What a platform's reader works with: the files that it recognised, cut into parts, and the place where rows go.

A reader is a pure function of one part. Where a record needs what other parts hold, such as the post that it answers,
that function gives drafts, and a second one finishes each draft once all have been seen. No part is parsed twice.
The function of a part may run in another process, so what it changes outside its result is lost.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Any, Generic, TypeVar

from socroles_core.common import Progress
from socroles_core.community import Collector
from socroles_core.executor import over_parts
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import listed_values
from socroles_core.readers.io.opening import Opening as Opening
from socroles_core.readers.packed import Origin, Packed
from socroles_core.readers.parts import Part as Part
from socroles_core.readers.parts import RecordsOf, loads_of
from socroles_core.readers.rows import Rows
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Reading

Result = TypeVar("Result")
Draft = TypeVar("Draft")


Load = list[tuple[Origin, Part]]  # what a worker gets at a time


class Drafts(Generic[Draft]):
    """The drafts of all parts, which wait on disk."""

    def __init__(self) -> None:
        self._folder = scratch_folder()
        self._count = 0

    def append(self, pickled: bytes) -> list[tuple[Origin, list[Draft]]]:
        """Keep the drafts of some parts, and give a copy of them."""
        (self._folder.path / str(self._count)).write_bytes(pickled)
        self._count += 1
        return pickle.loads(pickled)

    def taken(self) -> Iterator[list[tuple[Origin, list[Draft]]]]:
        for number in range(self._count):
            yield pickle.loads((self._folder.path / str(number)).read_bytes())
        self._folder.remove()


@dataclass
class Export:
    format_name: str
    files: list[SourceFile]
    side_files: list[SourceFile]  # those with a name that the platform declares
    collector: Collector
    settings: Reading
    progress: Progress
    _members: set[tuple[Any, ...]] = field(default_factory=set)
    _begun: int | None = None
    _by_number: dict[int, SourceFile] = field(default_factory=dict)

    def named(self, *names: str) -> list[SourceFile]:
        """The side files with these names, in lower case."""
        return [file for file in self.side_files if file.path.name.lower() in names]

    def add(
        self,
        read_part: Callable[[Part, Rows], None],
        records_of: RecordsOf = listed_values,
        files: list[SourceFile] | None = None,
    ) -> None:
        """Add the rows that `read_part` makes of each part of the files; by default, of all, as JSON."""
        for packed in self._over_parts(partial(_packed_rows, read_part), records_of, files):
            self._add_packed(packed)

    def add_files(self, read_file: Callable[[SourceFile, Reading, Rows], None]) -> None:
        """Add the rows that `read_file` makes of each whole file, for a format that cannot be cut into blocks."""
        read_part = partial(_read_whole, read_file)
        for packed in self._over_parts(partial(_packed_rows, read_part), listed_values, None, is_cut=False):
            self._add_packed(packed)

    def draft(
        self,
        drafts_of: Callable[[Part], Iterable[Draft]],
        learn: Callable[[Draft], None],
        records_of: RecordsOf = listed_values,
        files: list[SourceFile] | None = None,
    ) -> Drafts[Draft]:
        """Make the drafts of each part, show each to `learn`, and keep them for `finish`."""
        kept = Drafts[Draft]()
        for pickled in self._over_parts(partial(_pickled_results, drafts_of), records_of, files):
            for _, drafts in kept.append(pickled):
                for draft in drafts:
                    learn(draft)
        return kept

    def finish(self, kept: Drafts[Draft], add_draft: Callable[[Draft, Rows], None]) -> None:
        """Add the rows that `add_draft` makes of each draft. Like `learn`, it runs in this process."""
        for parts in kept.taken():
            self.progress(f"Linking {self.format_name} messages", None)
            made = [(origin, Rows(self.settings)) for origin, _ in parts]
            for (_, drafts), (_, rows) in zip(parts, made, strict=True):
                for draft in drafts:
                    add_draft(draft, rows)
            self._add_packed(Packed.of(made))

    def results(
        self, function: Callable[[Part], Iterable[Result]], records_of: RecordsOf, files: list[SourceFile] | None
    ) -> Iterator[tuple[SourceFile, list[Result]]]:
        """What a function gives for each part of the files, in order."""
        for pickled in self._over_parts(partial(_pickled_results, function), records_of, files):
            yield from ((self._by_number[origin.number], found) for origin, found in pickle.loads(pickled))

    @contextmanager
    def rows(self, file: SourceFile | None = None) -> Iterator[Rows]:
        """Rows to fill, which are added when the block ends. Messages need the file that they come from."""
        yield (rows := Rows(self.settings))
        self._add_packed(Packed.of([(self._origin(file) if file else None, rows)]))

    def _origin(self, file: SourceFile) -> Origin:
        self._by_number[id(file)] = file
        return Origin(id(file), str(file.path))

    def _add_packed(self, packed: Packed) -> None:
        collector = self.collector
        for origin, first_row in packed.starts:
            if origin.number != self._begun:
                self._begun = origin.number
                collector.begin_file(origin.name, self.format_name, first_row)
        for member in packed.members:
            if member not in self._members:
                self._members.add(member)
                collector.add_member(member_id=member[0], name=without_contacts(member[1]), **dict(member[2:]))
        for table, rows in packed.tables.items():
            collector.add_table(table, rows)
        for reason, count in packed.skipped.items():
            collector.skip(reason, count)
        for note in packed.notes:
            collector.note(note.text, note.remedy)

    def _over_parts(
        self,
        function: Callable[[Load], Result],
        records_of: RecordsOf,
        files: list[SourceFile] | None,
        is_cut: bool = True,
    ) -> Iterator[Result]:
        """Give the executor the parts in loads of about PART_BYTES, as a small file is not worth a journey."""
        files = self.files if files is None else files
        shares: deque[float] = deque()

        def loads() -> Iterator[Load]:
            for load, share in loads_of(files, self.settings, records_of, is_cut):
                shares.append(share)
                yield [(self._origin(files[number]), part) for number, part in load]

        for result in over_parts(function, loads()):
            yield result
            self.progress(f"Reading {self.format_name} messages", shares.popleft())


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[Opening], bool]
    read: Callable[[Export], None]
    side_names: frozenset[str] = frozenset()  # in lower case: the files of an export that hold no messages
    folder_of: Callable[[PurePosixPath], PurePosixPath] = lambda path: path.parent  # where a file's export begins


def _packed_rows(read_part: Callable[[Part, Rows], None], load: Load) -> Packed:
    made = [(origin, Rows(part.settings)) for origin, part in load]
    for (_, part), (_, rows) in zip(load, made, strict=True):
        read_part(part, rows)
    return Packed.of(made)


def _read_whole(read_file: Callable[[SourceFile, Reading, Rows], None], part: Part, rows: Rows) -> None:
    read_file(part.file, part.settings, rows)


def _pickled_results(function: Callable[[Part], Iterable[Result]], load: Load) -> bytes:
    return pickle.dumps([(origin, list(function(part))) for origin, part in load], pickle.HIGHEST_PROTOCOL)
