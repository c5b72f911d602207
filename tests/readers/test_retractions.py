"""What a newer export marks as private or deleted leaves a saved community."""

import unicodedata

import pytest

from tests.readers import exports
from tests.readers.exports import (
    by_text,
    comment,
    discord_channel,
    discord_message,
    lines,
    post,
    question,
    reddit_comment,
    rows,
    slack_message,
    topic,
    updated,
    xml,
)

OTHER = topic(post(8, 1, topic_id=8), id=8, category_id=4)


def site(*restricted):
    return {"categories": [{"id": n, "name": f"Room {n}", "read_restricted": n in restricted} for n in (3, 4)]}


@pytest.mark.parametrize(
    ("newer", "left"),
    [
        ({"9.json": topic(post(2, 2, deleted_at="2024-02-01"))}, {"101", "108"}),
        ({"9.json": topic(post(2, 2, post_type=4))}, {"101", "108"}),
        ({"9.json": topic(post(1, 1), archetype="private_message")}, {"108"}),
        ({"9.json": topic(post(1, 1, deleted_at="2024-02-01"))}, {"108"}),
        ({"9.json": topic(deleted_at="2024-02-01")}, {"108"}),
        ({"site.json": site(3)}, {"108"}),
    ],
)
def test_discourse(tmp_path, newer, left):
    earlier = {"9.json": topic(post(1, 1), post(2, 2)), "8.json": OTHER, "site.json": site()}
    assert set(rows(updated(tmp_path, earlier, {"8.json": OTHER} | newer).community)) == left


def test_a_deleted_question_takes_its_answers_and_comments_along(tmp_path):
    newer = {"Posts.xml": xml("posts", question(1, DeletionDate="2024-03-01"), question(9))}
    assert set(rows(updated(tmp_path, exports.stack_exchange(), newer).community)) == {"9"}


def test_a_deleted_answer_takes_its_comments_along(tmp_path):
    answer = question(2, PostTypeId=2, ParentId=1, DeletionDate="2024-03-01")
    newer = {"Posts.xml": xml("posts", answer), "Comments.xml": xml("comments", comment(1, 2, 5, "Why?"))}
    assert {"2", "c1"}.isdisjoint(rows(updated(tmp_path, exports.stack_exchange(), newer).community))


def workspace(**channels):
    files = {f"{name}/2024-01-01.json": messages for name, messages in channels.items()}
    return files | {"channels.json": [{"id": f"C-{name}", "name": name} for name in channels]}


def test_a_slack_channel_made_private_and_a_deleted_root(tmp_path):
    hello, bye = slack_message(0, "U1", "Hello"), slack_message(1, "U1", "Bye")
    earlier = workspace(general=[hello, bye], plans=[slack_message(2, "U2", "Plan")])
    newer = workspace(general=[hello | {"subtype": "tombstone"}]) | {"groups.json": [{"id": "G", "name": "plans"}]}
    assert set(by_text(updated(tmp_path, earlier, newer).community)) == {"Bye"}


def test_slack_messages_saved_under_their_folders_name_are_not_doubled(tmp_path):
    day = {unicodedata.normalize("NFD", "café/2024-01-01.json"): [slack_message(0, "U1", "Hello")]}
    update = updated(tmp_path, day, day | {"channels.json": [{"id": "C1", "name": "café"}]})
    assert set(rows(update.community)) == {"C1/1704110400.000100"}


def test_a_discord_thread_made_private(tmp_path):
    thread = discord_channel(discord_message(5, 2, "Inside"), id="1", type="GuildPrivateThread")
    assert set(rows(updated(tmp_path, exports.discord(), {"thread.json": thread}).community)) == {"1", "2", "3"}


@pytest.mark.parametrize(("body", "moderation"), [("[removed]", "removed"), ("[deleted]", None)])
def test_words_withdrawn_from_reddit_are_not_kept(tmp_path, body, moderation):
    earlier, newer = ({"RC": lines(reddit_comment("a", "ana", body=text))} for text in ("Hi u/ben", body))
    message = rows(updated(tmp_path, earlier, newer).community)["t1_a"]
    assert (message["text"] or "", message["mentions"] or [], message["moderation"]) == ("", [], moderation)


@pytest.mark.parametrize("platform", exports.PLATFORMS)
def test_the_same_export_again_changes_nothing(tmp_path, platform):
    update = updated(tmp_path, platform(), platform())
    assert (update.added, update.changed, update.removed) == (0, 0, 0)
