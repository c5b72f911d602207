"""Who is waiting, where it is heated, and what keeps being asked; or one thread."""

import streamlit as st

from pages.shared import controls, text, workspace
from pages.threads import lists, reading, repeated, single, waiting

analysis = workspace.current().analysis
if analysis.threads.empty:
    text.notice("The source has neither threads nor times of day, so no conversation can be told from the next.")
    if reading.is_offered():
        reading.show()
elif "thread" in st.query_params:
    single.show(st.query_params["thread"])
else:
    tabs = {
        "Waiting": waiting.show,
        "Heated": lists.heated,
        "Repeated": repeated.show,
        "To read": reading.show,
        "Search": lists.search,
    }
    if not reading.is_offered():
        del tabs["To read"]
    controls.tabs(tabs)
