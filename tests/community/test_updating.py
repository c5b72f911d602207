from dataclasses import replace

import pytest

from socroles_core import library, readers
from socroles_core.community import Batch
from tests.builders import batch_of, community_of, message


def counts(update):
    return update.added, update.changed, update.removed


def test_an_update_says_what_it_adds_changes_and_removes():
    saved = community_of([message(str(number), "ana", number, text="old") for number in range(4)])
    newer = [message("0", "ana", 0, text="old"), message("1", "ana", 1, text="new"), message("9", "ben", 9)]
    update = batch_of(newer, retractions=[{"message_id": "2"}]).update_of(saved)
    assert counts(update) == (1, 1, 1)
    assert update.community.messages["message_id"].tolist() == ["0", "1", "3", "9"]


@pytest.mark.parametrize(
    "marks",
    [
        {"message_id": "1"},
        {"thread_id": "t"},
        {"section": "staff"},
        {"author_id": "ben", "created_at": message("", "", 1)["created_at"]},
    ],
)
def test_what_is_now_deleted_or_private_goes_with_its_reactions(marks):
    secret = message("1", "ben", 1, thread_id="t", section="staff", text="Secret")
    like = {"member_id": "ana", "message_id": "1", "kind": "like"}
    saved = community_of([message("0", "ana", thread_id="s", section="open"), secret], reactions=[like])
    after = batch_of([], retractions=[marks]).update_of(saved).community
    assert (after.messages["message_id"].tolist(), len(after.reactions)) == (["0"], 0)


def test_a_message_that_moderators_removed_since_stays_without_its_words():
    saved = community_of([message("1", "ana", text="Secret")])
    after = batch_of([message("1", "ana", moderation="removed")]).update_of(saved).community
    assert after.messages["text"].isna().all()


@pytest.mark.parametrize("column", ["section", "thread_id", "author_id"])
def test_a_renaming_doubles_no_rows_without_ids(column):
    def rows(name, numbers):
        return [{**message(None, "ana", number, text=f"Word {number}"), column: name} for number in numbers]

    update = batch_of(rows("new", range(3, 9))).update_of(community_of(rows("old", range(6))))
    assert counts(update) == (3, 6, 0)
    assert update.community.messages.equals(community_of(rows("new", range(9))).messages)


def test_one_message_posted_in_two_sections_is_no_renaming():
    def rows(section):
        return [
            message(None, "ana", number, text=f"{section} {number}" if number else "News", section=section)
            for number in range(5)
        ]

    assert counts(batch_of(rows("b")).update_of(community_of(rows("a")))) == (5, 0, 0)


def test_an_edited_row_without_an_id_replaces_its_older_words():
    saved = community_of([message(None, "ana", 0.01, text="Secret")])
    after = batch_of([message(None, "ana", 0.01, text="Never mind")]).update_of(saved).community
    assert after.messages["text"].tolist() == ["Never mind"]


@pytest.mark.parametrize(
    ("authors", "first_id", "first_hour", "is_doubted"),
    [
        ("abcd", 100, 100, False),
        ("wxyz", 100, 100, True),
        ("abcd", 0, 100, True),
        ("wxyz", 20, 20, False),
        ("w", 100, 100, False),
    ],
)
def test_strangers_or_clashing_ids_look_like_another_community(authors, first_id, first_hour, is_doubted):
    saved = community_of([message(str(number), "abcd"[number % 4], number) for number in range(30)])
    newer = [message(str(first_id + n), authors[n % len(authors)], first_hour + n) for n in range(30)]
    assert bool(batch_of(newer).update_of(saved).overlap.doubt) == is_doubted


def test_with_days_only_other_words_are_an_edit_just_where_the_export_repeats_the_rest():
    def rows(texts):
        return [message(None, "ana", 24 * day, text=text) for day, text in enumerate(texts)]

    saved = community_of(rows("abcd"))
    assert batch_of(rows("aXcd")).update_of(saved).community.messages["text"].tolist() == list("aXcd")
    assert batch_of(rows("wxyz")).update_of(saved).community.size == 8


def test_what_was_taken_back_stays_out_of_an_older_export_but_a_newer_one_may_bring_it_back(tmp_path):
    january = [message("1", "ana", text="Secret"), message("2", "ben", 1)]
    february = batch_of([message("2", "ben", 1), message("3", "ana", 900)], retractions=[{"message_id": "1"}])
    library.save_community(february.update_of(community_of(january)).community, tmp_path / "club.socroles")
    saved = library.open_community(tmp_path / "club.socroles")
    assert counts(batch_of(january).update_of(saved)) == (0, 0, 0)
    assert counts(batch_of([*january, message("4", "ben", 2000)]).update_of(saved)) == (2, 0, 0)
    assert counts(replace(batch_of(january), is_live=True).update_of(saved)) == (1, 0, 0)
    assert counts(Batch.of(saved).update_of(community_of(january))) == (1, 0, 1)


def test_a_folder_of_both_exports_keeps_nothing_that_the_newer_marks_as_deleted(tmp_path):
    header, stays = "message_id,author,created_at,text,is_deleted\n", "2,ben,2024-01-02 10:00,Hi,0\n"
    (tmp_path / "jan.csv").write_text(f"{header}1,ana,2024-01-01 10:00,Secret,0\n{stays}")
    saved = readers.read(tmp_path)
    (tmp_path / "feb.csv").write_text(f"{header}1,ana,2024-01-01 10:00,,1\n{stays}")
    assert counts(readers.collect(tmp_path).update_of(saved)) == (0, 0, 1)
    assert readers.read(tmp_path).messages["text"].tolist() == ["Hi"]


def test_one_id_that_agrees_by_accident_does_not_make_strangers_the_same_community():
    saved = community_of([message(str(number), "abcd"[number % 4], number) for number in range(200)])
    newer = [message(str(200 + n), "wxyz"[n % 4], 300 + n, parent_id=str(199 + n)) for n in range(200)]
    assert batch_of(newer).update_of(saved).overlap.doubt
