"""Small communities, written out by hand."""

from datetime import datetime, timedelta
from io import BytesIO

from socroles_core import View
from socroles_core.common import silent
from socroles_core.community import Collector
from socroles_core.readers import SourceFile
from socroles_core.readers.export import Export
from socroles_core.settings import Reading

START = datetime(2024, 1, 1, 10)


def message(message_id, author, hours=0, **fields):
    """A message written so many hours after START."""
    return {"message_id": message_id, "author_id": author, "created_at": START + timedelta(hours=hours), **fields}


def batch_of(messages, members=(), reactions=(), retractions=(), later_files=()):
    """The rows go the way of a reader's. `later_files` are the messages of further files."""
    export = Export("test", [], [], Collector(), Reading(), silent)
    with export.rows() as rows:
        for row in members:
            rows.add_member(**row)
        for row in reactions:
            rows.add_reaction(**row)
        for marks in retractions:
            rows.retract(**marks)
    for number, own in enumerate([messages, *later_files]):
        with export.rows(SourceFile((f"test {number}",), 0, BytesIO)) as rows:
            for row in own:
                rows.add_message(**row)
    return export.collector.finish("test")


def community_of(messages, members=(), reactions=()):
    return batch_of(messages, members, reactions).community()


def analysis_of(messages, members=(), reactions=(), settings=None):
    return View(community_of(messages, members, reactions)).with_settings(settings or {})


def tie_pairs(analysis):
    table = analysis.graph.table()
    return set(zip(table["source"], table["target"], strict=True))
