"""Parquet, with nested columns flattened."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.formats.grid import column_names
from socroles_core.readers.table.formats.shapes import cell_text
from socroles_core.readers.table.sheet import Request, Sheet

BATCH_ROWS = 32_768


def is_parquet(file: SourceFile) -> bool:
    return file.head.startswith(b"PAR1")


def read_parquet(file: SourceFile, request: Request) -> Sheet:
    sheet = Sheet(file.path, "Parquet")
    done = 0
    try:
        with file.open() as content:
            parquet = pq.ParquetFile(content, pre_buffer=False)
            sheet.append(_cells(parquet.schema_arrow.empty_table()), pa.array([], pa.int64()))
            for batch in parquet.iter_batches(request.rows or BATCH_ROWS):
                sheet.append(_cells(pa.table(batch)), pa.array(np.arange(len(batch)) + done + 1))
                done += len(batch)
                request.progress(f"Reading {file.path}", done / parquet.metadata.num_rows)
                if request.rows:
                    break
    except (pa.ArrowException, OSError, ValueError):
        raise InputError(f"{file.path} is a damaged or cut-off Parquet file. Export it again.") from None
    return sheet


def _cells(table: pa.Table) -> dict[str, pa.Array]:
    columns = zip(column_names(table.column_names), table.columns, strict=True)
    return dict(pair for name, column in columns for pair in _flattened(name, column.combine_chunks()))


def _flattened(name: str, column: pa.Array) -> Iterator[tuple[str, pa.Array]]:
    if pa.types.is_struct(column.type):
        for field, child in zip(column.type, column.flatten(), strict=True):
            yield from _flattened(f"{name}.{field.name}", child)
    else:
        yield name, _as_text(column)


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False)  # the stored instant is UTC
    elif pa.types.is_floating(column.type):
        # Whole numbers with gaps are often stored as floats, which are exact only up to 2 ** 53.
        column = pc.if_else(pc.is_nan(column), None, column.cast(pa.float64()))
        is_whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 2.0**53))
        whole = pc.if_else(is_whole, column, None).cast(pa.int64())
        return pc.coalesce(whole.cast(pa.string()), column.cast(pa.string()))
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        return pa.array(map(cell_text, column.to_pylist()), pa.string())
