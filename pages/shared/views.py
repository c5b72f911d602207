"""Charts, tables and links, in all of which a click on a member opens the profile."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.shared import text, workspace
from socroles_core.common import shortened
from socroles_core.export import csv_bytes

SHOWN_ROWS = 5_000  # more would slow every redraw
ROW_HEIGHT = 35
_ZOOM = ["zoomIn2d", "zoomOut2d", "resetScale2d"]


def follow(page: str, label: str, source: str, **address: str) -> None:
    """Offer a link for what was chosen in a table or chart. After a click the browser follows it at once."""
    with st.container(key=f"follow-{source}"):
        st.page_link(text.page(page), label=text.escaped(label), icon=":material/arrow_forward:", query_params=address)


def back_link(page: str, label: str) -> None:
    """From one member or thread to all. The page's name in the top bar follows it too."""
    with st.container(key="back"):
        st.page_link(text.page(page), label=label, icon=":material/arrow_back:")


def keep_in_address(name: str, value: str) -> None:
    """So that Back and a reload come back to it."""
    if st.query_params.get(name, "") != value:
        if value:
            st.query_params[name] = value
        else:
            del st.query_params[name]


def member_link(member_id: str) -> None:
    """With when they were last seen, if that is long ago."""
    analysis = workspace.current().analysis
    directory, label = analysis.directory, text.escaped(analysis.directory.label(member_id))
    if member_id in analysis.presence.index and not analysis.presence.at[member_id, "is_active"]:
        seen = analysis.presence.at[member_id, "last_seen"]
        label += "" if pd.isna(seen) else f" :gray[:small[last seen {seen:%b %Y}]]"
    st.page_link(text.page("members"), label=label, query_params={"member": directory.ids([member_id])[0]})


def titles_of(threads: pd.Series) -> pd.DataFrame:
    """What to call the threads with these codes, once each and in order of their first messages."""
    analysis = workspace.current().analysis
    return analysis.directory.titles.labelled(analysis.threads[analysis.threads.index.isin(threads)])


def thread_link(titles: pd.Series, length: int = 110, before: str = "") -> None:
    """For a row of the directory's labelled titles. With words `before` it, it is set small, as a source."""
    label = text.escaped(shortened(titles["label"], length))
    label = f":small[{text.escaped(before)}**{label.strip()}**]" if before else label
    st.page_link(text.page("threads"), label=label, query_params={"thread": titles["thread_id"]})


def subject_link(name: str, after: str = "") -> None:
    label = text.escaped(name) + (f" :gray[:small[{text.escaped(after)}]]" if after else "")
    st.page_link(text.page("subjects"), label=label, icon=":material/topic:", query_params={"subject": name})


def chart(
    figure: go.Figure, name: str, *, opens: Literal["member", "subject", None] = None, tools: bool = False
) -> None:
    """Every chart saves as SVG, by the button that shows under the pointer; with `tools` it zooms too."""
    config = {
        "displaylogo": False,
        "modeBarButtons": [[*_ZOOM, "toImage"] if tools else ["toImage"]],
        "toImageButtonOptions": {"filename": name, "format": "svg"},
    }
    options: dict[str, Any] = {
        "key": workspace.current().key(f"chart-{name}"),
        "config": config,
        "height": figure.layout.height,
    }
    if not opens:
        st.plotly_chart(figure, **options)
        return
    for point in st.plotly_chart(figure, on_select="rerun", selection_mode="points", **options).selection.points[:1]:
        if shown := point.get("customdata"):
            follow(f"{opens}s", f"Open the {opens}", name, **{opens: shown["0" if isinstance(shown, dict) else 0]})


