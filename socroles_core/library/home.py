"""The user's data folder: what the dashboard saves, and the settings of sources that were opened where they lie."""

import hashlib
import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs

from socroles_core.community import Community, Documents
from socroles_core.errors import LibraryError
from socroles_core.library.communities import SUFFIX, is_saved_community
from socroles_core.library.documents import is_saved_documents
from socroles_core.library.settings import SETTINGS, write_settings
from socroles_core.library.store import EARLIER, committing, file_in, locked, remove, remove_unfinished
from socroles_core.scratch import remove_abandoned
from socroles_core.settings import Settings


class Entry(NamedTuple):
    place: Path
    changed_at: datetime


def folder() -> Path:
    return Path(os.environ.get("SOCROLES_HOME") or platformdirs.user_data_dir("socroles", appauthor=False)).resolve()


def is_saved(place: Path) -> bool:
    return is_saved_documents(place) or is_saved_community(place)


def entries() -> list[Entry]:
    """The saved communities and collections, the one last changed first. Listing changes nothing."""
    found = []
    for place in {path.with_name(path.name.removesuffix(EARLIER)) for path in folder().glob("*")}:
        try:
            if is_saved(place):
                found.append(Entry(place, datetime.fromtimestamp(file_in(place, SETTINGS).parent.stat().st_mtime)))
        except FileNotFoundError:  # it was saved or deleted just now
            found += [Entry(place, datetime.now())] if place.exists() else []
    return sorted(found, key=lambda entry: (entry.changed_at, entry.place), reverse=True)


def new_place(name: str, suffix: str = SUFFIX) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = re.sub(r"[^\w .-]", "_", name)[:60].strip(" .") or "community"
    places = (folder() / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(place for place in places if not file_in(place, SETTINGS).parent.exists())


def settings_place(source: Community | Documents, first: Settings, create: bool = True) -> Path:
    """Where the settings of a source that is not saved are kept, starting from `first`. None of its messages are.

    A community goes by its first message, so a moved or newer export finds them too, and another one does not.
    """
    earliest = "SELECT created_at, message_id, author_id FROM messages ORDER BY ALL LIMIT 1"
    identity = source.digest if isinstance(source, Documents) else repr(source.database().row(earliest))
    place = folder() / "settings" / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if create:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(place):
            if not place.exists():
                with committing(place) as fresh:
                    write_settings(fresh, first)
    return place


def delete(place: Path) -> None:
    with locked(place):
        if not is_saved(place):
            raise LibraryError(f"{place.name} is not a saved community, so it was not deleted.")
        remove(place)


def tidy(*places: Path) -> None:
    """Remove what killed runs left in the temporary folder, in the data folder and beside these places."""
    remove_abandoned()
    for parent in {folder(), *(place.resolve().parent for place in places if place.suffix == SUFFIX)}:
        remove_unfinished(parent)
