import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socroles_core import SocrolesError
from tests.builders import analysis_of, batch_of, community_of, message, tie_pairs

ROWS = [
    message("1", "ana", text="first"),
    message("1", "ana", text="first, edited"),
    message("1", "ben", 1),
    message(None, "cy", 2, text="+1"),
    message(None, "cy", 2, text="+1"),
    message("2", None, 3),
]


def test_only_the_same_id_author_and_time_make_a_duplicate():
    community = community_of(ROWS)
    assert community.provenance.skipped == {"duplicate": 1}
    assert community.messages["message_id"].is_unique
    assert community.messages["author_id"].fillna("gone").tolist() == ["ana", "ben", "cy", "cy", "gone"]
    assert community.members["member_id"].tolist() == ["ana", "ben", "cy"]


@settings(max_examples=6)
@given(st.permutations(ROWS))
def test_the_order_of_rows_changes_nothing(rows):
    assert community_of(rows).digest == community_of(ROWS).digest != community_of(ROWS[:-1]).digest


def test_rows_without_ids_are_duplicates_only_across_files():
    same = message(None, "ana", text="+1")
    community = batch_of([same] * 2, later_files=[[same] * 3]).community()
    assert (len(community.messages), community.provenance.skipped) == (3, {"duplicate": 2})


def test_a_newer_export_wins_over_the_earlier_community():
    earlier = community_of([message("1", "a", likes=9), message("2", "a")], [{"member_id": "a", "name": "Ann"}])
    found = batch_of([message("1", "a", likes=4)], [{"member_id": "a", "name": "Zoe"}]).community([earlier])
    assert found.messages["likes"].fillna(-1).tolist() == [4, -1]
    assert found.members["name"].tolist() == ["Zoe"]


def test_reading_the_same_export_again_adds_nothing():
    assert updated(ROWS, ROWS).digest == community_of(ROWS).digest


def updated(earlier, newer):
    return batch_of(newer).community([community_of(earlier)])


def test_an_update_keeps_what_it_does_not_say_and_follows_a_renamed_or_deleted_author():
    earlier = [message("1", "ana", 0.0001, text="Hi", likes=2), message("2", "ben", 1, parent_id="1", text="Hello")]
    table = updated(earlier, [message("1", "anna"), message("2", None, 1)]).messages.fillna(
        {"author_id": "gone", "parent_id": ""}
    )
    assert table[["author_id", "parent_id", "text"]].to_numpy().tolist() == [["anna", "", "Hi"], ["gone", "1", "Hello"]]


def test_another_community_is_not_taken_for_an_update():
    with pytest.raises(SocrolesError, match="another community"):
        updated([message(str(n), "ana", n) for n in range(30)], [message(str(n), "ben", 100 + n) for n in range(30)])


def test_ids_that_start_anew_in_each_thread_find_their_own_parents():
    rows = [
        message(str(n), author, 10 * thread + n, thread_id=str(thread), parent_id="1" if n > 1 else None)
        for thread, authors in enumerate(("ab", "cd"))
        for n, author in enumerate(authors, 1)
    ]
    analysis = analysis_of(rows)
    assert tie_pairs(analysis) == {("a", "b"), ("c", "d")}
    assert "2 messages had the id of another" in analysis.community.provenance.notes[0].text


def test_what_a_source_lacks_is_not_a_signal():
    assert community_of([message("1", "ana", likes=0)]).signals == {"likes", "clock"}
