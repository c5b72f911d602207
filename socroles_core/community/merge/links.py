"""Resolve what messages refer to, against all that stands, and write the tables of messages and reactions."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from socroles_core.community.database import Database
from socroles_core.community.merge.chains import follow_answers, follow_topics
from socroles_core.community.merge.kept import KEPT, write_table
from socroles_core.community.merge.sides import SAVED
from socroles_core.community.schema import MESSAGES
from socroles_core.community.staging import parts_source
from socroles_core.community.tables import table_path

_NEWEST = f"as_of, export <> {SAVED}, rank"


class Link(NamedTuple):
    """One kind of reference."""

    is_needed: str  # SQL over `standing`; most sources need few kinds
    tables: str | Callable[[Database], None]  # what makes the tables to look it up in: SQL, or a step
    joins: str  # of those to the messages, which go by `own`
    columns: dict[str, str]  # their new values


_ALIASES = Link(
    "count(aliases) > 0",
    f"""CREATE TABLE aliases AS
        SELECT alias, arg_max(message_id, ({_NEWEST}, message_id)) AS id
        FROM (SELECT unnest(aliases) AS alias, * FROM standing)
        WHERE alias IN (SELECT parent_id FROM standing) GROUP BY alias""",
    "LEFT JOIN aliases ON alias = parent_id",
    {
        "parent_id": "coalesce(id, parent_id)",
        "recipient_id": "coalesce(recipient_id, CASE WHEN id IS NULL AND own.aliases NOTNULL THEN addressee_id END)",
    },
)

# Where ids start anew in each thread, a parent is the message of that id in the same thread.
_NAMESAKES = Link(
    "true",
    """CREATE TABLE namesakes AS SELECT given, thread_id, min(id) AS id FROM copies
       WHERE given IN (SELECT given FROM copies WHERE namesake > 1) GROUP BY ALL""",
    "LEFT JOIN namesakes ON given = split_part(parent_id, '~#', 1) AND namesakes.thread_id = own.thread_id",
    {"parent_id": "coalesce(id, parent_id)"},
)

_STARTERS = Link(
    "bool_or(is_in_offshoot OR starts_thread)",
    "CREATE TABLE offshoots AS SELECT DISTINCT thread_id AS id FROM standing WHERE is_in_offshoot",
    "LEFT JOIN offshoots ON id = message_id",
    {
        "thread_id": "coalesce(id, thread_id)",
        "kind": "CASE WHEN starts_thread OR id IS NOT NULL THEN 'thread' ELSE kind END",
    },
)

# A thread that was moved or renamed is where, and what, its newest statement says.
_THREADS = Link(
    "bool_or(follows_thread)",
    f"""CREATE TABLE threads AS
        WITH told AS (FROM standing WHERE follows_thread), newest AS (
            SELECT thread_id, arg_max(thread_title, ({_NEWEST}, changed_at, thread_title)) AS title,
                   arg_max({{'id': section_id, 'name': section}}, ({_NEWEST}, changed_at, section_id, section))
                       FILTER (WHERE section_id IS NOT NULL OR section IS NOT NULL) AS section
            FROM told WHERE thread_id IS NOT NULL GROUP BY thread_id
        ), names AS (
            SELECT section_id, arg_max(section, (section_at, export <> {SAVED}, rank, section)) AS name
            FROM told GROUP BY section_id
        )
        SELECT thread_id, title, coalesce(names.name, newest.section.name, 'Category ' || newest.section.id) AS section
        FROM newest LEFT JOIN names ON names.section_id = newest.section.id""",
    "LEFT JOIN threads USING (thread_id)",
    {
        "section": "coalesce(threads.section, own.section, 'Category ' || section_id)",
        "title": "coalesce(CASE WHEN kind <> 'reply' THEN threads.title END, own.title)",
    },
)

_ANSWERS = Link(
    "count(ancestors) > 0",
    follow_answers,
    "LEFT JOIN answers USING (message_id)",
    {
        "thread_id": "coalesce(thread, thread_id)",
        "kind": "CASE WHEN follows_another THEN 'reply' ELSE kind END",
        "title": "CASE WHEN follows_another IS NOT TRUE THEN title END",
    },
)

# A message that points to its topic answers nobody. What an earlier release read has its topic in its section.
_IS_AT_TOP = "coalesce(parent_id = top, topic IS NOT NULL)"
_TOPICS = Link(
    "count(topic) > 0",
    follow_topics,
    "LEFT JOIN in_topics USING (message_id)",
    {
        "section": """CASE WHEN name <> '' AND ends_with(section, ' / ' || name) IS NOT TRUE
                           THEN concat(section, ' / ', name) ELSE section END""",
        "parent_id": "nullif(parent_id, top)",
        "recipient_id": "CASE WHEN parent_id = top THEN addressee_id ELSE recipient_id END",
        "kind": f"CASE WHEN NOT {_IS_AT_TOP} THEN kind WHEN title IS NOT NULL THEN 'poll' END",
    },
)

_PEOPLE = Link(
    "EXISTS (FROM member_links)",
    """CREATE TABLE mentioned AS
       WITH one_by_one AS (
           SELECT row, unnest(mentions) AS stated, generate_subscripts(mentions, 1) AS place FROM standing
       )
       SELECT row, list(coalesce(linked, stated) ORDER BY place) AS members
       FROM one_by_one LEFT JOIN member_links USING (stated) GROUP BY row""",
    """LEFT JOIN member_links authors ON authors.stated = author_id
       LEFT JOIN member_links recipients ON recipients.stated = recipient_id LEFT JOIN mentioned USING (row)""",
    {
        "author_id": "coalesce(authors.linked, author_id)",
        "recipient_id": "coalesce(recipients.linked, recipient_id)",
        "mentions": "coalesce(members, mentions)",
    },
)

_ADDRESSES = Link(
    "bool_or(follows_thread AND starts_with(url, '/'))",
    """CREATE TABLE hosts AS SELECT host FROM standing WHERE host IS NOT NULL
       GROUP BY host ORDER BY max(as_of) DESC, count(*) DESC, host LIMIT 1""",
    "",
    {"url": "CASE WHEN follows_thread AND starts_with(url, '/') THEN (FROM hosts) || url ELSE url END"},
)

# A title that was edited out is not kept.
_WITH_PRESENT_TITLES = """(
    SELECT own.* REPLACE (CASE WHEN thread_title IS NOT NULL THEN threads.title END AS thread_title)
    FROM standing own LEFT JOIN threads USING (thread_id)
)"""

_PLACED = """
CREATE TABLE placed AS
SELECT coalesce(linked, member_id) AS member_id, message_id, created_at, kind
FROM left_reactions LEFT JOIN member_links ON stated = member_id
WHERE member_id IS NOT NULL AND message_id IN (SELECT message_id FROM {messages})
"""
_REACTIONS = "SELECT member_id, message_id, min(created_at) AS created_at, kind FROM placed GROUP BY ALL ORDER BY ALL"


def write_linked(database: Database, folder: Path, has_namesakes: bool) -> Counter[str]:
    """Write the messages and the reactions. Returns the reactions that this drops, by reason."""
    links = [_ALIASES, *[_NAMESAKES] * has_namesakes, _STARTERS, _THREADS, _ANSWERS, _TOPICS, _PEOPLE, _ADDRESSES]
    needs = database.row(f"SELECT [{', '.join(link.is_needed for link in links)}] AS needs FROM standing")["needs"]
    needed, linked = [link for link, is_needed in zip(links, needs, strict=True) if is_needed], "standing"
    for step, link in enumerate(needed):
        values = ", ".join(f"{value} AS {name}" for name, value in link.columns.items())
        if callable(link.tables):
            link.tables(database)
        else:
            database.run(link.tables)
        database.run(f"CREATE VIEW linked_{step} AS SELECT own.* REPLACE ({values}) FROM {linked} own {link.joins}")
        linked = f"linked_{step}"
    write_table(database, f"SELECT {', '.join(MESSAGES.names)} FROM {linked} ORDER BY row", folder, "messages")
    stated = _WITH_PRESENT_TITLES if _THREADS in needed else "standing"
    write_table(database, f"SELECT {', '.join(KEPT['stated_messages'].names)} FROM {stated}", folder, "stated_messages")
    placed = database.row(_PLACED.format(messages=parts_source([table_path(folder, "messages")])))["Count"]
    given = database.row("SELECT count(*) AS given FROM left_reactions")["given"]
    distinct = write_table(database, _REACTIONS, folder, "reactions")
    return Counter(
        {"reaction without a known member or message": given - placed, "repeated reaction": placed - distinct}
    )
