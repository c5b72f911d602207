import json

import pytest

from socroles_core import analyze
from tests.readers.exports import discourse, lines, opened, pick, post, reactions, rows, topic


def test_only_a_stated_reply_has_a_parent(tmp_path):
    messages = rows(opened(tmp_path, discourse()))
    assert {key: pick(row, "parent_id", "recipient_id", "kind") for key, row in messages.items()} == {
        "101": (None, None, "poll"),
        "102": (None, None, "reply"),
        "103": ("102", None, "reply"),
        "107": ("9/6", "1", "reply"),
    }


def test_a_post_has_its_likes_mentions_category_and_address(tmp_path):
    community = opened(tmp_path, discourse())
    messages = rows(community)
    assert pick(messages["101"], "likes", "title", "section") == (4, "Roses", "Garden")
    assert pick(messages["102"], "likes", "mentions", "media") == (0, ["1"], "status")
    assert messages["102"]["url"] == "https://forum.example.org/t/9/2"
    assert reactions(community) == {("2", "101", "poll_vote")}
    assert rows(community, "members")["1"]["is_staff"]


def test_private_topics_and_whispers_are_read_only_on_request(tmp_path):
    files = discourse() | {"topics/8.json": topic(post(8, 1, topic_id=8), id=8, archetype="private_message")}
    assert opened(tmp_path, files).provenance.skipped == {"private message": 2, "system notice": 1}
    assert {"105", "108"} < set(rows(opened(tmp_path, files, private_messages=True)))


def test_single_posts_and_batches_find_their_parents_in_other_files(tmp_path):
    reply = post(2, 2, reply_to_post_number=1)
    community = opened(tmp_path, {"a.json": reply, "b.json": {"latest_posts": [reply, post(1, 1)]}})
    assert rows(community)["102"]["parent_id"] == "101"
    assert community.provenance.skipped == {"duplicate": 1}


def test_ids_written_with_a_point_are_the_same_ids(tmp_path):
    message = rows(opened(tmp_path, {"a.json": post(1, 1, id=101.0, user_id=1.0, topic_id=9.0)}))["101"]
    assert pick(message, "author_id", "thread_id") == ("1", "9")


def test_posts_that_a_topic_lists_but_lacks_are_told(tmp_path):
    cut = topic(post(1, 1))
    cut["post_stream"]["stream"] = [101, 102, 103]
    assert "2 posts" in opened(tmp_path, {"9.json": cut}).provenance.notes[0].text


@pytest.mark.parametrize("saved", [{"topics": [topic(post(1, 1))]}, {"9": topic(post(1, 1))}, [[post(1, 1)]]])
def test_posts_are_found_in_what_a_script_wrapped_them_in(tmp_path, saved):
    assert set(rows(opened(tmp_path, {"forum.json": saved}))) == {"101"}


def test_the_forums_answer_for_a_deleted_topic_is_counted(tmp_path):
    gone = {"errors": ["The requested URL or resource could not be found."], "error_type": "not_found"}
    community = opened(tmp_path, {"topics.jsonl": lines(topic(post(1, 1)), gone)})
    assert community.provenance.skipped == {"error in place of a topic": 1}


def test_a_querys_rows_with_other_names_are_read_as_a_table(tmp_path):
    row = {"post_id": 4, "topic_id": 9, "post_number": 1, "username": "ana", "created_at": "2024-01-01", "raw": "Hi"}
    assert pick(rows(opened(tmp_path, {"query.json": [row]}))["4"], "author_id", "text") == ("ana", "Hi")


def test_a_moderators_post_is_a_message_unless_it_tells_of_an_action(tmp_path):
    posts = post(1, 1, post_type=2), post(2, 1, post_type=2, action_code="closed.enabled")
    assert set(rows(opened(tmp_path, {"9.json": topic(*posts)}))) == {"101"}


def test_accepted_answers_tags_and_what_moderators_did(tmp_path):
    posts = [
        post(1, 1),
        post(2, 2, accepted_answer=True, actions_summary=[{"id": 8, "count": 1}]),
        post(3, 2, hidden=True, raw="Withdrawn"),
        post(4, 2, deleted_at="2024-02-01", deleted_by={"username": "User1"}),
    ]
    messages = rows(opened(tmp_path, {"9.json": topic(*posts, tags=["care", {"name": "soil"}])}))
    assert [pick(messages[key], "tags", "is_accepted", "moderation", "text") for key in sorted(messages)] == [
        (["care", "soil"], None, None, "Post 1"),
        (None, True, "flagged", "Post 2"),
        (None, None, "hidden", None),
        (None, None, "removed", None),
    ]


@pytest.mark.parametrize(
    "others",
    [
        [{"id": 4, "name": "Staff", "read_restricted": True}],
        [{"id": 5, "name": "Staff", "read_restricted": True, "subcategory_ids": [4]}],
        [],
    ],
    ids=["restricted", "inside a restricted one", "not listed"],
)
def test_a_category_is_private_unless_the_list_shows_it_to_be_public(tmp_path, others):
    listed = {"category_list": {"categories": [{"id": 3, "name": "Garden", "read_restricted": False}, *others]}}
    files = {"9.json": topic(post(1, 1)), "8.json": topic(post(8, 2, topic_id=8), id=8, category_id=4)}
    community = opened(tmp_path, files | {"categories.json": listed, "lone.json": post(9, 2, topic_id=8)})
    assert (set(rows(community)), set(rows(community, "members"))) == ({"101"}, {"1"})


@pytest.mark.parametrize("query", ["Ana Lind", "lind ana", "@ana77", "ANA77"])
def test_a_member_is_found_by_full_name_or_handle_but_by_the_public_only_by_handle(tmp_path, query):
    post = {"id": 1, "post_number": 1, "topic_id": 1, "created_at": "2024-01-01T10:00:00Z", "cooked": "<p>Hi</p>"}
    posts = [post | {"user_id": 7, "username": "ana77", "name": "Ana Lind"}]
    (tmp_path / "1.json").write_text(json.dumps({"id": 1, "title": "Hello", "post_stream": {"posts": posts}}))
    owner = analyze(tmp_path)
    assert owner.directory.matching(query, owner.members.index).tolist() == ["7"]
    assert len(owner.for_public().directory.matching(query, owner.members.index)) == ("77" in query)
