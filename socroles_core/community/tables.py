"""A community: three tables on disk, and what is known of where they came from."""

import hashlib
import threading
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from socroles_core.community.database import Database, quoted, row_as_text
from socroles_core.community.schema import OPTIONAL_FACTS, SCHEMAS
from socroles_core.notes import Note
from socroles_core.scratch import Scratch

SUBJECTS = "subjects.json"  # beside the tables, once there is a model to keep


@dataclass(frozen=True)
class Provenance:
    """What was read, and what was dropped on the way."""

    formats: dict[str, int] = field(default_factory=dict)  # files read, by format
    skipped: dict[str, int] = field(default_factory=dict)  # rows dropped, by reason
    notes: tuple[Note, ...] = ()
    simulated: bool = False
    holds_private: bool = False  # some reading took in private messages too


@dataclass(frozen=True, eq=False)
class Community:
    """The tables are Parquet files in a folder of the community's own, so they may be larger than memory."""

    name: str
    signals: frozenset[str]  # which of signals.SIGNALS the source gives
    provenance: Provenance
    folder: Scratch = field(repr=False)
    saved_digest: str | None = field(default=None, repr=False)
    place: Path | None = field(default=None, repr=False)  # where it is saved, if its results may be kept there
    judging: threading.RLock = field(default_factory=threading.RLock, repr=False)  # guards the table of judgements

    def path(self, table: str) -> Path:
        return table_path(self.folder.path, table)

    def database(self) -> Database:
        """A new database with the three tables as views; messages have their position in the file as `row`."""
        return database_over(self.folder)

    @cached_property
    def reader(self) -> Database:
        """One such database for all who only look rows up, since setting one up takes longer than that."""
        return self.database()

    @cached_property
    def digest(self) -> str:
        """Of the three tables. Rows are hashed singly and summed, so their order does not count."""
        if self.saved_digest:
            return self.saved_digest
        database = self.database()
        sums = [
            database.row(f"SELECT sum({row_digest(schema.names)}) AS total FROM {table}")["total"]
            for table, schema in SCHEMAS.items()
        ]
        return hashlib.sha256(repr(sums).encode()).hexdigest()[:32]

    @property
    def size(self) -> int:
        """The number of messages."""
        return pq.read_metadata(self.path("messages")).num_rows

    @cached_property
    def members(self) -> pd.DataFrame:
        """Everyone with a profile, a message or a reaction, in the order of their ids."""
        return pq.read_table(self.path("members")).to_pandas()

    @property
    def messages(self) -> pd.DataFrame:
        """Every message in order of time, loaded into memory."""
        return self.database().frame("SELECT * EXCLUDE (row) FROM messages ORDER BY created_at, message_id")

    @property
    def reactions(self) -> pd.DataFrame:
        return pq.read_table(self.path("reactions")).to_pandas()


def row_digest(columns: list[str]) -> str:
    """SQL for a row's digest. Optional facts count only where given, so that digests recorded without them hold."""
    facts = [f"'{name}=' || CAST({name} AS VARCHAR)" for name in columns if name in OPTIONAL_FACTS]
    always = row_as_text([name for name in columns if name not in OPTIONAL_FACTS])
    return f"md5_number_lower(concat_ws(chr(31), {', '.join([always, *facts])}))"


def table_path(folder: str | Path, table: str) -> Path:
    return Path(folder) / f"{table}.parquet"


def table_source(folder: Scratch, table: str) -> str:
    """SQL that reads a table's file."""
    return f"read_parquet({quoted(table_path(folder.path, table))}, hive_partitioning = false)"


def database_over(folder: Scratch, keeps_order: bool = True) -> Database:
    """A new database with the folder's three tables as views."""
    database = Database(folder, keeps_order=keeps_order)
    for table in SCHEMAS:
        row = ", file_row_number AS row" if table == "messages" else ""
        database.run(f"CREATE VIEW {table} AS SELECT *{row} FROM {table_source(folder, table)}")
    return database
