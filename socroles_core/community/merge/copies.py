"""One row and one id for each message, however the files repeat, overlap or number them."""

from typing import NamedTuple

from socroles_core.community.database import Database, row_as_text
from socroles_core.community.merge.kept import write_table
from socroles_core.community.merge.sides import SAVED
from socroles_core.community.policy import WITHDRAWN
from socroles_core.community.schema import MESSAGES
from socroles_core.community.staging import MESSAGE_FACTS
from socroles_core.community.tables import table_source
from socroles_core.scratch import Scratch

MADE_UP_ID = "[0-9a-f]{20}-[0-9]+"  # for a message that came without one
GIVEN_ID = "split_part(message_id, '~#', 1)"  # as the source gave it: a merge may have numbered it
SECONDS_APART = 2  # at most, between the times that two lists of one platform give a message


class Found(NamedTuple):
    duplicates: int = 0
    renumbered: int = 0  # messages that had the id of another
    clashes: int = 0  # ids that the two sides give to different messages


_REPEATED = f"""
CREATE TABLE repeated AS
SELECT {GIVEN_ID} AS id FROM stated GROUP BY 1 HAVING count(*) > 1 OR id IS NULL
"""

# A message without an id gets one from its content. Equal rows of one file are numbered, so they stay apart,
# while the same row in another file gets the same id.
_CONTENT = row_as_text(["author_id", "created_at", "thread_id", "recipient_id", "section", "text"])
_NAMED = f"""
CREATE TABLE named AS
WITH doubtful AS (
    SELECT row, file, export, as_of, claim, rank, origin, listed_at, changed_at, {GIVEN_ID} AS given,
           author_id, created_at, thread_id, coalesce(thread_id, section) AS place, likes,
           length(text) AS characters, hash(text) AS words, md5_number({row_as_text(MESSAGES.names)}) AS whole,
           coalesce(is_withdrawn OR moderation IN {WITHDRAWN} OR (text = '' AND author_id IS NULL), false)
               AS is_withdrawn,
           CASE WHEN message_id IS NULL THEN md5({_CONTENT}) END AS content
    FROM stated
    WHERE message_id IS NULL OR regexp_full_match(message_id, '{MADE_UP_ID}') OR {GIVEN_ID} IN (FROM repeated)
)
SELECT * EXCLUDE (given, content),
       coalesce(given, left(content, 20) || '-' || row_number() OVER (PARTITION BY file, content ORDER BY whole))
           AS given
FROM doubtful
"""

# Rows with one id and one time are copies, whoever is given as the author: accounts are renamed and deleted, and
# posts get new owners. But ids may start anew in each thread. That shows where one file holds different messages
# under them, or where both author and place differ and the time is too coarse to tell. Then the author decides.
_MESSAGES = f"""
CREATE TABLE copies AS
WITH gaps AS (
    SELECT *, created_at - lag(created_at) OVER (PARTITION BY given ORDER BY created_at) AS gap FROM named
), moments AS (
    SELECT * EXCLUDE (gap),
           count(*) FILTER (WHERE gap > INTERVAL {SECONDS_APART} SECONDS)
               OVER (PARTITION BY given ORDER BY created_at) AS moment
    FROM gaps
), crowded AS (
    SELECT given, moment FROM moments GROUP BY given, moment, file
    HAVING min(author_id) < max(author_id) OR (min(created_at) < max(created_at) AND min(words) < max(words))
    UNION SELECT given, moment FROM moments GROUP BY given, moment
    HAVING min(author_id) < max(author_id) AND min(place) < max(place)
       AND bool_and(created_at = date_trunc('minute', created_at))
), numbered AS (
    SELECT moments.*, dense_rank() OVER (
        PARTITION BY given
        ORDER BY moment, CASE WHEN crowded.given IS NOT NULL THEN (date_trunc('second', created_at), author_id) END
    ) AS namesake
    FROM moments LEFT JOIN crowded USING (given, moment)
), messages AS (
    SELECT *, CASE WHEN namesake = 1 THEN given ELSE given || '~#' || namesake END AS id,
           bool_and(changed_at IS NOT NULL) OVER (PARTITION BY given, namesake) AS tells_changes
    FROM numbered
)
SELECT row, id, given, namesake, thread_id, export, as_of, origin, listed_at, row_number() OVER (
    PARTITION BY id
    ORDER BY CASE WHEN tells_changes THEN changed_at END DESC, claim DESC, is_withdrawn DESC, export = {SAVED},
             rank DESC, likes DESC, characters DESC, whole
) AS copy
FROM messages;

DROP TABLE named;

CREATE TABLE winners AS
SELECT id, arg_min(row, copy) AS row, min(row) FILTER (WHERE copy = 2) AS second_row, list(DISTINCT export) AS exports,
       max(as_of) AS as_of, max(listed_at) AS listed_at
FROM copies GROUP BY id
"""

