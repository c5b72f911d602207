"""Overlapping exports of a changing community give the tables of one reading, in whatever order they come."""

from itertools import permutations

import pytest

from socroles_core.readers import collect, read
from tests.community.changing_forum import LAYOUTS, history
from tests.readers.exports import rows, written


def cells(community):
    return {
        (table, own, column, str(value))
        for table in ("messages", "members")
        for own, row in rows(community, table).items()
        for column, value in row.items()
        if column != "row"
    }


def check(folder, layout, seed, orders):
    cuts, at_the_end = history(seed, LAYOUTS[layout])
    exports = [written(folder / f"export {number}", layout(cut)) for number, cut in enumerate(cuts)]
    at_once = read(*exports)
    # Someone whose every post was deleted may be no member to a reading that never saw them.
    whole = cells(read(written(folder / "whole", layout(at_the_end))))
    assert whole - cells(at_once) == set()
    assert {cell for cell in cells(at_once) - whole if cell[0] == "messages"} == set()
    batches = list(map(collect, exports))
    for first, *later in orders:
        community = batches[first].community()
        for number in later:
            community = batches[number].update_of(community).community
        assert cells(community) ^ cells(at_once) == set()
        assert community.digest == at_once.digest


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_oldest_export_may_come_last(tmp_path, layout):
    check(tmp_path, layout, 0, [(1, 2, 0)])


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_order(tmp_path, layout):
    check(tmp_path, layout, 1, permutations(range(3)))
