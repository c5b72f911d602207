"""Turn the cells of each kind of table into rows of the schema."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import Progress
from socroles_core.community import Collector
from socroles_core.community.policy import DELETED, NO_TIME, NOTICE, PRIVATE, sifted
from socroles_core.community.schema import TIME
from socroles_core.readers.io.times import Moments
from socroles_core.readers.table import vocabularies
from socroles_core.readers.table.fields import REPLY_PREFIX
from socroles_core.readers.table.kinds import is_titled_private
from socroles_core.readers.table.layout import COUNTS, Layout
from socroles_core.readers.table.marks import counts, marked
from socroles_core.readers.table.people import People
from socroles_core.readers.table.sections import Sections
from socroles_core.readers.table.sheet import HOLDER
from socroles_core.readers.table.threads import MARKS, Threads
from socroles_core.readers.table.times import moments_of
from socroles_core.readers.table.values import by_value, ids, looked_up, normalized, present, word_key, words_in
from socroles_core.readers.table.words import own_words_of, with_attachments
from socroles_core.settings import Reading

Columns = dict[str, pa.Array]

SHORTEST_REPEAT = 16  # characters; a shorter text may well be sent twice within the minute
_TIME_FIELDS = {"messages": "created_at", "members": "joined_at", "reactions": "created_at"}


class TableImport:
    """Hands the tables of one import to the collector."""

    def __init__(self, layouts: list[Layout], collector: Collector, settings: Reading, progress: Progress) -> None:
        self._layouts = layouts
        self._collector, self._settings, self._progress = collector, settings, progress
        self._people = People(layouts)
        self._threads = Threads(layouts)
        messages = [layout for layout in layouts if layout.kind == "messages"]
        sections = Sections(layouts, settings.tables)
        self._closed = {layout: sections.is_closed(layout) for layout in messages}
        private = [layout for layout in messages if is_titled_private(layout.sheet)]
        self._private = private if private != messages else []  # alone, they are what the user came to read
        self._files = np.zeros(0, np.int32)  # of each row in the sheet that is being taken in
        self._repeatable: dict[Layout, tuple[np.ndarray, set[tuple]]] = {}
        self._times = {
            layout: layout.times(name)
            for layout in layouts
            if (name := _TIME_FIELDS.get(layout.kind, "")) in layout.mapping
        }
        self._orders = {order for times in self._times.values() for order in times.orders}

    def collect(self) -> None:
        adders = {"messages": self._add_messages, "members": self._add_members, "reactions": self._add_reactions}
        for layout in self._layouts:
            sheet = layout.sheet
            files = [self._collector.list_file(sheet.listed(number)) for number in range(len(sheet.files))]
            self._collector.formats[sheet.format_name] += len(files)
            self._files = np.array(files, np.int32)[sheet.file_numbers()]
            if layout.kind in adders:
                for cells, start, times in self._batches(layout):
                    adders[layout.kind](layout, cells, start, times)
                self._collector.add_table("members", self._people.names(layout), files[-1])
                self._collector.add_table("members", self._people.bots(layout), files[-1])
        marks = ("is_deleted",) if self._settings.private_messages else MARKS
        self._collector.add_table("retractions", self._threads.withdrawn(marks))
        for note in self._people.notes:
            self._collector.note(note)
        for place in self._threads.rounded_columns:
            self._collector.note(
                f"{place}: a spreadsheet has rounded ids, which were left unread. To keep the replies and threads "
                "that rest on them, export the table again and keep that column as text."
            )

    def _batches(self, layout: Layout) -> Iterator[tuple[Columns, int, pa.Array]]:
        moments = self._moments(layout)
        start = 0
        batches = layout.batches()
        if layout.kind == "messages" and "text" in layout.mapping:
            words = own_words_of(cells["text"] for cells in layout.batches("text"))
            batches = (cells | {"own_words": own} for cells, own in zip(layout.batches(), words, strict=True))
        for cells in batches:
            end = start + len(next(iter(cells.values())))
            yield cells, start, pa.array(moments[start:end], TIME)
            start = end
            self._progress(f"Taking in {layout.sheet.name}", end / layout.sheet.rows)

    def _moments(self, layout: Layout) -> Moments:
        if layout not in self._times:
            return np.full(layout.sheet.rows, np.datetime64("NaT", "us"))
        column = layout.mapping[_TIME_FIELDS[layout.kind]]
        return moments_of(self._times[layout], layout.sheet, column, self._settings.dates, self._orders)

    def _add_messages(self, layout: Layout, cells: Columns, start: int, times: pa.Array) -> None:
        rows = {"author_id": self._people.ids(layout, start, len(times)), "created_at": times}
        rows |= self._threads.links(layout, cells) | _counts(layout, cells)
        rows |= self._content(cells)
        marks = {name: marked(layout, name, cells) for name in layout.mapping if name.startswith("is_")}
        rows |= {name: marks[name] for name in ("is_personal", "is_accepted", "is_comment") if name in marks}
        addressed = self._people.addressed(cells["recipient_id"]) if "recipient_id" in cells else None
        if addressed is not None:
            rows |= (recipients := _recipients(addressed, rows.get("mentions")))
            if "mentions" in recipients:
                self._collector.note(
                    "Some messages have several recipients, and make a tie to the first only. For a tie to each, give "
                    "each recipient a row."
                )
        facts = self._threads.facts(rows["thread_id"]) if "thread_id" in rows else {}
        for name in facts.keys() & {"title", "section"}:
            rows[name] = pc.coalesce(rows[name], facts[name]) if name in rows else facts[name]
        if {"aliases", "section"} <= rows.keys():  # posts that are numbered within their threads move with them
            rows["follows_thread"] = pa.repeat(True, len(times))
        stated = cells.get("kind", pa.nulls(len(times), pa.string()))
        stated = looked_up(stated, vocabularies.KINDS | {vocabularies.CHAT: vocabularies.CHAT}, pa.string())
        rows["kind"] = self._kinds(layout, stated, rows, cells, addressed)
        self._retract_earlier_ids(layout, rows)
        rows |= self._threads.numbered_apart(layout, rows, cells.get(HOLDER))
        is_unreadable = pa.array(self._times[layout].is_unreadable[start : start + len(times)])
        private = [pc.equal(stated, PRIVATE), marks.get("is_private"), facts.get("is_private")]
        private.append(pa.repeat(layout in self._private, len(times)))
        if (is_closed := self._closed[layout]) is not None:
            private.append(is_closed.slice(start, len(times)))
        reasons: dict[str, list[pa.Array | None]] = {
            PRIVATE: [] if self._settings.private_messages else private,
            NOTICE: [pc.equal(stated, NOTICE)],
            DELETED: [marks.get("is_deleted"), facts.get("is_deleted")],
            "unreadable time": [is_unreadable],
            NO_TIME: [times.is_null()],
            "duplicate": [self._repeats(layout, rows, start)],
        }
        self._add_kept("messages", rows, reasons, start)
        if standing := {name: marks[name] for name in ("is_staff", "is_bot") if name in marks}:
            members = pa.table(standing).append_column("member_id", rows["author_id"])
            members = members.append_column("file", pa.array(self._files[start : start + len(members)]))
            self._collector.add_table("members", members.group_by(members.column_names).aggregate([]))

    def _repeats(self, layout: Layout, rows: Columns, start: int) -> pa.Array | None:
        """In a table without ids, the rows that say again what their author said at that very time."""
        if "message_id" in rows or "text" not in rows or not self._times[layout].has_clock:
            return None
        if not start:
            authors = self._people.ids(layout, 0, layout.sheet.rows).dictionary_encode().indices.fill_null(-1)
            pairs = pd.DataFrame({"author": authors.to_numpy(), "time": self._times[layout].in_order("day-first")})
            self._repeatable = {layout: (pairs.duplicated(keep=False).to_numpy(), set())}
        is_doubtful, seen = self._repeatable[layout]
        repeats = np.zeros(len(rows["text"]), bool)
        doubtful = np.flatnonzero(is_doubtful[start : start + len(repeats)])
        telling = [
            name for name in ("text", "author_id", "created_at", "thread_id", "recipient_id", "section") if name in rows
        ]
        for position, *row in zip(doubtful, *(rows[name].take(doubtful).to_pylist() for name in telling), strict=True):
            repeats[position] = tuple(row) in seen and len(row[0] or "") >= SHORTEST_REPEAT
            seen.add(tuple(row))
        return pa.array(repeats)

    def _retract_earlier_ids(self, layout: Layout, rows: Columns) -> None:
        """An earlier export may have given these messages other ids. An update then keeps only the new ones."""
        if layout in self._threads.prefixes:
            self._collector.supersede(pa.table(rows).select(["message_id", "created_at"]).drop_null())
        has_own_ids = (
            "message_id" in layout.mapping and "message_id" not in layout.stated.keys() - layout.corrected.keys()
        )
        if (layout.sheet.is_nested or (layout.software and not has_own_ids)) and self._times[layout].has_clock:
            self._collector.supersede(pa.table(rows).select(["author_id", "created_at"]).drop_null())

    def _content(self, cells: Columns) -> Columns:
        content = {}
        if "moderation" in cells:
            content["moderation"] = looked_up(cells["moderation"], vocabularies.MODERATION, pa.string())
        if "text" in cells:
            content |= {field.name: cells["own_words"].field(field.name) for field in cells["own_words"].type}
        if "tags" in cells:
            content["tags"] = by_value(present(cells["tags"]), _tags, pa.list_(pa.string()))
        content |= {name: normalized(present(cells[name])) for name in ("title", "url") if name in cells}
        if "section" in cells:
            content["section"] = ids(present(cells["section"]))
        if "attachments" in cells:
            content["media"] = with_attachments(content.get("media"), present(cells["attachments"]))
        stated = {}
        if "media" in cells:
            stated["media"] = looked_up(cells["media"], vocabularies.MEDIA, pa.string())
        if "mentions" in cells:
            stated["mentions"] = self._people.mentioned(cells["mentions"])
        for name, column in stated.items():
            content[name] = pc.coalesce(column, content[name]) if name in content else column
        return content

    def _kinds(
        self, layout: Layout, stated: pa.Array, rows: Columns, cells: Columns, addressed: pa.Array | None
    ) -> pa.Array:
        """The stated kind. In a table without threads, a message that answers nothing and nobody starts one."""
        kinds = pc.if_else(pc.is_in(stated, pa.array(self._telling_kinds)), stated, None)
        answers = [self._threads.is_reply(cells["parent_id"])] if "parent_id" in cells else []
        answers += [] if addressed is None else [addressed.is_valid()]
        if layout.sheet.holds and "thread_id" in rows:  # a post without an id or replies
            kinds = pc.coalesce(kinds, pc.if_else(rows["thread_id"].is_null(), "thread", None))
        if not answers and "thread_id" not in rows and _has_own_titles(layout):
            return kinds.fill_null("thread")
        if "thread_id" in rows or not answers or pc.any(pc.equal(stated, vocabularies.CHAT)).as_py():
            return kinds
        return pc.coalesce(kinds, pc.if_else(pc.or_(answers[0], answers[-1]), "reply", "thread"))

    @cached_property
    def _telling_kinds(self) -> list[str]:
        """Flarum and WordPress call every message a comment. That says "reply" only where starters are named too."""
        columns = [(layout.sheet, layout.mapping.get("kind")) for layout in self._layouts if layout.kind == "messages"]
        stated = {
            vocabularies.KINDS.get(word) for sheet, column in columns if column for word in words_in(sheet, column)
        }
        return ["thread", "poll", "reply"] if "thread" in stated else ["poll"]

    def _add_members(self, layout: Layout, cells: Columns, start: int, times: pa.Array) -> None:
        rows = {"member_id": self._people.ids(layout, start, len(times)), "joined_at": times, **_counts(layout, cells)}
        rows |= {name: marked(layout, name, cells) for name in ("is_staff", "is_bot") if name in cells}
        if "privacy" in cells:
            rows["privacy"] = looked_up(cells["privacy"], vocabularies.PRIVACY_LEVELS, pa.int64())
        self._add_kept("members", rows, {"profile of nobody": [rows["member_id"].is_null()]}, start)

    def _add_reactions(self, layout: Layout, cells: Columns, start: int, times: pa.Array) -> None:
        titles = " ".join(layout.sheet.titles).lower()
        usual = next((kind for word, kind in _KIND_BY_TITLE.items() if word in titles), "like")
        kinds = by_value(cells["kind"], _reaction, pa.string()) if "kind" in cells else pa.repeat(usual, len(times))
        rows = {
            "member_id": self._people.ids(layout, start, len(times)),
            "message_id": self._threads.reacted_to(layout, cells["message_id"]),
            "created_at": times,
            "kind": kinds,
        }
        elsewhere = by_value(cells["target_kind"], _is_no_message, pa.bool_()) if "target_kind" in cells else None
        reasons = {
            "reaction to something other than a message": [elsewhere],
            "reaction of an unknown kind": [kinds.is_null()],
        }
        self._add_kept("reactions", rows, reasons, start)

    def _add_kept(self, table: str, rows: Columns, reasons: dict[str, list[pa.Array | None]], start: int) -> None:
        """Add the rows for which no reason holds. Each of the others is counted under the first that does."""
        stated = pa.table(rows)
        stated = stated.append_column("file", pa.array(self._files[start : start + len(stated)]))
        kept, skipped, retractions = sifted(stated, reasons)
        for reason, count in skipped.items():
            self._collector.skip(reason, count)
        for marks in retractions:
            self._collector.add_table("retractions", marks)
        self._collector.add_table(table, kept)


_KIND_BY_TITLE = {"dislike": "dislike", "downvote": "dislike", "share": "share", "poll": "poll_vote"}
_OTHER_CONTENT = re.compile("profile|conversation|media|resource|album|user|thread$|topic$|discussion$", re.IGNORECASE)


def _tags(cell: str) -> list[str] | None:
    tags = (tag.strip(" '\"") for tag in re.split(r"[;,|<>\[\]{}]", cell))
    return [tag for tag in tags if tag not in ("", "0")] or None


def _has_own_titles(layout: Layout) -> bool:
    """Whether each message has a title that no other has, and none of them is that of a reply."""
    titles = layout.cells("title")
    is_reply = pc.any(pc.match_substring_regex(titles, REPLY_PREFIX)).as_py()
    return len(titles) > 1 and pc.count_distinct(titles).as_py() == len(titles) and not is_reply


def _reaction(cell: str) -> str | None:
    """As on the chat platforms, any emoji but a thumbs-down is a like."""
    word = word_key(cell)
    return vocabularies.REACTIONS.get(word) or (None if word.isalnum() else "like")


def _is_no_message(kind: str) -> bool:
    return bool(_OTHER_CONTENT.search(kind))


def _counts(layout: Layout, cells: Columns) -> Columns:
    return {name: counts(layout, name, cells) for name in COUNTS if name in cells}


def _recipients(addressed: pa.Array, mentions: pa.Array | None) -> Columns:
    """The first member addressed is the recipient. Where there are several, the message mentions them all."""
    columns = {"recipient_id": pc.list_element(addressed, 0)}
    is_several = pc.greater(pc.list_value_length(addressed), 1).fill_null(False)
    if is_several.true_count:
        columns["mentions"] = pc.if_else(
            is_several, addressed, pa.scalar(None, addressed.type) if mentions is None else mentions
        )
    return columns
