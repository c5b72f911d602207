"""How a newer export bears on a community read before: what it takes back, what it renames, and whether it belongs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from socroles_core.common import IntArray, counted
from socroles_core.community.database import Database, row_as_text
from socroles_core.community.duplicates import MADE_UP_ID
from socroles_core.community.retractions import retracted_rows
from socroles_core.community.schema import MESSAGES, ROWS_PER_GROUP
from socroles_core.community.tables import Community, row_digest, table_source
from socroles_core.scratch import Scratch

LEAST_CLASHES = 20  # ids with other messages behind them; a few come from mended dates
LEAST_KNOWN_AUTHORS = 0.1
CHANCE_MATCHES = 0.05  # of the messages, whose ids or times may agree by accident
FEW_AUTHORS = 3  # so few may all be newcomers
LEAST_BARE_MATCHES = 5  # rows with neither text nor a clock agree by chance, so a renaming needs several

_RENAMABLE = ("section", "thread_id", "author_id")
_CONTENT = ("created_at", "recipient_id", "text", *_RENAMABLE)
_WITHOUT_ID = f"(message_id IS NULL OR regexp_full_match(message_id, '{MADE_UP_ID}'))"


@dataclass(frozen=True, eq=False)
class Standing:
    """What stands of an earlier community beside a newer export."""

    community: Community
    removed: IntArray  # rows
    renamed: dict[str, pa.Table]  # by column: the values `old` and `new`
    retracted: pa.Table  # those of the removed that the export takes back, as `retracted_rows` gives them

    def messages(self) -> Iterator[pa.Table]:
        start = 0
        with pq.ParquetFile(self.community.path("messages")) as file:
            for rows in map(pa.table, file.iter_batches(ROWS_PER_GROUP)):
                stays = ~np.isin(np.arange(start, start := start + len(rows)), self.removed)
                yield self._renamed(rows.filter(stays))

    def _renamed(self, rows: pa.Table) -> pa.Table:
        """A renamed row loses its made-up id, and gets the one that the newer export's copy of it gets."""
        for column, names in self.renamed.items():
            new = names["new"].take(pc.index_in(rows[column], names["old"]))
            is_made_up = pc.match_substring_regex(rows["message_id"], f"^{MADE_UP_ID}$")
            ids = pc.if_else(pc.and_(pc.is_valid(new), is_made_up), None, rows["message_id"])
            for name, values in ((column, pc.coalesce(new, rows[column])), ("message_id", ids)):
                rows = rows.set_column(rows.column_names.index(name), name, values)
        return rows


@dataclass(frozen=True)
class Overlap:
    """What a newer export has in common with a community."""

    messages: int  # that both hold, or that the export answers
    size: int  # the export's messages
    clashes: int  # ids that stand for different messages in the two
    authors: int  # of the side that has fewer
    known_authors: int  # with the same id and name in both
    is_same_format: bool

    @property
    def doubt(self) -> str:
        """Why the export looks like another community's; empty if it does not."""
        if self.clashes >= max(LEAST_CLASHES, self.messages):
            return f"{self.clashes:,} of its message ids belong to saved messages of other times"
        are_strangers = self.known_authors < LEAST_KNOWN_AUTHORS * self.authors
        is_apart = self.messages <= max(self.clashes, CHANCE_MATCHES * self.size)
        if is_apart and are_strangers and (self.authors >= FEW_AUTHORS or not self.is_same_format):
            shared = f"{counted(self.messages, 'message')} and {counted(self.known_authors, 'author')}"
            return f"it shares {shared} with the saved one"
        return ""


def standing_of(earlier: Community, newer: Scratch, taken_back: pa.Table) -> Standing:
    database = _beside(earlier, newer)
    renamed = {column: names for column in _RENAMABLE if len(names := database.table(_renamings(column)))}
    retracted = retracted_rows(database, newer, taken_back)
    removed = np.union1d(retracted["row"].to_numpy(), database.table(_EDITED)["row"].to_numpy())
    return Standing(earlier, removed, renamed, retracted)


def overlap_of(earlier: Community, newer: Scratch, formats: Iterable[str], clashes: int) -> Overlap:
    is_same_format = not set(formats).isdisjoint(earlier.provenance.formats)
    return Overlap(clashes=clashes, is_same_format=is_same_format, **_beside(earlier, newer).row(_OVERLAP))


