"""From sources to a community."""

import re
import shutil
from pathlib import Path, PurePosixPath

from socroles_core.common import Progress, counted, listed, silent, throttled
from socroles_core.community import Batch, Collector, Community
from socroles_core.errors import InputError
from socroles_core.library import is_saved_community, open_community
from socroles_core.readers.export import Export
from socroles_core.readers.identities import EMAIL
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.sources import source_files
from socroles_core.readers.recognition import SortedFiles, sort_files
from socroles_core.readers.refusals import refuse_damaged, refuse_foreign
from socroles_core.readers.table import read_tables
from socroles_core.readers.table.formats import TABLE_SUFFIXES
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Reading

_SUFFIXES = re.compile(
    r"(\.(zip|7z|t?gz|bz2|xz|zstd?|tar|[ct]sv|txt|xls[xmb]?|ods|parquet|(nd)?json|jsonl|xml|mbo?x|eml|sql|db|sqlite3?|socroles))+$",
    re.IGNORECASE,
)


def read(*sources: str | Path, settings: Reading | None = None, progress: Progress = silent) -> Community:
    """Read files, folders, archives and saved communities into one community; formats are told by their content.

    A saved community alone opens as it is. With other sources, it is updated by them.
    """
    batch = collect(*sources, settings=settings, progress=progress)
    progress("Putting the tables in order", None)
    return batch.community()


def collect(
    *sources: str | Path, settings: Reading | None = None, progress: Progress = silent, is_update: bool = False
) -> Batch:
    """The sources' rows, to make a community of or to update one with."""
    if not sources:
        raise InputError("Name at least one file, folder or archive to read.")
    saved = [source for source in sources if _is_saved(source)]
    others = [source for source in sources if source not in saved]
    earlier = [open_community(Path(source).expanduser()) for source in saved]
    with source_files(*others, progress=progress) as files:
        if others and not files:
            raise InputError(f"{listed(map(str, others))}: there are no files in it.")
        found = sort_files(files, progress)
        return _batch(found, source_name(*sources), settings or Reading(), progress, is_update, earlier)


def collect_files(
    found: SortedFiles,
    name: str,
    settings: Reading | None = None,
    progress: Progress = silent,
    is_update: bool = False,
) -> Batch:
    """The rows of what `sort_files` made of `source_files`."""
    if not found.given:
        raise InputError(f"{name}: there are no files in it.")
    return _batch(found, name, settings or Reading(), progress, is_update, [])


def source_name(*sources: str | Path) -> str:
    """A community's name, from its sources' names without their suffixes.

    >>> source_name("dumps/beer.stackexchange.com.7z"), source_name("RC_2006-01.bz2", "RC_2006-02.bz2")
    ('beer.stackexchange.com', 'RC_2006')
    """
    paths = [Path(source).expanduser().resolve() for source in sources]
    names = sorted({_SUFFIXES.sub("", path.name) or path.name for path in paths})
    starts = [names[0], *(names[0][: gap.start()] for gap in re.finditer(r"[\W_]+", names[0]))]
    shared = [start for start in starts if len(start) > 2 and all(name.startswith(start) for name in names)]
    return max(shared, key=len, default=names[0]).encode(errors="replace").decode() or "community"


def _batch(
    found: SortedFiles, name: str, settings: Reading, progress: Progress, is_update: bool, earlier: list[Community]
) -> Batch:
    files, progress = found.given, throttled(progress)
    earlier = [*earlier, *map(_opened, found.saved)]
    refuse_damaged(found)
    has_tables = bool(found.tables or found.databases)
    if not (found.exports or has_tables):
        if files and not found.saved:
            refuse_foreign(found.passed_over or files)
        if len(earlier) == 1:
            return Batch.of(earlier[0])
    with Collector(is_update or bool(earlier), settings) as collector:
        collector.simulated = found.simulated
        for platform, own in found.exports.items():
            platform.read(Export(platform.name, own, found.side_files[platform], collector, settings, progress))
        if has_tables:
            read_tables(found.tables, collector, settings, progress, found.databases)
        if len(found.exports) + has_tables > 1:
            collector.note("The files are in several formats. Accounts with the same id are taken to be one member.")
        if found.passed_over:
            collector.note(_passed_over(found.passed_over))
        whole_names = {file.parts[0] for file in files}  # the user knows a lone file by its whole name
        batch = collector.finish(name, whole_names.pop() if len(whole_names) == 1 else name)
    return Batch.of(batch.community(earlier)) if earlier else batch


def _is_saved(source: str | Path) -> bool:
    try:
        path = Path(source).expanduser()
        return is_saved_community(path) or (path.suffix == ".socroles" and path.is_dir())
    except OSError:
        return False  # source_files tells why it cannot be read


def _opened(files: list[SourceFile]) -> Community:
    """A saved community that came in an archive, in a folder or by upload."""
    with scratch_folder() as scratch:
        folder = Path(scratch.path, files[0].path.parent.name or "upload")
        folder.mkdir()
        for file in files:
            with file.open() as content, (folder / file.name).open("wb") as copy:
                shutil.copyfileobj(content, copy)
        return open_community(folder)


def _passed_over(files: list[SourceFile]) -> str:
    """Name the files, and a folder in place of its many. Only those who may see the input's files get such a note."""
    folders: dict[PurePosixPath, list[SourceFile]] = {}
    for file in sorted(files, key=lambda file: (file.path.suffix.lower() not in _DATA_SUFFIXES, file.parts)):
        folders.setdefault(file.path.parent, []).append(file)
    names = []
    for folder, own in folders.items():
        names += [_shown(file.path) for file in own[:_NAMED_IN_A_FOLDER]]
        if more := len(own[_NAMED_IN_A_FOLDER:]):
            names.append(f"{more:,} more in {_shown(folder)}" if folder.parts else f"{more:,} more")
    names[_NAMED_IN_ALL:] = ["others"] if names[_NAMED_IN_ALL:] else []
    return f"Passed over {counted(len(files), 'file')} that the export's reader has no use for: {listed(names)}."


def _shown(path: PurePosixPath) -> str:
    """A file's name may hold an address, or a phone number in any spelling."""
    return re.sub(r"\+?\d(?:[^\w/]{0,2}_?\d){8,}", "…", EMAIL.sub("…", str(path)))


_NAMED_IN_A_FOLDER, _NAMED_IN_ALL = 5, 30
_DATA_SUFFIXES = {".json", ".xml", ".sql", ".db", *TABLE_SUFFIXES}  # named first, as they may hold messages
