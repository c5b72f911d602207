"""A simulated forum that changes, and its posts in each layout that has ids."""

import random
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from tests.readers.exports import discord_channel, letter, lines, xml

START = datetime(2024, 1, 1, 9, 0, 7, tzinfo=UTC)


@dataclass(eq=False)
class Thread:
    id: int
    section: int
    title: str


@dataclass(eq=False)
class User:
    id: int
    name: str


@dataclass(eq=False)
class Post:
    id: int
    thread: Thread
    position: int
    author: User
    parent: "Post | None"
    mentioned: User | None
    at: datetime
    changed_at: datetime
    words: str
    likes: int = 0
    is_deleted: bool = False
    is_hidden: bool = False


def history(seed, changes, exports=3):
    """Overlapping exports, each with what has changed since the last and some more; and all posts at the end."""
    chance, now, posts, cuts = random.Random(seed), START, [], []
    users = [User(number, f"user{number}") for number in range(1, 6)]

    def write():
        others = [post for post in posts if not post.is_deleted]
        parent = chance.choice(others) if others and chance.random() < 0.7 else None
        number = 100 + len(posts)
        thread = parent.thread if parent else Thread(number, chance.randint(1, 2), f"Title {number}")
        position = 1 + sum(post.thread is thread for post in posts)
        mentioned = chance.choice(others).author if others and "mention" in changes else None
        words = f"A long first wording of {number}"
        posts.append(Post(number, thread, position, chance.choice(users), parent, mentioned, now, now, words))
        return posts[-1]

    def change(kind, post):
        if kind == "edit":
            post.words, post.changed_at = f"Short {now:%j%H}", now
        elif kind == "like":
            post.likes = chance.randint(0, 5)
        elif kind == "move":
            post.thread.section, post.thread.title = 3 - post.thread.section, f"Title {now:%j%H}"
        elif kind == "rename":
            post.author.name = f"{post.author.name}x"
        elif kind == "owner":
            post.author = chance.choice(users)
        elif kind == "hide":
            post.is_hidden = not post.is_hidden
        elif post.parent and kind == "delete":
            post.is_deleted, post.changed_at = True, now
        return post

    for _ in range(exports):
        touched = []
        for step in range(16):
            now += timedelta(hours=5)
            standing = [post for post in posts if not post.is_deleted]
            touched.append(
                write() if step % 2 or not posts else change(chance.choice(changes), chance.choice(standing))
            )
        # A change to a member or a thread shows only in a post that stands.
        touched += [
            next(
                (other for other in posts if not other.is_deleted and getattr(other, part) is getattr(post, part)), post
            )
            for post in touched
            if post.is_deleted or "owner" in changes
            for part in ("author", "thread")
        ]
        cuts.append(deepcopy([post for post in posts if post in touched or chance.random() < 0.3]))
    return cuts, posts


def grouped(posts, key):
    groups = {}
    for post in posts:
        groups.setdefault(key(post), []).append(post)
    return groups


def discourse_post(post):
    mention = f' <a class="mention">@{post.mentioned.name.upper()}</a>' if post.mentioned else ""
    link = {"url": "https://forum.example.org/t/rules/1", "internal": True}
    return {
        "id": post.id,
        "topic_id": post.thread.id,
        "topic_title": post.thread.title,
        "category_id": post.thread.section,
        "post_number": post.position,
        "user_id": post.author.id,
        "username": post.author.name,
        "created_at": post.at.isoformat(),
        "updated_at": post.changed_at.isoformat(),
        "deleted_at": post.changed_at.isoformat() if post.is_deleted else None,
        "hidden": post.is_hidden,
        "reply_to_post_number": post.parent and post.parent.position,
        "cooked": f"<p>{post.words}{mention}</p>",
        "like_count": post.likes,
        "link_counts": [link] if post.id == 100 else [],
    }


SITE = {"site.json": {"categories": [{"id": n, "name": f"Room {n}", "read_restricted": False} for n in (1, 2)]}}


def discourse_posts(posts):
    return {f"posts/{post.id}.json": discourse_post(post) for post in posts} | SITE


def discourse_feed(posts):
    return {"posts.json": {"latest_posts": list(map(discourse_post, posts))}}


def discourse_topics(posts):
    return SITE | {
        f"t/{thread.id}.json": {
            "id": thread.id,
            "title": thread.title,
            "category_id": thread.section,
            "post_stream": {"posts": list(map(discourse_post, own))},
        }
        for thread, own in grouped(posts, lambda post: post.thread).items()
    }


