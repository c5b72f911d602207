"""What a batch has in common with a saved community, and so whether it belongs to it."""

from dataclasses import dataclass

from socroles_core.common import counted
from socroles_core.community.database import Database
from socroles_core.community.merge.unnamed import REPLACED
from socroles_core.community.schema import MESSAGES
from socroles_core.community.tables import Community, row_digest, table_source

LEAST_CLASHES = 20  # ids with other messages behind them; a few come from mended dates
LEAST_KNOWN_AUTHORS = 0.1
CHANCE_MATCHES = 0.05  # of the messages, whose ids or times may agree by accident
FEW_AUTHORS = 3  # so few may all be newcomers


@dataclass(frozen=True)
class Overlap:
    """What a newer export has in common with a community."""

    messages: int = 0  # that both hold, or that the export answers
    size: int = 0  # the export's messages
    clashes: int = 0  # ids that stand for different messages in the two
    authors: int = 0  # of the side that has fewer
    known_authors: int = 0  # with the same id and name in both
    is_same_format: bool = True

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


_OVERLAP = f"""
WITH newer AS (
    SELECT author_id, coalesce(min(name), author_id) AS name
    FROM (SELECT DISTINCT author_id FROM fresh) LEFT JOIN fresh_members ON member_id = author_id
    WHERE author_id IS NOT NULL GROUP BY 1
)
SELECT (SELECT count(DISTINCT row) FROM (
            SELECT row FROM fresh SEMI JOIN saved USING (created_at, message_id)
            UNION ALL SELECT row FROM fresh SEMI JOIN saved USING (created_at, author_id)
       ))
     + (SELECT count(*) FROM fresh WHERE parent_id IN (
            SELECT unnest(list_append(aliases, message_id)) FROM saved
            EXCEPT SELECT unnest(list_append(aliases, message_id)) FROM fresh
       )) + (SELECT count(*) FROM gone WHERE reason = '{REPLACED}') AS messages,
       (SELECT count(*) FROM fresh) AS size,
       least((SELECT count(*) FROM newer), (SELECT count(DISTINCT author_id) FROM saved)) AS authors,
       (SELECT count(*) FROM newer WHERE EXISTS (
            FROM saved_members WHERE member_id = author_id AND newer.name IN (saved_members.name, author_id)
       ) OR (newer.name = author_id AND author_id IN (SELECT author_id FROM saved))) AS known_authors
"""


def overlap_of(database: Database, clashes: int, is_same_format: bool) -> Overlap:
    """Of the two sides of a merge."""
    return Overlap(clashes=clashes, is_same_format=is_same_format, **database.row(_OVERLAP))


def changed_messages(before: Community, after: Community) -> int:
    """How many messages of `after` are not in `before` just as they are."""
    digests = f"SELECT {row_digest(MESSAGES.names)} FROM"
    newer = table_source(after.folder, "messages")
    return before.database().row(f"SELECT count(*) AS n FROM ({digests} {newer} EXCEPT ALL {digests} messages)")["n"]
