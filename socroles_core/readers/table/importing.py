"""Read the tables of one import into a collector."""

from collections.abc import Iterable, Sequence

from socroles_core.common import Progress, counted, listed, silent
from socroles_core.community import Collector
from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.databases import Databases
from socroles_core.readers.table.fields import TABLE_FIELDS, is_known, map_key
from socroles_core.readers.table.folders import sheets_of
from socroles_core.readers.table.formats import is_table
from socroles_core.readers.table.kinds import is_titled_messages, is_titled_private, titled_kind
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.linking import link_tables
from socroles_core.readers.table.mapping import check_columns, checked_fields, quoted
from socroles_core.readers.table.profiles.applying import Match, apply_profiles
from socroles_core.readers.table.rows import TableImport
from socroles_core.readers.table.sections import Sections
from socroles_core.readers.table.sheet import DATABASE_TABLE, Request, Sheet, name_key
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
    files: Iterable[SourceFile],
    collector: Collector,
    settings: Reading,
    progress: Progress = silent,
    databases: Sequence[SourceFile] = (),
) -> None:
    """Read tables of messages, with any of members, reactions and threads, from files and from databases. They are
    read together, since one may say who a name in another is, or in which order its dates are written."""
    sheets, strays = sheets_of(list(files), request_for(settings, progress))
    if strays and not (sheets or databases):
        raise strays[0]
    if strays:
        collector.note(f"Passed over {counted(len(strays), 'JSON file')} without a list of records.")
    if databases:
        stored = Databases(databases, settings, progress)
        choice = stored.choice()
        for note in choice.notes:
            collector.note(note.text, note.remedy)
        with stored.sheets(choice) as chosen:
            _collect_sheets(sheets + chosen, collector, settings, progress, is_unknown=not choice.software)
    elif sheets:
        _collect_sheets(sheets, collector, settings, progress)


def _collect_sheets(
    sheets: list[Sheet], collector: Collector, settings: Reading, progress: Progress, is_unknown: bool = False
) -> None:
    corrections = checked_fields(settings.map)
    layouts = layouts_of(sheets, corrections)
    try:
        check_columns(corrections, sheets)
    except InputError:
        if not collector.is_update:
            raise
        collector.note("The newer table lacks a column that the saved mapping names, so that field was guessed.")
    layouts = _usable(layouts, collector)
    if is_unknown and not settings.private_messages:
        Sections(layouts, settings.tables).ask()
    for layout in layouts:
        collector.skip("repeated header", layout.sheet.repeated_headers)
        for note in layout.notes:
            collector.note(note.text, note.remedy)
        if layout.sheet.rows == DATA_EXPLORER_CAP and layout.sheet.format_name != DATABASE_TABLE:
            collector.note(
                f"{layout.sheet.name} has exactly 10,000 rows, which is where Discourse's Data Explorer cuts a result "
                "off. If it came from there, export the further pages too and open them together."
            )
    TableImport(layouts, collector, settings, progress).collect()


def layouts_of(sheets: list[Sheet], corrections: dict[str, str]) -> list[Layout]:
    """Each sheet's layout, but for those that a profile only looks up. Preview and reader both go by these.

    A table with little more than people and dates counts as messages only if no other table holds any.
    """
    matches = apply_profiles(sheets)
    sheets = [sheet for sheet in sheets if sheet not in matches or matches[sheet].table.kind]
    layouts = [Layout(sheet, corrections, match=matches.get(sheet)) for sheet in sheets]
    for layout in layouts:
        layout.is_unlisted = not layout.software and _is_unlisted(layout, matches)
    messages = [layout for layout in layouts if layout.kind == "messages" and not layout.missing]
    has_talk = any(_TALK & layout.mapping.keys() for layout in messages)

    def revised(layout: Layout) -> Layout:
        if layout.software or layout.sheet.holds or layout.is_unlisted:
            return layout
        if has_talk and layout in messages and not _TALK & layout.mapping.keys() and not titled_kind(layout.sheet):
            other = Layout(layout.sheet, corrections, "members")
            return other if not other.missing and _lists_each_once(other) else layout
        if not messages and (layout.kind == "threads" or (layout.kind == "members" and not _lists_each_once(layout))):
            other = Layout(layout.sheet, corrections, "messages")
            return layout if other.missing else other
        return layout

    layouts = list(map(revised, layouts))
    link_tables([layout for layout in layouts if not layout.missing])
    return layouts


def _is_unlisted(layout: Layout, matches: dict[Sheet, Match]) -> bool:
    """Whether it is another table of a known database, such as its drafts, logs or old versions of posts."""
    if layout.kind != "messages" or is_titled_private(layout.sheet):
        return False
    prefixes = {match.table.prefix_in(sheet.titles[0]) for sheet, match in matches.items()} - {None}
    is_database = len({match.table for match in matches.values()}) > 1
    title = name_key(layout.sheet.titles[0])
    return any(
        title.startswith(prefix) if prefix else is_database and not layout.sheet.is_nested for prefix in prefixes
    )


def _lists_each_once(layout: Layout) -> bool:
    unnamed = layout.cells("member_id").null_count
    return unnamed <= 1 and layout.sheet.variety(layout.mapping["member_id"]) + unnamed == layout.sheet.rows


def _usable(layouts: list[Layout], collector: Collector) -> list[Layout]:
    """Tables that are about something else are passed over, as long as one holds messages."""
    for layout in filter(lambda layout: layout.is_unlisted, layouts):
        collector.note(f"{layout.sheet.name} was not read: it is not among this software's tables of public messages.")
    layouts = [layout for layout in layouts if not layout.is_unlisted]
    usable = [layout for layout in layouts if not layout.missing and layout.sheet.rows]
    has_messages = any(layout.kind == "messages" for layout in usable)
    for layout in sorted(layouts, key=lambda layout: (layout.kind != "messages", len(layout.missing))):
        if layout in usable or (has_messages and layout.sheet.holds and layout.kind == "threads"):
            continue
        if has_messages and layout.sheet.format_name == DATABASE_TABLE and not layout.sheet.rows:
            continue  # the software made it, and nobody has used it
        is_meant = layout.kind == "messages" and "text" in layout.mapping and len(layout.missing) == 1
        if layout.sheet.format_name == "JSON" and not is_titled_messages(layout.sheet):
            is_meant &= len(layout.cells("text").drop_null()) > 1  # or else a stray record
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
        and not (layout.sheet.holds or is_titled_messages(layout.sheet))
        and not {"text", "title", "parent_id", "recipient_id"} & layout.mapping.keys()
        and not written.issuperset(map(name_key, layout.sheet.columns))
    ]


def _refusal(layout: Layout) -> InputError:
    sheet = layout.sheet
    if not layout.missing:
        return InputError(f"{sheet.name} has a header but no rows. Export it again.")
    action = "Name each such column, starting" if len(layout.missing) > 1 else "Name the column"
    return InputError(
        f"{sheet.name}: no column for {_labels(layout)} was found among {quoted(sheet.columns)}. "
        f"A table of {layout.kind} needs a header row.",
        Remedy(action, f"map.{map_key(layout.kind, layout.missing[0])}", ("COLUMN",)),
    )


def _labels(layout: Layout) -> str:
    return listed((f"the {TABLE_FIELDS[layout.kind][name].label.lower()}" for name in layout.missing), "or")
