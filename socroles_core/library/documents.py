"""A saved collection of documents: a folder `NAME.documents` with `texts/` and `actors/` as they were uploaded."""

import shutil
from pathlib import Path

from socroles_core.errors import NameInUse
from socroles_core.library.manifest import MANIFEST, damaged, file_digest, read_manifest, write_manifest
from socroles_core.library.settings import write_settings
from socroles_core.library.store import committing, locked
from socroles_core.settings import Settings

DOCUMENTS = ".documents"


def is_saved_documents(place: Path) -> bool:
    return place.suffix == DOCUMENTS and (place / "texts").is_dir()


def save_documents(upload: Path, place: Path, settings: Settings) -> None:
    with locked(place):
        if place.exists():
            raise NameInUse(f"{place.name} exists already. Choose another name.")
        with committing(place) as fresh:
            shutil.copytree(upload, fresh, dirs_exist_ok=True)
            write_manifest(fresh, [path.relative_to(fresh).as_posix() for path in fresh.rglob("*") if path.is_file()])
            write_settings(fresh, settings)


def checked_documents(place: Path) -> tuple[list[Path], Path]:
    """The texts, and the folder with the list of actors. Format 1 has no manifest, and so nothing to check by."""
    files = read_manifest(place)["files"] if (place / MANIFEST).exists() else {}
    for name, digest in files.items():
        if not (place / name).is_file() or file_digest(place / name) != digest:
            raise damaged(place, "one of its files")
    return sorted((place / "texts").iterdir()), place / "actors"
