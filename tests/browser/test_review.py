"""The monthly review, in a real browser."""

import re

from playwright.sync_api import expect

from benchmarks.browser import settled
from tests.browser.runs import running
from tests.browser.steps import button, choose, dashboard, switch, visit


def test_a_finding_leads_to_its_evidence_and_back_returns_to_where_one_was(browser, page, tmp_path):
    with dashboard(tmp_path) as server:
        visit(page, server)
        expect(page.locator(".finding")).to_contain_text("fallen silent")
        choose(page, "Length of the period", "Quarter")
        expect(page.locator(".figure").first).to_contain_text("in 2023-Q4")
        choose(page, "Length of the period", "Month")

        page.get_by_role("link", name="Who is waiting").click()
        heading = page.get_by_text(re.compile("waiting for an answer$"))
        expect(heading).to_be_visible()
        settled(page)
        page.get_by_role("tabpanel").get_by_test_id("stPageLink").first.get_by_role("link").click()
        expect(page.locator(".words").first).to_be_visible()
        settled(page)
        page.go_back()
        expect(heading).to_be_visible()

        switch(page, "Overview")
        page.locator("[data-testid=stColumn]", has_text="Win back").get_by_role("link").first.click()
        expect(page.get_by_text("On the list “Win back”")).to_be_visible()
        expect(page.get_by_text(re.compile("^Formerly"))).not_to_have_count(0)
        with running(page):
            button(page, "Mark reviewed").click()
        expect(page.get_by_text("Reviewed, and set aside.")).to_be_visible()

        switch(page, "Members")
        expect(page.get_by_text("Active now", exact=True)).to_be_visible()
