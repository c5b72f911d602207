"""What each software's own schema or reference says of its rows. The rows are made up."""

import json

import pytest

from socroles_core.errors import InputError
from tests.readers.table.helpers import notes, read, values

T = 1_700_000_000
COMMENT = "CommentID,DiscussionID,InsertUserID,DateInserted,Body"
DISCUSSION = "DiscussionID,CategoryID,InsertUserID,DateInserted,Name,Body"


def files(**records):
    return {f"{name}.json": json.dumps(content) for name, content in records.items()}


def lines(*rows):
    return "\n".join(rows) + "\n"


def test_vanilla_leaves_out_deleted_comments_escalations_and_redirects():
    comments = lines(
        f"{COMMENT},parentRecordType,DateDeleted",
        f"1,1,3,{T + 1},Two,discussion,",
        f"2,,3,{T + 2},No,escalation,",
        f"3,1,3,{T + 3},No,discussion,2024-01-01 10:00:00",
    )
    discussions = lines(f"{DISCUSSION},Type", f"1,1,2,{T},a,One,", f"2,1,2,{T},Moved,No,redirect")
    assert values(read({"Comment.csv": comments, "Discussion.csv": discussions}), "text") == ["One", "Two"]


def test_vanillas_comments_need_their_discussions_to_tell_what_is_closed():
    export = {"Comment.csv": lines(COMMENT, f"1,1,3,{T},Hi"), "Category.csv": lines("CategoryID,Name", "1,A")}
    assert "Discussion" in notes(read(export))


def test_vanillas_roles_open_a_category_before_they_had_types_and_name_the_staff():
    export = {
        "Discussion.csv": lines(DISCUSSION, f"1,1,2,{T},a,One", f"2,2,3,{T},b,No"),
        "Category.csv": lines("CategoryID,Name,PermissionCategoryID", "1,A,1", "2,B,2"),
        "Permission.csv": lines("RoleID,JunctionID,Vanilla.Discussions.View", "8,1,1", "8,2,0", "32,2,1"),
        "Role.csv": lines("RoleID,Name", "8,Member", "32,Moderator"),
    }
    assert values(read(export), "text") == ["One"]
    export |= {
        "Role.csv": lines("RoleID,Name,Type", "8,Member,member", "32,Moderator,moderator"),
        "UserRole.csv": lines("UserID,RoleID", "2,8", "3,32"),
        "User.csv": lines("UserID,Name,DateInserted,Admin", f"2,Ana,{T},0", f"3,Ben,{T},0"),
    }
    assert values(read(export), "name", "is_staff", table="members") == [("Ana", False), ("Ben", True)]


@pytest.mark.parametrize(
    ("form", "body"),
    [
        (
            "Rich",
            [
                {"insert": {"embed-external": {"data": {"bodyRaw": [{"insert": "No"}]}}}},
                {"insert": "Thanks "},
                {"insert": {"mention": {"name": "Ana", "userID": 2}}},
                {"insert": "\nBye\n"},
            ],
        ),
        (
            "rich2",
            [
                {"type": "rich_embed_card", "embedData": {"bodyRaw": [{"text": "No"}]}, "children": [{"text": ""}]},
                {"type": "p", "children": [{"text": "Thanks "}, {"type": "@", "name": "Ana", "children": []}]},
                {"type": "p", "children": [{"text": "Bye"}]},
            ],
        ),
    ],
)
def test_vanillas_rich_posts_become_their_own_words(form, body):
    row = {"CommentID": 1, "DiscussionID": 1, "InsertUserID": 3, "DateInserted": T, "Body": json.dumps(body)}
    plain = {"CommentID": 2, "DateInserted": T + 1, "Body": "[not JSON", "Format": form}
    community = read(files(Comment=[row | {"Format": form}, row | plain]))
    assert values(community, "text") == ["Thanks @Ana\nBye", "[not JSON"]


