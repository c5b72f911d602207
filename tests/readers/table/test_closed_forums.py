"""The less usual ways in which forum software closes a section. The rows are made up."""

from tests.readers.table.helpers import notes, read, values
from tests.readers.table.test_profiles import EXPORTS, T, table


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
