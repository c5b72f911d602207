"""Turn the rows that readers collected into tables with one row a thing, whatever order they came in."""

import pyarrow as pa

from socroles_core.community.database import quoted
from socroles_core.community.duplicates import FileStart, Repair, repair_of
from socroles_core.community.schema import ROWS_PER_GROUP, SCHEMAS
from socroles_core.community.tables import database_over, table_path
from socroles_core.scratch import Scratch

_NOT_BARRED = """
SELECT own.* EXCLUDE (row) FROM messages own ANTI JOIN barred
ON own.message_id = barred.message_id AND coalesce(own.created_at = barred.created_at, true)
"""

_REACTIONS = """
SELECT member_id, message_id, min(created_at) AS created_at, kind FROM reactions
WHERE member_id IS NOT NULL AND message_id IN (SELECT message_id FROM messages)
GROUP BY member_id, message_id, kind ORDER BY ALL
"""


def _newest(aggregate: str, column: str) -> str:
    return f"coalesce({aggregate}({column}) FILTER (WHERE NOT is_earlier), {aggregate}({column}))"


_MEMBERS = f"""
WITH everyone AS (
    SELECT *, false AS is_earlier FROM members
    UNION ALL BY NAME SELECT *, true AS is_earlier FROM earlier_members
    UNION ALL BY NAME SELECT DISTINCT author_id AS member_id FROM messages
    UNION ALL BY NAME SELECT DISTINCT recipient_id AS member_id FROM messages
    UNION ALL BY NAME SELECT DISTINCT member_id FROM reactions
)
SELECT member_id, coalesce({_newest("min", "nullif(name, '')")}, member_id) AS name, min(joined_at) AS joined_at,
       {", ".join(f"{_newest('max', column)} AS {column}" for column in SCHEMAS["members"].names[3:])}
FROM everyone WHERE member_id IS NOT NULL GROUP BY member_id ORDER BY member_id
"""


def clean(
    folder: Scratch, files: list[FileStart], earlier_members: pa.Table, barred: pa.Table
) -> tuple[dict[str, int], Repair]:
    """Replace the folder's tables. Returns the rows that this drops, by reason, and what was done about ids."""
    database = database_over(folder, keeps_order=False)

    def rewrite(table: str, query: str, **inputs: pa.Table) -> None:
        cleaned = folder.path / "cleaned.parquet"
        database.run(f"COPY ({query}) TO {quoted(cleaned)} (FORMAT parquet, ROW_GROUP_SIZE {ROWS_PER_GROUP})", **inputs)
        cleaned.replace(table_path(folder.path, table))

    def rows(source: str) -> int:
        return database.row(f"SELECT count(*) AS found FROM {source}")["found"]

    repair = repair_of(database, files)
    if repair.query:
        rewrite("messages", repair.query)
    messages = rows("messages")
    if len(barred):
        rewrite("messages", _NOT_BARRED, barred=barred)
    reactions = rows("reactions")
    unplaced = rows(
        "reactions WHERE member_id IS NULL OR coalesce(message_id NOT IN (SELECT message_id FROM messages), true)"
    )
    rewrite("reactions", _REACTIONS)
    rewrite("members", _MEMBERS, earlier_members=earlier_members)
    dropped = {
        "deleted or private in another export": messages - rows("messages"),
        "duplicate": repair.duplicates,
        "reaction without a known member or message": unplaced,
        "repeated reaction": reactions - unplaced - rows("reactions"),
    }
    return dropped, repair
