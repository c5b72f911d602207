"""Stack Exchange data dumps: Posts.xml, with Comments, Users, Votes and Badges where they are there."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from pydantic import ConfigDict
from pydantic.alias_generators import to_pascal

from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import from_html, from_markdown
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.io.xml_stream import xml_rows
from socroles_core.readers.platforms.reactions import from_score
from socroles_core.readers.rows import DELETED, Member, Message, Rows

QUESTION, ANSWER = 1, 2
UP_VOTE, DOWN_VOTE, OFFENSIVE, SPAM = "2", "3", "4", "12"
MODERATOR_BADGES = {"Constable", "Sheriff"}  # the only trace of moderators in a dump
SHORTEST_ADDRESS = 3  # letters that an @name needs to stand for a longer name
MOST_NAMESAKES = 50

_TABLES = ("posts", "comments", "users", "votes", "badges")
_ROOT = re.compile(rf"<({'|'.join(_TABLES)})\b[^<>]*>\s*(?:<row\s|</\1>)|<({'|'.join(_TABLES)})\s*/>", re.IGNORECASE)
_PACKAGING = re.compile(rf"(-({'|'.join(_TABLES)}))?(\.(7z|zip|tar|tgz))?$", re.IGNORECASE)


class _Row(Record):
    model_config = ConfigDict(alias_generator=to_pascal)


class _User(_Row):
    id: str
    account_id: str | None = None
    display_name: str = ""
    creation_date: Time | None = None
    up_votes: Count | None = None
    down_votes: Count | None = None


class _Post(_Row):
    id: str
    post_type_id: Count
    parent_id: str | None = None
    owner_user_id: str | None = None
    creation_date: Time
    accepted_answer_id: str = ""
    deletion_date: str = ""
    score: Count | None = None
    title: str | None = None
    tags: str = ""
    body: Body = ""


class _Comment(_Row):
    id: str
    post_id: str
    user_id: str | None = None
    creation_date: Time
    score: Count | None = None
    text: Body = ""


class _Account(NamedTuple):
    id: str
    network_id: str | None
    name: str
    fields: Member


class _Entry(NamedTuple):
    """A post or a comment, with the ids that the dump gives."""

    id: str
    page: str
    above: str | None  # the question of an answer, or the post of a comment
    user: str | None
    message: Message  # its mentions are still names
    accepts: str = ""
    unread: str = ""  # why it is no message, if it is none


def _posts_of(part: Part) -> Iterator[_Entry]:
    for post in part.checked(_Post):
        is_question = post.post_type_id == QUESTION
        words = from_html(post.body)
        message = Message(
            created_at=post.creation_date,
            kind="thread" if is_question else "reply",
            title=post.title,
            tags=re.findall(r"[^<>|]+", post.tags) if is_question else None,
            is_comment=False,
            text=words.text,
            media=words.media,
            mentions=words.mentions,
            **from_score(post.score),
        )
        unread = DELETED if post.deletion_date else ""
        yield _Entry(
            post.id,
            f"{'q' if is_question else 'a'}/{post.id}",
            post.parent_id if post.post_type_id == ANSWER else None,
            post.owner_user_id,
            message,
            post.accepted_answer_id,
            unread if post.post_type_id in (QUESTION, ANSWER) else "tag wiki or other page",
        )


def _comments_of(part: Part) -> Iterator[_Entry]:
    for comment in part.checked(_Comment):
        text, media, mentions = from_markdown(comment.text, chat=True)
        message = Message(created_at=comment.creation_date, kind="reply", likes=comment.score, is_comment=True)
        message |= {"text": text, "media": media, "mentions": mentions}
        yield _Entry(f"c{comment.id}", f"posts/comments/{comment.id}", comment.post_id, comment.user_id, message)


def _accounts_of(part: Part) -> Iterator[_Account]:
    for user in part.checked(_User):
        fields = Member(joined_at=user.creation_date, likes_given=user.up_votes, dislikes_given=user.down_votes)
        yield _Account(user.id, user.account_id, user.display_name, fields)


def _votes_of(part: Part) -> Iterator[tuple[str, str]]:
    return ((vote.get("PostId", ""), vote.get("VoteTypeId", "")) for _, vote in part)


def _moderators_of(part: Part) -> Iterator[str]:
    return (badge.get("UserId", "") for _, badge in part if badge.get("Name") in MODERATOR_BADGES)


def _table_of(opening: Opening) -> str | None:
    """Which table a file holds. Its name counts too, so that an empty or damaged one is refused, not passed over."""
    if opening.text.startswith("<") and (root := _ROOT.search(opening.text[:5000])):
        return (root[1] or root[2]).lower()
    name = opening.path.name.lower()
    is_dump = name in (f"{table}.xml" for table in _TABLES) and (len(opening.text) < 100 or "<row " in opening.text)
    return name.removesuffix(".xml") if is_dump else None


def _read(export: Export) -> None:
    folders: dict[str, dict[str, list[SourceFile]]] = defaultdict(lambda: defaultdict(list))
    for file in export.files:  # the largest sites come as one archive a table
        folder = "/".join(_PACKAGING.sub("", part) for part in file.path.parent.parts)
        folders[folder][_table_of(Opening(file)) or ""].append(file)
    if sum("posts" in tables for tables in folders.values()) == 1:
        merged: dict[str, list[SourceFile]] = defaultdict(list)
        for tables in folders.values():
            for table, files in tables.items():
                merged[table] += files
        folders = {next(folder for folder, tables in folders.items() if "posts" in tables): merged}
    dumps = [_Dump(export, folder, tables) for folder, tables in folders.items()]
    sites: dict[object, str] = {}  # two dumps of one site have the same first post
    for dump in dumps:
        sites.setdefault(dump.first_post, dump.folder)
    is_clear = len({folder.rpartition("/")[2] for folder in sites.values()}) == len(sites)
    for dump in dumps:
        site = sites[dump.first_post]
        dump.add_rows((site.rpartition("/")[2] if is_clear else site) if len(sites) > 1 else "")


class _Dump:
    def __init__(self, export: Export, folder: str, tables: dict[str, list[SourceFile]]) -> None:
        if not tables["posts"]:
            found = min(str(file.path) for files in tables.values() for file in files)
            raise InputError(f"{found} is part of a Stack Exchange dump, but Posts.xml is missing. Open them together.")
        self.folder = folder
        self._export = export
        self._tables = tables
        self._host = next((part for part in folder.split("/") if re.fullmatch(r"[a-z0-9.-]+\.(com|net)", part)), None)
        self._site = ""
        self._member_ids: dict[str, str] = {}
        self._handles: dict[str, str] = {}
        self._question_of: dict[str, str] = {}
        self._accepted: set[str] = set()
        self._deleted: set[str] = set()
        self._first_tags: dict[str, str] = {}
        self._arrivals: dict[str, dict[str, datetime]] = defaultdict(dict)  # thread -> user -> first message
        self._sorted_arrivals: dict[str, list[tuple[str, datetime, str]]] = {}
        self._votes: Counter[tuple[str, str]] = Counter()
        self._moderators: set[str] = set()
        self.first_post = (datetime.max, "")
        self._entries = [
            export.draft(_posts_of, self._learn, xml_rows, tables["posts"]),
            export.draft(_comments_of, self._learn, xml_rows, tables["comments"]),
        ]

    def add_rows(self, site: str) -> None:
        """With a `site`, ids are kept apart from other sites' and members go by their network-wide account."""
        self._site, export = site, self._export
        for file in self._tables["votes"]:  # a second file is a second copy
            self._votes |= Counter(vote for _, votes in export.results(_votes_of, xml_rows, [file]) for vote in votes)
        for _, moderators in export.results(_moderators_of, xml_rows, self._tables["badges"]):
            self._moderators.update(moderators)
        for _, accounts in export.results(_accounts_of, xml_rows, self._tables["users"]):
            with export.rows() as rows:
                for account in accounts:
                    self._add_account(account, rows)
        for entries in self._entries:
            export.finish(entries, self._add_entry)
        with export.rows() as rows:
            rows.add_member("-1" if any("-1" in users for users in self._arrivals.values()) else None, is_bot=True)
            if not self._votes:
                rows.note("The Stack Exchange dump has no votes, so a post's score stands in for them.")
            for table, cost in [("comments", "comments are missing"), ("users", "members go by their numbers")]:
                if not self._tables[table]:
                    rows.note(f"The Stack Exchange dump has no {table.title()}.xml, so {cost}.")

    def _thread(self, entry: _Entry) -> str:
        return self._question_of.get(entry.above, entry.above) if entry.above else entry.id

    def _learn(self, entry: _Entry) -> None:
        time, thread = entry.message["created_at"], self._thread(entry)
        if not entry.message["is_comment"]:
            self.first_post = min(self.first_post, (time, entry.id))
            self._question_of[entry.id] = thread
            self._accepted.add(entry.accepts)
        if entry.unread == DELETED:
            self._deleted.add(entry.id)
        if tags := entry.message.get("tags"):
            self._first_tags[entry.id] = tags[0]
        if entry.user:
            self._arrivals[thread][entry.user] = min(time, self._arrivals[thread].get(entry.user, time))

    def _add_account(self, user: _Account, rows: Rows) -> None:
        self._handles[user.id] = _handle(user.name)
        if self._site and user.network_id:
            self._member_ids[user.id] = user.network_id
        user.fields["is_bot"] = user.id.startswith("-")
        user.fields["is_staff"] = user.id in self._moderators if self._tables["badges"] else None
        rows.add_member(self._member(user.id), user.name, **user.fields)

    def _add_entry(self, entry: _Entry, rows: Rows) -> None:
        message, thread = entry.message, self._thread(entry)
        if thread in self._deleted:  # and its answers and comments with it
            return rows.skip(DELETED, thread_id=self._id(thread))
        if entry.id in self._deleted or entry.above in self._deleted:
            return rows.skip(DELETED, message_id=self._id(entry.id))
        if entry.unread:
            return rows.skip(entry.unread)
        names, votes = message["mentions"] or [], self._votes
        members = [self._participant(name, thread, message["created_at"]) for name in names]
        if not message["is_comment"]:
            message["is_accepted"] = entry.id in self._accepted if entry.above else None
            if votes:
                message["likes"], message["dislikes"] = votes[entry.id, UP_VOTE], votes[entry.id, DOWN_VOTE]
                message["moderation"] = "flagged" if votes[entry.id, OFFENSIVE] or votes[entry.id, SPAM] else None
        elif names and (message["text"] or "").startswith(f"@{names[0]}"):
            message["recipient_id"] = members[0]
        message |= {
            "message_id": self._id(entry.id),
            "author_id": self._member(entry.user),
            "thread_id": self._id(thread),
            "parent_id": self._id(entry.above),
            "mentions": [member or name for member, name in zip(members, names, strict=True)],
            "section": self._site or self._first_tags.get(thread),
            "url": self._host and f"https://{self._host}/{entry.page}",
        }
        return rows.add_message(**message)

    def _participant(self, name: str, thread: str, time: datetime) -> str | None:
        """Whom `@name` means: the whole name or its start, among those in the thread, the last to arrive first."""
        if thread not in self._sorted_arrivals:
            arrivals = self._arrivals.get(thread, {}).items()
            self._sorted_arrivals[thread] = sorted((self._handles.get(user, ""), at, user) for user, at in arrivals)
        present, wanted = self._sorted_arrivals[thread], _handle(name)
        start = bisect_left(present, (wanted,))
        matches = [
            (arrival <= time, handle == wanted, arrival, user)
            for handle, arrival, user in present[start : start + MOST_NAMESAKES]
            if handle == wanted or (len(wanted) >= SHORTEST_ADDRESS and handle.startswith(wanted))
        ]
        return self._member(max(matches)[-1]) if wanted and matches else None

    def _id(self, number: str | None) -> str | None:
        return f"{self._site}/{number}" if self._site and number else number or None

    def _member(self, user: str | None) -> str | None:
        return user if user == "-1" else self._member_ids.get(user or "") or self._id(user)


def _handle(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


STACK_EXCHANGE = Platform("Stack Exchange", lambda opening: _table_of(opening) is not None, _read)
