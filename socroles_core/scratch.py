"""Temporary folders. They hold members' text, so none may outlast its process, however that ends.

A process holds a lock in each folder that it makes among others'. A folder whose lock is free was left behind by a
process that was killed, and the next one to come by removes it.
"""

import os
import shutil
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

IN_USE = ".socroles-in-use"
_PREFIX = "socroles-"

_root: "Scratch | None" = None
_making_root = threading.Lock()
_locked: "weakref.WeakSet[Scratch]" = weakref.WeakSet()


class Scratch:
    """A private folder that goes at the end of a `with` block, with its last user, or with the process."""

    def __init__(self, path: Path, lock: FileLock | None = None) -> None:
        self.path = path
        self.remove = weakref.finalize(self, _remove, path, lock, os.getpid())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()


def scratch_folder() -> Scratch:
    """A new folder within this process's own, in the system's temporary folder."""
    global _root
    with _making_root:
        if _root is None or not _root.path.is_dir():
            _root = folder_beside(Path(tempfile.gettempdir()), _PREFIX)
        return Scratch(Path(tempfile.mkdtemp(dir=_root.path)))


def folder_beside(parent: Path, prefix: str) -> Scratch:
    """A new folder in `parent`, from which files can be renamed into place."""
    remove_abandoned(parent, prefix)
    path = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    lock = FileLock(path / IN_USE, thread_local=False)
    lock.acquire()
    (path / "files").mkdir(mode=0o700)  # only now: a folder with nothing but its mark may be about to be locked
    _locked.add(folder := Scratch(path / "files", lock))
    return folder


def remove_all() -> None:
    """For a process that is about to end without unwinding."""
    for folder in list(_locked):
        folder.remove()


def remove_abandoned(parent: Path | None = None, prefix: str = _PREFIX) -> None:
    for mark in (parent or Path(tempfile.gettempdir())).glob(f"{prefix}*/{IN_USE}"):
        with suppress(Timeout, OSError):
            if any(path != mark for path in mark.parent.iterdir()):
                with FileLock(mark, blocking=False):
                    pass
                shutil.rmtree(mark.parent)


def _remove(path: Path, lock: FileLock | None, process: int) -> None:
    if os.getpid() != process:  # a forked worker does not own its parent's folders
        return
    shutil.rmtree(path, ignore_errors=True)
    if lock:
        lock.release(force=True)
        shutil.rmtree(path.parent, ignore_errors=True)
