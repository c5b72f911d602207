import pytest

from pages.shared.opened import Opened
from socroles_core import analyze, library
from tests.builders import community_of
from tests.pages.visiting import PAGES
from tests.subjects.forums import forum


@pytest.mark.slow
def test_the_owner_renames_merges_hides_and_brings_back_a_subject(app, tmp_path):
    library.save_community(community_of(forum()), place := tmp_path / "club.socroles")
    space = app.run().session_state["workspace"]
    space.open(Opened.saved_at(place))
    first, second, *others = space.analysis.subjects.names

    def press(label):
        next(button for button in app.button if label in button.label).click().run()

    app.query_params["subject"] = first
    app.switch_page(PAGES["subjects"]).run().text_input[0].set_value("Ours").run()
    assert analyze(place).subjects.names == ["Ours", second, *others]
    assert second.split(",")[0].split()[0] in (place / "subjects.json").read_text()
    app.query_params["subject"] = second
    next(box for box in app.run().selectbox if box.label == "Merge into").set_value("Ours").run()
    press("Merge")
    assert space.analysis.subjects.names == ["Ours", *others]
    press("Hide")
    assert space.analysis.subjects.names == others
    app.session_state["tab"] = app.query_params["tab"] = "Settings"
    app.run()
    press("Ours")
    assert space.analysis.subjects.names == ["Ours", *others]
