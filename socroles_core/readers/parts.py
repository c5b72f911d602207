"""Cut an export's files into parts, and gather those into loads that are worth a worker's while."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import IO, Any, TypeVar

from socroles_core.errors import InputError
from socroles_core.executor import elsewhere
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import Block, LongList, listed_blocks, listed_values, numbered
from socroles_core.readers.io.records import Record
from socroles_core.readers.io.xml_stream import has_root, xml_blocks, xml_rows
from socroles_core.settings import Reading

PART_BYTES = 4 << 20  # a smaller file is one part, and a larger one is cut about this often
LOADS, MOST_PARTS = 48, 4  # a large export goes in larger loads, since each becomes a file that the merge must open
RECORDS_BETWEEN_CUTS = 64

Shape = TypeVar("Shape", bound=Record)
RecordsOf = Callable[[SourceFile], Iterable[tuple[str, Any]]]  # each record with its place, such as "record 4"


@dataclass(frozen=True)
class Part:
    """A small file, or a block of a large one's records."""

    file: SourceFile
    settings: Reading
    records_of: RecordsOf
    block: Iterable[tuple[str, Any]] | None = None

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self.records_of(self.file) if self.block is None else self.block)

    def checked(self, shape: type[Shape]) -> Iterator[Shape]:
        """The records in their declared shape. A wrong one is refused with its place and cause."""
        return (shape.checked(value, self.file, place) for place, value in self)


@dataclass(frozen=True)
class Headed:
    """The records of a JSON file whose lists each have something above them, such as a chat above its messages.

    `lists_of` gives each list of `outlined(file, key)` with a head. A record is the head with one item added.
    """

    lists_of: Callable[[SourceFile], Iterable[tuple[tuple[Any, ...], Iterable[Any]]]]

    def __call__(self, file: SourceFile) -> Iterator[tuple[str, Any]]:
        return numbered((*head, item) for head, items in self.lists_of(file) for item in items)


@dataclass(frozen=True)
class _Records:
    """Values that are parsed only when a worker goes through them."""

    values: Iterable[Any]
    before: int  # how many of the file's records
    head: tuple[Any, ...] | None

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return numbered(self.values if self.head is None else ((*self.head, each) for each in self.values), self.before)


Load = list[tuple[int, Part]]  # what a worker gets at a time: each part with its file's place in the list of files


def loads_of(
    files: list[SourceFile], settings: Reading, records_of: RecordsOf, is_cut: bool = True
) -> Iterator[tuple[Load, float]]:
    """The files' parts in loads, each with the share of all bytes that has been read by then."""
    total = sum(file.size for file in files) or 1
    load_bytes = min(max(PART_BYTES, total // LOADS), MOST_PARTS * PART_BYTES)
    load: Load = []
    sent = done = 0
    for number, file in enumerate(files):
        try:
            for part, position in _parts(file, settings, records_of, is_cut):
                load.append((number, part))
                if done + position - sent >= load_bytes:
                    yield load, (sent := done + position) / total
                    load = []
        except InputError:  # the files before it may have a fault too, which comes first
            yield from [(load, done / total)] if load else []
            raise
        done += file.size
    yield from [(load, 1.0)] if load else []


def _parts(file: SourceFile, settings: Reading, records_of: RecordsOf, is_cut: bool) -> Iterator[tuple[Part, int]]:
    """Each with how far the file has been read."""
    if is_cut and file.size > PART_BYTES:
        named = SourceFile(file.parts, file.size, partial(BytesIO, file.head))
        for block, end in _blocks(file, records_of):
            yield Part(named, settings, records_of, block), min(end, file.size)
    elif isinstance(file.source, str) and not elsewhere.get():  # a local worker opens it; a cluster may not see it
        yield Part(file, settings, records_of), file.size
    else:
        held = SourceFile(file.parts, file.size, partial(BytesIO, file.content()))
        yield Part(held, settings, records_of), file.size


def _blocks(file: SourceFile, records_of: RecordsOf) -> Iterator[tuple[Iterable[tuple[str, Any]], int]]:
    """A large file's records in blocks, each with how far the file has been read. If it can, a worker parses them."""
    if records_of is listed_values:
        return _json_blocks((None, block) for block in listed_blocks(file))
    if isinstance(records_of, Headed):
        lists = records_of.lists_of(file)
        return _json_blocks(((head, block) for head, items in lists for block in _cut(items)))
    if records_of is xml_rows and has_root(file):
        return xml_blocks(file)
    return _parsed_blocks(file, records_of)


def _cut(items: Iterable[Any]) -> Iterable[Block | list[Any]]:
    return items.blocks() if isinstance(items, LongList) else [list(items)]


def _json_blocks(blocks: Iterable[tuple[Any, Block | list[Any]]]) -> Iterator[tuple[_Records, int]]:
    before = end = 0
    for head, block in blocks:
        count, end = (block.span.values, block.span.end) if isinstance(block, Block) else (len(block), end)
        yield _Records(block, before, head), end
        before += count


def _parsed_blocks(file: SourceFile, records_of: RecordsOf) -> Iterator[tuple[list[tuple[str, Any]], int]]:
    streams: list[IO[bytes]] = []

    def watched() -> IO[bytes]:
        streams.append(file.open())
        return streams[-1]

    block: list[tuple[str, Any]] = []
    start = 0
    for record in records_of(SourceFile(file.parts, file.size, watched)):
        block.append(record)
        if len(block) % RECORDS_BETWEEN_CUTS == 0:
            position = file.size if streams[-1].closed else streams[-1].tell()
            if position - start >= PART_BYTES:
                yield block, position
                block, start = [], position
    if block:
        yield block, file.size
