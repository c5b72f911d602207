"""Results on disk never change a result: each case is set against the same community without them."""

import io
import shutil
import zipfile

import pytest

from socroles_core import analyze, library, simulate, stages
from socroles_core.analysis import Analysis
from socroles_core.export import results_zip
from socroles_core.library import results
from socroles_core.simulation import sample
from tests.builders import batch_of, message

QUICK = {"roles.c": 3, "roles.restarts": 2}


def files_of(place, changes=None):
    archive = zipfile.ZipFile(io.BytesIO(results_zip(analyze(place, settings=QUICK | (changes or {})))))
    results.wait_for_results()
    return {name: archive.read(name) for name in archive.namelist()}


def without_cache(place, changes=None):
    copy = shutil.copytree(place, place.parent / "copy" / place.name, ignore=shutil.ignore_patterns("cache"))
    return files_of(copy, changes)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    library.save_community(simulate(60, 1_200).community(), place := tmp_path_factory.mktemp("first") / "club.socroles")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stages, "WORTH_KEEPING", 0)
        return place, files_of(place)


@pytest.fixture
def place(first, tmp_path):
    return shutil.copytree(first[0], tmp_path / "club.socroles")


def test_a_second_analysis_reads_no_message_again_and_gives_the_same_bytes(first, place, monkeypatch):
    for name in ("_history", "_subject_model", "_model", "patterns", "forecast", "threads", "_likeness", "_ties"):
        monkeypatch.setattr(getattr(Analysis, name), "compute", None)
    assert files_of(place) == first[1]


def test_damaged_results_are_worked_out_again(first, place):
    for number, path in enumerate(sorted(place.glob("cache/*/*"))):
        content, middle = path.read_bytes(), path.stat().st_size // 2
        damages = (content[:middle], content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :], content)
        path.write_bytes(damages[number % 3])
    assert files_of(place) == first[1]


def test_a_verdict_gives_what_it_would_without_the_results(first, place):
    analysis = analyze(place)
    raised = analysis.to_read.entries.iloc[0]
    changes = {"tone.verdicts": analysis.settings.tone.with_verdict(raised["message_id"], raised["text_digest"], False)}
    assert first[1] != files_of(place, changes) == without_cache(place, changes)


def test_an_update_drops_the_results_and_an_analysis_from_before_it_writes_none(place):
    before = analyze(place)
    batch = batch_of([message("new", "m1", 24 * 366)], retractions=[{"message_id": "p5"}])
    library.update_community(place, batch, lambda settings: settings, force=True)
    assert len(before.with_settings({"seed": 9, "scope.start": "2023-06-01"}).roles.names)
    results.wait_for_results()
    assert not (place / "cache").exists()


def test_another_version_uses_none_of_the_results_and_clears_them(place, monkeypatch):
    monkeypatch.setattr(results, "code_digest", lambda: "later")
    monkeypatch.setattr(results, "unpack", None)
    assert len(analyze(place).threads)
    results.wait_for_results()
    assert [path.name for path in (place / "cache").iterdir()] == ["later"]


def test_a_saved_community_with_results_opens_from_an_archive(place, tmp_path):
    archive = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, place.name)
    packed, saved = analyze(archive), analyze(place)
    assert (packed.digest, packed.provenance) == (saved.digest, saved.provenance)


def test_the_sample_is_kept_unlisted_and_made_anew_when_damaged_or_not_to_be_kept(monkeypatch, tmp_path):
    made = []
    monkeypatch.setattr(sample, "simulate", lambda: made.append(1) or simulate(20, 200))
    first = sample.kept_sample()
    assert (sample.kept_sample().place, len(made), library.entries()) == (first.place, 1, [])
    (first.place / "messages.parquet").write_bytes(b"damaged")
    assert (sample.kept_sample().digest, len(made)) == (first.digest, 2)
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "cache"))
    assert (sample.kept_sample().digest, sample.kept_sample().place) == (first.digest, None)
