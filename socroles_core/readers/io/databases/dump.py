"""The tables and rows of an SQL dump of MySQL, MariaDB, PostgreSQL or SQLite.

Only CREATE TABLE, INSERT and COPY are understood. Every other statement is passed over, and none is run.
"""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from socroles_core.common import Progress, silent
from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.io.databases.dialects import Start
from socroles_core.readers.io.databases.literals import NoLiteral, copied, literal
from socroles_core.readers.io.databases.outline import Cell, Outline, StoredRows, StoredTable, Wanted
from socroles_core.readers.io.databases.scanner import Scanner
from socroles_core.readers.io.files import SourceFile

NAME_ENCODING = Remedy("Name its encoding", "encoding", ("windows-1252", "NAME"))
MOST_WORDS = 100_000  # of a statement; no definition of a table is as long
# What a program writes at the start of a dump, and what it then writes at the end.
_BRACKETS = {
    re.compile(opening): re.compile(closing)
    for opening, closing in {
        r"-- PostgreSQL database dump *$": r"-- PostgreSQL database dump complete",
        r"-- PostgreSQL database cluster dump *$": r"-- PostgreSQL database cluster dump complete",
        r"/\*!\d+ SET @OLD_CHARACTER_SET_CLIENT=": r"/\*!\d+ SET CHARACTER_SET_CLIENT=@OLD_",
        r"/\*!\d+ SET @OLD_SQL_NOTES=": r"/\*!\d+ SET SQL_NOTES=@OLD_",
        r"BEGIN|START TRANSACTION": r"COMMIT|END",
        r"LOCK TABLES": r"UNLOCK TABLES",
    }.items()
}
_DELIMITER = re.compile(r"DELIMITER +(?!;\s)\S", re.IGNORECASE)
# Anything else is a stray line, such as a program's warning, which would hide the statement after it.
_OTHER_STATEMENT = re.compile(
    "ALTER|ANALYZE|BEGIN|CALL|CHANGE|COMMENT|COMMIT|COPY|CREATE|DEALLOCATE|DELETE|DELIMITER|DO|DROP|END|EXECUTE|FLUSH"
    "|GRANT|LOCK|OPTIMIZE|PRAGMA|PREPARE|REFRESH|RESET|REVOKE|SECURITY|SELECT|SET|START|STOP|TRUNCATE|UNLOCK|UPDATE|USE"
)
_INSERT_HEAD = re.compile(r"INSERT INTO (?:(?! VALUES)[^'\n;]){1,5000}+ VALUES")
_CREATE_TABLE = re.compile(r"CREATE (?:OR REPLACE |UNLOGGED )?TABLE (?:IF NOT EXISTS )?")
_ROUTINE = re.compile(r"CREATE (?:OR REPLACE |TEMP )?(?:TRIGGER|FUNCTION|PROCEDURE) ")
_INSERT_WORDS = {"INSERT", "REPLACE", "IGNORE", "DELAYED", "LOW_PRIORITY", "OR", "INTO"}
_CONSTRAINTS = {"PRIMARY", "UNIQUE", "CONSTRAINT", "FOREIGN", "CHECK"}
_MYSQL_INDEXES = {"KEY", "INDEX", "FULLTEXT", "SPATIAL"}
_BINARY = re.compile("blob|binary|bytea|^bit$", re.IGNORECASE)


class _Data(NamedTuple):
    """The rows of one statement, which must be taken before the next is."""

    table: StoredTable
    columns: list[str]
    lines: Iterator[str]
    split: Callable[[str], list[str]]
    decode: Callable[[str], Cell]


def has_rows(file: SourceFile) -> bool:
    """Whether a dump holds data, and not only definitions. A damaged one counts, so that its fault is named."""
    try:
        with _opened(file, None, "", silent) as dump:
            return any(next(data.lines, None) for data in dump.data())
    except InputError:
        return True


