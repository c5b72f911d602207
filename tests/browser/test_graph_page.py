"""The Graph page, in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.steps import choose, click_member, dashboard, tab, visit


def test_back_returns_to_the_chosen_neighbourhood(browser, page, sample, tmp_path):
    name = sample.directory.label(sample.graph.ties.member_ids[sample.graph.ties.degrees().argmax()])
    with dashboard(tmp_path) as server:
        visit(page, server, "graph")
        choose(page, "Neighbourhood of", name)
        neighbourhood, address = page.get_by_text(re.compile(r"[Tt]heir \d+ partners")), page.url
        expect(neighbourhood).to_be_visible()
        click_member(page)
        expect(page.get_by_text("Closest ties")).to_be_visible()
        page.go_back()
        expect(neighbourhood).to_be_visible()

        page.goto(address)
        expect(neighbourhood).to_be_visible()
        tab(page, "The paper's loop")
        page.get_by_text("3. After EM").click()
        expect(page.get_by_text("of EM.")).to_be_visible()
