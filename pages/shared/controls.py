"""Widgets that show one setting and change it. The settings are the truth, so they hold across pages and reloads."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from operator import attrgetter
from typing import Any

import streamlit as st

from pages.shared import workspace
from socroles_core.features.sums.windows import MAX_WINDOWS, window_counts, windows_of


def showing(
    widget: Callable[..., Any], label: str, name: str, value: Any, on_change: Callable[[Any], object], **options: Any
) -> None:
    """A widget that shows this value, and hands a new one to `on_change` before the page is drawn again."""
    space = workspace.current()
    key = space.key(name)
    if key in st.session_state and st.session_state[key] != value:  # setting it anew would fight a moving hand
        st.session_state[key] = value
    # A widget that the browser draws later, as in a popover or on another page, starts from its default.
    if widget == st.selectbox:
        options["index"] = list(options["options"]).index(value)
    else:
        options["default" if widget in (st.multiselect, st.segmented_control) else "value"] = value

    def change() -> None:
        with space.refusing(name):
            on_change(st.session_state[key])

    widget(label, key=key, on_change=change, **options)
    space.show_refusal(name)


def bound(
    widget: Callable[..., Any], label: str, setting: str, *, auto: Any = None, resets: str = "", **options: Any
) -> None:
    """A widget for the setting of this dotted name.

    `auto` is shown while the setting is worked out, not chosen. `resets` names one that a change makes meaningless.
    """
    space = workspace.current()
    value = attrgetter(setting)(space.settings)
    showing(
        widget,
        label,
        setting,
        auto if value is None else value,
        lambda new: space.update({setting: new} | ({resets: None} if resets else {})),
        **options,
    )


def slider(label: str, setting: str, low: float, high: float, step: float, help: str, **options: Any) -> None:
    """Its range stretches to a value that came from a settings file."""
    value = attrgetter(setting)(workspace.current().settings)
    value = type(step)(options["auto"] if value is None else value)
    bound(
        st.slider,
        label,
        setting,
        min_value=min(low, value),
        max_value=max(high, value),
        step=step,
        help=help,
        **options,
    )


def choice(label: str, setting: str, labels: Mapping[Any, str], help: str, **options: Any) -> None:
    """A stored value that is no longer on offer is listed as such, so that another can be chosen."""
    if (value := attrgetter(setting)(workspace.current().settings)) is not None and value not in labels:
        labels = {**labels, value: f"{value} (does not apply here)"}
    bound(st.selectbox, label, setting, options=list(labels), format_func=labels.__getitem__, help=help, **options)


def window() -> None:
    analysis = workspace.current().analysis
    counts = window_counts(analysis.activity)
    labels = {unit: f"By {unit} ({count:,})" for unit, count in counts.items() if count <= MAX_WINDOWS}
    help = "Each member's activity is summed by window. By default, the finest that gives at most 30."
    choice(
        "Window",
        "window",
        labels,
        help,
        auto=windows_of(analysis.activity, None).unit,
        label_visibility="collapsed",
        width=170,
    )


def period(label: str, setting: str, first: date, last: date, help: str) -> None:
    """A range of days, to pick or type. An end that is left at the edge stays open, for newer exports."""
    space = workspace.current()
    if first == last:
        return
    chosen = attrgetter(setting)(space.settings)
    start, end = (min(max(day, first), last) for day in (chosen.start or first, chosen.end or last))

    def change(side: str, edge: date, day: date | None) -> None:
        space.update({f"{setting}.{side}": None if day == edge else day})

    with st.container(horizontal=True):
        for word, side, day, edge in (("from", "start", start, first), ("to", "end", end, last)):
            on_change, limits = partial(change, side, edge), {"min_value": first, "max_value": last}
            showing(
                st.date_input,
                f"{label} {word}",
                f"{setting}.{side}",
                day,
                on_change,
                help=help,
                format="YYYY-MM-DD",
                **limits,
            )


def in_tens(name: str, count: int, draw: Callable[[int], None]) -> None:
    """Call `draw` with how many of `count` entries to show, above a button for ten more."""
    key = workspace.current().key(f"{name}-shown")
    draw(shown := st.session_state.setdefault(key, 10))
    if shown < count:
        more = {key: shown + 10}
        st.button("Show more", f"more-{key}", "The next ten.", on_click=st.session_state.update, args=(more,))


def expander(label: str, name: str) -> Any:
    """One whose content is worked out only while it is `open`, and that is still open on coming back to its page."""
    key = workspace.current().key(name)
    box = st.expander(label, st.session_state.get(f"{key}-open", False), key=key, on_change="rerun")
    st.session_state[f"{key}-open"] = bool(box.open)
    return box


def tabs(sections: Mapping[str, Callable[[], None]]) -> None:
    """Tabs of which only the open one is worked out. It is in the address, so that Back returns to it."""
    for tab, section in zip(
        st.tabs(list(sections), key="tab", on_change="rerun", bind="query-params"), sections.values(), strict=True
    ):
        if tab.open:
            with tab:
                section()
