"""A picture that can be played through the windows of time."""

from collections.abc import Callable

import streamlit as st

from pages.shared import workspace

WHOLE = "All time"
SECONDS_A_STEP = 1.0


def show(name: str, labels: list[str], draw: Callable[[int | None], None]) -> None:
    """Call `draw` with the window that is shown, or with None for the whole history, above a play button."""
    if len(labels) < 2:
        draw(None)
        return
    state, space = st.session_state, workspace.current()
    position, playing = space.key(f"{name}-{labels[0]}-{len(labels)}"), space.key(f"{name}-playing")
    stops = [*labels, WHOLE]

    def toggle() -> None:
        state[playing] = not state.get(playing)
        state[f"{playing}-toggled"] = True

    @st.fragment(run_every=SECONDS_A_STEP if state.get(playing) else None)
    def frame() -> None:
        if state.pop(f"{playing}-toggled", False):
            st.rerun()  # only a whole run starts or stops the clock
        shown = state.setdefault(position, WHOLE)
        if state.get(playing):
            shown = state[position] = stops[(stops.index(shown) + 1) % len(stops)]
            if shown == WHOLE:
                state[playing] = False
                st.rerun()
        draw(None if shown == WHOLE else stops.index(shown))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            label, icon = ("Pause", "pause") if state.get(playing) else ("Play", "play_arrow")
            st.button(label, key=f"play-{name}", icon=f":material/{icon}:", on_click=toggle, help="Go through time.")
            st.select_slider("Time", stops, key=position, label_visibility="collapsed")

    frame()
