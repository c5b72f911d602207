"""Choose which tables and columns of a database are read. Nothing else of it is.

For known software, its profile lists them. For any other, they are the tables that the user names, or the only one of
messages, without any column whose name suggests a secret.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from socroles_core.errors import InputError
from socroles_core.notes import Note, Remedy
from socroles_core.readers.io.databases.outline import StoredTable
from socroles_core.readers.table.fields import MESSAGE_FIELDS, candidates, lookalikes
from socroles_core.readers.table.kinds import KIND_BY_TABLE_WORD, PRIVATE_TITLE
from socroles_core.readers.table.mapping import checked_fields, find_column, quoted
from socroles_core.readers.table.profiles import Table, profiles
from socroles_core.readers.table.sheet import name_key
from socroles_core.settings import Reading

_SECRET = re.compile(
    r"pass(?!ed|ive|age)|pwd|kennwort|contrasena|hash(?!tag)|salt|token|secret|session|cookie|credential|mail|correo"
    r"|courriel|phone|mobile|add?ress|(?<!sh)ips?\b|\b(ipv\d|addr|host(name)?|t?otp|tfa|auth|nonce|pw|pin|code)\b|key\b"
)


@dataclass
class Choice:
    columns: dict[StoredTable, list[str]]
    software: str = ""
    absent: list[Table] = field(default_factory=list)  # the profile's tables that did not come with rows
    notes: list[Note] = field(default_factory=list)
    only: dict[StoredTable, dict[str, list[str]]] = field(default_factory=dict)  # as a profile's key of that name


class _Site(NamedTuple):
    """One installation of a software. A database may hold several."""

    software: str
    schema: str
    prefix: str


def is_secret(column: str) -> bool:
    """Whether a column's name suggests a credential, or a way to reach someone.

    >>> [name for name in ("posterIP", "user_password", "api_key", "author", "recipient") if is_secret(name)]
    ['posterIP', 'user_password', 'api_key']
    """
    words = re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", column)
    return bool(_SECRET.search(" ".join(map(name_key, words))))


def full_name(table: StoredTable) -> str:
    return table.name if table.schema in ("", "public") else f"{table.schema}.{table.name}"


def choose(place: str, tables: list[StoredTable], settings: Reading) -> Choice:
    """What to read of the tables of one import. `place` names their file in an error."""
    names = dict.fromkeys(entry.partition(":")[0].strip().lower() for entry in settings.tables)  # TABLE:SECTION
    named = [table for name in names for table in _named(place, name, tables)]
    sites = _sites(tables)
    asked = [site for site, own in sites.items() if not set(named).isdisjoint(own)]
    if not sites:
        return _unknown(place, tables, named, settings)
    if named and not asked:
        software = min(site.software for site in sites)
        remedy = Remedy("Name its table of posts, or none", "tables", ("NAME",))
        raise InputError(f"{place} is a database of {software}, of which only the listed tables are read.", remedy)
    site = max(asked or sites, key=lambda site: sum(table.rows for table in sites[site]))
    choice = _known(site, tables, {each.prefix for each in sites if each != site})
    if others := [full_name(max(own, key=lambda table: table.rows)) for each, own in sites.items() if each != site]:
        text = f"{place} holds several sites. {quoted(map(full_name, sites[site]))} was read, and not {quoted(others)}."
        choice.notes.append(Note(text, Remedy("To read another, name its table", "tables", ("NAME",))))
    return choice


def offered(tables: list[StoredTable]) -> list[str]:
    """The names among which the user may choose: of known software, only if it has several sites."""
    sites = _sites(tables)
    choices = [table for own in sites.values() for table in own] if sites else filter(lambda table: table.rows, tables)
    return [] if len(sites) == 1 else sorted(set(map(full_name, choices)))


def _named(place: str, name: str, tables: list[StoredTable]) -> list[StoredTable]:
    if found := [table for table in tables if full_name(table).lower() == name]:
        return found
    raise InputError(f'{place}: there is no table "{name}". The tables are {quoted(sorted(map(full_name, tables)))}.')


def _prefix(entry: Table, table: StoredTable) -> str | None:
    """What stands before the entry's name, if the table is that one."""
    return entry.prefix_in(table.name) if entry.fits(table.name, table.columns) else None


def _sites(tables: list[StoredTable]) -> dict[_Site, list[StoredTable]]:
    """Each site's tables of messages."""
    found: dict[_Site, list[tuple[Table, StoredTable]]] = defaultdict(list)
    for software, entries in profiles().items():
        for entry in entries:
            for table in tables:
                if (prefix := _prefix(entry, table)) is not None:
                    found[_Site(software, table.schema, prefix)].append((entry, table))
    sites = {
        site: [table for entry, table in pairs if entry.kind == "messages" and (pairs[1:] or _is_sure(entry, table))]
        for site, pairs in found.items()
    }
    return {site: own for site, own in sites.items() if own}


