"""The owner's journeys, in a real browser."""

import json
import re
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.browser import SOCROLES, container, drawn, nudge, settled
from tests.browser.layout import faults_on_a_phone
from tests.browser.runs import running
from tests.browser.steps import (
    button,
    choose,
    click_member,
    click_point,
    click_row,
    dashboard,
    download,
    edit_cell,
    switch,
    tab,
    upload,
    visit,
    words,
)

PAGES = ("Threads", "Subjects", "Members", "Roles", "Changes", "Graph", "Classes", "Data", "Overview")
ODD_NAMES = [
    "<img src=http://127.0.0.1:9/a.png onerror=alert(1)>",
    "![x](http://127.0.0.1:9/b.png)",
    "=1+2",
    "**b** :smile: $x$ -> y",
]


@pytest.fixture
def server(browser, tmp_path):
    with dashboard(tmp_path) as server:
        yield server


def slider(page, name):
    return page.get_by_role("slider", name=name)


def test_each_kind_of_slider_changes_the_result_and_lasts_through_a_page_switch_and_a_reload(server, page):
    visit(page, server, "roles")  # a cold deep link
    nudge(page, slider(page, "Number of roles, c"), "role-map", "ArrowLeft")
    nudge(page, slider(page, "Fuzziness, m"), "role-map")
    settled(page)
    tuned = drawn(page, "role-map")

    switch(page, "Changes")  # a control that is drawn anew, or late, shows its setting and not a default
    expect(page.get_by_role("combobox", name="Window")).to_have_value("By month (24)")
    button(page, "Search settings").click()
    expect(page.get_by_role("checkbox", name="Closed patterns only")).to_be_checked()
    page.keyboard.press("Escape")

    switch(page, "Graph")
    kept = page.get_by_text(re.compile(r"^[\d,]+ of [\d,]+ ties$"))
    before = kept.text_content()
    nudge(page, slider(page, "Threshold"), "network", "PageUp")
    expect(page.get_by_text("Set by hand")).to_be_visible()
    settled(page)
    assert int(kept.text_content().split()[0]) < int(before.split()[0])

    switch(page, "Classes")
    nudge(page, slider(page, "Low until"), "class-sizes", "End")
    expect(page.get_by_text(re.compile(r"^[1-9]\d+ members changed class"))).to_be_visible()
    tab(page, "Usefulness")
    nudge(page, slider(page, "Weight of Creativeness"), "core", "End")

    switch(page, "Roles")
    assert drawn(page, "role-map") == tuned
    page.reload()
    settled(page)
    assert drawn(page, "role-map") == tuned


def test_a_click_on_a_member_anywhere_opens_the_profile(server, page):
    profile = page.get_by_text("Why this class")
    visit(page, server)
    page.locator("[data-testid=stColumn]", has_text="Need attention").get_by_role("link").first.click()
    expect(page.get_by_text(re.compile("^Flamer, to degree"))).to_be_visible()
    expect(page.get_by_text("Raised by").first).to_be_visible()
    page.reload()
    expect(profile).to_be_visible()

    with running(page):
        page.get_by_role("link", name="All members").click()
    click_row(page.get_by_test_id("stDataFrame"), 0, 110)
    expect(page.get_by_text("number 1 of 400")).to_be_visible()
    for name in ("Graph", "Roles"):
        switch(page, name)
        click_member(page)
        expect(profile).to_be_visible()
    switch(page, "Changes")
    tab(page, "Member by member")
    click_point(page, page.locator('[class*="chart-heat-map"] .point').first)
    expect(profile).to_be_visible()


def test_an_upload_is_mapped_kept_over_a_restart_and_deleted(browser, page, tmp_path):
    table, broken = tmp_path / "club.csv", tmp_path / "broken.zip"
    table.write_text("Zork;Date;Text\nana;03/04/2021 10:00;Hi\nben;03/04/2021 10:05;Hello\nana;05/06/2021 09:00;Bye\n")
    broken.write_bytes(b"PK\x03\x04 cut off")
    with dashboard(tmp_path) as server:
        visit(page, server, "data")
        upload(page, table)
        expect(page.get_by_text("Open now: Allotment Talk")).to_be_visible()
        choose(page, "Author", "Zork")
        button(page, "Read again").click()
        expect(page.get_by_text("3 April or 4 March")).to_be_visible()
        choose(page, "Order of dates", "Day first")
        button(page, "Read again").click()
        expect(page.get_by_text("by 2 members, 2021-04-03 to 2021-06-05")).to_be_visible()

        upload(page, broken)
        expect(page.get_by_role("alert").filter(has_text="broken.zip")).to_be_visible()
        tab(page, "Narrow and merge")
        choose(page, "Leave out accounts", "ben")
        expect(page.get_by_text("by 1 member,")).to_be_visible()
        page.reload()
        expect(page.get_by_text("by 1 member,")).to_be_visible()
        expect(page.get_by_text("Say how to read it")).to_be_visible()
    with dashboard(tmp_path) as server:
        visit(page, server, "data")
        button(page, re.compile("^Open$")).click()
        expect(page.get_by_text("by 1 member,")).to_be_visible()
        button(page, "Delete").click()
        button(page, "Delete it and its settings").click()
        expect(page.get_by_text("Open now: Allotment Talk")).to_be_visible()
        settled(page)
        assert not [path for path in (tmp_path / "tmp").rglob("*") if path.is_file() and b"Bye" in path.read_bytes()]
    assert not list((tmp_path / "saved").iterdir())
    assert not list((tmp_path / "tmp").iterdir())


