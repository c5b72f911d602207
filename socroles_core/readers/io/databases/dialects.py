"""Tell an SQL dump by its start: which program wrote it, in which encoding, and how it quotes.

Every pattern is possessive, so none takes more than linear time.
"""

import json
import re
from dataclasses import dataclass
from functools import cached_property

_ESCAPING = r"'(?:[^'\\]++|\\.|'')*+'"
_STANDARD = r"'(?:[^']++|'')*+'"
DEEPEST_CALL = 4  # SQLite writes a line break as replace(replace('...', '\r', char(13)), '\n', char(10))


@dataclass(frozen=True)
class Dialect:
    name: str
    backslash_escapes: bool

    @cached_property
    def quoted(self) -> str:
        """A pattern for a string, or a name in double quotes."""
        if self.backslash_escapes:
            return rf'{_ESCAPING}|"(?:[^"\\]++|\\.|"")*+"'
        return rf'(?<=\b[Ee]){_ESCAPING}|(?<!\b[Ee]){_STANDARD}|"(?:[^"]++|"")*+"'

    @cached_property
    def token(self) -> re.Pattern[str]:
        """A comment, or one word, string or sign. It does not match at a quotation or comment that is not closed."""
        comment = r"--[^\n]*+|/\*.*?\*/" + {"MySQL": r"|#[^\n]*+", "PostgreSQL": r"|\\[^\n]*+"}.get(self.name, "")
        own, opening = {
            "PostgreSQL": (r"|(?P<tag>\$\w*+\$).*?(?P=tag)", r"|\$\w*+\$"),
            "SQLite": (r"|\[[^\]]*+\]", r"|\["),
        }.get(self.name, ("", ""))
        word = rf"""\w[\w$]*+|{self.quoted}|`(?:[^`]++|``)*+`{own}|(?!['"`]|/\*{opening})."""
        return re.compile(rf"(?P<comment>{comment})|{word}", re.DOTALL)

    @cached_property
    def row(self) -> re.Pattern[str]:
        """One row of an INSERT: its values, and the comma if another row follows."""
        return re.compile(rf"""\s*+\(((?:[^'"()]++|{self._nested})*+)\)\s*+(?:(,)|(?=\S))""", re.DOTALL)

    @cached_property
    def value(self) -> re.Pattern[str]:
        return re.compile(rf"""(?:[^'"(),]++|{self._nested})++""", re.DOTALL)

    @property
    def _nested(self) -> str:
        nested = self.quoted
        for _ in range(DEEPEST_CALL):
            nested = rf"""{self.quoted}|\((?:[^'"()]++|{nested})*+\)"""
        return nested


MYSQL = Dialect("MySQL", backslash_escapes=True)
POSTGRES = Dialect("PostgreSQL", backslash_escapes=False)
OLD_POSTGRES = Dialect("PostgreSQL", backslash_escapes=True)
SQLITE = Dialect("SQLite", backslash_escapes=False)

# The line by which a program signs its dumps. Its warnings may have been saved above it.
_SIGNATURE = re.compile(
    r"(?:[^\n]*+\n){0,5}?((?:--|#) (?:(?:MySQL|MariaDB) dump|phpMyAdmin SQL Dump|Adminer |MyBB Database Backup"
    r"|phpBB Backup Script|PostgreSQL database (?:cluster )?dump|WordPress MySQL database backup)[^\n]*+)"
)
_FIRST_STATEMENT = re.compile(
    r"(?:[\s;]++|--[^\n]*+|#[^\n]*+|/\*.*?\*/|\\\w[^\n]*+)*+"
    r"(?:(?:CREATE|DROP) (?:TABLE|DATABASE|SCHEMA)\s|(?:INSERT|REPLACE) INTO\s|LOCK TABLES\s|COPY [^\n;]++(?<=stdin);"
    r"|(?:SET|USE|PRAGMA|BEGIN|START)\b[^\n;]*+; *+\n(?=\s*+(?:[A-Z]{3,8}[ ;]|--|/\*)))",
    re.DOTALL | re.IGNORECASE,
)
# The first of these that the text before the first row holds.
_HINTS = {
    r"^SET standard_conforming_strings = off": OLD_POSTGRES,
    r"^-- PostgreSQL|FROM stdin;|^CREATE (DOMAIN|SEQUENCE)": POSTGRES,
    r"^-- (MySQL|MariaDB|phpMyAdmin|MyBB)|^#|/\*M?!\d|ENGINE ?=|^SET NAMES": MYSQL,
    r"^PRAGMA|^BEGIN TRANSACTION": SQLITE,
    r"`": MYSQL,
}
_CHARACTER_SET = re.compile(r"^(?:/\*!\d++ )?SET (?:NAMES|client_encoding =) '?(\w++)", re.MULTILINE)
# Where a database's name for an encoding is not Python's, or means another one.
_CODECS = {
    "MySQL": {"utf8mb3": "utf-8", "utf8mb4": "utf-8", "binary": "utf-8", "latin1": "cp1252", "latin7": "iso8859-13"}
    | {"koi8r": "koi8-r", "koi8u": "koi8-u", "eucjpms": "euc-jp", "macce": "mac-latin2"},
    "PostgreSQL": {"sql_ascii": "utf-8", "unicode": "utf-8", "koi8r": "koi8-r", "koi8u": "koi8-u", "sjis": "cp932"},
}


class Start:
    """The first bytes of a file that may be a dump."""

    def __init__(self, head: bytes) -> None:
        self._unicode = json.detect_encoding(head)  # by a byte-order mark, as PowerShell writes one
        self._text = head.decode(self._unicode, errors="replace").replace("\r\n", "\n").replace("\r", "\n")
        signature = _SIGNATURE.match(self._text)
        self.is_signed = bool(signature)
        self.is_dump = self.is_signed or bool(_FIRST_STATEMENT.match(self._text))
        self.lines_above = self._text.count("\n", 0, signature.start(1)) if signature else 0

    @cached_property
    def dialect(self) -> Dialect:
        found = (dialect for hint, dialect in _HINTS.items() if re.search(hint, self._preamble, re.MULTILINE))
        return next(found, POSTGRES)

    @cached_property
    def encoding(self) -> str:
        """The encoding that the dump declares, or else UTF-8."""
        declared = _CHARACTER_SET.search(self._preamble)
        if self._unicode != "utf-8" or not declared:
            return self._unicode
        name = declared[1].lower()
        return _CODECS.get(self.dialect.name, {}).get(name, re.sub(r"^win(?=\d)", "cp", name))

    @cached_property
    def _preamble(self) -> str:
        """Members' words may look like anything, so hints are taken only from what comes before them."""
        first_row = re.search(r"\bVALUES\b|FROM stdin;", self._text, re.IGNORECASE)
        return self._text[: first_row.end()] if first_row else self._text
