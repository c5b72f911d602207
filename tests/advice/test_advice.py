from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from socroles_core import View, analyze
from socroles_core.advice import Backtest
from socroles_core.advice.forecast import regulars_at
from socroles_core.advice.leaving import leaving_of
from socroles_core.advice.rising import rising_of
from socroles_core.community import Collector
from socroles_core.community.schema import MESSAGES
from socroles_core.features.sums.conduct import daily_conduct
from socroles_core.review.helps import helps_of
from tests.builders import analysis_of, message


def listed(analysis, name):
    return analysis.shortlist(name).entries["member_id"].tolist()


def helps_by(members, sample):
    """One full reply, in a thread of its own, each time that a member is named."""
    received = {"words": 50, "likes": 1, "accepted": False, "thanked": False, "helped_at": sample.span.as_of}
    return pd.DataFrame({"member": members, "thread": range(len(members)), "row": 0, **received})


def leaving(sample, forecast, helps, by_name=None):
    by_name, is_fit = sample.by_name if by_name is None else by_name, np.ones(len(sample.by_name), bool)
    return leaving_of(sample.activity, forecast, helps, by_name, is_fit, sample.span)


def quarrel(count):
    insults = [
        message(f"i{n}", "ab"[n % 2], n + 1, parent_id=f"i{n - 1}", text="You are an idiot.") for n in range(count)
    ]
    return [message("i-1", "b", text="Roses need sun.", kind="thread"), *insults]


def test_the_simulated_flamers_head_the_attention_list(sample, simulation):
    assert set(listed(sample, "attention")) == set(simulation.truth()["members"].query("is_flamer")["member_id"])


def test_suggested_moderators_answer_others_and_are_not_staff_flamers_or_leaving(sample, simulation):
    staff = sample.activity.members.query("is_staff")["member_id"]
    suggested, roles = listed(sample, "moderators"), simulation.truth()["roles"].groupby("member_id")["role"].last()
    assert roles[suggested[0]] == "helper"
    assert set(roles[suggested[:15]]) == {"helper", "socialiser"}  # the two planted roles that answer others
    assert not set(suggested) & {*staff, *listed(sample, "attention"), *listed(sample, "leaving")}


def test_the_rising_are_newcomers_in_active_roles(sample, simulation):
    stays = simulation.truth()["roles"].groupby("member_id").agg(first=("window", "min"), roles=("role", set))
    rising = stays.loc[listed(sample, "rising")]
    assert len(rising) > 3
    assert (rising["first"] >= "2024-07").all()
    assert all(roles & {"helper", "socialiser", "host"} for roles in rising["roles"])


def test_one_attack_lists_nobody_and_a_quarrel_lists_the_pair():
    assert listed(analysis_of(quarrel(2)), "attention") == []
    analysis = analysis_of(quarrel(9))
    assert listed(analysis, "attention") == ["a", "b"]
    assert analysis.feuds[["one", "other", "attacks"]].to_numpy().tolist() == [["a", "b", 9]]


def test_a_few_slips_among_many_messages_list_nobody():
    helpful = [message(f"h{n}", "a", 10 + n, parent_id="i-1", text="Try more water.") for n in range(60)]
    assert listed(analysis_of(quarrel(8) + helpful), "attention") == ["b"]


def test_a_forum_in_another_language_gets_no_all_clear():
    german = [message(str(n), "ab"[n % 2], n, thread_id="t", text="Das ist nicht die Frage.") for n in range(20)]
    analysis = analysis_of([*german, message("en", "a", 30, thread_id="t", text="Thank you for this.")])
    assert "checked 1 of 21 messages" in analysis.shortlist("attention").note
    assert analysis.members["loyalty"].isna().all()


def test_guessed_addressees_make_no_feud():
    chat = [message(str(n), "ab"[n % 2], n / 60, text="You are an idiot.") for n in range(8)]
    assert analysis_of(chat).feuds.empty


def test_a_reviewed_entry_stays_away_until_there_is_new_evidence():
    entry = analysis_of(quarrel(9)).shortlist("attention").entries.iloc[0]
    review = {
        "advice.reviewed": [
            {"shortlist": "attention", "member_id": "a", "through": entry["evidence_at"].to_pydatetime()}
        ]
    }
    polite = message("p", "a", 20, parent_id="i3", text="Sorry about that.")
    assert listed(analysis_of([*quarrel(9), polite], settings=review), "attention") == ["b"]
    assert listed(analysis_of(quarrel(11), settings=review), "attention") == ["a", "b"]


