"""Charts, tables and links, in all of which a click on a member opens the profile."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.shared import text, workspace
from socroles_core.export import csv_bytes

PROFILE = text.page("members")
SHOWN_ROWS = 500
ROW_HEIGHT = 35
_TOOLS = {"displaylogo": False, "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d", "toImage"]]}


def open_profile(shown_id: str) -> None:
    st.switch_page(PROFILE, query_params={"member": shown_id})


def member_link(member_id: str) -> None:
    directory = workspace.current().analysis.directory
    st.page_link(
        PROFILE, label=text.escaped(directory.label(member_id)), query_params={"member": directory.ids([member_id])[0]}
    )


def chart(figure: go.Figure, name: str, *, opens_profiles: bool = False, tools: bool = False) -> None:
    config = {**_TOOLS, "toImageButtonOptions": {"filename": name, "scale": 2}} if tools else {"displayModeBar": False}
    options: dict[str, Any] = {
        "key": workspace.current().key(f"chart-{name}"),
        "config": config,
        "height": figure.layout.height,
    }
    if not opens_profiles:
        st.plotly_chart(figure, **options)
        return
    for point in st.plotly_chart(figure, on_select="rerun", selection_mode="points", **options).selection.points:
        if shown := point.get("customdata"):
            open_profile(shown["0"] if isinstance(shown, dict) else shown[0])


def table(
    frame: pd.DataFrame,
    name: str,
    columns: Mapping[str, Any],
    *,
    rows: int = 10,
    on_click: Callable[[int], None] | None = None,
) -> None:
    """The given columns, each with a label or a column's configuration, and a download of all rows.

    A column `member_id` is shown as the member's name.
    """
    space = workspace.current()
    directory, frame = space.analysis.directory, frame[list(columns)]
    shown = frame.iloc[:SHOWN_ROWS].reset_index(drop=True)
    shown = shown.astype(dict.fromkeys(shown.select_dtypes("category"), "str"))
    member_ids = shown.get("member_id") if space.analysis.has_messages else None
    if "member_id" in shown:
        shown["member_id"] = directory.labels(shown["member_id"])
    event = st.dataframe(
        shown,
        hide_index=True,
        column_config=columns,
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
            cut = f"The first {SHOWN_ROWS} of {len(frame):,}. " * (len(frame) > SHOWN_ROWS)
            text.quiet(cut + "Click a member to open the profile." * (member_ids is not None))
        download(
            "CSV",
            whole,
            f"{name.split(':')[0]}.csv",
            f"All {len(frame):,} rows, for a spreadsheet.",
            kind="tertiary",
            key=name,
        )
    for row, _ in event.selection.cells:
        if on_click:
            on_click(row)
        elif member_ids is not None and row < len(shown):
            open_profile(directory.ids([member_ids[row]])[0])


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


def share_bar(label: str, help: str | None = None) -> Any:
    return st.column_config.ProgressColumn(label, format="%.2f", min_value=0, max_value=1, help=help, color="#5B6EE1")
