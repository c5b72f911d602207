"""A Dask cluster as the executor's workers."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from socroles_core import executor
from socroles_core.errors import ClusterError
from socroles_core.scratch import scratch_folder

PATIENCE_SECONDS = 10  # for the scheduler to answer, and for a first worker to join


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Within the block, per-message work runs on the Dask scheduler at `address`; with None, on this machine.

    Every worker needs this very version of socroles, and must see this process's temporary folder at the same path.
    """
    if address is None:
        yield
        return
    with _connected(address) as client:
        token = executor.elsewhere.set(_Cluster(client, address))
        try:
            yield
        finally:
            executor.elsewhere.reset(token)


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError('A cluster needs Dask. Install socroles with its extra: "socroles[cluster]".') from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # their tracebacks would bury the message
    if not address.rpartition(":")[2].isdecimal():
        raise ClusterError(f'"{address}" is no address of a Dask scheduler, which has the form tcp://HOST:PORT.')
    try:
        return Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise ClusterError(f"No Dask scheduler answers at {address}. Check the address, and that it runs.") from None


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise ClusterError(f"The Dask scheduler at {address} has no workers. Start some, and try again.") from None
        self._check_workers()
        self.size = sum(client.nthreads().values())

    def start(self, work: Callable[[], None]) -> Callable[[], None]:
        with self._in_touch():
            future = self._client.submit(work, key=f"socroles-{uuid4().hex}")

        def wait() -> None:
            """The scheduler gives a lost worker's part to another. With none left, the command does it."""
            with self._in_touch():
                while not future.done() and self._client.nthreads():
                    with suppress(TimeoutError):
                        future.exception(timeout=1)
                future.release()

        return wait

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        try:
            yield
        except (Exception, CancelledError) as error:  # Dask tells of a closed connection in many ways
            raise ClusterError(f"The Dask scheduler at {self._address} stopped answering. Start it again.") from error

    def _check_workers(self) -> None:
        with scratch_folder() as folder:
            found = self._client.run(_state_of_worker, str(folder.path), on_error="return")
            own = _state_of_worker(str(folder.path))
        for worker, state in sorted(found.items()):
            if not isinstance(state, tuple) or state[0] != own[0]:
                raise ClusterError(f"The worker {worker} lacks this version of socroles. Install the same everywhere.")
            if not state[1]:
                raise ClusterError(
                    f"The worker {worker} cannot write to {folder.path.parents[2]}, the temporary folder of this "
                    "command. Set TMPDIR to a folder that all machines share at one path, and run the workers as "
                    "the same user."
                )


def _state_of_worker(folder: str) -> tuple[str, bool]:
    """A digest of the code that it would run, and whether it can write to the folder."""
    code = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py"), key=lambda path: path.parts):
        if "_app" not in path.relative_to(Path(__file__).parent).parts:  # the dashboard, which only a wheel holds
            code.update(path.read_text(encoding="utf-8").encode())
    try:
        Path(folder, uuid4().hex).touch()
    except OSError:
        return code.hexdigest(), False
    return code.hexdigest(), True
