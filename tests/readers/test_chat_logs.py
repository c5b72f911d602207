from datetime import datetime

import pytest

from socroles_core.errors import InputError
from socroles_core.readers import read
from tests.readers.exports import by_text, notes, opened, pick, rows, updated

LATE, EARLY = datetime(2023, 12, 31, 23, 58), datetime(2024, 1, 1, 0, 3)
IRC_LOGS = {
    "irssi/#roses.log": "--- Log opened Sun Dec 31 23:50:00 2023\n23:57 -!- Ben [b@host] has joined #roses\n"
    "23:58 <@Ana> When?\n--- Day changed Mon Jan 01 2024\n00:03  * Ben shrugs\n",
    "znc/#roses/2023-12-31.log": "[23:57:00] *** Joins: Ben (b@host)\n[23:58:00] <Ana> \x0304When?\x0f\n"
    "[00:03:00] * Ben shrugs\n",
    "irc.net.#roses.weechatlog": "2023-12-31 23:57:00\t-->\tBen (b@host) has joined #roses\n"
    "2023-12-31 23:58:00\t@Ana\tWhen?\n2024-01-01 00:03:00\t *\tBen shrugs\n",
    "hexchat/#roses.log": "**** BEGIN LOGGING AT Sun Dec 31 23:50:00 2023\n\n"
    "Dec 31 23:57:00 *\tBen (b@host) has joined\n"
    "Dec 31 23:58:00 <Ana>\tWhen?\nJan 01 00:03:00 *\tBen shrugs\n",
    "mirc/#roses.log": "Session Start: Sun Dec 31 23:50:00 2023\n[11:57 PM] * Now talking in #roses\n"
    "[11:58 PM] <+Ana> When?\n[12:03 AM] * Ben shrugs\n",
    "tight/#roses.log": "--- Log opened Sun Dec 31 23:50:00 2023\n23:57-!- Ben [b@host] has joined #roses\n"
    "23:58<    @Ana> When?\n00:03 * Ben shrugs\n",
    "tight/#roses/2023-12-31.log": "[23:58:00]<Ana> When?\n[00:03:00]* Ben shrugs\n",
    "tight/#roses.txt": "2023-12-31T23:58:00Z<Ana> When?\n2024-01-01T01:03:00+01:00<Ben> shrugs\n",
    "bot/#roses.txt": "2023-12-31T23:58:00Z <Ana> When?\n2024-01-01T00:03:00Z <Ben> shrugs\n",
}


@pytest.mark.parametrize("name", IRC_LOGS)
def test_each_clients_log_gives_the_same_messages(tmp_path, name):
    messages = by_text(opened(tmp_path, {name: IRC_LOGS[name]}))
    assert {text: pick(row, "author_id", "created_at", "section") for text, row in messages.items()} == {
        "When?": ("ana", LATE, "#roses"),
        "shrugs": ("ben", EARLY, "#roses"),
    }


def test_a_twelve_hour_clock_runs_on_and_ids_hold_the_line(tmp_path):
    log = "[11:59] <ana> a\n=== cy has joined #roses\n[12:30] <ben> b\n[01:05] <ana> c\n"
    community = opened(tmp_path, {"2024-01-01.txt": log})
    assert {key: f"{row['created_at']:%d %H:%M}" for key, row in rows(community).items()} == {
        "2024-01-01.txt:0": "01 11:59",
        "2024-01-01.txt:2": "01 12:30",
        "2024-01-01.txt:3": "01 13:05",
    }
    assert "12-hour" in notes(community)


def test_a_log_without_any_day_is_refused(tmp_path):
    with pytest.raises(InputError, match="times but no dates"):
        opened(tmp_path, {"#roses.log": "10:00 <ana> Hello\n"})


def test_a_query_between_two_is_private(tmp_path):
    files = {"#roses/2024-01-01.log": "[10:00] <ana> Hello\n", "ben/2024-01-01.log": "[10:00] <ben> See #roses\n"}
    assert set(by_text(opened(tmp_path, files))) == {"Hello"}
    assert len(rows(opened(tmp_path, files, private_messages=True))) == 2


def test_the_ubuntu_logs_keep_every_line_of_speech_in_order(shared):
    messages = rows(read(shared / "data/irc/ubuntu.zip"))
    assert messages["2004-11-15_03.raw.txt:1"]["author_id"] == "tweaked"
    places = sorted((key.split(":")[0], int(key.split(":")[1]), row["created_at"]) for key, row in messages.items())
    assert len(places) == 11_644  # the lines that start with a time and "<" or "*"
    assert places == sorted(places, key=lambda place: (place[0], place[2]))


def chat(*stamps):
    said = ["Ana: When?\nOr never", "Ben: Soon", "Cy: *Now*"]
    return "".join(f"{stamp}{line}\n" for stamp, line in zip(stamps * 3, said, strict=False))


