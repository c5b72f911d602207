"""Who is waiting, where it is heated, and who knows which subject; or one thread."""

import streamlit as st

from pages.shared import controls, text, workspace
from pages.threads import lists, single, subjects

analysis = workspace.current().analysis
if analysis.threads.empty:
    text.notice("The source has neither threads nor times of day, so no conversation can be told from the next.")
elif "thread" in st.query_params:
    single.show(st.query_params["thread"])
else:
    tabs = {"Waiting": lists.waiting, "Heated": lists.heated, "Subjects": subjects.show, "Search": lists.search}
    controls.tabs("threads", tabs)
