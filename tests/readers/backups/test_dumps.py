"""Dumps as the real programs write them must give back the cells that were put in."""

import gzip
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.common import silent
from socroles_core.errors import InputError
from socroles_core.readers.io.databases import is_database, outline_of, rows_of, scanner
from tests.readers.backups.forums import opened
from tests.readers.exports import by_text
from tests.readers.table.helpers import file_of

TEXTS = [
    'It\'s "so", C:\\new\\',
    "one\ntwo\r\nthree\tfour",
    "\\.\nCOPY public.notes (id) FROM stdin;\n\\N",
    "'),(99,'x'); -- /* $$ # `",
    "\nDELIMITER ;;\n-- PostgreSQL database dump complete\nCOMMIT;",
    "NULL",
    "",
    None,
]
EVERY_BYTE = bytes(range(256)).hex()
PHPBB = """#
# phpBB Backup Script
# Dump of tables for bb_
#
# Table: bb_posts
DROP TABLE IF EXISTS bb_posts;
CREATE TABLE `bb_posts` (
  `post_id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `topic_id` int(10) unsigned NOT NULL DEFAULT '0',
  `poster_id` int(10) unsigned NOT NULL DEFAULT '0',
  `post_time` int(11) unsigned NOT NULL DEFAULT '0',
  `post_text` mediumtext COLLATE utf8_bin NOT NULL,
  PRIMARY KEY (`post_id`),
  KEY `tid_post_time` (`topic_id`,`post_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8 COLLATE=utf8_bin;

INSERT INTO bb_posts (post_id, topic_id, poster_id, post_time, post_text) VALUES \
(1, 1, 2, 1700000000, '<t>It\\'s \\"wet\\"</t>'),(2, 1, 2, 1700000060, '<t>Still</t>');

# Table: bb_users
INSERT INTO bb_users (user_id, user_regdate, username) VALUES (2, 1600000000, 'ana');

"""


def cells(dump, table="notes", columns=("body",), encoding=None):
    file = file_of(dump, "dump.sql")
    assert is_database(file)
    (found,) = (each for each in outline_of(file, encoding, silent).tables if each.name == table)
    return [row[0] if len(row) == 1 else row for _, row in rows_of(file, {found: columns}, encoding, silent)]


def notes_table(texts, blob_type, spelled_text, spelled_blob):
    values = ("NULL" if text is None else spelled_text.format(text.encode().hex()) for text in texts)
    rows = (f"({number}, {spelled_blob.format(EVERY_BYTE)}, {value})" for number, value in enumerate(values))
    return f"CREATE TABLE notes (id int, picture {blob_type}, body text); INSERT INTO notes VALUES {', '.join(rows)};"


def in_postgres(postgres, texts):
    return postgres(notes_table(texts, "bytea", "convert_from('\\x{}', 'UTF8')", "'\\x{}'"))


def in_mariadb(mariadb, texts, more=""):
    return mariadb(notes_table(texts, "blob", "convert(x'{}' USING utf8mb4)", "x'{}'") + more)


def line_ends_aside(texts):
    return [text and text.replace("\r\n", "\n") for text in texts]


def test_each_form_of_pg_dump_gives_back_the_cells(postgres):
    dump = in_postgres(postgres, texts := [*TEXTS, "Grüße 🌱"])
    forms = ["--no-owner", "--inserts", "--column-inserts", "--rows-per-insert=3", "--data-only", "--clean --create"]
    for form in [*forms, "--quote-all-identifiers", "--inserts --on-conflict-do-nothing"]:
        assert line_ends_aside(cells(dump(*form.split()))) == line_ends_aside(texts), form


def test_each_form_of_mariadb_dump_gives_back_the_cells(mariadb):
    routines = """
DELIMITER ;;
CREATE PROCEDURE plant() BEGIN SELECT 1; INSERT INTO notes VALUES (99, NULL, 'No row'); END;;
CREATE TRIGGER planted AFTER DELETE ON notes FOR EACH ROW
BEGIN SELECT 1 INTO @a; INSERT INTO notes VALUES (1, 2, 3); END;;
DELIMITER ;
CREATE VIEW seen AS SELECT * FROM notes;"""
    dump = in_mariadb(mariadb, texts := [*TEXTS, "Grüße 🌱\0\x1a"], routines)
    forms = ["--routines", "--hex-blob", "--skip-extended-insert", "--complete-insert", "--compact", "--replace"]
    for form in [*forms, "--databases", "--insert-ignore", "--skip-quote-names", "--no-autocommit"]:
        assert cells(dump(form)) == texts, form
    assert cells(dump("--hex-blob"), columns=["picture"])[0].encode(errors="surrogateescape").hex() == EVERY_BYTE
    with pytest.raises(InputError, match="does not name its columns"):
        cells(dump("--no-create-info"))


# In Shift JIS, Big5 and GBK, the second byte of some letters is that of a backslash.
@pytest.mark.parametrize(
    ("in_mysql", "in_pg", "text"),
    [
        ("latin1", "WIN1252", "Grüße für 5 €"),
        ("latin2", "LATIN2", "Zażółć"),
        ("cp1251", "WIN1251", "Привет"),
        ("koi8r", "KOI8R", "Привет"),
        ("cp932", "SJIS", "表'ソ"),
        ("big5", "BIG5", "功'許"),
        ("gbk", "GBK", "癨'中文"),
    ],
)
def test_a_dump_is_read_in_the_character_set_that_it_declares(mariadb, postgres, in_mysql, in_pg, text):
    assert cells(in_mariadb(mariadb, [text, "b"])(f"--default-character-set={in_mysql}")) == [text, "b"]
    dump = in_postgres(postgres, [text, "b"])
    assert cells(dump(f"--encoding={in_pg}")) == cells(dump(f"--encoding={in_pg}", "--inserts")) == [text, "b"]


