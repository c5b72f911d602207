import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from socroles_core import Analysis, Settings, SocrolesError, View, analyze
from socroles_core.cache import Cache
from socroles_core.readers.documents import southern_women
from tests.builders import analysis_of, community_of, message


def test_a_change_redoes_only_the_stages_that_it_affects(sample):
    moved = sample.with_settings({"graph.threshold": 3})
    assert moved.roles is sample.roles
    assert moved.graph.ties is sample.graph.ties
    assert moved.graph.kept.sum() > sample.graph.kept.sum()
    refitted = sample.with_settings({"roles.c": 3})
    assert refitted.features is sample.features
    assert refitted.classes is sample.classes
    assert len(refitted.roles.names) == 3


def test_the_cache_is_bounded_in_bytes_and_an_analysis_keeps_what_it_worked_out(sample):
    analysis = Analysis(sample.community)
    analysis._cache = Cache(most_bytes=200_000)
    activity, classes = analysis.activity, analysis.classes
    first = weakref.ref(analysis.with_settings({"classes.terms.activeness": [1, 2, 3, 4]}).classes)
    for top in range(5, 25):
        moved = analysis.with_settings({"classes.terms.activeness": [1, 2, 3, top]})
        assert moved.classes.breakpoints["activeness"][3] == top
    gc.collect()
    assert first() is None
    assert 0 < analysis._cache.size <= 200_000
    assert (moved.activity, analysis.classes) == (activity, classes)


def test_viewers_with_different_windows_never_refit_for_each_other(sample):
    shared = Analysis(sample.community, Settings().changed({"roles.restarts": 2}))
    shared._cache = Cache(most_bytes=1)
    viewers = [shared.with_settings({"window": window}) for window in ("month", "quarter", "year")]
    first = [viewer.roles for viewer in viewers]
    tasks = []
    assert [viewer.with_progress(lambda task, _: tasks.append(task)).roles for viewer in viewers] == first
    assert tasks == []


def test_a_result_is_found_again_by_its_settings(sample):
    there_and_back = sample.with_settings({"window": "year"}).with_settings({"window": "quarter"})
    assert there_and_back.features is sample.with_settings({"window": "quarter"}).features


def test_threads_that_want_one_result_share_it(sample):
    fresh = View(sample.community)
    with ThreadPoolExecutor(5) as threads:
        found = list(threads.map(lambda _: fresh.roles, range(5)))
    assert all(roles is found[0] for roles in found)


def test_a_community_takes_its_files_with_it():
    analysis = analysis_of([message("1", "ana")])
    folder = Path(analysis.community.folder.path)
    assert analysis.members.index.tolist() == ["ana"]
    assert folder.exists()
    del analysis
    assert not folder.exists()


def test_documents_give_a_graph_and_say_why_they_give_no_roles():
    analysis = View(southern_women())
    assert len(analysis.graph.ties) == 139  # pairs of the 18 women who shared an event
    with pytest.raises(SocrolesError, match="graph only"):
        _ = analysis.roles


def test_a_kept_result_is_not_taken_for_that_of_another_source_or_of_other_features():
    def columns_and_members(authors, **own):
        community = community_of([message(author, author) for author in authors])
        analysis = analyze(community, features=pd.DataFrame({"member_id": list(authors), **own}))._restricted
        analysis._cache = cache
        return set(analysis.features.values), len(analysis.activity.members)

    cache = Cache()
    first, other_features = columns_and_members("ab", karma=[1, 2]), columns_and_members("ab", age=[3, 4])
    assert (first[0] ^ other_features[0], columns_and_members("abc", karma=[1, 2, 3])[1]) == ({"karma", "age"}, 3)
