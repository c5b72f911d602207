"""All subjects: over time, as a table, and what would go uncovered without some of their helpers."""

import streamlit as st

from pages.shared import text, views, workspace
from socroles_core import charts
from socroles_core.common import counted, listed
from socroles_core.review.findings import leading_subjects, trends_in
from socroles_core.review.subjects import LATELY_SPANS

DRAWN = 14
SAID = 3
HELPERS = 200


def over_time() -> None:
    analysis = workspace.current().analysis
    review, trends = analysis.review, analysis.trends
    found = trends_in(review.health, review.win, trends)
    now = trends[trends["win"] == review.win].sort_values("messages", ascending=False, kind="stable")
    if leading := leading_subjects(trends, review.win, SAID):
        names = listed(f"“{name}” ({threads:,})" for name, threads in leading)
        period, thread_word = review.health.windows.spoken(review.win), review.health.words.thread
        text.html('<div class="finding">In {}, new {}s were most often about {}.</div>', period, thread_word, names)
    said = [finding.worded(review.health.words, analysis.directory.labels) for finding in found[:SAID]]
    text.notes(said or ["No subject is rising or fading by more than chance would give."])
    drawn = list(dict.fromkeys([*(finding.subject for finding in found), *now["subject"]]))[:DRAWN]
    views.chart(charts.subjects_over_time(trends, drawn, review), "subjects", opens="subject")
    total = len(analysis.subjects.names)
    part = f" These are {len(drawn)} of {total} subjects: those on the move, then the busiest." if total > DRAWN else ""
    text.quiet(f"A dot's area is the number of messages. Click one to open its subject.{part}")


def all_subjects() -> None:
    analysis = workspace.current().analysis
    subjects = analysis.subjects
    table = subjects.table().astype({"subject": "str"})
    text.heading(
        f"Resting on one person: {table['rests_on_one'].sum()} of {counted(len(table), 'subject')}",
        f"That is, one member gave over half of the help in the last {LATELY_SPANS * analysis.span.days} days.",
    )
    table["answered"] = 100 * table["answered"] / table["asked"]
    columns = {
        "subject": st.column_config.TextColumn("Subject (click one to open it)", width=260),
        "threads": f"{analysis.health.words.thread.capitalize()}s",
        "answered": views.percent("Answered", "Its questions, within 7 days."),
        "lately": views.number("Help of late", "localized", "Replies in others' threads."),
        "active_helpers": "Active helpers",
        "member_id": "Most help by",
        "share": views.share_bar("Their share"),
    }

    def open_subject(row: int) -> None:
        views.follow("subjects", "Open the subject", "subjects", subject=table["subject"].iloc[row])

    views.table(table, "subjects", columns, on_click=open_subject)


def without() -> None:
    space = workspace.current()
    analysis = space.analysis
    lately = analysis.subjects.experts.groupby("member_id")["lately"].sum()
    helpers = lately[lately > 0].nlargest(HELPERS)
    labels = dict(zip(helpers.index, analysis.directory.labels(helpers.index), strict=True))
    if not labels:
        text.notice("Nobody has helped with any subject of late.")
        return
    gone = st.multiselect(
        "Without these members",
        list(labels),
        list(labels)[:1],
        labels.__getitem__,
        key=space.key("without"),
        help="What would go uncovered if they stopped helping.",
    )
    if len(lost := analysis.subjects.without(gone)):
        columns = {
            "subject": "Subject",
            "share": views.share_bar("Help lost"),
            "left": views.number("Active helpers left", "%d"),
        }
        views.table(lost.astype({"subject": "str"}), "without", columns, rows=8)
