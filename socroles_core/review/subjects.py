"""Subjects and their people: who writes about what, who helps with it, and what rests on one person."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Self

import pandas as pd

from socroles_core.features.sums.activity import Activity
from socroles_core.subjects.sorting import Sorting

LATELY_SPANS = 4
LEAST_HELPS = 5  # of late, to say that a subject rests on anyone

_TALK = """
SELECT author AS member, code, count(DISTINCT thread) AS threads, count(*) AS messages
FROM acts JOIN coded USING (thread) WHERE author IS NOT NULL GROUP BY ALL
ORDER BY member, threads DESC, messages DESC, code
"""


@dataclass(frozen=True, eq=False)
class Subjects(Sorting):
    experts: pd.DataFrame  # subject, member_id, helps, their value, share, last_seen, is_active, lately; the best first
    talk: pd.DataFrame  # by member id, their main subject first: subject, threads, messages
    questions: pd.DataFrame  # by subject: those `asked` that have had their 7 days, and those `answered` within them

    @property
    def by_member(self) -> pd.Series:
        """By member id, the subject of the most threads in which they wrote."""
        return self.talk["subject"][~self.talk.index.duplicated()].rename("main_subject")

    def table(self) -> pd.DataFrame:
        """By subject: threads, its `questions`, helps `lately`, `active_helpers`, and who gave the most of those."""
        recent = self.experts[self.experts["lately"] > 0].sort_values("lately", ascending=False, kind="stable")
        by_subject = recent.groupby("subject", observed=False)
        first = recent.drop_duplicates("subject").set_index("subject")
        table = pd.DataFrame({"threads": self.of_thread.value_counts(sort=False), "lately": by_subject["lately"].sum()})
        table = table.assign(active_helpers=by_subject["is_active"].sum(), member_id=first["member_id"])
        table["share"] = first["lately"] / table["lately"]
        table["rests_on_one"] = (table["lately"] >= LEAST_HELPS) & (table["share"] > 0.5)
        return table.join(self.questions.set_index("subject")).rename_axis("subject").reset_index()

    def without(self, member_ids: Collection[str]) -> pd.DataFrame:
        """The subjects that these members helped with of late: their `share` of that, and the active helpers `left`."""
        recent = self.experts[self.experts["lately"] > 0]
        is_gone = recent["member_id"].isin(member_ids)
        sums = recent.assign(lost=recent["lately"] * is_gone, left=recent["is_active"] & ~is_gone)
        sums = sums.groupby("subject", observed=True)[["lately", "lost", "left"]].sum()
        sums = sums.assign(share=sums["lost"] / sums["lately"])[sums["lost"] > 0]
        return sums.sort_values(["share", "lately"], ascending=False, kind="stable").reset_index()

    def without_words(self, names: dict[str, str]) -> Self:
        tables = {"experts": self.experts, "talk": self.talk, "questions": self.questions}
        renamed = {
            name: rows.assign(subject=rows["subject"].cat.rename_categories(names)) for name, rows in tables.items()
        }
        return replace(super().without_words(names), **renamed)


def subjects_of(
    activity: Activity,
    sorting: Sorting,
    threads: pd.DataFrame,
    helped: pd.DataFrame,
    lately: pd.DataFrame,
    presence: pd.DataFrame,
) -> Subjects:
    """From all help by thread, and that given `lately`."""
    talk = activity.frame(_TALK, coded=sorting.coded)
    talk = talk.assign(subject=sorting.named(talk["code"])).set_axis(activity.member_ids[talk["member"]])
    asked = threads.loc[threads["is_counted"] & threads["asks"].fillna(True) & ~threads["is_young"], ["is_answered"]]
    by_subject = asked.join(sorting.of_thread, how="inner").groupby("subject", observed=False)["is_answered"]
    return Subjects(
        **{field.name: getattr(sorting, field.name) for field in fields(sorting)},
        experts=_experts(sorting.of_thread, helped, lately, presence),
        talk=talk[["subject", "threads", "messages"]],
        questions=by_subject.agg(asked="size", answered="sum").reset_index(),
    )


def _experts(of_thread: pd.Series, helped: pd.DataFrame, lately: pd.DataFrame, presence: pd.DataFrame) -> pd.DataFrame:
    def summed(helps: pd.DataFrame) -> pd.DataFrame:
        given = helps.join(of_thread, on="thread", how="inner").drop(columns="thread")
        return given.groupby(["subject", "member"], observed=True).sum()

    experts = summed(helped[["member", "thread", "helps", "value"]])
    experts["lately"] = summed(lately[["member", "thread", "helps"]])["helps"].reindex(experts.index, fill_value=0)
    experts = experts.astype({"helps": int, "lately": int}).reset_index()
    experts["share"] = experts["helps"] / experts.groupby("subject", observed=True)["helps"].transform("sum")
    seen = presence[["last_seen", "is_active"]].iloc[experts["member"]].reset_index()
    experts = pd.concat([experts, seen], axis=1).sort_values(
        ["subject", "value"], ascending=[True, False], kind="stable"
    )
    columns = ["subject", "member_id", "helps", "value", "share", "last_seen", "is_active", "lately"]
    return experts[columns].reset_index(drop=True)
