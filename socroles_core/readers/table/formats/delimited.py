"""CSV and its kin, read strictly: a file that does not parse in full is refused."""

import csv
import io
import re
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.decoding import open_text, share_read
from socroles_core.readers.table.formats.blocks import RegularBlocks, is_worth_blocks
from socroles_core.readers.table.formats.grid import HEADER_ROWS, Grid, header_position, known_names
from socroles_core.readers.table.sheet import Request, Sheet, too_long

START_CHARACTERS = 1 << 17
SEPARATORS = ",;\t|"
CHUNK_ROWS = 200  # so few lists at a time that the garbage collector stays idle
LONGEST_LINE = 4 * MAX_MESSAGE_BYTES
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)


class _StrayQuote(InputError):
    """The file may follow another convention for quotes."""


def has_columns(start: str, request: Request) -> bool:
    """Whether text begins with known column names, or with rows that all have one number of cells."""
    rows = _first_rows(start, _separator(start, request))
    widths = [len(row) for row in rows[:-1] if row]
    is_regular = len(widths) > 2 and len(set(widths)) == 1 and widths[0] > 1
    return is_regular or any(known_names(row, request) >= max(2, len(row) / 4) for row in rows[:10])


def read_delimited(file: SourceFile, encoding: str, start: str, request: Request) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_MESSAGE_BYTES + 1))
    separator = _separator(start, request)
    position = header_position(_first_rows(start, separator) or [[]], request)
    read = partial(_read, file, encoding, request, position, delimiter=separator)
    try:
        return read()
    except _StrayQuote:
        # Databases escape quotes with a backslash, and files with tabs often give quotes no meaning.
        with suppress(InputError):
            sheet = read(quoting=csv.QUOTE_NONE) if separator == "\t" else read(escapechar="\\")
            if not sheet.notes:
                return sheet
        raise


def _first_rows(start: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(start[: START_CHARACTERS - 1], newline="")
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEADER_ROWS))


def _separator(start: str, request: Request) -> str:
    if (stated := _SEPARATOR_LINE.match(start)) and stated[1] not in '"\r\n ':
        return stated[1]

    def merit(separator: str) -> tuple[int, int, int]:
        rows = _first_rows(start, separator) or [[]]
        header = rows[header_position(rows, request)]
        fitting = sum(len(row) == len(header) for row in rows) if len(header) > 1 else 0
        return known_names(header, request), fitting, len(header)

    used = [separator for separator in SEPARATORS if separator in start or separator == SEPARATORS[0]]
    return max(used, key=merit)


def _read(file: SourceFile, encoding: str, request: Request, position: int, **dialect: Any) -> Sheet:
    sheet = Sheet(file.path, "CSV")
    with open_text(file, encoding) as text:
        lines = iter(partial(text.readline, LONGEST_LINE), "")
        try:  # leniently, since a title may hold anything
            header = next(islice(csv.reader(lines, skipinitialspace=True, **dialect), position, None), [])
        except csv.Error:
            raise too_long(f"{file.path}, row {position + 1}") from None
        grid = Grid(
            sheet,
            header,
            position + 1,
            lambda: request.progress(f"Reading {file.path}", share_read(text, file)),
        )
        blocks = RegularBlocks(text, dialect["delimiter"], len(header))
        if header and request.rows is None and dialect.keys() == {"delimiter"} and is_worth_blocks(file.size):
            for columns in blocks:
                grid.add_columns(columns)
        rest = chain(io.StringIO(blocks.rest, newline=""), lines)
        reader = csv.reader(rest, strict=True, skipinitialspace=True, **dialect)
        while request.rows is None or grid.last_row <= position + request.rows:
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, CHUNK_ROWS))
            except csv.Error as error:
                raise _explained(error, f"{file.path}, row {grid.last_row + len(rows) + 1:,}") from None
            if not rows:
                return grid.finish(checks_end=not request.short_rows)
            grid.add(rows)
        return grid.finish(checks_end=False)


def _explained(error: csv.Error, place: str) -> InputError:
    if "field limit" in str(error):
        return InputError(f"{too_long(place)} A quote that is never closed has the same effect.")
    if "end of data" in str(error):
        return InputError(f"{place}: a quote is never closed, so the file seems cut off. Export it again.")
    return _StrayQuote(
        f'{place}: a quoted cell goes on after its closing quote. Write a quote inside a cell twice (""), '
        "or export the table again."
    )
