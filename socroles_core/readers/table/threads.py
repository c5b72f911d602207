"""How messages hang together: their ids, threads and parents, seen across all the tables."""

from collections.abc import Iterator
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.readers.io.times import MISSING
from socroles_core.readers.table.evidence import share_among
from socroles_core.readers.table.fields import REPLY_PREFIX
from socroles_core.readers.table.kinds import message_word
from socroles_core.readers.table.layout import LINKS, Layout
from socroles_core.readers.table.linking import named_threads
from socroles_core.readers.table.marks import marked
from socroles_core.readers.table.numbering import id_prefixes
from socroles_core.readers.table.sheet import blanked, distinct, name_key
from socroles_core.readers.table.values import by_value, ids, is_rounded, is_zeroed, link_ids, present

MARKS = ("is_private", "is_deleted")
_PLACEHOLDERS = pa.array([*MISSING, "0", "-1", "false", "False", "FALSE", "root", "Root"])


class Threads:
    def __init__(self, layouts: list[Layout]) -> None:
        self._messages = [layout for layout in layouts if layout.kind == "messages"]
        self._lists = [layout for layout in layouts if layout.kind == "threads" and not layout.lists_sections]
        self.prefixes = id_prefixes(self._messages)
        self._has_threads = any("thread_id" in layout.mapping for layout in self._messages)
        self._zeroed = {layout: is_zeroed(layout.cells("message_id")) for layout in self._messages}
        self.rounded_columns: set[str] = set()

    def links(self, layout: Layout, cells: dict[str, pa.Array]) -> dict[str, pa.Array]:
        """The id, thread and parent of a batch's messages, as far as the table has them."""
        links = {}
        for name in LINKS:
            if name in cells:
                links[name] = link_ids(cells[name])
                rounded = is_rounded(links[name], self._zeroed[layout])
                if rounded.true_count:
                    self.rounded_columns.add(layout.sheet.place(layout.mapping[name]))
                    links[name] = blanked(links[name], rounded)
        if "message_id" in links:
            links["message_id"] = present(links["message_id"])
        if "thread_id" in links:
            links["thread_id"] = present(links["thread_id"])
            if layout.mapping["thread_id"] == layout.mapping.get("title"):
                links["thread_id"] = pc.replace_substring_regex(links["thread_id"], REPLY_PREFIX, "")
        if "parent_id" in links:
            links["parent_id"] = blanked(links["parent_id"], pc.is_in(links["parent_id"], self._no_parents))
        elif {"parent_number", "post_number", "thread_id"} <= cells.keys():
            links["parent_id"] = _position(links["thread_id"], cells["parent_number"])
            links.setdefault("message_id", _position(links["thread_id"], cells["post_number"]))
        elif self._starts_threads(layout):
            links["thread_id"] = links["message_id"]
        if {"post_number", "thread_id"} <= cells.keys():  # a reply, here or in another export, may name its position
            positions = _position(links["thread_id"], cells["post_number"])
            links["aliases"] = pa.ListArray.from_arrays(pa.array(range(len(positions) + 1), pa.int32()), positions)
        if {"message_id", "thread_id"} <= links.keys() and links["thread_id"].null_count:
            own = links["message_id"]  # in one table with its comments, a post need not name itself as its thread
            if not layout.sheet.holds:
                own = blanked(own, pc.invert(pc.is_in(own, self._named)))
            links["thread_id"] = pc.coalesce(links["thread_id"], own)
        return links

    def numbered_apart(
        self, layout: Layout, links: dict[str, pa.Array], holders: pa.Array | None
    ) -> dict[str, pa.Array]:
        """The ids and parents that change, where tables number their rows apart."""
        own = self.prefixes.get(layout, "")
        changed = {"message_id": pc.binary_join_element_wise(own, links["message_id"], "")} if own else {}
        if self.prefixes and "parent_id" in links and "aliases" not in links:
            prefix = own if own and self._answers_itself(layout) else ""
            if holders is not None:
                by_part = {each.sheet.part or "top": start for each, start in self.prefixes.items()}
                prefix = by_value(holders, lambda part: by_part.get(part, ""), pa.string()).fill_null(prefix)
            changed["parent_id"] = pc.binary_join_element_wise(prefix, links["parent_id"], "")
        return changed

    def reacted_to(self, layout: Layout, cells: pa.Array) -> pa.Array:
        """The messages of a batch of reactions. A comment_id, or a table comment_likes, means the comments."""
        names = name_key(layout.mapping["message_id"] + layout.sheet.titles[0])
        words = {message_word(each.sheet).removesuffix("s"): prefix for each, prefix in self.prefixes.items()}
        prefix = next((prefix for word, prefix in words.items() if word and word in names), "")
        return pc.binary_join_element_wise(prefix, link_ids(cells), "")

    def _answers_itself(self, layout: Layout) -> bool:
        if "thread_id" in layout.mapping:
            return not layout.answers_posts
        parents = layout.ids("parent_id").combine_chunks()
        others = distinct(
            chunk for each in self._messages if each not in self.prefixes for chunk in each.ids("message_id").chunks
        )
        return share_among(parents, layout.ids("message_id").combine_chunks()) > share_among(parents, others)

    def is_reply(self, cells: pa.Array) -> pa.Array:
        """Whether each cell of a parent column names a message, even if by a rounded id."""
        return pc.and_(cells.is_valid(), pc.invert(pc.is_in(link_ids(cells), self._no_parents)))

    def facts(self, thread_ids: pa.Array) -> dict[str, pa.Array]:
        """What is known of each message's thread: title, section, is_private and is_deleted."""
        if not len(self._listed):
            return {}
        rows = self._listed.take(pc.index_in(thread_ids, self._listed["thread_id"].combine_chunks()))
        return {name: rows[name].combine_chunks() for name in rows.column_names if name != "thread_id"}

    def withdrawn(self, marks: tuple[str, ...]) -> pa.Table:
        """The threads that have one of the marks."""
        found = [self._listed.filter(pc.field(name)) for name in marks if name in self._listed.column_names]
        return pa.concat_tables([self._listed[:0], *found]).select(["thread_id"])

    def _starts_threads(self, layout: Layout) -> bool:
        """Whether the table holds titled posts, to which other tables hold the comments."""
        mapping = layout.mapping
        return self._has_threads and "thread_id" not in mapping and {"title", "message_id"} <= mapping.keys()

    @cached_property
    def _named(self) -> pa.Array:
        return named_threads(self._messages)

    @cached_property
    def _no_parents(self) -> pa.Array:
        """The placeholders, except those that are some message's id."""
        used = [
            ids(cells["message_id"].filter(pc.less(pc.binary_length(cells["message_id"]), 5)))
            for layout in self._messages
            for cells in layout.batches("message_id")
            if cells
        ]
        return _PLACEHOLDERS.filter(pc.invert(pc.is_in(_PLACEHOLDERS, present(pa.chunked_array(used, pa.string())))))

    @cached_property
    def _listed(self) -> pa.Table:
        tables = [pa.table({"thread_id": pa.array([], pa.string())})]
        for layout in self._lists:
            for cells in layout.batches():
                row: dict[str, pa.Array] = {name: cells[name] for name in ("title", "section") if name in cells}
                row |= {name: marked(layout, name, cells) for name in MARKS if name in cells}
                tables.append(pa.table(row | {"thread_id": link_ids(cells["thread_id"])}))
        tables += [table for layout in self._messages for table in self._withdrawn_starters(layout)]
        listed = pa.concat_tables(tables, promote_options="default").filter(pc.field("thread_id").is_valid())
        facts = [name for name in listed.column_names if name != "thread_id"]
        merged = listed.group_by("thread_id", use_threads=False).aggregate([(name, "max") for name in facts])
        return merged.rename_columns([name.removesuffix("_max") for name in merged.column_names])

    def _withdrawn_starters(self, layout: Layout) -> Iterator[pa.Table]:
        """A private opening post makes its thread private. A deleted one takes it along, if it has the title."""
        telling = MARKS if "title" in layout.mapping else ("is_private",)
        marks = [name for name in telling if name in layout.mapping]
        is_apart = layout.sheet.holds or self._starts_threads(layout) or (layout.software and "kind" in layout.mapping)
        for cells in layout.batches(*marks, "kind", "message_id", "thread_id") if marks and is_apart else ():
            if "thread_id" not in cells and not self._starts_threads(layout):
                return
            threads = link_ids(cells["thread_id" if "thread_id" in cells else "message_id"])
            if layout.sheet.holds or self._starts_threads(layout):
                is_start = pc.equal(threads, link_ids(cells["message_id"]) if "message_id" in cells else "")
            else:
                is_start = pc.equal(cells["kind"], "thread")
            yield pa.table({"thread_id": threads} | {name: marked(layout, name, cells) for name in marks}).filter(
                is_start
            )


def _position(threads: pa.Array, numbers: pa.Array) -> pa.Array:
    numbers = ids(numbers)
    return pc.binary_join_element_wise(threads, blanked(numbers, pc.is_in(numbers, _PLACEHOLDERS)), "/")
