"""Unpack archives, and refuse those that are cut off, encrypted, or built to do harm.

Members are written under numbers, so no name inside an archive ever becomes a path on this machine. The small ones
share one file, since making and removing 100,000 takes longer than reading them.
"""

import bz2
import errno
import gzip
import itertools
import lzma
import posixpath
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from socroles_core.common import Progress
from socroles_core.errors import InputError
from socroles_core.readers.io.files import Parts, SourceFile

MAX_DEPTH = 6
MAX_EXPANSION = 200
ALWAYS_ALLOWED_BYTES = 1_000_000  # a tiny repetitive file packs very well and harms nobody
EARLY_VERDICT_BYTES = 100_000_000  # from here on a stream is judged by the part of it that has been read
CHUNK_BYTES = 1 << 20
ZSTD_WINDOW_LOG = 31  # Reddit's dumps need a window of 2 GiB

_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06|\x07\x08)",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "gz": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\x00",
    "zst": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
    "tar": rb".{257}ustar(\x0000|  \x00)",
}
_STARTS = re.compile(
    b"|".join(b"(?P<_%s>%s)" % (kind.encode(), start) for kind, start in _SIGNATURES.items()), re.DOTALL
)
_STREAM_SUFFIXES = {".gz", ".gzip", ".bz2", ".xz", ".zst", ".zstd"}
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}  # Office and OpenDocument files are zip archives too


def archive_kind(file: SourceFile) -> str | None:
    return kind_of(file.start(512))


def kind_of(start: bytes) -> str | None:
    signature = _STARTS.match(start)
    return str(signature.lastgroup).removeprefix("_") if signature else None


def allowance(outermost: SourceFile) -> int:
    """How many bytes an archive may expand to."""
    return max(MAX_EXPANSION * outermost.size, ALWAYS_ALLOWED_BYTES)


@contextmanager
def refusing(archive: SourceFile, kind: str) -> Iterator[None]:
    """Turn whatever goes wrong with an archive into an error that names the cause."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own, and not all are documented
        raise InputError(f"{archive.path}: {_cause(error, kind)}") from None


def without_suffix(path: PurePosixPath) -> PurePosixPath:
    """The name of a compressed file's content."""
    return path.with_suffix("") if path.suffix.lower() in _STREAM_SUFFIXES else path


