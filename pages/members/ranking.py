"""All members by usefulness, with a search and filters."""

import streamlit as st

from pages.shared import text, views, workspace
from socroles_core.classes import ABOUT
from socroles_core.settings.classes import CHARACTERISTICS


def show() -> None:
    space = workspace.current()
    analysis = space.analysis
    classes = analysis.classes
    members = analysis.members.assign(**{"class": classes.named}).sort_values("rank")
    by_name, by_class, by_role, by_presence = st.columns([3, 3, 3, 2], vertical_alignment="bottom")
    query = by_name.text_input(
        "Search",
        placeholder="A name, @name or id",
        icon=":material/search:",
        key=space.key("search"),
        persist_state="session",
        help="Letter case does not matter.",
    )
    names = by_class.multiselect(
        "Class",
        classes.sizes.index,
        key=space.key("classes"),
        persist_state="session",
        placeholder="Any",
        help="A class comes from rules that you can edit.",
    )
    roles = by_role.multiselect(
        "Main role",
        analysis.roles.names,
        key=space.key("roles"),
        persist_state="session",
        placeholder="Any",
        help="The role in which a member did most. Roles are patterns found in the data.",
    )
    only_active = by_presence.toggle(
        "Active now",
        key=space.key("active"),
        persist_state="session",
        help=f"Only the {members['is_active'].sum():,} who took part in the last {analysis.span.days} days.",
    )
    members = members[members["is_active"]] if only_active else members
    members = members.loc[analysis.directory.matching(query, members.index)] if query else members
    members = members[members["class"].isin(names)] if names else members
    members = members[members["role"].isin(roles)] if roles else members

    if members.empty:
        text.notice("Nobody matches. Try a shorter name, or fewer filters.")
    else:
        columns = {
            "rank": st.column_config.NumberColumn("Rank", width=56),
            "member_id": st.column_config.TextColumn("Member", width=190),
            "usefulness": views.share_bar(
                "Usefulness", "A weighted mean of the characteristics. Set the weights on the Classes page."
            ),
            "class": st.column_config.TextColumn("Class", width=100),
            "role": "Main role",
            "messages": "Messages",
            "first_seen": views.day("First seen"),
            "last_seen": views.day("Last seen"),
        }
        if members["is_staff"].notna().any():
            columns["is_staff"] = st.column_config.CheckboxColumn("Staff", width=50)
        columns |= {
            name: views.number(ABOUT[name].label, help=ABOUT[name].meaning)
            for name in CHARACTERISTICS
            if name in classes.measures.known and classes.measures.uniform.get(name) != 0
        }
        views.table(members.reset_index(), "members", columns, rows=15)
    text.notes(classes.notes)
