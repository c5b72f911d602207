"""State what Discourse's topics and posts say. Replies go by position and people by name until the merge links them."""

from collections import defaultdict
from datetime import datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from socroles_core.common import counted
from socroles_core.community import ListedFile
from socroles_core.community.policy import DELETED, NOTICE, READ_PRIVATE
from socroles_core.community.staging import referring_to
from socroles_core.readers.export import Export, Part
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import from_html, from_markdown, unescaped
from socroles_core.readers.platforms.discourse.categories import Category, categories_in
from socroles_core.readers.platforms.discourse.records import (
    FLAGS,
    LIKE,
    PRIVATE_MESSAGE,
    REGULAR,
    STAFF_COLOUR,
    WHISPER,
    Post,
    Topic,
    topics_of,
)
from socroles_core.readers.platforms.reactions import Reaction, add_reactions
from socroles_core.readers.rows import Facts, Moderation, Rows


class _Forum(NamedTuple):
    address: str | None
    categories: dict[str, Category]
    tells_access: bool


def read_discourse(export: Export, address: str | None = None) -> None:
    """Add the export's posts. A sync knows the forum's address; otherwise the posts' links tell it."""
    lists, topics = _by_export(export.side_files), _by_export(export.files)
    listed, held = set[str](), set[str]()
    for name in sorted(topics) or [""]:  # an export goes by its own lists or, without any, by all that were given
        categories = categories_in(lists.get(name, export.side_files))
        forum = _Forum(address, categories, any(each.read_restricted is not None for each in categories.values()))
        for of_topic, in_file in export.add(partial(_read_part, forum), files=topics.get(name, [])):
            listed.update(of_topic)
            held.update(in_file)
    for own in () if export.settings.private_messages else lists.values():
        with export.rows(own[0]) as rows:
            _retract_restricted(categories_in(own), rows)
    if absent := len(listed - held):
        export.collector.note(
            f"The Discourse topics list {counted(absent, 'post')} that the files do not hold. "
            "A topic's JSON has only 20 posts unless its further pages are fetched too."
        )


def _by_export(files: list[SourceFile]) -> dict[str, list[SourceFile]]:
    grouped = defaultdict(list)
    for file in files:
        grouped[ListedFile.at(file.label).export].append(file)
    return dict(grouped)


def _retract_restricted(categories: dict[str, Category], rows: Rows) -> None:
    """By name too, since rows from a backup or a table have no more than that."""
    public = {each.name for each in categories.values() if not each.read_restricted}
    for each in categories.values():
        if each.read_restricted:
            rows.retract(section_id=each.id)
            for section in sorted({each.name, f"Category {each.id}"} - public):
                rows.retract(section=section)


def _read_part(forum: _Forum, part: Part, rows: Rows) -> None:
    for topic in topics_of(part):
        if topic is None:
            rows.skip("error in place of a topic")
            continue
        posts = topic.post_stream.posts
        rows.findings.append((topic.post_stream.stream, [post.id for post in posts]))
        # Deleting the first post deletes its topic.
        deleted_at = topic.deleted_at or next((post.deleted_at for post in posts if post.post_number == 1), None)
        if deleted_at and topic.id:
            rows.drop(DELETED, thread_id=topic.id, changed_at=deleted_at)
        is_private = topic.archetype == PRIVATE_MESSAGE or _is_restricted(forum, topic.category_id, rows)
        thread = _thread(forum, topic)
        for post in posts:
            tallies = {action.id: action.count for action in post.actions_summary or () if action.count}
            moderation = _moderation(post, tallies)
            if post.post_type not in (REGULAR, STAFF_COLOUR, WHISPER) or post.action_code:
                rows.skip(NOTICE)
            elif deleted_at or (post.deleted_at and moderation != "removed"):
                rows.skip(DELETED, message_id=post.id, changed_at=post.deleted_at)
            elif rows.leaves_out(is_private, thread_id=topic.id, changed_at=_changed_at(post) or post.created_at):
                continue
            elif not rows.leaves_out(post.post_type == WHISPER, message_id=post.id):
                facts = thread | _content(post, tallies, moderation) | _place(forum, topic, post) | _people(post, rows)
                rows.add_message(created_at=post.created_at, **facts)


