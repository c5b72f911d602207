"""What every reader stands on: typed rows, parts, and the plug-ins."""

import re
from datetime import datetime
from pathlib import Path
from unicodedata import normalize

import pytest

from socroles_core.community.staging import STATED
from socroles_core.errors import InputError
from socroles_core.readers import parts
from socroles_core.readers.io import json_stream, unicode_stream
from socroles_core.readers.platforms import platforms
from socroles_core.readers.rows import Marks, Member, Message, Rows
from socroles_core.settings import Reading
from tests.readers.exports import PLATFORMS, opened, pick, rows

DOCS = (Path(__file__).parents[2] / "docs" / "getting-data-in.md").read_text(encoding="utf-8")


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    def installed(target):
        site = tmp_path_factory.mktemp("site")
        (site / "noticeboard_reader.py").write_text(re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)[0])
        (package := site / "noticeboard-1.dist-info").mkdir()
        (package / "METADATA").write_text("Name: noticeboard\nVersion: 1\n")
        (package / "entry_points.txt").write_text(f"[socroles.readers]\nnoticeboard = {target}\n")
        monkeypatch.syspath_prepend(site)
        platforms.cache_clear()

    yield installed
    platforms.cache_clear()


def test_the_plug_in_from_the_docs_reads_its_files(tmp_path, install):
    install(re.findall(r'noticeboard = "(.*)"', DOCS)[0])
    notice = {"notice": 1, "by": "ana", "at": "2024-01-31T14:05Z", "says": "*Hello*"}
    community = opened(tmp_path, {"board.json": [notice, notice | {"notice": 2, "secret": True}]})
    assert [pick(row, "message_id", "author_id", "text") for row in rows(community).values()] == [("1", "ana", "Hello")]
    assert community.provenance.formats == {"Noticeboard": 1}


@pytest.mark.parametrize("target", ["noticeboard_reader:ABSENT", "noticeboard_reader:Notice"])
def test_a_broken_plug_in_is_named(install, target):
    install(target)
    with pytest.raises(InputError, match='plug-in "noticeboard"'):
        platforms()


def test_the_typed_fields_are_the_tables_columns():
    assert set(Message.__annotations__) == set(STATED["messages"].names)
    assert {"member_id", "name", *Member.__annotations__} == set(STATED["members"].names)
    assert set(Marks.__annotations__) == set(STATED["retractions"].names) - {"reason"}


def test_a_misspelt_field_is_an_error():
    found = Rows(Reading())
    with pytest.raises(TypeError, match='no field "autor_id"'):
        found.add_message(created_at=datetime(2024, 1, 1), autor_id="ana")
    with pytest.raises(TypeError, match='no field "is_robot"'):
        found.add_member("ana", is_robot=True)
    with pytest.raises(TypeError, match='no field "topic"'):
        found.skip("deleted message", topic="4")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_result_does_not_depend_on_where_files_are_cut_into_parts(tmp_path, monkeypatch, platform):
    whole = opened(tmp_path, platform())
    monkeypatch.setattr(parts, "PART_BYTES", 0)
    monkeypatch.setattr(parts, "RECORDS_BETWEEN_CUTS", 1)
    monkeypatch.setattr(json_stream, "SMALL_BYTES", 0)
    monkeypatch.setattr(unicode_stream, "PIECE_BYTES", 64)
    cut = opened(tmp_path, platform())
    assert (cut.digest, cut.provenance) == (whole.digest, whole.provenance)


def test_decomposed_accents_are_the_same_letters(tmp_path):
    chat = "".join(f"31/1/24, 10:00 - {name}: Café\n" for name in ("Zoé", "Ana", "Ben"))
    composed, decomposed = ({normalize(form, "Été.txt"): normalize(form, chat)} for form in ("NFC", "NFD"))
    assert opened(tmp_path, decomposed).digest == opened(tmp_path, composed).digest
