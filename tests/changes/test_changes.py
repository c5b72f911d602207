import re
from dataclasses import replace
from datetime import datetime
from itertools import product

import numpy as np
import pytest

from socroles_core import charts
from socroles_core.changes import chance, patterns_of, role_sizes
from socroles_core.changes.histories import histories_of
from socroles_core.roles.result import levels
from socroles_core.settings.changes import ChangeSettings
from tests.builders import analysis_of


def test_levels_begin_at_a_quarter_and_three_quarters():
    assert levels(np.array([0, 0.249, 0.25, 0.749, 0.75, 1])).tolist() == [0, 0, 1, 1, 2, 2]


def test_the_planted_changes_head_the_patterns(sample, simulation):
    truth, roles = simulation.truth(), sample.roles
    rows = (
        sample.features.labelled_keys()
        .astype(str)
        .assign(found=np.array(roles.names)[roles.strongest])
        .merge(truth["roles"])
    )
    planted = rows.groupby("found")["role"].agg(lambda role: role.mode()[0])
    table = sample.patterns.table.query("kind == 'change'")
    changes = set(truth["changes"].itertuples(index=False, name=None))

    def told_by(pattern):
        first, *_, last = (planted[re.split(r" \(.\)(?: \+ )?", step)[:-1]] for step in pattern.split(" > "))
        return changes & set(product(first, last))

    told = [told_by(pattern) for pattern in table.loc[table["beyond_chance"], "pattern"]]
    assert table["beyond_chance"][: len(told)].all()
    assert all(told)
    assert set().union(*told) == changes


def busy_and_quiet(histories):
    """Each member's months from January, as letters: B for twenty messages, q for one, and a dot for none."""
    posts = [
        {"author_id": f"user{member}", "created_at": datetime(2023, month, 15, 0, minute)}
        for member, history in enumerate(histories)
        for month, letter in enumerate(history, 1)
        for minute in range({"B": 20, "q": 1, ".": 0}[letter])
    ]
    return analysis_of(posts, settings={"window": "month", "roles.c": 2})


def test_a_decline_that_all_share_is_twice_as_common_as_by_chance():
    patterns = busy_and_quiet(["Bq"] * 30 + ["qq"] * 10).patterns
    (found,) = patterns.table.itertuples()
    assert (found.support, found.expected, found.beyond_chance) == (0.75, pytest.approx(0.375, abs=0.02), True)
    assert re.fullmatch(
        r"30 members were first \w+ posters, then One-off posters. Chance would give 15.", *patterns.findings(3)
    )


def test_changes_that_go_both_ways_are_chance_and_that_is_said():
    patterns = busy_and_quiet(["Bq"] * 16 + ["qB"] * 14).patterns
    assert patterns.table["beyond_chance"].tolist() == [False, False]
    assert not patterns.findings(3)
    assert "chance" in patterns.notes[0].text


def test_histories_in_random_order_seldom_give_a_finding(sample):
    roles, member = sample.roles, sample.features.keys["member"].to_numpy()
    found = []
    for seed in range(10):
        order = np.argsort(member + np.random.default_rng(100 + seed).random(len(member)))
        shuffled = replace(roles, model=replace(roles.model, memberships=roles.model.memberships[:, order]))
        found.append(patterns_of(shuffled, ChangeSettings(), 0).table["beyond_chance"].any())
    assert sum(found) <= 1


@pytest.mark.parametrize("max_gap", [None, 1])
def test_the_expected_support_is_that_of_each_pattern_counted_alone(sample, monkeypatch, max_gap):
    monkeypatch.setattr(chance, "MOST_SHUFFLES", 5)
    histories, random = histories_of(sample.roles, False), np.random.default_rng(0)
    patterns = patterns_of(sample.roles, ChangeSettings(max_gap=max_gap), 0)
    shuffles = [histories.sequences(random) for _ in range(5)]
    counts = [np.mean([len(shuffle.holders(steps, max_gap)) for shuffle in shuffles]) for steps in patterns.steps]
    assert (patterns.table["expected"] * len(patterns.member_ids)).tolist() == pytest.approx(counts)


def test_departures_hold_nobody_who_came_back():
    patterns = busy_and_quiet(["B..."] * 3 + ["B.q."] * 4 + ["B..q"] * 5 + ["qqq."] * 6).patterns
    departed = {
        member for row in patterns.table.query("kind == 'departure'").index for member in patterns.members_behind(row)
    }
    assert departed == {"user0", "user1", "user2"}  # April is unfinished, so those last seen in March may yet come
    assert patterns.table.query("kind == 'return'")["members"].tolist() == [9]


def test_flows_count_no_silence_in_an_unfinished_window_and_are_drawn_as_a_mean():
    analysis = busy_and_quiet(["B.."] * 4 + ["qq."] * 6 + ["qqq"] * 2)
    flows = analysis.transitions.groupby("to_role")["members"].sum()
    assert flows[["(fell silent)", "(not seen yet)"]].tolist() == pytest.approx([4, 6])
    drawn = charts.role_flows(analysis.roles, analysis.transitions).data[0]
    assert sum(drawn.link.value) == pytest.approx((12 + 8) / 2)


def test_a_pattern_opens_exactly_its_members(sample):
    patterns = sample.patterns
    assert [len(patterns.members_behind(row)) for row in patterns.table.index] == patterns.table["members"].tolist()
    assert patterns.table["members"].min() >= 4
    assert patterns.table.loc[patterns.table["kind"] == "departure", "sentence"].str.endswith("then silent.").all()


def test_closed_patterns_drop_only_what_a_longer_one_says_as_well(sample):
    everything = sample.with_settings({"changes.closed_only": False, "changes.changes_only": False}).patterns
    closed = sample.with_settings({"changes.changes_only": False}).patterns

    def audiences(patterns):
        return {tuple(patterns.members_behind(row)) for row in patterns.table.index}

    assert len(closed.table) < len(everything.table)
    assert audiences(closed) == audiences(everything)


def test_many_windows_at_low_support_are_cut_with_a_note(sample):
    patterns = sample.with_settings({"window": "week", "changes.min_support": 0.001, "changes.min_members": 1}).patterns
    assert len(sample.with_settings({"window": "week"}).features.windows.periods) > 100
    assert "the list is cut" in patterns.notes[0].text


def test_flows_account_for_everyone_who_leaves_or_enters_a_window(sample):
    sizes, flows = role_sizes(sample.roles), sample.transitions
    leaving = flows.pivot_table("members", "from_window", "from_role", "sum")[sizes.columns]
    entering = flows.pivot_table("members", "to_window", "to_role", "sum")[sizes.columns]
    assert leaving.to_numpy() == pytest.approx(sizes[:-1].to_numpy(), abs=1e-4)
    assert entering.to_numpy() == pytest.approx(sizes[1:].to_numpy(), abs=1e-4)
    assert flows.loc[flows["from_role"] == "(arrived)", "members"].sum() + sizes.iloc[0].sum() == pytest.approx(
        400, abs=1e-3
    )
