from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from socroles_core import SocrolesError
from socroles_core.export import TABLES, report_html, summary_of
from tests.builders import analysis_of, message

DAY = 24
FIGURES = ["messages", "writers", "newcomers", "threads", "answered", "median_hours", "solved", "bus_factor"]


def thread(name, starter, day, *replies, **fields):
    """Replies are (author, hours later) or (author, hours later, fields)."""
    rows = [message(name, starter, DAY * day, thread_id=name, kind="thread", **fields)]
    for number, (author, hours, *more) in enumerate(replies):
        rows.append(message(f"{name}-{number}", author, DAY * day + hours, thread_id=name, kind="reply", **dict(*more)))
    return rows


def sentences(analysis):
    review = analysis.review
    return [finding.worded(review.health.words, analysis.directory.labels) for finding in review.findings]


@pytest.fixture(scope="module")
def small():
    rows = [
        *thread("old", "ana", 0, ("ben", 1)),
        *thread("quick", "cy", 32, ("cy", 1), ("bot", 2), ("ana", 4, {"is_accepted": True}), ("cy", 5), title="Slugs"),
        *thread("slow", "ana", 33, ("ben", 10), ("ana", 11), ("ben", 12)),
        *thread("late", "ben", 34, ("ana", 8 * DAY)),
        *thread("digest", "bot", 35),
        *thread("young", "dee", 62, title="More slugs"),
        *thread("lonely", "ben", 63),
    ]
    return analysis_of(
        rows, [{"member_id": "bot", "is_bot": True}], settings={"review.period": "2024-02", "advice.span_days": 90}
    )


def test_a_periods_figures_are_those_counted_by_hand(small):
    assert [small.review.summary()[name] for name in FIGURES] == [12, 3, 1, 3, 2, 7.0, 1, 2]
    assert small.health.table()["is_complete"].tolist() == [True, True, False]


def test_a_young_thread_is_waiting_not_unanswered_and_newcomers_come_first(small):
    assert small.directory.titles.of(small.waiting.threads)["thread_id"].tolist() == ["young", "lonely"]
    assert np.isnan(
        next(f.value for f in small.with_settings({"review.period": "2024-03"}).review.figures if f.name == "answered")
    )
    suggested = small.waiting.suggestions.groupby("thread", sort=False)["member_id"].agg(list).tolist()
    assert suggested == [["ana", "ben"], ["ana"]]  # never the one who asks


def waiting_after(past):
    """The order of a regular's, a newcomer's and two strangers' threads, after these (title, whether answered)."""
    rows = [
        row
        for day, (title, is_answered) in enumerate(past)
        for row in thread(f"past{day}", "ana", day, *([("ben", 1)] if is_answered else []), title=title)
    ]
    rows += thread("newcomer", "cy", 50, title="Slugs on lettuce") + thread("regular", "ana", 51, title="Bees")
    rows += thread("bounce", "dee", 52, title="Mail returned") + thread("spam", "ed", 53, title="Cheap watches")
    analysis = analysis_of(rows, settings={"advice.span_days": 10})
    return analysis.directory.titles.of(analysis.waiting.threads)["thread_id"].tolist()


def test_a_first_message_on_nothing_that_is_usually_answered_waits_last():
    past = [("Slugs", True)] * 4 + [("Mail returned", True)] + [("Mail returned", False)] * 2
    assert waiting_after(past) == ["newcomer", "regular", "spam", "bounce"]


def test_titles_decide_nothing_where_the_answered_ones_share_no_terms_either():
    past = [(title, True) for title in ("薔薇の剪定", "堆肥の作り方", "ナメクジ対策")]
    assert waiting_after(past) == ["spam", "bounce", "newcomer", "regular"]


def test_newcomers_are_followed_until_it_can_be_told_whether_they_came_back(small):
    newcomers = (
        small.with_settings({"advice.span_days": 30, "review.period": "2024"})
        .cohorts.newcomers.astype(object)
        .fillna(-1)
    )
    assert newcomers[["greeter", "hours", "answered", "came_back"]].to_numpy().tolist()[2:] == [
        ["ana", 4, 1, 0],
        [-1, -1, -1, -1],
    ]


@pytest.mark.parametrize(("period", "cause"), [("2031", "lies outside"), ("last month", "give a year, quarter")])
def test_a_period_that_is_not_there_is_refused(small, period, cause):
    with pytest.raises(SocrolesError, match=cause):
        _ = small.with_settings({"review.period": period}).review


