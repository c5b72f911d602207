from datetime import datetime
from email.message import EmailMessage

import pytest

from socroles_core.readers.io.sources import source_files
from socroles_core.readers.platforms.mail import mailbox
from socroles_core.readers.platforms.mail.letter import Letter
from tests.readers.exports import by_text, letter, mail, opened, pick, rows

FIRST = "When?\n\nFrom what I read, in spring."


def only(tmp_path, content):
    [message] = rows(opened(tmp_path, {"list.mbox": content})).values()
    return message


def test_replies_and_one_person_in_two_spellings(tmp_path):
    community = opened(tmp_path, mail())
    first, answer, thanks = pick(by_text(community), FIRST, "In March.", "Thanks")
    assert (answer["parent_id"], thanks["parent_id"]) == (first["message_id"], answer["message_id"])
    assert pick(thanks, "author_id", "thread_id") == pick(first, "author_id", "message_id")
    assert pick(first, "kind", "section", "title") == ("thread", "roses", "a")
    assert sorted(community.members.name) == ["Ana", "Ben"]


@pytest.mark.parametrize("piece", [1, 7, 150])
def test_mails_are_split_alike_wherever_a_piece_of_the_file_ends(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(mailbox, "PIECE_BYTES", piece)
    content = "".join(letter(f"m{number}", body=f"Mail {number}") for number in range(30))
    assert set(by_text(opened(tmp_path, {"list": content}))) == {f"Mail {number}" for number in range(30)}


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [
        ("Sat, 1 Jun 2024 00:30:00 +0200 CEST", datetime(2024, 5, 31, 22, 30)),
        ("Sat, 1 Jun 2024 00:30:00 -0100 (CVT)", datetime(2024, 6, 1, 1, 30)),
        ("Mon Jun  3 09:00:00 2024", datetime(2024, 6, 3, 9)),
        ("3 Jun 24 09:00 EDT", datetime(2024, 6, 3, 13)),
        ("2024-06-03T09:00:00+02:00", datetime(2024, 6, 3, 7)),
        ("soon", datetime(2024, 1, 5)),
        ("Thu, 1 Jan 1970 00:00:00 +0000", datetime(2024, 1, 5)),
    ],
)
def test_dates_in_their_many_spellings_with_the_arrival_as_a_last_resort(tmp_path, stamp, expected):
    assert only(tmp_path, letter("a", Date=stamp))["created_at"] == expected


@pytest.mark.parametrize(
    "rest",
    [
        "-----Original Message-----\nOld",
        "From: Ben\nSent: Monday\nOld",
        "______________________________\nThe list's footer",
        "    BB> Old\n\t[[alternative HTML version deleted]]",
        "Am 1.1.2024 schrieb Ben:\n> Alt",
    ],
)
def test_what_others_wrote_is_cut(tmp_path, rest):
    assert only(tmp_path, letter("a", body=f"Mine.\n\n{rest}"))["text"] == "Mine."


def test_a_mail_in_parts_with_encoded_headers(tmp_path):
    message = EmailMessage()
    message["From"], message["Date"], message["Subject"] = "Zoé <z@example.org>", "1 Jan 2024 12:00 +0000", "Été"
    message.set_content("<p>Très bien</p><blockquote>Non</blockquote>", subtype="html", charset="latin-1", cte="base64")
    message.add_attachment(b"...", maintype="image", subtype="png")
    community = opened(tmp_path, {"cur/1.host:2,S": message.as_bytes().replace(b"\n", b"\r\n")})
    assert pick(by_text(community)["Très bien"], "media", "title") == ("photo", "Été")
    assert list(community.members.name) == ["Zoé"]


def test_one_archive_may_mix_undeclared_encodings(tmp_path):
    texts = {"cp1252": "Voilà une très bonne réponse, merci à tous.", "utf-8": "Спасибо за ответ."}
    content = b"".join(letter(encoding, body=text).encode(encoding) for encoding, text in texts.items())
    assert set(by_text(opened(tmp_path, {"list": content}))) == set(texts.values())


def test_a_lone_accent_in_an_english_mail_is_no_sign_of_dos(shared):
    with source_files(shared / "data/mbox/r-devel-2004.zip") as files:
        found = [raw for file in files for _, raw in mailbox.mails(file) if b"M\xfchlenberg" in raw]
    assert {"Mühlenberg" in Letter(raw, None).parts()[0].text() for raw in found} == {True}


def test_rewritten_and_scrambled_senders_are_themselves(tmp_path):
    content = (
        letter("a", body="plain")
        + letter("b", "@n@ @end|ng |rom ex@mp|e@org (Ana)", "scrambled")
        + letter("c", "Ana via Roses <roses@example.org>", "rewritten", Reply_To="ana@example.org")
        + letter("d", "Ben via Roses <roses@example.org>", "other")
        + letter("e", "Cy via Roses <roses@example.org>", "third")
    )
    authors = {text: row["author_id"] for text, row in by_text(opened(tmp_path, {"list": content})).items()}
    assert authors["plain"] == authors["scrambled"] == authors["rewritten"]
    assert len(set(authors.values())) == 3


