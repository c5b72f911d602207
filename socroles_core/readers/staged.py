"""Turn the rows of some parts into columns, and write them where the merge finds them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from socroles_core.community.policy import admitted
from socroles_core.community.staging import STATED, write_part
from socroles_core.notes import Note
from socroles_core.readers.identities import without_contacts
from socroles_core.readers.rows import Rows

ROWS_AT_ONCE = 1000  # made into columns while they are still in the processor's cache
_safe_name = lru_cache(maxsize=50_000)(without_contacts)  # a member's name comes with each of their posts


class Receipt(NamedTuple):
    """All that goes back from a worker."""

    files: set[int]  # those that held any message
    skipped: Counter[str]
    notes: set[Note]
    findings: list[Any]


class Stated(NamedTuple):
    """The rows of one part, with its file's number and name."""

    file: int
    name: str
    rows: Rows


def stage(folder: Path, number: int, parts: Iterable[Stated]) -> Receipt:
    """Write the rows as the part `number` of each table."""
    receipt, names = Receipt(set(), Counter(), set(), []), {}
    pieces: dict[str, list[pa.Table]] = {table: [] for table in STATED}
    for some in _in_groups(parts):
        for table in STATED:
            pieces[table] += _columns(table, some)
        for file, name, rows in some:
            names[file] = name
            if rows.messages or rows.skipped:
                receipt.files.add(file)
            if rows.skipped:
                receipt.skipped.update(rows.skipped)
            receipt.notes.update(rows.notes)
            receipt.findings.extend(rows.findings)
    for table, own in pieces.items():
        if own:
            columns = pa.concat_tables(own, promote_options="default")
            write_part(folder, table, number, admitted(columns, names.__getitem__) if table == "messages" else columns)
    return receipt


def _in_groups(parts: Iterable[Stated]) -> Iterator[list[Stated]]:
    group, count = [], 0
    for part in parts:
        group.append(part)
        if (count := count + len(part.rows.messages) + len(part.rows.members)) >= ROWS_AT_ONCE:
            yield group
            group, count = [], 0
    yield group


def _columns(table: str, parts: list[Stated]) -> list[pa.Table]:
    by_part = [_members(part.rows) if table == "members" else getattr(part.rows, table) for part in parts]
    if not (records := list(chain.from_iterable(by_part))):
        return []
    given = pa.struct(map(STATED[table].field, set().union(*records)))
    files = np.repeat([part.file for part in parts], list(map(len, by_part)))
    return [pa.Table.from_struct_array(pa.array(records, given)).append_column("file", pa.array(files))]


def table_of(records: Iterable[tuple[Any, ...]], **columns: pa.DataType) -> pa.Table:
    """Tuples as a table with these columns, for a link query."""
    return pa.Table.from_struct_array(pa.array(list(records), pa.struct(columns)))


def _members(rows: Rows) -> list[dict[str, Any]]:
    members = []
    for member_id, name, *fields in rows.members:
        members.append(member := dict(fields, member_id=member_id, name=_safe_name(name)))
        if "other_name" in member:
            member["other_name"] = _safe_name(member["other_name"])
    return members
