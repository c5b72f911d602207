"""One file of a source, wherever it lies: on its own, in a folder, or inside an archive."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath
from typing import IO

from socroles_core.errors import InputError

HEAD_BYTES = 65_536


@dataclass(frozen=True)
class SourceFile:
    path: PurePosixPath  # as the user knows it, such as dump.7z/Posts.xml; never a path on this machine
    size: int  # of the content, in bytes
    open: Callable[[], IO[bytes]]  # the content, decompressed and seekable; may be called many times
    place: str | None = None  # where it lies on this machine, unless it is read from inside another

    @classmethod
    def on_disk(cls, path: str | Path, known_as: PurePosixPath | None = None) -> "SourceFile":
        """A file that is not there is an OSError at once. What this gives can be sent to another process."""
        place = os.fspath(path)  # an export may have 100,000 files, and a Path is slow to make
        known_as = known_as or PurePosixPath(Path(path).name)
        return cls(known_as, os.stat(place).st_size, partial(_opened, place, known_as), place)  # noqa: PTH116

    @cached_property
    def head(self) -> bytes:
        """The first bytes, by which the format is recognised."""
        return self.start()

    def start(self, size: int = HEAD_BYTES) -> bytes:
        """The same without keeping them, for what is asked of every file of a large export."""
        with _unbuffered(self.place, self.path) if self.place else self.open() as content:
            return content.read(size)

    def content(self) -> bytes:
        """All of a file that is small enough to hold."""
        return self.start(-1)


def _opened(place: str, known_as: PurePosixPath) -> IO[bytes]:
    return BufferedReader(_unbuffered(place, known_as))


def _unbuffered(place: str, known_as: PurePosixPath) -> FileIO:
    try:
        return FileIO(place)
    except OSError as error:
        raise InputError(f"{known_as} cannot be read ({error.strerror}).") from None
