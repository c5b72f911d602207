"""Opening what earlier releases saved. It is migrated in the open copy, and on disk with the next update."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.community.merge.kept import KEPT, write_table
from socroles_core.community.merge.retractions import ONE_MESSAGE, key_of
from socroles_core.community.schema import OPTIONAL_FACTS, ROWS_PER_GROUP, SCHEMAS, conformed
from socroles_core.community.strays import last_true_day
from socroles_core.community.tables import database_over, table_path, table_source
from socroles_core.library.manifest import damaged
from socroles_core.library.store import file_in
from socroles_core.scratch import Scratch

# Those formats kept the linked rows alone. All are as new as the newest of them, and a Discourse post's address
# tells its position, by which a later reply may name it.
_STATED_MESSAGES = r"""
SELECT * EXCLUDE (row), true AS is_migrated, {as_of} AS as_of, 0::BIGINT AS rank, {origin} AS origin,
       CASE WHEN section IS NOT NULL THEN {as_of} END AS section_at,
       nullif(regexp_extract(url, '^(.+)/t/\d+/\d+$', 1), '') AS host,
       CASE WHEN host IS NOT NULL THEN [regexp_extract(url, '\d+/\d+$')] END AS aliases
FROM messages
"""
_STATED_MEMBERS = """
SELECT *, [md5_number_lower(lower(name))] AS handles, {as_of} AS as_of, 0::BIGINT AS rank, {origin} AS origin,
       member_id IN (SELECT author_id FROM messages) AND joined_at IS NULL AS is_incidental
FROM members
"""
_RETRACTIONS = f"""
SELECT '{" ".join(ONE_MESSAGE)}' AS marks, {key_of(ONE_MESSAGE)} AS key, as_of, true AS is_firm FROM taken_back
"""
_DAYS = """
SELECT created_at::DATE - DATE '1970-01-01' AS day, count(*) AS messages,
       date_trunc('second', max(created_at)) AS newest
FROM messages GROUP BY day ORDER BY day
"""


def from_format_2(manifest: dict[str, Any], copy: Scratch) -> None:
    """Add to the tables in `copy` what a merge needs to know of their rows."""
    database, taken_back = database_over(copy), table_path(copy.path, "retractions")
    days = database.frame(_DAYS)
    last = last_true_day(days["day"].to_numpy(), days["messages"].to_numpy())
    is_from_backups = set(manifest["provenance"]["formats"]) == {"database table"}
    known = {"as_of": f"TIMESTAMP '{days['newest'][last]}'", "origin": "''" if is_from_backups else "NULL::VARCHAR"}
    queries = {"stated_messages": _STATED_MESSAGES.format(**known), "stated_members": _STATED_MEMBERS.format(**known)}
    queries["retractions"] = _RETRACTIONS if taken_back.exists() else "FROM empty"
    if taken_back.exists():
        database.run(f"CREATE TABLE taken_back AS FROM {table_source(copy, 'retractions')}")
    for table, query in queries.items():
        columns = ", ".join(KEPT[table].names)
        whole = f"SELECT {columns} FROM (FROM empty UNION ALL BY NAME ({query}))"
        write_table(database, whole, copy.path, table, empty=KEPT[table].empty_table())


def from_format_1(place: Path, manifest: dict[str, Any], copy: Path) -> dict[str, Any]:
    """Write the tables into `copy` with the columns of format 2, and return the manifest with its fields.

    Format 1 has no digests. Every row is decoded here, which finds what damage can be found.
    """
    for table, schema in SCHEMAS.items():
        target = table_path(copy, table)
        with pq.ParquetWriter(target, schema) as writer:
            for rows in _decoded(place, target.name, [name for name in schema.names if name not in OPTIONAL_FACTS]):
                writer.write_table(conformed(rows, schema))
    provenance = manifest["provenance"]
    notes = [{"text": text, "remedy": None} for text in provenance["notes"]]
    return manifest | {"provenance": provenance | {"notes": notes}, "digest": None, "files": {}}


def _decoded(place: Path, name: str, columns: list[str]) -> Iterator[pa.Table]:
    try:
        with pq.ParquetFile(file_in(place, name)) as file:
            if file.schema_arrow.names != columns:
                raise damaged(place, name)
            for rows in file.iter_batches(ROWS_PER_GROUP):
                rows.validate(full=True)
                yield pa.table(rows)
    except PermissionError:
        raise
    except (OSError, ValueError, pa.ArrowException):
        raise damaged(place, name) from None
