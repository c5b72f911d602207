"""Small communities, written out by hand."""

from datetime import datetime, timedelta

from socroles_core import View
from socroles_core.community import Collector

START = datetime(2024, 1, 1, 10)


def message(message_id, author, hours=0, **fields):
    """A message written so many hours after START."""
    return {"message_id": message_id, "author_id": author, "created_at": START + timedelta(hours=hours), **fields}


def batch_of(messages, members=(), reactions=(), retractions=()):
    collector = Collector()
    collector.begin_file("test", "test")
    for row in messages:
        collector.add_message(**row)
    for row in members:
        collector.add_member(**row)
    for row in reactions:
        collector.add_reaction(**row)
    for marks in retractions:
        collector.retract(**marks)
    return collector.finish("test")


def community_of(messages, members=(), reactions=()):
    return batch_of(messages, members, reactions).community()


def analysis_of(messages, members=(), reactions=(), settings=None):
    return View(community_of(messages, members, reactions)).with_settings(settings or {})


def tie_pairs(analysis):
    table = analysis.graph.table()
    return set(zip(table["source"], table["target"], strict=True))
