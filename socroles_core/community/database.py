"""DuckDB, set up so that results depend on neither the machine nor the network."""

import errno
import os
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import pandas as pd
import pyarrow as pa

from socroles_core.executor import cores
from socroles_core.scratch import Scratch, scratch_folder

MEMORY_LIMIT = "1GB"  # past it DuckDB spills to disk
IDLE_ENGINES = 4

# For a frame, which is a copy anyway, DuckDB's advice would mean planning each query three times.
warnings.filterwarnings("ignore", "Arrow output on a DB-API result", UserWarning, __name__)


def quoted(text: str | Path) -> str:
    """A string literal for the places where SQL takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def row_as_text(columns: list[str]) -> str:
    """SQL that joins a row's values into one text, keeping null apart from empty."""
    return "concat_ws(chr(31), " + ", ".join(f"coalesce(CAST({name} AS VARCHAR), chr(30))" for name in columns) + ")"


class _Engine(NamedTuple):
    """A DuckDB instance. Starting one takes as long as thirty small queries, so an emptied one serves again."""

    connection: duckdb.DuckDBPyConnection
    spill: Scratch
    process: int


_idle: deque[_Engine] = deque(maxlen=IDLE_ENGINES)


def _engine() -> _Engine:
    with suppress(IndexError):
        while True:
            if (engine := _idle.pop()).process == os.getpid() and engine.spill.path.is_dir():
                return engine
    spill = scratch_folder()
    connection = duckdb.connect(
        config={
            "allocator_background_threads": True,  # they give freed memory back to the system
            "autoinstall_known_extensions": False,
            "enable_external_file_cache": False,  # an idle engine holds nothing of its last community
            "threads": cores(),
            "temp_directory": str(spill.path),
        }
    )
    connection.execute("SET GLOBAL TimeZone = 'UTC'; SET enable_progress_bar = false")
    return _Engine(connection, spill, os.getpid())


def _release(engine: _Engine) -> None:
    if engine.process == os.getpid():
        with suppress(duckdb.Error):  # one that failed for good is simply dropped
            engine.connection.execute("USE memory; DETACH own")
            _idle.append(engine)


class Database:
    """An in-memory database that threads can share. They take turns, since one query may need all of its memory.

    Keyword arguments are a query's inputs: a table or frame goes by its name, any other value by `$name`.
    Without `keeps_order`, a query that names no order may give its rows in any, and needs less memory.
    """

    def __init__(
        self, files: Scratch | None = None, memory_limit: str = MEMORY_LIMIT, keeps_order: bool = True
    ) -> None:
        self._files = files  # what its views read must last as long as it does
        self._lock = threading.Lock()
        self._connection = (engine := _engine()).connection
        self._spill = engine.spill.path
        self._connection.execute(
            f"""ATTACH ':memory:' AS own; USE own; SET GLOBAL memory_limit = {quoted(memory_limit)};
                SET GLOBAL preserve_insertion_order = {keeps_order}"""
        )
        weakref.finalize(self, _release, engine).atexit = False

    @property
    def nbytes(self) -> int:
        return int(self.row("SELECT sum(memory_usage_bytes) AS used FROM duckdb_memory()")["used"])

    def run(self, sql: str, /, **inputs: Any) -> None:
        with self._cursor(inputs) as (cursor, parameters):
            cursor.execute(sql, parameters)

    def table(self, sql: str, /, **inputs: Any) -> pa.Table:
        with self._cursor(inputs) as (cursor, parameters):
            return cursor.sql(sql, params=parameters or None).to_arrow_table()

    def frame(self, sql: str, /, **inputs: Any) -> pd.DataFrame:
        """The result as a frame; whole numbers with nulls come as floats with NaN, and so do sums."""
        with self._cursor(inputs) as (cursor, parameters):
            table: pa.Table = cursor.execute(sql, parameters).to_arrow_table()
        fields = [field.with_type(pa.float64()) if pa.types.is_decimal(field.type) else field for field in table.schema]
        return table.cast(pa.schema(fields)).to_pandas()

    def row(self, sql: str, /, **inputs: Any) -> dict[str, Any]:
        """The first row of the result, by column name."""
        with self._cursor(inputs) as (cursor, parameters):
            values = cursor.execute(sql, parameters).fetchall()[0]
            return dict(zip((column[0] for column in cursor.description), values, strict=True))

    @contextmanager
    def _cursor(self, inputs: dict[str, Any]) -> Iterator[tuple[duckdb.DuckDBPyConnection, dict[str, Any]]]:
        tables = {name: value for name, value in inputs.items() if isinstance(value, pa.Table | pd.DataFrame)}
        with self._lock, ExitStack() as registered:
            for name, value in tables.items():
                self._connection.register(name, value if isinstance(value, pa.Table) else pa.Table.from_pandas(value))
                registered.callback(self._connection.unregister, name)
            try:
                yield self._connection, {name: value for name, value in inputs.items() if name not in tables}
            except duckdb.IOException as error:  # such as a full disk, which callers know as an OSError
                raise OSError(errno.EIO, str(error)) from None
            except duckdb.OutOfMemoryException as error:
                if "offload" in str(error):  # what it could not keep in memory did not fit on the disk either
                    raise OSError(errno.ENOSPC, "No space left on device", str(self._spill / "spill")) from None
                raise MemoryError(str(error).partition("\n")[0]) from None