def test_a_moodle_forum_that_students_cannot_see_is_private():
    export = {
        "mdl_forum_posts.csv": lines(
            "id,discussion,parent,userid,created,message", f"1,1,0,2,{T},One", f"2,2,0,2,{T},No"
        ),
        "mdl_forum_discussions.csv": lines("id,forum,name,firstpost", "1,5,a,1", "2,6,b,2"),
        "mdl_forum.csv": lines("id,course,name", "5,1,Questions", "6,1,Teachers"),
        "mdl_modules.csv": lines("id,name,visible", "9,forum,1", "10,quiz,1"),
        "mdl_course_modules.csv": lines("id,module,instance,visible", "1,9,5,1", "2,9,6,0", "3,10,5,0"),
    }
    assert values(read(export), "text", "section") == [("One", "Questions")]


def test_answers_to_a_canvas_prompt_do_not_answer_each_other():
    header = "topic_id,topic_author_id,post_id,post_parent_id,post_author_id,post_message,post_timestamp"
    posts = lines(header, f"7,9,1,,2,One,{T}", f"7,9,2,,3,Two,{T + 1}", f"7,9,3,2,2,Three,{T + 2}")
    assert values(read(posts), "parent_id") == ["topic-7", "topic-7", "2"]


def test_replies_to_a_deleted_canvas_entry_stay():
    def entry(number, **more):
        return {"id": number, "parent_id": None, "created_at": T + number, "rating_sum": None} | more

    reply = entry(3, parent_id=2, user_id=5, message="Two")
    view = [entry(1, user_id=4, message="One"), entry(2, deleted=True, replies=[reply])]
    assert values(read(files(topic={"view": view})), "text") == ["One", "Two"]


def test_stack_exchanges_comments_go_with_a_deleted_answer_or_a_wiki():
    posts = lines(
        "Id,PostTypeId,ParentId,CreationDate,DeletionDate,OwnerUserId,Body",
        f"1,1,,{T},,2,One",
        f"2,2,1,{T},{T + 9},,",
        f"3,5,,{T},,2,No",
    )
    comments = lines("Id,PostId,Score,Text,CreationDate,UserId", f"1,2,0,No,{T},3", f"2,3,0,No,{T},3")
    assert values(read({"Posts.csv": posts, "Comments.csv": comments}), "text") == ["One"]


def test_mattermost_names_its_missing_channels_and_credits_nobody_with_a_webhooks_posts():
    def post(number, text, **more):
        return {"id": f"p{number}", "create_at": T + number, "user_id": "u", "channel_id": "c", "message": text} | more

    posts = [post(1, "One"), post(2, "No", props={"from_webhook": "true"}), post(3, "No", type="burn_on_read")]
    community = read(files(posts=posts))
    assert values(community, "text") == ["One"]
    assert "channels" in notes(community)


def test_mattermosts_bulk_export_has_notices_among_its_replies_and_names_its_administrators():
    reply = {"user": "ben", "create_at": T + 1, "message": "Two", "type": ""}
    replies = [reply, reply | {"create_at": T + 2, "message": "No", "type": "system_add_to_channel"}]
    records = [
        ("channel", {"team": "t", "name": "c", "type": "O"}),
        ("user", {"username": "ben", "roles": "system_admin system_user"}),
        ("post", {"team": "t", "channel": "c", "user": "ana", "create_at": T, "message": "One", "replies": replies}),
    ]
    community = read({"import.jsonl": lines(*(json.dumps({"type": kind, kind: own}) for kind, own in records))})
    assert values(community, "text") == ["One", "Two"]
    assert values(community, "member_id", "is_staff", table="members") == [("ana", False), ("ben", True)]
    assert "closed" not in notes(community)


def zulip(number, content, **more):
    sender = {"sender_id": number, "sender_full_name": f"Ana {number}", "sender_email": "a@example.org"}
    place = {"type": "stream", "stream_id": 1, "display_recipient": "Garden", "subject": "Beans"}
    return {"id": number, "timestamp": T + number, "content": content} | sender | place | more


def test_zulips_list_of_channels_tells_the_private_ones():
    messages = {"messages": [zulip(1, "One"), zulip(2, "No", stream_id=2), zulip(3, "No", stream_id=3)]}
    streams = [{"stream_id": 1, "name": "a", "invite_only": False}, {"stream_id": 2, "name": "b", "invite_only": True}]
    assert values(read(files(messages=messages, streams={"streams": streams})), "text") == ["One"]
    assert "streams" in notes(read(files(messages=messages)))


