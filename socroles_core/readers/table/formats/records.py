"""JSON and JSON Lines: every list of records becomes a sheet, with nested objects flattened."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

import pyarrow as pa

from socroles_core.errors import InputError
from socroles_core.readers.identities import digest
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import LongList, json_documents
from socroles_core.readers.table.fields import MESSAGE_FIELDS, candidates, is_known, lookalikes
from socroles_core.readers.table.sheet import BATCH_BYTES, HOLDER, Request, Sheet, name_key

MAX_COLUMNS = 2000
BATCH_RECORDS = 20_000
SAMPLED_RECORDS = 3
_THREAD_LISTS = {"posts", "messages"}  # a record with such a list is a thread
_REPLY_LISTS = {"comments", "replies", "answers", "children"}  # and with such a list, a message
_COPIES = re.compile("history|edit|revision|version|quot|retweet|forward|referenc|last|latest|pinned|attach|embed")
_IDS = ("id", "comment_id", "message_id", "post_id", "thread_id", "topic_id")
_THREAD_ID = re.compile("(thread|topic|discussion|conversation)id|tid")
_CONTENT = ("author", "author_id", "created_at", "text")
_PAGING = re.compile("page|next|cursor|offset|total|more")
_LABELS = ("id", "user_id", "username", "screen_name", "name", "url", "uri")

Cells = dict[str, str | None]
Lists = dict[str, Iterable[Any]]


class NoRecords(InputError):
    """The file is sound JSON, but no table."""


class _Enough(Exception):
    """As many rows as were asked for have been read."""


class _Place(NamedTuple):
    """What a record learns from those around it."""

    path: str  # names its sheet
    thread: str | None = None
    parent: str | None = None
    holder: str | None = None  # the path of the message around it
    marks: Cells = {}  # noqa: RUF012  # of the forums and threads around it, which may be private or deleted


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


def read_json(file: SourceFile, encoding: str, request: Request) -> list[Sheet]:
    records = _Records(file, request)
    documents = json_documents(file, encoding)
    first = list(islice(documents, 2))
    with suppress(_Enough):
        for document in chain(first, documents):
            records.add_document(document, is_alone=len(first) == 1)
    return records.finish()


class _Records:
    """The records of one file, sorted into a sheet for each list."""

    def __init__(self, file: SourceFile, request: Request) -> None:
        self._file, self._request = file, request
        self._sheets: dict[str, Sheet] = {}
        self._waiting: dict[str, list[Cells]] = {}
        self._characters = 0
        self._unread: set[str] = set()

    def add_document(self, document: Any, is_alone: bool) -> None:
        """A document is one record, one thread, or an envelope around lists."""
        if not isinstance(document, dict):
            self._add_list(_Place(""), document if isinstance(document, list | LongList) else ())
            return
        cells, lists = _flattened(document)
        is_titled = _cell(cells, "title", "thread_id", "text") and is_alone and set(lists) != {"messages"}
        is_thread = any(map(_is_named_talk, lists)) and (is_titled or _is_message(cells) or not is_alone)
        is_record = _is_message(cells) or not (is_alone or any(map(_holds_talk, lists.values())))
        if "columns" in document and _table_in(document):
            self._add_list(_Place("rows"), _table_in(document))
        elif is_thread or is_record or (not lists and sum(map(self._request.is_known, cells)) >= 2):
            self._add(_Place(""), cells, lists)
        else:
            for key, items in lists.items():
                self._add_list(_Place(key), items)

    def finish(self) -> list[Sheet]:
        self._flush()
        if not self._sheets:
            raise NoRecords(
                f'{self._file.path} holds no list of records. A table in JSON looks like [{{"author": "ana", '
                '"time": "2024-01-31 10:00"}, ...].'
            )
        sheets = list(self._sheets.values())
        for path in sorted(self._unread):
            sheets[0].note(f'The lists "{path}" were not read: they hold reactions, events or copies of messages.')
        return sheets

    def _add_list(self, place: _Place, items: Iterable[Any]) -> None:
        header: list[str] = []
        for item in items:
            if isinstance(item, dict) and (rows := _table_in(item)):
                self._add_list(_Place(str(item.get("name", place.path))), rows)
            elif isinstance(item, dict):
                self._add(place, *_flattened(item))
            elif isinstance(item, LongList) or (isinstance(item, list) and not header and _are_records(item)):
                self._add_list(place, item if not header else chain([header], item))  # a page of an API's answers
            elif isinstance(item, list) and header:
                self._add(place, *_flattened(dict(zip(header, item, strict=False))))
            elif isinstance(item, list):
                header = list(map(str, item))

    def _add(self, place: _Place, cells: Cells, lists: Lists) -> None:
        """Add a record, and the posts or replies inside it, which learn their thread and parent from it."""
        talk = self._talk_in(place, cells, lists) if lists else {}
        if place.thread:
            own = _named(tuple(cells), "thread_id")
            is_own = own and (
                own[0] == "thread_id" or (place.holder is None and _THREAD_ID.fullmatch(name_key(own[0])))
            )
            cells["thread_id"] = (is_own and cells[own[0]]) or place.thread
        if place.parent:
            own_parent = _cell(cells, "parent_id")
            cells["parent_id"] = own_parent if own_parent not in (None, "0", "-1") else place.parent
            cells[HOLDER] = (place.holder or "top") if cells["parent_id"] == place.parent else None
        cells |= place.marks
        inner = self._inside(place, cells, talk) if talk else place
        if place.path not in self._sheets:
            self._sheets[place.path] = Sheet(self._file.path, "JSON", place.path)
        sheet, waiting = self._sheets[place.path], self._waiting.setdefault(place.path, [])
        sheet.is_nested |= bool(place.thread or talk)
        if talk and sheet.holds != "replies":
            sheet.holds = "replies" if inner.holder is not None else "posts"
        waiting.append(cells)
        self._characters += sum(map(len, filter(None, cells.values())))
        for key, items in talk.items():
            path = place.path if key in place.path.split(".") else f"{place.path}.{key}".removeprefix(".")
            is_reply = _THREAD_LISTS.isdisjoint(key.split("."))
            self._add_list(inner._replace(path=path, parent=inner.parent if is_reply else None), items)
        if self._request.rows and not place.path and len(waiting) >= self._request.rows:
            raise _Enough
        if len(waiting) >= BATCH_RECORDS or self._characters > BATCH_BYTES:
            self._flush()

    def _talk_in(self, place: _Place, cells: Cells, lists: Lists) -> Lists:
        """The lists that hold messages, after any opening post that lies beside them. The others become cells."""
        talk: Lists = {}
        for key, items in lists.items():
            if _is_named_talk(key) or (_holds_talk(items) and not _COPIES.search(key.lower())):
                talk[key] = items
                continue
            if _holds_talk(items) and "history" in key and not _cell(cells, "author", "author_id"):
                raise InputError(
                    f'{self._file.path}: its posts keep their author and text only in the list of versions "{key}". '
                    "Export a table with an author, a time and a text in each row."
                )
            if any(_is_dated(_flattened(item)[0]) for item in _sample(items)):
                self._unread.add(f"{place.path}.{key}".removeprefix("."))
            cells[key] = cell_text(list(items))
        if talk and not _is_message(cells):
            for key in dict.fromkeys(name.partition(".")[0] for name in cells if "." in name):
                inner = {name[len(key) + 1 :]: cell for name, cell in cells.items() if name.startswith(f"{key}.")}
                if _is_message(inner) and _cell(inner, "text") and not _COPIES.search(key.lower()):
                    talk = {key: [{name: cells.pop(f"{key}.{name}") for name in inner}]} | talk
        return {key: items for key, items in talk.items() if items}

    def _inside(self, place: _Place, cells: Cells, talk: Lists) -> _Place:
        """The place of what a record holds. The record itself gains the id and thread by which they refer to it."""
        label = cells.get("url") or cells.get("number")
        first = next((_flattened(item)[0] for items in talk.values() for item in _sample(items)), {})
        if "posts" in talk and _cell(cells, "text") == _cell(first, "text") and _cell(cells, "text"):
            for name in _named(tuple(cells), *_CONTENT):
                del cells[name]  # a thread that repeats its first post
        has_replies = any(_THREAD_LISTS.isdisjoint(key.split(".")) and _is_named_talk(key) for key in talk)
        is_written = _cell(cells, "text") and _named(tuple(cells), "author", "author_id")
        if is_written or (has_replies and _is_dated(cells)) or place.holder is not None:
            own_id = next((cells[name] for name in _IDS[:3] if cells.get(name)), None) or _cell(cells, "message_id")
            content = digest(str([cells[name] for name in sorted(_named(tuple(cells), *_CONTENT))]))
            thread = cells.get("thread_id") or _cell(cells, "thread_id", but=own_id)
            if not thread:
                thread = cells["thread_id"] = own_id or label or content
            if not own_id:
                own_id = cells["id"] = content
            return _Place("", thread, own_id, place.path, place.marks)
        own_id = cells.get("thread_id") or next((cells[name] for name in _IDS if cells.get(name)), None)
        described = next(
            (cells[name] for name in cells if re.fullmatch(r"(info|meta\w*|thread|topic)\.id", name)), None
        )
        named = own_id or label or _cell(cells, "title") or described or _cell(cells, "thread_id")
        if not (any(map(_is_named_talk, talk)) or (named and _is_message(first))):
            named = None  # a page, or a forum with its threads
        elif not named and "posts" in talk and not any(_PAGING.search(name.lower()) for name in cells):
            named = digest(str(first))
        cells["thread_id"] = named
        own = _named(tuple(cells), "is_private", "is_deleted")
        marks = {f"{name} (of {place.path or 'the top'})": cells[name] for name in own if name not in place.marks}
        return _Place("", named, marks=place.marks | marks)

    def _flush(self) -> None:
        for path, waiting in self._waiting.items():
            names = dict.fromkeys(name for cells in waiting for name in cells)
            if len(names) > MAX_COLUMNS or len(self._sheets) > MAX_COLUMNS:
                raise InputError(f"{self._file.path} has more than {MAX_COLUMNS:,} different keys, so it is no table.")
            columns = {name: pa.array([cells.get(name) for cells in waiting], pa.string()) for name in names}
            sheet = self._sheets[path]
            sheet.append(columns, pa.array(range(sheet.rows + 1, sheet.rows + len(waiting) + 1), pa.int64()))
            waiting.clear()
        self._characters = 0
        self._request.progress(f"Reading {self._file.path}", None)


def _flattened(record: dict[str, Any], prefix: str = "") -> tuple[Cells, Lists]:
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
            inner_cells, inner_lists = _flattened(value, f"{name}.")
            cells |= inner_cells
            lists |= inner_lists
        elif type(value) is list and (any(isinstance(item, dict | list | LongList) for item in value) or not value):
            lists[name] = value
        else:
            cells[name] = cell_text(value)
    return cells, lists


def _is_keyed(value: dict[str, Any], name: str) -> bool:
    """Whether an object's keys are ids and not field names."""
    if not value or not all(type(inner) is dict for inner in value.values()):
        return False
    are_ids = name in (*_THREAD_LISTS, *_REPLY_LISTS, "users", "members", "threads", "topics") or all(
        re.search(r"\d", key) for key in value
    )
    return are_ids and all(key != "data" and any(map(is_known, value[key])) for key in islice(value, SAMPLED_RECORDS))


