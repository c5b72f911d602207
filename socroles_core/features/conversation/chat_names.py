"""Whom a chat message names in its text, as in "ana: try again" or "thanks, Ana".

A member goes by the first word of their name. Whether that is also an ordinary word shows in the chat itself, in any
language: a name is written to someone who is around, and an ordinary word as often by its owner or in their absence.
"""

from socroles_core.community import Database

AROUND_FOR = 100  # messages in the section after a member's own
LEAST_CONTRAST = 10  # how many times as often a name is written to its owner as otherwise

_WORD = r"[\pL\pM\pN_`^|\[\]{}\\-]+"  # with the signs that IRC allows in a nick

_FLOW = """
CREATE TABLE flow AS
SELECT row, coalesce(section, '') AS section, account,
       kind IS NULL AND parent_id IS NULL AND row NOT IN (SELECT row FROM titled) AS is_chat,
       row_number() OVER (PARTITION BY coalesce(section, '') ORDER BY seq) AS place
FROM messages JOIN positions USING (row) LEFT JOIN accounts ON member_id = author_id
WHERE thread_id IS NULL
"""

# `heard` counts the messages of others during which the member is around. A word that two speakers share names neither.
_SPEAKERS = f"""
CREATE TABLE speakers AS
WITH sizes AS (SELECT section, count(*) AS size FROM flow GROUP BY section), stays AS (
    SELECT section, account, size,
           lead(place, 1, size + 1) OVER (PARTITION BY section, account ORDER BY place) - place - 1 AS others
    FROM flow JOIN sizes USING (section)
), voices AS (
    SELECT section, account, size, sum(least(others, {AROUND_FOR})) AS heard FROM stays GROUP BY ALL
)
SELECT section, account, size, heard, regexp_extract(lower(coalesce(name, member_id)), '{_WORD}') AS word
FROM voices JOIN accounts USING (account)
WHERE length(word) > 1 AND regexp_matches(word, '\\pL')
QUALIFY count(*) OVER (PARTITION BY section, word) = 1
"""

# Splitting at spaces is many times quicker than the pattern, which then has to read each distinct piece only once.
_USES = f"""
CREATE TABLE uses AS
WITH texts AS NOT MATERIALIZED (
    SELECT row, string_split(lower(text), ' ') AS pieces
    FROM messages WHERE thread_id IS NULL AND EXISTS (SELECT 1 FROM speakers)
), words AS (
    SELECT piece, unnest(regexp_extract_all(piece, '{_WORD}')) AS word
    FROM (SELECT DISTINCT unnest(pieces) AS piece FROM texts)
    WHERE NOT regexp_matches(piece, '@|://')  -- a mention is the reader's to resolve, and a link names nobody
), names AS (
    SELECT row, word, min(nth) AS nth, bool_or(nth = 1 AND starts_with(piece, word || ':')) AS is_address
    FROM (SELECT row, unnest(pieces) AS piece, generate_subscripts(pieces, 1) AS nth FROM texts)
    JOIN (FROM words WHERE word IN (SELECT word FROM speakers)) USING (piece) GROUP BY ALL
)
SELECT row, section, place, is_chat, speakers.account, nth, is_address
FROM names JOIN flow USING (row) JOIN speakers USING (section, word)
"""

_NAMED = f"""
WITH events AS (
    SELECT row, section, account, place, is_chat, nth, is_address,
           max(spoken) OVER (PARTITION BY section, account ORDER BY place) AS last_spoken
    FROM (FROM uses UNION ALL BY NAME SELECT section, account, place, place AS spoken FROM flow)
), timed AS (
    SELECT *, (last_spoken < place) IS TRUE AS could_be_meant,  -- they spoke before, and this is not their own
           could_be_meant AND place - last_spoken <= {AROUND_FOR} AS is_around
    FROM events WHERE row IS NOT NULL
), judged AS (
    SELECT section, account,
           count_if(is_around) * (size - heard) >= {LEAST_CONTRAST} * count_if(NOT is_around) * heard AS is_name
    FROM timed JOIN speakers USING (section, account) GROUP BY section, account, size, heard
)
SELECT row, first(account ORDER BY nth, account) AS mention FROM timed JOIN judged USING (section, account)
WHERE is_chat AND (is_name AND is_around OR is_address AND could_be_meant) GROUP BY row
"""


def add_chat_names(database: Database) -> None:
    """Give each chat message that mentions nobody the first member whom it names, in the table `mentioned`.

    It reads `messages`, `positions`, `accounts` and `titled`. An ordinary word counts only as "name: ...".
    """
    if not database.row("SELECT EXISTS (FROM messages WHERE thread_id IS NULL AND kind IS NULL) AS chat")["chat"]:
        return
    for statement in (_FLOW, _SPEAKERS, _USES):
        database.run(statement)
    database.run(f"INSERT INTO mentioned SELECT * FROM ({_NAMED}) ANTI JOIN mentioned USING (row)")
    for table in ("flow", "speakers", "uses"):
        database.run(f"DROP TABLE {table}")
