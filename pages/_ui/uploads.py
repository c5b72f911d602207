"""From dropped files to an open community, with the chance to correct how tables were read."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages._ui import library
from pages._ui.workspace import Opened, Workspace
from socroles_core.analysis import Analysis
from socroles_core.community import Community
from socroles_core.errors import InputError, SocrolesError
from socroles_core.library import is_saved_community
from socroles_core.readers import SourceFile, collect_files, source_files, source_name, table_files
from socroles_core.readers.table import TablePreview, preview
from socroles_core.scratch import Scratch, scratch_folder
from socroles_core.settings import Reading, Settings

MAX_UPLOAD_BYTES = 500 * 2**20
PREVIEWED_FILES = 6


@dataclass(eq=False)
class Upload:
    """Files that were given, kept for as long as their reading may be corrected."""

    sources: list[Path]
    folder: Scratch | None
    settings: Settings
    earlier: Community | None = None  # the community that they update
    home: Path | None = None
    previews: list[TablePreview] = field(default_factory=list)
    is_read: bool = False


def take_files(space: Workspace, given: Sequence[UploadedFile], as_update: bool) -> None:
    folder = scratch_folder()
    _begin(space, _written(given, folder.path), folder, as_update)


def take_path(space: Workspace, path: Path, as_update: bool) -> None:
    if is_saved_community(path) and not as_update:
        space.open_saved(path.resolve())
    else:
        _begin(space, [path], None, as_update)


def read(space: Workspace, upload: Upload, reading: Reading) -> None:
    """If this fails, the open community stays as it is, and the upload stays for another try."""
    upload.settings = (space.settings if upload.is_read else upload.settings).changed(
        reading.model_dump(include=set(Reading.model_fields))
    )
    name = upload.earlier.name if upload.earlier else source_name(*upload.sources)
    with source_files(*upload.sources, progress=space.progress) as files:
        upload.previews = _previews(table_files(files), upload.settings)
        batch = collect_files(files, name, upload.settings, space.progress, bool(upload.earlier))
        community = batch.community([upload.earlier] if upload.earlier else [])
    settings = upload.settings.changed({"sharing.title": upload.settings.sharing.title or name})
    space.keep(Analysis(community, settings, space.progress), upload.home)
    upload.home, upload.is_read = space.opened.home, True


def take_documents(space: Workspace, texts: Sequence[UploadedFile], actors: UploadedFile) -> None:
    with scratch_folder() as folder:
        name = source_name(*_written(texts, Path(folder.path, "texts")))
        _written([actors], Path(folder.path, "actors"))
        analysis = library.documents_in(folder.path, Settings().changed({"sharing.title": name}))
        home = library.save_documents(folder.path, name, analysis.settings) if space.is_owner else None
    space.upload = None
    space.open(Opened(analysis, home))


def _begin(space: Workspace, sources: list[Path], folder: Scratch | None, as_update: bool) -> None:
    community = space.analysis.community
    if as_update and isinstance(community, Community):
        space.upload = Upload(sources, folder, space.settings, community, space.opened.home)
    else:
        space.upload = Upload(sources, folder, Settings())
    read(space, space.upload, space.upload.settings)


def _written(given: Sequence[UploadedFile], folder: Path) -> list[Path]:
    """Write the files under the folder, keeping their subfolders, and return what then lies directly in it."""
    if sum(file.size for file in given) > MAX_UPLOAD_BYTES:
        raise InputError("An upload may hold 500 MB in all. Give larger exports by their path: socroles SOURCE.")
    for number, file in enumerate(given):
        parts = [
            part for part in PurePosixPath(file.name.replace("\\", "/").replace(":", "_")).parts if part.strip("./")
        ]
        path = folder.joinpath(*parts or ["upload"])
        path = path.with_name(f"{path.stem} ({number}){path.suffix}") if path.exists() else path
        path.parent.mkdir(parents=True, exist_ok=True)
        file.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    return sorted(folder.iterdir())


def _previews(files: list[SourceFile], reading: Reading) -> list[TablePreview]:
    """One for each distinct set of columns. A file that cannot be shown is left for the reader to explain."""
    found: dict[tuple[str, ...], TablePreview] = {}
    for file in files[:PREVIEWED_FILES]:
        with suppress(SocrolesError):
            for table in preview(file, reading):
                found.setdefault(table.columns, table)
    return list(found.values())
