"""The simulated sample, kept in the user's cache folder so that it opens with its results."""

import shutil
from contextlib import suppress

import platformdirs

from socroles_core.community import Community
from socroles_core.errors import LibraryError
from socroles_core.library.communities import open_community, save_community
from socroles_core.library.results import code_digest
from socroles_core.simulation import simulate


def kept_sample() -> Community:
    """It is made anew if it is missing, damaged or another version's, and is not kept where it cannot be."""
    place = platformdirs.user_cache_path("socroles", appauthor=False) / "sample" / code_digest()
    with suppress(LibraryError, OSError):
        return open_community(place)
    community = simulate().community()
    with suppress(LibraryError, OSError):
        shutil.rmtree(place.parent, ignore_errors=True)
        place.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        save_community(community, place)
        return open_community(place)
    return community
