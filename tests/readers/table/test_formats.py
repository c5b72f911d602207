import io
import json
import zipfile
from datetime import UTC, date, datetime, time

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from socroles_core.errors import InputError
from tests.readers.table.helpers import notes, read, values, workbook

LONG = 1060927310439657362
RECORDS = [
    {"id": LONG, "author": {"id": 7, "name": "Ana"}, "createdAt": 1704103200, "body": "Hi", "parent": None},
    {"id": LONG + 1, "author": {"id": 8, "name": "Ben"}, "createdAt": 1704106800, "body": "Hello", "parent": LONG},
]


def parquet(table):
    pq.write_table(table, saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2).encode("utf-16"),
        json.dumps(RECORDS).replace("null", "NaN"),
        json.dumps({"count": 2, "data": {"items": RECORDS}}),
        json.dumps({"children": [{"data": record} for record in RECORDS]}),
        "\n\n".join(map(json.dumps, RECORDS)),
        "\n".join(json.dumps(record, indent=1) for record in RECORDS),
        parquet(pa.Table.from_pylist(RECORDS)),
    ],
)
def test_nested_records_are_flattened_and_long_ids_stay_whole(content):
    community = read({"export": content})
    assert values(community, "message_id", "author_id", "created_at", "parent_id", "text") == [
        (str(LONG), "7", datetime(2024, 1, 1, 10), None, "Hi"),
        (str(LONG + 1), "8", datetime(2024, 1, 1, 11), str(LONG), "Hello"),
    ]
    assert values(community, "name", table="members") == ["Ana", "Ben"]


def test_rows_may_come_as_lists_under_their_column_names():
    content = json.dumps({"columns": ["username", "created_at"], "rows": [["ana", "2024-01-01"]]})
    assert values(read({"query.json": content}), "author_id") == ["ana"]


def test_replies_inside_a_record_keep_their_parent_and_thread():
    def post(number, **more):
        return {"id": number, "author": "ana", "date": f"2024-01-0{number}", "text": "Hi", **more}

    content = json.dumps([post(1, title="Roses", replies=[post(2, replies=[post(3)])]), post(4, title="Soil")])
    assert values(read({"forum.json": content}), "message_id", "parent_id", "thread_id") == [
        ("1", None, "1"),
        ("2", "1", "1"),
        ("3", "2", "1"),
        ("4", None, "4"),
    ]


def test_posts_inside_threads_take_the_threads_title():
    content = json.dumps([{"id": 5, "title": "Roses", "posts": [{"user": "ana", "date": "2024-01-01", "text": "Hi"}]}])
    assert values(read({"threads.json": content}), "thread_id", "title") == [("5", "Roses")]


def test_parquet_times_become_utc_and_float_ids_whole():
    times = pa.array([datetime(2024, 1, 1, 10, tzinfo=UTC)], pa.timestamp("ns", "Asia/Tokyo"))
    table = pa.table({"author": [123456789012.0], "time": times, "mentions": [["a", "b"]]})
    assert values(read(parquet(table)), "author_id", "created_at", "mentions") == [
        ("123456789012", datetime(2024, 1, 1, 10), ["a", "b"])
    ]


def test_every_sheet_of_a_workbook_is_read():
    content = workbook(
        Posts=[["Export"], [], ["User", "Date", "Time"], [7, date(2024, 1, 2), time(9, 30)]],
        Users=[["id", "name", "admin"], [7, "Ana", True]],
        Budget=[["item", "cost"], ["server", 5]],
    )
    community = read({"forum.xlsx": content})
    assert values(community, "author_id", "created_at") == [("7", datetime(2024, 1, 2, 9, 30))]
    assert values(community, "name", "is_staff", table="members") == [("Ana", True)]
    assert "forum.xlsx (Budget) was not read" in notes(community)


def test_a_cell_merged_downwards_counts_in_each_row():
    rows = [
        [],
        [None, "author", "date"],
        [None, "ana", "2024-01-01"],
        [None, None, "2024-01-02"],
        [None, None, "2024-01-03"],
    ]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Posts=rows)))
    book["Posts"].merge_cells("B3:B4")
    book.save(saved := io.BytesIO())
    assert values(read(saved.getvalue()), "author_id") == ["ana", "ana", None]


def open_document(repeats=1):
    def row(*cells):
        start = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeats}"><text:p>'
        content = "".join(f"{start}{cell}</text:p></table:table-cell>" for cell in cells)
        return f'<table:table-row table:number-rows-repeated="{repeats}">{content}</table:table-row>'

    table = f'<table:table table:name="Posts">{row("author", "date")}{row("ana", "2024-01-01")}</table:table>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return saved.getvalue()


def test_an_open_document_spreadsheet_is_read():
    assert values(read(open_document()), "author_id", "created_at") == [("ana", datetime(2024, 1, 1))]


def swollen_workbook():
    saved = io.BytesIO(workbook(Posts=[["author", "date"]]))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(20_000_000))
    return saved.getvalue()


FAULTS = {
    "JSON is cut off": json.dumps(RECORDS)[:-20],
    "line 2: the JSON is cut off": "\n".join(map(json.dumps, RECORDS))[:-20],
    "no list of records": '{"version": 3}',
    "holds no list": "[1, 2, 3]",
    "nested more": "[" * 100_000,
    "100 deep": '{"a": 1}\n' + '{"a":' * 101 + "1" + "}" * 101,
    "the JSON is nested": '{"a": 1}\n' + '{"a":' * 100_000,
    "10 MB": json.dumps([{"text": "x" * 10_000_001}]),
    "cut-off Parquet": parquet(pa.Table.from_pylist(RECORDS))[:-20],
    "cut off, or an archive": workbook(Posts=[["author"]])[:-100],
    "not a workbook": b"\xd0\xcf\x11\xe0" + bytes(600),
    "expands more than 200 times": swollen_workbook(),
    "limit of 30,000,000": open_document(repeats=4000),
    "30,000,000 cells": workbook(Posts=[["author"], *[[]] * 3000, {"XFD": "stray"}]),
    'row 4, column "date"': workbook(Posts=[[], [], [None, "author", "date"], [None, "ana", "soon"]]),
    "rounded the ids": workbook(Posts=[["author", "date"], [float(LONG), "2024-01-01"]]),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_faults_and_limits_are_refused(cause):
    with pytest.raises(InputError, match=f"^export.*{cause}"):
        read({"export": FAULTS[cause]})
