"""Every tab of every page, without a browser, on the sample and on communities that lack most signals."""

from datetime import datetime

import pytest
from streamlit.testing.v1.element_tree import Block

from pages.classes import breakpoints, rule_editor
from pages.shared.opened import Opened
from socroles_core import View, analyze
from socroles_core.readers.documents import southern_women
from socroles_core.settings import Settings
from socroles_core.settings.classes import PAPER_RULES
from tests.builders import analysis_of, message
from tests.conftest import INPUTS
from tests.pages.visiting import visit_everything

THIN = {
    "one message": lambda: analysis_of([message("1", "ana")]),
    "no clock": lambda: analysis_of(
        [{"author_id": "abc"[day % 3], "created_at": datetime(2024, 1, day)} for day in range(1, 20)]
    ),
    "one tie": lambda: analysis_of([message("1", "ana", thread_id="t"), message("2", "ben", 30, thread_id="t")]),
    "documents": lambda: View(southern_women()),
}
TUNED = [
    {
        "sharing.pseudonyms": True,
        "sharing.harsh_names": "nowhere",
        "scope.merges": [["m1", "m2"]],
        "graph.threshold": 999,
    },
    {"roles.as_printed": True, "roles.c": 8, "window": "quarter", "classes.rules": [], "graph.strength": "affiliation"},
]


def check_everything(app, analysis):
    app.run().session_state["workspace"].open(Opened(analysis._unrestricted.community, analysis))
    for drawn, place in visit_everything(app):
        assert not drawn.exception, f"{place} failed; its traceback is in the captured log"
        assert not drawn.error, f"{place}: {drawn.error[0].value}"
        assert len(drawn.get("html")) > 2 or drawn.info or drawn.get("plotly_chart"), f"{place} is blank"
        if drawn.tabs:
            label = place.partition(": ")[2] or drawn.tabs[0].label
            (opened,) = (tab for tab in drawn.tabs if tab.label == label)
            assert [node for node in opened if not isinstance(node, Block)], f"the tab {label} of {place} is blank"


def test_every_page_draws_the_sample(app, sample):
    check_everything(app, sample)


@pytest.mark.slow
@pytest.mark.parametrize("changes", TUNED)
def test_every_page_draws_the_sample_under_other_settings(app, sample, changes):
    check_everything(app, sample.with_settings(changes))


@pytest.mark.slow
@pytest.mark.parametrize("name", THIN)
def test_every_page_has_something_to_say_of_a_thin_community(app, name):
    check_everything(app, THIN[name]())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["all-alike.csv", "slack-odd"])
def test_every_page_draws_a_hard_input(app, name):
    check_everything(app, analyze(INPUTS / "hard" / name))


@pytest.mark.parametrize("source", ["telegram", "tables/car-forum.csv", "tables/course-forum.csv"])
def test_every_page_draws_a_real_source_with_few_signals(app, real, source):
    check_everything(app, real(source))


def test_wrong_settings_are_refused_and_the_current_ones_stay(app):
    space = app.run().session_state["workspace"]
    space.update({"roles.c": 4})
    space.update({"roles.c": 3, "roles.m": 0.5, "window": "decade"})
    assert space.settings.roles.c == 4
    refusal = app.run().error[0].value
    assert all(word in refusal for word in ("above 1", "decade"))


@pytest.mark.parametrize(
    ("moved", "value", "expected"), [(0, 7, (7, 7, 7, 9)), (3, 2, (1, 2, 2, 2)), (1, 4, (1, 4, 5, 9))]
)
def test_a_breakpoint_pushes_its_neighbours(moved, value, expected):
    assert breakpoints.pushed((1, 3, 5, 9), moved, value) == expected


def test_the_rule_table_reads_back_as_the_rules_and_passes_over_a_row_being_typed():
    table = rule_editor.table_of(PAPER_RULES)
    table.loc[len(table)] = ["Unfinished", *[None] * 10, False]
    assert Settings().changed({"classes.rules": rule_editor.rules_in(table)}).classes.rules == PAPER_RULES
