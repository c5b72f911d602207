from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from pages.data import address
from pages.shared import gate, workspace
from pages.threads import model


@pytest.fixture
def new_tab(monkeypatch):
    """Opens one more of the owner's tabs at each call."""
    monkeypatch.setattr(gate, "is_owner", lambda: True)
    for kept in (workspace._owners_desk, workspace._published, address.jobs):
        kept.clear()  # all but the samples, whose analyses the tests share
    model.current_run.clear()
    return lambda: AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=300)


@pytest.fixture
def app(new_tab):
    return new_tab()
