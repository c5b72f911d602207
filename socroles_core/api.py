"""The whole job in a few calls, for notebooks, the commands and the dashboard alike."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from socroles_core.audience import View
from socroles_core.common import Progress, silent
from socroles_core.community import Community, Documents
from socroles_core.community.own_features import OwnFeatures
from socroles_core.comparison import Comparison, compare_communities, compare_periods
from socroles_core.errors import InputError
from socroles_core.features.tone import score_with_model
from socroles_core.library import (
    checked_documents,
    is_saved_documents,
    keep_judgements,
    settings_of,
    take_judgements,
)
from socroles_core.readers import read, source_files, source_name
from socroles_core.readers.documents import read_documents
from socroles_core.readers.frames import written
from socroles_core.readers.own_features import read_own_features
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Settings

Source: TypeAlias = str | Path | pd.DataFrame | Community | Documents


def analyze(
    *sources: Source,
    settings: Settings | dict[str, Any] | None = None,
    actors: str | Path | None = None,
    features: str | Path | pd.DataFrame | None = None,
    progress: Progress = silent,
) -> View:
    """Read a community, and return its analysis, in which each result is worked out when first asked for.

    sources: files, folders, archives or saved communities; DataFrames of messages, members and reactions, whose columns
        are recognised as a table's are; or one community that was read already.
    settings: a Settings, or changes by dotted name such as `{"roles.c": 4}`. A saved community brings its own.
    actors: a list of names, which makes the sources a collection of documents. Those give the graph only.
    features: a table or frame with a column `member_id` or `name`, perhaps one of `window`, and numbers. They join the
        roles as a block with the weight `roles.weights.own`.

    Any fault in the input or the settings is a SocrolesError.
    """
    paths = [source for source in sources if isinstance(source, str | Path)]
    stored = settings_of(*paths)
    settings = settings if isinstance(settings, Settings) else stored.changed(settings)
    with scratch_folder() as folder:

        def as_file(given: object, name: str) -> str | Path:
            if not isinstance(given, str | Path | pd.DataFrame):
                raise InputError("Give paths or frames, each as an argument of its own, or one community.")
            return written(given, folder.path / f"{name}.parquet") if isinstance(given, pd.DataFrame) else given

        if len(sources) == 1 and isinstance(sources[0], Community | Documents):
            source = sources[0]
        else:
            files = [as_file(given, f"Data frame {number}") for number, given in enumerate(sources, 1)]
            source = read_source(*files, settings=settings, actors=actors, progress=progress)
        own = None if features is None else _own_features(as_file(features, "features"), source, settings)
    if own and own.window and not settings.window:
        settings = settings.changed(window=own.window)
    return View(source, settings, progress, own).without_lapsed(stored)


def compare(
    one: View | Source,
    other: View | Source | None = None,
    *,
    periods: tuple[str | int, str | int] | None = None,
    settings: dict[str, Any] | None = None,
) -> Comparison:
    """Two communities, or two `periods` of one such as ("2021", "2022-Q3"), under one window, scaling and set of roles.

    Each side is an analysis, or anything that `analyze` takes. The first one's methods hold for both, with the changes
    in `settings`. The result has `shares`, `differences` with 90% intervals, and `sentences()`.
    """
    sides = [
        side.with_settings(settings or {}) if isinstance(side, View) else analyze(side, settings=settings)
        for side in (one, other)
        if side is not None
    ]
    if len(sides) != (1 if periods else 2):
        raise InputError("Give two communities, or one and two of its periods.")
    return compare_periods(sides[0], str(periods[0]), str(periods[1])) if periods else compare_communities(*sides)


def _own_features(path: str | Path, source: Community | Documents, settings: Settings) -> OwnFeatures:
    if isinstance(source, Documents):
        raise InputError("Documents give no roles, and so take no features.")
    with source_files(path) as files:
        if len(files) != 1:
            raise InputError(f"{Path(path).name}: your own features must be one table.")
        return read_own_features(files[0], source, settings.encoding)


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


def read_with_model(
    community: Community,
    settings: Settings,
    place: str | Path | None = None,
    progress: Progress = silent,
    is_stopped: Callable[[], bool] = lambda: False,
) -> None:
    """Download `tone.model` if need be, and let it score what it has not read, for the reading list.

    With the `place` where the community or its settings are saved, the scores are kept there as they come.
    """
    if place is None:
        score_with_model(community, settings.tone, progress, is_stopped=is_stopped)
        return
    take_judgements(saved := Path(place).resolve(), community)
    score_with_model(community, settings.tone, progress, lambda: keep_judgements(saved, community), is_stopped)
