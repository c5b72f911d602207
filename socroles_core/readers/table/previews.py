"""What the dashboard shows of a table before it is read, and a table to start from."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd
import pyarrow as pa

from socroles_core.common import Progress, silent
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.databases import Databases
from socroles_core.readers.table.fields import is_known, map_key
from socroles_core.readers.table.formats import read_sheets
from socroles_core.readers.table.formats.records import NoRecords
from socroles_core.readers.table.importing import layouts_of, request_for
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.mapping import checked_fields
from socroles_core.readers.table.sections import Sections
from socroles_core.readers.table.sheet import Sheet
from socroles_core.settings import Reading

READ_WHOLE_BYTES = 16 << 20
GUESSED_FROM_ROWS = 20_000
SHOWN_ROWS = 10


@dataclass(frozen=True, eq=False)
class TablePreview:
    name: str
    kind: str  # a key of FIELDS
    columns: tuple[str, ...]
    rows: pd.DataFrame  # the first few, as text
    mapping: dict[str, str]  # field -> column, with the fields as FIELDS names them
    missing: tuple[str, ...]  # required fields without a column
    has_header: bool  # whether `columns` are known to be names; otherwise they may be the first row of data


def preview(file: SourceFile, settings: Reading, beside: Iterable[SourceFile] = ()) -> list[TablePreview]:
    """Each table of the file as the reader would map it, with `settings.map` and the files `beside` it.

    Of a large file, only the first rows are looked at.
    """
    beside = list(beside)

    def sheets_of(each: SourceFile) -> list[Sheet]:
        request = request_for(settings, rows=GUESSED_FROM_ROWS if each.size > READ_WHOLE_BYTES else None)
        return read_sheets(each, replace(request, is_only_file=not beside))

    sheets = sheets_of(file)
    for other in beside:
        with suppress(NoRecords):
            sheets += sheets_of(other)
    layouts = layouts_of(sheets, checked_fields(settings.map))
    return [_preview(layout) for layout in layouts if layout.sheet.file == file.path and not layout.is_unlisted]


def preview_databases(
    files: Sequence[SourceFile], settings: Reading, progress: Progress = silent
) -> tuple[list[str], list[TablePreview]]:
    """The names of the tables that the user may choose among, and the chosen tables as the reader would map them.

    Where the public sections are to be chosen too, the names of the form TABLE:SECTION follow.

    Any row of a backup may be private, so none is shown. Known software needs no mapping, and gives no tables.
    """
    databases = Databases(files, settings, progress)
    try:
        choice = databases.choice()
    except InputError:
        return databases.offered, []
    if choice.software:
        return databases.offered, []
    with databases.sheets(choice) as sheets:
        layouts = layouts_of(sheets, checked_fields(settings.map))
        found = [replace(each, rows=pd.DataFrame(columns=list(each.columns))) for each in map(_preview, layouts)]
        return databases.offered + Sections(layouts, settings.tables).offered, found


def _preview(layout: Layout) -> TablePreview:
    sheet = layout.sheet
    first = next(sheet.batches(sheet.columns), dict.fromkeys(sheet.columns, pa.array([], pa.string())))
    return TablePreview(
        sheet.name,
        layout.kind,
        tuple(sheet.columns),
        pa.table(first).slice(0, SHOWN_ROWS).to_pandas().fillna(""),
        {map_key(layout.kind, name): column for name, column in layout.mapping.items()},
        tuple(map_key(layout.kind, name) for name in layout.missing),
        sum(map(is_known, sheet.columns)) >= 2,
    )


def template_csv() -> str:
    """A small table of made-up messages. Only author and created_at are required."""
    return """\
message_id,author,created_at,thread_id,parent_id,section,title,text,likes
1,Ana,2024-03-01 09:15,1,,Vegetables,Tomatoes in the shade?,My plot gets four hours of sun. Is that enough?,2
2,Ben,2024-03-01 10:02,1,1,Vegetables,,"Cherry tomatoes do well there, in my experience.",5
3,Ana,2024-03-01 10:30,1,2,Vegetables,,"Thank you, I will try them!",1
4,Chidi,2024-03-14 18:45,2,,Tools,Sharing a tiller,Would anyone like to share the cost of one?,0
5,Ben,2024-03-15 07:20,2,4,Tools,,Count me in. @Ana might join too.,3
6,Ana,2024-04-02 12:00,2,5,Tools,,Gladly.,1
"""
