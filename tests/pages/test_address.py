"""The Data page's field for a forum's address."""

import pytest

from pages.data import address
from pages.shared import gate
from socroles_core import library
from tests.connectors.stand_in import KEY, StandIn
from tests.pages.visiting import PAGES, sent

pytestmark = pytest.mark.slow

FIELD = "Fetch a Discourse forum by its address"


@pytest.fixture
def forum():
    with StandIn() as forum:
        for number in range(60):
            forum.write(1 + number // 4, 1 + number % 7)
        yield forum


def fetch(app, typed):
    for field in app.text_input:
        if field.label in typed:
            field.set_value(typed[field.label])
    next(button for button in app.button if button.label == "Fetch").click().run()
    for job in address.jobs():
        job.thread.join()
        app.run()
    assert not app.exception
    return app.session_state["workspace"]


def test_the_owner_fetches_a_forum_and_later_brings_it_up_to_date(app, forum):
    space = fetch(app.run().switch_page(PAGES["data"]).run(), {FIELD: forum.address})
    assert space.opened.source.size == 60
    forum.write(1, 2)
    assert fetch(app, {}).opened.source.size == 61
    assert "1 message added" in app.info[0].value
    assert len(library.entries()) == 1


def test_a_login_wall_asks_for_a_key_which_is_not_sent_back(app, forum, monkeypatch):
    monkeypatch.setenv("DISCOURSE_API_KEY", "of-another-forum")
    forum.login_required = True
    fetch(app.run().switch_page(PAGES["data"]).run(), {FIELD: forum.address})
    assert "Key and options" in app.error[0].value
    assert not any("Api-Key" in headers for _, headers in forum.requests)
    assert fetch(app, {"API key": KEY}).opened.source.size == 60
    assert KEY not in sent(app)


def test_a_visitor_has_no_field(app, monkeypatch):
    monkeypatch.setattr(gate, "is_owner", lambda: False)
    app.run().switch_page(PAGES["data"]).run()
    assert not app.exception
    assert FIELD not in sent(app)
