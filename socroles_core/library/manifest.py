"""manifest.json: a saved folder's format version, and the digests by which damage is found."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from socroles_core.errors import LibraryError
from socroles_core.library.store import file_in

FORMAT_VERSION = 3
MANIFEST = "manifest.json"
_FORMAT_1_FIELDS = {"format_version", "name", "signals", "provenance"}


def write_manifest(folder: Path, files: Iterable[str], **fields: Any) -> None:
    """`files` are named within the folder. The settings are not among them, since people edit those by hand."""
    manifest = {
        "format_version": FORMAT_VERSION,
        **fields,
        "files": {name: file_digest(folder / name) for name in sorted(files)},
    }
    _write(folder, manifest)


def renew_manifest(folder: Path, manifest: dict[str, Any], name: str) -> None:
    """The manifest of a saved folder once this one file has replaced its namesake."""
    files = manifest["files"] | {name: file_digest(folder / name)}
    _write(folder, manifest | {"files": dict(sorted(files.items()))})


def read_manifest(place: Path) -> dict[str, Any]:
    try:
        manifest = json.loads(file_in(place, MANIFEST).read_bytes())
        version = int(manifest["format_version"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise LibraryError(f"{place.name} is damaged or not a saved community: {MANIFEST} cannot be read.") from None
    if version > FORMAT_VERSION:
        raise LibraryError(
            f"{place.name} was saved by a newer socroles (format version {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade socroles to open it."
        )
    is_whole = (
        set(manifest) == _FORMAT_1_FIELDS if version == 1 else manifest.pop("checksum", "") == _checksum(manifest)
    )
    if not is_whole:
        raise damaged(place, MANIFEST)
    return manifest


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def damaged(place: Path, name: str) -> LibraryError:
    return LibraryError(
        f"{place.name} is damaged: {name} is missing, or not as it was saved. Restore the folder from a backup, or "
        "read the export again under another name and load this folder's settings.toml."
    )


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST).write_text(json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=2), encoding="utf-8")


def _checksum(manifest: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
