"""Read a collection of texts, and count where each actor is named."""

import hashlib
from collections import Counter, defaultdict
from itertools import chain

from socroles_core.common import Progress, counted, silent, throttled
from socroles_core.community import Documents, Provenance
from socroles_core.errors import InputError
from socroles_core.notes import Note
from socroles_core.readers.documents import texts
from socroles_core.readers.documents.actors import read_actors
from socroles_core.readers.documents.matching import Matcher, tokens
from socroles_core.readers.documents.tally import Place, documents_of
from socroles_core.readers.io.files import SourceFile
from socroles_core.settings import Reading


def read_documents(
    files: list[SourceFile], actors: SourceFile, name: str, settings: Reading, progress: Progress = silent
) -> Documents:
    """Read text files, or tables of texts. The list of actors may lie among the files."""
    spellings, progress = read_actors(actors, settings), throttled(progress)
    files = sorted((file for file in files if not _is_same(file, actors)), key=lambda file: file.path)
    tables = [file for file in files if texts.is_table(file)]
    plain = [file for file in files if file.path.suffix.lower() in texts.TEXT_SUFFIXES and not texts.is_table(file)]
    sheets = {sheet: texts.columns_of(sheet, settings) for sheet in texts.text_sheets(tables, settings, progress)}
    usable = {sheet: columns for sheet, columns in sheets.items() if "text" in columns}
    if sheets and not (usable or plain):
        raise texts.no_text_column(next(iter(sheets)))
    skipped = Counter(
        {
            "file that is not text": len(files) - len(tables) - len(plain),
            "table without texts": len(sheets) - len(usable),
        }
    )

    matcher = Matcher(spellings)
    named: dict[Place, Counter[str]] = defaultdict(Counter)
    copies: Counter[str] = Counter()
    in_tables = (texts.table_texts(sheet, columns, progress) for sheet, columns in usable.items())
    for document, affiliation, words in chain(texts.file_texts(plain, settings, progress), *in_tables):
        if not words.strip():
            skipped["empty document"] += 1
            continue
        if not document:  # named by its content, since a row's number would depend on the order of the rows
            content = hashlib.sha256(" ".join((affiliation, *tokens(words))).encode()).hexdigest()[:16]
            copies[content] += 1
            document = f"{content}-{copies[content]}"
        named[affiliation, document] += matcher.count(words)

    if not named:
        raise InputError(f"{name} holds no texts. Give plain text files, or a table with a column of texts.")
    unseen = set(spellings.values()).difference(*named.values())
    if len(unseen) == len(set(spellings.values())):
        raise InputError(
            f"None of the actors in {actors.path} is named in {name}. "
            "Names match as whole words, with their letter case."
        )
    notes = [note for sheet in usable for note in sheet.notes]
    if unseen:
        actors_are = counted(len(unseen), "actor is", "actors are")
        notes.append(Note(f"{actors_are} named in no document. Check spelling and case."))
    formats = Counter(["text"] * len(plain) + [sheet.format_name for sheet in usable])
    provenance = Provenance(
        dict(sorted(formats.items())), dict(sorted((+skipped).items())), tuple(sorted(notes, key=str))
    )
    return documents_of(name, spellings.values(), named, provenance)


def _is_same(file: SourceFile, other: SourceFile) -> bool:
    return file.size == other.size and file.name == other.name and file.head == other.head
