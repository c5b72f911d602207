"""GitHub's issues, pull requests and Discussions, as REST, GraphQL and `gh --json` give them, in any wrapping.

A thread's id is "owner/repository#number" where an address tells the repository. Members go by their login, the one
thing that all three give; where the account's number shows that a login has changed, by the newest.
"""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from socroles_core.common import counted
from socroles_core.community.policy import DELETED, NO_TIME, NOTICE
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.identities import digest
from socroles_core.readers.io.markup import from_html, from_markdown
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.platforms.reactions import Reaction, add_reactions, from_score
from socroles_core.readers.rows import Moderation, Rows

GHOST = "ghost"  # stands for every deleted account
STAFF = {"OWNER", "MEMBER", "COLLABORATOR"}
SPOKEN_EVENTS = {"", "commented", "reviewed", "line-commented", "commit-commented"}
TIDIED_AWAY = {"outdated", "resolved", "duplicate"}  # reasons to minimise a comment that say nothing against it
_TEXTS = ("body", "bodyText", "bodyHTML", "body_html")
_AUTHORS = ("user", "author")
_ASSOCIATIONS = ("author_association", "authorAssociation")
_TIMES = ("submitted_at", "submittedAt", "created_at", "createdAt")
_ADDRESS = re.compile(r"/([\w.-]+/[\w.-]+)/(?:issues|pulls?|discussions)/(\d+)(?:$|[#/?])")
_ANCHOR = re.compile(r"#((?:issuecomment-|discussion_r|discussioncomment-)\d+)$")  # gh gives a review no address
_ANSWERS = ("replies", "nodes", "edges", "node")
# Keys of a post under which lie other things, or copies of posts that are listed elsewhere.
_NOT_INSIDE = {
    *("head", "base", "repository", "source", "milestone", "commit", "commits", "reactions", "author", "user"),
    *("reactions_data", "commits_data"),
    *("answer", "replyTo", "parent", "closingIssuesReferences", "latestReviews", "pullRequestReview", "pinned_comment"),
}


def _items(value: Any) -> Any:
    """GraphQL wraps each list in nodes or edges."""
    if isinstance(value, dict):
        edges = value.get("edges")
        return value.get("nodes") or [edge.get("node") for edge in edges or () if isinstance(edge, dict)]
    return value


def _either(*names: str | AliasPath, default: Any = None) -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


class _User(Record):
    login: str = ""
    account: str | None = _either("databaseId", "id")
    type: str = _either("type", "__typename", default="")
    is_bot: bool = False


class _Label(Record):
    name: str = ""


class _Emoji(Record):
    content: str = ""
    count: Count = _either(AliasPath("users", "totalCount"), AliasPath("reactors", "totalCount"), default=1)
    user: _User | None = None


class _Post(Record):
    """An issue, a pull request, a discussion, a comment or a review."""

    id: str = ""
    node_id: str = ""
    database_id: str = _either("databaseId", "fullDatabaseId", default="")
    number: str = ""
    title: str | None = None
    author: Annotated[
        _User | None, BeforeValidator(lambda user: {"login": user} if isinstance(user, str) else user)
    ] = _either(*_AUTHORS)
    association: str | None = _either(*_ASSOCIATIONS)
    time: Time | None = _either(*_TIMES)
    changed_at: Time | None = _either("updated_at", "updatedAt")
    body: Body | None = _either("body", "bodyText")
    html: Body = _either("bodyHTML", "body_html", default="")
    url: str = _either("html_url", "url", default="")
    thread_url: str = _either("issue_url", "pull_request_url", default="")
    state: str = ""
    answers: str | None = _either("in_reply_to_id", "parent_id", AliasPath("replyTo", "id"))
    labels: Annotated[list[_Label | str] | None, BeforeValidator(_items)] = None
    category: _Label | None = None
    is_answer: bool | None = _either("isAnswer")
    answer: str = _either(AliasPath("answer", "url"), "answer_html_url", AliasPath("answer", "id"), default="")
    is_minimized: bool = _either("isMinimized", default=False)
    minimized_for: str = _either("minimizedReason", default="")
    deleted_at: str = _either("deletedAt", default="")
    upvotes: Count = _either("upvoteCount", default=0)
    reactions: Any = None
    reactions_data: Any = None  # Perceval's list of who reacted
    reaction_groups: list[_Emoji] | None = _either("reactionGroups")
    comment_count: Any = _either(AliasPath("comments", "totalCount"), "comments")

    @property
    def starts(self) -> bool:
        return self.title is not None or bool(self.number)


