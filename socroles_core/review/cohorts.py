"""Newcomers by the period in which they first wrote: how they were received, and whether they came back."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import Activity
from socroles_core.review.health import SETTLING_DAYS, Health
from socroles_core.review.threads import ANSWER_WITHIN

MOST_COHORTS = 12
REGULAR = 3  # messages in a span

# A first message is answered by a reply to its author or, if it starts a thread, by anyone else's message there.
_NEWCOMERS = """
WITH firsts AS (
    SELECT author AS member, seq, thread, starts, created_at AS first_at
    FROM acts SEMI JOIN (SELECT min(seq) AS seq FROM acts WHERE author IS NOT NULL GROUP BY author) USING (seq)
), responses AS (
    SELECT member, min(seq) AS seq FROM (
        SELECT member, a.seq FROM firsts f JOIN acts a ON a.target = f.member WHERE a.seq > f.seq AND by_person
        UNION ALL
        SELECT member, a.seq FROM firsts f JOIN acts a USING (thread)
        WHERE f.starts AND a.seq > f.seq AND by_person AND a.author IS DISTINCT FROM member
    ) GROUP BY 1
), later AS (
    SELECT member, bool_or(age BETWEEN 1 AND $span - 1) AS came_back,
           count(*) FILTER (WHERE age BETWEEN $span AND 2 * $span - 1) AS in_second_span
    FROM (SELECT member, date_diff('day', first_at, created_at) AS age FROM firsts JOIN acts ON author = member)
    GROUP BY 1
)
SELECT member, first_at, a.author AS greeter, epoch_us(a.created_at - first_at) / 3.6e9 AS hours, came_back,
       in_second_span
FROM firsts JOIN later USING (member) LEFT JOIN responses r USING (member) LEFT JOIN acts a ON a.seq = r.seq
ORDER BY member
"""


@dataclass(frozen=True, eq=False)
class Cohorts:
    span_days: int
    settled_at: datetime  # earlier cohorts take in those who were there when the export begins
    newcomers: pd.DataFrame  # a row each: first_at, greeter, hours, and 1, 0 or NaN for the three outcomes

    def up_to(self, health: Health, win: int) -> "Cohorts":
        """Those who came in the last few periods up to this one, each with that period as their `cohort`."""
        wins = health.windows.positions_of(self.newcomers["first_at"])
        newcomers = self.newcomers.assign(cohort=np.array(health.windows.labels)[wins])
        return replace(self, newcomers=newcomers[(wins <= win) & (wins > win - MOST_COHORTS)])

    def table(self) -> pd.DataFrame:
        """By cohort: newcomers, the shares answered, came_back and regular, the median hours, and who answered most."""
        by_cohort = self.newcomers.groupby("cohort")
        table = by_cohort[["answered", "came_back", "regular"]].mean()
        greetings = self.newcomers.value_counts(["cohort", "greeter"], sort=False).sort_values(
            ascending=False, kind="stable"
        )
        greeters = greetings.reset_index(name="greeted").drop_duplicates("cohort").set_index("cohort")
        table = table.assign(newcomers=by_cohort.size(), median_hours=by_cohort["hours"].median())
        return table.join(greeters.rename(columns={"greeter": "member_id"})).reset_index()

    def sentences(self) -> list[str]:
        known = self.newcomers.dropna(subset=["answered", "came_back"]).groupby("answered")["came_back"]
        said = []
        if len(known) == 2:
            (unanswered, answered), sizes = known.mean(), known.size()
            said.append(
                f"Of {sizes.iloc[1]:,} whose first message was answered, {answered:.0%} came back within "
                f"{self.span_days} days; of {sizes.iloc[0]:,} who got no answer, {unanswered:.0%}."
            )
        arrived = self.newcomers.groupby("cohort")["first_at"].min()
        settled = arrived.index[arrived >= self.settled_at]
        if len(regular := self.table().dropna(subset="regular").loc[lambda rows: rows["cohort"].isin(settled)]) > 1:
            first, last = regular.iloc[0], regular.iloc[-1]
            said.append(
                f"{first['regular']:.0%} of those who came in {first['cohort']} became regulars, and "
                f"{last['regular']:.0%} of those who came in {last['cohort']}."
            )
        return said


def cohorts_of(activity: Activity, span_days: int) -> Cohorts:
    """An outcome is unknown until the newcomer has been there long enough to tell.

    They `came_back` if they wrote on another day within a span, and are a `regular` with 3 messages in their second.
    """
    totals = activity.totals
    found = activity.frame(_NEWCOMERS, span=span_days)
    found = found[~activity.is_veteran[found["member"]]]
    age, span = totals.last - found["first_at"], timedelta(days=span_days)
    is_answered = found["hours"] <= ANSWER_WITHIN / timedelta(hours=1)
    greeters = activity.member_ids[found["greeter"].fillna(0).to_numpy(int)]
    newcomers = {
        "first_at": found["first_at"],
        "greeter": pd.Series(greeters, found.index).where(is_answered & found["greeter"].notna()),
        "hours": found["hours"].where(is_answered & ("clock" in activity.signals)),
        "answered": is_answered.astype(float).where((age >= ANSWER_WITHIN) & totals.knows_targets),
        "came_back": found["came_back"].astype(float).where(age >= span),
        "regular": (found["in_second_span"] >= REGULAR).astype(float).where(age >= 2 * span),
    }
    return Cohorts(span_days, totals.first + timedelta(days=SETTLING_DAYS), pd.DataFrame(newcomers))
