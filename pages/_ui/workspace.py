"""The workspace alone owns a visitor's community, its settings and where they are kept."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4
from weakref import WeakValueDictionary

import streamlit as st

from pages._ui import access, library
from socroles_core import api
from socroles_core.analysis import Analysis
from socroles_core.cli.dashboard import Launch
from socroles_core.common import Progress, silent
from socroles_core.community import Community
from socroles_core.errors import InputError, SocrolesError
from socroles_core.library import change_settings, replace_community, save_community
from socroles_core.readers.documents import southern_women
from socroles_core.roles.solver import SAMPLE_ROWS
from socroles_core.settings import Settings, load_settings
from socroles_core.settings.roles import MOST_ROLES
from socroles_core.simulation import simulate

if TYPE_CHECKING:
    from pages._ui.uploads import Upload

SAMPLES = {
    "Allotment Talk": "A simulated gardening forum, with planted roles, groups and three flamers.",
    "Southern Women": "Real: 18 women at 14 events (Davis, Gardner and Gardner, 1941). It gives the graph only.",
}
FIRST_SAMPLE = next(iter(SAMPLES))


@dataclass(eq=False)
class Opened:
    """A community under its current settings. The owner's tabs share it, so that none undoes another's edits."""

    analysis: Analysis
    home: Path | None = None  # where it is saved
    is_sample: bool = False
    token: str = field(default_factory=lambda: uuid4().hex[:8])
    memory: dict[str, Any] = field(default_factory=dict)  # what pages remember of it, such as a pinned fit


@dataclass
class _Desk:
    """What the owner has open. It outlives a session, so that a reload comes back to the same place."""

    latest: Opened | None = None
    saved: WeakValueDictionary[Path, Opened] = field(default_factory=WeakValueDictionary)


class Workspace:
    def __init__(self, is_owner: bool) -> None:
        launch = Launch.current()
        self.is_owner, self.is_read_only = is_owner, launch.is_public
        self.progress: Progress = silent
        self.problem = ""  # why the last thing that the user asked for was refused
        self.upload: Upload | None = None
        self._desk = _owners_desk() if is_owner else _Desk()
        self.opened = self._desk.latest = self._desk.latest or _first(launch, is_owner)
        if self.opened.home:
            self._desk.saved[self.opened.home] = self.opened

    @property
    def analysis(self) -> Analysis:
        return self.opened.analysis.with_progress(self.progress)

    @property
    def settings(self) -> Settings:
        return self.opened.analysis.settings

    @property
    def title(self) -> str:
        analysis = self.opened.analysis
        return analysis.directory.title(self.settings.sharing.title or analysis.community.name)

    def key(self, name: str) -> str:
        """A widget's key, which changes with the community and with pseudonyms, so that no choice carries over."""
        return f"{name}-{self.opened.token}{int(self.settings.sharing.pseudonyms)}"

    def update(self, changes: Settings | dict[str, Any]) -> None:
        """Change settings and keep them. If they are wrong, or leave nothing to analyse, the current ones stay."""
        with self.refusing():
            analysis = self.opened.analysis.with_settings(changes)
            if self.is_read_only:
                analysis = _as_published(analysis, _first(Launch.current(), False).analysis.settings)
            analysis.check()
            if self.opened.home:
                change_settings(self.opened.home, lambda _: analysis.settings)
            self.opened.analysis = analysis
            self._desk.latest = self.opened  # a reload comes back to the community last worked on, as it was

    def fit_ahead(self) -> None:
        """Whoever has just stepped c is likely to step on, so a large community's next fit starts while they look."""
        analysis, c = self.opened.analysis, self.settings.roles.c
        step, self.opened.memory["c"] = c - self.opened.memory.get("c", c), c
        if abs(step) == 1 and 2 <= c + step <= MOST_ROLES and len(analysis.features.keys) > 2 * SAMPLE_ROWS:
            threading.Thread(target=lambda: analysis.with_settings({"roles.c": c + step}).roles).start()

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Turn a fault in the input, or a full disk, into a message at the top of the next page drawn."""
        try:
            yield
        except SocrolesError as error:
            self.problem = re.sub(r"with --(map|set) \S+=.*", "below.", str(error))  # the form stands in for options
            if isinstance(error, InputError) and self.settings.sharing.pseudonyms:
                self.problem = (
                    "That could not be read. The cause may quote the file, so switch pseudonyms off to see it."
                )
        except OSError as error:
            self.problem = f"A file could not be read or written: {error.strerror}."

    def open(self, opened: Opened) -> None:
        """Pseudonyms stay on, so that opening another community before an audience shows no names."""
        was_masked = self.settings.sharing.pseudonyms
        self.opened = self._desk.latest = opened
        if opened.home:
            self._desk.saved[opened.home] = opened
        if was_masked:
            self.update({"sharing.pseudonyms": True})

    def open_sample(self, name: str) -> None:
        self.upload = None
        self.open(Opened(_sample(name), is_sample=True))

    def open_saved(self, place: Path) -> None:
        opened = self._desk.saved.get(place) or Opened(library.load(place), place)
        self.upload = None
        self.open(opened)

    def keep(self, analysis: Analysis, home: Path | None = None) -> None:
        """Open a community that was just read and, on the owner's machine, save it."""
        analysis.check()
        if self.is_owner and isinstance(analysis.community, Community):
            if home and isinstance(current := self.opened.analysis.community, Community):
                replace_community(home, current, analysis.community, lambda _: analysis.settings)
            else:
                save_community(
                    analysis.community, home := library.new_place(analysis.community.name), analysis.settings
                )
        opened = (home and self._desk.saved.get(home)) or Opened(analysis, home)
        opened.analysis, opened.token, opened.memory = analysis.with_progress(silent), uuid4().hex[:8], {}
        self.open(opened)

    def delete(self, place: Path) -> None:
        library.delete(place)
        if opened := self._desk.saved.pop(place, None):
            opened.home = None
        if opened is self.opened:
            self.open_sample(FIRST_SAMPLE)

    def close(self) -> None:
        """Let go of a visitor's upload, whose files go with the last reference to them."""
        self.upload = None
        self.opened = self._desk.latest = Opened(_sample(FIRST_SAMPLE), is_sample=True)


