"""What a saved community holds of a forum."""

from bisect import bisect_right
from collections import defaultdict
from datetime import timedelta

from socroles_core.community import Community
from socroles_core.community.database import Database
from socroles_core.connectors.client import Unanswered
from socroles_core.connectors.discourse.forum import Forum

RECENT_DAYS = 30
RECENT_POSTS = 1_000  # at most
TOPICS_COMPARED = 20

# A post that moderators removed came from a backup, has no words, and is meant to stay.
_POSTS = """
CREATE VIEW posts AS
SELECT message_id::BIGINT AS id, thread_id::BIGINT AS topic, created_at, author_id, section,
       hash(thread_id, section, author_id, title, tags, text, likes, is_accepted, moderation) AS content
FROM messages
WHERE regexp_full_match(message_id, '[0-9]{1,18}') AND regexp_full_match(thread_id, '[0-9]{1,18}')
  AND moderation IS DISTINCT FROM 'removed'
"""
_RECENT = f"""
WITH newest AS (FROM posts WHERE id <= {{newest}} ORDER BY id DESC LIMIT {RECENT_POSTS})
SELECT coalesce(min(id) - 1, 0) AS floor FROM newest
WHERE created_at >= (SELECT arg_max(created_at, id) FROM newest) - INTERVAL {RECENT_DAYS} DAYS
"""
# Listed topics come first, since the newest saved ones may all have been spam. Then each section takes its turn,
# since a whole one may have been closed to the public.
_COMPARED = f"""
SELECT topic, arg_min(id, created_at) AS id, min(created_at) AS created_at, arg_min(author_id, created_at) AS author_id
FROM posts GROUP BY topic
ORDER BY list_contains({{listed}}::BIGINT[], topic) DESC,
         row_number() OVER (PARTITION BY min(section) ORDER BY max(id) DESC), max(id) DESC
LIMIT {TOPICS_COMPARED}
"""


class Held:
    """Its posts as they were when a sync began."""

    def __init__(self, community: Community | None) -> None:
        self.posts_of: dict[int, set[int]] = defaultdict(set)
        self._database = _with_posts(community) if community else None
        self._posts = _posts_in(self._database) if self._database else []
        for post, topic, _ in self._posts:
            self.posts_of[topic].add(post)

    def changed_in(self, later: Community) -> int:
        """How many of these posts a later community holds with other words, likes, author or place."""
        contents = {post: content for post, _, content in _posts_in(_with_posts(later))} if self._posts else {}
        return sum(contents.get(post, content) != content for post, _, content in self._posts)

    def between(self, floor: int, top: int | None) -> dict[int, int]:
        """The topic of each post with an id above `floor` and up to `top`."""
        start = bisect_right(self._posts, floor, key=lambda post: post[0])
        end = None if top is None else bisect_right(self._posts, top, key=lambda post: post[0])
        return {post: topic for post, topic, _ in self._posts[start:end]}

    def recent_floor(self, newest: int) -> int:
        """The id below the posts that were recent when `newest` was the last."""
        return self._database.row(_RECENT.format(newest=newest))["floor"] if self._database else 0

    def is_of(self, forum: Forum, listed: list[int]) -> bool:
        """Whether the forum has one of these posts under the same id, time and author. Its `listed` topics go first.

        Raises Unanswered if that is left open.
        """
        fault = None
        for saved in self._database.table(_COMPARED.format(listed=listed)).to_pylist() if self._database else ():
            try:
                topic = forum.opening(saved["topic"], saved["topic"] in listed)
            except Unanswered as error:
                fault = error
                continue
            if post := topic and topic.posts.get(saved["id"]):
                authors = (None, str(post.record.get("user_id")), post.record.get("username"))
                apart = abs(post.facts.created_at - saved["created_at"])
                if apart <= timedelta(minutes=1) and saved["author_id"] in authors:
                    return True
        if fault:
            raise fault
        return False


def _with_posts(community: Community) -> Database:
    database = community.database()
    database.run(_POSTS)
    return database


def _posts_in(database: Database) -> list[tuple[int, int, int]]:
    """The id, topic and a hash of the content of each post, in order."""
    columns = database.table("SELECT id, topic, content FROM posts ORDER BY id").to_pydict()
    return list(zip(*columns.values(), strict=True))
