"""The owner's saved communities and document collections."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from socroles_core import api, library
from socroles_core.analysis import Analysis
from socroles_core.library import SUFFIX
from socroles_core.library.settings import SETTINGS
from socroles_core.settings import Settings, load_settings

# A document collection is kept as it was uploaded: texts/, actors/ and the settings.
DOCUMENTS = ".documents"


def folder() -> Path:
    return Path(os.environ.get("SOCROLES_HOME") or platformdirs.user_data_dir("socroles", appauthor=False)).resolve()


def entries() -> list[Path]:
    """The one last changed comes first."""
    return [entry.place for entry in library.entries()]


def new_place(name: str, suffix: str = SUFFIX) -> Path:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = re.sub(r"[^\w .-]", "_", name)[:60].strip(" .") or "community"
    places = (folder() / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(place for place in places if not place.exists())


def save_documents(upload: Path, name: str, settings: Settings) -> Path:
    place = new_place(name, DOCUMENTS)
    library.save_documents(upload, place, settings)
    return place


def documents_in(place: Path, settings: Settings) -> Analysis:
    return api.analyze(*sorted((place / "texts").iterdir()), actors=place / "actors", settings=settings)


def load(place: Path) -> Analysis:
    return documents_in(place, load_settings(place / SETTINGS)) if place.suffix == DOCUMENTS else api.analyze(place)


def delete(place: Path) -> None:
    library.delete(place)