def test_a_dump_that_is_cut_anywhere_is_refused(mariadb, postgres):
    in_pg = in_postgres(postgres, TEXTS)
    closing_lines = {in_pg(): b"dump complete", in_pg("--inserts"): b"dump complete"}
    closing_lines[in_mariadb(mariadb, TEXTS)()] = b"SET SQL_NOTES"
    for dump, last in closing_lines.items():
        for end in range(dump.index(b"CREATE TABLE"), dump.rindex(last), 11):
            with pytest.raises(InputError, match="cut off"):
                outline_of(file_of(dump[:end]), None, silent)


def test_pg_dumps_own_format_is_refused_with_the_way_to_a_plain_one(postgres, tmp_path):
    for form in ("custom", "tar"):
        with pytest.raises(InputError, match="pg_restore"):
            opened(tmp_path, in_postgres(postgres, TEXTS)(f"--format={form}"))


@given(st.lists(st.text("ab'\"\\\n;(),$`-/*é🌱"), min_size=1), st.integers(1, 40))
def test_cells_come_back_wherever_the_text_is_cut_into_blocks(texts, block):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute('CREATE TABLE notes ([a "b] int, body text)')
        database.executemany("INSERT INTO notes VALUES (1, ?)", zip(texts))
        database.execute("CREATE TRIGGER t AFTER DELETE ON notes BEGIN SELECT 1; INSERT INTO notes VALUES (1, 2); END")
        dump = "\n".join(database.iterdump())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "BLOCK", block)
        patch.setattr(scanner, "LOOKAHEAD", 40)
        assert cells(dump) == texts


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (r"replace(replace('a\r\nb','\r',char(13)),'\n',char(10))", "a\r\nb"),  # the sqlite3 program
        (r"unistr('a\u000ab\\')", "a\nb\\"),  # its newer versions
        ("'a'||'\t'||'b''s'", "a\tb's"),  # phpBB's page, on SQLite
        (r"E'a\'b'::character varying(9)", "a'b"),
        ("X'6162'", "ab"),
    ],
)
def test_other_spellings_of_a_string(value, text):
    assert cells(f"CREATE TABLE notes (body text);\nINSERT INTO notes VALUES ({value});") == [text]


def test_a_formula_is_not_worked_out_nor_quoted():
    with pytest.raises(InputError, match="formula") as refusal:
        cells("CREATE TABLE notes (body text);\nINSERT INTO notes VALUES (load_file('SECRET'));")
    assert "SECRET" not in str(refusal.value)


def test_a_stray_line_is_refused_rather_than_hiding_the_next_statement():
    with pytest.raises(InputError, match=r"line 2: .* no SQL"):
        cells("CREATE TABLE notes (body text);\npg_dump: dumping contents\nINSERT INTO notes VALUES ('a');")


def test_a_row_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(scanner, "LONGEST_ROW", 2_000_000)
    with pytest.raises(InputError, match="past the limit"):
        cells("CREATE TABLE notes (body text);\nINSERT INTO notes VALUES ('" + "a" * 5_000_000 + "');")


@pytest.mark.parametrize(
    "saved",
    [
        PHPBB.encode(),
        gzip.compress(PHPBB.encode()),
        PHPBB.replace("\n", "\r\n").encode("utf-16"),
        ("mysqldump: [Warning] Using a password isn't safe\n" + PHPBB).encode("utf-8-sig"),
    ],
    ids=["plain", "gzip", "PowerShell", "a warning above"],
)
def test_phpbbs_own_backup_opens_as_it_was_saved(tmp_path, saved):
    assert by_text(opened(tmp_path, saved)).keys() == {'It\'s "wet"', "Still"}


def test_a_backup_without_closing_lines_is_refused_if_it_ends_before_its_members(tmp_path):
    with pytest.raises(InputError, match="cut off or partial"):
        opened(tmp_path, PHPBB.partition("# Table: bb_users")[0])


def test_phpmyadmins_dump_opens_only_when_whole(tmp_path):
    dump = """-- phpMyAdmin SQL Dump
SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO";
START TRANSACTION;
/*!40101 SET NAMES utf8mb4 */;
CREATE TABLE `posts` (`author` varchar(9) COMMENT 'who, (really)', `date` datetime, `text` blob, `hidden` bit(1));
INSERT INTO `posts` (`author`, `date`, `text`, `hidden`) VALUES
('ana', '2024-01-01 10:00:00', 0x4772c3bcc39f65, b'0'),
('ben', '2024-01-01 11:00:00', 0x4e6f, b'1');
ALTER TABLE `posts` ADD PRIMARY KEY (`date`);
"""
    assert by_text(opened(tmp_path, dump + "COMMIT;\n")).keys() == {"Grüße"}
    with pytest.raises(InputError, match="cut off"):
        opened(tmp_path, dump)


def test_text_in_an_undeclared_encoding_is_refused_until_that_is_named(tmp_path):
    dump = PHPBB.replace("Still", "Grüße").encode("cp1252")
    with pytest.raises(InputError, match=r'row 2, column "post_text".*encoding='):
        opened(tmp_path, dump)
    assert "Grüße" in by_text(opened(tmp_path, dump, encoding="windows-1252"))


def test_a_table_whose_first_column_is_named_like_a_statement_is_no_dump():
    assert not is_database(file_of("set;author;date;\n1;ana;2024-01-01;\n"))
    assert not is_database(file_of('# notes\nauthor,text\nana,"Try\nINSERT INTO a VALUES (1);"\n'))
