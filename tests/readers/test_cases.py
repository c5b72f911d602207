"""Small inputs in the layouts of real exports, each with its expected result."""

import json

import pyarrow.parquet as pq
import pytest

from socroles_core import analyze
from socroles_core.community.schema import SCHEMAS
from socroles_core.errors import SocrolesError
from socroles_core.export import summary_of
from tests.conftest import INPUTS

pytestmark = pytest.mark.slow

CASES = json.loads((INPUTS / "cases" / "expected.json").read_bytes())
HARD_CASES = json.loads((INPUTS / "hard" / "expected.json").read_bytes())


@pytest.mark.parametrize("name", sorted(CASES))
def test_a_case_gives_its_expected_result(name):
    expected = CASES[name]
    try:
        analysis = analyze(INPUTS / "cases" / name)
    except SocrolesError as error:
        if not (expected.get("or_refused") or "refused" in expected):
            raise
        assert expected.get("refused", name) in str(error).lower()
        return
    assert "refused" not in expected
    tables = {table: pq.read_table(analysis.community.path(table)).to_pylist() for table in SCHEMAS}
    times = sorted(f"{row['created_at']:%Y-%m-%dT%H:%M}" for row in tables["messages"])
    totals, ties = analysis.activity.totals, analysis.graph.table()
    ends = (analysis.directory.names(ties[end]) for end in ("source", "target"))
    found = {key: getattr(totals, key) for key in ("messages", "active_members", "threads")}
    found |= {"first": times[0], "last": times[-1], "ties": sorted(map(sorted, zip(*ends, strict=True)))}
    keys = expected.keys() - {"why", "absent", "or_refused"}
    assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}
    if "absent" in expected:
        assert expected["absent"] not in f"{tables} {analysis.community.provenance}"


@pytest.mark.parametrize("name", HARD_CASES)
def test_a_hard_case_gives_its_expected_result(name):
    expected = HARD_CASES[name]
    if "refused" in expected:
        with pytest.raises(SocrolesError, match=expected["refused"]):
            analyze(INPUTS / "hard" / name)
        return
    analysis = analyze(INPUTS / "hard" / name)
    summary, ties = summary_of(analysis), analysis.graph.table()
    found = summary["community"] | {end: summary["community"][end][:10] for end in ("first", "last")}
    found["ties"] = sorted(
        map(sorted, zip(*(analysis.directory.names(ties[end]) for end in ("source", "target")), strict=True))
    )
    found["most_roles"] = summary["roles"]["c"]
    assert {key: found[key] for key in expected if key != "why"} == {
        key: value for key, value in expected.items() if key != "why"
    }
