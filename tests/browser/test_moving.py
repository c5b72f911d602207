"""Each live control is dragged, and what it shows in the middle of the drag is checked against the core."""

import re

import numpy as np
import pytest
from lxml import etree
from playwright.sync_api import expect

from benchmarks.browser import container, drag_to, drawn, settled
from socroles_core import analyze
from socroles_core.export import report_html
from tests.browser.runs import running
from tests.browser.steps import button, dashboard, download, switch, visit


@pytest.fixture
def server(browser, tmp_path):
    with dashboard(tmp_path) as server:
        yield server


def value_of(slider):
    return float(slider.get_attribute("aria-valuetext").replace(",", ""))


def test_ties_follow_the_threshold_while_it_is_held_and_it_stands_after_release(server, page, sample):
    visit(page, server, "graph")
    slider, canvas = page.get_by_role("slider", name="Threshold"), page.locator(".live canvas")
    drag_to(page, slider, 0.15)
    kept = int((sample.graph.ties.strength >= value_of(slider)).sum())
    assert kept > 1.5 * sample.graph.kept.sum()
    expect(canvas).to_have_attribute("data-ties", str(kept))
    expect(page.get_by_text(f"{kept:,} of {len(sample.graph.ties):,} ties")).to_be_visible()
    expect(page.get_by_role("button", name="Back to")).to_have_count(0)
    with running(page):
        page.mouse.up()
    expect(button(page, "Back to")).to_be_visible()
    page.reload()
    expect(canvas).to_have_attribute("data-ties", str(kept))
    picture = etree.parse(download(page, "SVG"))
    lines = sum(path.get("d").count("M") for path in picture.iterfind(".//{*}path"))
    assert lines == kept + len(sample.layout().marked)
    assert download(page, "PNG").read_bytes().startswith(b"\x89PNG")


def places_in(page):
    return {(dot.get("cx"), dot.get("cy")) for dot in etree.parse(download(page, "SVG")).iterfind(".//{*}g/{*}circle")}


def test_dots_hold_still_while_the_threshold_moves(server, page):
    visit(page, server, "graph")
    places, before = places_in(page), drawn(page, "network")
    drag_to(page, page.get_by_role("slider", name="Threshold"), 0.15)
    with running(page):
        page.mouse.up()
    assert drawn(page, "network") != before
    assert len(places) > 100 and places_in(page) >= places


def test_nearly_all_of_les_miserables_are_labelled(page, shared, tmp_path):
    chapters, characters = (shared / "data" / "documents" / name for name in ("les-miserables.csv", "characters.csv"))
    graph = analyze(chapters, actors=characters).graph
    with dashboard(tmp_path, chapters, f"--actors={characters}") as server:
        visit(page, server, "graph")
        labels = {text.text for text in etree.parse(download(page, "SVG")).iterfind(".//{*}text[@paint-order]")}
    tied = set(graph.ties.member_ids[graph.ties.degrees(graph.kept) > 0])
    assert len(labels & tied) >= 0.9 * len(tied)


@pytest.mark.parametrize("by", ["slider", "corner"])
def test_class_sizes_follow_a_breakpoint_while_it_is_held(server, page, sample, by):
    visit(page, server, "classes")
    slider = page.get_by_role("slider", name="Low until")
    if by == "slider":
        drag_to(page, slider, 0.02)
    else:
        box = page.locator('[class*="chart-terms"] .scatterlayer .point').first.bounding_box()
        page.mouse.move(box["x"] + 7, box["y"] + 7)
        page.mouse.down()
        page.mouse.move(box["x"] - 70, box["y"] + 7, steps=5)
    points = [value_of(slider), *sample.classes.breakpoints["activeness"][1:]]
    sizes = sample.with_settings({"classes.terms.activeness": points}).classes.sizes
    assert sizes["Activist"] != sample.classes.sizes["Activist"]
    expect(page.locator(container("class-sizes"))).to_contain_text(f"active of {sizes['Activist']}")
    with running(page):
        page.mouse.up()
    expect(page.get_by_text(re.compile(r"^[1-9]\d* members changed class"))).to_be_visible()


def test_cards_follow_c_while_it_is_held_and_what_stands_is_the_commands_fit(server, page, sample):
    visit(page, server, "roles")
    with running(page):
        button(page, "Pin this fit").click()
    slider, cards = page.get_by_role("slider", name="Number of roles"), page.locator(".lead:has(.dot)")
    drag_to(page, slider, 0.1)
    expect(cards).to_have_count(3)
    expect(page.get_by_text(re.compile("merged into"))).to_be_visible()
    with running(page):
        page.mouse.up()
    before = drawn(page, "role-map")
    drag_to(page, fuzziness := page.get_by_role("slider", name="Fuzziness"), 0.3)
    page.wait_for_timeout(2_000)
    assert drawn(page, "role-map") != before
    with running(page):
        page.mouse.up()
    roles = sample.with_settings({"roles.c": 3, "roles.m": value_of(fuzziness)}).roles
    expect(cards).to_have_text([f"{name} {share:.0%}" for name, share in zip(roles.names, roles.shares, strict=True)])


def test_play_glides_pauses_and_does_not_start_again_on_return(server, page, sample):
    visit(page, server, "roles")
    time, canvas = page.get_by_role("slider", name="Time"), page.locator(".live canvas")
    button(page, "Play").click()
    expect(page.locator(".when")).to_have_text("March 2023")
    assert int(canvas.get_attribute("data-frames")) > 20
    button(page, "Pause").click()
    win = int(time.input_value())
    expect(canvas).to_have_attribute("data-dots", str((sample.features.keys["win"] == win).sum()))
    button(page, "Play").click()
    switch(page, "Graph")
    switch(page, "Roles")
    page.wait_for_timeout(1_500)
    expect(time).to_have_attribute("aria-valuetext", "All time")


def test_with_reduced_motion_play_shows_whole_windows_only(server, page, sample):
    page.emulate_media(reduced_motion="reduce")
    visit(page, server, "roles")
    button(page, "Play").click()
    sizes, seen = np.bincount(sample.features.keys["win"]), set()
    for _ in range(15):
        page.wait_for_timeout(150)
        seen.add(int(page.locator(".live canvas").get_attribute("data-dots")))
    assert len(seen) > 1 and seen <= set(sizes[:8])


def test_a_member_is_found_and_opened_by_keyboard_also_in_full_screen(server, page, sample):
    visit(page, server, "graph")
    button(page, "Full screen").click()
    expect(page.locator(".live:fullscreen").get_by_role("slider", name="Threshold")).to_be_visible()
    with running(page):
        page.get_by_label("Colour by").select_option("Role")
    expect(page.locator(".live:fullscreen .legend")).to_contain_text(sample.roles.names[0])
    name = sample.members["name"].iloc[sample.layout().members[0]]
    page.get_by_role("searchbox", name="Find a member").fill(name.lower())
    page.locator(".live canvas").press("Enter")
    expect(page.locator(".large")).to_have_text(name)
    settled(page)


def test_the_reports_pictures_play_offline(page, sample, tmp_path):
    (report := tmp_path / "report.html").write_text(report_html(sample), encoding="utf-8")
    page.goto(report.as_uri())
    graph = page.locator(".live").last
    expect(graph.locator("canvas")).to_have_attribute("data-ties", str(sample.graph.kept.sum()))
    for picture in page.locator(".live").all():
        picture.get_by_role("button", name="Play").click()
        expect(picture.locator(".when")).to_have_text("February 2023")
