"""The list of actors: a table of names and aliases, or one name a line."""

import re
import unicodedata
from collections.abc import Iterator

from socroles_core.errors import InputError
from socroles_core.readers.documents.matching import Tokens, tokens
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.decoding import read_text
from socroles_core.readers.table.formats import is_binary_table, is_json, read_sheets
from socroles_core.readers.table.sheet import ROW, Request, Sheet, name_key
from socroles_core.settings import Reading

_NAME = re.compile(r"(full|actor|character|person)?names?|(actor|character|case)s?|person|people|nom|nombre|akteur")
_ALIASES = re.compile(r"(alias(es|e)?|aka|alsoknownas|(other|nick|alternative|alternate)names?|variants?|synonyms?)\d*")

Entry = tuple[str, str, list[str]]  # place, name and aliases


def read_actors(file: SourceFile, settings: Reading) -> dict[Tokens, str]:
    """The actor whom each name and alias stands for."""
    actors: dict[Tokens, str] = {}
    for place, name, aliases in _entries(file, settings):
        actor = " ".join(unicodedata.normalize("NFC", name).split())
        for spelling in (actor, *aliases):
            if (key := tokens(spelling)) and actors.setdefault(key, actor) != actor:
                raise InputError(
                    f'{place}: "{spelling.strip()}" names both {actors[key]} and {actor}. '
                    "Give it to one of them, or remove it."
                )
    if not actors:
        raise InputError(f"{file.path} lists no actors. Write one name a line, or a table of name and aliases.")
    return actors


def _is_header(cell: str) -> bool:
    return bool(_NAME.fullmatch(name_key(cell)) or _ALIASES.fullmatch(name_key(cell)))


def _entries(file: SourceFile, settings: Reading) -> Iterator[Entry]:
    text = "" if is_binary_table(file) else read_text(file, settings.encoding)
    lines = text.splitlines()
    rows = [list(filter(None, map(str.strip, re.split(r"[,;\t|]", line)))) for line in lines[:20] if line.strip()]
    is_headed = any(sum(map(_is_header, row)) > 1 for row in rows) or any(map(_is_header, rows[0] if rows else []))
    if is_binary_table(file) or is_headed or is_json(text):
        for sheet in read_sheets(file, Request(_is_header, settings.encoding, short_rows=True)):
            yield from _table_entries(sheet)
    elif file.path.suffix.lower() in (".csv", ".tsv") and any(len(row) > 1 for row in rows):
        raise InputError(f'{file.path}: the table has no header. Begin it with the line "name,aliases".')
    else:
        for number, line in enumerate(lines, 1):
            name = line.strip().rstrip(",;")
            yield f"{file.path}, line {number:,}", name[1:-1] if re.fullmatch('".*"', name) else name, []


def _table_entries(sheet: Sheet) -> Iterator[Entry]:
    names = next((column for column in sheet.columns if _NAME.fullmatch(name_key(column))), None)
    if names is None:
        raise InputError(f'{sheet.name}: no column of names was found. Head it "name", and any of aliases "aliases".')
    columns = [column for column in sheet.columns if _ALIASES.fullmatch(name_key(column))]
    for row, name, *cells in zip(*(sheet.column(column).to_pylist() for column in (ROW, names, *columns)), strict=True):
        aliases = [alias for cell in filter(None, cells) for alias in _aliases(cell)]
        if aliases and not name:
            raise InputError(f"{sheet.place(names, row)}: the row has aliases but no name.")
        yield f"{sheet.name}, row {row:,}", name or "", aliases


def _aliases(cell: str) -> list[str]:
    """Commas separate aliases only where nothing else does, so that "Valjean, Jean;" is one."""
    return re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else ",", cell)
