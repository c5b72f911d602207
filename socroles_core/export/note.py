"""note.md: a period in a few paragraphs that can be posted as they are.

It holds no forecast, no departure, nothing on attacks and no member's text, and names only who may be recommended.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyromark
from markupsafe import Markup

from socroles_core.audience import View
from socroles_core.common import counted, listed, shortened
from socroles_core.export.markdown import as_text, link
from socroles_core.review.findings import Finding, baselines, leading_subjects, shown, trends_in, value_of

SUBJECTS, TRENDS, THREADS, DRIVERS, THANKED = 3, 2, 5, 2, 5
SURE = 0.6  # the degree from which a thread is said to be on a subject
TITLE_LENGTH, NAME_LENGTH = 90, 40  # characters


def note_text(analysis: View) -> str:
    """The reviewed period's note, as Markdown."""
    analysis = analysis.for_report()
    review = analysis.review
    sections = {
        "What changed": _changes(analysis),
        "What we talked about": [*_subjects(analysis), *_threads(analysis)],
        "Thank you": _thanks(analysis),
    }
    parts = [f"# {as_text(analysis.title)}: {review.health.windows.spoken(review.win)}", _figures(analysis)]
    for heading, paragraphs in sections.items():
        parts += [f"## {heading}", *paragraphs] if paragraphs else []
    return "\n\n".join(parts) + "\n"


