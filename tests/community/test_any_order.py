"""Overlapping exports of a changing community give the tables of one reading, in whatever order they come."""

from itertools import permutations

import pytest

from socroles_core.readers import collect, read
from socroles_core.readers.identities import digest
from tests.community.changing_forum import LAYOUTS, history
from tests.readers.exports import (
    discord_channel,
    discord_message,
    discourse,
    letter,
    pick,
    rows,
    telegram_message,
    written,
)


def cells(community):
    return {
        (table, own, column, str(value))
        for table in ("messages", "members")
        for own, row in rows(community, table).items()
        for column, value in row.items()
        if column != "row"
    }


def check(folder, layout, seed, orders):
    cuts, at_the_end = history(seed, LAYOUTS[layout])
    exports = [written(folder / f"export {number}", layout(cut)) for number, cut in enumerate(cuts)]
    at_once = read(*exports)
    # Someone whose every post was deleted may be no member to a reading that never saw them.
    whole = cells(read(written(folder / "whole", layout(at_the_end))))
    assert whole - cells(at_once) == set()
    assert {cell for cell in cells(at_once) - whole if cell[0] == "messages"} == set()
    batches = list(map(collect, exports))
    for first, *later in orders:
        community = batches[first].community()
        for number in later:
            community = batches[number].update_of(community).community
        assert cells(community) ^ cells(at_once) == set()
        assert community.digest == at_once.digest


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_oldest_export_may_come_last(tmp_path, layout):
    check(tmp_path, layout, 0, [(1, 2, 0)])


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_order(tmp_path, layout):
    check(tmp_path, layout, 1, permutations(range(3)))


def chat(*messages):
    return {"result.json": {"name": "Club", "type": "public_supergroup", "id": 7, "messages": list(messages)}}


def said(number, to):
    return telegram_message(number, 1, "Hi", reply_to_message_id=to)


def mailed(own, day, subject, **headers):
    return letter(own, body=own, Subject=subject, Date=f"{day} 2024 12:00:00 +0000", **headers)


def in_thread(*messages, name="Plans"):
    return discord_channel(*messages, id="1", type="GuildPublicThread", category="general", name=name)


OPENING = telegram_message(1, 1, "", type="service", action="topic_created", title="Help")
GROWN = discord_message(1, 1, "Start", type="Reply", reference={"messageId": "0"})
CUTS = {  # exports; then fields, and their values in the order of the messages' times and ids
    "a Telegram topic": (
        [chat(OPENING, said(2, 1)), chat(said(2, 1), said(3, 1), said(4, 2)), chat(said(5, 4), said(6, 99))],
        ("section", "parent_id", "kind"),
        [
            ("Club / Help", None, None),
            ("Club / Help", None, None),
            ("Club / Help", "7/2", "reply"),
            ("Club / Help", "7/4", "reply"),
            ("Club", "7/99", "reply"),
        ],
    ),
    "a Discord thread": (
        [
            {"general.json": discord_channel(GROWN)},
            {"thread.json": in_thread(discord_message(2, 2, "Inside"))},
            {"general.json": discord_channel(GROWN, discord_message(3, 2, "Outside"))},
        ],
        ("thread_id", "kind", "title"),
        [("1", "thread", "Plans"), ("1", "reply", None), (None, None, None)],
    ),
    "a Discord thread that was opened empty, and renamed": (
        [
            {
                "general.json": discord_channel(discord_message(1, 1, "Plans", type="ThreadCreated")),
                "thread.json": in_thread(discord_message(2, 2, "First")),
            },
            {"thread.json": in_thread(discord_message(2, 2, "First"), discord_message(3, 1, "Second"), name="New")},
            {"general.json": discord_channel(discord_message(4, 2, "Outside"))},
        ],
        ("thread_id", "kind", "title"),
        [("1", "thread", "New"), ("1", "reply", None), (None, None, None)],
    ),
    "mail that is dated before what it answers": (
        [
            {"list.mbox": mailed("x", "1 Jan", "Roses")},
            {"list.mbox": mailed("z", "2 Jan", "Roses", References="<y@example.org>")},
            {"list.mbox": mailed("y", "3 Jan", "Roses") + "> Is it?\n"},
        ],
        ("kind", "title", "thread_id"),
        [(kind, title, digest("x@example.org")) for kind, title in [("thread", "Roses"), *[("reply", None)] * 2]],
    ),
    "mail": (
        [
            {"list.mbox": mailed("a", "30 Jan", "Roses") + mailed("b", "31 Jan", "Soil")},
            {"list.mbox": mailed("c", "1 Feb", "Re: roses") + mailed("d", "2 Feb", "Soil") + "> Is it?\n"},
            {"list.mbox": mailed("e", "3 Feb", "Clay", References="<lost@example.org> <b@example.org>")},
        ],
        ("kind", "title"),
        [("thread", "Roses"), ("thread", "Soil"), ("reply", None), ("reply", None), ("reply", None)],
    ),
}


@pytest.mark.parametrize("name", CUTS)
def test_a_link_reaches_into_another_export(tmp_path, name):
    cuts, fields, expected = CUTS[name]
    exports = [written(tmp_path / str(number), cut) for number, cut in enumerate(cuts)]
    at_once, batches = read(*exports), list(map(collect, exports))
    in_order = sorted(rows(at_once).values(), key=lambda row: pick(row, "created_at", "message_id"))
    assert [pick(row, *fields) for row in in_order] == expected
    for first, *later in [(0, 1, 2), (2, 1, 0), (1, 2, 0)]:
        community = batches[first].community()
        for number in later:
            community = batches[number].update_of(community).community
        assert cells(community) ^ cells(at_once) == set()


def test_a_sender_keeps_a_name_that_later_mails_lack(tmp_path):
    earlier = read(written(tmp_path / "1", {"a.mbox": mailed("a", "1 Jan", "Roses")}))
    later = collect(written(tmp_path / "2", {"b.mbox": mailed("b", "1 Feb", "Soil", From="ana@example.org")}))
    assert later.community().members["name"].str.fullmatch(r"Member \w{6}").tolist() == [True]
    assert later.update_of(earlier).community.members["name"].tolist() == ["Ana"]


def test_a_platforms_links_leave_another_platforms_messages_as_they_are(tmp_path):
    answer = telegram_message(2, 1, [{"type": "mention_name", "text": "Ana", "user_id": 9}], reply_to_message_id=1)
    forum = written(tmp_path / "forum", discourse())
    thread = next(iter(rows(read(forum)).values()))["thread_id"]
    table = {"chat.csv": f"message_id,author,created_at,text,section\n{thread},ana,2020-01-01,Hi,lobby\n"}
    others = written(tmp_path / "chat", chat(answer)), written(tmp_path / "table", table)
    alone = {cell for other in others for cell in cells(read(other)) if cell[0] == "messages"}
    assert alone <= cells(read(forum, *others))
