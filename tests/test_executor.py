import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from contextlib import contextmanager
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest
from threadpoolctl import threadpool_info, threadpool_limits
from typer.testing import CliRunner

import socroles_core as socroles
from socroles_core import cluster, executor
from socroles_core.blas import one_blas_thread
from socroles_core.cli import app
from socroles_core.errors import ClusterError, InputError, SettingsError
from socroles_core.executor import beside, in_threads, over_parts
from socroles_core.readers import parts
from socroles_core.scratch import Scratch

ROOT = Path(__file__).parents[1]
WITH_ROOT = {"PYTHONPATH": str(ROOT)}
MANY = range(3 * executor.FEW_PARTS)


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setenv("SOCROLES_CORES", "2")


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen(command, env=os.environ | WITH_ROOT, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def scheduler(address):
    return dask("scheduler", "--port", address.rpartition(":")[2], "--dashboard-address", "127.0.0.1:0")


@pytest.fixture(scope="module")
def dask_cluster(tmp_path_factory):
    """The address of a real scheduler with two workers."""
    from distributed import Client

    address, own = free_address(), str(tmp_path_factory.mktemp("dask"))
    worker = ("worker", address, "--nthreads=1", "--no-nanny", "--dashboard-address=127.0.0.1:0")
    worker += ("--local-directory", own)
    with scheduler(address), dask(*worker), dask(*worker):
        with Client(address, timeout=200, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=200)
        yield address


def with_process():
    return lambda number: (number * number, os.getpid())


def dying_once(mark):
    parent = os.getpid()

    def work(number):
        if number == 3 and os.getpid() != parent and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return number, os.getpid()

    return work


def test_few_parts_stay_in_this_process_and_many_leave_it_but_keep_their_order():
    assert list(over_parts(with_process(), [2, 3])) == [(4, os.getpid()), (9, os.getpid())]
    squares, processes = zip(*over_parts(with_process(), MANY), strict=True)
    assert list(squares) == [number * number for number in MANY]
    assert os.getpid() not in processes


def test_a_budget_of_one_core_uses_no_other_process_or_thread(monkeypatch):
    monkeypatch.setenv("SOCROLES_CORES", "1")
    assert {process for _, process in over_parts(with_process(), MANY)} == {os.getpid()}
    assert set(in_threads(lambda _: threading.get_ident(), MANY)) == {threading.get_ident()}
    monkeypatch.setenv("SOCROLES_CORES", "all")
    with pytest.raises(SettingsError, match="whole number"):
        executor.cores()


@pytest.mark.parametrize("suits_threads", [False, True])
def test_the_first_fault_is_raised_though_a_later_part_could_not_even_be_made(suits_threads):
    def parts():
        yield from range(8)
        raise InputError("late")

    def work(number):
        if number >= 6:
            raise InputError(f"part {number}")

    with pytest.raises(InputError, match="part 6"):
        list(over_parts(work, parts(), suits_threads=suits_threads))
    with pytest.raises(InputError, match="late"):
        list(over_parts(abs, parts(), suits_threads=suits_threads))


def test_threads_that_are_all_busy_block_nobody():
    released = threading.Event()
    with beside(lambda: released.wait(60)):
        assert list(in_threads(abs, MANY)) == list(MANY)
        released.set()
    with pytest.raises(ZeroDivisionError), beside(lambda: 1 / 0):
        pass


def test_parts_that_the_caller_did_itself_are_not_held_by_a_busy_thread():
    released, parts = threading.Event(), [{number} for number in MANY]
    left = [weakref.ref(part) for part in parts]
    with beside(lambda: released.wait(60)):
        sizes = list(in_threads(len, parts))
        parts.clear()
        held = [part for part in left if part()]
        released.set()
    assert (sizes, held) == ([1] * len(MANY), [])


def test_a_bug_in_a_worker_is_reported_once_by_type_and_place_but_not_by_its_message(caplog):
    parent = os.getpid()

    def fails_elsewhere(number):
        return number if os.getpid() == parent else {}["SECRET"]

    assert list(over_parts(fails_elsewhere, MANY)) == list(MANY)
    [report] = caplog.messages
    assert f"KeyError in {__name__}.fails_elsewhere, line {fails_elsewhere.__code__.co_firstlineno + 1}" in report
    assert "SECRET" not in report


def test_bad_input_in_a_worker_is_raised_and_not_reported(caplog):
    def refuse(number):
        raise InputError("bad")

    with pytest.raises(InputError):
        list(over_parts(refuse, MANY))
    assert caplog.messages == []


def test_a_killed_local_worker_costs_only_time(tmp_path, caplog):
    numbers, processes = zip(*over_parts(dying_once(tmp_path / "died"), range(30)), strict=True)
    assert (tmp_path / "died").exists()
    assert list(numbers) == list(range(30))
    assert processes[-1] != os.getpid()
    assert "it was lost" in caplog.text


def test_a_script_needs_no_main_guard_and_its_workers_end_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, time\n"
        "from socroles_core.executor import over_parts\n"
        "for process in over_parts(lambda number: time.sleep(600 if number else 0) or os.getpid(), range(9)):\n"
        "    print(process, flush=True)\n"
    )
    environment = os.environ | WITH_ROOT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], env=environment, stdout=subprocess.PIPE) as script:
        worker = int(script.stdout.readline())
        children = psutil.Process(script.pid).children(recursive=True)
        script.kill()
    assert worker in [child.pid for child in children]

    def is_alive(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    patience = time.monotonic() + 120
    while any(map(is_alive, children)) and time.monotonic() < patience:
        time.sleep(0.1)
    assert not any(map(is_alive, children))


def test_one_process_several_and_a_cluster_give_the_same_bytes(dask_cluster, tmp_path, monkeypatch):
    source = tmp_path / "forum"
    source.mkdir()
    simulated = socroles.simulate(members=40, messages=600).community()
    rows = pq.read_table(simulated.path("messages")).to_pylist()
    lines = [
        {"id": row["message_id"], "author": row["author_id"], "created_utc": row["created_at"].isoformat()}
        | {"link_id": row["thread_id"] or "", "body": f"*{row['text']}*"}
        for row in rows[:400]
    ]
    (source / "comments.jsonl").write_text("\n".join(map(json.dumps, lines)))
    letters = [
        f"From a Thu Apr  1 20:27:04 2004\nFrom: {row['author_id']}@example.org\nDate: {row['created_at']}\n"
        f"Subject: {row['thread_id']}\nMessage-ID: <{row['message_id']}@example.org>\n\n{row['text']}\n"
        for row in rows[400:]
    ]
    for number in range(10):
        (source / f"{number}.mbox").write_text("\n".join(letters[number::10]), encoding="utf-8")
    monkeypatch.setattr(parts, "PART_BYTES", 0)

    def written(name):
        results, threads = tmp_path / name, set()
        community = socroles.read(source, progress=lambda *_: threads.add(threading.get_ident()))
        assert community.size == len(rows)
        assert threads == {threading.get_ident()}
        socroles.write_results(socroles.analyze(community), results)
        files = [community.path("messages"), community.path("members"), *results.iterdir()]
        return {path.name: path.read_bytes() for path in files}

    several = written("several")
    with cluster.on_cluster(dask_cluster):
        assert written("cluster") == several
    monkeypatch.setenv("SOCROLES_CORES", "1")
    assert written("one") == several


def test_a_folder_that_the_workers_cannot_see_is_named(dask_cluster, tmp_path, monkeypatch):
    """A path from the working folder leads elsewhere in a worker, as a path on another machine does."""
    monkeypatch.chdir(tmp_path)
    (unshared := Path("unshared/own/files/one")).mkdir(parents=True)
    monkeypatch.setattr(cluster, "scratch_folder", lambda: Scratch(unshared))
    with pytest.raises(ClusterError, match=r"cannot write to unshared.*TMPDIR"), cluster.on_cluster(dask_cluster):
        pass


def test_a_killed_dask_worker_costs_only_time(dask_cluster, tmp_path):
    with cluster.on_cluster(dask_cluster):
        numbers, processes = zip(*over_parts(dying_once(tmp_path / "died"), MANY), strict=True)
    assert (tmp_path / "died").exists()
    assert list(numbers) == list(MANY)
    assert os.getpid() not in processes


@pytest.mark.parametrize("command", ["analyze", "import"])
def test_an_unreachable_scheduler_gets_a_clear_message(command, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    for given, said in [(free_address(), "No Dask scheduler answers at tcp://"), ("scheduler", "tcp://HOST:PORT")]:
        result = CliRunner().invoke(app, [command, "posts.csv", f"--out={tmp_path / 'out'}", f"--cluster={given}"])
        assert result.exit_code == 2
        assert said in result.stderr


def test_overlapping_fits_keep_blas_to_one_thread_and_give_the_caller_s_number_back():
    def threads():
        return {blas["num_threads"] for blas in threadpool_info() if "numpy" in blas["filepath"]}

    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(3):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        while_one_runs = threads()
        second.__exit__(None, None, None)
        assert (while_one_runs, threads()) == ({1}, {3})
