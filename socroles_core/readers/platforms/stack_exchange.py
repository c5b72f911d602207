"""Stack Exchange data dumps: Posts.xml, with Comments, Users, Votes and Badges where they are there."""

import re
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import pyarrow as pa
from pydantic import ConfigDict
from pydantic.alias_generators import to_pascal

from socroles_core.community.policy import DELETED
from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import from_html, from_markdown
from socroles_core.readers.io.records import Body, Count, Record, Time
from socroles_core.readers.io.xml_stream import xml_rows
from socroles_core.readers.platforms.reactions import from_score
from socroles_core.readers.rows import Rows
from socroles_core.readers.staged import table_of

QUESTION, ANSWER = 1, 2
UP_VOTE, DOWN_VOTE, OFFENSIVE, SPAM = "2", "3", "4", "12"
MODERATOR_BADGES = {"Constable", "Sheriff"}  # the only trace of moderators in a dump
SHORTEST_ADDRESS = 3  # letters that an @name needs to stand for a longer name
COMMUNITY = "-1"  # the site's own account

_TABLES = ("posts", "comments", "users", "votes", "badges")
_ROOT = re.compile(rf"<({'|'.join(_TABLES)})\b[^<>]*>\s*(?:<row\s|</\1>)|<({'|'.join(_TABLES)})\s*/>", re.IGNORECASE)
_PACKAGING = re.compile(rf"(-({'|'.join(_TABLES)}))?(\.(7z|zip|tar|tgz))?$", re.IGNORECASE)
_VOTE = pa.struct({"PostId": pa.string(), "VoteTypeId": pa.string()})
_NO_VOTES = pa.schema([*_VOTE, ("file", pa.int64())]).empty_table()

# `@name` means the whole name or its start, among those in the thread, the last to arrive first.
_LINK = f"""
WITH posts AS (
    SELECT message_id, min(thread_id) AS thread_id, min(section) AS section
    FROM messages WHERE NOT is_comment GROUP BY 1
), placed AS NOT MATERIALIZED (
    SELECT own.* REPLACE (coalesce(own.thread_id, above.thread_id, parent_id) AS thread_id,
                          coalesce(own.section, question.section) AS section)
    FROM messages own LEFT JOIN posts above ON above.message_id = parent_id
    LEFT JOIN posts question ON question.message_id = coalesce(own.thread_id, above.thread_id)
), tallies AS (
    SELECT $prefix || post AS message_id, max(up) AS up, max(down) AS down, max(flags) AS flags FROM (
        SELECT PostId AS post, count(*) FILTER (WHERE VoteTypeId = '{UP_VOTE}') AS up,
               count(*) FILTER (WHERE VoteTypeId = '{DOWN_VOTE}') AS down,
               count(*) FILTER (WHERE VoteTypeId IN ('{OFFENSIVE}', '{SPAM}')) AS flags
        FROM votes GROUP BY post, file
    ) GROUP BY post
), present AS (
    SELECT thread_id, member, handle, min(created_at) AS arrival
    FROM placed JOIN handles ON member = author_id GROUP BY ALL
), meant AS (
    SELECT message_id, place, name, arg_max(member, (arrival <= created_at, handle = wanted, arrival, member)) AS member
    FROM named JOIN placed USING (message_id)
    LEFT JOIN present ON present.thread_id = placed.thread_id AND wanted <> ''
         AND left(handle, {SHORTEST_ADDRESS}) = left(wanted, {SHORTEST_ADDRESS}) AND starts_with(handle, wanted)
    GROUP BY message_id, place, name
), mentioned AS (
    SELECT message_id, list(coalesce(member, name) ORDER BY place) AS members,
           first(name ORDER BY place) AS first_name, first(member ORDER BY place) AS first_member
    FROM meant GROUP BY message_id
), own AS (SELECT *, NOT is_comment AND EXISTS (FROM votes) AS is_tallied FROM placed)
SELECT own.* EXCLUDE (is_tallied) REPLACE (
    CASE WHEN is_tallied THEN coalesce(up, 0) ELSE likes END AS likes,
    CASE WHEN is_tallied THEN coalesce(down, 0) ELSE dislikes END AS dislikes,
    CASE WHEN is_tallied AND flags > 0 THEN 'flagged' END AS moderation,
    CASE WHEN NOT is_comment AND parent_id IS NOT NULL THEN message_id IN (FROM accepted) END AS is_accepted,
    CASE WHEN is_comment AND starts_with(text, '@' || first_name) THEN first_member END AS recipient_id,
    coalesce(members, mentions) AS mentions
)
FROM own LEFT JOIN tallies USING (message_id) LEFT JOIN mentioned USING (message_id)
"""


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
    deletion_date: Time | None = None
    last_edit_date: Time | None = None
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


