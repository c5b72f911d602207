"""Opening an export, and seeing what was made of it."""

from pathlib import Path

import streamlit as st

from pages.data import address, intake, mapping, saved, sections, settings_file
from pages.data.upload import Dropped
from pages.shared import controls, pickers, text, workspace
from socroles_core.common import counted
from socroles_core.errors import SettingsError
from socroles_core.review.words import words_for

space = workspace.current()
address.show(space)
if not space.is_read_only:
    dropping, choosing = st.columns([1.7, 1], border=True)
    with dropping:
        text.heading(
            "Open an export",
            "A backup of Discourse, phpBB, XenForo, MyBB or WordPress; Stack Exchange, Reddit, GitHub, Slack, Discord, "
            "Telegram, WhatsApp, IRC, mailing lists, ConvoKit, or any table with an author and a time.",
        )
        place = st.container()
        with st.container(horizontal=True, gap="medium"):
            as_folder = st.toggle("A whole folder", help="Choose a folder instead of files.")
            can_update = space.analysis.has_messages and not space.opened.is_sample
            # Its key changes with every upload, so that the next file is not added by mistake.
            help = "Add a newer export to the open community. Its settings, merges and reviews stay."
            as_update = (
                st.toggle("Update the open community", key=space.key("update"), disabled=not can_update, help=help)
                and can_update
            )
        with place:
            pickers.files(
                "Files or archives",
                "export",
                lambda given: intake.take(space, Dropped(given), as_update),
                "It stays on this computer."
                if space.is_owner
                else "Only you see it, and it is deleted when you leave or reload.",
                accept_multiple_files="directory" if as_folder else True,
            )
        if space.is_owner:
            with (
                st.form("path", border=False, clear_on_submit=True),
                st.container(horizontal=True, vertical_alignment="bottom"),
            ):
                path = st.text_input(
                    "Or a path on this computer",
                    help="For exports over 500 MB: a file, folder, archive or saved community.",
                ).strip(" \"'")
                if st.form_submit_button("Read", help="Read what is at this path.") and path:
                    with space.refusing("export"):
                        intake.take(space, Path(path).expanduser(), as_update)
                    st.rerun()
    with choosing:
        saved.show()

analysis = space.analysis
try:
    totals = analysis.activity.totals if analysis.has_messages else None
except SettingsError as error:  # the tabs below are where it can be mended
    totals = None
    text.problem(space.cause_of(error))
if totals:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        with st.container():
            threads = f" in {counted(totals.threads, words_for(analysis.activity).thread)}" if totals.threads else ""
            text.heading(
                f"Open now: {space.title}",
                f"{counted(totals.messages, 'message')}{threads} by "
                f"{counted(totals.active_members, 'member')}, {totals.first:%Y-%m-%d} to "
                f"{totals.last:%Y-%m-%d}.",
            )
        st.page_link(text.page("overview"), label="See the results", icon=":material/arrow_forward:")
if latest := intake.latest(space):
    mapping.show(latest)
elif space.analysis.has_messages and not (space.opened.is_sample or space.is_read_only):
    text.quiet(
        "Was a column or a date read wrongly? The export itself is not kept, so upload it again: you can then choose "
        "its columns. To carry your edits over, download them under Settings first, and load them there afterwards."
    )

tabs = {"What was read": sections.what_was_read, "Settings": settings_file.show}
if not space.is_read_only:
    tabs |= {
        "Narrow and merge": sections.narrowing,
        "How to export": sections.guides,
        "Documents": sections.documents,
    }
controls.tabs(tabs)