def current() -> Workspace:
    if "workspace" not in st.session_state or not st.session_state["workspace"].is_owner:
        st.session_state["workspace"] = Workspace(True) if access.is_owner() else _visitors_workspace()
    return st.session_state["workspace"]


@st.cache_resource(scope="session", on_release=Workspace.close, show_spinner=False)
def _visitors_workspace() -> Workspace:
    return Workspace(False)


@st.cache_resource(show_spinner=False)
def _owners_desk() -> _Desk:
    return _Desk()


@st.cache_resource(show_spinner=False)
def _sample(name: str) -> Analysis:
    source = simulate().community() if name == FIRST_SAMPLE else southern_women()
    return Analysis(source, Settings().changed({"sharing.title": name}))


@st.cache_resource(show_spinner="Opening the community")
def _launched(sources: tuple[str, ...], actors: str | None, settings: str | None) -> Analysis:
    chosen = load_settings(settings) if settings else None
    if not sources:
        return _sample(FIRST_SAMPLE).with_settings(chosen or {})
    return api.analyze(*sources, actors=actors, settings=chosen)


def _first(launch: Launch, is_owner: bool) -> Opened:
    """What the command named is for its owner alone, unless it was made public."""
    if launch.sources and not (is_owner or launch.is_public):
        return Opened(_sample(FIRST_SAMPLE), is_sample=True)
    analysis = _launched(tuple(launch.sources), launch.actors, launch.settings)
    if launch.is_public:
        analysis = _as_published(analysis, analysis.settings)
    return Opened(analysis, Path(launch.sources[0]) if launch.is_stored and is_owner else None, not launch.sources)


def _as_published(analysis: Analysis, published: Settings) -> Analysis:
    """Visitors may tune the methods for themselves, but not widen what is shown or write labels of their own."""
    fixed = {
        "scope": published.scope,
        "lexicon": published.lexicon,
        "classes.rules": [rule.model_dump() for rule in published.classes.rules],
        "advice.reviewed": [
            review.model_dump() for review in published.advice.reviewed if review.shortlist != "attention"
        ],
        "sharing.harsh_names": "nowhere",
        "sharing.pseudonyms": published.sharing.pseudonyms or analysis.settings.sharing.pseudonyms,
    }
    return analysis.with_settings(fixed)
