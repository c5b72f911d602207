"""A saved folder that changes whole or not at all, under one lock across processes.

New files are written beside the folder. One rename moves them into it as `.commit`, and from then on they count. They
then take their places one by one; if that is cut short, readers find them where they are, and the next writer finishes.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from socroles_core.errors import LibraryError
from socroles_core.scratch import IN_USE, folder_beside, remove_abandoned

Result = TypeVar("Result")

SAVING = ".saving-"
COMMIT = ".commit"
CACHE = "cache"
EARLIER = ".earlier"  # format 1 set the old folder aside under this suffix while it saved


def file_in(place: Path, name: str) -> Path:
    """Where a saved file is right now. Asking changes nothing."""
    folder = place if place.exists() else _earlier(place)
    pending = folder / COMMIT / name
    return pending if pending.exists() else folder / name


@contextmanager
def locked(place: Path) -> Iterator[None]:
    """Wait for other writers, and finish what one that was killed left undone."""
    path = place.with_name(f".{place.name}.lock")
    with FileLock(path):
        try:
            if not place.exists() and _earlier(place).is_dir():
                _earlier(place).rename(place)
            _finish_commit(place)
            yield
        finally:
            with suppress(OSError):
                path.unlink()  # those who wait for it notice, and make another


def consistently(place: Path, read: Callable[[], Result]) -> Result:
    """Read without the lock, so that a read-only folder opens. What looks damaged may be a save under way."""
    try:
        return read()
    except LibraryError:
        if not os.access(place.parent, os.W_OK):
            raise
    with locked(place):
        return read()


@contextmanager
def committing(place: Path) -> Iterator[Path]:
    """A folder for new files, which replace their namesakes in `place` together. The caller holds the lock."""
    with folder_beside(place.parent, SAVING) as fresh:
        yield fresh.path
        for path in fresh.path.rglob("*"):
            if path.is_file():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
        with suppress(OSError):
            place.rmdir()  # an empty folder is as good as none
        fresh.path.rename(place / COMMIT if place.exists() else place)
        _finish_commit(place)


def remove(place: Path) -> None:
    """The folder is gone in one step, and only then emptied. The caller holds the lock."""
    with folder_beside(place.parent, SAVING) as trash:
        if _earlier(place).is_dir():
            _earlier(place).rename(trash.path / "earlier")
        place.rename(trash.path / "deleted")


def remove_unfinished(parent: Path) -> None:
    """Clear what killed saves left beside their targets. Those of format 1 held no lock, and one known folder."""
    remove_abandoned(parent, SAVING)
    for name in ("community", "documents"):
        for left in parent.glob(f"{SAVING}*/{name}"):
            if not (left.parent / IN_USE).exists():
                shutil.rmtree(left.parent, ignore_errors=True)


def _finish_commit(place: Path) -> None:
    if (commit := place / COMMIT).is_dir():
        for path in commit.iterdir():
            path.replace(place / path.name)
        commit.rmdir()


def _earlier(place: Path) -> Path:
    return place.with_name(place.name + EARLIER)
