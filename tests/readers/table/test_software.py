"""Made-up rows under the columns that other software writes."""

import json

import pytest

from tests.readers.table.helpers import notes, read, values

PHPBB = {
    "phpbb_posts.csv": "post_id,topic_id,poster_id,post_time,post_username,post_text,post_visibility\n"
    "1,1,2,1700000001,Ana,Hello,1\n2,1,1,1700000002,Ben,Hi,1\n3,1,1,1700000003,Cem,Hey,1\n4,1,2,1700000004,,Oops,2\n",
    "phpbb_users.csv": "user_id,username,user_regdate\n1,Anonymous,1600000000\n2,Ana,1600000000\n",
    "phpbb_privmsgs.csv": "msg_id,author_id,message_time,message_text\n9,2,1700000009,Secret\n",
}


def test_phpbbs_guests_stay_apart_and_what_it_hides_is_left_out():
    community = read(PHPBB)
    assert values(community, "author_id", "text") == [("2", "Hello"), ("Ben", "Hi"), ("Cem", "Hey")]
    assert community.provenance.skipped == {"deleted message": 1, "private message": 1}


@pytest.mark.parametrize("mapping", [{}, {"is_deleted": "visible"}])
def test_one_means_visible_also_where_the_user_names_the_column(mapping):
    table = "postid,userid,dateline,visible\n1,7,1700000000,1\n2,7,1700000001,2\n"
    assert values(read(table, map=mapping), "message_id") == ["1"]


def test_a_table_of_private_messages_is_read_when_asked_for_or_alone():
    assert "Secret" in values(read(PHPBB, private_messages=True), "text")
    assert values(read({"privmsgs.csv": PHPBB["phpbb_privmsgs.csv"]}), "text") == ["Secret"]


def test_bookmarks_are_no_messages_but_posts_without_text_are():
    community = read(
        {
            "comments.csv": "id,user_id,created_at,raw\n1,7,2024-01-01,Hi\n",
            "posts.csv": "id,topic_id,user_id,created_at\n2,1,7,2024-01-02\n",
            "post_bookmarks.csv": "id,topic_id,user_id,created_at\n3,1,7,2024-01-03\n",
        }
    )
    assert values(community, "message_id") == ["1", "2"]
    assert "post_bookmarks.csv was not read" in notes(community)


def test_github_issues_with_their_comments():
    issue = "https://api.github.com/repos/o/r/issues/1"

    def said(day, login, user_id, association="NONE", kind="User", **fields):
        user = {"login": login, "id": user_id, "type": kind}
        own = {"id": day, "node_id": f"I_{day}", "created_at": f"2024-01-0{day}T00:00:00Z", "body": "Hi"}
        return own | {"user": user, "author_association": association} | fields

    comments = [
        said(2, "ben", 12, "MEMBER", issue_url=issue, reactions={"total_count": 4, "+1": 3, "-1": 1}),
        said(3, "stale[bot]", 13, kind="Bot", issue_url=issue),
        said(4, "ghost", 10137, issue_url=issue),
    ]
    issues = [said(1, "ana", 11, url=issue, html_url="https://github.com/o/r/issues/1", number=1, title="Why?")]
    community = read({"issues.json": json.dumps(issues), "comments.json": json.dumps([comments[:2], comments[2:]])})
    assert values(community, "author_id", "likes", "dislikes") == [
        ("11", None, None),
        ("12", 3, 1),
        ("13", None, None),
        (None, None, None),
    ]
    assert set(values(community, "thread_id", "section")) == {(issue, None)}
    marks = values(community, "name", "is_staff", "is_bot", table="members")
    assert [(name, bool(is_staff), bool(is_bot)) for name, is_staff, is_bot in marks] == [
        ("ana", False, False),
        ("ben", True, False),
        ("stale[bot]", False, True),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Id,ForumTopicId,ReplyToForumMessageId,PostUserId,PostDate,Message",  # Meta Kaggle
        "entry_id,discussion_topic_id,parent_entry_id,user_id,created_at,message",
        "tweet_id,conversation_id,in_response_to_tweet_id,author_id,created_at,text",
    ],
)
def test_a_column_whose_name_is_like_a_known_one_is_read_with_a_note(header):
    community = read(f"{header},last_edit_user,date_updated\n2,5,1,7,2024-01-01,Hi,8,2024-02-02\n")
    assert values(community, "message_id", "thread_id", "parent_id", "author_id") == [("2", "5", "1", "7")]
    assert values(community, "created_at")[0].month == 1
    assert "was read as" in notes(community)


def test_a_post_among_its_comments_is_in_their_thread():
    table = "id,link_id,author,created_utc,body\na,,ana,1700000000,Why?\nb,t3_a,ben,1700000001,So.\n"
    assert values(read(table), "thread_id") == ["a", "a"]


def test_discourses_and_reddits_own_accounts_are_bots():
    discourse = read("topic_id,post_number,user_id,created_at\n1,1,-1,2024-01-01\n1,2,5,2024-01-02\n")
    assert values(discourse, "member_id", "is_bot", table="members") == [("-1", True), ("5", None)]
    assert values(read("author,created_utc\nAutoModerator,1700000000\n"), "is_bot", table="members") == [True]


@pytest.mark.parametrize("header", ["src,dst", "source_id,target_id", "from_user,to_user"])
def test_lists_of_senders_and_receivers(header):
    assert values(read(f"{header},time\na,b,1700000000\n"), "author_id", "recipient_id") == [("a", "b")]


def test_the_app_that_a_message_came_from_is_no_name():
    assert values(read("user_id,source,date\n7,Web,2024-01-01\n"), "name", table="members") == ["7"]
