"""The owner's field for a Discourse forum's address, and the sync that it starts."""

import threading
from contextlib import suppress
from pathlib import Path

import streamlit as st

from pages.shared import text
from pages.shared.workspace import Workspace
from socroles_core import library
from socroles_core.audience import Right
from socroles_core.connectors import Key, NeedsKey, Stopped, Sync, SyncError, forum_address, synced_address
from socroles_core.errors import NameInUse, SocrolesError

SECONDS_BETWEEN_LOOKS = 1


class Job:
    """A sync that goes on while the owner looks at other pages."""

    def __init__(self, sync: Sync, key: Key | None) -> None:
        self.sync, self.is_opened = sync, False
        self.error: SocrolesError | OSError | None = SyncError("The sync ended unexpectedly. What it saved is kept.")
        self.thread = threading.Thread(target=self._run, args=(key,), daemon=True)  # which drops the key as it ends
        self.thread.start()

    def _run(self, key: Key | None) -> None:
        try:
            with suppress(Stopped):
                self.sync.run(key)
            self.error = None
        except (SocrolesError, OSError) as error:
            self.error = error.with_traceback(None)  # its frames hold the key


@st.cache_resource(show_spinner=False)
def jobs() -> list[Job]:
    """The one under way or just ended, if any. The owner's tabs share it."""
    return []


def show(space: Workspace) -> None:
    """Draws nothing for a visitor, so that none can make the server fetch anything."""
    if not space.is_owner or space.is_read_only:
        return
    with st.container(border=True):
        for job in list(jobs()):
            if job.thread.is_alive():
                _progress(space, job)
                return
            jobs().clear()
            _conclude(space, job)
        _form(space)
        space.show_refusal("address")


def _form(space: Workspace) -> None:
    place = space.opened.place if space.opened.is_saved and space.analysis.has_messages else None
    known = synced_address(place) if place else None
    offered = (space.desk.memory.get("address") or known) if space.analysis.may(Right.FILES) else None
    given_key = Key.from_environment()
    with (
        st.form("address", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        typed = st.text_input(
            "Fetch a Discourse forum by its address",
            offered or "",
            placeholder="https://forum.example.org",
            key=space.key(f"address-{offered}"),
            help="The newest posts come first, and only public ones. Fetching again brings it up to date.",
        )
        fetches = st.form_submit_button("Fetch", type="primary", help="Fetch what is not yet saved.")
        with st.popover("Key and options", help="For a forum that needs a key, and for catching up."):
            secret = st.text_input(
                "API key",
                type="password",
                autocomplete="off",
                help="For a forum that needs a login or blocks crawlers. It is sent there alone, and never saved.",
            ).strip()
            username = st.text_input("The key's user name", help="Needed with a key for all users.").strip()
            uses_given = given_key and st.checkbox(
                "Use the key in DISCOURSE_API_KEY", help="It was set when the dashboard started."
            )
            is_full = st.checkbox("Read everything again", help="Catches up on edits and likes of old posts.")
            name = st.text_input("Save under another name", help="Starts a new community with this name.").strip()
            updates_open = st.checkbox(
                "Update the open community",
                disabled=not place,
                help="For one that came from this forum's export or backup. Its settings stay.",
            )
    if fetches and typed.strip():
        with space.refusing("address"):
            address = forum_address(typed)
            target = place if place and (updates_open or address == known) else _place_for(address)
            target = library.new_place(name) if name else target
            key = Key(secret, username) if secret else given_key if uses_given else None
            jobs().append(Job(Sync(address, target, is_full), key))
        st.rerun()


def _place_for(address: str) -> Path:
    saved = (entry.place for entry in library.entries() if synced_address(entry.place) == address)
    return next(saved, None) or library.new_place(address.partition("://")[2])


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _progress(space: Workspace, job: Job) -> None:
    sync = job.sync
    if not job.thread.is_alive() or _open_once(space, job):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            st.progress(sync.share or 0.0, "Stopping…" if sync.clock.stop.is_set() else text.escaped(sync.status))
            if job.is_opened:
                text.quiet("The newest posts are open for a first look. The rest comes while you use the other pages.")
        st.button("Stop", on_click=sync.clock.stop.set, help="Keep what has come. Fetching again goes on from there.")


def _open_once(space: Workspace, job: Job) -> bool:
    """Later saves show by themselves, and do not take the owner away from another community."""
    if job.is_opened or not job.sync.community:
        return False
    job.is_opened = True
    with space.refusing("address"):
        if space.opened.place != job.sync.place:
            space.open_saved(job.sync.place)
    return True


def _conclude(space: Workspace, job: Job) -> None:
    space.refresh()
    _open_once(space, job)
    sync = job.sync
    space.desk.memory["address"] = sync.address  # for another try
    if job.error:
        hint = ' Enter one under "Key and options".' if isinstance(job.error, NeedsKey) else ""
        hint = ' Give one under "Key and options".' if isinstance(job.error, NameInUse) else hint
        kept = f" Saved so far: {sync.outcome} Fetching again goes on from there." if sync.community else ""
        text.problem(space.cause_of(job.error) + hint + kept)
    elif sync.clock.stop.is_set():
        text.notice(f"Stopped: {sync.outcome} Fetching again goes on from there.")
    else:
        text.notice(f"Synced: {sync.outcome}")