def github(posts):
    def record(post):
        page = f"https://github.com/club/roses/pull/{post.thread.id}"
        own = {"number": post.id, "title": f"Title {post.id}", "html_url": page}
        if post.parent:
            own = {"html_url": f"{page}#discussion_r{post.id}", "pull_request_url": page}
            own |= {"in_reply_to_id": post.parent.id} if post.parent.parent else {}
        times = {"created_at": post.at.isoformat(), "updated_at": post.changed_at.isoformat()}
        user = {"login": post.author.name, "id": post.author.id}
        return {"id": post.id, "user": user, "body": post.words, "reactions": {"+1": post.likes}, **own, **times}

    return {"all.json": list(map(record, posts))}


def reddit(posts):
    def record(post):
        words = "[removed]" if post.is_hidden else post.words
        own = {"title": "Title", "selftext": words}
        if post.parent:
            parent = f"t{1 if post.parent.parent else 3}_{post.parent.id}"
            own = {"body": words, "link_id": f"t3_{post.thread.id}", "parent_id": parent}
        known = {"id": str(post.id), "author": post.author.name, "subreddit": "roses", "score": post.likes}
        return {**known, "created_utc": int(post.at.timestamp()), **own}

    return {"dump.ndjson": lines(*map(record, posts))}


def slack(posts):
    def record(post):
        root = post
        while root.parent:
            root = root.parent
        stamps = {"ts": f"{post.at.timestamp():.6f}", "thread_ts": f"{root.at.timestamp():.6f}"}
        sender = {"user": f"U{post.author.id}", "user_profile": {"display_name": post.author.name}}
        own = {"subtype": "tombstone"} if post.is_deleted else sender
        return {
            "type": "message",
            "text": post.words,
            "reactions": [{"name": "+1", "count": post.likes}],
            **stamps,
            **own,
        }

    days = grouped(posts, lambda post: f"general/{post.at:%Y-%m-%d}.json")
    return {name: list(map(record, own)) for name, own in days.items()} | {
        "channels.json": [{"id": "C1", "name": "general"}]
    }


def telegram(posts):
    def record(post):
        times = {"date": f"{post.at:%Y-%m-%dT%H:%M:%S}", "date_unixtime": str(int(post.at.timestamp()))}
        sender = {"from": post.author.name, "from_id": f"user{post.author.id}"}
        reply = {"reply_to_message_id": post.parent.id} if post.parent else {}
        return {"id": post.id, "type": "message", **times, **sender, **reply, "text": post.words}

    return {"result.json": {"name": "Club", "type": "public_supergroup", "id": 7, "messages": list(map(record, posts))}}


def discord(posts):
    def record(post):
        reply = {"type": "Reply", "reference": {"messageId": str(post.parent.id)}} if post.parent else {}
        author = {"id": str(post.author.id), "name": post.author.name}
        return {"id": str(post.id), "timestamp": post.at.isoformat(), "content": post.words, "author": author, **reply}

    return {"general.json": discord_channel(*map(record, posts))}


def mail(posts):
    def record(post):
        parent = post.parent and f"<{post.parent.id}@example.org>"
        sender = f"{post.author.name} <{post.author.id}@example.org>"
        return letter(str(post.id), sender, post.words, Date=format_datetime(post.at), In_Reply_To=parent)

    return {"list.mbox": "".join(map(record, posts))}


def stack_exchange(posts):
    def record(post):
        own = {"PostTypeId": 2, "ParentId": post.thread.id}
        if not post.parent:
            own = {"PostTypeId": 1, "Title": "Title", "Tags": f"<tag{post.thread.section}>"}
        own |= {"DeletionDate": f"{post.changed_at:%Y-%m-%dT%H:%M:%S}"} if post.is_deleted else {}
        known = {"Id": post.id, "OwnerUserId": post.author.id, "Body": post.words, "Score": post.likes}
        return {**known, "CreationDate": f"{post.at:%Y-%m-%dT%H:%M:%S}", **own}

    return {"Posts.xml": xml("posts", *map(record, posts))}


def table(posts):
    rows = (
        f"{post.id},{post.thread.id},{post.parent.id if post.parent else ''},{post.author.id},{post.author.name},"
        f"{post.at:%Y-%m-%d %H:%M:%S},{post.words},{post.likes},{int(post.is_deleted)}\n"
        for post in posts
    )
    return {
        "posts.csv": "message_id,thread_id,parent_id,author_id,author,created_at,text,likes,is_deleted\n"
        + "".join(rows)
    }


_DISCOURSE = ["edit", "like", "move", "owner", "hide", "delete", "mention"]
LAYOUTS = {  # with the changes that each can show
    discourse_posts: _DISCOURSE,
    discourse_topics: _DISCOURSE,
    discourse_feed: ["edit", "like", "move", "rename", "delete"],
    github: ["edit", "like", "rename"],
    reddit: ["edit", "like", "hide"],
    slack: ["edit", "like", "rename", "delete"],
    telegram: ["edit", "rename"],
    discord: ["edit", "rename"],
    mail: ["edit"],
    stack_exchange: ["edit", "like", "owner", "delete"],
    table: ["edit", "like", "rename", "delete"],
}
