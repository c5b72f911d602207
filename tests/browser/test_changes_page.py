"""The chosen pattern, through Back and another window."""

import re

from playwright.sync_api import expect

from benchmarks.browser import settled
from tests.browser.runs import running
from tests.browser.steps import choose, click_row, dashboard, visit


def test_a_pattern_is_kept_by_back_and_never_lends_its_place_to_another(browser, tmp_path, page):
    with dashboard(tmp_path) as server:
        visit(page, server, "changes")
        tables, sentence = page.get_by_test_id("stDataFrame"), page.locator(".quiet", has_text=re.compile("^First "))
        first = sentence.text_content()
        with running(page):
            click_row(tables.first, 1, 100)
        second = sentence.text_content()
        assert second != first

        click_row(tables.nth(1), 0, 40)
        page.get_by_role("heading", name="Members", level=1).wait_for()
        settled(page)
        page.go_back()
        expect(sentence).to_have_text(second)

        choose(page, "Window", "By year")
        expect(page.get_by_role("combobox", name="Window")).to_have_value("By year (2)")
        expect(sentence.filter(has_not_text=second)).to_have_count(0)
