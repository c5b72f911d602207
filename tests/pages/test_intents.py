"""The owner's one-click corrections, and a community that an update has emptied."""

import pytest

from socroles_core import library
from tests.builders import batch_of, community_of, message
from tests.features.test_spam import forum, signing_up
from tests.pages.visiting import PAGES, sent


def opened(app, community):
    library.save_community(community, place := library.new_place("club"))
    app.run().session_state["workspace"].open_saved(place)
    return place


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()


@pytest.mark.slow
def test_the_overview_shows_the_spam_and_one_click_brings_an_account_back(app):
    place = opened(app, forum(signing_up()).community)
    app.session_state["spam"] = True
    assert "Set aside as spam" in sent(app.run()) and "essay writing" in sent(app)
    assert "Cover them." in sent(app)  # a quotation beside a name
    app.session_state["spam"] = True
    press(app, "Not spam")
    assert library.saved_settings(place).scope.not_spam == ("new5",)


@pytest.mark.slow
def test_one_click_moves_a_thread_to_or_from_those_that_wait(app):
    opened(app, community_of([message("1", "ana", kind="thread", text="Here is the new planner.")]))
    app.switch_page(PAGES["threads"]).run()
    for label, waiting in (("Mark as a question", 1), ("Mark as no question", 0)):
        press(app, label)
        assert len(app.session_state["workspace"].analysis.waiting.threads) == waiting


def test_an_emptied_community_says_so_on_every_page_and_can_be_filled_again(app):
    saved = community_of([message("1", "ana", thread_id="t")])
    opened(app, batch_of([], retractions=[{"thread_id": "t"}]).update_of(saved).community)
    for name, page in PAGES.items():
        assert not app.switch_page(page).run().exception, name
        assert "holds no messages" in sent(app), name
    assert any("Update the open" in toggle.label for toggle in app.switch_page(PAGES["data"]).run().toggle)
