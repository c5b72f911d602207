"""Cut an export's files into parts, and gather those into loads that are worth a worker's while."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import IO, Any, TypeVar

from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import has_lines, json_lines, listed_values
from socroles_core.readers.io.records import Record
from socroles_core.readers.io.xml_stream import has_root, xml_blocks, xml_rows
from socroles_core.settings import Reading

PART_BYTES = 4 << 20  # a smaller file is one part, and a larger one is cut about this often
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


Load = list[tuple[int, Part]]  # what a worker gets at a time: each part with its file's place in the list of files


def loads_of(
    files: list[SourceFile], settings: Reading, records_of: RecordsOf, is_cut: bool = True
) -> Iterator[tuple[Load, float]]:
    """The files' parts in loads of about PART_BYTES, each with the share of all bytes that has been read by then."""
    total = sum(file.size for file in files) or 1
    load: Load = []
    sent = done = 0
    for number, file in enumerate(files):
        try:
            for part, position in _parts(file, settings, records_of, is_cut):
                load.append((number, part))
                if done + position - sent >= PART_BYTES:
                    yield load, (sent := done + position) / total
                    load = []
        except InputError:  # the files before it may have a fault too, which comes first
            yield from [(load, done / total)] if load else []
            raise
        done += file.size
    yield from [(load, 1.0)] if load else []


def _parts(file: SourceFile, settings: Reading, records_of: RecordsOf, is_cut: bool) -> Iterator[tuple[Part, int]]:
    """Each with how far the file has been read. A part carries its content, since a worker may not see the source."""
    if is_cut and file.size > PART_BYTES:
        named = SourceFile(file.path, file.size, partial(BytesIO, file.head))
        for block, end in _blocks(file, records_of):
            yield Part(named, settings, records_of, block), end
    else:
        with file.open() as content:
            held = SourceFile(file.path, file.size, partial(BytesIO, content.read()))
        yield Part(held, settings, records_of), file.size


def _blocks(file: SourceFile, records_of: RecordsOf) -> Iterator[tuple[Iterable[tuple[str, Any]], int]]:
    """A large file's records in blocks, each with how far the file has been read. If it can, a worker parses them."""
    if records_of is listed_values and has_lines(file):
        return json_lines(file, PART_BYTES)
    if records_of is xml_rows and has_root(file):
        return xml_blocks(file, PART_BYTES)
    return _parsed_blocks(file, records_of)


def _parsed_blocks(file: SourceFile, records_of: RecordsOf) -> Iterator[tuple[list[tuple[str, Any]], int]]:
    streams: list[IO[bytes]] = []

    def watched() -> IO[bytes]:
        streams.append(file.open())
        return streams[-1]

    block: list[tuple[str, Any]] = []
    start = 0
    for record in records_of(replace(file, open=watched)):
        block.append(record)
        if len(block) % RECORDS_BETWEEN_CUTS == 0:
            position = file.size if streams[-1].closed else streams[-1].tell()
            if position - start >= PART_BYTES:
                yield block, position
                block, start = [], position
    if block:
        yield block, file.size
