"""Which column of one table refers to the rows of another, where their names leave a doubt."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.readers.table.evidence import NEARLY_ALL
from socroles_core.readers.table.fields import MESSAGE_FIELDS, candidates
from socroles_core.readers.table.kinds import message_word, rank_of, title_words
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.sheet import distinct, name_key
from socroles_core.readers.table.values import ids, link_ids, present

_KEY_NAME = re.compile(r"(id|key|number|nr|login|slug|handle|username)$")


def link_tables(layouts: list[Layout]) -> None:
    """Correct the guessed mappings by what the other tables hold."""
    messages = [layout for layout in layouts if layout.kind == "messages"]
    for layout in sorted(messages, key=lambda layout: rank_of(layout.sheet)):
        _link_comments(layout, messages)
    for layout in messages:
        _link_starters(layout, messages)
    for layout in layouts:
        if layout.kind == "members" and "member_id" not in layout.stated:
            _link_members(layout, messages)


def named_threads(layouts: list[Layout]) -> pa.Array:
    """Every thread that a message of these tables says it is in."""
    return present(distinct(chunk for layout in layouts for chunk in layout.ids("thread_id").chunks)).drop_null()


def _link_comments(comments: Layout, messages: list[Layout]) -> None:
    """A post that lies in a thread is its comments' parent. Any other starts the thread that they are in."""
    if comments.software or comments.sheet.is_nested or {"message_id", "thread_id"} & comments.stated.keys():
        return
    mapping = comments.mapping
    for posts in messages:
        column = _column_for(posts, comments)
        is_in_thread = posts.mapping.get("thread_id") not in (None, posts.mapping.get("message_id"))
        name = "parent_id" if is_in_thread else "thread_id"
        if not column or mapping.get(name, column) != column:
            continue
        for guessed in [field for field in mapping if mapping[field] == column]:
            del mapping[guessed]
        mapping[name] = column
        for own_id in _other_ids(comments, column)[:1]:
            mapping.setdefault("message_id", own_id)
        comments.answers_posts = is_in_thread
        if is_in_thread and "thread_id" not in mapping:
            rows = pc.index_in(comments.ids(name), posts.ids("message_id").combine_chunks(), skip_nulls=True)
            mapping["thread_id"] = f"thread of {column}"
            comments.sheet.add_column(mapping["thread_id"], posts.ids("thread_id").take(rows))
        elif not {"title", "thread_id"} & {*posts.mapping, *posts.stated}:
            posts.mapping["thread_id"] = posts.mapping["message_id"]
        return


def _column_for(posts: Layout, comments: Layout) -> str | None:
    """The column that names each comment's post: beside a table `ideas`, it is `idea_id` or `post_id`."""
    columns = comments.sheet.columns
    is_same_table = message_word(posts.sheet) == message_word(comments.sheet) != "" or posts.sheet.columns == columns
    lower_by = rank_of(comments.sheet) - rank_of(posts.sheet)
    if is_same_table or lower_by < 0 or "message_id" not in posts.mapping:
        return None
    words = {"post", *(word.removesuffix("s") for word in title_words(posts.sheet)[-1:])}
    taken = [column for name, column in comments.mapping.items() if name not in ("message_id", "thread_id")]
    for column in columns:
        if name_key(column).removesuffix("id") in words and column not in taken:
            is_own_id = not (lower_by or _other_ids(comments, column))
            if not is_own_id and _hits(comments, column, posts.ids("message_id").combine_chunks()):
                return column
    return None


def _other_ids(layout: Layout, column: str) -> list[str]:
    return [each for each in candidates(MESSAGE_FIELDS["message_id"], layout.sheet.columns) if each != column]


def _link_starters(posts: Layout, messages: list[Layout]) -> None:
    """Comments may name their post by its number or address, as on GitHub. That column is then the post's thread."""
    columns = sorted(column for column in posts.sheet.columns if name_key(column) in ("url", "number"))
    if columns and "title" in posts.mapping and "thread_id" not in {*posts.mapping, *posts.stated}:
        named = named_threads(messages)
        own_ids = [posts.mapping["message_id"]] if "message_id" in posts.mapping else []
        hits = {column: _hits(posts, column, named) for column in own_ids + columns}
        if hits[best := max(hits, key=hits.__getitem__)]:
            posts.mapping["thread_id"] = best


def _link_members(members: Layout, messages: list[Layout]) -> None:
    """Of several columns that tell members apart, the key is the one whose cells the messages give as authors."""
    given = {layout: "author_id" if "author_id" in layout.mapping else "author" for layout in messages}
    authors = distinct(chunk for layout, name in given.items() for chunk in layout.ids(name).chunks)
    guess, aliases = members.mapping["member_id"], [members.mapping.get(name) for name in ("name", "email")]
    keys = [column for column in members.sheet.columns if _KEY_NAME.search(name_key(column)) or column in aliases]
    hits = {column: pc.is_in(ids(members.sheet.distinct(column)), authors).true_count for column in [guess, *keys]}
    their_names = {name_key(layout.mapping[name]) for layout, name in given.items()}
    namesakes = [column for column in hits if hits[column] and name_key(column) in their_names]
    fitting = [column for column in hits if hits[column] > NEARLY_ALL * max(hits.values())]
    # Ids that are counted from 1 all fit, so the usual names decide between them.
    usual = [column for column in fitting if name_key(column) in ("memberid", "userid", "id")]
    if (best := next(iter(namesakes + usual + fitting), guess)) not in aliases:
        members.mapping["member_id"] = best


def _hits(layout: Layout, column: str, known: pa.Array) -> int:
    return int(pc.is_in(link_ids(layout.sheet.distinct(column)), known).true_count)
