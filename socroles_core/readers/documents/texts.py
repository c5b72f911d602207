"""The texts of a collection, from text files or from tables."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from socroles_core.common import Progress
from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import from_html
from socroles_core.readers.table.decoding import read_text
from socroles_core.readers.table.fields import MESSAGE_FIELDS, candidates, field
from socroles_core.readers.table.formats import TABLE_SUFFIXES, is_binary_table, read_sheets
from socroles_core.readers.table.mapping import check_columns, find_column, quoted
from socroles_core.readers.table.sheet import ROW, Request, Sheet, name_key
from socroles_core.readers.table.values import ids
from socroles_core.settings import Reading

DOCUMENT_FIELDS = {
    "text": field(
        "Text",
        "The document's words.",
        " ".join(MESSAGE_FIELDS["text"].names) + " {document,article,chapter}text abstract paragraph",
        required=True,
    ),
    "document": field(
        "Document",
        "Its name or id. Rows that share one are parts of one document.",
        "{document,doc}{,id,name} id file filename chapter title dokument documento",
    ),
    "affiliation": field(
        "Affiliation",
        "The group of documents that it belongs to.",
        "affiliation{,s,id,name} group folder collection category book section event "
        "organi{s,z}ation gruppe groupe grupo",
    ),
}
TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".markdown", ".rst", ".html", ".htm"}


class Text(NamedTuple):
    document: str  # empty where the source names none
    affiliation: str  # likewise
    words: str


def is_table(file: SourceFile) -> bool:
    return file.path.suffix.lower() in {*TABLE_SUFFIXES, ".json"} or (
        file.path.suffix.lower() in TEXT_SUFFIXES and is_binary_table(file)
    )


def file_texts(files: list[SourceFile], settings: Reading, progress: Progress) -> Iterator[Text]:
    """A file is a document, and the subfolder in which it lies its affiliation."""
    folders = [file.path.parent.parts for file in files]
    shared = next((depth for depth, names in enumerate(zip(*folders, strict=False)) if len(set(names)) > 1), None)
    depth = min(map(len, folders), default=0) if shared is None else shared
    for done, file in enumerate(files):
        progress("Looking for the actors", done / len(files))
        path = PurePosixPath(*file.parts[depth:])
        words = read_text(file, settings.encoding)
        if path.suffix.lower() in (".html", ".htm"):
            words = from_html(words.replace("blockquote", "div")).text  # a name in a quotation counts here
        yield Text(str(path), path.parts[0] if len(path.parts) > 1 else "", words)


def text_sheets(files: list[SourceFile], settings: Reading, progress: Progress) -> list[Sheet]:
    if wrong := sorted(settings.map.keys() - DOCUMENT_FIELDS.keys()):
        raise InputError(f'Documents have no field "{wrong[0]}". Their fields are {", ".join(DOCUMENT_FIELDS)}.')
    known = {name for spec in DOCUMENT_FIELDS.values() for name in spec.names} | set(
        map(name_key, settings.map.values())
    )
    request = Request(lambda cell: name_key(cell) in known - {""}, settings.encoding, progress=progress)
    sheets = [sheet for file in files for sheet in read_sheets(file, request)]
    if sheets:
        check_columns(settings.map, sheets)
    return sheets


def columns_of(sheet: Sheet, settings: Reading) -> dict[str, str]:
    """The sheet's column for each field that it fills."""
    stated = {name: column and find_column(column, sheet.columns) for name, column in settings.map.items()}
    free = [column for column in sheet.columns if column not in stated.values()]
    guessed = {name: next(iter(candidates(spec, free)), None) for name, spec in DOCUMENT_FIELDS.items()}
    return {name: column for name, column in (guessed | stated).items() if column}


def no_text_column(sheet: Sheet) -> InputError:
    return InputError(
        f"{sheet.name}: no column of texts was found among {quoted(sheet.columns)}.",
        Remedy("Name it", "map.text", ("COLUMN",)),
    )


def table_texts(sheet: Sheet, columns: dict[str, str], progress: Progress) -> Iterator[Text]:
    done = 0
    for batch in sheet.batches([ROW, *columns.values()]):
        documents, affiliations = (
            ids(batch[columns[name]]).fill_null("").to_pylist() if name in columns else [""] * len(batch[ROW])
            for name in ("document", "affiliation")
        )
        for text in map(Text, documents, affiliations, batch[columns["text"]].fill_null("").to_pylist()):
            if done % 100 == 0:
                progress("Looking for the actors", done / sheet.rows)
            done += 1
            yield text
