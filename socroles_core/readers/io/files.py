"""One file of a source, wherever it lies: on its own, in a folder, or inside an archive."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from io import BufferedReader, BytesIO, FileIO
from pathlib import Path, PurePosixPath
from typing import IO

from socroles_core.errors import InputError

HEAD_BYTES = 65_536

Parts = tuple[str, ...]  # of a path


@dataclass(frozen=True)
class SourceFile:
    """An export may have 100,000 files, and a path object is slow to make and to send. So it keeps plain names."""

    parts: Parts
    size: int  # of the content, in bytes
    source: str | Callable[[], IO[bytes]]  # where it lies on this machine, or what reads it from inside another
    offset: int | None = None  # of a small file that shares its place with others

    @classmethod
    def on_disk(cls, path: str | Path, known_as: Parts = ()) -> "SourceFile":
        """A file that is not there is an OSError at once. What this gives can be sent to another process."""
        place = os.fspath(path)
        return cls(known_as or (Path(path).name,), os.stat(place).st_size, place)  # noqa: PTH116

    @cached_property
    def path(self) -> PurePosixPath:
        """As the user knows it, such as dump.7z/Posts.xml; never a path on this machine."""
        return PurePosixPath(*self.parts)

    @property
    def label(self) -> str:
        """The same as text."""
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def place(self) -> str | None:
        """Where it lies on this machine, if it is a file of its own there."""
        return self.source if isinstance(self.source, str) and self.offset is None else None

    def open(self) -> IO[bytes]:
        """The content, decompressed and seekable. It may be opened many times."""
        if not isinstance(self.source, str):
            return self.source()
        return BufferedReader(self._unbuffered(self.source)) if self.offset is None else BytesIO(self.content())

    @cached_property
    def head(self) -> bytes:
        """The first bytes, by which the format is recognised."""
        return self.start()

    def start(self, size: int = HEAD_BYTES) -> bytes:
        """The same without keeping them, for what is asked of every file of a large export."""
        with self._unbuffered(self.source) if isinstance(self.source, str) else self.source() as content:
            if self.offset is None:
                return content.read(size)
            content.seek(self.offset)
            return content.read(self.size if size < 0 else min(size, self.size))

    def content(self) -> bytes:
        """All of a file that is small enough to hold."""
        return self.start(-1)

    def _unbuffered(self, place: str) -> FileIO:
        try:
            return FileIO(place)
        except OSError as error:
            raise InputError(f"{self.label} cannot be read ({error.strerror}).") from None
