"""A sync gives what the forum's topic JSON gives, whatever the forum's version and however often it is stopped."""

import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from socroles_core import analyze, library
from socroles_core.connectors import Key, Stopped, Sync, SyncError
from socroles_core.errors import LibraryError
from socroles_core.export.tables import TABLES
from socroles_core.readers import read
from socroles_core.settings import Settings
from tests.connectors.stand_in import KEY, StandIn

pytestmark = pytest.mark.slow


def sync(forum, place, key=None, stop_after=None, **options):
    forum.requests.clear()
    forum.clock.seconds += 60
    forum.clock.stop.clear()
    if stop_after:
        forum.intercept = lambda _: forum.clock.stop.set() if len(forum.requests) >= stop_after else None
    job = Sync(forum.address, place, clock=forum.clock, **options)
    with suppress(Stopped):
        job.run(key)
    if stop_after:
        forum.intercept = lambda _: None
    return job


def exported(forum, folder, settings=None):
    folder.mkdir(exist_ok=True)
    (folder / "topics.json").write_text(json.dumps(list(forum.topics.values())))
    (folder / "site.json").write_text(json.dumps(forum.site(is_staff=True)))
    return read(folder, settings=settings)


def assert_as_exported(forum, place):
    expected, found = exported(forum, place.with_name("export")), library.open_community(place)
    pd.testing.assert_frame_equal(*(each.messages.drop(columns="url") for each in (found, expected)))
    return expected, found


@pytest.mark.parametrize("is_earlier_version", [False, True])
def test_a_sync_gives_what_the_topics_give_in_a_fraction_of_the_requests(forum, place, is_earlier_version):
    forum.pages_by_id_window = is_earlier_version
    sync(forum, place)
    expected, found = assert_as_exported(forum, place)
    pd.testing.assert_frame_equal(found.members, expected.members)
    assert found.messages["url"][0] == f"{forum.address}/t/1/1"
    assert len(forum.requests) < len(forum.topics) / 2
    assert not found.provenance.notes


@pytest.mark.parametrize(
    "differences",
    [
        {"absent": {"/posts.json"}},
        {"absent": {"/posts.json", r"/t/\d+/posts.json", "/site.json"}},
        {"absent": {"/posts.json"}, "omits_stream": True},
        {"has_lazy_categories": True, "muted": {2}},
    ],
    ids=["no latest posts", "topics only", "no stream", "lazy and muted categories"],
)
def test_a_forum_that_lacks_something_gives_the_same_within_its_limits(forum, place, differences):
    vars(forum).update(differences)
    sync(forum, place)
    assert_as_exported(forum, place)
    assert forum.turned_away == 0
    assert forum.clock.seconds - 60 <= len(forum.requests) / 200 * 60
    at_first = len(forum.requests)
    forum.write(5, 7, "Later")
    sync(forum, place)
    assert_as_exported(forum, place)
    assert len(forum.requests) < at_first / 2


@pytest.mark.parametrize("is_earlier_version", [False, True])
def test_long_gaps_in_the_ids_are_crossed_quickly(place, is_earlier_version):
    with StandIn() as forum:
        forum.pages_by_id_window = is_earlier_version
        for topic in range(1, 201):
            forum.last_id += 20_000 if topic in (1, 100) else 0
            forum.write(topic, topic % 9)
        forum.last_id += 300
        sync(forum, place)
        assert_as_exported(forum, place)
        assert len(forum.requests) < 50


@pytest.mark.parametrize("is_earlier_version", [False, True])
def test_a_stopped_sync_has_the_newest_and_goes_on_where_it_was(forum, place, is_earlier_version):
    forum.pages_by_id_window = is_earlier_version
    sync(forum, place, stop_after=4)
    first_look = library.open_community(place)
    assert {str(forum.last_id), str(forum.posts_of(2)[-1]["id"])} <= set(first_look.messages["message_id"])
    assert first_look.size < 110
    assert "partly fetched" in str(first_look.provenance.notes[0])
    sync(forum, place, stop_after=18)
    forum.write(3, 8, "Written meanwhile")
    sync(forum, place, stop_after=30)
    sync(forum, place)
    expected, found = assert_as_exported(forum, place)
    pd.testing.assert_frame_equal(found.members, expected.members)


def test_a_stopped_sync_goes_on_without_the_feed_too(forum, place):
    forum.absent = {"/posts.json"}
    sync(forum, place, stop_after=80)
    sync(forum, place)
    assert_as_exported(forum, place)
    assert len(forum.requests) < 70


def test_the_next_sync_asks_for_little_and_takes_in_recent_changes(forum, place):
    sync(forum, place)
    digest = library.open_community(place).digest
    assert sync(forum, place).community.digest == digest
    assert len(forum.requests) <= 14

    forum.write(4, 31, "A late answer", reply_to_post_number=1)
    forum.write(200, 32, "A new topic")
    forum.posts_of(97)[0] |= {"cooked": "<p>Edited</p>"}
    forum.posts_of(2)[-2]["actions_summary"] = [{"id": 2, "count": 3}]
    forum.posts_of(95)[0]["hidden"] = True
    forum.posts_of(2).pop()
    forum.topics[96]["deleted_at"] = "2024-07-01T00:00:00Z"
    forum.topics[94]["category_id"] = 3
    forum.posts_of(6)[-1]["cooked"] = "<p>An old last post, edited</p>"
    forum.topics[6]["bumped_at"] = "2025-01-01T00:00:00Z"
    job = sync(forum, place)
    assert (job.added, job.removed) == (2, 1 + len(forum.posts_of(96)) + len(forum.posts_of(94)))
    assert len(forum.requests) <= 24
    assert_as_exported(forum, place)


