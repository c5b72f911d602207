from datetime import datetime

from tests.readers.exports import opened, pick, rows, telegram, telegram_message


def test_a_topic_is_a_section_and_not_a_parent(tmp_path):
    fields = ("author_id", "parent_id", "recipient_id", "section", "text")
    assert {key: pick(row, *fields) for key, row in rows(opened(tmp_path, telegram())).items()} == {
        "7/2": ("1", None, None, "Club / Help", "Ask"),
        "7/3": ("2", "7/2", None, "Club / Help", "Answer"),
        "7/4": ("2", None, "1", "Club", "Ana, run"),
        "7/5": ("2", None, None, "Club", ""),
        "7/6": (None, None, None, "Club", "Gone"),
    }


def test_times_are_utc_also_for_reactions(tmp_path):
    community = opened(tmp_path, telegram())
    assert pick(rows(community)["7/2"], "created_at", "media", "dislikes") == (datetime(2024, 1, 1, 12), "photo", 1)
    assert list(community.reactions.created_at) == [datetime(2024, 1, 1, 12, 30)]


def test_a_whole_account_gives_its_groups_and_leaves_out_private_chats(tmp_path):
    def chat(number, kind, length):
        return {"messages": [telegram_message(n, 1, "Hi") for n in range(length)], "id": number, "type": kind}

    account = {
        "about": "Here is the data you requested.",
        "contacts": {"list": [{"first_name": "Ana", "phone_number": "0015551234567"}]},
        "chats": {"list": [chat(1, "personal_chat", 2), chat(2, "private_group", 0), chat(3, "private_group", 1)]},
        "left_chats": {"list": [chat(4, "private_supergroup", 2)]},
    }
    community = opened(tmp_path, {"result.json": account})
    assert set(rows(community)) == {"3/0", "4/0", "4/1"}
    assert community.provenance.skipped == {"private message": 2}
    assert "only its owner" in community.provenance.notes[0].text


def test_a_message_that_the_exporting_program_could_not_read_is_counted(tmp_path):
    messages = [telegram_message(1, 1, "Hi"), {"id": 2, "type": "unsupported"}]
    chat = {"name": "Club", "type": "public_supergroup", "id": 7, "messages": messages}
    assert opened(tmp_path, {"result.json": chat}).provenance.skipped == {"no time": 1}


def test_words_forwarded_from_a_deleted_account_are_not_the_senders(tmp_path):
    chat = {"type": "private_group", "id": 7, "messages": [telegram_message(1, 1, "Theirs", forwarded_from=None)]}
    assert rows(opened(tmp_path, {"result.json": chat}))["7/1"]["text"] == ""