def test_a_real_dump_gives_all_three_results_by_upload(shared, server, page):
    visit(page, server, "data")
    upload(page, shared / "data" / "stackexchange" / "beer.stackexchange.com.7z")
    expect(page.get_by_text("6,815 messages in 1,029 threads by 1,352 members")).to_be_visible()
    for name, chart in (("Roles", "role-map"), ("Graph", "network"), ("Classes", "class-sizes")):
        switch(page, name)
        assert drawn(page, chart)


def test_documents_by_upload_give_a_graph(server, page, tmp_path):
    for name, content in {
        "1.txt": "Ann met Bo.",
        "2.txt": "Bo saw Cy.",
        "3.txt": "Rain.",
        "actors.txt": "Ann\nBo\nCy\n",
    }.items():
        (tmp_path / name).write_text(content)
    visit(page, server, "data")
    tab(page, "Documents")
    upload(page, *(tmp_path / f"{number}.txt" for number in (1, 2, 3)), place=1)
    upload(page, tmp_path / "actors.txt", place=2)
    button(page, "Build the graph").click()
    expect(page.get_by_text("2 of 2 ties")).to_be_visible()


def test_edits_and_reviews_reach_the_downloads_and_the_command_gives_the_same(server, page, tmp_path):
    visit(page, server, "classes")
    tab(page, "Rules")
    rules = page.get_by_test_id("stDataFrame").first
    for row, name in ((0, "Doer"), (3, "Guide")):  # two edits in a row, since an editor can lose every second one
        edit_cell(page, rules, row, 90, name)
        expect(page.locator(container("class-sizes")).get_by_text(name)).to_be_visible()
    with running(page):
        click_row(rules, 6, 90)  # the empty last row adds one
    edit_cell(page, rules, 6, rules.bounding_box()["width"] - 180, "high")
    edit_cell(page, rules, 6, 90, "Fan")
    expect(page.locator(container("class-sizes")).get_by_text("Fan")).to_be_visible()
    switch(page, "Data")
    tab(page, "Settings")
    (tmp_path / "wrong.toml").write_text("seed = -1\n[roles]\nm = 1\n")
    upload(page, tmp_path / "wrong.toml", place=1)
    expect(page.get_by_role("alert").filter(has_text="seed").filter(has_text="Fuzziness")).to_be_visible()

    switch(page, "Overview")
    page.locator("[data-testid=stColumn]", has_text="Need attention").get_by_role(
        "button", name="Mark reviewed"
    ).first.click()
    expect(page.get_by_text("1 reviewed entry")).to_be_visible()
    settled(page)
    results = zipfile.ZipFile(download(page, "All results"))
    assert {"Doer", "Guide"} < set(json.loads(results.read("summary.json"))["classes"])
    assert results.read("advice.csv").count(b"\nattention,") == 2
    settings = results.extract("settings.toml", tmp_path)
    subprocess.run([*SOCROLES, "simulate", "--out", tmp_path / "forum"], check=True)
    subprocess.run(
        [*SOCROLES, "analyze", tmp_path / "forum", "--settings", settings, "--out", tmp_path / "out"], check=True
    )
    assert [name for name in results.namelist() if results.read(name) != (tmp_path / "out" / name).read_bytes()] == []
    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert faults_on_a_phone(page) == []


def test_markup_in_names_stays_text_and_the_report_needs_no_network(server, page, tmp_path):
    advice = "You should water the beds early in the morning and then cover them with straw. " * 3
    rows = [
        f"{number},{ODD_NAMES[number % 4]},2024-{number // 8 + 1:02}-{number % 8 * 3 + 1:02} "
        f"10:00,{number // 5},{ODD_NAMES[number % 4]} {advice if number % 5 else 'How do I water beans?'}"
        for number in range(80)
    ]
    (tmp_path / "odd.csv").write_text("\n".join(["message_id,author,created_at,thread_id,text", *rows]))
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    visit(page, server, "data")
    upload(page, tmp_path / "odd.csv")
    for name in PAGES:
        switch(page, name)
    for rest in page.get_by_text("The rest of the list").all():
        with running(page):
            rest.click()
    links = {link.replace("\u2060", "") for link in page.get_by_test_id("stPageLink").all_text_contents()}
    assert links >= set(ODD_NAMES)
    report = download(page, "Report").rename(tmp_path / "report.html")
    page.get_by_role("link", name="![x]").first.click()
    expect(page.get_by_text("Why this class")).to_be_visible()
    settled(page)
    assert b"'=1+2" in download(page, "CSV").read_bytes()
    assert [url for url in requested if not url.removeprefix("blob:").startswith(server.url)] == []

    requested.clear()
    page.goto(report.as_uri())
    expect(page.locator(".js-plotly-plot .main-svg").first).to_be_visible()
    assert page.locator(".js-plotly-plot").count() >= 4
    assert all(name in words(page) for name in ODD_NAMES)
    assert requested == [report.as_uri()]


def test_with_pseudonyms_no_page_shows_or_is_sent_a_name(server, visitor, simulation):
    names = re.compile("|".join(simulation.truth()["members"]["name"]).encode())
    visit(first := visitor(), server)
    assert names.search(words(first).encode())
    first.get_by_text("Pseudonyms").click()
    expect(first.get_by_text("Community (simulated)", exact=True)).to_be_visible()

    page, received = visitor(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    visit(page, server)
    for name in PAGES:
        switch(page, name)
        for label in page.get_by_role("tab").all_text_contents()[1:]:
            tab(page, label)
    page.get_by_role("link", name="Member 0").first.click()
    expect(page.get_by_text("Message text is hidden").last).to_be_visible()
    assert b"Member 0" in b"".join(received)
    assert not names.search(b"".join(received))