def table(
    frame: pd.DataFrame,
    name: str,
    columns: Mapping[str, Any],
    *,
    rows: int = 10,
    on_click: Callable[[int], None] | None = None,
) -> None:
    """The given columns, each with a label or a column's configuration, and a download of all rows.

    A column `member_id` is shown as the member's name, and brings when they were last seen. Counts get separators.
    """
    space = workspace.current()
    directory, has_members = space.analysis.directory, "member_id" in columns and space.analysis.has_messages
    if has_members and "last_seen" not in columns:
        last_seen = directory.times(space.analysis.presence["last_seen"].reindex(frame["member_id"]))
        frame = frame.assign(last_seen=last_seen.to_numpy())
        columns = {**columns, "last_seen": day("Last seen")}
    frame = frame[list(columns)].reset_index(drop=True)
    shown = _sorted_part(frame, name, columns) if len(frame) > SHOWN_ROWS else frame
    shown = shown.astype(dict.fromkeys(shown.select_dtypes("category"), "str"))
    if "member_id" in shown:
        shown["member_id"] = directory.labels(shown["member_id"])
    counts = {
        name: number(columns[name], "localized")
        for name in shown.select_dtypes("integer")
        if isinstance(columns[name], str)
    }
    event = st.dataframe(
        shown.reset_index(drop=True),
        hide_index=True,
        column_config={**columns, **counts},
        height=ROW_HEIGHT * (min(len(shown), rows) + 1) + 2,
        row_height=ROW_HEIGHT,
        placeholder="",
        key=space.key(f"table-{name}"),
        on_select="rerun",
        selection_mode="single-cell",
    )

    def whole() -> bytes:
        if "member_id" not in frame:
            return csv_bytes(frame)
        return csv_bytes(
            frame.assign(member_id=directory.ids(frame["member_id"]), name=directory.names(frame["member_id"]))
        )

    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            hints = [f"The first {len(shown):,} of {len(frame):,} in that order."] if len(shown) < len(frame) else []
            text.quiet(
                " ".join([*hints, "Click a member to open the profile."] if has_members and not on_click else hints)
            )
        help = f"All {len(frame):,} rows, for a spreadsheet."
        download("CSV", whole, f"{name.split(':')[0]}.csv", help, kind="tertiary", key=name)
    for row, column in ((shown.index[row], column) for row, column in event.selection.cells if row < len(shown)):
        if on_click:
            on_click(row)
        elif has_members and pd.notna(member_id := frame["member_id"][row]):
            label, cell = f"Open {directory.label(member_id)}", f"{name}-{column}"
            follow("members", label, cell, member=directory.ids([member_id])[0])


def _sorted_part(frame: pd.DataFrame, name: str, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The browser can sort only the rows that it is sent, so a long table is sorted here."""
    space = workspace.current()
    labels = {column: config if isinstance(config, str) else config["label"] for column, config in columns.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        help = f"Sorts all {len(frame):,} rows. A click on a heading sorts only those shown."
        by = st.selectbox(
            "Sort all rows by",
            list(labels),
            None,
            labels.__getitem__,
            key=space.key(f"sort-{name}"),
            help=help,
            width=240,
        )
        falling = st.toggle("Highest first", key=space.key(f"falling-{name}"), help="Reverse the order.")
    if by is None:
        return frame.iloc[:SHOWN_ROWS]
    values = pd.Series(space.analysis.directory.labels(frame[by]).str.casefold()) if by == "member_id" else frame[by]
    return frame.loc[values.sort_values(ascending=not falling, kind="stable").index[:SHOWN_ROWS]]


def download(
    label: str, make: Callable[[], bytes | str], file_name: str, help: str, kind: Any = "secondary", key: str = ""
) -> None:
    """The file is made when the button is pressed, on another thread, so `make` must not touch the page."""
    st.download_button(
        label,
        make,
        file_name,
        key=f"download-{key or file_name}",
        help=help,
        icon=":material/download:",
        type=kind,
        on_click="ignore",
    )


def number(label: str, form: str = "%.2f", help: str | None = None, width: int | None = None) -> Any:
    return st.column_config.NumberColumn(label, format=form, help=help, width=width)


def day(label: str, help: str | None = None) -> Any:
    return st.column_config.DatetimeColumn(label, format="YYYY-MM-DD", help=help, width=96)


def percent(label: str, help: str | None = None) -> Any:
    """For values from 0 to 100."""
    return number(label, "%.0f%%", help)


def share_bar(label: str, help: str | None = None) -> Any:
    return st.column_config.ProgressColumn(label, format="%.2f", min_value=0, max_value=1, help=help, color="#5B6EE1")
