"""The two sides of a merge, a batch and a saved community, as views with the same columns.

Beside what it states and its `kept.STANDING`, each row has its `file` and its `export`. The saved side is one export.
"""

import hashlib
from dataclasses import dataclass

import pyarrow as pa

from socroles_core.community.database import Database
from socroles_core.community.merge.kept import KEPT, REFERENCES
from socroles_core.community.merge.times import ListedFile, date_exports
from socroles_core.community.policy import DELETED
from socroles_core.community.staging import MARKS, STATED, part_path, parts_source, write_part
from socroles_core.community.tables import Community, table_source
from socroles_core.scratch import Scratch
from socroles_core.settings import Reading

SAVED = -2  # the saved side's `file` and `export`


@dataclass(frozen=True, eq=False)
class Staged:
    """The parts of one reading."""

    folder: Scratch
    files: list[ListedFile]
    settings: Reading


def gather(database: Database, fresh: Staged | Community, saved: Community | None, is_live: bool) -> str | None:
    """Make the views `fresh` and `saved`, with their _members, _reactions and _retractions, and `stated` of both.

    Returns a digest of the settings that decide what the batch takes to be private or deleted.
    """
    reading = None
    if saved:
        _view_community(database, "saved", saved, SAVED)
    if isinstance(fresh, Community):
        _view_community(database, "fresh", fresh, 0)
    else:
        _view_staged(database, fresh, bool(saved), is_live)
        settings = fresh.settings.private_messages, sorted(fresh.settings.map.items())
        reading = hashlib.sha256(repr(settings).encode()).hexdigest()[:16]
    views = []
    for table in ("", "_members", "_reactions", "_retractions"):
        both = f" UNION ALL BY NAME FROM saved{table}" if saved else ""
        views.append(f"CREATE VIEW stated{table} AS FROM fresh{table}{both}")
    database.run(";".join(views))
    return reading


def _view_community(database: Database, side: str, community: Community, export: int) -> None:
    source = {table: table_source(community.folder, table) for table in ("messages", "reactions", *KEPT)}
    place = f"{export} AS file, {export} AS export"
    row = f"messages.file_row_number - {1 << 40 if export == SAVED else 0}"  # saved rows come first
    database.run(
        f"""
        CREATE VIEW {side} AS
        SELECT messages.* EXCLUDE ({", ".join(REFERENCES)}), stated.* EXCLUDE (message_id),
               {row} AS row, {place}, as_of AS claim
        FROM {source["messages"]} messages JOIN {source["stated_messages"]} stated USING (message_id);
        CREATE VIEW {side}_members AS SELECT *, {place} FROM {source["stated_members"]};
        CREATE VIEW {side}_reactions AS SELECT *, {place} FROM {source["reactions"]};
        CREATE VIEW {side}_retractions AS
        SELECT *, {place}, NULL::VARCHAR AS reason, false AS is_superseded, false AS is_new
        FROM {source["retractions"]}"""
    )


_GIVEN_MARKS = ", ".join(f"CASE WHEN {mark} IS NOT NULL THEN '{mark}' END" for mark in MARKS)
_MARKS_AS_TEXT = ", ".join(f"CAST({mark} AS VARCHAR)" for mark in MARKS)
_STAGED_VIEWS = f"""
CREATE VIEW fresh AS
SELECT * EXCLUDE (is_whole), CASE WHEN section IS NOT NULL THEN as_of END AS section_at,
       CASE WHEN is_whole THEN as_of END AS listed_at, false AS is_migrated
FROM staged_messages JOIN files USING (file);

CREATE VIEW fresh_members AS
SELECT staged_members.* EXCLUDE (row), [md5_number_lower(lower(name))] AS handles, export, claim AS as_of, rank, origin
FROM staged_members JOIN files USING (file);

CREATE VIEW fresh_reactions AS
SELECT staged_reactions.* EXCLUDE (row), export FROM staged_reactions JOIN files USING (file);

CREATE VIEW fresh_retractions AS
SELECT DISTINCT concat_ws(' ', {_GIVEN_MARKS}) AS marks, md5_number_lower(concat_ws(chr(31), {_MARKS_AS_TEXT})) AS key,
       claim AS as_of, reason IS NOT DISTINCT FROM '{DELETED}' AS is_firm, NULL::VARCHAR AS reading,
       file, export, reason, is_superseded IS TRUE AS is_superseded, true AS is_new
FROM staged_retractions JOIN files USING (file) WHERE marks <> ''
"""


def _view_staged(database: Database, staged: Staged, is_update: bool, is_live: bool) -> None:
    folder = staged.folder.path
    for table in STATED:
        if not (parts := sorted(folder.glob(part_path(folder, table, "*").name))):
            write_part(folder, table, 0, pa.table({"file": pa.array([], pa.int32())}))
        source = parts_source(parts or [part_path(folder, table, 0)])
        database.run(f"CREATE VIEW staged_{table} AS FROM {source}")
    date_exports(database, staged.files, is_update, is_live)
    database.run(_STAGED_VIEWS)
