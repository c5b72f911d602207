import pytest

from socroles_core.errors import InputError
from socroles_core.readers import parts
from socroles_core.readers.io import unicode_stream
from tests.readers.exports import comment, opened, pick, question, rows, stack_exchange, xml


def test_questions_answers_and_comments_form_one_thread(tmp_path):
    community = opened(tmp_path, stack_exchange())
    assert {key: pick(row, "author_id", "thread_id", "parent_id", "kind") for key, row in rows(community).items()} == {
        "1": ("5", "1", None, "thread"),
        "2": ("6", "1", "1", "reply"),
        "4": (None, "1", "1", "reply"),
        "c1": ("5", "1", "2", "reply"),
        "c2": ("6", "1", "2", "reply"),
    }
    assert pick(rows(community)["2"], "text", "section") == ("Prune.", "roses")
    assert community.provenance.skipped == {"tag wiki or other page": 1}


def test_an_opening_name_means_someone_in_the_thread_and_not_a_namesake_outside(tmp_path):
    assert pick(rows(opened(tmp_path, stack_exchange()))["c2"], "recipient_id", "mentions") == ("5", ["5"])


def test_a_name_later_in_a_comment_is_only_a_mention(tmp_path):
    files = stack_exchange() | {"Comments.xml": xml("comments", comment(1, 2, 6, "As @Ana's post and @zed say"))}
    assert pick(rows(opened(tmp_path, files))["c1"], "recipient_id", "mentions") == (None, ["5", "zed"])


def test_votes_are_counted_and_the_score_stands_in_without_them(tmp_path):
    files = stack_exchange()
    assert pick(rows(opened(tmp_path, files))["1"], "likes", "dislikes") == (3, 1)
    del files["Votes.xml"]
    assert pick(rows(opened(tmp_path, files))["2"], "likes", "dislikes") == (0, 1)


def test_members_have_their_marks_and_totals(tmp_path):
    members = rows(opened(tmp_path, stack_exchange()), "members")
    assert (members["-1"]["is_bot"], members["6"]["is_staff"], members["5"]["likes_given"]) == (True, True, 7)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "iso-8859-1"])
def test_other_encodings_and_illegal_characters_are_read(tmp_path, encoding):
    posts = xml("posts", question(1, Body="Café!")).replace("!", "&#x0E;\x0b&#xD83D;").replace("utf-8", encoding)
    assert rows(opened(tmp_path, {"renamed.dat": posts.encode(encoding)}))["1"]["text"] == "Café"


def test_two_sites_stay_apart_but_share_accounts(tmp_path):
    files = {f"beer.example.com/{name}": content for name, content in stack_exchange().items()}
    files["meta/Posts.xml"] = xml("posts", question(1, OwnerUserId=9, CreationDate="2020-01-01T00:00:00"))
    files["meta/Users.xml"] = xml("users", {"Id": 9, "AccountId": 50})
    messages = rows(opened(tmp_path, files))
    assert pick(messages["beer.example.com/1"], "author_id", "url") == ("50", "https://beer.example.com/q/1")
    assert pick(messages["meta/1"], "author_id", "section") == ("50", "meta")


def test_two_dumps_of_one_site_are_duplicates(tmp_path):
    files = {f"{year}/{name}": content for name, content in stack_exchange().items() for year in (2023, 2024)}
    assert opened(tmp_path, files).digest == opened(tmp_path, stack_exchange()).digest


def test_a_dump_without_posts_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"Users\.xml.*Posts\.xml is missing"):
        opened(tmp_path, {"Users.xml": stack_exchange()["Users.xml"]})


def test_accepted_answers_comments_tags_and_flags(tmp_path):
    files = stack_exchange() | {"Votes.xml": xml("votes", {"Id": 1, "PostId": 4, "VoteTypeId": 12})}
    files["Posts.xml"] = files["Posts.xml"].replace("Title=", 'AcceptedAnswerId="2" Title=')
    messages = rows(opened(tmp_path, files))
    assert [
        pick(messages[key], "is_accepted", "is_comment", "tags", "moderation") for key in ("1", "2", "4", "c1")
    ] == [
        (None, False, ["roses", "care"], None),
        (True, False, None, None),
        (False, False, None, "flagged"),
        (None, True, None, None),
    ]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 300)
    monkeypatch.setattr(unicode_stream, "PIECE_BYTES", 64)


def many_posts(**odd):
    """Forty questions, one a line below two lines of heading. The thirtieth has the odd fields."""
    posts = [
        question(1, OwnerUserId=n % 3, Body=f"Rose {n}") | {"Id": n} | (odd if n == 30 else {}) for n in range(1, 41)
    ]
    lines = (" ".join(f'{name}="{value}"' for name, value in post.items()) for post in posts)
    return "\n".join(['<?xml version="1.0"?>', "<posts>", *(f"  <row {line} />" for line in lines), "</posts>"])


def test_a_file_in_many_blocks_gives_each_row_once_and_none_that_is_commented_out(tmp_path, small_blocks):
    lines = many_posts().split("\n")
    lines[12], lines[21] = f"<!-- {lines[12]}", f"{lines[21]} -->"
    community = opened(tmp_path, {"Posts.xml": "\n".join(lines)})
    assert sorted(map(int, community.messages["message_id"])) == [*range(1, 11), *range(21, 41)]
    assert community.provenance.skipped == {}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (many_posts(CreationDate="soon"), 'row 30: "CreationDate" is not a time'),
        (many_posts(Body="a < b"), "line 32: the XML is cut off or damaged"),
        (many_posts().removesuffix("</posts>"), "the XML is cut off or damaged"),
    ],
    ids=["value", "syntax", "cut"],
)
def test_a_fault_in_a_later_block_is_named_by_its_place_in_the_file(tmp_path, small_blocks, content, said):
    with pytest.raises(InputError, match=said):
        opened(tmp_path, {"Posts.xml": content})
