"""Which section each message lies in, and which sections are closed.

A table of sections may mark some as private. A database of unknown software keeps its rights where we cannot read them,
so there the user names the public sections, as TABLE:SECTION in the setting `tables`.
"""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.table.fields import MESSAGE_FIELDS, THREAD_FIELDS, candidates
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.mapping import quoted
from socroles_core.readers.table.marks import marked
from socroles_core.readers.table.sheet import DATABASE_TABLE, distinct, name_key
from socroles_core.readers.table.values import ids, present

EVERY = "*"
NO_SECTION = "(none)"
# Too unsure to name a message's section by, but reason enough to ask.
_LIKE_A_SECTION = re.compile(r"fid|(id)?(.*(forum|board|category|channel)|cat|room|space|group|course)(id|slug)?")


class _Listed(NamedTuple):
    """A row of a table of sections."""

    keys: set[str]  # its ids and names, by any of which a message may refer to it
    name: str | None
    parent: str | None
    is_closed: bool  # private, hidden or deleted


class Sections:
    """The sections of one import. `tables` is the setting of that name."""

    def __init__(self, layouts: list[Layout], tables: tuple[str, ...]) -> None:
        self._layouts = [layout for layout in layouts if not layout.missing]
        self._listed = [row for layout in self._layouts if layout.lists_sections for row in _rows_of(layout)]
        self._messages = [layout for layout in self._layouts if layout.kind == "messages"]
        self._stored = [layout for layout in self._messages if layout.sheet.format_name == DATABASE_TABLE]
        self._tables = tables
        self._answers = {entry.partition(":")[2].strip() for entry in tables if ":" in entry}

    @property
    def offered(self) -> list[str]:
        """What the setting may name, if a database has several sections."""
        names = sorted(set(self._names.values()))
        is_open_question = len(names) > 1 or len(self._listed) > 1
        return [f"{self._stored[0].sheet.part}:{name}" for name in names] if self._stored and is_open_question else []

    def ask(self) -> None:
        """Refuse to go on until the user has said which of several sections are public."""
        if self._answers or not self.offered:
            return
        first = self._stored[0].sheet
        others = "".join(f",{entry}" for entry in self._tables if entry.lower() != first.part.lower())
        forms = (f"{first.part}:NAME,{first.part}:NAME{others}", f"{first.part}:{EVERY}{others}")
        if set(self._names) == {NO_SECTION}:
            raise InputError(
                f"{first.file} is from no known software. It is not clear which of its sections are public, and no "
                "column says which one a message is in. Name that column, or export the public messages as a table.",
                Remedy("If all sections are public, say so", "tables", forms[1:]),
            )
        raise InputError(
            f"{first.file} is from no known software, so it is not clear which of its sections are public: "
            f"{quoted(sorted(set(self._names.values())))}.",
            Remedy("Name the public ones", "tables", forms),
        )

    def is_closed(self, layout: Layout) -> pa.Array | None:
        """For each message, whether its section is closed. None where no section is."""
        closed = self._marked_private | (self._not_named if layout in self._stored else set())
        return pc.is_in(self._sections[layout], pa.array(closed, pa.string())) if closed else None

    @cached_property
    def _marked_private(self) -> set[str]:
        """The sections that their table calls private or hidden, and all below them."""
        closed: set[str] = set()
        while more := [
            row for row in self._listed if (row.is_closed or row.parent in closed) and not row.keys <= closed
        ]:
            closed.update(*(row.keys for row in more))
        return closed

    @cached_property
    def _not_named(self) -> set[str]:
        if not self._answers or EVERY in self._answers:
            return set()
        if unknown := self._answers - {*self._names, *self._names.values()}:
            raise InputError(
                f'{self._stored[0].sheet.file}: there is no section "{min(unknown)}". '
                f"The sections are {quoted(sorted(set(self._names.values())))}.",
                Remedy("Name the public ones", "tables", ("TABLE:NAME,TABLE:NAME",)),
            )
        return {key for key, name in self._names.items() if self._answers.isdisjoint((key, name))}

    @cached_property
    def _names(self) -> dict[str, str]:
        """For each section that a database's messages lie in, a name that is its own and fits into a list."""
        used = distinct(self._sections[layout] for layout in self._stored).to_pylist()
        listed = {key: row.name for row in self._listed for key in row.keys}
        names = {key: (listed.get(key) or key).replace(",", "") for key in used}
        uses = Counter(names.values())
        return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}

    @cached_property
    def _sections(self) -> dict[Layout, pa.Array]:
        """Each message's section: its own, or else that of its thread, or else that of what it answers."""
        lists = [layout for layout in self._layouts if layout.kind == "threads" and not layout.lists_sections]
        placed = {
            layout: pa.table({"thread": _threads(layout), "section": _own_sections(layout)})
            for layout in lists + self._messages
        }
        known = pa.concat_tables(placed.values()).drop_null()
        found = {}
        for layout in self._messages:
            of_thread = known["section"].take(pc.index_in(placed[layout]["thread"], known["thread"].combine_chunks()))
            sections = pc.coalesce(placed[layout]["section"], of_thread).combine_chunks()
            found[layout] = _inherited(layout, sections).fill_null(NO_SECTION)
        return found


def _rows_of(layout: Layout) -> list[_Listed]:
    sheet = layout.sheet

    def cells(column: str | None) -> list[str | None]:
        return ids(present(sheet.column(column or "").combine_chunks())).to_pylist()

    # Beside an id of its own, a forum's category_id is another table's.
    own_id = layout.mapping.get("thread_id")
    spellings = candidates(THREAD_FIELDS["section"], sheet.columns)
    spellings = [column for column in spellings if not (own_id and name_key(column).endswith("id"))]
    name = layout.mapping.get("title") or next(iter(spellings), None)
    numbers = [column for column in spellings if column != name][:1]
    parent = next(iter(candidates(MESSAGE_FIELDS["parent_id"], sheet.columns)), None)
    is_closed = np.zeros(sheet.rows, bool)
    for mark in layout.mapping.keys() & {"is_private", "is_deleted"} if sheet.rows else ():
        marks = pa.chunked_array([marked(layout, mark, batch) for batch in layout.batches(mark)])
        is_closed |= marks.fill_null(False).to_numpy()
    keys = [set(filter(None, row)) for row in zip(*map(cells, [own_id, name, *numbers]), strict=True)]
    return list(map(_Listed, keys, cells(name), cells(parent), is_closed))


def _own_sections(layout: Layout) -> pa.Array:
    unread = (column for column in layout.sheet.columns if column not in layout.mapping.values())
    alike = (
        column for column in unread if "section" not in layout.stated and _LIKE_A_SECTION.fullmatch(name_key(column))
    )
    return ids(present(layout.sheet.column(layout.mapping.get("section") or next(alike, "")).combine_chunks()))


def _threads(layout: Layout) -> pa.Array:
    """Without a column for its thread, a post starts one."""
    name = next((name for name in ("thread_id", "message_id") if name in layout.mapping), None)
    return layout.ids(name).combine_chunks() if name else pa.nulls(layout.sheet.rows, pa.string())


def _inherited(layout: Layout, sections: pa.Array) -> pa.Array:
    if {"message_id", "parent_id"} <= layout.mapping.keys() and 0 < sections.null_count < len(sections):
        parents, own_ids = (layout.ids(name).combine_chunks() for name in ("parent_id", "message_id"))
        above = pc.index_in(parents, own_ids, skip_nulls=True)
        for _ in range(len(sections).bit_length()):  # each round looks twice as far up
            sections, above = pc.coalesce(sections, sections.take(above)), above.take(above)
    return sections
