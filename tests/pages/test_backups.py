"""A backup that is dropped on the Data page."""

import pytest

from pages.data import intake
from tests.pages.test_keeping import drop
from tests.pages.visiting import PAGES, sent
from tests.readers.backups.forums import statements
from tests.readers.backups.test_choosing import HOME_MADE, tables_of
from tests.readers.backups.test_sections import BOARDS

pytestmark = pytest.mark.slow


def test_a_known_backup_is_not_kept_once_it_is_read(app):
    space = app.run().session_state["workspace"]
    drop(space, statements(tables_of("phpBB")), name="board.sql")
    assert space.analysis.activity.totals.messages == 2
    assert intake.latest(space).files._content.closed
    assert "has been deleted again" in sent(app.switch_page(PAGES["data"]).run())


def test_an_unknown_database_is_mapped_on_the_page_which_shows_no_secret(app):
    def chosen(choices):
        for widget in [*app.multiselect, *app.selectbox]:
            if widget.label in choices:
                widget.set_value(choices.pop(widget.label))
        assert not choices
        next(button for button in app.button if button.label == "Read again").click().run()
        assert not any(secret in sent(app) for secret in ("SECRET", "wer_ip", "passwd"))

    space = app.run().session_state["workspace"]
    drop(space, statements(HOME_MADE), name="forum.sql")
    app.switch_page(PAGES["data"]).run()
    chosen({"Tables to read": ["entries"]})
    chosen({"Author (needed)": "wer", "Time (needed)": "wann"})
    assert space.analysis.activity.totals.messages == 2


def test_the_page_asks_which_sections_are_public(app):
    space = app.run().session_state["workspace"]
    drop(space, statements(BOARDS), name="forum.sql")
    app.switch_page(PAGES["data"]).run()
    assert "which of its sections are public" in sent(app)
    (sections,) = (widget for widget in app.multiselect if "public sections" in widget.label)
    assert sections.options == ["General", "Staff"]
    sections.set_value(["x_posts:General"])
    next(button for button in app.button if button.label == "Read again").click().run()
    assert space.analysis.activity.totals.messages == 1
    assert space.settings.tables == ("x_posts:General",)
