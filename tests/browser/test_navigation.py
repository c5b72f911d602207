"""Moving about the dashboard: Back, the top bar, the keyboard and small screens."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import settled
from tests.browser.layout import LAPTOP, faults_on_a_phone
from tests.browser.runs import running
from tests.browser.steps import button, click_member, click_row, dashboard, switch, tab, visit


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("navigation")) as server:
        yield server


def test_one_step_back_from_a_profile_is_the_graph_with_its_tab(server, page):
    visit(page, server, "graph")
    tab(page, "Subgroups")
    address = page.url
    click_member(page)
    expect(page.get_by_text("Why this class")).to_be_visible()
    settled(page)
    page.go_back()
    expect(page.get_by_role("tab", name="Subgroups")).to_have_attribute("aria-selected", "true")
    settled(page)
    assert page.url == address


def test_a_tie_opens_the_next_profile_at_its_top_and_the_top_bar_leads_back_to_all(server, page):
    visit(page, server, "members")
    click_row(page.get_by_test_id("stDataFrame"), 0, 110)
    expect(page.get_by_text("number 1 of 400")).to_be_visible()
    settled(page)
    first = page.locator(".large").text_content()
    page.get_by_test_id("stDataFrame").last.scroll_into_view_if_needed()
    click_row(page.get_by_test_id("stDataFrame").last, 0, 40)
    expect(page.locator(".large")).not_to_have_text(first)
    settled(page)
    expect(page.locator(".large")).to_be_in_viewport()
    switch(page, "Members")
    expect(page.get_by_text("Active now", exact=True)).to_be_visible()


def test_tabbing_into_a_table_opens_nothing_but_offers_a_link(server, page):
    visit(page, server, "members")
    expect(page.get_by_test_id("stDataFrame").locator("td").first).to_be_attached()
    with running(page):
        page.keyboard.press("Tab")
        page.get_by_test_id("stDataFrame").locator("canvas").first.focus()
    expect(page.get_by_role("link", name=re.compile("Open "))).to_be_visible()
    assert "member=" not in page.url


@pytest.mark.parametrize("path", ["subjects", "roles", "graph"])
def test_the_main_picture_fits_a_laptop_and_stays_legible_on_a_phone(server, page, path):
    page.set_viewport_size(LAPTOP)
    visit(page, server, path)
    picture = page.locator(".live canvas, .js-plotly-plot").first.bounding_box()
    assert picture["y"] + picture["height"] <= LAPTOP["height"]
    assert faults_on_a_phone(page) == []


def test_back_finds_the_members_sorted_and_the_overview_at_its_place(server, page):
    visit(page, server, "members")
    table = page.get_by_test_id("stDataFrame").first
    first_cell = table.locator("td").first
    expect(first_cell).to_have_text("1")
    click_row(table, -1, 110)  # the heading "Member"
    expect(first_cell).not_to_have_text("1")
    rank = first_cell.text_content()
    click_row(table, 0, 110)
    expect(page.get_by_text(f"number {rank} of 400")).to_be_visible()
    expect(table).not_to_be_in_viewport()
    settled(page)
    page.go_back()
    expect(table).to_be_in_viewport()
    expect(first_cell).to_have_text(rank)

    switch(page, "Overview")
    link = page.locator("[data-testid=stColumn]", has_text="Could moderate").get_by_role("link").first
    link.click()
    expect(page.get_by_text("Why this class")).to_be_visible()
    settled(page)
    page.go_back()
    expect(link).to_be_in_viewport()


def test_the_note_is_copied_with_one_click(server, page):
    page.context.grant_permissions(["clipboard-read"])
    visit(page, server)
    button(page, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("# Allotment Talk (simulated): December 2024\n\n")
