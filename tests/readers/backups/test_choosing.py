"""Which tables of a database are read, and what is made of them."""

import sqlite3
from contextlib import closing

import pytest

from socroles_core import library
from socroles_core.errors import InputError
from socroles_core.readers import read
from socroles_core.readers.table import preview_databases
from socroles_core.settings import Reading
from tests.readers.backups.forums import DISCOURSE, discourse_backup, opened, statements
from tests.readers.exports import by_text, pick, reactions, rows, written
from tests.readers.table.helpers import file_of, notes, values
from tests.readers.table.helpers import read as read_tables
from tests.readers.table.test_profiles import EXPORTS, T, table

HOME_MADE = {
    "entries": table("id wer wann inhalt wer_ip", f"1,ana,{T},One,SECRET", f"2,ben,{T + 1},Two,SECRET"),
    "letters": table("id author created_at text", f"1,ana,{T},SECRET"),
    "accounts": table("id login passwd mail_address", "1,ana,SECRET,SECRET"),
}


def tables_of(software, prefix=""):
    return {prefix + name.removesuffix(".csv"): content for name, content in EXPORTS[software].items()}


def sqlite_file(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)
    return path


@pytest.mark.parametrize("software", ["phpBB", "XenForo", "MyBB", "Vanilla", "WordPress", "Discourse"])
def test_a_database_gives_what_its_tables_give_as_files(mariadb, postgres, tmp_path, software):
    sql, expected = statements(tables_of(software, "my_")), read_tables(EXPORTS[software])
    assert values(expected, "text") == ["One", "Two"]
    assert opened(tmp_path, mariadb(sql)()).digest == expected.digest
    assert opened(tmp_path, postgres(sql)()).digest == expected.digest
    assert read(sqlite_file(tmp_path / "forum.db", sql)).digest == expected.digest


def test_discourses_backup_tells_of_answers_moderation_tags_and_likes(postgres, tmp_path):
    community = opened(tmp_path, discourse_backup(postgres(DISCOURSE)()), "forum.tar.gz")
    fields = ("author_id", "thread_id", "kind", "is_accepted", "moderation", "tags", "mentions", "text")
    assert {key: pick(row, *fields) for key, row in rows(community).items()} == {
        "10": ("1", "1", "thread", False, "flagged", ["flowers", "pruning"], None, "When to prune?"),
        "11": ("2", "1", "reply", True, None, None, ["ana"], "In March, @ana."),
        "13": ("2", "1", "reply", False, "removed", None, None, None),
    }
    assert reactions(community) == {("1", "11", "like")}


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("UPDATE posts SET deleted_at = now(), deleted_by_id = user_id WHERE id = 11", {"10", "13", "20"}),
        ("UPDATE topics SET category_id = 2 WHERE id = 1", {"20"}),
        ("UPDATE topics SET category_id = NULL, archetype = 'private_message' WHERE id = 1", {"20"}),
    ],
)
def test_the_next_backup_takes_out_what_has_become_private_or_deleted(postgres, tmp_path, change, left):
    more = """INSERT INTO topics (id, title, category_id) VALUES (5, 'Beans', 1);
    INSERT INTO posts (id, user_id, topic_id, post_number, cooked, created_at)
    VALUES (20, 1, 5, 1, 'Hi', '2024-02-01');"""
    library.save_community(opened(tmp_path, postgres(DISCOURSE)()), tmp_path / "forum.socroles")
    (tmp_path / "next.sql").write_bytes(postgres(f"{DISCOURSE}{more}{change};")())
    assert rows(read(tmp_path / "forum.socroles", tmp_path / "next.sql")).keys() == left


def test_other_software_tells_of_moderation_and_tags_too(tmp_path):
    def marks(tables):
        return values(opened(tmp_path, statements(tables)), "moderation", "tags", "text")

    assert marks(
        {
            "xf_post": table(
                "post_id thread_id user_id post_date message message_state position",
                f"1,1,2,{T},One,visible,0",
                f"2,1,2,{T + 1},No,deleted,1",
                f"3,1,2,{T + 2},No,deleted,1",
            ),
            "xf_thread": table("thread_id node_id title", "1,1,a"),
            "xf_deletion_log": table("content_type content_id delete_user_id", "post,2,9", "post,3,2"),
            "xf_tag": table("tag_id tag", "7,roses"),
            "xf_tag_content": table("content_type content_id tag_id", "thread,1,7"),
        }
    ) == [(None, ["roses"], "One"), ("removed", None, None)]
    reports = {"mybb_reportedcontent": table("rid id reportstatus type", "1,2,0,post", "2,1,0,profile")}
    assert marks(tables_of("MyBB") | reports) == [(None, None, "One"), ("flagged", None, "Two")]
    terms = {
        "wp_terms": table("term_id name", "1,roses", "2,News"),
        "wp_term_taxonomy": table("term_taxonomy_id term_id taxonomy", "5,1,post_tag", "6,2,category"),
        "wp_term_relationships": table("object_id term_taxonomy_id", "1,5", "1,6"),
    }
    assert marks(tables_of("WordPress") | terms) == [(None, ["roses"], "One"), (None, None, "Two")]


