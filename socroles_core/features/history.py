"""The whole history as numbers: a row a message, with its thread, addressee and tone, but none of its text."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from math import ceil

import numpy as np
import pandas as pd
import pyarrow as pa

from socroles_core.common import IntArray, Progress, silent
from socroles_core.community import Community, Database
from socroles_core.errors import SettingsError
from socroles_core.features.conversation.chat_names import add_chat_names
from socroles_core.features.conversation.stated import NONE, Stated, at
from socroles_core.features.conversation.threads import Conversation, conversation_of
from socroles_core.features.intents.asking import ASKS, title_signs
from socroles_core.features.intents.threads import asks_of, thanked_in
from socroles_core.features.tone import score_messages

PART_MESSAGES = 1_500_000  # about so many are in Python's memory at a time

# Bots come last, so that by default an account's number is its member's too.
_ACCOUNTS = """
CREATE TABLE accounts AS
SELECT CAST(row_number() OVER (ORDER BY is_bot IS TRUE, member_id) - 1 AS INTEGER) AS account, * FROM members
"""

# The order is total, so nothing after it depends on the order of the input's rows.
_ORDER = """
CREATE TABLE positions AS
SELECT CAST(row_number() OVER (ORDER BY created_at, length(message_id), message_id) - 1 AS INTEGER) AS seq,
       CAST(row AS INTEGER) AS row, message_id
FROM messages
"""

_MENTIONS = """
CREATE TABLE mentioned AS
WITH mentions AS (
    SELECT row, author_id, unnest(mentions) AS mention, generate_subscripts(mentions, 1) AS place FROM messages
), unique_names AS (
    SELECT lower(name) AS name, min(account) AS account FROM accounts GROUP BY 1 HAVING count(*) = 1
)
SELECT row, arg_min(a.account, place) AS mention
FROM mentions m
LEFT JOIN accounts by_id ON by_id.member_id = m.mention
LEFT JOIN unique_names by_name ON by_name.name = lower(m.mention)
JOIN accounts a ON a.account = coalesce(by_id.account, by_name.account)
WHERE a.member_id IS DISTINCT FROM m.author_id
GROUP BY row
"""

# A row that nothing else places, and that has a title of its own, starts a thread and is no chat.
_TITLED = """
CREATE TABLE titled AS
SELECT min(row) AS row, 'thread' AS kind FROM messages
WHERE title <> '' AND coalesce(thread_id, parent_id, recipient_id, kind) IS NULL GROUP BY title HAVING count(*) = 1
"""


def _codes(name: str, column: str, where: str = "true") -> str:
    return f"""CREATE TABLE {name} AS
        SELECT {column}, CAST(row_number() OVER (ORDER BY {column}) - 1 AS INTEGER) AS code
        FROM (SELECT DISTINCT {column} FROM messages WHERE {column} IS NOT NULL AND {where})"""


_CODES = (
    _codes("sections", "section"),
    _codes("threads", "thread_id"),
    _codes("absent", "parent_id", "parent_id NOT IN (SELECT message_id FROM positions)"),
)

# On a site that keeps comments apart from answers, and accepts answers, every opening asks.
_SIGNS = f"""
CREATE TABLE signs AS
SELECT own.* EXCLUDE (sentences, introduces) REPLACE (
           own.seeks_help::TINYINT AS seeks_help, own.thanks::TINYINT AS thanks, own.greets::TINYINT AS greets
       ), CASE WHEN $accepts AND is_comment IS NOT NULL THEN true ELSE {ASKS} END::TINYINT AS asks,
       own.introduces OR title.introduces AS introduces
FROM own JOIN messages USING (row) LEFT JOIN title USING (row)
"""

_STATED = """
CREATE TABLE stated AS
SELECT own.seq, own.row, m.created_at, epoch_us(m.created_at) AS time, author.account AS author,
       sections.code AS section, threads.code AS thread, parent.seq AS parent, absent.code AS absent_parent,
       recipient.account AS recipient, mention,
       CAST(coalesce(m.kind, titled.kind) <> 'reply' AS TINYINT) AS starts,
       regexp_full_match(m.message_id, '[0-9]+') AS is_numbered, m.kind IS NOT DISTINCT FROM 'poll' AS is_poll,
       CAST(ascii(m.media) AS UTINYINT) AS media, m.is_personal, TRY_CAST(m.likes AS INTEGER) AS likes,
       TRY_CAST(m.dislikes AS INTEGER) AS dislikes, TRY_CAST(m.shares AS INTEGER) AS shares,
       coalesce(m.thread_id, m.kind, titled.kind) IS NOT NULL AS is_threaded, m.is_comment IS TRUE AS is_comment,
       m.is_accepted IS TRUE AS is_accepted, m.moderation IS NOT NULL AS is_flagged,
       signs.* EXCLUDE (row)