@pytest.mark.parametrize(("typed", "period"), [(2024, "2024"), ("2024q1", "2024-Q1"), ("2024-W05", "2024-W05")])
def test_a_period_is_read_as_people_type_it(small, typed, period):
    assert small.with_settings({"review.period": typed}).review.period == period


def test_what_a_source_cannot_tell_is_left_out():
    rows = [{"author_id": "abc"[day % 3], "created_at": datetime(2024, 1, 1) + timedelta(day)} for day in range(100)]
    analysis = analysis_of(rows)
    assert [figure.name for figure in analysis.review.figures] == ["messages", "writers", "newcomers", "bus_factor"]
    assert summary_of(analysis)["review"]["threads"] is None


def test_chat_is_reviewed_in_its_own_words_and_only_questions_wait():
    rows = [
        message("1", "ana", 0, text="Rain?"),
        message("2", "ben", 0.1, text="Yes."),
        message("3", "cy", 5, text="Morning."),
    ]
    analysis = analysis_of([*rows, message("4", "dee", 9, text="Any seeds left?")])
    assert analysis.directory.titles.labelled(analysis.waiting.threads)["label"].tolist() == ["Any seeds left?"]
    assert "New conversations" in report_html(analysis)


@pytest.mark.parametrize(("speaker", "section", "waiting"), [("ben", "a", 0), ("cy", "a", 1), ("ben", "b", 1)])
def test_a_question_to_someone_who_has_since_spoken_there_is_not_waiting(speaker, section, waiting):
    rows = [
        message("1", "ben", -200, text="Morning.", section="a"),
        message("2", "ana", 5, text="Seen this?", section="a", mentions=["ben"]),
        message(
            "3",
            speaker,
            16,
            text="Hello all, I have just built a greenhouse, and here is how that went.",
            section=section,
        ),
    ]
    assert len(analysis_of(rows).waiting.threads) == waiting


def test_subjects_show_who_they_rest_on_and_what_would_go_uncovered():
    rows = [row for n in range(6) for row in thread(f"b{n}", "ana", n, ("bee", 1), section="Bees")]
    rows += [
        row
        for n in range(8)
        for row in thread(f"s{n}", "ana", n, (["bee", "cy", "dee", "ed"][n % 4], 1), section="Soil")
    ]
    analysis = analysis_of(rows, settings={"advice.span_days": 30})
    assert analysis.subjects.table().set_index("subject")["rests_on_one"].to_dict() == {"Soil": False, "Bees": True}
    assert analysis.subjects.without(["bee"])[["subject", "share", "left"]].to_numpy().tolist() == [
        ["Bees", 1, 0],
        ["Soil", 0.25, 3],
    ]
    assert set(TABLES["experts"].make(analysis.with_settings({"sharing.pseudonyms": True}))["subject"]) == {
        "Subject 1",
        "Subject 2",
    }


def steady_forum(seed, months=36, threads_a_month=70, stops=None):
    """Members of very unequal zeal who write in bursts, with passers-by. `stops` is (member, month)."""
    random, rows, zeal = np.random.default_rng(seed), [], 1 / np.arange(1, 61)
    for month, start in enumerate(pd.date_range("2021-01", periods=months, freq="MS")):
        bursts = zeal * random.lognormal(0, 0.6, len(zeal))
        if stops and month >= stops[1]:
            bursts[stops[0]] = 0
        for _ in range(random.poisson(threads_a_month * start.days_in_month / 30)):
            time, name = start + pd.Timedelta(days=random.uniform(0, start.days_in_month)), f"t{len(rows)}"
            authors = [
                f"m{n}"
                for n in random.choice(len(zeal), 1 + random.negative_binomial(1, 0.22), p=bursts / bursts.sum())
            ]
            authors[0] = f"guest{len(rows)}" if random.random() < 0.25 else authors[0]
            for author in authors:
                rows.append(
                    {
                        "message_id": str(len(rows)),
                        "author_id": author,
                        "created_at": time.floor("s"),
                        "thread_id": name,
                    }
                )
                time += pd.Timedelta(hours=random.lognormal(1, 1.3))
    return analysis_of(rows)


@pytest.mark.slow
def test_a_steady_forum_gives_a_finding_in_at_most_one_period_in_ten():
    found = [
        bool(forum.with_settings({"review.period": period}).review.findings)
        for forum in map(steady_forum, range(3))
        for period in forum.health.windows.labels[1:36]
    ]
    assert len(found) == 105
    assert np.mean(found) <= 0.1


