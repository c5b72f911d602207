"""Stated facts: what a source says, before anything is merged or linked. They wait on disk as Parquet parts.

A reference stays as it was written, since what it points to may come with another export.
"""

from pathlib import Path
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.community.database import quoted
from socroles_core.community.schema import MEMBERS, MESSAGES, REACTIONS, ROWS_PER_GROUP, TIME, conformed

REFERENCE = "\x01"  # marks a value that the merge looks up; see `referring_to`
NO_FILE = -1  # the `file` of what a reading says as a whole

# What a message may state beyond the columns of the finished table.
MESSAGE_FACTS = pa.schema(
    {
        "changed_at": TIME,  # the record's own time of change
        "is_withdrawn": pa.bool_(),  # its words were taken back
        "aliases": pa.list_(pa.string()),  # what else a parent_id may call it, such as its position
        "addressee_id": pa.string(),  # its recipient for as long as its parent is unknown
        "follows_thread": pa.bool_(),  # the section, and `thread_title`, hold for its whole thread
        "thread_title": pa.string(),
        "is_in_offshoot": pa.bool_(),  # its thread has the id of the message that it grew from, which may lie outside
        "starts_thread": pa.bool_(),  # true or null, so that it outlasts a copy from an export that cannot tell
        "ancestors": pa.list_(pa.string()),  # of an answer whose thread is not known: those that it names, parent last
        "subject_key": pa.string(),  # by which such an answer finds its thread if none of them is known
        "topic": pa.string(),  # its parent is no message, but stands for a part of its section that has this name
        "section_id": pa.string(),
        "host": pa.string(),  # the forum's address, for every url that is only a path
    }
)
MEMBER_FACTS = pa.schema(
    {
        "account": pa.string(),  # what stays the same where a member's id can change
        "other_name": pa.string(),  # such as a full name beside a handle: searched too, and shown if there is no name
        "is_incidental": pa.bool_(),  # known from posts alone, and so a member only while one of those stands
    }
)

# A retraction takes out each message that has all of its marks.
MARKS = ("message_id", "thread_id", "parent_id", "section", "section_id", "author_id", "created_at")
_MARKED = pa.schema([*MESSAGES, *MESSAGE_FACTS])
RETRACTIONS = pa.schema(
    [
        *map(_MARKED.field, (*MARKS, "changed_at")),
        ("reason", pa.string()),  # without one, it spares what its own export holds
        ("is_superseded", pa.bool_()),  # not withdrawn, but read anew under another id
    ]
)

STATED = {
    "messages": _MARKED,
    "members": pa.schema([*MEMBERS, *MEMBER_FACTS]),
    "reactions": REACTIONS,
    "retractions": RETRACTIONS,
}


def referring_to(name: str) -> str:
    """As a member's id: whoever has this name or, if nobody does, `name` itself."""
    return REFERENCE + name


def write_part(folder: Path, table: str, number: int, rows: pa.Table) -> None:
    """Stage rows that have a `file` and any of the table's columns. Each gets a `row` that no other part has."""
    staged = conformed(rows.drop_columns("file"), STATED[table])
    staged = staged.append_column("file", rows["file"].cast(pa.int32()))
    staged = staged.append_column("row", pa.array(np.arange(len(rows), dtype=np.int64) + (number << 32)))
    unfinished = folder / uuid4().hex  # a scheduler may give one part to two workers
    options = {"use_dictionary": False, "write_statistics": False, "compression": "lz4"}
    pq.write_table(staged, unfinished, row_group_size=ROWS_PER_GROUP, **options)
    unfinished.replace(part_path(folder, table, number))


def part_path(folder: Path, table: str, number: int | str) -> Path:
    """Where a part lies."""
    return folder / f"{table}-{number}.parquet"


def parts_source(parts: list[Path]) -> str:
    """SQL that reads these parts."""
    return f"read_parquet([{', '.join(map(quoted, parts))}], hive_partitioning = false)"
