"""The user's data folder: what the dashboard saves, and the settings of sources that were opened where they lie."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from socroles_core.community import Community, Documents
from socroles_core.errors import LibraryError
from socroles_core.library.communities import SUFFIX, is_saved_community
from socroles_core.library.documents import is_saved_documents
from socroles_core.library.settings import SETTINGS, saved_settings, write_settings
from socroles_core.library.store import EARLIER, committing, file_in, locked, remove, remove_unfinished
from socroles_core.scratch import remove_abandoned
from socroles_core.settings import Settings

MARKS = "source.json"  # digests by which a source is known again
BUSIEST = 10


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
            if place.exists():
                found.append(Entry(place, datetime.now()))
    return sorted(found, key=lambda entry: (entry.changed_at, entry.place), reverse=True)


def new_place(name: str, suffix: str = SUFFIX) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = re.sub(r"[^\w .-]", "_", name)[:60].strip(" .") or "community"
    places = (folder() / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(place for place in places if not file_in(place, SETTINGS).parent.exists())


def settings_place(source: Community | Documents, paths: Sequence[Path], first: Settings, create: bool = True) -> Path:
    """Where the settings of a source that is not saved are kept, starting from `first`. None of its messages are.

    A community is known again by its first message, wherever it has been moved, or else by its path and by half of its
    busiest authors, as when a newer export no longer reaches back so far.
    """
    known = _marks_of(source, paths)
    for path in sorted((folder() / "settings").glob(f"*/{MARKS}")):
        with suppress(OSError, ValueError):
            kept = json.loads(path.read_bytes())
            shared = set(kept["authors"]) & set(known["authors"])
            is_newer = kept["paths"] == known["paths"] and 2 * len(shared) >= max(len(kept["authors"]), 1)
            if is_newer or kept["first"] == known["first"]:
                place = path.parent
                break
    else:
        place = folder() / "settings" / known["first"]
    if create:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(place), committing(place) as fresh:
            (fresh / MARKS).write_text(json.dumps(known), encoding="utf-8")
            if not place.exists():
                write_settings(fresh, first)
    return place


def _marks_of(source: Community | Documents, paths: Sequence[Path]) -> dict[str, Any]:
    def digest(value: object) -> str:
        return hashlib.sha256(repr(value).encode()).hexdigest()[:24]

    where = digest(sorted(str(path.resolve()) for path in paths))
    if isinstance(source, Documents):
        return {"first": digest(source.digest), "paths": where, "authors": [digest(source.actors)]}
    database = source.database()
    earliest = database.row("SELECT created_at, message_id, author_id FROM messages ORDER BY ALL LIMIT 1")
    busiest = database.table(
        f"""SELECT member_id, name FROM messages JOIN members ON member_id = author_id
            GROUP BY ALL ORDER BY count(*) DESC, member_id LIMIT {BUSIEST}"""
    )
    return {"first": digest(earliest), "paths": where, "authors": list(map(digest, busiest.to_pylist()))}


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


def settings_of(*sources: str | Path) -> Settings:
    """The settings of the first saved community among the sources, or else the defaults."""
    return next((saved_settings(source) for source in sources if is_saved(Path(source))), Settings())
