"""`socroles import` on made-up backups with a million posts, against the limit on memory."""

import gzip
import random
import string
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.commands import MEMBERS, MILLION, run_command
from benchmarks.figures import Figure

POSTS_PER_TOPIC = 8
ROWS_PER_INSERT = 2000
START = 1_500_000_000


def measure(folder: Path) -> Iterator[Figure]:
    for software, lines in {"Discourse": _discourse, "phpBB": _phpbb}.items():
        backup = folder / f"{software}.sql.gz"
        with gzip.open(backup, "wt", compresslevel=1, encoding="utf-8") as dump:
            dump.writelines(lines())
        memory = run_command("import", backup, f"--out={folder / software}.socroles").memory
        work = f"`import` of a {software} dump with 1 million posts: peak memory, against the limit"
        yield Figure(work, memory, 2, 1, "GB")


def _posts() -> Iterator[tuple[int, int, int, int, str, str]]:
    """Each post's id, topic, position and author, and its two paragraphs of about 200 characters."""
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 9))) for _ in range(5000)]
    paragraphs = [" ".join(chance.choices(words, k=30)) for _ in range(20_000)]
    for post in range(MILLION):
        topic, position = divmod(post, POSTS_PER_TOPIC)
        author = chance.randrange(MEMBERS) + 2
        yield post + 1, topic + 1, position + 1, author, chance.choice(paragraphs), chance.choice(paragraphs)


def _discourse() -> Iterator[str]:
    """As pg_dump writes it. One topic in ten is in a restricted category."""
    yield "--\n-- PostgreSQL database dump\n--\n"
    yield "COPY public.categories (id, name, read_restricted) FROM stdin;\n1\tOpen\tf\n2\tStaff\tt\n\\.\n"
    yield (
        "COPY public.posts (id, user_id, topic_id, post_number, raw, cooked, created_at, reply_to_post_number, "
        "reply_to_user_id, deleted_at, like_count, post_type, hidden, user_deleted, action_code) FROM stdin;\n"
    )
    for post, topic, position, author, first, second in _posts():
        texts = f"{first}\\n\\n{second}\t<p>{first}</p>\\n<p>{second}</p>"
        time = datetime.fromtimestamp(START + 60 * post, UTC).replace(tzinfo=None)
        parent = position - 1 if position > 4 else "\\N"
        yield f"{post}\t{author}\t{topic}\t{position}\t{texts}\t{time}\t{parent}\t\\N\t\\N\t1\t1\tf\tf\t\\N\n"
    yield "\\.\nCOPY public.post_actions (post_id, user_id, post_action_type_id, created_at) FROM stdin;\n"
    yield from (f"{post}\t{post % MEMBERS + 2}\t2\t2020-01-01 00:00:00\n" for post in range(1, MILLION + 1))
    yield "\\.\nCOPY public.topics (id, title, category_id, archetype) FROM stdin;\n"
    for topic in range(1, MILLION // POSTS_PER_TOPIC + 1):
        yield f"{topic}\tTopic {topic}\t{1 if topic % 10 else 2}\tregular\n"
    yield "\\.\nCOPY public.users (id, username, trust_level, password_hash) FROM stdin;\n"
    yield from (f"{member}\tmember{member}\t1\t{member:064x}\n" for member in range(2, MEMBERS + 2))
    yield "\\.\n-- PostgreSQL database dump complete\n"


def _phpbb() -> Iterator[str]:
    """As phpBB's own backup page writes it."""
    yield "#\n# phpBB Backup Script\n#\n"
    posts = (
        f"{post}, {topic}, 1, {author}, '192.0.2.1', {START + 60 * post}, '<t>{first}<br/>\\n{second}</t>', 1"
        for post, topic, _, author, first, second in _posts()
    )
    columns = "post_id, topic_id, forum_id, poster_id, poster_ip, post_time, post_text, post_visibility"
    yield from _inserts(f"phpbb_posts ({columns})", posts)
    topics = (f"{topic}, 'Topic {topic}'" for topic in range(1, MILLION // POSTS_PER_TOPIC + 1))
    yield from _inserts("phpbb_topics (topic_id, topic_title)", topics)
    users = (f"{member}, 'member{member}', {START}" for member in range(2, MEMBERS + 2))
    yield from _inserts("phpbb_users (user_id, username, user_regdate)", users)


def _inserts(table: str, rows: Iterator[str]) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield (
            f",({row})" if number % ROWS_PER_INSERT else f"{';' if number else ''}\nINSERT INTO {table} VALUES ({row})"
        )
    yield ";\n"
