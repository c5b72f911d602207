"""From stated facts to the three tables. The newest statement wins, and links are made last, against all that stands.

So A then B, B then A, and both at once give one community. Each step adds named tables or views to one database:

    sides        stated, stated_members, stated_reactions, stated_retractions: both sides' rows, dated by `times`
    unnamed      follows renamings and edits among rows without ids
    copies       kept: one row and one id for each message
    erasures     what a newer whole backup no longer holds
    retractions  what is deleted or private
    members      member_links, and the table of members
    links        the tables of messages and reactions, with what `chains` finds above each reply
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from socroles_core.community.database import Database
from socroles_core.community.merge import copies, erasures, links, members, retractions, sides, unnamed
from socroles_core.community.merge.overlap import Overlap, overlap_of
from socroles_core.community.tables import Community
from socroles_core.scratch import scratch_folder

_GONE = """
CREATE TABLE gone (row BIGINT, reason VARCHAR, as_of TIMESTAMP);  -- with a time, it is to stay out of older exports
CREATE VIEW standing AS FROM kept ANTI JOIN gone USING (row)
"""
_DROPPED = """
SELECT reason, count(*) AS messages, count(*) FILTER (WHERE in_saved) AS saved
FROM (SELECT row, min(reason) AS reason FROM gone GROUP BY row) JOIN kept USING (row) GROUP BY reason
"""


class Merged(NamedTuple):
    dropped: Counter[str]  # the batch's rows, by reason
    renumbered: int  # messages that had the id of another
    removed: int  # saved messages
    erased: int  # those of them that a whole backup no longer holds
    overlap: Overlap


def merge(
    fresh: sides.Staged | Community, saved: Community | None, folder: Path, is_live: bool, formats: Iterable[str]
) -> Merged:
    """Write into the folder the tables of the community that both sides make, and what its next update needs."""
    database = Database(work := scratch_folder(), keeps_order=False)
    reading = sides.gather(database, fresh, saved, is_live)
    if saved:
        unnamed.follow_renamings(database)
    found = copies.keep_newest(database, work)
    database.run(_GONE)
    if saved:
        unnamed.drop_replaced(database)
    erasures.drop_erased(database, found.duplicates > 0)
    retractions.drop_retracted(database, reading, folder)
    members.identify(database)
    dropped = links.write_linked(database, folder, found.renumbered > 0) + Counter(duplicate=found.duplicates)
    members.write_members(database, folder)
    erased = 0
    for each in database.table(_DROPPED).to_pylist():
        dropped[each["reason"]] += each["messages"] - each["saved"]
        erased += each["saved"] if each["reason"] == erasures.ERASED else 0
    if not saved:
        return Merged(dropped, found.renumbered, 0, 0, Overlap())
    removed = saved.size - database.row("SELECT count(*) AS staying FROM standing WHERE in_saved")["staying"]
    is_same_format = not set(formats).isdisjoint(saved.provenance.formats)
    return Merged(dropped, found.renumbered, removed, erased, overlap_of(database, found.clashes, is_same_format))
