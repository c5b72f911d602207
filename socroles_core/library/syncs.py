"""How far a sync has come, kept beside a community's tables and changed in the same commit."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from socroles_core.community import Batch, Community, Update
from socroles_core.errors import LibraryError
from socroles_core.library.communities import SYNC, check_free, prepared, read_community, write_community
from socroles_core.library.settings import require_saved, settings_in
from socroles_core.library.store import file_in, locked
from socroles_core.library.subjects import carry_subjects
from socroles_core.settings import Settings


def sync_state(place: Path) -> bytes:
    """As the last sync saved it; empty if there was none."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return file_in(place, SYNC).read_bytes()
    return b""


def save_synced(
    place: Path, batch: Batch, first: Settings | None, before: bytes, after: bytes, continues: bool = False
) -> Community | Update:
    """Make a community with the settings `first` or, without them, update one whose state is still `before`.

    The caller has made sure that the batch is of this community. If it `continues` a sync that has saved
    already, nobody has seen subjects of what is there so far, and none are fitted to it.
    """
    place = prepared(place)
    with locked(place):
        if first:
            check_free(place)
            write_community(place, community := batch.community(), first, sync_state=after)
            return community
        require_saved(place)
        if sync_state(place) != before:
            raise LibraryError(f"Another sync is saving to {place.name}. Let that one finish.")
        update = replace(batch, is_live=True).update_of(read_community(place))
        settings = settings_in(place)
        if not continues:
            carry_subjects(update, settings)
        write_community(place, update.community, settings, sync_state=after, only_adds=update.only_adds)
        return update
