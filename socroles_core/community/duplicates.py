"""One row and one id for each message, however the files repeat, overlap or number them."""

from typing import NamedTuple

import pyarrow as pa

from socroles_core.community.database import Database, row_as_text
from socroles_core.community.schema import MESSAGES

MADE_UP_ID = "[0-9a-f]{20}-[0-9]+"  # for a message that came without one


class FileStart(NamedTuple):
    row: int
    is_earlier: bool  # from a community read before, which a newer export overrides


class Repair(NamedTuple):
    query: str = ""  # gives the repaired messages; none is needed where each has an id of its own already
    duplicates: int = 0
    renumbered: int = 0  # messages that had the id of another
    clashes: int = 0  # ids that an earlier community and a newer file give to different messages


def _given(column: str) -> str:
    """An id as the source gave it: a community that was cleaned before may have numbered it."""
    return f"split_part({column}, '~#', 1)"


# A message without an id gets one from its content. Equal rows of one file are numbered, so they stay apart,
# while the same row in another file gets the same id.
_NAMED = f"""
CREATE TABLE named AS
WITH doubtful AS (
    SELECT row, {_given("message_id")} AS message_id, author_id, created_at, thread_id, likes,
           length(text) AS characters, md5_number({row_as_text(MESSAGES.names)}) AS whole,
           coalesce(moderation IN ('hidden', 'removed'), false) AS is_withdrawn,
           md5({row_as_text(["author_id", "created_at", "thread_id", "recipient_id", "section", "text"])}) AS content
    FROM messages
    WHERE message_id IS NULL OR regexp_full_match(message_id, '{MADE_UP_ID}')
       OR {_given("message_id")} IN (SELECT id FROM repeated_ids)
)
SELECT d.* EXCLUDE (message_id, content), files.row AS file, is_earlier,
       coalesce(message_id, left(content, 20) || '-' ||
                row_number() OVER (PARTITION BY files.row, content, message_id ORDER BY whole)) AS id
FROM doubtful d ASOF JOIN files ON d.row >= files.row
"""

# A duplicate has the same id, author and time. An earlier row is also that of a newer one with its id and second,
# since its author may have been renamed or deleted since. Different messages under one id are numbered.
_NEW_IDS = """
CREATE TABLE new_ids AS
WITH newer AS (
    SELECT id, date_trunc('second', created_at) AS second, min(created_at) AS created_at, min(author_id) AS author_id
    FROM named WHERE NOT is_earlier GROUP BY 1, 2 HAVING count(DISTINCT author_id) <= 1
), aligned AS (
    SELECT own.* REPLACE (coalesce(newer.created_at, own.created_at) AS created_at,
                          CASE WHEN newer.id IS NULL THEN own.author_id ELSE newer.author_id END AS author_id)
    FROM named own LEFT JOIN newer
    ON newer.id = CASE WHEN own.is_earlier THEN own.id END AND second = date_trunc('second', own.created_at)
), ranked AS (
    SELECT row, file, is_earlier, id, thread_id,
           dense_rank() OVER (PARTITION BY id ORDER BY created_at, author_id) AS namesake,
           row_number() OVER (copies ORDER BY is_earlier, is_withdrawn DESC, likes DESC, characters DESC, whole)
               AS copy,
           min(CASE WHEN is_earlier THEN row END) OVER copies AS earlier_row
    FROM aligned WINDOW copies AS (PARTITION BY id, author_id, created_at)
)
SELECT * EXCLUDE (id), id AS given, CASE WHEN namesake = 1 THEN id ELSE id || '~#' || namesake END AS id FROM ranked
"""

_CLASHES = """
SELECT count(*) FILTER (WHERE copy = 1 AND namesake > 1) AS renumbered, count(*) FILTER (WHERE copy > 1) AS duplicates,
       (SELECT count(*) FROM (
            SELECT given FROM new_ids GROUP BY given
            HAVING bool_or(is_earlier) AND count(DISTINCT file) > 1 AND bool_and(copy = 1)
       )) AS clashes
FROM new_ids
"""


def repair_of(database: Database, files: list[FileStart]) -> Repair:
    database.run(
        f"CREATE TABLE repeated_ids AS SELECT {_given('message_id')} AS id FROM messages GROUP BY 1 HAVING count(*) > 1"
    )
    if not len(
        database.table("FROM repeated_ids UNION ALL SELECT message_id FROM messages WHERE message_id IS NULL LIMIT 1")
    ):
        return Repair()
    starts = {0: False} | dict(files)  # of files that start at one row, only the last holds messages
    database.run(_NAMED, files=pa.table({"row": list(starts), "is_earlier": list(starts.values())}))
    database.run(_NEW_IDS)
    database.run("DROP TABLE named")
    found = database.row(_CLASHES)
    return Repair(_repaired(any(starts.values())), **found)


def _repaired(is_update: bool) -> str:
    """What a newer export does not say stays as it was known, but for an author who is gone."""
    columns = {name: f"coalesce(own.{name}, earlier.{name})" if is_update else f"own.{name}" for name in MESSAGES.names}
    columns |= {"message_id": "coalesce(new.id, own.message_id)", "author_id": "own.author_id"}
    for words in ("text", "mentions"):  # withdrawn words go, wherever they came from
        columns[words] = f"CASE WHEN own.moderation IN ('hidden', 'removed') THEN NULL ELSE {columns[words]} END"
    # Where ids start anew in each thread, a parent is the message of that id in the same thread.
    columns["parent_id"] = f"coalesce(parent.id, {columns['parent_id']})"
    return f"""
        SELECT {", ".join(f"{value} AS {name}" for name, value in columns.items())}
        FROM messages own LEFT JOIN new_ids new USING (row)
        {"LEFT JOIN messages earlier ON earlier.row = new.earlier_row" if is_update else ""}
        LEFT JOIN (SELECT given, thread_id, min(id) AS id FROM new_ids GROUP BY 1, 2) parent
               ON parent.given = {_given("own.parent_id")} AND parent.thread_id = own.thread_id
        WHERE new.copy IS NULL OR new.copy = 1"""