def test_of_several_sites_in_one_database_only_one_is_read(tmp_path):
    old = {"old_posts": table("post_id topic_id poster_id post_time post_text", f"1,1,9,{T},Old")}
    old["old_topics"] = table("topic_id topic_title", "1,a")
    sql = statements(tables_of("phpBB") | old)
    community = opened(tmp_path, sql)
    assert values(community, "text") == ["One", "Two"]
    assert 'not "old_posts"' in notes(community)
    assert values(opened(tmp_path, sql, tables="old_posts"), "text") == ["Old"]


def test_a_backup_may_have_a_file_for_each_table(tmp_path):
    files = {f"{name}.sql": statements({name: content}) for name, content in tables_of("phpBB").items()}
    assert values(read(written(tmp_path / "tables", files)), "text") == ["One", "Two"]


def test_posts_without_the_table_that_tells_private_ones_are_refused(tmp_path):
    tables = tables_of("Discourse")
    del tables["topics"]
    with pytest.raises(InputError, match='table "topics", which tells private'):
        opened(tmp_path, statements(tables))


def test_unknown_software_is_read_only_as_the_user_maps_it(tmp_path):
    sql = statements(HOME_MADE)
    with pytest.raises(InputError, match=r'"entries", "letters".*tables=NAME'):
        opened(tmp_path, sql)
    with pytest.raises(InputError, match=r'among "id", "wer", "wann", "inhalt"\.'):
        opened(tmp_path, sql, tables="entries")
    mapped = {"author": "wer", "created_at": "wann"}
    assert values(opened(tmp_path, sql, map=mapped), "author_id", "text") == [("1", "One"), ("ben", "Two")]
    with pytest.raises(InputError, match='no column "wer_ip"'):
        opened(tmp_path, sql, tables="entries", map=mapped | {"title": "wer_ip"})


def test_a_preview_has_the_names_of_harmless_columns_and_no_rows():
    files = [file_of(statements(HOME_MADE))]
    assert preview_databases(files, Reading()) == (["accounts", "entries", "letters"], [])
    _, tables = preview_databases(files, Reading(tables="entries"))
    assert [table.columns for table in tables] == [("id", "wer", "wann", "inhalt"), ("id", "login")]
    assert all(table.rows.empty for table in tables)


def test_an_unknown_forums_private_threads_stay_out(tmp_path):
    tables = {
        "posts": table("id thread_id author created_at text", f"1,1,ana,{T},One", f"2,2,ana,{T},No"),
        "threads": table("id title is_private", "1,a,0", "2,b,1"),
        "private_messages": table("id author created_at text", f"3,ana,{T},No"),
    }
    assert values(opened(tmp_path, statements(tables)), "text") == ["One"]
    with pytest.raises(InputError, match='"messages", "posts"'):
        opened(tmp_path, statements(tables | {"messages": tables["private_messages"]}))


def test_an_sqlite_file_is_left_as_it_is_and_nothing_in_it_runs(tmp_path):
    sql = f"""PRAGMA journal_mode = WAL;
    CREATE TABLE posts (author, created_at, text, picture BLOB, title AS (upper(text)));
    INSERT INTO posts VALUES ('ana', {T}, 'One', x'ff00');
    CREATE VIEW comments AS WITH RECURSIVE n(author) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n;
    CREATE VIRTUAL TABLE search USING fts5(author, created_at, text);"""
    path = sqlite_file(tmp_path / "a #1?.db", sql)
    before = path.read_bytes()
    assert values(read(path), "text", "title") == [("One", None)]
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
    for end in (100, 4096, len(before) - 4096, len(before) - 1):
        with pytest.raises(InputError, match="cut-off"):
            opened(tmp_path, before[:end], "cut.db")


def test_an_sqlite_file_whose_latest_changes_are_elsewhere_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "forum.db")) as database:
        database.executescript("PRAGMA journal_mode = WAL;" + statements(tables_of("phpBB")))
        with pytest.raises(InputError, match="in use"):
            read(tmp_path / "forum.db")


def test_a_database_or_script_among_an_exports_files_is_passed_over(tmp_path):
    files = {"posts.csv": table("author date text", f"ana,{T},One"), "schema.sql": "CREATE TABLE a (author, date);"}
    sqlite_file(written(tmp_path / "export", files) / "cache.db", statements(HOME_MADE))
    assert by_text(read(tmp_path / "export")).keys() == {"One"}
    with pytest.raises(InputError, match="SQL without any rows"):
        read(tmp_path / "export/schema.sql")
