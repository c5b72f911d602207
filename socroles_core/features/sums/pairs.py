"""What ties are measured from: who answered whom, and who wrote where."""

import pandas as pd

from socroles_core.features.conversation.threads import Addressed
from socroles_core.features.sums.activity import Activity, within
from socroles_core.settings import Period
from socroles_core.settings.graph import Affiliation


def reply_pairs(activity: Activity, period: Period) -> pd.DataFrame:
    """For two members of whom one answered the other: in how many threads, both ways in how many, and how often."""
    return activity.frame(
        f"""SELECT source, target, CAST(count(*) AS INTEGER) AS threads,
                   CAST(count(*) FILTER (WHERE is_mutual) AS INTEGER) AS mutual_threads,
                   CAST(sum(replies) AS INTEGER) AS replies
            FROM (
                SELECT least(author, target) AS source, greatest(author, target) AS target,
                       min(author) <> max(author) AS is_mutual, count(*) AS replies
                FROM acts WHERE {_answers(period)}
                GROUP BY 1, 2, occasion
            ) GROUP BY source, target ORDER BY source, target"""
    )


def meetings(activity: Activity, period: Period) -> pd.DataFrame:
    """The first answer between each two members in each thread, in order of time: author and target."""
    return activity.frame(
        f"""SELECT arg_min(author, seq) AS author, arg_min(target, seq) AS target FROM acts WHERE {_answers(period)}
            GROUP BY least(acts.author, acts.target), greatest(acts.author, acts.target), occasion
            ORDER BY min(seq)"""
    )


def presences(activity: Activity, by: Affiliation, period: Period, coded: pd.DataFrame | None = None) -> pd.DataFrame:
    """Each member in each thread, section or subject, in order of arrival there. A message is a document with one case.

    For subjects, `coded` has each `thread` with the `code` of one.
    """
    affiliation = {"thread": "occasion", "section": "coalesce(section, -1)", "subject": "code"}[by]
    source, inputs = ("acts", {}) if coded is None else ("acts JOIN coded USING (thread)", {"coded": coded})
    return activity.frame(
        f"""SELECT * EXCLUDE (arrival) FROM (
                SELECT {affiliation} AS affiliation, author AS "case", count(*) AS occurrences, min(seq) AS arrival,
                       sum(count(*)) OVER (PARTITION BY {affiliation}) AS documents
                FROM {source} WHERE {within(period)} GROUP BY 1, 2
            ) WHERE "case" IS NOT NULL ORDER BY affiliation, arrival""",
        **inputs,
    )


def guessed_share(activity: Activity) -> float:
    """The share of answers whose addressee is only the author of the message before."""
    found = activity.row(
        "SELECT avg(CAST(addressed = $guess AS INTEGER)) AS share FROM acts WHERE target IS NOT NULL",
        guess=int(Addressed.PREVIOUS),
    )
    return found["share"] or 0.0


def _answers(period: Period) -> str:
    return f"acts.author IS NOT NULL AND acts.target IS NOT NULL AND {within(period)}"
