"""Make py7zr write an archive's members to places of our choosing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO, cast

import py7zr
from py7zr.io import BytesIOFactory, Py7zIO, WriterFactory


@contextmanager
def opened(packed: IO[bytes], if_encrypted: Exception) -> Iterator[py7zr.SevenZipFile]:
    try:
        with py7zr.SevenZipFile(cast(BinaryIO, packed)) as archive:
            if archive.needs_password():
                raise if_encrypted
            yield archive
    except py7zr.PasswordRequired:
        raise if_encrypted from None


def extract(
    archive: py7zr.SevenZipFile, names: list[str], new_place: Callable[[], Path], report: Callable[[], None]
) -> list[tuple[str, Path]]:
    """Each of these members' names, with the place that now holds its content."""
    places: list[tuple[str, Path]] = []

    class Factory(WriterFactory):
        def create(self, filename: str) -> Py7zIO:
            places.append((filename, new_place()))
            return _Appender(places[-1][1], report)

    archive.extract(targets=None if names == archive.getnames() else names, factory=Factory())
    return places


def in_memory(archive: py7zr.SevenZipFile, name: str, size: int) -> bytes:
    archive.extract(targets=[name], factory=(factory := BytesIOFactory(size + 1)))
    member = factory.get(name)
    member.seek(0)
    return member.read()


class _Appender(Py7zIO):
    """Holds no file open, since an archive may have more members than a process may have open files."""

    def __init__(self, place: Path, report: Callable[[], None]) -> None:
        self._place = place
        self._report = report
        place.touch()

    def write(self, s: bytes | bytearray) -> int:
        self._report()
        with self._place.open("ab") as target:
            return target.write(s)

    def size(self) -> int:
        return self._place.stat().st_size

    def read(self, size: int | None = None) -> bytes:
        return b""

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def flush(self) -> None:
        """Every write is already on disk."""
