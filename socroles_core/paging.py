"""Large results lie in temporary files that are mapped into memory, so only the parts in use take any.

Pickling is only the means to find every array in a result. Its bytes never leave the process.
"""

import io
import mmap
import pickle
import tempfile
import threading
from collections.abc import Iterable
from typing import Any, TypeVar
from weakref import WeakSet

import numpy as np
import pyarrow as pa

Result = TypeVar("Result")

WORTH_PAGING = 40 * 2**20  # bytes; results are that large only past a million messages
_ALIGNMENT = 64  # bytes, as Arrow and vector instructions like their arrays
_mappings: WeakSet[mmap.mmap] = WeakSet()
_lock = threading.Lock()


def paged(value: Result, shared: Iterable[object] = (), kinds: tuple[type, ...] = ()) -> Result:
    """An equal value whose arrays lie in a file that lasts as long as they do.

    The `shared` objects stay themselves, and so do all of these `kinds`.
    """
    outline, kept, buffers = io.BytesIO(), {id(each): each for each in shared}, list[pickle.PickleBuffer]()

    class Outliner(pickle.Pickler):
        def persistent_id(self, item: object) -> int | None:
            if isinstance(item, kinds):
                kept[id(item)] = item
            return id(item) if id(item) in kept else None

        def reducer_override(self, item: object) -> Any:
            # numpy would copy times into the outline, since Python's buffers have no type for them.
            if isinstance(item, np.ndarray) and item.dtype.kind in "mM":
                return np.ndarray.view, (item.view(np.int64), item.dtype)
            return NotImplemented

    class Rebuilder(pickle.Unpickler):
        def persistent_load(self, key: int) -> object:
            return kept[key]

    Outliner(outline, protocol=5, buffer_callback=buffers.append).dump(value)
    outline.seek(0)
    rebuilt: Result = Rebuilder(outline, buffers=_mapped(buffers)).load()
    kept.clear()  # classes are freed late, and these two would hold on to it
    return rebuilt


def page_out() -> None:
    """Give back the memory of all that was read from such files. What is needed again is read again."""
    with _lock:
        mappings = list(_mappings)
    if mappings and hasattr(mmap, "MADV_DONTNEED"):  # Windows has none, and sees to that by itself
        pa.default_memory_pool().release_unused()
        for mapping in mappings:
            mapping.madvise(mmap.MADV_DONTNEED)


def _mapped(buffers: list[pickle.PickleBuffer]) -> list[memoryview]:
    places = []
    with tempfile.TemporaryFile(prefix="socroles-") as file:
        for buffer in buffers:
            places.append(slice(start := file.tell(), start + file.write(buffer.raw())))
            file.write(bytes(-file.tell() % _ALIGNMENT))
        file.write(b"\0")  # an empty file cannot be mapped
        file.flush()
        mapping = mmap.mmap(file.fileno(), 0)
    with _lock:
        _mappings.add(mapping)
    return [memoryview(mapping)[place] for place in places]
