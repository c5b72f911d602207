"""Whatever is wrong with a file, the user gets an InputError that names it."""

import copy
import json
import random

import pytest

from socroles_core.errors import InputError
from socroles_core.readers import read
from socroles_core.readers.io import json_parsing, unicode_stream
from tests.readers import exports
from tests.readers.exports import by_text, encoded, letter, lines, opened, question, reddit_comment, xml

MAIN_FILES = {
    exports.stack_exchange: "Posts.xml",
    exports.discourse: "topics/9.json",
    exports.reddit: "RC",
    exports.slack: "général/2024-01-01.json",
    exports.discord: "general.json",
    exports.telegram: "result.json",
    exports.convokit: "utterances.jsonl",
}
WRONG_VALUES = [None, True, -1, 10**30, 1.5, "", "x", [], [[1]], {}, {"a": []}]


@pytest.mark.parametrize("platform", MAIN_FILES)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.995])
def test_a_cut_off_file_is_refused(tmp_path, platform, share):
    files, name = platform(), MAIN_FILES[platform]
    whole = encoded(files[name]).rstrip()
    with pytest.raises(InputError, match=f"^export/{name}.*cut off"):
        opened(tmp_path, files | {name: whole[: int(len(whole) * share)]})


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("platform", list(MAIN_FILES)[1:])
def test_a_value_of_any_wrong_type_is_read_or_refused_by_name(tmp_path, platform):
    chance, name = random.Random(1), MAIN_FILES[platform]
    content = platform()[name]
    is_lines = isinstance(content, str)
    document = list(map(json.loads, content.splitlines())) if is_lines else content
    refusals = []
    for _ in range(15):
        changed = copy.deepcopy(document)
        holder, key = chance.choice(list(places(changed)))
        holder[key] = chance.choice(WRONG_VALUES)
        try:
            opened(tmp_path, platform() | {name: lines(*changed) if is_lines else changed})
        except InputError as error:
            refusals.append(str(error))
    assert refusals
    assert all(refusal.startswith((f"export/{name}", "export holds no messages")) for refusal in refusals)


def test_a_refusal_tells_the_place_and_the_cause(tmp_path):
    good = lines(*(reddit_comment(f"c{number}", "ana") for number in range(3)))
    with pytest.raises(InputError, match='export/RC, record 4: "created_utc" is not a time'):
        opened(tmp_path, {"RC": good + lines(reddit_comment("x", "ana", created_utc="noon"))})
    with pytest.raises(InputError, match="export/RC, line 4: the JSON is damaged"):
        opened(tmp_path, {"RC": good + '{"id": oops}\n' + good})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Posts.xml", "", "empty"),
        ("notes.txt", " \n", "empty"),
        ("dump.zip", "", "empty"),
        ("paper.pdf", b"%PDF-1.7\n\x00\xff", "PDF"),
        ("messages.html", "<!DOCTYPE html><html></html>", "choose JSON"),
        ("feed.xml", "<rss></rss>", "XML, but not"),
        ("noise", random.Random(1).randbytes(3000), "not in a known format"),
        ("RC", lines(reddit_comment("a", "ana")).encode().replace(b"ana", b"an\xe1"), "not UTF-8"),
        ("Posts.xml", '<!DOCTYPE posts [<!ENTITY a "b">]><posts><row Id="&a;" /></posts>', "entities"),
        ("Posts.xml", xml("posts", question(1)).replace("</posts>", "<a>" * 200), "other things than rows"),
        ("RC", lines(reddit_comment("a", "ana", extra=json.loads("[" * 100 + "]" * 100))), "nested more than 100"),
    ],
    ids=lambda value: value if isinstance(value, str) and 1 < len(value.strip()) < 25 else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"^{name}.*{cause}") as refusal:
        read(exports.written(tmp_path, {name: content}) / name)
    assert str(tmp_path) not in str(refusal.value)


@pytest.mark.parametrize(
    "holding",
    [
        lambda text: lines(reddit_comment("a", "ana"), reddit_comment("b", "ana", body=text)),
        lambda text: xml("posts", question(1, Body=text)),
        lambda text: letter("a", body=text),
    ],
    ids=["json", "xml", "mail"],
)
def test_a_message_over_ten_megabytes_is_refused(tmp_path, holding):
    with pytest.raises(InputError, match=r"export/big.*10 MB"):
        opened(tmp_path, {"big": holding("word " * 2_000_001)})


def test_a_record_with_too_many_values_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(json_parsing, "MAX_RECORD_VALUES", 500)
    with pytest.raises(InputError, match="too large"):
        opened(tmp_path, {"RC": lines(reddit_comment("a", "ana", extra=[0] * 600))})


@pytest.mark.parametrize("piece", [5, 64, 1 << 20])
def test_brackets_quotes_and_half_an_emoji_in_a_text_are_only_text(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(unicode_stream, "PIECE_BYTES", piece)
    monkeypatch.setattr("socroles_core.readers.parts.PART_BYTES", 0)
    bodies = ["{," * 200, 'a "b, \\', "\ud83d, 😀 \ude00"]
    content = lines(*(reddit_comment(f"c{number}", "ana", body=body) for number, body in enumerate(bodies)))
    assert set(by_text(opened(tmp_path, {"RC": content}))) == {*bodies[:2], "\ufffd, 😀 \ufffd"}


def test_missing_and_empty_sources_are_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent.zip")
    with pytest.raises(InputError, match="no files"):
        read(tmp_path)


@pytest.mark.parametrize("part_bytes", [0, 300, 10**6])
def test_a_fault_in_a_file_of_lines_is_placed_wherever_the_file_is_cut(tmp_path, monkeypatch, part_bytes):
    monkeypatch.setattr("socroles_core.readers.parts.PART_BYTES", part_bytes)
    monkeypatch.setattr(unicode_stream, "PIECE_BYTES", part_bytes + 20)
    good = '{"id": "c1", "author": "ana", "created_utc": 1700000000, "link_id": "t3_a", "body": "Hi"}\r\n'
    for bad, place in [
        (good.replace("1700000000", '"soon"'), 'record 10: "created_utc" is not a time'),
        (good.replace('"Hi"', "Hi"), "line 11: the JSON is damaged"),
    ]:
        (tmp_path / "comments.jsonl").write_bytes((4 * good + "\r\n" + 5 * good + bad + 3 * good).encode())
        with pytest.raises(InputError, match=place):
            read(tmp_path / "comments.jsonl")