class _Thread(NamedTuple):
    id: str
    section: str | None
    answer: str = ""


class _Comments(NamedTuple):
    """How many each thread says that it has, and how many of them a part holds."""

    announced: dict[str, int]
    replies: Counter[str]


def _recognises(opening: Opening) -> bool:
    if not opening.has("login|" + "|".join(_ASSOCIATIONS), "|".join(_TEXTS) + "|title", "|".join(_TIMES)):
        return False
    is_thread = opening.has("number", "title", "user|author") or opening.has("title", "author", "createdAt", "comments")
    return is_thread or opening.has("issue_url|pull_request_url|author_association|authorAssociation", "|".join(_TEXTS))


# A file without addresses gives "#4", which is of the one repository that the other files name.
_WITH_REPOSITORY = "regexp_replace({0}, '^#', $repository || '#') AS {0}"


def _read(export: Export) -> None:
    announced: dict[str, int] = {}
    replies: Counter[str] = Counter()
    for found in export.add(_read_part):
        announced |= found.announced
        replies.update(found.replies)
    repositories = {thread.partition("#")[0] for thread in announced | replies if "#" in thread}
    repository = max(repositories) if len(repositories) == 2 and "" in repositories else ""
    if repository:
        for table, ids in {"messages": ("message_id", "thread_id"), "reactions": ("message_id",)}.items():
            replaced = ", ".join(map(_WITH_REPOSITORY.format, ids))
            export.link(f"SELECT * REPLACE ({replaced}) FROM {table}", table, repository=repository)
    absent = (count - max(replies[own], replies[repository + own]) for own, count in announced.items())
    if missing := sum(max(count, 0) for count in absent):
        export.collector.note(f"The GitHub threads list {counted(missing, 'comment')} that the files do not hold.")


def _read_part(part: Part, rows: Rows) -> None:
    rows.findings.append(found := _Comments({}, Counter()))

    def walk(
        value: Any, place: str, thread: _Thread | None, parent: str | None, reviewer: dict[str, Any]
    ) -> _Thread | None:
        """Add the posts in a value. Returns the thread that the value itself starts, if it does.

        Some archives give a review's comments on lines no author, as they are the reviewer's.
        """
        for item in value if isinstance(value, list) else ():
            walk(item, place, thread, parent, reviewer)
        if not isinstance(value, dict):
            return None
        if str(value.get("event") or "") not in SPOKEN_EVENTS or str(value.get("__typename")).endswith("Event"):
            rows.skip(NOTICE)
            return None
        if reviewer and value.keys().isdisjoint(_AUTHORS) and not value.keys().isdisjoint(_TEXTS):
            value = reviewer | value
        started, is_post = None, _is_post(value)
        if is_post:
            post = _Post.checked(value, part.file, place)
            thread = _thread_of(post, thread)
            started = thread if post.starts else None
            own = _add_post(rows, post, thread, parent, has_text=not value.keys().isdisjoint(_TEXTS))
            if post.starts:
                found.announced[own] = post.comment_count if type(post.comment_count) is int else 0
            parent = None if post.starts else own
            is_review = post.state and not post.starts
            reviewer = {key: value[key] for key in (*_AUTHORS, *_ASSOCIATIONS) if is_review and key in value}
        inner = [(key, each) for key, each in value.items() if isinstance(each, dict | list)]
        # An opening post may be an object beside the list of its comments, so it goes first.
        for key, each in sorted(inner, key=lambda pair: isinstance(pair[1], list) or "title" not in pair[1]):
            if not (is_post and key in _NOT_INSIDE):
                thread = walk(each, place, thread, parent if key in _ANSWERS else None, reviewer) or thread
        return started

    for place, value in part:
        walk(value, place, None, None, {})
    found.replies.update(each["thread_id"] or "" for each in rows.messages if each["kind"] == "reply")


def _is_post(value: dict[str, Any]) -> bool:
    keys = value.keys()
    if "content" in keys and keys.isdisjoint(_TEXTS):  # a reaction, under whatever key a script keeps it
        return False
    return (not keys.isdisjoint(_AUTHORS) and not keys.isdisjoint(_TEXTS + _TIMES)) or {"number", "comments"} <= keys


