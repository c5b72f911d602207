import random
from datetime import datetime, timedelta

import pytest

import socroles_core as socroles
from socroles_core.features import history
from tests.builders import community_of


def messy_community(seed):
    """Threads, chat, replies across threads and replies to absent messages, mixed at random."""
    chance = random.Random(seed)
    return community_of(
        {
            "message_id": f"m{number}",
            "author_id": chance.choice([*"abcdefg", None]),
            "created_at": datetime(2024, 1, 1) + timedelta(minutes=chance.randrange(900)),
            "thread_id": None if number % 5 == 0 else f"t{number % 40}",
            "parent_id": chance.choices([None, f"m{number - 40}", f"m{chance.randrange(330)}"], [20, 20, 1])[0],
            "mentions": chance.choice([None, None, ["a"]]),
            "kind": chance.choice([None, None, None, "thread", "reply"]),
            "text": chance.choice(["Thanks, good.", "You are an idiot."]),
        }
        for number in range(300)
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_history_is_the_same_in_one_part_and_in_many(seed, monkeypatch):
    def messages():
        return history.history_of(community, {}).database.table("FROM all_messages ORDER BY seq").to_pylist()

    community = messy_community(seed)
    whole = messages()
    monkeypatch.setattr(history, "PART_MESSAGES", 45)
    assert messages() == whole


def test_no_result_depends_on_the_parts(tmp_path, monkeypatch):
    def written(folder):
        socroles.write_results(socroles.analyze(socroles.simulate(members=40, messages=600).community()), folder)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    whole = written(tmp_path / "whole")
    monkeypatch.setattr(history, "PART_MESSAGES", 100)
    assert written(tmp_path / "parts") == whole
