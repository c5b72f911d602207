"""One community, however it is laid out, and columns that show what they are by their cells."""

import csv
import io
import json
import random
from datetime import datetime, timedelta

import pytest

from socroles_core.errors import InputError
from socroles_core.readers.io import json_stream
from tests.readers.table.helpers import batch_of, notes, read, values

NAMES = [("author", "date", "text"), ("username", "createdAt", "body"), ("from", "timestamp", "content")]


class Forum:
    """Random threads. A post is its number, which is also its text."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = self.random.choice(NAMES)
        self.parent, self.thread, self.author = {}, {}, {}
        for post in range(101, 131):
            self.parent[post] = None if post < 105 else self.random.choice(list(self.parent))
            self.thread[post] = self.thread.get(self.parent[post], post)
            self.author[post] = self.random.choice(["ana", "ben", "cem", "dee"])
        self.starters = [post for post, parent in self.parent.items() if not parent]

    def said(self, post, **more):
        time = datetime(2024, 3, 1) + timedelta(hours=post)
        title = {"title": f"On {post}"} if post in self.starters else {}
        return dict(zip(self.names, (self.author[post], str(time), str(post)), strict=True)) | title | more

    def rows(self, parent="parent_id"):
        return [
            self.said(post, id=post, topic_id=self.thread[post], **{parent: to}) for post, to in self.parent.items()
        ]

    def tree(self, post, key="replies", wrap=lambda items: items, number=lambda post: {"id": post}):
        inner = [self.tree(child, key, wrap, number) for child, parent in self.parent.items() if parent == post]
        return self.said(post, **number(post), **{key: wrap(inner)})

    def trees(self, *arguments, **options):
        return [self.tree(post, *arguments, **options) for post in self.starters]

    def posts(self, thread):
        return [self.said(post, id=post, parent=to) for post, to in self.parent.items() if self.thread[post] == thread]

    def threads(self):
        return [{"id": post, "title": "T", "posts": self.posts(post)} for post in self.starters]

    def with_intros(self):
        return [
            {"info": {"id": post}, "intro": self.posts(post)[0], "posts": self.posts(post)[1:]}
            for post in self.starters
        ]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def lines(records):
    return "\n".join(map(json.dumps, records))


LAYOUTS = {
    "table": lambda forum: as_csv(forum.rows()),
    "unknown name for the parent": lambda forum: as_csv(forum.rows("zu")),
    "lines": lambda forum: lines(forum.rows()),
    "envelope": lambda forum: json.dumps({"ok": True, "result": {"items": forum.rows()}}),
    "envelope that looks like a message": lambda forum: json.dumps(forum.said(101) | {"data": forum.rows()}),
    "rows under a forum's title": lambda forum: json.dumps({"title": "All", "posts": forum.rows()}),
    "trees under a forum's title": lambda forum: json.dumps({"title": "All", "posts": forum.trees()}),
    "pages": lambda forum: json.dumps([{"next": 1, "data": forum.rows()[start::2]} for start in (0, 1)]),
    "pages as lines": lambda forum: lines({"next": 1, "data": forum.rows()[start::2]} for start in (0, 1)),
    "keyed by id": lambda forum: json.dumps({"posts": {row.pop("id"): row for row in forum.rows()}}),
    "keyed at the top": lambda forum: json.dumps({row.pop("id"): row for row in forum.rows()}),
    "database": lambda forum: json.dumps([{"type": "header"}, {"type": "table", "name": "a", "data": forum.rows()}]),
    "trees": lambda forum: json.dumps(forum.trees()),
    "trees as lines": lambda forum: lines(forum.trees("comments")),
    "trees under an unknown key": lambda forum: json.dumps(forum.trees("antworten")),
    "trees without ids": lambda forum: json.dumps(forum.trees(number=lambda post: {})),
    "trees in nodes": lambda forum: json.dumps(forum.trees("comments", lambda items: {"nodes": items})),
    "trees in edges": lambda forum: json.dumps(
        forum.trees("comments", lambda items: {"edges": [{"node": item} for item in items]})
    ),
    "trees numbered apart": lambda forum: json.dumps(
        forum.trees(number=lambda post: {"id": post - 100 if post in forum.starters else post - 104})
    ),
    "a file for each tree": lambda forum: {f"{tree['id']}.json": json.dumps(tree) for tree in forum.trees()},
    "threads": lambda forum: json.dumps(forum.threads()),
    "threads that repeat their first post": lambda forum: json.dumps(
        [forum.said(thread["id"]) | thread for thread in forum.threads()]
    ),
    "threads in forums": lambda forum: json.dumps([{"id": 1, "name": "All", "threads": forum.threads()}]),
    "threads with an opening post": lambda forum: json.dumps(forum.with_intros()),
    "a file for each thread, and an index": lambda forum: (
        {f"{thread['id']}.json": json.dumps(thread) for thread in forum.threads()} | {"index.json": '{"count": 4}'}
    ),
}


def assert_same(forum, community):
    rows = values(community, "message_id", "text", "author_id", "parent_id", "thread_id")
    posts = {message: int(text) for message, text, *_ in rows}
    assert [int(text) for _, text, *_ in rows] == list(forum.parent)
    assert {posts[message]: author for message, _, author, *_ in rows} == forum.author
    assert {posts[message]: parent and posts[parent] for message, *_, parent, _ in rows} == forum.parent
    starts = {message: message for message, kind in values(community, "message_id", "kind") if kind == "thread"}
    threads = {(thread or starts[message], forum.thread[posts[message]]) for message, *_, thread in rows}
    assert len(threads) == len(dict(threads)) == len(forum.starters)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_messages_threads_and_replies(layout):
    for seed in range(2):
        forum = Forum(f"{layout}{seed}")
        content = LAYOUTS[layout](forum)
        assert_same(forum, read(content if isinstance(content, dict) else {"export": content}))


@pytest.mark.parametrize("layout", ["lines", "envelope", "trees", "keyed by id", "database"])
def test_a_file_too_large_to_hold_gives_the_same(layout, monkeypatch):
    monkeypatch.setattr(json_stream, "SMALL_BYTES", 100)
    forum = Forum(0)
    assert_same(forum, read({"export": LAYOUTS[layout](forum)}))


def test_a_line_keeps_to_the_limit_on_values(monkeypatch):
    monkeypatch.setattr(json_stream.json_parsing, "MAX_RECORD_VALUES", 1000)
    with pytest.raises(InputError, match="too large"):
        read({"posts.jsonl": lines([{"by": "ana", "date": "2024-01-01", "seen": [0] * 2000}] * 2)})


APART = {
    "posts.csv": "id,by,date,title,text\n1,ana,2024-01-01 10:00,Soil,a\n2,ben,2024-01-02 10:00,Roses,b\n",
    "comments.csv": "id,post_id,parent_id,by,date,text\n1,2,,cem,2024-01-03 10:00,c\n2,2,1,dee,2024-01-04 10:00,d\n",
    "comment_likes.csv": "comment_id,user\n1,ana\n",
}


def test_where_tables_number_their_rows_apart_only_the_comments_get_other_ids():
    community = read(APART)
    assert values(community, "message_id", "thread_id", "parent_id") == [
        ("1", "1", None),
        ("2", "2", None),
        ("comments-1", "2", None),
        ("comments-2", "2", "comments-1"),
    ]
    assert values(community, "message_id", table="reactions") == ["comments-1"]


def test_comments_that_were_saved_before_their_ids_clashed_are_not_doubled():
    before = read({"comments.csv": APART["comments.csv"]})
    assert values(batch_of(APART).community([before]), "text") == ["a", "b", "c", "d"]


def test_a_column_of_members_is_the_addressee_but_that_of_the_starter_is_not():
    rows = ["1,ana,2024-01-01,ben", "1,ben,2024-01-02,ana", "2,cem,2024-01-03,ana"]
    assert values(read("\n".join(["thread,by,date,pour", *rows])), "recipient_id") == ["ben", "ana", "ana"]
    rows = ["1,ana,2024-01-01,ben", "1,cem,2024-01-02,ben", "2,ben,2024-01-03,ana"]
    assert values(read("\n".join(["thread,by,date,gestartet", *rows])), "recipient_id") == [None] * 3


def test_small_numbers_that_may_be_ids_by_chance_are_asked_about():
    community = read("id,by,date,stars\n1,a,2024-01-01,\n2,b,2024-01-02,1\n3,c,2024-01-03,\n4,d,2024-01-04,2\n")
    assert values(community, "parent_id") == [None] * 4
    assert "--map parent_id=COLUMN" in notes(community)


def test_rows_that_a_scraper_wrote_twice_count_once():
    rows = "ana,2024-01-01 10:00,Which beans climb best?\nben,2024-01-01 10:05,ok\n"
    assert values(read(f"by,date,text\n{rows}{rows}"), "text") == ["Which beans climb best?", "ok", "ok"]


def said(text, **more):
    return {"by": "ana", "date": "2024-01-01 10:00", "text": text} | more


@pytest.mark.parametrize(
    "content",
    [
        [
            {"name": "A", "threads": [{"id": 1, "posts": [said("Yes")]}]},
            {"name": "B", "is_private": True, "threads": [{"id": 2, "is_private": False, "posts": [said("No")]}]},
        ],
        [{"id": 1, "posts": [said("Yes")]}, {"id": 2, "state": "deleted", "posts": [said("No")]}],
        [said("Yes", id=1, title="A"), said("No", id=2, title="B", status="draft", comments=[said("No", id=3)])],
        [said("Yes", approved=True), said("No", approved=False)],
        [said("Yes", status="approved"), said("No", status="pending"), said("No", status="private")],
        {
            "posts": [said("Yes", forum_id=1), said("No", forum_id=2)],
            "forums": [{"id": 1, "name": "A", "private": False}, {"id": 2, "name": "B", "private": True}],
        },
    ],
)
def test_what_is_private_deleted_or_unapproved_takes_what_it_holds_along(content):
    assert values(read({"export.json": json.dumps(content)}), "text") == ["Yes"]


def test_a_lone_reply_that_names_its_post_keeps_its_own_id():
    content = json.dumps([said("Why?", id="p1", replies=[said("So.", id="r1", postId="p1")])])
    assert sorted(values(read({"export.json": content}), "message_id", "parent_id")) == [("p1", None), ("r1", "p1")]


def test_a_list_of_versions_is_named_and_not_read():
    community = read({"export.json": json.dumps([said("New", edits=[said("Old")])])})
    assert values(community, "text") == ["New"]
    assert '"edits" were not read' in notes(community)


def test_posts_that_are_only_in_their_versions_are_refused():
    with pytest.raises(InputError, match='versions "history"'):
        read({"export.json": json.dumps([{"id": 1, "history": [said("Old")], "children": [said("Reply")]}])})


def test_unclosed_marks_in_a_stored_post_leave_its_words():
    assert values(read(f"by,date,text\nana,2024-01-01,<r>Hi{'<s>' * 50_000}\n"), "text") == ["Hi"]
