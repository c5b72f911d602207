"""The ranking by usefulness, or one member's profile."""

import streamlit as st

from pages.members import profile, ranking
from pages.shared import text, views, workspace

space = workspace.current()
member_id = space.analysis.member_of(st.query_params["member"]) if "member" in st.query_params else None

with st.container():
    if member_id is None and "member" in st.query_params:
        del st.query_params["member"]
        text.notice(
            "That link leads to no member here. It may be from another community, or from before pseudonyms were "
            "switched."
        )
# Only the browser knows how a table is sorted and scrolled. So one that has been drawn stays, hidden, behind a profile.
with st.container(key="ranking"):
    text.html('<div class="ranking {}"></div>', "" if member_id is None else "behind")
    if member_id is None or space.key("search") in st.session_state:
        ranking.show()
if member_id is not None:
    views.back_link("members", "All members")
    profile.show(member_id)
