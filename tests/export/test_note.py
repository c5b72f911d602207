import re

import pandas as pd
import pytest
from lxml import html

from socroles_core import View, compare
from socroles_core.export import note_html, note_text, report_html
from socroles_core.features.sums.windows import Windows
from tests.builders import analysis_of, batch_of, message
from tests.pages.test_audiences import BULLY, planted


def thread(name, day, *authors, **opening):
    rows = [
        message(f"{name}-{n}", who, 24 * day + n, thread_id=name, text="Cut it back.") for n, who in enumerate(authors)
    ]
    return [rows[0] | opening, *rows[1:]]


ROWS = [
    *thread("a", 0, "ana", "ben", title="January"),
    *thread("b", 33, "ana", "ben", "cy", "ben", "cy", "ben", title="Roses", url="https://example.org/t/2"),
    *thread("c", 40, "dee", "ben", title="![x](http://a.example/b) <script>1</script> @all"),
    *thread("d", 41, "dee", title="Alone"),
    *thread("e", 100, "ana", "ben", title="April"),
]


def test_the_note_gives_a_periods_figures_threads_and_thanks():
    note = note_text(analysis_of(ROWS, settings={"review.period": "2024-02"}))
    assert note.startswith("# test: February 2024\n\nThere were 9 messages from 4 members. Of 3 new threads, 2 had a")
    assert "- [Roses](https://example.org/t/2): 6 messages from 3 members, led by ben and cy." in note
    assert "(10 February): 2 messages from 2 members." in note and "Alone" not in note
    assert "- **ben** helped in 2 threads." in note
    page = html.fromstring(note_html(note))
    assert [link.get("href") for link in page.iter("a")] == ["https://example.org/t/2"]
    assert not page.xpath("//img | //script") and "@all" not in note


def test_a_quiet_period_still_has_a_note():
    assert "March 2024\n\nIt was quiet" in note_text(analysis_of(ROWS, settings={"review.period": "2024-03"}))


def test_the_samples_note_is_short_and_holds_no_departure_or_forecast(sample):
    note = note_text(sample)
    assert len(note.split()) < 600 and "rain barrels" in note and not re.search(r"\d{4}-\d\d|silent|leav", note)
    assert note_html(note) in report_html(sample)


def test_the_note_names_nobody_hostile_and_no_title_once_private_messages_were_read():
    view = planted()[1]
    assert "NAMEMARK" in note_text(view) and BULLY[2:] not in note_text(view) + note_text(view.for_public())
    batch = batch_of(ROWS)
    batch.provenance.__dict__["holds_private"] = True
    assert not re.search(
        "Roses|example", note_text(View(batch.community()).with_settings({"review.period": "2024-02"}))
    )


@pytest.mark.parametrize(
    ("unit", "periods", "said"),
    [
        ("month", ["2026-07"], "July 2026"),
        ("quarter", ["2026Q3"], "July to September 2026"),
        ("quarter", ["2025Q4", "2026Q1"], "October 2025 to March 2026"),
        ("year", ["2026"], "2026"),
        ("week", [pd.Period("2024-07-08", "W")], "8 to 14 July 2024"),
    ],
)
def test_periods_are_said_in_words(unit, periods, said):
    windows = Windows(unit, pd.PeriodIndex([pd.Period(each) for each in periods]), False, False)
    assert windows.spoken(0, len(periods) - 1) == said


@pytest.mark.parametrize(("last", "period"), [("2024-12-13", "2024-11"), ("2025-01-20", "2024")])
def test_the_default_period_ends_near_the_exports_end_however_thin(last, period):
    days = [*pd.date_range("2019-01-01", last, freq="9D"), pd.Timestamp(last)]
    analysis = analysis_of([{"author_id": f"m{n % 40}", "created_at": day} for n, day in enumerate(days)])
    assert analysis.review.period == period


def test_newcomers_follow_the_chosen_period(sample):
    cohorts = sample.with_settings({"review.period": "2024-Q2"}).cohorts.table()
    assert cohorts["cohort"].tolist()[-2:] == ["2024-Q1", "2024-Q2"]


def test_two_periods_are_compared_by_the_reviews_own_figures(sample):
    rows = compare(sample, periods=("2024-10", "2024-11")).differences.set_index("name")["b"]
    figures = {
        figure.name: figure.value for figure in sample.with_settings({"review.period": "2024-11"}).review.figures
    }
    names = {"Messages": "messages", "Writers": "writers", "Bus factor": "bus_factor", "Share answered": "answered"}
    assert rows[list(names)].tolist() == pytest.approx([figures[name] for name in names.values()])
