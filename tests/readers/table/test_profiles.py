"""Made-up rows under each software's own columns."""

import json

import pytest

from socroles_core.readers.table import preview
from socroles_core.readers.table.profiles import profiles
from socroles_core.settings import Reading
from tests.readers.table.helpers import batch_of, file_of, notes, read, values
from tests.readers.table.test_profile_sources import WORDPRESS_API, ZULIP_EXPORT

T = 1_700_000_000


def table(header, *rows):
    return "\n".join([header.replace(" ", ","), *rows]) + "\n"


def events(*records):
    return json.dumps({"messages": list(records)})


def event(number, kind="m.room.message", **more):
    return {"type": kind, "sender": "@ana:example.org", "origin_server_ts": T + number, "event_id": f"${number}"} | more


def teams(number, text, **more):
    sender = {"user": {"id": "7", "displayName": "Ana"}}
    own = {"id": number, "messageType": "message", "createdDateTime": T + number, "body": {"content": text}}
    return own | {"from": sender} | more


def zulip(number, text, **more):
    return {"id": number, "sender_full_name": "Ana", "timestamp": T + number, "content": text, "subject": "Hi"} | more


# In each, "One" and "Two" are public and every "No" is not.
EXPORTS = {
    "phpBB": {
        "x_posts.csv": table(
            "post_id topic_id forum_id poster_id post_time post_text post_visibility",
            f"1,1,1,2,{T},One,1",
            f"2,1,1,2,{T + 1},Two,1",
            f"3,1,1,2,{T + 2},No,3",
            f"4,2,1,2,{T + 3},No,1",
            f"5,3,2,2,{T + 4},No,1",
            f"6,4,4,2,{T + 5},No,1",
        ),
        "x_topics.csv": table("topic_id topic_title topic_visibility", "1,a,1", "2,b,2", "3,c,1", "4,d,1"),
        "x_forums.csv": table("forum_id forum_name parent_id forum_password", "1,A,0,", "2,B,0,", "3,C,0,x", "4,D,3,"),
        "x_groups.csv": table("group_id group_name", "2,REGISTERED", "5,ADMINISTRATORS"),
        "x_acl_groups.csv": table(
            "group_id forum_id auth_option_id auth_role_id auth_setting", "2,1,0,9,0", "5,2,0,9,0", "2,4,8,0,1"
        ),
        "x_acl_roles_data.csv": table("role_id auth_option_id auth_setting", "9,8,1"),
        "x_acl_options.csv": table("auth_option_id auth_option", "8,f_read"),
        "x_reports.csv": table("report_id user_id report_time text", f"1,2,{T},No"),
    },
    "XenForo": {
        "xf_post.csv": table(
            "post_id thread_id user_id post_date message message_state",
            f"1,1,2,{T},One,visible",
            f"2,1,2,{T + 1},Two,visible",
            f"3,1,2,{T + 2},No,moderated",
            f"4,2,2,{T + 3},No,visible",
            f"5,3,2,{T + 4},No,visible",
        ),
        "xf_thread.csv": table("thread_id node_id title discussion_state", "1,1,a,visible", "2,1,b,deleted", "3,3,c,"),
        "xf_node.csv": table("node_id title node_type_id parent_node_id", "1,A,Forum,0", "2,B,Forum,0", "3,C,Forum,2"),
        "xf_permission_entry_content.csv": table(
            "content_type content_id user_group_id user_id permission_id permission_value",
            "node,2,0,0,viewNode,reset",
            "node,2,4,0,viewNode,content_allow",
        ),
    },
    "MyBB": {
        "mybb_posts.csv": table(
            "pid tid fid uid dateline message visible",
            f"1,1,1,2,{T},One,1",
            f"2,1,1,2,{T + 1},Two,1",
            f"3,1,1,2,{T + 2},No,-2",
            f"4,2,1,2,{T + 3},No,1",
            f"5,3,2,2,{T + 4},No,1",
        ),
        "mybb_threads.csv": table("tid fid subject visible", "1,1,a,1", "2,1,b,-1", "3,2,c,1"),
        "mybb_forumpermissions.csv": table("pid fid gid canview", "1,2,2,0", "2,1,1,0"),
    },
    "Vanilla": {
        "GDN_Discussion.csv": table(
            "DiscussionID CategoryID InsertUserID DateInserted Name Body", f"1,1,2,{T},a,One", f"2,2,2,{T},b,No"
        ),
        "GDN_Comment.csv": table(
            "CommentID DiscussionID InsertUserID DateInserted Body", f"1,1,2,{T + 1},Two", f"2,2,2,{T + 2},No"
        ),
        "GDN_Category.csv": table("CategoryID Name PermissionCategoryID", "1,A,-1", "2,B,2"),
    },
    "WordPress": {
        "wp_posts.csv": table(
            "ID post_author post_date post_title post_content post_status post_type post_password",
            f"1,2,{T},a,One,publish,post,",
            f"2,2,{T},a,No,draft,post,",
            f"3,2,{T},a,No,publish,post,sesame",
            f"4,2,{T},a,No,inherit,revision,",
        ),
        "wp_comments.csv": table(
            "comment_ID comment_post_ID comment_author comment_date comment_content comment_approved",
            f"1,1,Ben,{T + 1},Two,1",
            f"2,1,Ben,{T + 2},No,0",
            f"3,3,Ben,{T + 3},No,1",
        ),
    },
    "Moodle": {
        "discussion.csv": table(
            "id discussion parent userid created message deleted privatereplyto",
            f"1,1,0,2,{T},One,0,0",
            f"2,1,1,2,{T + 1},Two,0,0",
            f"3,1,1,2,{T + 2},No,1,0",
            f"4,1,1,2,{T + 3},No,0,5",
        )
    },
    "Canvas": {
        "1-discussion.csv": table(
            "topic_id topic_message topic_author_id post_id post_author_id post_message post_timestamp",
            f"1,No,9,1,2,One,{T}",
            f"1,No,9,2,3,Two,{T + 1}",
        )
    },
    "Stack Exchange": {
        "Posts.csv": table("Id PostTypeId CreationDate OwnerUserId Body", f"1,1,{T},2,One", f"2,4,{T},2,No"),
        "Comments.csv": table("Id PostId Score Text CreationDate UserId", f"1,1,0,Two,{T + 1},3"),
        "PostHistory.csv": table("Id PostId CreationDate UserId Text", f"7,1,{T},2,No"),
    },
    "Discourse": {
        "posts.csv": table(
            "id topic_id post_number user_id created_at raw post_type action_code",
            f"1,1,1,2,{T},One,1,",
            f"2,1,2,2,{T + 1},Two,2,",
            f"3,1,3,2,{T + 2},No,2,closed.enabled",
            f"4,1,4,2,{T + 3},No,4,",
            f"5,2,1,2,{T + 4},No,1,",
        ),
        "topics.csv": table("id title category_id visible", "1,a,1,f", "2,b,2,t"),
        "categories.csv": table("id name read_restricted", "1,A,f", "2,B,t"),
        "chat_messages.csv": table("id user_id created_at message", f"9,2,{T},No"),
    },
    "Mattermost": {
        "posts.csv": table(
            "id create_at user_id channel_id message", f"a,{T},u,c,One", f"b,{T + 1},u,c,Two", f"c,{T + 2},u,d,No"
        ),
        "channels.csv": table("id type display_name team_id", "c,O,A,t", "d,P,B,t"),
    },
    "Mattermost's bulk export": {
        "import.jsonl": "\n".join(
            json.dumps({"type": kind, kind: {"team": "t", "user": "ana", "create_at": T} | fields})
            for kind, fields in [
                ("channel", {"name": "open", "type": "O", "user": None, "create_at": None}),
                *[
                    (
                        kind,
                        {"channel": to, "message": own, "replies": [{"user": "b", "create_at": T + 1, "message": re}]},
                    )
                    for kind, to, own, re in [
                        ("post", "open", "One", "Two"),
                        ("post", "shut", "No", "No"),
                        ("direct_post", None, "No", "No"),
                    ]
                ],
            ]
        )
    },
    "Zulip": {
        "m.json": events(zulip(1, "One", type="stream"), zulip(2, "Two", type="stream"), zulip(3, "No", type="private"))
    },
    "Zulip's organisation export": ZULIP_EXPORT,
    "WordPress's API": WORDPRESS_API,
    "Element": {
        "room.json": events(
            event(1, content={"body": "One"}),
            event(2, content={"body": "Two"}),
            event(3, content={"body": "No", "m.relates_to": {"rel_type": "m.replace", "event_id": "$2"}}),
            event(4, content={"body": "No"}),
            event(5, "m.room.redaction", redacts="$4"),
        )
    },
    "Teams": {
        "m.json": events(
            teams(1, "One"), teams(2, "Two"), teams(3, "No", chatId="19:x"), teams(4, "No", deletedDateTime=T)
        )
    },
    "Messenger": {
        "message_1.json": events(
            {"sender_name": "Ana", "timestamp_ms": T * 1000, "content": "One"},
            {"sender_name": "Ana", "timestamp_ms": T * 1000 + 1, "content": "Two"},
            {"sender_name": "Ana", "timestamp_ms": T * 1000 + 2, "content": "No", "is_unsent": True},
        )
    },
    "YouTube": {
        "c.csv": table(
            "cid text time author channel time_parsed", f"a,One,now,Ana,UC1,{T}", f"a.b,Two,now,B,UC2,{T + 1}"
        )
    },
    "GitHub": {
        "c.csv": table(
            "id user.login author_association created_at body", f"1,a,NONE,{T},One", f"2,b,OWNER,{T + 1},Two"
        )
    },
}


