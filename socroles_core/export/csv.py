"""CSV that a spreadsheet opens without running anything that a member typed."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.community.database import Database, quoted
from socroles_core.scratch import scratch_folder

_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA = rf"^([\t\r\n]|\s*{_SIGN})"
# A spreadsheet that splits on semicolons or tabs heeds no quotes in mid-line, so a cell may begin inside a value.
_INNER_FORMULA = rf"""([;\t\r\n][\s"]*)({_SIGN})"""


def write_csv(frame: pd.DataFrame, path: Path, has_header: bool = True) -> None:
    table = pa.Table.from_pandas(frame, preserve_index=False)
    names = _as_text(pa.array(table.column_names, pa.string())).to_pylist()
    columns = [pa.chunked_array(map(_as_text, column.chunks), column.type) for column in table.columns]
    Database(memory_limit="250MB").run(
        f"COPY rows TO {quoted(path)} (FORMAT csv, HEADER {has_header})", rows=pa.table(columns, names)
    )


def write_csv_in_pieces(frames: Iterator[pd.DataFrame], path: Path) -> None:
    """One file from frames with the same columns, of which only one is in memory at a time."""
    write_csv(next(frames), path)
    for frame in frames:
        with scratch_folder() as folder, path.open("ab") as whole:
            write_csv(frame, piece := folder.path / "piece.csv", has_header=False)
            with piece.open("rb") as rows:
                shutil.copyfileobj(rows, whole)
        del frame  # before the next is made


def csv_bytes(frame: pd.DataFrame) -> bytes:
    with scratch_folder() as folder:
        write_csv(frame, folder.path / "table.csv")
        return (folder.path / "table.csv").read_bytes()


def _as_text(values: pa.Array) -> pa.Array:
    """An apostrophe before whatever a spreadsheet would take for a formula."""
    if pa.types.is_dictionary(values.type):
        return pa.DictionaryArray.from_arrays(values.indices, _as_text(values.dictionary), ordered=values.type.ordered)
    is_text = pa.types.is_string(values.type) or pa.types.is_large_string(values.type)
    if is_text and pc.match_substring_regex(values, f"{_FORMULA}|{_INNER_FORMULA}").true_count:
        values = pc.replace_substring_regex(values, _INNER_FORMULA, r"\1'\2")
        return pc.replace_substring_regex(values, _FORMULA, r"'\1", max_replacements=1)
    return values
