"""Messages that a source has taken back. They go from a saved community, and an older export does not return them.

A community keeps the id and time of each, and nothing else of it.
"""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.community.database import Database
from socroles_core.community.schema import MARKS, RETRACTIONS, TIME, conformed
from socroles_core.community.tables import Community, database_over, table_path, table_source
from socroles_core.scratch import Scratch

TABLE = "retractions"
_GIVEN_ID = "split_part(own.message_id, '~#', 1)"  # a community may have numbered it
_RETRACTED = pa.schema({"row": pa.int64(), "message_id": pa.string(), "created_at": TIME, "is_superseded": pa.bool_()})


def retractions_in(folder: Scratch) -> pa.Table:
    path = table_path(folder.path, TABLE)
    return pq.read_table(path) if path.exists() else RETRACTIONS.empty_table()


def retracted_rows(database: Database, newer: Scratch, taken_back: pa.Table) -> pa.Table:
    """The `messages` that the newer folder retracts, but for those among its `newer_messages` that stand."""
    retractions, found = retractions_in(newer), [_RETRACTED.empty_table()]
    given = ", ".join(f"{name} IS NOT NULL AS {name}" for name in MARKS)
    for used in database.table(f"SELECT DISTINCT {given} FROM gone", gone=retractions).to_pylist():
        if marks := [name for name in MARKS if used[name]]:
            only = " AND ".join(f"({name} IS NOT NULL) = {used[name]}" for name in MARKS)
            same = " AND ".join(
                f"{_GIVEN_ID if name == 'message_id' else 'own.' + name} = gone.{name}" for name in marks
            )
            standing = "(FROM newer_messages ANTI JOIN taken_back USING (message_id))"
            query = f"""SELECT row, own.message_id, own.created_at, bool_and(is_superseded IS TRUE) AS is_superseded
                        FROM (FROM messages ANTI JOIN {standing} USING (message_id, created_at)) own
                        JOIN (SELECT DISTINCT * FROM retractions WHERE {only}) gone ON {same} GROUP BY ALL"""
            found.append(database.table(query, retractions=retractions, taken_back=taken_back).cast(_RETRACTED))
    return pa.concat_tables(found)


def barred(batch: Scratch, files: int, earlier: Sequence[Community]) -> pa.Table:
    """The message_id and perhaps created_at of what must stay out, though the batch holds it.

    That is what one of its files takes back and another holds, and what was taken back before, unless the batch is the
    newer export. A newer one may bring back a post that has since been approved.
    """
    own = retractions_in(batch) if files > 1 else RETRACTIONS.empty_table()
    kept = pa.concat_tables([RETRACTIONS.empty_table(), *(retractions_in(community.folder) for community in earlier)])
    query = f"""
        SELECT message_id, created_at FROM own WHERE message_id IS NOT NULL AND is_superseded IS NOT TRUE
        UNION SELECT message_id, created_at FROM kept
        WHERE as_of >= (SELECT max(created_at) FROM {table_source(batch, "messages")})"""
    return Database().table(query, own=own, kept=kept)


def keep_retractions(folder: Scratch, retracted: Sequence[pa.Table], earlier: Sequence[Community]) -> None:
    """Write down, in a new community's folder, what has been taken back from it and has not returned."""
    newest = " UNION ALL ".join(
        f"SELECT max(created_at) FROM {table_source(own, 'messages')}"
        for own in (folder, *(community.folder for community in earlier))
    )
    query = f"""
        SELECT message_id, created_at, max(as_of) AS as_of FROM (
            SELECT message_id, created_at, (SELECT max(COLUMNS(*)) FROM ({newest})) AS as_of
            FROM retracted WHERE NOT is_superseded
            UNION ALL SELECT message_id, created_at, as_of FROM kept
        ) ANTI JOIN messages USING (message_id, created_at) GROUP BY ALL ORDER BY ALL"""
    table = database_over(folder).table(
        query,
        retracted=pa.concat_tables([_RETRACTED.empty_table(), *retracted]),
        kept=pa.concat_tables(
            [RETRACTIONS.empty_table(), *(retractions_in(community.folder) for community in earlier)]
        ),
    )
    if len(table):
        pq.write_table(conformed(table, RETRACTIONS), table_path(folder.path, TABLE))
