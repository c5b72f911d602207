"""The rows of some parts as columns, in which form they leave a worker and go to disk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import pyarrow as pa

from socroles_core.community.collector import check_messages
from socroles_core.community.schema import MESSAGES, REACTIONS, RETRACTIONS
from socroles_core.errors import InputError
from socroles_core.notes import Note
from socroles_core.readers.rows import Rows

_SCHEMAS = {"messages": MESSAGES, "reactions": REACTIONS, "retractions": RETRACTIONS}


class Origin(NamedTuple):
    """The file that a part is of. Two files may have one name."""

    number: int
    name: str


@dataclass
class Packed:
    starts: list[tuple[Origin, int]] = field(default_factory=list)  # each part's first row among the messages
    tables: dict[str, pa.Table] = field(default_factory=dict)
    members: dict[tuple[Any, ...], None] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: set[Note] = field(default_factory=set)

    @classmethod
    def of(cls, parts: Sequence[tuple[Origin | None, Rows]]) -> Self:
        packed, first_row = cls(), 0
        for origin, rows in parts:
            if origin and (rows.messages or rows.skipped):
                packed.starts.append((origin, first_row))
            first_row += len(rows.messages)
            packed.members |= rows.members
            packed.skipped.update(rows.skipped)
            packed.notes |= rows.notes
        for table, schema in _SCHEMAS.items():
            if records := [record for _, rows in parts for record in getattr(rows, table)]:
                packed.tables[table] = pa.Table.from_struct_array(pa.array(records, pa.struct(schema)))
        if "messages" in packed.tables:
            packed._check()
        return packed

    def _check(self) -> None:
        """All at once, and file by file only to name the one at fault."""
        messages = self.tables["messages"]
        try:
            check_messages(messages, "")
        except InputError:
            ends = [*(first_row for _, first_row in self.starts[1:]), len(messages)]
            for (origin, first_row), end in zip(self.starts, ends, strict=False):
                check_messages(messages[first_row:end], origin.name)