def _is_sure(entry: Table, table: StoredTable) -> bool:
    """A home-made table may share its name and two columns with a profile's, but hardly more."""
    return entry.fits_by_columns(table.columns) or 2 * len(entry.listed(table.columns)) > len(entry.columns)


def _known(site: _Site, tables: list[StoredTable], other_prefixes: set[str]) -> Choice:
    choice = Choice({}, site.software)
    for entry in profiles()[site.software]:
        prefixes = {table: _prefix(entry, table) for table in tables if table.schema == site.schema}
        own = [table for table, prefix in prefixes.items() if prefix == site.prefix]
        if not own and entry.kind == "members":  # the sites of a WordPress network share their users
            own = [table for table, prefix in prefixes.items() if prefix is not None and site.prefix.startswith(prefix)]
        elif not own and not entry.kind and not any(other_prefixes):  # a plug-in's tables have its name before theirs
            own = [table for table, prefix in prefixes.items() if prefix and prefix.startswith(site.prefix)]
        choice.columns |= {table: entry.listed(table.columns) for table in own}
        choice.only |= dict.fromkeys(own, entry.only)
        if not any(table.rows for table in own):
            choice.absent.append(entry)
    return choice


def _unknown(place: str, tables: list[StoredTable], named: list[StoredTable], settings: Reading) -> Choice:
    harmless = {table: [column for column in table.columns if not is_secret(column)] for table in tables if table.rows}
    if not harmless:
        raise InputError(f"{place} has no rows. Make the backup again, with the tables' data.")
    corrections = checked_fields(settings.map)
    chosen = [table for table in named if table.rows] or _only_messages(place, harmless, corrections)
    columns = {table: harmless[table] for table in chosen}
    prefixes = {(table.schema, _split(table)[0]) for table in chosen}
    beside = {table: _split(table)[1] for table in harmless if (table.schema, _split(table)[0]) in prefixes}
    if "sections" not in beside.values():  # such as "forums" beside "forum_posts"
        beside |= {table: "sections" for table in harmless if _split(table)[1] == "sections"}
    for table in [table for table in beside if table.name.lower().endswith("tags")]:
        if not _has(["is_private"], harmless[table], {}):  # tags are sections only where they can be closed
            del beside[table]
    # These may say who the members are, and what is private. None of them is read for its own words.
    for table, kind in beside.items():
        if kind in ("threads", "sections"):
            talk = ["text", "recipient_id", *(["parent_id"] if kind == "threads" else [])]
            unread = {column for name in talk for column in candidates(MESSAGE_FIELDS[name], harmless[table])}
            columns.setdefault(table, [column for column in harmless[table] if column not in unread])
        elif kind in ("members", "reactions") and not _has(["text"], harmless[table], {}):
            columns.setdefault(table, harmless[table])
    return Choice({table: own for table, own in columns.items() if own})


def _only_messages(place: str, tables: dict[StoredTable, list[str]], corrections: dict[str, str]) -> list[StoredTable]:
    """Any table of messages may be one of private messages, so of several the user must choose."""
    if len({full_name(table) for table in tables}) == 1:
        return list(tables)
    fitting = [
        table
        for table, columns in tables.items()
        if all(_has(fields, columns, corrections) for fields in (["author", "author_id"], ["created_at"], ["text"]))
        and not PRIVATE_TITLE.search(table.name)
    ]
    if len(set(map(full_name, fitting))) == 1:
        first, columns = fitting[0], tables[fitting[0]]
        is_mapped = any(find_column(column, columns) for column in corrections.values() if column)
        if is_mapped or (_split(first)[1] == "messages" and not _has(["recipient_id"], columns, {})):
            return fitting
    names = quoted(sorted(set(map(full_name, fitting if len(fitting) > 1 else tables))))
    raise InputError(
        f"{place} is from no known software, and it is not clear which tables hold its public messages: {names}.",
        Remedy("Name the tables to read", "tables", ("NAME,NAME",)),
    )


def _has(fields: Sequence[str], columns: list[str], corrections: dict[str, str]) -> bool:
    """Whether a column would fill one of the fields."""
    if mapped := [corrections[name] for name in fields if corrections.get(name)]:
        return any(find_column(column, columns) for column in mapped)
    return any(
        candidates(MESSAGE_FIELDS[name], columns) or lookalikes(MESSAGE_FIELDS[name], columns) for name in fields
    )


def _split(table: StoredTable) -> tuple[str, str | None]:
    """A table's prefix, and the kind of rows that the last word of its name suggests."""
    prefix, _, word = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", table.name).rpartition("_")
    return prefix, KIND_BY_TABLE_WORD.get(name_key(word))
