"""One module per file format, each turning a file into sheets of text cells."""

import re

from socroles_core.errors import InputError
from socroles_core.readers.io.databases import starts_as_database
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.decoding import OTHER_ENCODING, encoding_of, open_text
from socroles_core.readers.table.formats.delimited import START_CHARACTERS, has_columns, read_delimited
from socroles_core.readers.table.formats.parquet import is_parquet, read_parquet
from socroles_core.readers.table.formats.records import read_json
from socroles_core.readers.table.formats.workbook import is_workbook, read_workbook
from socroles_core.readers.table.sheet import Request, Sheet

TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".ndjson", ".parquet"}
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[{"\]]|[-\d.]+\s*,|$))')
_MARKUP = re.compile(r"\s*<[?!a-zA-Z]")


def is_binary_table(file: SourceFile) -> bool:
    return is_parquet(file) or is_workbook(file)


def is_json(start: str) -> bool:
    return bool(_JSON.match(start))


def is_table(file: SourceFile, request: Request) -> bool:
    """Whether the file is, by its name or its start, meant to be a table."""
    if file.path.suffix.lower() in TABLE_SUFFIXES or is_binary_table(file):
        return True
    if starts_as_database(file.head):  # SQL without rows, whose commas make no columns
        return False
    start = file.head.replace(b"\0", b"").decode("ascii", "ignore")  # separators and brackets are ASCII
    return is_json(start) or (not _MARKUP.match(start) and has_columns(start, request))


def read_sheets(file: SourceFile, request: Request) -> list[Sheet]:
    """Every table in the file, whose format is told from its content."""
    if is_parquet(file):
        return [read_parquet(file, request)]
    if is_workbook(file):
        return read_workbook(file, request)
    if file.head.startswith(b"PK\x03\x04"):
        raise InputError(f"{file.path} is cut off, or an archive that is no workbook. Export it again.")
    encoding = encoding_of(file, request.encoding)
    with open_text(file, encoding) as text:
        start = text.read(START_CHARACTERS)
    if not start.strip():
        raise InputError(f"{file.path} is empty. Export it again.")
    if _MARKUP.match(start):
        raise InputError(f"{file.path} holds HTML or XML, not a table. Export it as CSV, XLSX or JSON.")
    if start.lstrip().startswith("```"):
        raise InputError(f"{file.path}, line 1: the table is wrapped in a code fence. Remove the lines of ```.")
    if is_json(start) or (file.path.suffix.lower() in _JSON_SUFFIXES and "{" in start):
        sheets = read_json(file, encoding, request)
    else:
        sheets = [read_delimited(file, encoding, start, request)]
    if not request.encoding and not encoding.lower().startswith(("utf", "ascii")):
        sheets[0].note(f"{file.path} is not valid UTF-8 and was read as {encoding}.", OTHER_ENCODING)
    return sheets
