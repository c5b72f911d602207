"""The one place where work is spread: over threads, local processes or a Dask cluster, within one budget of cores.

Work is a pure function of a part, and results come in the order of the parts, so where it ran changes no byte.
Other processes get a part and leave its result in a scratch folder. Only the names of files travel, so no member's
text reaches a scheduler, or a folder that Dask keeps.
"""

import gc
import logging
import os
import pickle
import signal
import threading
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import cache, partial
from itertools import chain, islice
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, Protocol, TypeVar
from uuid import uuid4

import cloudpickle
import loky

from socroles_core.errors import SettingsError, SocrolesError
from socroles_core.scratch import scratch_folder

Part = TypeVar("Part")
Result = TypeVar("Result")

FEW_PARTS = 4  # of some tenths of a second each: as quickly done here as processes are started
MOST_THREADS = 4  # more only wait for each other in the Python between two calls of a library
IDLE_SECONDS = 10  # after which a local worker ends, and gives its memory back

_log = logging.getLogger(__name__)


class Workers(Protocol):
    """Other processes, which see this one's scratch folder."""

    size: int

    def start(self, work: Callable[[], None]) -> Callable[[], None]:
        """Hand the work over. What comes back waits until it is done, or lost with its worker."""


elsewhere: ContextVar[Workers | None] = ContextVar("elsewhere", default=None)  # a cluster, while one is in use


def cores() -> int:
    """The budget: the cores that this process may use, or the number in SOCROLES_CORES."""
    given = os.environ.get("SOCROLES_CORES", "").strip()
    if given and not (given.isdecimal() and int(given)):
        raise SettingsError(f'SOCROLES_CORES is "{given}". It must be a whole number, 1 or more.')
    return int(given) if given else _usable_cores()


def over_parts(
    function: Callable[[Part], Result], parts: Iterable[Part], *, suits_threads: bool = False
) -> Iterator[Result]:
    """What a pure function gives for each part, in order. The first part that fails raises its error.

    It runs on the cluster if one is in use, in this process for few parts, and otherwise on every core: in threads
    where the time goes into libraries that let threads run at once, or else in processes.
    """
    if cluster := elsewhere.get():
        return _faults_in_turn(partial(_on_workers, cluster, function), parts)
    return _faults_in_turn(partial(in_threads if suits_threads else _on_this_machine, function), parts)


