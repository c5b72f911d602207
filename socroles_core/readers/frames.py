"""pandas frames as files, so that they are read as any table is."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def written(frame: pd.DataFrame, path: Path) -> Path:
    """Write the frame as Parquet. An index with a name counts as a column."""
    frame = frame.reset_index(drop=not any(frame.index.names) or any(name in frame for name in frame.index.names))
    columns = [_cells(column) for _, column in frame.items()]
    pq.write_table(pa.table(columns, names=list(map(str, frame.columns))), path)
    return path


def _cells(column: pd.Series) -> pa.Array:
    if isinstance(column.dtype, pd.PeriodDtype):
        return pa.array(column.astype("str"))
    if column.dtype.kind == "f" and (column.dropna() % 1 == 0).all() and not column.abs().max() >= 2**53:
        return pa.array(column.astype("Int64"))  # pandas turns ids into floats as soon as one is missing
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # values of mixed types
        return pa.array(column.map(str, na_action="ignore"), pa.string(), from_pandas=True)