def changed_messages(before: Community, after: Community) -> int:
    """How many messages of `after` are not in `before` just as they are."""
    digests = f"SELECT {row_digest(MESSAGES.names)} FROM"
    query = f"SELECT count(*) AS n FROM ({digests} newer_messages EXCEPT ALL {digests} messages)"
    return _beside(before, after.folder).row(query)["n"]


def _beside(earlier: Community, newer: Scratch) -> Database:
    database = earlier.database()
    for table in ("messages", "members"):
        database.run(f"CREATE VIEW newer_{table} AS FROM {table_source(newer, table)}")
    return database


def _renamings(column: str) -> str:
    """Values that are gone from the newer export, with the new ones that most of their rows without ids now have."""
    rest = f"md5_number({row_as_text([name for name in _CONTENT if name != column])})"
    rows = f"""SELECT {column} AS name, {rest} AS rest, created_at,
                      text <> '' OR created_at <> date_trunc('day', created_at) AS is_telling"""
    return f"""
        WITH gone AS (
            {rows} FROM messages ANTI JOIN newer_messages USING ({column})
            WHERE {_WITHOUT_ID} AND {column} IS NOT NULL
        ), come AS (
            {rows} FROM newer_messages ANTI JOIN messages USING ({column})
            WHERE {_WITHOUT_ID} AND {column} IS NOT NULL
        ), pairs AS (
            SELECT gone.name AS old, come.name AS new, count(DISTINCT rest) AS matches,
                   bool_or(gone.is_telling) AS is_telling
            FROM gone JOIN come USING (rest) GROUP BY 1, 2
        ), chances AS (
            SELECT old, new, count(DISTINCT rest) AS chances
            FROM pairs JOIN gone ON gone.name = old
            WHERE created_at BETWEEN (SELECT min(created_at) FROM newer_messages)
                                 AND (SELECT max(created_at) FROM newer_messages)
            GROUP BY 1, 2
        )
        SELECT old, min(new) AS new FROM pairs JOIN chances USING (old, new)
        WHERE 2 * matches > chances AND (is_telling OR matches >= {LEAST_BARE_MATCHES}) GROUP BY 1 ORDER BY 1"""


# Rows without ids are the same messages in other words, edited or read differently, where the export has as many by
# that author at that time and place. That takes times to the second, or an export that repeats most saved rows.
_MOMENTS = f"""
SELECT {{row}} created_at, md5_number({row_as_text(["created_at", *_RENAMABLE])}) AS moment,
       md5_number({row_as_text(["text", "recipient_id"])}) AS words, count(*) OVER (PARTITION BY moment) AS rows
"""
_EDITED = f"""
WITH newer AS ({_MOMENTS.format(row="")} FROM newer_messages WHERE {_WITHOUT_ID} AND text IS NOT NULL),
saved AS (
    {_MOMENTS.format(row="row,")} FROM messages WHERE {_WITHOUT_ID} AND author_id IS NOT NULL
    AND created_at BETWEEN (SELECT min(created_at) FROM newer) AND (SELECT max(created_at) FROM newer)
), other AS (FROM saved ANTI JOIN newer USING (moment, words))
SELECT row FROM other SEMI JOIN newer USING (moment, rows)
WHERE EXISTS (FROM newer WHERE created_at <> date_trunc('minute', created_at))
   OR 2 * (SELECT count(*) FROM other) < (SELECT count(*) FROM saved)
"""

_OVERLAP = """
WITH newer AS (
    SELECT author_id, coalesce(min(name), author_id) AS name
    FROM (SELECT DISTINCT author_id FROM newer_messages) LEFT JOIN newer_members ON member_id = author_id
    WHERE author_id IS NOT NULL GROUP BY 1
)
SELECT (SELECT count(*) FROM newer_messages own SEMI JOIN messages saved
        ON own.created_at = saved.created_at AND (own.message_id = saved.message_id OR own.author_id = saved.author_id))
     + (SELECT count(*) FROM newer_messages
        WHERE parent_id IN (SELECT message_id FROM messages EXCEPT SELECT message_id FROM newer_messages)) AS messages,
       (SELECT count(*) FROM newer_messages) AS size,
       least((SELECT count(*) FROM newer), (SELECT count(DISTINCT author_id) FROM messages)) AS authors,
       (SELECT count(*) FROM newer JOIN members ON member_id = author_id
        WHERE newer.name IN (members.name, author_id)) AS known_authors
"""
