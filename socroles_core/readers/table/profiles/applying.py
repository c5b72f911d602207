"""Recognise a software's tables among the sheets, and work out the columns that its profile defines."""

import re
from typing import Any, NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
from duckdb.func import PythonUDFType

from socroles_core.common import listed
from socroles_core.readers.table.profiles import Table, profiles
from socroles_core.readers.table.sheet import Sheet, name_key
from socroles_core.readers.table.values import by_value, ids, present
from socroles_core.scratch import scratch_folder

_MACROS = """
CREATE MACRO yes(cell) AS coalesce(lower(cell) IN ('1', '1.0', 't', 'true', 'yes'), false);
CREATE MACRO given(cell) AS coalesce(NOT regexp_full_match(lower(cell), '[0 :.-]*|f|false|no'), false);
"""
# Where a profile finds no text or no author, a guess would bring back what it has just left out.
_NEVER_GUESSED = ("text", "author", "author_id")


class Match(NamedTuple):
    table: Table
    mapping: dict[str, str]  # field -> column; empty for a field that stays unread

    def is_mark(self, column: str) -> bool:
        """Whether the profile has said what this column tells of a row's state."""
        formulas = " ".join(sql for name, sql in self.table.fields.items() if name.startswith(("is_", "moderation")))
        return name_key(column) in map(name_key, re.findall(r"\w+", f"{formulas} {self.table.ignored}"))


def apply_profiles(sheets: list[Sheet]) -> dict[Sheet, Match]:
    """The sheets that are some software's tables. Each gains the columns that its profile works out."""
    matches: dict[Sheet, Match] = {}
    for tables in profiles().values():
        found = {}
        for sheet in sheets:
            fitting = [table for table in tables if table.fits(sheet.titles[0], sheet.columns)]
            if fitting and sheet not in matches:
                found[sheet] = Match(fitting[0], {})
        if any(match.table.kind == "messages" for match in found.values()):
            _derive(tables, found)
            matches |= found
            _note_missing(tables, found)
    return matches


def _note_missing(tables: list[Table], found: dict[Sheet, Match]) -> None:
    came = {match.table for match in found.values()}
    if absent := [table.name for table in tables if table.tells_private and table not in came]:
        next(sheet for sheet, match in found.items() if match.table.kind == "messages").note(
            f"Only {tables[0].software}'s {listed(absent)} can tell which sections are closed to members. Unless the "
            f"export holds public sections only, add {'that table' if len(absent) == 1 else 'those tables'}."
        )


def _derive(tables: list[Table], found: dict[Sheet, Match]) -> None:
    formulas = [formula for table in tables for formula in table.fields.values() if formula not in table.columns]
    used = set(re.findall(r"\w+", " ".join([*formulas, *tables[0].views.values()])))
    own = {table: [sheet for sheet, match in found.items() if match.table is table] for table in tables}
    with scratch_folder() as scratch:
        config: dict[str, Any] = {"threads": 1, "memory_limit": "1GB", "temp_directory": str(scratch.path)}
        with duckdb.connect(config=config) as database:
            database.execute(_MACROS)
            database.create_function("from_bytes", _from_bytes, ["VARCHAR"], "VARCHAR", type=PythonUDFType.ARROW)
            for table in tables:
                words = re.findall(r"\w+", " ".join(table.fields.get(name, "") for name in ("text", "author")))
                database.register(
                    table.name, _cells(own[table], [name for name in table.columns if name in used], words)
                )
            for name, query in tables[0].views.items():
                database.execute(f"CREATE VIEW {name} AS {query}")
            for table in filter(own.__getitem__, tables):
                selected = "".join(f', ({sql})::VARCHAR AS "={name}"' for name, sql in _formulas(table).items())
                query = f'SELECT source_row{selected} FROM "{table.name}" own ORDER BY source_row'
                derived, start = database.sql(query).to_arrow_table(), 0
                for sheet in own[table]:
                    found[sheet].mapping.update(_mapping(table, sheet, derived.slice(start, sheet.rows)))
                    start += sheet.rows


def _formulas(table: Table) -> dict[str, str]:
    return {name: sql for name, sql in table.fields.items() if sql and sql not in table.columns}


def _mapping(table: Table, sheet: Sheet, derived: pa.Table) -> dict[str, str]:
    columns, mapping = _columns(sheet), {}
    for name, sql in table.fields.items():
        needed = set(re.findall(r"\w+", sql)).intersection(table.columns)
        if needed and "source_file" not in sql and not any(name_key(column) in columns for column in needed):
            continue
        if name not in _formulas(table):
            mapping[name] = sql and columns[name_key(sql)]
        elif derived[f"={name}"].null_count < sheet.rows or name in _NEVER_GUESSED:
            mapping[name] = f"{name} ({table.software})"
            sheet.add_column(mapping[name], derived[f"={name}"])
    return mapping


def _columns(sheet: Sheet) -> dict[str, str]:
    return {name_key(column): column for column in sheet.columns[::-1]}


def _cells(sheets: list[Sheet], names: list[str], verbatim: list[str]) -> pa.Table:
    """The sheets as one table, with the order of the rows and the last two parts of each one's file name."""
    chunks: dict[str, list[pa.Array]] = {name: [] for name in [*names, "source_file"]}
    for sheet in sheets:
        columns = _columns(sheet)
        for name in names:
            cells = map(present, sheet.column(columns.get(name_key(name), "")).chunks)
            chunks[name] += cells if name in verbatim else map(ids, cells)  # a state saved as 1.0 is 1
        files = pa.array(["/".join(file.with_suffix("").parts[-2:]) for file in sheet.files])
        chunks["source_file"].append(files.take(sheet.file_numbers()))
    table = pa.table({name: pa.chunked_array(cells, pa.string()) for name, cells in chunks.items()})
    return table.append_column("source_row", pa.array(np.arange(len(table))))


def _from_bytes(cells: pa.ChunkedArray) -> pa.Array:
    """Text in which each byte of UTF-8 was written as a character of its own."""

    def mended(cell: str) -> str:
        try:
            return cell.encode("latin-1").decode()
        except UnicodeError:
            return cell

    return by_value(cells.combine_chunks(), mended, pa.string())
