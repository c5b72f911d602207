"""Which of two statements is the newer, and what follows from that."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import numpy as np
import pyarrow.parquet as pq
import pytest

from socroles_core import SocrolesError, analyze, library
from socroles_core.community.schema import OPTIONAL_FACTS
from socroles_core.community.strays import true_span
from socroles_core.readers import collect, read
from socroles_core.settings import Reading
from tests.builders import batch_of, community_of, message
from tests.readers.exports import opened, post, rows, topic, updated, written


def counts(update):
    return update.added, update.changed, update.removed


def stored(community):
    """All that would be saved of it."""
    return "".join(str(pq.read_table(path).to_pylist()) for path in community.folder.path.glob("*.parquet"))


@pytest.mark.parametrize("newer", [{"text": "Short"}, {"moderation": "hidden"}, {"text": "", "is_withdrawn": True}])
def test_an_older_export_brings_no_words_back(newer):
    older = [message("1", "ana", text="A SECRET, at length"), message("2", "ben", 1)]
    saved = community_of([message("1", "ana", **newer), message("2", "ben", 1), message("3", "ben", 900)])
    update = batch_of(older).update_of(saved)
    assert counts(update) == (0, 0, 0)
    assert "SECRET" not in stored(update.community)


def test_an_older_export_without_ids_brings_no_words_back():
    saved = community_of([message(None, "ana", 0.01, text="Short"), message(None, "ben", 900.01, text="Later")])
    assert counts(batch_of([message(None, "ana", 0.01, text="SECRET")]).update_of(saved)) == (0, 0, 0)


def test_a_record_s_own_time_of_change_outranks_its_export_s():
    stale = [message("1", "ana", text="SECRET", changed_at=datetime(2024, 1, 2)), message("2", "ben", 900)]
    saved = community_of([message("1", "ana", text="Short", changed_at=datetime(2024, 1, 3))])
    assert rows(batch_of(stale).update_of(saved).community)["1"]["text"] == "Short"


def test_a_post_with_a_new_owner_counts_once_even_in_one_reading():
    later = [message("1", "ben", thread_id="t"), message("2", "ben", 9)]
    community = batch_of([message("1", "ana", thread_id="t")], later_files=[later]).community()
    assert community.messages["author_id"].tolist() == ["ben", "ben"]


@pytest.mark.parametrize("year", [2099, 9999])
def test_a_stray_date_is_no_export_s_time(year):
    stray = message("9", "cy") | {"created_at": datetime(year, 1, 1)}
    saved = community_of([message("1", "ana", text="SECRET"), message("2", "ben", 1), stray])
    newer = [message("1", "ana", text="Short"), message("2", "ben", 1), message("3", "ben", 9)]
    assert counts(batch_of(newer).update_of(saved)) == (1, 1, 0)


@pytest.mark.parametrize(
    ("days", "messages", "span"),
    [
        ([18_000, 18_500, 47_000, 47_100], [120, 127, 2, 1], (0, 1)),  # three in 2099
        ([18_000, 18_500, 47_000], [4, 4, 2], (0, 1)),
        ([0, 18_000, 18_500], [12, 120, 118], (1, 2)),  # a twentieth in 1970
        ([15_000, 18_000, 18_500], [30, 120, 100], (0, 2)),  # a true start, years before a revival
        ([47_000, 47_100], [5, 5], (0, 1)),  # all in the future, as in a story
        ([18_000], [1], (0, 0)),
    ],
)
def test_which_days_are_strays(days, messages, span):
    assert true_span(np.array(days), np.array(messages)) == span


def test_a_newer_export_of_one_quiet_thread_is_heeded():
    def forum(text):
        return [message(str(n), "ana", n, thread_id=str(n), text=text) for n in range(10)]

    assert counts(batch_of(forum("new")[6:7]).update_of(community_of(forum("old")))) == (0, 1, 0)
    answered = community_of([*forum("new"), message("10", "ben", 20, thread_id="6")])
    assert counts(batch_of(forum("old")[6:7]).update_of(answered)) == (0, 0, 0)


def site(*restricted):
    return {
        "site.json": {
            "categories": [{"id": n, "name": f"Room {n}", "read_restricted": n in restricted} for n in (3, 4)]
        }
    }


OPEN = {"8.json": topic(post(2, 1, id=80, topic_id=8), id=8, category_id=4)}


def test_a_later_export_without_the_list_of_categories_does_not_open_a_restricted_one(tmp_path):
    secret = {"9.json": topic(post(5, 2, cooked="SECRET"), title="SECRET")}
    assert "SECRET" not in stored(updated(tmp_path, OPEN | site(3), secret).community)
    assert "SECRET" in stored(updated(tmp_path, OPEN | site(3), secret | site()).community)


def test_nothing_is_stored_of_a_private_topic_whose_posts_come_alone(tmp_path):
    private = {"9.json": topic(post(1, 1), archetype="private_message", title="SECRET")}
    community = opened(tmp_path, OPEN | private | {"p.json": post(3, 7, cooked="SECRET", username="SECRET")})
    assert community.provenance.skipped == {"private message": 2}
    assert "SECRET" not in stored(community)


def test_the_same_export_gives_its_private_part_once_that_is_asked_for(tmp_path):
    files = OPEN | {"9.json": topic(post(1, 1))}
    closed = updated(tmp_path, files | site(), files | site(3)).community
    again = collect(written(tmp_path / "again", files | site(3)), settings=Reading(private_messages=True))
    assert (closed.size, again.update_of(closed).community.size) == (1, 2)


def test_a_mention_by_a_former_name_still_finds_its_member(tmp_path):
    mention = post(2, 2, cooked="<p>Ask @user1</p>")
    update = updated(tmp_path, {"9.json": topic(post(1, 1), mention)}, {"3.json": post(3, 1, username="anon7")})
    assert (counts(update), rows(update.community)["102"]["mentions"]) == ((1, 0, 0), ["1"])
    assert update.community.members["name"].tolist() == ["anon7", "User2"]


def backup(path, numbers, is_whole=True, first_id=0):
    """A Discourse database in which post 7 alone is by SECRET, who also likes the first."""
    script = """
        CREATE TABLE topics (id, title, archetype, category_id); INSERT INTO topics VALUES (1, 'Roses', 'regular', 1);
        CREATE TABLE users (id, username, trust_level); INSERT INTO users VALUES (1, 'ana', 1);
        CREATE TABLE post_actions (post_id, user_id, post_action_type_id); INSERT INTO post_actions VALUES (2, 1, 2);
        CREATE TABLE posts (id, user_id, topic_id, post_number, post_type, created_at, cooked);"""
    if 7 in numbers:
        script += "INSERT INTO users VALUES (2, 'SECRET', 1); INSERT INTO post_actions VALUES (1, 2, 2);"
    for n in numbers:
        author, text = (2, "SECRET") if n == 7 else (1, "Hello")
        at = message("", "", n + first_id)["created_at"]
        script += f"INSERT INTO posts VALUES ({n + first_id}, {author}, 1, {n}, 1, '{at}', '{text}');"
    if is_whole:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    else:
        path.write_text(script.replace(";", ";\n"))
    return path


BEFORE, AFTER = range(1, 41), [n for n in range(1, 45) if n != 7]


def test_what_a_newer_whole_backup_no_longer_holds_is_erased_in_any_order(tmp_path):
    older, newer = backup(tmp_path / "older.db", BEFORE), backup(tmp_path / "newer.db", AFTER)
    update = collect(newer).update_of(read(older))
    assert (str(update), update.doubt) == (
        "4 messages added, 0 changed and 1 removed (1 since the backup no longer holds them)",
        "",
    )
    again, backwards = (collect(older).update_of(saved).community for saved in (update.community, read(newer)))
    for community in (update.community, again, backwards, read(older, newer)):
        assert community.digest == read(newer).digest
        assert "SECRET" not in stored(community)


@pytest.mark.parametrize("other", [{"is_whole": False}, {"first_id": 1000}])
def test_nothing_is_erased_by_a_script_that_may_be_partial_or_by_another_forum(tmp_path, other):
    saved = read(backup(tmp_path / "older.db", BEFORE))
    assert collect(backup(tmp_path / "newer.sql", AFTER, **other)).update_of(saved).removed == 0


def test_a_backup_erases_nothing_that_came_another_way(tmp_path):
    saved = batch_of([message("chat", "1", 3)]).update_of(read(backup(tmp_path / "older.db", BEFORE))).community
    assert "chat" in rows(collect(backup(tmp_path / "newer.db", AFTER)).update_of(saved).community)


def test_erasing_much_or_all_is_asked_about(tmp_path):
    library.save_community(read(backup(tmp_path / "older.db", BEFORE)), place := tmp_path / "club.socroles")
    fewer, closed = collect(backup(tmp_path / "newer.db", AFTER[3:])), batch_of([], retractions=[{"thread_id": "1"}])
    for batch, doubt, left in ((fewer, "no longer holds 10%", 40), (closed, "without any message", 0)):
        with pytest.raises(library.InDoubt, match=doubt):
            library.update_community(place, batch, lambda settings: settings)
        library.update_community(place, batch, lambda settings: settings, force=True)
        assert library.open_community(place).size == left
    with pytest.raises(SocrolesError, match="holds no messages"):
        analyze(place).check()
    assert library.update_community(place, batch_of([message("x", "ana", 99)]), lambda settings: settings).added == 1


def saved_by_the_first_release(folder, messages):
    community = community_of(messages)
    (place := folder / "old.socroles").mkdir()
    for table in ("members", "messages", "reactions"):
        own = pq.read_table(community.path(table))
        pq.write_table(own.drop_columns([*set(OPTIONAL_FACTS) & set(own.column_names)]), place / f"{table}.parquet")
    provenance = {"formats": {"CSV": 1}, "skipped": {}, "notes": [], "simulated": False}
    (place / "manifest.json").write_text(
        json.dumps({"format_version": 1, "name": "old", "signals": [], "provenance": provenance})
    )
    return library.open_community(place)


@pytest.mark.parametrize(
    "misread", [{"author_id": "ZoÃ©", "text": "CafÃ©"}, {"message_id": "1", "author_id": "A title"}]
)
def test_rows_that_an_earlier_release_read_in_another_way_are_not_doubled(tmp_path, misread):
    right = [message(None, "Zoé", 0, text="Café"), message(None, "Ben", 1, text="Yes")]
    update = batch_of(right).update_of(saved_by_the_first_release(tmp_path, [right[0] | misread, right[1]]))
    assert (update.community.digest, update.doubt) == (community_of(right).digest, "")
