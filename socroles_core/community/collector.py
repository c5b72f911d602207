"""Where readers put what a source states. It goes to disk as it comes, and makes a Batch at the end."""

from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from socroles_core.community.batch import Batch
from socroles_core.community.merge.sides import Staged
from socroles_core.community.merge.times import ListedFile
from socroles_core.community.policy import admitted
from socroles_core.community.schema import ROWS_PER_GROUP, conformed
from socroles_core.community.staging import NO_FILE, RETRACTIONS, STATED, write_part
from socroles_core.community.tables import Provenance
from socroles_core.executor import beside
from socroles_core.notes import Note, Remedy
from socroles_core.scratch import scratch_folder
from socroles_core.settings import Reading

BUFFERED_BYTES = 30_000_000


class Collector:
    """Takes rows as Arrow tables, with any of the columns in `staging.STATED`, or as parts that a worker wrote.

    Rows may repeat and come in any order. Authors need no member row: their id then serves as their name.
    As a context manager, it removes its files if the reading fails.
    """

    def __init__(self, is_update: bool = False, settings: Reading | None = None) -> None:
        self.is_update = is_update
        self.simulated = False
        self.formats: Counter[str] = Counter()  # how many files of each were read
        self._settings = settings or Reading()
        self._folder = scratch_folder()
        self._part_numbers = count()
        self._files: list[ListedFile] = []
        self._waiting: dict[str, list[pa.Table]] = {table: [] for table in STATED}
        self._waiting_rows: Counter[str] = Counter()
        self._waiting_bytes: Counter[str] = Counter()
        self._writing = ExitStack()  # holds the write that goes on beside the reading
        self._marks: list[dict[str, Any]] = []
        self._skipped: Counter[str] = Counter()
        self._notes: set[Note] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        if fault:
            with suppress(OSError):
                self._writing.close()
            self._folder.remove()

    @property
    def folder(self) -> Path:
        """Where the parts go."""
        return self._folder.path

    def next_part(self) -> int:
        """A number under which nothing is staged yet."""
        return next(self._part_numbers)

    def list_file(self, file: ListedFile) -> int:
        """The number that rows from this file have as their `file`. Rows without ids repeat only across files."""
        self._files.append(file)
        return len(self._files) - 1

    def add_table(self, table: str, rows: pa.Table, file: int = NO_FILE) -> None:
        """Add to "members", "messages", "reactions" or "retractions". Rows from several files have a column `file`."""
        if not len(rows):
            return
        if "file" not in rows.column_names:
            rows = rows.append_column("file", pa.repeat(file, len(rows)))
        if table == "messages":
            rows = admitted(rows, lambda number: self._files[number].name)
        # Small tables are written together, as every part costs each later query some time.
        self._waiting[table].append(rows)
        self._waiting_rows[table] += len(rows)
        self._waiting_bytes[table] += rows.nbytes
        if self._waiting_rows[table] >= ROWS_PER_GROUP or self._waiting_bytes[table] > BUFFERED_BYTES:
            self._write_waiting(table)

    def retract(self, **marks: Any) -> None:
        """Have an update take out the saved messages with all these `staging.MARKS`, unless this reading holds them."""
        self._marks.append(marks)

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
        self.add_table("retractions", pa.Table.from_pylist(self._marks, RETRACTIONS))
        for table in STATED:
            self._write_waiting(table)
        self._writing.close()
        provenance = Provenance(
            dict(self.formats), dict(self._skipped), tuple(self._notes), self.simulated, self._settings.private_messages
        )
        return Batch(name, known_as or name, provenance, Staged(self._folder, self._files, self._settings))

    def _write_waiting(self, table: str) -> None:
        if waiting := self._waiting[table]:
            self._writing.close()
            schema = STATED[table].append(pa.field("file", pa.int32()))
            rows = pa.concat_tables(conformed(each, schema) for each in waiting)
            self._writing.enter_context(beside(partial(write_part, self.folder, table, self.next_part(), rows)))
            waiting.clear()
            del self._waiting_rows[table], self._waiting_bytes[table]
