"""The reading list, the model's controls and the rule table, as the owner and a visitor meet them."""

import pytest

from pages.classes import rule_editor
from pages.shared import gate
from pages.shared.opened import Opened
from pages.threads import model
from socroles_core import library
from socroles_core.features.tone import model_reading
from socroles_core.settings import Settings
from tests.builders import community_of, message
from tests.pages.visiting import PAGES, sent

pytestmark = pytest.mark.slow

TEXTS = ["How do I prune this?", "Nice work, Einstein.", "Shut up.", "Cut above a bud."]
ROWS = [message(str(n), "abc"[n % 3], 30 * n, thread_id="t", text=words) for n, words in enumerate(TEXTS)]


@pytest.fixture
def loaded(monkeypatch):
    """The names under which a stand-in for the model was loaded."""
    names = []

    class Sneers:
        version = "1"

        def __init__(self, name, output):
            names.append(name)

        def score(self, text):
            return 0.9 if "Einstein" in text else 0.0

    monkeypatch.setattr(model_reading, "Classifier", Sneers)
    return names


def open_in_place(app, first=None):
    """As the command opens an export that is not saved."""
    community = community_of(ROWS)
    opened = Opened(community, place=library.settings_place(community, [], first or Settings()))
    opened.refresh()
    app.session_state["workspace"].open(opened)


def to_read(app):
    app.switch_page(PAGES["threads"]).run()
    app.session_state["tab"] = app.query_params["tab"] = "To read"
    return app.run()


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    app.session_state["tab"] = app.query_params["tab"] = "To read"
    app.run()


def test_a_source_that_is_not_saved_keeps_its_verdicts_and_scores(app, loaded):
    open_in_place(app.run())
    press(to_read(app), "Start reading")
    model.current_run().thread.join()
    assert "Raised by the model" in sent(to_read(app))
    press(app, "Attack")
    open_in_place(app)
    entries = app.session_state["workspace"].analysis.to_read.entries
    assert entries["raised_by"].tolist() == ["rules", "model"]
    assert entries["verdict"].fillna(False).tolist() == [False, True]
    assert loaded == ["unitary/toxic-bert"]


def test_a_visitor_cannot_start_a_model_whatever_their_settings_say(app, loaded, monkeypatch):
    monkeypatch.setattr(gate, "is_owner", lambda: False)
    app.run().session_state["workspace"].keep(community_of(ROWS), Settings().changed({"tone.model": "some/model"}))
    labels = [button.label for button in to_read(app).button]
    assert "Not an attack" in labels and "Start reading" not in labels
    assert loaded == []


def test_the_rule_table_drops_an_edit_that_is_refused(app, monkeypatch):
    def untick_harsh(table, **options):
        keys.append(options["key"])
        rule_editor.st.session_state[options["key"]] = {}
        return table.assign(harsh=False) if options["key"] == keys[0] else table

    keys = []
    open_in_place(app.run())
    monkeypatch.setattr(rule_editor.st, "data_editor", untick_harsh)
    app.switch_page(PAGES["classes"]).run()
    app.session_state["tab"] = app.query_params["tab"] = "Rules"
    app.run()
    assert ["always harsh" in error.value for tab in app.tabs for error in tab.error] == [True]
    assert len(set(keys)) == 2
