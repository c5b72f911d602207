import pytest

from socroles_core.errors import InputError
from tests.readers.exports import by_text, opened, pick, reactions, rows, slack, slack_message

ROOT = "C1/1704110400.000100"


def test_threads_are_stated_and_the_rest_is_free_chat(tmp_path):
    messages = by_text(opened(tmp_path, slack()))
    assert {text: pick(row, "kind", "parent_id", "recipient_id", "media") for text, row in messages.items()} == {
        "Lunch & tea ?": ("thread", None, None, "link"),
        "Yes": ("reply", ROOT, None, "status"),
        "@ana look": (None, None, "U1", "photo"),
        "Built": (None, None, None, "status"),
    }
    assert pick(messages["@ana look"], "mentions", "section") == (["U1"], "général")


def test_a_member_likes_a_message_once_and_a_thumbs_down_is_a_dislike(tmp_path):
    community = opened(tmp_path, slack())
    assert reactions(community) == {("U2", ROOT, "like"), ("U3", ROOT, "dislike")}
    assert pick(rows(community)[ROOT], "likes", "dislikes") == (3, 1)


def test_members_have_their_names_and_marks(tmp_path):
    members = rows(opened(tmp_path, slack()), "members")
    assert [pick(members[key], "name", "is_bot", "is_staff") for key in ("U1", "U2", "B1")] == [
        ("ana", False, True),
        ("ben", False, False),
        ("ci", True, None),
    ]


def test_direct_messages_are_read_only_on_request(tmp_path):
    assert opened(tmp_path, slack()).provenance.skipped == {"private message": 1, "system notice": 1}
    assert "Psst" in by_text(opened(tmp_path, slack(), private_messages=True))


def test_a_channel_in_one_file_is_read(tmp_path):
    history = {"channel_id": "C2", "name": "help", "messages": [slack_message(0, "U1", "Hi")]}
    assert by_text(opened(tmp_path, {"C2.json": history}))["Hi"]["section"] == "help"


@pytest.mark.parametrize("content", ["", "[", '{"a": 1}', "[1]", "<html>"])
def test_a_day_that_is_not_a_list_of_messages_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"random/2024-01-03\.json"):
        opened(tmp_path, slack() | {"random/2024-01-03.json": content})


def test_a_folder_that_no_list_names_is_private(tmp_path):
    community = opened(tmp_path, slack() | {"board/2024-01-01.json": [slack_message(9, "U1", "Secret")]})
    assert "Secret" not in by_text(community)
    assert [note.remedy.setting for note in community.provenance.notes if note.remedy] == ["private_messages"]


def test_each_workspace_of_an_organisation_has_its_own_lists(tmp_path):
    files = {}
    for team, listing in [("A", "groups"), ("B", "channels")]:
        files[f"teams/{team}/{listing}.json"] = [{"id": f"C{team}", "name": "jobs"}]
        files[f"teams/{team}/jobs/2024-01-01.json"] = [slack_message(0, "U1", team)]
    assert set(rows(opened(tmp_path, files))) == {"CB/1704110400.000100"}


def test_a_record_without_a_time_is_counted(tmp_path):
    day = [slack_message(0, "U1", "Hi"), {"type": "message", "text": "Stub"}]
    assert opened(tmp_path, {"general/2024-01-01.json": day}).provenance.skipped == {"no time": 1}
