"""Each way in which a forum can fail gets its own message, and loses nothing."""

import os
import signal
import threading

import pytest
from typer.testing import CliRunner

from socroles_core import library
from socroles_core.cli import app
from socroles_core.connectors import Key, Sync, SyncError, client, forum_address
from tests.connectors.stand_in import BAD_KEY, CRAWLER, KEY, NOT_LOGGED_IN, StandIn
from tests.connectors.test_sync import assert_as_exported, sync

pytestmark = pytest.mark.slow


def command(address, place, key=None):
    return CliRunner().invoke(app, ["sync", address, "--out", str(place)], env={"DISCOURSE_API_KEY": key})


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" forum.example.org/ ", "https://forum.example.org"),
        ("https://example.org/community/c/help/5?api_key=x#top", "https://example.org/community"),
        ("http://[::1]:3000/latest.json", "http://[::1]:3000"),
    ],
)
def test_any_page_of_a_forum_gives_its_address(typed, address):
    assert forum_address(typed) == address


@pytest.mark.parametrize("typed", ["", "my forum", "file:///tmp/x", "https://a..b", "https://me:hunter2@example.org"])
def test_what_is_no_address_is_refused_unquoted(typed):
    with pytest.raises(SyncError) as refusal:
        forum_address(typed)
    assert "hunter2" not in str(refusal.value)


def test_the_command_saves_a_forum_from_the_address_of_a_topic(forum, place):
    result = command(f"{forum.address}/t/hello/5", place.with_suffix(""))
    expected, _ = assert_as_exported(forum, place)
    assert result.exit_code == 0
    assert f"{expected.size} messages added, 0 changed and 0 removed" in result.stdout


@pytest.mark.parametrize(
    ("answer", "key", "words"),
    [
        (NOT_LOGGED_IN, None, "needs an API key. Set DISCOURSE_API_KEY"),
        ((302, "", {"Location": "/talk/login"}), None, "needs an API key"),
        (CRAWLER, None, "blocks crawlers, and counts socroles as one, so it needs an API key. Set DISCOURSE_API_KEY"),
        (CRAWLER, KEY, "blocks crawlers even with an API key"),
        ((403, "<html>Checking your browser</html>"), None, "A firewall or a proxy"),
        (None, "wrong-key", "refused the API key"),
        (None, "wrong-key\u200b", "Copy it again"),
        ((200, "<html>A shop</html>"), None, "does not answer as a Discourse forum"),
        ((404, {"detail": "no"}), None, "does not answer as a Discourse forum"),
        ((200, {"topic_list": {"topics": [7]}}), None, "not in Discourse's form"),
        ((429, "", {"Retry-After": "86400"}), None, "asks to wait 86,401 seconds"),
    ],
)
def test_a_site_that_does_not_let_us_in_is_explained(forum, place, answer, key, words):
    forum.intercept = lambda path: answer if "latest" in path else None
    result = command(forum.address, place, key)
    assert result.exit_code == 2
    assert words in result.stderr
    assert "wrong-key" not in result.output


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((502, "Bad gateway"), "server error"),
        ((404, "<html>Maintenance</html>"), "not Discourse's"),
        (NOT_LOGGED_IN, "needs an API key"),
        (BAD_KEY, "needs an API key"),
        (CRAWLER, "blocks crawlers"),
    ],
)
def test_a_failure_half_way_keeps_what_was_fetched_and_is_not_taken_for_deletions(forum, place, answer, words):
    forum.intercept = lambda _: answer if len(forum.requests) > 8 else None
    with pytest.raises(SyncError, match=words):
        sync(forum, place)
    assert (size := library.open_community(place).size) > 50
    with pytest.raises(SyncError, match=words):
        sync(forum, place)
    assert library.open_community(place).size >= size
    forum.intercept = lambda _: None
    sync(forum, place)
    assert_as_exported(forum, place)


def test_a_hang_ends_after_a_second_try(forum, place, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 1)
    release = threading.Event()
    forum.intercept = lambda path: release.wait() and None if "before" in path else None
    with pytest.raises(SyncError, match="did not answer"):
        sync(forum, place)
    release.set()
    assert library.open_community(place).size >= 49


