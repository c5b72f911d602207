"""Help is weighed by how it was received, and shown in the helper's own words."""

import pytest

from socroles_core.export import TABLES, report_html
from socroles_core.review.helps import best_helpers, by_thread, helps_of
from tests.builders import analysis_of, message

ADVICE = "Cut the stem above an outward bud, and feed it in the spring when the first leaves show."


def asked(name, day, *replies, text="How do I prune this?"):
    """Replies are (author, fields), an hour apart; a `day` among the fields moves one."""
    rows = [message(name, "asker", 24 * day, thread_id=name, kind="thread", title=f"Thread {name}", text=text)]
    for n, (author, fields) in enumerate(replies, 1):
        own = {"text": ADVICE, "likes": 0} | fields
        rows.append(message(f"{name}-{n}", author, 24 * own.pop("day", day) + n, thread_id=name, kind="reply", **own))
    return rows


def listed(analysis, name):
    return analysis.shortlist(name).entries["member_id"].tolist()


@pytest.fixture(scope="module")
def forum():
    """Busy replies everywhere. Ana replies less, and is liked; Pat is liked only for praising showcases."""
    rows = asked("first", 0)
    for n in range(9):
        flagged = {"moderation": "flagged", "text": f"FLAGGED {ADVICE}", "likes": 9} if n == 0 else {"likes": 2}
        rows += asked(f"q{n}", 100 + n, ("busy", {}), *[("ana", flagged)] * (n < 4), ("vendor", {"text": "Nice post"}))
        rows += asked(f"s{n}", 100 + n, ("pat", {"likes": 5, "text": "Lovely!"}), text="Here is my new greenhouse.")
    return analysis_of(rows, settings={"advice.span_days": 30})


def test_help_that_was_received_well_outranks_many_replies(forum):
    assert listed(forum, "thanks") == ["ana", "busy"]
    assert forum.shortlist("thanks").entries["reason"][0] == "Helped in 4 threads of others, with likes in 4."
    assert forum.members["valued_helps"].loc[["ana", "busy", "pat"]].tolist() == [4, 0, 0]
    assert TABLES["threads"].make(forum).set_index("thread_id").loc[["q1", "q8"], "best_helper"].tolist() == [
        "ana",
        "busy",
    ]


def test_two_quotations_lead_to_their_threads_and_none_is_flagged(forum):
    quoted = forum.quotations("ana")
    assert quoted["text"].tolist() == [ADVICE] * 2
    assert forum.directory.titles.of(forum.threads.loc[quoted["thread"]])["thread_id"].tolist() == ["q3", "q2"]


def test_no_quotation_is_shown_in_public_under_pseudonyms_or_where_private_messages_were_read(forum):
    hiding = [forum.with_settings({name: True}) for name in ("sharing.pseudonyms", "private_messages")]
    assert [len(view.quotations("ana")) for view in (*hiding, forum.for_public(), forum.for_report())] == [0] * 4
    assert ADVICE[:20] not in report_html(forum)


def test_help_in_a_thread_counts_whenever_it_is_given_and_not_only_at_first():
    rows = [row for n in range(5) for row in asked(f"q{n}", n, ("ana", {}), ("ana", {"day": 100 + n}))]
    entries = analysis_of(rows, settings={"advice.span_days": 30}).shortlist("thanks")
    assert entries.entries["reason"].tolist() == ["Helped in 5 threads of others."]
    assert "replies are all there is" in entries.note


def test_those_silent_for_over_two_years_are_won_back_last():
    rows = [row for n in range(30) for row in asked(f"a{n}", n, ("long_gone", {"likes": 9}))]
    rows += [row for n in range(3) for row in asked(f"b{n}", 700 + n, ("lately", {"likes": 1}))]
    found = analysis_of([*rows, *asked("last", 900)]).shortlist("win_back").entries
    assert (found["member_id"].tolist(), found["score"].is_monotonic_decreasing) == (["lately", "long_gone"], True)


def test_a_bot_is_never_recommended_even_where_bots_are_analysed():
    rows = [row for n in range(5) for row in asked(f"q{n}", n, ("bot", {"likes": 3}), ("ana", {"likes": 1}))]
    analysis = analysis_of(rows, [{"member_id": "bot", "is_bot": True}], settings={"scope.include_bots": True})
    assert listed(analysis, "thanks") == ["ana"]


@pytest.mark.parametrize(
    ("source", "least"),
    [
        ("discourse/urho3d.zip", 0.7),
        ("stackexchange/beer.stackexchange.com.7z", 0.8),
        ("stackexchange/quantumcomputing.zip", 0.8),
    ],
)
def test_the_best_helper_holds_the_accepted_answer_when_that_is_hidden(real, source, least):
    analysis = real(source)
    helped = by_thread(helps_of(analysis.activity))
    solved = helped.groupby("thread").filter(lambda own: len(own) > 1 and own["accepted"].any())
    asks = solved["thread"].map(analysis.threads["asks"]).fillna(True).astype(bool)
    best = best_helpers(solved.assign(accepted=False, likes=solved["likes"] * asks))
    true = solved[solved["accepted"]].drop_duplicates("thread").set_index("thread")["member"]
    assert (best[true.index] == true).mean() >= least
