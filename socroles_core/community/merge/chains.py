"""What a message takes from the top of its chain of replies: a mail its thread, and a chat's message its topic."""

import pyarrow as pa

from socroles_core.community.database import Database
from socroles_core.community.trees import roots

SAME_SUBJECT_DAYS = 30

# An answer follows the nearest of its ancestors that is known, or else the last message with its subject.
# Without either, its thread is named for the first ancestor, which another export may bring.
# A wrong clock may date a message before its ancestor, which must not then follow it for its subject.
_ANSWERED = f"""
WITH known AS (
    SELECT message_id, arg_max(ancestor, place) AS ancestor
    FROM (SELECT message_id, unnest(ancestors) AS ancestor, generate_subscripts(ancestors, 1) AS place FROM standing)
    WHERE ancestor IN (SELECT message_id FROM standing) GROUP BY message_id
), too_early AS (
    SELECT known.message_id FROM known JOIN standing own USING (message_id)
    JOIN standing above ON above.message_id = ancestor WHERE own.created_at < above.created_at
), namesakes AS (
    SELECT message_id, lag(message_id) OVER same AS namesake FROM standing ANTI JOIN too_early USING (message_id)
    WHERE subject_key IS NOT NULL
    WINDOW same AS (PARTITION BY subject_key ORDER BY created_at, message_id)
    QUALIFY created_at - lag(created_at) OVER same <= INTERVAL {SAME_SUBJECT_DAYS} DAYS
)
SELECT message_id, coalesce(ancestor, namesake, ancestors[1], message_id) AS above
FROM standing LEFT JOIN known USING (message_id) LEFT JOIN namesakes USING (message_id) WHERE ancestors IS NOT NULL
"""
_ANSWERS = """
CREATE TABLE answers AS
SELECT tops.message_id, coalesce(thread_id, top) AS thread, above <> tops.message_id AS follows_another
FROM tops LEFT JOIN standing ON standing.message_id = top
"""

_REPLIES = "SELECT message_id, parent_id AS above FROM standing WHERE parent_id IS NOT NULL"
_IN_TOPICS = """
CREATE TABLE in_topics AS
WITH topics AS (
    SELECT parent_id AS top, arg_max(topic, (as_of, rank, topic)) AS name
    FROM standing WHERE topic IS NOT NULL GROUP BY 1
)
SELECT message_id, top, name FROM tops JOIN topics USING (top)
"""


def follow_answers(database: Database) -> None:
    """Make the table `answers`, with the `thread` of each message that has `ancestors`, and `follows_another`."""
    database.run(_ANSWERS, tops=_tops(database.table(_ANSWERED)))


def follow_topics(database: Database) -> None:
    """Make the table `in_topics`, with the id (`top`) and the `name` of each message's topic."""
    database.run(_IN_TOPICS, tops=_tops(database.table(_REPLIES)))


def _tops(steps: pa.Table) -> pa.Table:
    """A recursive query would take time with the square of a chain's length."""
    messages = steps["message_id"].to_pylist()
    tops = roots(dict(zip(messages, steps["above"].to_pylist(), strict=True)))
    return steps.append_column("top", pa.array(map(tops.get, messages), pa.string()))
