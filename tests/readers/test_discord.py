import re
from datetime import datetime

import pytest

from socroles_core.errors import InputError
from tests.readers.exports import (
    by_text,
    discord,
    discord_channel,
    discord_csv,
    discord_message,
    opened,
    pick,
    reactions,
    rows,
)

[CSV] = discord_csv().values()


def test_replies_threads_and_free_chat(tmp_path):
    community = opened(tmp_path, discord())
    fields = ("author_id", "kind", "thread_id", "parent_id", "recipient_id", "section")
    assert {key: pick(row, *fields) for key, row in rows(community).items()} == {
        "1": ("1", "thread", "1", None, None, "general"),
        "2": ("2", "reply", None, "1", None, "general"),
        "3": (None, None, None, None, "1", "general"),
        "5": ("2", "reply", "1", None, None, "general"),
    }
    assert community.provenance.skipped == {"private message": 1, "system notice": 1}


def test_reactions_attachments_times_and_staff(tmp_path):
    community = opened(tmp_path, discord())
    first = rows(community)["1"]
    assert pick(first, "likes", "dislikes", "media", "created_at") == (0, 2, "video", datetime(2024, 1, 1, 10, 1))
    assert first["url"] == "https://discord.com/channels/8/70/1"
    assert reactions(community) == {("2", "1", "dislike")}
    assert rows(community, "members")["2"]["is_staff"]


def test_a_thread_that_was_opened_empty_starts_with_its_first_message(tmp_path):
    files = discord() | {"general.json": discord_channel(discord_message(1, 2, "", type="ThreadCreated"))}
    assert pick(rows(opened(tmp_path, files))["5"], "kind", "title") == ("thread", "Plans")


def test_csv_rows(tmp_path):
    messages = by_text(opened(tmp_path, discord_csv()))
    assert set(messages) == {"Look", "@ana nice", "Bye"}
    assert pick(messages["Look"], "likes", "dislikes", "media", "section") == (2, 1, "photo", "general")
    assert messages["Look"]["created_at"] == datetime(2024, 1, 2, 13, 4)
    assert messages["@ana nice"]["recipient_id"] == "185000000000000001"
    assert messages["Bye"]["author_id"] is None


@pytest.mark.parametrize("rounded", ["1.85E+17", "185000000000000000"])
def test_ids_that_a_spreadsheet_rounded_do_not_merge_people(tmp_path, rounded):
    damaged = re.sub(r'"185\d+"', rounded, CSV).replace("456226577798135808", "456226577798135000")
    messages = by_text(opened(tmp_path, {"chat.csv": damaged}))
    assert [messages[text]["author_id"] for text in ("Look", "@ana nice", "Bye")] == ["ana#1234", "ben", None]
    assert messages["@ana nice"]["recipient_id"] == "ana#1234"


def test_a_column_of_remarks_and_ids_with_a_point_change_nothing(tmp_path):
    edited = re.sub(r'"(\d{18})"', r"\1.0", CSV).replace("\n", ",checked\n")
    assert opened(tmp_path, {"chat.csv": edited}).digest == opened(tmp_path, {"chat.csv": CSV}).digest


def test_renamed_files_are_one_channel_only_where_they_overlap(tmp_path):
    header, *lines = CSV.splitlines(keepends=True)
    files = {"old.csv": CSV, "new.csv": header + lines[1], "help.csv": header + lines[0].replace("Look", "Help")}
    community = opened(tmp_path, files)
    assert community.provenance.skipped["duplicate"] == 1
    assert {text: row["section"] for text, row in by_text(community).items() if " " not in text} == {
        "Look": "old",
        "Bye": "old",
        "Help": "help",
    }


def test_ambiguous_csv_dates_need_the_setting(tmp_path):
    files = {"chat.csv": CSV.replace("/13/", "/03/")}
    with pytest.raises(InputError, match="dates=day-first"):
        opened(tmp_path, files)
    assert by_text(opened(tmp_path, files, dates="day-first"))["Look"]["created_at"].month == 2


@pytest.mark.parametrize(
    "notice",
    [
        "Started a thread.",
        "Changed the channel name: news",
        "Added Cy Lark to the group.",
        "Removed a recipient.",
        "Left the group.",
    ],
)
def test_the_exporters_notices_in_a_csv_are_not_messages(tmp_path, notice):
    assert set(by_text(opened(tmp_path, {"chat.csv": CSV.replace("Bye", notice)}))) == {"Look", "@ana nice"}


@pytest.mark.parametrize(
    ("mention", "member"),
    [("@Ana nice", "185000000000000001"), ("@ana Nice", "185000000000000001"), ("@Ana Lark hi", None)],
)
def test_a_display_name_in_a_csv_is_not_the_account_that_it_starts_with(tmp_path, mention, member):
    message = by_text(opened(tmp_path, {"chat.csv": CSV.replace("@ana nice", mention)}))[mention]
    assert pick(message, "recipient_id", "mentions") == (member, [member] if member else [])


def by_webhook(number, name, content="Hi", hook="9", **fields):
    author = {"id": hook, "name": name, "nickname": "first seen", "discriminator": "0000", "isBot": True}
    return discord_message(number, hook, content, author=author | fields)


def test_those_for_whom_a_bridge_posts_are_members_in_every_channel(tmp_path):
    files = {
        "a.json": discord_channel(by_webhook(1, "ana"), by_webhook(2, "cy")),
        "b.json": discord_channel(by_webhook(3, "ana", hook="10"), id="71"),
    }
    community = opened(tmp_path, files)
    members = rows(community, "members")
    assert [pick(members[row["author_id"]], "name", "is_bot") for _, row in sorted(rows(community).items())] == [
        ("ana", False),
        ("cy", False),
        ("ana", False),
    ]
    assert len(members) == 2


@pytest.mark.parametrize(
    "messages",
    [
        [by_webhook(1, "News"), by_webhook(2, "News")],
        [by_webhook(1, "Build 1", ""), by_webhook(2, "Build 2", "")],
        [by_webhook(1, "Helper", discriminator="1234"), by_webhook(2, "Renamed", discriminator="1234")],
    ],
)
def test_a_feed_or_a_renamed_bot_stays_one_bot(tmp_path, messages):
    members = rows(opened(tmp_path, {"a.json": discord_channel(*messages)}), "members")
    assert {key: row["is_bot"] for key, row in members.items()} == {"9": True}


@pytest.mark.parametrize(("names", "people"), [("ana cy ana", 2), ("ana#0000 cy#0000", 2), ("ana ana renamed", 1)])
def test_a_bridge_in_a_csv_is_told_from_a_renamed_account(tmp_path, names, people):
    lines = [f'"9","{name}","01/13/2024 1:0{n} PM","Hi","",""\n' for n, name in enumerate(names.split())]
    assert len(opened(tmp_path, {"chat.csv": CSV.partition("\n")[0] + "\n" + "".join(lines)}).members) == people
