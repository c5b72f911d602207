"""Discourse's JSON: topics (/t/ID.json), batches of posts (/posts.json) and single posts, with any repeats."""

from socroles_core.readers.export import Opening, Platform
from socroles_core.readers.platforms.discourse.reader import read_discourse


def _recognises(opening: Opening) -> bool:
    is_post = ("id", "cooked|raw", "topic_id|topic_slug|avatar_template", "post_number")
    return opening.has("post_stream") or opening.has(*is_post)


DISCOURSE = Platform("Discourse", _recognises, read_discourse, frozenset({"categories.json", "site.json"}))