def test_little_history_gives_what_is_missing_instead_of_a_guess():
    analysis = analysis_of(quarrel(2))
    assert analysis.forecast is None
    for name in ("moderators", "leaving", "rising"):
        assert analysis.shortlist(name).entries.empty
        assert "history" in analysis.shortlist(name).note


def test_changing_later_messages_does_not_change_an_earlier_forecast(sample):
    messages = sample.community.messages
    is_later = messages["created_at"] >= datetime(2024, 7, 1)
    changed = messages.assign(author_id=messages["author_id"].mask(is_later, "m1"), likes=messages["likes"] + 5)
    collector = Collector()
    collector.add_table(
        "messages", pa.Table.from_pandas(changed[~is_later | (messages.index % 2 == 0)], MESSAGES, False)
    )
    collector.add_table("members", pa.table({"member_id": sample.activity.member_ids}))
    other = View(collector.finish("changed").community())

    cutoff = (date(2024, 6, 30) - date(1970, 1, 1)).days
    assert other.activity.totals.messages < 15_000
    pd.testing.assert_frame_equal(*(regulars_at(daily_conduct(one.activity), cutoff, 90) for one in (sample, other)))
    one, two = (analysis.with_settings({"scope.end": "2024-06-30"}).forecast for analysis in (sample, other))
    assert one.backtest == two.backtest
    pd.testing.assert_frame_equal(one.regulars, two.regulars)


@pytest.mark.parametrize(
    ("scores", "column", "word"),
    [((0.6, 0.5, 0.7), "silence", "days of silence"), ((0.6, 0.6, 0.5), "messages", "fewest")],
)
def test_a_forecast_that_does_not_beat_a_baseline_gives_way_to_it(sample, scores, column, word):
    forecast = replace(sample.forecast, backtest=Backtest(*scores, 100))
    found = leaving(sample, forecast, helps_by(forecast.regulars.index.repeat(3), sample))
    values = forecast.regulars.loc[sample.activity.member_ids.get_indexer(found.entries["member_id"]), column]
    assert values.is_monotonic_decreasing if column == "silence" else values.is_monotonic_increasing
    assert word in found.note


def test_newcomers_are_followed_for_two_spans():
    days = {"once": [0], "back": [0, 3], "regular": [1, 10, 11, 12], "too_new": [25, 30]}
    posts = [message(f"{name}{day}", name, 24 * day) for name, own in days.items() for day in own]
    newcomers = analysis_of(posts).cohorts.newcomers
    assert (newcomers["regular"].count(), newcomers["came_back"].sum(), newcomers["regular"].sum()) == (3, 1, 1)


def test_narrowing_the_dates_makes_no_veteran_a_newcomer():
    days = {"steady": range(0, 200, 9), "new": range(190, 200), "back": [0, *range(190, 200)], "once": [120]}
    posts = [message(f"{name}{day}", name, 24 * day, kind="thread") for name, own in days.items() for day in own]
    narrowed = analysis_of(posts, settings={"scope.start": "2024-03-01", "roles.c": 2, "review.period": "2024"})
    assert listed(narrowed, "rising") == ["new"]
    assert len(narrowed.cohorts.newcomers) == narrowed.health.table()["newcomers"].sum() == 2


def test_a_period_that_is_only_partly_covered_is_not_compared():
    daily = [message(str(day), "ana", 24 * day) for day in range(95)]
    whole = analysis_of(daily, settings={"review.period": "2024-03", "scope.start": "2024-02-01"})
    assert whole.review.figures[0].comparisons == {"2024-02": 29}
    late = whole.with_settings({"scope.start": "2024-02-25"})
    assert late.review.figures[0].comparisons == {}


def test_who_may_be_leaving_is_weighed_by_the_help_that_would_be_lost(sample):
    regulars = sample.forecast.regulars.head(3).assign(risk=[0.9, 0.4, 0.9], messages=5, previous=20)
    forecast = replace(sample.forecast, regulars=regulars, backtest=Backtest(0.9, 0.5, 0.5, 100))
    found = leaving(sample, forecast, helps_by(regulars.index.repeat([4, 30, 0]), sample)).entries["member_id"]
    assert found.tolist() == sample.activity.member_ids[regulars.index[[1, 0]]].tolist()


def test_who_writes_more_than_before_is_not_leaving(sample):
    regulars = sample.forecast.regulars.head(3).assign(risk=0.9, messages=[30, 19, 5], previous=20)
    forecast = replace(sample.forecast, regulars=regulars, backtest=Backtest(0.9, 0.5, 0.5, 100))
    found = leaving(sample, forecast, helps_by(regulars.index.repeat(5), sample)).entries["member_id"]
    assert found.tolist() == [sample.activity.member_ids[regulars.index[2]]]