class Unpacker:
    """Unpacks one archive and those inside it, which share its allowance of bytes."""

    def __init__(self, outermost: SourceFile, folder: Path, progress: Progress) -> None:
        self._outermost = outermost
        self._folder = folder
        self._progress = progress
        self._allowance = allowance(outermost)
        self._numbers = itertools.count()
        self._stays_packed: Callable[[Parts], bool] = _never

    def members(
        self, archive: SourceFile, kind: str, stays_packed: Callable[[Parts], bool] | None = None
    ) -> list[SourceFile] | None:
        """The archive's files, or None for a workbook, which is read as it is."""
        self._stays_packed = stays_packed or _never
        is_inner = isinstance(archive.source, str) and Path(archive.source).parent == self._folder and not stays_packed
        self._allowance += archive.size if is_inner else 0  # its content takes its place
        with refusing(archive, kind), archive.open() as packed, self._new_place().open("wb") as self._shared:
            found = self._unpack(archive, kind, packed)
        if is_inner and archive.place and found is not None:
            Path(archive.place).unlink()
        return found

    def _unpack(self, archive: SourceFile, kind: str, packed: IO[bytes]) -> list[SourceFile] | None:
        def report(written: int) -> None:
            if written > max(EARLY_VERDICT_BYTES, MAX_EXPANSION * packed.tell()):
                raise too_large(self._outermost)
            self._progress(f"Unpacking {archive.label}", min(packed.tell() / archive.size, 1))

        match kind:
            case "zip":
                return self._zip(archive, packed, report)
            case "7z":
                return self._seven_zip(archive, packed, report)
            case "tar":
                return list(self._tar(archive, packed, report))
        with decompressed(kind, packed) as content:
            return [self._copy(content, without_suffix(archive.path).parts, report)]

    def _zip(self, archive: SourceFile, packed: IO[bytes], report: Callable[[int], None]) -> list[SourceFile] | None:
        with zipfile.ZipFile(packed) as opened:
            entries = opened.infolist()
            paths = [path_inside(archive, zip_name(entry)) for entry in entries]
            if any(entry.flag_bits & 1 for entry in entries):
                raise encrypted(archive)
            declared = sum(entry.file_size for entry in entries)
            self._expect(declared)
            if _WORKBOOK_PARTS & set(opened.namelist()):
                self._allowance -= declared
                return None
            found = []
            for entry, path in zip(entries, paths, strict=True):
                if not (entry.is_dir() or self._stays_packed(path)):
                    with opened.open(entry) as content:
                        found.append(self._copy(content, path, report))
            return found

    def _seven_zip(self, archive: SourceFile, packed: IO[bytes], report: Callable[[int], None]) -> list[SourceFile]:
        from socroles_core.readers.io import seven_zip  # py7zr is slow to import

        with seven_zip.opened(packed, encrypted(archive)) as opened:
            names = [name for name in opened.getnames() if not self._stays_packed(path_inside(archive, name))]
            self._expect(sum(entry.uncompressed or 0 for entry in opened.list()))
            places = seven_zip.extract(opened, names, self._new_place, lambda: report(0))
        self._allowance -= sum(place.stat().st_size for _, place in places)
        return [SourceFile.on_disk(place, path_inside(archive, name)) for name, place in places]

    def _tar(self, archive: SourceFile, packed: IO[bytes], report: Callable[[int], None]) -> Iterator[SourceFile]:
        with tarfile.open(fileobj=packed, mode="r:") as opened:
            for entry in opened:
                path = path_inside(archive, entry.name)
                if entry.issym():
                    path_inside(archive, posixpath.join(posixpath.dirname(entry.name), entry.linkname))
                elif entry.isfile() and not self._stays_packed(path) and (content := opened.extractfile(entry)):
                    self._expect(entry.size)
                    yield self._copy(content, path, report)
            packed.seek(opened.offset)  # tarfile ends in silence where a file is cut between two members
            if packed.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise EOFError

    def _copy(self, content: IO[bytes], path: Parts, report: Callable[[int], None]) -> SourceFile:
        chunk = content.read(CHUNK_BYTES)
        if len(chunk) < CHUNK_BYTES:
            offset = self._shared.tell()
            self._write(chunk, self._shared)
            report(len(chunk))
            return SourceFile(path, len(chunk), self._shared.name, offset)
        with (place := self._new_place()).open("wb") as target:
            while chunk:
                self._write(chunk, target)
                report(target.tell())
                chunk = content.read(CHUNK_BYTES)
        return SourceFile.on_disk(place, path)

    def _write(self, chunk: bytes, target: IO[bytes]) -> None:
        self._expect(len(chunk))
        self._allowance -= target.write(chunk)

    def _new_place(self) -> Path:
        return self._folder / str(next(self._numbers))

    def _expect(self, size: int) -> None:
        if size > self._allowance:
            raise too_large(self._outermost)


def too_large(outermost: SourceFile) -> InputError:
    return InputError(
        f"{outermost.path}: the archive expands to more than {MAX_EXPANSION} times its size, which is past "
        "the limit. If you trust it, unpack it yourself and open the files."
    )


def _never(_: Parts) -> bool:
    return False


def decompressed(kind: str, packed: IO[bytes]) -> Any:
    if kind != "zst":
        return {"gz": gzip, "bz2": bz2, "xz": lzma}[kind].open(packed)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.open(packed, options={zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_LOG})


def zip_name(entry: zipfile.ZipInfo) -> str:
    """Slack and macOS write UTF-8 names without saying so."""
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def path_inside(archive: SourceFile, name: str) -> Parts:
    inside = posixpath.normpath(name.replace("\\", "/"))
    if name != "/" and re.match(r"/|[A-Za-z]:/|\.\.(/|$)", inside):
        raise InputError(f"{archive.path}: the archive holds a path outside itself ({name!r}), so it is not opened.")
    return (*archive.parts, *(() if inside in (".", "/") else inside.split("/")))


def encrypted(archive: SourceFile) -> InputError:
    return InputError(f"{archive.path}: the archive is encrypted. Unpack it with its password and open the files.")


def _cause(error: Exception, kind: str) -> str:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "there is no room to unpack it. Free some disk space, or set TMPDIR to a larger disk."
    if isinstance(error, NotImplementedError) or "Unsupported" in type(error).__name__:
        return f"the {kind} archive is packed in a way that cannot be read here. Unpack it and open the files."
    return f"the {kind} archive is cut off or damaged. Download or export it again."
