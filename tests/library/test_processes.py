"""Several processes at one saved community, and processes that are killed."""

import os
import random
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from socroles_core import library
from socroles_core.scratch import folder_beside, remove_abandoned
from tests.builders import community_of, message

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def python(*arguments, tmp):
    tmp.mkdir(exist_ok=True)
    environment = {**os.environ, "TMPDIR": str(tmp)}
    return subprocess.Popen([sys.executable, *arguments], cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)


def test_updates_setting_changes_and_kills_from_two_processes_lose_nothing(data_folder, tmp_path, monkeypatch):
    library.save_community(community_of([message("first", "ana")]), place := data_folder / "club.socroles")
    draws, finished = random.Random(7), []
    for turn in range(5):
        writers = [python("-m", "tests.library.writer", place, f"{turn}{name}", tmp=tmp_path) for name in "ab"]
        for writer in writers:
            finished += [writer.stdout.readline() for _ in range(draws.randint(1, 3))]
        for writer in draws.sample(writers, 2):
            assert [entry.place for entry in library.entries()] == [place]
            library.open_community(place)
            time.sleep(draws.random() / 3)
            writer.kill()
            finished += writer.communicate()[0].splitlines()
            assert writer.returncode == -signal.SIGKILL
        written = library.open_community(place).messages["text"].value_counts()
        kept = {"messages": set(written.index), "setting": set(library.saved_settings(place).lexicon)}
        assert [line for line in finished if line.split()[1] not in kept[line.split()[0]]] == []
        assert set(written) <= {3}  # no update is there in part

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    library.tidy()
    assert not list(tmp_path.rglob("*.parquet"))
    assert not [path for path in data_folder.glob(".saving-*/**/*.*") if path.suffix in (".parquet", ".toml")]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_command_that_is_told_to_end_leaves_no_text_behind(tmp_path, number, request):
    # Under nohup the command would inherit that a hang-up is ignored, and wait for ever.
    request.addfinalizer(partial(signal.signal, number, signal.signal(number, signal.SIG_DFL)))
    (tmp_path / "club.csv").write_text("author,time,text\nana,2024-01-01 10:00,Rhubarb\n")
    place, tmp = tmp_path / "club.socroles", tmp_path / "tmp"
    with library.store.locked(place):  # it reads, and then waits for this
        command = python("-m", "socroles_core", "import", tmp_path / "club.csv", "--out", place, tmp=tmp)
        while command.poll() is None and not any(tmp.rglob("messages-*.parquet")):
            time.sleep(0.05)
        time.sleep(1)
        command.send_signal(number)
        command.communicate()
    assert (command.returncode, list(tmp.iterdir())) == (-number, [])


def test_a_folder_that_is_not_ours_or_is_in_use_is_never_cleared(tmp_path):
    (tmp_path / "socroles-thesis").mkdir()
    (tmp_path / "socroles-thesis" / "draft.txt").write_text("years of work")
    with folder_beside(tmp_path, "socroles-") as busy:
        remove_abandoned(tmp_path)
        assert busy.path.is_dir()
    assert [path.name for path in tmp_path.rglob("*")] == ["socroles-thesis", "draft.txt"]
