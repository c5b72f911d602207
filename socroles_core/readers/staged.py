"""Turn the rows of some parts into columns, and write them where the merge finds them."""

from collections import Counter
from collections.abc import Iterable, Sequence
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

_safe_name = lru_cache(maxsize=50_000)(without_contacts)  # a member's name comes with each of their posts


class Receipt(NamedTuple):
    """All that goes back from a worker."""

    files: set[int]  # those that held any message
    skipped: Counter[str]
    notes: set[Note]
    findings: list[Any]


def stage(folder: Path, number: int, parts: Sequence[tuple[int, str, Rows]]) -> Receipt:
    """Write the rows, each given with its file's number and name, as the part `number` of each table."""
    names = {file: name for file, name, _ in parts}
    for table, schema in STATED.items():
        by_part = [_members(rows) if table == "members" else getattr(rows, table) for *_, rows in parts]
        if records := list(chain.from_iterable(by_part)):
            given = pa.struct(map(schema.field, set().union(*records)))
            files = np.repeat([file for file, *_ in parts], list(map(len, by_part)))
            columns = pa.Table.from_struct_array(pa.array(records, given)).append_column("file", pa.array(files))
            write_part(folder, table, number, admitted(columns, names.__getitem__) if table == "messages" else columns)
    receipt = Receipt({file for file, _, rows in parts if rows.messages or rows.skipped}, Counter(), set(), [])
    for *_, rows in parts:
        receipt.skipped.update(rows.skipped)
        receipt.notes.update(rows.notes)
        receipt.findings.extend(rows.findings)
    return receipt


def table_of(records: Iterable[tuple[Any, ...]], **columns: pa.DataType) -> pa.Table:
    """Tuples as a table with these columns, for a link query."""
    return pa.Table.from_struct_array(pa.array(list(records), pa.struct(columns)))


def _members(rows: Rows) -> list[dict[str, Any]]:
    members = [dict(fields, member_id=member_id, name=_safe_name(name)) for member_id, name, *fields in rows.members]
    for member in members:
        member["other_name"] = _safe_name(member.get("other_name"))
    return members