def in_threads(function: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    """The same for work on this process's memory. The caller takes its share, so busy threads never block it.

    >>> list(in_threads(abs, [-3, 2, -1]))
    [3, 2, 1]
    """
    threads = min(cores(), MOST_THREADS)
    pending: deque[_Shared] = deque()

    def next_result() -> Result:
        for job in pending:
            if not pending[0].future.done():
                job.take_over()
        return pending.popleft().future.result()

    try:
        for part in parts:
            pending.append(_Shared(partial(function, part), threads))
            if len(pending) >= 2 * threads:
                yield next_result()
        while pending:
            yield next_result()
    finally:
        wait([job.future for job in pending if not job.future.cancel()])


@contextmanager
def beside(work: Callable[[], object]) -> Iterator[None]:
    """Do the work while the block runs if a core is free, or else after it."""
    job = _Shared(work, min(cores(), MOST_THREADS))
    try:
        yield
        job.result()
    finally:
        if not job.future.cancel():
            wait([job.future])


class _Shared:
    """Work for whoever is free first: a spare thread, or the one that needs the result."""

    def __init__(self, work: Callable[[], Any], threads: int) -> None:
        # Whoever does it takes it out. A cancelled job stays queued while the threads are busy, and must hold no data.
        self._waiting = waiting = [work]
        self.future: Future[Any] = Future()
        if threads > 1:
            self.future = _spare_threads(os.getpid(), threads - 1).submit(copy_context().run, lambda: waiting.pop()())

    def result(self) -> Any:
        self.take_over()
        return self.future.result()

    def take_over(self) -> None:
        if self.future.cancel():
            self.future = Future()
            try:
                self.future.set_result(self._waiting.pop()())
            except Exception as error:  # raised in its turn
                self.future.set_exception(error)


@cache
def _usable_cores() -> int:
    return int(loky.cpu_count())  # which heeds a container's quota too


@cache
def _spare_threads(process: int, count: int) -> ThreadPoolExecutor:
    """Kept, as starting threads takes a third of an iteration of c-means. A forked process needs its own."""
    return ThreadPoolExecutor(count)


def _on_this_machine(function: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    parts = iter(parts)
    first = list(islice(parts, FEW_PARTS + 1))
    if len(first) > FEW_PARTS and cores() > 1:
        return _on_workers(_processes(os.getpid(), cores()), function, chain(first, parts))
    return map(function, chain(first, parts))


def _faults_in_turn(run: Callable[[Iterable[Part]], Iterator[Result]], parts: Iterable[Part]) -> Iterator[Result]:
    """Parts are made ahead. A fault in making one must wait for those before it, whose own faults come first."""
    faults = []

    def until_fault() -> Iterator[Part]:
        try:
            yield from parts
        except Exception as fault:
            faults.append(fault)

    yield from run(until_fault())
    if faults:
        raise faults.pop()


def _on_workers(workers: Workers, function: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    pending: deque[tuple[Path, Callable[[], None]]] = deque()
    reported: set[str] = set()

    def done_here(place: Path) -> Result:
        """A part that its worker gave no result for. If the part is at fault, it raises its own error now."""
        failed = place.with_suffix(".fault")
        fault = _loaded(failed) if failed.exists() else "it was lost, or could not be started"
        if fault and fault not in reported:
            reported.add(fault)
            _log.warning("A worker failed (%s). Its part is done again in the main process, which is slower.", fault)
        return function(_loaded(place))

    def next_result() -> Result:
        place, wait_for_worker = pending.popleft()
        wait_for_worker()
        done = place.with_suffix(".result")
        result = _loaded(done) if done.exists() else done_here(place)
        for path in (place, done):
            with suppress(OSError):
                path.unlink()
        return result

    with scratch_folder() as folder:
        (folder.path / "function").write_bytes(cloudpickle.dumps(function))
        for number, part in enumerate(parts):
            place = folder.path / str(number)
            place.write_bytes(cloudpickle.dumps(part))
            pending.append((place, workers.start(partial(_work_on, str(place)))))
            if len(pending) > 2 * workers.size:
                yield next_result()
        while pending:
            yield next_result()


def _work_on(name: str) -> None:
    """In a worker. It leaves a result or a fault beside the part, and raises nothing that a scheduler would log."""
    place = Path(name)
    try:
        _leave(_loaded(place.with_name("function"))(_loaded(place)), place.with_suffix(".result"))
    except Exception as error:
        with suppress(OSError):  # the caller has ended, or the disk is full
            _leave(_fault_of(error), place.with_suffix(".fault"))


def _fault_of(error: Exception) -> str:
    """An error's type and place, never its message, which may quote the input. Empty for a fault in the input."""
    if isinstance(error, SocrolesError):
        return ""
    places = [
        f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    own = [place for place in places[1:-1] if place.startswith(f"{__package__}.")]
    return f"{type(error).__name__} in {', under '.join([places[-1], *own[-1:]])}"


def _leave(value: object, path: Path) -> None:
    """The file appears whole or not at all."""
    unfinished = path.with_suffix(f".{uuid4().hex}")  # a scheduler may give one part to two workers
    unfinished.write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    unfinished.replace(path)


def _loaded(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


class _Processes:
    """Fresh interpreters, which neither fork a server's threads nor run the user's script again."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._pool: loky.ProcessPoolExecutor | None = None
        self._changing = threading.Lock()
        self._far_end, self._lifeline = Pipe(duplex=False)  # which closes however this process ends
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="loky")  # an idle one: no harm

    def start(self, work: Callable[[], None]) -> Callable[[], None]:
        with self._changing:
            try:
                self._pool = self._pool or loky.ProcessPoolExecutor(
                    self.size,
                    timeout=IDLE_SECONDS,
                    initializer=_serve,
                    initargs=(self._far_end,),
                    env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                )
                return partial(_wait_for, self._pool.submit(work))
            except (BrokenExecutor, OSError, NotImplementedError):  # a worker died, or this system allows none
                self._pool = None
                return lambda: None


@cache
def _processes(process: int, size: int) -> _Processes:
    return _Processes(size)


def _wait_for(future: Future[None]) -> None:
    with suppress(BrokenExecutor):
        future.result()


def _serve(lifeline: Any) -> None:
    """Set a local worker up to end with its parent, and with nothing else."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(200_000)  # records hold no cycles, so sweeping them is lost time
