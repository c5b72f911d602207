"""Messages that a source has taken back. They go from a saved community, and an older export does not return them.

A community keeps a digest of each retraction's marks, and nothing else of it.
"""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq

from socroles_core.community.database import Database, quoted, row_as_text
from socroles_core.community.merge.copies import GIVEN_ID
from socroles_core.community.merge.kept import KEPT, write_table
from socroles_core.community.merge.sides import SAVED
from socroles_core.community.merge.unnamed import REPLACED
from socroles_core.community.staging import MARKS, NO_FILE
from socroles_core.community.tables import table_path

ELSEWHERE = "deleted or private in another export"
ONE_MESSAGE = ("message_id", "created_at")  # the marks by which a message that was taken out is remembered


def key_of(marks: Sequence[str]) -> str:
    """SQL for the key that a retraction with these marks has if it means a message."""
    return f"md5_number_lower({row_as_text([GIVEN_ID if mark == 'message_id' else mark for mark in marks])})"


def _told_at(marks: Sequence[str]) -> str:
    """When a message was last seen to be public. A post that does not name its section says nothing of that."""
    if "section_id" in marks:
        return "section_at"
    if marks == ["thread_id"]:
        return "CASE WHEN follows_thread AND section_id IS NULL AND section IS NULL THEN NULL ELSE as_of END"
    return "as_of"


# An export that takes a message back was made after that message was written, though it may hold nothing as new.
_JUDGED = f"""
CREATE TABLE judged AS
WITH hits AS (
    SELECT matched.*, given.* EXCLUDE (marks, key, as_of), marks LIKE '%created_at' AS is_inexact,
           greatest(given.as_of, max(CASE WHEN marks LIKE 'message_id%' AND created_at <= told_at THEN created_at END)
                                 OVER (PARTITION BY given.export, given.as_of)) AS as_of,
           list_contains(exports, given.export) OR (given.export = {NO_FILE} AND exports <> [{SAVED}]) AS is_own,
           coalesce(reading = $reading, true) AS is_read_alike
    FROM matched JOIN stated_retractions given USING (marks, key)
)
SELECT row, marks, key, as_of, told_at, is_superseded,
       CASE WHEN is_superseded THEN '{REPLACED}' WHEN is_own AND is_new THEN reason ELSE '{ELSEWHERE}' END AS reason,
       CASE WHEN is_superseded THEN exports = [{SAVED}] AND (marks LIKE 'message_id%' OR told_at <= as_of)
            WHEN is_own AND is_new THEN reason IS NOT NULL AND NOT (is_inexact AND file = own_file)
                                        AND coalesce(told_at <= as_of, true)
            WHEN told_at IS NULL THEN is_read_alike
            ELSE told_at < as_of OR (told_at = as_of AND (is_new OR (is_firm AND is_read_alike)))
       END AS holds
FROM hits
"""
_RETRACTED = """
INSERT INTO gone SELECT row, reason, CASE WHEN NOT is_superseded THEN as_of END FROM judged WHERE holds
"""
# One that its own export overrules is not kept, or it would strike at the next update.
_REMEMBERED = f"""
SELECT marks, key, max(as_of) AS as_of, arg_max(is_firm, (as_of, is_firm)) AS is_firm,
       arg_max_null(reading, (as_of, is_new)) AS reading
FROM (
    SELECT marks, key, as_of, is_firm, is_new, CASE WHEN is_new THEN {{reading}} ELSE reading END AS reading
    FROM stated_retractions ANTI JOIN (FROM judged ANTI JOIN gone USING (row) WHERE told_at <= as_of) USING (marks, key)
    WHERE NOT is_superseded
    UNION ALL SELECT '{" ".join(ONE_MESSAGE)}', {key_of(ONE_MESSAGE)}, gone.as_of, true, true, {{reading}}
    FROM gone JOIN (SELECT row, message_id, created_at FROM kept WHERE in_saved) USING (row)
    WHERE gone.as_of IS NOT NULL
) GROUP BY marks, key ORDER BY marks, key
"""


def drop_retracted(database: Database, reading: str | None, folder: Path) -> None:
    """Add to `gone` what either side takes back, and write down what must stay out from now on.

    `reading` is the digest of the batch's settings. Under other ones, the same export may hold more.
    """
    kinds = list(
        filter(_is_known, database.table("SELECT DISTINCT marks FROM stated_retractions")["marks"].to_pylist())
    )
    if not kinds and not database.row("SELECT count(as_of) AS erased FROM gone")["erased"]:
        return pq.write_table(KEPT["retractions"].empty_table(), table_path(folder, "retractions"))
    matches = [
        f"""SELECT row, file AS own_file, exports, date_trunc('second', created_at) AS created_at,
                   {_told_at(marks.split())} AS told_at, '{marks}' AS marks, {key_of(marks.split())} AS key
            FROM kept"""
        for marks in kinds or ["message_id"]
    ]
    database.run(f"CREATE VIEW matched AS {' UNION ALL '.join(matches)}")
    database.run(_JUDGED, reading=reading)
    database.run(_RETRACTED)
    write_table(database, _REMEMBERED.format(reading=quoted(reading) if reading else "NULL"), folder, "retractions")
    return None


def _is_known(marks: str) -> bool:
    """A saved folder may come from anyone, and these words become part of a query."""
    return set(marks.split(" ")) <= set(MARKS)
