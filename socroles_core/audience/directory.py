"""The one way from ids to names and message text."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from socroles_core.audience.rights import Right
from socroles_core.audience.titles import Titles
from socroles_core.community import Community, Documents
from socroles_core.simulation.tables import NAME as SIMULATED_NAME

_WORD = r"[^\W_]{3,}"
_JOINING_WORDS = frozenset({"the", "and", "for"})  # as a part of a name, they point to nobody
NOT_NAMED = "A member who is not named here"


@dataclass(frozen=True, eq=False, repr=False)
class Directory:
    _source: Community | Documents
    rights: Right
    _key: int  # for pseudonyms
    unnamed: frozenset[str] = frozenset()  # members who get no name at all

    def __repr__(self) -> str:
        return f"Directory(pseudonyms={self.is_masked})"

    @property
    def is_masked(self) -> bool:
        return Right.NAMES not in self.rights

    @property
    def source_name(self) -> str:
        """That of the files that were read, or of the saved community; empty where files are not shown."""
        if self._source.provenance.simulated and not self.is_masked:
            return SIMULATED_NAME
        return self._source.name if Right.FILES in self.rights else ""

    def hides_title(self, title: str) -> bool:
        """Whether a title is only the name of files that are not shown. An upload is stored under such a title."""
        return title == self._source.name and not self.source_name

    def title(self, name: str) -> str:
        """What the community is called where it is shown under this name."""
        name = "Community" if self.is_masked or not name else name
        return f"{name} (simulated)" if self._source.provenance.simulated else name

    def gives_away(self, typed: str) -> bool:
        """Whether, under pseudonyms, it holds a whole real name or id, or a word of one."""
        if not self.is_masked:
            return False
        typed = typed.casefold()
        words, unspaced = self._real_words
        return not words.isdisjoint(re.findall(_WORD, typed) + typed.split()) or any(name in typed for name in unspaced)

    @cached_property
    def _real_words(self) -> tuple[frozenset[str], list[str]]:
        """All real names and ids with their words, and the names in scripts that may set no space around them."""
        names = [name.casefold() for column in self._real for name in column.tolist()]
        words = frozenset(names) | (frozenset(re.findall(_WORD, " ".join(names))) - _JOINING_WORDS)
        return words, [name for name in names if len(name) > 1 and not name.isascii()]

    @property
    def _real(self) -> tuple[pd.Series, pd.Series]:
        """Ids and names."""
        if isinstance(self._source, Documents):
            return (actors := pd.Series(self._source.actors, dtype="str")), actors
        return self._source.members["member_id"], self._source.members["name"]

    @cached_property
    def entries(self) -> pd.DataFrame:
        """By real id: the `id` and `name` to show, and a `label`, the name told apart from its namesakes."""
        ids, names = self._real
        real = pd.Index(ids, name="member_id")
        if self.is_masked:
            numbers = pd.Series(np.random.default_rng(self._key).permutation(len(real)) + 1).astype("str")
            numbers = numbers.str.zfill(max(4, len(str(len(real)))))
            ids, names = "anon-" + numbers, "Member " + numbers
        labels = names.mask(names.duplicated(keep=False), names + " (" + ids.str[-6:] + ")")
        labels = labels.mask(labels.duplicated(keep=False), names + " (" + ids + ")")
        entries = pd.DataFrame({"id": ids, "name": names, "label": labels}).set_axis(real)
        entries.loc[real.isin(self.unnamed)] = ["", NOT_NAMED, NOT_NAMED]
        return entries

    def ids(self, member_ids: Iterable[str]) -> pd.Index:
        return self._look_up(member_ids, "id")

    def names(self, member_ids: Iterable[str]) -> pd.Index:
        return self._look_up(member_ids, "name")

    def labels(self, member_ids: Iterable[str]) -> pd.Index:
        return self._look_up(member_ids, "label")

    def label(self, member_id: str) -> str:
        return self.labels([member_id])[0]

    def times(self, moments: pd.Series, unit: str = "D") -> pd.Series:
        """Under pseudonyms only the day or month, since an exact time finds a message, and so its author."""
        return moments.dt.to_period(unit).dt.start_time if self.is_masked else moments

    def real_id(self, shown_id: str) -> str | None:
        found = self.entries.index[self.entries["id"] == shown_id]
        return found[0] if len(found) else None

    def matching(self, query: str, member_ids: pd.Index) -> pd.Index:
        """Those of these members whose shown id it is, or whose names hold each of its words. An "@" is ignored."""
        entries, names = self.entries, self._searched
        holds = [names.str.contains(word.removeprefix("@"), case=False, regex=False) for word in query.split()]
        found = np.all(holds, axis=0) | (entries["id"] == query.strip().removeprefix("@"))
        return member_ids[member_ids.isin(entries.index[found])]

    @cached_property
    def _searched(self) -> pd.Series:
        """Each label, with any other name that the source has for that member if members' text may be seen too."""
        labels = self.entries["label"]
        if Right.TEXT not in self.rights or isinstance(self._source, Documents):
            return labels
        stated = pd.read_parquet(self._source.path("stated_members"), columns=["member_id", "other_name"])
        return labels + " " + stated.set_index("member_id")["other_name"].reindex(labels.index).fillna("")

    @cached_property
    def sections(self) -> dict[str, str]:
        """Each section, the busiest first, with the name to show for it."""
        if isinstance(self._source, Documents):
            return {}
        query = "SELECT section FROM messages WHERE section <> '' GROUP BY 1 ORDER BY count(*) DESC, 1"
        names = self._source.reader.frame(query)["section"]
        return {name: f"Section {number}" if self.is_masked else name for number, name in enumerate(names, 1)}

    @cached_property
    def titles(self) -> Titles:
        if isinstance(self._source, Documents):
            raise TypeError("documents have no threads")
        return Titles(self._source, self.rights, self._key, self.sections)

    def message_ids(self, real_ids: Iterable[str]) -> list[str]:
        if not self.is_masked:
            return list(real_ids)
        return [f"message-{hashlib.sha256(f'{self._key} {real}'.encode()).hexdigest()[:12]}" for real in real_ids]

    def messages(self, rows: Sequence[int]) -> pd.DataFrame:
        """row, created_at, title, text and url of the messages at these rows, the latest first, if text may be seen."""
        if Right.TEXT not in self.rights or isinstance(self._source, Documents) or not len(rows):
            return pd.DataFrame(columns=["row", "created_at", "title", "text", "url"])
        return self._source.reader.frame(
            f"""SELECT row, created_at, coalesce(title, '') AS title, coalesce(text, '') AS text,
                       CASE WHEN regexp_matches(url, '^https?://') THEN url ELSE '' END AS url
                FROM messages WHERE row IN ({", ".join(str(int(row)) for row in rows)})
                ORDER BY created_at DESC, message_id"""
        )

    def _look_up(self, member_ids: Iterable[str], column: str) -> pd.Index:
        places = self.entries.index.get_indexer(
            member_ids if isinstance(member_ids, pd.Index | pd.Series) else list(member_ids)
        )
        return pd.Index(self.entries[column].array.take(places, allow_fill=True))
