"""JSON and JSON Lines: every list of records becomes a sheet, with nested objects flattened."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from socroles_core.errors import InputError
from socroles_core.readers.identities import digest
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import LongList, json_documents
from socroles_core.readers.table.formats.shapes import (
    COPIES,
    THREAD_LISTS,
    Cells,
    Lists,
    are_records,
    are_starters,
    cell_of,
    cell_text,
    first_cells,
    first_records,
    flattened,
    has_author_and_time,
    holds_messages,
    is_message,
    is_named_for_messages,
    is_one_thread,
    keys_for,
    table_in,
)
from socroles_core.readers.table.sheet import BATCH_BYTES, HOLDER, Request, Sheet, name_key

MAX_COLUMNS = 2000
BATCH_RECORDS = 20_000
_IDS = ("id", "comment_id", "message_id", "post_id", "thread_id", "topic_id")
_THREAD_ID = re.compile("(thread|topic|discussion|conversation)id|tid")
_CONTENT = ("author", "author_id", "created_at", "text")
_PAGING = re.compile("page|next|cursor|offset|total|more")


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
        self._counts: Counter[str] = Counter()  # of each sheet's records so far
        self._characters = 0
        self._unread: set[str] = set()

    def add_document(self, document: Any, is_alone: bool) -> None:
        """A document is one record, one thread, or an envelope around lists."""
        if not isinstance(document, dict):
            self._add_list(_Place(""), document if isinstance(document, list | LongList) else ())
            return
        cells, lists = flattened(document)
        if not (lists or is_alone or "columns" in document):
            self._add(_Place(""), cells, lists)
            return
        has_talk = any(map(holds_messages, lists.values()))
        is_thread = any(map(is_named_for_messages, lists))
        if is_thread and is_alone:
            is_thread = is_one_thread(cells, lists, self._request.is_only_file)
        if "columns" in document and table_in(document):
            self._add_list(_Place("rows"), table_in(document))
            return
        if is_thread and is_alone and not is_message(cells):
            talk = {key: lists.pop(key) for key in list(lists) if is_named_for_messages(key)}
            self._add(_Place(""), cells, talk)
        elif is_thread or (not has_talk and (not is_alone or is_message(cells))):
            self._add(_Place(""), cells, lists)
            return
        elif not any(lists.values()) and sum(map(self._request.is_known, cells)) >= 2:
            self._add(_Place(""), cells, {})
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
            if isinstance(item, dict) and (rows := table_in(item)):
                self._add_list(_Place(str(item.get("name", place.path))), rows)
            elif isinstance(item, dict):
                self._add(place, *flattened(item))
            elif isinstance(item, LongList) or (isinstance(item, list) and not header and are_records(item)):
                self._add_list(place, item if not header else chain([header], item))  # a page of an API's answers
            elif isinstance(item, list) and header:
                self._add(place, *flattened(dict(zip(header, item, strict=False))))
            elif isinstance(item, list):
                header = list(map(str, item))

    def _add(self, place: _Place, cells: Cells, lists: Lists) -> None:
        """Add a record, and the posts or replies inside it, which learn their thread and parent from it."""
        talk = self._talk_in(place, cells, lists) if lists else {}
        if place.thread:
            own = keys_for(tuple(cells), "thread_id")
            is_own = own and (
                own[0] == "thread_id" or (place.holder is None and _THREAD_ID.fullmatch(name_key(own[0])))
            )
            cells["thread_id"] = (is_own and cells[own[0]]) or place.thread
        if place.parent:
            own_parent = cell_of(cells, "parent_id")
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
        self._counts[place.path] += 1
        self._characters += sum(map(len, filter(None, cells.values())))
        for key, items in talk.items():
            path = place.path if key in place.path.split(".") else f"{place.path}.{key}".removeprefix(".")
            is_reply = THREAD_LISTS.isdisjoint(key.split("."))
            self._add_list(inner._replace(path=path, parent=inner.parent if is_reply else None), items)
        if self._request.rows and self._counts[place.path] >= self._request.rows:
            raise _Enough
        if len(waiting) >= BATCH_RECORDS or self._characters > BATCH_BYTES:
            self._flush()

    def _talk_in(self, place: _Place, cells: Cells, lists: Lists) -> Lists:
        """The lists that hold messages, after any opening post that lies beside them. The others become cells."""
        talk: Lists = {}
        for key, items in lists.items():
            if is_named_for_messages(key) or (holds_messages(items) and not COPIES.search(key.lower())):
                talk[key] = items
                continue
            if holds_messages(items) and "history" in key and not cell_of(cells, "author", "author_id"):
                raise InputError(
                    f'{self._file.path}: its posts keep their author and text only in the list of versions "{key}". '
                    "Export a table with an author, a time and a text in each row."
                )
            if any(has_author_and_time(flattened(item)[0]) for item in first_records(items)):
                self._unread.add(f"{place.path}.{key}".removeprefix("."))
            cells[key] = cell_text(list(items))
        if talk and not is_message(cells):
            for key in dict.fromkeys(name.partition(".")[0] for name in cells if "." in name):
                inner = {name[len(key) + 1 :]: cell for name, cell in cells.items() if name.startswith(f"{key}.")}
                if is_message(inner) and cell_of(inner, "text") and not COPIES.search(key.lower()):
                    talk = {key: [{name: cells.pop(f"{key}.{name}") for name in inner}]} | talk
        return {key: items for key, items in talk.items() if items}

    def _inside(self, place: _Place, cells: Cells, talk: Lists) -> _Place:
        """The place of what a record holds. The record itself gains the id and thread by which they refer to it."""
        label, words = cells.get("url") or cells.get("number"), cell_of(cells, "text")
        if words and "posts" in talk and words == cell_of(first_cells(talk), "text"):
            for name in keys_for(tuple(cells), *_CONTENT):
                del cells[name]  # a thread that repeats its first post
        if _is_a_message_itself(cells, talk) or place.holder is not None:
            return _under_a_message(place, cells, label)
        return _in_a_thread(place, cells, talk, label)

    def _flush(self) -> None:
        for path, waiting in self._waiting.items():
            names = dict.fromkeys(chain.from_iterable(waiting))
            if len(names) > MAX_COLUMNS or len(self._sheets) > MAX_COLUMNS:
                raise InputError(f"{self._file.path} has more than {MAX_COLUMNS:,} different keys, so it is no table.")
            records = pa.array(waiting, pa.struct(dict.fromkeys(names, pa.string())))
            columns = dict(zip(names, records.flatten(), strict=True))
            end = self._counts[path] + 1
            self._sheets[path].append(columns, pa.array(np.arange(end - len(waiting), end)))
            waiting.clear()
        self._characters = 0
        self._request.progress(f"Reading {self._file.path}", None)


def _is_a_message_itself(cells: Cells, talk: Lists) -> bool:
    has_replies = any(THREAD_LISTS.isdisjoint(key.split(".")) and is_named_for_messages(key) for key in talk)
    is_written = cell_of(cells, "text") and keys_for(tuple(cells), "author", "author_id")
    # A deleted comment keeps its time, its parent and its replies, which stay public.
    is_stub = all(keys_for(tuple(cells), name) for name in ("created_at", "parent_id", "is_deleted"))
    is_post = has_author_and_time(cells) or (is_stub and not cell_of(cells, "title"))
    return bool(is_written or (has_replies and is_post))


def _under_a_message(place: _Place, cells: Cells, label: str | None) -> _Place:
    """The place of the replies that a message holds."""
    own_id = next((cells[name] for name in _IDS[:3] if cells.get(name)), None) or cell_of(cells, "message_id")
    content = digest(str([cells[name] for name in sorted(keys_for(tuple(cells), *_CONTENT))]))
    thread = cells.get("thread_id") or cell_of(cells, "thread_id", but=own_id)
    if not thread:
        thread = cells["thread_id"] = own_id or label or content
    if not own_id:
        own_id = cells["id"] = content
    return _Place("", thread, own_id, place.path, place.marks)


def _in_a_thread(place: _Place, cells: Cells, talk: Lists, label: str | None) -> _Place:
    """The place of what a thread, a forum or a page holds."""
    first = first_cells(talk)
    own_id = cells.get("thread_id") or next((cells[name] for name in _IDS if cells.get(name)), None)
    described = next((cells[name] for name in cells if re.fullmatch(r"(info|meta\w*|thread|topic)\.id", name)), None)
    named = own_id or label or cell_of(cells, "title") or described or cell_of(cells, "thread_id")
    if are_starters(talk) or not (any(map(is_named_for_messages, talk)) or (named and is_message(first))):
        named = None  # a page, or a forum with its threads
    elif not named and "posts" in talk and not any(_PAGING.search(name.lower()) for name in cells):
        named = digest(str(first))
    cells["thread_id"] = named
    own = keys_for(tuple(cells), "is_private", "is_deleted")
    marks = {f"{name} (of {place.path or 'the top'})": cells[name] for name in own if name not in place.marks}
    return _Place("", named, marks=place.marks | marks)
