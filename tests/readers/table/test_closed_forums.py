"""The less usual ways in which forum software closes a section. The rows are made up."""

import json

import pytest

from socroles_core.readers.table.databases import Databases
from socroles_core.settings import Reading
from tests.readers.backups.forums import statements
from tests.readers.table.helpers import file_of, notes, read, values
from tests.readers.table.test_profiles import EXPORTS, T, event, events, table, teams


def test_an_inactive_mybb_forum_is_closed_with_all_below_it():
    export = {
        "posts.csv": table("pid tid fid uid dateline message", f"1,1,1,2,{T},One", f"2,2,3,2,{T},No"),
        "forums.csv": table("fid name pid active", "1,A,0,1", "2,B,0,0", "3,C,2,1"),
    }
    assert values(read(export), "text") == ["One"]


def test_a_xenforo_node_is_closed_where_members_see_titles_only():
    header = "content_type content_id user_group_id user_id permission_id permission_value"
    rights = {"xf_permission_entry_content.csv": table(header, "node,2,2,0,viewContent,reset")}
    assert values(read(EXPORTS["XenForo"] | rights), "text") == ["One", "Two"]


def test_wordpress_comments_are_as_private_as_what_they_are_under_whatever_its_type():
    header = "comment_ID comment_post_ID comment_author comment_date comment_content"
    comments = {"wp_comments.csv": table(header, f"1,1,Ben,{T},One", f"2,2,Ben,{T},No")}
    header = "ID post_author post_date post_content post_status post_type"
    posts = {"wp_posts.csv": table(header, f"1,2,{T},Spade,publish,product", f"2,2,{T},Rake,private,product")}
    assert values(read(comments | posts), "text") == ["One"]
    assert "WordPress's posts" in notes(read(comments))


WP_POSTS = "ID post_author post_date post_content post_status post_type post_parent post_password"
WP_COMMENTS = "comment_ID comment_post_ID comment_author comment_date comment_content comment_type"


@pytest.mark.parametrize(
    "closed", ["publish,forum,0,sesame", "hidden,forum,0,", "trash,forum,0,", "publish,group_board,0,"]
)
def test_a_closed_bbpress_forum_closes_all_below_it(closed):
    below = [f"3,1,{T},No,publish,forum,2,", f"4,1,{T},No,publish,topic,3,", f"5,1,{T},No,publish,reply,4,"]
    posts = table(WP_POSTS, f"1,1,{T},One,publish,topic,0,", f"2,1,{T},No,{closed}", *below)
    assert values(read({"wp_posts.csv": posts}), "text") == ["One"]


def test_only_the_listed_types_of_wordpress_posts_and_comments_are_public():
    posts = [
        f"1,1,{T},One,publish,post,0,",
        f"2,1,{T},No,publish,letter,0,",
        f"3,1,{T},No,inherit,attachment,2,",
        f"4,1,{T},No,draft,post,0,",
        f"5,1,{T},No,inherit,attachment,4,",
        f"6,1,{T},No,inherit,attachment,1,",
    ]
    comments = [f"1{post},{post},Ben,{T + 1},No,comment" for post in (2, 3, 5, 9)]
    comments += [f"21,1,Ben,{T + 1},No,editorial-comment", f"22,6,Ben,{T + 2},Two,"]
    export = {"wp_posts.csv": table(WP_POSTS, *posts), "wp_comments.csv": table(WP_COMMENTS, *comments)}
    assert values(read(export), "text") == ["One", "Two"]


def test_bbpress_guests_go_by_their_names_and_no_other_metadata_is_taken():
    posts = table(WP_POSTS, *(f"{own},0,{T + own},Hi,publish,topic,0," for own in (1, 2, 3)))
    names = ["1,_bbp_anonymous_name,Ana", "1,_bbp_author_ip,192.0.2.1", "2,_bbp_anonymous_name,Ben"]
    export = {"wp_posts": posts, "wp_postmeta": table("post_id meta_key meta_value", *names)}
    assert values(read(export), "author_id") == ["Ana", "Ben", None]
    assert values(read(posts + f"4,7,{T + 4},Hi,publish,topic,0,\n"), "author_id") == [None, None, None, "7"]
    databases = Databases([file_of(statements(export))], Reading())
    with databases.sheets(databases.choice()) as sheets:
        assert sheets[1].column("meta_value").to_pylist() == ["Ana", "Ben"]


