"""The dashboard beside other tabs and commands: nothing is undone, brought back or left on disk."""

import io
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pages.data import intake
from pages.data.upload import Dropped
from pages.shared import gate
from pages.shared.workspace import Workspace
from socroles_core import library, readers
from tests.pages.visiting import PAGES, sent

pytestmark = pytest.mark.slow


def table(numbers, authors="abcd"):
    rows = [
        f"{number},{authors[number % 4]},2024-01-01 {number // 60:02}:{number % 60:02},Rhubarb" for number in numbers
    ]
    return "\n".join(["message_id,author,created_at,text", *rows])


def drop(space, content, as_update=False, name="club.csv"):
    file = io.BytesIO(content.encode())
    file.name, file.size = name, len(content)
    with space.refusing():
        intake.take(space, Dropped([file]), as_update)


def read_again(space):
    with space.refusing():
        intake.read(space, intake.latest(space))


def by_command(place, content, tmp_path):
    (tmp_path / "more.csv").write_text(content)
    library.update_community(place, readers.collect(tmp_path / "more.csv"), lambda settings: settings)


@pytest.fixture
def space(app):
    space = app.run().session_state["workspace"]
    drop(space, table(range(50)))
    return space


def test_an_update_here_keeps_one_that_a_command_made_since(space, tmp_path):
    by_command(space.opened.place, table(range(50, 70)), tmp_path)
    drop(space, table(range(70, 90)), as_update=True)
    assert library.open_community(space.opened.place).size == space.analysis.activity.totals.messages == 90
    assert intake.latest(space).outcome == "Updated: 20 messages added, 0 changed and 0 removed."


def test_reading_again_neither_undoes_a_later_update_nor_brings_back_what_was_deleted(space, tmp_path):
    by_command(place := space.opened.place, table(range(50, 70)), tmp_path)
    read_again(space)
    assert "was updated after" in space.problem
    assert library.open_community(place).size == 70
    library.delete(place)
    read_again(space)
    assert "deleted" in space.problem
    assert library.entries() == []


def test_another_community_is_added_only_after_asking(space, app):
    drop(space, table(range(100, 130), "wxyz"), as_update=True)
    assert library.open_community(space.opened.place).size == 50
    app.switch_page(PAGES["data"]).run()
    assert "30 messages added" in app.warning[0].value
    next(button for button in app.button if button.label == "Update all the same").click().run()
    assert library.open_community(space.opened.place).size == 80


def test_reading_again_after_a_refused_update_keeps_pseudonyms_and_other_changes(space, app):
    drop(space, table(range(50, 60)).replace("author", "zork"), as_update=True)
    assert space.problem
    space.update({"sharing.pseudonyms": True, "roles.c": 3})
    taken = intake.latest(space)
    taken.reading = taken.reading.changed(map={"author": "zork"})
    read_again(space)
    kept = library.saved_settings(space.opened.place)
    assert (space.analysis.directory.is_masked, kept.sharing.pseudonyms, kept.roles.c) == (True, True, 3)
    assert space.analysis.activity.totals.messages == 60


def test_under_pseudonyms_the_mapping_shows_nothing_of_a_table_without_a_header(space, app):
    space.update({"sharing.pseudonyms": True})
    drop(space, "Zelda Quist,2024-01-01 10:00,Secret words\nben,2024-01-02 10:00,Hi\n")
    page = sent(app.switch_page(PAGES["data"]).run())
    assert "Say how to read it" in page or "Check how it was read" in page
    assert "Zelda" not in page
    assert "Secret" not in page


def test_tabs_that_write_at_once_undo_nothing_of_each_others(space, new_tab):
    other = new_tab().run().session_state["workspace"]
    with ThreadPoolExecutor(2) as threads:
        moves = threads.map(lambda seed: other.update({"seed": seed}), range(1, 30))
        space.update({"sharing.pseudonyms": True})
        list(moves)
    assert library.saved_settings(space.opened.place).sharing.pseudonyms
    library.change_settings(space.opened.place, lambda kept: kept.changed({"sharing.pseudonyms": False, "roles.c": 3}))
    space.refresh()
    assert (space.analysis.directory.is_masked, space.settings.roles.c) == (True, 3)


def test_a_failed_upload_leaves_no_file(space):
    def files():
        return {path for path in Path(space.opened.source.folder.path).parent.rglob("*") if path.is_file()}

    before = files()
    drop(space, table(range(9)) + '\n9,a,2024-01-01,"cut o')
    assert space.problem
    assert files() <= before
    assert Path(tempfile.gettempdir()) in space.opened.source.folder.path.parents


def test_visitors_share_one_limit_and_free_their_part_when_they_leave(app, monkeypatch):
    monkeypatch.setattr(gate, "VISITORS_BYTES", 3 * len(table(range(50))) // 2)
    one, other = Workspace(False), Workspace(False)
    drop(one, table(range(50)))
    drop(other, table(range(50)))
    assert (one.problem, other.problem) == ("", gate.NO_ROOM)
    one.close()
    other.problem = ""
    drop(other, table(range(50)))
    assert not other.problem


def test_progress_from_another_thread_does_not_reach_the_page(app, monkeypatch):
    faults = []

    def reporting_from_a_thread():
        worker = threading.Thread(target=app.session_state["workspace"].progress, args=("Reading elsewhere", 0.5))
        worker.start()
        worker.join()
        return []

    monkeypatch.setattr(threading, "excepthook", faults.append)
    app.run()
    monkeypatch.setattr(library, "entries", reporting_from_a_thread)
    assert not app.switch_page(PAGES["data"]).run().exception
    assert faults == []