def test_zulips_topics_mentions_and_own_bots():
    messages = [
        zulip(1, "Hi", sender_email="notification-bot@zulip.com"),
        zulip(2, '<p><span class="user-mention" data-user-id="1">@Ana 1</span></p>', subject="beans"),
        zulip(3, "@**Ana 2** and @_**Ana 1**"),
    ]
    community = read(files(messages=messages))
    assert values(community, "thread_id", "mentions") == [("Beans", None), ("Beans", ["1"]), ("Beans", ["2"])]
    assert values(community, "is_bot", table="members") == [True, None, None]


ZULIP_EXPORT = files(
    realm={
        "zerver_stream": [
            {"name": "a", "recipient": 20, "invite_only": False},
            {"name": "b", "recipient": 21, "invite_only": True},
        ],
        "zerver_userprofile_crossrealm": [{"id": 1, "email": "notification-bot@example.org"}],
        "zerver_reaction": [{"id": 1, "user_profile": 2, "message": 1, "emoji_name": "tada"}],
    },
    messages={
        "zerver_message": [
            {"id": own, "sender": own, "recipient": to, "date_sent": T + own, "subject": topic, "content": text}
            for own, to, topic, text in [
                (1, 20, "Hi", "One"),
                (2, 20, "hi", "Two"),
                (3, 21, "a", "No"),
                (4, 9, "", "No"),
            ]
        ]
    },
)


def test_zulips_organisation_export_has_topics_bots_and_reactions():
    community = read(ZULIP_EXPORT)
    assert values(community, "text", "thread_id") == [("One", "20/hi"), ("Two", "20/hi")]
    assert values(community, "member_id", "is_bot", table="members")[0] == ("1", True)
    assert values(community, "member_id", "message_id", "kind", table="reactions") == [("2", "1", "like")]


def test_teams_private_channels_blocked_messages_and_mentions():
    def message(number, text, channel="c1", **more):
        return {
            "id": str(number),
            "messageType": "message",
            "createdDateTime": T + number,
            "from": {"user": {"id": f"u{number}", "displayName": f"Lind, Ana {number}"}},
            "body": {"contentType": "html", "content": text},
            "channelIdentity": {"channelId": channel},
        } | more

    messages = [
        message(1, "One"),
        message(2, '<at id="0">Lind, Ana 1</at> hi'),
        message(3, "No", policyViolation={"dlpAction": "blockAccess"}),
        message(4, "No", "c2"),
    ]
    channels = [
        {"id": "c1", "displayName": "General", "membershipType": "standard"},
        {"id": "c2", "displayName": "Board", "membershipType": "private"},
    ]
    community = read(files(messages={"value": messages}, channels={"value": channels}))
    assert values(community, "text", "mentions", "moderation", "section") == [
        ("One", None, None, "General"),
        ("Lind, Ana 1 hi", ["u1"], None, "General"),
        (None, None, "hidden", "General"),
    ]


def test_element_keeps_the_authors_last_edit_and_no_reply_that_is_only_a_fallback():
    def event(number, body, sender="@ana:example.org", **more):
        own = {"type": "m.room.message", "sender": sender, "origin_server_ts": T + number, "event_id": f"${number}"}
        return own | {"content": {"msgtype": "m.text", "body": body} | more}

    def edit(body):
        return {"m.new_content": {"body": body}, "m.relates_to": {"rel_type": "m.replace", "event_id": "$1"}}

    def threaded(is_falling_back):
        relation = {"rel_type": "m.thread", "event_id": "$1", "m.in_reply_to": {"event_id": "$4"}}
        return {"m.relates_to": relation | {"is_falling_back": is_falling_back}}

    events = [
        event(1, "No"),
        event(2, "* One", **edit("One")),
        event(3, "* No", "@ben:example.org", **edit("No")),
        event(4, "Two"),
        event(5, "Three", **threaded(True)),
        event(6, "Four", **threaded(False)),
    ]
    assert values(read(files(room={"messages": events})), "text", "parent_id") == [
        ("One", None),
        ("Two", None),
        ("Three", "$1"),
        ("Four", "$4"),
    ]


