"""What a database holds, without its rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

Cell = str | None


@dataclass(eq=False)
class StoredTable:
    schema: str  # or the database, in a dump of several
    name: str
    columns: list[str]
    binary: set[str] = field(default_factory=set)  # the columns that may hold any bytes
    rows: int = 0


@dataclass
class Outline:
    tables: list[StoredTable]
    may_be_cut: bool = False  # written by a program that does not mark a backup's end
    characters: int = 0
    is_whole: bool = False  # known to hold every row of its tables


Wanted = Mapping[StoredTable, Sequence[str]]  # the columns to read
StoredRows = Iterator[tuple[StoredTable, list[Cell]]]
