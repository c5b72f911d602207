"""When each export was made, as far as its records tell, and which of its files are the newer ones."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from socroles_core.common import FloatArray, IntArray
from socroles_core.community.database import Database
from socroles_core.community.schema import TIME
from socroles_core.community.staging import NO_FILE
from socroles_core.community.strays import last_true_day

_FILES = pa.schema({"file": pa.int32(), "export": pa.int32(), "origin": pa.string(), "is_whole": pa.bool_()})


class ListedFile(NamedTuple):
    name: str  # its path, as the user knows it
    export: str  # the folder, archive or backup that it came in; empty for all files that were named one by one
    origin: str | None = None  # of a database's table: its name
    is_whole: bool = False  # known to hold all of that table's rows

    @classmethod
    def at(cls, path: object, name: str = "") -> "ListedFile":
        """A plain file, or what has this name in one."""
        folder, is_inside, _ = str(path).partition("/")
        return cls(name or str(path), folder if is_inside else "")


# To the second, since one platform may give the same time more and less exactly.
_DAYS = """
SELECT file, created_at::DATE - DATE '1970-01-01' AS day, count(*) AS messages,
       epoch(date_trunc('second', max(created_at))) AS created,
       epoch(date_trunc('second', max(changed_at) FILTER (WHERE changed_at <= $tomorrow))) AS changed
FROM (
    SELECT file, created_at, changed_at FROM staged_messages
    UNION ALL SELECT file, created_at, changed_at FROM staged_retractions WHERE is_superseded IS NOT TRUE
) GROUP BY ALL
"""
# What has no time of its own, such as a list of members, is as new as the newest that came with it.
_EXPORT_TIMES = """
CREATE TABLE files AS
SELECT * EXCLUDE (time), coalesce(max(time) OVER (PARTITION BY export), max(time) OVER ()) AS as_of, as_of AS claim
FROM listed
"""
_NEWEST_SAVED = "(SELECT max(as_of) FROM (SELECT as_of FROM saved UNION ALL SELECT as_of FROM saved_retractions))"
_LIVE = f"""
UPDATE files SET as_of = greatest(as_of, {_NEWEST_SAVED} + INTERVAL 1 MICROSECOND); UPDATE files SET claim = as_of
"""
# An export of a few quiet threads ends long before it was made. Unless the community knows of later messages in
# those very threads, it may be as new as anything saved, and its `claim` says so.
_PARTIAL = f"""
WITH exports AS (SELECT DISTINCT export, as_of AS ends_at FROM files),
held AS (
    SELECT export, coalesce(thread_id, section, '') AS place, count(*) AS messages
    FROM staged_messages JOIN files USING (file) GROUP BY ALL
), older AS (
    SELECT held.export FROM held JOIN exports USING (export)
    JOIN saved ON place = coalesce(thread_id, section, '')
     AND date_trunc('second', created_at) > ends_at AND date_trunc('second', created_at) <= saved.as_of
    UNION SELECT export FROM held JOIN exports USING (export) GROUP BY export, ends_at
    HAVING 2 * sum(messages) >= (SELECT count(*) FROM saved WHERE created_at <= ends_at)
)
UPDATE files SET claim = greatest(as_of, {_NEWEST_SAVED}) WHERE export NOT IN (FROM older) AND NOT is_whole
"""


def date_exports(database: Database, files: list[ListedFile], is_update: bool, is_live: bool) -> None:
    """Make the table `files`, with each file's export, that export's `as_of` and `claim`, and the file's `rank`."""
    exports = {name: number for number, name in enumerate(dict.fromkeys(file.export for file in files))}
    columns = (
        [*range(len(files)), NO_FILE],
        [*(exports[file.export] for file in files), NO_FILE],
        [*(file.origin for file in files), None],
        [*(file.is_whole for file in files), False],
    )
    listed = pa.table(list(columns), _FILES.names).cast(_FILES)
    times = _newest_times(database, listed["export"].to_numpy())
    listed = listed.append_column("time", pa.array(times * 1e6, from_pandas=True).cast(pa.int64()).cast(TIME))
    listed = listed.append_column("rank", pa.array([*_ranks(files, np.nan_to_num(times, nan=-np.inf).tolist()), 0]))
    database.run(_EXPORT_TIMES, listed=listed)
    if is_update:
        database.run(_LIVE if is_live else _PARTIAL)


def _newest_times(database: Database, exports: IntArray) -> FloatArray:
    """Each file's, in seconds from 1970, and NaN if it has none. NO_FILE, being -1, has the last place."""
    days = database.frame(_DAYS, tomorrow=datetime.now(UTC).replace(tzinfo=None) + timedelta(days=1))
    file, day, messages, created, changed = (days[name].to_numpy(copy=True) for name in days)
    for export in np.unique(exports[file]):
        if (is_own := (exports[file] == export) & ~np.isnan(created)).any():
            distinct, places = np.unique(day[is_own].astype(np.int64), return_inverse=True)
            last = last_true_day(distinct, np.bincount(places, messages[is_own]).astype(np.int64))
            created[is_own & (day > distinct[last])] = np.nan
    times = np.full(len(exports), np.nan)
    np.fmax.at(times, file, np.fmax(created, changed))
    return times


def _ranks(files: list[ListedFile], times: list[float]) -> list[int]:
    """Two files are compared by the newest time in the folders at which their paths part, and then by their own."""
    newest: dict[str, float] = defaultdict(lambda: -np.inf)
    folders = [file.name.rpartition("/")[0] for file in files]
    for folder, time in zip(folders, times, strict=False):
        newest[folder] = max(newest[folder], time)
    above = {folder: _with_parents(folder) for folder in newest}
    for folder, chain in above.items():
        for parent in chain:
            newest[parent] = max(newest[parent], newest[folder])
    folder_ages = {folder: tuple(newest[parent] for parent in chain) for folder, chain in above.items()}
    ages = [(*folder_ages[folder], time) for folder, time in zip(folders, times, strict=False)]
    ranks = {age: rank for rank, age in enumerate(sorted(set(ages)))}
    return [ranks[age] for age in ages]


def _with_parents(folder: str) -> list[str]:
    names = folder.split("/") if folder else []
    return ["/".join(names[: depth + 1]) for depth in range(len(names))]