def test_a_passing_fault_is_tried_again_and_a_wait_is_kept(forum, place):
    faults, times = [(500, ""), (429, "", {"Retry-After": "42"})], []
    forum.intercept = lambda path: times.append(forum.clock.now()) or (faults and "before" in path and faults.pop())
    sync(forum, place)
    assert_as_exported(forum, place)
    first = next(number for number, (path, _) in enumerate(forum.requests) if "before" in path)
    assert 42 <= times[first + 1] - times[first] < 45


def test_one_broken_topic_does_not_hold_up_the_rest(forum, place):
    forum.intercept = lambda path: (500, "") if "/t/80.json" in path else None
    with pytest.raises(SyncError, match="server error"):
        sync(forum, place)
    assert "1" in set(library.open_community(place).messages["thread_id"])
    forum.intercept = lambda _: None
    sync(forum, place)
    assert_as_exported(forum, place)


def test_a_feed_that_fails_half_way_is_not_given_up(forum, place):
    forum.muted, faults = {2}, [(404, "<html>Not found</html>")]
    forum.intercept = lambda path: "before" in path and faults and faults.pop()
    with pytest.raises(SyncError, match="not Discourse's"):
        sync(forum, place)
    sync(forum, place)
    assert_as_exported(forum, place)


@pytest.mark.parametrize("is_earlier_version", [False, True])
def test_beyond_a_list_that_is_cut_short_the_feed_gives_the_topics(place, is_earlier_version):
    with StandIn() as forum:
        forum.pages_by_id_window, forum.deepest_page = is_earlier_version, 1
        for topic in range(1, 101):
            forum.last_id += 1_000 if topic == 10 else 0
            forum.write(topic, topic % 9)
        assert "cut the list short" in sync(forum, place).outcome
        assert_as_exported(forum, place)


def test_a_page_of_the_list_that_fails_once_does_not_cut_it_short(forum, place):
    faults = [(404, "<html>Not found</html>")]
    forum.intercept = lambda path: "latest.json?page=1" in path and faults and faults.pop()
    assert "cut" not in sync(forum, place).outcome


def test_a_forum_with_a_short_list_and_no_feed_is_noted_as_incomplete(forum, place):
    forum.deepest_page, forum.absent = 0, {"/posts.json"}
    job = sync(forum, place)
    assert "no feed" in job.outcome
    assert "older topics may be missing" in str(job.community.provenance.notes)


@pytest.mark.parametrize("wall", ["login_required", "blocks_crawlers"])
@pytest.mark.parametrize("redirected", ["latest.json", "/t/"])
def test_a_key_never_follows_a_redirect_to_another_server(forum, place, redirected, wall):
    with StandIn("/talk") as other:
        setattr(forum, wall, True)
        elsewhere = other.address.removesuffix("/talk")
        forum.intercept = lambda path: (302, "", {"Location": elsewhere + path}) if redirected in path else None
        with pytest.raises(SyncError, match="redirects to"):
            sync(forum, place, Key(KEY))
        assert other.requests == []


def test_without_a_key_a_forum_that_has_moved_is_followed(forum, place):
    with StandIn() as old:
        old.intercept = lambda path: (301, "", {"Location": forum.address + path})
        Sync(old.address, place, clock=forum.clock).run()
    assert_as_exported(forum, place)


def test_a_key_is_not_sent_over_plain_http_beyond_this_computer(forum, place, monkeypatch):
    monkeypatch.setattr("socroles_core.connectors.discourse.forum.is_loopback", lambda _: False)
    with pytest.raises(SyncError, match="plain http"):
        sync(forum, place, Key(KEY))
    assert not any("Api-Key" in headers for _, headers in forum.requests)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_command_saves_first(forum, place, number):
    forum.intercept = lambda _: os.kill(os.getpid(), number) if len(forum.requests) == 8 else None
    result = command(forum.address, place)
    assert result.exit_code == 130
    assert f"holds {library.open_community(place).size} messages; run the same command" in result.stderr
