"""Columns whose names mislead, and what the cells or the other tables say of them."""

import json

import pytest

from socroles_core import analyze
from tests.readers.table.helpers import notes, read, values
from tests.readers.table.test_profiles import T, events, table, zulip


@pytest.mark.parametrize(
    "header",
    ["Username/Number,Date,Text", "Name or Phone,Date,Text", "Usrename,Timestmap,Text", "Sender,Date,Message / Media"],
)
def test_a_name_among_alternatives_or_with_a_slip_is_known(header):
    community = read(f"{header}\nana,{T},Who has seeds?\nben,{T + 1},I have some\n")
    assert values(community, "author_id", "text") == [("ana", "Who has seeds?"), ("ben", "I have some")]
    assert "was read as" in notes(community)


@pytest.mark.parametrize("column", ["Reciever", "Recepient", "Receivers", "Whom"])
def test_a_list_of_senders_and_receivers_keeps_its_ties(column):
    edges = table(f"Sender {column} Timestamp CommentID", f"ana,ben,{T},1", f"ana,cy,{T + 1},1", f"dee,ana,{T + 2},2")
    assert values(read(edges), "author_id", "recipient_id") == [("ana", "ben"), ("ana", "cy"), ("dee", "ana")]


def test_a_column_that_is_only_spelt_like_a_receiver_is_not_one():
    edges = table("Sender Received Timestamp", f"ana,yes,{T}", f"ben,no,{T + 1}")
    assert values(read(edges), "recipient_id") == [None, None]


@pytest.mark.parametrize(
    "header",
    [
        "topic_id topic_author topic_date topic_text entry_id entry_author entry_date entry_text",
        "post_id post_author post_date post_text comment_id comment_author comment_date comment_text",
        "id author date text reply.id reply.author reply.date reply.text",
        "QuestionId QuestionUser QuestionDate QuestionBody NoteId NoteUser NoteDate NoteBody",
    ],
)
def test_the_topic_that_each_row_repeats_is_not_its_message(header):
    rows = [
        f"1,tutor,{T},Ask,7,ana,{T + 1},One",
        f"1,tutor,{T},Ask,8,ben,{T + 2},Two",
        f"2,tutor,{T},Say,9,cy,{T + 3},Three",
    ]
    assert values(read(table(header, *rows)), "message_id", "thread_id", "author_id", "text") == [
        ("7", "1", "ana", "One"),
        ("8", "1", "ben", "Two"),
        ("9", "2", "cy", "Three"),
    ]


def test_what_a_message_quotes_is_not_the_message():
    header = "author date text quoted_author quoted_date quoted_text"
    rows = [f"ana,{T + 5},One,x,{T},No", f"ben,{T + 6},Two,y,{T + 1},No"]
    assert values(read(table(header, *rows)), "text") == ["One", "Two"]


def thread_file(number, **about):
    posts = [{"author": name, "time": T + 2 * number + place, "text": "Hi"} for place, name in enumerate("ab")]
    return json.dumps(about | {"messages": posts})


@pytest.mark.parametrize("key", ["title", "subject", "topic", "thread_id"])
def test_each_titled_file_of_messages_is_a_thread(key):
    export = {f"{number}.json": thread_file(number, **{key: name}) for number, name in enumerate(["Pots", "Seeds"])}
    assert values(read(export), "thread_id") == ["Pots", "Pots", "Seeds", "Seeds"]


def test_a_lone_file_of_messages_is_a_thread_only_if_it_names_its_forum():
    assert values(read({"a.json": thread_file(0, title="Pots", forum="Help")}), "thread_id", "section")[0] == (
        "Pots",
        "Help",
    )
    assert values(read({"a.json": thread_file(0, title="Family")}), "thread_id") == [None, None]


def test_titled_chats_are_no_threads():
    export = {f"{number}.json": thread_file(number, topic=f"About {number}", room_name="A") for number in (0, 1)}
    assert set(values(read(export), "thread_id")) == {None}


@pytest.mark.parametrize(
    ("header", "column", "authors"),
    [
        ("id account_id", "user_id", ("1", "2")),
        ("id account_id", "user_id", ("91", "92")),
        ("id external_key", "author", ("91", "92")),
        ("user_id id", "author_id", ("91", "92")),
    ],
)
def test_the_members_key_is_the_one_that_the_messages_use(header, column, authors):
    export = {
        "users.csv": table(f"{header} name", "1,91,ana", "2,92,ben"),
        "posts.csv": table(f"{column} date text", *(f"{author},{T},Hi" for author in authors)),
    }
    assert values(read(export), "member_id", "name", table="members") == list(zip(authors, ["ana", "ben"], strict=True))


def test_of_two_keys_that_both_fit_the_plain_id_is_taken():
    export = {
        "users.csv": table("account_id id name", "2,1,ana", "1,2,ben"),
        "posts.csv": table("user_id date text", f"1,{T},Hi", f"2,{T},Hi"),
    }
    assert values(read(export), "member_id", "name", table="members") == [("1", "ana"), ("2", "ben")]


@pytest.mark.parametrize(
    ("name", "header", "link"),
    [
        ("posts", "title", "post_id"),
        ("posts", "mood", "post_id"),
        ("ideas", "title", "idea_id"),
        ("messages", "mood", "message_id"),
    ],
)
def test_comments_lie_under_the_post_that_they_name(name, header, link):
    export = {
        f"{name}.csv": table(f"id author date {header} body", f"1,ana,{T},a,One", f"2,cy,{T + 1},b,Two"),
        "comments.csv": table(f"id {link} author date body", f"2,1,ben,{T + 2},Three", f"1,2,dee,{T + 3},Four"),
    }
    found = values(read(export), "message_id", "thread_id")
    assert found == [("1", "1"), ("2", "2"), ("comments-2", "1"), ("comments-1", "2")]


def test_comments_on_a_post_in_a_thread_answer_that_post():
    export = {
        "posts.csv": table("id topic_id author date body", f"1,2,ana,{T},One", f"2,1,cy,{T + 1},Two"),
        "comments.csv": table("id post_id author date body", f"1,2,ben,{T + 2},Three", f"2,2,dee,{T + 3},Four"),
    }
    assert values(read(export), "parent_id", "thread_id")[2:] == [("2", "1"), ("2", "1")]


@pytest.mark.parametrize(
    ("sender", "is_bot"),
    [
        ({"sender_full_name": "Notification Bot"}, True),
        ({"sender_full_name": "Welcome Bot"}, True),
        ({"sender_full_name": "Ben Bot"}, None),
        ({"sender_email": "github-bot@plots.example.org"}, True),
        ({"sender_email": "talbot@plots.example.org"}, None),
    ],
)
def test_zulips_bots_are_known_by_address_or_in_an_archive_by_name(sender, is_bot):
    assert values(read({"m.json": events(zulip(1, "Hi", **sender))}), "is_bot", table="members") == [is_bot]


def test_a_column_that_was_taken_off_the_author_does_not_become_the_recipient(tmp_path):
    rows = [f"{n},m{n % 5},m{(n + 2) % 5},2024-01-{n + 1:02} 10:00,Words" for n in range(20)]
    (path := tmp_path / "posts.csv").write_text("\n".join(["id,user,signed,date,text", *rows]))
    messages = analyze(path, settings={"map": {"author": "signed"}}).community.messages
    assert messages["author_id"].iloc[0] == "m2" and messages["recipient_id"].isna().all()
