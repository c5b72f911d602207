import pytest

from socroles_core.errors import InputError
from tests.readers.table.helpers import notes, read, values


def table(header, *rows):
    return f"date,{header}\n" + "".join(f"2024-01-{day:02},{row}\n" for day, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("header", "rows", "authors"),
    [
        ("author", ["null", "NA", "007", "7", "Nan"], ["null", "NA", "007", "7", "Nan"]),
        ("author", ["ana", "None", "nan", "undefined", "NULL"], ["ana", None, None, None, None]),
        ("user_id,username", ["t2_a,ana", "None,None", "None,ben", "t2_c,None"], ["t2_a", None, "ben", "t2_c"]),
        ("author", ["[deleted]", "Deleted User#0000", "Guest", "", "ana"], [None, None, None, None, "ana"]),
        ("author", ["'=1+2", '"=""007"""', "12.0", "1e+05"], ["=1+2", "007", "12", "100000"]),
        ("user_id", ["0", "NULL", "1"], ["0", None, "1"]),
        ("user_id", ["26", "NA", "None"], ["26", None, None]),
        ("user_id,username", ["1,Sam", "2,Sam", "1,Sammy", "3,Deleted User"], ["1", "2", "1", None]),
        ("user_id,username", ["0,Ann", "0,Bob", "0,Guest", "5,Anonymous"], ["Ann", "Bob", None, "5"]),
        ("user_id,username", ["1.85E+17,ana", "1.85E+17,ben"], ["ana", "ben"]),
        ("user_id,username", ["1060927310439650000,ana", "1060927310439650000,ben"], ["ana", "ben"]),
    ],
)
def test_people_are_neither_merged_nor_invented(header, rows, authors):
    assert values(read(table(header, *rows)), "author_id") == authors


def test_rounded_ids_without_names_are_refused():
    with pytest.raises(InputError, match='column "user_id": a spreadsheet has rounded'):
        read(table("user_id", "1.85E+17", "1.85E+17"))


def test_names_that_differ_only_in_case_are_kept_apart_and_noted():
    community = read(table("author", "Ana", "ANA"))
    assert values(community, "author_id") == ["Ana", "ANA"]
    assert "1 name differs from another only in letter case" in notes(community)


def test_a_member_named_in_one_place_and_numbered_in_another_is_one():
    community = read(
        {
            "posts.csv": table("author,to", "Ana,", "ben@example.org,ana", "1,@Ben", '2,"Ana, Ben"', "1,all"),
            "users.csv": "id,name,email\n1,Ana,ana@example.org\n2,Ben,Ben@example.org\n",
        }
    )
    assert values(community, "author_id", "recipient_id", "mentions") == [
        ("1", None, None),
        ("2", "1", None),
        ("1", "2", None),
        ("2", "1", ["1", "2"]),
        ("1", None, None),
    ]
    assert values(community, "member_id", "name", table="members") == [("1", "Ana"), ("2", "Ben")]


def test_no_address_number_or_token_reaches_the_tables():
    community = read(
        {
            "posts.csv": table(
                "from,to,mentions",
                "Ana <ana@example.org>,ben@example.org,cy@example.org",
                "ben@example.org,ANA@example.org,",
                "+44 20 7946 0000,,",
            ),
            "users.csv": "id,name,api_key,phone\n9,di@example.org,s3cret,+44 20 7946 0001\n",
        }
    )
    stored = str(community.members.to_dict("list")) + str(community.messages.to_dict("list"))
    assert not [secret for secret in ("example.org", "7946 0", "s3cret") if secret in stored]
    (ana, to_ben), (ben, to_ana), (caller, _) = values(community, "author_id", "recipient_id")
    assert (ana, ben) == (to_ana, to_ben)
    assert len({ana, ben, caller} - {None}) == 3
    assert (ana, "Ana") in values(community, "member_id", "name", table="members")


def test_bare_digits_are_a_phone_number_where_the_column_says_so():
    community = read(table("sender_phone,to", "447700900123,447700900456", "+44 7700 900456,447700900123.0"))
    (first, second), answer = values(community, "author_id", "recipient_id")
    assert first != second and answer == (second, first)
    assert "900123" not in repr(values(community, "member_id", "name", table="members"))


@pytest.mark.parametrize("number", ["\u202a+44 7700\u2011900123\u202c", "(202)\xa0555\u20110123", "07700 900123"])
def test_a_number_as_phones_write_it_leaves_no_trace(number):
    [(member, name)] = values(read(table("sender", number)), "member_id", "name", table="members")
    assert member == name and member.isalnum() and len(member) == 16
