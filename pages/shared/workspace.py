"""What one person has open, and what became of the last thing that they asked for."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from pages.shared import gate, text
from pages.shared.opened import PSEUDONYMS, Changes, Opened
from pages.shared.wording import worded
from socroles_core import library
from socroles_core.audience import Right, View
from socroles_core.cli.launch import LAUNCH
from socroles_core.common import Progress, silent
from socroles_core.community import Community, Documents
from socroles_core.errors import LibraryError, SettingsError, SocrolesError
from socroles_core.library.settings import are_lost
from socroles_core.readers.documents import southern_women
from socroles_core.settings import Settings
from socroles_core.settings.root import Curation
from socroles_core.shortages import worded_shortage
from socroles_core.simulation import simulate
from socroles_core.simulation.sample import kept_sample

SAMPLES = {
    "Allotment Talk": "A simulated gardening forum, with planted roles, groups and three flamers.",
    "Southern Women": "Real: 18 women at 14 events (Davis, Gardner and Gardner, 1941). It gives the graph only.",
}
FIRST_SAMPLE = next(iter(SAMPLES))
_UNSHOWN_CAUSE = "That could not be done. The cause may quote a file, so switch pseudonyms off to see it."


@dataclass
class Desk:
    """The owner's outlives a session, so that a reload comes back to the same place. A visitor's does not."""

    latest: Opened | None = None
    saved: WeakValueDictionary[Path, Opened] = field(default_factory=WeakValueDictionary)
    memory: dict[str, Any] = field(default_factory=dict)  # what pages remember until another community is opened


class Workspace:
    def __init__(self, is_owner: bool) -> None:
        self.is_owner, self.is_read_only = is_owner, LAUNCH.is_public
        self.progress: Progress = silent
        self.problem = ""  # why the last thing that the user asked for was refused
        self.control = ""  # where they asked
        self.desk = _owners_desk() if is_owner else Desk()
        self.opened = self.desk.latest or _first(is_owner)
        self._remember()

    @property
    def analysis(self) -> View:
        return self.opened.view.with_progress(self.progress)

    @property
    def settings(self) -> Settings:
        return self.opened.view.settings

    @property
    def title(self) -> str:
        return self.opened.view.title

    @property
    def has_edits(self) -> bool:
        """Whether anything was decided about members, roles, subjects or rules, beyond moving a slider."""
        decided = {*Curation.dotted_names(), "classes.rules"}
        return any(not name.startswith("sharing.") for name in decided & self.settings.differences(Settings()).keys())

    def key(self, name: str) -> str:
        """A widget's key, which changes with the community and with pseudonyms, so that no choice carries over."""
        return f"{name}-{self.opened.token}{int(self.opened.view.directory.is_masked)}"

    def name_of(self, place: Path) -> str:
        """Under pseudonyms a saved community goes by a code that stays the same, lest the wrong one be deleted."""
        return place.stem if self.opened.view.may(Right.FILES) else f"Community {code_of(place)[:4].upper()}"

    def refresh(self) -> None:
        with self.refusing():
            self.opened.refresh()
        if self.opened.is_deleted:
            self.open_sample(FIRST_SAMPLE)
            self.problem = "The community that was open has been deleted."

    def update(self, changes: Changes) -> None:
        """Change settings and keep them, or say why not."""
        with self.refusing():
            self.opened.change(changes)
            self._remember()

    @contextmanager
    def refusing(self, control: str = "") -> Iterator[None]:
        """Turn a fault in the input, or a full disk, into a message that the next page drawn shows at that control."""
        try:
            yield
        except (SocrolesError, OSError, MemoryError) as error:
            self.problem = self.cause_of(error)
        finally:
            if control and self.problem:
                self.control = control
        if self.problem:
            gc.collect()  # a failed reading's files go with the frames that held them

    def cause_of(self, error: SocrolesError | OSError | MemoryError) -> str:
        if not isinstance(error, SocrolesError):
            return worded_shortage(error, names_files=self.is_owner and self.opened.view.may(Right.FILES))
        is_harmless = isinstance(error, SettingsError) or type(error) is SocrolesError
        return error.worded(worded) if is_harmless or self.opened.view.may(Right.FILES) else _UNSHOWN_CAUSE

    def show_refusal(self, control: str | None = None) -> None:
        """The refusal of what was asked at this control; without one, any that is left."""
        if self.problem and control in (None, self.control):
            text.problem(self.problem)
            self.problem = self.control = ""

    def open(self, opened: Opened) -> None:
        """Pseudonyms stay on, so that opening another community before an audience shows no names."""
        if self.opened.view.directory.is_masked:
            opened.use_for_this_run({PSEUDONYMS: True})
        self.opened = opened
        self.desk.memory.clear()
        self._remember()

    def open_sample(self, name: str) -> None:
        self.open(Opened(*_sample(name), is_sample=True))

    def open_saved(self, place: Path) -> None:
        known = self.desk.saved.get(place)
        self.open(known if known and not known.is_deleted else Opened.saved_at(place))

    def keep(self, community: Community, settings: Settings, continues: Opened | None = None) -> None:
        """Open a community that was just read and, for the owner, save it. All tabs on what it `continues` follow."""
        view = View(community, settings.changed({"review.period": None}), self.progress)  # that was for one sitting
        view.without_lapsed().check()
        place = library.new_place(community.name) if self.is_owner else None
        if place:
            library.save_community(community, place, view.settings)
        if continues:
            continues.move(community, view.with_progress(silent), place)
        self.open(
            continues
            or Opened(community, view.with_progress(silent), place, library.stamp_of(place) if place else None)
        )

    def delete(self, place: Path) -> None:
        library.delete(place)
        if opened := self.desk.saved.pop(place, None):
            opened.refresh()
        if self.opened.is_deleted:
            self.open_sample(FIRST_SAMPLE)
        gc.collect()

    def close(self) -> None:
        """Let go of a visitor's upload, whose files go with the last reference to them."""
        self.open_sample(FIRST_SAMPLE)
        gc.collect()

    def _remember(self) -> None:
        self.desk.latest = self.opened
        if self.opened.is_saved and self.opened.place:
            self.desk.saved[self.opened.place] = self.opened


