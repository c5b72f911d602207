"""Results that are kept with a saved community. They are a cache: whatever is missing or damaged is worked out again.

Each lies under its stage's key, in a folder named for the code that made it. Every save of tables drops them all.
"""

import hashlib
import logging
import shutil
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from socroles_core.community import Community
from socroles_core.errors import SocrolesError
from socroles_core.library.manifest import read_manifest
from socroles_core.library.packing import Unpackable, pack, unpack
from socroles_core.library.store import CACHE, SAVING, locked
from socroles_core.scratch import folder_beside

KEPT_OF_A_STAGE = 6  # under different settings, the latest
_LIBRARIES = ("duckdb", "numpy", "pandas", "pyarrow", "scikit-network", "scipy")

_log = logging.getLogger(__name__)
_writer = ThreadPoolExecutor(1)  # so that nobody waits for a file; the process does, before it ends


def fetch(community: Community, stage: str, key: str, other: Callable[[str], Any]) -> tuple[Any] | None:
    """The result in a tuple, since it may itself be None. None if it is not there, or cannot be read."""
    if not community.place or not (path := _path(community.place, stage, key)).is_file():
        return None
    try:
        return (unpack(path, other),)
    except SocrolesError:  # from an earlier stage, which would raise it again
        raise
    except Exception as error:  # damage can show as nearly any
        _log.debug("%s is worked out again: %r", stage, error)
        return None


def keep(community: Community, stage: str, key: str, value: object, others: Mapping[str, object]) -> None:
    """Write it soon, if it can be. `others` are the results, by name, that it only refers to."""
    if community.place:
        with suppress(RuntimeError):  # the process is ending
            _writer.submit(_write, community.place, community.digest, _path(community.place, stage, key), value, others)


def wait_for_results() -> None:
    """Until all that were to be kept are on disk."""
    _writer.submit(int).result()


def _write(place: Path, digest: str, path: Path, value: object, others: Mapping[str, object]) -> None:
    """Nothing is written to a folder that is read-only, full, deleted, or updated since."""
    try:
        with folder_beside(place.parent, SAVING) as fresh:
            pack(value, fresh.path / path.name, {id(each): name for name, each in others.items()})
            with locked(place):
                if read_manifest(place).get("digest") == digest:
                    _make_room(path)
                    (fresh.path / path.name).replace(path)
    except (OSError, MemoryError, SocrolesError, Unpackable) as error:
        _log.debug("%s is not kept: %r", path.name, error)


def _make_room(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for folder in set(path.parents[1].iterdir()) - {path.parent}:
        shutil.rmtree(folder, ignore_errors=True)
    own = sorted(path.parent.glob(f"{path.name.partition('-')[0]}-*"), key=lambda each: each.stat().st_mtime)
    for old in own[: 1 - KEPT_OF_A_STAGE]:
        old.unlink()


def _path(place: Path, stage: str, key: str) -> Path:
    return place / CACHE / code_digest() / f"{stage.strip('_')}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.zip"


@cache
def code_digest() -> str:
    """A digest of socroles's own files, and of the versions of what it computes with."""
    package, digest = Path(__file__).parents[1], hashlib.sha256(repr(list(map(version, _LIBRARIES))).encode())
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.toml")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
