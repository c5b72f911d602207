import pytest

from socroles_core import View, simulate
from tests.builders import analysis_of, message
from tests.subjects.forums import KITES, WORDS, forum, names_of


def trends(rows, period="2024-06"):
    analysis = analysis_of(rows, settings={"review.period": period})
    found = analysis.trends.query(f"win == {analysis.review.win}").dropna(subset="trend")
    return analysis, dict(zip(found["subject"], found["trend"], strict=True))


STEADY = forum(threads=480, hours=10)  # from January to July
JUNE = 152 * 2  # in half days


def test_a_subject_that_many_take_up_is_rising_and_the_others_do_not_fade_for_that():
    analysis, found = trends(STEADY + [row | {"message_id": f"k{row['message_id']}"} for row in kites()])
    assert found == dict.fromkeys(names_of(analysis, "kites"), "rising")
    assert [finding.subject for finding in analysis.review.findings if finding.subject] == list(found)
    masked = analysis.with_settings({"sharing.pseudonyms": True}).review.findings
    assert [finding.subject for finding in masked if finding.subject] == ["Subject 5"]


def kites():
    return forum(KITES, 40, first=JUNE, hours=12)


def test_neither_one_long_thread_nor_one_busy_member_makes_a_trend():
    replies = [
        message(f"r{n}", f"writer{n % 12}", 12 * JUNE + n, thread_id="long", text=WORDS["bees"]) for n in range(300)
    ]
    own = [
        row | {"message_id": f"k{row['message_id']}", "author_id": "busy" if row["title"] else "ben"} for row in kites()
    ]
    analysis, found = trends(STEADY + replies + own)
    assert names_of(analysis, "kites") and found == {}


def test_a_subject_that_stops_is_fading():
    rows = [row for row in STEADY if not row["thread_id"].startswith("bees") or row["created_at"].month < 4]
    analysis, found = trends(rows)
    assert found == dict.fromkeys(names_of(analysis, "bees"), "fading")


@pytest.mark.parametrize("seed", range(3))
def test_a_steady_forum_shows_a_trend_in_at_most_one_period_in_ten(seed):
    found = View(simulate(300, 9_000, seed).community()).trends
    assert found["subject"].nunique() > 10
    assert found.dropna(subset="trend")["win"].nunique() <= found["win"].nunique() / 10


def test_the_samples_story_is_found(sample):
    (rising,) = (finding.subject for finding in sample.review.findings if finding.subject)
    assert "rain barrels" in rising
    most_asked = sample.threads.loc[sample.repeats["centre"].iloc[:1]]
    assert "copper tape" in sample.directory.titles.of(most_asked)["title"].iloc[0]
    assert sample.spam["member_id"].nunique() == 8
