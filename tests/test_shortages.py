import errno
import tempfile

import pytest

from socroles_core.community import Database
from socroles_core.shortages import worded_shortage


@pytest.mark.parametrize(
    ("file", "place"),
    [("/data/out/members.csv", "/data/out"), (f"{tempfile.gettempdir()}/socroles-x/1.parquet", "temporary folder")],
)
def test_a_full_disk_is_named(file, place):
    assert place in worded_shortage(OSError(errno.ENOSPC, "No space left on device", file))


def test_a_query_that_runs_out_of_memory_says_so():
    with pytest.raises(MemoryError) as raised:
        Database(memory_limit="10MB").run("SELECT list(n::VARCHAR) FROM range(5_000_000) numbers(n)")
    assert "not enough memory" in worded_shortage(raised.value)
