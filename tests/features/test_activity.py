import pytest

from socroles_core import SocrolesError
from tests.builders import analysis_of, message, tie_pairs

FORUM = [
    message("1", "ana", 0, thread_id="1", section="roses", media="photo", likes=3, text="What a lovely day"),
    message("2", "ana2", 1, thread_id="1", section="roses", media="link", likes=0),
    message(
        "3", "ben", 24 * 31, thread_id="1", section="roses", media="status", likes=0, text="Das war die Frage nicht"
    ),
    message("4", "bot", 24 * 32, thread_id="1", section="roses", media="status", likes=0),
    message("5", None, 24 * 33, thread_id="5", section="leeks", media="status", likes=0),
]
MEMBERS = [{"member_id": "bot", "is_bot": True}, {"member_id": "idle"}]


def test_bots_and_deleted_accounts_count_as_messages_but_not_as_members():
    analysis = analysis_of(FORUM, MEMBERS)
    totals = analysis.activity.totals
    assert (totals.messages, totals.threads, totals.active_members) == (5, 2, 3)
    assert analysis.with_settings({"scope.include_bots": True}).activity.totals.active_members == 4


def test_merged_accounts_are_one_member_without_a_tie_to_themselves():
    analysis = analysis_of(FORUM, MEMBERS, settings={"scope.merges": [["ana2", "ana"]]})
    assert analysis.members["messages"].to_dict() == {"ana2": 2, "ben": 1}
    assert tie_pairs(analysis) == {("ana2", "ben")}


def test_narrowing_by_section_and_account():
    analysis = analysis_of(FORUM, MEMBERS, settings={"scope.sections": ["roses"], "scope.left_out": ["ben", "nobody"]})
    assert analysis.activity.totals.messages == 4
    assert analysis.members.index.tolist() == ["ana", "ana2"]
    assert "hold 4 of 5 messages" in analysis.activity.notes[0]
    assert "1 account that this community lacks" in analysis.activity.notes[1]
    partly = analysis.with_settings({"scope.sections": ["roses", "turnips"]})
    assert "The settings choose 1 section that this community lacks." in partly.activity.notes
    with pytest.raises(SocrolesError, match="none of these sections"):
        analysis.with_settings({"scope.sections": ["turnips"]}).check()


def test_features_match_a_count_by_hand():
    features = analysis_of(FORUM, MEMBERS, settings={"window": "month", "scope.merges": [["ana", "ana2"]]}).features
    ana, ben = features.table().to_dict("records")
    expected = {
        "window": "2024-01",
        "threads": 1,
        "replies": 1,
        "sequence": "pl",
        "likes": 1.5,
        "replies_received": 0.5,
    }
    assert {name: ana[name] for name in expected} == expected
    assert (ana["positive"], ana["negative"]) == (2.8, 0)  # "lovely", by the lexicon
    assert ben["negative"] != ben["negative"]  # German is unknown, not negative
    assert "shares" not in ana
    assert features.windows.last_is_unfinished


def test_a_sequence_is_the_latest_32_actions():
    posts = [message(str(n), "ana", n / 100, media="video" if n in (7, 8, 39) else "status") for n in range(40)]
    assert analysis_of(posts).features.values["sequence"].tolist() == ["v" + "s" * 30 + "v"]


@pytest.mark.parametrize(
    ("days", "unit"), [(29, "day"), (30, "week"), (400, "month"), (1200, "quarter"), (3000, "year")]
)
def test_the_default_window_is_the_finest_of_at_most_30(days, unit):
    assert analysis_of([message("1", "a"), message("2", "a", 24 * days)]).features.windows.unit == unit


def test_a_stray_date_is_counted_but_stretches_nothing():
    posts = [message(str(day), "ana", 24 * day) for day in range(200)]
    analysis = analysis_of([*posts, message("zero", "ana", -24 * 19_723), message("typo", "ana", 24 * 5_000)])
    assert (analysis.activity.totals.messages, analysis.features.windows.unit) == (202, "week")
    assert str(analysis.span.as_of.date()) == "2024-07-18"
    assert "2 messages dated far outside" in analysis.activity.notes[0].text
    assert analysis.with_settings({"scope.start": "1970-01-01"}).features.windows.unit == "year"


def test_a_like_after_the_last_message_still_counts():
    like = {
        "member_id": "di",
        "message_id": "1",
        "kind": "like",
        "created_at": FORUM[0]["created_at"].replace(year=2025),
    }
    assert analysis_of(FORUM, MEMBERS, [like]).features.values["likes_given"].sum() == 1


def test_more_than_2000_windows_are_refused():
    with pytest.raises(SocrolesError, match="2,001 windows"):
        analysis_of([message("1", "a"), message("2", "a", 24 * 2000)], settings={"window": "day"}).check()


def test_a_reply_in_ones_own_thread_follows_up_and_one_in_anothers_helps_unless_it_is_a_comment():
    rows = [
        message("1", "ana", 0, thread_id="t"),
        message("2", "ben", 1, thread_id="t"),
        message("3", "ana2", 2, thread_id="t", parent_id="2"),
        message("4", "cy", 3, thread_id="t", is_comment=True),
    ]
    activity = analysis_of(rows, settings={"scope.merges": [["ana", "ana2"]]}).activity
    found = activity.frame("SELECT follows_up, helps FROM acts ORDER BY seq")
    assert found.to_numpy().tolist() == [[False, False], [False, True], [True, False], [False, False]]
    assert activity.totals.has_threads
    assert not analysis_of([message("1", "ana"), message("2", "ben", 0.1)]).activity.totals.has_threads


def test_leaving_out_an_account_that_never_wrote_changes_no_count():
    members = [*MEMBERS, {"member_id": "abe"}]  # the first in order, so that every other member's number moves
    reactions = [{"member_id": member, "message_id": "1", "kind": "like"} for member in ("ben", "bot")]
    plain = analysis_of(FORUM, members, reactions)
    narrowed = plain.with_settings({"scope.left_out": ["abe"]})
    assert narrowed.features.table().to_csv() == plain.features.table().to_csv()
    assert tie_pairs(narrowed) == tie_pairs(plain) == {("ana", "ana2"), ("ana", "ben")}
