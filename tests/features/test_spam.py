"""A wave of spam is set aside, and people who only look like one stay."""

import random

import pytest

from socroles_core.export import TABLES
from tests.builders import analysis_of, message

PLANTS = ["roses", "beans", "apples", "tulips", "lettuce", "onions"]
TROUBLES = ["aphids", "mildew", "frost", "slugs", "drought"]
NAMES = ["Ida", "Joe", "Kim", "Lea", "Max", "Noa", "Oli", "Pia"]


def forum(wave, day=40, more=(), **settings):
    """Sixty days of gardening, and the wave's accounts within two hours. Each is given as its opening's fields."""
    chance, rows = random.Random(0), list(more)
    for n in range(60):
        plant, trouble = chance.choice(PLANTS), chance.choice(TROUBLES)
        asked = {"title": f"{trouble} on {plant}", "text": f"How do I save my {plant} from {trouble} in the garden?"}
        rows.append(message(f"q{n}", f"m{n % 5}", 24 * n, thread_id=f"q{n}", kind="thread", media="status", **asked))
        rows.append(message(f"a{n}", "ben", 24 * n + 1, thread_id=f"q{n}", kind="reply", text="Cover them."))
    for n, fields in enumerate(wave):
        rows.append(message(f"s{n}", f"new{n}", 24 * day + n / 4, thread_id=f"s{n}", kind="thread", **fields))
    return analysis_of(rows, settings={"review.period": "2024-02", **settings})


def signing_up(**fields):
    wares = ["casino bonus", "cheap pills", "crypto signals", "payday loans", "replica watches", "essay writing"]
    spam = [
        {
            "title": "I finally signed up",
            "text": f"You will love this site, with the best {own} deals that anyone can find",
        }
        for own in wares
    ]
    return [each | {"media": "link"} | fields for each in spam]


def set_aside(analysis):
    return sorted(analysis.spam["member_id"])


@pytest.mark.parametrize(
    "fields", [{}, {"media": "status", "text": "Just wanted to say it"}, {"media": "status", "text": "Buy it now " * 9}]
)
def test_a_wave_counts_in_no_figure_role_or_list(fields):
    analysis = forum(signing_up(**fields))
    assert set_aside(analysis) == [f"new{n}" for n in range(6)]
    february = TABLES["health"].make(analysis).set_index("period").loc["2024-02"]
    assert february[["newcomers", "set_aside", "messages", "threads"]].tolist() == [0, 6, 58, 29]
    assert not analysis.members.index.str.startswith("new").any()
    assert analysis.sizes["messages"] == 126
    assert any("6 accounts came in waves of spam" in str(note) for note in analysis.notes)
    assert analysis.for_public().spam.empty


def test_the_owner_a_reply_or_a_like_brings_an_account_back():
    wave = signing_up()
    wave[1]["likes"] = 1
    reply = message("r", "ben", 24 * 41, thread_id="s2", kind="reply", text="Welcome!")
    analysis = forum([*wave, *signing_up()[:2]], more=[reply], **{"scope.not_spam": ["new0"]})
    assert set_aside(analysis) == [f"new{n}" for n in range(3, 8)]
    assert {"new0", "new1", "new2"} <= set(analysis.members.index)


@pytest.mark.parametrize(
    "wave",
    [
        [
            {
                "title": "Hello",
                "text": f"Hi, I'm {name} and I study history, like everyone in our class.",
                "media": "link",
            }
            for name in NAMES
        ],
        [
            {
                "title": "Hi",
                "text": f"Hello everyone, {name} here from Leeds, looking forward to this term with you all.",
            }
            for name in NAMES
        ],
        [{"title": "Introduction", "text": f"{name}, second year."} for name in NAMES],
        [
            {"title": "Hola", "text": f"Hola, soy {name} y tengo un huerto muy bonito en la ciudad.", "media": "photo"}
            for name in NAMES
        ],
        [{"title": "こんにちは", "text": f"{name}です。よろしくお願いします。"} for name in NAMES],
        [
            {
                "title": f"slugs on {plant}",
                "text": f"How do I save my {plant} from slugs in the garden?",
                "media": "photo",
            }
            for plant in PLANTS
        ],
        signing_up()[:3],
    ],
)
def test_a_class_newcomers_in_another_language_and_a_mere_few_stay(wave):
    assert set_aside(forum(wave)) == []


def test_openings_that_have_not_had_their_seven_days_are_not_judged():
    assert set_aside(forum(signing_up(), day=55)) == []


def test_r_devel_s_worm_is_found_and_the_forums_lose_nobody(real):
    days = real("mbox/r-devel-2004.zip").spam["created_at"].dt.strftime("%Y-%m-%d")
    assert days.isin(["2004-01-27", "2004-01-28"]).sum() >= 30
    for source in (
        "discourse/urho3d.zip",
        "stackexchange/beer.stackexchange.com.7z",
        "stackexchange/quantumcomputing.zip",
    ):
        assert real(source).spam.empty
