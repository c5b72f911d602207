"""What other people can and cannot see. All servers here listen on loopback."""

import re
import time
import zipfile
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.browser import drawn, settled
from socroles_core.library import save_community
from tests.browser.proxy import nginx_before
from tests.browser.steps import choose, dashboard, download, switch, tab, upload, visit, words
from tests.builders import community_of, message


@pytest.fixture
def home(browser, tmp_path):
    save_community(community_of([message("1", "Insider")]), tmp_path / "saved" / "Confidential.socroles")
    return tmp_path


def stored_files(home):
    return set((home / "tmp").rglob("*.parquet")) | set((home / "tmp").rglob("*.csv"))


def test_by_default_it_listens_on_loopback_and_connects_to_nothing_else(home, page):
    with dashboard(home) as server:
        visit(page, server, "data")
        assert "Confidential" in words(page)
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {end.ip for found in sockets for end in (found.laddr, found.raddr) if end} == {"127.0.0.1"}


def test_visitors_see_only_the_samples_and_their_own_upload_which_goes_when_they_do(home, visitor):
    (home / "mine.csv").write_text("author,time\nZelda,2024-01-01 10:00\n")
    with dashboard(home, "--allow-host", "localhost") as server:
        one, other = visitor(), visitor()
        visit(one, server, "data")
        before = stored_files(home)
        upload(one, home / "mine.csv")
        expect(one.get_by_text("Open now: mine")).to_be_visible()
        assert stored_files(home) > before

        visit(other, server, "data")
        assert "Open now: Allotment Talk" in words(other)
        for secret in ("Confidential", "mine", "Zelda", "path", str(home)):
            assert secret not in other.locator("body").inner_text()
        one.close()
        deadline = time.monotonic() + 60
        while stored_files(home) != before and time.monotonic() < deadline:
            other.wait_for_timeout(200)
        assert stored_files(home) == before
    assert [path.name for path in (home / "saved").iterdir()] == ["Confidential.socroles"]


def test_without_the_token_one_is_a_visitor_and_is_told_how_to_get_in(home, visitor):
    with dashboard(home, home / "saved" / "Confidential.socroles") as server:
        visit(owner := visitor(), server, "data")
        assert "token" not in owner.url
        for token in ("", "guess"):
            visit(stranger := visitor(), replace(server, token=token), "data")
            assert "Open now: Allotment Talk" in words(stranger)
            assert "open the link with the token" in words(stranger)
            assert "Confidential" not in words(stranger)
        visit(owner, replace(server, token=""), "data")  # the browser has kept it
        assert "Open now: test" in words(owner)


def test_it_works_behind_nginx(home, page):
    (home / "mine.csv").write_text("author,time\nZelda,2024-01-01 10:00\n")
    with dashboard(home, "--allow-host", "127.0.0.1") as server, nginx_before(server, home) as proxy:
        visit(page, proxy, "data")
        assert "Confidential" not in words(page)
        upload(page, home / "mine.csv")
        expect(page.get_by_text("Open now: mine")).to_be_visible()


def test_edits_to_a_source_named_on_the_command_line_outlast_a_restart(home, page):
    (export := home / "club.csv").write_text(
        "author,time,text\nana,2024-01-01 10:00,Rhubarb\nben,2024-01-02 10:00,Hi\n"
    )
    with dashboard(home, export) as server:
        visit(page, server, "data")
        tab(page, "Narrow and merge")
        choose(page, "Leave out accounts", "ben")
        expect(page.get_by_text("by 1 member,")).to_be_visible()
    with dashboard(home, export) as server:
        visit(page, server, "data")
        assert "by 1 member," in words(page)
    assert not [path for path in (home / "saved").rglob("*") if path.is_file() and b"Rhubarb" in path.read_bytes()]


def test_a_public_community_is_read_only_and_names_nobody_harshly(home, page, sample, simulation):
    save_community(sample.community, saved := home / "forum.socroles")
    before = {path: path.read_bytes() for path in saved.iterdir()}
    flamer = simulation.truth()["members"].query("is_flamer").iloc[0]
    with dashboard(home, saved, "--public") as server:
        visit(page, server, f"members?member={flamer['member_id']}")
        assert flamer["name"] in words(page)
        assert not re.search("Flamer|Critic|attack|idiot|moron", words(page))
        switch(page, "Classes")
        page.get_by_role("slider", name="Low until").press("End")
        switch(page, "Data")
        tab(page, "Settings")
        assert page.locator("input[type=file]").count() == 0
        switch(page, "Overview")
        assert page.get_by_role("button", name="Mark reviewed").count() == 0
        results = zipfile.ZipFile(download(page, "All results"))
        assert not re.search(
            b"Flamer|Critic|\nattention", b"".join(map(results.read, ("members.csv", "advice.csv", "graph.gexf")))
        )
    assert {path: path.read_bytes() for path in saved.iterdir() if path.name != "cache"} == before


def test_five_visitors_move_sliders_together_and_each_gets_their_own_result(home, visitor):
    with dashboard(home, "--allow-host", "localhost") as server:
        pages = [visitor() for _ in range(5)]
        for page in pages:
            visit(page, server, "roles")
        for turn in range(5):
            for page in pages[turn:]:
                page.get_by_role("slider", name="Number of roles, c").press("ArrowRight")
        for c, page in enumerate(pages, 6):
            expect(page.locator(".lead:has(.dot)")).to_have_count(c)
            settled(page)
        assert len({drawn(page, "role-map") for page in pages}) == 5
