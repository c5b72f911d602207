"""One sync: decide what to fetch, walk the forum, and save as it goes."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

import orjson

from socroles_core import library
from socroles_core.common import Progress, counted, silent
from socroles_core.community import Batch, Collector, Community
from socroles_core.connectors.client import Clock, Key, SyncError, Unanswered
from socroles_core.connectors.discourse.forum import Forum, entered, forum_address
from socroles_core.connectors.discourse.held import RECENT_POSTS, Held
from socroles_core.connectors.discourse.state import Span, State
from socroles_core.connectors.discourse.topic_list import TOPICS_PER_PAGE, TopicList
from socroles_core.connectors.discourse.walk import Walk
from socroles_core.errors import NameInUse
from socroles_core.readers import SourceFile
from socroles_core.readers.export import Export
from socroles_core.readers.platforms.discourse import DISCOURSE
from socroles_core.readers.platforms.discourse.reader import read_discourse
from socroles_core.settings import Reading, Settings

DAYS_BETWEEN_FULL_READINGS = 90
FIRST_SAVE = 5  # seconds; each later interval is twice the last
LONGEST_INTERVAL = 120  # seconds, unless saving would then take more than its share of the time
SHARE_FOR_SAVING = 0.1


class _AnotherForum(SyncError, NameInUse):
    """The saved community was not fetched from this address."""


class Sync:
    """Fetches the forum at `address` into the community at `place`, which it creates or updates.

    Whatever ends `run`, what was fetched is saved, and the attributes say what came of it.
    """

    def __init__(self, address: str, place: Path, is_full: bool = False, clock: Clock | None = None) -> None:
        self.address, self.place = forum_address(address), place.resolve()
        self.name = self.address.partition("://")[2]
        self.clock = clock or Clock()
        self.community: Community | None = None  # as last saved
        self.added = self.changed = self.removed = 0
        self.checked = ""  # in sentences, once the sync has come to its end
        self.status = "Asking the forum"  # what has been fetched, and how long the rest will take
        self.share: float | None = None
        self.is_saving = False
        self._is_full = is_full
        self._saved_state = b""
        self._exists = False

    @property
    def outcome(self) -> str:
        """What has changed and, if the sync came to its end, what was checked."""
        changes = f"{counted(self.added, 'message')} added, {self.changed:,} changed and {self.removed:,} removed."
        return f"{changes} {self.checked}".strip()

    def run(
        self, key: Key | None = None, progress: Progress = silent, on_save: Callable[[], None] | None = None
    ) -> None:
        """Raises SyncError for a fault of the forum's, and Stopped once the clock's `stop` is set."""
        progress(self.status, None)
        self._saved_state = library.sync_state(self.place)
        before = library.open_community(self.place) if library.is_saved_community(self.place) else None
        # No sync can see private messages, so where they were read, nothing may be taken out for being unseen.
        retracts = not (before and library.saved_settings(self.place).private_messages)
        self._exists = bool(before)
        with entered(self.address, key, self.clock) as forum:
            held, topic_list = Held(before), TopicList(forum)
            topic_list.page(0)
            if before and not held.is_of(forum, list(topic_list.topics)):
                raise _AnotherForum(
                    f"{self.place.name} looks like another community: {self.name} does not have its messages. "
                    "Nothing was changed. Save this forum under another name."
                )
            walk = Walk(forum, topic_list, self._plan(forum, held), held, retracts)
            is_full = any(span.since is None and not span.floor for span in walk.state.spans)

            def report(seconds_to_wait: float = 0) -> None:
                self._estimate(walk, seconds_to_wait)
                progress(self.status, self.share)

            forum.client.on_wait = report
            interval = float(FIRST_SAVE)
            save_at = self.clock.now() + interval
            try:
                for _ in walk.steps():
                    report()
                    if (started := self.clock.now()) >= save_at and self._save(walk):
                        longest = max(LONGEST_INTERVAL, (self.clock.now() - started) / SHARE_FOR_SAVING)
                        interval = min(2 * interval, longest)
                        save_at = self.clock.now() + interval
                        if on_save:
                            on_save()
            finally:
                progress("Saving", self.share)
                self._save(walk)
                self.changed = held.changed_in(self.community) if self.community else 0
        if not self.community:
            raise SyncError(f"{self.address} shows no public posts, so nothing was saved.")
        self.checked = _checked(walk, is_full)

    def _plan(self, forum: Forum, held: Held) -> State:
        now, state = datetime.now(UTC), State.parsed(self._saved_state) if self._exists else None
        known = state.sections if state else {}
        names = _names_now(forum, known)
        is_renamed = any(name != known[number] for number, name in names.items())
        is_due = state and not state.spans and now - state.full_at > timedelta(days=DAYS_BETWEEN_FULL_READINGS)
        # Without marks to compare, each topic would be fetched by itself, which takes longer than reading everything.
        if not (state and state.marks) or self._is_full or is_due or is_renamed:
            return State(address=forum.address, full_at=now, spans=[Span()], sections=names)
        floor = held.recent_floor(state.newest)
        for span in state.spans:  # what a stop left undone is walked once, there
            if span.top is not None and span.top > span.floor:
                floor = max(floor, span.top)
        state.address, state.sections = forum.address, names
        if not any(span.top is None and span.page == 0 for span in state.spans):  # which starts at the newest anyway
            state.spans.insert(0, Span(floor=floor, since=state.bumped_at))
        return state

    def _estimate(self, walk: Walk, seconds_to_wait: float) -> None:
        """The ids still to walk are taken to need as many requests each as those behind."""
        state, client = walk.state, walk.forum.client
        left = sum(max((state.newest if span.top is None else span.top) - span.floor, 0) for span in state.spans)
        self.status = f"Fetched {counted(walk.posts, 'post')}"
        if walk.ids_passed:
            unlisted = 0 if walk.topic_list.is_read else max(len(state.marks) - len(walk.topic_list.topics), 0)
            requests = client.requests * left / walk.ids_passed if left else len(state.owed)
            requests += unlisted / TOPICS_PER_PAGE
            self.share = client.requests / (client.requests + requests)
            minutes = (client.seconds_for(requests) + seconds_to_wait) / 60
            self.status += f", about {counted(minutes, 'minute')} left" if minutes >= 1 else ", under a minute left"
        if seconds_to_wait:
            self.status += f"; the forum asks to wait {counted(seconds_to_wait, 'second')}"

    def _save(self, walk: Walk) -> bool:
        """False while there is nothing to make a community of."""
        state, forum = walk.state, walk.forum
        topics = [*walk.ready.values(), *walk.unfinished()]
        if not (topics or self._exists):
            return False
        self.is_saving = True
        state.digests = dict(sorted(state.digests.items())[-RECENT_POSTS:])
        met = {
            number: each.name if each else f"Category {number}"
            for number, each in forum.categories.items()
            if forum.is_public(number)
        }
        state.sections = met | state.sections  # a known name changes only with a full reading
        new_state = state.model_dump_json().encode()
        first = None if self._exists else Settings().changed({"sharing.title": self.name})
        batch, continues = self._batch(walk, topics), self.community is not None
        update = library.save_synced(self.place, batch, first, self._saved_state, new_state, continues)
        self._saved_state, self._exists = new_state, True
        walk.ready, walk.gone = {}, []
        if isinstance(update, Community):
            self.community, self.added = update, update.size
        else:
            self.community = update.community
            self.added, self.removed = self.added + update.added, self.removed + update.removed
        self.is_saving = False
        return True

    def _batch(self, walk: Walk, topics: list[bytes]) -> Batch:
        forum = walk.forum
        categories = [
            {"id": number, "name": name, "read_restricted": False} for number, name in walk.state.sections.items()
        ]
        files = [_file("topics.jsonl", b"\n".join(topics))] if topics else []
        site = _file("site.json", orjson.dumps({"categories": categories}))
        with Collector(self._exists) as collector:
            export = Export(DISCOURSE.name, files, [site], collector, Reading(), silent)
            read_discourse(export, forum.address)
            if walk.retracts:
                for topic, post in walk.gone:
                    collector.retract(thread_id=str(topic), message_id=str(post))
            else:
                collector.note(
                    "This community holds private messages, which a sync cannot tell from deleted ones. "
                    "So it took nothing out."
                )
            if walk.state.spans:
                collector.note("The forum is only partly fetched, the newest first. Sync again to fetch the rest.")
            if walk.topic_list.is_cut and not walk.has_feed:
                collector.note("The forum cut its list short and gave no feed, so older topics may be missing.")
            return collector.finish(self.name)


def _names_now(forum: Forum, known: dict[int, str]) -> dict[int, str]:
    """The known categories that are still public, by id. One that gets no clear answer keeps its name."""
    names = dict(known)
    for number in known:
        with suppress(Unanswered):
            if (category := forum.category(number)) and forum.is_public(number):
                names[number] = category.name
            else:
                del names[number]
    return names


def _checked(walk: Walk, is_full: bool) -> str:
    """What a finished walk has looked at, and what it has not."""
    listed = counted(len(walk.topic_list.topics), "topic")
    sentences = [
        f"Read {counted(walk.posts, 'post')}, checked the post counts of {listed} in the forum's list, "
        f"and fetched {counted(len(walk.fetched), 'topic')} singly."
    ]
    if walk.topic_list.is_cut:
        sentences.append("The forum cut the list short, so older topics were looked for in its feed of posts.")
    if not walk.has_feed:
        sentences.append("The forum gave no feed of posts, so topics that the list lacks may be missing.")
    if not walk.retracts:
        sentences.append("Deletions were not looked for.")
    if not is_full:
        sentences.append(f"Edits of old posts were last looked for on {walk.state.full_at:%Y-%m-%d}.")
    return " ".join(sentences)


def _file(name: str, content: bytes) -> SourceFile:
    return SourceFile((name,), len(content), lambda: BytesIO(content))
