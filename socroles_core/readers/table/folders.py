"""The sheets of many files. An export with a file for each thread is read as the few tables that it is.

Guessing a sheet's columns and taking it in costs about a hundredth of a second, however few its rows.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache

from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.formats import read_sheets
from socroles_core.readers.table.formats.records import NoRecords
from socroles_core.readers.table.kinds import KIND_BY_WORD, is_titled_messages, is_titled_private, title_words
from socroles_core.readers.table.profiles import profiles
from socroles_core.readers.table.sheet import Request, Sheet, name_key

FEW_FILES = 20  # so many may have been gathered by hand, each with its own order of dates, and are judged one by one


def sheets_of(files: Sequence[SourceFile], request: Request) -> tuple[list[Sheet], list[NoRecords]]:
    """The files' sheets, with small ones of one layout joined, and the errors of JSON files that hold no table."""
    request = replace(request, is_only_file=len(files) == 1)
    sheets: list[Sheet] = []
    strays: list[NoRecords] = []
    first_of: dict[Hashable, Sheet] = {}
    for file in sorted(files, key=lambda file: file.parts):
        try:
            own = read_sheets(file, request)
        except NoRecords as stray:
            strays.append(stray)
            continue
        for sheet in own:
            may_join = len(files) > FEW_FILES and sheet.is_small
            first = first_of.setdefault(_likeness(sheet), sheet) if may_join else sheet
            if first is sheet:
                sheets.append(sheet)
            else:
                first.absorb(sheet)
    return sheets, strays


def _likeness(sheet: Sheet) -> Hashable:
    """All that decides how a sheet is read, but for its cells."""
    shape = sheet.format_name, sheet.part, frozenset(sheet.columns), sheet.is_nested, sheet.holds
    words = tuple(word for word in title_words(sheet) if word in KIND_BY_WORD or word.startswith("poll"))
    title = name_key(sheet.titles[0])
    known_as = title.endswith(_table_names()) and tuple(filter(title.endswith, _table_names()))
    return shape, words, known_as, is_titled_messages(sheet), is_titled_private(sheet)


@cache
def _table_names() -> tuple[str, ...]:
    return tuple({name_key(table.name) for tables in profiles().values() for table in tables})
