"""Which threads are about what: by their text, their tags or their section, and with the owner's edits."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from socroles_core.features.history import History
from socroles_core.features.sums.activity import Activity
from socroles_core.settings.review import SubjectKind
from socroles_core.settings.subjects import SubjectEdit
from socroles_core.subjects.applying import Placed
from socroles_core.subjects.fitting import LEAST_THREADS

MOST_LABELS = 40
TELLING_WORDS = 10

# A thread's labels of one kind, the largest only, in the order in which they were given.
_LABELS = f"""
WITH openings AS (
    SELECT thread, arg_min(row, seq) AS row FROM acts WHERE thread IS NOT NULL GROUP BY thread
), labels AS (
    SELECT thread, key, min(place) AS place FROM (
        SELECT thread, unnest({{0}}) AS key, generate_subscripts({{0}}, 1) AS place
        FROM messages JOIN openings USING (row)
    ) WHERE key <> '' GROUP BY ALL
), largest AS (
    SELECT key FROM labels GROUP BY key HAVING count(*) >= {LEAST_THREADS}
    ORDER BY count(*) DESC, key LIMIT {MOST_LABELS}
)
SELECT thread, key, 1 / count(*) OVER (PARTITION BY thread) AS degree, 0.0::DOUBLE AS typical
FROM labels SEMI JOIN largest USING (key) ORDER BY thread, place
"""
_HAS = """
SELECT count(DISTINCT tags) FILTER (WHERE len(tags) > 0) > 1 AS tag, count(DISTINCT section) > 1 AS section,
       2 * count(*) FILTER (WHERE len(tags) > 0) > count(*) AS mostly_tags
