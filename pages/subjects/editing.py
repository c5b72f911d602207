"""What subjects are made of, and the owner's renaming, merging and hiding."""

import streamlit as st

from pages.shared import controls, text, workspace
from socroles_core import library
from socroles_core.audience import Right

_KINDS = {"text": "Found in the text", "tag": "Tags", "section": "Sections"}
MAY_EDIT = Right.CURATION | Right.TITLES


def settings() -> None:
    space = workspace.current()
    subjects = space.analysis.subjects
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        kinds = {kind: _KINDS[kind] for kind in subjects.kinds}
        help = "Tags by default if most threads have some, and otherwise the text."
        controls.choice("Subjects are", "review.subjects", kinds, help, auto=subjects.kind, width=220)
        if subjects.kind == "text":
            help = "They are found anew, and those that come out nearly alike are joined."
            found = max(len(subjects.names), 2)
            controls.slider("How many to look for", "review.subject_count", 2, 60, 1, help, auto=found, width=320)
            if space.settings.review.subject_count:
                changes = {"review.subject_count": None}
                st.button("Automatic", help="By the number of threads.", on_click=space.update, args=(changes,))
    if subjects.kind == "text":
        text.quiet("A saved community keeps its subjects through updates, and gains new ones as they arise.")
    hidden()


def hidden() -> None:
    space = workspace.current()
    for name, keys in space.analysis.subjects.hidden.items() if space.analysis.may(MAY_EDIT) else ():
        label, key = f"Show “{text.escaped(name)}” again", space.key(f"unhide-{keys[0]}")
        st.button(label, key, "You have hidden it.", _edit, (keys,), {"hidden": False}, icon=":material/visibility:")


def of_one(name: str) -> None:
    space = workspace.current()
    if not space.analysis.may(MAY_EDIT):
        return
    keys_of = space.analysis.subjects.about["keys"]
    keys = keys_of[name]

    def rename(new: str) -> None:
        if new.strip() in keys_of.index.drop(name):
            space.problem = f'Another subject is called "{new.strip()}" already. Merge the two, or choose another name.'
        else:
            _edit(keys[:1], name=new.strip())

    with st.popover("Rename, merge or hide", icon=":material/edit:", help="Your changes outlast updates."):
        help = "Empty it to go back to the name that was found."
        controls.showing(st.text_input, "Name", f"subject-{keys[0]}", name, rename, max_chars=60, help=help)
        others = list(keys_of.index.drop(name))
        other = st.selectbox("Merge into", others, None, key=space.key(f"into-{keys[0]}"), help="It takes that name.")
        with st.container(horizontal=True):
            into = {"into": keys_of[other][0] if other else ""}
            st.button("Merge", None, "You can part them again.", _edit, (keys[:1],), into, disabled=not other)
            if len(keys) > 1:
                st.button("Part again", None, "Undo the merges.", _edit, (keys,), {"into": ""})
            help = "Its threads then have no subject. Settings on this page brings it back."
            st.button("Hide", None, help, _edit, (keys,), {"hidden": True})


def _edit(keys: tuple[str, ...], **changes: str | bool) -> None:
    """The page then shows the subject under its new name, or all subjects if it is hidden."""
    space = workspace.current()
    if space.opened.is_saved and space.opened.place:
        with space.refusing():
            library.keep_subjects(space.opened.place)
    space.update(lambda now: {"subjects.edits": now.subjects.with_edit(keys, **changes)})
    if st.query_params.pop("subject", None):
        for name, own in space.analysis.subjects.about["keys"].items():
            if keys[0] in own:
                st.query_params["subject"] = name