def dump_outline(file: SourceFile, encoding: str | None, progress: Progress) -> Outline:
    """Go through the whole dump, and refuse it if it is cut off."""
    with _opened(file, encoding, f"Checking {file.path}", progress) as dump:
        for data in dump.data():
            data.table.rows += sum(1 for _ in data.lines)
        tables = [table for table in dump.tables.values() if table.columns]
        if dump.tables and not tables:
            raise InputError(f"{file.path} does not name its columns. Dump the tables' structure along with the data.")
        may_be_cut, is_whole = dump.start.is_signed and not dump.marks_end, dump.marks_end and not dump.is_filtered
        return Outline(tables, may_be_cut, dump.scanner.characters, is_whole)


def dump_rows(
    file: SourceFile, outline: Outline, wanted: Wanted, encoding: str | None, progress: Progress
) -> StoredRows:
    """The wanted cells of each row. Those of other tables and columns are not even decoded."""
    by_name = {(table.schema, table.name): table for table in wanted}
    with _opened(file, encoding, f"Reading {file.path}", progress, outline.characters) as dump:
        for data in dump.data():
            if table := by_name.get((data.table.schema, data.table.name)):
                yield from ((table, cells) for cells in _cells(data, wanted[table], dump.scanner))


def _cells(data: _Data, names: Sequence[str], scanner: Scanner) -> Iterator[list[Cell]]:
    known = {name.lower(): place for place, name in enumerate(data.columns)}
    places = [known.get(name.lower()) for name in names]
    for line in data.lines:
        values = data.split(line)
        if len(values) != len(data.columns):
            raise scanner.fault(f"has a row of {data.table.name} that does not fit the table's columns")
        try:
            yield [None if place is None else data.decode(values[place]) for place in places]
        except NoLiteral:
            raise scanner.fault(f"has a row of {data.table.name} with a formula in place of a value") from None


@contextmanager
def _opened(file: SourceFile, encoding: str | None, task: str, progress: Progress, size: int = 0) -> Iterator["_Dump"]:
    start = Start(file.head)
    encoding = encoding or start.encoding
    with file.open() as content:
        try:
            text = io.TextIOWrapper(content, encoding, errors="surrogateescape")  # binary columns hold any bytes
        except LookupError:
            raise InputError(f'{file.path}: the encoding "{encoding}" is not known.', NAME_ENCODING) from None
        scanner = Scanner(text, str(file.path), lambda done: progress(task, done / size if size else None))
        try:
            yield _Dump(start, scanner)
        except UnicodeError:
            raise InputError(f"{file.path} is cut off, or is not {encoding} text.", NAME_ENCODING) from None