class _Site(NamedTuple):
    prefix: str  # keeps its ids apart from other sites'; empty for a lone site
    host: str | None
    network_ids: dict[str, str]  # among several sites, members go by their network-wide account

    def id(self, number: str | None) -> str | None:
        return f"{self.prefix}/{number}" if self.prefix and number else number or None

    def member(self, user: str | None) -> str | None:
        return user if user == COMMUNITY else self.network_ids.get(user or "") or self.id(user)


def _read_posts(site: _Site, part: Part, rows: Rows) -> None:
    for post in part.checked(_Post):
        is_question, own = post.post_type_id == QUESTION, site.id(post.id)
        if post.post_type_id not in (QUESTION, ANSWER):
            rows.skip("tag wiki or other page")
        elif post.deletion_date:  # and its answers and comments with it
            rows.skip(DELETED, message_id=own, changed_at=post.deletion_date)
            rows.drop(DELETED, thread_id=own if is_question else None, parent_id=None if is_question else own)
        else:
            words, parent = from_html(post.body), None if is_question else site.id(post.parent_id)
            tags = re.findall(r"[^<>|]+", post.tags) if is_question else None
            rows.add_message(
                message_id=own,
                author_id=site.member(post.owner_user_id),
                created_at=post.creation_date,
                changed_at=post.last_edit_date or post.creation_date,
                thread_id=parent or own,
                parent_id=parent,
                follows_thread=True,
                section=site.prefix or (tags[0] if tags else None),
                kind="thread" if is_question else "reply",
                title=post.title,
                tags=tags,
                is_comment=False,
                url=site.host and f"https://{site.host}/{'q' if is_question else 'a'}/{post.id}",
                text=words.text,
                media=words.media,
                mentions=words.mentions,
                **from_score(post.score),
            )
            rows.findings += (
                [(own, site.id(post.accepted_answer_id), words.mentions)]
                if post.accepted_answer_id or words.mentions
                else []
            )


def _read_comments(site: _Site, part: Part, rows: Rows) -> None:
    for comment in part.checked(_Comment):
        words, own = from_markdown(comment.text, chat=True), site.id(f"c{comment.id}")
        rows.add_message(
            message_id=own,
            author_id=site.member(comment.user_id),
            created_at=comment.creation_date,
            parent_id=site.id(comment.post_id),
            section=site.prefix or None,
            kind="reply",
            likes=comment.score,
            is_comment=True,
            url=site.host and f"https://{site.host}/posts/comments/{comment.id}",
            text=words.text,
            media=words.media,
            mentions=words.mentions,
        )
        rows.findings += [(own, None, words.mentions)] if words.mentions else []


def _read_users(site: _Site, moderators: set[str] | None, part: Part, rows: Rows) -> None:
    for user in part.checked(_User):
        is_networked = site.prefix and user.account_id and user.id != COMMUNITY
        member = user.account_id if is_networked else site.member(user.id)
        rows.add_member(
            member,
            user.display_name,
            joined_at=user.creation_date,
            likes_given=user.up_votes,
            dislikes_given=user.down_votes,
            is_bot=user.id.startswith("-"),
            is_staff=None if moderators is None else user.id in moderators,
        )
        rows.findings.append((user.id, member, _handle(user.display_name)))


def _find_votes(part: Part, rows: Rows) -> None:
    rows.findings.append(pa.Table.from_struct_array(pa.array([vote for _, vote in part], _VOTE)))


