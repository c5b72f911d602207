"""Stored settings that no longer fit their community are set aside with a word, and lock nothing."""

import pytest

from pages.shared.opened import Opened
from socroles_core import SocrolesError, View, library
from socroles_core.settings import Settings
from tests.builders import community_of, message
from tests.pages.visiting import PAGES, visit_everything

ROWS = [
    message(str(n), "abcd"[n % 4], 24 * 60 * n, thread_id=f"t{n // 3}", section=f"Bed {n // 3 % 2}", text="Rhubarb")
    for n in range(40)
]
LAPSED = {
    "scope.sections": ["Renamed since"],
    "scope.start": "2040-01-01",
    "scope.end": "2001-01-01",
    "scope.left_out": list("abcd"),
    "window": "day",
    "review.period": "1999-W10",
}


@pytest.fixture(scope="module")
def community():
    return community_of(ROWS)


def opened(app, community, changes):
    library.save_community(community, place := library.new_place("club"), Settings().changed(changes))
    app.run().session_state["workspace"].open_saved(place)
    return place


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize("name", LAPSED)
def test_only_the_setting_that_no_longer_applies_is_set_aside(community, name):
    view = View(community).with_settings({"scope.merges": [["a", "b"]], name: LAPSED[name]}).without_lapsed()
    assert list(view.lapsed) == [name]
    assert view.settings == Settings().changed({"scope.merges": [["a", "b"]]})
    assert view.review.period


def test_the_report_tells_of_a_lapsed_setting_and_one_given_just_now_stays_an_error(community):
    stored = Settings().changed({"scope.sections": ["Renamed since"]})
    report = View(community, stored).without_lapsed(stored).for_report()
    assert str(report.notes[0]).startswith("scope.sections: this setting no longer applies")
    with pytest.raises(SocrolesError, match="none of these sections"):
        View(community, stored).without_lapsed(Settings()).check()


def test_the_public_is_never_shown_more_because_a_setting_lapsed(community):
    public = View(community).with_settings({"scope.sections": ["Renamed since"]}).for_public()
    with pytest.raises(SocrolesError, match="none of these sections"):
        public.without_lapsed().check()


@pytest.mark.slow
def test_a_lapsed_section_is_named_on_the_page_and_kept_until_it_is_removed(app, community):
    place = opened(app, community, {"scope.sections": ["Renamed since"]})
    app.switch_page(PAGES["data"]).run()
    assert (len(app.error), len(app.tabs)) == (0, 5)
    assert "no longer applies" in app.warning[0].value
    app.session_state["workspace"].update({"seed": 3})
    assert library.saved_settings(place) == Settings().changed({"seed": 3, "scope.sections": ["Renamed since"]})
    press(app.run(), "Remove this setting")
    assert (len(app.warning), library.saved_settings(place)) == (0, Settings().changed(seed=3))


def test_data_keeps_the_switch_that_brings_back_a_community_of_bots(app):
    bots = community_of(ROWS, [{"member_id": name, "is_bot": True} for name in "abcd"])
    app.run().session_state["workspace"].open(Opened(bots))
    app.session_state["tab"] = app.query_params["tab"] = "Narrow and merge"
    app.switch_page(PAGES["data"]).run()
    assert "nobody to analyse" in app.error[0].value
    next(toggle for toggle in app.toggle if toggle.label == "Analyse bots too").set_value(True).run()
    assert not app.error


@pytest.mark.parametrize("content", ["", "\ufeff \n# nothing\n", None])
def test_an_emptied_settings_file_is_told_of_once(community, content, caplog):
    library.save_community(community, place := library.new_place("club"))
    library.saved_settings(place)
    assert caplog.messages == []
    file = place / "settings.toml"
    file.unlink() if content is None else file.write_text(content, encoding="utf-8")
    assert library.saved_settings(place) == library.saved_settings(place) == Settings()
    [warning] = caplog.messages
    assert warning.startswith("club.socroles/settings.toml is empty or missing")


def test_the_page_warns_of_an_emptied_settings_file_until_the_defaults_are_kept(app, community):
    place = opened(app, community, {"scope.left_out": ["a"]})
    (place / "settings.toml").write_text("")
    app.switch_page(PAGES["data"]).run()
    assert "is empty or missing" in app.warning[0].value
    press(app, "Keep the defaults")
    assert not app.warning


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {name: value for name, value in LAPSED.items() if name != "scope.end"},
        {
            "scope.sections": ["Bed 0", "Renamed since"],
            "scope.left_out": ["gone"],
            "scope.merges": [["lost", "a"], ["x", "y"]],
            "roles.c": 12,
            "review.subjects": "tag",
            "graph.threshold": 1e6,
            "graph.period": {"start": "2040-01-01"},
            "advice.reviewed": [{"shortlist": "rising", "member_id": "gone", "through": "2024-01-01T00:00"}],
            "advice.span_days": 365,
        },
        {"review.subjects": "tag", "graph.threshold": 1e6, "roles.c": 12, "roles.fitting": "per-window"},
        {"graph.strength": "affiliation", "graph.affiliation": "section", "graph.method": "paper", "graph.K": 9},
    ],
)
def test_no_stored_setting_locks_a_page(app, community, changes):
    opened(app, community, changes)
    for drawn, place in visit_everything(app):
        assert not [*drawn.exception, *drawn.error], place
