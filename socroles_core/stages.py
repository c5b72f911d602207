"""How results are worked out: each is a function of declared inputs, run when first asked for and kept.

A stage's key is the digest of the source and of the settings that it and the stages before it read. Its function sees
nothing else, so a kept result is never stale. With a saved community, the slow ones are kept on disk too.
"""

import hashlib
import time
from collections.abc import Callable, Sequence
from copy import copy
from enum import Enum
from operator import attrgetter
from typing import Any, Generic, Self, TypeVar, overload

from socroles_core.blas import one_blas_thread
from socroles_core.cache import Cache, Kept, size_of
from socroles_core.common import Progress, silent
from socroles_core.community import Community, Documents
from socroles_core.community.own_features import OwnFeatures
from socroles_core.features.history import History
from socroles_core.library import results
from socroles_core.paging import WORTH_PAGING, page_out, paged
from socroles_core.settings import Settings

WORTH_KEEPING = 0.01  # seconds; what is quicker is as quickly worked out as read

Result = TypeVar("Result")
Source = TypeVar("Source", Community, Documents)


class Given(Enum):
    SOURCE = "the community or the documents"
    OWN_FEATURES = "a researcher's own columns, if any"
    PROGRESS = "the progress report"


class Stage(Generic[Result]):
    """A lazy property. An input is an earlier stage, a Given, a setting's dotted name or a function of settings.

    That function may give a stage, for one that only some settings need.
    """

    def __init__(
        self,
        compute: Callable[..., Result],
        *inputs: "Stage[Any] | Given | str | Callable[[Settings], Any]",
        task: str = "",
    ) -> None:
        self.compute, self.task = compute, task
        self.inputs = inputs

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, staged: None, owner: type) -> Self: ...
    @overload
    def __get__(self, staged: "Staged[Any]", owner: type) -> Result: ...
    def __get__(self, staged: "Staged[Any] | None", owner: type) -> Self | Result:
        return self if staged is None else staged.result(self)


class Staged(Generic[Source]):
    """A source under some settings. It keeps each stage's result itself, so nobody else's work can take one away."""

    def __init__(
        self,
        source: Source,
        settings: Settings | None = None,
        progress: Progress = silent,
        own: OwnFeatures | None = None,
    ) -> None:
        self.own_features = own
        self.community: Source = source
        self.settings = settings or Settings()
        self.progress = progress
        self._cache = Cache()
        self._keys: dict[str, str] = {}
        self._results: dict[str, tuple[str, Any]] = {}

    def with_settings(self, settings: Settings | dict[str, Any]) -> Self:
        """The same source under other settings, or under these changes. What they do not affect is not redone."""
        other = copy(self)
        other.settings = settings if isinstance(settings, Settings) else self.settings.changed(settings)
        if other.settings != self.settings:
            other._keys, other._results = {}, dict(self._results)
        return other

    def with_progress(self, progress: Progress) -> Self:
        other = copy(self)
        other.progress = progress
        return other

    def result(self, stage: Stage[Result], *arguments: str | float | None) -> Result:
        """A stage's result, with plain arguments after its inputs."""
        stage = getattr(type(self), stage.name)  # a subclass may work it out in its own way
        key = self._key(stage) + repr(arguments)
        kept_key, value = self._results.get(stage.name, ("", None))
        if kept_key != key:
            value = self._cache.get(key, lambda: self._fetched(stage, key) or self._worked_out(stage, key, arguments))
            self._results[stage.name] = key, value
        return value

    def _fetched(self, stage: Stage[Any], key: str) -> Kept | None:
        def other(name: str) -> Any:
            return self.community if name == Given.SOURCE.name else self.result(self._earlier(stage)[name])

        found = results.fetch(self.community, stage.name, key, other) if isinstance(self.community, Community) else None
        return found and self._held(found[0])

    def _worked_out(self, stage: Stage[Any], key: str, arguments: tuple[Any, ...]) -> Kept:
        inputs: list[Any] = list(map(self._input, stage.inputs))
        if stage.task:
            self.progress(stage.task, None)
        begun = time.perf_counter()
        with one_blas_thread():
            value = stage.compute(*inputs, *arguments)
        is_slow, kept = time.perf_counter() - begun >= WORTH_KEEPING, self._held(value, inputs)
        if isinstance(self.community, Community) and is_slow and not arguments:
            others = {
                name: self._results[name][1]
                for name, each in self._earlier(stage).items()
                if name in self._results and self._results[name][0] == self._key(each) + repr(())
            }
            results.keep(self.community, stage.name, key, kept.value, others | {Given.SOURCE.name: self.community})
        return kept

    def _held(self, value: Any, inputs: Sequence[Any] = ()) -> Kept:
        """A result as it is held from now on: a large one on disk. The history's database sees to that itself."""
        earlier: list[Any] = [kept for _, kept in list(self._results.values())]  # another thread may add to them
        size = size_of(value, shared := [self.community, *inputs, *earlier])
        if size >= WORTH_PAGING:
            value = paged(value, shared, (History,))
        page_out()
        return Kept(value, size)

    def _earlier(self, stage: Stage[Any]) -> dict[str, Stage[Any]]:
        """By name, all stages that this one rests on."""
        found: dict[str, Stage[Any]] = {}
        waiting = list(stage.inputs)
        while waiting:
            if isinstance(given := waiting.pop(), Stage) and given.name not in found:
                found[given.name] = given
                waiting += given.inputs
        return found

    def _input(self, given: Any) -> Any:
        if isinstance(given, Stage):
            return self.result(given)
        if isinstance(given, Given):
            own = {Given.SOURCE: self.community, Given.OWN_FEATURES: self.own_features, Given.PROGRESS: self.progress}
            return own[given]
        value = self._setting(given)
        return self.result(value) if isinstance(value, Stage) else value

    def _setting(self, given: str | Callable[[Settings], Any]) -> Any:
        return (attrgetter(given) if isinstance(given, str) else given)(self.settings)

    def _key(self, stage: Stage[Any]) -> str:
        if stage.name not in self._keys:
            inputs = [stage.name, self.community.digest, *map(self._input_key, getattr(type(self), stage.name).inputs)]
            self._keys[stage.name] = hashlib.sha256(repr(inputs).encode()).hexdigest()
        return self._keys[stage.name]

    def _input_key(self, given: Any) -> object:
        if isinstance(given, Stage):
            return self._key(given)
        if given is Given.OWN_FEATURES:
            return self.own_features and self.own_features.digest
        value = None if isinstance(given, Given) else self._setting(given)
        return self._key(value) if isinstance(value, Stage) else value
