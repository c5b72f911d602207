"""Saved communities: a folder `NAME.socroles` with the tables as Parquet files, a manifest and the settings."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from socroles_core.common import Progress, silent
from socroles_core.community import Batch, Community, Provenance, Update
from socroles_core.community.judgements import JUDGEMENTS, judgements_file
from socroles_core.community.merge.kept import KEPT
from socroles_core.community.schema import SCHEMAS
from socroles_core.community.tables import SUBJECTS, table_path
from socroles_core.errors import LibraryError, NameInUse
from socroles_core.library.manifest import FORMAT_VERSION, MANIFEST, damaged, file_digest, read_manifest, write_manifest
from socroles_core.library.migration import from_format_1, from_format_2
from socroles_core.library.settings import SETTINGS, SettingsChange, require_saved, settings_in, write_settings
from socroles_core.library.store import CACHE, committing, consistently, file_in, locked, remove_unfinished
from socroles_core.library.subjects import carry_subjects, settle_subjects, write_subjects
from socroles_core.notes import Note, Remedy
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Settings

SUFFIX = ".socroles"
SYNC = "sync.json"  # only where a sync has saved; every other save leaves it as it is
_TABLE_FILES = tuple(table_path("", table).name for table in (*SCHEMAS, *KEPT))
OWN_FILES = frozenset({MANIFEST, SETTINGS, SYNC, JUDGEMENTS, SUBJECTS, *_TABLE_FILES})


class InDoubt(LibraryError):
    """An update was not made, since the user should be asked first."""

    def __init__(self, update: Update) -> None:
        super().__init__(f"{update.doubt}. As an update it would give {update}. Nothing was changed.")


def with_suffix(place: Path) -> Path:
    return place if place.suffix == SUFFIX else Path(f"{place}{SUFFIX}")


def is_saved_community(path: Path) -> bool:
    path = path.resolve()
    has_tables = path.suffix == SUFFIX or (path / "messages.parquet").is_file()
    return has_tables and (file_in(path, MANIFEST).is_file() or (path / MANIFEST).is_file())


def open_community(place: str | Path) -> Community:
    """Open a checked copy, so that a later save or deletion cannot change an analysis under way."""
    return consistently(resolved := Path(place).resolve(), lambda: read_community(resolved))


def save_community(community: Community, place: str | Path, settings: Settings | None = None) -> None:
    """Save a new community. One that is there already is never replaced."""
    place = prepared(place)
    with locked(place):
        check_free(place)
        write_community(place, community, settings or Settings())


def update_community(
    place: Path, batch: Batch, change: SettingsChange, force: bool = False, progress: Progress = silent
) -> Update:
    """Add a batch to what is on disk at this moment."""
    with locked(place):
        require_saved(place)
        return _update(place, batch, change, force, progress)


def save_or_update(
    place: Path, batch: Batch, first: Settings, change: SettingsChange, force: bool = False, progress: Progress = silent
) -> Community | Update:
    """Save a new community with the settings `first`, or update one that is there by now and `change` its own."""
    place = prepared(place)
    with locked(place):
        if is_saved_community(place):
            return _update(place, batch, change, force, progress)
        check_free(place)
        write_community(place, community := batch.community(), first, progress)
        return community


def replace_community(place: Path, expected: Community, community: Community, change: SettingsChange) -> None:
    """Put another reading in the place of `expected`, unless that has been updated or deleted since."""
    with locked(place):
        require_saved(place)
        if read_manifest(place).get("digest") != expected.digest:
            raise LibraryError(
                f"{place.name} was updated after these files were read, and reading them again would undo that. "
                "Nothing was changed."
            )
        write_community(place, community, change(settings_in(place)))


def keep_subjects(place: Path) -> None:
    """Save the subjects as they are now, so that the owner's edits find them under any later version."""
    with locked(place):
        require_saved(place)
        community, settings = read_community(place), settings_in(place)
        if settle_subjects(community, settings):
            write_community(place, community, settings)


def prepared(place: str | Path) -> Path:
    place = Path(place).resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def check_free(place: Path) -> None:
    if is_saved_community(place):
        raise NameInUse(f"{place.name} exists already. Choose another name.")
    if place.exists() and (place.is_file() or any(place.iterdir())):
        raise NameInUse(f"{place.name} exists and is not a saved community. Choose another name.")


def _update(place: Path, batch: Batch, change: SettingsChange, force: bool, progress: Progress) -> Update:
    update, settings = batch.update_of(read_community(place)), change(settings_in(place))
    if update.doubt and not force:
        raise InDoubt(update)
    carry_subjects(update, settings)
    write_community(place, update.community, settings, progress, only_adds=update.only_adds)
    return update


def write_community(
    place: Path,
    community: Community,
    settings: Settings,
    progress: Progress = silent,
    sync_state: bytes = b"",
    only_adds: bool = False,
) -> None:
    """The one step by which tables are saved. What is new is judged first, so that opening judges nothing.

    The caller holds the lock.
    """
    from socroles_core.features.tone import score_messages  # slow to load, and every reader's worker loads this module

    score_messages(community, settings.lexicon, progress)
    remove_unfinished(place.parent)
    shutil.rmtree(place / CACHE, ignore_errors=True)  # first, so that no result outlasts a text that it came from
    with committing(place) as fresh:
        for name in _TABLE_FILES:
            shutil.copyfile(community.folder.path / name, fresh / name)
        shutil.copyfile(judgements_file(community), fresh / JUDGEMENTS)
        if sync_state:
            (fresh / SYNC).write_bytes(sync_state)
        write_subjects(fresh, community, has_lost_texts=not only_adds)
        write_settings(fresh, settings)
        write_manifest(
            fresh,
            (*_TABLE_FILES, JUDGEMENTS, SUBJECTS),
            name=community.name,
            digest=community.digest,
            signals=sorted(community.signals),
            provenance=asdict(community.provenance),
        )


def read_community(place: Path) -> Community:
    """Without the lock, a save under way may look like damage."""
    manifest, copy = read_manifest(place), scratch_folder()
    try:
        if manifest["format_version"] == 1:
            manifest = from_format_1(place, manifest, copy.path)
        else:
            for name in OWN_FILES & manifest["files"].keys():
                _copy_checked(place, name, manifest["files"][name], copy.path)
        if manifest["format_version"] < 3:
            from_format_2(manifest, copy)
        provenance = _provenance(**manifest["provenance"])
        keeps_results = (
            place if manifest["format_version"] == FORMAT_VERSION else None
        )  # an earlier one stays untouched
        return Community(
            manifest["name"], frozenset(manifest["signals"]), provenance, copy, manifest["digest"], keeps_results
        )
    except (KeyError, TypeError):
        raise damaged(place, MANIFEST) from None


def _copy_checked(place: Path, name: str, digest: str, folder: Path) -> None:
    """Only a missing or different file is damage. A full disk, say, is reported as what it is."""
    try:
        shutil.copyfile(file_in(place, name), folder / name)
    except FileNotFoundError:
        raise damaged(place, name) from None
    if file_digest(folder / name) != digest:
        raise damaged(place, name)


def _provenance(notes: list[dict[str, Any]], **fields: Any) -> Provenance:
    def remedy(action: str, setting: str, values: list[str]) -> Remedy:
        return Remedy(action, setting, tuple(values))

    return Provenance(
        notes=tuple(Note(note["text"], note["remedy"] and remedy(**note["remedy"])) for note in notes), **fields
    )
