"""A file is recognised wherever its telling keys are, and what is not read is named."""

import json
from pathlib import PurePosixPath

import pytest

from socroles_core.errors import InputError
from socroles_core.readers.io import json_stream
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.recognition import sort_files
from tests.readers import exports
from tests.readers.exports import opened, slack

ISSUE = {"number": 1, "title": "Crash", "user": {"login": "ana"}, "created_at": "2024-01-01T12:00:00Z"}
SAMPLES = {
    "Discourse": ("9.json", exports.discourse()["topics/9.json"]),
    "Reddit": ("RC", exports.reddit_comment("a", "ana")),
    "Slack": ("2024-01-01.json", exports.slack()["général/2024-01-01.json"]),
    "Discord JSON": ("general.json", exports.discord()["general.json"]),
    "Telegram": ("result.json", exports.telegram()["result.json"]),
    "ConvoKit": ("utterances.jsonl", json.loads(exports.convokit()["utterances.jsonl"].splitlines()[0])),
    "GitHub": ("issues.json", [ISSUE]),
    None: ("posts.json", [{"author": "ana", "time": "2024-01-01 12:00"}]),
}


@pytest.mark.parametrize("platform", SAMPLES)
@pytest.mark.parametrize("padding", ["word " * 20_000, [{"line": 1}] * 10_000], ids=["text", "list"])
@pytest.mark.parametrize("small_bytes", [0, 10**6])
def test_a_lone_file_is_recognised_after_a_long_value(tmp_path, monkeypatch, platform, padding, small_bytes):
    monkeypatch.setattr(json_stream, "SMALL_BYTES", small_bytes)
    name, content = SAMPLES[platform]
    first = {"a": padding}
    padded = [first | content[0], *content[1:]] if isinstance(content, list) else first | content
    found = sort_files(
        [SourceFile.on_disk(exports.written(tmp_path, {name: padded}) / name, PurePosixPath(name).parts)]
    )
    assert ([each.name for each in found.exports], len(found.tables)) == (([platform], 0) if platform else ([], 1))


def passed_over(tmp_path, files):
    [note] = [note.text for note in opened(tmp_path, slack() | files).provenance.notes if "Passed over" in note.text]
    return note


def test_what_is_passed_over_is_named_with_data_before_pictures(tmp_path):
    note = passed_over(tmp_path, {f"media/{number}.png": "x" for number in range(9)} | {"media/post 3.json": {"a": 1}})
    assert "export/media/post 3.json, export/media/0.png" in note
    assert "5 more in export/media" in note


@pytest.mark.parametrize("contact", ["ana@example.org", "+44 20 7946 0000", "442079460000", "to_207-946-0000"])
def test_no_address_or_number_is_named(tmp_path, contact):
    note = passed_over(tmp_path, {f"{contact}/{number} {contact}.txt": "x" for number in range(6)})
    assert "1 more in" in note
    assert "example" not in note
    assert "946" not in note


def test_a_file_that_cannot_be_opened_is_refused_by_name(tmp_path):
    file = SourceFile.on_disk(exports.written(tmp_path, {"a.json": []}) / "a.json")
    (tmp_path / "a.json").unlink()
    with pytest.raises(InputError, match=r"^a\.json cannot be read"):
        sort_files([file])