def _table_in(record: dict[str, Any]) -> Iterable[Any]:
    """The rows of a record that is a whole table, as database tools write one."""
    if not (type(record.get("columns")) is list or record.get("type") == "table"):
        return ()
    rows = record.get("rows", record.get("data"))
    if not isinstance(rows, list):
        return ()
    return [[cell_text(name) for name in record["columns"]], *rows] if record.get("columns") else rows


def _are_records(items: list[Any]) -> bool:
    return all(isinstance(item, dict) for item in items)


def _sample(items: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for item in islice(items, SAMPLED_RECORDS):
        yield from [item] if isinstance(item, dict) else _sample(item) if isinstance(item, list | LongList) else ()


def _is_named_talk(key: str) -> bool:
    return not (_THREAD_LISTS | _REPLY_LISTS).isdisjoint(key.split(".")[-2:]) and not _COPIES.search(key.lower())


def _holds_talk(items: Iterable[Any]) -> bool:
    """Whether the first records are messages, or have some inside."""
    return any(
        _is_message(cells) or any(map(_holds_talk, lists.values())) for cells, lists in map(_flattened, _sample(items))
    )


def _is_dated(cells: Cells) -> bool:
    return bool(_named(tuple(cells), "author", "author_id") and _named(tuple(cells), "created_at"))


def _is_message(cells: Cells) -> bool:
    return _is_dated(cells) and bool(_named(tuple(cells), "text"))


def _cell(cells: Cells, *fields: str, but: str | None = None) -> str | None:
    """The first filled cell that goes by a name of one of the fields."""
    return next((cells[name] for name in _named(tuple(cells), *fields) if cells[name] and cells[name] != but), None)


@lru_cache(maxsize=4096)
def _named(columns: tuple[str, ...], *fields: str) -> list[str]:
    specs = [MESSAGE_FIELDS[name] for name in fields]
    found = [column for spec in specs for column in candidates(spec, list(columns))]
    return found or [column for spec in specs if spec.required for column in lookalikes(spec, list(columns))]
