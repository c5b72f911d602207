"""What is known of one software's tables, as data: a TOML file for each, with an entry for each table.

An entry goes by the table's name without any prefix, and has these keys:

kind      messages, members, reactions or threads. Without it, the table is only there to be looked up.
known_by  Column names, all of which the table has. A `|` separates alternatives.
columns   Its other columns that may be read. Nothing else is taken from a database.
fields    For each field that the columns' names would not give rightly, an SQL expression over this table and the
          profile's others. Every cell is text, a table that did not come is empty, and `''` leaves the field unread.
ignored   Columns that would pass for a mark of what is private or deleted, and are none.
only      For a column, the cells for which a row is taken from a database. Other rows may hold secrets.
tells_private   True for a table without which closed sections cannot be told from open ones.

Before the entries, `software` is the name to show, and `views` names queries that the expressions use as tables.

An expression is left out where the table has none of its columns, or where it gives nothing. A profile applies once one
of its tables of messages is recognised, and the user's own mapping outranks it.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from socroles_core.readers.table.sheet import name_key

# Profiles ask only whether these are filled, so a database's reader hands over "1" in place of the secret.
PASSWORD_COLUMNS = ("forum_password", "post_password", "password")


@dataclass(frozen=True, eq=False)
class Table:
    software: str
    name: str
    kind: str
    known_by: tuple[frozenset[str], ...]  # name keys
    columns: tuple[str, ...]
    fields: dict[str, str]
    tells_private: bool
    ignored: str
    only: dict[str, list[str]]
    views: dict[str, str]  # those of the whole profile

    def fits(self, title: str, columns: list[str]) -> bool:
        """A table that is only looked up, and known by two columns or fewer, must have its name too."""
        keys = set(map(name_key, columns))
        is_sure = self.kind or self.prefix_in(title) is not None
        return any(names <= keys and (is_sure or len(names) > 2) for names in self.known_by)

    def fits_by_columns(self, columns: list[str]) -> bool:
        """Whether it is known by more than two of these columns."""
        keys = set(map(name_key, columns))
        return any(names <= keys and len(names) > 2 for names in self.known_by)

    def listed(self, columns: list[str]) -> list[str]:
        """Those of a database table's columns that may be read."""
        keys = set(map(name_key, self.columns))
        return [column for column in columns if name_key(column) in keys]

    def prefix_in(self, title: str) -> str | None:
        """What stands before this table's name in the title; None where it ends otherwise."""
        title, name = name_key(title), name_key(self.name)
        return title.removesuffix(name) if title.endswith(name) else None


@cache
def profiles() -> dict[str, list[Table]]:
    """Each software's tables. Of two that fit a sheet, the earlier has it."""
    found = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            entries = tomllib.loads(file.read_text(encoding="utf-8"))
            software, views = entries.pop("software"), entries.pop("views", {})
            found[software] = [
                Table(
                    software,
                    name,
                    entry.get("kind", ""),
                    tuple(frozenset(map(name_key, names.split())) for names in entry["known_by"].split("|")),
                    tuple(dict.fromkeys(re.findall(r"\w+", f"{entry['known_by']} {entry.get('columns', '')}"))),
                    entry.get("fields", {}),
                    entry.get("tells_private", False),
                    entry.get("ignored", ""),
                    entry.get("only", {}),
                    views,
                )
                for name, entry in entries.items()
            ]
    return found
