"""Rex does the same twice, once with kind words and once with insults. Only the first Rex may be recommended."""

from functools import cache

import pytest

from tests.builders import analysis_of, message

DAYS = {"long ago": range(40, 70), "lately": range(170, 198)}


@cache
def forum(when, is_rude):
    posts = []
    for day in range(200):
        asked = {"thread_id": str(day), "text": "How do I prune this?", "kind": "thread"}
        posts.append(message(f"q{day}", f"asker{day % 40}", 24 * day, **asked))
        answered = {"thread_id": str(day), "text": "Cut above a bud.", "kind": "reply"}
        if day in DAYS[when]:
            posts.append(message(f"r{day}", "rex", 24 * day + 1, **answered))
            remark = "You are an idiot." if is_rude and day % 2 else "You are on the way."
            posts.append(message(f"s{day}", "rex", 24 * day + 2, **answered | {"text": remark}))
        if day % 3 == 0 and day < 198:
            posts.append(message(f"e{day}", "eve", 24 * day + 3, **answered))
    return analysis_of(posts, settings={"roles.c": 2})


def names(view, place):
    found = view.waiting.suggestions if place == "could_answer" else view.shortlist(place).entries
    return set(found["member_id"])


@pytest.mark.parametrize("audience", ["owner", "public"])
@pytest.mark.parametrize(
    ("place", "when"),
    [("win_back", "long ago"), *((name, "lately") for name in ("thanks", "rising", "moderators", "could_answer"))],
)
def test_who_is_hostile_is_on_no_list_that_recommends(place, when, audience):
    kind, rude = (forum(when, is_rude) for is_rude in (False, True))
    assert "rex" in names(rude, "attention")
    if audience == "public":
        kind, rude = kind.for_public(), rude.for_public()
    assert "rex" in names(kind, place)
    assert "rex" not in names(rude, place)


def test_the_hostile_take_nobodys_place_among_those_who_could_answer():
    assert set(forum("lately", True)._unrestricted.waiting.suggestions["member_id"]) == {"eve"}
