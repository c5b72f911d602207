from datetime import datetime

import pytest

from tests.readers.exports import NOON, opened, pick, reddit, reddit_comment, rows


def test_a_comment_and_a_submission_with_one_id_stay_apart(tmp_path):
    messages = rows(opened(tmp_path, reddit()))
    assert {key: pick(row, "author_id", "parent_id", "thread_id") for key, row in messages.items()} == {
        "t3_a": ("ana", None, "t3_a"),
        "t1_a": ("ben", "t3_a", "t3_a"),
        "t1_b": (None, "t1_a", "t3_a"),
        "t1_c": ("AutoModerator", "t1_b", "t3_a"),
    }


def test_words_scores_and_marks(tmp_path):
    community = opened(tmp_path, reddit())
    messages, members = rows(community), rows(community, "members")
    assert pick(messages["t3_a"], "title", "media", "likes", "shares") == ("Q & A", "photo", 5, 1)
    assert messages["t3_a"]["created_at"] == datetime(2024, 1, 1, 12)
    assert pick(messages["t1_a"], "text", "mentions", "dislikes") == ("No, u/ana", ["ana"], 2)
    assert pick(messages["t1_b"], "text", "likes") == ("", None)
    assert members["AutoModerator"]["is_bot"] and members["ben"]["is_staff"]


def test_a_listing_from_the_api_is_unwrapped(tmp_path):
    def listing(*things):
        children = [{"kind": "t1", "data": thing} for thing in things]
        return {"kind": "Listing", "data": {"children": [*children, {"kind": "more", "data": {"children": ["z"]}}]}}

    tree = listing(reddit_comment("a", "ana", replies=listing(reddit_comment("b", "ben", replies=""))))
    assert set(rows(opened(tmp_path, {"thread.json": [tree]}))) == {"t1_a", "t1_b"}


def test_comments_that_a_script_nested_answer_what_they_are_in(tmp_path):
    def thing(own, **fields):
        return {"id": own, "author": "ana", "created_utc": NOON, **fields}

    comments = [thing("b", body="So", replies=[thing("c", body="No")])]
    saved = {"posts": [thing("a", title="Why?", selftext="", subreddit="roses", comments=comments)]}
    messages = rows(opened(tmp_path, {"roses.json": saved}))
    assert {key: pick(row, "parent_id", "thread_id", "section") for key, row in messages.items()} == {
        "t3_a": (None, "t3_a", "roses"),
        "t1_b": ("t3_a", "t3_a", "roses"),
        "t1_c": ("t1_b", "t3_a", "roses"),
    }


def test_removals_reports_flair_and_private_subreddits(tmp_path):
    start = {"id": "a", "author": "ana", "created_utc": NOON, "title": "Buy", "subreddit": "r", "selftext": "Spam"}
    things = [
        start | {"removed_by_category": "moderator", "link_flair_text": "Help"},
        reddit_comment("b", "ben", num_reports=2),
        reddit_comment("c", "cy", subreddit_type="private"),
    ]
    assert {
        key: pick(row, "moderation", "text", "tags") for key, row in rows(opened(tmp_path, {"r": things})).items()
    } == {
        "t3_a": ("removed", None, ["Help"]),
        "t1_b": ("flagged", "b", None),
    }


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("One\n\n&amp;#x200B;\n\nTwo", "One\n\nTwo"),
        ("&#x200b;\n\n**One**&amp;nbsp;two", "One two"),
        ("It&amp;#39;s Q &amp;amp; A", "It's Q & A"),
        ("R&amp;D; more", "R&D; more"),
    ],
)
def test_entities_that_reddit_escaped_again_are_read(tmp_path, body, text):
    [message] = rows(opened(tmp_path, {"comments.json": [reddit_comment("a", "ana", body=body)]})).values()
    assert message["text"] == text
