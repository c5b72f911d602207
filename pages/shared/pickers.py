"""Choosing members, and taking in files."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.shared import workspace

LISTED = 2_000  # more options than this slow the browser down; the rest are found by typing a name


def member_options(name: str, order: pd.Series, always: Iterable[str] = ()) -> dict[str, str]:
    """Labels by member id, the lowest in `order` first. In a large community a search box narrows them."""
    space = workspace.current()
    directory = space.analysis.directory
    if len(order) > LISTED:
        help = f"The list holds {LISTED:,} of {len(order):,} members. Type part of a name to find any other."
        if query := st.text_input("Search all members", key=space.key(f"search-{name}"), help=help):
            order = order[directory.matching(query, order.index)]
    member_ids = list(dict.fromkeys([*always, *order.nsmallest(LISTED).index]))
    return dict(zip(member_ids, directory.labels(member_ids).fillna("An account that is no longer there"), strict=True))


def member(
    label: str, name: str, order: pd.Series, help: str, *, required: bool = False, parameter: str = "member"
) -> str | None:
    """The choice lives in the address, under `parameter`, so that a link, a reload and Back all lead to it."""
    space = workspace.current()
    directory, key = space.analysis.directory, space.key(f"member-{name}")
    if (linked := space.analysis.member_of(st.query_params.get(parameter, ""))) in order.index:
        st.session_state[key] = linked
    elif parameter not in st.query_params and not required:
        st.session_state[key] = None

    def write_address() -> None:
        if (member_id := st.session_state.get(key)) in order.index:
            st.query_params[parameter] = directory.ids([str(member_id)])[0]
        else:
            st.query_params.pop(parameter, None)

    if linked is None and parameter in st.query_params:  # as when pseudonyms were switched on or off
        write_address()
    chosen = st.session_state.get(key)
    labels = member_options(name, order, [str(chosen)] if chosen in order.index else [])
    return st.selectbox(
        label,
        list(labels),
        0 if required else None,
        format_func=labels.__getitem__,
        key=key,
        help=help,
        placeholder="Type a name",
        on_change=write_address,
    )


def files(label: str, name: str, take: Callable[[Sequence[UploadedFile]], object], help: str, **options: Any) -> None:
    """An uploader that hands its files over once and is then empty again, so that they do not stay in memory."""
    space = workspace.current()
    turn = st.session_state.setdefault(f"uploads-{name}", 0)
    given = st.file_uploader(label, key=f"upload-{name}-{turn}", help=help, **options)
    space.show_refusal(name)
    if not given:
        return
    given = given if isinstance(given, list) else [given]
    with space.refusing(name):
        take(given)
    st.session_state[f"uploads-{name}"] += 1
    release(given)
    st.rerun()


def release(given: Iterable[UploadedFile]) -> None:
    """Streamlit would keep uploads in memory until the session ends."""
    if context := get_script_run_ctx():
        for file in given:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


def small_file(label: str, name: str, take: Callable[[bytes, str], object], help: str) -> None:
    files(label, name, lambda given: take(given[0].getvalue(), given[0].name), help, max_upload_size=20)
