"""What a person does in the dashboard. A step waits for what a person would look for, so a slow machine passes too."""

import re

from playwright.sync_api import expect

from benchmarks.browser import PATIENCE_MS, SOCROLES, serving, settled
from tests.browser.runs import running

ROW_HEIGHT = 35


def dashboard(home, *arguments):
    return serving([*SOCROLES, "--no-browser", *arguments], home)


def visit(page, server, path=""):
    page.goto(server.link(path))
    settled(page)


def switch(page, name):
    with running(page):
        page.get_by_test_id("stTopNavLink").filter(has_text=name).click()
    page.get_by_role("heading", name=name, level=1).wait_for()


def tab(page, name):
    with running(page):
        page.get_by_role("tab", name=name).click()


def upload(page, *files, place=0):
    with running(page):
        page.locator("input[type=file]").nth(place).set_input_files(files)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settled(page)


def button(page, name):
    return page.get_by_role("button", name=name).locator("visible=true").first


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return started.value.path()


def click_point(page, point):
    """A chart takes a click only on the point whose label it shows, and heeds the mouse only once it is drawn."""
    for step in range(PATIENCE_MS // 200):
        point.hover(force=True)
        box = point.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2 + step % 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(200)
        if page.locator(".hoverlayer .hovertext").count():
            break
    page.mouse.down()
    page.mouse.up()


def click_member(page):
    """Any dot of a live picture, found by where the pointer turns into a hand."""
    canvas = page.locator(".live canvas")
    expect(canvas).to_have_attribute("data-frames", re.compile(r"\d"))
    box = canvas.bounding_box()
    for step in range(100):
        page.mouse.move(box["x"] + box["width"] * (0.2 + step % 20 / 30), box["y"] + box["height"] * (0.3 + step / 250))
        if canvas.get_attribute("title"):
            break
    page.mouse.down()
    page.mouse.up()


def click_row(table, row, x):
    """A table is drawn on a canvas. It is ready once it has its hidden cells for screen readers."""
    expect(table.locator("td").first).to_be_attached()
    table.locator(".dvn-scroller").click(position={"x": x, "y": ROW_HEIGHT * (row + 1.5)})


def edit_cell(page, table, row, x, typed):
    click_row(table, row, x)
    expect(table.locator(f'td[id$="-{row}"]:focus')).to_be_attached()  # a key pressed sooner is lost
    page.keyboard.press("Enter")
    editor = page.locator("#portal textarea, #portal input")
    editor.fill(typed)
    with running(page):
        editor.press("Enter")


def words(page):
    return page.locator("body").text_content()
