"""A moderator reads what the rules raised, and their verdicts count."""

import csv
from datetime import datetime, timedelta

from playwright.sync_api import expect

from benchmarks.browser import settled
from tests.browser.runs import running
from tests.browser.steps import button, dashboard, switch, tab, upload, visit

BANTER = 7


def write_export(path, threads):
    """Rex's jokes with friends read as insults."""
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["message_id", "author_id", "created_at", "thread_id", "text"])
        for thread in range(threads):
            texts = {f"asker{thread}": "How do I prune this?", f"helper{thread % 3}": "Cut above a bud."}
            if thread < BANTER:
                texts["rex"] = "Shut up, that rose is not real!"
            for place, (author, text) in enumerate(texts.items()):
                time = datetime(2024, 1, 1, 9) + timedelta(days=3 * thread, hours=place)
                rows.writerow([f"{thread}-{place}", author, time, thread, text])
    return path


def class_of_rex(page, server):
    visit(page, server, "members?member=rex")
    return page.get_by_text("Why this class").locator("..")


def test_verdicts_clear_a_harsh_class_through_an_update_and_a_restart(page, tmp_path):
    with dashboard(tmp_path) as server:
        visit(page, server, "data")
        upload(page, write_export(tmp_path / "forum.csv", 20))
        expect(class_of_rex(page, server)).to_contain_text("Flamer")

        switch(page, "Threads")
        tab(page, "To read")
        expect(page.get_by_text("In answer to").first).to_contain_text("How do I prune this?")
        expect(page.get_by_text("Raised by the rules").first).to_contain_text("Shut up")
        for left in range(BANTER, 2, -1):
            expect(page.get_by_text(f"{left} messages to read")).to_be_visible()
            with running(page):
                button(page, "Not an attack").click()
        with running(page):
            button(page, "Undo the last verdict").click()
        expect(page.get_by_text("3 messages to read")).to_be_visible()
        expect(class_of_rex(page, server)).not_to_contain_text("Flamer")

        visit(page, server, "data")
        page.get_by_text("Update the open community").click()
        settled(page)
        upload(page, write_export(tmp_path / "forum.csv", 24))
        expect(page.get_by_text("8 messages added")).to_be_visible()
        expect(class_of_rex(page, server)).not_to_contain_text("Flamer")

    with dashboard(tmp_path, str(next(tmp_path.rglob("*.socroles")))) as server:
        expect(class_of_rex(page, server)).not_to_contain_text("Flamer")
        expect(page.get_by_text("Judged no attack")).to_have_count(4)
        with running(page):
            button(page, "Undo").click()
        expect(page.get_by_text("Judged no attack")).to_have_count(3)