FROM messages SEMI JOIN (SELECT arg_min(row, seq) AS row FROM all_messages WHERE thread IS NOT NULL GROUP BY thread)
USING (row)
"""
_COLUMNS: dict[SubjectKind, str] = {"tag": "tags", "section": "[section]"}

Labels = dict[SubjectKind, pd.DataFrame]


@dataclass(frozen=True, eq=False)
class Sorting:
    """Subjects are categorical, the largest first."""

    kind: SubjectKind | None  # None where the source has none
    kinds: tuple[SubjectKind, ...]  # that it has, the default first
    about: pd.DataFrame  # by subject: the `keys` of its parts, its own first, and its telling `words`
    degrees: pd.DataFrame  # by thread, the main subject first: subject, degree, and how `typical` the thread is
    hidden: dict[str, tuple[str, ...]]  # the keys of those that the owner hid, by name

    @property
    def names(self) -> list[str]:
        return list(self.about.index)

    @cached_property
    def main(self) -> pd.Series:
        """By thread, for those that have a subject."""
        return self.degrees["subject"][~self.degrees.index.duplicated()]

    @property
    def of_thread(self) -> pd.Series:
        """The subjects for which a thread counts: its main one, or each of its tags."""
        return self.main if self.kind == "text" else self.degrees["subject"]

    @property
    def coded(self) -> pd.DataFrame:
        """The same as `thread` and `code`, for a query."""
        return pd.DataFrame({"thread": self.of_thread.index, "code": self.of_thread.cat.codes.to_numpy("int32")})

    def named(self, codes: pd.Series) -> pd.Categorical:
        return pd.Categorical.from_codes(codes.to_numpy(int), dtype=self.degrees["subject"].dtype)

    def without_words(self, names: dict[str, str]) -> Self:
        """Under other names, and with nothing else that members wrote."""
        nothing = pd.Series([()] * len(names), pd.Index(names.values(), dtype="str"), object)
        degrees = self.degrees.assign(subject=self.degrees["subject"].cat.rename_categories(names))
        return replace(self, about=pd.DataFrame({"keys": nothing, "words": nothing}), degrees=degrees, hidden={})


def labels_of(activity: Activity) -> Labels:
    """The tags and the sections, where they tell threads apart."""
    found = {kind: activity.frame(_LABELS.format(column)).set_index("thread") for kind, column in _COLUMNS.items()}
    return {kind: rows.astype({"key": "category"}) for kind, rows in found.items() if rows["key"].nunique() > 1}


def kinds_of(history: History) -> tuple[SubjectKind, ...]:
    """What subjects can come from. The text comes first, unless most threads have tags."""
    has = history.database.row(_HAS)
    order: list[SubjectKind] = ["tag", "text", "section"] if has["mostly_tags"] else ["text", "tag", "section"]
    return tuple(kind for kind in order if has.get(kind, True))


def chosen_kind(kinds: tuple[SubjectKind, ...], wanted: SubjectKind | None) -> SubjectKind:
    """One that the source lacks gives way to the default."""
    return wanted if wanted in kinds else kinds[0]


def sorting_of(
    labels: Labels,
    placed: Placed,
    kinds: tuple[SubjectKind, ...],
    kind: SubjectKind,
    edits: tuple[SubjectEdit, ...] = (),
) -> Sorting:
    """Where the chosen kind tells no threads apart, tags or sections stand in."""
    kinds = tuple(
        each for each in kinds if each in labels or (each == "text" and (kind != "text" or len(placed.degrees)))
    )
    kind = kind if kind in kinds else next((each for each in kinds if each in labels), "text")
    rows = labels.get(kind, placed.degrees)
    found = {subject.key: subject for subject in placed.model.subjects} if kind == "text" else {}
    counted = rows["key"][~rows.index.duplicated()] if kind == "text" else rows["key"]
    sizes = counted.value_counts(sort=False).loc[lambda sizes: sizes > 0].sort_values(ascending=False, kind="stable")
    own_names = {key: found[key].name if found else key for key in sizes.index}
    parts, hidden = _edited(own_names, edits)
    names = sorted(parts, key=lambda name: -sizes[list(parts[name])].sum())

    def words(keys: tuple[str, ...]) -> tuple[str, ...]:
        ranked = sorted((rank, word) for key in keys if found for rank, word in enumerate(found[key].words))
        return tuple(dict.fromkeys(word for _, word in ranked))[:TELLING_WORDS]

    about = {"keys": [parts[name] for name in names], "words": [words(parts[name]) for name in names]}
    codes = {key: code for code, name in enumerate(names) for key in parts[name]}
    subjects = pd.Categorical.from_codes(rows["key"].map(codes).astype(float).fillna(-1).astype(int), names)
    degrees = _joined(rows.drop(columns="key").assign(subject=subjects), keeps_first=kind == "text")
    return Sorting(
        kind if len(rows) else None, kinds, pd.DataFrame(about, pd.Index(names, dtype="str")), degrees, hidden
    )


def _edited(
    names: dict[str, str], edits: tuple[SubjectEdit, ...]
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """The keys of each subject that is shown, and of each that is hidden, by name. Two of one name are one."""
    own = {key: SubjectEdit(key=key) for key in names} | {edit.key: edit for edit in edits if edit.key in names}
    merges = DisjointSet(own)
    for edit in own.values():
        merges.merge(edit.key, edit.into if edit.into in names else edit.key)
    shown: dict[str, tuple[str, ...]] = {}
    hidden: dict[str, tuple[str, ...]] = {}
    for merged in merges.subsets():
        keys = tuple(sorted((key for key in names if key in merged), key=lambda key: own[key].into in names))
        name, place = own[keys[0]].name or names[keys[0]], hidden if own[keys[0]].hidden else shown
        place[name] = place.get(name, ()) + keys
    return shown, hidden


def _joined(degrees: pd.DataFrame, keeps_first: bool) -> pd.DataFrame:
    """Merged subjects add up. With `keeps_first`, a thread whose main subject is hidden has none."""
    if keeps_first:
        degrees = degrees[~degrees.index.isin(degrees.index[~degrees.index.duplicated() & degrees["subject"].isna()])]
    return degrees.groupby(["thread", "subject"], sort=False, observed=True).sum().reset_index("subject")
