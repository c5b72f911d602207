"""Stack Exchange data dumps: Posts.xml, with Comments, Users, Votes and Badges where they are there."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypeVar

from pydantic import ConfigDict
from pydantic.alias_generators import to_pascal

from socroles_core.errors import InputError
from socroles_core.readers.export import DELETED, Export, Opening, Platform
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import Words, from_html, from_markdown
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.io.xml_stream import xml_rows
from socroles_core.readers.platforms.reactions import from_score

QUESTION, ANSWER = 1, 2
UP_VOTE, DOWN_VOTE = 2, 3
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


class _Vote(_Row):
    id: str
    post_id: str = ""
    vote_type_id: int


class _Badge(_Row):
    user_id: str = ""
    name: str = ""


Shape = TypeVar("Shape", bound=_Row)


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
        self._first_tags: dict[str, str] = {}
        self._arrivals: dict[str, dict[str, datetime]] = defaultdict(dict)  # thread -> user -> first message
        self._sorted_arrivals: dict[str, list[tuple[str, datetime, str]]] = {}
        self.first_post = self._survey_threads()

    def add_rows(self, site: str) -> None:
        """With a `site`, ids are kept apart from other sites' and members go by their network-wide account."""
        self._site = site
        self._add_members()
        self._add_posts()
        self._add_comments()
        for table, cost in [("comments", "comments are missing"), ("users", "members go by their numbers")]:
            if not self._tables[table]:
                self._export.collector.note(f"The Stack Exchange dump has no {table.title()}.xml, so {cost}.")

    def _rows(self, table: str, shape: type[Shape], *, adding: bool = False) -> Iterator[Shape]:
        for file in (self._export.reading if adding else self._export.surveying)(self._tables[table]):
            yield from xml_rows(file, shape)

    def _survey_threads(self) -> tuple[datetime, str]:
        def arrive(post: str, user: str | None, time: datetime) -> None:
            if user:
                arrivals = self._arrivals[self._question_of.get(post, post)]
                arrivals[user] = min(time, arrivals.get(user, time))

        first = (datetime.max, "")
        for post in self._rows("posts", _Post):
            first = min(first, (post.creation_date, post.id))
            self._question_of[post.id] = (post.post_type_id == ANSWER and post.parent_id) or post.id
            self._accepted.add(post.accepted_answer_id)
            if tag := re.search(r"[^<>|]+", post.tags):
                self._first_tags[post.id] = tag[0]
            arrive(post.id, post.owner_user_id, post.creation_date)
        for comment in self._rows("comments", _Comment):
            arrive(comment.post_id, comment.user_id, comment.creation_date)
        return first

    def _add_members(self) -> None:
        moderators = {badge.user_id for badge in self._rows("badges", _Badge) if badge.name in MODERATOR_BADGES}
        self._export.add_member("-1" if any("-1" in users for users in self._arrivals.values()) else None, is_bot=True)
        for user in self._rows("users", _User):
            self._handles[user.id] = _handle(user.display_name)
            if self._site and user.account_id:
                self._member_ids[user.id] = user.account_id
            self._export.add_member(
                self._member(user.id),
                user.display_name,
                joined_at=user.creation_date,
                is_bot=user.id.startswith("-"),
                is_staff=user.id in moderators if self._tables["badges"] else None,
                likes_given=user.up_votes,
                dislikes_given=user.down_votes,
            )

    def _add_posts(self) -> None:
        votes: Counter[tuple[str, int]] = Counter()
        for file in self._export.surveying(self._tables["votes"]):
            votes |= Counter((vote.post_id, vote.vote_type_id) for vote in xml_rows(file, _Vote))
        if not votes:
            self._export.collector.note("The Stack Exchange dump has no votes, so a post's score stands in for them.")
        for post in self._rows("posts", _Post, adding=True):
            if post.post_type_id not in (QUESTION, ANSWER):
                self._export.collector.skip("tag wiki or other page")
            elif post.deletion_date:
                self._export.collector.skip(DELETED)
            else:
                is_question = post.post_type_id == QUESTION
                counted = {"likes": votes[post.id, UP_VOTE], "dislikes": votes[post.id, DOWN_VOTE]}
                self._add_message(
                    post.id,
                    post.owner_user_id,
                    post.creation_date,
                    thread=self._question_of[post.id],
                    words=from_html(post.body),
                    page=f"{'q' if is_question else 'a'}/{post.id}",
                    parent_id=None if is_question else self._id(post.parent_id),
                    kind="thread" if is_question else "reply",
                    title=post.title,
                    is_accepted=None if is_question else post.id in self._accepted,
                    is_comment=False,
                    tags=re.findall(r"[^<>|]+", post.tags) if is_question else None,
                    **(counted if votes else from_score(post.score)),
                )

    def _add_comments(self) -> None:
        for comment in self._rows("comments", _Comment, adding=True):
            words = from_markdown(comment.text, chat=True)
            thread = self._question_of.get(comment.post_id)
            addressee = None
            if words.mentions and words.text.startswith(f"@{words.mentions[0]}"):
                addressee = self._participant(words.mentions[0], thread or comment.post_id, comment.creation_date)
            self._add_message(
                f"c{comment.id}",
                comment.user_id,
                comment.creation_date,
                thread=thread or comment.post_id,
                words=words,
                page=f"posts/comments/{comment.id}",
                parent_id=self._id(comment.post_id),
                recipient_id=addressee,
                kind="reply",
                likes=comment.score,
                is_comment=True,
            )

    def _add_message(
        self, number: str, user: str | None, time: datetime, *, thread: str, words: Words, page: str, **fields: Any
    ) -> None:
        self._export.collector.add_message(
            message_id=self._id(number),
            author_id=self._member(user),
            created_at=time,
            thread_id=self._id(thread),
            mentions=[self._participant(name, thread, time) or name for name in words.mentions],
            section=self._site or self._first_tags.get(thread),
            media=words.media,
            text=words.text,
            url=self._host and f"https://{self._host}/{page}",
            **fields,
        )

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
