"""The settings kept in a saved folder. Each change is made to what is on disk, so none undoes another."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from socroles_core.community.judgements import JUDGEMENTS
from socroles_core.errors import LibraryError
from socroles_core.library.manifest import MANIFEST, read_manifest
from socroles_core.library.store import committing, consistently, file_in, locked
from socroles_core.settings import Settings, from_toml, to_toml

SETTINGS = "settings.toml"
LOST = (
    f"{SETTINGS} is empty or missing, so the defaults hold: nobody is merged or left out, pseudonyms are off, and "
    "verdicts, reviews and role names are gone. If you have a copy of the file, put it back."
)
_CHANGED_BY_JUDGING = (f'"{JUDGEMENTS}":'.encode(), b'"checksum":')  # lines of the manifest

SettingsChange = Callable[[Settings], Settings]


class Stamp(NamedTuple):
    """Cheap to take, and different once a saved folder's tables, settings or judgements have changed."""

    tables: bytes
    settings: bytes
    judgements: int  # when they were written


def stamp_of(place: Path) -> Stamp | None:
    """None once the folder is gone."""
    lines = _content(place, MANIFEST).splitlines()
    tables = b"".join(line for line in lines if not line.lstrip().startswith(_CHANGED_BY_JUDGING))
    judged_at = 0
    with suppress(FileNotFoundError):
        judged_at = file_in(place, JUDGEMENTS).stat().st_mtime_ns
    stamp = Stamp(tables, _content(place, SETTINGS), judged_at)
    return stamp if any(stamp) or file_in(place, SETTINGS).exists() else None


def saved_settings(place: str | Path) -> Settings:
    return consistently(resolved := Path(place).resolve(), lambda: settings_in(resolved))


def change_settings(place: Path, change: SettingsChange) -> None:
    with locked(place):
        require_saved(place)
        settings = change(settings_in(place))
        with committing(place) as fresh:
            write_settings(fresh, settings)


def require_saved(place: Path) -> None:
    if not stamp_of(place):
        raise LibraryError(f"{place.name} was deleted in the meantime, so nothing was saved.")


def settings_in(place: Path) -> Settings:
    if _content(place, MANIFEST):
        read_manifest(place)  # a newer version's settings are not ours to read or replace
    if are_lost(place):
        _warn_once(place, stamp_of(place))
    return from_toml(_content(place, SETTINGS), f"{place.name}/{SETTINGS}")


def are_lost(place: Path) -> bool:
    """Whether a saved folder states no setting at all. Every save writes all of them, so something else emptied it."""
    lines = _content(place, SETTINGS).decode("utf-8-sig", errors="replace").splitlines()
    return not any(line.partition("#")[0].strip() for line in lines) and stamp_of(place) is not None


@lru_cache(maxsize=1)
def _warn_once(place: Path, stamp: Stamp | None) -> None:
    """One command reads the settings several times."""
    logging.getLogger(__name__).warning("%s/%s", place.name, LOST)


def write_settings(folder: Path, settings: Settings) -> None:
    (folder / SETTINGS).write_text(to_toml(settings), encoding="utf-8")


def _content(place: Path, name: str) -> bytes:
    for path in (file_in(place, name), place / name):  # a commit may move it between the look and the read
        with suppress(FileNotFoundError):
            return path.read_bytes()
    return b""