@pytest.mark.parametrize(
    "stamp",
    [
        "1/31/24, 2:05\u202fPM - ",
        "31/01/2024, 14:05 - ",
        "31.01.24, 14:05 - ",
        "31/1/2024, 2:05 p.\xa0m. - ",
        "31/01/24 14.05 - ",
        "31-01-2024 14:05 - ",
        "2024/1/31 下午2:05 - ",
        "[31.1.2024 klo 14.05.00] ",
        "\u200e[1/31/24, 2:05:00 PM] ",
        "[2024-01-31, 14:05:00] ",
        "[14:05, 31/01/2024] ",
        "1/31/24, 2:05:00 PM: ",
        "31.01.24 14:05: ",
        "[31/01/2024 14:05:00]: ",
        "\u200f[٣١\u200f/١\u200f/٢٠٢٤، ٢:٠٥:٠٠ م] ",
        "۲۰۲۴/۱/۳۱،\u200f ۱۴:۰۵ - ",
        "৩১/১/২৪, ২:০৫ PM - ",
        "31/1/24, 2:05 अपराह्न - ",
        "31/1/24, 2:05 μ.μ. - ",
        "31/01/24 2.05 PM - ",
        "31.01.24\u202fг., 14:05 ч. - ",
        "2024-01-31, 14 h 05 - ",
        "2024. 1. 31. 오후 2:05 - ",
        "14:05 31/01/2024 - ",
    ],
)
def test_whatsapp_in_its_many_locales(tmp_path, stamp):
    messages = rows(opened(tmp_path, {"WhatsApp Chat with Roses.txt": chat(stamp)}))
    assert [pick(messages[key], "author_id", "text") for key in sorted(messages)] == [
        ("Ana", "When?\nOr never"),
        ("Ben", "Soon"),
        ("Cy", "Now"),
    ]
    assert {pick(row, "created_at", "section") for row in messages.values()} == {
        (datetime(2024, 1, 31, 14, 5), "Roses")
    }


def test_on_ios_notices_have_senders_and_numbers_are_hidden(tmp_path):
    said = [
        "Rosen: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.",
        "Ana: \u200eAna hat die Gruppe erstellt.",
        "Ana: \u200e<Anhang: 00000012-PHOTO-2024-01-31.jpg>",
        "\u202a+49 151 2345678\u202c: Schön \u200e<Diese Nachricht wurde bearbeitet>",
        "Ana: Danke @491512345678",
    ]
    community = opened(tmp_path, {"_chat.txt": "".join(f"[31.01.24, 14:05:00] {line}\r\n" for line in said)})
    messages = by_text(community)
    stranger = messages["Schön"]["author_id"]
    assert (len(messages), messages[""]["media"]) == (3, "photo")
    assert messages[f"Danke @Member {stranger[:6]}"]["mentions"] == [stranger]
    assert "2345678" not in repr([messages, rows(community, "members")])


def test_the_order_of_day_and_month_is_asked_unless_the_chat_settles_it(tmp_path):
    with pytest.raises(InputError, match="dates=day-first"):
        opened(tmp_path, {"chat.txt": chat("1/2/24, 10:00 - ")})
    settled = {"chat.txt": chat("5/2/24, 10:00 - ", "1/3/24, 10:00 - ", "2/3/24, 10:00 - ")}
    assert by_text(opened(tmp_path, settled))["Soon"]["created_at"] == datetime(2024, 3, 1, 10)


def test_a_chat_of_two_is_private(tmp_path):
    files = {"Roses.txt": chat("31/1/24, 10:00 - "), "Ben.txt": "31/1/24, 11:00 - Ben: Psst\n"}
    assert opened(tmp_path, files).provenance.skipped == {"private message": 1}


def test_a_later_export_repeats_nothing_and_takes_out_what_was_deleted(tmp_path):
    earlier = chat("31/1/24, 10:00 - ")
    newer = earlier.replace("Soon", "This message was deleted") + "31/1/24, 10:01 - Ben: Later\n"
    update = updated(tmp_path, {"Roses.txt": earlier}, {"Roses (1).txt": newer})
    assert (update.added, update.removed) == (1, 1)
    assert set(by_text(update.community)) == {"When?\nOr never", "Now", "Later"}


def test_an_attachments_name_does_not_make_a_group_of_two(tmp_path):
    said = ["Ana: Psst", "Ben: \u200e<attached: 00000002-Group plan.pdf>", "Ben: Tell nobody"]
    of_two = "".join(f"[31/01/2024, 14:05:00] {line}\r\n" for line in said)
    community = opened(tmp_path, {"Roses.txt": chat("31/1/24, 10:00 - "), "Ben/_chat.txt": of_two})
    assert community.provenance.skipped == {"private message": 3}


