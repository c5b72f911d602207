"""Decide for every file who reads it: a platform's reader, the table reader, or nobody."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from socroles_core.common import Progress, silent, throttled
from socroles_core.library import MANIFEST, OWN_FILES
from socroles_core.library.store import CACHE
from socroles_core.readers.export import Opening, Platform
from socroles_core.readers.io.databases import is_database, is_signed_dump
from socroles_core.readers.io.files import HEAD_BYTES, SourceFile
from socroles_core.readers.io.sources import attachments
from socroles_core.readers.platforms import platforms
from socroles_core.readers.platforms.slack import SLACK, is_day
from socroles_core.readers.table import looks_like_table
from socroles_core.readers.table.formats import TABLE_SUFFIXES

SIMULATED_MARK = "simulated.json"
_LOOSE = PurePosixPath()  # the folder of files that the user named one by one


@dataclass
class SortedFiles:
    given: list[SourceFile]  # all of them
    exports: dict[Platform, list[SourceFile]] = field(default_factory=dict)
    side_files: dict[Platform, list[SourceFile]] = field(default_factory=lambda: defaultdict(list))
    tables: list[SourceFile] = field(default_factory=list)
    databases: list[SourceFile] = field(default_factory=list)
    saved: list[list[SourceFile]] = field(default_factory=list)  # the files of each saved community
    passed_over: list[SourceFile] = field(default_factory=list)
    simulated: bool = False


def sort_files(files: list[SourceFile], progress: Progress = silent) -> SortedFiles:
    found, progress = SortedFiles(files), throttled(progress)
    files = _without_own_files(sorted(files, key=lambda file: file.parts), found)
    if posted := attachments(files):
        found.passed_over += [file for file in files if file.path in posted]
        files = [file for file in files if file.path not in posted]
    unclaimed = []
    for done, file in enumerate(files):
        progress("Recognising the files", done / len(files))
        opening = Opening(file)
        if not opening.is_json and is_database(file):
            found.databases.append(file)
        elif platform := _platform_of(file, opening):
            found.exports.setdefault(platform, []).append(file)
        else:
            unclaimed.append(file)
    _sort_unclaimed(unclaimed, found)
    _set_aside_side_databases(found)
    return found


def _platform_of(file: SourceFile, opening: Opening) -> Platform | None:
    """The keys that tell a format may come after a long text or list, so a JSON file gets a second look."""
    platform = _first_to_recognise(opening)
    if not platform and opening.is_json and file.size > HEAD_BYTES:
        return _first_to_recognise(Opening.abridged(file))
    return platform


def _first_to_recognise(opening: Opening) -> Platform | None:
    for platform in platforms():
        if platform.recognises(opening):
            return platform
    return None


def _sort_unclaimed(unclaimed: list[SourceFile], found: SortedFiles) -> None:
    """A file that nobody recognised belongs to the export that it lies in, or else may be a table."""
    others: list[SourceFile] = []
    for file in unclaimed:
        name = file.name.lower()
        owner = next((platform for platform in found.exports if name in platform.side_names), None)
        (found.side_files[owner] if owner else others).append(file)
    if not others:
        return
    folders = {platform.folder_of(file.parts) for platform, own in found.exports.items() for file in own}
    json_sources = {file.parts[0] for own in found.exports.values() for file in own if is_json(file)}
    for file in others:
        is_in_export = any(file.parts[:depth] in folders for depth in range(1, len(file.parts)))
        if SLACK in found.exports and is_day(file.name) and is_in_export:
            found.exports[SLACK].append(file)  # its reader says what is wrong with it
        elif is_in_export or (is_json(file) and file.parts[0] in json_sources):
            found.passed_over.append(file)
        else:
            (found.tables if looks_like_table(file) else found.passed_over).append(file)


def _set_aside_side_databases(found: SortedFiles) -> None:
    """An SQLite file or a script that comes with an export is a scraper's memory, or the same tables once more."""
    if not found.databases:
        return
    files = [file for own in found.exports.values() for file in own]
    files += [file for file in found.tables if file.path.suffix.lower() in TABLE_SUFFIXES]
    sources = {file.parts[0] for file in files}
    aside = [file for file in found.databases if file.parts[0] in sources and not is_signed_dump(file)]
    found.databases = [file for file in found.databases if file not in aside]
    found.passed_over += aside


def is_json(file: SourceFile) -> bool:
    return file.name.lower().endswith((".json", ".jsonl", ".ndjson"))


def _without_own_files(files: list[SourceFile], found: SortedFiles) -> list[SourceFile]:
    """Set aside what socroles itself wrote: saved communities, results, and a simulation's mark and truth."""
    by_name = defaultdict(list)
    for file in files:
        by_name[file.name].append(file)

    def folders_with(*names: str) -> set[PurePosixPath]:
        return set.intersection(*({file.path.parent for file in by_name[name]} for name in names))

    saved = folders_with(MANIFEST, "messages.parquet")
    marks = {folder / SIMULATED_MARK for folder in folders_with(SIMULATED_MARK)}
    aside = (saved - {_LOOSE}) | {folder / CACHE for folder in saved} | {mark.with_name("truth") for mark in marks}
    aside |= {folder for folder in folders_with("graph.gexf", "summary.json") if len(folder.parts) > 1}
    found.simulated = bool(marks)
    found.saved = [
        [file for file in files if file.path.parent == folder and file.name in OWN_FILES] for folder in sorted(saved)
    ]
    taken = marks | {file.path for own in found.saved for file in own}
    if not (taken or aside):
        return files
    return [file for file in files if file.path not in taken and aside.isdisjoint(file.path.parents)]