class _Dump:
    def __init__(self, start: Start, scanner: Scanner) -> None:
        self.start, self.scanner, self._dialect = start, scanner, start.dialect
        self.tables: dict[tuple[str, str], StoredTable] = {}
        self.marks_end = self.is_filtered = False
        self._awaited: set[re.Pattern[str]] = set()
        self._database = ""
        self._literal = partial(literal, dialect=self._dialect)
        self._last_insert: tuple[str, StoredTable, list[str]] | None = None

    def data(self) -> Iterator[_Data]:
        if self.start.lines_above:
            self.scanner.take(re.compile(rf"(?:[^\n]*+\n){{{self.start.lines_above}}}"))
        while self.scanner.has_more():
            if data := self._statement():
                yield data
                for _ in data.lines:
                    pass
        if self._awaited:
            raise self.scanner.fault("is cut off, for it lacks its closing lines")

    def _statement(self) -> _Data | None:
        if self._last_insert and self.scanner.takes(self._last_insert[0]):  # many dumps repeat it for each row
            return self._inserted(*self._last_insert[1:])
        if self.scanner.sees(_DELIMITER):  # around triggers and procedures, whose INSERTs are no data
            for _ in self.scanner.lines_until("DELIMITER ;"):
                pass
            return None
        before = self.scanner.sees(_INSERT_HEAD)
        first = self.scanner.take(self._dialect.token)
        if first["comment"] or first[0] == ";":
            self._note_marks(first[0])
            self.is_filtered |= first[0].startswith("-- WHERE:")  # as mysqldump --where says
            self._database = first[0].split()[-1] if first[0].startswith("\\connect ") else self._database
            return None
        if first[0].upper() in ("INSERT", "REPLACE"):
            words = self._words(until=("VALUES", ";"))
            words = list(dropwhile(lambda word: word.upper() in _INSERT_WORDS, words))
            if words[-1] == ";":
                return None
            table, columns = self._target(words)
            self._last_insert = (before[0], table, columns) if before else None
            return self._inserted(table, columns)
        if not _OTHER_STATEMENT.fullmatch(first[0].upper()):
            raise self.scanner.fault("is cut off, or holds text that is no SQL")
        return self._other([first[0], *self._words()])

    def _other(self, words: list[str]) -> _Data | None:
        opening = " ".join(words[:8]).upper()
        self._note_marks(opening)
        self._last_insert = None
        if opening.startswith("COPY ") and [word.upper() for word in words[-3:-1]] == ["FROM", "STDIN"]:
            lines = (line for block in self.scanner.lines_until("\\.") for line in block.split("\n"))
            return _Data(*self._target(words[1:]), lines, lambda line: line.split("\t"), copied)
        if creating := _CREATE_TABLE.match(opening):
            self._define(words[creating[0].count(" ") :])
        elif opening.startswith("USE "):
            self._database = _name(words[1])
        elif _ROUTINE.match(opening) and "BEGIN" in map(str.upper, words):
            while [word.upper() for word in self._words()] != ["END", ";"]:
                pass
        return None

    def _words(self, until: tuple[str, ...] = (";",)) -> list[str]:
        """The rest of the statement, with the word that ends it."""
        words: list[str] = []
        while not words or words[-1].upper() not in until:
            self.scanner.has_more()
            if not (token := self.scanner.take(self._dialect.token))["comment"]:
                words[MOST_WORDS:] = []
                words.append(token[0])
        return words

    def _note_marks(self, text: str) -> None:
        self._awaited = {closing for closing in self._awaited if not closing.match(text)}
        for opening, closing in _BRACKETS.items():
            if opening.match(text):
                self._awaited.add(closing)
                self.marks_end |= not self.tables

    def _table(self, words: list[str]) -> tuple[StoredTable, list[list[str]]]:
        """The table that the words begin with, and the items in the brackets after its name."""
        is_qualified = words[1:2] == ["."]
        schema = ".".join(filter(None, [self._database, _name(words[0]) if is_qualified else ""]))
        name, *rest = words[2:] if is_qualified else words
        table = self.tables.setdefault((schema, _name(name)), StoredTable(schema, _name(name), []))
        return table, _items(rest)

    def _define(self, words: list[str]) -> None:
        table, items = self._table(words)
        others = _CONSTRAINTS | _MYSQL_INDEXES if self._dialect.name == "MySQL" else _CONSTRAINTS
        items = [item for item in items if item[0].upper() not in others]
        table.columns = [_name(item[0]) for item in items]
        table.binary = {_name(item[0]) for item in items if item[1:] and _BINARY.search(item[1])}

    def _target(self, words: list[str]) -> tuple[StoredTable, list[str]]:
        table, items = self._table(words)
        columns = [_name(item[0]) for item in items]
        table.columns = table.columns or columns
        return table, columns or table.columns

    def _inserted(self, table: StoredTable, columns: list[str]) -> _Data:
        def lines() -> Iterator[str]:
            while (row := self.scanner.take(self._dialect.row))[2]:
                yield row[1]
            yield row[1]
            if not self.scanner.takes(";") and self._words()[0].upper() not in ("ON", "AS", "RETURNING", ";"):
                raise self.scanner.fault("is damaged")

        return _Data(table, columns, lines(), self._dialect.value.findall, self._literal)


def _name(word: str) -> str:
    return word[1:-1].replace(2 * word[0], word[0]) if word[0] in "`\"'[" else word


def _items(words: list[str]) -> list[list[str]]:
    """What stands between the commas, in the brackets that the words begin with."""
    items: list[list[str]] = [[]]
    depth = 0
    for word in words if words[:1] == ["("] else ():
        depth += {"(": 1, ")": -1}.get(word, 0)
        if not depth:
            break
        if depth == 1 and word == ",":
            items.append([])
        elif (depth, word) != (1, "("):
            items[-1].append(word)
    return list(filter(None, items))