def _is_restricted(forum: _Forum, number: str, rows: Rows) -> bool:
    """A list fetched without signing in leaves the restricted categories out."""
    if not number:
        return False
    category = forum.categories.get(number)
    if category and category.read_restricted is not None:
        return category.read_restricted
    if not category and forum.tells_access:
        rows.note("Topics in Discourse categories that the list lacks count as private.", READ_PRIVATE)
        return True
    rows.note("The files do not say which Discourse categories are restricted. Add site.json to keep those out.")
    return False


def _changed_at(post: Post) -> datetime | None:
    return max(post.updated_at or post.deleted_at, post.deleted_at) if post.deleted_at else post.updated_at


def _content(post: Post, tallies: dict[str, int], moderation: Moderation | None) -> Facts:
    is_withdrawn = post.user_deleted or post.hidden  # the forum's own notice stands in the text's place
    if is_withdrawn or post.cooked is None:
        words = from_markdown("" if is_withdrawn else post.raw)
    else:
        words = from_html(post.cooked)
    return {
        "message_id": post.id,
        "changed_at": _changed_at(post),
        "is_withdrawn": is_withdrawn,
        "kind": "reply" if post.post_number != 1 else "poll" if _has_poll(post) else "thread",
        "text": words.text,
        "media": words.media,
        "mentions": [referring_to(safe_id(name)) for name in words.mentions],
        "likes": post.like_count if post.actions_summary is None else tallies.get(LIKE, 0),
        "is_accepted": post.accepted_answer,
        "moderation": moderation,
    }


def _has_poll(post: Post) -> bool:
    return bool(post.polls) or 'class="poll"' in (post.cooked or "")


def _thread(forum: _Forum, topic: Topic) -> Facts:
    """What holds for each of a topic's posts."""
    category = forum.categories.get(topic.category_id)
    return {
        "thread_id": topic.id,
        "follows_thread": True,
        "thread_title": unescaped(topic.title) or None,
        "section_id": topic.category_id or None,
        "section": category.name if category else None,
        "host": forum.address,
    }


def _place(forum: _Forum, topic: Topic, post: Post) -> Facts:
    position = f"{topic.id}/{post.post_number}"
    place: Facts = {"aliases": [position], "url": f"/t/{position}"}
    if post.reply_to_post_number:
        place["parent_id"] = f"{topic.id}/{post.reply_to_post_number}"
    if post.post_number == 1 and topic.tags is not None:
        place["tags"] = [tag if isinstance(tag, str) else tag.name for tag in topic.tags]
    if post.link_counts and not forum.address:
        hosts = (_host(link.url) for link in post.link_counts if link.internal and "/t/" in link.url)
        place["host"] = next(filter(None, hosts), None)
    return place


def _people(post: Post, rows: Rows) -> Facts:
    """Add the members whom a post names, and their reactions to it."""
    author = _member(post.user_id, post.username)
    is_bot = (post.user_id or "").startswith("-") or post.username in ("system", "discobot")
    is_staff = post.staff or post.admin or post.moderator
    rows.add_member(author, post.username, is_bot=is_bot, is_staff=is_staff, other_name=post.name, is_incidental=True)
    message: Facts = {"author_id": author}
    if post.reply_to_post_number and (user := post.reply_to_user):
        message["addressee_id"] = _member(user.id, user.username)
        rows.add_member(message["addressee_id"], user.username, is_incidental=True)
    if post.polls:
        voters = {_member(each.id, each.username): each.username for poll in post.polls for each in poll.voters}
        for member, name in voters.items():
            rows.add_member(member, name, is_incidental=True)
            rows.add_reaction(member, post.id, "poll_vote")
    if post.reactions:  # the Reactions plugin, whose list includes the plain likes
        message.update(add_reactions(rows, post.id, [Reaction(each.id, each.count) for each in post.reactions]))
    return message


def _member(user_id: str | None, username: str) -> str | None:
    return user_id or (referring_to(safe_id(username)) if username else None)


def _moderation(post: Post, tallies: dict[str, int]) -> Moderation | None:
    """Only an export made by staff tells of flags, and of who deleted a post."""
    if post.deleted_at and post.deleted_by and post.deleted_by.username != post.username and not post.user_deleted:
        return "removed"
    if post.hidden:
        return "hidden"
    return "flagged" if post.reviewable_score_pending_count or not FLAGS.isdisjoint(tallies) else None


def _host(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_whole = parts.scheme in ("http", "https") and parts.hostname
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.partition('/t/')[0]}" if is_whole else ""
