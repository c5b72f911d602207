"""One row for each member, and whom each stated name or former id means."""

from pathlib import Path

from socroles_core.community.database import Database
from socroles_core.community.merge.kept import write_table
from socroles_core.community.merge.sides import SAVED
from socroles_core.community.schema import MEMBERS
from socroles_core.community.staging import REFERENCE, parts_source
from socroles_core.community.tables import table_path


def _newest(column: str, *order: str) -> str:
    return f"arg_max({column}, (as_of, export <> {SAVED}, {', '.join([*order, column])})) AS {column}"


_TRAITS = MEMBERS.names[3:]
# Within one export, the name in its newest file counts, and a mark such as is_staff that any file gives.
_NAME = f"""first(name ORDER BY as_of DESC, export = {SAVED}, rank DESC, name) FILTER (WHERE name <> '') AS name"""
_PROFILE = f"""{_NAME}, min(joined_at) AS joined_at, {", ".join(map(_newest, _TRAITS))}"""

_PROFILES = f"""
CREATE TABLE profiles AS
SELECT member_id, {_PROFILE}, {_newest("account", "rank")}, {_newest("other_name", "rank")},
       bool_and(is_incidental IS TRUE) AS is_incidental,
       list_sort(list_distinct(flatten(list(DISTINCT handles)))) AS handles,
       max(as_of) AS as_of, arg_max(rank, (as_of, export <> {SAVED}, rank)) AS rank, {_newest("origin")}
FROM left_members WHERE member_id IS NOT NULL GROUP BY member_id
"""

_NAMED_IN = ("author_id", "recipient_id", "addressee_id")
_LINKS = f"""
CREATE TABLE member_links AS
WITH known AS (FROM profiles WHERE NOT starts_with(member_id, '{REFERENCE}')),
renamed AS (
    SELECT member_id AS stated, arg_max(member_id, (as_of, rank, member_id)) OVER (PARTITION BY account) AS linked
    FROM known WHERE account IS NOT NULL
), wanted AS (
    SELECT DISTINCT stated FROM (
        SELECT unnest([{", ".join(_NAMED_IN)}] || coalesce(mentions, [])) AS stated FROM standing
        UNION ALL SELECT member_id FROM profiles UNION ALL SELECT member_id FROM left_reactions
    ) WHERE starts_with(stated, '{REFERENCE}')
), holders AS (  -- of two who have had a name, it means the one who has it still
    SELECT handle,
           arg_max(member_id, (coalesce(handle = md5_number_lower(lower(name)), false), as_of, member_id)) AS holder
    FROM (SELECT *, unnest(handles) AS handle FROM known) GROUP BY handle
)
SELECT stated, linked FROM renamed WHERE stated <> linked
UNION ALL SELECT stated, coalesce(holder, stated[2:]) FROM wanted
LEFT JOIN holders ON handle = md5_number_lower(lower(stated[2:]))
"""

_PRESENT = """
CREATE TABLE present AS
SELECT DISTINCT member_id FROM (
    SELECT unnest([author_id, recipient_id]) AS member_id FROM {messages} UNION ALL SELECT member_id FROM {reactions}
) WHERE member_id IS NOT NULL;

CREATE VIEW linked_profiles AS
SELECT profiles.* REPLACE (coalesce(linked, member_id) AS member_id), member_id AS stated_id, 0 AS export,
       NOT is_incidental OR coalesce(linked, member_id) IN (FROM present) AS is_member
FROM profiles LEFT JOIN member_links ON stated = member_id
"""
# What is said under a name or a former id counts only where the account itself says nothing.
_MEMBERS = f"""
WITH merged AS (
    SELECT member_id, {_PROFILE}, min(other_name) AS other_name
    FROM (SELECT * REPLACE (CASE WHEN stated_id = member_id THEN 'infinity' ELSE as_of END AS as_of)
          FROM linked_profiles)
    WHERE is_member GROUP BY member_id
)
SELECT member_id, coalesce(name, other_name, member_id) AS name, joined_at, {", ".join(_TRAITS)}
FROM merged FULL JOIN present USING (member_id) ORDER BY member_id
"""
# Of someone whose posts are all gone, the name goes too.
_STATED = """
SELECT * EXCLUDE (stated_id, export, is_member)
         REPLACE (stated_id AS member_id, CASE WHEN is_member THEN name END AS name,
                  CASE WHEN is_member THEN other_name END AS other_name)
FROM linked_profiles WHERE is_member OR stated_id = member_id ORDER BY stated_id
"""


def identify(database: Database) -> None:
    """Make the table `member_links`: the `linked` id for each `stated` one that is a reference or a former id."""
    database.run(f"{_PROFILES}; {_LINKS}")


def write_members(database: Database, folder: Path) -> None:
    """Write the members, once the folder holds the messages and the reactions."""
    sources = {table: parts_source([table_path(folder, table)]) for table in ("messages", "reactions")}
    database.run(_PRESENT.format(**sources))
    write_table(database, _MEMBERS, folder, "members")
    write_table(database, _STATED, folder, "stated_members")
