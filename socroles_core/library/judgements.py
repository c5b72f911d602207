"""Judgements to and from the place where a community, or only its settings, are kept."""

import shutil
from contextlib import suppress
from pathlib import Path

import duckdb

from socroles_core.community import Community
from socroles_core.community.judgements import JUDGEMENTS, adopt, judgements_file
from socroles_core.library.communities import is_saved_community, read_community, write_community
from socroles_core.library.manifest import read_manifest, renew_manifest
from socroles_core.library.settings import require_saved, settings_in
from socroles_core.library.store import committing, file_in, locked
from socroles_core.scratch import scratch_folder


def take_judgements(place: Path, community: Community) -> None:
    """Give an open community those that were kept since it was opened. What cannot be read is judged again."""
    with scratch_folder() as copy, suppress(FileNotFoundError, duckdb.Error):
        adopt(community, Path(shutil.copy(file_in(place, JUDGEMENTS), copy.path)))


def keep_judgements(place: Path, community: Community) -> None:
    """Add an open community's judgements to those on disk, leaving out any of messages retracted or edited since."""
    with locked(place):
        require_saved(place)
        manifest = read_manifest(place) if is_saved_community(place) else None
        if manifest and manifest.get("digest") != community.digest:  # updated since, or in an earlier format
            saved = read_community(place)
            adopt(saved, judgements_file(community))
            write_community(place, saved, settings_in(place))
            return
        take_judgements(place, community)
        with committing(place) as fresh:
            shutil.copyfile(judgements_file(community), fresh / JUDGEMENTS)
            if manifest:
                renew_manifest(fresh, manifest, JUDGEMENTS)
