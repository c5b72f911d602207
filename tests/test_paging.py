import gc
import io
import sys
import zipfile

import numpy as np
import pandas as pd
import psutil
import pytest

from socroles_core import analyze, simulate, stages
from socroles_core.advice import forecast
from socroles_core.analysis import Analysis
from socroles_core.export import results_zip, review
from socroles_core.export.csv import csv_bytes, write_csv_in_pieces
from socroles_core.features.sums.conduct import daily_conduct
from socroles_core.paging import page_out, paged


def test_a_paged_result_is_equal_and_shares_what_it_shared():
    table = pd.DataFrame(
        {
            "text": ["=a", None, "é"],
            "time": pd.to_datetime(["2024-01-01", None, "2024-03-01"]),
            "kind": pd.Categorical(["x", "y", None]),
            "flag": pd.array([True, None, False]),
        }
    )
    earlier, columns = object(), np.asfortranarray(np.arange(6.0).reshape(2, 3))
    found = paged({"table": table, "columns": columns, "none": np.zeros(0), "earlier": earlier}, [earlier])
    page_out()
    pd.testing.assert_frame_equal(found["table"], table)
    assert np.array_equal(found["columns"], columns) and found["columns"].flags.f_contiguous
    assert found["earlier"] is earlier and paged("plain") == "plain"


@pytest.mark.skipif(sys.platform != "linux", reason="others list a process's mappings differently")
@pytest.mark.parametrize("kind", ["int64", "datetime64[us]"])
def test_its_arrays_take_memory_only_while_in_use_and_their_file_goes_with_them(kind):
    def resident():
        mappings = psutil.Process().memory_maps(grouped=False)
        return [each.rss for each in mappings if each.size // 2**20 == 23 and each.perms == "rw-s"]

    found = paged(pd.Series(np.arange(3 * 2**20 - 2**16).astype(kind)))
    assert found.is_monotonic_increasing and resident()[0] > 20 * 2**20
    page_out()
    assert resident() == [0]
    del found
    gc.collect()
    assert resident() == []


def test_paging_every_result_changes_no_file(monkeypatch):
    def files():
        analysis = analyze(community, settings={"roles.c": 3, "roles.restarts": 2})
        archive = zipfile.ZipFile(io.BytesIO(results_zip(analysis)))
        return {name: archive.read(name) for name in archive.namelist()}

    community = simulate(40, 600).community()
    in_memory = files()
    monkeypatch.setattr(stages, "WORTH_PAGING", 0)
    assert files() == in_memory


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_the_table_of_threads_is_the_same_in_pieces(sample, tmp_path, monkeypatch, pseudonyms):
    view = sample.with_settings({"sharing.pseudonyms": pseudonyms})
    monkeypatch.setattr(review, "THREADS_AT_ONCE", 700)
    pieces = list(review.thread_pieces(view))
    write_csv_in_pieces(iter(pieces), tmp_path / "threads.csv")
    assert len(pieces) > 2 and pieces[-1]["like_thread"].notna().any()
    assert (tmp_path / "threads.csv").read_bytes() == csv_bytes(review.threads(view))


def test_the_forecast_is_the_same_for_a_few_members_at_a_time(sample, monkeypatch):
    daily, span = daily_conduct(sample.activity), sample.span
    whole = forecast.regulars_at(daily, span.last_day, span.days)
    monkeypatch.setattr(forecast, "ROWS_AT_ONCE", len(daily) // 3)
    pd.testing.assert_frame_equal(forecast.regulars_at(daily, span.last_day, span.days), whole)


def test_a_result_keeps_the_history_that_another_viewer_worked_out(sample, monkeypatch):
    first, raised = Analysis(sample.community), sample.to_read.entries.iloc[0]
    verdicts = first.settings.tone.with_verdict(raised["message_id"], raised["text_digest"], False)
    second = first.with_settings({"tone.verdicts": verdicts})
    history = first.activity.history
    monkeypatch.setattr(stages, "WORTH_PAGING", 0)
    assert second.activity.verdicts and second.activity.history is history
