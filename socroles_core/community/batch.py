"""What one reading states. It makes a community alone, or updates one that was read before."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from socroles_core.common import counted
from socroles_core.community.judgements import adopt, judgements_file
from socroles_core.community.merge import Merged, merge
from socroles_core.community.merge.overlap import LEAST_CLASHES, Overlap, changed_messages
from socroles_core.community.merge.sides import Staged
from socroles_core.community.policy import PRIVATE, READ_PRIVATE
from socroles_core.community.signals import signals_of
from socroles_core.community.tables import SUBJECTS, Community, Provenance, database_over
from socroles_core.errors import InputError
from socroles_core.notes import Note
from socroles_core.scratch import scratch_folder

MOST_ERASED = 0.05  # of the saved messages; past it, an update is made only once the user has agreed


@dataclass(frozen=True)
class Update:
    """What a batch makes of a community, in messages."""

    before: Community
    community: Community
    added: int
    changed: int
    removed: int
    erased: int  # those of the removed that a newer whole backup no longer holds
    overlap: Overlap

    def __str__(self) -> str:
        erased = f" ({self.erased:,} since the backup no longer holds them)" if self.erased else ""
        return f"{counted(self.added, 'message')} added, {self.changed:,} changed and {self.removed:,} removed{erased}"

    @property
    def only_adds(self) -> bool:
        return not (self.changed or self.removed)

    @property
    def doubt(self) -> str:
        """Why the user should be asked before it is saved; empty if there is no cause."""
        if self.removed and not self.community.size:
            return "This would leave the community without any message"
        if self.before.size and self.overlap.doubt:
            return f"This looks like another community: {self.overlap.doubt}"
        if self.erased > MOST_ERASED * self.before.size:
            return f"This backup no longer holds {self.erased / self.before.size:.0%} of the saved messages"
        return ""


@dataclass(frozen=True, eq=False)
class Batch:
    name: str
    known_as: str
    provenance: Provenance
    rows: Staged | Community = field(repr=False)
    is_live: bool = False  # fetched just now, and so newer than anything saved

    @classmethod
    def of(cls, community: Community) -> "Batch":
        """A community as rows again, to update another with."""
        return cls(community.name, community.name, community.provenance, community)

    def community(self, earlier: Sequence[Community] = ()) -> Community:
        """The rows, merged with those of the earlier communities and linked."""
        if isinstance(self.rows, Community) and not earlier:
            return self.rows
        ordered = sorted(earlier, key=lambda community: community.digest)
        community, merged = self._merged(Batch.of(ordered[-1]).community(ordered[:-1]) if ordered else None)
        if merged.overlap.clashes >= max(LEAST_CLASHES, merged.dropped["duplicate"]):
            raise InputError(
                f"{merged.overlap.clashes:,} message ids of the saved community belong to messages of other times in "
                "what is added. That is another community, or the same in another time zone. Read the two apart."
            )
        if not community.size:
            raise self._is_empty(community, "would leave" if earlier else "holds")
        return community

    def update_of(self, saved: Community) -> Update:
        """What the rows would make of a community. Nothing is saved."""
        community, merged = self._merged(saved)
        added = community.size - saved.size + merged.removed
        changed = changed_messages(saved, community) - added
        return Update(saved, community, added, changed, merged.removed, merged.erased, merged.overlap)

    def _merged(self, saved: Community | None) -> tuple[Community, Merged]:
        folder = scratch_folder()
        try:
            merged = merge(self.rows, saved, folder.path, self.is_live, self.provenance.formats)
            provenance = self._provenance(saved, merged)
            community = Community((saved or self).name, signals_of(database_over(folder)), provenance, folder)
            for judged in (saved, self.rows):
                if isinstance(judged, Community):
                    adopt(community, judgements_file(judged))
            if saved and (saved.folder.path / SUBJECTS).exists():
                shutil.copy(saved.folder.path / SUBJECTS, folder.path)
        except BaseException:
            folder.remove()
            raise
        return community, merged

    def _is_empty(self, community: Community, verb: str) -> InputError:
        community.folder.remove()
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in community.provenance.skipped.items())
        why = f" that can be used (skipped {reasons})." if reasons else "."
        return InputError(
            f"{self.known_as} {verb} no messages{why}",
            READ_PRIVATE if PRIVATE in community.provenance.skipped else None,
        )

    def _provenance(self, saved: Community | None, merged: Merged) -> Provenance:
        own, earlier = self.provenance, saved.provenance if saved else Provenance()
        notes = set(own.notes)
        if merged.renumbered:
            notes.add(
                Note(
                    f"{counted(merged.renumbered, 'message')} had the id of another with a different author or time, "
                    "and all were kept. If the files are of different communities, read them apart: accounts with "
                    "one id count as one member."
                )
            )
        return replace(
            own,
            formats=dict(sorted((Counter(own.formats) + Counter(earlier.formats)).items())),
            skipped=dict(sorted((Counter(own.skipped) + merged.dropped).items())),
            notes=tuple(sorted(notes, key=str)),
            simulated=own.simulated or earlier.simulated,
            holds_private=own.holds_private or earlier.holds_private,
        )
