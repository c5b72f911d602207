import errno
import json
import os
import random
import shutil
from pathlib import Path

import pytest

from socroles_core import Settings, SocrolesError, library
from socroles_core.library import open_community, save_community, saved_settings
from tests.builders import batch_of, community_of, message

EARLIER = [message("1", "ana", text="Hello")]
LATER = [*EARLIER, message("2", "ben", 1)]


def update(place, batch, **options):
    return library.update_community(place, batch, lambda settings: settings, **options)


@pytest.fixture
def saved(tmp_path):
    save_community(community_of(EARLIER), tmp_path / "a[1]=b.socroles", Settings().changed({"roles.c": 3}))
    return tmp_path / "a[1]=b.socroles"


def test_a_saved_community_opens_whole_with_its_settings(saved):
    opened, original = open_community(saved), community_of(EARLIER)
    assert (opened.digest, opened.signals, opened.provenance) == (
        original.digest,
        original.signals,
        original.provenance,
    )
    assert saved_settings(saved).roles.c == 3


@pytest.mark.parametrize("step", [(shutil, "copyfile"), (os, "fsync")])
def test_an_interrupted_save_leaves_the_earlier_copy(saved, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    later = batch_of(LATER)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*step, interrupt)
        update(saved, later)
    assert len(open_community(saved).messages) == 1
    assert list(saved.parent.iterdir()) == [saved]


def test_a_crash_between_the_two_renames_leaves_the_earlier_copy(saved, monkeypatch):
    monkeypatch.setenv("SOCROLES_HOME", str(saved.parent))
    saved.rename(Path(f"{saved}.earlier"))
    assert [entry.place for entry in library.entries()] == [saved]
    assert len(open_community(saved).messages) == 1


def test_saving_again_keeps_the_users_own_files_and_an_open_copy(saved):
    (saved / "notes.txt").write_text("mine")
    opened = open_community(saved)
    update(saved, batch_of(LATER))
    assert (saved / "notes.txt").read_text() == "mine"
    assert (len(opened.messages), len(open_community(saved).messages)) == (1, 2)


def test_a_newer_format_is_neither_opened_nor_replaced(saved):
    manifest = json.loads((saved / "manifest.json").read_text())
    (saved / "manifest.json").write_text(json.dumps(manifest | {"format_version": 4}))
    for attempt in (lambda: open_community(saved), lambda: update(saved, batch_of(LATER))):
        with pytest.raises(SocrolesError, match="newer socroles"):
            attempt()


def test_a_cut_off_table_is_refused(saved):
    (saved / "messages.parquet").write_bytes((saved / "messages.parquet").read_bytes()[:-20])
    with pytest.raises(SocrolesError, match="damaged"):
        open_community(saved)


def test_another_folder_is_never_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(SocrolesError, match="not a saved community"):
        save_community(community_of(EARLIER), tmp_path)


@pytest.mark.parametrize("name", ["messages.parquet", "members.parquet", "reactions.parquet", "manifest.json"])
def test_any_flipped_bit_is_found(saved, name):
    whole, draws = (saved / name).read_bytes(), random.Random(0)
    for place in draws.sample([place for place, byte in enumerate(whole) if byte not in b" \n"], 12):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << draws.randrange(8)
        (saved / name).write_bytes(flipped)
        with pytest.raises(SocrolesError, match=r"damaged|newer socroles"):
            open_community(saved)


def test_a_full_disk_is_not_called_damage(saved, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(OSError, match="No space"):
        open_community(saved)


def test_a_save_cut_short_among_its_renames_counts_and_looking_changes_nothing(saved, monkeypatch):
    def listing():
        return {path: path.stat().st_mtime_ns for path in saved.parent.rglob("*")}

    replace = Path.replace

    def replace_twice(path, target):
        if target.parent == saved and len([*saved.glob(".commit/*")]) < 4:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace_twice)
        update(saved, batch_of(LATER))
    monkeypatch.setenv("SOCROLES_HOME", str(saved.parent))
    before = listing()
    assert [entry.place for entry in library.entries()] == [saved]
    assert (open_community(saved).size, saved_settings(saved).roles.c) == (2, 3)
    assert listing() == before
    library.change_settings(saved, lambda settings: settings)
    assert {path.name for path in saved.iterdir()} == library.OWN_FILES - {"sync.json"}


def test_a_source_finds_its_settings_again_when_moved_or_rolled_on_and_another_does_not():
    def place(path, authors, start):
        rows = [message(str(number), authors[number % 3], number) for number in range(start, start + 9)]
        return library.settings_place(community_of(rows), [Path(path)], Settings())

    first = place("export.zip", "abc", 0)
    assert place("export.zip", "abd", 5) == place("moved.zip", "abd", 5) == first != place("moved.zip", "xyz", 0)


def test_a_change_of_settings_builds_on_those_on_disk(saved):
    for changes in ({"seed": 5}, {"window": "year"}):
        library.change_settings(saved, lambda now, changes=changes: now.changed(changes))
    assert saved_settings(saved) == Settings().changed({"roles.c": 3, "seed": 5, "window": "year"})


def test_another_communitys_export_changes_nothing_unless_it_is_forced(tmp_path):
    ours, theirs = (
        [message(author, author, hours) for author in authors] for hours, authors in enumerate(("abc", "xyz"))
    )
    save_community(community_of(ours), place := tmp_path / "club.socroles")
    with pytest.raises(library.InDoubt, match="3 messages added"):
        update(place, batch_of(theirs))
    assert open_community(place).size == 3
    assert update(place, batch_of(theirs), force=True).community.size == open_community(place).size == 6