@pytest.mark.parametrize("days_later", [0, 91])
def test_old_edits_are_caught_up_on_request_or_after_ninety_days(forum, place, days_later):
    sync(forum, place)
    forum.posts_of(11)[0]["cooked"] = "<p>Edited long after</p>"
    job = sync(forum, place)
    assert job.changed == 0
    assert "Edits of old posts were last looked for on" in job.outcome
    state = json.loads((place / "sync.json").read_bytes())
    state["full_at"] = (datetime.now(UTC) - timedelta(days=days_later)).isoformat()
    (place / "sync.json").write_text(json.dumps(state))
    job = sync(forum, place, is_full=not days_later)
    assert job.changed == 1
    assert "Edits of old posts" not in job.outcome
    assert_as_exported(forum, place)


def test_a_category_that_is_renamed_is_followed_at_once(forum, place):
    sync(forum, place)
    forum.categories[2] = ("Lounge", False)
    sync(forum, place)
    assert_as_exported(forum, place)
    assert len(forum.requests) < 40


def test_a_category_whose_name_was_not_to_be_had_gets_it_later(forum, place):
    forum.has_lazy_categories, forum.absent = True, {"/c/.*"}
    assert "Category 2" in set(sync(forum, place).community.messages["section"])
    forum.absent = set()
    sync(forum, place)
    assert_as_exported(forum, place)


@pytest.mark.parametrize(
    ("wall", "is_earlier_version"), [("login_required", False), ("login_required", True), ("blocks_crawlers", False)]
)
def test_nothing_restricted_and_no_key_is_saved_though_the_key_sees_all(forum, place, wall, is_earlier_version):
    vars(forum).update({wall: True, "pages_by_id_window": is_earlier_version})
    sync(forum, place, Key(KEY, "system"))
    _, found = assert_as_exported(forum, place)
    assert "99" not in set(found.members["member_id"])
    saved = b"".join(path.read_bytes() for path in place.iterdir())
    assert not any(word.encode() in saved for word in (KEY, "Staff room", "SECRET"))
    assert not any("/t/500" in path for path, _ in forum.requests)


def test_a_key_keeps_to_its_own_limit_and_is_left_off_where_none_is_needed(forum, place):
    sync(forum, place, Key(KEY))
    assert sum("Api-Key" in headers for _, headers in forum.requests) == 1
    forum.login_required, forum.absent = True, {"/posts.json"}
    sync(forum, place.with_name("walled.socroles"), Key(KEY))
    assert len(forum.requests) > 60
    assert forum.turned_away == 0


def test_a_community_from_an_old_export_is_updated_and_keeps_its_settings(forum, place):
    library.save_community(exported(forum, place.with_name("old")), place, Settings().changed({"roles.c": 3}))
    del forum.topics[10]
    for topic in range(600, 700):
        forum.write(topic, topic)
    sync(forum, place, stop_after=5)  # by strangers alone
    sync(forum, place)
    assert_as_exported(forum, place)
    assert library.saved_settings(place).roles.c == 3


def test_private_messages_that_were_read_on_purpose_are_not_taken_for_deleted(forum, place):
    settings = Settings().changed({"private_messages": True})
    library.save_community(before := exported(forum, place.with_name("old"), settings), place, settings)
    job = sync(forum, place)
    assert job.community.size == before.size
    assert "Deletions were not looked for" in job.outcome


def test_another_forum_is_refused(forum, place):
    sync(forum, place)
    before = library.stamp_of(place)
    with StandIn() as other:
        for topic in range(1, 100):
            other.write(topic, 77)
        with pytest.raises(SyncError, match="another community"):
            sync(other, place)
    assert library.stamp_of(place) == before


def test_a_community_that_is_deleted_meanwhile_is_not_made_again(forum, place):
    sync(forum, place)
    forum.intercept = lambda path: library.delete(place) if path.endswith("/posts.json") and place.exists() else None
    with pytest.raises(LibraryError):
        sync(forum, place)
    assert not place.exists()


def test_urho3d_gives_the_same_by_sync_as_by_its_topic_json(shared, real, place):
    with StandIn() as forum, zipfile.ZipFile(shared / "data/discourse/urho3d.zip") as archive:
        forum.topics = {topic["id"]: topic for topic in map(json.loads, map(archive.read, archive.namelist()))}
        numbers = {topic["category_id"] for topic in forum.topics.values()}
        forum.categories = {number: (f"Category {number}", False) for number in numbers}
        saves = []
        job = Sync(forum.address, place, clock=forum.clock)
        job.run(on_save=lambda: saves.append((forum.clock.now(), job.community.size, job.status)))
        at_first = len(forum.requests)
        again = sync(forum, place)
    print(at_first, saves, len(forum.requests), again.outcome)
    assert forum.turned_away == 0
    assert at_first < 1_200
    assert len(forum.requests) < 200
    assert saves[0][0] < 60
    assert len(saves) < 8
    found, expected = analyze(place), real("discourse/urho3d.zip")
    pd.testing.assert_frame_equal(*(each.community.messages.drop(columns="url") for each in (found, expected)))
    for name in ("ties", "health"):
        pd.testing.assert_frame_equal(TABLES[name].make(found), TABLES[name].make(expected))


def test_a_sync_that_is_stopped_has_judged_all_that_it_saved(forum, place):
    job = sync(forum, place, stop_after=12)
    judged = pd.read_parquet(place / "judgements.parquet")["message_id"]
    assert sorted(judged) == sorted(job.community.messages["message_id"])
