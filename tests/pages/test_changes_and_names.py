"""The pattern in the address, and the user's role names, without a browser."""

from pathlib import Path

import pytest

from pages.shared.opened import Opened

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture
def open_changes(app):
    def opened(analysis, **address):
        app.run().session_state["workspace"].open(Opened(analysis.community, analysis))
        app.switch_page(ROOT / "pages" / "changes" / "page.py")
        app.query_params.update(address)
        assert not app.run().exception
        return app

    return opened


def words(drawn):
    return " ".join(element.proto.body for element in drawn.get("html"))


def test_the_address_opens_its_pattern_even_among_departures_that_chance_explains(open_changes, sample):
    patterns = sample.patterns
    row = patterns.table.query("kind == 'departure' and not beyond_chance").index[2]
    drawn = open_changes(sample, pattern=patterns.keys[row])
    assert patterns.table.loc[row, "sentence"] in words(drawn)
    assert len(drawn.dataframe[1].value) == patterns.table.loc[row, "members"]


def test_a_pattern_that_is_gone_shows_nobody(open_changes, sample):
    drawn = open_changes(sample, pattern="unknown")
    assert "not found under these settings" in words(drawn)
    assert len(drawn.dataframe) == 1


def test_names_that_are_lost_or_hidden_are_mentioned(open_changes, sample):
    member = sample.directory.names(sample.members.index)[0]
    names = [{"name": "Giants", "profile": {"messages": 9}}, *sample.roles.renamed({0: f"Friends of {member}"})]
    community, analysis = sample.community, sample.with_settings({"roles.names": names})
    drawn = open_changes(analysis)
    assert "Giants" in drawn.warning[0].value
    drawn.session_state["workspace"].open(Opened(community, analysis.with_settings({"sharing.pseudonyms": True})))
    assert "Pseudonyms hide 1 role name" in drawn.run().info[0].value


def test_a_name_that_is_given_again_ends_its_warning(app, sample):
    def name_the_first_role():
        app.session_state["tab"] = app.query_params["tab"] = "Rename"
        next(field for field in app.run().text_input if field.label == "Role 1").set_value("Experts")
        app.session_state["tab"] = app.query_params["tab"] = "Rename"
        return app.run()

    app.run().session_state["workspace"].open(Opened(sample.community, sample))
    said = words(app.switch_page(ROOT / "pages" / "roles" / "page.py").run())
    assert all(name in said.partition("refits on resampled members")[2] for name in sample.roles.names)
    name_the_first_role().session_state["workspace"].update({"roles.c": 2})
    assert "Experts" in app.run().warning[0].value
    assert not name_the_first_role().warning
    assert "Experts" in words(app)
