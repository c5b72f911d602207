"""Read the tables of one import into a collector."""

from collections.abc import Iterable

from socroles_core.common import Progress, listed, silent
from socroles_core.community import Collector
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.fields import TABLE_FIELDS, is_known, map_key
from socroles_core.readers.table.formats import is_table, read_sheets
from socroles_core.readers.table.kinds import is_titled_messages, titled_kind
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.mapping import check_columns, checked_fields, quoted
from socroles_core.readers.table.rows import Rows
from socroles_core.readers.table.sheet import Request, Sheet, name_key
from socroles_core.readers.table.threads import link_starters
from socroles_core.settings import Reading

DATA_EXPLORER_CAP = 10_000
_TALK = {"text", "thread_id", "parent_id", "recipient_id"}


def looks_like_table(file: SourceFile) -> bool:
    """Whether `read_tables` is the one to read the file, or to say what is wrong with it."""
    return is_table(file, Request(is_known))


def request_for(settings: Reading, progress: Progress = silent, rows: int | None = None) -> Request:
    mapped = set(map(name_key, settings.map.values())) - {""}
    return Request(lambda cell: is_known(cell) or name_key(cell) in mapped, settings.encoding, rows, progress)


def read_tables(
    files: Iterable[SourceFile], collector: Collector, settings: Reading, progress: Progress = silent
) -> None:
    """Read tables of messages, with any of members, reactions and threads. They are read together, since one may
    say who a name in another is, or in which order its dates are written."""
    corrections = checked_fields(settings.map)
    request = request_for(settings, progress)
    sheets = [sheet for file in sorted(files, key=lambda file: file.path) for sheet in read_sheets(file, request)]
    if not sheets:
        return
    try:
        check_columns(corrections, sheets)
    except InputError:
        if not collector.is_update:
            raise
        collector.note("The newer table lacks a column that the saved mapping names, so that field was guessed.")
    layouts = _usable(_layouts(sheets, corrections), collector)
    link_starters(layouts)
    for layout in layouts:
        collector.skip("repeated header", layout.sheet.repeated_headers)
        for note in layout.notes:
            collector.note(note)
        if layout.sheet.rows == DATA_EXPLORER_CAP:
            collector.note(
                f"{layout.sheet.name} has exactly 10,000 rows, which is where Discourse's Data Explorer cuts a result "
                "off. If it came from there, export the further pages too and open them together."
            )
    Rows(layouts, collector, settings, progress).collect()


def _layouts(sheets: list[Sheet], corrections: dict[str, str]) -> list[Layout]:
    """Each sheet's layout. A table with little more than people and dates is judged by the company it keeps."""
    layouts = [Layout(sheet, corrections) for sheet in sheets]
    messages = [layout for layout in layouts if layout.kind == "messages" and not layout.missing]
    has_talk = any(_TALK & layout.mapping.keys() for layout in messages)

    def revised(layout: Layout) -> Layout:
        if has_talk and layout in messages and not _TALK & layout.mapping.keys() and not titled_kind(layout.sheet):
            other = Layout(layout.sheet, corrections, "members")
            return other if not other.missing and _lists_each_once(other) else layout
        if not messages and (layout.kind == "threads" or (layout.kind == "members" and not _lists_each_once(layout))):
            other = Layout(layout.sheet, corrections, "messages")
            return layout if other.missing else other
        return layout

    return list(map(revised, layouts))


def _lists_each_once(layout: Layout) -> bool:
    members = layout.cells("member_id")
    return len(members.unique()) == len(members)


def _usable(layouts: list[Layout], collector: Collector) -> list[Layout]:
    """Tables that are about something else are passed over, as long as one holds messages."""
    usable = [layout for layout in layouts if not layout.missing and layout.sheet.rows]
    has_messages = any(layout.kind == "messages" for layout in usable)
    for layout in sorted(layouts, key=lambda layout: len(layout.missing)):
        if layout in usable:
            continue
        is_meant = layout.kind == "messages" and "text" in layout.mapping and len(layout.missing) == 1
        if is_meant or not has_messages:
            raise _refusal(layout)
        cause = f"no column for {_labels(layout)} was found" if layout.missing else "it has no rows"
        collector.note(f"{layout.sheet.name} was not read: {cause}.")
    for layout in _logs(usable):
        usable.remove(layout)
        collector.note(f"{layout.sheet.name} was not read: beside tables with text, it seems to hold no messages.")
    if not has_messages:
        raise InputError(
            f"{usable[0].sheet.name} is a table of {usable[0].kind}, and no table of messages came with it. "
            "Add one that has an author and a time in each row."
        )
    return usable


def _logs(layouts: list[Layout]) -> list[Layout]:
    """A database's bookmarks, visits and the like, which have a member and a time but nothing that was said."""
    messages = [layout for layout in layouts if layout.kind == "messages"]
    written = {name_key(column) for each in messages if "text" in each.mapping for column in each.sheet.columns}
    return [
        layout
        for layout in messages
        if written
        and not is_titled_messages(layout.sheet)
        and not {"text", "title", "parent_id", "recipient_id"} & layout.mapping.keys()
        and not written.issuperset(map(name_key, layout.sheet.columns))
    ]


def _refusal(layout: Layout) -> InputError:
    sheet = layout.sheet
    if not layout.missing:
        return InputError(f"{sheet.name} has a header but no rows. Export it again.")
    options = " ".join(f"--map {map_key(layout.kind, name)}=COLUMN" for name in layout.missing)
    return InputError(
        f"{sheet.name}: no column for {_labels(layout)} was found among {quoted(sheet.columns)}. "
        f"If this is a table of {layout.kind} with a header row, name the column with {options}."
    )


def _labels(layout: Layout) -> str:
    return listed((f"the {TABLE_FIELDS[layout.kind][name].label.lower()}" for name in layout.missing), "or")
