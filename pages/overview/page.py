"""The period's note and figures, and whom to write to."""

import streamlit as st

from pages.overview import note, review, shortlists, spam
from pages.shared import controls, text, views, workspace
from socroles_core import charts, library
from socroles_core.audience import Right
from socroles_core.common import counted
from socroles_core.export import methods_text, note_text, report_html, results_zip
from socroles_core.settings.advice import ListName

LISTS: tuple[ListName, ...] = ("win_back", "thanks", "leaving", "rising", "moderators", "attention")

space = workspace.current()
analysis = space.analysis
totals = analysis.activity.totals

if space.opened.is_sample and not space.is_read_only:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("This forum and its members are simulated.", width="content")
        has_saved = space.is_owner and library.entries()
        st.page_link(
            text.page("data"),
            label="Open a saved community, or a new export" if has_saved else "Open your own export",
        )

note.show()
review.findings()
review.figures()
spam.show()
st.html('<div id="writers"></div>')
views.chart(charts.writers_over_time(analysis.review), "writers")
threads = f" in {counted(totals.threads, analysis.health.words.thread)}" if totals.threads else ""
text.quiet(
    f"From {totals.first:%Y-%m-%d} to {totals.last:%Y-%m-%d}, {counted(totals.active_members, 'member')} wrote "
    f"{counted(totals.messages, 'message')}{threads}, counting those of bots and of deleted or left-out accounts. "
    f"{analysis.presence['is_active'].sum():,} took part in the last "
    f"{counted(analysis.span.days, 'day')}."
)

st.header("Whom to write to", anchor=False)
text.quiet(
    f"As of {analysis.span.as_of:%Y-%m-%d}, looking back {counted(analysis.span.days, 'day')} unless an entry says "
    "otherwise. These are leads, not verdicts."
)
shortlists.show(LISTS)

review.newcomers()

st.header("Who they are", anchor=False)
left, right = st.columns(2, border=True)
with left:
    text.heading(
        "Roles",
        f"Patterns found in this community's data, as shares of members' active {analysis.features.windows.unit}s.",
    )
    views.chart(charts.role_mix(analysis.roles), "role-mix")
with right:
    text.heading("Classes", "From rules that you can edit.")
    views.chart(charts.class_sizes(analysis.classes, analysis.presence["is_active"]), "class-sizes")
    text.notes(analysis.classes.gaps)
st.header("Pass it on", anchor=False)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    shown = space.opened.view
    views.download("Report", lambda: report_html(shown), "report.html", "One file that opens offline.", kind="primary")
    views.download(
        "All results",
        lambda: results_zip(shown),
        "results.zip",
        "Every table, the graph file, the report and the settings. The tables give every member's class.",
    )
    views.download("Note", lambda: note_text(shown), "note.md", "The note above, as Markdown.")
    views.download(
        "Methods", lambda: methods_text(shown), "methods.md", "What was done, with sources, as a paper would put it."
    )
    if analysis.may(Right.HARSH_NAMES):
        controls.showing(
            st.checkbox,
            "Name Flamers, Critics and the attention list in the report",
            "name-harshly",
            space.settings.sharing.harsh_names == "everywhere",
            lambda named: space.update({"sharing.harsh_names": "everywhere" if named else "private"}),
            help="A report gets passed on, so by default it only counts them.",
        )
