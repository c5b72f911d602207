"""Find the databases in an archive, and open them where they lie.

A backup holds every secret of a forum, so it is read as a stream and no part of it is unpacked to disk.
"""

import io
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import PurePosixPath
from typing import IO, Any

from socroles_core.errors import InputError
from socroles_core.readers.io import archives
from socroles_core.readers.io.databases import is_database, is_signed_dump, starts_as_database
from socroles_core.readers.io.databases.sqlite_file import MOST_BYTES_IN_MEMORY
from socroles_core.readers.io.files import HEAD_BYTES, Parts, SourceFile

STREAMS = ("gz", "bz2", "xz", "zst")
PEEK_BYTES = 1 << 20  # of a compressed member: bzip2 gives nothing until it has a whole block
MOST_DATABASES = 300  # in one archive; a compressed tar is read from its start for each
MOST_INNER_ARCHIVES = 20  # that are looked into where they lie; any others are looked into once unpacked
_UPLOAD_FOLDERS = {"uploads", "__uploads", "files", "attachments", "internal_data", "avatars"}
_DATABASE_SUFFIXES = {".sql", ".db", ".sqlite", ".sqlite3", ".dump"}
_NO_DATABASES = (".json", ".eml")  # of which an export may have 100,000, not worth a look each

Unwrap = Callable[[IO[bytes], ExitStack], IO[bytes]]


def is_upload(parts: Parts) -> bool:
    """Whether a file lies where forum software keeps what members attach."""
    return any(folder in _UPLOAD_FOLDERS or folder.endswith("_Files") for folder in parts[1:-1])


def databases_in(file: SourceFile) -> list[SourceFile]:
    """The file itself, if it is a database, or those inside it. Beside a signed dump, unsigned ones do not count."""
    found = _Search(file).databases(file, 0)
    return list(filter(is_signed_dump, found)) or found


def decompressed(file: SourceFile) -> SourceFile:
    """The content of a compressed file, as a stream. Its size stays that of the compressed file."""
    return _Search(file).decompressed(file)