FROM messages m
JOIN positions own USING (row)
JOIN signs USING (row)
LEFT JOIN mentioned USING (row)
LEFT JOIN titled USING (row)
LEFT JOIN positions parent ON parent.message_id = m.parent_id
LEFT JOIN accounts author ON author.member_id = m.author_id
LEFT JOIN accounts recipient ON recipient.member_id = m.recipient_id
LEFT JOIN sections USING (section)
LEFT JOIN threads USING (thread_id)
LEFT JOIN absent USING (parent_id)
"""

# Threads between which a reply crosses. They go into one part with the messages that have no thread.
_TANGLED = """
SELECT DISTINCT unnest([reply.thread, above.thread]) AS thread FROM stated reply
JOIN stated above ON above.seq = reply.parent WHERE reply.thread IS DISTINCT FROM above.thread
"""

_PART = """
SELECT * FROM stated
WHERE CASE WHEN thread IS NULL OR thread IN (FROM tangled) THEN 0 ELSE thread % $parts END = $part ORDER BY seq
"""

# A reaction without a time of its own is dated by its message.
_VOTES = """
CREATE TABLE all_votes AS
SELECT account, seq, CAST(r.kind AS ENUM ('like', 'dislike', 'share', 'poll_vote')) AS kind,
       s.author AS target, s.section, coalesce(r.created_at, s.created_at) AS created_at
FROM reactions r JOIN accounts USING (member_id) JOIN positions USING (message_id) JOIN stated s USING (seq)
"""


def _received(column: str, kind: str) -> str:
    """The stated count or the named reactions, whichever is more; null where the source has neither."""
    known = f"{column} IS NOT NULL OR EXISTS (SELECT 1 FROM all_votes WHERE kind = '{kind}')"
    return f"CASE WHEN {known} THEN CAST(greatest({column}, {kind}_votes, 0) AS INTEGER) END AS {column}"


_MESSAGES = f"""
SELECT seq, row, created_at, author, section, thread, CAST(starts AS BOOLEAN) AS starts, is_poll, media,
       is_personal, target, addressed, to_another, answers, answered_at, provoked, positive, negative, attack,
       is_threaded, is_comment, is_accepted, is_flagged, starter, CAST(asks AS BOOLEAN) AS asks, words, is_thanked,
       CAST(thanks AS BOOLEAN) AS thanks, introduces,
       {_received("likes", "like")}, {_received("dislikes", "dislike")}, {_received("shares", "share")}
FROM worked_out
LEFT JOIN (
    SELECT seq, count(*) FILTER (WHERE kind = 'like') AS like_votes,
           count(*) FILTER (WHERE kind = 'dislike') AS dislike_votes,
           count(*) FILTER (WHERE kind = 'share') AS share_votes
    FROM all_votes GROUP BY seq
) USING (seq)
"""


@dataclass(frozen=True, eq=False)
class History:
    """A database with the tables `accounts`, `sections`, `all_messages` and `all_votes`.

    It is built before any narrowing, so a reply keeps its addressee when the message it answers is left out.
    """

    community: Community
    database: Database


def history_of(community: Community, lexicon: dict[str, float], progress: Progress = silent) -> History:
    if not community.size:
        raise SettingsError("This community holds no messages any more. Update it with an export, or delete it.")
    database = _with_stated(community, lexicon, progress)
    for number, part in enumerate(_parts(database, community.size)):
        worked_out = _worked_out(part, community.size, "clock" in community.signals)
        into = "INSERT INTO all_messages" if number else "CREATE TABLE all_messages AS"
        database.run(f"{into} {_MESSAGES}", worked_out=worked_out)
    database.run("DROP TABLE stated")
    return History(community, database)


def stated_in(community: Community) -> tuple[Stated, pd.Series]:
    """What conversations are worked out from, and each message's id, for fitting and scoring that."""
    table = _with_stated(community, {}, silent).table(
        "SELECT stated.*, message_id FROM stated JOIN messages USING (row) ORDER BY seq"
    )
    return Stated(**{field.name: _column(table, field.name) for field in fields(Stated)}), table[
        "message_id"
    ].to_pandas()


