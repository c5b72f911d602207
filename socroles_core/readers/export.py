"""What a platform's reader works with: the files that it recognised, cut into parts, and the place where rows go.

A reader is a pure function of one part. Where a record needs what other parts hold, such as the post that it answers,
that function gives drafts, and a second one finishes each draft once all have been seen. No part is parsed twice.
"""

import json
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import IO, Any, Generic, TypeVar

from socroles_core.common import Progress
from socroles_core.community import Collector
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.io.files import HEAD_BYTES, SourceFile
from socroles_core.readers.io.json_stream import listed_values
from socroles_core.readers.io.records import Record
from socroles_core.readers.rows import Rows
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Reading

PART_BYTES = 8 << 20  # a smaller file is one part, and a larger one is cut about this often
RECORDS_BETWEEN_CUTS = 64

Result = TypeVar("Result")
Draft = TypeVar("Draft")
Shape = TypeVar("Shape", bound=Record)
RecordsOf = Callable[[SourceFile], Iterable[tuple[str, Any]]]  # each record with its place, such as "record 4"


class Opening:
    """The start of a file, by which its format is recognised."""

    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        with file.open() as content:  # not file.head, which would stay in memory for every file of a large export
            head = content.read(HEAD_BYTES)
        self.text = head.decode(json.detect_encoding(head), errors="ignore").lstrip()

    def has(self, *keys: str) -> bool:
        """Whether the file is JSON with a field of each name, at any depth. "a|b" asks for either."""
        return self.text.startswith(("{", "[")) and all(re.search(rf'"(?:{key})"\s*:', self.text) for key in keys)


@dataclass(frozen=True)
class Part:
    """A small file, or a block of a large one's records."""

    file: SourceFile
    settings: Reading
    records_of: RecordsOf
    block: list[tuple[str, Any]] | None = None

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self.records_of(self.file) if self.block is None else self.block)

    def checked(self, shape: type[Shape]) -> Iterator[Shape]:
        """The records in their declared shape. A wrong one is refused with its place and cause."""
        return (shape.checked(value, self.file, place) for place, value in self)


class Drafts(Generic[Draft]):
    """The drafts of all parts, which wait on disk."""

    def __init__(self) -> None:
        self._folder = scratch_folder()
        self._stored = (self._folder.path / "drafts").open("w+b")
        self._files: list[SourceFile] = []

    def append(self, file: SourceFile, drafts: list[Draft]) -> None:
        pickle.dump(drafts, self._stored, pickle.HIGHEST_PROTOCOL)
        self._files.append(file)

    def taken(self) -> Iterator[tuple[SourceFile, list[Draft]]]:
        self._stored.seek(0)
        yield from ((file, pickle.load(self._stored)) for file in self._files)

    def __del__(self) -> None:
        self._stored.close()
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
    _begun: SourceFile | None = None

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
        for part in self._parts(records_of, files):
            with self.rows(part.file) as rows:
                read_part(part, rows)

    def add_files(self, read_file: Callable[[SourceFile, Reading, Rows], None]) -> None:
        """Add the rows that `read_file` makes of each whole file, for a format that cannot be cut into blocks."""
        for done, file in enumerate(self.files):
            self.progress(f"Reading {self.format_name} messages", done / len(self.files))
            with self.rows(file) as rows:
                read_file(file, self.settings, rows)

    def draft(
        self,
        drafts_of: Callable[[Part], Iterable[Draft]],
        learn: Callable[[Draft], None],
        records_of: RecordsOf = listed_values,
        files: list[SourceFile] | None = None,
    ) -> Drafts[Draft]:
        """Make the drafts of each part, show each to `learn`, and keep them for `finish`."""
        kept = Drafts[Draft]()
        for file, drafts in self.results(drafts_of, records_of, files):
            for draft in drafts:
                learn(draft)
            kept.append(file, drafts)
        return kept

    def finish(self, kept: Drafts[Draft], add_draft: Callable[[Draft, Rows], None]) -> None:
        """Add the rows that `add_draft` makes of each draft."""
        for file, drafts in kept.taken():
            self.progress(f"Linking {self.format_name} messages", None)
            with self.rows(file) as rows:
                for draft in drafts:
                    add_draft(draft, rows)

    def results(
        self, function: Callable[[Part], Iterable[Result]], records_of: RecordsOf, files: list[SourceFile] | None
    ) -> Iterator[tuple[SourceFile, list[Result]]]:
        """What a function gives for each part of the files, in order."""
        return ((part.file, list(function(part))) for part in self._parts(records_of, files))

    @contextmanager
    def rows(self, file: SourceFile | None = None) -> Iterator[Rows]:
        """Rows to fill, which are added when the block ends. Messages need the file that they come from."""
        rows, collector = Rows(self.settings), self.collector
        yield rows
        if file and file is not self._begun and (rows.messages or rows.skipped):
            self._begun = file
            collector.begin_file(str(file.path), self.format_name)
        for member in rows.members:
            if member not in self._members:
                self._members.add(member)
                collector.add_member(member_id=member[0], name=without_contacts(member[1]), **dict(member[2:]))
        for message in rows.messages:
            collector.add_message(**message)
        for reaction in rows.reactions:
            collector.add_reaction(**reaction)
        for marks in rows.retractions:
            collector.retract(**marks)
        for reason, count in rows.skipped.items():
            collector.skip(reason, count)
        for note in rows.notes:
            collector.note(note.text, note.remedy)

    def _parts(self, records_of: RecordsOf, files: list[SourceFile] | None) -> Iterator[Part]:
        files = self.files if files is None else files
        total, done = sum(file.size for file in files) or 1, 0
        for file in files:
            for block, position in _blocks(file, records_of) if file.size > PART_BYTES else [(None, file.size)]:
                yield Part(file, self.settings, records_of, block)
                self.progress(f"Reading {self.format_name} messages", (done + position) / total)
            done += file.size


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[Opening], bool]
    read: Callable[[Export], None]
    side_names: frozenset[str] = frozenset()  # in lower case: the files of an export that hold no messages
    folder_of: Callable[[PurePosixPath], PurePosixPath] = lambda path: path.parent  # where a file's export begins


def _blocks(file: SourceFile, records_of: RecordsOf) -> Iterator[tuple[list[tuple[str, Any]], int]]:
    """A large file's records in blocks, each with how far the file has been read."""
    streams: list[IO[bytes]] = []

    def watched() -> IO[bytes]:
        streams.append(file.open())
        return streams[-1]

    block: list[tuple[str, Any]] = []
    start = 0
    for record in records_of(replace(file, open=watched)):
        block.append(record)
        if len(block) % RECORDS_BETWEEN_CUTS == 0:
            position = file.size if streams[-1].closed else streams[-1].tell()
            if position - start >= PART_BYTES:
                yield block, position
                block, start = [], position
    if block:
        yield block, file.size
