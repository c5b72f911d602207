"""Many small files give what they give one by one, as a few sheets."""

import json

import pytest

from socroles_core.errors import InputError
from socroles_core.readers.table import folders, sheet
from socroles_core.readers.table.importing import request_for
from socroles_core.settings import Reading
from tests.readers.table.helpers import file_of, read, values
from tests.readers.table.test_profiles import T, table

FILES = range(folders.FEW_FILES + 1)


def topic(number):
    own = (2 * number, 2 * number + 1)
    return json.dumps([{"id": n, "sender_full_name": f"m{n % 5}", "timestamp": T + n, "content": "Hi"} for n in own])


def thread(number):
    posts = [{"author": name, "date": T + number, "text": f"Hi, {name}"} for name in ("ana", "ben")]
    return json.dumps({"id": number, "title": f"About {number}", "is_private": number == 3, "posts": posts})


def days(number):
    """Without ids. Each repeats a row of the one before, and has one that is left out."""
    rows = [f"ana,{T + number},Hi,0", f"ben,{T},No,1", f"ana,{T + number + 1},Hi,0"]
    return table("author date text deleted", *rows)


def snapshot(number):
    return table("id author date text", f"1,ana,{T},One", f"2,ben,{T + 1},Two")


@pytest.mark.parametrize("small_bytes", [500, sheet.SMALL_BYTES])
@pytest.mark.parametrize(("content", "sheets"), [(topic, 1), (thread, 2), (days, 1), (snapshot, 1)])
def test_joined_files_give_the_same_community(monkeypatch, content, sheets, small_bytes):
    export = {f"all/{number}.txt": content(number) for number in FILES}
    monkeypatch.setattr(sheet, "SMALL_BYTES", small_bytes)
    found, _ = folders.sheets_of([file_of(data, name) for name, data in export.items()], request_for(Reading()))
    assert len(found) == sheets
    joined = read(export)
    monkeypatch.setattr(folders, "FEW_FILES", len(export))
    apart = read(export)
    assert (joined.digest, joined.provenance) == (apart.digest, apart.provenance)


def test_a_file_named_for_private_messages_is_not_joined_to_the_others():
    export = {f"messages_{number}.csv": table("author date text", f"ana,{T + number},Hi") for number in FILES}
    export["private_messages.csv"] = table("author date text", f"ana,{T},No")
    assert set(values(read(export), "text")) == {"Hi"}


def test_an_error_names_the_file_and_its_own_row():
    export = {f"{number}.csv": table("author date likes", f"ana,{T},1", f"ben,{T},{number}") for number in FILES}
    export["7.csv"] = export["7.csv"].replace(",7\n", ",many\n")
    with pytest.raises(InputError, match=r'^7\.csv, row 3, column "likes"'):
        read(export)