_FOUND = f"""
SELECT count(*) FILTER (WHERE copy > 1) AS duplicates, count(*) FILTER (WHERE copy = 1 AND namesake > 1) AS renumbered,
       (SELECT count(*) FROM (
            SELECT given FROM copies GROUP BY given
            HAVING bool_or(export = {SAVED}) AND bool_or(export <> {SAVED}) AND bool_and(copy = 1)
       )) AS clashes
FROM copies
"""

_WITHOUT_COPIES = f"CREATE VIEW kept AS SELECT *, [export] AS exports, export = {SAVED} AS in_saved FROM stated"

# In these, null may also mean "none". An export that never gives one says nothing of it.
_CLEARABLE = ("parent_id", "recipient_id", "addressee_id", "moderation")
_GIVES = f"""
CREATE TABLE gives AS
SELECT export, {", ".join(f"count({name}) > 0 AS {name}" for name in _CLEARABLE)} FROM stated GROUP BY export
"""


def keep_newest(database: Database, work: Scratch) -> Found:
    """Make the view `kept`: each message's newest copy, with its own id, the `exports` that hold it and `in_saved`."""
    if not database.row(_REPEATED)["Count"]:
        database.run(_WITHOUT_COPIES)
        return Found()
    database.run(f"{_NAMED}; {_MESSAGES}")
    found = Found(**database.row(_FOUND))
    database.run(_GIVES)
    write_table(database, _kept(found.duplicates > 0), work.path, "kept")  # every later step reads it
    database.run(f"CREATE VIEW kept AS FROM {table_source(work, 'kept')}")
    return found


def _kept(has_duplicates: bool) -> str:
    columns = {
        "message_id": "coalesce(winners.id, own.message_id)",
        "as_of": "coalesce(winners.as_of, own.as_of)",
        "listed_at": "coalesce(winners.listed_at, own.listed_at)",
    }
    second = """LEFT JOIN gives ON gives.export = own.export
                LEFT JOIN (FROM stated WHERE row IN (SELECT second_row FROM winners)) second
                       ON second.row = second_row"""
    if has_duplicates:
        columns = _filled() | columns
    return f"""
        SELECT own.* REPLACE ({", ".join(f"{value} AS {name}" for name, value in columns.items())}),
               coalesce(winners.exports, [own.export]) AS exports,
               list_contains(coalesce(winners.exports, [own.export]), {SAVED}) AS in_saved
        FROM (FROM stated ANTI JOIN (FROM copies WHERE copy > 1) USING (row)) own LEFT JOIN winners USING (row)
        {second if has_duplicates else ""}"""


def _filled() -> dict[str, str]:
    """What the newest copy does not say stays as the next one has it, but for an author who is gone."""
    same_section = "own.section_id IS NULL OR own.section_id = second.section_id"
    is_moved = "coalesce(own.thread_id <> second.thread_id, false)"
    conditions = {name: f"NOT gives.{name} AND NOT {is_moved}" for name in _CLEARABLE}
    conditions |= {"section": same_section, "section_at": same_section, "section_id": "own.section IS NULL"}
    conditions["moderation"] += f" AND (own.text IS NULL OR second.moderation NOT IN {WITHDRAWN})"
    names = {*MESSAGES.names, *MESSAGE_FACTS.names, "section_at", "origin"} - {
        "author_id",
        "changed_at",
        "is_withdrawn",
    }
    columns = {
        name: f"coalesce(own.{name}, CASE WHEN {conditions.get(name, 'true')} THEN second.{name} END)"
        for name in sorted(names)
    }
    columns["media"] = f"CASE WHEN own.moderation IN {WITHDRAWN} THEN own.media ELSE {columns['media']} END"
    for words in ("text", "mentions"):  # withdrawn words go, wherever they came from
        columns[words] = f"CASE WHEN own.moderation IN {WITHDRAWN} THEN NULL ELSE {columns[words]} END"
    return columns
