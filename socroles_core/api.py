"""The whole job in a few calls, for notebooks, the commands and the dashboard alike."""

from pathlib import Path
from typing import Any

from socroles_core.audience import View
from socroles_core.common import Progress, silent
from socroles_core.community import Community, Documents
from socroles_core.errors import InputError
from socroles_core.library import checked_documents, is_saved, is_saved_documents, saved_settings
from socroles_core.readers import read, source_files, source_name
from socroles_core.readers.documents import read_documents
from socroles_core.settings import Settings


def analyze(
    *sources: str | Path | Community | Documents,
    settings: Settings | dict[str, Any] | None = None,
    actors: str | Path | None = None,
    progress: Progress = silent,
) -> View:
    """Read the sources, or take what was read already, and return their analysis, which works only when asked.

    With `actors` the sources are a document collection. A saved community brings its own settings, and a
    dict changes them as `with_settings` does.
    """
    paths = [source for source in sources if isinstance(source, str | Path)]
    settings = settings if isinstance(settings, Settings) else settings_of(*paths).changed(settings)
    if len(sources) == 1 and isinstance(sources[0], Community | Documents):
        return View(sources[0], settings, progress)
    if len(paths) < len(sources):
        raise InputError("Give paths, each as an argument of its own, or one community that was read already.")
    return View(read_source(*paths, settings=settings, actors=actors, progress=progress), settings, progress)


def read_source(
    *paths: str | Path, settings: Settings, actors: str | Path | None = None, progress: Progress = silent
) -> Community | Documents:
    """A community or, with `actors` or from a saved collection, documents."""
    if len(paths) == 1 and actors is None and is_saved_documents(Path(paths[0])):
        texts, actors = checked_documents(Path(paths[0]))
        paths = tuple(texts)
    if actors is None:
        return read(*paths, settings=settings, progress=progress)
    with source_files(*paths, progress=progress) as files, source_files(actors) as lists:
        if len(lists) != 1:
            raise InputError(f"{Path(actors).name}: the list of actors must be one file.")
        return read_documents(files, lists[0], source_name(*paths), settings, progress)


def settings_of(*sources: str | Path) -> Settings:
    """The settings of the first saved community among the sources, or else the defaults."""
    return next((saved_settings(source) for source in sources if is_saved(Path(source))), Settings())