def _find_moderators(part: Part, rows: Rows) -> None:
    rows.findings += [badge.get("UserId", "") for _, badge in part if badge.get("Name") in MODERATOR_BADGES]


def _find_first_post(part: Part, rows: Rows) -> None:
    rows.findings += sorted((post.creation_date, post.id) for post in part.checked(_Post))[:1]


def _table_of(opening: Opening) -> str | None:
    """Which table a file holds. Its name counts too, so that an empty or damaged one is refused, not passed over."""
    if opening.text.startswith("<") and (root := _ROOT.search(opening.text[:5000])):
        return (root[1] or root[2]).lower()
    table, _, suffix = opening.name.lower().partition(".")
    is_dump = suffix == "xml" and table in _TABLES and (len(opening.text) < 100 or "<row " in opening.text)
    return table if is_dump else None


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
    for tables in folders.values():
        if not tables["posts"]:
            found = min(str(file.path) for files in tables.values() for file in files)
            raise InputError(f"{found} is part of a Stack Exchange dump, but Posts.xml is missing. Open them together.")
    for folder, prefix in _prefixes(export, folders).items():
        host = next((part for part in folder.split("/") if re.fullmatch(r"[a-z0-9.-]+\.(com|net)", part)), None)
        _read_dump(export, _Site(prefix, host, {}), folders[folder])


def _prefixes(export: Export, folders: dict[str, dict[str, list[SourceFile]]]) -> dict[str, str]:
    """Of each folder's ids. Two dumps of one site have the same first post."""
    if len(folders) == 1:
        return dict.fromkeys(folders, "")
    firsts = {
        folder: min(export.add(_find_first_post, xml_rows, tables["posts"]), default=None)
        for folder, tables in folders.items()
    }
    sites = {first: folder for folder, first in reversed(firsts.items())}
    names = {first: folder.rpartition("/")[2] for first, folder in sites.items()}
    prefixes = names if len(set(names.values())) == len(sites) else sites
    return {folder: prefixes[first] if len(sites) > 1 else "" for folder, first in firsts.items()}


def _read_dump(export: Export, site: _Site, tables: dict[str, list[SourceFile]]) -> None:
    moderators = set(export.add(_find_moderators, xml_rows, tables["badges"])) if tables["badges"] else None
    users = export.add(partial(_read_users, site, moderators), xml_rows, tables["users"])
    if site.prefix:
        site = site._replace(network_ids={user: member for user, member, _ in users})
    # A second file of votes is a second copy.
    votes = [_NO_VOTES] + [
        rows.append_column("file", pa.repeat(number, len(rows)))
        for number, file in enumerate(tables["votes"])
        for rows in export.add(_find_votes, xml_rows, [file])
    ]
    found = export.add(partial(_read_posts, site), xml_rows, tables["posts"])
    found += export.add(partial(_read_comments, site), xml_rows, tables["comments"])
    named = {(own, place, name, _handle(name)) for own, _, names in found for place, name in enumerate(names)}
    export.link(
        _LINK,
        prefix=site.prefix and f"{site.prefix}/",
        votes=pa.concat_tables(votes),
        accepted=table_of([(answer,) for _, answer, _ in found if answer], id=pa.string()),
        handles=table_of([user[1:] for user in users], member=pa.string(), handle=pa.string()),
        named=table_of(named, message_id=pa.string(), place=pa.int64(), name=pa.string(), wanted=pa.string()),
    )
    with export.rows(tables["posts"][0]) as rows:
        rows.add_member(COMMUNITY if not tables["users"] else None, is_bot=True, is_incidental=True)
        if not sum(map(len, votes)):
            rows.note("The Stack Exchange dump has no votes, so a post's score stands in for them.")
        for table, cost in [("comments", "comments are missing"), ("users", "members go by their numbers")]:
            if not tables[table]:
                rows.note(f"The Stack Exchange dump has no {table.title()}.xml, so {cost}.")


def _handle(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


STACK_EXCHANGE = Platform("Stack Exchange", lambda opening: _table_of(opening) is not None, _read)