def moved(old_name, new_name, last_day=199):
    """`old` helps until day 50, and `new` from day 180."""
    posts = [message(f"q{day}", "asker", 24 * day, thread_id=str(day), kind="thread") for day in range(200)]
    for author, days in {"old": range(40, 51), "new": range(last_day - 19, last_day + 1)}.items():
        posts += [message(f"a{day}", author, 24 * day + 1, thread_id=str(day), kind="reply") for day in days]
    members = [{"member_id": "old", "name": old_name}, {"member_id": "new", "name": new_name}]
    return analysis_of(posts, members, settings={"roles.c": 2})


@pytest.mark.parametrize(
    ("old_name", "new_name", "is_same"),
    [
        ("Ana Núñez", "Ana Núñez", True),
        ("NÚÑEZ, Ana", "ana  núñez", True),
        ("Ana Núñez", "Ana Novak", False),
        ("Ana", "Ana", False),
        ("Ana N.", "Ana N.", False),
    ],
)
def test_a_full_name_that_writes_on_is_not_to_be_won_back_and_nobody_is_merged(old_name, new_name, is_same):
    analysis = moved(old_name, new_name)
    assert listed(analysis, "win_back") == ([] if is_same else ["old"])
    assert analysis.members["messages"].to_dict() == {"asker": 200, "new": 20, "old": 11}
    assert not analysis.presence.at["old", "is_active"]


@pytest.mark.parametrize(("earlier_name", "rising"), [("Ana Novak", []), ("Ben Novak", ["new"])])
def test_a_new_account_with_an_old_full_name_is_no_newcomer(earlier_name, rising):
    days = {"steady": range(0, 200, 9), "new": range(190, 200), "old": [0], "once": [120]}
    posts = [message(f"{name}{day}", name, 24 * day, kind="thread") for name, own in days.items() for day in own]
    members = [{"member_id": "old", "name": earlier_name}, {"member_id": "new", "name": "Ana Novak"}]
    analysis = analysis_of(posts, members, settings={"roles.c": 2})
    assert listed(analysis, "rising") == rising
    assert analysis.waiting.threads["by_newcomer"].sum() == len(rising)


def test_a_newcomer_who_will_likelier_go_than_stay_is_not_coming_up(sample):
    first, *rest = listed(sample, "rising")
    regulars = sample.forecast.regulars.copy()
    regulars.loc[sample.activity.member_ids.get_loc(first), "risk"] = 0.6
    forecast, daily = replace(sample.forecast, regulars=regulars), daily_conduct(sample.activity)
    found = rising_of(
        sample.activity,
        daily,
        forecast,
        sample.roles,
        sample.by_name,
        helps_of(sample.activity),
        sample._unrestricted.recommendable,
        sample.span,
    )
    assert first not in found.entries["member_id"].tolist()
    assert found.entries["member_id"].tolist()[: len(rest)] == rest


def test_silence_is_counted_to_the_export_s_end_though_only_a_deleted_account_wrote_there(sample):
    messages = sample.community.messages
    later = messages.tail(1).assign(message_id="later", author_id=None)
    later["created_at"] += pd.Timedelta(days=20)
    assert analyze(pd.concat([messages, later])).forecast.regulars["silence"].min() == 20


def test_who_left_under_both_accounts_is_silent_since_the_later():
    entries = moved("Ana Núñez", "Ana Núñez", last_day=99).shortlist("win_back").entries.set_index("member_id")
    assert entries.at["old", "reason"].endswith("Silent for 99 days, counting a later account with the same name.")


def test_who_writes_on_under_another_account_is_not_leaving(sample):
    first, *rest = listed(sample, "leaving")
    by_name = sample.by_name.assign(stayed_longer=sample.by_name.index == first)
    found = leaving(sample, sample.forecast, helps_of(sample.activity), by_name)
    assert found.entries["member_id"].tolist()[: len(rest)] == rest


def test_a_candidate_whose_tone_is_unknown_is_not_passed_off_as_friendly():
    posts = []
    for week in range(4):
        posts += [
            message(f"q{week}", f"asker{week}", 168 * week, thread_id=str(week), text="How do I do this?"),
            message(f"e{week}", "eve", 168 * week + 1, thread_id=str(week), text="You can try it with more water."),
            message(f"u{week}", "udo", 168 * week + 2, thread_id=str(week), text="Das ist doch nicht die Frage."),
        ]
    reasons = analysis_of(posts).shortlist("moderators").entries.set_index("member_id")["reason"]
    assert reasons.str.contains("could not be judged").to_dict() == {"eve": False, "udo": True}