def test_a_reply_that_names_no_mail_joins_the_thread_with_its_subject(tmp_path):
    later = "Tue, 2 Jan 2024 12:00:00 +0000"
    content = letter("a", body="first", Subject="[R] Help") + letter("b", body="reply", Subject="Re: help", Date=later)
    content += letter("c", body="new", Subject="Help", Date=later.replace("12:", "13:"))
    first, reply, new = pick(by_text(opened(tmp_path, {"list": content})), "first", "reply", "new")
    assert pick(reply, "thread_id", "parent_id", "kind") == (first["message_id"], None, "reply")
    assert pick(new, "thread_id", "kind") == (new["message_id"], "thread")


@pytest.mark.parametrize(
    "header", ['Message from Ana <ana@example.org> of "1 Jan" <a@x>', "<a@x> from <ana@example.org>"]
)
def test_an_address_beside_the_id_that_a_mail_answers_is_not_taken_for_it(tmp_path, header):
    start = "From x Mon Jan  1 10:00:00 2024\nFrom: ana@example.org\n"
    content = f"{start}Message-ID: <a@x>\n\nWhy?\n\n{start}Message-ID: <b@x>\nIn-Reply-To: {header}\n\nSo.\n"
    question, answer = pick(by_text(opened(tmp_path, {"list.mbox": content})), "Why?", "So.")
    assert answer["parent_id"] == question["message_id"]


@pytest.mark.parametrize(
    "headers",
    [
        lambda name: {
            "sender": f"{name} via Roses <roses@x.org>",
            "Reply_To": "dev@x.org",
            "Cc": f"{name} <{name}@y.org>",
        },
        lambda name: {"sender": f"{name} via Roses <roses@x.org>", "Reply_To": "dev@x.org", "To": "dev@x.org"},
        lambda name: {"sender": f"{name} per Roses <roses@x.org>", "To": "roses@x.org", "Cc": f"{name} <{name}@y.org>"},
        lambda name: {"sender": f"roses at x.org ({name} per Roses)"},
    ],
)
def test_people_behind_a_lists_address_stay_apart(tmp_path, headers):
    content = "".join(letter(name, **headers(name)) for name in ("Ana", "Ben", "Cy"))
    assert sorted(opened(tmp_path, {"list": content}).members.name) == ["Ana", "Ben", "Cy"]


def test_an_address_with_a_translated_at_is_removed(tmp_path):
    content = letter("a", "ana op example.org (ana op example.org)", "Schrijf ana op example.org op tijd")
    community = opened(tmp_path, {"list": content})
    assert set(by_text(community)) == {"Schrijf op tijd"}
    assert "example" not in community.members.name.iloc[0]


@pytest.mark.parametrize("rule", ["", "------------- volgend deel ------------\n"])
def test_the_archives_note_on_an_attachment_goes_in_any_language(tmp_path, rule):
    note = "Een bijlage is verwijderd...\nNaam: a.png\nType: image/png\nURL : <http://x.org/r/attachments/1/a.png>"
    own = "Zie:\n---------- mijn code ----------\nDit."
    assert pick(only(tmp_path, letter("a", body=f"{own}\n{rule}{note}")), "text", "media") == (own, "photo")


@pytest.mark.parametrize(
    ("marks", "is_bot"),
    [
        ({"Return_Path": "<>"}, True),
        ({"sender": "Mail Delivery Subsystem <MAILER-DAEMON>"}, True),
        ({"sender": "postmaster at example.org (Post)"}, True),
        ({"Auto_Submitted": "auto-generated (failure)"}, True),
        ({"Auto_Submitted": "No (typed)", "Return_Path": "<ana@example.org>"}, False),
    ],
)
def test_a_machine_is_told_by_the_standard_marks(tmp_path, marks, is_bot):
    assert opened(tmp_path, {"list": letter("a", **marks)}).members.is_bot.tolist() == [is_bot]


@pytest.mark.parametrize(
    "marks", [{"Auto_Submitted": "Auto-Replied (vacation)"}, {"Content_Type": "multipart/report; boundary=x"}]
)
def test_a_members_automatic_reply_is_no_answer(tmp_path, marks):
    away = letter("b", "Ben <ben@example.org>", "I am away.", In_Reply_To="<a@example.org>", **marks)
    assert only(tmp_path, letter("a") + away)["text"] == "Hello"


@pytest.mark.parametrize(
    "rewritten",
    [
        {"sender": '"Ana ana@example.org [roses]" <roses@x.org>'},
        {"sender": "Roses <roses@x.org>", "X_Original_From": "Ana <ana@example.org>"},
        {"sender": "ana=40example.org@dmarc.x.org", "X_Original_From": "ana@example.org"},
        {"sender": "Ana <roses@x.org>", "List_Id": "<roses.x.org>", "X_Original_Sender": "ana@example.org"},
        {"sender": "Ana <roses@x.org>", "List_Post": "<mailto:roses@x.org>", "Reply_To": "ana@example.org"},
        {"sender": '"Ana ana@example.org [work]" <ana@example.org>'},
        {"To": "ana@example.org", "Reply_To": "other@example.org"},
    ],
)
def test_a_sender_is_the_same_member_whether_or_not_the_list_rewrote_from(tmp_path, rewritten):
    community = opened(tmp_path, {"list.mbox": letter("a") + letter("b", **rewritten)})
    assert list(community.members.name) == ["Ana"]


def test_names_alone_part_those_who_write_under_the_lists_address(tmp_path):
    content = "".join(letter(name, f"{name} <roses@x.org>", List_Post="<mailto:roses@x.org>") for name in ("Al", "Bo"))
    assert sorted(opened(tmp_path, {"list.mbox": content}).members.name) == ["Al", "Bo"]
