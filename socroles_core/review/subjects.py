"""Subjects and their experts: who helps with what, and what rests on one person."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

import pandas as pd

from socroles_core.review.headings import Headings, Labels
from socroles_core.settings.review import SubjectKind

MOST_SUBJECTS = 40
LEAST_THREADS = 3
COMMONEST_TERM = 0.05  # of the titles; a term in more, such as the community's name, tells nothing apart
LATELY_SPANS = 4
LEAST_HELPS = 5  # of late, to say that a subject rests on anyone
_MERELY_NUMBERED = r"(\w+ )?\d+"


@dataclass(frozen=True, eq=False)
class Subjects:
    kind: SubjectKind | None  # None where the source has none
    kinds: tuple[SubjectKind, ...]  # that it has, the most telling first
    of_thread: pd.Series  # a row for each thread and subject: categorical, the largest subject first
    experts: pd.DataFrame  # subject, member_id, helps, their value, share, last_seen, is_active, lately; the best first

    @property
    def names(self) -> list[str]:
        return list(self.of_thread.cat.categories)

    def table(self) -> pd.DataFrame:
        """By subject: threads, helps `lately`, `active_helpers`, and who gave the most of those, with their `share`."""
        recent = self.experts[self.experts["lately"] > 0].sort_values("lately", ascending=False, kind="stable")
        by_subject = recent.groupby("subject", observed=False)
        first = recent.drop_duplicates("subject").set_index("subject")
        table = pd.DataFrame({"threads": self.of_thread.value_counts(sort=False), "lately": by_subject["lately"].sum()})
        table = table.assign(active_helpers=by_subject["is_active"].sum(), member_id=first["member_id"])
        table["share"] = first["lately"] / table["lately"]
        table["rests_on_one"] = (table["lately"] >= LEAST_HELPS) & (table["share"] > 0.5)
        return table.rename_axis("subject").reset_index()

    def without(self, member_ids: Collection[str]) -> pd.DataFrame:
        """The subjects that these members helped with of late: their `share` of that, and the active helpers `left`."""
        recent = self.experts[self.experts["lately"] > 0]
        is_gone = recent["member_id"].isin(member_ids)
        sums = recent.assign(lost=recent["lately"] * is_gone, left=recent["is_active"] & ~is_gone)
        sums = sums.groupby("subject", observed=True)[["lately", "lost", "left"]].sum()
        sums = sums.assign(share=sums["lost"] / sums["lately"])[sums["lost"] > 0]
        return sums.sort_values(["share", "lately"], ascending=False, kind="stable").reset_index()


def subjects_of(
    headings: Headings,
    helped: pd.DataFrame,
    lately: pd.DataFrame,
    presence: pd.DataFrame,
    kind: SubjectKind | None,
) -> Subjects:
    """From all help by thread, and that given `lately`. A kind that the source lacks gives way to its best."""
    threads, labels = headings.threads, headings.labels
    found: dict[SubjectKind, pd.Series] = {
        "tag": _largest(threads, labels["tag"]),
        "section": _largest(threads, labels["section"]),
        "title": _largest(threads, labels["title"], max(COMMONEST_TERM * len(threads), MOST_SUBJECTS)),
    }
    is_weak = {
        "tag": found["tag"].index.nunique() < len(threads) / 2,
        "section": found["section"].cat.categories.str.fullmatch(_MERELY_NUMBERED).all(),
        "title": False,
    }
    kinds = tuple(sorted((name for name in found if found[name].nunique() > 1), key=lambda name: is_weak[name]))
    kind = kind if kind in kinds else next(iter(kinds), None)
    of_thread = (found[kind] if kind else found["section"].iloc[:0].cat.remove_unused_categories()).rename("subject")

    given = pd.concat(
        [helped[["member", "thread", "helps", "value"]], lately[["member", "thread"]].assign(lately=lately["helps"])]
    )
    given = given.join(of_thread, on="thread", how="inner")
    experts = given.groupby(["subject", "member"], observed=True)[["helps", "value", "lately"]].sum()
    experts = experts.astype({"helps": int, "lately": int}).reset_index()
    experts["share"] = experts["helps"] / experts.groupby("subject", observed=True)["helps"].transform("sum")
    seen = presence[["last_seen", "is_active"]].iloc[experts["member"]].reset_index()
    experts = pd.concat([experts, seen], axis=1).sort_values(
        ["subject", "value"], ascending=[True, False], kind="stable"
    )
    columns = ["subject", "member_id", "helps", "value", "share", "last_seen", "is_active", "lately"]
    return Subjects(kind, kinds, of_thread, experts[columns].reset_index(drop=True))


def _largest(threads: pd.Index, labels: Labels, most_threads: float = inf) -> pd.Series:
    sizes = labels.sizes.sort_values(ascending=False, kind="stable")
    chosen = sizes.index[sizes.between(LEAST_THREADS, most_threads)][:MOST_SUBJECTS]
    places, codes = labels.held[:, labels.names.get_indexer(chosen)].nonzero()
    return pd.Series(pd.Categorical.from_codes(codes, chosen), threads[places])
