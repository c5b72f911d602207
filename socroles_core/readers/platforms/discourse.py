"""Discourse's JSON: topics (/t/ID.json), batches of posts (/posts.json) and single posts, with any repeats."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pydantic import AliasChoices, AliasPath, Field

from socroles_core.common import counted
from socroles_core.readers.export import DELETED, NOTICE, Export, Opening, Platform
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import json_records, listed_values, unwrapped
from socroles_core.readers.io.markup import Words, from_html, from_markdown, unescaped
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import Reaction, add_reactions

REGULAR, MODERATORS_POST, WHISPER = 1, 2, 4
LIKE_ACTION = 2
_BATCHES = ("latest_posts", "private_posts", "posts")


class _User(Record):
    id: str | None = None
    username: str = ""


class _Tally(Record):
    id: str = ""
    count: Count = 0


class _Link(Record):
    url: str = ""
    internal: bool = False


class _Poll(Record):
    preloaded_voters: dict[str, list[_User]] | list[_User] = Field(default_factory=list)


class _Post(Record):
    id: str
    topic_id: str | None = None
    post_number: Count
    post_type: Count = REGULAR
    created_at: Time
    user_id: str | None = None
    username: str = ""
    reply_to_post_number: Count | None = None
    reply_to_user: _User | None = None
    cooked: Body | None = None
    raw: Body = ""
    staff: bool = False
    admin: bool = False
    moderator: bool = False
    action_code: str = ""
    accepted_answer: bool | None = None
    tags: list[str] | None = None
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str = ""
    like_count: Count | None = None
    actions_summary: list[_Tally] | None = None
    reactions: list[_Tally] = Field(default_factory=list)
    polls: list[_Poll] = Field(default_factory=list)
    link_counts: list[_Link] = Field(default_factory=list)
    topic_title: str = ""
    topic_archetype: str = ""
    category_id: str = ""


class _Stream(Record):
    posts: list[_Post]
    stream: list[str] = Field(default_factory=list)


class _Topic(Record):
    id: str | None = None
    title: str = ""
    archetype: str = ""
    category_id: str = ""
    tags: list[str | dict] | None = None
    post_stream: _Stream


class _Batch(Record):
    posts: list[_Post] = Field(validation_alias=AliasChoices(*_BATCHES))


class _Category(Record):
    id: str
    name: str
    subcategory_list: list["_Category"] = Field(default_factory=list)


class _Site(Record):
    categories: list[_Category] = Field(
        default_factory=list, validation_alias=AliasChoices("categories", AliasPath("category_list", "categories"))
    )


@dataclass
class _Forum:
    """What a post cannot tell by itself, gathered in a first pass."""

    post_ids: dict[tuple[str | None, int], str] = field(default_factory=dict)  # by topic and position
    user_ids: dict[str, str] = field(default_factory=dict)  # by name in lower case
    titles: dict[str | None, str] = field(default_factory=dict)
    categories: dict[str | None, str] = field(default_factory=dict)  # by topic
    private_topics: set[str | None] = field(default_factory=set)
    hosts: Counter[str] = field(default_factory=Counter)

    def learn(self, post: _Post) -> None:
        def keep(known: dict, key: object, value: str | None) -> None:
            if value:  # of two copies that differ, the same one wins in any order
                known[key] = max(value, known.get(key, value))

        keep(self.post_ids, (post.topic_id, post.post_number), post.id)
        keep(self.user_ids, post.username.lower(), post.user_id)
        keep(self.titles, post.topic_id, post.topic_title)
        keep(self.categories, post.topic_id, post.category_id)
        if post.topic_archetype == "private_message":
            self.private_topics.add(post.topic_id)
        self.hosts.update(_host(link.url) for link in post.link_counts if link.internal and "/t/" in link.url)

    def member(self, user_id: str | None, username: str) -> str | None:
        return user_id or (self.user_ids.get(username.lower(), safe_id(username)) if username else None)


@dataclass
class _Gaps:
    """Signs that the files lack something."""

    announced: set[str] = field(default_factory=set)  # the ids of all posts that the topics list
    errors: int = 0  # the forum's answers to requests for deleted or closed topics


def _recognises(opening: Opening) -> bool:
    is_post = ("id", "cooked|raw", "topic_id|topic_slug|avatar_template", "post_number")
    return opening.has("post_stream") or opening.has(*is_post)


def _read(export: Export) -> None:
    forum, gaps = _Forum(), _Gaps()
    for file in export.surveying():
        for post in _posts(file, gaps):
            forum.learn(post)
    export.collector.skip("error in place of a topic", gaps.errors)
    if absent := len(gaps.announced - set(forum.post_ids.values())):
        export.collector.note(
            f"The Discourse topics list {counted(absent, 'post')} that the files do not hold. "
            "A topic's JSON has only 20 posts unless it is fetched with ?print=true or page by page."
        )
    names = _category_names(export)
    host = max(sorted(filter(None, forum.hosts)), key=forum.hosts.__getitem__, default=None)
    for file in export.reading():
        for post in _posts(file, _Gaps()):
            if post.post_type not in (REGULAR, MODERATORS_POST, WHISPER) or post.action_code:
                export.collector.skip(NOTICE)
            elif post.deleted_at:
                export.collector.skip(DELETED)
            elif not export.leaves_out(post.post_type == WHISPER or post.topic_id in forum.private_topics):
                category = forum.categories.get(post.topic_id)
                _add_post(export, post, forum, category and names.get(category, f"Category {category}"), host)


def _posts(file: SourceFile, gaps: _Gaps) -> Iterator[_Post]:
    """Each post with what its topic says of it."""
    records = (
        (place, value)
        for place, listed in listed_values(file)
        for value in unwrapped(listed, "post_stream", "post_number", "error_type", *_BATCHES) or [listed]
    )
    for place, value in records:
        keys = value.keys() if isinstance(value, dict) else set[str]()
        if "post_stream" in keys:
            topic = _Topic.checked(value, file, place)
            gaps.announced.update(topic.post_stream.stream)
            for post in topic.post_stream.posts:
                post.topic_id = post.topic_id or topic.id
                post.topic_title = topic.title or post.topic_title
                post.topic_archetype = topic.archetype or post.topic_archetype
                post.tags = [tag if isinstance(tag, str) else str(tag.get("name")) for tag in topic.tags or []]
                post.category_id = topic.category_id or post.category_id
                yield post
        elif not keys.isdisjoint(_BATCHES):
            for post in _Batch.checked(value, file, place).posts:
                post.topic_archetype = "private_message" if "private_posts" in keys else post.topic_archetype
                post.topic_id = post.topic_id or (str(value["id"]) if "id" in keys else None)
                post.topic_title = post.topic_title or str(value.get("title") or "")
                yield post
        elif keys & {"errors", "error_type"} and keys.isdisjoint(_Post.model_fields):
            gaps.errors += 1
        else:
            yield _Post.checked(value, file, place)


def _add_post(export: Export, post: _Post, forum: _Forum, section: str | None, host: str | None) -> None:
    author = forum.member(post.user_id, post.username)
    is_bot = (post.user_id or "").startswith("-") or post.username in ("system", "discobot")
    export.add_member(author, post.username, is_bot=is_bot, is_staff=post.staff or post.admin or post.moderator)
    parent = recipient = None
    if position := post.reply_to_post_number:
        parent = forum.post_ids.get((post.topic_id, position))
        if not parent and (addressee := post.reply_to_user):
            recipient = forum.member(addressee.id, addressee.username)
            export.add_member(recipient, addressee.username)
        parent = parent or f"{post.topic_id}/{position}"
    for member, name in {forum.member(voter.id, voter.username): voter.username for voter in _voters(post)}.items():
        export.add_member(member, name)
        export.collector.add_reaction(member_id=member, message_id=post.id, kind="poll_vote")
    words, starts = _words(post), post.post_number == 1
    has_poll = bool(post.polls) or 'class="poll"' in (post.cooked or "")
    export.collector.add_message(
        message_id=post.id,
        author_id=author,
        created_at=post.created_at,
        thread_id=post.topic_id,
        parent_id=parent,
        recipient_id=recipient,
        mentions=[forum.member(None, name) for name in words.mentions],
        section=section,
        kind=("poll" if has_poll else "thread") if starts else "reply",
        media=words.media,
        title=unescaped(forum.titles.get(post.topic_id, "")) or None if starts else None,
        text=None if post.hidden else words.text,
        is_accepted=post.accepted_answer,
        moderation="hidden" if post.hidden else None,
        tags=post.tags if starts else None,
        url=host and f"{host}/t/{post.topic_id}/{post.post_number}",
        **_received(export, post),
    )


def _words(post: _Post) -> Words:
    if post.user_deleted or (post.hidden and not post.raw):  # the forum's own notice stands in the text's place
        return Words("", "status", [])
    return from_markdown(post.raw) if post.cooked is None or post.hidden else from_html(post.cooked)


def _received(export: Export, post: _Post) -> dict[str, int | None]:
    if post.reactions:  # the Reactions plugin, whose list includes the plain likes
        return {**add_reactions(export.collector, post.id, (Reaction(each.id, each.count) for each in post.reactions))}
    if post.actions_summary is None:
        return {"likes": post.like_count}
    return {"likes": sum(action.count for action in post.actions_summary if action.id == str(LIKE_ACTION))}


def _voters(post: _Post) -> Iterator[_User]:
    for voters in (poll.preloaded_voters for poll in post.polls):
        for of_option in voters.values() if isinstance(voters, dict) else [voters]:
            yield from of_option


def _category_names(export: Export) -> dict[str, str]:
    names: dict[str, str] = {}
    for file in export.side_files:
        is_list = Opening(file).text.startswith("[")
        sites = [] if is_list else json_records(file, _Site)
        listed = json_records(file, _Category, "item") if is_list else (c for site in sites for c in site.categories)
        for category in listed:
            names |= {each.id: each.name for each in (category, *category.subcategory_list)}
    return names


def _host(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_whole = parts.scheme in ("http", "https") and parts.hostname
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.partition('/t/')[0]}" if is_whole else ""


DISCOURSE = Platform("Discourse", _recognises, _read, frozenset({"categories.json", "site.json"}))
