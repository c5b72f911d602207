"""One file of a source, wherever it lies: on its own, in a folder, or inside an archive."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO

HEAD_BYTES = 65_536


@dataclass(frozen=True)
class SourceFile:
    path: PurePosixPath  # as the user knows it, such as dump.7z/Posts.xml; never a path on this machine
    size: int  # of the content, in bytes
    open: Callable[[], IO[bytes]]  # the content, decompressed and seekable; may be called many times
    place: Path | None = None  # where it lies on this machine, unless it is read from inside another

    @classmethod
    def on_disk(cls, path: Path, known_as: str = "") -> "SourceFile":
        return cls(PurePosixPath(known_as or path.name), path.stat().st_size, lambda: path.open("rb"), path)

    @cached_property
    def head(self) -> bytes:
        """The first bytes, by which the format is recognised."""
        with self.open() as content:
            return content.read(HEAD_BYTES)
