"""What a JSON record is by its keys: a message, a thread, a table, or a list of such under their ids."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from socroles_core.readers.io.json_stream import LongList
from socroles_core.readers.table.fields import MESSAGE_FIELDS, REPLY_PREFIX, candidates, is_known, lookalikes

SAMPLED_RECORDS = 3
THREAD_LISTS = {"posts", "messages"}  # a record with such a list is a thread
_REPLY_LISTS = {"comments", "replies", "answers", "children"}  # and with such a list, a message
COPIES = re.compile("history|edit|revision|version|quot|retweet|forward|referenc|last|latest|pinned|attach|embed")
_OF_A_CHAT = re.compile("participants|members|room|chat|channel|guild")
_LABELS = ("id", "user_id", "username", "screen_name", "name", "url", "uri")

Cells = dict[str, str | None]
Lists = dict[str, Iterable[Any]]


def cell_text(value: Any) -> str | None:
    """A value as one cell. A list is joined by semicolons, and an object in it goes by its id or name."""
    match value:
        case None | str():
            return value
        case bool():
            return str(value).lower()
        case list():
            return ";".join(filter(None, map(cell_text, value)))
        case dict():
            return next((cell_text(value[key]) for key in _LABELS if key in value), None)
        case _:
            return str(value)


def flattened(record: dict[str, Any], prefix: str = "") -> tuple[Cells, Lists]:
    """A record's cells and its lists of records. An object that holds records under their ids is such a list."""
    cells: Cells = {}
    lists: Lists = {}
    if not prefix and _is_keyed(record, ""):
        return cells, {"": [{"id": key} | value for key, value in record.items()]}
    for key, value in record.items():
        name = prefix[:-1] if prefix and key.startswith("$") else prefix + key  # MongoDB's {"$date": ...}
        if type(value) is str:
            cells[name] = value
        elif type(value) is dict and _is_keyed(value, key):
            lists[name] = [{"id": own_id} | inner for own_id, inner in value.items()]
        elif type(value) is dict:
            inner_cells, inner_lists = flattened(value, f"{name}.")
            cells |= inner_cells
            lists |= inner_lists
        elif type(value) is list and (any(isinstance(item, dict | list | LongList) for item in value) or not value):
            lists[name] = value
        else:
            cells[name] = cell_text(value)
    return cells, lists


def _is_keyed(value: dict[str, Any], name: str) -> bool:
    """Whether an object's keys are ids and not field names."""
    if type(next(iter(value.values()), None)) is not dict or not all(type(inner) is dict for inner in value.values()):
        return False
    are_ids = name in (*THREAD_LISTS, *_REPLY_LISTS, "users", "members", "threads", "topics") or all(
        re.search(r"\d", key) for key in value
    )
    return are_ids and all(key != "data" and any(map(is_known, value[key])) for key in islice(value, SAMPLED_RECORDS))


def table_in(record: dict[str, Any]) -> Iterable[Any]:
    """The rows of a record that is a whole table, as database tools write one."""
    if not (type(record.get("columns")) is list or record.get("type") == "table"):
        return ()
    rows = record.get("rows", record.get("data"))
    if not isinstance(rows, list):
        return ()
    return [[cell_text(name) for name in record["columns"]], *rows] if record.get("columns") else rows


def are_records(items: list[Any]) -> bool:
    return all(isinstance(item, dict) for item in items)


def first_records(items: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for item in islice(items, SAMPLED_RECORDS):
        yield from (
            [item] if isinstance(item, dict) else first_records(item) if isinstance(item, list | LongList) else ()
        )


def is_named_for_messages(key: str) -> bool:
    return not (THREAD_LISTS | _REPLY_LISTS).isdisjoint(key.split(".")[-2:]) and not COPIES.search(key.lower())


def holds_messages(items: Iterable[Any]) -> bool:
    """Whether the first records are messages, or have some inside."""
    return any(
        is_message(cells) or any(map(holds_messages, lists.values()))
        for cells, lists in map(flattened, first_records(items))
    )


def first_cells(lists: Lists) -> Cells:
    return next((flattened(item)[0] for items in lists.values() for item in first_records(items)), {})


def is_one_thread(cells: Cells, lists: Lists, is_only_file: bool) -> bool:
    """Whether a whole document is a thread, and not a chat or a forum with a title."""
    talk = {key: items for key, items in lists.items() if is_named_for_messages(key)}
    if set(talk) == {"messages"}:  # as chats call theirs too
        is_one_of_many = not is_only_file or cell_of(cells, "section")
        if not is_one_of_many or any(_OF_A_CHAT.search(key.lower()) for key in [*cells, *lists]):
            return False
    first = first_cells(talk)
    has_own_thread = cell_of(first, "thread_id", but=cell_of(first, "message_id"))
    is_named = cell_of(cells, "thread_id") or (cell_of(cells, "title") and not has_own_thread)
    return is_message(cells) or bool(is_named and not are_starters(talk))


def are_starters(talk: Lists) -> bool:
    """Whether the first records each have a title of their own, so that what holds them is no thread."""
    titles = [cell_of(flattened(item)[0], "title") for items in talk.values() for item in first_records(items)]
    stems = {re.sub(REPLY_PREFIX, "", title[:200]) for title in titles if title}
    return len(stems) == len(titles) > 1


def has_author_and_time(cells: Cells) -> bool:
    return bool(keys_for(tuple(cells), "author", "author_id") and keys_for(tuple(cells), "created_at"))


def is_message(cells: Cells) -> bool:
    return has_author_and_time(cells) and bool(keys_for(tuple(cells), "text"))


def cell_of(cells: Cells, *fields: str, but: str | None = None) -> str | None:
    """The first filled cell that goes by a name of one of the fields."""
    return next((cells[name] for name in keys_for(tuple(cells), *fields) if cells[name] and cells[name] != but), None)


@lru_cache(maxsize=4096)
def keys_for(columns: tuple[str, ...], *fields: str) -> list[str]:
    specs = [MESSAGE_FIELDS[name] for name in fields]
    found = [column for spec in specs for column in candidates(spec, list(columns))]
    return found or [column for spec in specs if spec.required for column in lookalikes(spec, list(columns))]
