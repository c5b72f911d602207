"""JSON and JSON Lines: every list of records becomes a sheet, with nested objects flattened."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import ijson
import pyarrow as pa

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.decoding import open_text, share_read
from socroles_core.readers.table.sheet import Request, Sheet, too_long

MAX_DEPTH = 100
MAX_COLUMNS = 2000
LONGEST_RECORD = 7 * MAX_MESSAGE_BYTES  # an escaped character takes six
BATCH_RECORDS = 20_000
BATCH_CHARACTERS = 16 << 20
THREAD_LISTS = ("posts", "messages")  # a record with such a list is a thread
REPLY_LISTS = ("comments", "replies", "answers", "children")  # and with such a list, a message
_IDS = ("id", "comment_id", "message_id", "post_id", "thread_id", "topic_id")
_LABELS = ("id", "user_id", "username", "screen_name", "name", "url")
_NAN = re.compile(r'(?<!\\)(": ?)NaN\b')  # not JSON, but Python writes it

Events = Iterator[tuple[str, Any]]

# Numbers keep their spelling, so that long ids stay whole.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False).decode


class _Enough(Exception):
    """As many rows as were asked for have been read."""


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


def read_json(file: SourceFile, encoding: str, start: str, request: Request) -> list[Sheet]:
    with open_text(file, encoding) as text:
        records = _Records(file, text, request)
        with suppress(_Enough):
            if _is_lines(file, start):
                records.read_lines()
            else:
                records.read_document()
        return records.finish()


def _is_lines(file: SourceFile, start: str) -> bool:
    first, _, rest = start.strip().partition("\n")
    if not first.startswith("{") or first.strip() == "{":
        return False
    is_followed = first.rstrip().endswith("}") and rest.lstrip().startswith("{")
    return is_followed or file.path.suffix.lower() in (".jsonl", ".ndjson")


class _Records:
    """The records of one file, sorted into a sheet for each list."""

    def __init__(self, file: SourceFile, text: io.TextIOWrapper, request: Request) -> None:
        self._file, self._text, self._request = file, text, request
        self._sheets: dict[str, Sheet] = {}
        self._waiting: dict[str, list[tuple[int, dict[str, str | None]]]] = {}
        self._waiting_characters = 0
        self._record_characters = 0
        self._row = 0

    def read_lines(self) -> None:
        for line in iter(partial(self._text.readline, LONGEST_RECORD), ""):
            self._row += 1
            if len(line) >= LONGEST_RECORD:
                raise too_long(self._place())
            if not line.strip():
                continue
            try:
                record = _decode(line)
            except RecursionError:
                raise self._too_deep() from None
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise InputError(f"{self._place()}: the line is cut off or not a JSON object. Export the file again.")
            self._waiting_characters += len(line)
            self._add("", record)

    def read_document(self) -> None:
        events = ijson.basic_parse(self, buf_size=1 << 18, multiple_values=True)
        try:
            for event, value in events:
                rest = self._walk(events, event, value, "", 1)
                if (
                    isinstance(rest, dict)
                    and sum(map(self._request.is_known, rest)) >= 2
                    and set(self._waiting) <= {""}
                ):
                    self._row += 1
                    self._add("", rest)  # a record that stands alone
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            reason = error.args[0].decode("ascii", "ignore") if isinstance(error.args[0], bytes) else str(error)
            raise InputError(
                f"{self._place()}: the JSON is cut off or not valid ({reason.splitlines()[0]}). Export the file again."
            ) from None

    def read(self, size: int) -> bytes:
        """Serve the JSON parser, which takes only UTF-8."""
        text = self._text.read(size)
        while text.endswith(tuple('\\": Na')) and len(text) < size + 20 and (more := self._text.read(1)):
            text += more  # so that no NaN is split
        self._waiting_characters += len(text)
        self._record_characters += len(text)
        if self._record_characters > LONGEST_RECORD:
            raise too_long(self._place())
        return (_NAN.sub(r"\1null", text) if "NaN" in text else text).encode()

    def finish(self) -> list[Sheet]:
        self._flush()
        if not self._sheets:
            raise InputError(
                f'{self._file.path} holds no list of records. A table in JSON looks like [{{"author": "ana", '
                '"time": "2024-01-31 10:00"}, ...].'
            )
        return list(self._sheets.values())

    def _walk(self, events: Events, event: str, value: Any, path: str, depth: int) -> Any:
        """Take the records out of a value as they stream by, and return what else it holds."""
        if depth > MAX_DEPTH:
            raise self._too_deep()
        if event == "start_array":
            return self._walk_list(events, path, depth, [])
        if event != "start_map":
            return value
        rest: dict[str, Any] = {}
        for event, key in events:
            if event == "end_map":
                break
            event, value = next(events)
            inner = f"{path}.{key}".removeprefix(".")
            if event == "start_array" and key in ("rows", "data") and isinstance(rest.get("columns"), list):
                self._walk_list(events, inner, depth + 1, rest["columns"])
            else:
                rest[key] = self._walk(events, event, value, inner, depth + 1)
            self._record_characters = 0
        return rest

    def _walk_list(self, events: Events, path: str, depth: int, header: list[Any]) -> list[Any]:
        rest: list[Any] = []
        self._row = 0
        for event, value in events:
            if event == "end_array":
                break
            self._row += 1
            item = self._built(events, event, value, depth + 1)
            self._record_characters = 0
            if isinstance(item, dict):
                self._add(path, item)
            elif isinstance(item, list) and not header and all(isinstance(record, dict) for record in item):
                for record in item:  # a page of an API's answers, or a sheet of Moodle's
                    self._add(path, record)
            elif isinstance(item, list) and header:
                self._add(path, dict(zip(map(str, header), item, strict=False)))
            elif isinstance(item, list):
                header = item
            elif len(rest) < MAX_COLUMNS:
                rest.append(item)
        return rest

    def _built(self, events: Events, event: str, value: Any, depth: int) -> Any:
        if event not in ("start_map", "start_array"):
            return value
        if depth > MAX_DEPTH:
            raise self._too_deep()
        if event == "start_map":
            fields = {}
            while (key := next(events))[0] != "end_map":
                fields[key[1]] = self._built(events, *next(events), depth + 1)
            return fields
        items = []
        while (item := next(events))[0] != "end_array":
            items.append(self._built(events, *item, depth + 1))
        return items

    def _add(self, path: str, record: dict[str, Any], context: dict[str, str] | None = None, depth: int = 1) -> None:
        """Add a record, and the posts or replies inside it, which learn their thread and parent from it."""
        cells: dict[str, str | None] = dict(context or {})
        inner_lists: list[tuple[str, list[dict[str, Any]]]] = []
        self._flatten(record, "", cells, inner_lists, depth)
        waiting = self._waiting.setdefault(path, [])
        waiting.append((self._row, cells))
        for key, inner in inner_lists:
            own_id = next((cell_text(record[name]) for name in _IDS if name in record), None)
            thread = cells.get("thread_id") or own_id or cells.get("url") or cells.get("number") or cells.get("title")
            known = {"thread_id": thread, "parent_id": own_id if key in REPLY_LISTS else None}
            for child in inner:
                inner_path = path if context is not None else f"{path}.{key}".removeprefix(".")
                self._add(inner_path, child, {name: cell for name, cell in known.items() if cell}, depth + 2)
        if self._request.rows and not path and len(waiting) >= self._request.rows:
            raise _Enough
        if len(waiting) >= BATCH_RECORDS or self._waiting_characters > BATCH_CHARACTERS:
            self._flush()

    def _flatten(self, record: dict[str, Any], prefix: str, cells: dict, inner_lists: list, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._too_deep()
        for key, value in record.items():
            name = prefix[:-1] if prefix and key.startswith("$") else prefix + key  # MongoDB's {"$date": ...}
            if isinstance(value, str):
                cells[name] = value
            elif isinstance(value, dict):
                self._flatten(value, f"{name}.", cells, inner_lists, depth + 1)
            elif not isinstance(value, list):
                cells[name] = cell_text(value)
            elif key in THREAD_LISTS + REPLY_LISTS and all(isinstance(item, dict) for item in value):
                inner_lists.append((key, value))
            elif _is_deeper(value, MAX_DEPTH - depth):
                raise self._too_deep()
            else:
                cells[name] = cell_text(value)

    def _flush(self) -> None:
        for path, waiting in self._waiting.items():
            if not waiting:
                continue
            if path not in self._sheets:
                self._sheets[path] = Sheet(self._file.path, "JSON", path)
            names = dict.fromkeys(name for _, cells in waiting for name in cells)
            if len(names) > MAX_COLUMNS or len(self._sheets) > MAX_COLUMNS:
                raise InputError(f"{self._file.path} has more than {MAX_COLUMNS:,} different keys, so it is no table.")
            columns = {name: _as_array([cells.get(name) for _, cells in waiting]) for name in names}
            self._sheets[path].append(columns, pa.array([row for row, _ in waiting], pa.int64()))
            waiting.clear()
        self._waiting_characters = 0
        self._request.progress(f"Reading {self._file.path}", share_read(self._text, self._file))

    def _place(self) -> str:
        return f"{self._file.path}, row {self._row:,}" if self._row else str(self._file.path)

    def _too_deep(self) -> InputError:
        return InputError(f"{self._place()}: the JSON is nested deeper than the limit of {MAX_DEPTH} levels.")


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    return levels < 1 or any(
        _is_deeper(item, levels - 1) for item in (value.values() if isinstance(value, dict) else value)
    )


def _as_array(cells: list[str | None]) -> pa.Array:
    try:
        return pa.array(cells, pa.string())
    except UnicodeError:  # half an emoji, left where a text was shortened
        return pa.array([cell and cell.encode(errors="replace").decode() for cell in cells], pa.string())
