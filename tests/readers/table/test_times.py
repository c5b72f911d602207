from datetime import datetime

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.errors import InputError
from socroles_core.readers.io.times import read_time, read_times
from tests.readers.table.helpers import read, values

SPELLINGS = [
    "2024-01-31 14:05",
    "2024-01-31T14:05:00.000Z",
    "2024-01-31T19:35:00+05:30",
    "2024-01-31 09:05:00 -0500",
    "2024-01-31 15:05:00+01",
    "2024-01-31 14:05:00 UTC",
    "2024-01-31 06:05 PST",
    "20240131T140500Z",
    "20240131140500",
    "1706709900",
    "1706709900.0",
    "1,706,709,900",
    "1706709900000",
    "1706709900000000000",
    "45322.58680556",
    "45322,58680556",
    "31.01.2024, 14:05 Uhr",
    "1/31/24 2:05 PM",
    "31-Jan-24 02:05 pm",
    "January 31st, 2024 at 2:05\u202fp.m.",
    "Wed Jan 31 14:05:00 +0000 2024",
    "Wed, 31 Jan 2024 16:05:00 +0200 CEST",
    "Wed Jan 31 2024 15:05:00 GMT+0100 (Central European Time)",
    "mercredi 31 janv. 2024 à 14h05",
    "31 de enero de 2024 14:05",
    "14:05 - 31/01/2024",
    "2024/1/31 下午2:05",
    "2024年1月31日 14:05",
]


def moments(*cells):
    return read_times([pa.array(cells)]).in_order("day-first").tolist()


def table(*dates):
    return "author;date\n" + "".join(f"ana;{date}\n" for date in dates)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_gives_the_same_moment(spelling):
    assert moments(spelling) == [datetime(2024, 1, 31, 14, 5)]


def test_spellings_may_be_mixed_in_a_column():
    assert set(moments(*SPELLINGS)) == {datetime(2024, 1, 31, 14, 5)}


@pytest.mark.parametrize(
    "cell",
    ["2024-02-30", "2024-01-31 25:00", "31 Jan", "2024", "17", "1.7E+09", "yesterday 14:05", "2024-01-31 14:05 XYZ"],
)
def test_what_names_no_moment_is_not_given_one(cell):
    assert moments(cell) == [None]


@given(
    st.lists(st.datetimes(datetime(1981, 1, 1), datetime(2024, 1, 1)), min_size=1),
    st.sampled_from(["%d.%m.%y %H:%M:%S", "%b %d, %Y %I:%M:%S %p", "%A %d %B %Y %H:%M:%S", "%Y/%m/%d %H:%M:%S"]),
)
def test_written_moments_come_back(written, spelling):
    assert moments(*(f"{moment:{spelling}}" for moment in written)) == [m.replace(microsecond=0) for m in written]


@pytest.mark.parametrize(
    ("content", "settings", "first"),
    [
        (table("03/04/2021", "13/05/2021"), {}, datetime(2021, 4, 3)),
        (table("03/04/2021", "05/13/2021"), {}, datetime(2021, 3, 4)),
        (table("03/04/2021"), {"dates": "month-first"}, datetime(2021, 3, 4)),
        ({"a.csv": table("03/04/2021"), "b.csv": table("13/05/2021")}, {}, datetime(2021, 4, 3)),
        ("Autor;Datum;Uhrzeit\nana;13.05.2021;9:30 PM\n", {}, datetime(2021, 5, 13, 21, 30)),
        ("author,date,time\nana,44329,0.75\n", {}, datetime(2021, 5, 13, 18)),
        ("author,date,timestamp\nana,2021-05-13,2021-05-13 08:00\n", {}, datetime(2021, 5, 13, 8)),
    ],
)
def test_the_whole_import_settles_how_times_are_read(content, settings, first):
    assert values(read(content, **settings), "created_at")[0] == first


@pytest.mark.parametrize(
    ("dates", "settings", "cause"),
    [
        (["03/04/2021"], {}, "could be 3 April or 4 March.*dates=day-first"),
        (["13/04/2021", "04/14/2021", "03/04/2021"], {}, "row 4.*both orders"),
        (["13/04/2021"], {"dates": "month-first"}, "not a month-first date"),
        (["2021-04-03", "soon"], {}, 'row 3, column "date": "soon" is not a date'),
    ],
)
def test_doubtful_dates_are_refused(dates, settings, cause):
    with pytest.raises(InputError, match=cause):
        read(table(*dates), **settings)


def test_stray_rows_without_a_time_are_counted():
    community = read(table(*["2021-04-03"] * 200, "soon", "", "0000-00-00 00:00:00"))
    assert community.provenance.skipped == {"no time": 2, "unreadable time": 1}


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-31T15:05:00.25+01:00",
        "2024-01-31 14:05:00.250",
        "1706709900.25",
        "1706709900250",
        "31.1.2024 14.05.00",
        "31 января 2024 14:05",
        "środa, 31 stycznia 2024 14:05",
        "31 Ocak 2024 14:05",
    ],
)
def test_a_time_alone_is_read_as_in_a_column(cell):
    assert [read_time(cell)] == moments(cell)
    assert read_time(cell).replace(microsecond=0) == datetime(2024, 1, 31, 14, 5)
