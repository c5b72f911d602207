"""Which topics, however old, may have lost posts. Only fetching the topic then proves a deletion."""

from collections.abc import Generator, Iterable, Mapping

from socroles_core.connectors.discourse.forum import IDS_COVERED, Forum, Mark
from socroles_core.connectors.discourse.topic_list import TopicList


def changed_in_list(topic_list: TopicList, marks: Mapping[int, Mark]) -> set[int]:
    """The topics that have come into the list, left it, or got another mark since they were saved whole."""
    changed = {number for number, listing in topic_list.topics.items() if marks.get(number) != listing.mark}
    return changed if topic_list.is_cut else changed | (marks.keys() - topic_list.topics.keys())


def missed_in_feed(forum: Forum, posts_of: Mapping[int, set[int]]) -> Generator[None, None, set[int]]:
    """Of these topics with their saved posts, those that the feed does not show whole. Pauses after each request.

    If the feed would take more requests than there are topics, it is not asked, and all are returned.
    """
    unseen = {post: topic for topic, posts in posts_of.items() for post in posts}
    if _pages_to_cover(unseen) >= len(posts_of):
        return set(posts_of)
    ahead = sorted(unseen)
    while ahead and (page := forum.latest_posts(ahead[-1] + 1)) is not None:
        for facts, _ in page:
            if unseen.get(facts.id) == facts.topic_id and forum.is_public(facts.category_id):
                del unseen[facts.id]
        reached = min([ahead[-1] - IDS_COVERED + 1, *(post.facts.id for post in page)])
        while ahead and ahead[-1] >= reached:
            ahead.pop()
        yield
    return set(unseen.values())


def _pages_to_cover(posts: Iterable[int]) -> int:
    """At most so many pages of the feed hold these posts."""
    return len({post // IDS_COVERED for post in posts})
