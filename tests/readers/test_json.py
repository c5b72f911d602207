"""A large JSON file, which is cut into blocks, gives what the standard parser makes of it whole."""

import json
import pickle
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from socroles_core.errors import InputError
from socroles_core.executor import elsewhere
from socroles_core.readers import parts
from socroles_core.readers.io import json_parsing, json_stream, unicode_stream
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import check_json, json_documents, json_values, listed_values, outlined
from socroles_core.settings import Reading

TEXTS = st.lists(st.sampled_from([*'[]{},"\\\né😀 ', '"messages": [', "\\x0C", "\\ud83d"]), max_size=5).map("".join)
VALUES = st.recursive(
    st.none() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS | st.just("messages"), inner, max_size=4),
    max_leaves=8,
)
CHATS = parts.Headed(lambda file: (((each["name"],), each["messages"]) for each in outlined(file, "messages")))


def file_of(text, encoding="utf-8"):
    data = text.encode(encoding)
    return SourceFile(("a.json",), len(data), lambda: BytesIO(data))


def sent(file, records_of):
    """The records as workers get them."""
    blocks = [part.block for load, _ in parts.loads_of([file], Reading(), records_of) for _, part in load]
    return [record for block in pickle.loads(pickle.dumps(blocks)) for record in block]


def placed(values):
    return [(f"record {number}", value) for number, value in enumerate(values, 1)]


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(json_stream, "SMALL_BYTES", 0)
    monkeypatch.setattr(parts, "PART_BYTES", 0)
    monkeypatch.setattr(unicode_stream, "PIECE_BYTES", 16)


@pytest.fixture(params=["small", "large"])
def any_size(request):
    if request.param == "large":
        request.getfixturevalue("large")


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.lists(VALUES, max_size=5), min_size=1, max_size=3),
    st.sampled_from([None, 1]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_every_layout_gives_its_records_in_their_places(large, pages, indent, encoding):
    def written(documents):
        return file_of(
            "".join(json.dumps(each, indent=indent, ensure_ascii=not indent) for each in documents), encoding
        )

    items = [item for page in pages for item in page]
    chats = [{"messages": page, "name": number} for number, page in enumerate(pages)]
    assert sent(written(pages), listed_values) == placed(items)
    assert sent(written(chats), listed_values) == placed(chats)
    assert sent(written(chats), CHATS) == placed((number, item) for number, page in enumerate(pages) for item in page)
    assert list(json_values(written([{"chats": chats}]), "chats.item.messages.item")) == placed(items)


def test_only_the_workers_parse_the_items_of_a_large_file(large):
    file = file_of('{"messages": [1, 2, oops], "name": "a"}')
    loads = list(parts.loads_of([file], Reading(), CHATS))
    with pytest.raises(InputError, match="damaged"):
        [list(part) for load, _ in loads for _, part in load]


def test_of_a_table_only_the_long_lists_stay_in_the_file(large, monkeypatch):
    monkeypatch.setattr(json_stream, "SMALL_BYTES", 100)
    [document] = json_documents(file_of(json.dumps({"tags": ["a"], "rows": list(range(99))})))
    assert (document["tags"], list(*document["rows"])) == (["a"], list(range(99)))


@pytest.mark.parametrize("line", [1, 2, 9, 21, 22, 23])
@pytest.mark.parametrize("fault", ["oops", '"oops', "]"])
def test_a_fault_is_placed_by_its_line(any_size, line, fault):
    lines = ['{"id": 1,', '"messages": [', *['{"says": "a, [b]"},'] * 18, '{"says": "c"}', '], "name": 1,', '"a": 2}']
    lines[line - 1] = fault + lines[line - 1]
    near = f"{line}|{line + 1}" if fault == "]" else line  # a bracket may be in order itself, and spoil what follows
    with pytest.raises(InputError, match=rf"a.json, line ({near}): the JSON is damaged"):
        list(CHATS(file_of("\n".join(lines))))


def test_a_file_that_is_cut_off_anywhere_is_refused(any_size):
    whole = json.dumps({"messages": [{"says": "a, b", "to": [1, 2]}] * 3, "name": "a"})
    for end in range(1, len(whole)):
        for read in (check_json, lambda file: list(CHATS(file))):
            with pytest.raises(InputError, match="cut off"):
                read(file_of(whole[:end]))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("123456789012345678901234", 123456789012345678901234),
        ("1234567890123456789.0", 1234567890123456789),
        ("1512085950.000200", "1512085950.000200"),
        ("2.5", 2.5),
        ("NaN", None),
        ('"a\tb"', "a\tb"),
        (r'"\x0C \\x0C"', "\f \\x0C"),
        (r'"\ud83d \uDE00 \ud83d\ude00 \\ud83d"', "\ufffd \ufffd 😀 \\ud83d"),
    ],
)
def test_what_real_exports_hold_is_read(any_size, written, meant):
    assert list(listed_values(file_of(f"[{written}]"))) == placed([meant])


@pytest.mark.parametrize("depth", [101, 100_000])
def test_nesting_is_limited_to_a_hundred(any_size, depth):
    assert list(listed_values(file_of("[" * 100 + "1" + "]" * 100)))
    with pytest.raises(InputError, match="nested more than 100"):
        list(listed_values(file_of("[" * depth + "]" * depth)))


@pytest.mark.parametrize("layout", ["[{}]", '{{"a": 1}}\n{}'])
def test_a_record_is_limited_in_bytes_and_a_file_is_not(large, monkeypatch, layout):
    monkeypatch.setattr(json_parsing, "MAX_RECORD_BYTES", 100)
    assert len(sent(file_of(json.dumps([{"a": 1}] * 99)), listed_values)) == 99
    with pytest.raises(InputError, match="too large"):
        sent(file_of(layout.format(json.dumps({"a": [1] * 99}))), listed_values)


def test_a_part_for_a_cluster_carries_its_content(tmp_path):
    (tmp_path / "a.json").write_text("[1]")
    token = elsewhere.set(object())
    try:
        [([(_, part)], _)] = parts.loads_of([SourceFile.on_disk(tmp_path / "a.json")], Reading(), listed_values)
    finally:
        elsewhere.reset(token)
    (tmp_path / "a.json").unlink()
    assert list(part) == placed([1])
