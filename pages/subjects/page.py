"""What the community talks about, and what is rising; or one subject."""

import streamlit as st

from pages.shared import controls, text, workspace
from pages.subjects import editing, sections, single

subjects = workspace.current().analysis.subjects
if not subjects.names:
    text.notice("No subjects were found. It takes tags, sections, or a few dozen threads with text.")
    editing.hidden()
elif st.query_params.get("subject") in subjects.names:
    single.show(st.query_params["subject"])
else:
    if st.query_params.pop("subject", None):
        text.notice("That link leads to no subject here. It may have been renamed, merged or hidden.")
    sections.over_time()
    controls.tabs(
        {"All subjects": sections.all_subjects, "If helpers left": sections.without, "Settings": editing.settings}
    )
