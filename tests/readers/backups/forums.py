"""Made-up forums in their software's own tables. Every secret holds the word SECRET."""

import gzip
import io
import tarfile

from socroles_core.readers import read
from socroles_core.settings import Reading

# The tables that matter, with Discourse's own names and types, and some of those that hold secrets.
DISCOURSE_SCHEMA = """
CREATE TABLE categories (id serial PRIMARY KEY, name varchar(50) NOT NULL, color varchar(6) DEFAULT '0088CC' NOT NULL,
    slug varchar, read_restricted boolean DEFAULT false NOT NULL, parent_category_id integer, email_in varchar);
CREATE TABLE topics (id serial PRIMARY KEY, title varchar NOT NULL, last_posted_at timestamp, created_at timestamp,
    views integer DEFAULT 0 NOT NULL, user_id integer, deleted_at timestamp, like_count integer DEFAULT 0 NOT NULL,
    category_id integer, visible boolean DEFAULT true NOT NULL, closed boolean DEFAULT false NOT NULL,
    archetype varchar DEFAULT 'regular' NOT NULL, slug varchar, deleted_by_id integer, excerpt varchar);
CREATE TABLE posts (id serial PRIMARY KEY, user_id integer, topic_id integer NOT NULL, post_number integer NOT NULL,
    raw text DEFAULT '' NOT NULL, cooked text NOT NULL, created_at timestamp NOT NULL, updated_at timestamp,
    reply_to_post_number integer, reply_count integer DEFAULT 0 NOT NULL, quote_count integer DEFAULT 0 NOT NULL,
    deleted_at timestamp, off_topic_count integer DEFAULT 0 NOT NULL, like_count integer DEFAULT 0 NOT NULL,
    score double precision, reads integer DEFAULT 0 NOT NULL, post_type integer DEFAULT 1 NOT NULL,
    sort_order integer, last_editor_id integer, hidden boolean DEFAULT false NOT NULL, hidden_reason_id integer,
    user_deleted boolean DEFAULT false NOT NULL, reply_to_user_id integer, deleted_by_id integer, edit_reason varchar,
    hidden_at timestamp, via_email boolean DEFAULT false NOT NULL, raw_email text, action_code varchar);
CREATE TABLE users (id serial PRIMARY KEY, username varchar(60) NOT NULL, created_at timestamp, name varchar,
    password_hash varchar(64), salt varchar(32), active boolean DEFAULT true NOT NULL,
    admin boolean DEFAULT false NOT NULL, trust_level integer DEFAULT 1 NOT NULL, ip_address inet,
    moderator boolean DEFAULT false, secure_identifier varchar);
CREATE TABLE post_actions (id serial PRIMARY KEY, post_id integer NOT NULL, user_id integer NOT NULL,
    post_action_type_id integer NOT NULL, deleted_at timestamp, created_at timestamp NOT NULL, disagreed_at timestamp);
CREATE TABLE post_custom_fields (id serial PRIMARY KEY, post_id integer NOT NULL, name varchar(256), value text);
CREATE TABLE discourse_solved_solved_topics (id bigserial PRIMARY KEY, topic_id integer, answer_post_id integer);
CREATE TABLE polls (id bigserial PRIMARY KEY, post_id bigint, name varchar DEFAULT 'poll' NOT NULL);
CREATE TABLE tags (id serial PRIMARY KEY, name varchar NOT NULL);
CREATE TABLE topic_tags (id serial PRIMARY KEY, topic_id integer NOT NULL, tag_id integer NOT NULL);
CREATE TABLE user_emails (id serial PRIMARY KEY, user_id integer, email varchar(513), "primary" boolean);
CREATE TABLE user_auth_tokens (id serial PRIMARY KEY, user_id integer, auth_token varchar, client_ip inet);
CREATE TABLE chat_messages (id serial PRIMARY KEY, user_id integer, created_at timestamp, message text);
CREATE VIEW badge_posts AS SELECT * FROM posts;
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $body$
BEGIN INSERT INTO posts (topic_id, post_number, cooked) VALUES (1, 9, 'It''s no post'); RETURN NEW; END $body$;
"""
DISCOURSE = f"""{DISCOURSE_SCHEMA}
INSERT INTO categories (id, name, read_restricted, email_in)
VALUES (1, 'Garden', false, 'SECRET@example.org'), (2, 'SECRET room', true, NULL);
INSERT INTO users (id, username, name, password_hash, salt, admin, ip_address) VALUES
    (1, 'ana', 'SECRET', 'SECRET', 'SECRET', true, '192.0.2.77'), (2, 'ben', NULL, 'SECRET', 'SECRET', false, NULL);
INSERT INTO topics (id, title, category_id, archetype, deleted_at) VALUES (1, 'Roses', 1, 'regular', NULL),
    (2, 'SECRET', NULL, 'private_message', NULL), (3, 'SECRET', 2, 'regular', NULL), (4, 'SECRET', 1, 'regular', now());
INSERT INTO posts (id, user_id, topic_id, post_number, cooked, created_at, post_type, raw_email) VALUES
    (10, 1, 1, 1, '<p>When to prune?</p>', '2024-01-01 10:00', 1, 'From: SECRET@example.org'),
    (11, 2, 1, 2, '<p>In March, <a class="mention">@ana</a>.</p>', '2024-01-01 11:00', 1, NULL),
    (12, 1, 1, 3, '<p>SECRET whisper</p>', '2024-01-01 12:00', 4, NULL),
    (13, 2, 1, 4, '<p>SECRET insult</p>', '2024-01-01 13:00', 1, NULL),
    (14, 2, 2, 1, '<p>SECRET letter</p>', '2024-01-02 10:00', 1, NULL),
    (15, 1, 3, 1, '<p>SECRET plan</p>', '2024-01-03 10:00', 1, NULL),
    (16, 2, 4, 1, '<p>SECRET spam</p>', '2024-01-04 10:00', 1, NULL);
UPDATE posts SET raw = cooked;
UPDATE posts SET deleted_at = now(), deleted_by_id = 1 WHERE id = 13;
INSERT INTO post_actions (post_id, user_id, post_action_type_id, created_at)
VALUES (11, 1, 2, '2024-01-05'), (14, 1, 2, '2024-01-05'), (10, 2, 3, '2024-01-05');
INSERT INTO discourse_solved_solved_topics (topic_id, answer_post_id) VALUES (1, 11);
INSERT INTO post_custom_fields (post_id, name, value) VALUES (10, 'notice', 'SECRET');
INSERT INTO tags VALUES (1, 'pruning'), (2, 'flowers'), (3, 'SECRET');
INSERT INTO topic_tags (topic_id, tag_id) VALUES (1, 1), (1, 2), (3, 3);
INSERT INTO user_emails (user_id, email) VALUES (1, 'SECRET@example.org');
INSERT INTO user_auth_tokens (user_id, auth_token, client_ip) VALUES (1, 'SECRET', '192.0.2.77');
INSERT INTO chat_messages (user_id, created_at, message) VALUES (1, '2024-01-06', 'SECRET chat');
"""
ATTACHMENT = b"author,created_at,text\nSECRET,2024-01-01,SECRET attachment\n"


def tar(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def discourse_backup(dump):
    return gzip.compress(tar({"dump.sql.gz": gzip.compress(dump), "uploads/default/original/1X/a.csv": ATTACHMENT}))


def opened(tmp_path, content, name="forum.sql", **settings):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read(tmp_path / name, settings=Reading(**settings))


def statements(tables):
    """SQL that any database takes, from tables as CSV."""
    sql = []
    for name, content in tables.items():
        header, *rows = (line.split(",") for line in content.splitlines())
        sql.append(f"CREATE TABLE {name} ({', '.join(f'{column} text' for column in header)});")
        sql += [f"INSERT INTO {name} VALUES ({', '.join(map(repr, row))});" for row in rows]
    return "\n".join(sql) + "\n"