@pytest.mark.parametrize("software", profiles())
def test_only_what_the_software_shows_in_public_is_read(software):
    assert values(read(EXPORTS[software]), "text") == ["One", "Two"]


@pytest.mark.parametrize("zero", ["0.0", "0.00E+00"])
def test_a_state_counts_however_a_spreadsheet_writes_its_number(zero):
    posts = table("poster_id post_time post_text post_visibility", f"2,{T},One,1.0", f"2,{T + 1},No,{zero}")
    assert values(read(posts), "text") == ["One"]


def test_a_missing_table_of_permissions_is_named():
    assert "forumpermissions" in notes(read({"mybb_posts.csv": EXPORTS["MyBB"]["mybb_posts.csv"]}))
    assert "closed" not in notes(read(EXPORTS["phpBB"]))


def test_a_profile_leaves_other_tables_alone():
    community = read(table("id by date post_type channel", f"1,t1_ana,{T},4,Soil"))
    assert values(community, "author_id", "section") == [("t1_ana", "Soil")]


def test_hidden_and_removed_posts_stay_without_their_words():
    posts = table(
        "id topic_id post_number user_id created_at raw hidden deleted_at deleted_by_id",
        f"1,1,1,2,{T},No @ana,t,,",
        f"2,1,2,2,{T + 1},No,f,{T},9",
        f"3,1,3,2,{T + 2},No,f,{T},2",
    )
    assert values(read(posts), "moderation", "text", "mentions") == [("hidden", None, None), ("removed", None, None)]


