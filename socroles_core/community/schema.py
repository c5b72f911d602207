"""The three tables. Ids are text, times are UTC, and what a source does not say is null, never zero."""

import pyarrow as pa

TIME = pa.timestamp("us")

MEMBERS = pa.schema(
    {
        "member_id": pa.string(),
        "name": pa.string(),
        "joined_at": TIME,
        "is_bot": pa.bool_(),
        "is_staff": pa.bool_(),
        "friends": pa.int64(),
        "privacy": pa.int64(),  # 0 public, 1 private, 2 secret
        "likes_given": pa.int64(),  # over the account's lifetime
        "dislikes_given": pa.int64(),
    }
)

MESSAGES = pa.schema(
    {
        "message_id": pa.string(),
        "author_id": pa.string(),  # null for a deleted account
        "created_at": TIME,
        "thread_id": pa.string(),
        "parent_id": pa.string(),
        "recipient_id": pa.string(),
        "mentions": pa.list_(pa.string()),  # member ids or, where the source has no more, names
        "section": pa.string(),
        "kind": pa.string(),  # thread, reply or poll; null in free-flowing chat, where threads are guessed
        "media": pa.string(),  # status, link, photo or video
        "is_personal": pa.bool_(),
        "title": pa.string(),
        "text": pa.string(),  # the author's own words: no markup, quotations or code
        "url": pa.string(),
        "likes": pa.int64(),
        "dislikes": pa.int64(),
        "shares": pa.int64(),
        "is_accepted": pa.bool_(),  # as the answer to its thread
        "is_comment": pa.bool_(),  # a remark on a post, where the source keeps those apart from answers
        "moderation": pa.string(),  # flagged, hidden or removed; the last two keep no text
        "tags": pa.list_(pa.string()),  # of the thread, on its first message
    }
)
OPTIONAL_FACTS = ("is_accepted", "is_comment", "moderation", "tags")  # format 1 has no such columns

REACTIONS = pa.schema(
    {
        "member_id": pa.string(),
        "message_id": pa.string(),
        "created_at": TIME,
        "kind": pa.string(),  # like, dislike, share or poll_vote
    }
)

SCHEMAS = {"members": MEMBERS, "messages": MESSAGES, "reactions": REACTIONS}

MAX_MESSAGE_BYTES = 10_000_000
ROWS_PER_GROUP = 32_768  # of a Parquet file: small enough that fetching one message's text is quick


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """The table in the schema's order and types, with nulls for the columns that it lacks."""
    if unknown := set(table.column_names) - set(schema.names):
        raise KeyError(f"not in the schema: {sorted(unknown)}")
    columns = [
        table[field.name].cast(field.type) if field.name in table.column_names else pa.nulls(len(table), field.type)
        for field in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)