def _with_stated(community: Community, lexicon: dict[str, float], progress: Progress) -> Database:
    read = score_messages(community, lexicon, progress)
    progress("Working out who answers whom", None)
    database = community.database()
    for statement in (_ACCOUNTS, _ORDER, _MENTIONS, _TITLED):
        database.run(statement)
    add_chat_names(database)
    own = read.append_column("row", pa.array(np.arange(len(read))))
    database.run(
        _SIGNS,
        own=own,
        title=title_signs(database),
        accepts="accepted" in community.signals,
        has_text="text" in community.signals,
    )
    for statement in (*_CODES, _STATED, _VOTES):
        database.run(statement)
    for table in ("positions", "mentioned", "titled", "signs", "threads", "absent"):
        database.run(f"DROP TABLE {table}")
    return database


def extent_of(history: History) -> tuple[datetime, datetime]:
    found = history.database.row("SELECT min(created_at) AS first, max(created_at) AS last FROM all_messages")
    return found["first"], found["last"]


def account_messages(history: History) -> pd.Series:
    """How many messages each account wrote, by member id, before any narrowing or merging."""
    query = """SELECT member_id, count(author) AS n FROM accounts LEFT JOIN all_messages ON author = account
               GROUP BY 1 ORDER BY 1"""
    return history.database.frame(query).set_index("member_id")["n"]


def _parts(database: Database, messages: int) -> Iterator[pa.Table]:
    """What is stated, in parts of whole threads, such that no message refers to one in another part."""
    parts = ceil(messages / PART_MESSAGES)
    tangled = database.table(_TANGLED) if parts > 1 else pa.table({"thread": pa.array([], pa.int32())})
    return filter(len, (database.table(_PART, tangled=tangled, parts=parts, part=part) for part in range(parts)))


def _column(part: pa.Table, name: str) -> np.ndarray:
    return (part[name].fill_null(NONE) if part[name].null_count else part[name]).to_numpy()


def _worked_out(part: pa.Table, messages: int, has_clock: bool) -> pa.Table:
    """A part with its threads, addressees and intents. `messages` is the size of the whole history."""

    def known(values: np.ndarray) -> pa.Array:
        return pa.array(values.astype(np.int32) if values.itemsize > 4 else values, mask=values == NONE)

    # Within the part, messages and threads go by numbers of its own.
    seq, columns = _column(part, "seq"), {field.name: _column(part, field.name) for field in fields(Stated)}
    own_threads, threads = pd.factorize(part["thread"].to_numpy())
    own_parents = pd.Index(seq).get_indexer(columns["parent"])
    stated = Stated(**columns | {"thread": own_threads.astype(np.int32), "parent": own_parents.astype(np.int32)})
    conversation = conversation_of(stated, has_clock)
    thread = np.where(conversation.thread == NONE, NONE, conversation.thread + 2 * (messages - len(seq)))
    codes = np.concatenate([seq, messages + threads.astype(np.int32)])
    is_own = (conversation.thread != NONE) & (conversation.thread < len(codes))
    thread[is_own] = codes[conversation.thread[is_own]]

    answers, opening = known(conversation.answers), _openings(conversation)
    return pa.table(
        {
            **{name: part[name] for name in part.column_names},
            **{name: known(getattr(conversation, name)) for name in ("starts", "target", "addressed")},
            "thread": known(thread),
            # Also when that other is unknown: a deleted account, or the author of a message outside the export.
            "to_another": (conversation.target != stated.author)
            & ((conversation.addressed != NONE) | (stated.absent_parent != NONE)),
            "starter": known(at(stated.author, opening)),
            "asks": known(asks_of(stated, opening, _column(part, "asks"), part["is_threaded"].to_numpy())),
            "is_thanked": thanked_in(stated, conversation, opening),
            "answers": part["seq"].take(answers),
            "answered_at": part["created_at"].take(answers),
            "provoked": part["attack"].take(answers).fill_null(False),
        }
    )


def _openings(conversation: Conversation) -> IntArray:
    """For each message, the earliest one that starts its thread."""
    openings = np.flatnonzero((conversation.starts == 1) & (conversation.thread != NONE))
    threads, first = np.unique(conversation.thread[openings], return_index=True)
    return np.append(openings[first], NONE)[pd.Index(threads).get_indexer(conversation.thread)]
