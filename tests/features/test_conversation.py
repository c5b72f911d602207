from datetime import datetime

import numpy as np
import pytest

from tests.builders import analysis_of, message, tie_pairs


def minutes(*pairs, **fields):
    return [message(f"m{number}", author, minute / 60, **fields) for number, (author, minute) in enumerate(pairs)]


@pytest.mark.parametrize(
    ("reply", "partner"),
    [
        ({}, "ana"),
        ({"mentions": ["nobody", "BEN"]}, "ben"),
        ({"parent_id": "2", "mentions": ["ana"]}, "ben"),
        ({"parent_id": "1", "recipient_id": "ben"}, "ben"),
        ({"parent_id": "gone"}, None),
    ],
)
def test_a_reply_answers_its_recipient_or_parent_or_mention_or_the_starter(reply, partner):
    thread = [message("1", "ana", thread_id="t"), message("2", "ben", 1, thread_id="t")]
    pairs = tie_pairs(analysis_of([*thread, message("3", "cy", 2, thread_id="t", **reply)]))
    assert pairs - {("ana", "ben")} == ({(partner, "cy")} if partner else set())


def test_a_chain_of_parents_is_one_thread_and_a_cycle_does_not_hang():
    chain = [
        message(str(n), "ab"[n % 2], n, parent_id=str(n - 1) if n else None, kind="reply" if n else "thread")
        for n in range(300)
    ]
    cycle = [message(f"c{n}", "cy", n, parent_id=f"c{(n + 1) % 3}") for n in range(3)]
    analysis = analysis_of(chain + cycle)
    assert analysis.activity.totals.threads == 2
    assert analysis.graph.ties.ungraded().strength.tolist() == [1]


@pytest.mark.parametrize(
    ("chat", "pairs"),
    [
        ([("ana", 0), ("ben", 4)], {("ana", "ben")}),
        ([("ana", 0), ("ben", 8 * 24 * 60)], set()),
        ([("ana", 0), ("ben", 1), ("cy", 2), ("ben", 3), ("cy", 4)], {("ana", "ben")}),
        ([("ana", 0), ("ben", 1), ("cy", 2), ("ben", 3), ("cy", 6)], {("ana", "ben"), ("ben", "cy")}),
        ([("ana", 0), ("ben", 1), ("ana", 1), ("ben", 1)], {("ana", "ben")}),
    ],
)
def test_in_chat_a_message_answers_the_one_before_if_nobody_else_spoke_for_five_minutes(chat, pairs):
    assert tie_pairs(analysis_of(minutes(*chat, text="yes"))) == pairs


def test_the_dialogue_rule_agrees_with_a_plain_loop():
    random = np.random.default_rng(0)
    times = np.cumsum(random.choice([0, 1, 2, 4, 7], 600)).tolist()
    authors = random.choice(list("abc"), 600, p=[0.5, 0.4, 0.1]).tolist()
    expected = [
        n
        for n in range(1, 600)
        if authors[n] != authors[n - 1]
        and times[n] > times[0]
        and len({author for author, time in zip(authors, times, strict=True) if 0 <= times[n] - time <= 5}) <= 2
    ]
    activity = analysis_of(minutes(*zip(authors, times, strict=True))).activity
    acts = activity.frame("SELECT seq, starts, target FROM acts ORDER BY seq")
    assert acts.dropna()["seq"].tolist() == [n for n in expected if not acts["starts"][n]]
    assert acts["target"].count() > 100


def test_rows_with_titles_of_their_own_are_threads_and_one_title_for_all_is_chat():
    chat = minutes(("ana", 0), ("ben", 1), ("ana", 2), text="ana and ben like roses")
    posts = analysis_of([row | {"title": f"Post {number}"} for number, row in enumerate(chat)])
    assert (posts.activity.totals.threads, tie_pairs(posts)) == (3, set())
    assert tie_pairs(analysis_of([row | {"title": "Garden chat"} for row in chat])) == {("ana", "ben")}


def test_chat_in_another_channel_is_another_conversation():
    assert not tie_pairs(analysis_of([message("1", "ana", section="a"), message("2", "ben", 0.01, section="b")]))


def test_a_third_voice_in_the_same_minute_leaves_doubt():
    assert not tie_pairs(analysis_of(minutes(("ana", 0), ("ben", 1), ("cy", 1), ("di", 2))))


def test_dates_without_a_clock_make_no_guess_and_say_so():
    analysis = analysis_of([{"author_id": author, "created_at": datetime(2024, 1, 1)} for author in "abc"])
    assert not tie_pairs(analysis)
    assert "nothing in the source shows who answers whom" in analysis.graph.notes[0]


def test_a_reply_keeps_its_addressee_when_the_dates_leave_the_parent_out():
    thread = [
        message("1", "ana", thread_id="t"),
        message("2", "ben", 48, thread_id="t"),
        message("3", "cy", 49, thread_id="t"),
    ]
    assert tie_pairs(analysis_of(thread, settings={"scope.start": "2024-01-02"})) == {("ana", "ben"), ("ana", "cy")}


def test_messages_of_one_moment_go_by_their_ids_whatever_the_order_of_the_rows():
    rows = [message(number, author, thread_id="t") for number, author in (("9", "ana"), ("10", "ben"), ("11", "cy"))]
    for order in (rows, rows[::-1]):
        assert {frozenset(pair) for pair in tie_pairs(analysis_of(order))} == {
            frozenset(("ana", other)) for other in ("ben", "cy")
        }
