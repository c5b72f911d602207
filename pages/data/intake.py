"""From given files to an open community: a new one, an update, or the same files read in another way."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.data.upload import Dropped
from pages.shared.gate import Share
from pages.shared.opened import Opened
from pages.shared.workspace import Workspace
from socroles_core import api, library
from socroles_core.audience import View
from socroles_core.community import Batch, Community, Update
from socroles_core.errors import LibraryError, SocrolesError
from socroles_core.readers import SourceFile, collect_files, sort_files, source_files, source_name
from socroles_core.readers.table import TablePreview, preview, preview_databases
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Reading, Settings

PREVIEWED_FILES = 6


@dataclass(eq=False)
class Intake:
    files: Dropped | Path
    reading: Reading = field(default_factory=Reading)
    target: Opened | None = None  # what the files update or, once they are read, what they made
    before: Community | None = None  # the target without them
    made: Community | None = None
    previews: list[TablePreview] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)  # of a database, to choose among
    is_backup: bool = False
    is_forgotten: bool = False  # its files are gone, so it cannot be read again
    outcome: str = ""  # of an update
    doubt: str = ""  # why the user is asked before an update
    room: Share = field(default_factory=Share)
    key: str = field(default_factory=lambda: uuid4().hex[:8])


def latest(space: Workspace) -> Intake | None:
    return space.desk.memory.get("intake")


def dismiss(space: Workspace) -> None:
    space.desk.memory.pop("intake", None)


def take(space: Workspace, files: Dropped | Path, as_update: bool) -> None:
    if isinstance(files, Path) and library.is_saved(files) and not as_update:
        space.open_saved(files.resolve())
    elif as_update:
        read(space, Intake(files, space.settings.part(Reading), space.opened))
    else:
        read(space, Intake(files))


def read(space: Workspace, intake: Intake, force: bool = False) -> None:
    """If this fails, the open community stays as it is, and the files stay for another try."""
    intake.doubt, has_remedy = "", False
    try:
        batch = _batch(space, intake)
        if intake.target and intake.made:
            _replace(intake, intake.target, intake.made, batch)
        elif intake.target:
            _update(space, intake, intake.target, batch, force)
        else:
            community = batch.community()
            reading = intake.reading.values(Reading.dotted_names())
            space.keep(community, Settings().changed(reading | {"sharing.title": batch.name}))
            intake.target, intake.made = space.opened, community
        intake.target.room = intake.room
    except library.InDoubt as error:
        intake.doubt = str(error)
    except SocrolesError as error:
        has_remedy = any(problem.remedy for problem in error.problems)
        raise
    finally:
        is_settled = not (has_remedy or intake.doubt or intake.tables or intake.previews)
        if is_settled and intake.is_backup and isinstance(intake.files, Dropped):
            intake.files.forget()  # it holds every secret of a forum
            intake.is_forgotten = True
        space.desk.memory["intake"] = intake


def take_documents(space: Workspace, texts: Sequence[UploadedFile], actors: UploadedFile) -> None:
    with scratch_folder() as folder:
        paths, room = Dropped(texts).write(folder.path / "texts"), Share()
        if not space.is_owner:
            room.resize(sum(file.size for file in (*texts, actors)))
        Dropped([actors]).write(folder.path / "actors")
        settings = Settings().changed({"sharing.title": source_name(*paths)})
        source = api.read_source(*paths, settings=settings, actors=folder.path / "actors", progress=space.progress)
        place = library.new_place(source.name, library.DOCUMENTS) if space.is_owner else None
        if place:
            library.save_documents(folder.path, place, settings)
    space.open(Opened(source, View(source, settings), place, library.stamp_of(place) if place else None))
    space.opened.room = room


def _batch(space: Workspace, intake: Intake) -> Batch:
    def make_room(size: int) -> None:
        if not space.is_owner:
            intake.room.resize(size)

    given = intake.files
    make_room(given.size if isinstance(given, Dropped) else 0)
    with (
        given.on_disk() if isinstance(given, Dropped) else nullcontext([given]) as sources,
        source_files(*sources, progress=space.progress) as files,
    ):
        make_room(max(intake.room.size, sum(file.size for file in files)))
        found = sort_files(files, space.progress)
        intake.previews, intake.is_backup = _previews(found.tables, intake.reading), bool(found.databases)
        if found.databases:
            intake.tables, previews = preview_databases(found.databases, intake.reading, space.progress)
            intake.previews += previews
        is_update = bool(intake.before or (intake.target and not intake.made))
        return collect_files(found, source_name(*sources), intake.reading, space.progress, is_update)


def _update(space: Workspace, intake: Intake, target: Opened, batch: Batch, force: bool) -> None:
    reading = intake.reading.values(Reading.dotted_names())
    if target.is_deleted or not isinstance(target.source, Community):
        raise LibraryError("The community that these files were to update has been deleted. Nothing was saved.")
    if target.is_saved and target.place:
        update = library.update_community(
            target.place, batch, lambda kept: kept.changed(reading), force, space.progress
        )
        target.refresh()
    else:
        update = batch.update_of(target.source)
        if update.doubt and not force:
            raise library.InDoubt(update)
        space.keep(update.community, target.view.settings.changed(reading), target)
        intake.room.size += target.room.size
    _record(intake, update)


def _replace(intake: Intake, target: Opened, made: Community, batch: Batch) -> None:
    """Only the reading options change: whatever was set since the first reading stays."""
    reading = intake.reading.values(Reading.dotted_names())
    if target.is_deleted:
        raise LibraryError("The community that these files made has been deleted. Nothing was saved.")
    update = batch.update_of(intake.before) if intake.before else None
    community = update.community if update else batch.community()
    view = View(community, target.view.settings.changed(reading))
    view.without_lapsed().check()
    if target.place:
        library.replace_community(target.place, made, community, lambda kept: kept.changed(reading))
        target.refresh()
    else:
        target.hold(community, view)
    intake.made = community
    if update:
        _record(intake, update)


def _record(intake: Intake, update: Update) -> None:
    intake.before, intake.made, intake.outcome = update.before, update.community, f"Updated: {update}."


def _previews(files: list[SourceFile], reading: Reading) -> list[TablePreview]:
    """One for each distinct set of columns. A file that cannot be shown is left for the reader to explain."""
    found: dict[tuple[str, ...], TablePreview] = {}
    for file in files[:PREVIEWED_FILES]:
        with suppress(SocrolesError):
            for table in preview(
                file, reading, beside=[other for other in files[:PREVIEWED_FILES] if other is not file]
            ):
                found.setdefault(table.columns, table)
    return list(found.values())