def _thread_of(post: _Post, around: _Thread | None) -> _Thread | None:
    address = _ADDRESS.search(post.url) or _ADDRESS.search(post.thread_url)
    if not post.starts:
        return around or (_Thread(f"{address[1]}#{address[2]}", address[1]) if address else None)
    category = post.category.name if post.category else None
    if address:
        return _Thread(f"{address[1]}#{address[2]}", " / ".join(filter(None, (address[1], category))), post.answer)
    return _Thread(f"#{post.number}" if post.number else post.id or digest(repr(post)), category or None, post.answer)


def _add_post(rows: Rows, post: _Post, thread: _Thread | None, parent: str | None, has_text: bool) -> str:
    """Add a post's message, if it is one, and return its id."""
    starts = post.starts
    author = _member(rows, post.author, post.association)
    own = thread.id if thread and starts else _comment_id(post, author, post.time)
    words = from_html(post.html) if post.body is None else from_markdown(post.body)
    if post.deleted_at:
        rows.skip(DELETED, message_id=own)
    elif post.state.upper() == "PENDING":
        rows.skip("unsent review", message_id=own)
    elif not post.time:
        rows.skip(NO_TIME)
    elif not starts and post.state.upper() == "COMMENTED" and not (post.body or post.html):
        rows.skip(NOTICE)  # it only holds the comments on lines of code, which are messages of their own
    else:
        is_rated = post.upvotes or post.reactions_data or post.reactions is not None or post.reaction_groups is not None
        is_named = thread and thread.answer and not starts
        rows.add_message(
            message_id=own,
            author_id=author,
            created_at=post.time,
            changed_at=post.changed_at,
            aliases=None if starts else [name for name in (post.id, post.node_id, post.database_id) if name],
            thread_id=thread.id if thread else None,
            follows_thread=starts,
            parent_id=post.answers or parent,
            mentions=[name.lower() for name in words.mentions],
            section=thread.section if thread else None,
            kind="thread" if starts else "reply",
            title=post.title,
            text=words.text if has_text else None,
            media=words.media,
            url=post.url if post.url.startswith("https://") and "/repos/" not in post.url else None,
            is_accepted=thread.answer in (post.url, post.id) if thread and is_named else post.is_answer,
            moderation=_moderation(post),
            tags=None if post.labels is None else [getattr(label, "name", str(label)) for label in post.labels],
            **(add_reactions(rows, own, _reactions(rows, post)) if is_rated else from_score(None)),
        )
    return own


def _comment_id(post: _Post, author: str | None, time: datetime | None) -> str:
    """The same in all three forms, wherever they give the comment's address or its node id."""
    if anchor := _ANCHOR.search(post.url):
        return anchor[1]
    return post.node_id or post.id or post.database_id or digest(repr((author, time, post.body)))


def _member(rows: Rows, user: _User | None, association: str | None = None) -> str | None:
    if not user or user.login in ("", GHOST):
        return None
    name = user.login.removeprefix("app/").removesuffix("[bot]")
    is_bot = user.is_bot or user.type == "Bot" or name != user.login or name.endswith(("-bot", "-robot"))
    is_staff = None if association is None else association in STAFF
    is_bot = is_bot or name in ("github-actions", "dependabot")
    rows.add_member(name.lower(), name, is_bot=is_bot, is_staff=is_staff, account=user.account or None)
    return name.lower()


def _moderation(post: _Post) -> Moderation | None:
    return "hidden" if post.is_minimized and post.minimized_for.lower() not in TIDIED_AWAY else None


def _reactions(rows: Rows, post: _Post) -> Iterator[Reaction]:
    """REST counts each emoji. GraphQL has groups, or a list of who gave which."""
    yield Reaction("+1", post.upvotes)
    listed = [each for each in _listed(post.reactions_data) or _listed(post.reactions) if isinstance(each, dict)]
    if listed:
        for each in listed:
            user = each.get("user")
            who = _member(rows, _User(login=str(user.get("login") or ""))) if isinstance(user, dict) else None
            yield Reaction(str(each.get("content")).lower(), 1, [(who, None)] if who else [])
    elif post.reaction_groups is not None:
        yield from (Reaction(each.content.lower(), each.count) for each in post.reaction_groups)
    elif isinstance(post.reactions, dict):
        counts = {emoji: count for emoji, count in post.reactions.items() if type(count) is int and 0 < count < 10**9}
        yield from (Reaction(emoji, count) for emoji, count in counts.items() if emoji != "total_count")


def _listed(value: Any) -> list[Any]:
    items = _items(value)
    return items if isinstance(items, list) else []


GITHUB = Platform("GitHub", _recognises, _read)
