"""A community that is open in the dashboard, kept in step with what the library holds of it."""

import gc
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4
from weakref import WeakSet

from pages.shared.gate import Share
from socroles_core import api, library
from socroles_core.audience import View
from socroles_core.common import Progress, silent
from socroles_core.community import Community, Documents
from socroles_core.settings import Settings

PSEUDONYMS = "sharing.pseudonyms"

# A function is for changes that build on the settings as they are at that moment, such as one more entry in a list.
Changes = dict[str, Any] | Callable[[Settings], dict[str, Any]]


class Opened:
    """The owner's tabs share it. The library has the last word on what is kept at `place`: settings, or all of it."""

    def __init__(
        self,
        source: Community | Documents,
        view: View | None = None,
        place: Path | None = None,
        stamp: library.Stamp | None = None,
        is_sample: bool = False,
    ) -> None:
        self.place, self.is_saved, self.is_sample = place, stamp is not None, is_sample
        self.for_this_run: dict[str, Any] = {}  # settings that are not kept, until they are changed here
        self.is_deleted = False
        self.room = Share()  # that a visitor's upload takes
        self.lock = threading.RLock()
        self._stamp = stamp and stamp._replace(settings=b"")
        self._copies: WeakSet[Community] = WeakSet()
        self.hold(source, view or View(source))

    @classmethod
    def saved_at(cls, place: Path) -> "Opened":
        stamp = library.stamp_of(place)  # first, so that a save during the reading is noticed
        opened = cls(api.read_source(place, settings=library.saved_settings(place)), place=place, stamp=stamp)
        opened.refresh()
        return opened

    def hold(self, source: Community | Documents, view: View) -> None:
        self.source, self.view = source, view
        self.token = uuid4().hex[:8]  # widgets' keys hold it, so that no choice carries over to other data
        self.memory: dict[str, Any] = {}  # what pages remember of it, such as a pinned fit
        if isinstance(source, Community):
            self._copies.add(source)

    def move(self, source: Community, view: View, place: Path | None) -> None:
        """Go on with these tables, which were saved at `place` just now if there is one."""
        with self.lock:
            self.place, self.is_saved = place, place is not None
            self._stamp = library.stamp_of(place) if place else None
            self.for_this_run.clear()
            self.hold(source, view)

    def refresh(self) -> None:
        """Take in what another tab, dashboard or command has saved since."""
        with self.lock:
            if not self.place or (stamp := library.stamp_of(self.place)) == self._stamp:
                return
            if stamp is None:
                self._forget_place()
                return
            settings = self._in_force(library.saved_settings(self.place))
            if self.is_saved and self._stamp and stamp.tables != self._stamp.tables:
                source = api.read_source(self.place, settings=settings)
                self.hold(source, View(source))
            elif stamp.judgements != (self._stamp and self._stamp.judgements) and isinstance(self.source, Community):
                library.take_judgements(self.place, self.source)
            self.view, self._stamp = self.view.with_settings(settings), stamp

    def change(self, changes: Changes) -> None:
        """Change settings and keep them. If they are wrong, or leave nothing to analyse, nothing changes."""
        made: dict[str, Any] = {}

        def applied(view: View) -> View:
            view = view.without_lapsed()
            asked = changes(view.settings) if callable(changes) else changes
            changed = view.with_settings(asked)
            changed.check()
            made.update(changed.settings.differences(view.settings))
            made.update(changed.settings.values(asked.keys() & view.lapsed.keys()))  # only the stored value differs
            return changed

        def kept(saved: Settings) -> Settings:
            self.view = applied(self.view.with_settings(self._in_force(saved)))
            return saved.changed(made)

        with self.lock:
            self.refresh()
            before = self.view
            try:
                if self.place:
                    library.change_settings(self.place, kept)
                else:
                    self.view = applied(self.view)
            except BaseException:
                self.view = before
                raise
            self.for_this_run = {name: value for name, value in self.for_this_run.items() if name not in made}

    def set_aside_lapsed(self, progress: Progress) -> bool:
        """Go on without the settings that no longer apply, and say whether there were any. The library keeps them."""
        before = self.view
        view = before.with_progress(progress).without_lapsed().with_progress(silent)  # which may take long: no lock
        with self.lock:
            if view.lapsed == before.lapsed:
                return False
            if self.view is before:
                self.view = view
            return True

    def use_for_this_run(self, changes: dict[str, Any]) -> None:
        with self.lock:
            self.refresh()
            self.for_this_run |= changes
            self.view = self.view.with_settings(changes)

    def _in_force(self, saved: Settings) -> Settings:
        """Pseudonyms go off only by the switch here, whatever else writes the settings."""
        masked = {PSEUDONYMS: True} if self.view.directory.is_masked else {}
        return saved.changed(self.for_this_run | masked)

    def _forget_place(self) -> None:
        self.place = None
        if self.is_saved:
            self.is_deleted = True
            for copy in list(self._copies):
                copy.folder.remove()
            gc.collect()
