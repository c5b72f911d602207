"""What a platform's reader works with: the files that it recognised, and the place where rows go."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from socroles_core.common import Progress
from socroles_core.community import Collector
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.io.files import HEAD_BYTES, SourceFile
from socroles_core.settings import Reading

NOTICE = "system notice"
PRIVATE = "private message"
DELETED = "deleted message"
NO_TIME = "no time"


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


@dataclass
class Export:
    format_name: str
    files: list[SourceFile]
    side_files: list[SourceFile]  # those with a name that the platform declares
    collector: Collector
    settings: Reading
    progress: Progress
    _members: set[tuple[Any, ...]] = field(default_factory=set)

    def named(self, *names: str) -> list[SourceFile]:
        return [file for file in self.side_files if file.path.name.lower() in names]

    def surveying(self, files: list[SourceFile] | None = None) -> Iterator[SourceFile]:
        """The files, for a pass that adds no messages. Reading them reports progress."""
        return self._watched(self.files if files is None else files, f"Looking through the {self.format_name} files")

    def reading(self, files: list[SourceFile] | None = None) -> Iterator[SourceFile]:
        """The files, for the pass that adds their messages."""
        for file in self._watched(self.files if files is None else files, f"Reading {self.format_name} messages"):
            self.collector.begin_file(str(file.path), self.format_name)
            yield file

    def add_member(self, member_id: str | None, name: str | None = None, **fields: Any) -> None:
        """Add a member, as often as the source repeats them. A deleted account, with no id, is no member."""
        row = (member_id, name, *fields.items())
        if member_id is not None and row not in self._members:
            self._members.add(row)
            self.collector.add_member(member_id=member_id, name=without_contacts(name), **fields)

    def leaves_out(self, is_private: bool) -> bool:
        """Whether a message stays unread for being private, in which case it is counted."""
        if left_out := is_private and not self.settings.private_messages:
            self.collector.skip(PRIVATE)
        return left_out

    def _watched(self, files: list[SourceFile], task: str) -> Iterator[SourceFile]:
        total, done = sum(file.size for file in files) or 1, 0

        def report(position: int) -> None:
            self.progress(task, min(1.0, (done + position) / total))

        for file in files:
            yield replace(file, open=partial(_watched_stream, file, report))
            done += file.size


@dataclass(frozen=True)
class Platform:
    name: str
    recognises: Callable[[Opening], bool]
    read: Callable[[Export], None]
    side_names: frozenset[str] = frozenset()  # in lower case: the files of an export that hold no messages
    folder_of: Callable[[PurePosixPath], PurePosixPath] = lambda path: path.parent  # where a file's export begins


def _watched_stream(file: SourceFile, report: Callable[[int], None]) -> IO[bytes]:
    return io.BufferedReader(_Watched(file.open(), report), HEAD_BYTES)


class _Watched(io.RawIOBase):
    def __init__(self, content: IO[bytes], report: Callable[[int], None]) -> None:
        self._content = content
        self._report = report

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._content.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        chunk = self._content.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._report(self._content.tell())
        return len(chunk)

    def close(self) -> None:
        self._content.close()
        super().close()
