"""Read tables that a test writes out in memory."""

import io
from pathlib import PurePosixPath

import openpyxl
import pyarrow.parquet as pq

from socroles_core.community import Collector
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table import read_tables
from socroles_core.settings import Reading


def file_of(content, name="posts.csv"):
    data = content.encode() if isinstance(content, str) else content
    return SourceFile(PurePosixPath(name).parts, len(data), lambda: io.BytesIO(data))


def read(content, **settings):
    return batch_of(content, **settings).community()


def batch_of(content, **settings):
    """One file's content, a file, or contents by file name."""
    if isinstance(content, dict):
        files = [file_of(data, name) for name, data in content.items()]
    else:
        files = [content if isinstance(content, SourceFile) else file_of(content)]
    collector = Collector()
    read_tables(files, collector, Reading(**settings))
    return collector.finish("test")


def values(community, *columns, table="messages"):
    """A column's values, or rows of several; messages come in order of time."""
    rows = pq.read_table(community.path(table)).to_pylist()
    if table == "messages":
        rows.sort(key=lambda row: row["created_at"])
    return [row[columns[0]] if len(columns) == 1 else tuple(row[name] for name in columns) for row in rows]


def notes(community):
    return " ".join(map(str, community.provenance.notes))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
