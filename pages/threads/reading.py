"""The reading list: raised messages, the most urgent first, for a person to judge."""

import streamlit as st

from pages.shared import controls, pickers, text, verdicts, workspace
from pages.threads import model
from socroles_core.audience import Right
from socroles_core.common import counted


def is_offered() -> bool:
    analysis = workspace.current().analysis
    return analysis.may(Right.HARSH_NAMES) and analysis.settings.tone.attacks


def show() -> None:
    space = workspace.current()
    analysis = space.analysis
    found, span = analysis.to_read, analysis.span
    unread = found.unread
    text.heading(
        f"{counted(len(unread), 'message')} to read" if len(unread) else "No message waits for a verdict",
        f"{analysis.lookups.what_was_checked()} Your verdict outranks every judge, and counts at once.",
    )
    lists = {
        "All": unread,
        f"Last {span.days} days": unread[unread["created_at"] >= span.start],
        "With a verdict": found.entries[found.entries["verdict"].notna()],
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.segmented_control(
            "Show",
            list(lists),
            default="All",
            key=space.key("to-read"),
            persist_state="session",
            label_visibility="collapsed",
            help="Messages without a verdict, the latest of them, or those that you have judged.",
        )
        raised = found.entries["member_id"].value_counts()
        with st.container(width=260):
            author = pickers.member("By", "to-read", -raised, "Only the messages of one member.", parameter="by")
        st.space("stretch")
        if analysis.may(Right.TEXT) and (given := space.settings.tone.verdicts):
            st.button(
                "Undo the last verdict",
                icon=":material/undo:",
                type="tertiary",
                on_click=verdicts.give,
                args=(given[-1].message_id, given[-1].text_digest, None),
                help="Any other can be undone under “With a verdict”.",
            )
        model.controls(found)
    model.progress()
    entries = lists[chosen or "All"]
    entries = entries if author is None else entries[entries["member_id"] == author]
    if len(entries):
        controls.in_tens("to-read", len(entries), lambda count: verdicts.cards(entries.head(count)))
    elif len(found.entries):
        text.quiet("There are none.")
