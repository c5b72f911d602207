"""Where readers put rows. They go to disk as they come, and make a Batch at the end."""

from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Self

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from socroles_core.community.batch import Batch
from socroles_core.community.schema import MAX_MESSAGE_BYTES, RETRACTIONS, ROWS_PER_GROUP, SCHEMAS, conformed
from socroles_core.community.tables import Provenance, table_path
from socroles_core.errors import InputError
from socroles_core.executor import beside
from socroles_core.notes import Note, Remedy
from socroles_core.scratch import scratch_folder

_TABLES = {**SCHEMAS, "retractions": RETRACTIONS}
BUFFERED_CHARACTERS = 30_000_000
_QUICK_TO_WRITE = {"use_dictionary": ["section", "kind", "media"], "write_statistics": False}


class Collector:
    """Takes rows as Arrow tables, with any of the schema's columns.

    Rows may repeat and come in any order. Authors need no member row: their id then serves as their name.
    As a context manager, it removes its files if the reading fails.
    """

    def __init__(self, is_update: bool = False) -> None:
        self.is_update = is_update
        self._folder = scratch_folder()
        self._writers = {
            table: pq.ParquetWriter(table_path(self._folder.path, table), schema, **_QUICK_TO_WRITE)
            for table, schema in _TABLES.items()
        }
        self._buffers: dict[str, list[dict[str, Any]]] = {table: [] for table in _TABLES}
        self._waiting: dict[str, list[pa.Table]] = {table: [] for table in _TABLES}
        self._waiting_rows: Counter[str] = Counter()
        self._waiting_bytes: Counter[str] = Counter()
        self._writing = ExitStack()  # holds the write that goes on beside the reading
        self._messages = 0
        self._file_starts: list[int] = []
        self._file_name = ""
        self._formats: Counter[str] = Counter()
        self._skipped: Counter[str] = Counter()
        self._notes: set[Note] = set()
        self.simulated = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        if fault:
            with suppress(OSError):
                self._writing.close()
            self._folder.remove()

    def begin_file(self, name: str, format_name: str, after: int = 0) -> None:
        """Say which file the rows come from, `after` so many more. Rows without ids repeat only across files."""
        self._file_starts.append(self._messages + after)
        self._file_name = name
        self._formats[format_name] += 1

    def add_member(self, **fields: Any) -> None:
        self._buffer("members", fields)

    def add_table(self, table: str, rows: pa.Table) -> None:
        """Add many rows to "members", "messages", "reactions" or "retractions"."""
        self._flush(table)
        self._messages += len(rows) if table == "messages" else 0
        self._write(table, conformed(rows, _TABLES[table]))

    def retract(self, **marks: Any) -> None:
        """Say that a message, a thread or a section is deleted or private, so that an update takes it out too.

        Give `message_id`, `thread_id` or `section` or, for a message without an id, `author_id` and `created_at`.
        Marks narrow each other. It counts nothing: call `skip` as well.
        """
        self._buffer("retractions", marks)

    def supersede(self, marks: pa.Table) -> None:
        """Take out saved messages that this reading gives again under other ids."""
        self.add_table("retractions", marks.append_column("is_superseded", pa.repeat(True, len(marks))))

    def skip(self, reason: str, count: int = 1) -> None:
        """Count rows that are dropped; the reason is a short phrase such as "system notice"."""
        self._skipped[reason] += count

    def note(self, text: str, remedy: Remedy | None = None) -> None:
        """Tell the user something about the reading. A note holds no member's name, id or words."""
        self._notes.add(Note(text, remedy))

    def finish(self, name: str, known_as: str = "") -> Batch:
        """`name` is the community's, and `known_as` the source's in an error."""
        for table, writer in self._writers.items():
            self._flush(table)
            self._write_waiting(table)
            self._writing.close()
            writer.close()
        provenance = Provenance(dict(self._formats), dict(self._skipped), tuple(self._notes), self.simulated)
        return Batch(name, known_as or name, provenance, tuple(self._file_starts), self._folder)

    def _buffer(self, table: str, fields: dict[str, Any]) -> None:
        self._buffers[table].append(fields)
        if len(self._buffers[table]) >= ROWS_PER_GROUP:
            self._flush(table)

    def _flush(self, table: str) -> None:
        if rows := self._buffers[table]:
            self._buffers[table] = []
            self._write(table, pa.Table.from_pylist(rows, _TABLES[table]))

    def _write(self, table: str, rows: pa.Table) -> None:
        if table == "messages":
            check_messages(rows, self._file_name)
        self._waiting[table].append(rows)
        self._waiting_rows[table] += len(rows)
        self._waiting_bytes[table] += rows.nbytes
        if self._waiting_rows[table] >= ROWS_PER_GROUP or self._waiting_bytes[table] > BUFFERED_CHARACTERS:
            self._write_waiting(table)

    def _write_waiting(self, table: str) -> None:
        """Small tables are written together, as every group of rows costs each later query some time."""
        if waiting := self._waiting[table]:
            self._writing.close()
            write = partial(self._writers[table].write_table, pa.concat_tables(waiting), row_group_size=ROWS_PER_GROUP)
            self._writing.enter_context(beside(write))
            waiting.clear()
            del self._waiting_rows[table], self._waiting_bytes[table]


def check_messages(rows: pa.Table, file_name: str) -> None:
    """Refuse messages that are too long or have no time."""
    if (pc.max(pc.binary_length(rows["text"])).as_py() or 0) > MAX_MESSAGE_BYTES:
        raise InputError(f"{file_name}: one message is longer than the limit of 10 MB.")
    if rows["created_at"].null_count:
        raise InputError(f"{file_name}: a message has no time.")