def condition(kind):
    return '"' + json.dumps({"op": "&", "c": [{"type": kind, "id": 3}]}).replace('"', '""') + '"'


@pytest.mark.parametrize(
    ("change", "is_closed"),
    [
        ({}, False),
        ({"course": "0,1,0,0"}, True),
        ({"course": "1,3,0,0"}, True),
        ({"module": ",0,1"}, True),
        ({"module": f"{condition('group')},0,0"}, True),
        ({"module": f"{condition('date')},0,0"}, False),
        ({"section": "0,"}, True),
        ({"section": f"1,{condition('profile')}"}, True),
        ({"discussion": "4,0", "module": ",1,0"}, True),
        ({"discussion": "4,0", "module": ",2,0"}, False),
        ({"discussion": "-1,0", "module": ",1,0"}, False),
        ({"discussion": "4,0", "course": "1,1,1,1"}, True),
        ({"discussion": f"-1,{T + 99}"}, True),
    ],
)
def test_a_moodle_discussion_is_private_unless_all_students_can_see_it(change, is_closed):
    second = {"course": "1,1,0,0", "module": ",0,0", "section": "1,", "discussion": "-1,0"} | change
    export = {
        "forum_posts": table("id discussion parent userid created message", f"1,1,0,2,{T},One", f"2,2,0,2,{T + 1},Two"),
        "forum_discussions": table(
            "id course forum name firstpost groupid timestart", "1,1,5,a,1,-1,0", f"2,2,6,b,2,{second['discussion']}"
        ),
        "course": table("id visible category groupmode groupmodeforce", "1,1,1,0,0", f"2,{second['course']}"),
        "course_categories": table("id visible parent", "1,1,0", "2,0,0", "3,1,2"),
        "course_sections": table("id visible availability", "1,1,", f"2,{second['section']}"),
        "course_modules": table(
            "course section module instance visible availability groupmode deletioninprogress",
            "1,1,9,5,1,,0,0",
            f"2,2,9,6,1,{second['module']}",
        ),
    }
    assert values(read(export), "text") == ["One", "Two"][: 2 - is_closed]


@pytest.mark.parametrize(
    ("overrides", "is_closed"),  # context, role and permission; 30 is the course, and 46 the second forum
    [
        ([], False),
        (["46,5,-1"], True),
        (["46,5,-1000"], True),
        (["46,6,-1"], False),  # guests alone are shut out
        (["30,5,-1"], True),
        (["30,5,-1", "46,5,1"], False),
        (["30,5,-1000", "46,5,1"], True),
    ],
)
def test_a_moodle_forum_is_private_where_students_are_denied_its_discussions(overrides, is_closed):
    rights = [f"{each},mod/forum:viewdiscussion" for each in ["1,5,1", "1,6,1", *overrides]]
    export = {
        "forum_posts": table("id discussion parent userid created message", f"1,1,0,2,{T},One", f"2,2,0,2,{T + 1},Two"),
        "forum_discussions": table("id forum name firstpost", "1,5,a,1", "2,6,b,2"),
        "course_modules": table("id module instance visible", "15,9,5,1", "16,9,6,1"),
        "context": table("id contextlevel instanceid path", "45,70,15,/1/3/45", "46,70,16,/1/30/46", "30,50,15,/1/30"),
        "role": table("id shortname archetype", "5,student,student", "6,guest,guest"),
        "role_capabilities": table("contextid roleid permission capability", *rights, "45,5,-1,mod/forum:replypost"),
    }
    assert values(read(export), "text") == ["One", "Two"][: 2 - is_closed]


@pytest.mark.parametrize("chat", ["19:a_b@unq.gbl.spaces", "48:notes", "19:listed@thread.v2"])
def test_a_teams_chat_of_two_is_private_beside_a_group_chat(chat):
    export = {
        "messages.json": events(teams(1, "One", chatId="19:abc@thread.v2"), teams(2, "No", chatId=chat)),
        "chats.json": json.dumps([{"id": "19:listed@thread.v2", "chatType": "oneOnOne", "createdDateTime": T}]),
    }
    assert values(read(export), "text") == ["One"]


def test_a_direct_chat_in_element_is_private():
    invitation = event(2, "m.room.member", room_id="!b", content={"membership": "invite", "is_direct": True})
    room = events(
        event(1, room_id="!a", content={"body": "One"}), invitation, event(3, room_id="!b", content={"body": "No"})
    )
    assert values(read({"room.json": room}), "text") == ["One"]
