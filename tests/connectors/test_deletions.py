"""A sync finds deletions of any age, and takes nothing out that Discourse itself has not shown to be gone."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from socroles_core import library
from socroles_core.connectors import Key, SyncError
from tests.connectors.stand_in import INVALID_ACCESS, KEY, NOT_LOGGED_IN, StandIn
from tests.connectors.test_sync import assert_as_exported, sync

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "inputs/released/format-2/synced.socroles"
PAGE = "<html>Not found</html>"
SOME_TOPICS = r"/t/\d*[02]\b"


def delete_old_reply(forum):
    """From the middle of the longest topic, so that no time of the topic changes."""
    return forum.posts_of(2).pop(3)


def saved_ids(place):
    return set(library.open_community(place).messages["message_id"])


def topics_asked_for(forum):
    return {int(found[1]) for path, _ in forum.requests if (found := re.search(r"/t/(\d+)", path))}


@pytest.mark.parametrize(
    "differences",
    [{}, {"pages_by_id_window": True}, {"absent": {"/posts.json"}}, {"muted": {1}}, {"deepest_page": 0}],
    ids=["usual", "earlier version", "no feed", "muted", "list cut short"],
)
def test_old_deletions_are_found_by_the_next_sync(forum, place, differences):
    vars(forum).update(differences)
    sync(forum, place)
    old = next(topic for topic in range(12, 40, 2) if len(forum.posts_of(topic)) > 2)
    forum.posts_of(old).pop(1)
    gone = len(forum.topics.pop(10)["post_stream"]["posts"]) + 1
    job = sync(forum, place)
    assert (job.added, job.removed) == (0, gone)
    assert_as_exported(forum, place)
    assert len(topics_asked_for(forum) & set(range(3, 70))) < 10


def test_the_outcome_says_what_was_checked_and_what_changed(place):
    with StandIn() as forum:
        for number in range(400):
            forum.write(1 + number // 4, 1 + number % 7)
        sync(forum, place)
        forum.posts_of(3).pop(1)
        forum.posts_of(100)[1]["cooked"] = "<p>Edited</p>"
        outcome = sync(forum, place).outcome
    assert outcome.startswith("0 messages added, 1 changed and 1 removed.")
    assert "checked the post counts of 100 topics in the forum's list, and fetched 1 topic singly" in outcome


def test_a_deletion_is_found_though_a_notice_keeps_the_count(forum, place):
    forum.topics[1]["bumped_at"] = forum.write(1, 5)["created_at"]
    forum.last_id += 1  # for the notice
    for _ in range(130):
        forum.write(700, 6)
    sync(forum, place)
    reply = forum.posts_of(1).pop()
    forum.posts_of(1).append(reply | {"id": reply["id"] + 1, "post_number": 3, "post_type": 3})
    assert sync(forum, place).removed == 1


def test_old_posts_and_topics_that_are_moved_or_restored_are_followed(forum, place):
    forum.topics[12]["deleted_at"] = "2024-07-01T00:00:00Z"
    sync(forum, place)
    del forum.topics[12]["deleted_at"]
    forum.topics[10]["category_id"] = 2
    moved = {"topic_id": 1, "post_number": 2, "reply_to_post_number": None, "reply_to_user": None}
    forum.posts_of(1).append(delete_old_reply(forum) | moved)
    sync(forum, place)
    assert_as_exported(forum, place)


def test_an_unlisted_topic_stays_until_it_is_deleted(forum, place):
    sync(forum, place)
    forum.topics[10]["visible"] = False
    for _ in range(2):
        assert sync(forum, place).removed == 0
    del forum.topics[10]
    sync(forum, place)
    assert_as_exported(forum, place)


@pytest.mark.parametrize("target", ["/talk/t/other/5", "/talk/t/other/5/2", "/talk/c/help/1", "/talk/login", None])
def test_a_deleted_topic_with_a_permalink_is_taken_out(forum, place, target):
    sync(forum, place)
    with StandIn() as other:
        forum.topics[10]["deleted_at"] = "2024-07-01T00:00:00Z"
        forum.permalinks[10] = target or f"{other.address}/t/10.json"
        sync(forum, place)
        assert other.requests == []
    assert_as_exported(forum, place)
    sync(forum, place)
    assert 10 not in topics_asked_for(forum)


@pytest.mark.parametrize("setting", ["has_detailed_404", "has_html_errors", "login_required"])
def test_each_of_discourses_ways_to_withhold_a_topic_is_understood(forum, place, setting):
    setattr(forum, setting, True)
    sync(forum, place, Key(KEY))
    forum.topics[10]["deleted_at"] = "2024-07-01T00:00:00Z"
    forum.topics[11]["category_id"] = 3
    sync(forum, place, Key(KEY))
    assert_as_exported(forum, place)


@pytest.mark.parametrize("key", [None, Key(KEY)])
def test_closing_a_category_spares_its_namesake_and_a_topic_moved_out(forum, place, key):
    forum.login_required = bool(key)
    forum.categories |= {2: ("Help", False), 4: ("Attic", False)}
    forum.muted = {4}
    sync(forum, place, key)
    forum.topics[11]["category_id"] = 4
    forum.categories[2] = ("Help", True)
    before = saved_ids(place)
    job = sync(forum, place, key)
    assert_as_exported(forum, place)
    assert (job.added, job.removed) == (0, len(before - saved_ids(place)))
    forum.categories[2] = ("Help", False)
    sync(forum, place, key)
    assert saved_ids(place) == before


@pytest.mark.parametrize("key", [None, Key(KEY)])
def test_a_redirect_from_a_deleted_category_does_not_stop_the_sync(forum, place, key):
    forum.login_required = bool(key)
    sync(forum, place, key)
    del forum.categories[2]
    for topic in forum.topics.values():
        topic["category_id"] = {2: 1}.get(topic["category_id"], topic["category_id"])
    forum.intercept = lambda path: (301, "", {"Location": "/talk/c/help/1"}) if "/c/2/" in path else None
    assert sync(forum, place, key).removed == 0
    assert_as_exported(forum, place)


@pytest.mark.parametrize(
    ("answer", "addresses"),
    [
        ((404, PAGE), r"/t/"),
        ((404, PAGE), SOME_TOPICS),
        ((403, PAGE), SOME_TOPICS),
        ((502, PAGE), SOME_TOPICS),
        ((404, {"errors": ["No route"]}), SOME_TOPICS),
        ((404, PAGE), r"post_ids|/t/.*page="),
        ((200, PAGE), r"post_ids|/t/.*page="),
        ((404, PAGE), r"/c/|site|categories"),
    ],
)
def test_what_a_proxy_answers_takes_nothing_out(forum, place, answer, addresses):
    sync(forum, place)
    before = saved_ids(place)
    deleted = str(delete_old_reply(forum)["id"])
    forum.muted, forum.has_lazy_categories = {2}, True
    forum.intercept = lambda path: answer if re.search(addresses, path) else None
    with suppress(SyncError):
        sync(forum, place, is_full=True)
    assert before - saved_ids(place) <= {deleted}
    forum.intercept = lambda _: None
    sync(forum, place)
    assert before - saved_ids(place) == {deleted}


@pytest.mark.parametrize("answer", [(404, PAGE), (301, "", {"Location": "/maintenance"})])
def test_topics_that_cannot_be_read_are_counted_and_do_not_hide_a_deletion(forum, place, answer):
    sync(forum, place)
    for topic in range(11, 16):
        forum.topics[topic]["visible"] = False
    del forum.topics[10]
    forum.intercept = lambda path: answer if re.search(r"/t/1[1-5]\b", path) else None
    for _ in range(2):
        with pytest.raises(SyncError, match="5 topics could not be read"):
            sync(forum, place)
    assert_as_exported(forum, place)


@pytest.mark.parametrize("answer", [NOT_LOGGED_IN, INVALID_ACCESS])
def test_a_key_that_is_ignored_or_may_not_read_a_topic_takes_nothing_out(forum, place, answer):
    forum.login_required = True
    sync(forum, place, Key(KEY))
    before = saved_ids(place)
    forum.topics[10] |= {"category_id": 2, "visible": answer is INVALID_ACCESS}
    forum.intercept = lambda path: answer if re.search(r"/t/10\b", path) else None
    with pytest.raises(SyncError, match="refused the API key"):
        sync(forum, place, Key(KEY))
    assert saved_ids(place) == before


def test_a_topic_from_the_forums_cache_is_asked_for_again(forum, place):
    sync(forum, place)
    cached = forum.answer("/talk/t/10.json", {})
    forum.posts_of(10).pop()
    forum.intercept = lambda path: cached if "/t/10.json" in path else None
    assert sync(forum, place).removed == 0
    forum.intercept = lambda _: None
    assert sync(forum, place).removed == 1


def test_a_deletion_after_a_stop_is_found_by_the_sync_that_goes_on(forum, place):
    forum.absent = {"/posts.json"}
    sync(forum, place, stop_after=80)
    del forum.topics[70]
    delete_old_reply(forum)
    sync(forum, place)
    assert_as_exported(forum, place)


def test_a_list_that_is_cut_short_once_does_not_make_every_topic_doubtful(forum, place):
    sync(forum, place)
    for forum.deepest_page in (0, 2000):
        assert sync(forum, place).removed == 0
        assert len(topics_asked_for(forum)) < 15


def test_a_wave_of_spam_that_is_deleted_does_not_make_it_another_forum(forum, place):
    for topic in range(600, 640):
        forum.write(topic, topic, category=1 + topic % 2)
    sync(forum, place)
    for topic in range(600, 640):
        del forum.topics[topic]
    assert sync(forum, place).removed == 40


def test_a_community_synced_by_a_release_finds_its_old_deletions(place):
    shutil.copytree(RELEASED, place)
    with StandIn() as forum:
        for saved in library.open_community(place).messages.itertuples():
            forum.write(int(saved.thread_id), int(saved.author_id), category=1 if saved.section == "Help" else 2)
        first = next(topic for topic in forum.topics if len(forum.posts_of(topic)) > 1)
        deleted = forum.posts_of(first).pop(1)
        job = sync(forum, place)
    assert (job.added, job.removed) == (0, 1)
    assert str(deleted["id"]) not in saved_ids(place)
    assert len(topics_asked_for(forum)) < 5
