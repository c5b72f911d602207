"""The records of a JSON or JSON Lines file. A small file is parsed whole, and a large one a block at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Annotated, Any, TypeVar
from uuid import uuid4

from pydantic import PlainValidator

from socroles_core.errors import InputError
from socroles_core.readers.io import json_parsing
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_parsing import line_after, parsed, too_large
from socroles_core.readers.io.json_scan import Outline, Span, outlines
from socroles_core.readers.io.records import Record
from socroles_core.readers.io.unicode_stream import as_utf8, utf8_content, utf8_pieces

SMALL_BYTES = 4 << 20

Row = TypeVar("Row", bound=Record)

_PIECE_ENDINGS = b",[{"
_ANY_LIST, _ANY_OBJECT = re.compile(rb"\["), re.compile(rb"\{")
_CUT_OUT = uuid4().hex  # a key that no file has


@dataclass(frozen=True)
class Block:
    """Some records of a large file, not yet parsed. It holds their bytes, so that any process can go through it."""

    path: str
    data: bytes
    span: Span
    is_wrapped: bool  # in one list or object, or else they follow each other

    def __iter__(self) -> Iterator[Any]:
        values = parsed(self.data, self.path, partial(line_after, first=self.span.line))
        if not self.is_wrapped:
            return iter(values)
        return iter(values[0].items() if isinstance(values[0], dict) else values[0])


@dataclass(frozen=True)
class LongList:
    """Stands for a list of a large file. Going through it reads the file."""

    file: SourceFile
    spans: list[Span]

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.blocks())

    def blocks(self) -> Iterator[Block]:
        """Its items, in blocks that can be parsed apart."""
        brackets = b""
        for span in self.spans:
            [data] = _read(self.file, [span])
            brackets = brackets or (b"[]" if data.startswith(b"[") else b"{}")
            closer = b"" if span is self.spans[-1] else brackets[1:]
            yield Block(self.file.label, brackets[:1] + data[1:] + closer, span, is_wrapped=True)


def _items(value: object) -> Iterable[Any]:
    if not isinstance(value, list | LongList):
        raise ValueError("should be a list")
    return value


Items = Annotated[Iterable[Any], PlainValidator(_items)]  # in a record's shape, a list that `outlined` may have cut out


def outlined(file: SourceFile, key: str = "", encoding: str | None = None) -> Iterator[Any]:
    """The file's documents. In a large file, a `LongList` stands for a document that is a list, or else for each list
    under `key`, at any depth."""
    if file.size <= SMALL_BYTES:
        return _whole(file, encoding)
    file = as_utf8(file, encoding)
    under_key = re.compile(rf'"{re.escape(key)}"\s*:\s*\['.encode()) if key else None
    return _documents(file, _ANY_LIST if _is_list(file) else under_key)


def listed_values(file: SourceFile) -> Iterator[tuple[str, Any]]:
    """The items of a file that is a list, or else its documents: one, or one a line. Each comes with its place."""
    if file.size > SMALL_BYTES:
        return numbered(chain.from_iterable(listed_blocks(file)))
    documents = list(_whole(file))
    return numbered(_at(documents, "item") if isinstance(documents[0], list) else documents)


def listed_blocks(file: SourceFile) -> Iterator[Block]:
    """The values of `listed_values`, in blocks that can be parsed apart."""
    file = as_utf8(file)
    if _is_list(file):
        for document in _documents(file, _ANY_LIST):
            yield from document.blocks() if isinstance(document, LongList) else ()
    else:
        for outline in _outlines(file, None):
            [data] = _read(file, outline.spans)
            yield Block(file.label, data, outline.spans[0], is_wrapped=False)


def json_values(file: SourceFile, path: str = "", encoding: str | None = None) -> Iterator[tuple[str, Any]]:
    """Every value at `path`, with its place. "messages.item" is each item of the list "messages"."""
    key = path.removesuffix("item").rstrip(".").rpartition(".")[2]
    return numbered(_at(outlined(file, key, encoding), path))


def json_records(file: SourceFile, shape: type[Row], path: str = "") -> Iterator[Row]:
    """The same in their declared shape."""
    return (shape.checked(value, file, place) for place, value in json_values(file, path))


def json_entries(file: SourceFile, shape: type[Row]) -> Iterator[tuple[str, Row]]:
    """The keys and values of a file that is one large object."""
    entries = chain.from_iterable(each for each in _documents(as_utf8(file), _ANY_OBJECT) if isinstance(each, LongList))
    return ((key, shape.checked(value, file, place)) for place, (key, value) in numbered(entries))


def json_documents(file: SourceFile, encoding: str | None = None) -> Iterator[Any]:
    """The file's documents, of any shape. In a large file, a long list holds a `LongList` in place of its items."""
    if file.size <= SMALL_BYTES:
        return _whole(file, encoding)
    file = as_utf8(file, encoding)
    first, _, rest = file.head.decode(errors="ignore").lstrip().partition("\n")
    is_lines = file.path.suffix.lower() in (".jsonl", ".ndjson") or (first.rstrip().endswith("}") and "{" in rest)
    return _documents(file, None if is_lines and not _is_list(file) else _ANY_LIST, reads_short=True)


