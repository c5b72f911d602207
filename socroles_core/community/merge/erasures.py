"""What a newer whole backup no longer holds was erased.

That is known only of the rows that an older backup had from the same table. The two are of the same forum if they
share a message.
"""

from socroles_core.community.database import Database
from socroles_core.community.merge.sides import SAVED

ERASED = "erased since, as a newer backup shows"

# Of two backups that end at the same time, the one being read counts as the newer.
_SUCCESSIONS = f"""
CREATE TABLE successions AS
SELECT DISTINCT old.export AS old_export, old.origin, coalesce(old.listed_at, old.as_of) AS era,
       new.export AS new_export, new.listed_at
FROM copies old JOIN (FROM copies WHERE listed_at IS NOT NULL) new USING (id)
WHERE old.export <> new.export AND old.origin IN (new.origin, '')
  AND (new.listed_at > era OR (new.listed_at = era AND old.export = {SAVED}))
"""
_ERASED = f"""
INSERT INTO gone SELECT row, '{ERASED}', successions.listed_at FROM kept JOIN successions USING (origin)
WHERE coalesce(kept.listed_at, kept.as_of) = era AND kept.as_of <= successions.listed_at
  AND list_contains(exports, old_export) AND NOT list_contains(exports, new_export)
"""
# The same holds for members and reactions, where the newer backup was read with any.
_LEFT = """
CREATE VIEW left_members AS FROM stated_members own WHERE origin IS NULL OR NOT EXISTS (
    FROM successions WHERE old_export = own.export AND era = own.as_of
    AND (new_export, own.member_id) NOT IN (SELECT (export, member_id) FROM stated_members WHERE member_id IS NOT NULL)
);
CREATE VIEW left_reactions AS FROM stated_reactions own ANTI JOIN (
    SELECT old_export AS export, message_id, given.kind
    FROM kept JOIN successions ON successions.listed_at = kept.listed_at AND list_contains(exports, new_export)
    JOIN (SELECT DISTINCT export, kind FROM stated_reactions) given ON given.export = new_export
) USING (export, message_id, kind)
"""
_ALL_LEFT = "CREATE VIEW left_members AS FROM stated_members; CREATE VIEW left_reactions AS FROM stated_reactions"


def drop_erased(database: Database, has_copies: bool) -> None:
    """Add erased messages to `gone`, and make the views `left_members` and `left_reactions`."""
    database.run(f"{_ERASED}; {_LEFT}" if has_copies and database.row(_SUCCESSIONS)["Count"] else _ALL_LEFT)