def note_html(note: str) -> Markup:
    """The same for a page, with its headings one level down. Members' words in it are escaped already."""
    lowered = "\n".join(f"#{line}" if line.startswith("#") else line for line in note.split("\n"))
    return Markup(pyromark.html(lowered).replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href='))


def _figures(analysis: View) -> str:
    review, words = analysis.review, analysis.health.words
    row, period = review.health.figures.iloc[review.win], review.health.windows.periods[review.win]
    first, last = analysis.activity.covered
    said = []
    if not review.is_complete:
        days = max(first, period.start_time.date()), min(last, period.end_time.date())
        said.append("This covers {0.day} {0:%B} to {1.day} {1:%B}.".format(*days))
    if not row["messages"]:
        return " ".join([*said, "It was quiet: nobody wrote."])
    said.append(f"There {'was' if row['messages'] == 1 else 'were'} {counted(row['messages'], 'message')}")
    said[-1] += f" from {counted(row['writers'], 'member')}" if row["writers"] else ""
    said[-1] += f", {row['newcomers']:,} of them new." if row["newcomers"] and review.is_settled else "."
    if pd.notna(row["threads"]) and row["threads"]:
        hours = value_of("median_hours", row)
        wait = f", typically after {shown('median_hours', hours)}" if row["answered"] > 2 and hours > 0 else ""
        threads = counted(row["threads"], f"new {words.thread}")
        said.append(f"Of {threads}, {row['answered']:,} had a reply within a week{wait}.")
    return " ".join(said)


def _changes(analysis: View) -> list[str]:
    review, directory = analysis.review, analysis.directory
    joined: dict[str, Finding] = {}  # those that compare with one period make one sentence
    for finding in review.findings:
        is_fair = not finding.member_ids or analysis.names_to_praise(finding.member_ids)
        if finding.is_public and is_fair and not finding.subject:
            earlier = joined.get(finding.against, replace(finding, changes=()))
            joined[finding.against] = replace(earlier, changes=earlier.changes + finding.changes)
    if joined:
        return [as_text(" ".join(finding.worded(review.health.words, directory.names) for finding in joined.values()))]
    before = baselines(review.health, review.win)[0]
    if before is None or not review.is_complete:
        return []
    then = review.health.figures.iloc[before]
    compared = f"{counted(then['messages'], 'message')} from {counted(then['writers'], 'member')}"
    return [f"For comparison, {review.health.windows.spoken(before)} had {compared}. No change stands out clearly."]


def _subjects(analysis: View) -> list[str]:
    if not analysis.may_tell_titles:
        return []
    review, trends = analysis.review, analysis.trends
    said = [trend.worded(review.health.words, list) for trend in trends_in(review.health, review.win, trends)[:TRENDS]]
    if leading := leading_subjects(trends, review.win, SUBJECTS):
        names = listed(f"“{name}” ({threads:,})" for name, threads in leading)
        said.insert(0, f"New {review.health.words.thread}s were most often about {names}.")
    return [as_text(" ".join(said))] if said else []


def _threads(analysis: View) -> list[str]:
    voices, thread_word = analysis.story.voices, analysis.health.words.thread
    main = voices.drop_duplicates("thread").head(THREADS).set_index("thread")
    if main.empty:
        return []
    threads = analysis.threads.loc[main.index]
    titles, lines = analysis.directory.titles.of(threads), []
    if not analysis.may_tell_titles:
        titles = titles.assign(title="", url="")
    for thread, row in main.iterrows():
        own = voices[(voices["thread"] == thread) & (voices["messages"] > 1)].head(DRIVERS)["member"]
        drivers = _names(analysis, own)
        size = f"{counted(row['size'], 'message')} from {counted(row['voices'], 'member')}"
        led = f", led by {listed(drivers)}" if drivers else ""
        lines.append(f"- {_reference(analysis, threads.loc[thread], titles.loc[thread])}: {size}{led}.")
    return [f"The main {thread_word}{'s' * (len(main) > 1)}:", "\n".join(lines)]


def _reference(analysis: View, thread: pd.Series, titles: pd.Series) -> str:
    """By its link, or else its title and date. Without a title, by its starter, subject and section."""
    begun = thread["started_at"] if pd.notna(thread["started_at"]) else thread["last_at"]
    year = "" if begun.year == analysis.health.windows.periods[analysis.review.win].year else f" {begun.year}"
    day = f"{begun:%B}{year}" if analysis.directory.is_masked else f"{begun.day} {begun:%B}{year}"
    if titles["title"]:
        title = shortened(titles["title"], TITLE_LENGTH)
        return link(title, titles["url"]) if titles["url"] else f"“{as_text(title)}” ({day})"
    label = "A question" if pd.notna(thread["asks"]) and thread["asks"] else f"A {analysis.health.words.thread}"
    for starter in analysis.names_to_praise(analysis.activity.member_ids[thread[["starter"]].dropna().to_numpy(int)]):
        label += f" from {shortened(starter, NAME_LENGTH)}"
    if analysis.may_tell_titles:
        degrees = analysis.subjects.degrees
        for subject in degrees.loc[(degrees.index == thread.name) & (degrees["degree"] > SURE), "subject"]:
            label += f" on “{subject}”"
        label += (
            f" in {titles['section']}" if len(analysis.directory.sections) > 1 and pd.notna(titles["section"]) else ""
        )
    return link(f"{label} ({day})", titles["url"])


def _thanks(analysis: View) -> list[str]:
    helpers = analysis.period_helpers.head(THANKED)
    lines = [
        f"- **{name}** helped in {counted(row.threads, analysis.health.words.thread)}{_reception(row)}."
        for name, row in zip(_names(analysis, helpers.index), helpers.itertuples(), strict=True)
    ]
    return ["\n".join(lines)] if lines else []


def _reception(helper: Any) -> str:
    ways = [f"had {counted(helper.accepted, 'answer')} accepted"] if helper.accepted else []
    ways += (
        [f"was thanked {'for it' if helper.threads == 1 else f'in {helper.thanked} of them'}"] if helper.thanked else []
    )
    return f", and {listed(ways)}" if ways else ""


def _names(analysis: View, members: pd.Series | pd.Index) -> list[str]:
    names = analysis.names_to_praise(analysis.activity.member_ids[np.asarray(members, int)])
    return [as_text(shortened(name, NAME_LENGTH)) for name in names]
