"""What a community keeps beside its three tables, so that its rows can be merged and linked again. It holds no text."""

from pathlib import Path

import pyarrow as pa

from socroles_core.community.database import Database, quoted
from socroles_core.community.schema import MESSAGES, ROWS_PER_GROUP, TIME
from socroles_core.community.staging import MESSAGE_FACTS, STATED
from socroles_core.community.tables import table_path

REFERENCES = (
    "author_id",
    "thread_id",
    "parent_id",
    "recipient_id",
    "mentions",
    "section",
    "url",
)  # as they were stated

# Where and when a message was stated.
STANDING = pa.schema(
    {
        "as_of": TIME,  # the time of the newest export that held it
        "rank": pa.int64(),  # of its file within that export, the newest highest
        "section_at": TIME,  # of the newest export that named its section, and so showed it to be public
        "origin": pa.string(),  # its table in a database; empty if that is not known
        "listed_at": TIME,  # of the newest whole backup that held it
        "is_migrated": pa.bool_(),  # read by an earlier release, perhaps in another way
    }
)

KEPT = {
    "stated_messages": pa.schema([*map(MESSAGES.field, ("message_id", *REFERENCES)), *MESSAGE_FACTS, *STANDING]),
    "stated_members": pa.schema(
        [
            *STATED["members"],
            ("handles", pa.list_(pa.uint64())),  # digests of the names that they have had
            *map(STANDING.field, ("as_of", "rank", "origin")),
        ]
    ),
    "retractions": pa.schema(
        {
            "marks": pa.string(),  # the columns that it goes by
            "key": pa.uint64(),  # a digest of their values, which may be private
            "as_of": TIME,
            "is_firm": pa.bool_(),  # it holds against an export of the same time, too
            "reading": pa.string(),  # a digest of the settings under which it was found; null for any
        }
    ),
}


def write_table(database: Database, query: str, folder: Path, table: str, **inputs: pa.Table) -> int:
    """Write a query's result as one of a community's tables, and return its number of rows."""
    target = quoted(table_path(folder, table))
    return database.row(f"COPY ({query}) TO {target} (FORMAT parquet, ROW_GROUP_SIZE {ROWS_PER_GROUP})", **inputs)[
        "Count"
    ]