def check_json(file: SourceFile) -> None:
    """Refuse a file that is empty, cut off or past a limit."""
    file = as_utf8(file)
    for outline in _outlines(file, _ANY_LIST):
        _parsed_outline(file, outline)
        _check_lists(file, outline)


def numbered(values: Iterable[Any], before: int = 0) -> Iterator[tuple[str, Any]]:
    """Each value with its place, such as "record 4"."""
    return ((f"record {number}", value) for number, value in enumerate(values, before + 1))


def unwrapped(value: Any, *keys: str) -> list[Any]:
    """The objects with one of the keys, in whatever lists and objects a script has wrapped them.

    >>> unwrapped({"page": 1, "found": [[{"ts": 1}], [{"ts": 2}]]}, "ts")
    [{'ts': 1}, {'ts': 2}]
    """
    if isinstance(value, dict) and not value.keys().isdisjoint(keys):
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [found for each in inner for found in unwrapped(each, *keys)]


def _at(values: Iterable[Any], path: str) -> Iterable[Any]:
    if not path:
        return values
    step, _, rest = path.partition(".")
    if step == "item":
        return _at(chain.from_iterable(each for each in values if isinstance(each, list | LongList)), rest)
    return _at((each[step] for each in values if isinstance(each, dict) and step in each), rest)


def _whole(file: SourceFile, encoding: str | None = None) -> Iterator[Any]:
    if not (documents := parsed(utf8_content(file, encoding), file.label)):
        raise InputError(f"{file.path} is empty.")
    return iter(documents)


def _is_list(file: SourceFile) -> bool:
    return file.head.lstrip().startswith(b"[")


def _outlines(file: SourceFile, opening: re.Pattern[bytes] | None) -> Iterator[Outline]:
    if len(file.head) == file.size and not file.head.strip():
        raise InputError(f"{file.path} is empty.")
    return outlines(utf8_pieces(file, _PIECE_ENDINGS, "utf-8"), opening, json_parsing.MAX_RECORD_BYTES)


def _documents(file: SourceFile, opening: re.Pattern[bytes] | None, reads_short: bool = False) -> Iterator[Any]:
    for outline in _outlines(file, opening):
        documents = _parsed_outline(file, outline)
        lists = _with_short_ones_read(file, outline) if reads_short else [LongList(file, own) for own in outline.lists]
        yield from _filled(documents, lists) if lists else documents


def _parsed_outline(file: SourceFile, outline: Outline) -> list[Any]:
    """The documents, with a mark in place of each list that was cut out."""

    def line_of(before: str) -> int:
        *passed, last = before.split(_CUT_OUT)
        return line_after(last, outline.spans[len(passed)].line)

    first, *others = _read(file, outline.spans)
    marked = (b'{"%s": %d}%s' % (_CUT_OUT.encode(), number, data) for number, data in enumerate(others))
    try:
        return parsed(first + b"".join(marked), file.label, line_of)
    except InputError:
        _check_lists(file, outline)  # a fault in one of them may have misled the scan
        raise


def _check_lists(file: SourceFile, outline: Outline) -> None:
    for spans in outline.lists:
        for _ in LongList(file, spans):
            pass


def _with_short_ones_read(file: SourceFile, outline: Outline) -> list[Any]:
    is_long = [spans[-1].end - spans[0].start > SMALL_BYTES // 4 for spans in outline.lists]
    _check_size(file, [span for spans, long in zip(outline.lists, is_long, strict=True) if not long for span in spans])
    lists = (LongList(file, spans) for spans in outline.lists)
    return [[each] if long else list(each) for each, long in zip(lists, is_long, strict=True)]


def _filled(value: Any, lists: list[Any]) -> Any:
    if isinstance(value, list):
        return [_filled(inner, lists) for inner in value]
    if not isinstance(value, dict):
        return value
    return lists[value[_CUT_OUT]] if _CUT_OUT in value else {key: _filled(inner, lists) for key, inner in value.items()}


def _read(file: SourceFile, spans: list[Span]) -> Iterator[bytes]:
    _check_size(file, spans)
    with file.open() as content:
        for span in spans:
            content.seek(span.start)
            yield content.read(span.end - span.start)


def _check_size(file: SourceFile, spans: list[Span]) -> None:
    if sum(span.end - span.start for span in spans) > json_parsing.MAX_RECORD_BYTES:
        raise too_large(file.label, spans[0].line)