def flagged_forum(quarrels, flags_each):
    """January has two quarrels of three flags, and February these."""
    rows = []
    for number in range(600):
        day, place = divmod(number, 10)
        flags = 3 * (day in (5, 20) and not place) + flags_each * (31 <= day < 31 + quarrels and not place)
        replies = [
            (f"m{n % 7}", n / 10, {"moderation": "flagged" if n <= flags else None})
            for n in range(1, max(flags, 3) + 1)
        ]
        rows += thread(f"t{number}", f"m{number % 7}", day, *replies)
    return analysis_of(rows, settings={"review.period": "2024-02"}).review


@pytest.mark.parametrize(("quarrels", "flags_each", "is_found"), [(1, 50, False), (3, 12, False), (25, 2, True)])
def test_flags_are_news_only_if_they_come_from_many_threads(quarrels, flags_each, is_found):
    assert ("trouble" in [finding.topic for finding in flagged_forum(quarrels, flags_each).findings]) == is_found


def test_threads_that_have_not_had_their_week_raise_no_share():
    rows = [row for n in range(700) for row in thread(f"t{n}", f"m{n % 9}", n / 20, *[("helper", 0.1)] * (n % 2))]
    review = analysis_of(rows, settings={"review.period": "2024-W05"}).review
    assert (review.is_complete, review.findings) == (True, ())


def test_narrowing_makes_nobody_new_or_silent_and_no_full_period_partial():
    rows = [
        row
        for day in range(0, 500, 2)
        for row in thread(f"a{day}", "asker", day, ("ann" if day < 300 else "vet", 1), section="x")
    ]
    rows += [
        row
        for day in range(0, 500, 2)
        for row in thread(f"b{day}", "asker", day, ("vet" if day < 300 else "ann", 1), section="y")
    ]
    narrowed = analysis_of(
        rows, settings={"scope.sections": ["x"], "scope.end": "2025-01-31", "review.period": "2024-11"}
    )
    assert [finding.topic for finding in narrowed.review.findings if finding.member_ids] == []
    assert narrowed.shortlist("win_back").entries.empty
    assert narrowed.with_settings({"scope.end": "2024-12-31"}).health.table()["is_complete"].iloc[-1]


@pytest.mark.parametrize(("later_name", "gone"), [("Ana Novak", []), ("Ben Novak", [("old",)])])
def test_a_key_helper_who_writes_on_under_another_account_has_not_fallen_silent(later_name, gone):
    rows = [row for day in range(0, 500, 2) for row in thread(f"t{day}", "cy", day, ("old" if day < 400 else "new", 1))]
    members = [{"member_id": "old", "name": "Ana Novak"}, {"member_id": "new", "name": later_name}]
    findings = analysis_of(rows, members).review.findings
    assert [finding.member_ids for finding in findings if finding.topic == "departure"] == gone


def test_under_pseudonyms_no_file_holds_the_time_of_a_message(small):
    masked = small.with_settings({"sharing.pseudonyms": True})
    times = [TABLES["threads"].make(masked)["started_at"], TABLES["members"].make(masked)["last_seen"]]
    assert set(pd.concat(times).dt.hour) == {0}


def test_a_key_helper_who_stops_is_found_and_leads_win_back():
    forum = steady_forum(0, months=18, stops=(0, 14)).with_settings({"review.period": "2022-04"})
    assert any(said.startswith("m0 has fallen silent") for said in sentences(forum))
    assert forum.shortlist("win_back").entries["member_id"].iloc[0] == "m0"
    assert set(forum.shortlist("thanks").entries["member_id"].head(2)) == {"m1", "m2"}  # the two most zealous left


@pytest.fixture(scope="module")
def urho(real):
    return real("discourse/urho3d.zip")


def test_urho3d_gives_the_figures_that_were_counted_apart(urho):
    table = urho.health.table().set_index("period").round({"median_hours": 1})
    assert table.loc["2021-Q3", FIGURES].tolist() == [409, 53, 11, 52, 46, 4.0, 10, 6]
    assert table.loc["2022-Q3", FIGURES].tolist() == [105, 25, 2, 20, 13, 3.8, 4, 5]
    assert urho.review.period == "2022-Q3"
    assert "messages fell from 409 to 105" in sentences(urho)[0]


def test_urho3d_names_whom_to_win_back_and_where_it_is_heated(urho):
    lists = {name: list(urho.directory.names(found.entries["member_id"])) for name, found in urho.shortlists.items()}
    assert lists["win_back"][:2] == ["member5", "member20"]
    assert not set(lists["leaving"]) & set(lists["moderators"])
    assert {"1036", "5371", "7351"} <= set(TABLES["threads"].make(urho).nlargest(5, "heat")["thread_id"])
