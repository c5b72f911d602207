"""Tables that number their rows apart, as those of posts and of comments mostly do."""

from collections import defaultdict
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.readers.table.kinds import message_word, rank_of
from socroles_core.readers.table.layout import Layout


class _Series(NamedTuple):
    """Tables that count their rows together. The most primary sorts first."""

    nesting: int
    rank: int
    is_untitled: bool
    part: str
    word: str
    id_column: str


def id_prefixes(layouts: list[Layout]) -> dict[Layout, str]:
    """A prefix for the ids of each table that gives the ids of a more primary one to other messages."""
    series: dict[_Series, list[Layout]] = defaultdict(list)
    for layout in layouts:
        if "message_id" in layout.mapping:
            word, part = message_word(layout.sheet), layout.sheet.part if layout.sheet.is_nested else ""
            rank = rank_of(layout.sheet)
            is_untitled = "title" not in layout.mapping and layout.sheet.format_name != "JSON"
            series[_Series(len(part), rank, is_untitled, part, word, layout.mapping["message_id"])].append(layout)
    prefixes: dict[Layout, str] = {}
    taken: list[pa.Table] = []
    for key in sorted(series) if len(series) > 1 else ():
        own = pa.concat_tables(map(_dated_ids, series[key]))
        if any(_clashes(own, other) for other in taken):
            name = key.part or key.word or "reply"
            if f"{name}-" in prefixes.values():
                name += str(len(prefixes))
            prefixes |= dict.fromkeys(series[key], f"{name}-")
        else:
            taken.append(own)
    return prefixes


def _dated_ids(layout: Layout) -> pa.Table:
    days = layout.times("created_at").in_order("day-first").astype("M8[s]")
    return pa.table({"id": layout.ids("message_id"), "time": pa.array(days)}).drop_null()


def _clashes(one: pa.Table, other: pa.Table) -> bool:
    """Whether most ids that both have stand for different messages, and not for the same ones exported twice."""
    shared = one.filter(pc.is_in(one["id"], other["id"].combine_chunks()))
    return 2 * len(shared.join(other, ["id", "time"], join_type="left anti", use_threads=False)) > len(shared)
