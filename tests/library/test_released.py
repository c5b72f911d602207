"""What released versions stored opens whole."""

import json
import shutil
import tomllib

import pyarrow.parquet as pq
import pytest

from socroles_core import SocrolesError, analyze, library
from socroles_core.community import Batch
from socroles_core.community.schema import OPTIONAL_FACTS
from socroles_core.readers import collect
from socroles_core.settings import Settings
from tests.builders import community_of, message
from tests.conftest import INPUTS


@pytest.fixture
def home(data_folder):
    return shutil.copytree(INPUTS / "released" / "format-1", data_folder, dirs_exist_ok=True)


@pytest.fixture
def home_2(data_folder):
    return shutil.copytree(INPUTS / "released" / "format-2", data_folder, dirs_exist_ok=True)


def check_allotment(place):
    analysis = analyze(place)
    community, members = analysis.community, analysis.members
    assert (community.size, len(community.members), len(community.reactions)) == (2500, 80, 2076)
    assert (analysis.features.windows.unit, len(analysis.roles.names)) == ("quarter", 4)
    assert not {"m11", "m17"} & set(members.index)
    assert members.loc["m29", "messages"] == 123
    assert [review.member_id for review in analysis.settings.advice.reviewed] == ["m19"]
    assert "Old hands" in analysis.roles.names
    assert "Pollster" in analysis.classes.sizes
    assert analysis.settings.classes.terms.loyalty
    return analysis.digest


def test_a_format_1_community_opens_unchanged_and_whole_again_after_its_migration(home):
    place = home / "allotment.socroles"
    before = {path: path.read_bytes() for path in place.iterdir()}
    digest = check_allotment(place)
    assert {path: path.read_bytes() for path in place.iterdir()} == before
    update = library.update_community(place, Batch.of(library.open_community(place)), lambda settings: settings)
    assert (update.added, update.changed, update.removed) == (0, 0, 0)
    assert json.loads((place / "manifest.json").read_text())["format_version"] == 3
    assert check_allotment(place) == digest
    kept = tomllib.loads((place / "settings.toml").read_text())
    assert kept["classes"]["rules"] == tomllib.loads(before[place / "settings.toml"].decode())["classes"]["rules"]


def test_a_format_1_collection_is_listed_and_opens(home):
    assert {entry.place.name for entry in library.entries()} == {"allotment.socroles", "letters.documents"}
    sizes = analyze(home / "letters.documents").sizes
    assert (sizes["documents"], sizes["actors"]) == (4, 4)


def test_a_format_1_folder_of_our_own_making_migrates_and_its_zeroed_bytes_are_damage(tmp_path):
    community = community_of([message(str(number), "ana", number, text=f"Word {number}") for number in range(200)])
    (place := tmp_path / "old.socroles").mkdir()
    for table in ("members", "messages", "reactions"):
        rows = pq.read_table(community.path(table))
        pq.write_table(
            rows.select([name for name in rows.column_names if name not in OPTIONAL_FACTS]), place / f"{table}.parquet"
        )
    provenance = {"formats": {"CSV": 1}, "skipped": {}, "notes": ["A note."], "simulated": False}
    manifest = {"format_version": 1, "name": "old", "signals": ["text"], "provenance": provenance}
    (place / "manifest.json").write_text(json.dumps(manifest))
    opened = library.open_community(place)
    assert (opened.digest, opened.provenance.notes[0].text) == (community.digest, "A note.")
    content = (place / "messages.parquet").read_bytes()
    (place / "messages.parquet").write_bytes(content[:20] + bytes(2000) + content[2020:])
    with pytest.raises(SocrolesError, match="damaged"):
        library.open_community(place)


def check_orchard(place):
    analysis = analyze(place)
    community, members, settings = analysis.community, analysis.members, analysis.settings
    assert (community.size, len(community.members), len(community.reactions)) == (3998, 150, 2654)
    assert not {"p1501", "p1502"} & set(community.messages["message_id"])
    assert (analysis.features.windows.unit, len(analysis.roles.names), settings.graph.share) == ("quarter", 4, 0.2)
    assert not {"m78", "m27"} & set(members.index)
    assert members.loc["m106", "messages"] == 162
    assert [(review.shortlist, review.member_id) for review in settings.advice.reviewed] == [("thanks", "m100")]
    assert "Old hands" in analysis.roles.names
    query = "SELECT message_id, verdict FROM acts JOIN messages USING (row) WHERE verdict IS NOT NULL"
    verdicts = dict(analysis.activity.frame(query).to_numpy())
    assert verdicts == {"p3978": False, "p3954": False, "p3917": True}


def test_a_format_2_community_opens_whole_and_an_older_export_brings_nothing_back(home_2):
    check_orchard(place := home_2 / "orchard.socroles")
    library.update_community(place, collect(home_2 / "orchard-older.csv", is_update=True), lambda settings: settings)
    check_orchard(place)


def test_a_format_2_sync_and_the_settings_of_a_source_that_was_not_saved_are_found(home_2):
    assert analyze(home_2 / "synced.socroles").sizes == {"messages": 140, "members": 15}
    assert json.loads(library.sync_state(home_2 / "synced.socroles"))["newest"] == 140
    place = library.settings_place(analyze(home_2 / "club.csv").community, [home_2 / "club.csv"], Settings())
    assert library.saved_settings(place).scope.left_out == ("eli",)
