"""Join what the files say of a forum: which post answers which, and which topics are public."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from socroles_core.common import counted
from socroles_core.readers.export import Export
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.json_stream import listed_values, unwrapped
from socroles_core.readers.io.markup import unescaped
from socroles_core.readers.io.records import Record
from socroles_core.readers.platforms.discourse.topics import Post, Topic, topics_of
from socroles_core.readers.platforms.reactions import add_reactions
from socroles_core.readers.rows import DELETED, NOTICE, PRIVATE, READ_PRIVATE, Rows


class _Category(Record):
    id: str
    name: str
    read_restricted: bool | None = None
    subcategory_ids: tuple[str, ...] = ()
    subcategory_list: tuple["_Category", ...] = ()


def read_discourse(export: Export, address: str | None = None, user_ids: Mapping[str, str] | None = None) -> None:
    """A sync knows the forum's address, and the ids of members who are not in these files, by name in lower case."""
    forum = _Forum(_categories(export), user_ids or {})
    topics = export.draft(topics_of, forum.learn)
    forum.host = address or max(sorted(filter(None, forum.hosts)), key=forum.hosts.__getitem__, default=None)
    export.finish(topics, forum.add_topic)
    with export.rows() as rows:
        if absent := len(forum.announced - set(forum.post_ids.values())):
            rows.note(
                f"The Discourse topics list {counted(absent, 'post')} that the files do not hold. "
                "A topic's JSON has only 20 posts unless its further pages are fetched too."
            )
        public = {each.name for each in forum.categories.values() if not each.read_restricted}
        for each in forum.categories.values():
            if each.read_restricted and not export.settings.private_messages:
                for section in sorted({each.name, f"Category {each.id}"} - public):
                    rows.retract(section=section)


def _categories(export: Export) -> dict[str, _Category]:
    listed = [
        _Category.checked(category, file, place)
        for file in export.side_files
        for place, value in listed_values(file)
        for holder in unwrapped(value, "categories") or [{"categories": [value] if unwrapped(value, "id") else []}]
        for category in unwrapped(holder["categories"], "id")
    ]
    listed += [inner for each in listed for inner in each.subcategory_list]
    by_number = {  # without include_subcategories, a list gives no more than their ids
        inner: _Category(id=inner, name=f"Category {inner}", read_restricted=each.read_restricted or None)
        for each in listed
        for inner in each.subcategory_ids
    }
    return by_number | {each.id: each for each in sorted(listed, key=lambda each: bool(each.read_restricted))}


def _keep(known: dict[Any, Any], key: object, value: Any) -> None:
    if value:  # of two copies that differ, the same one wins in any order
        known[key] = max(value, known.get(key, value))


class _Forum:
    """What a post cannot tell by itself."""

    def __init__(self, categories: dict[str, _Category], known_ids: Mapping[str, str]) -> None:
        self.categories = categories
        self.post_ids: dict[tuple[str | None, int], str] = {}  # by topic and position
        self.announced: set[str] = set()
        self.hosts: Counter[str] = Counter()
        self.host: str | None = None
        self._tells_access = any(each.read_restricted is not None for each in categories.values())
        self._user_ids: dict[str, str] = {}  # by name in lower case
        self._known_ids = known_ids
        self._titles: dict[str | None, str] = {}
        self._category_ids: dict[str | None, str] = {}  # by topic
        self._private: set[str | None] = set()
        self._deleted: set[str | None] = set()

    def learn(self, topic: Topic) -> None:
        _keep(self._titles, topic.id, topic.title)
        _keep(self._category_ids, topic.id, topic.category)
        self.announced.update(topic.announced)
        if topic.is_private:
            self._private.add(topic.id)
        if topic.is_deleted and topic.id:
            self._deleted.add(topic.id)
        for post in topic.posts:
            _keep(self.post_ids, (topic.id, post.position), post.id)
            _keep(self._user_ids, post.author[1].lower(), post.author[0])
            if post.hosts:
                self.hosts.update(post.hosts)

    def add_topic(self, topic: Topic, rows: Rows) -> None:
        if topic.is_error:
            return rows.skip("error in place of a topic")
        number = self._category_ids.get(topic.id)
        category = self.categories.get(number or "")
        section = category.name if category else number and f"Category {number}"
        is_private = topic.id in self._private or (bool(number) and self._is_restricted(category, rows))
        if topic.id in self._deleted:
            rows.retract(thread_id=topic.id)
        for post in topic.posts:
            if post.unread == NOTICE:
                rows.skip(NOTICE)
            elif post.unread == DELETED or topic.id in self._deleted:
                rows.skip(DELETED, message_id=post.id)
            elif is_private and rows.leaves_out(True, thread_id=topic.id):
                continue
            elif not rows.leaves_out(post.unread == PRIVATE, message_id=post.id):
                self._add_post(post, topic, section, rows)
        return None

    def _is_restricted(self, category: _Category | None, rows: Rows) -> bool:
        """A list fetched without signing in leaves the restricted categories out."""
        if category and category.read_restricted is not None:
            return category.read_restricted
        if not category and self._tells_access:
            rows.note("Topics in Discourse categories that the list lacks count as private.", READ_PRIVATE)
            return True
        rows.note("The files do not say which Discourse categories are restricted. Add site.json to keep those out.")
        return False

    def _member(self, user_id: str | None, username: str) -> str | None:
        if user_id or not username:
            return user_id or None
        return self._user_ids.get(username.lower()) or self._known_ids.get(username.lower()) or safe_id(username)

    def _add_post(self, post: Post, topic: Topic, section: str | None, rows: Rows) -> None:
        message, (user_id, username) = post.message, post.author
        author = message["author_id"] = self._member(user_id, username)
        is_bot = (user_id or "").startswith("-") or username in ("system", "discobot")
        rows.add_member(author, username, is_bot=is_bot, is_staff=post.is_staff)
        if post.answers:
            parent = self.post_ids.get((topic.id, post.answers))
            if not parent and post.addressee:
                message["recipient_id"] = self._member(*post.addressee)
                rows.add_member(message["recipient_id"], post.addressee[1])
            message["parent_id"] = parent or f"{topic.id}/{post.answers}"
        for member, name in {self._member(*voter): voter[1] for voter in post.voters}.items():
            rows.add_member(member, name)
            rows.add_reaction(member, post.id, "poll_vote")
        if post.emoji:  # the Reactions plugin, whose list includes the plain likes
            message.update(add_reactions(rows, post.id, post.emoji))
        if post.position == 1:
            message["title"], message["tags"] = unescaped(self._titles.get(topic.id, "")) or None, topic.tags
        message["mentions"] = [self._member(None, name) or name for name in message["mentions"] or ()]
        message["thread_id"], message["section"] = topic.id, section
        message["url"] = self.host and f"{self.host}/t/{topic.id}/{post.position}"
        rows.add_message(**message)
