import random

import pytest

from tests.connectors.stand_in import StandIn


@pytest.fixture(autouse=True)
def no_key(monkeypatch):
    monkeypatch.delenv("DISCOURSE_API_KEY", raising=False)


@pytest.fixture
def place(tmp_path):
    return tmp_path / "forum.socroles"


@pytest.fixture
def forum():
    """About 650 simulated posts over five months, with each kind of post that the feed leaves out."""
    chance = random.Random(1)
    with StandIn("/talk") as forum:
        forum.write(1, 40, "Founders write only here")
        forum.topics[1]["pinned_globally"] = True
        for topic in range(2, 100):
            forum.write(topic, chance.randint(1, 30), category=1 + topic % 2)
            for _ in range(chance.randint(0, 6)):
                older = chance.randint(max(2, topic - 3), topic)
                parent = chance.choice([post for post in forum.posts_of(older) if post["post_type"] < 3])
                forum.write(older, chance.randint(1, 30), reply_to_post_number=parent["post_number"])
            forum.write(2, chance.randint(1, 30), reply_to_post_number=len(forum.posts_of(2)))
            if topic == 50:
                for _ in range(120):
                    forum.write(500, 99, "SECRET of the staff", category=3)
            if topic % 20 == 0:
                forum.write(topic, 3, "SECRET hidden", hidden=True)
                forum.write(topic - 1, 99, "SECRET whisper", post_type=4)
                forum.write(topic - 2, 1, "In the staff's colour", post_type=2)
                forum.write(topic - 3, 1, post_type=3, action_code="closed.enabled")
        forum.write(501, 99, "SECRET message", category=None)
        forum.topics[501]["archetype"] = "private_message"
        forum.write(99, 5, '<a class="mention" href="/u/user40">@user40</a>')
        forum.write(98, 5, reply_to_post_number=77, reply_to_user={"username": "user40"})
        yield forum
