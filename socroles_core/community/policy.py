"""What is private, removed, no message or too large. Every reader, table and sync is held to this."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.notes import Remedy

NOTICE = "system notice"
PRIVATE = "private message"
DELETED = "deleted message"
NO_TIME = "no time"
READ_PRIVATE = Remedy("Read private messages too", "private_messages", ("true",))
TAKEN_BACK = (PRIVATE, DELETED)  # the reasons that reach into a saved community
WITHDRAWN = ("hidden", "removed")  # the kinds of moderation after which a message stays, without its words


class Sifted(NamedTuple):
    kept: pa.Table
    skipped: Counter[str]
    retractions: list[pa.Table]


def sifted(rows: pa.Table, reasons: Mapping[str, Sequence[pa.Array | None]]) -> Sifted:
    """Drop each row for which a condition holds, and count it under the first reason that has one."""
    kept, skipped, retractions = pa.repeat(True, len(rows)), Counter[str](), []
    for reason, conditions in reasons.items():
        for condition in conditions:
            if condition is not None:
                dropped = pc.and_(kept, condition.fill_null(False))
                skipped[reason] += dropped.true_count
                kept = pc.and_not(kept, dropped)
                if dropped.true_count and reason in TAKEN_BACK:
                    retractions += _marks_of(rows.filter(dropped), reason)
    return Sifted(rows.filter(kept) if kept.false_count else rows, skipped, retractions)


def admitted(messages: pa.Table, file_name: Callable[[int], str]) -> pa.Table:
    """The messages without the words that moderators took down. One that is too long or has no time is refused."""
    columns = messages.column_names
    is_timeless = messages["created_at"].is_null() if "created_at" in columns else pa.array([True])
    faults = {"a message has no time": is_timeless}
    if "text" in columns:
        too_long = pc.greater(pc.binary_length(messages["text"].cast(pa.large_string())), MAX_MESSAGE_BYTES)
        faults["one message is longer than the limit of 10 MB"] = too_long
    for fault, has_it in faults.items():
        if (first := pc.index(has_it, True).as_py()) >= 0:
            raise InputError(f"{file_name(messages['file'][first].as_py())}: {fault}.")
    if "moderation" in columns:
        is_withdrawn = pc.is_in(messages["moderation"].cast(pa.string()), pa.array(WITHDRAWN))
        for name in {"text", "mentions"}.intersection(columns) if pc.any(is_withdrawn).as_py() else ():
            messages = messages.set_column(columns.index(name), name, pc.if_else(is_withdrawn, None, messages[name]))
    return messages


def _marks_of(rows: pa.Table, reason: str) -> list[pa.Table]:
    """By id and time, since a table of private messages has ids of its own.

    Author and time stand in for a missing id. Other rows of the export may share those, so they come with no reason.
    """
    found = []
    if "message_id" in rows.column_names:
        named = rows.filter(pc.field("message_id").is_valid()).select(["message_id", "created_at", "file"])
        found.append(named.append_column("reason", pa.repeat(reason, len(named))))
        rows = rows.filter(pc.field("message_id").is_null())
    rows = rows.filter(pc.field("author_id").is_valid() & pc.field("created_at").is_valid())
    return [
        *found,
        rows.select([name for name in ("author_id", "created_at", "thread_id") if name in rows.column_names]),
    ]
