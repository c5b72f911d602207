"""Subjects and repeated questions as files."""

from typing import Any

import pandas as pd

from socroles_core.audience import View
from socroles_core.common import counted, shortened
from socroles_core.export import markdown

FAQ_QUESTIONS = 50
ANSWER_LENGTH = 2_000  # characters
OTHER_THREADS = 5


def subjects(analysis: View) -> pd.DataFrame:
    """subjects.csv"""
    table, labels = analysis.trends.sort_values(["subject", "win"]), analysis.health.windows.labels
    names = table["subject"].astype("str")
    return table.assign(
        subject=names,
        words=names.map(analysis.subjects.about["words"].map(", ".join)).astype("str"),
        period=pd.Index(labels)[table["win"]],
        share=table["share"].round(6),
    )[["subject", "words", "period", "threads", "messages", "share", "trend"]]


def repeats(analysis: View) -> pd.DataFrame:
    """repeats.csv. A question goes by the title of the thread at its centre, or else by a number."""
    found = _with_titles(analysis)
    centres = found.loc[found["centre"].unique(), "title"]
    numbers = pd.Series([f"Question {number + 1}" for number in range(len(centres))], centres.index, "str")
    names = centres.mask(centres.duplicated(keep=False), centres + " (" + numbers + ")").mask(centres == "", numbers)
    return found.assign(question=found["centre"].map(names).astype("str"))[["question", "thread_id", "is_best"]]


def faq_text(analysis: View) -> str:
    """The draft of an FAQ, as Markdown. It quotes the answers only where quotations are allowed."""
    found, directory = _with_titles(analysis), analysis.directory
    found = found[found["centre"].isin(found["centre"].unique()[:FAQ_QUESTIONS])]
    rows = found["answer"].dropna().astype(int).tolist() if analysis.may_quote else []
    answers = directory.messages(rows).set_index("row")
    parts = [
        f"# Frequently asked in {markdown.as_text(analysis.title)}",
        "A draft. Check that each answer still holds.",
    ]
    for centre, group in found.groupby("centre", sort=False):
        parts.append(f"## {markdown.as_text(group.at[centre, 'label'])}")
        for best in group[group["is_best"]].itertuples():
            who = markdown.as_text(directory.label(analysis.activity.member_ids[int(best.helper)]))
            parts.append(f"Asked {counted(len(group), 'time')}. {who} answered in {_reference(best)}.")
            if best.answer in answers.index:
                parts.append(markdown.quotation(shortened(answers.at[best.answer, "text"], ANSWER_LENGTH)))
        others = group[~group["is_best"]].nlargest(OTHER_THREADS, "started_at")
        parts += ["Also asked in:", "\n".join(f"- {_reference(other)}" for other in others.itertuples())]
    return "\n\n".join(parts) + "\n"


def _with_titles(analysis: View) -> pd.DataFrame:
    found = analysis.repeats.join(analysis.threads)
    found["started_at"] = analysis.directory.times(found["started_at"], "M")
    return found.join(analysis.directory.titles.labelled(found))


def _reference(thread: Any) -> str:
    return f"{markdown.link(thread.label, thread.url)} ({thread.started_at:%B %Y})"
