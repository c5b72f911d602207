"""A result as one zip file of arrays, Arrow tables and an outline in JSON. Opening it runs no code that it names.

The zip's checksums find damage. Only socroles's own plain classes are rebuilt, and by their fields alone.
"""

import json
import shutil
import sys
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray
from pydantic import BaseModel
from scipy import sparse

from socroles_core.community.database import quoted
from socroles_core.features.history import History
from socroles_core.features.sums.activity import Queries
from socroles_core.scratch import scratch_folder

_OUTLINE = "outline.json"
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_HISTORY_TABLES = ("accounts", "sections", "all_messages", "all_votes")


class Unpackable(Exception):
    """The result holds something that is neither a table, an array nor a plain value."""


def pack(value: object, path: Path, others: Mapping[int, str]) -> None:
    """`others` names, by their `id`, the objects that are kept elsewhere and are only referred to."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(_OUTLINE, json.dumps(_Packer(archive, others).outline(value)))


def unpack(path: Path, other: Callable[[str], Any]) -> Any:
    """`other` gives the object of a name."""
    with zipfile.ZipFile(path) as archive:
        return _Unpacker(archive, other).value(json.loads(archive.read(_OUTLINE)))


def _is_own(kind: type) -> bool:
    """Queries hold SQL, which is never taken from a file."""
    return kind.__module__.startswith("socroles_core.") and not issubclass(kind, Queries)


class _Packer:
    """An outline is a plain value, or a list of a kind and its parts."""

    def __init__(self, archive: zipfile.ZipFile, others: Mapping[int, str]) -> None:
        self.archive, self.others = archive, others

    def outline(self, value: Any) -> Any:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if id(value) in self.others:
            return ["other", self.others[id(value)]]
        kind, *parts = self._parts(value)
        return [kind, *parts] if kind in ("array", "arrow", "history") else [kind, *map(self.outline, parts)]

    def _parts(self, value: Any) -> list[Any]:
        kind = type(value)
        if isinstance(value, History):
            return ["history", self.outline(value.community), *(self._table(value, name) for name in _HISTORY_TABLES)]
        if _is_own(kind) and (is_dataclass(value) or isinstance(value, tuple | BaseModel)):
            names = [each.name for each in fields(value)] if is_dataclass(value) else getattr(kind, "_fields", None)
            own = {name: getattr(value, name) for name in names or kind.model_fields}
            return ["own", kind.__module__, kind.__name__, own]
        if kind in _COLLECTIONS.values():
            return [kind.__name__, *value]
        if kind is dict:
            return ["dict", *value.items()]
        if kind in (date, datetime, pd.Timestamp):
            return [kind.__name__, value.isoformat()]
        return self._of_libraries(value)

    def _of_libraries(self, value: Any) -> list[Any]:
        match value:
            case pd.DataFrame():
                return ["frame", value.index, value.columns, *(column.array for _, column in value.items())]
            case pd.Series():
                return ["series", value.array, value.index, value.name]
            case pd.RangeIndex():
                return ["range", value.start, value.stop, value.step, value.name]
            case pd.Index() if value.nlevels == 1:
                return ["index", value.array, value.name]
            case pd.Categorical():
                return ["categorical", value.codes, value.categories, value.ordered]
            case pd.arrays.PeriodArray():
                return ["periods", value.asi8, value.freqstr]
            case pd.arrays.NumpyExtensionArray() | pd.arrays.DatetimeArray():
                return self._of_libraries(np.asarray(value))
            case ExtensionArray():
                with self.archive.open(name := self._name(), "w", force_zip64=True) as file:
                    table = pa.table({"values": pa.array(value)})
                    with pa.ipc.new_stream(file, table.schema) as writer:
                        writer.write_table(table)
                return ["arrow", name, str(value.dtype)]
            case np.ndarray() if value.dtype == object and value.ndim == 1:
                return ["objects", *value]
            case np.ndarray() if value.dtype != object:
                with self.archive.open(name := self._name(), "w", force_zip64=True) as file:
                    np.save(file, value, allow_pickle=False)
                return ["array", name]
            case np.generic():
                return ["scalar", np.asarray(value)]
            case sparse.csr_array():
                return ["sparse", (value.data, value.indices, value.indptr), value.shape]
        raise Unpackable(type(value).__name__)

    def _table(self, history: History, table: str) -> str:
        with scratch_folder() as folder:
            history.database.run(f"COPY {table} TO {quoted(folder.path / table)} (FORMAT parquet)")
            self.archive.write(folder.path / table, name := self._name())
        return name

    def _name(self) -> str:
        return str(len(self.archive.filelist))


def _own(module: str, name: str, values: dict[str, Any]) -> Any:
    if not _is_own(kind := getattr(sys.modules[module], name)):
        raise Unpackable(name)
    if issubclass(kind, tuple | BaseModel):
        return kind(**values)
    made = object.__new__(kind)
    vars(made).update({each.name: values[each.name] for each in fields(kind)})
    return made


def _frame(index: pd.Index, columns: pd.Index, *arrays: Any) -> pd.DataFrame:
    series = {place: pd.Series(array, dtype=array.dtype, copy=False) for place, array in enumerate(arrays)}
    return pd.DataFrame(series, pd.RangeIndex(len(index))).set_axis(index).set_axis(columns, axis=1)


_MAKERS: dict[str, Callable[..., Any]] = {
    **{name: lambda *items, kind=kind: kind(items) for name, kind in _COLLECTIONS.items()},
    "dict": lambda *items: dict(items),
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "Timestamp": pd.Timestamp,
    "own": _own,
    "frame": _frame,
    "series": lambda array, index, name: pd.Series(array, index, array.dtype, name),
    "range": lambda start, stop, step, name: pd.RangeIndex(start, stop, step, name=name),
    "index": lambda array, name: pd.Index(array, array.dtype, name=name),
    "categorical": pd.Categorical.from_codes,
    "periods": lambda ordinals, frequency: pd.PeriodIndex.from_ordinals(ordinals, freq=frequency).array,
    "objects": lambda *items: np.fromiter(items, object, len(items)),
    "scalar": lambda array: array[()],
    "sparse": sparse.csr_array,
}


class _Unpacker:
    def __init__(self, archive: zipfile.ZipFile, other: Callable[[str], Any]) -> None:
        self.archive, self.other = archive, other

    def value(self, outline: Any) -> Any:
        match outline:
            case ["other", name]:
                return self.other(name)
            case ["array", name]:
                with self.archive.open(name) as file:
                    return np.lib.format.read_array(file, allow_pickle=False)
            case ["arrow", name, kind]:
                values = pa.ipc.open_stream(self.archive.read(name)).read_all()["values"]
                return pd.api.types.pandas_dtype(kind).__from_arrow__(values)
            case ["history", community, *names]:
                return self._history(self.value(community), names)
            case [kind, *parts]:
                return _MAKERS[kind](*map(self.value, parts))
        return outline

    def _history(self, community: Any, names: list[str]) -> History:
        database = community.database()
        for table, name in zip(_HISTORY_TABLES, names, strict=True):
            with scratch_folder() as folder:
                with self.archive.open(name) as packed, (folder.path / table).open("wb") as file:
                    shutil.copyfileobj(packed, file, 2**20)
                database.run(f"CREATE TABLE {table} AS FROM read_parquet({quoted(folder.path / table)})")
        return History(community, database)