def test_a_whisper_with_its_topics_number_does_not_make_the_topic_private():
    posts = table("id topic_id post_number user_id created_at raw post_type", f"1,2,1,2,{T},Hi,1", f"2,2,2,2,{T},No,4")
    flags = table("post_id user_id post_action_type_id", "1,3,4")
    community = read({"posts.csv": posts, "post_actions.csv": flags})
    assert values(community, "text", "moderation") == [("Hi", "flagged")]
    assert values(community, "kind", table="reactions") == []


def test_stack_exchange_keeps_accepted_answers_comments_and_tags():
    posts = table(
        "Id PostTypeId CreationDate OwnerUserId ParentId AcceptedAnswerId Tags",
        f"1,1,{T},2,,2,<soil><beans>",
        f"2,2,{T + 1},3,1,,",
    )
    comments = table("Id PostId Score Text CreationDate UserId", f"1,2,0,Thanks,{T + 2},2")
    community = read({"Posts.csv": posts, "Comments.csv": comments})
    assert values(community, "thread_id", "parent_id", "is_accepted", "is_comment", "tags") == [
        ("1", None, None, False, ["soil", "beans"]),
        ("1", "1", True, False, None),
        ("1", "2", None, True, None),
    ]


def test_messengers_escaped_bytes_become_letters():
    garbled = "Zoë".encode().decode("latin-1")
    community = read({"m.json": events({"sender_name": garbled, "timestamp_ms": T * 1000, "content": garbled})})
    assert values(community, "author_id", "text") == [("Zoë", "Zoë")]


def test_an_update_takes_out_a_thread_that_was_deleted_since():
    export = EXPORTS["XenForo"]
    before = read(export | {"xf_thread.csv": export["xf_thread.csv"].replace("deleted", "visible")})
    assert values(before, "text") == ["One", "Two", "No"]
    newer = export | {"xf_post.csv": "\n".join(export["xf_post.csv"].splitlines()[:2])}
    assert values(batch_of(newer).community([before]), "text") == ["One", "Two"]


def test_a_preview_shows_the_mapping_that_the_reader_uses():
    export = EXPORTS["Vanilla"]
    (shown,) = preview(file_of(export["GDN_Discussion.csv"], "GDN_Discussion.csv"), Reading())
    assert (shown.mapping["title"], shown.missing, shown.has_header) == ("Name", (), True)
    assert read(export, map=shown.mapping).digest == read(export).digest


def test_a_first_row_of_data_is_not_called_a_header():
    assert not preview(file_of("ana,2024-01-01,Hello\nben,2024-01-02,Hi\n"), Reading())[0].has_header