def test_in_a_messenger_inbox_chats_of_two_are_private_and_groups_stay_apart():
    def chat(names, text, **more):
        messages = [{"sender_name": names[0], "timestamp_ms": (T + len(names)) * 1000, "content": text} | more]
        return json.dumps({"participants": [{"name": name} for name in names], "messages": messages})

    inbox = {
        "inbox/garden_1/message_1.json": chat("ABC", "One"),
        "inbox/choir_2/message_1.json": chat("ABCD", "No", is_taken_down=True),
        "inbox/ben_3/message_1.json": chat("AB", "No"),
    }
    assert values(read(inbox), "text", "section") == [("One", "garden_1"), (None, "choir_2")]
    assert values(read({"message_1.json": chat("AB", "One")}), "text") == ["One"]
    with pytest.raises(InputError, match="private message: 2"):
        read({"ben/message_1.json": chat("AB", "No"), "cy/message_1.json": chat("AC", "No")})


def test_youtubes_held_comments_are_left_out_and_each_comment_opens_its_own_thread():
    def comment(own_id, number, status="published", **more):
        snippet = {"authorDisplayName": own_id, "textDisplay": "Hi", "publishedAt": T + number, "videoId": "v"}
        return {"id": own_id, "snippet": snippet | {"moderationStatus": status} | more}

    def thread(top, *replies):
        return {"id": top["id"], "snippet": {"videoId": "v", "topLevelComment": top}, "replies": {"comments": replies}}

    items = [
        thread(comment("a", 1), comment("a.b", 2, parentId="a"), comment("a.c", 3, "likelySpam", parentId="a")),
        thread(comment("d", 4)),
        thread(comment("e", 5, "heldForReview")),
    ]
    assert values(read(files(page={"items": items})), "message_id", "thread_id") == [
        ("a", "a"),
        ("a.b", "a"),
        ("d", "d"),
    ]


def test_a_youtube_author_is_their_channel_whatever_their_name():
    comments = lines("cid,text,author,channel,time_parsed", f"a,Hi,Ana,UC1,{T}", f"b,Hi,Ana,UC2,{T + 1}")
    assert values(read(comments), "author_id") == ["UC1", "UC2"]


def test_a_draft_pull_request_is_public():
    pulls = lines("id,user.login,author_association,created_at,body,draft", f"1,ana,NONE,{T},One,true")
    assert values(read(pulls), "text") == ["One"]


WORDPRESS_API = files(
    comments=[
        {"id": own, "post": 70, "parent": 0, "author": 0, "author_name": f"Guest {own}", "status": status}
        | {"date": T + 7200, "date_gmt": T + own, "content": {"rendered": f"<p>{text}</p>"}}
        for own, text, status in [(1, "One", "approved"), (2, "Two", "approved"), (3, "No", "hold")]
    ]
)


def test_wordpresss_api_keeps_guests_apart_and_times_in_utc():
    community = read(WORDPRESS_API)
    assert values(community, "author_id", "thread_id", "text") == [("Guest 1", "70", "One"), ("Guest 2", "70", "Two")]
    assert values(community, "created_at")[0].timestamp() == T + 1


@pytest.mark.parametrize(("column", "cell"), [("post", "70"), ("post.body", "The post above")])
def test_the_post_that_each_comment_repeats_is_not_its_text(column, cell):
    rows = (f"ana,{T + number},{cell},{text}" for number, text in enumerate(["One", "Two", "Three"]))
    assert values(read(lines(f"author,date,{column},content.rendered", *rows)), "text") == ["One", "Two", "Three"]


@pytest.mark.parametrize(
    ("column", "no", "yes"),
    [(column, "false", "true") for column in ("removed", "dead", "confidential", "internal")]
    + [("date_deleted", "", "2024-01-01")],
)
def test_other_softwares_marks_of_what_is_not_public(column, no, yes):
    table = lines(f"author,date,text,{column}", f"ana,{T},One,{no}", f"ana,{T + 1},No,{yes}")
    assert values(read(table), "text") == ["One"]