class _Search:
    def __init__(self, outermost: SourceFile) -> None:
        self._outermost = outermost

    def databases(self, file: SourceFile, depth: int) -> list[SourceFile]:
        file = self.decompressed(file)
        kind = archives.archive_kind(file)
        if not kind or kind in STREAMS or depth == archives.MAX_DEPTH:
            return [file] if not kind and is_database(file) else []
        members = {"zip": self._in_zip, "tar": self._in_tar, "7z": self._in_seven_zip}[kind]
        databases: list[SourceFile] = []
        inner: list[SourceFile] = []
        with archives.refusing(file, kind), file.open() as packed:
            for member, content in members(file, packed):
                if is_upload(member.parts):
                    if kind == "tar" and databases[:1] and databases[0].name == "dump.sql.gz":
                        break  # in Discourse's backup, only attachments follow
                elif not (member.name.startswith("._") or member.name.endswith(_NO_DATABASES)):
                    start = self._start(member, content)
                    if starts_as_database(start):
                        databases.append(member)
                    elif archives.kind_of(start):
                        inner.append(member)
        if len(databases) > MOST_DATABASES:
            raise InputError(f"{file.path} holds more than {MOST_DATABASES} SQL files. Unpack the dump and open that.")
        return [
            each for member in databases + inner[:MOST_INNER_ARCHIVES] for each in self.databases(member, depth + 1)
        ]

    def decompressed(self, file: SourceFile) -> SourceFile:
        for _ in range(archives.MAX_DEPTH):
            kind = archives.archive_kind(file)
            if not kind or kind not in STREAMS:
                break
            file = self._inside(
                file, kind, archives.without_suffix(file.path).parts, file.size, partial(_from_stream, kind)
            )
        return file

    def _start(self, member: SourceFile, content: Callable[[], IO[bytes]]) -> bytes:
        """A member's first bytes, decompressed, without going back in the archive."""
        with content() as opened:
            start = opened.read(HEAD_BYTES)
            kind = archives.kind_of(start)
            if not kind or kind not in STREAMS:
                return start
            packed, start = io.BytesIO(start + opened.read(PEEK_BYTES)), b""
        with suppress(Exception), archives.decompressed(kind, packed) as stream:  # only its start is at hand
            while len(start) < HEAD_BYTES and (more := stream.read1(HEAD_BYTES)):
                start += more
        return start

    def _in_zip(self, file: SourceFile, packed: IO[bytes]) -> Iterator[tuple[SourceFile, Callable[[], IO[bytes]]]]:
        with zipfile.ZipFile(packed) as opened:
            entries = [entry for entry in opened.infolist() if not entry.is_dir()]
            if any(entry.flag_bits & 1 for entry in entries):
                raise archives.encrypted(file)
            if sum(entry.file_size for entry in entries) > archives.allowance(self._outermost):
                raise archives.too_large(self._outermost)
            for entry in entries:
                path = archives.path_inside(file, archives.zip_name(entry))
                member = self._inside(file, "zip", path, entry.file_size, partial(_from_zip, entry))
                yield member, partial(opened.open, entry)

    def _in_tar(self, file: SourceFile, packed: IO[bytes]) -> Iterator[tuple[SourceFile, Callable[[], Any]]]:
        with tarfile.open(fileobj=packed, mode="r:") as opened:
            for entry in filter(tarfile.TarInfo.isfile, opened):
                path = archives.path_inside(file, entry.name)
                member = self._inside(file, "tar", path, entry.size, partial(_from_tar, entry))
                yield member, partial(opened.extractfile, entry)

    def _in_seven_zip(self, file: SourceFile, packed: IO[bytes]) -> Iterator[tuple[SourceFile, Callable[[], Any]]]:
        """Its members cannot be read as streams, so those named as databases are held in memory."""
        from socroles_core.readers.io import seven_zip  # py7zr is slow to import

        def content(name: str, size: int) -> bytes:
            if size > min(MOST_BYTES_IN_MEMORY, archives.allowance(self._outermost)):
                raise InputError(f"{file.path}: its database is too large to read from a 7z archive. Unpack it first.")
            with file.open() as again, seven_zip.opened(again, archives.encrypted(file)) as opened:
                return seven_zip.in_memory(opened, name, size)

        with seven_zip.opened(packed, archives.encrypted(file)) as opened:
            sizes = {entry.filename: entry.uncompressed or 0 for entry in opened.list() if not entry.is_directory}
        for name, size in sizes.items():
            path = archives.path_inside(file, name)
            if not _DATABASE_SUFFIXES.isdisjoint(suffix.lower() for suffix in PurePosixPath(*path).suffixes):
                held = cache(partial(content, name, size))
                member = SourceFile(path, size, partial(_from_memory, held))
                yield member, member.open

    def _inside(self, file: SourceFile, kind: str, path: Parts, size: int, unwrap: Unwrap) -> SourceFile:
        return SourceFile(path, size, lambda: io.BufferedReader(_Stream(file, kind, unwrap, self._outermost)))


def _from_stream(kind: str, packed: IO[bytes], stack: ExitStack) -> IO[bytes]:
    return stack.enter_context(archives.decompressed(kind, packed))


def _from_zip(entry: zipfile.ZipInfo, packed: IO[bytes], stack: ExitStack) -> IO[bytes]:
    return stack.enter_context(stack.enter_context(zipfile.ZipFile(packed)).open(entry))


def _from_tar(entry: tarfile.TarInfo, packed: IO[bytes], stack: ExitStack) -> Any:
    return stack.enter_context(tarfile.TarFile(fileobj=packed)).extractfile(entry)


def _from_memory(content: Callable[[], bytes]) -> IO[bytes]:
    return io.BytesIO(content())


class _Stream(io.RawIOBase):
    """The content of something packed, with the errors and the limit that unpacking it would have."""

    def __init__(self, file: SourceFile, kind: str, unwrap: Unwrap, outermost: SourceFile) -> None:
        self._file, self._kind, self._outermost = file, kind, outermost
        self._stack = ExitStack()
        with archives.refusing(file, kind), ExitStack() as stack:
            self._packed = stack.enter_context(file.open())
            self._content = unwrap(self._packed, stack)
            self._stack = stack.pop_all()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._content.tell()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._check(offset if whence == io.SEEK_SET else 0)
        with archives.refusing(self._file, self._kind):
            return self._content.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        with archives.refusing(self._file, self._kind):
            data = self._content.read(len(buffer))
        self._check(position := self.tell())
        if position > max(archives.EARLY_VERDICT_BYTES, archives.MAX_EXPANSION * self._packed.tell()):
            raise archives.too_large(self._outermost)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stack.close()
        super().close()

    def _check(self, position: int) -> None:
        if position > archives.allowance(self._outermost):
            raise archives.too_large(self._outermost)
