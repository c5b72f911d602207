"""The rows of one reading. They make a community alone, or update one that was read before."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.common import counted
from socroles_core.community.cleaning import clean
from socroles_core.community.duplicates import FileStart, Repair
from socroles_core.community.judgements import adopt, judgements_file
from socroles_core.community.retractions import barred, keep_retractions
from socroles_core.community.schema import ROWS_PER_GROUP, SCHEMAS
from socroles_core.community.signals import signals_of
from socroles_core.community.tables import Community, Provenance, database_over, table_path
from socroles_core.community.updating import LEAST_CLASHES, Overlap, Standing, changed_messages, overlap_of, standing_of
from socroles_core.errors import InputError
from socroles_core.notes import Note
from socroles_core.scratch import Scratch, scratch_folder


@dataclass(frozen=True)
class Update:
    """What a batch makes of a community, in messages."""

    before: Community
    community: Community
    added: int
    changed: int
    removed: int
    overlap: Overlap

    def __str__(self) -> str:
        return f"{counted(self.added, 'message')} added, {self.changed:,} changed and {self.removed:,} removed"


@dataclass(frozen=True, eq=False)
class Batch:
    name: str
    known_as: str
    provenance: Provenance
    file_starts: tuple[int, ...]  # the first row of each file among the messages
    folder: Scratch = field(repr=False)
    cleaned: Community | None = field(default=None, repr=False)
    is_live: bool = False  # fetched just now, so that even its oldest messages are known to stand

    @classmethod
    def of(cls, community: Community) -> "Batch":
        """A community as rows again, to update another with."""
        return cls(community.name, community.name, community.provenance, (0,), community.folder, community)

    def community(self, earlier: Sequence[Community] = ()) -> Community:
        """The rows, cleaned. Where an earlier community holds the same message, the batch's copy wins."""
        if self.cleaned and not earlier:
            return self.cleaned
        community, repair = self._cleaned(
            [standing_of(community, self.folder, self._taken_back) for community in earlier]
        )
        if repair.clashes >= max(LEAST_CLASHES, repair.duplicates):
            raise InputError(
                f"{repair.clashes:,} message ids of the saved community belong to messages of other times in what is "
                "added. That is another community, or the same in another time zone. Read the two apart."
            )
        return community

    def update_of(self, saved: Community) -> Update:
        standing = standing_of(saved, self.folder, self._taken_back)
        community, repair = self._cleaned([standing])
        removed = len(standing.removed)
        added = community.size - saved.size + removed
        changed = changed_messages(saved, community) - added
        overlap = overlap_of(saved, self.folder, self.provenance.formats, repair.clashes)
        return Update(saved, community, added, changed, removed, overlap)

    @property
    def _taken_back(self) -> pa.Table:
        """What one of its own files takes back."""
        return barred(self.folder, len(self.file_starts), [])

    def _cleaned(self, earlier: Sequence[Standing]) -> tuple[Community, Repair]:
        folder = scratch_folder()
        try:
            files = self._gather(earlier, folder.path)
            members = [pq.read_table(standing.community.path("members")) for standing in earlier]
            members, before = [SCHEMAS["members"].empty_table(), *members], [standing.community for standing in earlier]
            stays_out = barred(self.folder, len(self.file_starts), [] if self.is_live else before)
            dropped, repair = clean(folder, files, pa.concat_tables(members), stays_out)
            if earlier:
                keep_retractions(folder, [standing.retracted for standing in earlier], before)
            provenance = self._provenance(before, dropped, repair)
            name = min((community.name for community in before), default=self.name)
            community = Community(name, signals_of(database_over(folder)), provenance, folder)
            if not community.size:
                reasons = ", ".join(f"{reason}: {count:,}" for reason, count in provenance.skipped.items())
                why = f" that can be used (skipped {reasons})." if reasons else "."
                raise InputError(f"{self.known_as} {'would leave' if earlier else 'holds'} no messages{why}")
            for judged in filter(None, [*before, self.cleaned]):
                adopt(community, judgements_file(judged))
        except BaseException:
            folder.remove()
            raise
        return community, repair

    def _gather(self, earlier: Sequence[Standing], folder: Path) -> list[FileStart]:
        """Put the earlier rows and the batch's into one file a table, and say where each source's messages begin."""
        own = {table: table_path(self.folder.path, table) for table in SCHEMAS}
        files, rows = [], 0
        for standing in earlier:
            files.append(FileStart(rows, is_earlier=True))
            rows += standing.community.size - len(standing.removed)
        if earlier:
            messages = [standing.messages() for standing in earlier]
            reactions = [_groups(standing.community.path("reactions")) for standing in earlier]
            for table, parts in (("messages", messages), ("reactions", reactions)):
                with pq.ParquetWriter(table_path(folder, table), SCHEMAS[table]) as writer:
                    for part in chain(*parts, _groups(own.pop(table))):
                        writer.write_table(part.cast(SCHEMAS[table]))
        for table, path in own.items():
            shutil.copyfile(path, table_path(folder, table))
        return [*files, *(FileStart(rows + start, is_earlier=False) for start in self.file_starts)]

    def _provenance(self, earlier: list[Community], dropped: dict[str, int], repair: Repair) -> Provenance:
        own, notes = self.provenance, set(self.provenance.notes)
        formats = sum((Counter(community.provenance.formats) for community in earlier), Counter(own.formats))
        if repair.renumbered:
            notes.add(
                Note(
                    f"{counted(repair.renumbered, 'message')} had the id of another with a different author or time, "
                    "and all were kept. If the files are of different communities, read them apart: accounts with "
                    "one id count as one member."
                )
            )
        return replace(
            own,
            formats=dict(sorted(formats.items())),
            skipped=dict(sorted((Counter(own.skipped) + Counter(dropped)).items())),
            notes=tuple(sorted(notes, key=str)),
            simulated=own.simulated or any(community.provenance.simulated for community in earlier),
        )


def _groups(path: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(path) as file:
        yield from map(pa.table, file.iter_batches(ROWS_PER_GROUP))
