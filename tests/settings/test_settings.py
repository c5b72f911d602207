from datetime import datetime

import pytest

from socroles_core.errors import SettingsError
from socroles_core.settings import Settings, assignments, from_toml, to_toml


def test_every_kind_of_setting_survives_a_file():
    settings = Settings().changed(
        {
            "window": "week",
            "map": {"members.name": 'Nick "name"'},
            "scope.start": "2024-02-01",
            "scope.merges": [["007", "7"]],
            "roles.names": [{"name": "Ünï", "profile": {"messages": 1.5}}],
            "classes.terms.loyalty": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8],
            "classes.rules": [{"name": "Pollster", "when": {"polls": ["high"]}}],
            "advice.reviewed": [
                {"shortlist": "attention", "member_id": "null", "through": datetime(2024, 1, 1, 1, 1, 1, 5)}
            ],
            "lexicon": {"schön": 2, "auto": -1},
        }
    )
    assert from_toml(to_toml(settings, {"version": "0"})) == settings


def test_a_calibrated_value_is_auto_until_edited():
    assert 'threshold = "auto"' in to_toml(Settings())
    assert Settings().changed({"graph.threshold": 2}).changed({"graph.threshold": "auto"}) == Settings()


def test_a_file_with_mistakes_is_refused_with_all_of_them():
    with pytest.raises(SettingsError) as refusal:
        from_toml(
            """window = "fortnight"
            [roles]
            m = 1
            colour = 3
            [classes.terms]
            activeness = [5, 3, 8, 9]
            [[classes.rules]]
            name = "Fan"
            when = {loyalty = ["huge"]}"""
        )
    places = {problem.about for problem in refusal.value.problems}
    assert places == {"window", "roles.m", "roles.colour", "classes.terms.activeness", "classes.rules.1.when.loyalty.1"}


@pytest.mark.parametrize("pair", ["roles.c=1", "roles.m=nan", "seed=-1", "window.x=1", "graph.threshold=inf", "roles"])
def test_a_wrong_change_names_its_setting(pair):
    with pytest.raises(SettingsError, match=pair.partition("=")[0]):
        Settings().changed(assignments([pair]))


def test_a_file_saved_by_windows_opens():
    assert from_toml(b"\xef\xbb\xbf[roles]\r\nc = 4\r\n").roles.c == 4


def test_a_rule_named_flamer_cannot_be_made_mild():
    rules = [{"name": " flamer", "when": {"activeness": ["high"]}, "harsh": False}]
    assert Settings().changed({"classes.rules": rules}).classes.rules[0].harsh
