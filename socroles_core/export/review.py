"""The review as tables, and as the opening of the report."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from socroles_core import charts
from socroles_core.audience import View
from socroles_core.common import BoolArray
from socroles_core.review import Figure

LISTED = 5
THREADS_AT_ONCE = 500_000
SPARK_SIZE = (110, 26)


def health(analysis: View) -> pd.DataFrame:
    return analysis.review.health.table().round(4)


def thread_pieces(analysis: View) -> Iterator[pd.DataFrame]:
    """The table of `threads` a part at a time, since millions of titles do not fit in memory."""
    places = np.arange(len(analysis.threads))
    if analysis.directory.is_masked:  # sorted by month, so a month stays in one piece
        months = analysis.directory.times(analysis.threads["started_at"], "M")
        places = months.rank(method="min", na_option="bottom").to_numpy(int)
    pieces = places // THREADS_AT_ONCE
    for piece in np.unique(pieces) if len(pieces) else [0]:
        yield threads(analysis, pieces == piece)


def threads(analysis: View, chosen: BoolArray | slice = slice(None)) -> pd.DataFrame:
    """threads.csv, or the chosen rows of it."""
    found, directory = analysis.threads[chosen], analysis.directory
    like = analysis.like_threads[analysis.like_threads.index.isin(found.index)]
    shown_ids = directory.ids(analysis.activity.member_ids).array

    def ids(positions: pd.Series) -> pd.Series:
        return pd.Series(shown_ids.take(positions.fillna(-1).to_numpy(int), allow_fill=True), positions.index)

    hours = found["hours_to_reply"].round(0 if directory.is_masked else 4)
    titles = directory.titles.of(found)
    table = titles[["thread_id", "title", "url", "section"]].assign(
        started_at=directory.times(found["started_at"], "M").astype("datetime64[s]"),
        starter=ids(found["starter"]),
        by_newcomer=found["by_newcomer"].astype("boolean").where(found["starter"].notna()),
        messages=found["messages"],
        first_responder=ids(found["first_responder"]),
        hours_to_reply=hours if "clock" in analysis.activity.signals else np.nan,
        solved=found["solved"],
        heat=analysis.heat["heat"].reindex(found.index, fill_value=0),
        asks=found["asks"],
        best_helper=ids(found["best_helper"]),
        subject=analysis.subjects.main.reindex(found.index).astype("str"),
        like_thread=like.map(directory.titles.of(analysis.threads.loc[like.unique()])["thread_id"]).astype("str"),
    )
    return table.sort_values(["started_at", "thread_id"]) if directory.is_masked else table


def experts(analysis: View) -> pd.DataFrame:
    subjects, directory = analysis.subjects, analysis.directory
    table = subjects.experts[["subject", "member_id", "helps", "share", "last_seen", "value"]]
    table = table.assign(
        member_id=directory.ids(table["member_id"]),
        share=table["share"].round(8),
        last_seen=directory.times(table["last_seen"]),
        value=table["value"].round(4),
    )
    table = table.sort_values(["subject", "value", "member_id"], ascending=[True, False, True])
    return table.assign(subject=table["subject"].astype("str"))


def for_report(analysis: View) -> dict[str, Any]:
    review, directory, waiting, subjects = analysis.review, analysis.directory, analysis.waiting, analysis.subjects
    words, first = review.health.words, waiting.threads.head(LISTED)
    # Readers know who answers in a subject, or has left, so to call them unnamed would name them.
    findings = [finding for finding in review.findings if directory.unnamed.isdisjoint(finding.member_ids)]
    findings = [finding for finding in findings if not finding.is_public]  # the note has the rest
    fragile = subjects.table().loc[lambda rows: rows["rests_on_one"] & ~rows["member_id"].isin(directory.unnamed)]
    fragile = fragile.sort_values("lately", ascending=False, kind="stable").head(LISTED)
    return {
        "period": review.health.windows.spoken(review.win),
        "label": review.period,
        "words": words,
        "findings": [finding.worded(words, directory.labels) for finding in findings],
        "figures": [(figure, _spark(figure)) for figure in review.figures],
        "writers": charts.writers_over_time(review),
        "cohorts": charts.cohort_outcomes(analysis.cohorts) if len(analysis.cohorts.newcomers) else None,
        "newcomers": analysis.cohorts.sentences(),
        "waiting": len(waiting.threads),
        "first_waiting": first.join(directory.titles.labelled(first)).to_dict("records"),
        "fragile": [
            (row.subject, directory.label(row.member_id), row.share, row.lately) for row in fragile.itertuples()
        ],
    }


def _spark(figure: Figure) -> str:
    """The trend as the points of an SVG line, which prints as it shows."""
    values, (width, height) = figure.trend.to_numpy(), SPARK_SIZE
    known = np.flatnonzero(np.isfinite(values))
    if len(known) < 2:
        return ""
    across, up = known / (len(values) - 1), values[known] / (values[known].max() or 1)
    return " ".join(
        f"{2 + x * (width - 4):.1f},{height - 2 - y * (height - 4):.1f}" for x, y in zip(across, up, strict=True)
    )
