"""A database of unknown software does not say which sections are public, so the user does."""

import pytest

from socroles_core import library
from socroles_core.errors import InputError
from socroles_core.readers import read
from socroles_core.readers.table import preview_databases
from socroles_core.settings import Reading
from tests.readers.backups.forums import opened, statements
from tests.readers.table.helpers import file_of, values
from tests.readers.table.helpers import read as read_tables
from tests.readers.table.test_profiles import T, table


def posts(column):
    return table(f"id {column} author created_at body", f"1,1,ana,{T},One", f"2,2,ben,{T + 1},SECRET")


BOARDS = {"x_posts": posts("id_board"), "x_boards": table("id_board name", "1,General", "2,Staff")}
LAYOUTS = {
    "x_posts:General": BOARDS,
    "post:General": {
        "post": posts("threadid"),
        "thread": table("threadid forumid title content", "1,7,a,Hi", "2,8,b,SECRET"),
        "forum": table("forumid title parentid", "7,General,-1", "8,Staff,-1"),
    },
    "ForumPosts:General (1)": {
        "ForumPosts": posts("CategoryId"),
        "Categories": table("Id Name CreatedAt", f"1,General,{T}", f"2,General,{T}"),
    },
    "messages:1": {"messages": posts("catid")},
    "posts:General": {
        "posts": table(
            "id parent_id forum author created_at body",
            f"1,,General,ana,{T},One",
            f"2,,Staff,ana,{T},SECRET",
            f"3,2,,ben,{T + 1},SECRET",
            f"4,3,,ana,{T + 2},SECRET",
        )
    },
}


@pytest.mark.parametrize("answer", LAYOUTS)
def test_of_several_sections_only_those_that_the_user_names_are_read(tmp_path, answer):
    sql, name = statements(LAYOUTS[answer]), answer.partition(":")[0]
    with pytest.raises(InputError, match=f"which of its sections are public.*tables={name}:NAME"):
        opened(tmp_path, sql, tables=name)
    offered, _ = preview_databases([file_of(sql)], Reading(tables=name))
    assert answer in offered and f"{name}:(none)" not in offered
    assert values(opened(tmp_path, sql, tables=answer), "text") == ["One"]


@pytest.mark.parametrize(
    "settings", [{"tables": "x_posts:*"}, {"tables": "x_posts:1,x_posts:2"}, {"private_messages": True}]
)
def test_all_sections_may_be_read(tmp_path, settings):
    assert values(opened(tmp_path, statements(BOARDS), **settings), "text") == ["One", "SECRET"]


def test_a_section_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(InputError, match=r'no section "Genral".*"General", "Staff"'):
        opened(tmp_path, statements(BOARDS), tables="x_posts:Genral")


def test_sections_are_asked_about_even_if_no_column_leads_to_them(tmp_path):
    with pytest.raises(InputError, match="sections are public"):
        opened(tmp_path, statements(BOARDS | {"x_posts": posts("wo")}))
    with pytest.raises(InputError, match="no column says"):
        opened(tmp_path, statements({"posts": posts("wo"), "tags": table("id name is_restricted", "1,a,0", "2,b,1")}))
    plain_tags = {"posts": posts("wo"), "tags": table("id name", "1,a", "2,b")}
    assert len(values(opened(tmp_path, statements(plain_tags)), "text")) == 2


def test_comments_lie_in_the_section_of_their_post(tmp_path):
    tables = {
        "posts": table("id forum_id title author created_at body", f"1,1,a,ana,{T},One", f"2,2,b,ana,{T},SECRET"),
        "comments": table(
            "id post_id author created_at body", f"7,1,b,{T + 1},Two", f"8,1,b,{T + 2},Three", f"9,2,b,{T},SECRET"
        ),
    }
    public = ["One", "Two", "Three"]
    assert values(opened(tmp_path, statements(tables), tables="posts:1,comments"), "text") == public
    for mark in ("is_private", "hidden"):
        forums = table(f"forum_id forum_name parent_id {mark}", "1,Open,,0", "2,Inner,3,0", "3,Staff,,1")
        assert values(read_tables(tables | {"forums": forums}), "text") == public


def test_an_update_takes_out_a_section_that_is_no_longer_named(tmp_path):
    library.save_community(opened(tmp_path, statements(BOARDS), tables="x_posts:*"), tmp_path / "a.socroles")
    updated = read(tmp_path / "a.socroles", tmp_path / "forum.sql", settings=Reading(tables="x_posts:General"))
    assert values(updated, "text") == ["One"]
