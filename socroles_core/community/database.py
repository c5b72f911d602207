"""DuckDB, set up so that results depend on neither the machine nor the network."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa

from socroles_core.scratch import Scratch, scratch_folder

MEMORY_LIMIT = "1GB"  # past it DuckDB spills to disk


def quoted(text: str | Path) -> str:
    """A string literal for the places where SQL takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def row_as_text(columns: list[str]) -> str:
    """SQL that joins a row's values into one text, keeping null apart from empty."""
    return "concat_ws(chr(31), " + ", ".join(f"coalesce(CAST({name} AS VARCHAR), chr(30))" for name in columns) + ")"


class Database:
    """An in-memory database that threads can share. They take turns, since one query may need all of its memory.

    Keyword arguments are a query's inputs: a table or frame goes by its name, any other value by `$name`.
    """

    def __init__(self, files: Scratch | None = None, memory_limit: str = MEMORY_LIMIT) -> None:
        self._files = files  # what its views read must last as long as it does
        self._lock = threading.Lock()
        self._spill = scratch_folder()
        self._connection = duckdb.connect(
            config={
                "allocator_background_threads": True,  # they give freed memory back to the system
                "autoinstall_known_extensions": False,
                "memory_limit": memory_limit,
                "temp_directory": str(self._spill.path),
            }
        )
        self._connection.execute("SET GLOBAL TimeZone = 'UTC'")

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
        table = self.table(sql, **inputs)
        fields = [field.with_type(pa.float64()) if pa.types.is_decimal(field.type) else field for field in table.schema]
        return table.cast(pa.schema(fields)).to_pandas()

    def row(self, sql: str, /, **inputs: Any) -> dict[str, Any]:
        """The first row of the result, by column name."""
        with self._cursor(inputs) as (cursor, parameters):
            values = cursor.execute(sql, parameters).fetchall()[0]
            return dict(zip((column[0] for column in cursor.description), values, strict=True))

    @contextmanager
    def _cursor(self, inputs: dict[str, Any]) -> Iterator[tuple[duckdb.DuckDBPyConnection, dict[str, Any]]]:
        with self._lock, self._connection.cursor() as cursor:
            cursor.execute("SET enable_progress_bar = false")
            parameters = {}
            for name, value in inputs.items():
                if isinstance(value, pa.Table | pd.DataFrame):
                    cursor.register(name, value if isinstance(value, pa.Table) else pa.Table.from_pandas(value))
                else:
                    parameters[name] = value
            try:
                yield cursor, parameters
            except duckdb.IOException as error:  # such as a full disk, which callers know as an OSError
                raise OSError(errno.EIO, str(error)) from None
