"""Rows without ids are known by their content, so a renaming, an edit or a mended reader would double them."""

from socroles_core.community.database import Database, row_as_text
from socroles_core.community.merge.copies import MADE_UP_ID
from socroles_core.community.merge.sides import SAVED

REPLACED = "replaced by a newer reading"
LEAST_BARE_MATCHES = 5  # rows with neither text nor a clock agree by chance, so a renaming needs several

_RENAMABLE = ("section", "thread_id", "author_id")
_CONTENT = ("created_at", "recipient_id", "text", *_RENAMABLE)
_WITHOUT_ID = f"(message_id IS NULL OR regexp_full_match(message_id, '{MADE_UP_ID}'))"
_SIDES = f"""
SELECT coalesce((SELECT max(claim) FROM fresh) < (SELECT max(claim) FROM saved), false) AS is_older,
       EXISTS (FROM fresh WHERE {_WITHOUT_ID}) AND EXISTS (FROM saved WHERE {_WITHOUT_ID}) AS has_unnamed
"""

# Rows without ids are the same messages in other words, edited or read differently, where the newer side has as many
# by that author at that time and place. That takes times to the second, or an export that repeats most older rows.
_MOMENTS = f"""
SELECT row, created_at, md5_number({row_as_text(["created_at", *_RENAMABLE])}) AS moment,
       md5_number({row_as_text(["text", "recipient_id"])}) AS words, count(*) OVER (PARTITION BY moment) AS rows
"""
_EDITED = f"""
CREATE TABLE edited AS
WITH now AS ({_MOMENTS} FROM newer WHERE {_WITHOUT_ID} AND text IS NOT NULL),
before AS (
    {_MOMENTS} FROM older WHERE {_WITHOUT_ID} AND author_id IS NOT NULL
    AND created_at BETWEEN (SELECT min(created_at) FROM now) AND (SELECT max(created_at) FROM now)
), other AS (FROM before ANTI JOIN now USING (moment, words))
SELECT row FROM other SEMI JOIN now USING (moment, rows)
WHERE EXISTS (FROM now WHERE created_at <> date_trunc('minute', created_at))
   OR 2 * (SELECT count(*) FROM other) < (SELECT count(*) FROM before)
"""

# An earlier release may have read any column differently, ids and authors included. Only the times are sure. If the
# batch has the times of most of those rows, then where it has as many new rows at one time, they are the same ones.
_READ_ANEW = f"""
WITH migrated AS (
    SELECT row, created_at FROM saved WHERE is_migrated
    AND created_at BETWEEN (SELECT min(created_at) FROM fresh) AND (SELECT max(created_at) FROM fresh)
), lone AS (
    SELECT row, created_at, in_saved FROM standing WHERE NOT in_saved OR (is_migrated AND exports = [{SAVED}])
), even AS (
    SELECT created_at FROM lone GROUP BY created_at HAVING 2 * count(*) FILTER (WHERE in_saved) = count(*)
), counts AS (
    FROM (SELECT created_at, count(*) AS rows FROM migrated GROUP BY 1)
    SEMI JOIN (SELECT created_at, count(*) AS rows FROM fresh GROUP BY 1) USING (created_at, rows)
)
INSERT INTO gone SELECT row, '{REPLACED}', NULL FROM lone SEMI JOIN even USING (created_at)
WHERE in_saved AND 2 * (SELECT sum(rows) FROM counts) > (SELECT count(*) FROM migrated)
"""


def follow_renamings(database: Database) -> None:
    """Give the older side's rows the newer side's names in `stated`, and find those of them that were edited."""
    sides = database.row(_SIDES)
    if not sides["has_unnamed"]:
        return database.run("CREATE TABLE edited (row BIGINT)")
    older, newer = ("fresh", "saved") if sides["is_older"] else ("saved", "fresh")
    database.run(f"CREATE VIEW older AS FROM {older}; CREATE VIEW newer AS FROM {newer}; {_EDITED}")
    for column in _RENAMABLE:
        database.run(f"CREATE TABLE {column}_names AS {_renamings(column)}")
    # A renamed row loses its made-up id, and gets the one that the newer side's copy of it has.
    is_renamed = " OR ".join(f"{column}_names.new IS NOT NULL" for column in _RENAMABLE)
    return database.run(
        f"""CREATE OR REPLACE VIEW stated AS FROM newer UNION ALL BY NAME
            SELECT older.* REPLACE (
                CASE WHEN NOT ({_WITHOUT_ID} AND ({is_renamed})) THEN message_id END AS message_id,
                {", ".join(f"coalesce({column}_names.new, {column}) AS {column}" for column in _RENAMABLE)}
            )
            FROM older {" ".join(f"LEFT JOIN {name}_names ON {name}_names.old = {name}" for name in _RENAMABLE)}"""
    )


def drop_replaced(database: Database) -> None:
    """Add to `gone` the rows that the other side holds in a newer wording or reading."""
    database.run(f"INSERT INTO gone SELECT row, '{REPLACED}', NULL FROM edited")
    if len(database.table("SELECT 1 FROM saved WHERE is_migrated LIMIT 1")):
        database.run(_READ_ANEW)


def _renamings(column: str) -> str:
    """Values that are gone from the newer side, with the new ones that most of their rows without ids now have."""
    rest = f"md5_number({row_as_text([name for name in _CONTENT if name != column])})"
    rows = f"""SELECT {column} AS name, {rest} AS rest, created_at,
                      text <> '' OR created_at <> date_trunc('day', created_at) AS is_telling"""
    return f"""
        WITH gone AS (
            {rows} FROM older ANTI JOIN newer USING ({column})
            WHERE {_WITHOUT_ID} AND {column} IS NOT NULL
        ), come AS (
            {rows} FROM newer ANTI JOIN older USING ({column})
            WHERE {_WITHOUT_ID} AND {column} IS NOT NULL
        ), pairs AS (
            SELECT gone.name AS old, come.name AS new, count(DISTINCT rest) AS matches,
                   bool_or(gone.is_telling) AS is_telling
            FROM gone JOIN come USING (rest) GROUP BY 1, 2
        ), chances AS (
            SELECT old, new, count(DISTINCT rest) AS chances
            FROM pairs JOIN gone ON gone.name = old
            WHERE created_at BETWEEN (SELECT min(created_at) FROM newer)
                                 AND (SELECT max(created_at) FROM newer)
            GROUP BY 1, 2
        )
        SELECT old, min(new) AS new FROM pairs JOIN chances USING (old, new)
        WHERE 2 * matches > chances AND (is_telling OR matches >= {LEAST_BARE_MATCHES}) GROUP BY 1 ORDER BY 1"""
