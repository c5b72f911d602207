from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from pages.shared import gate


@pytest.fixture
def new_tab(monkeypatch):
    """Opens one more of the owner's tabs at each call."""
    monkeypatch.setattr(gate, "is_owner", lambda: True)
    st.cache_resource.clear()
    return lambda: AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=300)


@pytest.fixture
def app(new_tab):
    return new_tab()
