"""Tables in which each row repeats a topic beside a message, and a prefix tells their columns apart."""

import re
from collections import defaultdict
from typing import NamedTuple

import pyarrow as pa

from socroles_core.readers.table.fields import MESSAGE_FIELDS, candidates
from socroles_core.readers.table.sheet import Sheet

_PREFIXED = re.compile(r"([^\W_][a-z]*|[A-Z]+)(?:[ ._-]+|(?<=[a-z])(?=[A-Z]))(.+)")
_OF_THE_THREAD = ("thread_id", "section", "title", "tags", "url", "is_private", "is_deleted")

Family = dict[str, str]  # a column's name without the prefix -> the column


class Families(NamedTuple):
    """The columns of the row's own message, and those of what it repeats."""

    own: Family = {}  # noqa: RUF012
    repeated: tuple[Family, ...] = ()

    def candidates(self, name: str, found: list[str]) -> list[str]:
        """The columns for a field, given those that its names alone find."""
        if not self.own:
            return found
        if name == "thread_id":
            return found + [column for family in self.repeated for column in _columns(family, "message_id")]
        if name in _OF_THE_THREAD or not self.repeated:
            return list(dict.fromkeys(found + _columns(self.own, name)))
        foreign = {column for family in self.repeated for column in family.values()}
        return [column for column in dict.fromkeys(_columns(self.own, name) + found) if column not in foreign]


def families_of(sheet: Sheet) -> Families:
    """Of the groups of columns that have an author and a time, the message's own is the one that repeats least."""
    groups: dict[str, Family] = defaultdict(dict)
    for column in sheet.columns:
        if parts := _PREFIXED.fullmatch(column):
            groups[parts[1]][parts[2]] = column
    families = [family for family in groups.values() if _stamp(family)]
    if not any(_columns(family, "text") for family in families):
        return Families()
    prefixed = {column for family in families for column in family.values()}
    plain = {column: column for column in sheet.columns if column not in prefixed}
    families += [plain] if _stamp(plain) else []

    def merit(family: Family) -> tuple[int, bool]:
        stamps = pa.table({column: sheet.column(column) for column in _stamp(family)})
        return len(stamps.group_by(stamps.column_names).aggregate([])), bool(_columns(family, "text"))

    own, *others = sorted(families, key=merit, reverse=True) if families[1:] else families
    if own is plain or not _columns(own, "text") or (others and merit(others[0]) == merit(own)):
        return Families()
    return Families(own, tuple(others))


def _stamp(family: Family) -> list[str]:
    """Its columns for the author and the time; none unless it has both."""
    authors, times = _columns(family, "author_id") + _columns(family, "author"), _columns(family, "created_at")
    return [authors[0], times[0]] if authors and times else []


def _columns(family: Family, name: str) -> list[str]:
    return [family[bare] for bare in candidates(MESSAGE_FIELDS[name], list(family))]
