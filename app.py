"""The dashboard's navigation and shell. Run it with `socroles`, or with `streamlit run app.py`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.shared.gate import Gate

HERE = Path(__file__).parent


def main() -> None:
    from pages.shared import shell  # first, so that it waits for `loading_ahead`
    from socroles_core import live
    from socroles_core.charts.labels import crowding_script

    st.set_page_config(page_icon=HERE / "assets" / "icon.svg", layout="wide")
    st.logo(HERE / "assets" / "logo.svg", size="large")
    st.html(HERE / "assets" / "style.css")
    st.html(f"<style>{live.style()}</style>")
    navigation_script = (HERE / "assets" / "navigation.js").read_text(encoding="utf-8")
    st.html(f"<script>{navigation_script}{crowding_script()}</script>", unsafe_allow_javascript=True)
    pages = [
        st.Page(
            HERE / "pages" / name / "page.py",
            url_path=name,
            title=name.capitalize(),
            icon=f":material/{icon}:",
            default=name == "overview",
        )
        for name, icon in (
            ("overview", "space_dashboard"),
            ("threads", "forum"),
            ("subjects", "topic"),
            ("members", "group"),
            ("roles", "bubble_chart"),
            ("changes", "timeline"),
            ("graph", "hub"),
            ("classes", "tune"),
            ("data", "upload_file"),
        )
    ]
    shell.run(st.navigation(pages, position="top"))


@asynccontextmanager
async def loading_ahead(_: st.App) -> AsyncIterator[None]:
    """pandas and the rest load while the browser starts."""
    threading.Thread(target=import_module, args=("pages.shared.shell",)).start()
    yield


app = st.App(main, lifespan=loading_ahead, middleware=[Middleware(Gate)])
