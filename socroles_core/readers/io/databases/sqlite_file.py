"""The tables and rows of an SQLite file. It is never written to, and none of its views, triggers or formulas runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from socroles_core.common import Progress
from socroles_core.errors import InputError
from socroles_core.readers.io.databases.outline import Cell, Outline, StoredRows, StoredTable, Wanted
from socroles_core.readers.io.files import SourceFile

SIGNATURE = b"SQLite format 3\0"
MOST_BYTES_IN_MEMORY = 500_000_000
ROWS_BETWEEN_REPORTS = 10_000
_STORED = (0, 3)  # as table_xinfo marks the columns that need no computing
_ALLOWED = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA)


def sqlite_outline(file: SourceFile) -> Outline:
    tables = []
    with _opened(file) as database:
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 ORDER BY name"  # none virtual
        for (name,) in database.execute(listed).fetchall():
            if not name.startswith("sqlite_"):
                described = database.execute(f"PRAGMA table_xinfo({_quoted(name)})").fetchall()
                types = {column: kind for _, column, kind, *_, hidden in described if hidden in _STORED}
                binary = {column for column, kind in types.items() if kind.upper() in ("BLOB", "")}
                (rows,) = database.execute(f"SELECT count(*) FROM {_quoted(name)}").fetchone()
                tables.append(StoredTable("", name, list(types), binary, rows))
    return Outline(tables, is_whole=True)


def sqlite_rows(file: SourceFile, wanted: Wanted, encoding: str | None, progress: Progress) -> StoredRows:
    def text(value: object) -> Cell:
        if isinstance(value, bytes):
            return value.decode(encoding or "utf-8", errors="surrogateescape")
        return None if value is None else str(value)

    with _opened(file) as database:
        database.text_factory = bytes
        for table, columns in wanted.items():
            query = f"SELECT {', '.join(map(_quoted, columns))} FROM {_quoted(table.name)} NOT INDEXED"
            for done, row in enumerate(database.execute(query)):
                if done % ROWS_BETWEEN_REPORTS == 0:
                    progress(f"Reading {file.path}", done / max(table.rows, 1))
                yield table, list(map(text, row))


@contextmanager
def _opened(file: SourceFile) -> Iterator[sqlite3.Connection]:
    try:
        with closing(_from_disk(file, Path(file.place)) if file.place else _from_memory(file)) as database:
            database.execute("PRAGMA trusted_schema = OFF")
            database.execute("PRAGMA cell_size_check = ON")
            database.set_authorizer(_authorized)
            yield database
    except (sqlite3.DatabaseError, UnicodeError):
        raise _damaged(file) from None
    except LookupError:
        raise InputError(f"{file.path}: that encoding is not known. Try utf-8 or windows-1252.") from None


def _from_disk(file: SourceFile, place: Path) -> sqlite3.Connection:
    log = place.with_name(f"{place.name}-wal")
    if log.is_file() and log.stat().st_size:
        raise InputError(
            f"{file.path} is in use: its latest changes are still in {log.name}. "
            f'Make a whole copy with sqlite3 {place.name} ".backup copy.db", and open that.'
        )
    _check_size(file, file.size)
    return sqlite3.connect(f"{place.resolve().as_uri()}?mode=ro&immutable=1", uri=True)


def _from_memory(file: SourceFile) -> sqlite3.Connection:
    """A file inside an archive, which is not to be unpacked to disk."""
    content = bytearray()
    with file.open() as packed:
        while block := packed.read(1 << 20):
            content += block
            if len(content) > MOST_BYTES_IN_MEMORY:
                raise InputError(f"{file.path}: an SQLite file in an archive may have 500 MB. Unpack it and open it.")
    _check_size(file, len(content))
    content[18:20] = b"\1\1"  # a database in memory cannot have a write-ahead log
    database = sqlite3.connect(":memory:")
    database.deserialize(content)
    return database


def _check_size(file: SourceFile, size: int) -> None:
    """SQLite notices missing pages, but fills a page that is cut with zeros."""
    page = int.from_bytes(file.head[16:18])
    if not page or size % (1 << 16 if page == 1 else page):
        raise _damaged(file)


def _damaged(file: SourceFile) -> InputError:
    return InputError(f"{file.path} is a cut-off or damaged SQLite file. Copy or download it again.")


def _authorized(action: int, _: str | None, name: str | None, __: str | None, view: str | None) -> int:
    is_allowed = action in _ALLOWED or (action, name) == (sqlite3.SQLITE_FUNCTION, "count")
    return sqlite3.SQLITE_OK if is_allowed and view is None else sqlite3.SQLITE_DENY


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