def code_of(place: Path) -> str:
    return sha256(str(place).encode()).hexdigest()[:12]


def current() -> Workspace:
    if "workspace" not in st.session_state or not st.session_state["workspace"].is_owner:
        st.session_state["workspace"] = Workspace(True) if gate.is_owner() else _visitors_workspace()
    return st.session_state["workspace"]


@st.cache_resource(scope="session", on_release=Workspace.close, show_spinner=False)
def _visitors_workspace() -> Workspace:
    return Workspace(False)


@st.cache_resource(show_spinner=False)
def _owners_desk() -> Desk:
    library.tidy()
    return Desk()


@st.cache_resource(show_spinner=False)
def _sample(name: str) -> tuple[Community | Documents, View]:
    source = _simulated() if name == FIRST_SAMPLE else southern_women()
    return source, View(source, Settings().changed({"sharing.title": name}))


def _simulated() -> Community:
    """What strangers do with it must leave nothing on disk."""
    return simulate().community() if LAUNCH.is_shared else kept_sample()


def _first(is_owner: bool) -> Opened:
    """What the command named is for its owner alone, unless it was made public."""
    named = LAUNCH.named
    if LAUNCH.is_public:
        return Opened(*_published(), is_sample=not (named and named.source))
    if named and named.source and is_owner:
        opened = Opened(named.source, place=named.place, stamp=named.stamp)
    else:
        opened = Opened(*_sample(FIRST_SAMPLE), is_sample=True)
    if named and (is_owner or not named.source):
        opened.use_for_this_run(named.for_this_run)
    return opened


@st.cache_resource(show_spinner=False)
def _published() -> tuple[Community | Documents, View]:
    named = LAUNCH.named
    source, view = (named.source, View(named.source)) if named and named.source else _sample(FIRST_SAMPLE)
    if named and named.place and named.place.exists():
        view = view.with_settings(library.saved_settings(named.place))
        if are_lost(named.place):  # pseudonyms may have been among them
            raise LibraryError("This community's settings were lost, so it is not shown until its owner has set them.")
    return source, view.with_settings(named.for_this_run if named else {}).for_public()
