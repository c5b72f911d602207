"""From what the user names (files, folders, archives) to a flat list of plain files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from socroles_core.common import Progress, silent, throttled
from socroles_core.errors import InputError
from socroles_core.readers.io.archives import MAX_DEPTH, Unpacker, archive_kind, without_suffix
from socroles_core.readers.io.backups import STREAMS, databases_in, decompressed, is_upload
from socroles_core.readers.io.databases import is_signed_dump
from socroles_core.readers.io.files import Parts, SourceFile
from socroles_core.scratch import scratch_folder

_SYSTEM_NAMES = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".ipynb_checkpoints"}
_SYSTEM_PREFIXES = ("._", "~$", ".~lock.")
_TELEGRAM_FOLDERS = {"files", "photos", "video_files", "voice_messages", "round_video_messages", "stickers"}


@contextmanager
def source_files(*sources: str | Path, progress: Progress = silent) -> Iterator[list[SourceFile]]:
    """Every file of the sources, in the order of their paths. Unpacked ones last until the block ends.

    A database is never unpacked, and nor is anything else in an archive that holds a backup program's dump.
    """
    with scratch_folder() as scratch:
        named = [file for source in dict.fromkeys(sources) for file in _files_on_disk(source)]
        files = list(_unpacked(named, scratch.path, throttled(progress)))
        yield sorted(files, key=lambda file: (file.parts, file.size))


def attachments(files: list[SourceFile]) -> set[PurePosixPath]:
    """The files that members posted. They may be anything, even another export, and are never read."""
    telegram_exports = {file.parts[:-1] for file in files if file.name == "result.json"}

    def holds_attachments(folder: Parts, depth: int) -> bool:
        if (name := folder[depth]) in _TELEGRAM_FOLDERS:
            return any(folder[:above] in telegram_exports for above in range(depth + 1))
        return depth > 0 and (name in ("__uploads", "attachments") or name.endswith("_Files"))

    folders = {file.parts[:-1] for file in files}
    holding = {folder for folder in folders if any(holds_attachments(folder, depth) for depth in range(len(folder)))}
    return {file.path for file in files if file.parts[:-1] in holding} if holding else set()


def _files_on_disk(source: str | Path) -> list[SourceFile]:
    try:
        root = Path(source).expanduser().absolute()  # a worker may be in another folder
        if not root.exists():
            raise InputError(f"{source}: there is no such file or folder.")
        if root.is_file():
            return [SourceFile.on_disk(root, (_printable(root.name),))]
        if not root.is_dir():
            raise InputError(f"{source} is neither a file nor a folder. Save its content to a file first.")
        return list(_files_under(root, PurePosixPath(_printable(root.resolve().name)).parts))
    except OSError as error:
        inner = Path(error.filename or source).name
        place = source if inner == Path(source).name else f"{source}: {inner}"
        raise InputError(f"{place} cannot be read ({error.strerror}).") from None


def _files_under(folder: str | Path, known_as: Parts) -> Iterator[SourceFile]:
    with os.scandir(folder) as listing:
        entries = list(listing)
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            if entry.name not in _SYSTEM_NAMES:
                yield from _files_under(entry.path, (*known_as, _printable(entry.name)))
        elif not _is_system_file((entry.name,)) and (Path(entry) if entry.is_symlink() else entry).is_file():
            yield SourceFile.on_disk(entry.path, (*known_as, _printable(entry.name)))


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _unpacked(
    files: list[SourceFile],
    scratch: Path,
    progress: Progress,
    outer: Unpacker | None = None,
    depth: int = 0,
    has_no_database: bool = False,
) -> Iterator[SourceFile]:
    posted = attachments(files)
    for file in _without_uploads(files):
        if depth and _is_system_file(file.parts):
            continue
        if (posted and file.path in posted) or not (kind := archive_kind(file)):
            yield file
            continue
        if depth == MAX_DEPTH:
            raise InputError(f"{file.path}: archives are nested more than {MAX_DEPTH} deep, past the limit.")
        progress(f"Looking into {file.path}", None)
        yield from (databases := [] if has_no_database else databases_in(file))
        unpacker = outer or Unpacker(file, Path(tempfile.mkdtemp(dir=scratch)), progress)
        members = _beside(databases, file, unpacker) if databases else unpacker.members(file, kind)
        if members is None:
            yield file
        else:  # a tar has been searched through the gz around it
            yield from _unpacked(members, scratch, progress, unpacker, depth + 1, kind in STREAMS and not databases)


def _beside(databases: list[SourceFile], archive: SourceFile, unpacker: Unpacker) -> list[SourceFile] | None:
    """The other files of an archive with databases, where it is an export that merely has one among its files."""
    archive = decompressed(archive)
    if is_signed_dump(databases[0]) or not (kind := archive_kind(archive)):
        return []
    holding = {path for database in databases for path in (database.path, *database.path.parents)}

    def stays_packed(parts: Parts) -> bool:
        path = PurePosixPath(*parts)
        return path in holding or without_suffix(path) in holding or is_upload(parts)

    return unpacker.members(archive, kind, stays_packed)


def _without_uploads(files: list[SourceFile]) -> list[SourceFile]:
    """In the folder of an unpacked backup, the attachments are not even looked at."""
    uploads = {file.path for file in files if is_upload(file.parts)}
    if not uploads:
        return files
    sources = {path.parts[0] for path in uploads}
    others = (file for file in files if file.parts[0] in sources and file.path not in uploads)
    backups = {file.parts[0] for file in others if databases_in(file)}
    return [file for file in files if not (file.path in uploads and file.parts[0] in backups)]


def _is_system_file(parts: Parts) -> bool:
    return parts[-1].startswith(_SYSTEM_PREFIXES) or not _SYSTEM_NAMES.isdisjoint(parts)