@pytest.mark.parametrize(("zone", "hour", "is_told"), [("-05:00", 15, False), ("+01:00", 9, False), ("", 10, True)])
def test_only_times_without_a_zone_are_said_to_be_taken_as_utc(tmp_path, zone, hour, is_told):
    community = opened(tmp_path, {"#roses.log": f"2024-01-01T10:00:00{zone} <ana> Hello\n"})
    assert by_text(community)["Hello"]["created_at"] == datetime(2024, 1, 1, hour)
    assert ("without a zone" in notes(community)) == is_told


def test_a_line_in_another_layout_was_pasted_and_makes_no_group_of_two(tmp_path):
    of_two = (
        "31/1/24, 10:00 - Ana: Look\n[30/1/24, 09:00] Cy: Psst\n30/1/24, 09:01: Di: Psst\n31/1/24, 10:01 - Ben: Oh\n"
    )
    community = opened(tmp_path, {"Roses.txt": chat("31/1/24, 11:00 - "), "Ben.txt": of_two})
    assert community.provenance.skipped == {"private message": 2}


@pytest.mark.parametrize(
    "third",
    [
        "Meta AI: Ask your group",
        "Ana: \u200eYou added Meta AI to this chat",
        "Ben Book Group: \u200eBen Book Group is a contact.",
        "Ana: \u200eEVENT: Group hug",
    ],
)
def test_neither_the_assistant_nor_a_members_words_make_a_group_of_two(tmp_path, third):
    of_two = "".join(f"[31/01/2024, 14:05:00] {line}\n" for line in ["Ana: Psst", "Ben Book Group: Psst", third])
    assert "Psst" not in by_text(opened(tmp_path, {"Roses.txt": chat("31/1/24, 10:00 - "), "Ben/_chat.txt": of_two}))


@pytest.mark.parametrize(
    ("stamp", "poll"),
    [
        ("[31/01/2024, 14:05:00] ", "\u200ePOLL:\nDig?\n\u200eOPTION: Yes (2 votes)\n\u200eOPTION: No (1 vote)"),
        ("[31/01/2024, 14:05:00] ", "\u200eENCUESTA:\nDig?\n\u200eOPCIÓN: Yes (2 votos)\n\u200eOPCIÓN: No (1 voto)"),
        ("31/01/2024, 14:05 - ", "POLL:\nDig?\nOPTION: Yes (2 votes)\nOPTION: No (0 votes)\n"),
    ],
)
def test_a_poll_is_its_authors_message_whatever_the_votes(tmp_path, stamp, poll):
    earlier = f"{chat(stamp)}{stamp}Di: {poll}\n"
    update = updated(tmp_path, {"Roses.txt": earlier}, {"Roses.txt": earlier.replace("(2 ", "(3 ")})
    assert pick(by_text(update.community)["Dig?\nYes\nNo"], "author_id", "kind") == ("Di", "poll")
    assert update.added == 0


@pytest.mark.parametrize("stamp", ["[31/01/2024, 14:05:00] ", "31/01/2024, 14:05:00: "])
@pytest.mark.parametrize(
    ("said", "is_message"),
    [("Location: https://maps.example.org/?q=1,2", True), ("@Ana what do you say", True), ("Di left", False)],
)
def test_what_ios_marks_as_its_own_may_be_a_members_message(tmp_path, stamp, said, is_message):
    community = opened(tmp_path, {"_chat.txt": f"{chat(stamp)}{stamp}Di: \u200e{said}\n"})
    assert ("Di" in rows(community, "members")) == is_message


@pytest.mark.parametrize("line", ["2024-01-31 14:05:00: INFO: started", "2024-01-31 14:05 ana: note: this"])
def test_a_programs_log_is_no_whatsapp_chat(tmp_path, line):
    community = opened(tmp_path, {"#roses.log": IRC_LOGS["bot/#roses.txt"], "run.log": f"{line}\n"})
    assert "WhatsApp" not in community.provenance.formats


@pytest.mark.parametrize(
    "event",
    [
        "eve joined the channel",
        "eve left #roses (Bye)",
        "eve quit (Ping timeout)",
        "eve [~e@example.org] joined",
        "eve changed nick to eva",
        "eve set the topic: Seeds",
    ],
)
def test_an_event_in_the_form_of_an_action_is_a_notice(tmp_path, event):
    said = ["<ana> Hi", f"* {event}", "* ben left his spade at home"]
    community = opened(tmp_path, {"#roses.log": "".join(f"2024-01-01T10:00:00 {line}\n" for line in said)})
    assert set(rows(community, "members")) == {"ana", "ben"}


@pytest.mark.parametrize("third", ["<ChanServ> Psst", "-!- ben is now known as ben_\n10:00 <ben_> Psst"])
def test_neither_a_bot_nor_a_new_nick_makes_a_channel_of_a_query(tmp_path, third):
    query = f"10:00 <ana> Psst\n10:00 <ben> Psst\n10:00 {third}\n"
    files = {"#roses/2024-01-01.log": "[10:00] <ana> Hello\n", "ben/2024-01-01.log": query}
    assert set(by_text(opened(tmp_path, files))) == {"Hello"}
